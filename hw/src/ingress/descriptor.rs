use crate::Sizes;
use crate::hdl::prelude::*;

/// Where the fields of a queued packet's descriptor start. Its first block is lowest.
pub struct Layout {
    pub last_word: usize,
    /// The lowest bit of the packet's credit. The rest follows from `last_word`.
    pub parity: usize,
    pub input_lane: usize,
    pub markable: usize,
    /// Only with multicast, as is the next.
    pub multicast: usize,
    pub more: usize,
    /// Only with FIFO queues, where the queue does not tell it.
    pub port: usize,
    pub bits: usize,
}

impl Layout {
    pub fn of(sizes: &Sizes) -> Self {
        let last_word = sizes.block_bits;
        let parity = last_word + sizes.word_bits;
        let input_lane = parity + 1;
        let markable = input_lane + sizes.lane_bits;
        let multicast = markable + sizes.markers + sizes.detectors;
        let more = multicast + sizes.copiers;
        let port = more + sizes.copiers;
        let bits = port + if sizes.fifo { sizes.port_bits } else { 0 };
        Self { last_word, parity, input_lane, markable, multicast, more, port, bits }
    }
}

crate::hdl::bundle! {
    /// What a queue holds of a packet.
    Descriptor(sizes) {
        block: Num = sizes.block_bits,
        last_word: Num = sizes.word_bits,
        blocks: Num = sizes.credit_bits,
        input_lane: Num = sizes.lane_bits,
        markable: bool = 1,
        multicast: bool = 1,
        /// Another copy follows this one, so its blocks and credit stay.
        more: bool = 1,
        port: Num = sizes.port_bits,
    }
}

/// Packs a descriptor into a memory word, and unpacks another. Combinational.
#[derive(LogicBlock, Documented, DocumentedFieldsOpt)]
pub struct Packer {
    title: Title,
    /// The descriptor to pack.
    pub arriving: Descriptor<kind::In>,
    /// It, packed.
    pub to_memory: Out,
    /// The word to unpack.
    pub from_memory: In,
    /// It, unpacked.
    pub leaving: Descriptor<kind::Out>,
    last_block: Local,
    offset_bits: Const,
    last_word_at: Const,
    parity_at: Const,
    input_lane_at: Const,
    markable_at: Const,
    multicast_at: Const,
    more_at: Const,
    port_at: Const,
    /// A field that the switch has no use for takes no bits.
    lane_mask: Const,
    markable_mask: Const,
    copy_mask: Const,
}

impl Packer {
    pub fn new(sizes: &Sizes) -> Self {
        let layout = Layout::of(sizes);
        Self {
            title: Title::of::<Self>(),
            arriving: Descriptor::new(sizes),
            to_memory: Out::new(layout.bits),
            from_memory: In::new(layout.bits),
            leaving: Descriptor::new(sizes),
            last_block: Local::new(sizes.word_bits - sizes.offset_bits),
            offset_bits: Const::new(sizes.offset_bits),
            last_word_at: Const::new(layout.last_word),
            parity_at: Const::new(layout.parity),
            input_lane_at: Const::new(layout.input_lane),
            markable_at: Const::new(layout.markable),
            multicast_at: Const::new(layout.multicast),
            more_at: Const::new(layout.more),
            port_at: Const::new(layout.port),
            lane_mask: Const::new((1 << sizes.lane_bits) - 1),
            markable_mask: Const::new(layout.multicast - layout.markable),
            copy_mask: Const::new(sizes.copiers),
        }
    }
}

impl Logic for Packer {
    #[hdl_gen]
    fn update(&mut self) {
        self.to_memory.next = self.arriving.block.val()
            | (self.arriving.last_word.val() << self.last_word_at.val())
            | ((self.arriving.blocks.val() & 1) << self.parity_at.val())
            | ((self.arriving.input_lane.val() & self.lane_mask.val()) << self.input_lane_at.val())
            | ((self.arriving.markable.val().to_bits() & self.markable_mask.val())
                << self.markable_at.val())
            | ((self.arriving.multicast.val().to_bits() & self.copy_mask.val())
                << self.multicast_at.val())
            | ((self.arriving.more.val().to_bits() & self.copy_mask.val()) << self.more_at.val())
            | (self.arriving.port.val() << self.port_at.val());

        self.leaving.block.next = self.from_memory.val();
        self.leaving.last_word.next = self.from_memory.val() >> self.last_word_at.val();
        // A packet takes the blocks that it fills, and one more if its VCRC does not fit in them.
        self.last_block.next = self.leaving.last_word.val() >> self.offset_bits.val();
        self.leaving.blocks.next = (((self.last_block.val() >> 1)
            + (self.last_block.val().get_bit(0)
                || !self.from_memory.val().get_bit(self.parity_at.val()))
            .to_bits())
            << 1)
            | self.from_memory.val().get_bit(self.parity_at.val()).to_bits();
        self.leaving.input_lane.next =
            (self.from_memory.val() >> self.input_lane_at.val()) & self.lane_mask.val();
        self.leaving.markable.next =
            ((self.from_memory.val() >> self.markable_at.val()) & self.markable_mask.val()).any();
        self.leaving.multicast.next =
            ((self.from_memory.val() >> self.multicast_at.val()) & self.copy_mask.val()).any();
        self.leaving.more.next =
            ((self.from_memory.val() >> self.more_at.val()) & self.copy_mask.val()).any();
        self.leaving.port.next = self.from_memory.val() >> self.port_at.val();
    }
}
