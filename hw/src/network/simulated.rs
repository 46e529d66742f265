//! A plan as one block, for native simulation.

use crosslane_spec::pins::Control;

use super::cable::Cable;
use super::starter::Starter;
use super::station::Station;
use super::{Plan, Socket, Span};
use crate::Sizes;
use crate::bundles::Flit;
use crate::cells::Rom;
use crate::hdl::prelude::*;

/// The inputs of a port that is tied off stay low, as they are built.
#[derive(LogicBlock)]
pub struct Network {
    reset: In<bool>,
    ready: Out<bool>,
    rx: Vec<Flit<kind::In>>,
    rx_control: Vec<In>,
    tx: Vec<Flit<kind::Out>>,
    tx_control: Vec<Out>,
    link_up: Vec<In<bool>>,
    hold: Vec<In<bool>>,
    tap_rx: Vec<Flit<kind::Out>>,
    tap_rx_control: Vec<Out>,
    tap_tx: Vec<Flit<kind::Out>>,
    tap_tx_control: Vec<Out>,
    tables: Vec<Rom>,
    switches: Vec<Station>,
    cables: Vec<Cable>,
    starter: Starter,
    _outer: Vec<Socket>,
    _inner: Vec<Socket>,
    _spans: Vec<Span>,
}

pinned!(Network {
    reset,
    ready,
    rx,
    rx_control,
    tx,
    tx_control,
    link_up,
    hold,
    tap_rx,
    tap_rx_control,
    tap_tx,
    tap_tx_control
});

impl Network {
    pub fn new(plan: &Plan) -> Self {
        let (sizes, outer, inner) = (Sizes::of(plan.common()), plan.outer.len(), plan.inner.len());
        Self {
            reset: In::bit(),
            ready: Out::bit(),
            rx: many(outer, || Flit::new(&sizes)),
            rx_control: many(outer, || In::new(Control::BITS)),
            tx: many(outer, || Flit::new(&sizes)),
            tx_control: many(outer, || Out::new(Control::BITS)),
            link_up: many(outer, In::bit),
            hold: many(outer, In::bit),
            tap_rx: many(inner, || Flit::new(&sizes)),
            tap_rx_control: many(inner, || Out::new(Control::BITS)),
            tap_tx: many(inner, || Flit::new(&sizes)),
            tap_tx_control: many(inner, || Out::new(Control::BITS)),
            tables: plan.sites.iter().map(|site| plan.tables(site)).collect(),
            switches: plan.sites.iter().map(|site| plan.station(site)).collect(),
            cables: plan.spans.iter().map(|span| plan.cable(span)).collect(),
            starter: plan.starter(),
            _outer: plan.outer.clone(),
            _inner: plan.inner.clone(),
            _spans: plan.spans.clone(),
        }
    }
}

impl Logic for Network {
    fn update(&mut self) {
        self.starter.reset.next = self.reset.val();
        self.ready.next = self.starter.ready.val();
        for (at, (switch, tables)) in self.switches.iter_mut().zip(&mut self.tables).enumerate() {
            switch.reset.next = self.reset.val();
            switch.open.next = self.starter.ready.val();
            tables.address.next = switch.step.val();
            switch.entry.next = tables.data.val();
            self.starter.loaded[at].next = switch.loaded.val();
        }
        for (at, &Socket { switch, port }) in self._outer.iter().enumerate() {
            let switch = &mut self.switches[switch];
            Flit::join(&mut self.rx[at], &mut switch.rx[port]);
            switch.rx_control[port].next = self.rx_control[at].val();
            Flit::join(&mut switch.tx[port], &mut self.tx[at]);
            self.tx_control[at].next = switch.tx_control[port].val();
            switch.link_up[port].next = self.link_up[at].val();
            switch.hold[port].next = self.hold[at].val();
        }
        for (at, Span { from, to, .. }) in self._spans.iter().enumerate() {
            let (sender, cable) = (&mut self.switches[from.switch], &mut self.cables[at]);
            sender.link_up[from.port].next = true;
            Flit::join(&mut sender.tx[from.port], &mut cable.tx);
            cable.tx_control.next = sender.tx_control[from.port].val();

            let receiver = &mut self.switches[to.switch];
            Flit::join(&mut cable.rx, &mut receiver.rx[to.port]);
            receiver.rx_control[to.port].next = cable.rx_control.val();
        }
        for (at, &Socket { switch, port }) in self._inner.iter().enumerate() {
            let switch = &mut self.switches[switch];
            Flit::join(&mut switch.rx[port], &mut self.tap_rx[at]);
            self.tap_rx_control[at].next = switch.rx_control[port].val();
            Flit::join(&mut switch.tx[port], &mut self.tap_tx[at]);
            self.tap_tx_control[at].next = switch.tx_control[port].val();
        }
    }
}
