use super::guard::Guard;
use super::lane_arbiter::LaneArbiter;
use super::lane_picker::LanePicker;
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
    (guard.visited.valid.next, guard.enforcing.next, guard.requests[0].next) = (true, true, Num(1));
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
fn the_first_lane_by_rank_that_is_open_and_has_a_free_input_competes() {
    let mut picker = LanePicker::new(&sizes());
    for (requests, inputs) in picker.requests.iter_mut().zip([0b001, 0b010, 0b100]) {
        requests.next = Num(inputs);
    }
    picker.joins.next = true;
    let mut round = |overtakes, open, joining| {
        (picker.overtakes[2].next, picker.open.next, picker.next_round.joining.next) =
            (Num(overtakes), Num(open), Num(joining));
        for commit in [true, false] {
            (picker.commit.next, picker.sample.next) = (commit, !commit);
            step(&mut picker);
        }
        picker.contenders.val().0
    };
    assert_eq!([round(0, 0b110, 7), round(0, 7, 0b100), round(0, 7, 7)], [2, 4, 1]);
    assert_eq!([round(0b11, 7, 7), round(0b10, 7, 7), round(0b10, 0b110, 7)], [4, 1, 4]);
}

#[test]
fn lanes_take_turns_by_weight_and_the_low_table_gets_one_packet_at_the_limit() {
    let mut arbiter = LaneArbiter::new(&sizes());
    for (table, entry, lane, weight) in [(0, 0, 2, 200), (1, 0, 0, 64), (1, 2, 1, 1)] {
        let write = &mut arbiter.write;
        [write.tables.next, write.entry.next, write.lanes.next, write.spare.next] =
            [1 << table, entry, 1 << lane, weight - 1].map(Num);
        step(&mut arbiter);
    }
    (arbiter.write.tables.next, arbiter.limit.next, arbiter.blocks.next) =
        (Num(0), Num(1), Num(16));
    let mut served = String::new();
    for _ in 0..30 {
        (0..4).for_each(|_| step(&mut arbiter));
        let overtakes_all = |&lane: &usize| arbiter.overtakes[lane].val() == (1 << lane) - 1;
        let first = (0..3).rfind(overtakes_all).unwrap();
        served += &first.to_string();
        arbiter.lane.next = first.into();
        for cycle in 0..5 {
            (arbiter.sample.next, arbiter.commit.next) = (cycle == 0, cycle == 3);
            arbiter.serve.next = cycle == 4;
            step(&mut arbiter);
        }
        arbiter.serve.next = false;
    }
    assert_eq!(served, "222202222022220222202222122220");
}

#[test]
fn each_lifetime_code_ticks_half_as_often_as_the_one_before() {
    let (timing, mut ticker) = (sizes().timing, Ticker::new(&sizes()));
    (ticker.running.next, ticker.commit.next) = (true, true);
    let mut ticks = [0; 4];
    for _ in 0..16 * timing.tick / timing.round {
        step(&mut ticker);
        for (code, count) in ticks.iter_mut().enumerate() {
            *count += u32::from(ticker.codes.val() > code);
        }
    }
    assert_eq!(ticks, [16, 8, 4, 2]);
}

#[test]
fn the_usher_calls_in_turn_and_passes_over_a_held_output() {
    let mut usher = Usher::new(&sizes());
    for (target, output) in usher.targets.iter_mut().zip([4, 3, 4]) {
        target.next = Num(output);
    }
    (usher.waiting.next, usher.accepting.next) = (Num(7), Num(1 << 4));
    let mut sent = Vec::new();
    for cycle in 0..40 {
        (usher.sample.next, usher.commit.next) = (cycle % 4 == 0, cycle % 4 == 3);
        // Matched ports sit out a round.
        usher.matched_inputs.next = Num(if cycle / 4 % 2 == 1 { 7 } else { 0 });
        step(&mut usher);
        sent.extend(Some(usher.sent.val().0).filter(|&input| input != 0));
    }
    assert_eq!(sent, [1, 4, 1, 4, 1]);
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
