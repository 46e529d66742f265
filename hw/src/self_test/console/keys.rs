use crate::hdl::prelude::*;

/// Sorts typed characters by what they mean. Takes one cycle.
#[derive(LogicBlock, Documented, DocumentedFieldsOpt)]
pub struct Keys {
    title: Title,
    /// A character is typed.
    pub valid: In<bool>,
    /// The character.
    pub character: In,
    /// It was a hexadecimal digit, in either case.
    pub digit: OutReg<bool>,
    /// With `digit`: its value.
    pub nibble: OutReg,
    /// It was `=`.
    pub equals: OutReg<bool>,
    /// It was a carriage return or a line feed.
    pub enter: OutReg<bool>,
    /// It was any character.
    pub typed: OutReg<bool>,
    low: Local,
    decimal: Local<bool>,
    letter: Local<bool>,
}

impl Keys {
    pub fn new() -> Self {
        Self {
            title: Title::of::<Self>(),
            valid: In::bit(),
            character: In::new(8),
            digit: OutReg::bit(),
            nibble: OutReg::new(4),
            equals: OutReg::bit(),
            enter: OutReg::bit(),
            typed: OutReg::bit(),
            low: Local::new(4),
            decimal: Local::bit(),
            letter: Local::bit(),
        }
    }
}

impl Logic for Keys {
    #[hdl_gen]
    fn update(&mut self) {
        self.low.next = self.character.val();
        self.decimal.next = (self.character.val() >> 4) == 3 && self.low.val() <= 9;
        self.letter.next = ((self.character.val() >> 4) == 4 || (self.character.val() >> 4) == 6)
            && self.low.val().any()
            && self.low.val() <= 6;
        self.typed.next = self.valid.val();
        self.digit.next = self.valid.val() && (self.decimal.val() || self.letter.val());
        self.nibble.next = self.low.val() + (9.to_bits() * self.character.val().get_bit(6));
        self.equals.next = self.valid.val() && self.character.val() == 0x3D;
        self.enter.next =
            self.valid.val() && (self.character.val() == 0x0D || self.character.val() == 0x0A);
    }
}
