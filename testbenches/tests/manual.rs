//! The tables of pins and registers in `docs/`, and the diagram, come from here. `UPDATE=1` rewrites them.

use std::{env, fs};

use crosslane_gen::datasheet;
use crosslane_hw::NativeSwitch;
use crosslane_spec::packet::Lrh;
use crosslane_spec::pins::{Control, End, Inputs, Links};
use crosslane_spec::scenario::{Scenario, Top};
use crosslane_spec::{ArbiterKind, Blocks, Lane, Lid, SwitchConfig, arbiter_pins};
use itertools::Itertools;

/// One packet through the hardware, as a text waveform.
fn diagram(config: &SwitchConfig) -> String {
    let (mut switch, mut inputs) = (NativeSwitch::new(config), Inputs::idle(config));
    inputs.reset = true;
    switch.cycle(&inputs);
    inputs.reset = false;
    switch.cycle(&inputs);
    inputs.rx.tell(1, Control::credit(Lane(1), Blocks(64)));
    while !switch.cycle(&inputs).ready {}

    let lrh = Lrh { lane: Lane(1), sl: 1, dlid: Lid(2), length: 6, ..Lrh::default() };
    let words = [lrh.to_bytes(), [1; 8], [2; 8]];
    let names = [
        "cycle",
        "rx_valid 1",
        "rx_last 1",
        "rx_data 1",
        "tx_valid 2",
        "tx_last 2",
        "tx_data 2",
        "tx_control 1",
    ];
    let mut rows = names.map(|name| format!("{name:13}"));
    for cycle in 0..19 {
        inputs.rx.clear();
        if let Some(word) = words.get(cycle) {
            inputs.rx.send(0, word, (cycle == 2).then_some(End::Good));
        }
        let tx = &switch.cycle(&inputs).tx;
        let show = |links: &Links, port: usize| {
            let [valid, last] = [links.valid, links.last].map(|mask| mask >> port & 1 == 1);
            let level = |high| if high { "▔▔▔▔" } else { "▁▁▁▁" }.to_string();
            [
                level(valid),
                level(last),
                if valid { links.word(port)[7].to_string() } else { String::new() },
            ]
        };
        let credit = tx.messages().next().and_then(Control::as_credit);
        let credit = credit.map_or(String::new(), |(lane, limit)| format!("{lane}:{limit}"));
        let cells = [cycle.to_string()]
            .into_iter()
            .chain(show(&inputs.rx, 0))
            .chain(show(tx, 1))
            .chain([credit]);
        rows.iter_mut().zip(cells).for_each(|(row, cell)| *row += &format!("{cell:^4}"));
    }
    format!("```text\n{}\n```\n", rows.iter().map(|row| row.trim_end()).join("\n"))
}

#[test]
fn the_page_on_ports_is_fresh() {
    let config = SwitchConfig::default();
    let parts = [
        ("figures", datasheet::figures(&config)),
        ("pins", datasheet::pins(&config)),
        ("diagram", diagram(&config)),
    ];
    check_page("ports.md", &parts);
}

#[test]
fn the_page_on_registers_is_fresh() {
    let parts = [
        ("registers", datasheet::registers()),
        ("causes", datasheet::causes()),
        ("counters", datasheet::counters()),
    ];
    check_page("registers.md", &parts);
}

#[test]
fn the_page_on_own_arbiters_is_fresh() {
    let config = SwitchConfig { arbiter: ArbiterKind::Ilqf.into(), ..SwitchConfig::default() };
    let parts = [
        ("outside", datasheet::pin_table(arbiter_pins::outside(config.ports))),
        ("alone", datasheet::pin_table(arbiter_pins::alone(&config))),
    ];
    check_page("own-arbiters.md", &parts);
}

#[test]
fn the_page_on_the_link_is_fresh() {
    let config = SwitchConfig::default();
    let parts = [
        ("figures", datasheet::link_figures(&config)),
        ("pins", datasheet::pin_table(crosslane_spec::link::pins(&config))),
        ("faults", datasheet::link_faults()),
    ];
    check_page("link.md", &parts);
}

#[test]
fn the_page_on_streams_is_fresh() {
    let parts = [Top::System, Top::Endpoint].map(|top| {
        let config = Scenario::from_toml(&format!("verilog.top = '{top}'")).unwrap().switch;
        [datasheet::stream_figures(&config, top), datasheet::pin_table(top.pins(&config))]
    });
    let names = ["system figures", "system pins", "endpoint figures", "endpoint pins"];
    check_page("streams.md", &names.into_iter().zip(parts.concat()).collect_vec());
}

fn check_page(name: &str, parts: &[(&str, String)]) {
    let path = format!("{}/../docs/{name}", env!("CARGO_MANIFEST_DIR"));
    let page = fs::read_to_string(&path).unwrap();
    let fresh = parts.iter().fold(page.clone(), |page, (name, text)| {
        let mark = format!("<!-- {name} -->\n");
        let (before, rest) = page.split_once(&mark).unwrap();
        format!("{before}{mark}{text}{}", &rest[rest.find("<!-- end -->").unwrap()..])
    });
    if env::var_os("UPDATE").is_some() {
        fs::write(path, &fresh).unwrap();
    } else {
        assert_eq!(page, fresh, "run this test again with UPDATE=1");
    }
}
