use crosslane_spec::matching::sw_qps::WINDOW;

use super::choosers::Heaviest;
use crate::Sizes;
use crate::hdl::prelude::*;

/// One output's bookings for the slots of SW-QPS's window. Bit 0 of a set of slots is this round's.
#[derive(LogicBlock, Documented, DocumentedFieldsOpt)]
pub struct Diary {
    title: Title,
    /// Reset.
    pub clear: In<bool>,
    /// The proposals are in.
    pub load: In<bool>,
    /// The inputs that propose.
    pub proposals: In,
    /// After load: how many cells each input proposes for.
    pub lengths: Vec<In>,
    /// Takes the proposal with the most, to book it in the next cycle.
    pub pick: In<bool>,
    /// The slots in which each input is booked.
    pub input_slots: Vec<In>,
    /// A bit for the input that is being booked.
    pub chosen: OutReg,
    /// A bit for its slot: the first in which both ports are free.
    pub slot: Out,
    /// A bit for the input of this round's slot.
    pub due: Out,
    /// That slot is over.
    pub slide: In<bool>,
    pending: Reg,
    slots: Reg,
    /// For each bit of an input's number, the slots whose input has it set.
    planes: Vec<Reg>,
    chosen_number: Local,
    due_number: Local,
    busy: Local,
    heaviest: Heaviest,
}

impl Diary {
    pub fn new(sizes: &Sizes) -> Self {
        let (ports, weight_bits) = (sizes.ports, sizes.config.weight_bits());
        Self {
            title: Title::of::<Self>(),
            clear: In::bit(),
            load: In::bit(),
            proposals: In::new(ports),
            lengths: many(ports, || In::new(weight_bits)),
            pick: In::bit(),
            input_slots: many(ports, || In::new(WINDOW)),
            chosen: OutReg::new(ports),
            slot: Out::new(WINDOW),
            due: Out::new(ports),
            slide: In::bit(),
            pending: Reg::new(ports),
            slots: Reg::new(WINDOW),
            planes: many(sizes.port_bits, || Reg::new(WINDOW)),
            chosen_number: Local::new(sizes.port_bits),
            due_number: Local::new(sizes.port_bits),
            busy: Local::new(WINDOW),
            heaviest: Heaviest::new(ports, weight_bits),
        }
    }
}

impl Logic for Diary {
    #[hdl_gen]
    fn update(&mut self) {
        self.heaviest.candidates.next = self.pending.val();
        self.chosen.next = self.heaviest.choice.val() * (self.pick.val() && !self.clear.val());
        self.pending.next = self.pending.val() & !self.chosen.val();
        if self.load.val() {
            self.pending.next = self.proposals.val();
        }

        self.busy.next = self.slots.val();
        self.chosen_number.next = 0.into();
        for i in 0..self.lengths.len() {
            self.heaviest.weights[i].next = self.lengths[i].val();
            self.busy.next =
                self.busy.val() | (self.input_slots[i].val() * self.chosen.val().get_bit(i));
            self.chosen_number.next =
                self.chosen_number.val() | (i.to_bits() * self.chosen.val().get_bit(i));
        }
        self.slot.next = (!self.busy.val() & (self.busy.val() + 1)) * self.chosen.val().any();

        self.slots.next = self.slots.val() | self.slot.val();
        if self.clear.val() {
            self.slots.next = 0.into();
        } else if self.slide.val() {
            self.slots.next = self.slots.val() >> 1;
        }
        for b in 0..self.planes.len() {
            self.planes[b].next =
                self.planes[b].val() | (self.slot.val() * self.chosen_number.val().get_bit(b));
            if self.clear.val() {
                self.planes[b].next = 0.into();
            } else if self.slide.val() {
                self.planes[b].next = self.planes[b].val() >> 1;
            }
            self.due_number.next =
                self.due_number.val().replace_bit(b, self.planes[b].val().get_bit(0));
        }
        self.due.next = self.slots.val().get_bit(0).to_bits() << self.due_number.val();
    }
}
