//! The topologies that can be named, and their sizes.

use std::{fmt, iter};

use itertools::Itertools;
use serde::{Serialize, Serializer};

use crate::scenario::error::Refusal;
use crate::scenario::parse::{self, Context};
use crate::{InputFile, SettingError, limits};

/// The most switches in a generated topology. Each holds a table with every LID.
pub const MOST_SWITCHES: usize = 16_384;
/// The most levels in a tree. With more, even two ports down make too many switches.
const MOST_LEVELS: usize = 16;

/// Each generator's name, and how its numbers are written.
const FORMS: [(&str, &str); 7] = [
    ("tree", "K,N"),
    ("clos", "DOWN/UP,DOWN"),
    ("mesh", "8x8"),
    ("torus", "4x4x4"),
    ("ring", "N"),
    ("dragonfly", "A,P,H"),
    ("random", "SWITCHES,HOSTS_EACH,LINKS_EACH"),
];

/// The ports of each switch in one level of a folded Clos.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Level {
    /// To hosts, or to the level below.
    pub down: usize,
    /// To the level above; none at the top.
    pub up: usize,
}

/// What is wired to what.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum TopologyChoice {
    /// One switch, with a host on each port.
    Switch,
    /// A k-ary n-tree.
    Tree {
        /// Ports down, and below the top as many up.
        arity: usize,
        /// Levels of switches.
        levels: usize,
    },
    /// A folded Clos, from its leaves up.
    Clos(Vec<Level>),
    /// A grid with these sides, and one host a switch.
    Mesh(Vec<usize>),
    /// The same, with each row closed into a ring.
    Torus(Vec<usize>),
    /// A torus of one dimension.
    Ring(usize),
    /// Fully connected groups, with one link between any two of them.
    Dragonfly {
        /// Switches in a group.
        group: usize,
        /// Hosts on a switch.
        hosts: usize,
        /// Links from a switch to other groups.
        global: usize,
    },
    /// A connected random graph, with no two links between the same switches.
    Random {
        /// Switches.
        switches: usize,
        /// Hosts on each.
        hosts: usize,
        /// Links from each to other switches.
        links: usize,
    },
    /// What a file describes.
    File(InputFile),
}

/// The size of a generated topology.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Census {
    /// Switches.
    pub switches: usize,
    /// Hosts.
    pub hosts: usize,
    /// Ports of the largest switch.
    pub ports: usize,
}

impl TopologyChoice {
    /// The levels of a tree or a Clos, from its leaves up.
    pub fn levels(&self) -> Option<Vec<Level>> {
        match *self {
            Self::Tree { arity, levels } => {
                let ups = iter::repeat_n(arity, levels.min(MOST_LEVELS).saturating_sub(1));
                Some(ups.chain([0]).map(|up| Level { down: arity, up }).collect())
            }
            Self::Clos(ref levels) => Some(levels.clone()),
            _ => None,
        }
    }

    /// The sides of a mesh, a torus or a ring.
    pub fn sides(&self) -> Option<&[usize]> {
        match self {
            Self::Mesh(sides) | Self::Torus(sides) => Some(sides),
            Self::Ring(side) => Some(std::slice::from_ref(side)),
            _ => None,
        }
    }

    /// Its size, unless `switch.ports` or a file decides that. Absurd sizes saturate.
    pub fn census(&self) -> Option<Census> {
        let product = |factors: &[usize]| factors.iter().copied().fold(1, usize::saturating_mul);
        if let Some(levels) = self.levels() {
            let (downs, ups): (Vec<_>, Vec<_>) = levels.iter().map(|at| (at.down, at.up)).unzip();
            let row = |level| product(&ups[..level]).saturating_mul(product(&downs[level + 1..]));
            return Some(Census {
                switches: (0..levels.len()).map(row).fold(0, usize::saturating_add),
                hosts: product(&downs),
                ports: levels.iter().map(|level| level.down + level.up).max()?,
            });
        }
        let (switches, hosts, links) = match *self {
            Self::Dragonfly { group, hosts, global } => {
                (product(&[group, group * global + 1]), hosts, (group + global).saturating_sub(1))
            }
            Self::Random { switches, hosts, links } => (switches, hosts, links),
            _ => self.sides().map(|sides| (product(sides), 1, 2 * sides.len()))?,
        };
        Some(Census { switches, hosts: product(&[switches, hosts]), ports: hosts + links })
    }

    pub(in crate::scenario) fn parse(text: &str, context: &Context) -> Result<Self, Refusal> {
        let lower = text.to_lowercase();
        let (name, numbers) = lower.split_once(':').unwrap_or((&lower, ""));
        if lower == "switch" {
            return Ok(Self::Switch);
        }
        if let Some((name, form)) = FORMS.iter().find(|(known, _)| *known == name.trim()) {
            let refusal =
                Refusal::new(format!("`{text}` is no {name}"), format!("write {name}:{form}"));
            return Self::generated(name, numbers).ok_or(refusal);
        }
        let path = context.folder.join(text);
        if !path.exists() {
            let forms = FORMS.map(|(name, form)| format!("{name}:{form}")).join(", ");
            let cause = format!("`{}` is neither a known topology nor a file", path.display());
            return Err(Refusal::new(cause, format!("use switch, {forms} or a file's path")));
        }
        parse::read(&path, InputFile::MOST_DUMP_BYTES).map(Self::File)
    }

    fn generated(name: &str, text: &str) -> Option<Self> {
        // Sums and single products of 32-bit numbers cannot overflow.
        let numbers = |text: &str, between: &[char]| -> Option<Vec<usize>> {
            let number = |digits: &str| Some(digits.trim().parse::<u32>().ok()? as usize);
            text.split(between).map(number).collect()
        };
        let between: &[char] = match name {
            "mesh" | "torus" => &['x', '×'],
            "clos" => &[',', '/'],
            _ => &[','],
        };
        match (name, &numbers(text, between)?[..]) {
            ("tree", &[arity, levels]) => Some(Self::Tree { arity, levels }),
            ("mesh", sides) => Some(Self::Mesh(sides.into())),
            ("torus", sides) => Some(Self::Torus(sides.into())),
            ("ring", &[side]) => Some(Self::Ring(side)),
            ("dragonfly", &[group, hosts, global]) => {
                Some(Self::Dragonfly { group, hosts, global })
            }
            ("random", &[switches, hosts, links]) => Some(Self::Random { switches, hosts, links }),
            ("clos", _) => {
                let (lower, top) = text.rsplit_once(',')?;
                let level = |text| {
                    let (down, up) = numbers(text, &['/'])?.into_iter().collect_tuple()?;
                    Some(Level { down, up })
                };
                let top = format!("{top}/0");
                lower
                    .split(',')
                    .chain([top.as_str()])
                    .map(level)
                    .collect::<Option<_>>()
                    .map(Self::Clos)
            }
            _ => None,
        }
    }

    pub(in crate::scenario) fn check(&self) -> Result<(), SettingError> {
        let Some(Census { switches, hosts, ports }) = self.census() else { return Ok(()) };
        let (most_lids, most_ports) = (limits::LIDS - 1, *limits::PORTS.end());
        let (cause, fix) = if let Some(fix) = self.flaw() {
            ("cannot be wired".into(), fix)
        } else if switches > MOST_SWITCHES {
            (format!("has more than {MOST_SWITCHES} switches"), "use a smaller one")
        } else if ports > most_ports {
            (format!("needs {ports} ports, and a switch has at most {most_ports}"), "use fewer")
        } else if switches + hosts > most_lids {
            let lids = switches + hosts;
            (format!("needs {lids} LIDs, and a subnet has {most_lids}"), "use a smaller one")
        } else {
            return Ok(());
        };
        Err(SettingError::new("fabric.topology", format!("`{self}` {cause}"), fix))
    }

    /// What to change, if the numbers describe no network.
    fn flaw(&self) -> Option<&'static str> {
        match *self {
            Self::Tree { arity: ..2, .. } | Self::Tree { levels: 0, .. } => {
                Some("use a K of 2 or more, and an N of 1 or more")
            }
            Self::Clos(ref levels) => {
                let (top, lower) = levels.split_last()?;
                let is_bare = lower.iter().any(|level| level.down == 0 || level.up == 0);
                let is_flawed = is_bare || top.down < 2 || levels.len() > MOST_LEVELS;
                is_flawed.then_some("give up to 16 levels a port each way, and the top two down")
            }
            Self::Dragonfly { group, hosts, global } => {
                [group, hosts, global].contains(&0).then_some("use an A, a P and an H of 1 or more")
            }
            Self::Random { switches: ..2, .. } | Self::Random { hosts: 0, .. } => {
                Some("use two switches or more, with a host or more on each")
            }
            Self::Random { switches, links, .. } if links >= switches => {
                Some("give each switch fewer links than there are switches")
            }
            Self::Random { switches, links, .. } if links < 2.min(switches - 1) => {
                Some("give each switch two links or more, to hold them all together")
            }
            Self::Random { switches, links, .. } => (switches * links % 2 == 1)
                .then_some("make switches × links even, as each link has two ends"),
            _ => self.sides()?.iter().any(|&side| side < 2).then_some("use sides of 2 or more"),
        }
    }
}

impl fmt::Display for TopologyChoice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Switch => f.write_str("switch"),
            Self::Tree { arity, levels } => write!(f, "tree:{arity},{levels}"),
            Self::Clos(levels) => {
                let lower =
                    levels.iter().dropping_back(1).map(|at| format!("{}/{}", at.down, at.up));
                let top = levels.last().map(|top| top.down.to_string());
                write!(f, "clos:{}", lower.chain(top).format(","))
            }
            Self::Mesh(sides) => write!(f, "mesh:{}", sides.iter().format("x")),
            Self::Torus(sides) => write!(f, "torus:{}", sides.iter().format("x")),
            Self::Ring(side) => write!(f, "ring:{side}"),
            Self::Dragonfly { group, hosts, global } => {
                write!(f, "dragonfly:{group},{hosts},{global}")
            }
            Self::Random { switches, hosts, links } => {
                write!(f, "random:{switches},{hosts},{links}")
            }
            Self::File(file) => file.fmt(f),
        }
    }
}

impl Serialize for TopologyChoice {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
