use crosslane_spec::{Congestion, SwitchConfig};

use super::*;
use crate::tests::*;

#[test]
fn the_level_lies_on_every_step_of_the_ramp_by_its_chance_and_else_at_the_top() {
    let (red_min, red_max) = (Some(100), Some(164));
    let congestion = Congestion { red_min, red_max, red_chance: 192, ..Congestion::default() };
    let mut ramp = Ramp::new(&Sizes::of(&SwitchConfig { congestion, ..sizes().config }));
    ramp.clear.next = true;
    (0..10).for_each(|_| step(&mut ramp));
    (ramp.clear.next, ramp.ready.next) = (false, true);
    let mut seen = [0; 65];
    for _ in 0..8192 {
        step(&mut ramp);
        seen[ramp.level.val().0 as usize - 100] += 1;
    }
    assert!(seen[..64].iter().all(|count| (56..136).contains(count)), "{seen:?}");
    assert!((1900..2200).contains(&seen[64]), "{seen:?}");
}

#[test]
fn a_trigger_marks_its_own_lane_until_that_backlog_has_left() {
    let mut quota = Quota::new(&sizes());
    sweep!(quota);
    (quota.backlog.next, quota.news.blocks.next, quota.triggers.next) =
        (Num(11), Num(5), Num(0b10));
    step(&mut quota);
    quota.triggers.next = Num(0);
    let congested = [0, 1, 1, 0, 1, 1].map(|lane| {
        quota.news.lane.next = Num(lane);
        let cycles = [0, 1, 2, 3].map(|since_match| {
            (quota.news.matched.next, quota.news.leaves.next) =
                (since_match == 0, since_match == 2);
            step(&mut quota);
            quota.congested.val()
        });
        cycles[1]
    });
    assert_eq!(congested, [false, true, true, false, true, false]);
}
