//! The handshakes of the AXI4-Lite port.

use crosslane_spec::Cycle;
use crosslane_spec::axi::{ALL_STROBES, Master, OKAY, Request, SLVERR, Slave};

#[derive(Clone, Copy)]
struct Access {
    started: Cycle,
    /// A write's response; none for a read.
    write: Option<u8>,
}

pub(super) struct Bus {
    response_delay: u64,
    under_way: Option<Access>,
    wrote_last: bool,
}

impl Bus {
    pub fn new(response_delay: u64) -> Self {
        Self { response_delay, under_way: None, wrote_last: false }
    }

    /// The pins at `now`, if a read would give `answer`.
    pub fn outputs(&self, now: Cycle, answer: u32) -> Slave {
        let Some(Access { started, write }) = self.under_way else { return Slave::default() };
        let (takes, responds) = (now - started == 1, now - started >= self.response_delay);
        let (writes, reads) = (write.is_some(), write.is_none());
        Slave {
            awready: takes && writes,
            wready: takes && writes,
            b: write.filter(|_| responds),
            arready: takes && reads,
            r: (responds && reads).then_some((answer, OKAY)),
        }
    }

    /// Takes the master's pins, and returns the access that starts, if one does.
    pub fn clock(&mut self, now: Cycle, master: Master) -> Option<Request> {
        if let Some(Access { started, write }) = self.under_way {
            let is_taken = if write.is_some() { master.bready } else { master.rready };
            self.under_way.take_if(|_| is_taken && now - started >= self.response_delay);
            return None;
        }
        let write = master.aw.zip(master.w).filter(|_| master.ar.is_none() || !self.wrote_last);
        let (request, response) = match write {
            Some((address, (value, ALL_STROBES))) => {
                (Some(Request { address, write: Some(value) }), Some(OKAY))
            }
            Some(_) => (None, Some(SLVERR)),
            None => (Some(Request { address: master.ar?, write: None }), None),
        };
        self.under_way = Some(Access { started: now, write: response });
        self.wrote_last = write.is_some();
        request
    }
}
