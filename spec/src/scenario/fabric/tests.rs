//! The `[fabric]` section, as a user writes it.

use std::fs;

use super::*;
use crate::scenario::tests::{scenario, settings, swept};
use crate::scenario::{Scenario, Settings};

#[test]
fn generated_topologies_have_their_textbook_sizes_and_read_back() {
    for (text, switches, hosts, ports) in [
        ("tree:4,3", 48, 64, 8),
        ("tree:5,1", 1, 5, 5),
        ("clos:18/18,36", 54, 648, 36),
        ("clos:6/2,3/3,4", 12 + 8 + 6, 72, 8),
        ("mesh:8x4", 32, 32, 5),
        ("torus:4x4x4", 64, 64, 7),
        ("ring:5", 5, 5, 3),
        ("dragonfly:4,2,2", 36, 72, 7),
        ("random:16,4,4", 16, 64, 8),
    ] {
        let scenario = scenario(&format!(
            "fabric.topology={text} fabric.routing=updown:2 fabric.failed=a:b:3,0x10:1 \
             fabric.failures=2.5% fabric.seed=7"
        ));
        assert_eq!(scenario.fabric.topology.census(), Some(Census { switches, hosts, ports }));
        assert_eq!(scenario.fabric.topology.to_string(), text);
        assert_eq!(scenario.switch.ports, ports);
        assert_eq!(Scenario::from_toml(&scenario.to_toml()), Ok(scenario));
    }
}

#[test]
fn a_comma_before_a_number_stays_inside_its_topology() {
    let list = ["tree:4,2", "switch", "clos:4/2,2/2,3", "mesh:3x3", "random:8,4,4"];
    let topology = |point: &Scenario| point.fabric.topology.to_string();
    assert_eq!(swept(&format!("fabric.topology={}", list.join(",")), topology), list);
    let mut file = Settings::default();
    let sweep = file.file("a.toml", &format!("fabric.topology = {list:?}")).unwrap().sweep();
    assert_eq!(sweep.unwrap().points.iter().map(topology).collect_vec(), list);
}

#[test]
fn a_topology_replaces_the_ports_of_a_preset_or_an_earlier_file() {
    let mut preset = Settings::default();
    preset.preset("small").unwrap();
    let mut file = Settings::default();
    file.file("a.toml", "switch.ports = 5").unwrap();
    for mut settings in [preset, file] {
        let scenario = settings.set("fabric.topology", "tree:16,2").unwrap().scenario().unwrap();
        assert_eq!(scenario.switch.ports, 32);
    }
    let both = Scenario::from_toml("switch.ports = 5\nfabric.topology = 'ring:4'");
    assert!(both.unwrap_err().to_string().starts_with("scenario:1: switch.ports"));
}

#[test]
fn a_folder_stands_for_its_files() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir_all(folder.path().join("dumps/older")).unwrap();
    for name in ["1.net", "dumps/b", "dumps/a", "dumps/.hidden"] {
        fs::write(folder.path().join(name), name).unwrap();
    }
    let name = folder.path().join("my.toml").display().to_string();
    let read = |more| {
        let text = format!("[fabric]\ntopology = '1.net'\n{more}");
        Settings::default().file(&name, &text)?.scenario()
    };
    let mut scenario = read("tables = ['dumps', 'dumps/a']").unwrap();
    assert_eq!(Scenario::from_toml(&scenario.to_toml()).as_ref(), Ok(&scenario));
    let texts = scenario.input_files().iter().map(|file| file.text()).collect_vec();
    assert_eq!(texts, ["1.net", "dumps/a", "dumps/b"]);
    for (more, message) in [
        ("tables = 'dumps/older'", "a folder with no files"),
        ("tables = 'dumps'\nrouting = 'minhop'", "leave out one of the two"),
        ("sl2vl = 'dumps'", "with --tables"),
        ("host_rate = 0.5", "a file gives its own rates"),
    ] {
        assert!(read(more).unwrap_err().to_string().contains(message), "{more}");
    }
}

#[test]
fn what_cannot_be_built_is_refused() {
    for (pairs, message) in [
        ("tre:4,2", "neither a known topology nor a file; use switch, tree:K,N"),
        ("tree:4", "write tree:K,N"),
        ("mesh:8,8", "write mesh:8x8"),
        ("clos:4,4", "write clos:DOWN/UP,DOWN"),
        ("clos:4/0,4", "a port each way"),
        ("tree:1,3", "a K of 2 or more"),
        ("tree:4000000000,4000000000", "more than 16384 switches"),
        ("dragonfly:4000000000,4000000000,4000000000", "more than 16384 switches"),
        ("tree:128,2", "needs 256 ports"),
        ("tree:36,3", "needs 50544 LIDs, and a subnet has 49151"),
        ("torus:4x1", "sides of 2 or more"),
        ("random:4,1,4", "fewer links"),
        ("random:4,1,1", "two links or more"),
        ("random:5,1,3", "even"),
        ("ring:4 switch.ports=8", "switch.ports: `ring:4` sets each switch's ports"),
        ("ring:4 run.model=slots", "one crossbar"),
        ("ring:4 fabric.routing=updn", "use auto, minhop, updown,"),
        ("ring:4 fabric.routing=updown:16", "use 1 to 15"),
        ("ring:4 fabric.failed=s1", "write SWITCH:PORT"),
        ("ring:4 fabric.failures=0.05", "such as 2.5%"),
        ("ring:4 fabric.host_rate=0", "use 0.001 to 1"),
        ("ring:4 fabric.host_rate=0.5 fabric.switch_rate=0.5", "the fastest link"),
        ("switch fabric.host_rate=0.5", "only one kind of link"),
        ("switch fabric.tables=Cargo.toml", "with --topology"),
    ] {
        let sweep = settings(&format!("fabric.topology={pairs}")).and_then(|set| set.sweep());
        let error = sweep.unwrap_err().to_string();
        assert!(error.contains(message), "{pairs}: {error}");
    }
}
