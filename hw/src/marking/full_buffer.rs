use crate::Sizes;
use crate::bundles::InputNews;
use crate::cells::Delay;
use crate::hdl::prelude::*;
use crate::scheduler::LEAD;

/// Counts the packets in each lane's buffer at one input, and marks as many when it fills.
///
/// Arrivals are held back as long as a match takes to get here, so that both count in the order
/// of their own cycles.
#[derive(LogicBlock, Documented, DocumentedFieldsOpt)]
pub struct FullBuffer {
    title: Title,
    /// Reset.
    pub clear: In<bool>,
    /// What happens at the input.
    pub news: InputNews<kind::In>,
    /// At h+3: its packet fills the buffer.
    pub fills: In<bool>,
    /// At m+2: the matched packet is one to mark.
    pub congested: OutReg<bool>,
    waiting: Vec<Reg>,
    to_mark: Vec<Reg>,
    /// 1, 0 or -1.
    change: Vec<Local>,
    counted: Vec<Local>,
    /// m+1.
    matched: Reg<bool>,
    /// A bit for each lane, here and in the next three.
    leaving: Local,
    owing: Local,
    arriving: Delay,
    filling: Delay,
}

impl FullBuffer {
    pub fn new(sizes: &Sizes) -> Self {
        let (lanes, bits) = (sizes.lanes, sizes.share_bits);
        // From h+3 to the m of a round in cycle h.
        let held_back = || Delay::new(lanes, LEAD + sizes.timing.round as usize - 3);
        Self {
            title: Title::of::<Self>(),
            clear: In::bit(),
            news: InputNews::new(sizes),
            fills: In::bit(),
            congested: OutReg::bit(),
            waiting: many(lanes, || Reg::new(bits)),
            to_mark: many(lanes, || Reg::new(bits)),
            change: many(lanes, || Local::new(bits)),
            counted: many(lanes, || Local::new(bits)),
            matched: Reg::bit(),
            leaving: Local::new(lanes),
            owing: Local::new(lanes),
            arriving: held_back(),
            filling: held_back(),
        }
    }
}

impl Logic for FullBuffer {
    #[hdl_gen]
    fn update(&mut self) {
        self.arriving.early.next = self.news.blocks.val().any().to_bits() << self.news.lane.val();
        self.filling.early.next = self.fills.val().to_bits() << self.news.lane.val();
        self.matched.next = self.news.matched.val();
        self.leaving.next = (self.matched.val() && !self.news.leaving_copy.val()).to_bits()
            << self.news.leaving_lane.val();

        for l in 0..self.waiting.len() {
            self.owing.next = self.owing.val().replace_bit(l, self.to_mark[l].val().any());
            if self.arriving.late.val().get_bit(l) {
                self.change[l].next = (!self.leaving.val().get_bit(l)).to_bits();
            } else {
                self.change[l].next = !0.to_bits() * self.leaving.val().get_bit(l);
            }
            self.counted[l].next = self.waiting[l].val() + self.change[l].val();
            self.waiting[l].next = self.counted[l].val() * !self.clear.val();
            if self.clear.val() {
                self.to_mark[l].next = 0.into();
            } else if self.filling.late.val().get_bit(l) {
                self.to_mark[l].next = self.counted[l].val();
            } else if self.leaving.val().get_bit(l) && self.to_mark[l].val().any() {
                self.to_mark[l].next = self.to_mark[l].val() - 1;
            }
        }
        self.congested.next = (self.owing.val() & self.leaving.val()).any();
    }
}
