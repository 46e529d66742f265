use crate::Sizes;
use crate::bundles::Flit;
use crate::hdl::prelude::*;

/// Stores an admitted packet in linked blocks, and checks its end against its PktLen.
///
/// Storing stops at the first sign of damage, and that word carries a flag. The output pads what
/// is missing, so a short packet never holds up the next.
#[derive(LogicBlock, Documented, DocumentedFieldsOpt)]
pub struct Writer {
    title: Title,
    /// Reset.
    pub clear: In<bool>,
    /// The words, one cycle after the pins.
    pub word: Flit<kind::In>,
    /// At h+3: store the packet.
    pub admitted: In<bool>,
    /// At h+2: the number of its last word.
    pub last_word: In,
    /// The next free block.
    pub free_block: In,
    /// Takes it.
    pub allocate: Out<bool>,
    /// Three cycles after a word: the packet is shorter or longer than it said.
    pub wrong_length: Out<bool>,
    /// Three cycles after a word: its sender ended the packet as bad.
    pub arrived_bad: Out<bool>,
    /// Four cycles after a word: writes it.
    pub write: OutReg<bool>,
    /// Where.
    pub address: Out,
    /// The word, below the flag for damage.
    pub data: OutReg<Word>,
    /// The block being written.
    pub block: OutReg,
    /// `block` is new, and follows `previous` in its packet.
    pub link: OutReg<bool>,
    /// The block before.
    pub previous: OutReg,
    second: Flit<kind::Reg>,
    third: Flit<kind::Reg>,
    continuing: Reg<bool>,
    /// Words to come after `third`.
    left: Reg,
    /// PktLen makes `third` the last word.
    due: Reg<bool>,
    /// No word of its packet follows `third`.
    stops: Reg<bool>,
    offset: Reg,
    written_offset: Reg,
    storing: Local<bool>,
    goes_on: Local<bool>,
    offset_bits: Const,
    offset_mask: Const,
    flag: Const,
}

impl Writer {
    pub fn new(sizes: &Sizes) -> Self {
        Self {
            title: Title::of::<Self>(),
            clear: In::bit(),
            word: Flit::new(sizes),
            admitted: In::bit(),
            last_word: In::new(sizes.word_bits),
            free_block: In::new(sizes.block_bits),
            allocate: Out::bit(),
            wrong_length: Out::bit(),
            arrived_bad: Out::bit(),
            write: OutReg::bit(),
            address: Out::new(sizes.block_bits + sizes.offset_bits),
            data: OutReg::new(sizes.config.width + 1),
            block: OutReg::new(sizes.block_bits),
            link: OutReg::bit(),
            previous: OutReg::new(sizes.block_bits),
            second: Flit::new(sizes),
            third: Flit::new(sizes),
            continuing: Reg::bit(),
            left: Reg::new(sizes.word_bits),
            due: Reg::bit(),
            stops: Reg::bit(),
            offset: Reg::new(sizes.offset_bits),
            written_offset: Reg::new(sizes.offset_bits),
            storing: Local::bit(),
            goes_on: Local::bit(),
            offset_bits: Const::new(sizes.offset_bits),
            offset_mask: Const::new((1 << sizes.offset_bits) - 1),
            flag: Const::new(sizes.config.width),
        }
    }
}

impl Logic for Writer {
    #[hdl_gen]
    fn update(&mut self) {
        Flit::join(&mut self.word, &mut self.second);
        Flit::join(&mut self.second, &mut self.third);

        self.stops.next = self.second.last.val() || !self.word.valid.val();
        self.storing.next = self.admitted.val() || self.continuing.val();
        self.goes_on.next = self.storing.val() && !self.due.val() && !self.stops.val();
        self.continuing.next = self.goes_on.val() && !self.clear.val();
        if self.goes_on.val() {
            self.due.next = self.left.val() == 1;
            self.left.next = self.left.val() - 1;
            self.offset.next = (self.offset.val() + 1) & self.offset_mask.val();
        } else {
            self.due.next = !self.last_word.val().any();
            self.left.next = self.last_word.val();
            self.offset.next = 0.into();
        }
        self.wrong_length.next =
            self.storing.val() && !self.goes_on.val() && !(self.due.val() && self.third.last.val());
        self.arrived_bad.next = self.storing.val() && self.third.last.val() && self.third.bad.val();

        self.allocate.next = self.storing.val() && !self.offset.val().any();
        self.link.next = self.allocate.val() && self.continuing.val();
        if self.allocate.val() {
            self.block.next = self.free_block.val();
            self.previous.next = self.block.val();
        }

        self.write.next = self.storing.val();
        self.written_offset.next = self.offset.val();
        self.address.next =
            (self.block.val() << self.offset_bits.val()) | self.written_offset.val();
        self.data.next = self
            .third
            .data
            .val()
            .replace_bit(self.flag.val(), self.wrong_length.val() || self.arrived_bad.val());
    }
}
