//! The AXI4-Lite management port.

use crate::pin::{Pin, input, output};
use crate::registers::{ADDRESS_BITS, DATA_BITS};

/// The strobes of a whole register. A write with any others is refused.
pub const ALL_STROBES: u8 = 0xF;
/// The response to an access that took place.
pub const OKAY: u8 = 0;
/// The response to one that was refused.
pub const SLVERR: u8 = 2;

/// A management access.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Request {
    /// The byte address.
    pub address: u32,
    /// The value to write, or none to read.
    pub write: Option<u32>,
}

/// What the master drives in one cycle. A channel is `Some` while its valid is high.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Master {
    /// The address to write.
    pub aw: Option<u32>,
    /// The value to write, and its strobes.
    pub w: Option<(u32, u8)>,
    /// It takes a write's response.
    pub bready: bool,
    /// The address to read.
    pub ar: Option<u32>,
    /// It takes a read's response.
    pub rready: bool,
}

/// What the switch drives in one cycle. A channel is `Some` while its valid is high.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Slave {
    /// It takes the address to write.
    pub awready: bool,
    /// It takes the value to write.
    pub wready: bool,
    /// A write's response.
    pub b: Option<u8>,
    /// It takes the address to read.
    pub arready: bool,
    /// The value read, and the response.
    pub r: Option<(u32, u8)>,
}

impl Master {
    /// The pins that it drives.
    pub const PINS: [Pin; 9] = [
        input("s_axil_awvalid", 1, "AXI4-Lite management: there is an address to write."),
        input("s_axil_awaddr", ADDRESS_BITS, "That address, in bytes.").with("s_axil_awvalid"),
        input("s_axil_wvalid", 1, "There is a value to write."),
        input("s_axil_wdata", DATA_BITS, "That value.").with("s_axil_wvalid"),
        input("s_axil_wstrb", 4, "Its strobes, which must all be set.").with("s_axil_wvalid"),
        input("s_axil_bready", 1, "A write's response is taken."),
        input("s_axil_arvalid", 1, "There is an address to read."),
        input("s_axil_araddr", ADDRESS_BITS, "That address, in bytes.").with("s_axil_arvalid"),
        input("s_axil_rready", 1, "A read's response is taken."),
    ];

    /// The value of each of [`Self::PINS`], or none while it does not count.
    pub fn values(self) -> [Option<u32>; 9] {
        [
            flag(self.aw.is_some()),
            self.aw,
            flag(self.w.is_some()),
            self.w.map(|(data, _)| data),
            self.w.map(|(_, strobes)| strobes.into()),
            flag(self.bready),
            flag(self.ar.is_some()),
            self.ar,
            flag(self.rready),
        ]
    }
}

impl Slave {
    /// The pins that it drives.
    pub const PINS: [Pin; 8] = [
        output("s_axil_awready", 1, "The address to write is taken."),
        output("s_axil_wready", 1, "The value to write is taken."),
        output("s_axil_bvalid", 1, "A write is answered."),
        output("s_axil_bresp", 2, "OKAY, or SLVERR if it lacked a strobe and was ignored.")
            .with("s_axil_bvalid"),
        output("s_axil_arready", 1, "The address to read is taken."),
        output("s_axil_rvalid", 1, "A read is answered."),
        output("s_axil_rdata", DATA_BITS, "The value read.").with("s_axil_rvalid"),
        output("s_axil_rresp", 2, "Always OKAY.").with("s_axil_rvalid"),
    ];

    /// The value of each of [`Self::PINS`], or none while it does not count.
    pub fn values(self) -> [Option<u32>; 8] {
        [
            flag(self.awready),
            flag(self.wready),
            flag(self.b.is_some()),
            self.b.map(u32::from),
            flag(self.arready),
            flag(self.r.is_some()),
            self.r.map(|(data, _)| data),
            self.r.map(|(_, response)| response.into()),
        ]
    }

    /// What these values of [`Self::PINS`] stand for.
    pub fn from_values(values: [u32; 8]) -> Self {
        let [awready, wready, bvalid, bresp, arready, rvalid, rdata, rresp] = values;
        Self {
            awready: awready != 0,
            wready: wready != 0,
            b: (bvalid != 0).then_some(bresp as u8),
            arready: arready != 0,
            r: (rvalid != 0).then_some((rdata, rresp as u8)),
        }
    }
}

fn flag(high: bool) -> Option<u32> {
    Some(high.into())
}
