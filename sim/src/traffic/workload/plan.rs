//! What each workload sends.
//!
//! A host has a queue pair for each of its flows, for each host that a trace has it send to, or for
//! its part in a collective. The transfers of one queue pair follow each other.

use crosslane_fabric::{Roster, Topology};
use crosslane_spec::scenario::{HostName, Message, Pattern, Scenario, TimedFlow, Trace};
use crosslane_spec::{Cycle, SettingError};
use itertools::Itertools;

use super::transfer::{NEVER, Transfer};

pub(super) enum Plan {
    Flows(Vec<Transfer>),
    Collective(Collective),
    Trace(Replay),
}

impl Plan {
    /// None for a pattern that is no workload. Flows count their times from `origin`, the first
    /// cycle in which hosts may send, since one that stopped before it would send nothing.
    pub fn new(
        scenario: &Scenario,
        topology: &Topology,
        origin: Cycle,
    ) -> Result<Option<Self>, SettingError> {
        let (Scenario { switch, traffic, .. }, hosts) = (scenario, topology.hosts.len() as u32);
        let collective = |steps, stride| {
            let bytes = traffic.size.div_ceil(hosts.into());
            Self::Collective(Collective { hosts, steps, stride, bytes })
        };
        Ok(Some(match (traffic.pattern, &traffic.trace) {
            (Pattern::RingAllReduce, _) => collective(2 * (hosts - 1), 0),
            (Pattern::AllToAll, _) => collective(hosts - 1, 1),
            (Pattern::Schedule, _) => {
                let roster = Roster::new(&topology.hosts);
                let resolve = |(id, timed)| flow(id, timed, traffic.load, origin, &roster);
                Self::Flows((0..).zip(&traffic.schedule).map(resolve).try_collect()?)
            }
            (Pattern::Trace, Some(trace)) => {
                Self::Trace(Replay::new(trace, switch.clock_mhz, &Roster::new(&topology.hosts))?)
            }
            _ => return Ok(None),
        }))
    }

    /// The first transfer of each queue pair, by its host and id.
    pub fn firsts(&self) -> Vec<(u16, u32)> {
        match self {
            Self::Flows(flows) => flows.iter().map(|flow| (flow.from, flow.id)).collect(),
            Self::Collective(collective) => {
                (0..collective.hosts as u16).map(|at| (at, 0)).collect()
            }
            Self::Trace(replay) => replay.firsts.clone(),
        }
    }

    /// The payload of the transfers that end by their size alone, and the latest stop of the others.
    pub fn extent(&self) -> (f64, Cycle) {
        match self {
            Self::Flows(flows) => {
                let sizes =
                    flows.iter().filter(|flow| flow.stop == NEVER).map(|it| it.bytes as f64);
                let stops = flows.iter().map(|flow| flow.stop).filter(|&stop| stop < NEVER);
                (sizes.sum(), stops.max().unwrap_or_default())
            }
            &Self::Collective(Collective { hosts, steps, bytes, .. }) => {
                (f64::from(hosts) * f64::from(steps) * bytes as f64, Cycle(0))
            }
            Self::Trace(replay) => {
                (replay.trace.messages.iter().map(|message| message.bytes as f64).sum(), Cycle(0))
            }
        }
    }

    /// One of those that `host` sends.
    pub fn transfer(&self, host: u16, id: u32) -> Transfer {
        match self {
            Self::Flows(flows) => flows[id as usize],
            Self::Collective(collective) => collective.step(host, id),
            Self::Trace(replay) => replay.message(id),
        }
    }

    /// The transfer that follows another on its queue pair.
    pub fn after(&self, done: &Transfer) -> Option<Transfer> {
        let next = match self {
            Self::Flows(_) => None,
            Self::Collective(collective) => Some(done.id + 1).filter(|&it| it < collective.steps),
            Self::Trace(replay) => replay.successors[done.id as usize],
        };
        next.map(|id| self.transfer(done.from, id))
    }
}

fn flow(
    id: u32,
    flow: &TimedFlow,
    load: f64,
    origin: Cycle,
    roster: &Roster,
) -> Result<Transfer, SettingError> {
    let refuse =
        |(cause, fix)| SettingError::new("traffic.schedule", format!("in `{flow}`, {cause}"), fix);
    let ends = [roster.find(&flow.from).map_err(refuse)?, roster.find(&flow.to).map_err(refuse)?];
    if ends[0] == ends[1] {
        return Err(refuse(("a host sends to itself".into(), "use two different hosts".into())));
    }
    Ok(Transfer {
        rate: flow.rate_at(load),
        stop: flow.stop.map_or(NEVER, |stop| origin + stop),
        on: flow.on.unwrap_or(NEVER.0),
        off: flow.off.unwrap_or(0),
        ..Transfer::message(id, ends, flow.size.unwrap_or(u64::MAX), origin + flow.start)
    })
}

/// In each step every host sends one message and receives one, whose id is the step.
pub(super) struct Collective {
    hosts: u32,
    steps: u32,
    /// How much further on each step sends than the one before.
    stride: u32,
    bytes: u64,
}

impl Collective {
    fn step(&self, from: u16, step: u32) -> Transfer {
        let to = ((u32::from(from) + 1 + step * self.stride) % self.hosts) as u16;
        let message = Transfer::message(step, [from, to], self.bytes, Cycle(0));
        Transfer { awaits: step.checked_sub(1), ..message }
    }
}

/// A message's id is its place in the file.
pub(super) struct Replay {
    pub trace: Trace,
    clock_mhz: f64,
    /// The index of each host that the trace names.
    hosts: Vec<u16>,
    firsts: Vec<(u16, u32)>,
    /// By message: the next between the same hosts.
    successors: Vec<Option<u32>>,
}

impl Replay {
    fn new(trace: &Trace, clock_mhz: f64, roster: &Roster) -> Result<Self, SettingError> {
        let find = |(name, line): &(_, u32)| {
            roster.find(name).map_err(|(cause, fix)| {
                let ranks =
                    "to count from 0, call the columns `source rank` and `destination rank`";
                trace.refuse(*line, &cause, if *name == HostName::Number(0) { ranks } else { &fix })
            })
        };
        let hosts: Vec<_> = trace.hosts.iter().map(find).try_collect()?;
        let ends = |message: &Message| [message.from, message.to].map(|it| hosts[it as usize]);
        if let Some(looped) = trace.messages.iter().find(|it| ends(it).iter().all_equal()) {
            let fix = "leave out the messages that never enter the fabric";
            return Err(trace.refuse(looped.line, "a host sends to itself", fix));
        }
        let key = |(message, id)| (ends(message), trace.start(message, clock_mhz), id);
        let order = trace.messages.iter().zip(0..).map(key).sorted_unstable().collect_vec();
        let (mut firsts, mut successors) = (Vec::new(), vec![None; order.len()]);
        for queue in order.chunk_by(|one, next| one.0 == next.0) {
            let ([from, _], _, first) = queue[0];
            firsts.push((from, first));
            for (&(.., id), &(.., next)) in queue.iter().tuple_windows() {
                successors[id as usize] = Some(next);
            }
        }
        Ok(Self { trace: trace.clone(), clock_mhz, hosts, firsts, successors })
    }

    pub fn message(&self, id: u32) -> Transfer {
        let message = &self.trace.messages[id as usize];
        let ends = [message.from, message.to].map(|place| self.hosts[place as usize]);
        Transfer::message(id, ends, message.bytes, self.trace.start(message, self.clock_mhz))
    }
}
