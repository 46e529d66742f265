//! What an endpoint's counts must come to.

use crosslane_spec::SwitchConfig;
use crosslane_spec::endpoint::Loss;

use crate::scoreboard::Verdict;

#[derive(Clone, Default)]
pub struct Losses {
    certain: [u64; Loss::COUNT],
    /// Packets whose cause depends on timing or on chance.
    unexplained: u64,
    /// What the pins show.
    pub counts: [u16; Loss::COUNT],
}

impl Losses {
    /// Something is lost, for a cause that may be unknown.
    pub fn expect(&mut self, loss: Option<Loss>) {
        match loss {
            Some(loss) => self.certain[loss as usize] += 1,
            None => self.unexplained += 1,
        }
    }

    pub fn audit(&self, config: &SwitchConfig) -> Verdict {
        let (counts, full) = (self.counts.map(u64::from), u64::from(config.largest_count()));
        for ((loss, count), certain) in Loss::ALL.iter().zip(counts).zip(self.certain) {
            if count < certain.min(full) {
                return Err(format!("{} is {count}, after {certain}", loss.pin(config).name));
            }
        }
        let counted: u64 = counts.iter().sum();
        let lost = self.certain.iter().sum::<u64>() + self.unexplained;
        if counted > lost || (counted < lost && !counts.contains(&full)) {
            return Err(format!("{counted} losses are counted, and there were {lost}"));
        }
        Ok(())
    }
}
