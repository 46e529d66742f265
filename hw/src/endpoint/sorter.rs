use crate::hdl::prelude::*;
use crate::sizes::index_bits;

/// One stage of a butterfly that gives each kept byte of a beat the lane after the byte before it.
///
/// Lanes come in groups, within which each byte already has its place. The stage joins the groups
/// in pairs, and so settles one more bit of each place. Two bytes never want the same lane, as
/// their places follow each other. Takes one cycle.
#[derive(LogicBlock, Documented, DocumentedFieldsOpt)]
pub struct Sorter {
    title: Title,
    /// The beat ends its frame, or this is reset: the next byte's place is 0.
    pub restart: In<bool>,
    /// A bit for each lane that has a byte.
    pub keep: In,
    /// A bit for each lane below the place of its group's first byte.
    pub below: In,
    /// Plane n is bit n of every lane.
    pub planes: Vec<In>,
    /// The same three, for groups of twice the size. Lanes without a byte are zero.
    pub sorted_keep: OutReg,
    pub sorted_below: OutReg,
    pub sorted_planes: Vec<OutReg>,
    /// This stage's bit of the next byte's place.
    place: Reg<bool>,
    /// Steps towards `starts`, each of which looks twice as far down.
    parities: Vec<Local>,
    /// In each lane, this stage's bit of the place of its group's first byte.
    starts: Local,
    /// The same for the lane's own byte.
    upper: Local,
    stays: Local,
    rises: Local,
    falls: Local,
    group: Const,
    /// The top lane of each group. The place after it carries into this stage's bit.
    tops: Const,
    /// The lanes of the lower group of each pair.
    lower: Const,
    top_lane: Const,
}

impl Sorter {
    /// The stage that takes groups of `group` lanes.
    pub fn new(lanes: usize, group: usize) -> Self {
        let mask = |has: &dyn Fn(usize) -> bool| {
            Const::new((0..lanes).map(|lane| u64::from(has(lane)) << lane).sum::<u64>())
        };
        Self {
            title: Title::of::<Self>(),
            restart: In::bit(),
            keep: In::new(lanes),
            below: In::new(lanes),
            planes: many(8, || In::new(lanes)),
            sorted_keep: OutReg::new(lanes),
            sorted_below: OutReg::new(lanes),
            sorted_planes: many(8, || OutReg::new(lanes)),
            place: Reg::bit(),
            parities: many(index_bits(lanes) + 1, || Local::new(lanes)),
            starts: Local::new(lanes),
            upper: Local::new(lanes),
            stays: Local::new(lanes),
            rises: Local::new(lanes),
            falls: Local::new(lanes),
            group: Const::new(group),
            tops: mask(&|lane| lane % group == group - 1),
            lower: mask(&|lane| lane & group == 0),
            top_lane: Const::new(lanes - 1),
        }
    }
}

impl Logic for Sorter {
    #[hdl_gen]
    fn update(&mut self) {
        self.parities[0].next =
            ((self.keep.val() & self.tops.val()) << 1) | self.place.val().to_bits();
        for n in 1..self.parities.len() {
            self.parities[n].next = self.parities[n - 1].val()
                ^ (self.parities[n - 1].val() << (1.to_bits() << (n - 1)));
            self.starts.next = self.parities[n].val();
        }
        self.place.next = !self.restart.val()
            && (self.starts.val().get_bit(self.top_lane.val())
                ^ self.keep.val().get_bit(self.top_lane.val()));

        self.upper.next = self.starts.val() ^ self.below.val();
        self.stays.next = self.keep.val() & (self.upper.val() ^ self.lower.val());
        self.rises.next = self.keep.val() & self.upper.val() & self.lower.val();
        self.falls.next = self.keep.val() & !self.upper.val() & !self.lower.val();
        self.sorted_keep.next = self.stays.val()
            | (self.rises.val() << self.group.val())
            | (self.falls.val() >> self.group.val());
        self.sorted_below.next = ((self.starts.val() | self.below.val()) & self.lower.val())
            | ((self.starts.val() & self.below.val() & self.lower.val()) << self.group.val());
        for n in 0..self.planes.len() {
            self.sorted_planes[n].next = (self.planes[n].val() & self.stays.val())
                | ((self.planes[n].val() & self.rises.val()) << self.group.val())
                | ((self.planes[n].val() >> self.group.val())
                    & (self.falls.val() >> self.group.val()));
        }
    }
}
