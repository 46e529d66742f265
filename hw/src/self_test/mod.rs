//! A design for a board: the switch, traffic on all its ports, LEDs and a serial console.
//!
//! ```text
//! planner ─ generators ─ switch ─ checkers ─ referee ─ LEDs
//!                          │                    │
//!      UART ─ console ─────┴───── registers ────┘
//! ```

mod checker;
mod console;
mod generator;
mod map;
mod parity;
mod pattern;
mod planner;
mod referee;
mod registers;
mod shape;
mod successor;
#[cfg(test)]
mod tests;
mod traffic;

use console::Console;
use crosslane_spec::SwitchConfig;
pub use map::{Finding, TestRegister};
use registers::TestRegisters;
use traffic::Traffic;

use crate::bundles::Flit;
use crate::cells::Delay;
use crate::hdl::prelude::*;
use crate::hdl::{KernelError, Module, elaborate};
use crate::sizes::index_bits;
use crate::{Core, Sizes};

/// The rates that the self-test's timers follow from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rates {
    /// Clock cycles a second.
    pub clock_hz: usize,
    /// Serial bits a second: at most a quarter of the clock.
    pub baud: usize,
}

impl Rates {
    /// Clock cycles in a serial bit, to the nearest.
    pub fn bit_cycles(self) -> usize {
        (self.clock_hz + self.baud / 2) / self.baud
    }
}

/// The netlist of the self-test. `config` must have passed `SwitchConfig::check_hardware`.
pub fn netlist(config: &SwitchConfig, rates: Rates) -> Result<Module, KernelError> {
    elaborate(&SelfTest::new(&Sizes::of(config), rates))
}

/// The switch under test, with all that a board needs around it but the PLL.
#[derive(LogicBlock, Documented, DocumentedFieldsOpt)]
struct SelfTest {
    title: Title,
    /// The clock is steady. Not synchronised; all is reset while it is low.
    pub locked: In<bool>,
    /// The serial line from the terminal.
    pub uart_rx: In<bool>,
    /// The serial line to the terminal.
    pub uart_tx: Out<bool>,
    /// Blinks about once a second.
    pub led_heartbeat: Out<bool>,
    /// The switch has finished its reset.
    pub led_ready: OutReg<bool>,
    /// Packets are moving.
    pub led_traffic: OutReg<bool>,
    /// There has been an error.
    pub led_error: OutReg<bool>,
    /// Registers power up as 0, so this starts in reset even if the clock only starts when locked.
    steady: Delay<bool>,
    reset: Local<bool>,
    running: Reg<bool>,
    cycles: Reg,
    core: Core,
    traffic: Traffic,
    console: Console,
    registers: TestRegisters,
    beat: Const,
}

impl SelfTest {
    fn new(sizes: &Sizes, rates: Rates) -> Self {
        const RESET_CYCLES: usize = 8;
        // Port 0 has no LID, and stays idle.
        let data_ports = &Sizes::of(&SwitchConfig { port_0: false, ..sizes.config.clone() });
        let second_bits = index_bits(rates.clock_hz);
        Self {
            title: Title::of::<Self>(),
            locked: In::bit(),
            uart_rx: In::bit(),
            uart_tx: Out::bit(),
            led_heartbeat: Out::bit(),
            led_ready: OutReg::bit(),
            led_traffic: OutReg::bit(),
            led_error: OutReg::bit(),
            steady: Delay::new(1, RESET_CYCLES),
            reset: Local::bit(),
            running: Reg::bit(),
            cycles: Reg::new(second_bits),
            core: Core::new(sizes),
            traffic: Traffic::new(data_ports),
            console: Console::new(rates.bit_cycles()),
            registers: TestRegisters::new(data_ports),
            beat: Const::new(second_bits - 1),
        }
    }
}

impl Logic for SelfTest {
    #[hdl_gen]
    fn update(&mut self) {
        self.steady.early.next = self.locked.val();
        self.reset.next = !self.steady.late.val();
        self.core.reset.next = self.reset.val() || self.registers.restart.val();
        self.running.next = self.core.ready.val() && !self.reset.val();

        self.traffic.running.next = self.running.val();
        for p in 0..self.core.rx.len() {
            self.core.link_up[p].next = true;
            self.core.hold[p].next = false;
            Flit::join(&mut self.traffic.rx[0], &mut self.core.rx[p]);
            self.core.rx[p].valid.next = false;
            self.core.rx_control[p].next = 0.into();
        }
        for p in 0..self.traffic.rx.len() {
            Flit::join(&mut self.traffic.rx[p], &mut self.core.rx[p]);
            Flit::join(&mut self.core.tx[p], &mut self.traffic.tx[p]);
            self.core.rx_control[p].next = self.traffic.rx_control[p].val();
            self.traffic.tx_control[p].next = self.core.tx_control[p].val();
            self.registers.received[p].next = self.traffic.received[p].val();
        }
        self.registers.errors.next = self.traffic.errors.val();
        self.registers.checked.next = self.traffic.checked.val();
        self.registers.sent.next = self.traffic.sent.val();

        self.console.reset.next = self.reset.val();
        self.console.rx.next = self.uart_rx.val();
        self.uart_tx.next = self.console.tx.val();
        // Between typed lines the bus is idle, so it starts an access in the one cycle it is shown.
        self.core.s_axil_awvalid.next = self.console.valid.val() && self.console.write.val();
        self.core.s_axil_awaddr.next = self.console.address.val();
        self.core.s_axil_wvalid.next = true;
        self.core.s_axil_wdata.next = self.console.value.val();
        self.core.s_axil_wstrb.next = !0.to_bits();
        self.core.s_axil_bready.next = true;
        self.core.s_axil_arvalid.next = self.console.valid.val() && !self.console.write.val();
        self.core.s_axil_araddr.next = self.console.address.val();
        self.core.s_axil_rready.next = true;
        self.registers.valid.next = self.console.valid.val();
        self.registers.write.next = self.console.write.val();
        self.registers.address.next = self.console.address.val();
        self.registers.switch_valid.next = self.core.s_axil_rvalid.val();
        self.registers.switch_data.next = self.core.s_axil_rdata.val();
        self.console.read_valid.next = self.registers.read_valid.val();
        self.console.read_data.next = self.registers.read_data.val();

        self.cycles.next = (self.cycles.val() + 1) * !self.reset.val();
        self.led_heartbeat.next = self.cycles.val().get_bit(self.beat.val());
        self.led_ready.next = self.running.val();
        self.led_traffic.next = self.traffic.flowing.val();
        self.led_error.next = self.traffic.errors.val().any();
    }
}
