//! An endpoint: AXI4-Stream frames on one side, and one core port on the other.
//!
//! ```text
//! s_axis ─ packer ─ outbox ─ builder ─ sealer ─ tx
//!                     └─ launcher ◄─ rx_control, hold
//! m_axis ─ inbox ─ unwrapper ─ inspector ─ rx
//!            ├──── judge ─────────┤
//!            └──── ledger ────────┴─► tx_control
//! ```

mod builder;
pub mod bundles;
mod counts;
mod icrc;
mod inbox;
mod inspector;
mod judge;
mod launcher;
mod ledger;
mod outbox;
mod packer;
mod sealer;
mod sorter;
mod unwrapper;

use crosslane_spec::endpoint::{LID_BITS, Timing};
use crosslane_spec::pins::Control;

use self::builder::Builder;
use self::bundles::*;
use self::counts::Counts;
use self::inbox::Inbox;
use self::inspector::Inspector;
use self::judge::Judge;
use self::launcher::Launcher;
use self::ledger::Ledger;
use self::outbox::Outbox;
use self::sealer::Sealer;
use self::unwrapper::Unwrapper;
use crate::Sizes;
use crate::bundles::Flit;
use crate::cells::Fuse;
use crate::hdl::prelude::*;
use crate::sizes::index_bits;

/// Sends each frame as one packet, and delivers the frames of the good packets that arrive.
#[derive(LogicBlock, Documented, DocumentedFieldsOpt)]
pub struct Adapter {
    title: Title,
    pub reset: In<bool>,
    pub lid: In,
    pub s_axis: Beat<kind::In>,
    pub s_axis_tdest: In,
    pub s_axis_tready: Out<bool>,
    pub m_axis: Beat<kind::Out>,
    pub m_axis_tid: Out,
    pub m_axis_tready: In<bool>,
    pub hold: In<bool>,
    pub rx: Flit<kind::In>,
    pub rx_control: In,
    pub tx: Flit<kind::Out>,
    pub tx_control: Out,
    pub dropped: Losses<kind::Out>,
    /// The reset pin, a cycle later.
    restart: Reg<bool>,
    /// That, stretched until the pipelines have run empty.
    clear: Reg<bool>,
    clear_left: Reg,
    /// The streams wait for the first reset, and stop in any reset's own cycle, so as to lose no beat.
    was_reset: Fuse,
    running: Local<bool>,
    outbox: Outbox,
    launcher: Launcher,
    builder: Builder,
    sealer: Sealer,
    inspector: Inspector,
    ledger: Ledger,
    unwrapper: Unwrapper,
    judge: Judge,
    inbox: Inbox,
    counts: Counts,
    clearing: Const,
}

pinned!(Adapter {
    reset,
    lid,
    s_axis,
    s_axis_tdest,
    s_axis_tready,
    m_axis,
    m_axis_tid,
    m_axis_tready,
    hold,
    rx,
    rx_control,
    tx,
    tx_control,
    dropped,
});

impl Adapter {
    pub fn new(sizes: &Sizes) -> Self {
        Self {
            title: Title::of::<Self>(),
            reset: In::bit(),
            lid: In::new(LID_BITS),
            s_axis: Beat::new(sizes),
            s_axis_tdest: In::new(LID_BITS),
            s_axis_tready: Out::bit(),
            m_axis: Beat::new(sizes),
            m_axis_tid: Out::new(LID_BITS),
            m_axis_tready: In::bit(),
            hold: In::bit(),
            rx: Flit::new(sizes),
            rx_control: In::new(Control::BITS),
            tx: Flit::new(sizes),
            tx_control: Out::new(Control::BITS),
            dropped: Losses::new(sizes),
            restart: Reg::bit(),
            clear: Reg::bit(),
            clear_left: Reg::new(index_bits(Timing::CLEARING as usize)),
            was_reset: Fuse::new(),
            running: Local::bit(),
            outbox: Outbox::new(sizes),
            launcher: Launcher::new(sizes),
            builder: Builder::new(sizes),
            sealer: Sealer::new(sizes),
            inspector: Inspector::new(sizes),
            ledger: Ledger::new(sizes),
            unwrapper: Unwrapper::new(sizes),
            judge: Judge::new(sizes),
            inbox: Inbox::new(sizes),
            counts: Counts::new(sizes),
            clearing: Const::new(Timing::CLEARING),
        }
    }
}

impl Logic for Adapter {
    #[hdl_gen]
    fn update(&mut self) {
        self.restart.next = self.reset.val();
        self.clear.next = self.reset.val() || self.clear_left.val().any();
        if self.reset.val() {
            self.clear_left.next = self.clearing.val() - 1;
        } else if self.clear_left.val().any() {
            self.clear_left.next = self.clear_left.val() - 1;
        }
        self.was_reset.blow.next = self.reset.val();
        self.running.next = self.was_reset.blown.val() && !self.reset.val() && !self.clear.val();

        self.s_axis_tready.next = self.running.val() && self.outbox.room.val();
        self.outbox.clear.next = self.clear.val();
        Beat::join(&mut self.s_axis, &mut self.outbox.beat);
        self.outbox.beat.tvalid.next = self.s_axis.tvalid.val() && self.s_axis_tready.val();
        self.outbox.dlid.next = self.s_axis_tdest.val();
        self.outbox.pop_frame.next = self.launcher.start.val();
        self.outbox.pop_word.next = self.builder.pop_word.val();

        self.launcher.restart.next = self.restart.val();
        self.launcher.clear.next = self.clear.val();
        self.launcher.hold.next = self.hold.val();
        self.launcher.message.next = self.rx_control.val();
        Frame::join(&mut self.outbox.frame, &mut self.launcher.frame);

        self.builder.clear.next = self.clear.val();
        self.builder.lid.next = self.lid.val();
        self.builder.start.next = self.launcher.start.val();
        Frame::join(&mut self.outbox.frame, &mut self.builder.frame);
        self.builder.lane.next = self.launcher.lane.val();
        self.builder.length.next = self.launcher.length.val();
        self.builder.word.next = self.outbox.word.val();
        self.builder.word_is_last.next = self.outbox.word_is_last.val();

        self.sealer.clear.next = self.clear.val();
        Piece::join(&mut self.builder.piece, &mut self.sealer.piece);
        Flit::join(&mut self.sealer.tx, &mut self.tx);

        self.inspector.clear.next = self.clear.val();
        self.inspector.lid.next = self.lid.val();
        Flit::join(&mut self.rx, &mut self.inspector.rx);

        self.ledger.clear.next = self.clear.val();
        Claim::join(&mut self.inspector.claim, &mut self.ledger.arrived);
        Claim::join(&mut self.inbox.dropped, &mut self.ledger.dropped);
        Claim::join(&mut self.inbox.freed, &mut self.ledger.freed);
        self.tx_control.next = self.ledger.message.val();

        Piece::join(&mut self.inspector.piece, &mut self.unwrapper.piece);
        self.unwrapper.following.next = self.inspector.following.val();
        self.unwrapper.pad.next = self.inspector.pad.val();

        Piece::join(&mut self.inspector.piece, &mut self.judge.piece);
        self.judge.ends.next = self.inspector.ends.val();
        self.judge.whole.next = self.inspector.whole.val();
        self.judge.wanted.next = self.inspector.wanted.val();
        self.judge.credited.next = self.ledger.credited.val();

        self.inbox.clear.next = self.clear.val();
        Claim::join(&mut self.inspector.claim, &mut self.inbox.claim);
        self.inbox.slid.next = self.inspector.slid.val();
        self.inbox.sl.next = self.inspector.sl.val();
        Payload::join(&mut self.unwrapper.payload, &mut self.inbox.payload);
        self.inbox.stores.next = self.judge.stores.val();
        self.inbox.accepts.next = self.judge.accepts.val();
        self.inbox.rejects.next = self.judge.rejects.val();
        self.inbox.tready.next = self.m_axis_tready.val();
        Beat::join(&mut self.inbox.beat, &mut self.m_axis);
        self.m_axis.tvalid.next = self.running.val() && self.inbox.beat.tvalid.val();
        self.m_axis_tid.next = self.inbox.tid.val();

        self.counts.clear.next = self.clear.val();
        self.counts.causes[0].next = self.outbox.oversized.val();
        self.counts.causes[1].next = self.outbox.unroutable.val();
        self.counts.causes[2].next = self.judge.overrun.val();
        self.counts.causes[3].next = self.judge.broken.val();
        self.counts.causes[4].next = self.judge.foreign.val();
        self.counts.causes[5].next = self.judge.corrupt.val();
        Losses::join(&mut self.counts.dropped, &mut self.dropped);
    }
}
