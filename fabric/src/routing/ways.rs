//! The shortest ways to one switch that a forwarding table can hold.

use std::collections::VecDeque;
use std::ops::Range;

use super::graph::{Graph, UNREACHED};

/// Each switch's place in an up*/down* tree: a hop to a lower rank goes up, and none may do so
/// after one that went down. None allows every path.
pub(super) type Ranks = Option<Vec<usize>>;

/// For each switch that can reach the target, the hops that it may choose among.
pub(super) struct Ways {
    /// By switch: the links to the target.
    pub lengths: Vec<u32>,
    /// The switches but the target, nearest first, each with its part of `options`.
    steps: Vec<(usize, Range<usize>)>,
    options: Vec<usize>,
}

impl Ways {
    /// A table cannot see how a packet came, so a hop down needs a switch that goes on down.
    /// Preferring down among equals gives the root such a way, and so every other switch too.
    pub fn to(target: usize, graph: &Graph, ranks: &Ranks) -> Self {
        let is_down = |from: usize, to: usize| ranks.as_ref().is_some_and(|at| at[to] > at[from]);
        let mut lengths = vec![UNREACHED; graph.switches()];
        let mut descends = vec![false; graph.switches()];
        (lengths[target], descends[target]) = (0, true);
        let (mut steps, mut options) = (Vec::new(), Vec::new());
        let mut queue = VecDeque::from([target]);
        while let Some(at) = queue.pop_front() {
            if at != target {
                let is_nearer = |to: usize| lengths[to] == lengths[at] - 1;
                let goes_on_down = |to: usize| is_down(at, to) && descends[to];
                let can_descend = graph.neighbours(at).any(|to| is_nearer(to) && goes_on_down(to));
                let first = options.len();
                options.extend(graph.leaving(at).filter(|&hop| {
                    let to = graph.hops[hop].to;
                    is_nearer(to) && if can_descend { goes_on_down(to) } else { !is_down(at, to) }
                }));
                steps.push((at, first..options.len()));
                descends[at] = can_descend;
            }
            for from in graph.neighbours(at) {
                if lengths[from] == UNREACHED && (descends[at] || !is_down(from, at)) {
                    lengths[from] = lengths[at] + 1;
                    queue.push_back(from);
                }
            }
        }
        Self { lengths, steps, options }
    }

    /// Each switch but the target with the indexes of its hops, nearest first.
    pub fn steps(&self) -> impl DoubleEndedIterator<Item = (usize, &[usize])> {
        self.steps.iter().map(|(switch, options)| (*switch, &self.options[options.clone()]))
    }
}
