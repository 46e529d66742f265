//! A trace of messages, from a CSV file.

mod columns;
mod reader;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use serde::{Serialize, Serializer};

use super::HostName;
use super::error::Refusal;
use super::parse::{self, Context};
use super::sections::MOST_CYCLES;
use crate::{Cycle, InputFile, SettingError};

/// The largest file, which holds some ten million messages.
const MOST_BYTES: u64 = 256 << 20;

/// Messages, each with the time from which it may be sent.
#[derive(Clone, Debug, PartialEq)]
pub struct Trace {
    /// Where it came from.
    pub file: InputFile,
    /// In the order of the file.
    pub messages: Arc<Vec<Message>>,
    /// The hosts that it names, each with the first line that does.
    pub hosts: Arc<[(HostName, u32)]>,
    /// The nanoseconds in its unit of time, unless that is a cycle.
    unit: Option<f64>,
}

/// A row of a trace.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Message {
    /// Its line in the file.
    pub line: u32,
    /// Its sender's place in [`Trace::hosts`].
    pub from: u32,
    /// Its receiver's.
    pub to: u32,
    /// Its payload.
    pub bytes: u64,
    /// In the trace's own unit.
    time: f64,
}

impl Trace {
    /// The path of a CSV file, or nothing.
    pub(super) fn parse(text: &str, context: &Context) -> Result<Option<Self>, Refusal> {
        let read = || reader::read(parse::read(&context.folder.join(text.trim()), MOST_BYTES)?);
        (!text.is_empty()).then(read).transpose()
    }

    /// The cycle nearest to a message's time.
    pub fn start(&self, message: &Message, clock_mhz: f64) -> Cycle {
        let cycles = self.unit.map_or(1.0, |nanoseconds| nanoseconds * clock_mhz / 1000.0);
        Cycle((message.time * cycles).round() as u64)
    }

    /// An error about a line of the file.
    pub fn refuse(&self, line: u32, cause: &str, fix: &str) -> SettingError {
        SettingError::new("traffic.trace", format!("{}, line {line}: {cause}", self.file), fix)
    }

    pub(super) fn check(&self, clock_mhz: f64) -> Result<(), SettingError> {
        let late = self.messages.iter().find(|sent| self.start(sent, clock_mhz).0 > MOST_CYCLES);
        late.map_or(Ok(()), |message| {
            let cause = format!("its time lies beyond cycle {MOST_CYCLES}");
            Err(self.refuse(message.line, &cause, "count from the start of the trace"))
        })
    }
}

impl Serialize for Trace {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.file.serialize(serializer)
    }
}
