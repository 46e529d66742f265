use crosslane_spec::pins::Control;
use crosslane_spec::registers::Fault;

use crate::Sizes;
use crate::bundles::{Choice, Header, Sweep};
use crate::cells::{Ram, Read};
use crate::hdl::prelude::*;
use crate::sizes::value_bits;

/// Decides whether a packet is stored, and keeps count of the credit that its sender has spent.
#[derive(LogicBlock, Documented, DocumentedFieldsOpt)]
pub struct Admission {
    title: Title,
    /// Reset.
    pub sweep: Sweep<kind::In>,
    /// The message on this input's control pins.
    pub advertised: In,
    /// At h+1: a packet starts.
    pub start: In<bool>,
    /// At h+1: a packet starts that is not read.
    pub too_soon: In<bool>,
    /// At h+1: the lane that it came on.
    pub input_lane: In,
    /// At h+2.
    pub header: Header<kind::In>,
    /// At h+2: it has an output.
    pub routed: In<bool>,
    /// At h+2: its output and output lane, valid if the SL has a lane.
    pub target: Choice<kind::In>,
    /// At h+3: the packet is stored, for this output and lane.
    pub admitted: Choice<kind::OutReg>,
    /// At h+3: it is dropped, and its sender is owed credit.
    pub refund: OutReg<bool>,
    /// At h+3: a bit for each cause to drop it.
    pub faults: OutReg,
    judging: Reg<bool>,
    unread: Reg<bool>,
    /// The lane's credit before this packet. It never exceeds a lane's share, so the totals that
    /// it comes from need only their low bits.
    free: Reg,
    spent: Reg,
    causes: Local,
    limits: Ram,
    received: Ram,
    lane_at: Const,
    kind_at: Const,
}

impl Admission {
    pub fn new(sizes: &Sizes) -> Self {
        let share_bits = value_bits(sizes.config.lane_blocks().0.into());
        let per_lane = || Ram::new(1 << sizes.lane_bits, share_bits, Read::Direct);
        Self {
            title: Title::of::<Self>(),
            sweep: Sweep::new(sizes),
            advertised: In::new(Control::BITS),
            start: In::bit(),
            too_soon: In::bit(),
            input_lane: In::new(sizes.lane_bits),
            header: Header::new(sizes),
            routed: In::bit(),
            target: Choice::new(sizes),
            admitted: Choice::new(sizes),
            refund: OutReg::bit(),
            faults: OutReg::new(Fault::NoLane as usize + 1),
            judging: Reg::bit(),
            unread: Reg::bit(),
            free: Reg::new(share_bits),
            spent: Reg::new(share_bits),
            causes: Local::new(Fault::NoLane as usize),
            limits: per_lane(),
            received: per_lane(),
            lane_at: Const::new(Control::LANE_AT),
            kind_at: Const::new(Control::KIND_AT),
        }
    }
}

impl Logic for Admission {
    #[hdl_gen]
    fn update(&mut self) {
        // Limits come from the pins, so that a packet is judged by what its sender could know.
        self.limits.write.next = self.advertised.val() >> self.kind_at.val();
        self.limits.write_address.next = self.advertised.val() >> self.lane_at.val();
        self.limits.write_data.next = self.advertised.val();

        self.limits.address[0].next = self.input_lane.val();
        self.received.address[0].next = self.input_lane.val();
        self.free.next = self.limits.data[0].val() - self.received.data[0].val();
        self.spent.next = self.received.data[0].val();
        self.judging.next = self.start.val();
        self.unread.next = self.too_soon.val();

        // In the order of `Fault`, after its first.
        self.causes.next = self.header.malformed.val().to_bits()
            | ((!self.header.lane_exists.val()).to_bits() << 1)
            | ((self.free.val() < self.header.blocks.val()).to_bits() << 2)
            | ((!self.routed.val()).to_bits() << 3)
            | ((!self.target.valid.val()).to_bits() << 4);
        self.faults.next =
            ((self.causes.val() * self.judging.val()) << 1) | self.unread.val().to_bits();
        if self.judging.val() {
            Choice::join(&mut self.target, &mut self.admitted);
        }
        self.admitted.valid.next = self.judging.val() && !self.causes.val().any();
        self.refund.next =
            self.judging.val() && self.header.lane_exists.val() && self.causes.val().any();

        if self.sweep.active.val() {
            self.received.write.next = 1.into();
            self.received.write_address.next = self.sweep.index.val();
            self.received.write_data.next = 0.into();
        } else {
            self.received.write.next = (self.judging.val() && self.header.lane_exists.val()).into();
            self.received.write_address.next = self.header.lane.val();
            self.received.write_data.next = self.spent.val() + self.header.blocks.val();
        }
    }
}
