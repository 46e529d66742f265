use super::bundles::WireWord;
use crate::Sizes;
use crate::hdl::prelude::*;

/// Takes words from the PHY while the link listens, and ends as bad a frame that is cut off.
#[derive(LogicBlock, Documented, DocumentedFieldsOpt)]
pub struct Listener {
    title: Title,
    /// Reset.
    pub clear: In<bool>,
    /// Words count only while this is high.
    pub open: In<bool>,
    /// The pins.
    pub pins: WireWord<kind::In>,
    /// The frames, a cycle later.
    pub word: WireWord<kind::OutReg>,
    mid_frame: Reg<bool>,
}

impl Listener {
    pub fn new(sizes: &Sizes) -> Self {
        Self {
            title: Title::of::<Self>(),
            clear: In::bit(),
            open: In::bit(),
            pins: WireWord::new(sizes),
            word: WireWord::new(sizes),
            mid_frame: Reg::bit(),
        }
    }
}

impl Logic for Listener {
    #[hdl_gen]
    fn update(&mut self) {
        WireWord::join(&mut self.pins, &mut self.word);
        self.word.last.next = self.pins.valid.val() && self.pins.last.val();
        if self.clear.val() || !self.open.val() {
            self.word.valid.next = self.mid_frame.val() && !self.clear.val();
            self.word.last.next = self.mid_frame.val() && !self.clear.val();
            self.word.bad.next = true;
            self.mid_frame.next = false;
        } else if self.pins.valid.val() {
            self.mid_frame.next = !self.pins.last.val();
        }
    }
}
