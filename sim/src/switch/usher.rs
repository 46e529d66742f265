//! VL15: each input holds one packet, and each round calls one of those for the next.

use crosslane_spec::{Cycle, Port};

use super::outlet::LinkState;
use super::ports::Output;
use super::queues::Waiting;
use crate::port_set::PortSet;

#[derive(Clone, Copy, Default)]
struct Mailbox {
    packet: Option<Waiting>,
    /// When the last word of the packet before leaves.
    emptied: Cycle,
}

pub(super) struct Usher<const W: usize> {
    /// By input.
    mailboxes: Vec<Mailbox>,
    waiting: PortSet<W>,
    /// The input whose turn comes first.
    turn: usize,
    /// The input and output that ask only for each other in this round.
    pub called: Option<(Port, Port)>,
}

impl<const W: usize> Usher<W> {
    pub fn new(ports: usize) -> Self {
        let mailboxes = vec![Mailbox::default(); ports];
        Self { mailboxes, waiting: PortSet::EMPTY, turn: 0, called: None }
    }

    pub fn count(&self) -> usize {
        self.mailboxes.iter().filter(|mailbox| mailbox.packet.is_some()).count()
    }

    pub fn has_room(&self, now: Cycle, input: Port) -> bool {
        let mailbox = &self.mailboxes[input.index()];
        mailbox.packet.is_none() && mailbox.emptied <= now
    }

    pub fn post(&mut self, input: Port, waiting: Waiting) {
        self.mailboxes[input.index()].packet = Some(waiting);
        self.waiting.insert(input.index());
    }

    /// The first packet, in turn, whose output is not held.
    #[inline(always)]
    pub fn next_call(&self, outputs: &[Output<W>]) -> Option<(Port, Port)> {
        if self.waiting.is_empty() {
            return None;
        }
        let call = |input| Some((Port::at(input), self.mailboxes[input].packet?.output));
        let calls = self.waiting.iter().filter_map(call);
        calls
            .filter(|(_, output)| outputs[output.index()].outlet.link != LinkState::Held)
            .min_by_key(|(input, _)| input.index() < self.turn)
    }

    /// Takes a matched packet, whose room stays taken until [`Usher::empty_at`].
    pub fn collect(&mut self, input: Port) -> Waiting {
        self.waiting.remove(input.index());
        self.turn = input.index() + 1;
        self.mailboxes[input.index()].packet.take().expect("a called input has a packet")
    }

    pub fn empty_at(&mut self, input: Port, last_word: Cycle) {
        self.mailboxes[input.index()].emptied = last_word;
    }
}
