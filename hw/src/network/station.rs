use crosslane_spec::axi::ALL_STROBES;
use crosslane_spec::pins::Control;

use super::loader::{Loader, Write};
use crate::bundles::Flit;
use crate::hdl::prelude::*;
use crate::{Core, Sizes};

/// A switch of a fabric, with the loader that writes its tables after reset.
#[derive(LogicBlock, Documented, DocumentedFieldsOpt)]
pub struct Station {
    title: Title,
    pub reset: In<bool>,
    /// The fabric is ready. Words count only while it is.
    pub open: In<bool>,
    /// The number of the next write.
    pub step: Out,
    /// A cycle later, that write.
    pub entry: In,
    /// The last write has been answered.
    pub loaded: Out<bool>,
    pub rx: Vec<Flit<kind::In>>,
    pub rx_control: Vec<In>,
    pub tx: Vec<Flit<kind::Out>>,
    pub tx_control: Vec<Out>,
    pub link_up: Vec<In<bool>>,
    pub hold: Vec<In<bool>>,
    loader: Loader,
    core: Core,
    all_strobes: Const,
}

impl Station {
    pub fn new(sizes: &Sizes, step_bits: usize) -> Self {
        let ports = sizes.ports;
        Self {
            title: Title::of::<Self>(),
            reset: In::bit(),
            open: In::bit(),
            step: Out::new(step_bits),
            entry: In::new(Write::ENTRY_BITS),
            loaded: Out::bit(),
            rx: many(ports, || Flit::new(sizes)),
            rx_control: many(ports, || In::new(Control::BITS)),
            tx: many(ports, || Flit::new(sizes)),
            tx_control: many(ports, || Out::new(Control::BITS)),
            link_up: many(ports, In::bit),
            hold: many(ports, In::bit),
            loader: Loader::new(step_bits),
            core: Core::new(sizes),
            all_strobes: Const::new(ALL_STROBES),
        }
    }
}

impl Logic for Station {
    #[hdl_gen]
    fn update(&mut self) {
        self.core.reset.next = self.reset.val();
        self.loader.ready.next = self.core.ready.val();
        self.step.next = self.loader.step.val();
        self.loader.entry.next = self.entry.val();
        self.loaded.next = self.loader.loaded.val();

        self.core.s_axil_awvalid.next = self.loader.valid.val();
        self.core.s_axil_awaddr.next = self.loader.address.val();
        self.core.s_axil_wvalid.next = self.loader.valid.val();
        self.core.s_axil_wdata.next = self.loader.value.val();
        self.core.s_axil_wstrb.next = self.all_strobes.val();
        self.loader.taken.next = self.core.s_axil_awready.val();
        self.loader.answered.next = self.core.s_axil_bvalid.val();
        self.core.s_axil_bready.next = true;
        self.core.s_axil_arvalid.next = false;
        self.core.s_axil_araddr.next = 0.into();
        self.core.s_axil_rready.next = false;

        for p in 0..self.rx.len() {
            Flit::join(&mut self.rx[p], &mut self.core.rx[p]);
            self.core.rx[p].valid.next = self.rx[p].valid.val() && self.open.val();
            self.core.rx_control[p].next = self.rx_control[p].val();
            Flit::join(&mut self.core.tx[p], &mut self.tx[p]);
            self.tx_control[p].next = self.core.tx_control[p].val();
            self.core.link_up[p].next = self.link_up[p].val();
            self.core.hold[p].next = self.hold[p].val();
        }
    }
}
