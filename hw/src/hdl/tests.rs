//! The elaborator refuses each kernel that would mean one thing natively and another in Verilog.

use super::elaborate;
use super::prelude::*;

#[derive(LogicBlock, Documented, DocumentedFieldsOpt)]
/// A block with one of several mistakes.
struct Mistaken {
    title: Title,
    given: In,
    result: Out,
    other: Out,
    mistake: Const,
}

impl Logic for Mistaken {
    #[hdl_gen]
    fn update(&mut self) {
        if self.mistake.val() != 1 || self.given.val().any() {
            self.result.next = self.given.val() + 1;
        }
        self.other.next = self.result.val();
        if self.mistake.val() == 2 {
            self.result.next = 0.into();
        }
        if self.mistake.val() == 3 {
            self.given.next = 0.into();
        }
        if self.mistake.val() == 4 {
            self.other.next = (self.given.val() + 1) >> 1;
        }
    }
}

#[test]
fn kernels_that_verilog_cannot_follow_are_refused() {
    let problems = [0, 1, 2, 3, 4].map(|mistake| {
        let block = Mistaken {
            title: Title::of::<Mistaken>(),
            given: In::new(4),
            result: Out::new(4),
            other: Out::new(4),
            mistake: Const::new(mistake),
        };
        elaborate(&block).map_or_else(|error| error.problem, |module| module.name)
    });
    let expected = [
        "Mistaken",
        "`result` is not always driven",
        "`result` is assigned again after it has been read",
        "`given` cannot be assigned here",
        "`>>` needs a signal",
    ];
    assert_eq!(problems, expected);
}
