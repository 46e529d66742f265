use crosslane_spec::SwitchConfig;
use crosslane_spec::axi::{Master, Slave};
use crosslane_spec::pins::{Control, Inputs, Outputs};

use crate::hdl::{Num, Word, settle, tick};
use crate::{Core, Sizes};

/// The rust-hdl switch, clocked one cycle at a time.
///
/// Each cycle is one call of [`cycle`](Self::cycle). It must be reset before its outputs mean
/// anything.
pub struct NativeSwitch {
    core: Core,
    outputs: Outputs,
    word: Vec<u8>,
}

impl NativeSwitch {
    /// A switch at power-up. `config` must have passed [`SwitchConfig::check_hardware`].
    pub fn new(config: &SwitchConfig) -> Self {
        let word = vec![0; config.word_bytes()];
        Self { core: Core::new(&Sizes::of(config)), outputs: Outputs::idle(config), word }
    }

    /// Applies a cycle's inputs, returns its outputs, and moves to the next.
    pub fn cycle(&mut self, inputs: &Inputs) -> &Outputs {
        self.drive(inputs);
        settle(&mut self.core);
        self.observe();
        tick(&mut self.core);
        &self.outputs
    }

    fn drive(&mut self, Inputs { reset, rx, down, hold, management }: &Inputs) {
        let core = &mut self.core;
        core.reset.next = *reset;
        for (port, message) in rx.messages().enumerate() {
            let [valid, last, bad] =
                [rx.valid, rx.last, rx.bad].map(|mask| Num(mask).get_bit(port));
            let pins = &mut core.rx[port];
            (pins.valid.next, pins.last.next, pins.bad.next) = (valid, last, bad);
            pins.data.next = Word::from_bytes(rx.word(port));
            core.rx_control[port].next = Num(message.0.into());
            core.link_up[port].next = !Num(*down).get_bit(port);
            core.hold[port].next = Num(*hold).get_bit(port);
        }
        let Master { aw, w, bready, ar, rready } = *management;
        let (data, strobes) = w.unwrap_or_default();
        core.s_axil_awvalid.next = aw.is_some();
        core.s_axil_awaddr.next = Num(aw.unwrap_or(0).into());
        core.s_axil_wvalid.next = w.is_some();
        core.s_axil_wdata.next = Num(data.into());
        core.s_axil_wstrb.next = Num(strobes.into());
        core.s_axil_bready.next = bready;
        core.s_axil_arvalid.next = ar.is_some();
        core.s_axil_araddr.next = Num(ar.unwrap_or(0).into());
        core.s_axil_rready.next = rready;
    }

    fn observe(&mut self) {
        let (core, outputs) = (&self.core, &mut self.outputs);
        outputs.ready = core.ready.val();
        let read = (core.s_axil_rdata.val().0 as u32, core.s_axil_rresp.val().0 as u8);
        outputs.management = Slave {
            awready: core.s_axil_awready.val(),
            wready: core.s_axil_wready.val(),
            b: core.s_axil_bvalid.val().then_some(core.s_axil_bresp.val().0 as u8),
            arready: core.s_axil_arready.val(),
            r: core.s_axil_rvalid.val().then_some(read),
        };
        outputs.tx.clear();
        for (port, pins) in core.tx.iter().enumerate() {
            if pins.valid.val() {
                pins.data.val().to_bytes(&mut self.word);
                outputs.tx.send(port, &self.word, None);
            }
            outputs.tx.last |= u64::from(pins.last.val()) << port;
            outputs.tx.bad |= u64::from(pins.bad.val()) << port;
            outputs.tx.tell(port, Control(core.tx_control[port].val().0 as u32));
        }
    }
}
