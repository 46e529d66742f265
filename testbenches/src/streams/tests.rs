//! Each check of the surroundings objects to what it is there for.

use crosslane_sim::endpoint::{Beat, CoreWord, Streams};
use crosslane_spec::endpoint::{Frame, Loss};
use crosslane_spec::pins::End;
use crosslane_spec::{Lane, Lid};

use super::frames::Frames;
use super::listener::Listener;
use super::losses::Losses;
use super::talker::Talker;
use super::user::User;
use super::*;

/// The complaint of some part, which is prompt and has one lane, in a cycle of draining.
fn complaint<T>(act: impl FnOnce(&mut Tick, &Frames) -> Result<T, String>) -> String {
    let scenario = Scenario::from_toml("switch.lanes = 1\ncosim.bad_packets = 0").unwrap();
    let mut tick = Tick {
        now: 100,
        reset: false,
        is_settled: true,
        is_draining: true,
        rng: &mut Stream::Host(0).rng(1),
        coverage: &mut StreamCoverage::default(),
        delivered: &mut 0,
    };
    act(&mut tick, &Frames::new(&scenario, 1..=9, 0..1)).err().unwrap_or_default()
}

#[test]
fn a_listener_wants_its_frame_with_credit_and_without_gaps() {
    let frame = Frame { bytes: vec![1; 8], ..Frame::default() };
    let listen = |has_credit: bool, is_held: bool, spoil: fn(&mut [Option<CoreWord>])| {
        complaint(|tick, frames| {
            let mut listener = Listener::new(frames);
            listener.due.push_back(frame.clone());
            _ = has_credit.then(|| listener.speak(tick));
            _ = (!is_held).then(|| listener.holds(tick));
            let packet = frame.to_packet(Lane(0), 0);
            let word = |(at, data): (_, &[u8])| {
                Some(CoreWord { data: data.into(), end: (at == 3).then_some(End::Good) })
            };
            let mut words: Vec<_> = packet.chunks(8).enumerate().map(word).collect();
            spoil(&mut words);
            words.iter().try_for_each(|word| listener.take(tick, word.as_ref()))
        })
    };
    assert_eq!(listen(true, false, |_| {}), "");
    assert!(listen(false, false, |_| {}).contains("no credit"));
    assert!(listen(true, true, |_| {}).contains("hold"));
    assert!(listen(true, false, |words| words[1] = None).contains("gap"));
    assert!(listen(true, false, |words| words.swap(1, 2)).contains("does not carry"));
}

#[test]
fn a_user_wants_its_bytes_lowest_and_zeros_above() {
    let show = |keep, data: [u8; 2]| {
        let beat = Some(Beat { data: data.into(), keep, last: true, ..Beat::default() });
        complaint(|tick, frames| {
            User::new(0, frames).cycle(tick, &Streams { beat, ready: true }, frames)
        })
    };
    assert_eq!(show(0b01, [7, 0]), "");
    assert!(show(0b10, [0, 7]).contains("null bytes") && show(0b01, [7, 7]).contains("stray"));
}

#[test]
fn a_talker_knows_a_frame_that_it_never_sent() {
    let arrived = |_: &mut Tick, frames: &Frames| {
        Talker::new(Lid(1), frames).arrived(&Frame::default(), &mut Losses::default())
    };
    assert!(complaint(arrived).contains("damaged"));
}

#[test]
fn every_loss_must_be_counted_once_and_under_its_cause() {
    let audit = |counts| {
        let mut losses = Losses::default();
        losses.expect(Some(Loss::Oversized));
        losses.expect(None);
        losses.counts = counts;
        complaint(|_, frames| losses.audit(&frames.config))
    };
    assert_eq!(audit([1, 0, 0, 1, 0, 0]), "");
    assert_eq!(audit([0, 1, 0, 1, 0, 0]), "dropped_oversized is 0, after 1");
    assert!(audit([1, 0, 0, 0, 0, 0]).starts_with("1 losses"));
    assert!(audit([2, 0, 0, 1, 0, 0]).starts_with("3 losses"));
}
