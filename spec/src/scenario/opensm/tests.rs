//! From the text of an `opensm.conf` to a scenario, and to the account of it.

use itertools::Itertools;

use crate::InputFile;
use crate::lanes::LaneRules;
use crate::scenario::{Error, Settings};

/// The lines about lanes as `opensm --create-config` writes them, among others.
const GENERATED: &str = "\
    # A comment\n\nsm_priority 0\npacket_life_time 0x12\nvl_stall_count 0x07\n\
    leaf_vl_stall_count 0x07\nhead_of_queue_lifetime 0x12\nleaf_head_of_queue_lifetime 0x10\n\
    max_op_vls 5\nqos FALSE\nqos_max_vls 0\nqos_high_limit -1\nqos_vlarb_high (null)\n\
    qos_vlarb_low (null)\nqos_sl2vl (null)\nqos_ca_high_limit -1\nqos_swe_high_limit -1\n\
    qos_swe_vlarb_high (null)\ncongestion_control FALSE\n";

fn read(text: impl AsRef<[u8]>) -> Result<Settings, Error> {
    let mut settings = Settings::default();
    settings.opensm_conf(&InputFile { path: "sm.conf".into(), bytes: text.as_ref().into() })?;
    Ok(settings)
}

fn rules(settings: &Settings) -> LaneRules {
    settings.scenario().unwrap().switch.lane_rules
}

/// Checks that `conf`, on so many `lanes`, is the same as the `keys` of `[lanes]` and no others,
/// and that its account has each of the `phrases`.
#[track_caller]
fn check(conf: &str, lanes: usize, keys: &str, phrases: &[&str]) {
    let (mut settings, mut expected) = (read(conf).unwrap(), Settings::default());
    for settings in [&mut settings, &mut expected] {
        settings.set("switch.lanes", &lanes.to_string()).unwrap();
    }
    for (word, text) in keys.split_whitespace().filter_map(|key| key.split_once('=')) {
        expected.set(&format!("lanes.{word}"), text).unwrap();
    }
    assert_eq!(rules(&settings), rules(&expected));
    let account = settings.opensm_account().unwrap();
    for phrase in phrases {
        assert!(account.contains(phrase), "no `{phrase}` in:\n{account}");
    }
}

#[test]
fn a_generated_file_sets_only_the_lifetimes_of_ports_to_hosts() {
    let phrases = [
        "applied lanes.lifetime = 16 (leaf_head_of_queue_lifetime, line 8)",
        "left out head_of_queue_lifetime, line 7: leaf_head_of_queue_lifetime, line 8, comes first",
        "left out packet_life_time, line 4",
        "not about lanes: 2",
    ];
    check(GENERATED, 4, "lifetime=16 stall_count=7", &phrases);
    assert!(!read(GENERATED).unwrap().opensm_account().unwrap().contains("qos_"));
    check("head_of_queue_lifetime 0x1f\nvl_stall_count 3", 4, "stall_count=3", &["which is off"]);
}

#[test]
fn qos_false_turns_the_tables_off_and_no_qos_line_does_not() {
    let tables = "qos_vlarb_high 1:8\nqos_vlarb_low 0:2\nqos_high_limit 3\nqos_sl2vl 1,1";
    let why = "left out qos_vlarb_low, line 3: `qos FALSE` on line 1 turns it off";
    check(&format!("qos FALSE\n{tables}"), 2, "", &[why]);
    let keys = format!("high=1:8 low=0:2 high_limit=3 sl_to_lane=1,1{}", ",0".repeat(14));
    check(tables, 2, &keys, &["opensm --qos", "take lane 0"]);
}

#[test]
fn unset_keys_take_the_defaults_of_opensm() {
    let low = (1..15).map(|lane| format!("{lane}:4")).join(",");
    let keys = format!("high=0:4 low={low} sl_to_lane={},7", (0..15).format(","));
    let conf = GENERATED.replace("qos FALSE", "qos TRUE");
    check(&conf, 15, &format!("{keys} lifetime=16 stall_count=7"), &["OpenSM's default"]);
}

#[test]
fn switch_ports_come_before_general_keys_and_later_lines_before_earlier_ones() {
    let conf = "qos TRUE\nqos_swe_high_limit 0\nqos_high_limit 9\nqos_swe_vlarb_low (null)\n\
                qos_vlarb_low 1:1\nqos_vlarb_low 1:2,0:0\nqos_ca_vlarb_high 1:9\nqos_vlarb_hi 1:9";
    let phrases = [
        "left out qos_high_limit, line 3: qos_swe_high_limit, line 2, comes first",
        "left out qos_vlarb_low, line 5: line 6 sets it again",
        "left out qos_ca_vlarb_high, line 7: it is for adapters",
        "left out qos_vlarb_hi, line 8: OpenSM 3.3 has no such key",
    ];
    check(conf, 2, "high=0:4 low=1:2 sl_to_lane=0,1,0,1,0,1,0,1,0,1,0,1,0,1,0,1", &phrases);
}

#[test]
fn lanes_fold_onto_those_that_are_operational() {
    let conf =
        format!("qos_vlarb_high 5:1\nqos_vlarb_low 2:7,3:8\nqos_sl2vl 7,6{}", ",15".repeat(14));
    let keys = |tables| format!("{tables}{}", ",15".repeat(14));
    check(&conf, 8, &keys("high=5:1 low=2:7,3:8 sl_to_lane=7,6"), &[]);
    let why = "onto 4 lanes for switch.lanes";
    check(&conf, 4, &keys("high=1:1 low=2:7,3:8 sl_to_lane=3,2"), &[why]);
    let (conf, why) = (conf + "\nmax_op_vls 2", "onto 2 lanes for max_op_vls");
    check(&conf, 8, &keys("high=1:1 low=0:7,1:8 sl_to_lane=1,0"), &[why]);
    check("max_op_vls 1", 4, &format!("sl_to_lane={}", "0,".repeat(16)), &["max_op_vls, line 1"]);
}

#[test]
fn each_point_of_a_sweep_folds_for_itself_and_later_settings_win() {
    let mut settings = read("qos_vlarb_high 3:9\nqos_high_limit 5").unwrap();
    settings.set("switch.lanes", "2,4").unwrap().set("lanes.high_limit", "7").unwrap();
    let points = settings.sweep().unwrap().points.into_iter().map(|point| point.switch.lane_rules);
    let found = points.map(|rules| (rules.high[0].lane.0, rules.high_limit)).collect_vec();
    assert_eq!(found, [(1, 7), (3, 7)]);
    let account = settings.opensm_account().unwrap();
    assert!(account.contains("line 2: a later setting replaces lanes.high_limit"), "{account}");
    assert!(account.contains("= [1:9]") && account.contains("= [3:9]"), "{account}");
}

#[test]
fn every_way_of_saving_gives_the_same() {
    let clean = "qos TRUE\nqos_vlarb_low 0:16,1:8\nqos_high_limit 10\n";
    let wide = clean.encode_utf16().flat_map(u16::to_le_bytes);
    let forms: [Vec<u8>; _] = [
        format!("\u{feff}{}", clean.replace('\n', "\r\n")).into(),
        clean.replace('\n', "\r").into(),
        [0xFF, 0xFE].into_iter().chain(wide).collect(),
        b"# caf\xe9\n qos\tTRUE # on\nqos_vlarb_low  \"0:0x10, 1:010,\" \nqos_high_limit 0XA"
            .into(),
    ];
    for form in forms {
        assert_eq!(rules(&read(form).unwrap()), rules(&read(clean).unwrap()));
    }
}

#[test]
fn what_opensm_would_misread_is_refused_with_its_line() {
    for (line, phrase) in [
        ("qos true", "qos: `true` is FALSE to OpenSM"),
        ("QOS_HIGH_LIMIT 3", "`QOS_HIGH_LIMIT` is no key to OpenSM"),
        ("qos_high_limit=3", "then a space and its value"),
        ("qos_high_limit = 3", "`= 3` is not a limit; use 0 to 255"),
        ("qos_high_limit 09", "means octal"),
        ("qos_vlarb_low 0:256", "`256` is not a weight"),
        ("qos_vlarb_low 15:1", "`15` is not a lane; use 0 to 14"),
        ("qos_vlarb_low 0,1", "`0` is not LANE:WEIGHT"),
        ("qos_vlarb_low", "empty list"),
        ("qos_sl2vl 0,16", "use 0 to 15"),
        ("vl_stall_count 8", "use 0 to 7"),
        ("max_op_vls 0", "allows no lane"),
    ] {
        let error = read(format!("qos TRUE\n{line}")).err().expect(line).to_string();
        assert!(error.starts_with("sm.conf:2: ") && error.contains(phrase), "{error}");
    }
    let error = read("# qos TRUE\nsm_priority 1").err().unwrap().to_string();
    assert!(error.contains("sm.conf has no line about lanes"), "{error}");
}
