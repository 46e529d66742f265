//! Packets from a real fabric cross the hardware, and leave with the CRCs that they should.

use std::sync::Arc;

use crosslane_spec::axi::{ALL_STROBES, Master};
use crosslane_spec::captured::{ACK, GLOBAL, MARKED_ACK};
use crosslane_spec::packet::{FECN, LRH_BYTES, Lrh, NextHeader, icrc};
use crosslane_spec::pins::{Control, End, Inputs, Outputs};
use crosslane_spec::registers::Register;
use crosslane_spec::scenario::Scenario;
use crosslane_spec::timing::{RESET_DELAY, SPACING, Timing};
use crosslane_spec::wire::{seal, unseal};
use crosslane_spec::{Lane, Lid, Port, SwitchConfig};

use crate::bench::Batch;
use crate::switch::Switch;
use crate::{Against, Options, lock_step};

const INPUT: Port = Port(1);
/// Where the ACK's DLID leads after reset.
const OUTPUT: Port = Port(4);
/// Time enough for every packet here to leave.
const DRAIN: u64 = 200;

/// The input pins of each cycle.
struct Script<'a> {
    config: &'a SwitchConfig,
    cycles: Vec<Inputs>,
}

impl Script<'_> {
    fn next(&mut self) -> &mut Inputs {
        self.cycles.push_mut(Inputs::idle(self.config))
    }

    fn wait(&mut self, cycles: u64) {
        (0..cycles).for_each(|_| _ = self.next());
    }

    fn write(&mut self, register: Register, indices: &[usize], value: u32) {
        let (aw, w) = (Some(register.address(indices)), Some((value, ALL_STROBES)));
        (0..2).for_each(|_| self.next().management = Master { aw, w, ..Master::default() });
        (0..Timing::of(self.config).response).for_each(|_| self.next().management.bready = true);
    }

    fn give_credit(&mut self, lane: Lane) {
        let credit = Control::credit(lane, self.config.lane_blocks());
        self.next().rx.tell(OUTPUT.index(), credit);
    }

    fn send(&mut self, sealed: &[u8]) {
        let (packet, word_bytes) = (unseal(sealed).unwrap(), self.config.word_bytes());
        let words = self.config.words(packet.len());
        for (index, word) in packet.chunks(word_bytes).enumerate() {
            let mut word = word.to_vec();
            word.resize(word_bytes, 0);
            self.next().rx.send(INPUT.index(), &word, (index + 1 == words).then_some(End::Good));
        }
        self.wait(SPACING);
    }
}

/// The packets that leave whole, each with the VCRC that a link would give it.
fn received(outputs: &[Outputs]) -> Vec<Vec<u8>> {
    let (mut packets, mut bytes) = (Vec::new(), Vec::new());
    for Outputs { tx, .. } in outputs.iter().filter(|pins| pins.tx.valid == 1 << OUTPUT.index()) {
        bytes.extend(tx.word(OUTPUT.index()));
        if tx.end(OUTPUT.index()) == Some(End::Good) {
            packets.push(seal(&bytes[..header(&bytes).bytes()]));
            bytes.clear();
        }
    }
    packets
}

fn header(packet: &[u8]) -> Lrh {
    Lrh::parse(*packet.first_chunk().unwrap())
}

/// The packet with a GRH, with another lane, DLID and FECN. Its ICRC covers none of them.
fn global(lane: Lane, dlid: Lid, fecn: u8) -> Vec<u8> {
    let mut packet = unseal(GLOBAL).unwrap().to_vec();
    packet[..LRH_BYTES].copy_from_slice(&Lrh { lane, dlid, ..header(GLOBAL) }.to_bytes());
    packet[NextHeader::Global.fecn_byte().unwrap()] |= fecn;
    seal(&packet)
}

#[test]
fn captured_packets_keep_their_icrc_through_a_change_of_lane_and_a_mark() {
    let text = "[switch]\nports = 4\nmtu = 256\nlids = 16\nmulticast = 1";
    let scenario = Scenario::from_toml(text).unwrap();
    let config = &scenario.switch;
    // Multicast is never marked, so the packet with a GRH also goes to one host.
    let (group, host) = (header(GLOBAL).dlid, header(ACK).dlid);
    let plain = [ACK, GLOBAL, &global(Lane(0), host, 0)];
    let marked = [MARKED_ACK, &global(Lane(3), group, 0), &global(Lane(3), host, FECN)];

    let mut script = Script { config, cycles: Vec::new() };
    script.next().reset = true;
    script.wait(Timing::of(config).start_up());
    script.write(Register::Multicast, &[0, 0], 1 << OUTPUT.index());
    script.give_credit(Lane(0));
    plain.iter().for_each(|packet| script.send(packet));
    script.wait(DRAIN);
    // Held back for want of credit, they are a backlog above the threshold.
    script.write(Register::SlToLane, &[INPUT.0.into(), OUTPUT.0.into(), 0], 3);
    script.write(Register::Threshold, &[], 15);
    script.write(Register::Victim, &[OUTPUT.0.into()], 1);
    plain.iter().for_each(|packet| script.send(packet));
    script.give_credit(Lane(3));
    script.wait(DRAIN);

    let (len, expected) = (script.cycles.len(), vec![Outputs::idle(config)]);
    let batch = Arc::new(Batch::<Switch> { first: 0, len, inputs: script.cycles, expected });
    let cache = tempfile::tempdir().unwrap();
    let options = Options { cache: cache.path().into(), ..Options::default() };
    for against in [Against::Native, Against::Verilator] {
        let device = lock_step::start(against, &scenario, config, &options, &mut |_| {}).unwrap();
        device.begin(batch.clone(), Vec::new());
        let packets = received(&device.finish().outputs[RESET_DELAY as usize..]);
        assert_eq!(packets, [plain, marked].concat(), "{against}");
        for packet in &packets {
            let (covered, crc) = unseal(packet).unwrap().split_last_chunk().unwrap();
            assert_eq!(icrc(covered), Some(*crc));
        }
    }
}
