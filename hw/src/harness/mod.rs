//! Registers around a design, so that its area and clock can be measured on three pins.

mod chains;

use crosslane_spec::pin::Pin;

use self::chains::{Feed, Fold};
use crate::hdl::{Direction, Expr, Instance, KernelError, Module, Net, Op, Slice, elaborate};

const ABOUT: &str = "A design with a register behind every input bit and one after every output bit.

Each port's outputs are folded into one bit, which shifts through that port's inputs, so the placer \
can keep both beside the port. The other pins have the chains that reach the outside.";

/// The nets of one port, or those of no port: each with its position among the core's.
type Group<'a> = Vec<(usize, &'a Net)>;

/// `core`, which has these `pins`, between chains of registers.
pub fn around(core: Module, pins: &[Pin], ports: usize) -> Result<Module, KernelError> {
    let mut instances = Vec::new();
    let mut fed = Vec::new();
    let mut parity = Expr::Const(0);
    for port in (0..ports).map(Some).chain([None]) {
        let name = |chain: &str| port.map_or(chain.into(), |port| format!("{chain}_{port}"));
        let [inputs, outputs] = [false, true].map(|output| group(&core, pins, ports, port, output));
        if !outputs.is_empty() {
            let (bits, places) = side_by_side(&outputs);
            let fields = places.into_iter().map(|(_, net, low)| {
                let field = slice(&format!("core_{}", net.name), 0, net.bits);
                Expr::binary(field, Op::Shl, Expr::Const(low as u64))
            });
            let value = fields.fold(Expr::Const(0), |all, field| Expr::binary(all, Op::Or, field));
            let (name, module) = (name("fold"), elaborate(&Fold::new(bits))?.into());
            let first = std::mem::replace(&mut parity, slice(&format!("{name}_last"), 0, 1));
            instances.push(Instance { name, module, inputs: vec![first, value] });
        }
        if !inputs.is_empty() {
            let (bits, places) = side_by_side(&inputs);
            let (name, module) = (name("feed"), elaborate(&Feed::new(bits))?.into());
            let value = format!("{name}_value");
            fed.extend(places.into_iter().map(|(at, net, low)| (at, slice(&value, low, net.bits))));
            let first = port.map_or(slice("serial_in", 0, 1), |_| parity.clone());
            instances.push(Instance { name, module, inputs: vec![first] });
        }
    }
    fed.sort_by_key(|&(at, _)| at);
    let inputs = fed.into_iter().map(|(_, driver)| driver).collect();
    instances.push(Instance { name: "core".into(), module: core.into(), inputs });

    let serial = |name: &str, direction, driver| Net {
        name: name.into(),
        doc: None,
        bits: 1,
        direction,
        register: false,
        driver,
    };
    let nets = vec![
        serial("serial_in", Direction::Input, None),
        serial("serial_out", Direction::Output, Some(parity)),
    ];
    Ok(Module { name: "Harness".into(), doc: ABOUT.into(), nets, instances, verbatim: None })
}

fn group<'a>(
    core: &'a Module,
    pins: &[Pin],
    ports: usize,
    port: Option<usize>,
    output: bool,
) -> Group<'a> {
    let pins = pins.iter().filter(|pin| pin.output == output && pin.per_port == port.is_some());
    let nets = pins.flat_map(|pin| {
        let nets: Group = core.nets_of(pin.name).collect();
        let share = nets.len() / port.map_or(1, |_| ports);
        nets.into_iter().skip(share * port.unwrap_or(0)).take(share)
    });
    nets.collect()
}

/// The bits of a group in all, and its nets with the lowest bit of each.
fn side_by_side<'a>(group: &Group<'a>) -> (usize, Vec<(usize, &'a Net, usize)>) {
    let mut bits = 0;
    let places = group.iter().map(|&(at, net)| {
        bits += net.bits;
        (at, net, bits - net.bits)
    });
    let places = places.collect();
    (bits, places)
}

fn slice(net: &str, low: usize, bits: usize) -> Expr {
    Expr::Slice(Slice { net: net.into(), low, bits })
}
