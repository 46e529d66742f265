use crate::Sizes;
use crate::bundles::{Flit, Ticket};
use crate::hdl::prelude::*;

/// Gives each output the words of one input, and news of the next. Combinational.
#[derive(LogicBlock, Documented, DocumentedFieldsOpt)]
pub struct Crossbar {
    title: Title,
    /// Each input's word.
    pub words_in: Vec<Flit<kind::In>>,
    /// Each input's matched packet.
    pub tickets_in: Vec<Ticket<kind::In>>,
    /// Each input has just started that packet.
    pub started_in: Vec<In<bool>>,
    /// For each output, the input that is sending to it.
    pub sources: Vec<In>,
    /// For each output, the input of its latest match.
    pub booked: Vec<In>,
    /// For each output, its source's word.
    pub words_out: Vec<Flit<kind::Out>>,
    /// For each output, its booked input's packet.
    pub tickets_out: Vec<Ticket<kind::Out>>,
    /// For each output, its booked input has just started.
    pub started_out: Vec<Out<bool>>,
}

impl Crossbar {
    pub fn new(sizes: &Sizes) -> Self {
        let ports = sizes.ports;
        Self {
            title: Title::of::<Self>(),
            words_in: many(ports, || Flit::new(sizes)),
            tickets_in: many(ports, || Ticket::new(sizes)),
            started_in: many(ports, In::bit),
            sources: many(ports, || In::new(sizes.port_bits)),
            booked: many(ports, || In::new(sizes.port_bits)),
            words_out: many(ports, || Flit::new(sizes)),
            tickets_out: many(ports, || Ticket::new(sizes)),
            started_out: many(ports, Out::bit),
        }
    }
}

impl Logic for Crossbar {
    #[hdl_gen]
    fn update(&mut self) {
        for o in 0..self.sources.len() {
            Flit::join(&mut self.words_in[self.sources[o].val()], &mut self.words_out[o]);
            Ticket::join(&mut self.tickets_in[self.booked[o].val()], &mut self.tickets_out[o]);
            self.started_out[o].next = self.started_in[self.booked[o].val()].val();
        }
    }
}
