use crate::Sizes;
use crate::bundles::{CHAIN, Flit, Steering, Ticket};
use crate::cells::Lookup;
use crate::hdl::prelude::*;
use crate::sizes::index_bits;

/// Gives each output the words of one input, and news of the next. Combinational.
///
/// Data pass down a chain with one four-input LUT for each pair of inputs. Until it meets the chosen
/// pair, the chain carries which of the two to take, and from there on that one's data.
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
    /// For each output, the input whose data it takes.
    pub steering: Vec<Steering<kind::In>>,
    /// For each output, a bit for the input of its latest match.
    pub booked: Vec<In>,
    /// For each output, its source's word.
    pub words_out: Vec<Flit<kind::Out>>,
    /// For each output, its booked input's packet.
    pub tickets_out: Vec<Ticket<kind::Out>>,
    /// For each output, its booked input has just started.
    pub started_out: Vec<Out<bool>>,
    /// Each input's data, and the last one's again if that makes their number even.
    data: Vec<Local<Word>>,
    zeros: Local<Word>,
    /// For each output, what its chains carry to each pair, and what from it.
    before: Vec<Vec<Local<Word>>>,
    after: Vec<Vec<Local<Word>>>,
    /// Valid, last and bad, from the lowest bit up.
    framing: Lookup,
    spans: Lookup,
    blocks: Lookup,
    /// Started, markable and multicast.
    flags: Lookup,
    pair_mask: Const,
    pair_bits: Const,
    last_pair: Const,
}

impl Crossbar {
    pub fn new(sizes: &Sizes) -> Self {
        let (ports, pairs) = (sizes.ports, sizes.ports.div_ceil(2));
        let words = |count| many(count, || Local::new(sizes.config.width));
        Self {
            title: Title::of::<Self>(),
            words_in: many(ports, || Flit::new(sizes)),
            tickets_in: many(ports, || Ticket::new(sizes)),
            started_in: many(ports, In::bit),
            sources: many(ports, || In::new(ports)),
            steering: many(ports, || Steering::new(sizes)),
            booked: many(ports, || In::new(ports)),
            words_out: many(ports, || Flit::new(sizes)),
            tickets_out: many(ports, || Ticket::new(sizes)),
            started_out: many(ports, Out::bit),
            data: words(2 * pairs),
            zeros: Local::new(sizes.config.width),
            before: many(ports, || words(pairs)),
            after: many(ports, || words(pairs)),
            framing: Lookup::new(ports, 3),
            spans: Lookup::new(ports, sizes.span_bits),
            blocks: Lookup::new(ports, sizes.credit_bits),
            flags: Lookup::new(ports, 3),
            pair_mask: Const::new(CHAIN / 2 - 1),
            pair_bits: Const::new(index_bits(CHAIN / 2)),
            last_pair: Const::new(pairs - 1),
        }
    }
}

impl Logic for Crossbar {
    #[hdl_gen]
    fn update(&mut self) {
        self.zeros.next = 0.to_bits().into();
        for i in 0..self.words_in.len() {
            self.data[i].next = self.words_in[i].data.val();
            if (i.to_bits() & 1) == 0 {
                self.data[i + 1].next = self.words_in[i].data.val();
            }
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
            self.words_out[o].data.next = self.zeros.val();
            for p in 0..self.after[0].len() {
                if (p.to_bits() & self.pair_mask.val()) == 0 {
                    self.before[o][p].next = !self.zeros.val()
                        * self.steering[o]
                            .seconds
                            .val()
                            .get_bit(p.to_bits() >> self.pair_bits.val());
                } else {
                    self.before[o][p].next = self.after[o][p - 1].val();
                }
                self.after[o][p].next = self.before[o][p].val();
                if self.steering[o].pairs.val().get_bit(p) {
                    self.after[o][p].next = (self.data[p + p].val() & !self.before[o][p].val())
                        | (self.data[p + p + 1].val() & self.before[o][p].val());
                }
                if (p.to_bits() & self.pair_mask.val()) == self.pair_mask.val()
                    || self.last_pair.val() == p
                {
                    self.words_out[o].data.next =
                        self.words_out[o].data.val() | self.after[o][p].val();
                }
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
