//! SL-to-lane tables, as OpenSM and `smpquery sl2vl` print them, or as ibdmchk takes them.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use crosslane_spec::packet::SERVICE_LEVELS;
use crosslane_spec::scenario::Scenario;
use crosslane_spec::tables::LevelLanes;
use crosslane_spec::{Lane, Lid, Port, SwitchConfig};
use itertools::{Itertools, chain, iproduct};

use super::Dump;
use crate::files::lines::{Doubt, Line, Strays, Text, hex_digits, pattern};
use crate::{End, Error, Topology};

const ROW: &str = "an input, an output and 16 lanes, or a table's first line";
/// Where OpenSM puts SL 15, since lane 15 is for management.
const LANE_OF_SL_15: u8 = 7;

pub(super) struct Lanes {
    pub switches: Vec<Option<Arc<[LevelLanes]>>>,
    pub hosts: Vec<LevelLanes>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Owner {
    Switch(usize),
    Host(usize),
    /// A node that the topology lacks.
    Other,
}

/// Every table. `used` has a bit for each service level that a path has.
pub(super) fn read(
    topology: &mut Topology,
    scenario: &Scenario,
    used: u16,
) -> Result<Lanes, Error> {
    let config = &scenario.switch;
    let mut reader = Reader::new(topology);
    for text in Dump::Sl2vl.texts(scenario) {
        reader.read(&text)?;
    }
    let is_given = !scenario.fabric.sl2vl.is_empty();
    if is_given && reader.rows.is_empty() {
        return Err(Dump::Sl2vl.missing(scenario));
    }

    let after_reset = config.default_lanes();
    // A level that no path has must not ask for more lanes.
    let trimmed = |lanes: &LevelLanes| -> LevelLanes {
        let is_kept = |sl: usize| {
            used >> sl & 1 == 1 || lanes[sl].is_none_or(|lane| lane.index() < config.lanes)
        };
        std::array::from_fn(|sl| if is_kept(sl) { lanes[sl] } else { after_reset[sl] })
    };
    let assumed = assumed(config);
    let row = |key| trimmed(reader.rows.get(&key).unwrap_or(&assumed));
    let (mut lacking, mut distinct) = (Doubt::default(), HashSet::<Arc<[LevelLanes]>>::new());
    let switches = topology.switches.iter().enumerate().map(|(index, switch)| {
        let ports = (0..switch.links.len()).map(Port::at);
        let turns = iproduct!(ports.clone(), ports);
        let key = |(input, output): (Port, Port)| (Owner::Switch(index), input.0, output.0);
        let is_cabled = |port| topology.link(End { switch: index, port }).is_some();
        let mut cabled = turns
            .clone()
            .filter(|&(input, output)| input != output && is_cabled(input) && is_cabled(output));
        if is_given
            && let Some((input, output)) =
                cabled.find(|&turn| !reader.rows.contains_key(&key(turn)))
        {
            lacking.note(|| format!("{} from port {input} to {output}", switch.name));
        }
        let table: Arc<[_]> = turns.map(key).map(row).collect();
        distinct.insert(table.clone());
        distinct
            .get(&table)
            .filter(|table| table.iter().any(|lanes| *lanes != after_reset))
            .cloned()
    });
    let lanes = Lanes {
        switches: switches.collect(),
        hosts: (0..topology.hosts.len()).map(|host| row((Owner::Host(host), 0, 0))).collect(),
    };
    let about = "switches that lack an SL-to-lane table, for which the default is assumed";
    topology.warnings.extend(chain!(reader.strays.warning(), lacking.warning(about)));
    Ok(lanes)
}

/// The scenario's table, or else OpenSM's default, which gives each level a lane of its own.
fn assumed(config: &SwitchConfig) -> LevelLanes {
    match config.lane_rules.sl_to_lane {
        Some(_) => config.default_lanes(),
        None => std::array::from_fn(|sl| data_lane(sl as u8).or(Some(Lane(LANE_OF_SL_15)))),
    }
}

fn data_lane(number: u8) -> Option<Lane> {
    Some(Lane(number)).filter(|&lane| lane != Lane::VL15)
}

struct Reader {
    by_guid: HashMap<u64, Owner>,
    by_lid: HashMap<Lid, Owner>,
    /// By owner, input and output. A host has one, from 0 to 0.
    rows: HashMap<(Owner, u8, u8), LevelLanes>,
    strays: Strays,
}

impl Reader {
    fn new(Topology { switches, hosts, .. }: &Topology) -> Self {
        let switches =
            switches.iter().zip(0..).map(|(at, index)| (at.guid, at.lid, Owner::Switch(index)));
        let hosts = hosts.iter().zip(0..).map(|(at, index)| (at.guid, at.lid, Owner::Host(index)));
        let (by_guid, by_lid) =
            chain!(hosts, switches).map(|(guid, lid, owner)| ((guid, owner), (lid, owner))).unzip();
        Self { by_guid, by_lid, rows: HashMap::new(), strays: Strays::default() }
    }

    fn read(&mut self, text: &Text) -> Result<(), Error> {
        let dumped = pattern!(r"^(?:Switch|Channel\s+Adapter|Router)\s+(0x\S+),\s+base\s+LID");
        let queried = pattern!(r"^#\s*SL2VL\s+table:(?:\s+Lid\s+(\S+))?");
        let looks = pattern!(r"base\s+LID|0x[0-9a-f]{16}|([0-9]+[\s|]+){8}");
        let mut owner = None;
        for line in text.lines() {
            let fields = line.text.split(|next: char| next.is_whitespace() || ":,|".contains(next));
            let mut fields = fields.filter(|field| !["", "ports", "in", "out"].contains(field));
            if hex_digits(line.text).is_some() {
                let owner = self.owner(line, fields.next().unwrap_or_default())?;
                self.row(line, owner, fields.collect())?;
            } else if line.text.starts_with(|next: char| next.is_ascii_digit())
                || line.text.starts_with("ports:")
            {
                let owner = owner.ok_or_else(|| line.refuse("this row is in no node's table"))?;
                self.row(line, owner, fields.collect())?;
            } else if let Some(fields) = dumped.captures(line.text) {
                owner = Some(self.owner(line, &fields[1])?);
            } else if let Some(fields) = queried.captures(line.text) {
                let fix = "this does not tell whose table it is; give smpquery the node's LID";
                let lid =
                    line.number(fields.get(1).ok_or_else(|| line.refuse(fix))?.as_str(), "a LID")?;
                owner = Some(*self.by_lid.get(&Lid(lid)).unwrap_or(&Owner::Other));
            } else {
                self.strays.pass(line, looks, ROW)?;
            }
        }
        Ok(())
    }

    fn owner(&self, line: Line, guid: &str) -> Result<Owner, Error> {
        Ok(*self.by_guid.get(&line.hex(guid, "a GUID")?).unwrap_or(&Owner::Other))
    }

    fn row(&mut self, line: Line, owner: Owner, fields: Vec<&str>) -> Result<(), Error> {
        let [input, output, entries @ ..] = &fields[..] else { return Err(line.unreadable(ROW)) };
        let mut numbers = Vec::new();
        for entry in entries {
            match (line.number::<u8>(entry, "a lane")?, hex_digits(entry)) {
                (pair, Some(_)) => numbers.extend([pair >> 4, pair & 15]),
                (lane @ ..16, None) => numbers.push(lane),
                _ => return Err(line.misfit(entry, "a lane, from 0 to 15")),
            }
        }
        let lanes = numbers.into_iter().map(data_lane).collect_array::<SERVICE_LEVELS>();
        let lanes = lanes.ok_or_else(|| line.unreadable(ROW))?;
        let key = (owner, line.decimal(input, "a port")?, line.decimal(output, "a port")?);
        if owner != Owner::Other && *self.rows.entry(key).or_insert(lanes) != lanes {
            return Err(line.refuse("an earlier row gives these ports other lanes; give only one"));
        }
        Ok(())
    }
}
