//! The service levels of paths, from `saquery -p` or from lines of a GUID, a LID and an SL.

use std::collections::HashMap;

use crosslane_spec::Lid;
use crosslane_spec::packet::SERVICE_LEVELS;
use crosslane_spec::scenario::Scenario;
use itertools::Itertools;

use super::Dump;
use super::paths::PathLevels;
use crate::files::lines::{Doubt, Line, Strays, Text, hex_digits, pattern};
use crate::{Error, Host, Topology};

const PATH: &str = "a field such as `sl....0x2`, or a path such as `0x0002c90300000001 12 0`";
const FIELDS: [&str; 3] = ["slid", "dlid", "sl"];

pub(super) fn read(topology: &mut Topology, scenario: &Scenario) -> Result<PathLevels, Error> {
    let hosts = || topology.hosts.iter().zip(0..);
    let adapters =
        hosts().flat_map(|(host, index)| adapter_guids(host).map(move |guid| (guid, index)));
    let mut reader = Reader {
        levels: PathLevels::new(topology),
        by_lid: hosts()
            .flat_map(|(host, index)| host.lids().map(move |lid| (lid, index)))
            .collect(),
        by_guid: adapters.into_group_map(),
        strays: Strays::default(),
    };
    reader.by_guid.extend(hosts().map(|(host, index)| (host.guid, vec![index])));
    if scenario.fabric.path_sl.is_empty() {
        return Ok(reader.levels);
    }
    for text in Dump::PathSl.texts(scenario) {
        reader.read(&text)?;
    }
    let Reader { levels, strays, .. } = reader;
    if levels.is_empty() {
        return Err(Dump::PathSl.missing(scenario));
    }

    let (mut unlisted, mut unused) = (Doubt::default(), Doubt::default());
    for (source, destination) in levels.unlisted_pairs() {
        unlisted.note(|| {
            format!("{} to {}", topology.hosts[source].name, topology.hosts[destination].name)
        });
    }
    levels.unused_lids().for_each(|lid| unused.note(|| lid.to_string()));
    topology.warnings.extend(itertools::chain!(
        strays.warning(),
        unlisted.warning("pairs with no path in the dumps, which are assumed to use SL 0"),
        unused.warning("LIDs to which no path leads, and which so go unchecked"),
    ));
    Ok(levels)
}

/// If the topology does not tell an adapter's GUID, it is its port's less the port's number.
fn adapter_guids(host: &Host) -> impl Iterator<Item = u64> {
    let below = [1, 2].into_iter().filter_map(|port| host.guid.checked_sub(port));
    host.adapter.into_iter().chain(below.filter(|_| host.adapter.is_none()))
}

struct Reader {
    levels: PathLevels,
    by_lid: HashMap<Lid, usize>,
    /// A port's GUID stands for its host, and an adapter's for all of its hosts.
    by_guid: HashMap<u64, Vec<usize>>,
    strays: Strays,
}

/// A record's first line, and its [`FIELDS`] so far.
type Record<'a> = (Line<'a>, [Option<(Line<'a>, &'a str)>; 3]);

impl Reader {
    fn read(&mut self, text: &Text) -> Result<(), Error> {
        let looks = pattern!(r"^[sd]?l(id)?(\s|\.|$)|^\S+\s+[0-9]+\s+\S+$|PathRecord");
        let mut record: Option<Record> = None;
        for line in text.lines() {
            if line.text.eq_ignore_ascii_case("PathRecord dump:") {
                self.record(record.replace((line, [None; 3])))?;
            } else if hex_digits(line.text).is_some() || line.text.starts_with('*') {
                self.row(line)?;
            } else if let Some((name, value)) = line.text.split_once("..")
                && let Some((_, fields)) = &mut record
            {
                let place = FIELDS.iter().position(|field| field.eq_ignore_ascii_case(name));
                let value = (line, value.trim_start_matches('.'));
                if place.is_some_and(|place| fields[place].replace(value).is_some()) {
                    return Err(line.refuse(format!("this path has a `{name}` already")));
                }
            } else {
                self.strays.pass(line, looks, PATH)?;
            }
        }
        self.record(record)
    }

    fn record(&mut self, record: Option<Record>) -> Result<(), Error> {
        let Some((header, fields)) = record else { return Ok(()) };
        let [Some(slid), Some(dlid), Some(sl)] = fields else {
            return Err(header.refuse("this path lacks one of `slid`, `dlid` and `sl`"));
        };
        let lid = |(line, field): (Line, _)| line.number(field, "a LID").map(Lid);
        let (slid, dlid, sl) = (lid(slid)?, lid(dlid)?, level(sl.0, sl.1)?);
        if let Some(&source) = self.by_lid.get(&slid) {
            self.levels.allow(Some(source), dlid, sl);
        }
        Ok(())
    }

    fn row(&mut self, line: Line) -> Result<(), Error> {
        let fields = line.text.split_whitespace().take_while(|field| !field.starts_with('#'));
        let (source, dlid, sl) = fields.collect_tuple().ok_or_else(|| line.unreadable(PATH))?;
        let (dlid, sl) = (Lid(line.number(dlid, "a LID")?), level(line, sl)?);
        if source == "*" {
            self.levels.allow(None, dlid, sl);
        } else if let Some(hosts) = self.by_guid.get(&line.hex(source, "a GUID")?) {
            hosts.iter().for_each(|&host| self.levels.allow(Some(host), dlid, sl));
        }
        Ok(())
    }
}

fn level(line: Line, field: &str) -> Result<u8, Error> {
    let sl = line.number(field, "").ok().filter(|&sl: &u8| usize::from(sl) < SERVICE_LEVELS);
    sl.ok_or_else(|| line.misfit(field, "a service level, from 0 to 15"))
}
