use crate::Sizes;
use crate::bundles::{OutputNews, Sweep};
use crate::cells::{Delay, Ram, Read};
use crate::hdl::prelude::*;

/// The blocks that each lane of one output has yet to mark.
///
/// A trigger waits for the lane's next match, which looks its backlog up anyway, so that all lanes
/// share one subtractor.
#[derive(LogicBlock, Documented, DocumentedFieldsOpt)]
pub struct Quota {
    title: Title,
    /// Reset.
    pub sweep: Sweep<kind::In>,
    /// What happens at the output.
    pub news: OutputNews<kind::In>,
    /// A bit for each lane that an input triggers.
    pub triggers: In,
    /// At m+1: the matched lane's backlog triggers it.
    pub over: In<bool>,
    /// At m+1: that backlog.
    pub backlog: In,
    /// At m+2: the packet is one to mark.
    pub congested: Out<bool>,
    /// A bit for each lane that has been triggered since its latest match.
    pending: Reg,
    /// At m+1: the matched lane is among them.
    was_pending: Reg<bool>,
    triggered: Reg<bool>,
    to_mark: Reg,
    /// At m+3: what is left of that, which may be negative.
    rest: Reg,
    recording: Delay<bool>,
    quotas: Ram,
    sign: Const,
}

impl Quota {
    pub fn new(sizes: &Sizes) -> Self {
        let bits = sizes.backlog_bits;
        Self {
            title: Title::of::<Self>(),
            sweep: Sweep::new(sizes),
            news: OutputNews::new(sizes),
            triggers: In::new(sizes.lanes),
            over: In::bit(),
            backlog: In::new(bits),
            congested: Out::bit(),
            pending: Reg::new(sizes.lanes),
            was_pending: Reg::bit(),
            triggered: Reg::bit(),
            to_mark: Reg::new(bits),
            rest: Reg::new(bits + 1),
            recording: Delay::new(1, 3),
            quotas: Ram::new(1 << sizes.lane_bits, bits, Read::Direct),
            sign: Const::new(bits),
        }
    }
}

impl Logic for Quota {
    #[hdl_gen]
    fn update(&mut self) {
        self.was_pending.next = self.pending.val().get_bit(self.news.lane.val());
        self.pending.next = (self.pending.val()
            & !(self.news.matched.val().to_bits() << self.news.lane.val()))
            | self.triggers.val();

        self.quotas.address[0].next = self.news.lane.val();
        self.triggered.next = self.was_pending.val() || self.over.val();
        if self.was_pending.val() || self.over.val() {
            self.to_mark.next = self.backlog.val();
        } else {
            self.to_mark.next = self.quotas.data[0].val();
        }
        self.congested.next = self.triggered.val() || self.to_mark.val().any();

        self.rest.next = self.to_mark.val() - (self.news.blocks.val() * self.news.leaves.val());
        self.recording.early.next = self.news.matched.val();
        self.quotas.write.next = (self.recording.late.val() || self.sweep.active.val()).into();
        self.quotas.write_data.next = self.rest.val()
            * (!self.rest.val().get_bit(self.sign.val()) && !self.sweep.active.val());
        self.quotas.write_address.next = self.news.lane.val();
        if self.sweep.active.val() {
            self.pending.next = 0.into();
            self.quotas.write_address.next = self.sweep.index.val();
        }
    }
}
