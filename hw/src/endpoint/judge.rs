use crosslane_spec::endpoint::Timing;
use crosslane_spec::packet::ICRC_RESIDUE;

use super::bundles::Piece;
use super::icrc::Icrc;
use crate::Sizes;
use crate::cells::Delay;
use crate::hdl::prelude::*;

/// Gathers what is known of a packet until its ICRC is checked, and names the first thing wrong.
#[derive(LogicBlock, Documented, DocumentedFieldsOpt)]
pub struct Judge {
    title: Title,
    /// A word of the packet, and what the inspector says with it.
    pub piece: Piece<kind::In>,
    pub ends: In<bool>,
    pub whole: In<bool>,
    pub wanted: In<bool>,
    /// Two cycles later: the packet had credit.
    pub credited: In<bool>,
    /// That, delayed to the time of the verdict: the word may be stored.
    pub stores: Out<bool>,
    /// The verdict, one way or the other.
    pub accepts: Out<bool>,
    pub rejects: Out<bool>,
    /// A cycle later: the cause.
    pub overrun: OutReg<bool>,
    pub broken: OutReg<bool>,
    pub foreign: OutReg<bool>,
    pub corrupt: OutReg<bool>,
    icrc: Icrc,
    intact: Reg<bool>,
    ended: Delay<bool>,
    was_whole: Delay<bool>,
    was_wanted: Delay<bool>,
    had_credit: Delay<bool>,
    credit_is_fine: Local<bool>,
    length_is_fine: Local<bool>,
    headers_are_fine: Local<bool>,
    residue: Const,
}

impl Judge {
    pub fn new(sizes: &Sizes) -> Self {
        let cycles = Timing::of(&sizes.config).summing as usize + 1;
        Self {
            title: Title::of::<Self>(),
            piece: Piece::new(sizes),
            ends: In::bit(),
            whole: In::bit(),
            wanted: In::bit(),
            credited: In::bit(),
            stores: Out::bit(),
            accepts: Out::bit(),
            rejects: Out::bit(),
            overrun: OutReg::bit(),
            broken: OutReg::bit(),
            foreign: OutReg::bit(),
            corrupt: OutReg::bit(),
            icrc: Icrc::checking(sizes),
            intact: Reg::bit(),
            ended: Delay::new(1, cycles),
            was_whole: Delay::new(1, cycles),
            was_wanted: Delay::new(1, cycles),
            had_credit: Delay::new(1, cycles - 2),
            credit_is_fine: Local::bit(),
            length_is_fine: Local::bit(),
            headers_are_fine: Local::bit(),
            residue: Const::new(ICRC_RESIDUE),
        }
    }
}

impl Logic for Judge {
    #[hdl_gen]
    fn update(&mut self) {
        Piece::join(&mut self.piece, &mut self.icrc.piece);
        self.intact.next = self.icrc.sum.val() == self.residue.val();
        self.ended.early.next = self.ends.val();
        self.was_whole.early.next = self.whole.val();
        self.was_wanted.early.next = self.wanted.val();
        self.had_credit.early.next = self.credited.val();
        self.stores.next = self.had_credit.late.val();

        self.credit_is_fine.next = self.ended.late.val() && self.had_credit.late.val();
        self.length_is_fine.next = self.credit_is_fine.val() && self.was_whole.late.val();
        self.headers_are_fine.next = self.length_is_fine.val() && self.was_wanted.late.val();
        self.accepts.next = self.headers_are_fine.val() && self.intact.val();
        self.rejects.next = self.ended.late.val() && !self.accepts.val();

        self.overrun.next = self.ended.late.val() && !self.had_credit.late.val();
        self.broken.next = self.credit_is_fine.val() && !self.was_whole.late.val();
        self.foreign.next = self.length_is_fine.val() && !self.was_wanted.late.val();
        self.corrupt.next = self.headers_are_fine.val() && !self.intact.val();
    }
}
