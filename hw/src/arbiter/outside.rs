use crate::cells::Transpose;
use crate::hdl::prelude::*;
use crate::{OUTSIDE_MODULE, Sizes};

/// A user's arbiter, which has the third cycle of a round to itself, between two registers.
#[derive(LogicBlock, Documented, DocumentedFieldsOpt)]
pub struct Outside {
    title: Title,
    /// Reset.
    pub clear: In<bool>,
    /// The cycle after sample.
    pub sampled: In<bool>,
    /// After sample: for each output, the inputs that ask for it.
    pub requests: Vec<In>,
    /// At commit: a bit for each input's output.
    pub matches: Vec<OutReg>,
    asking: Local,
    asked: Vec<Reg>,
    valid: Reg<bool>,
    by_input: Transpose,
    socket: Socket,
}

impl Outside {
    pub fn new(sizes: &Sizes) -> Self {
        let ports = sizes.ports;
        Self {
            title: Title::of::<Self>(),
            clear: In::bit(),
            sampled: In::bit(),
            requests: many(ports, || In::new(ports)),
            matches: many(ports, || OutReg::new(ports)),
            asking: Local::new(ports),
            asked: many(ports, || Reg::new(ports)),
            valid: Reg::bit(),
            by_input: Transpose::new(ports),
            socket: Socket::new(ports),
        }
    }
}

impl Logic for Outside {
    #[hdl_gen]
    fn update(&mut self) {
        self.asking.next = 0.into();
        for p in 0..self.requests.len() {
            self.by_input.rows[p].next = self.requests[p].val();
            self.asking.next = self.asking.val() | self.requests[p].val();
            self.asked[p].next = self.by_input.columns[p].val();
            self.socket.request[p].next = self.asked[p].val();
            self.matches[p].next = self.socket.grant[p].val() * self.valid.val();
        }
        self.valid.next = self.sampled.val() && self.asking.val().any() && !self.clear.val();
        self.socket.reset.next = self.clear.val();
        self.socket.valid.next = self.valid.val() && !self.clear.val();
    }
}

/// Holds the user's module, and joins each input's signals into its flat ports.
#[derive(LogicBlock, Documented, DocumentedFieldsOpt)]
struct Socket {
    title: Title,
    reset: In<bool>,
    valid: In<bool>,
    request: Vec<In>,
    grant: Vec<Out>,
}

impl Socket {
    fn new(ports: usize) -> Self {
        Self {
            title: Title::of::<Self>(),
            reset: In::bit(),
            valid: In::bit(),
            request: many(ports, || In::new(ports)),
            grant: many(ports, || Out::new(ports)),
        }
    }
}

impl Logic for Socket {
    fn update(&mut self) {
        unreachable!("the native simulation cannot run Verilog");
    }

    fn hdl(&self) -> ast::Verilog {
        let ports = self.request.len();
        let [request, grant] = ["request", "grant"].map(|pin| {
            let parts: Vec<_> = (0..ports).rev().map(|input| format!("{pin}_{input}")).collect();
            format!(".{pin}({{{}}})", parts.join(", "))
        });
        ast::Verilog::Custom(format!(
            "{OUTSIDE_MODULE} #(.PORTS({ports})) own \
             (.clock(clock), .reset(reset), .valid(valid), {request}, {grant});"
        ))
    }
}
