use crosslane_spec::matching::wave_cycles;
use crosslane_spec::{ArbiterChoice, SwitchConfig};

use super::choosers::{Heaviest, Lottery, Seniority};
use super::wave::Wave;
use super::*;
use crate::tests::*;

/// Runs one round with every input asking for every output, and counts its matches.
fn matches_of_a_full_round(arbiter: &mut Arbiter) -> u32 {
    arbiter.requests.iter_mut().for_each(|requests| requests.next = Num(31));
    let mut matched = 0;
    for phase in 0..arbiter.phase.width() {
        matched = arbiter.matched_inputs.val().0.count_ones();
        assert!(arbiter.matches.iter().all(|outputs| outputs.val().0.count_ones() <= 1));
        assert_eq!(arbiter.matched_outputs.val().0.count_ones(), matched);
        arbiter.phase.next = Num(1 << phase);
        step(arbiter);
    }
    matched
}

#[test]
fn islip_pointers_fall_out_of_step_and_iterations_fill_the_gaps() {
    for (iterations, expected) in [(1, [1, 2, 3, 4, 5, 5]), (3, [3, 4, 5, 5, 5, 5])] {
        let config = SwitchConfig { arbiter: ArbiterChoice::islip(iterations), ..sizes().config };
        let mut arbiter = Arbiter::new(&Sizes::of(&config));
        assert_eq!([(); 6].map(|()| matches_of_a_full_round(&mut arbiter)), expected);
    }
}

#[test]
fn a_wave_takes_the_earliest_diagonal_among_free_ports() {
    let mut wave = Wave::new(5);
    wave.requests.iter_mut().for_each(|outputs| outputs.next = Num(31));
    (wave.free_inputs.next, wave.free_outputs.next) = (Num(0b01111), Num(0b01111));
    (0..wave_cycles(5)).for_each(|_| step(&mut wave));
    assert!(wave.matches.iter().map(|outputs| outputs.val().0).eq([1, 2, 8, 4, 0]));
    assert_eq!([wave.spare_inputs.val(), wave.spare_outputs.val()], [Num(0); 2]);
}

#[test]
fn the_heaviest_candidate_is_chosen_and_no_other_port() {
    let mut heaviest = Heaviest::new(5, 4);
    for (pins, weight) in heaviest.weights.iter_mut().zip([15, 3, 0, 9, 9]) {
        pins.next = Num(weight);
    }
    let choices = [0b11110, 0b00100, 0].map(|candidates| {
        heaviest.candidates.next = Num(candidates);
        settle(&mut heaviest);
        heaviest.choice.val().0
    });
    assert_eq!(choices, [0b01000, 0b00100, 0]);
}

#[test]
fn seniority_goes_to_whoever_was_served_longest_ago() {
    let mut seniority = Seniority::new(3);
    seniority.clear.next = true;
    step(&mut seniority);
    seniority.clear.next = false;
    let choices = [7, 4, 2, 6, 7].map(|candidates| {
        (seniority.candidates.next, seniority.advance.next) = (Num(candidates), false);
        step(&mut seniority);
        let choice = seniority.choice.val().0;
        seniority.advance.next = true;
        step(&mut seniority);
        choice
    });
    assert_eq!(choices, [1, 4, 2, 4, 1]);
}

#[test]
fn a_lottery_is_won_in_proportion_to_tickets() {
    let (mut lottery, tickets, mut wins) = (Lottery::new(4, 3, false), [1, 0, 7, 2], [0u64; 4]);
    lottery.tickets.iter_mut().zip(tickets).for_each(|(pins, held)| pins.next = Num(held));
    (lottery.seed.next, lottery.draw.next) = (Num(12345), true);
    for draw in 0..10_000 {
        lottery.clear.next = draw == 0;
        step(&mut lottery);
        wins[lottery.choice.val().0.trailing_zeros() as usize] += 1;
    }
    assert!(
        wins.iter().zip(tickets).all(|(wins, held)| wins.abs_diff(1000 * held) < 150),
        "{wins:?}"
    );
}
