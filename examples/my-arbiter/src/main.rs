//! The whole `crosslane` program, with one more arbiter: `--arbiter mine`.
//!
//! `mine.v` is the same arbiter in Verilog.

use std::process::ExitCode;

use crosslane::{Arbiter, Match, PortSet, Registry, Requests, Setup};

/// Each input asks one output, and each output takes one input. Both choose in round robin, and
/// move on only when they are matched.
struct Mine {
    /// By input: the output that it tries first.
    next_output: Vec<usize>,
    /// By output: the input that it prefers.
    next_input: Vec<usize>,
}

impl Mine {
    fn new(Setup { ports, .. }: Setup) -> Self {
        Self { next_output: vec![0; ports], next_input: vec![0; ports] }
    }
}

impl Arbiter for Mine {
    fn choose(&mut self, requests: &Requests, matches: &mut Vec<Match>) {
        let mut askers = vec![PortSet::EMPTY; requests.ports()];
        for (input, &next) in self.next_output.iter().enumerate() {
            if let Some(output) = requests.outputs_of(input).first_from(next) {
                askers[output].insert(input);
            }
        }
        for (output, askers) in askers.iter().enumerate() {
            if let Some(input) = askers.first_from(self.next_input[output]) {
                matches.push(Match { input, output });
                self.next_output[input] = output + 1;
                self.next_input[output] = input + 1;
            }
        }
    }
}

fn main() -> ExitCode {
    crosslane::main_with(Registry::new().with("mine", Mine::new))
}
