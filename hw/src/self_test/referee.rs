use crosslane_spec::timing::SPACING;

use super::map::{Finding, TestRegister};
use super::shape::batch_bits;
use crate::Sizes;
use crate::hdl::prelude::*;
use crate::sizes::index_bits;

/// Ends a batch once every port has all of it, and remembers errors. Takes one cycle.
///
/// A lost packet leaves its batch incomplete, and so shows as a stall.
#[derive(LogicBlock, Documented, DocumentedFieldsOpt)]
pub struct Referee {
    title: Title,
    /// Low for reset.
    pub running: In<bool>,
    /// A packet is sent.
    pub started: In<bool>,
    /// For each port: a packet has arrived.
    pub ended: Vec<In<bool>>,
    /// For each port: its packets of this batch.
    pub received: Vec<In>,
    /// For each port: its errors in this cycle.
    pub findings: Vec<In>,
    /// A pulse when a batch is complete.
    pub next_batch: OutReg<bool>,
    /// Packets that each port has received in complete batches.
    pub checked: Out,
    /// Every kind of error so far.
    pub errors: OutReg,
    /// Packets are moving.
    pub flowing: Out<bool>,
    waiting: Local<bool>,
    moving: Local<bool>,
    found: Local,
    batches: Reg,
    moved: Reg<bool>,
    /// Cycles since a packet moved. The top bit stops the count.
    quiet: Reg,
    stalled: Local<bool>,
    batch_bits: Const,
    patience_bits: Const,
    stall: Const,
}

impl Referee {
    pub fn new(sizes: &Sizes) -> Self {
        // Credit reaches a given port and lane by chance. This many tries leave no real doubt.
        let offers = 128 * sizes.lanes * SPACING as usize;
        let patience_bits =
            index_bits(offers + sizes.timing.wait_bound(sizes.config.is_weighted()) as usize);
        let count_bits = TestRegister::Checked.describe().bits;
        Self {
            title: Title::of::<Self>(),
            running: In::bit(),
            started: In::bit(),
            ended: many(sizes.ports, In::bit),
            received: many(sizes.ports, || In::new(batch_bits(sizes) + 1)),
            findings: many(sizes.ports, || In::new(Finding::ALL.len())),
            next_batch: OutReg::bit(),
            checked: Out::new(count_bits),
            errors: OutReg::new(Finding::ALL.len()),
            flowing: Out::bit(),
            waiting: Local::bit(),
            moving: Local::bit(),
            found: Local::new(Finding::ALL.len()),
            batches: Reg::new(count_bits - batch_bits(sizes)),
            moved: Reg::bit(),
            quiet: Reg::new(patience_bits + 1),
            stalled: Local::bit(),
            batch_bits: Const::new(batch_bits(sizes)),
            patience_bits: Const::new(patience_bits),
            stall: Const::new(Finding::Stalled.mask()),
        }
    }
}

impl Logic for Referee {
    #[hdl_gen]
    fn update(&mut self) {
        self.stalled.next = self.quiet.val().get_bit(self.patience_bits.val());
        self.waiting.next = self.next_batch.val();
        self.moving.next = self.started.val();
        self.found.next = self.stall.val() * self.stalled.val();
        for p in 0..self.received.len() {
            self.waiting.next =
                self.waiting.val() | !self.received[p].val().get_bit(self.batch_bits.val());
            self.moving.next = self.moving.val() | self.ended[p].val();
            self.found.next = self.found.val() | self.findings[p].val();
        }
        self.next_batch.next = !self.waiting.val();
        self.moved.next = self.moving.val();
        self.checked.next = self.batches.val() << self.batch_bits.val();
        self.flowing.next = self.running.val() && !self.stalled.val();

        if !self.running.val() || self.moved.val() {
            self.quiet.next = 0.into();
        } else if !self.stalled.val() {
            self.quiet.next = self.quiet.val() + 1;
        }
        if self.running.val() {
            self.errors.next = self.errors.val() | self.found.val();
            if self.next_batch.val() {
                self.batches.next = self.batches.val() + 1;
            }
        } else {
            self.errors.next = 0.into();
            self.batches.next = 0.into();
        }
    }
}
