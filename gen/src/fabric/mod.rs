//! The hardware of a routed fabric, or of one of its switches.

mod addresses;
mod writes;

use crosslane_fabric::{End, Fabric, Link, Peer};
use crosslane_hw::network::{Plan, Site, Socket, Span};
use crosslane_spec::scenario::Scenario;
use crosslane_spec::{Port, SettingError};
use itertools::Itertools;

use crate::Error;

/// Each is a line of Verilog.
const MOST_WRITES: usize = 1_000_000;
const ONE_SWITCH: &str = "or check one of its switches with `cosim --switch NAME`";

/// A fabric, and the hardware that stands for some of its switches.
pub struct Blueprint {
    /// The whole fabric.
    pub fabric: Fabric,
    /// The hardware.
    pub plan: Plan,
    /// The fabric's index of the plan's first switch. The others follow it.
    first: usize,
}

impl Blueprint {
    /// Every switch. The outer ports are those of the hosts, in their order.
    pub fn whole(scenario: &Scenario) -> Result<Self, Error> {
        let fabric = Fabric::connected(scenario)?;
        let topology = &fabric.topology;
        let socket = |End { switch, port }| Socket { switch, port: port.index() };
        let mut spans = Vec::new();
        for (from, Link { peer, delay, rate }) in topology.links() {
            let Peer::Switch(to) = peer else { continue };
            if rate < 1.0 {
                return Err(too_slow(scenario, &fabric, from).into());
            }
            spans.push(Span { from: socket(from), to: socket(to), delay });
        }

        let (mut sites, mut writes) = (Vec::new(), 0);
        for switch in 0..topology.switches.len() {
            sites.push(site(&fabric, switch)?);
            writes += sites[switch].writes.len();
            if writes > MOST_WRITES {
                let cause =
                    format!("its tables have over {MOST_WRITES} entries, too many for one design");
                let fix = format!("use a smaller fabric, {ONE_SWITCH}");
                return Err(SettingError::new("fabric.topology", cause, fix).into());
            }
        }
        let outer = topology.hosts.iter().map(|host| socket(host.end)).collect();
        Ok(Self { plan: Plan::new(sites, outer, spans), fabric, first: 0 })
    }

    /// The switch of this name or GUID alone. The outer ports are those that have a link.
    pub fn of_switch(scenario: &Scenario, name: &str) -> Result<Self, Error> {
        let fabric = Fabric::connected(scenario)?;
        let first = fabric.topology.switch_named("--switch", name)?;
        let linked = fabric.topology.switches[first].links.iter().positions(Option::is_some);
        let outer = linked.map(|port| Socket { switch: 0, port }).collect();
        Ok(Self { plan: Plan::new(vec![site(&fabric, first)?], outer, Vec::new()), fabric, first })
    }

    /// The fabric's indices of the switches that are hardware.
    pub fn switches(&self) -> std::ops::Range<usize> {
        self.first..self.first + self.plan.sites().len()
    }

    /// A port of the plan, as the fabric knows it.
    pub fn end(&self, Socket { switch, port }: Socket) -> End {
        End { switch: self.first + switch, port: Port::at(port) }
    }

    /// Its switch's name, and its own number.
    pub fn name(&self, socket: Socket) -> (&str, usize) {
        let End { switch, port } = self.end(socket);
        let number = self.plan.sites()[socket.switch].config.number_of(port);
        (&self.fabric.topology.switches[switch].name, number)
    }

    /// The design as one self-contained file. `scenario` is the one that it was made from.
    pub fn verilog(&self, scenario: &Scenario) -> Result<String, Error> {
        crate::verilog::file(scenario, &self.plan.pins(), &self.plan.netlist()?)
    }
}

fn site(fabric: &Fabric, switch: usize) -> Result<Site, SettingError> {
    let config = fabric.switch_config(switch);
    config.check_fabric_ports(&format!("`{}`", fabric.topology.switches[switch].name))?;
    config.check_hardware()?;
    Ok(Site { writes: writes::after_reset(&config, &fabric.routes.tables[switch]), config })
}

fn too_slow(scenario: &Scenario, fabric: &Fabric, End { switch, port }: End) -> SettingError {
    let key =
        if scenario.fabric.switch_rate < 1.0 { "fabric.switch_rate" } else { "fabric.topology" };
    let name = &fabric.topology.switches[switch].name;
    let cause = format!(
        "the link at port {port} of `{name}` is slow, \
         and a cable between switches carries a word in every cycle"
    );
    SettingError::new(key, cause, format!("give those links the full rate, {ONE_SWITCH}"))
}
