//! A match with the most waiting cells, by the Hungarian method.
//!
//! Outputs buy inputs at prices. A full match is the heaviest if no output could gain more from
//! another input. Lengths change little from slot to slot, so most of the last match still is.

use crosslane_spec::Sight;

use super::{Arbiter, Match, Requests};

pub(super) struct MaxWeight {
    /// By output, then input: the length of the queue.
    lengths: Vec<i64>,
    /// By input.
    prices: Vec<i64>,
    buyers: Vec<Option<usize>>,
    /// By output: the most that it can gain from an input, at these prices.
    gains: Vec<i64>,
    /// By input, during a search: the least gain given up to reach it, and the input before it.
    routes: Vec<(i64, Option<usize>)>,
    /// The inputs; a search moves those that it has reached to the front.
    order: Vec<usize>,
    unserved: Vec<usize>,
}

impl MaxWeight {
    pub(super) fn new(ports: usize) -> Self {
        Self {
            lengths: vec![0; ports * ports],
            prices: vec![0; ports],
            buyers: (0..ports).map(Some).collect(),
            gains: vec![0; ports],
            routes: vec![(0, None); ports],
            order: (0..ports).collect(),
            unserved: Vec::new(),
        }
    }

    /// Gives `newcomer` an input along the path that gives up least, by Dijkstra's search.
    #[inline(always)]
    fn serve(&mut self, newcomer: usize) {
        let ports = self.prices.len();
        self.routes.fill((i64::MAX, None));
        let (mut output, mut via, mut so_far, mut reached) = (newcomer, None, 0, 0);
        let unsold = loop {
            let (lengths, mut nearest) = (&self.lengths[output * ports..][..ports], (i64::MAX, 0));
            for (at, &input) in self.order.iter().enumerate().skip(reached) {
                let loss = so_far + self.gains[output] + self.prices[input] - lengths[input];
                if loss < self.routes[input].0 {
                    self.routes[input] = (loss, via);
                }
                // Ties abound, and an unsold input ends the search.
                let rank = 2 * self.routes[input].0 + i64::from(self.buyers[input].is_some());
                if rank < nearest.0 {
                    nearest = (rank, at);
                }
            }
            self.order.swap(reached, nearest.1);
            let input = self.order[reached];
            so_far = self.routes[input].0;
            let Some(buyer) = self.buyers[input] else { break input };
            (output, via, reached) = (buyer, Some(input), reached + 1);
        };

        self.gains[newcomer] -= so_far;
        for &input in &self.order[..reached] {
            let rise = so_far - self.routes[input].0;
            self.prices[input] += rise;
            self.gains[self.buyers[input].expect("a search goes on only from sold inputs")] -= rise;
        }
        let mut input = unsold;
        while let Some(before) = self.routes[input].1 {
            self.buyers[input] = self.buyers[before];
            input = before;
        }
        self.buyers[input] = Some(newcomer);
    }
}

impl<const W: usize> Arbiter<W> for MaxWeight {
    fn sight(&self) -> Sight {
        Sight::Lengths
    }

    #[inline(always)]
    fn choose(&mut self, requests: &Requests<W>, matches: &mut Vec<Match>) {
        let ports = requests.ports();
        for input in 0..ports {
            let output = self.buyers[input].expect("every round ends with a full match");
            let lengths = &mut self.lengths[output * ports..][..ports];
            lengths.fill(0);
            for input in requests.inputs_of(output) {
                lengths[input] = requests.weight(input, output).into();
            }
            let gains = lengths.iter().zip(&self.prices).map(|(length, price)| length - price);
            self.gains[output] = gains.fold(i64::MIN, i64::max);
            if lengths[input] - self.prices[input] < self.gains[output] {
                self.buyers[input] = None;
                self.unserved.push(output);
            }
        }
        while let Some(output) = self.unserved.pop() {
            self.serve(output);
        }
        let pairs = self.buyers.iter().flatten().enumerate();
        let pairs = pairs.map(|(input, &output)| Match { input, output });
        matches.extend(pairs.filter(|pair| requests.contains(pair.input, pair.output)));
    }
}
