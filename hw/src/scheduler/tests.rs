use super::*;
use crate::tests::*;

#[test]
fn rounds_start_four_cycles_after_ready() {
    let mut rounds = Rounds::new(&sizes());
    step(&mut rounds);
    rounds.ready.next = true;
    let phases = [(); 9].map(|()| (rounds.phase.val().0, step(&mut rounds)).0);
    assert_eq!(phases, [8, 8, 8, 8, 1, 2, 4, 8, 1]);
}

#[test]
fn the_patrol_visits_every_queue_once_a_rotation_and_never_one_input_twice_at_once() {
    let (sizes, mut visited) = (sizes(), std::collections::HashSet::new());
    let mut patrol = Patrol::new(&sizes);
    step(&mut patrol);
    (patrol.running.next, patrol.commit.next) = (true, true);
    for _ in 0..sizes.timing.rotation / sizes.timing.round {
        let inputs = patrol.inputs.iter().map(|input| input.val().0);
        assert_eq!(inputs.clone().map(|input| 1 << input).sum::<u64>(), 31);
        if patrol.arrived.val() {
            assert!(inputs.enumerate().all(|queue| visited.insert((queue, patrol.lane.val().0))));
        }
        step(&mut patrol);
    }
    assert_eq!(visited.len(), 5 * 5 * 3);
}

#[test]
fn a_guard_reserves_on_the_second_visit_unless_served_or_without_credit() {
    let mut guard = Guard::new(&sizes());
    sweep!(guard);
    (guard.visited.valid.next, guard.requests[0].next) = (true, Num(1));
    let visits = [(1, false), (1, false), (0, false), (1, true), (1, false), (1, false)].map(
        |(open, served)| {
            (guard.sample.next, guard.open.next, guard.served.valid.next) =
                (true, Num(open), served);
            step(&mut guard);
            (guard.sample.next, guard.served.valid.next) = (false, false);
            step(&mut guard);
            guard.reserved.val()
        },
    );
    assert_eq!(visits, [false, true, false, false, false, true]);
}

#[test]
fn a_lane_needs_credit_and_a_free_input_and_keeps_its_turn_until_it_wins() {
    let mut picker = LanePicker::new(&sizes());
    for (requests, inputs) in picker.requests.iter_mut().zip([0b001, 0b010, 0b100]) {
        requests.next = Num(inputs);
    }
    picker.soon.next = true;
    let mut round = |matched, open, joining| {
        (picker.matched.next, picker.open.next, picker.joining.next) =
            (matched, Num(open), Num(joining));
        for commit in [true, false] {
            (picker.commit.next, picker.sample.next) = (commit, !commit);
            step(&mut picker);
        }
        picker.contenders.val().0
    };
    assert_eq!([round(false, 0b110, 7), round(false, 7, 0b100), round(false, 7, 7)], [2, 4, 1]);
    assert_eq!([round(true, 7, 7), round(false, 7, 7), round(false, 7, 7)], [0, 2, 2]);
}

#[test]
fn a_match_waits_for_the_later_of_its_ports() {
    let mut dispatcher = Dispatcher::new(&sizes());
    dispatcher.commit.next = true;
    (dispatcher.matches[4].next, dispatcher.matched_inputs.next) = (Num(1 << 3), Num(1 << 4));
    (dispatcher.matched_outputs.next, dispatcher.lanes[3].next) = (Num(1 << 3), Num(2));
    for (input, output) in [(1, 3), (2, 0)] {
        (dispatcher.input_delays[4].next, dispatcher.output_delays[3].next) =
            (Num(input), Num(output));
        step(&mut dispatcher);
        assert_eq!(dispatcher.delays[4].val().0, input.max(output));
    }
    let orders = [&dispatcher.pops[4], &dispatcher.bookings[3], &dispatcher.pops[0]];
    let orders =
        orders.map(|order| order.valid.val().then(|| (order.port.val().0, order.lane.val().0)));
    assert_eq!(orders, [Some((3, 2)), Some((4, 2)), None]);
}
