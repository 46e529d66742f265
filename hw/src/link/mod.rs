//! The link between a core's port and a PHY.
//!
//! ```text
//! core_tx ─ intake ─ store ─ sender ─ sealer ─ phy_tx
//!              │               │  ▲
//! controls ─ ledger ───────────┴─ reporter
//!              │                  │
//! core_rx ─ store ─ inspector ──────┴─ listener ─ phy_rx
//! ```

mod bundles;
mod gauge;
mod inspector;
mod intake;
mod lane_table;
mod ledger;
mod listener;
mod reporter;
mod sealer;
mod sender;
mod store;
mod vcrc;

use crosslane_spec::link::{LinkFault, LinkShape};
use crosslane_spec::pins::Control;

use self::bundles::{Charge, Report, Stored, WireWord};
use self::inspector::Inspector;
use self::intake::Intake;
use self::ledger::Ledger;
use self::listener::Listener;
use self::reporter::Reporter;
use self::sealer::Sealer;
use self::sender::Sender;
use self::store::Store;
use crate::Sizes;
use crate::bundles::Flit;
use crate::cells::Counter;
use crate::hdl::prelude::*;

/// One end of a link: it adds and checks the VCRC, and carries credit in flow-control packets.
#[derive(LogicBlock, Documented, DocumentedFieldsOpt)]
pub struct Link {
    title: Title,
    pub reset: In<bool>,
    pub core_ready: In<bool>,
    pub core_tx: Flit<kind::In>,
    pub core_tx_control: In,
    pub core_rx: Flit<kind::OutReg>,
    pub core_rx_control: Out,
    pub link_up: Out<bool>,
    pub hold: OutReg<bool>,
    pub phy_up: In<bool>,
    pub phy_tx_ready: In<bool>,
    pub phy_tx: WireWord<kind::Out>,
    pub phy_rx: WireWord<kind::In>,
    pub faults: Vec<Out>,
    /// The cycle after reset, in which the core's pins still show its old state.
    clear: Reg<bool>,
    intake: Intake,
    tx_store: Store,
    sender: Sender,
    sealer: Sealer,
    listener: Listener,
    inspector: Inspector,
    rx_store: Store,
    ledger: Ledger,
    reporter: Reporter,
    /// A bit for each cause to count.
    causes: Local,
    counters: Vec<Counter>,
    hold_level: Const,
    link_down: Const,
}

pinned!(Link {
    reset,
    core_ready,
    core_tx,
    core_tx_control,
    core_rx,
    core_rx_control,
    link_up,
    hold,
    phy_up,
    phy_tx_ready,
    phy_tx,
    phy_rx,
    faults,
});

impl Link {
    pub fn new(sizes: &Sizes) -> Self {
        let shape = LinkShape::of(&sizes.config);
        Self {
            title: Title::of::<Self>(),
            reset: In::bit(),
            core_ready: In::bit(),
            core_tx: Flit::new(sizes),
            core_tx_control: In::new(Control::BITS),
            core_rx: Flit::new(sizes),
            core_rx_control: Out::new(Control::BITS),
            link_up: Out::bit(),
            hold: OutReg::bit(),
            phy_up: In::bit(),
            phy_tx_ready: In::bit(),
            phy_tx: WireWord::new(sizes),
            phy_rx: WireWord::new(sizes),
            faults: many(LinkFault::COUNT, || Out::new(sizes.config.counter_bits)),
            clear: Reg::bit(),
            intake: Intake::new(sizes),
            tx_store: Store::new(sizes, shape.tx_depth),
            sender: Sender::new(sizes),
            sealer: Sealer::new(sizes),
            listener: Listener::new(sizes),
            inspector: Inspector::new(sizes),
            rx_store: Store::new(sizes, shape.rx_depth),
            ledger: Ledger::new(sizes),
            reporter: Reporter::new(sizes),
            causes: Local::new(LinkFault::COUNT),
            counters: many(LinkFault::COUNT, || Counter::new(sizes.config.counter_bits)),
            hold_level: Const::new(shape.hold_level),
            link_down: Const::new(LinkFault::LinkDown as usize),
        }
    }
}

impl Logic for Link {
    #[hdl_gen]
    fn update(&mut self) {
        self.clear.next = self.reset.val();

        self.intake.clear.next = self.clear.val();
        self.intake.crowded.next = self.tx_store.crowded.val();
        Flit::join(&mut self.core_tx, &mut self.intake.flit);
        self.tx_store.clear.next = self.clear.val();
        Stored::join(&mut self.intake.word, &mut self.tx_store.word);
        // Words go on at once: the wire cuts through.
        self.tx_store.commit.next = true;
        self.tx_store.abort.next = false;
        self.tx_store.pop.next = self.sender.pop.val();
        self.hold.next = self.tx_store.used.val() >= self.hold_level.val() && !self.clear.val();

        self.sender.clear.next = self.clear.val();
        self.sender.allowed.next = self.phy_tx_ready.val() || !self.phy_up.val();
        self.sender.link_up.next = self.reporter.link_up.val();
        Stored::join(&mut self.tx_store.head, &mut self.sender.head);
        self.sender.mid_packet.next = self.tx_store.mid_packet.val();
        self.sender.may_pop.next = self.tx_store.may_pop.val();
        self.sender.offered.next = self.reporter.offered.val();
        Report::join(&mut self.ledger.report, &mut self.sender.report);
        self.sealer.clear.next = self.clear.val();
        WireWord::join(&mut self.sender.word, &mut self.sealer.word);
        WireWord::join(&mut self.sealer.sealed, &mut self.phy_tx);

        self.listener.clear.next = self.clear.val();
        self.listener.open.next = self.phy_up.val() && self.core_ready.val();
        WireWord::join(&mut self.phy_rx, &mut self.listener.pins);
        self.inspector.clear.next = self.clear.val();
        self.inspector.crowded.next = self.rx_store.crowded.val();
        WireWord::join(&mut self.listener.word, &mut self.inspector.early);
        self.rx_store.clear.next = self.clear.val();
        Stored::join(&mut self.inspector.stored, &mut self.rx_store.word);
        self.rx_store.commit.next = self.inspector.accepted.valid.val();
        self.rx_store.abort.next = self.inspector.rejected.val();
        self.rx_store.pop.next = self.rx_store.may_pop.val();
        self.core_rx.valid.next = self.rx_store.may_pop.val() && !self.clear.val();
        self.core_rx.last.next =
            self.rx_store.may_pop.val() && self.rx_store.head.last.val() && !self.clear.val();
        self.core_rx.bad.next = false;
        self.core_rx.data.next = self.rx_store.head.data.val();

        self.ledger.reset.next = self.reset.val();
        self.ledger.clear.next = self.clear.val();
        self.ledger.from_core.next = self.core_tx_control.val();
        self.core_rx_control.next = self.ledger.to_core.val();
        Charge::join(&mut self.intake.refused, &mut self.ledger.refused);
        Charge::join(&mut self.sender.sent, &mut self.ledger.sent);
        Charge::join(&mut self.inspector.accepted, &mut self.ledger.accepted);
        Report::join(&mut self.inspector.heard, &mut self.ledger.heard);
        self.ledger.asked.next = self.reporter.turn.val();
        self.ledger.unheard.next = self.reporter.unheard.val();
        self.ledger.taken.next = self.sender.takes_report.val();

        self.reporter.clear.next = self.clear.val();
        self.reporter.phy_up.next = self.phy_up.val();
        self.reporter.core_ready.next = self.core_ready.val();
        Report::join(&mut self.inspector.heard, &mut self.reporter.report);
        self.reporter.raised.next = self.ledger.raised.val();
        self.reporter.taken.next = self.sender.takes_report.val();
        self.link_up.next = self.reporter.link_up.val();

        self.causes.next = self.inspector.faults.val()
            | self.intake.faults.val()
            | (self.sender.discarded.val().to_bits() << self.link_down.val());
        for c in 0..self.faults.len() {
            self.counters[c].clear.next = self.clear.val();
            self.counters[c].pulse.next = self.causes.val().get_bit(c);
            self.faults[c].next = self.counters[c].count.val();
        }
    }
}
