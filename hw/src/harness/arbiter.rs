use super::chains::{Feed, Fold};
use crate::Sizes;
use crate::arbiter::Alone;
use crate::hdl::prelude::*;

/// The arbiter alone, with a register behind every input bit and one after every output bit.
///
/// Each port's grant is folded into one bit, which shifts through its request, lane and weights.
#[derive(LogicBlock, Documented, DocumentedFieldsOpt)]
pub struct Harness {
    title: Title,
    /// Shifts into reset and start.
    pub serial_in: In<bool>,
    /// The parity of every output.
    pub serial_out: Out<bool>,
    core: Alone,
    strobes: Feed<Num>,
    grants: Vec<Fold<Num>>,
    requests: Vec<Feed<Num>>,
    lanes: Vec<Feed<Num>>,
    weights: Vec<Vec<Feed<Num>>>,
}

impl Harness {
    pub fn new(sizes: &Sizes) -> Self {
        let (ports, core) = (sizes.ports, Alone::new(sizes));
        let weight = || Feed::new(sizes.config.weight_bits());
        Self {
            title: Title::of::<Self>(),
            serial_in: In::bit(),
            serial_out: Out::bit(),
            strobes: Feed::new(2),
            grants: many(ports, || Fold::new(ports)),
            requests: many(ports, || Feed::new(ports)),
            lanes: many(ports, || Feed::new(core.lane[0].width())),
            weights: many(core.weight.len(), || many(ports, weight)),
            core,
        }
    }
}

impl Logic for Harness {
    #[hdl_gen]
    fn update(&mut self) {
        self.strobes.first.next = self.serial_in.val();
        self.core.reset.next = self.strobes.value.val().get_bit(0);
        self.core.start.next = self.strobes.last.val();

        self.grants[0].first.next = self.core.done.val();
        for p in 1..self.grants.len() {
            self.grants[p].first.next = self.grants[p - 1].last.val();
        }
        for p in 0..self.grants.len() {
            self.grants[p].value.next = self.core.grant[p].val();
            self.serial_out.next = self.grants[p].last.val();
            self.requests[p].first.next = self.grants[p].last.val();
            self.lanes[p].first.next = self.requests[p].last.val();
            self.core.request[p].next = self.requests[p].value.val();
            self.core.lane[p].next = self.lanes[p].value.val();
        }
        for i in 0..self.weights.len() {
            self.weights[i][0].first.next = self.lanes[i].last.val();
            for o in 1..self.weights.len() {
                self.weights[i][o].first.next = self.weights[i][o - 1].last.val();
            }
            for o in 0..self.weights.len() {
                self.core.weight[i][o].next = self.weights[i][o].value.val();
            }
        }
    }
}
