//! Each of the bench's checks can fire.

mod switches;

use crosslane_sim::link::CoreWord;
use crosslane_spec::SwitchConfig;
use crosslane_spec::packet::Lrh;
use crosslane_spec::pins::End;
use crosslane_spec::scenario::Scenario;

use super::post::Post;
use super::sink::Sink;
use super::talker::Talker;

fn packet(fill: u8) -> Vec<u8> {
    [Lrh { length: 6, ..Lrh::default() }.to_bytes(), [fill; 8], [fill; 8]].concat()
}

fn words(fill: u8, end: End) -> Vec<Option<CoreWord>> {
    let word = |(data, nth): (&[u8], usize)| CoreWord {
        data: data.into(),
        end: (nth == 3).then_some(end),
    };
    packet(fill).chunks(8).zip(1..).map(word).map(Some).collect()
}

/// What a sink that has given no credit makes of these cycles, once packets 1 and 2 are sent.
fn verdict(cycles: &[&[Option<CoreWord>]]) -> Result<bool, String> {
    let (mut sink, mut post) = (Sink::new(&SwitchConfig::default(), 0), Post::new(false));
    [1, 2].into_iter().for_each(|fill| post.send(packet(fill)));
    cycles.concat().iter().try_for_each(|word| sink.take(word.as_ref(), &mut post))?;
    post.settle().map(|()| sink.take_overrun())
}

#[test]
fn a_host_objects_to_every_kind_of_wrong_delivery() {
    let ([first, second, alien], pause) =
        ([1, 2, 3].map(|fill| words(fill, End::Good)), vec![None; 5]);
    assert_eq!(verdict(&[&first, &pause, &second]), Ok(true), "only credit is lacking");
    let objects = |cycles: &[&[_]], text: &str| {
        assert!(verdict(cycles).unwrap_err().contains(text), "{text}")
    };
    objects(&[&first, &pause[1..], &second], "too soon");
    objects(&[&first[..1], &pause], "gap");
    objects(&[&first[..1], &first[2..]], "PktLen");
    objects(&[&words(1, End::Bad)], "bad");
    objects(&[&alien], "damaged");
    objects(&[&first, &pause, &first], "twice");
    objects(&[&second], "lost");
    objects(&[&first], "lost");
}

#[test]
fn a_lane_without_its_credit_is_a_leak() {
    let complaint = Talker::new(&Scenario::default()).check_full_credit().unwrap_err();
    assert!(complaint.starts_with("lane 0 is idle with 0 blocks"), "{complaint}");
}
