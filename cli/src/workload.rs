//! Timed flows, collectives and traces, as people read of them.

use anyhow::{Result, ensure};
use comfy_table::CellAlignment::Right;
use crosslane_sim::{Completion, FlowReport, Latency, MessageReport};
use crosslane_spec::scenario::{Pattern, Scenario, Traffic};

use crate::output;

pub const MESSAGE_HEADER: &str = "line,source,destination,bytes,start,end\n";
/// From idle to a full link.
const BARS: [char; 9] = ['·', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];

/// What the hosts send, unless that is random.
pub fn describe(traffic: &Traffic) -> Option<String> {
    match (traffic.pattern, &traffic.trace) {
        (Pattern::Trace, Some(trace)) => Some(format!("the messages of {}", trace.file)),
        (Pattern::Schedule, _) => Some("scheduled flows".into()),
        (pattern, _) => {
            pattern.is_workload().then(|| format!("{pattern} of {} bytes a host", traffic.size))
        }
    }
}

/// A search for the sustained load needs traffic that goes on, and follows the load.
pub fn check_load_matters(traffic: &Traffic) -> Result<()> {
    ensure!(
        !traffic.pattern.is_workload(),
        "--sustained: the pattern `{}` has no load to search for; use a random one",
        traffic.pattern
    );
    Ok(())
}

/// A completion in words, each figure with its name.
pub fn facts(done: Completion, scenario: &Scenario) -> Vec<(&'static str, String)> {
    let Completion { cycles, messages, bytes, message_time } = done;
    let microseconds = cycles as f64 / scenario.switch.clock_mhz;
    let whole = format!("{cycles} cycles, {microseconds:.3} µs, for {bytes} bytes");
    let each = message_time.map(|Latency { mean, p50, p99, max, .. }| {
        let times = format!("mean {mean:.2}, p50 {p50}, p99 {p99}, max {max} cycles");
        ("message time", format!("{times}, of {messages} messages"))
    });
    [("completion", whole)].into_iter().chain(each).collect()
}

pub fn flow_table(flows: &[FlowReport]) -> String {
    let mut table = output::columns();
    let over_time = format!("every {} cycles", flows[0].timeline.interval);
    table.set_header(["from", "to", "offered", "accepted", "bytes", "completion", &over_time]);
    for FlowReport { from, to, offered, accepted, bytes, completion, timeline } in flows {
        table.add_row([
            from.clone(),
            to.clone(),
            format!("{offered:.3}"),
            accepted.map_or("-".into(), |share| format!("{share:.3}")),
            bytes.to_string(),
            completion.map_or("-".into(), |cycles| cycles.to_string()),
            timeline.accepted.iter().copied().map(bar).collect(),
        ]);
    }
    table.column_iter_mut().skip(2).take(4).for_each(|column| column.set_cell_alignment(Right));
    table.trim_fmt()
}

pub fn message_csv(messages: &[MessageReport]) -> String {
    let row = |MessageReport { line, from, to, bytes, start, end }: &MessageReport| {
        let end = end.map(|cycle| cycle.to_string()).unwrap_or_default();
        format!("{line},{from},{to},{bytes},{start},{end}\n")
    };
    [MESSAGE_HEADER.into()].into_iter().chain(messages.iter().map(row)).collect()
}

/// The nearest, but a trickle is not shown as idle.
fn bar(share: f64) -> char {
    let highest = BARS.len() - 1;
    BARS[((share * highest as f64).round() as usize).clamp((share > 0.0).into(), highest)]
}
