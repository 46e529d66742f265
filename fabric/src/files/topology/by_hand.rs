//! The form for people to write: a line for each `switch`, `host` and `link`.

use std::collections::HashMap;
use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

use crosslane_spec::limits;
use crosslane_spec::scenario::Fabric;
use itertools::Itertools;

use super::wiring::{Cable, Node, Socket, Wiring};
use crate::Error;
use crate::files::lines::{Line, Text};
use crate::shapes::{FIRST_ADAPTER_GUID, FIRST_SWITCH_GUID};

const STATEMENT: &str = "`switch NAME…`, `host NAME SWITCH[:PORT]` or `link SWITCH[:PORT] SWITCH[:PORT]`, \
     or the output of ibnetdiscover";

/// A node, and its port if the line names one.
type Named<'a> = (usize, Option<&'a str>);

pub(super) fn read<'a>(text: &'a Text) -> Result<Wiring<'a>, Error> {
    let mut wiring = Wiring::default();
    let mut links = Vec::new();
    for line in text.lines() {
        let words = line.text.split_whitespace().take_while(|word| !word.starts_with('#'));
        let (options, words): (Vec<_>, Vec<_>) = words.partition(|word| word.contains('='));
        let keyword = words.first().map(|word| word.to_lowercase());
        match (keyword.as_deref(), words.get(1..).unwrap_or_default()) {
            (None, _) if options.is_empty() => {}
            (Some("switch"), names @ [_, ..]) => {
                let [ports] = values(line, &options, ["ports"])?;
                let ports = within(line, ports, limits::PORTS)?.map(|ports| ports as u8);
                for name in names {
                    declare(&mut wiring, line, name, true, ports)?;
                }
            }
            (Some("host"), &[name, switch]) => {
                let host = declare(&mut wiring, line, name, false, Some(1))?;
                links.push((line, Some(host), vec![switch], cable(line, &options)?));
            }
            (Some("link"), ends @ [_, _]) => {
                links.push((line, None, ends.into(), cable(line, &options)?))
            }
            _ => return Err(line.unreadable(STATEMENT)),
        }
    }

    let mut cables = Vec::new();
    for (line, host, switches, cable) in links {
        let mut ends: Vec<_> =
            switches.iter().map(|end| switch_end(&wiring, line, end)).try_collect()?;
        ends.extend(host.map(|host| (host, None)));
        cables.push((line, ends, cable));
    }
    let mut taken = Taken::default();
    for (line, ends, _) in &cables {
        for &(node, port) in ends {
            port.map(|port| taken.take(&mut wiring, *line, node, port)).transpose()?;
        }
    }
    for (line, ends, cable) in cables {
        let mut socket = |(node, port): Named| match port {
            Some(port) => wiring.socket(line, node, port),
            None => taken.take_lowest(&mut wiring, line, node),
        };
        let ends = [socket(ends[0])?, socket(ends[1])?];
        wiring.join(line, ends, cable)?;
    }
    Ok(wiring)
}

/// The line that uses each port.
#[derive(Default)]
struct Taken(HashMap<Socket, usize>);

impl Taken {
    fn take(
        &mut self,
        wiring: &mut Wiring,
        line: Line,
        node: usize,
        port: &str,
    ) -> Result<Socket, Error> {
        let socket = wiring.socket(line, node, port)?;
        let Some(earlier) = self.0.insert(socket, line.number) else { return Ok(socket) };
        let name = &wiring.nodes[node].name;
        Err(line.refuse(format!("port {port} of {name} is in use on line {earlier}")))
    }

    fn take_lowest(
        &mut self,
        wiring: &mut Wiring,
        line: Line,
        node: usize,
    ) -> Result<Socket, Error> {
        let Node { name, ports, .. } = &wiring.nodes[node];
        let mut ports = 1..=ports.unwrap_or(*limits::PORTS.end() as u8);
        let port = ports.find(|&port| !self.0.contains_key(&Socket { node, port }));
        let port = port.ok_or_else(|| line.refuse(format!("{name} has no port left")))?;
        self.take(wiring, line, node, &port.to_string())
    }
}

fn declare(
    wiring: &mut Wiring,
    line: Line,
    name: &str,
    is_switch: bool,
    ports: Option<u8>,
) -> Result<usize, Error> {
    if name.contains([':', ',']) {
        return Err(line.refuse(format!("`{name}` is no name, as it has a colon or a comma")));
    }
    if wiring.ids.contains_key(name) {
        return Err(line.refuse(format!("there is a `{name}` already; give each its own name")));
    }
    let index = wiring.nodes.len() as u64;
    let guid = if is_switch { FIRST_SWITCH_GUID + index } else { FIRST_ADAPTER_GUID + 2 * index };
    Ok(wiring.node(name, Node { is_switch, name: name.into(), guid: Some(guid), ports }))
}

fn switch_end<'a>(wiring: &Wiring, line: Line, end: &'a str) -> Result<Named<'a>, Error> {
    let (name, port) = end.split_once(':').map_or((end, None), |(name, port)| (name, Some(port)));
    let node = wiring.ids.get(name).filter(|&&node| wiring.nodes[node].is_switch);
    let node = node.ok_or_else(|| line.misfit(name, "a switch that a `switch` line names"))?;
    Ok((*node, port))
}

fn cable(line: Line, options: &[&str]) -> Result<Cable, Error> {
    let [rate, delay] = values(line, options, ["rate", "delay"])?;
    Ok(Cable {
        speed: within(line, rate, Fabric::RATE)?.or(Some(1.0)),
        delay: within(line, delay, Fabric::LINK_DELAY)?,
    })
}

/// The option of each key, as `key=value`.
fn values<'a, const N: usize>(
    line: Line,
    options: &[&'a str],
    keys: [&str; N],
) -> Result<[Option<&'a str>; N], Error> {
    let mut values = [None; N];
    for &option in options {
        let key = option.split('=').next().unwrap_or_default();
        let place = keys.iter().position(|known| known.eq_ignore_ascii_case(key));
        if place.is_none_or(|place| values[place].replace(option).is_some()) {
            let keys = keys.iter().format_with(" and ", |key, f| f(&format_args!("`{key}=VALUE`")));
            return Err(
                line.refuse(format!("`{option}` has no place here; the line takes {keys} once"))
            );
        }
    }
    Ok(values)
}

fn within<T: FromStr + PartialOrd + Display>(
    line: Line,
    option: Option<&str>,
    range: RangeInclusive<T>,
) -> Result<Option<T>, Error> {
    let Some((key, value)) = option.and_then(|option| option.split_once('=')) else {
        return Ok(None);
    };
    let (least, most) = (range.start(), range.end());
    let refuse = || line.refuse(format!("`{value}` is no value for {key}; use {least} to {most}"));
    value.parse().ok().filter(|value| range.contains(value)).map(Some).ok_or_else(refuse)
}
