//! Which lanes can wait for which: the channel dependency graph of Dally and Seitz.

use std::collections::hash_map::Entry;
use std::collections::{HashMap, VecDeque};
use std::iter;

use crosslane_spec::pins::ones;
use crosslane_spec::{Lane, Port};

use crate::{End, Peer, Topology};

/// The buffer of one lane at a switch's input.
type Buffer = (End, Lane);

#[derive(Clone, Copy, PartialEq)]
enum Mark {
    Unseen,
    OnPath,
    Done,
}

pub(super) struct Waits<'a> {
    topology: &'a Topology,
    lanes: usize,
    /// By switch, then by input, output and input lane: a bit for each output lane.
    turns: Vec<Vec<u16>>,
}

impl<'a> Waits<'a> {
    pub fn new(topology: &'a Topology, lanes: usize) -> Self {
        let turns =
            topology.switches.iter().map(|switch| vec![0; switch.links.len().pow(2) * lanes]);
        Self { topology, lanes, turns: turns.collect() }
    }

    /// Packets that come in at `input`, on the lanes with a bit in `from`, go on to `output`.
    pub fn add(&mut self, input: End, from: u16, output: Port, to: Lane) {
        let turn = self.turn(input, output);
        for lane in lanes_in(from) {
            self.turns[input.switch][turn + lane.index()] |= 1 << to.0;
        }
    }

    /// An input has one FIFO for each output lane, so a packet also waits for whatever those of
    /// other input lanes in the same FIFO wait for.
    pub fn share_fifos(&mut self) {
        let any = |lanes: u16, more: &u16| lanes | more;
        for (turns, switch) in self.turns.iter_mut().zip(&self.topology.switches) {
            for input in turns.chunks_mut(switch.links.len() * self.lanes) {
                let fifos_of = |lane| input[lane..].iter().step_by(self.lanes).fold(0, any);
                let fifos = Vec::from_iter((0..self.lanes).map(fifos_of));
                for output in input.chunks_mut(self.lanes) {
                    let used = output.iter().fold(0, any);
                    output.iter_mut().zip(&fifos).for_each(|(lanes, fifos)| *lanes = fifos & used);
                }
            }
        }
    }

    /// The lanes of a loop, by the ports that send on them, if there is one.
    pub fn find_loop(&self) -> Option<Vec<(End, Lane)>> {
        let sender = |(input, lane)| Some((self.far_end(input)?, lane));
        let mut lanes: Vec<_> =
            self.shortest_loop(self.buffer_in_a_loop()?).into_iter().filter_map(sender).collect();
        let lowest = (0..lanes.len()).min_by_key(|&place| lanes[place])?;
        lanes.rotate_left(lowest);
        Some(lanes)
    }

    /// A depth-first search, with a stack of its own since paths can be very long.
    fn buffer_in_a_loop(&self) -> Option<Buffer> {
        let switches = self.topology.switches.iter();
        let mut marks: Vec<_> =
            switches.map(|switch| vec![Mark::Unseen; switch.links.len() * self.lanes]).collect();
        let place = |(input, lane): Buffer| input.port.index() * self.lanes + lane.index();
        let lanes = |(input, _)| (0..self.lanes as u8).map(move |lane| (input, Lane(lane)));
        let mut roots = self.topology.links().flat_map(lanes);
        let mut path = Vec::new();
        loop {
            let next = match path.last_mut() {
                Some((_, awaited)) => Iterator::next(awaited),
                None => Some(roots.next()?),
            };
            let Some(buffer) = next else {
                let (done, _): (Buffer, _) = path.pop()?;
                marks[done.0.switch][place(done)] = Mark::Done;
                continue;
            };
            match &mut marks[buffer.0.switch][place(buffer)] {
                Mark::OnPath => return Some(buffer),
                Mark::Done => {}
                unseen => {
                    *unseen = Mark::OnPath;
                    path.push((buffer, self.awaited_by(buffer)));
                }
            }
        }
    }

    /// A breadth-first search from `start` back to it.
    fn shortest_loop(&self, start: Buffer) -> Vec<Buffer> {
        let (mut waiters, mut queue) = (HashMap::new(), VecDeque::from([start]));
        while !waiters.contains_key(&start) {
            let waiter = queue.pop_front().expect("the start is in a loop");
            for buffer in self.awaited_by(waiter) {
                if let Entry::Vacant(entry) = waiters.entry(buffer) {
                    entry.insert(waiter);
                    queue.push_back(buffer);
                }
            }
        }
        let before = |buffer: &Buffer| Some(waiters[buffer]).filter(|&waiter| waiter != start);
        let mut buffers: Vec<_> = iter::successors(Some(start), before).collect();
        buffers.reverse();
        buffers
    }

    /// Hosts take all that they are sent, so only switches' buffers are waited for.
    fn awaited_by(&self, (input, lane): Buffer) -> impl Iterator<Item = Buffer> {
        (0..self.ports(input)).map(Port::at).flat_map(move |port| {
            let lanes = self.turns[input.switch][self.turn(input, port) + lane.index()];
            lanes_in(lanes)
                .filter_map(move |lane| Some((self.far_end(End { port, ..input })?, lane)))
        })
    }

    fn far_end(&self, end: End) -> Option<End> {
        match self.topology.link(end)?.peer {
            Peer::Switch(end) => Some(end),
            Peer::Host(_) => None,
        }
    }

    fn turn(&self, input: End, output: Port) -> usize {
        (input.port.index() * self.ports(input) + output.index()) * self.lanes
    }

    fn ports(&self, end: End) -> usize {
        self.topology.switches[end.switch].links.len()
    }
}

fn lanes_in(bits: u16) -> impl Iterator<Item = Lane> {
    ones(bits.into()).map(|lane| Lane(lane as u8))
}
