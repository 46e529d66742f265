use crosslane_spec::endpoint::{LID_BITS, port_bits};

use crate::bundles::Flit;
use crate::endpoint::Adapter;
use crate::endpoint::bundles::Beat;
use crate::hdl::prelude::*;
use crate::{Core, Sizes};

/// A switch with an endpoint on each port. Port n has LID n + 1, as reset's routes expect.
#[derive(LogicBlock, Documented, DocumentedFieldsOpt)]
pub struct Assembly {
    title: Title,
    pub reset: In<bool>,
    pub s_axis: Vec<Beat<kind::In>>,
    pub s_axis_tdest: Vec<In>,
    pub s_axis_tready: Vec<Out<bool>>,
    pub m_axis: Vec<Beat<kind::Out>>,
    pub m_axis_tid: Vec<Out>,
    pub m_axis_tdest: Vec<Out>,
    pub m_axis_tready: Vec<In<bool>>,
    pub dropped_oversized: Vec<Out>,
    pub dropped_unroutable: Vec<Out>,
    pub dropped_corrupt: Vec<Out>,
    /// LID 0 for a port that does not exist, which an endpoint refuses.
    dlids: Vec<Local>,
    endpoint: Vec<Adapter>,
    switch: Core,
    ports: Const,
}

pinned!(Assembly {
    reset,
    s_axis,
    s_axis_tdest,
    s_axis_tready,
    m_axis,
    m_axis_tid,
    m_axis_tdest,
    m_axis_tready,
    dropped_oversized,
    dropped_unroutable,
    dropped_corrupt,
});

impl Assembly {
    pub fn new(sizes: &Sizes) -> Self {
        let (ports, port_bits) = (sizes.ports, port_bits(&sizes.config));
        let counts = || many(ports, || Out::new(sizes.config.counter_bits));
        Self {
            title: Title::of::<Self>(),
            reset: In::bit(),
            s_axis: many(ports, || Beat::new(sizes)),
            s_axis_tdest: many(ports, || In::new(port_bits)),
            s_axis_tready: many(ports, Out::bit),
            m_axis: many(ports, || Beat::new(sizes)),
            m_axis_tid: many(ports, || Out::new(port_bits)),
            m_axis_tdest: many(ports, || Out::new(port_bits)),
            m_axis_tready: many(ports, In::bit),
            dropped_oversized: counts(),
            dropped_unroutable: counts(),
            dropped_corrupt: counts(),
            dlids: many(ports, || Local::new(LID_BITS)),
            endpoint: many(ports, || Adapter::new(sizes)),
            switch: Core::new(&Sizes::of(&sizes.config.within_system())),
            ports: Const::new(ports),
        }
    }
}

impl Logic for Assembly {
    #[hdl_gen]
    fn update(&mut self) {
        self.switch.reset.next = self.reset.val();
        self.switch.s_axil_awvalid.next = false;
        self.switch.s_axil_awaddr.next = 0.into();
        self.switch.s_axil_wvalid.next = false;
        self.switch.s_axil_wdata.next = 0.into();
        self.switch.s_axil_wstrb.next = 0.into();
        self.switch.s_axil_bready.next = false;
        self.switch.s_axil_arvalid.next = false;
        self.switch.s_axil_araddr.next = 0.into();
        self.switch.s_axil_rready.next = false;

        for p in 0..self.endpoint.len() {
            self.switch.link_up[p].next = true;
            self.switch.hold[p].next = false;
            self.endpoint[p].reset.next = self.reset.val();
            self.endpoint[p].lid.next = p.to_bits() + 1;
            self.endpoint[p].hold.next = !self.switch.ready.val();
            Flit::join(&mut self.endpoint[p].tx, &mut self.switch.rx[p]);
            Flit::join(&mut self.switch.tx[p], &mut self.endpoint[p].rx);
            self.switch.rx_control[p].next = self.endpoint[p].tx_control.val();
            self.endpoint[p].rx_control.next = self.switch.tx_control[p].val();

            Beat::join(&mut self.s_axis[p], &mut self.endpoint[p].s_axis);
            self.dlids[p].next =
                (self.s_axis_tdest[p].val() + 1) * (self.s_axis_tdest[p].val() < self.ports.val());
            self.endpoint[p].s_axis_tdest.next = self.dlids[p].val();
            self.s_axis_tready[p].next = self.endpoint[p].s_axis_tready.val();

            Beat::join(&mut self.endpoint[p].m_axis, &mut self.m_axis[p]);
            self.m_axis_tid[p].next = self.endpoint[p].m_axis_tid.val() - 1;
            self.m_axis_tdest[p].next = p.into();
            self.endpoint[p].m_axis_tready.next = self.m_axis_tready[p].val();

            self.dropped_oversized[p].next = self.endpoint[p].dropped.oversized.val();
            self.dropped_unroutable[p].next = self.endpoint[p].dropped.unroutable.val();
            self.dropped_corrupt[p].next = self.endpoint[p].dropped.corrupt.val();
        }
    }
}
