//! A plan as a netlist, in which switches of one size share one module.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::rc::Rc;

use crosslane_spec::pin::CLOCK;

use super::{Plan, Socket, Span};
use crate::hdl::{Direction, Expr, Instance, KernelError, Module, Net, Slice, elaborate};

const ABOUT: &str = "The switches of a fabric, their tables and the cables between them.

Switches count from 1, and their ports from 0. The inputs of a port without a link are low.";

/// What crosses a link.
const WIRES: [&str; 5] = ["valid", "last", "bad", "data", "control"];

impl Plan {
    /// The netlist.
    pub fn netlist(&self) -> Result<Module, KernelError> {
        let sources = self.sources();
        let driver = |sink: &str, bits| match sources.get(sink) {
            Some(Source::Net(net)) => Expr::Slice(Slice { net: net.as_str().into(), low: 0, bits }),
            Some(Source::High) => Expr::Const(1),
            None => Expr::Const(0),
        };
        let connect = |(name, module): (String, Rc<Module>)| {
            let inputs = module.nets.iter().filter(|net| net.direction == Direction::Input);
            let inputs = inputs.map(|net| driver(&format!("{name}_{}", net.name), net.bits));
            Instance { inputs: inputs.collect(), name, module }
        };
        let instances = self.blocks()?.into_iter().map(connect).collect();

        let mut nets = Vec::new();
        for pin in self.pins().into_iter().filter(|&pin| pin != CLOCK) {
            nets.extend((0..pin.parts(self.common())).map(|at| {
                let name =
                    if pin.per_port { format!("{}_{at}", pin.name) } else { pin.name.into() };
                let direction = if pin.output { Direction::Output } else { Direction::Input };
                let driver = pin.output.then(|| driver(&name, pin.bits));
                Net { name, doc: None, bits: pin.bits, direction, register: false, driver }
            }));
        }
        Ok(Module { name: "Network".into(), doc: ABOUT.into(), nets, instances, verbatim: None })
    }

    /// What the netlist calls the switch of this index.
    pub fn instance(switch: usize) -> String {
        format!("switch_{}", switch + 1)
    }

    fn blocks(&self) -> Result<Vec<(String, Rc<Module>)>, KernelError> {
        let mut blocks = vec![("starter".into(), Rc::new(elaborate(&self.starter())?))];
        let (mut stations, mut cables) = (Vec::new(), HashMap::new());
        for (at, site) in self.sites.iter().enumerate() {
            let known = stations.iter().position(|(config, _)| *config == &site.config);
            if known.is_none() {
                stations.push((&site.config, Rc::new(elaborate(&self.station(site))?)));
            }
            let (_, station) = &stations[known.unwrap_or(stations.len() - 1)];
            blocks.push((Self::instance(at), station.clone()));
            blocks.push((tables(at), elaborate(&self.tables(site))?.into()));
        }
        for span in &self.spans {
            let module = match cables.entry(span.delay) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(new) => new.insert(Rc::new(elaborate(&self.cable(span))?)),
            };
            blocks.push((cable(span), module.clone()));
        }
        Ok(blocks)
    }

    /// What drives each output pin, and each input of a block. All else is low.
    fn sources(&self) -> HashMap<String, Source> {
        let mut wires = vec![
            ("starter_reset".to_string(), "reset".to_string()),
            ("ready".into(), "starter_ready".into()),
        ];
        for at in 0..self.sites.len() {
            let (switch, tables) = (Self::instance(at), tables(at));
            wires.extend([
                (format!("{switch}_reset"), "reset".into()),
                (format!("{switch}_open"), "starter_ready".into()),
                (format!("{tables}_address"), format!("{switch}_step")),
                (format!("{switch}_entry"), format!("{tables}_data")),
                (format!("starter_loaded_{at}"), format!("{switch}_loaded")),
            ]);
        }
        for (at, &socket) in self.outer.iter().enumerate() {
            let inputs = WIRES.map(|wire| format!("rx_{wire}"));
            for pin in inputs.iter().map(String::as_str).chain(["link_up", "hold"]) {
                wires.push((net(socket, pin), format!("{pin}_{at}")));
            }
            for pin in WIRES.map(|wire| format!("tx_{wire}")) {
                wires.push((format!("{pin}_{at}"), net(socket, &pin)));
            }
        }
        let taps: HashMap<_, _> = self.inner.iter().zip(0..).collect();
        for (span, wire) in self.spans.iter().flat_map(|span| WIRES.map(|wire| (span, wire))) {
            let (cable, rx, tx) = (cable(span), format!("rx_{wire}"), format!("tx_{wire}"));
            wires.extend([
                (format!("{cable}_{tx}"), net(span.from, &tx)),
                (net(span.to, &rx), format!("{cable}_{rx}")),
                (format!("tap_{rx}_{}", taps[&span.to]), format!("{cable}_{rx}")),
            ]);
        }
        for (at, &socket) in self.inner.iter().enumerate() {
            let outputs = WIRES.map(|wire| format!("tx_{wire}"));
            wires.extend(outputs.map(|pin| (format!("tap_{pin}_{at}"), net(socket, &pin))));
        }
        let up = self.spans.iter().map(|span| (net(span.from, "link_up"), Source::High));
        wires.into_iter().map(|(sink, net)| (sink, Source::Net(net))).chain(up).collect()
    }
}

enum Source {
    Net(String),
    High,
}

fn net(Socket { switch, port }: Socket, pin: &str) -> String {
    format!("{}_{pin}_{port}", Plan::instance(switch))
}

fn tables(switch: usize) -> String {
    format!("tables_{}", switch + 1)
}

fn cable(Span { from, .. }: &Span) -> String {
    format!("cable_{}_{}", from.switch + 1, from.port)
}
