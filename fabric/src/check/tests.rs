use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use crosslane_spec::tables::{NO_ROUTE, Tables};
use crosslane_spec::{Lid, Port};
use itertools::{Itertools, iproduct};
use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::*;
use crate::{Address, Addressing, Host, Link, Peer, SharedBy, Switch};

const PORTS: usize = 5;

type Wait = ((End, Lane), (End, Lane));

/// Two LIDs a host and three addresses a pair, with levels that depend on the source's switch.
struct Scrambled(Vec<Host>, SharedBy);

impl Addressing for Scrambled {
    fn choices(&self) -> usize {
        3
    }

    fn address(&self, source: usize, destination: usize, choice: usize) -> Address {
        let sender = if self.1 == SharedBy::Host { source } else { self.0[source].end.switch };
        let dlid = Lid(self.0[destination].lid.0 + choice as u16 % 2);
        Address { dlid, sl: ((sender * destination + choice) % 3) as u8, lane: Lane(0) }
    }

    fn lanes(&self) -> u16 {
        1
    }

    fn shared_by(&self) -> SharedBy {
        self.1
    }
}

/// Switches wired at random, also to themselves, with a few hosts unplugged.
fn random_topology(random: &mut impl Rng) -> Topology {
    let count = random.random_range(1..7);
    let switch = Switch { name: String::new(), guid: 0, lid: Lid(0), links: vec![None; PORTS] };
    let mut topology = Topology { switches: vec![switch; count], ..Topology::default() };
    let ends = iproduct!(0..count, 0..PORTS).map(|(switch, at)| End { switch, port: Port::at(at) });
    let mut ends = ends.collect_vec();
    ends.shuffle(random);
    let mut plug = |end: End, peer| {
        topology.switches[end.switch].links[end.port.index()] =
            Some(Link { peer, delay: 1, rate: 1.0 });
    };
    for (index, end) in ends.split_off(ends.len() / 2).into_iter().enumerate() {
        let lid = Lid(2 * index as u16 + 2);
        topology.hosts.push(Host { name: String::new(), guid: 0, adapter: None, lid, lmc: 1, end });
        if random.random_bool(0.97) {
            plug(end, Peer::Host(index));
        }
    }
    for (one, other) in ends.into_iter().tuples() {
        plug(one, Peer::Switch(other));
        plug(other, Peer::Switch(one));
    }
    topology
}

/// Trees towards each LID with some entries spoilt, and random lanes in some switches.
fn random_tables(topology: &Topology, random: &mut impl Rng) -> Vec<Tables> {
    let mut tables = vec![vec![NO_ROUTE; 2 * topology.hosts.len() + 2]; topology.switches.len()];
    let mut links = topology.links().collect_vec();
    let spoilt = [0.0, 0.05][random.random_range(0..2)];
    for (host, lid) in
        topology.hosts.iter().flat_map(|host| host.lids().map(move |lid| (host, lid)))
    {
        let lid = usize::from(lid.0);
        tables[host.end.switch][lid] = host.end.port.0;
        links.shuffle(random);
        for (_, (end, link)) in iproduct!(0..tables.len(), &links) {
            if let Peer::Switch(next) = link.peer
                && tables[end.switch][lid] == NO_ROUTE
                && tables[next.switch][lid] != NO_ROUTE
            {
                tables[end.switch][lid] = end.port.0;
            }
        }
        for table in &mut tables {
            if random.random_bool(spoilt) {
                table[lid] = random.random_range(0..=PORTS as u8 + 1);
            }
        }
    }
    let with_lanes = |forwarding: Vec<u8>| {
        let is_written = random.random_bool(0.5);
        let mut lane = |_| (!random.random_bool(spoilt)).then(|| Lane(random.random_range(0..3)));
        let lanes = (0..PORTS * PORTS).map(|_| std::array::from_fn(&mut lane)).collect();
        Tables { forwarding: forwarding.into(), lanes: is_written.then_some(lanes) }
    };
    tables.into_iter().map(with_lanes).collect()
}

/// The lanes that one packet takes, and whether it arrives.
fn trace(
    topology: &Topology,
    tables: &[Tables],
    pair: [usize; 2],
    address: Address,
) -> (Vec<(End, Lane)>, bool) {
    let (mut input, mut path) = (topology.hosts[pair[0]].end, Vec::new());
    while topology.link(input).is_some() && path.len() < 30 {
        let Tables { forwarding, lanes } = &tables[input.switch];
        let output = End { port: Port(forwarding[usize::from(address.dlid.0)]), ..input };
        let Some(link) =
            Some(output).filter(|end| end.port.0 != 0).and_then(|end| topology.link(end))
        else {
            break;
        };
        let lane = match lanes {
            Some(lanes) => {
                lanes[input.port.index() * PORTS + output.port.index()][usize::from(address.sl)]
            }
            None => SwitchConfig::default().default_lane(address.sl),
        };
        let Some(lane) = lane else { break };
        path.push((output, lane));
        match link.peer {
            Peer::Switch(next) => input = next,
            Peer::Host(host) => return (path, host == pair[1]),
        }
    }
    (path, false)
}

fn has_loop(mut waits: BTreeSet<Wait>) -> bool {
    loop {
        let (waiters, before): (BTreeSet<_>, _) =
            (waits.iter().map(|wait| wait.0).collect(), waits.len());
        waits.retain(|(_, awaited)| waiters.contains(awaited));
        if waits.len() == before {
            return before > 0;
        }
    }
}

#[test]
fn a_check_agrees_with_following_every_packet_by_itself() {
    let (mut verdicts, mut causes) = (BTreeSet::new(), Vec::new());
    for seed in 0..600 {
        let random = &mut Xoshiro256PlusPlus::seed_from_u64(seed);
        let topology = random_topology(random);
        let tables = random_tables(&topology, random);
        let shared_by = [SharedBy::Host, SharedBy::Switch][seed as usize % 2];
        let addressing = Arc::new(Scrambled(topology.hosts.clone(), shared_by));

        let (mut lost, mut hops, mut waits) = (BTreeSet::new(), BTreeMap::new(), BTreeSet::new());
        let mut load = vec![vec![0.0; PORTS]; tables.len()];
        for (pair, choice) in iproduct!((0..topology.hosts.len()).permutations(2), 0..3) {
            let address = addressing.address(pair[0], pair[1], choice);
            let (path, arrives) = trace(&topology, &tables, [pair[0], pair[1]], address);
            waits.extend(path.iter().copied().tuple_windows::<Wait>());
            if arrives {
                path.iter().for_each(|(end, _)| load[end.switch][end.port.index()] += 1.0);
                *hops.entry(path.len() + 1).or_insert(0) += u64::from(choice < 2);
            } else {
                lost.insert(pair);
            }
        }
        hops.retain(|_, paths| *paths > 0);
        load.iter_mut().flatten().for_each(|paths| *paths /= 3.0);

        let found =
            Findings::of(&topology, &Routes { tables, addressing }, &SwitchConfig::default());
        assert_eq!(
            (found.unreachable, &found.hops, &found.load),
            (lost.len() as u64, &hops, &load),
            "seed {seed}"
        );
        let lanes = found.credit_loop.iter().flatten().copied().collect_vec();
        assert!(
            lanes.into_iter().circular_tuple_windows().all(|wait| waits.contains(&wait)),
            "seed {seed}"
        );
        assert_eq!(found.credit_loop.is_some(), has_loop(waits), "seed {seed}");
        verdicts.insert((found.unreachable > 0, found.credit_loop.is_some()));
        causes.extend(found.faults.iter().map(|fault| std::mem::discriminant(&fault.cause)));
    }
    assert_eq!((verdicts.len(), causes.into_iter().unique().count()), (4, 6));
}
