//! What the hosts send.

use std::fmt;
use std::ops::RangeInclusive;

use itertools::Itertools;
use serde::{Serialize, Serializer};

use super::sections::{Model, SHARE};
use super::{Matrix, PacketSizes, TimedFlow, Trace};
use crate::input_file::or_empty;
use crate::{SettingError, SwitchConfig};

const BURST: RangeInclusive<f64> = 1.0..=1e6;
/// The mean burst of the pattern `bursty`, unless one is set.
const USUAL_BURST: f64 = 16.0;
const PERMUTATIONS: RangeInclusive<usize> = 1..=10_000;
/// The most pairs of hosts that `doubly-stochastic` lays out.
const MOST_PAIRS: usize = 1 << 22;

/// Who sends to whom.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Hash,
    Serialize,
    strum::Display,
    strum::EnumString,
    strum::VariantNames,
)]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
#[serde(rename_all = "kebab-case")]
pub enum Pattern {
    /// Every destination alike.
    #[default]
    Uniform,
    /// The same, in bursts unless `burst` says otherwise.
    Bursty,
    /// Two thirds to one destination, and a third to the next.
    Diagonal,
    /// Each destination gets half as much as the one before.
    LogDiagonal,
    /// Half to one destination, and the rest to all others alike.
    QuasiDiagonal,
    /// A share to one destination, and the rest uniform.
    Unbalanced,
    /// A share to the target, and the rest uniform.
    Hotspot,
    /// Everything to the target.
    Incast,
    /// Each host to the one a fixed distance on.
    Shift,
    /// With the hosts in a square, each to its mirror image in the diagonal.
    Transpose,
    /// Each host to the one whose index has its bits in reverse.
    BitReverse,
    /// Each host to one other, chosen by the seed.
    RandomPermutation,
    /// A mix of permutations, with them and their weights chosen by the seed.
    DoublyStochastic,
    /// The listed flows.
    Flows,
    /// The rates of a file.
    Matrix,
    /// Flows that start and stop.
    Schedule,
    /// Each host passes shares of its buffer to the next, twice round the ring.
    RingAllReduce,
    /// Each host sends a share of its buffer to every other, one after another.
    AllToAll,
    /// The messages of a file.
    Trace,
}

/// Traffic from one host to another, written `1>3`, or `1>3:200` with a weight.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Flow {
    /// The sender, counting from 1.
    pub from: usize,
    /// The receiver.
    pub to: usize,
    /// The flow's share of its sender's load, against the sender's other flows.
    pub weight: u32,
}

impl fmt::Display for Flow {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}>{}", self.from, self.to)?;
        if self.weight == 1 { Ok(()) } else { write!(f, ":{}", self.weight) }
    }
}

impl Serialize for Flow {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// What the hosts send.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Traffic {
    /// Who sends to whom.
    pub pattern: Pattern,
    /// Share of line rate that each host offers; under a matrix, the busiest.
    pub load: f64,
    /// The mean packets of a burst. None, written `auto`, leaves it to the pattern.
    #[serde(serialize_with = "super::or_auto")]
    pub burst: Option<f64>,
    /// Packet sizes.
    pub packet: PacketSizes,
    /// The hot host of `hotspot` and `incast`, counting from 1.
    pub target: usize,
    /// Share of `hotspot` traffic that is aimed at the target.
    pub hot_share: f64,
    /// Share of `unbalanced` traffic that is aimed at a host's first destination.
    pub unbalance: f64,
    /// How many hosts further on `shift` sends.
    pub shift: usize,
    /// How many permutations `doubly-stochastic` mixes.
    pub permutations: usize,
    /// The flows of the pattern `flows`.
    pub flows: Vec<Flow>,
    /// The rates of the pattern `matrix`.
    #[serde(serialize_with = "or_empty")]
    pub matrix: Option<Matrix>,
    /// The flows of the pattern `schedule`.
    pub schedule: Vec<TimedFlow>,
    /// The bytes of each host's buffer in a collective.
    pub size: u64,
    /// The messages of the pattern `trace`.
    #[serde(serialize_with = "or_empty")]
    pub trace: Option<Trace>,
}

impl Default for Traffic {
    fn default() -> Self {
        Self {
            pattern: Pattern::Uniform,
            load: 0.5,
            burst: None,
            packet: PacketSizes::default(),
            target: 1,
            hot_share: 0.25,
            unbalance: 0.5,
            shift: 1,
            permutations: 8,
            flows: Vec::new(),
            matrix: None,
            schedule: Vec::new(),
            size: 1 << 20,
            trace: None,
        }
    }
}

impl Traffic {
    /// The mean packets of a burst; 1 means no bursts.
    pub fn mean_burst(&self) -> f64 {
        self.burst.unwrap_or(if self.pattern == Pattern::Bursty { USUAL_BURST } else { 1.0 })
    }

    pub(super) fn check(&self, switch: &SwitchConfig) -> Result<(), SettingError> {
        SettingError::check_range("traffic.load", self.load, SHARE)?;
        self.packet.check(switch)?;
        SettingError::check_range("traffic.hot_share", self.hot_share, SHARE)?;
        SettingError::check_range("traffic.burst", self.mean_burst(), BURST)?;
        SettingError::check_range("traffic.unbalance", self.unbalance, SHARE)?;
        SettingError::check_range("traffic.permutations", self.permutations, PERMUTATIONS)
    }

    /// Checks what depends on the number of hosts, which for a topology only its fabric knows.
    pub fn check_hosts(&self, hosts: usize, model: Model) -> Result<(), SettingError> {
        if hosts < 2 {
            let cause = format!("traffic needs two hosts, and it has {hosts}");
            return Err(SettingError::new("fabric.topology", cause, "add some"));
        }
        SettingError::check_range("traffic.target", self.target, 1..=hosts)?;
        self.check_permutation(hosts, model)?;
        self.check_matrix(hosts, model)?;
        self.check_flows(hosts, model)
    }

    fn check_permutation(&self, hosts: usize, model: Model) -> Result<(), SettingError> {
        let refuse = |needs, fix| {
            let cause = format!("`{}` needs {needs}, and there are {hosts}", self.pattern);
            let fix = format!("use a switch or a topology with {fix}");
            Err(SettingError::new("traffic.pattern", cause, fix))
        };
        let nearest = usize::from(model == Model::Switch);
        match self.pattern {
            Pattern::Shift => {
                SettingError::check_range("traffic.shift", self.shift, nearest..=hosts - 1)
            }
            Pattern::Transpose if hosts.isqrt().pow(2) != hosts => {
                refuse("a square number of hosts", "4, 9, 16, 25, 36 or the like")
            }
            Pattern::BitReverse if hosts < 4 || !hosts.is_power_of_two() => {
                refuse("a power of two of hosts, from 4 up", "4, 8, 16, 32 or the like")
            }
            Pattern::DoublyStochastic => {
                let fitting = 1..=MOST_PAIRS / hosts;
                SettingError::check_range("traffic.permutations", self.permutations, fitting)
            }
            _ => Ok(()),
        }
    }

    fn check_matrix(&self, hosts: usize, model: Model) -> Result<(), SettingError> {
        let refuse = |cause: String, fix| Err(SettingError::new("traffic.matrix", cause, fix));
        if self.pattern != Pattern::Matrix {
            return Ok(());
        }
        let Some(matrix) = &self.matrix else {
            return refuse("the pattern `matrix` has none".into(), "name a CSV file with --matrix");
        };
        let file = &matrix.file;
        if matrix.ports() != hosts {
            let cause = format!("{file} is for {} hosts, and there are {hosts}", matrix.ports());
            return refuse(
                cause,
                "match the topology to it, or on one switch leave switch.ports unset",
            );
        }
        let pairs = (0..hosts).cartesian_product(0..hosts);
        let mut flows = pairs.filter(|&(from, to)| matrix.rate(from, to) > 0.0).peekable();
        if flows.peek().is_none() {
            return refuse(format!("every rate of {file} is 0"), "give some cell a rate");
        }
        if model == Model::Switch && flows.all(|(from, to)| from == to) {
            let cause = format!("in {file} hosts send only to themselves");
            return refuse(cause, "give a rate off the diagonal, or use the slot model");
        }
        Ok(())
    }

    fn check_flows(&self, hosts: usize, model: Model) -> Result<(), SettingError> {
        let refuse = |cause: String, fix: &str| Err(SettingError::new("traffic.flows", cause, fix));
        if self.pattern == Pattern::Flows && self.flows.is_empty() {
            return refuse("the pattern `flows` has none".into(), "list some, such as 1>2");
        }
        if self.pattern != Pattern::Flows && !self.flows.is_empty() {
            let cause = format!("the pattern `{}` would ignore them", self.pattern);
            return refuse(cause, "set traffic.pattern to `flows`, or remove them");
        }
        for flow in &self.flows {
            if [flow.from, flow.to].iter().any(|host| !(1..=hosts).contains(host)) {
                let fix = format!("use hosts 1 to {hosts}");
                return refuse(format!("{flow} names a host that is not there"), &fix);
            }
            if flow.weight == 0 {
                return refuse(format!("{flow} carries nothing"), "use a weight of 1 or more");
            }
            if flow.from == flow.to && model == Model::Switch {
                let cause = format!("in {flow} a host sends to itself");
                return refuse(cause, "use two different hosts, or the slot model");
            }
        }
        match self.flows.iter().duplicates_by(|flow| (flow.from, flow.to)).next() {
            Some(flow) => refuse(format!("{flow} is listed twice"), "list it once, with a weight"),
            None => Ok(()),
        }
    }
}
