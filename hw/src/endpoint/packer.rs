use super::sorter::Sorter;
use crate::Sizes;
use crate::hdl::prelude::*;
use crate::sizes::index_bits;

/// Removes a frame's null bytes, so that every word but its last is full. It never stalls.
///
/// A word leaves once a later beat has a byte that it has no room for, or a cycle after the beat
/// that ends its frame would have made it leave. No beat thus causes two words in one cycle.
#[derive(LogicBlock, Documented, DocumentedFieldsOpt)]
pub struct Packer {
    title: Title,
    /// Reset.
    pub clear: In<bool>,
    /// A bit for each byte taken; none in a cycle without a beat.
    pub keep: In,
    /// The beat.
    pub data: In<Word>,
    /// A beat is taken that ends its frame.
    pub last: In<bool>,
    /// A word leaves.
    pub valid: OutReg<bool>,
    /// It ends its frame. A frame with no bytes is one such word.
    pub ends: OutReg<bool>,
    /// A bit for each of its bytes, which are its lowest.
    pub filled: OutReg,
    /// The word, with zeros above its bytes.
    pub word: Out<Word>,
    /// Bytes travel as planes: plane n is bit n of every lane.
    planes: Vec<Local>,
    taken_keep: Reg,
    taken_planes: Vec<Reg>,
    /// `last`, at each sorter and then beyond them.
    lasts: Reg,
    sorters: Vec<Sorter>,
    sorted_keep: Local,
    sorted_planes: Vec<Local>,
    /// The word that is being gathered.
    held_keep: Reg,
    held_planes: Vec<Reg>,
    flushes: Reg<bool>,
    spills: Local<bool>,
    word_planes: Vec<Reg>,
    stages: Const,
}

impl Packer {
    pub fn new(sizes: &Sizes) -> Self {
        let lanes = sizes.config.word_bytes();
        let stages = index_bits(lanes);
        Self {
            title: Title::of::<Self>(),
            clear: In::bit(),
            keep: In::new(lanes),
            data: In::new(sizes.config.width),
            last: In::bit(),
            valid: OutReg::bit(),
            ends: OutReg::bit(),
            filled: OutReg::new(lanes),
            word: Out::new(sizes.config.width),
            planes: many(8, || Local::new(lanes)),
            taken_keep: Reg::new(lanes),
            taken_planes: many(8, || Reg::new(lanes)),
            lasts: Reg::new(stages + 1),
            sorters: (0..stages).map(|stage| Sorter::new(lanes, 1 << stage)).collect(),
            sorted_keep: Local::new(lanes),
            sorted_planes: many(8, || Local::new(lanes)),
            held_keep: Reg::new(lanes),
            held_planes: many(8, || Reg::new(lanes)),
            flushes: Reg::bit(),
            spills: Local::bit(),
            word_planes: many(8, || Reg::new(lanes)),
            stages: Const::new(stages),
        }
    }
}

impl Logic for Packer {
    #[hdl_gen]
    fn update(&mut self) {
        self.taken_keep.next = self.keep.val();
        self.lasts.next = (self.lasts.val() << 1) | self.last.val().to_bits();
        for n in 0..self.planes.len() {
            for l in 0..self.keep.width() {
                self.planes[n].next = self.planes[n]
                    .val()
                    .replace_bit(l, self.data.val().get_bit((l.to_bits() << 3) + n));
                self.word.next = self
                    .word
                    .val()
                    .replace_bit((l.to_bits() << 3) + n, self.word_planes[n].val().get_bit(l));
            }
            self.taken_planes[n].next = self.planes[n].val();
            self.sorters[0].planes[n].next = self.taken_planes[n].val();
        }

        self.sorters[0].keep.next = self.taken_keep.val();
        self.sorters[0].below.next = 0.into();
        for s in 0..self.sorters.len() {
            self.sorters[s].restart.next = self.clear.val() || self.lasts.val().get_bit(s);
        }
        for s in 1..self.sorters.len() {
            self.sorters[s].keep.next = self.sorters[s - 1].sorted_keep.val();
            self.sorters[s].below.next = self.sorters[s - 1].sorted_below.val();
            self.sorted_keep.next = self.sorters[s].sorted_keep.val();
            for n in 0..self.planes.len() {
                self.sorters[s].planes[n].next = self.sorters[s - 1].sorted_planes[n].val();
                self.sorted_planes[n].next = self.sorters[s].sorted_planes[n].val();
            }
        }

        self.flushes.next = self.lasts.val().get_bit(self.stages.val());
        self.spills.next = (self.sorted_keep.val() & self.held_keep.val()).any();
        self.valid.next = self.flushes.val() || self.spills.val();
        self.ends.next = self.flushes.val();
        self.filled.next = self.held_keep.val() | (self.sorted_keep.val() * !self.flushes.val());
        if self.flushes.val() || self.clear.val() {
            self.held_keep.next = self.sorted_keep.val();
        } else if self.spills.val() {
            self.held_keep.next = self.sorted_keep.val() & self.held_keep.val();
        } else {
            self.held_keep.next = self.sorted_keep.val() | self.held_keep.val();
        }
        for n in 0..self.planes.len() {
            self.held_planes[n].next =
                self.sorted_planes[n].val() | (self.held_planes[n].val() & !self.sorted_keep.val());
            self.word_planes[n].next = (self.held_planes[n].val() & self.held_keep.val())
                | ((self.sorted_planes[n].val() & !self.held_keep.val()) * !self.flushes.val());
        }
    }
}
