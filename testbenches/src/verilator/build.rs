//! Builds Verilog into a shared library, in a cache keyed by its sources and Verilator's version.

use std::path::Path;
use std::process::Command;
use std::{env, fs};

use crosslane_spec::pins::Pin;
use itertools::Itertools;
use sha2::{Digest, Sha256};
use tempfile::{NamedTempFile, TempDir};

use super::model::Library;
use crate::{Error, Progress};

const PRODUCT: &str = "model.so";
/// Verilator's own objects. They are the same for every design, and most of a small one's build.
const RUNTIME: [&str; 2] = ["verilated.o", "verilated_threads.o"];
/// The shim turns `$finish` and its kin into a message, and what the Verilog prints must not mix
/// with the program's results.
const COMPILER_FLAGS: &str = "-fPIC -fvisibility=hidden -DVL_USER_FINISH -DVL_USER_STOP \
    -DVL_USER_FATAL '-DVL_PRINTF(...)=fprintf(stderr,__VA_ARGS__)'";
/// About the Verilog of 32 ports.
const LARGE_BYTES: usize = 1 << 20;
/// Lines of the tools' output that an error shows.
const LOG_LINES: usize = 20;

/// Fails unless Verilator is installed.
pub fn version() -> Result<String, Error> {
    let version = verilator::verilator_version().ok_or(Error::MissingTool { tool: "Verilator" })?;
    Ok(format!("{version:?}"))
}

/// Verilog, and how it is to be built.
pub struct Design {
    /// What an error calls it.
    pub title: String,
    pub top: String,
    /// Each is `NAME=VALUE`.
    pub parameters: Vec<String>,
    pub pins: Vec<Pin>,
    pub ports: usize,
    pub verilog: Vec<u8>,
    pub is_netlist: bool,
}

/// A design as C++, in a temporary folder: Verilator's makefiles refuse a path with a space in it.
pub struct Translation(TempDir);

impl Translation {
    /// The header that declares the top module's ports.
    pub fn header(&self) -> Result<String, Error> {
        let path = self.0.path().join("Vtop.h");
        fs::read_to_string(&path).map_err(Error::file("read", &path, "use Verilator 5"))
    }
}

impl Design {
    /// The design's library. One that is not in the cache is compiled, if `vet` has no objection.
    pub fn build(
        &self,
        cache: &Path,
        vet: impl FnOnce(&Translation) -> Result<(), Error>,
        progress: &mut dyn FnMut(Progress),
    ) -> Result<Library, Error> {
        let tools = Sha256::new_with_prefix(format!("{} {}", version()?, env::consts::ARCH));
        let mut key = tools.clone().chain_update(self.arguments().join(" "));
        self.sources().iter().for_each(|(_, text)| key.update(Sha256::digest(text)));
        let cached = cache.join(format!("{:x}.so", key.finalize()));
        if let Ok(library) = Library::load(&cached) {
            return Ok(library);
        }

        fs::create_dir_all(cache)
            .and_then(|()| NamedTempFile::new_in(cache))
            .map_err(unwritable(cache))?;
        progress(Progress::Building);
        let translation = self.translate()?;
        vet(&translation)?;
        let folder = translation.0.path();
        let key = tools.chain_update(compiler()).chain_update(COMPILER_FLAGS).finalize();
        let runtime =
            RUNTIME.map(|name| (folder.join(name), cache.join(format!("{key:x}-{name}"))));
        // `make` compiles those that cannot be copied.
        let missing =
            runtime.iter().filter(|(built, kept)| fs::copy(kept, built).is_err()).collect_vec();
        self.compile(folder)?;
        for (built, kept) in missing.into_iter().filter(|(built, _)| built.exists()) {
            keep(built, kept, cache)?;
        }
        keep(&folder.join(PRODUCT), &cached, cache)?;
        Library::load(&cached).map_err(|error| self.unbuilt(&error.to_string()))
    }

    /// Runs Verilator alone, which is quick and finds what is wrong with the Verilog.
    pub fn translate(&self) -> Result<Translation, Error> {
        let unwritable =
            Error::file("write to", &env::temp_dir(), "set TMPDIR to a writable folder");
        let folder = TempDir::new().map_err(&unwritable)?;
        for (name, text) in self.sources() {
            fs::write(folder.path().join(name), text).map_err(&unwritable)?;
        }
        run("verilator", &self.arguments(), folder.path(), |log| {
            let errors = log.find("%Error").map_or(log, |first| &log[first..]);
            Error::Verilog { design: self.title.clone(), log: excerpt(errors) }
        })?;
        Ok(Translation(folder))
    }

    fn compile(&self, folder: &Path) -> Result<(), Error> {
        // A netlist or a large switch takes far longer to optimise than to run.
        let large = self.is_netlist || self.verilog.len() > LARGE_BYTES;
        let optimisation = if large { "OPT_FAST=-O0" } else { "OPT_FAST=-Os" };
        let (jobs, compiler) =
            (std::thread::available_parallelism().map_or(1, usize::from), compiler());
        let settings = [format!("-j{jobs}"), format!("CXX={compiler}"), format!("LINK={compiler}")];
        let arguments = ["-s", "-f", "Vtop.mk", "AR=ar", optimisation].map(String::from);
        run("make", &[&arguments[..], &settings].concat(), folder, |log| self.unbuilt(log))
    }

    fn source_name(&self) -> String {
        self.top.replace(|letter: char| !letter.is_ascii_alphanumeric(), "_") + ".v"
    }

    fn sources(&self) -> [(String, Vec<u8>); 3] {
        let pins = self.pins.iter().flat_map(|pin| pin.names(self.ports));
        let pins = pins.map(|name| format!("X({name})")).join(" ");
        [
            (self.source_name(), self.verilog.clone()),
            ("pins.h".into(), format!("#define PINS(X) {pins}\n").into()),
            ("shim.cpp".into(), include_bytes!("shim.cpp").into()),
        ]
    }

    fn arguments(&self) -> Vec<String> {
        #[rustfmt::skip]
        let arguments = [
            "--cc", "--exe", &self.source_name(), "shim.cpp", "--top-module", &self.top,
            "--prefix", "Vtop", "--Mdir", ".", "-o", PRODUCT, "-O3", "-Wno-fatal", "--no-timing",
            "--x-initial", "unique", "--no-MMD", "-CFLAGS", COMPILER_FLAGS, "-LDFLAGS", "-shared",
        ].map(String::from);
        arguments.into_iter().chain(self.parameters.iter().map(|set| format!("-G{set}"))).collect()
    }

    fn unbuilt(&self, log: &str) -> Error {
        Error::Build { design: self.title.clone(), log: excerpt(log) }
    }
}

/// A packaged Verilator names the compiler that built it, which may not be here.
fn compiler() -> String {
    env::var("CXX").unwrap_or("c++".into())
}

/// A file takes its name in the cache only when whole, so runs can share it.
fn keep(built: &Path, kept: &Path, cache: &Path) -> Result<(), Error> {
    let copy = || {
        let draft = NamedTempFile::new_in(cache)?.into_temp_path();
        fs::copy(built, &draft)?;
        Ok(draft.persist(kept)?)
    };
    copy().map_err(unwritable(cache))
}

fn unwritable(cache: &Path) -> impl Fn(std::io::Error) -> Error {
    Error::file("write to", cache, "set CROSSLANE_CACHE to a writable folder")
}

fn excerpt(log: &str) -> String {
    log.lines().take(LOG_LINES).join("\n")
}

fn run(
    tool: &'static str,
    arguments: &[String],
    folder: &Path,
    failure: impl FnOnce(&str) -> Error,
) -> Result<(), Error> {
    let mut command = Command::new(tool);
    command.args(arguments).current_dir(folder).env_remove("MAKEFLAGS");
    let output = command.output().map_err(|_| Error::MissingTool { tool })?;
    if output.status.success() {
        Ok(())
    } else {
        Err(failure(&String::from_utf8_lossy(&output.stderr)))
    }
}
