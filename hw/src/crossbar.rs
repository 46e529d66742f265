use crate::Sizes;
use crate::bundles::{Flit, Ticket};
use crate::cells::Lookup;
use crate::hdl::prelude::*;

/// Gives each output the words of one input, and news of the next. Combinational.
///
/// Gating and ORing takes fewer LUTs than a tree of multiplexers, and spreads the selects' load.
#[derive(LogicBlock, Documented, DocumentedFieldsOpt)]
pub struct Crossbar {
    title: Title,
    /// Each input's word.
    pub words_in: Vec<Flit<kind::In>>,
    /// Each input's matched packet.
    pub tickets_in: Vec<Ticket<kind::In>>,
    /// Each input has just started that packet.
    pub started_in: Vec<In<bool>>,
    /// For each output, a bit for the input that is sending to it, if any.
    pub sources: Vec<In>,
    /// The same, for the data alone.
    pub data_sources: Vec<In>,
    /// For each output, a bit for the input of its latest match.
    pub booked: Vec<In>,
    /// For each output, its source's word.
    pub words_out: Vec<Flit<kind::Out>>,
    /// For each output, its booked input's packet.
    pub tickets_out: Vec<Ticket<kind::Out>>,
    /// For each output, its booked input has just started.
    pub started_out: Vec<Out<bool>>,
    /// Valid, last and bad, from the lowest bit up.
    framing: Lookup,
    spans: Lookup,
    blocks: Lookup,
    /// Started, markable and multicast.
    flags: Lookup,
}

impl Crossbar {
    pub fn new(sizes: &Sizes) -> Self {
        let ports = sizes.ports;
        Self {
            title: Title::of::<Self>(),
            words_in: many(ports, || Flit::new(sizes)),
            tickets_in: many(ports, || Ticket::new(sizes)),
            started_in: many(ports, In::bit),
            sources: many(ports, || In::new(ports)),
            data_sources: many(ports, || In::new(ports)),
            booked: many(ports, || In::new(ports)),
            words_out: many(ports, || Flit::new(sizes)),
            tickets_out: many(ports, || Ticket::new(sizes)),
            started_out: many(ports, Out::bit),
            framing: Lookup::new(ports, 3),
            spans: Lookup::new(ports, sizes.span_bits),
            blocks: Lookup::new(ports, sizes.credit_bits),
            flags: Lookup::new(ports, 3),
        }
    }
}

impl Logic for Crossbar {
    #[hdl_gen]
    fn update(&mut self) {
        for i in 0..self.words_in.len() {
            self.framing.values[i].next = self.words_in[i].valid.val().to_bits()
                | (self.words_in[i].last.val().to_bits() << 1)
                | (self.words_in[i].bad.val().to_bits() << 2);

            self.spans.values[i].next = self.tickets_in[i].span.val();
            self.blocks.values[i].next = self.tickets_in[i].blocks.val();
            self.flags.values[i].next = self.started_in[i].val().to_bits()
                | (self.tickets_in[i].markable.val().to_bits() << 1)
                | (self.tickets_in[i].multicast.val().to_bits() << 2);
        }

        for o in 0..self.sources.len() {
            self.words_out[o].data.next =
                self.words_in[0].data.val() * self.data_sources[o].val().get_bit(0);
            for i in 1..self.words_in.len() {
                self.words_out[o].data.next = self.words_out[o].data.val()
                    | (self.words_in[i].data.val() * self.data_sources[o].val().get_bit(i));
            }
            self.framing.selects[o].next = self.sources[o].val();
            self.words_out[o].valid.next = self.framing.selected[o].val().get_bit(0);
            self.words_out[o].last.next = self.framing.selected[o].val().get_bit(1);
            self.words_out[o].bad.next = self.framing.selected[o].val().get_bit(2);

            self.spans.selects[o].next = self.booked[o].val();
            self.blocks.selects[o].next = self.booked[o].val();
            self.flags.selects[o].next = self.booked[o].val();
            self.tickets_out[o].span.next = self.spans.selected[o].val();
            self.tickets_out[o].blocks.next = self.blocks.selected[o].val();
            self.started_out[o].next = self.flags.selected[o].val().get_bit(0);
            self.tickets_out[o].markable.next = self.flags.selected[o].val().get_bit(1);
            self.tickets_out[o].multicast.next = self.flags.selected[o].val().get_bit(2);
        }
    }
}
