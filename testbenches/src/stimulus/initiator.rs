//! An AXI4-Lite master with a write and a read under way at once, each channel at its own pace.

use crosslane_sim::random::Rng;
use crosslane_spec::axi::{ALL_STROBES, Master, OKAY, Request, SLVERR, Slave};
use rand::Rng as _;

use crate::scoreboard::Verdict;

#[derive(Clone, Copy)]
struct Write {
    address: u32,
    value: u32,
    strobes: u8,
}

/// What a cycle brought.
#[derive(Default)]
pub struct News {
    /// The address and value of a write that started in the cycle before.
    pub written: Option<(u32, u32)>,
    /// What a read gave.
    pub answer: Option<u32>,
}

#[derive(Default)]
pub struct Initiator {
    pins: Master,
    /// A write that has yet to be taken.
    write: Option<Write>,
    /// The response that the write before it must get.
    response: Option<u8>,
    reading: bool,
}

impl Initiator {
    pub fn is_idle(&self) -> bool {
        self.write.is_none() && self.response.is_none() && self.pins.ar.is_none() && !self.reading
    }

    /// Whether it could take `request` now.
    pub fn has_room(&self, request: Request) -> bool {
        if request.write.is_some() { self.write.is_none() } else { self.pins.ar.is_none() }
    }

    pub fn start(&mut self, Request { address, write }: Request, strobes: u8) {
        match write {
            Some(value) => self.write = Some(Write { address, value, strobes }),
            None => self.pins.ar = Some(address),
        }
    }

    /// Sees the switch's pins, and sets the master's.
    pub fn cycle(&mut self, slave: Slave, master: &mut Master, rng: &mut Rng) -> Verdict<News> {
        let mut news = News::default();
        if self.is_idle() && slave == Slave::default() {
            return Ok(news);
        }
        let mut now_and_then = || rng.random_ratio(3, 4);
        if let Some(Write { address, value, strobes }) = self.write {
            self.pins.aw = self.pins.aw.or(now_and_then().then_some(address));
            self.pins.w = self.pins.w.or(now_and_then().then_some((value, strobes)));
        }
        (self.pins.bready, self.pins.rready) = (now_and_then(), now_and_then());
        *master = self.pins;

        if slave.b.is_some_and(|response| Some(response) != self.response) {
            return Err("a write got a response that was not due".into());
        }
        if slave.r.is_some_and(|(_, response)| response != OKAY || !self.reading) {
            return Err("a read got a response that was not due".into());
        }
        self.response.take_if(|_| slave.b.is_some() && master.bready);
        news.answer = slave.r.filter(|_| master.rready).map(|(value, _)| value);
        self.reading &= news.answer.is_none();

        self.reading |= self.pins.ar.take_if(|_| slave.arready).is_some();
        if let Some(write) = self.write.take_if(|_| slave.awready && slave.wready) {
            (self.pins.aw, self.pins.w) = (None, None);
            let is_whole = write.strobes == ALL_STROBES;
            self.response = Some(if is_whole { OKAY } else { SLVERR });
            news.written = is_whole.then_some((write.address, write.value));
        }
        Ok(news)
    }
}
