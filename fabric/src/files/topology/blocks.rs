//! `ibnetdiscover`'s usual form, a block of links for each node. ibsim's files are the same
//! without the comments and the GUIDs.

use std::collections::HashSet;

use regex::{Captures, Match};

use super::read_speed;
use super::wiring::{Cable, Identity, Node, Socket, Wiring};
use crate::Error;
use crate::files::lines::{Doubt, Line, Strays, Text, pattern};
use crate::shapes::{FIRST_ADAPTER_GUID, FIRST_SWITCH_GUID};

const NODE: &str = r#"a node such as `Switch 36 "S-0002c90200000001"`, or one of its links"#;
const LINK: &str = r#"a link such as `[1] "S-0002c90200000001"[3] # "name" lid 4 4xQDR`"#;

pub(super) fn read<'a>(text: &'a Text) -> Result<Wiring<'a>, Error> {
    let header = pattern!(r#"^(Switch|Ca|Hca|Rt)\s+([0-9]+)\s+"([^"]+)"\s*(?:#\s*(.*))?$"#);
    let setting = pattern!(r"^(vendid|devid|sysimgguid|switchguid|caguid|rtguid)=(0x[0-9a-f]+)");
    let title = pattern!(r"^(Non-Chassis Nodes$|Chassis [0-9]+|Hostname:)");
    let looks =
        pattern!(r#"^\[\S*[0-9]\]|"[SHR]-[0-9a-f]|\]\s*"|"\[|^(Switch|Ca|Hca|Rt)\s.*"|^include\s"#);

    let mut reader = Reader {
        wiring: Wiring::default(),
        next_switch: FIRST_SWITCH_GUID,
        next_adapter: FIRST_ADAPTER_GUID,
        undescribed: Doubt::default(),
    };
    let (mut strays, mut node, mut links) = (Strays::default(), None, Vec::new());
    for line in text.lines() {
        if let Some(fields) = header.captures(line.text) {
            node = Some(reader.node(line, &fields)?);
        } else if let Some(fields) = setting.captures(line.text) {
            node = None;
            match &fields[1] {
                "switchguid" => reader.next_switch = line.hex(&fields[2], "a GUID")?,
                "caguid" | "rtguid" => reader.next_adapter = line.hex(&fields[2], "a GUID")?,
                _ => {}
            }
        } else if pattern!(r"^\[[^@\s]*\]").is_match(line.text) {
            links
                .push((line, node.ok_or_else(|| line.refuse("this link follows no node's line"))?));
        } else if !title.is_match(line.text) {
            strays.pass(line, looks, NODE)?;
        }
    }
    // A link may name a node that is described further down.
    let links: Vec<_> = links
        .into_iter()
        .map(|(line, node)| Ok((line, reader.link(line, node)?)))
        .collect::<Result<_, Error>>()?;

    let (listed, mut one_sided): (HashSet<_>, _) =
        (links.iter().map(|(_, [near, _])| near).collect(), Doubt::default());
    for (line, _) in links.iter().filter(|(_, [_, far])| !listed.contains(far)) {
        one_sided.note(|| line.place().to_string());
    }
    let Reader { mut wiring, undescribed, .. } = reader;
    wiring.warnings.extend(itertools::chain!(
        strays.warning(),
        one_sided.warning("links that are listed from one end only"),
        undescribed.warning("switches with no block of their own, which may have more links"),
    ));
    Ok(wiring)
}

struct Reader<'a> {
    wiring: Wiring<'a>,
    /// The GUIDs of the next nodes, if their ids do not tell.
    next_switch: u64,
    next_adapter: u64,
    undescribed: Doubt,
}

impl<'a> Reader<'a> {
    fn node(&mut self, line: Line, fields: &Captures) -> Result<usize, Error> {
        let (is_switch, id) = (fields[1].eq_ignore_ascii_case("switch"), &fields[3]);
        let ports = fields[2].parse().ok().filter(|ports| (1..u8::MAX).contains(ports));
        let ports = ports.ok_or_else(|| line.misfit(&fields[2], "a number of ports up to 254"))?;
        let comment = fields.get(4).map_or("", |comment| comment.as_str());
        let own = pattern!(r"^(.*?)\s*(?:base|enhanced)\s+port\s+0\s+lid\s+(\S+)\s+lmc\s+\S+$");
        let own = own.captures(comment);
        let name = own.as_ref().map_or(comment, |own| &own[1]);
        let name =
            pattern!(r#"^"(.*)""#).captures(name).map_or(name, |quoted| quoted.extract::<1>().1[0]);

        let (next, step) = match is_switch {
            true => (&mut self.next_switch, 1),
            false => (&mut self.next_adapter, 1 + u64::from(ports)),
        };
        let guid = Some(guid_in(id).unwrap_or(*next));
        *next = next.wrapping_add(step);
        let name = if fields.get(4).is_some() { name } else { id }.into();
        let node = self.wiring.node(id, Node { is_switch, name, guid, ports: Some(ports) });
        let lid = lid(line, own.and_then(|own| own.get(2)))?;
        self.wiring.identify(Socket { node, port: 0 }, Identity { lid, ..Identity::default() });
        Ok(node)
    }

    fn link(&mut self, line: Line<'a>, node: usize) -> Result<[Socket; 2], Error> {
        let ends = pattern!(
            r"^\[(?<port>[0-9]+)\](?:\[ext\s[0-9]+\])?\s*(?:\((?<guid>[0-9a-f]+)\))?\s*",
            r#""(?<id>[^"]+)"\s*\[(?<far_port>[0-9]+)\](?:\[ext\s[0-9]+\])?\s*"#,
            r"(?:\((?<far_guid>[0-9a-f]+)\))?\s*(?:[swe]=[0-9]+\s*)*(?:#\s*(?<comment>.*))?$",
        );
        let facts = pattern!(
            r#"^(?:lid\s+(?<lid>\S+)\s+lmc\s+(?<lmc>[0-7])\s+)?"(?<far_name>.*)""#,
            r"\s+lid\s+(?<far_lid>\S+)(?:\s+(?<speed>\S+)[^\x22]*)?$",
        );
        let ends = ends.captures(line.text).ok_or_else(|| line.unreadable(LINK))?;
        let comment = ends.name("comment").map_or("", |comment| comment.as_str());
        let facts = facts.captures(comment);
        if facts.is_none() && comment.contains('"') {
            return Err(line.unreadable(LINK));
        }
        let fact = |name| facts.as_ref()?.name(name);
        let guid = |name| ends.name(name).map(|guid| line.hex(guid.as_str(), "a GUID")).transpose();

        let far = self.far_node(line, &ends["id"], fact("far_name"))?;
        let far = self.wiring.socket(line, far, &ends["far_port"])?;
        let addressed =
            if self.wiring.nodes[far.node].is_switch { Socket { port: 0, ..far } } else { far };
        let identity =
            Identity { guid: guid("far_guid")?, lid: lid(line, fact("far_lid"))?, lmc: 0 };
        self.wiring.identify(addressed, identity);

        let near = self.wiring.socket(line, node, &ends["port"])?;
        let lmc = fact("lmc").map_or(Ok(0), |lmc| line.decimal(lmc.as_str(), "an LMC"))?;
        self.wiring
            .identify(near, Identity { guid: guid("guid")?, lid: lid(line, fact("lid"))?, lmc });

        let speed = fact("speed").map_or(Ok(None), |speed| read_speed(line, speed.as_str()))?;
        self.wiring.join(line, [near, far], Cable { speed, delay: None })?;
        Ok([near, far])
    }

    /// The node that a link leads to. Without a block, it is known only by its id.
    fn far_node(&mut self, line: Line, id: &str, name: Option<Match>) -> Result<usize, Error> {
        if let Some(&node) = self.wiring.ids.get(id) {
            return Ok(node);
        }
        let guid = guid_in(id).ok_or_else(|| line.misfit(id, "a node of this file"))?;
        let (is_switch, name) = (id.starts_with(['S', 's']), name.map_or(id, |name| name.as_str()));
        if is_switch {
            self.undescribed.note(|| name.into());
        }
        Ok(self
            .wiring
            .node(id, Node { is_switch, name: name.into(), guid: Some(guid), ports: None }))
    }
}

fn guid_in(id: &str) -> Option<u64> {
    u64::from_str_radix(&pattern!("^[SHR]-([0-9a-f]{16})$").captures(id)?[1], 16).ok()
}

fn lid(line: Line, field: Option<Match>) -> Result<Option<u16>, Error> {
    field.map(|field| line.number(field.as_str(), "a LID")).transpose()
}
