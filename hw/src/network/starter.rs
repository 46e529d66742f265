use crosslane_spec::timing::RESET_DELAY;

use crate::hdl::prelude::*;
use crate::sizes::value_bits;

/// Makes the fabric ready, a pause after its last switch has been loaded.
#[derive(LogicBlock, Documented, DocumentedFieldsOpt)]
pub struct Starter {
    title: Title,
    pub reset: In<bool>,
    /// For each switch: its tables are written.
    pub loaded: Vec<In<bool>>,
    pub ready: OutReg<bool>,
    loading: Local<bool>,
    paused: Reg,
    pause: Const,
}

impl Starter {
    /// Outlasts a `loaded` from before reset.
    pub const LEAST_PAUSE: u64 = RESET_DELAY + 1;

    pub fn new(switches: usize, pause: usize) -> Self {
        Self {
            title: Title::of::<Self>(),
            reset: In::bit(),
            loaded: many(switches, In::bit),
            ready: OutReg::bit(),
            loading: Local::bit(),
            paused: Reg::new(value_bits(pause)),
            pause: Const::new(pause),
        }
    }
}

impl Logic for Starter {
    #[hdl_gen]
    fn update(&mut self) {
        self.loading.next = self.reset.val();
        for s in 0..self.loaded.len() {
            self.loading.next = self.loading.val() | !self.loaded[s].val();
        }
        if self.loading.val() {
            self.paused.next = 0.into();
            self.ready.next = false;
        } else if self.paused.val() == self.pause.val() {
            self.ready.next = true;
        } else {
            self.paused.next = self.paused.val() + 1;
        }
    }
}
