use crosslane_spec::congestion::draw::PLACE_BITS;
use crosslane_spec::registers::Register;

use super::backlogs::LEVEL_AT;
use super::draw::Draw;
use super::setting::{self, Setting};
use crate::Sizes;
use crate::bundles::Access;
use crate::hdl::prelude::*;

/// The level of `red`, drawn anew in every cycle for all outputs.
///
/// With the set chance it lies evenly between the ramp's ends, and otherwise at its top. So the
/// share of levels that a backlog exceeds is the ramp, and nothing is divided. Nor is anything
/// multiplied: each bit of the place, from the lowest, moves the level halfway to one end.
#[derive(LogicBlock, Documented, DocumentedFieldsOpt)]
pub struct Ramp {
    title: Title,
    /// Reset.
    pub clear: In<bool>,
    /// The switch has finished its reset.
    pub ready: In<bool>,
    /// The management access.
    pub access: Access<kind::In>,
    /// What it reads here.
    pub read: Out,
    /// Four cycles after sample: that round's level.
    pub level: Out,
    on_ramp: Local<bool>,
    /// For each step, the place and the ends; here and in the next two.
    places: Vec<Reg>,
    mins: Vec<Reg>,
    maxes: Vec<Reg>,
    /// The end that each step moves to.
    ends: Vec<Local>,
    sums: Vec<Local>,
    /// Before each step, and after the last.
    levels: Vec<Reg>,
    min: Setting,
    max: Setting,
    chance: Setting,
    draw: Draw,
}

impl Ramp {
    pub fn new(sizes: &Sizes) -> Self {
        let (bits, start) = (setting::bits(), LEVEL_AT - PLACE_BITS - 1);
        Self {
            title: Title::of::<Self>(),
            clear: In::bit(),
            ready: In::bit(),
            access: Access::new(sizes),
            read: Out::new(bits),
            level: Out::new(bits),
            on_ramp: Local::bit(),
            places: many(PLACE_BITS, || Reg::new(PLACE_BITS)),
            mins: many(PLACE_BITS, || Reg::new(bits)),
            maxes: many(PLACE_BITS, || Reg::new(bits)),
            ends: many(PLACE_BITS, || Local::new(bits)),
            sums: many(PLACE_BITS, || Local::new(bits + 1)),
            levels: many(PLACE_BITS + 1, || Reg::new(bits)),
            min: Setting::new(sizes, Register::RedMin, start),
            max: Setting::new(sizes, Register::RedMax, start),
            chance: Setting::new(sizes, Register::RedChance, start),
            draw: Draw::new(start),
        }
    }
}

impl Logic for Ramp {
    #[hdl_gen]
    fn update(&mut self) {
        self.min.clear.next = self.clear.val();
        self.max.clear.next = self.clear.val();
        self.chance.clear.next = self.clear.val();
        Access::join(&mut self.access, &mut self.min.access);
        Access::join(&mut self.access, &mut self.max.access);
        Access::join(&mut self.access, &mut self.chance.access);
        self.read.next = self.min.read.val() | self.max.read.val() | self.chance.read.val();

        self.draw.ready.next = self.ready.val();
        self.on_ramp.next = self.draw.luck.val() < self.chance.value.val();
        if self.on_ramp.val() {
            self.places[0].next = self.draw.place.val();
            self.levels[0].next = self.min.value.val();
        } else {
            self.places[0].next = !0.to_bits();
            self.levels[0].next = self.max.value.val();
        }
        self.mins[0].next = self.min.value.val();
        self.maxes[0].next = self.max.value.val();
        for s in 1..self.places.len() {
            self.places[s].next = self.places[s - 1].val();
            self.mins[s].next = self.mins[s - 1].val();
            self.maxes[s].next = self.maxes[s - 1].val();
        }

        for s in 0..self.places.len() {
            if self.places[s].val().get_bit(s) {
                self.ends[s].next = self.maxes[s].val();
            } else {
                self.ends[s].next = self.mins[s].val();
            }
            self.sums[s].next = self.levels[s].val() + self.ends[s].val();
            self.levels[s + 1].next = self.sums[s].val() >> 1;
            self.level.next = self.levels[s + 1].val();
        }
    }
}
