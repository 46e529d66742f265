//! The packets on their way in one direction, against which each delivery is checked.

use std::collections::{HashSet, VecDeque};

use crosslane_spec::packet::SERVICE_LEVELS;

#[derive(Default)]
pub struct Post {
    /// By SL, within which a switch keeps the order too.
    sent: [VecDeque<Vec<u8>>; SERVICE_LEVELS],
    forged: HashSet<Vec<u8>>,
    pub may_lose: bool,
    pub delivered: u64,
    pub lost: u64,
}

impl Post {
    pub fn new(may_lose: bool) -> Self {
        Self { may_lose, ..Self::default() }
    }

    /// A good packet has been sent.
    pub fn send(&mut self, packet: Vec<u8>) {
        self.sent[sl(&packet)].push_back(packet);
    }

    /// These bytes are on the wire with a right CRC, though no host sent them.
    pub fn forge(&mut self, packet: Vec<u8>) {
        self.forged.insert(packet);
    }

    pub fn deliver(&mut self, packet: &[u8]) -> Result<(), String> {
        let queue = &mut self.sent[sl(packet)];
        match queue.iter().position(|sent| sent == packet) {
            Some(passed) => {
                queue.drain(..=passed);
                self.delivered += 1;
                self.lose(passed)
            }
            None if self.forged.remove(packet) => Ok(()),
            None => Err("a packet was delivered damaged, twice or out of order".into()),
        }
    }

    /// Whatever has not arrived by now is lost, and from now on nothing may be.
    pub fn settle(&mut self) -> Result<(), String> {
        let missing = self.sent.iter_mut().map(|queue| std::mem::take(queue).len()).sum();
        let verdict = self.lose(missing);
        self.may_lose = false;
        verdict
    }

    fn lose(&mut self, packets: usize) -> Result<(), String> {
        self.lost += packets as u64;
        match packets == 0 || self.may_lose {
            true => Ok(()),
            false => Err(format!("{packets} packets were lost on a sound link")),
        }
    }
}

fn sl(packet: &[u8]) -> usize {
    usize::from(packet[1] >> 4)
}
