//! The arguments that describe a scenario, which every command takes.

use std::fs;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, ensure};
use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches};
use crosslane_spec::InputFile;
use crosslane_spec::scenario::Settings;
use itertools::Itertools;

use crate::arbiters::Arbiters;
use crate::output;

const HEADING: &str = "Scenario (later wins: defaults, --preset, the file, --opensm-conf, flags)";

/// The value names of lists, to which a repeated flag adds.
const DUMPS: &str = "FILES";
const PORTS: &str = "SWITCH:PORT";

/// The settings that have a flag of their own: flag, key, value name and help.
const FLAGS: &[[&str; 4]] = &[
    ["ports", "switch.ports", "N", "2 to 64; in the models to 254 [default: 8]"],
    ["lanes", "switch.lanes", "N", "Data lanes, 1 to 15 [default: 4; in a system 1]"],
    ["width", "switch.width", "BITS", "64, 128, 256 or 512 [default: 64]"],
    ["mtu", "switch.mtu", "BYTES", "256, 512, 1024, 2048 or 4096 [default: 1024]"],
    ["buffer", "switch.buffer", "BYTES", "Per lane per input, MTU + 126 or more [default: 4 MTUs]"],
    [
        "max-frame",
        "endpoint.max_frame",
        "BYTES",
        "An endpoint's longest, to 4096; the MTU follows it [default: 2048]",
    ],
    ["lids", "switch.lids", "N", "Forwarding table entries [default: 4096]"],
    [
        "clock-mhz",
        "switch.clock_mhz",
        "MHZ",
        "Sets constraints, the timing verdict and rates [default: 125; 50 on iCE40]",
    ],
    ["queues", "switch.queues", "KIND", "voq or fifo [default: voq]"],
    [
        "arbiter",
        "switch.arbiter",
        "NAME[:ITERATIONS]",
        "islip, pim, rrm, drrm, input-first, ilqf, iocf, wavefront, cuckoo (or best) or \
         verilog:FILE; in the slot model also sw-qps, max-size, max-weight, serena, fifo or \
         output-queued [default: islip:1]",
    ],
    ["arbiter-rtl", "switch.arbiter_rtl", "FILE", "Verilog that is to act as the arbiter does"],
    [
        "traffic",
        "traffic.pattern",
        "PATTERN",
        "uniform, bursty, diagonal, log-diagonal, quasi-diagonal, unbalanced, hotspot, incast, \
         shift, transpose, bit-reverse, random-permutation, doubly-stochastic, flows, matrix, \
         schedule, ring-all-reduce, all-to-all or trace [default: uniform]",
    ],
    [
        "matrix",
        "traffic.matrix",
        "FILE",
        "Rates as CSV, a row an input; sets --traffic and --ports",
    ],
    [
        "schedule",
        "traffic.schedule",
        "FLOWS",
        "Such as '1>3 rate=0.5 start=1000 stop=9000, 2>3 size=1MiB'; sets --traffic",
    ],
    ["size", "traffic.size", "BYTES", "Each host's buffer in a collective [default: 1MiB]"],
    [
        "trace",
        "traffic.trace",
        "FILE",
        "Messages as CSV: time, source, destination, bytes; sets --traffic",
    ],
    ["burst", "traffic.burst", "PACKETS", "Mean length of a burst [default: 1; 16 for bursty]"],
    ["load", "traffic.load", "SHARE", "Of line rate, offered by each host [default: 0.5]"],
    [
        "packet",
        "traffic.packet",
        "BYTES",
        "LRH to ICRC; 64..1024 is a uniform mix, and 64@60+1024@40 a weighted one \
         [default: 256; for messages MTU + 24]",
    ],
    [
        "topology",
        "fabric.topology",
        "SHAPE",
        "switch, tree:K,N, clos:DOWN/UP,DOWN, mesh:8x8, torus:4x4x4, ring:N, dragonfly:A,P,H, \
         random:SWITCHES,HOSTS_EACH,LINKS_EACH or a file [default: switch]",
    ],
    [
        "routing",
        "fabric.routing",
        "NAME",
        "minhop, updown[:TREES], dmodk, dor, dragonfly or layered [default: auto, which cannot \
         deadlock]",
    ],
    ["tables", "fabric.tables", DUMPS, "A real fabric's forwarding tables: files or a folder"],
    ["path-sl", "fabric.path_sl", DUMPS, "The service levels of its paths"],
    ["sl2vl", "fabric.sl2vl", DUMPS, "Its SL-to-lane tables"],
    ["failed", "fabric.failed", PORTS, "Links that have failed, each by one end"],
    ["failures", "fabric.failures", "N", "Links that fail at random: 3, or 5% [default: 0]"],
    ["link-delay", "fabric.link_delay", "CYCLES", "Time on a link [default: 1]"],
    ["model", "run.model", "MODEL", "switch, or the textbook crossbar: slots [default: switch]"],
    ["cycles", "run.cycles", "N", "Measured cycles [default: 100000]"],
    ["warmup", "run.warmup", "N", "Cycles before the measured ones [default: 10000]"],
    ["seed", "run.seed", "N", "Fixes every random choice [default: 1]"],
    ["seeds", "run.seeds", "N", "In compare, seeds a point, for 95% intervals [default: 1]"],
    ["prefix", "verilog.prefix", "NAME", "Starts every module's name [default: crosslane]"],
    [
        "top",
        "verilog.top",
        "BLOCK",
        "What is built: switch, arbiter, link, endpoint, system or fabric [default: switch, or with \
         a topology fabric]",
    ],
];

#[derive(Args)]
pub struct ScenarioArgs {
    /// A scenario file (TOML)
    scenario: Option<PathBuf>,
    /// The most threads; results do not depend on it [default: all cores]
    #[arg(long, value_name = "N")]
    pub threads: Option<NonZeroUsize>,
    /// small, default, full or large
    #[arg(long, value_name = "NAME", help_heading = HEADING)]
    preset: Option<String>,
    /// Take lane settings from the configuration of a real subnet manager
    #[arg(long, value_name = "FILE", help_heading = HEADING)]
    opensm_conf: Option<PathBuf>,
    #[command(flatten)]
    assignments: Assignments,
}

impl ScenarioArgs {
    /// The preset, the files and the flags, over the defaults.
    pub fn settings(&self, arbiters: &Arbiters) -> Result<Settings> {
        self.over(arbiters.settings())
    }

    /// The same, over other settings.
    pub fn over(&self, mut settings: Settings) -> Result<Settings> {
        if let Some(preset) = &self.preset {
            settings.preset(preset)?;
        }
        if let Some(path) = &self.scenario {
            add_file(&mut settings, path, "name a TOML file, saved as UTF-8")?;
        }
        if let Some(path) = &self.opensm_conf {
            let file = InputFile::read(path).map_err(|error| {
                anyhow!("--opensm-conf: cannot read {}: {error}; check the path", path.display())
            })?;
            settings.opensm_conf(&file)?;
        }
        for (key, text) in &self.assignments.0 {
            settings.set(key, text)?;
        }
        if let Some(account) = settings.opensm_account() {
            output::tell(account);
        }
        Ok(settings)
    }
}

/// What `--threads` allows.
pub fn threads_or_cores(threads: Option<NonZeroUsize>) -> usize {
    threads.or(std::thread::available_parallelism().ok()).map_or(1, usize::from)
}

/// Adds a scenario file, and suggests `fix` if it cannot be read.
pub fn add_file(settings: &mut Settings, path: &Path, fix: &str) -> Result<()> {
    let name = path.display().to_string();
    let text = fs::read_to_string(path)
        .map_err(|error| anyhow!("cannot read the scenario {name}: {error}; {fix}"))?;
    settings.file(&name, &text)?;
    Ok(())
}

/// Keys and the text of their values, in the order of the command line, which a derive would lose.
struct Assignments(Vec<(String, String)>);

impl Args for Assignments {
    fn augment_args(command: Command) -> Command {
        let flags = FLAGS.iter().map(|&[flag, key, value_name, help]| {
            let assignment = move |text: &str| anyhow::Ok((key.to_string(), text.to_string()));
            let argument = Arg::new(flag).long(flag).value_name(value_name).help(help);
            match value_name {
                DUMPS => argument.num_args(1..).value_parser(move |text: &str| {
                    ensure!(!text.ends_with(".toml"), "name the scenario before --{flag}");
                    assignment(text)
                }),
                _ => argument.value_parser(assignment),
            }
        });
        let set = Arg::new("set")
            .long("set")
            .value_name("KEY=VALUE")
            .help("Any scenario key, such as congestion.threshold=8")
            .value_parser(split_assignment);
        command.args(flags.chain([set]).map(|argument| {
            argument.action(ArgAction::Append).allow_negative_numbers(true).help_heading(HEADING)
        }))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for Assignments {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let flags = FLAGS.iter().map(|&[flag, _, value_name, _]| (flag, value_name));
        let placed = flags.chain([("set", "")]).flat_map(|(flag, value_name)| {
            let places = matches.indices_of(flag).into_iter().flatten();
            let given = matches.get_many::<(String, String)>(flag).into_iter().flatten().cloned();
            places.zip(given).coalesce(move |first, (place, (key, text))| match value_name {
                DUMPS | PORTS => Ok((place, (key, format!("{},{text}", first.1.1)))),
                _ => Err((first, (place, (key, text)))),
            })
        });
        Ok(Self(placed.sorted().map(|(_, assignment)| assignment).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        self.0.extend(Self::from_arg_matches(matches)?.0);
        Ok(())
    }
}

fn split_assignment(text: &str) -> Result<(String, String), &'static str> {
    let (key, value) = text.split_once('=').ok_or("write KEY=VALUE, such as switch.ports=16")?;
    Ok((key.trim().into(), value.trim().into()))
}
