//! Every scenario key: where its value goes, and how it is read.

use std::sync::Arc;

use strsim::damerau_levenshtein as distance;

use super::error::Refusal;
use super::parse::Context;
use super::{
    Failures, NamedPort, Routing, Scenario, TimedFlow, TopologyChoice, Trace, amounts, fabric,
    lanes, parse,
};
use crate::lanes::STALL_COUNTS;
use crate::{SettingError, limits};

/// What commas and `..` mean in a key's text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Shape {
    /// Commas separate the values of a sweep.
    Name,
    /// The same, but for those between the numbers of one topology.
    Topology,
    /// Commas separate values, and `a..b:step` is a sweep too.
    Number,
    /// A number so large that a comma may be meant to group its thousands.
    Count,
    /// A number, or the single value `a..b`.
    Mix,
    /// One value, such as a path or a list of items, which is never swept.
    List,
}

/// A value that has been read, and can be put in its place in any number of scenarios.
pub(super) type Assignment = Arc<dyn Fn(&mut Scenario) + Send + Sync>;

#[derive(Debug)]
pub(super) struct Key {
    pub name: &'static str,
    pub shape: Shape,
    pub read: fn(&str, &Context) -> Result<Assignment, Refusal>,
}

/// A row is a key, its field, its shape, and its parser, with `+ context` if that takes one.
macro_rules! keys {
    ($($name:literal => $($field:ident).+, $shape:ident,
        $($parse:ident)::+ $(($argument:expr))? $(+ $context:ident)?;)*) => {
        &[$(Key {
            name: $name,
            shape: Shape::$shape,
            read: |text, _context| {
                $(let $context = _context;)?
                let value = $($parse)::+(text $(, $context)? $(, $argument)?)?;
                Ok(Arc::new(move |scenario| scenario.$($field).+ = Clone::clone(&value)))
            },
        }),*]
    };
}

pub(super) const KEYS: &[Key] = keys! {
    "switch.ports" => switch.ports, Number, parse::whole;
    "switch.lanes" => switch.lanes, Number, parse::whole;
    "switch.width" => switch.width, Number, parse::whole;
    "switch.mtu" => switch.mtu, Number, parse::whole;
    "switch.buffer" => switch.buffer, Count, parse::whole;
    "switch.lids" => switch.lids, Count, parse::whole;
    "switch.multicast" => switch.multicast, Count, parse::whole;
    "switch.vl15" => switch.vl15, Name, parse::flag;
    "switch.port_0" => switch.port_0, Name, parse::flag;
    "switch.lifetimes" => switch.lifetimes, Name, parse::flag;
    "switch.port_counters" => switch.port_counters, Name, parse::flag;
    "switch.counter_bits" => switch.counter_bits, Number, parse::whole;
    "switch.clock_mhz" => switch.clock_mhz, Number, parse::real;
    "switch.queues" => switch.queues, Name, parse::name;
    "switch.arbiter" => switch.arbiter, Name, parse::arbiter + context;
    "switch.arbiter_rtl" => switch.arbiter_rtl, List, parse::optional_file + context;
    "lanes.high" => switch.lane_rules.high, List, lanes::table;
    "lanes.low" => switch.lane_rules.low, List, parse::or_auto(lanes::table);
    "lanes.high_limit" => switch.lane_rules.high_limit, Number, parse::within(0..=u8::MAX);
    "lanes.entries" => switch.lane_rules.entries, Number, parse::whole;
    "lanes.sl_to_lane" => switch.lane_rules.sl_to_lane, List, parse::or_auto(lanes::by_level);
    "lanes.lifetime" => switch.lane_rules.lifetime, Number, lanes::lifetime;
    "lanes.stall_count" => switch.lane_rules.stall_count, Number, parse::within(STALL_COUNTS);
    "congestion.marking" => switch.congestion.marking, Name, parse::name;
    "congestion.threshold" => switch.congestion.threshold, Number,
        parse::within(limits::THRESHOLD);
    "congestion.marking_rate" => switch.congestion.marking_rate, Count,
        parse::within(0..=u16::MAX);
    "congestion.packet_size" => switch.congestion.packet_size, Number,
        parse::within(0..=u8::MAX);
    "congestion.victim_mask" => switch.congestion.victim_mask, List, parse::ports;
    "congestion.headroom" => switch.congestion.headroom, Number, parse::or_auto(level);
    "congestion.output_level" => switch.congestion.output_level, Number, parse::or_auto(level);
    "congestion.red_min" => switch.congestion.red_min, Number, parse::or_auto(level);
    "congestion.red_max" => switch.congestion.red_max, Number, parse::or_auto(level);
    "congestion.red_chance" => switch.congestion.red_chance, Number, parse::within(0..=u8::MAX);
    "endpoint.max_frame" => switch.endpoint.max_frame, Count, parse::whole;
    "traffic.pattern" => traffic.pattern, Name, parse::name;
    "traffic.load" => traffic.load, Number, parse::real;
    "traffic.burst" => traffic.burst, Number, parse::or_auto(parse::real);
    "traffic.packet" => traffic.packet, Mix, parse::sizes;
    "traffic.target" => traffic.target, Number, parse::host;
    "traffic.hot_share" => traffic.hot_share, Number, parse::real;
    "traffic.unbalance" => traffic.unbalance, Number, parse::real;
    "traffic.shift" => traffic.shift, Number, parse::whole;
    "traffic.permutations" => traffic.permutations, Number, parse::whole;
    "traffic.flows" => traffic.flows, List, parse::flows;
    "traffic.matrix" => traffic.matrix, List, parse::matrix + context;
    "traffic.schedule" => traffic.schedule, List, TimedFlow::parse_list;
    "traffic.size" => traffic.size, Count, amounts::bytes;
    "traffic.trace" => traffic.trace, List, Trace::parse + context;
    "fabric.topology" => fabric.topology, Topology, TopologyChoice::parse + context;
    "fabric.routing" => fabric.routing, Name, Routing::parse;
    "fabric.tables" => fabric.tables, List, fabric::dumps + context;
    "fabric.path_sl" => fabric.path_sl, List, fabric::dumps + context;
    "fabric.sl2vl" => fabric.sl2vl, List, fabric::dumps + context;
    "fabric.link_delay" => fabric.link_delay, Count, parse::whole;
    "fabric.host_rate" => fabric.host_rate, Number, parse::real;
    "fabric.switch_rate" => fabric.switch_rate, Number, parse::real;
    "fabric.failed" => fabric.failed, List, NamedPort::parse_list;
    "fabric.failures" => fabric.failures, Number, Failures::parse;
    "fabric.seed" => fabric.seed, Number, parse::or_auto(parse::whole);
    "run.model" => run.model, Name, parse::name;
    "run.cycles" => run.cycles, Count, parse::whole;
    "run.warmup" => run.warmup, Count, parse::whole;
    "run.seed" => run.seed, Number, parse::whole;
    "run.seeds" => run.seeds, Number, parse::whole;
    "cosim.gaps" => cosim.gaps, Number, parse::real;
    "cosim.odd_packets" => cosim.odd_packets, Number, parse::real;
    "cosim.bad_packets" => cosim.bad_packets, Number, parse::real;
    "cosim.slow_receivers" => cosim.slow_receivers, Number, parse::real;
    "cosim.outages" => cosim.outages, Number, parse::real;
    "cosim.table_writes" => cosim.table_writes, Number, parse::real;
    "cosim.resets" => cosim.resets, Number, parse::whole;
    "verilog.prefix" => verilog.prefix, Name, parse::verbatim;
    "verilog.top" => verilog.top, Name, parse::name;
};

fn level(text: &str) -> Result<u16, Refusal> {
    parse::within(text, limits::LEVEL)
}

impl Key {
    /// The key of this name, or an error that offers the nearest.
    pub fn named(name: &str) -> Result<&'static Self, SettingError> {
        KEYS.iter().find(|key| key.name == name).ok_or_else(|| {
            SettingError::new(name, "no such key", format!("did you mean {}?", nearest(name)))
        })
    }

    pub fn section(&self) -> &'static str {
        self.name.split_once('.').map_or(self.name, |(section, _)| section)
    }

    pub fn word(&self) -> &'static str {
        last_word(self.name)
    }

    /// Whether the key is part of what a preset describes.
    pub fn is_switch(&self) -> bool {
        matches!(self.section(), "switch" | "lanes" | "congestion" | "endpoint")
    }
}

/// The right word in the wrong section, or in none, counts as one slip.
fn nearest(name: &str) -> &'static str {
    let name = name.to_lowercase();
    let slips = |known: &&str| {
        let whole = distance(&name, known);
        (whole.min(1 + distance(last_word(&name), last_word(known))), whole)
    };
    KEYS.iter().map(|key| key.name).min_by_key(slips).expect("there are keys")
}

fn last_word(key: &str) -> &str {
    key.rsplit_once('.').map_or(key, |(_, word)| word)
}
