//! Flows that start and stop.

use std::fmt;

use serde::{Serialize, Serializer};

use super::amounts::{self, MOST_BYTES};
use super::error::Refusal;
use super::sections::MOST_CYCLES;
use super::{HostName, parse};
use crate::SettingError;

const FORM: &str =
    "write one as \"1>3 rate=0.5 start=1000 stop=9000\"; a shell needs the quotes too";
/// A slower flow would send less than a word in a million cycles.
const LEAST_RATE: f64 = 1e-6;

/// Evenly paced traffic from one host to another, written `1>3 rate=0.5 start=1000 stop=9000`.
#[derive(Clone, Debug, PartialEq)]
pub struct TimedFlow {
    /// The sender.
    pub from: HostName,
    /// The receiver.
    pub to: HostName,
    /// The share of its sender's link that it offers while it is on, unless that is the default.
    pub rate: Option<f64>,
    /// It ends when it has sent this many bytes of payload.
    pub size: Option<u64>,
    /// Its first cycle.
    pub start: u64,
    /// The first cycle in which it sends no more.
    pub stop: Option<u64>,
    /// From its start it is on for this many cycles,
    pub on: Option<u64>,
    /// and off for this many, in turn.
    pub off: Option<u64>,
}

impl TimedFlow {
    /// Its rate in a scenario of this `load`. A flow with a size is in a hurry.
    pub fn rate_at(&self, load: f64) -> f64 {
        self.rate.unwrap_or(if self.size.is_some() { 1.0 } else { load })
    }

    /// Whether it comes to an end.
    pub fn is_finite(&self) -> bool {
        self.size.is_some() || self.stop.is_some()
    }

    pub(super) fn parse_list(text: &str) -> Result<Vec<Self>, Refusal> {
        parse::items(text).map(Self::parse).collect()
    }

    fn parse(text: &str) -> Result<Self, Refusal> {
        let malformed = || Refusal::new(format!("`{text}` is not a flow"), FORM);
        // A name may have spaces, so the settings start with the word before the first `=`.
        let (ends, settings) = match text.split_once('=') {
            Some((head, _)) => text.split_at(head.trim_end().rfind(' ').ok_or_else(malformed)?),
            None => (text, ""),
        };
        let ends = ends.split_once('>').map(|(from, to)| [from.trim(), to.trim()]);
        let [from, to] = ends.filter(|ends| !ends.contains(&"")).ok_or_else(malformed)?;
        let (mut rate, mut size, mut start, mut stop, mut on, mut off) = Default::default();
        let settings = settings.replace('=', " = ");
        for setting in Vec::from_iter(settings.split_whitespace()).chunks(3) {
            let &[name, "=", value] = setting else { return Err(malformed()) };
            let is_repeated = match name {
                "rate" => Option::replace(&mut rate, parse::real(value)?).is_some(),
                "size" => Option::replace(&mut size, amounts::bytes(value)?).is_some(),
                "start" => Option::replace(&mut start, parse::whole(value)?).is_some(),
                "stop" => Option::replace(&mut stop, parse::whole(value)?).is_some(),
                "on" => Option::replace(&mut on, parse::whole(value)?).is_some(),
                "off" => Option::replace(&mut off, parse::whole(value)?).is_some(),
                _ => {
                    let cause = format!("in `{text}`, `{name}` is unknown");
                    return Err(Refusal::new(cause, "use rate, size, start, stop, on or off"));
                }
            };
            if is_repeated {
                return Err(Refusal::new(format!("`{text}` sets {name} twice"), "keep one"));
            }
        }
        let (from, to, start) = (from.into(), to.into(), start.unwrap_or(0));
        Ok(Self { from, to, rate, size, start, stop, on, off })
    }

    pub(super) fn check(&self, load: f64) -> Result<(), SettingError> {
        let refuse = |cause: &str, fix: &str| {
            Err(SettingError::new("traffic.schedule", format!("`{self}` {cause}"), fix))
        };
        let times = [Some(self.start), self.stop, self.on, self.off];
        if !(LEAST_RATE..=1.0).contains(&self.rate_at(load)) {
            let fix = format!("use a share of its sender's link, from {LEAST_RATE} to 1");
            refuse(&format!("has a rate of {}", self.rate_at(load)), &fix)
        } else if self.size.is_some_and(|size| !(1..=MOST_BYTES).contains(&size)) {
            refuse("has a size that is out of range", "use 1 byte to 1TiB")
        } else if times.into_iter().flatten().any(|cycles| cycles > MOST_CYCLES) {
            refuse("has a time that is out of range", &format!("use 0 to {MOST_CYCLES} cycles"))
        } else if self.stop.is_some_and(|stop| stop <= self.start) {
            refuse("stops before it has sent anything", "give it a stop after its start")
        } else if self.on.is_some() != self.off.is_some() || [self.on, self.off].contains(&Some(0))
        {
            refuse("is not on and off in turn", "give both `on` and `off` 1 cycle or more")
        } else {
            Ok(())
        }
    }
}

impl fmt::Display for TimedFlow {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { from, to, rate, size, start, stop, on, off } = self;
        write!(f, "{from}>{to}")?;
        rate.iter().try_for_each(|rate| write!(f, " rate={rate}"))?;
        let start = &Some(*start).filter(|&start| start > 0);
        [("size", size), ("start", start), ("stop", stop), ("on", on), ("off", off)]
            .into_iter()
            .filter_map(|(name, value)| Some((name, (*value)?)))
            .try_for_each(|(name, value)| write!(f, " {name}={value}"))
    }
}

impl Serialize for TimedFlow {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scenario::{Pattern, Scenario};

    fn scenario(flows: &str) -> Result<Scenario, String> {
        Scenario::from_toml(&format!("traffic.schedule = [{flows}]")).map_err(|e| e.to_string())
    }

    #[test]
    fn a_schedule_selects_its_pattern_and_reads_back_exactly() {
        let flows =
            "'node 1 HCA > 3 rate = 0.25 size=1.5KiB start=1e3 stop=9000 on=5 off=7', '2>3'";
        let scenario = scenario(flows).unwrap();
        assert_eq!(scenario.traffic.pattern, Pattern::Schedule);
        let expected = TimedFlow {
            from: HostName::Name("node 1 HCA".into()),
            to: HostName::Number(3),
            rate: Some(0.25),
            size: Some(1536),
            start: 1000,
            stop: Some(9000),
            on: Some(5),
            off: Some(7),
        };
        assert_eq!(scenario.traffic.schedule[0], expected);
        assert_eq!(Scenario::from_toml(&scenario.to_toml()), Ok(scenario));
    }

    #[test]
    fn a_flow_that_makes_no_sense_is_refused() {
        for (flow, cause) in [
            ("1 rate=1", "is not a flow"),
            ("1> rate=1", "is not a flow"),
            ("1>2 rate=", "is not a flow"),
            ("1>2 rate=1 fast", "is not a flow"),
            ("1>2 begin=1", "`begin` is unknown"),
            ("1>2 stop=5 stop=6", "sets stop twice"),
            ("1>2 rate=0", "has a rate of 0"),
            ("1>2 rate=1.1", "has a rate of 1.1"),
            ("1>2 size=0", "1 byte to 1TiB"),
            ("1>2 size=1M", "not a number of bytes"),
            ("1>2 start=1e13", "time that is out of range"),
            ("1>2 start=5 stop=5", "stops before"),
            ("1>2 on=5", "not on and off"),
            ("1>2 on=0 off=5", "not on and off"),
        ] {
            let error = scenario(&format!("'{flow}'")).unwrap_err();
            assert!(error.contains(cause) && error.starts_with("scenario:1"), "{flow}: {error}");
        }
    }
}
