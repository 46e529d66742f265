use crosslane_spec::congestion::draw::*;

use crate::hdl::prelude::*;

/// Two random numbers in every cycle, which follow from that cycle's count since `ready`.
#[derive(LogicBlock, Documented, DocumentedFieldsOpt)]
pub struct Draw {
    title: Title,
    /// The switch has finished its reset.
    pub ready: In<bool>,
    /// A place on the ramp.
    pub place: Out,
    /// The number that the chance must exceed.
    pub luck: Out,
    count: Reg,
    /// The halves before each mix, and after the last.
    highs: Vec<Local>,
    lows: Vec<Local>,
    turned: Vec<Local>,
    sums: Vec<Local>,
    mixed_highs: Vec<Reg>,
    mixed_lows: Vec<Reg>,
    first: Const,
    stride: Const,
    half_bits: Const,
    /// A rotation is a shift each way.
    lefts: Vec<Const>,
    rights: Vec<Const>,
    place_at: Const,
    luck_at: Const,
}

impl Draw {
    /// The numbers of a cycle come `lag` cycles after it, if the mixes have had their time by then.
    pub fn new(lag: usize) -> Self {
        let halves = |count| many(count, || Local::new(HALF_BITS));
        Self {
            title: Title::of::<Self>(),
            ready: In::bit(),
            place: Out::new(PLACE_BITS),
            luck: Out::new(CHANCE_BITS),
            count: Reg::new(2 * HALF_BITS),
            highs: halves(MIXES + 1),
            lows: halves(MIXES + 1),
            turned: halves(MIXES),
            sums: halves(MIXES),
            mixed_highs: many(MIXES, || Reg::new(HALF_BITS)),
            mixed_lows: many(MIXES, || Reg::new(HALF_BITS)),
            first: Const::new(STRIDE.wrapping_mul((MIXES - lag) as u32)),
            stride: Const::new(STRIDE),
            half_bits: Const::new(HALF_BITS),
            lefts: ROTATIONS.map(Const::new).into(),
            rights: ROTATIONS.map(|by| Const::new(HALF_BITS - by)).into(),
            place_at: Const::new(HALF_BITS - PLACE_BITS),
            luck_at: Const::new(HALF_BITS - CHANCE_BITS),
        }
    }
}

impl Logic for Draw {
    #[hdl_gen]
    fn update(&mut self) {
        if self.ready.val() {
            self.count.next = self.count.val() + self.stride.val();
        } else {
            self.count.next = self.first.val();
        }
        self.highs[0].next = self.count.val() >> self.half_bits.val();
        self.lows[0].next = self.count.val();
        for m in 0..self.sums.len() {
            self.turned[m].next = (self.highs[m].val() << self.lefts[0].val())
                | (self.highs[m].val() >> self.rights[0].val());
            self.sums[m].next = self.turned[m].val() + self.lows[m].val();
            self.mixed_highs[m].next = self.sums[m].val();
            self.mixed_lows[m].next = ((self.lows[m].val() << self.lefts[1].val())
                | (self.lows[m].val() >> self.rights[1].val()))
                ^ self.sums[m].val();
            self.highs[m + 1].next = self.mixed_highs[m].val();
            self.lows[m + 1].next = self.mixed_lows[m].val();
            self.place.next = self.mixed_highs[m].val() >> self.place_at.val();
            self.luck.next = self.mixed_lows[m].val() >> self.luck_at.val();
        }
    }
}
