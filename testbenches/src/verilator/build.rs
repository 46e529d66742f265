//! Builds Verilog into a shared library, in a cache keyed by its sources and Verilator's version.

use std::path::Path;
use std::process::Command;
use std::{env, fs};

use crosslane_spec::pins::Pin;
use crosslane_spec::scenario::Scenario;
use itertools::Itertools;
use sha2::{Digest, Sha256};
use tempfile::{NamedTempFile, TempDir};

use super::model::Library;
use crate::{Against, Error, Progress};

const PRODUCT: &str = "switch.so";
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

pub fn build(
    scenario: &Scenario,
    verilog: &[u8],
    against: Against,
    cache: &Path,
    progress: &mut dyn FnMut(Progress),
) -> Result<Library, Error> {
    let version = version()?;
    let (name, top) = (crosslane_gen::verilog_name(scenario), crosslane_gen::top_module(scenario));
    let pins = Pin::all(&scenario.switch).iter().map(|pin| format!("X({})", pin.name)).join(" ");
    let pins = format!("#define PINS(X) {pins}\n");
    let sources = [
        (name.as_str(), verilog),
        ("pins.h", pins.as_bytes()),
        ("shim.cpp", include_bytes!("shim.cpp")),
    ];
    #[rustfmt::skip]
    let arguments = [
        "--cc", "--exe", &name, "shim.cpp", "--top-module", &top, "--prefix", "Vswitch",
        "--Mdir", ".", "-o", PRODUCT, "-O3", "-Wno-fatal", "--no-timing", "--x-initial", "unique",
        "-CFLAGS", COMPILER_FLAGS, "-LDFLAGS", "-shared",
    ];

    // A netlist or a large switch takes far longer to optimise than to run.
    let large = against == Against::Netlist || verilog.len() > LARGE_BYTES;
    let optimisation = if large { "OPT_FAST=-O0" } else { "OPT_FAST=-Os" };

    let mut key = Sha256::new_with_prefix(format!("{version} {} {arguments:?}", env::consts::ARCH));
    sources.iter().for_each(|(_, text)| key.update(Sha256::digest(text)));
    let cached = cache.join(format!("{:x}.so", key.finalize()));
    if let Ok(library) = Library::load(&cached) {
        return Ok(library);
    }

    let unwritable = Error::file("write to", cache, "set CROSSLANE_CACHE to a writable folder");
    fs::create_dir_all(cache).map_err(&unwritable)?;
    let draft = NamedTempFile::new_in(cache).map_err(&unwritable)?.into_temp_path();
    progress(Progress::Building);
    let folder = compile(&sources, &arguments, optimisation)?;
    // The library takes its name only when whole, so runs can share the cache.
    fs::copy(folder.path().join(PRODUCT), &draft).map_err(&unwritable)?;
    draft.persist(&cached).map_err(|failed| unwritable(failed.error))?;
    Library::load(&cached).map_err(|error| Error::Build { log: error.to_string() })
}

/// Builds in a temporary folder, as Verilator's makefiles refuse a path with a space in it.
fn compile(
    sources: &[(&str, &[u8])],
    arguments: &[&str],
    optimisation: &str,
) -> Result<TempDir, Error> {
    let unwritable = Error::file("write to", &env::temp_dir(), "set TMPDIR to a writable folder");
    let folder = TempDir::new().map_err(&unwritable)?;
    for (name, text) in sources {
        fs::write(folder.path().join(name), text).map_err(&unwritable)?;
    }
    run("verilator", arguments, folder.path())?;

    // A packaged Verilator names the compiler that built it, which may not be here.
    let compiler = env::var("CXX").unwrap_or("c++".into());
    let jobs = std::thread::available_parallelism().map_or(1, usize::from);
    let settings = [format!("-j{jobs}"), format!("CXX={compiler}"), format!("LINK={compiler}")];
    let arguments = ["-s", "-f", "Vswitch.mk", "AR=ar", optimisation]
        .into_iter()
        .chain(settings.iter().map(String::as_str));
    run("make", &arguments.collect_vec(), folder.path())?;
    Ok(folder)
}

fn run(tool: &'static str, arguments: &[&str], folder: &Path) -> Result<(), Error> {
    let mut command = Command::new(tool);
    command.args(arguments).current_dir(folder).env_remove("MAKEFLAGS");
    let output = command.output().map_err(|_| Error::MissingTool { tool })?;
    if output.status.success() {
        return Ok(());
    }
    Err(Error::Build {
        log: String::from_utf8_lossy(&output.stderr).lines().take(LOG_LINES).join("\n"),
    })
}
