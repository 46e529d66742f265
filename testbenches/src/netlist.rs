//! Yosys's mapped netlist of a switch, in a cache keyed by everything that goes into it.

use std::fs;
use std::path::Path;

use crosslane_gen::synth::GateMapper;
use crosslane_spec::scenario::Scenario;
use sha2::{Digest, Sha256};
use tempfile::TempDir;

use crate::{Error, Progress};

/// `verilog` as gates, with the models that simulate them.
pub fn map(
    scenario: &Scenario,
    verilog: &[u8],
    cache: &Path,
    progress: &mut dyn FnMut(Progress),
) -> Result<Vec<u8>, Error> {
    let mapper = GateMapper::new(scenario)?;
    let key = Sha256::new_with_prefix(mapper.recipe()?).chain_update(verilog).finalize();
    let cached = cache.join(format!("{key:x}.v"));
    if let Ok(netlist) = fs::read(&cached) {
        return Ok(netlist);
    }

    let unwritable = Error::file("write to", cache, "set CROSSLANE_CACHE to a writable folder");
    fs::create_dir_all(cache).map_err(&unwritable)?;
    let scratch = TempDir::new_in(cache).map_err(&unwritable)?;
    progress(Progress::Mapping);
    let netlist = mapper.map(verilog, scratch.path(), &cached.with_extension("log"))?;
    // The netlist takes its name only when whole, so runs can share the cache.
    let draft = scratch.path().join("draft");
    fs::write(&draft, &netlist).and_then(|()| fs::rename(draft, cached)).map_err(unwritable)?;
    Ok(netlist)
}
