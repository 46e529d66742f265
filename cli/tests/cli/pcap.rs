//! `sim --pcap`, as tshark reads it.

use std::collections::HashMap;
use std::fs;

use crosslane_spec::packet::{FECN, icrc};
use crosslane_spec::wire::unseal;
use itertools::Itertools;
use pcap_file::pcap::PcapReader;
use serde_json::Value;

use crate::{Desk, has, stdout};

const CONGESTED: &str =
    "sim --traffic hotspot --load 0.6 --packet 64..512 --set congestion.threshold=8 --cycles 2e4";

/// Some fields of each packet in `a.pcap` that passes `filter`, as tshark reads them.
fn dissect<const N: usize>(desk: &Desk, filter: &str, fields: [&str; N]) -> Vec<[f64; N]> {
    let mut tshark = desk.program("tshark");
    tshark.args(["-n", "-r", "a.pcap", "-Y", filter, "-T", "fields"]);
    tshark.args(fields.iter().flat_map(|field| ["-e", field]));
    let number = |text: &str| match text.strip_prefix("0x") {
        Some(hex) => u32::from_str_radix(hex, 16).unwrap().into(),
        None => text.parse().unwrap(),
    };
    let packet = |line: &str| line.split('\t').map(number).collect_array().unwrap();
    stdout(&tshark.assert().success()).lines().map(packet).collect()
}

fn count(run: &Value, field: &str) -> usize {
    run[field].as_u64().unwrap() as usize
}

#[test]
fn every_length_dissects_as_plain_infiniband() {
    let desk = Desk::new();
    let flags = "--mtu 4096 --packet 24..4220 --width 512 --lanes 15 --load 0.8 --cycles 6e4";
    let run = desk.json(&format!("sim {flags} --pcap a.pcap"));
    let sound = "infiniband.bth && !_ws.malformed && !_ws.expert";
    let packets = dissect(&desk, sound, ["infiniband.lrh.pktlen", "erf.wlen"]);
    assert_eq!(packets.len(), count(&run, "delivered"));
    assert!(packets.iter().all(|[units, bytes]| 4.0 * units + 2.0 == *bytes));
    let lengths = packets.iter().map(|[units, _]| 4 * *units as usize).sorted().dedup();
    assert!(lengths.eq((24..=4220).step_by(4)));
}

#[test]
fn crcs_hold_and_marks_show() {
    let desk = Desk::new();
    let mut run = desk.json(&format!("{CONGESTED} --pcap a.pcap"));
    let capture = run.as_object_mut().unwrap().shift_remove("capture").unwrap();
    assert_eq!(run, desk.json(CONGESTED));
    assert_eq!(capture["packets"], run["delivered"]);

    let mut file = PcapReader::new(fs::File::open(desk.path("a.pcap")).unwrap()).unwrap();
    let mut marks = Vec::new();
    while let Some(record) = file.next_packet() {
        let record = record.unwrap();
        let packet = unseal(&record.data[16..]).expect("the VCRC holds");
        let (covered, crc) = packet.split_last_chunk().unwrap();
        assert_eq!(icrc(covered), Some(*crc));
        marks.push(packet[12] == FECN);
    }
    assert_eq!(marks.len(), count(&run, "delivered"));
    let marked = dissect(&desk, "infiniband.bth[4] & 0x80", ["frame.number"]).concat();
    assert!(marked.len() > 100 && marked.len() == count(&run, "marked"));
    assert!(marks.iter().positions(|&mark| mark).eq(marked.iter().map(|&n| n as usize - 1)));
}

#[test]
fn a_packet_is_seen_at_the_switch_and_then_at_its_host() {
    let desk = Desk::new();
    let flags = "--warmup 0 --link-delay 3 --clock-mhz 250 --pcap a.pcap --pcap-link switch,hosts";
    let run = desk.json(&format!("{CONGESTED} {flags}"));
    let [dlid, queue_pair, psn] =
        ["infiniband.lrh.dlid", "infiniband.bth.destqp", "infiniband.bth.psn"];
    let fields = ["frame.time_epoch", "erf.flags.cap", dlid, queue_pair, psn];
    let packets = dissect(&desk, "infiniband", fields);
    assert_eq!(packets.len(), count(&run, "injected") + count(&run, "delivered"));
    assert!(packets.is_sorted_by_key(|[time, ..]| *time));

    let (mut entered, mut crossings) = (HashMap::new(), Vec::new());
    for [time, interface, identity @ ..] in packets {
        let (cycle, identity) = ((time * 250e6).round(), identity.map(|field| field as u32));
        if interface == 1.0 {
            assert_eq!(entered.insert(identity, cycle), None);
        } else {
            crossings.push(cycle - entered[&identity] - 3.0);
        }
    }
    let mean = crossings.iter().sum::<f64>() / crossings.len() as f64;
    assert_eq!(run["switch_latency"]["mean"], mean);
}

#[test]
fn one_link_can_be_chosen() {
    let desk = Desk::new();
    let text = desk.text("sim --cycles 5000 --pcap a.pcap --pcap-link host:3 --pcap-link switch:5");
    let fields = ["erf.flags.cap", "infiniband.lrh.dlid", "infiniband.lrh.slid"];
    let packets = dissect(&desk, "infiniband", fields);
    has(&text, &[&format!("{} packets in a.pcap", packets.len())]);
    let ends = packets.iter().map(|packet| (packet[0] as u8, packet[1 + packet[0] as usize] as u8));
    assert_eq!(ends.sorted().dedup().collect_vec(), [(0, 3), (1, 5)]);
}

#[test]
fn only_an_earlier_capture_of_ours_is_replaced_and_only_by_a_whole_one() {
    let desk = Desk::new();
    desk.text("sim --cycles 100 --pcap a.pcap");
    desk.text("sim --cycles 200 --pcap a.pcap");
    let ours = fs::read(desk.path("a.pcap")).unwrap();
    for (flags, phrases) in [
        ("--model slots", ["run.model", "no packets"]),
        ("--pcap-link host:9", ["--pcap-link", "1 to 8"]),
        ("--pcap-link switch:0", ["--pcap-link", "1 to 8"]),
        ("--pcap-link 3", ["--pcap-link", "host:N"]),
    ] {
        desk.refuses(&format!("sim --pcap a.pcap {flags}"), &phrases);
    }
    assert_eq!(fs::read(desk.path("a.pcap")).unwrap(), ours);

    // The same format with the usual snapshot length, as a sniffer would write it.
    let real = [&ours[..16], &65_535_u32.to_le_bytes(), &ours[20..]].concat();
    desk.write("real.pcap", &real);
    desk.refuses("sim --pcap real.pcap", &["real.pcap exists", "another name"]);
    assert_eq!(fs::read(desk.path("real.pcap")).unwrap(), real);
    desk.refuses("sim --cycles 1e12 --pcap absent/a.pcap", &["--pcap", "cannot write"]);
    desk.refuses("sim --pcap-link host:1", &["--pcap <FILE>"]);
    assert_eq!(desk.list(""), ["a.pcap", "real.pcap"]);
}
