//! Which lines of an `opensm.conf` OpenSM would apply to a switch's ports, and why not the others.

use super::lines::{self, Line};
use super::value::{DROP, Value};
use super::{Choice, OpensmConf};
use crate::lanes::{MOST_ENTRIES, NO_LIFETIME, STALL_COUNTS};
use crate::packet::SERVICE_LEVELS;
use crate::scenario::Error;
use crate::{InputFile, SettingError};

/// The largest code that a port's field for a lifetime holds.
const LARGEST_CODE: u8 = 31;
/// The lanes that each value of `max_op_vls` allows, from 1.
const OPERATIONAL: [u8; 5] = [1, 2, 4, 8, 15];
/// The keys about lanes that do not start with `qos_`.
const KEYS: [&str; 7] = [
    "qos",
    "max_op_vls",
    "packet_life_time",
    "head_of_queue_lifetime",
    "leaf_head_of_queue_lifetime",
    "vl_stall_count",
    "leaf_vl_stall_count",
];

/// A line's value, and perhaps a remark on it.
type Parsed = Result<(Value, Option<&'static str>), Error>;
type Parse = fn(&Line) -> Parsed;

struct Reading {
    /// The lines about lanes that nothing has been decided for.
    lines: Vec<Line>,
    conf: OpensmConf,
}

pub(super) fn read(file: &InputFile) -> Result<OpensmConf, Error> {
    let mut lines = lines::read(file);
    lines.iter().try_for_each(check_spelling)?;
    let total = lines.len();
    lines.retain(|line| is_about_lanes(&line.key));
    if lines.is_empty() {
        let cause = format!("{file} has no line about lanes, such as `qos TRUE`");
        let fix = "name a file that OpenSM reads, and remove the `#` from the lines that you want";
        return Err(SettingError::new("--opensm-conf", cause, fix).into());
    }
    let conf = OpensmConf {
        file: file.to_string(),
        most_lanes: DROP,
        choices: Vec::new(),
        left_out: Vec::new(),
        remark: None,
        others: total - lines.len(),
    };
    let mut reading = Reading { lines, conf };
    reading.tables()?;
    reading.lifetimes()?;
    Ok(reading.finish())
}

fn is_about_lanes(key: &str) -> bool {
    key.starts_with("qos_") || KEYS.contains(&key)
}

/// OpenSM would pass over `QOS TRUE` or `qos=TRUE`, and the user would not know.
fn check_spelling(line: &Line) -> Result<(), Error> {
    let word = line.key.trim_start_matches(['-', '"', '\'']).to_ascii_lowercase();
    let meant = word.split(['=', ':', ',', ';', '"', '\'']).next().unwrap_or_default();
    if meant == line.key || !is_about_lanes(meant) {
        return Ok(());
    }
    let fix = "write the key in lower case, then a space and its value";
    let meant = Line { key: meant.escape_debug().to_string(), ..line.clone() };
    Err(meant.refuse(&line.key, "is no key to OpenSM", fix))
}

impl Reading {
    fn tables(&mut self) -> Result<(), Error> {
        let limit = self.take("max_op_vls");
        if let Some(line) = &limit {
            let code = usize::from(line.number("code for lanes", u8::MAX)?).min(OPERATIONAL.len());
            let no_lanes = || line.refuse("0", "allows no lane", "use 1 to 5");
            self.conf.most_lanes = OPERATIONAL[code.checked_sub(1).ok_or_else(no_lanes)?];
        }
        if !self.is_qos_on()? {
            if self.conf.most_lanes < DROP {
                let value = Value::Mapping((0..SERVICE_LEVELS as u8).map(|sl| sl % DROP).collect());
                let choice = Choice { key: "lanes.sl_to_lane", value, line: limit, remark: None };
                self.conf.choices.push(choice);
            }
            return Ok(());
        }
        let high = Value::Arbitration(vec![(0, 4)]);
        let low = Value::Arbitration((1..DROP).map(|lane| (lane, 4)).collect());
        let mapping = Value::Mapping((0..DROP).chain([7]).collect());
        let settings: [(_, _, Parse, _); 4] = [
            ("lanes.high", "vlarb_high", arbitration, high),
            ("lanes.low", "vlarb_low", arbitration, low),
            ("lanes.high_limit", "high_limit", high_limit, Value::Number(0)),
            ("lanes.sl_to_lane", "sl2vl", sl_to_lane, mapping),
        ];
        for (key, word, parse, value) in settings {
            if !self.choose(key, &format!("qos_swe_{word}"), &format!("qos_{word}"), parse)? {
                self.conf.choices.push(Choice { key, value, line: None, remark: None });
            }
        }
        Ok(())
    }

    /// A file with tables and no `qos` line is meant for `opensm --qos`.
    fn is_qos_on(&mut self) -> Result<bool, Error> {
        let is_qos = |line: &Line| line.key.starts_with("qos_") && !line.is_unset();
        let Some(switch) = self.take("qos") else {
            let is_meant = self.lines.iter().any(is_qos);
            self.conf.remark = is_meant.then_some("with no `qos` line, as `opensm --qos` would");
            return Ok(is_meant);
        };
        let is_on = switch.flag()?;
        if !is_on {
            let why = format!("`qos FALSE` on line {} turns it off", switch.place.line);
            let off = self.lines.extract_if(.., |line| is_qos(line));
            self.conf.left_out.extend(off.map(|line| (line, why.clone())));
            self.conf.remark = Some("with QoS off, for `qos FALSE`");
        }
        Ok(is_on)
    }

    /// The switch has one value for all ports, and takes that for ports which lead to hosts.
    fn lifetimes(&mut self) -> Result<(), Error> {
        let settings: [(_, _, Parse); 2] = [
            ("lanes.lifetime", "head_of_queue_lifetime", lifetime),
            ("lanes.stall_count", "vl_stall_count", stall_count),
        ];
        for (key, word, parse) in settings {
            self.choose(key, &format!("leaf_{word}"), word, parse)?;
        }
        Ok(())
    }

    /// Sets `key` from the first of two lines that the file has, and says whether it has either.
    fn choose(
        &mut self,
        key: &'static str,
        preferred: &str,
        general: &str,
        parse: Parse,
    ) -> Result<bool, Error> {
        let mut lines = [preferred, general].map(|word| self.take(word)).into_iter().flatten();
        let Some(line) = lines.next() else { return Ok(false) };
        let (value, remark) = parse(&line)?;
        self.conf.left_out.extend(lines.map(|other| (other, format!("{line}, comes first"))));
        self.conf.choices.push(Choice { key, value, line: Some(line), remark });
        Ok(true)
    }

    /// The line that sets `key`: the last of several.
    fn take(&mut self, key: &str) -> Option<Line> {
        let mut lines: Vec<_> = self.lines.extract_if(.., |line| line.key == key).collect();
        let last = lines.pop()?;
        let why = format!("line {} sets it again", last.place.line);
        let earlier = lines.into_iter().filter(|line| !line.is_unset());
        self.conf.left_out.extend(earlier.map(|line| (line, why.clone())));
        (!last.is_unset()).then_some(last)
    }

    fn finish(mut self) -> OpensmConf {
        for line in self.lines.into_iter().filter(|line| !line.is_unset()) {
            let why = why_unused(&line.key).into();
            self.conf.left_out.push((line, why));
        }
        self.conf.left_out.sort_by_key(|(line, _)| line.place.line);
        self.conf
    }
}

fn why_unused(key: &str) -> &'static str {
    match key {
        "packet_life_time" => "the switch times only the head of each queue",
        "qos_policy_file" => "policies are not read",
        "qos_max_vls" | "qos_swe_max_vls" => "OpenSM limits lanes by max_op_vls alone",
        _ if key.starts_with("qos_ca_") => "it is for adapters",
        _ if key.starts_with("qos_rtr_") => "it is for routers",
        _ if key.starts_with("qos_sw0_") => "it is for port 0",
        _ => "OpenSM 3.3 has no such key",
    }
}

fn arbitration(line: &Line) -> Parsed {
    let mut entries = line.entries(DROP - 1)?;
    let remark = (entries.len() > MOST_ENTRIES).then_some("cut to 64 entries");
    entries.truncate(MOST_ENTRIES);
    Ok((Value::Arbitration(entries), remark))
}

fn sl_to_lane(line: &Line) -> Parsed {
    let mut lanes = line.lanes(DROP)?;
    let remark = match lanes.len() {
        ..SERVICE_LEVELS => Some("the SLs that it omits take lane 0"),
        SERVICE_LEVELS => None,
        _ => Some("cut to 16 SLs"),
    };
    lanes.resize(SERVICE_LEVELS, 0);
    Ok((Value::Mapping(lanes), remark))
}

fn high_limit(line: &Line) -> Parsed {
    Ok((Value::Number(line.number("limit", u8::MAX)?), None))
}

fn lifetime(line: &Line) -> Parsed {
    let code = line.number("lifetime code", LARGEST_CODE)?.min(NO_LIFETIME);
    Ok((Value::Number(code), (code == NO_LIFETIME).then_some("which is off")))
}

fn stall_count(line: &Line) -> Parsed {
    Ok((Value::Number(line.number("stall count", *STALL_COUNTS.end())?), None))
}
