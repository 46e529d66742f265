//! How evenly the flows are served. A flow is all that one host sends to one other; where there
//! are too many pairs, all that it sends.

/// The most hosts whose pairs are told apart.
pub(crate) const MOST_PAIRED: usize = 256;

/// A flow's packets over the whole run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Flow {
    pub created: u64,
    /// Delivered during the warm-up.
    pub early: u64,
    /// Delivered in the measured cycles.
    pub delivered: u64,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Flows {
    /// The flows of each source.
    fan: usize,
    flows: Vec<Flow>,
}

impl Flows {
    pub fn new(hosts: usize) -> Self {
        let fan = if hosts <= MOST_PAIRED { hosts } else { 1 };
        Self { fan, flows: vec![Flow::default(); hosts * fan] }
    }

    #[inline]
    pub fn between(&mut self, source: usize, destination: usize) -> &mut Flow {
        &mut self.flows[source * self.fan + destination.min(self.fan - 1)]
    }

    pub fn merge(&mut self, other: &Self) {
        for (flow, more) in self.flows.iter_mut().zip(&other.flows) {
            flow.created += more.created;
            flow.early += more.early;
            flow.delivered += more.delivered;
        }
    }

    /// Counts all that has been delivered so far as early.
    pub fn end_warmup(&mut self) {
        self.flows.iter_mut().for_each(|flow| flow.early += std::mem::take(&mut flow.delivered));
    }

    /// Jain's index of the share that each flow got of what it had to send in the measured cycles.
    pub fn fairness(&self) -> Option<f64> {
        let sending = self.flows.iter().filter(|flow| flow.created > flow.early);
        let shares = sending.map(|flow| flow.delivered as f64 / (flow.created - flow.early) as f64);
        let (count, sum, squares) = shares
            .fold((0.0, 0.0, 0.0), |(n, sum, squares), x| (n + 1.0, sum + x, squares + x * x));
        (sum > 0.0).then(|| f64::min(sum * sum / (count * squares), 1.0))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn fairness(counts: &[(u64, u64, u64)]) -> Option<f64> {
        let mut flows = Flows::new(4);
        for (to, &(created, early, delivered)) in counts.iter().enumerate() {
            *flows.between(1, to) = Flow { created, early, delivered };
        }
        flows.fairness()
    }

    #[test]
    fn unequal_rates_are_fair_and_a_starved_flow_is_not() {
        assert_eq!(fairness(&[(1100, 100, 500), (4, 0, 2), (7, 7, 0)]), Some(1.0));
        assert_eq!(fairness(&[(1000, 0, 1000), (10, 0, 10), (10, 5, 5), (1, 0, 0)]), Some(0.75));
        assert_eq!(fairness(&[(10, 0, 10), (10, 0, 5)]), Some(0.9));
        assert_eq!(fairness(&[(10, 0, 0)]), None);
    }
}
