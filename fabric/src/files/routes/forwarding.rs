//! Forwarding tables, as OpenSM, `dump_fts` and `ibroute` print them.

use std::collections::HashMap;
use std::sync::Arc;

use crosslane_spec::limits;
use crosslane_spec::scenario::Scenario;
use crosslane_spec::tables::NO_ROUTE;

use super::Dump;
use super::owners::Owners;
use crate::files::lines::{Doubt, Line, Strays, Text, hex_digits, pattern};
use crate::{Error, Topology};

const ROW: &str = "a row such as `0x001a 007`, or a table's first line, with its switch's GUID";
/// The LIDs in one management packet.
const BLOCK: usize = 64;

/// One switch's table, as one dump has it.
struct Table<'a> {
    header: Line<'a>,
    guid: u64,
    /// The last LID, if the header is a diagnostic tool's.
    top: Option<usize>,
    ports: Vec<u8>,
}

#[derive(Default)]
struct Reader {
    owners: Owners,
    strays: Strays,
    repeated: Doubt,
}

/// The table of each switch.
pub(super) fn read(topology: &mut Topology, scenario: &Scenario) -> Result<Vec<Arc<[u8]>>, Error> {
    let index_of: HashMap<_, _> =
        topology.switches.iter().map(|switch| switch.guid).zip(0..).collect();
    let mut found = vec![None; topology.switches.len()];
    let (mut reader, mut foreign, mut tops) = (Reader::default(), Doubt::default(), Vec::new());
    for text in Dump::Tables.texts(scenario) {
        for table in reader.tables(&text)? {
            let Some(&switch): Option<&usize> = index_of.get(&table.guid) else {
                foreign.note(|| format!("{:#018x} at {}", table.guid, table.header.place()));
                continue;
            };
            tops.extend(table.top);
            let (place, ports) = found[switch].get_or_insert((table.header.place(), Vec::new()));
            if let Err(lid) = merge(ports, &table.ports) {
                let name = &topology.switches[switch].name;
                return Err(table.header.refuse(format!(
                    "this table of {name} and the one at {place} differ for LID {lid}; \
                     give only one of them"
                )));
            }
        }
    }
    if found.iter().all(Option::is_none) {
        return Err(Dump::Tables.missing(scenario));
    }

    let mut lacking = Doubt::default();
    for (switch, _) in topology.switches.iter().zip(&found).filter(|(_, table)| table.is_none()) {
        lacking.note(|| switch.name.clone());
    }
    let tables = found.into_iter().map(|table| table.map(|(_, ports)| ports).unwrap_or_default());
    let tables: Vec<Arc<[u8]>> = tables.map(Arc::from).collect();
    reader.owners.apply(topology);
    let is_cut = |&top: &usize| top % BLOCK == 0 && tables.iter().all(|table| table.len() <= top);
    let cut = tops.into_iter().find(is_cut).map(|top| {
        format!(
            "no table has LID {top}: dump_fts leaves out the top LID when that is a multiple of \
             {BLOCK}, so the fabric may well route it; check opensm-lfts.dump instead"
        )
    });
    topology.warnings.extend(itertools::chain!(
        reader.strays.warning(),
        reader.repeated.warning("rows that change an earlier row of their table, and replace it"),
        foreign.warning("tables of switches that the topology lacks"),
        lacking.warning("switches with no table in the dumps, which then route nothing"),
        cut,
    ));
    Ok(tables)
}

/// Adds the rows of `more`, or gives a LID for which the two differ.
fn merge(ports: &mut Vec<u8>, more: &[u8]) -> Result<(), usize> {
    ports.resize(ports.len().max(more.len()), NO_ROUTE);
    for (lid, (known, &port)) in ports.iter_mut().zip(more).enumerate() {
        match (*known, port) {
            (NO_ROUTE, _) => *known = port,
            (known, port) if port != known && port != NO_ROUTE => return Err(lid),
            _ => {}
        }
    }
    Ok(())
}

impl Reader {
    fn tables<'a>(&mut self, text: &'a Text) -> Result<Vec<Table<'a>>, Error> {
        let header = pattern!(
            r"^(?:Unicast\s+lids\s+(?:\[0x\S+-(0x\S+)\])?.*?\sguid|\S*dump_ucast_routes:\s+Switch)",
            r"\s+(0x[0-9a-f]+)(?:\s|$)",
        );
        let heading = pattern!(r"^(Lid\s+Out\s+Destination|Port\s+Info|LID\s+:\s+Port.*)$");
        let footer = pattern!(r"^[0-9]+\s+(valid\s+)?m?lids\s+dumped$");
        let looks = pattern!(r"cast\s+lids|guid\s+0x|^\S+\s+[0-9]{3}(\s|$)");
        let (mut tables, mut is_open, mut is_multicast) = (Vec::<Table>::new(), false, false);
        for line in text.lines() {
            if hex_digits(line.text).is_some() && !is_multicast {
                let table = tables.last_mut().filter(|_| is_open);
                self.row(
                    line,
                    table.ok_or_else(|| line.refuse("this row is in no switch's table"))?,
                )?;
            } else if let Some(fields) = header.captures(line.text) {
                let top = fields.get(1).map(|top| line.hex(top.as_str(), "a LID")).transpose()?;
                let guid = line.hex(&fields[2], "a GUID")?;
                tables.push(Table { header: line, guid, top, ports: Vec::new() });
                (is_open, is_multicast) = (true, false);
            } else if line.text.starts_with("Multicast mlids") {
                is_multicast = true;
            } else if footer.is_match(line.text) {
                (is_open, is_multicast) = (false, false);
            } else if !is_multicast && !heading.is_match(line.text) {
                self.strays.pass(line, looks, ROW)?;
            }
        }
        Ok(tables)
    }

    fn row(&mut self, line: Line, Table { ports, .. }: &mut Table) -> Result<(), Error> {
        let mut fields = line.text.split_whitespace().filter(|&field| field != ":");
        let (field, port) = fields.next().zip(fields.next()).ok_or_else(|| line.unreadable(ROW))?;
        let lid: usize = line.hex(field, "a LID")?;
        if lid >= limits::LIDS {
            return Err(line.misfit(field, "a unicast LID"));
        }
        let port = if port == "UNREACHABLE" { NO_ROUTE } else { line.decimal(port, "a port")? };
        if port == NO_ROUTE {
            return Ok(());
        }
        ports.resize(ports.len().max(lid + 1), NO_ROUTE);
        if ![NO_ROUTE, port].contains(&std::mem::replace(&mut ports[lid], port)) {
            self.repeated.note(|| format!("LID {lid} at {}", line.place()));
        }
        self.owners.note(lid, line.text);
        Ok(())
    }
}
