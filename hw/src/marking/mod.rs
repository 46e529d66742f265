//! The marking schemes other than `threshold`, which is small enough to live in each egress.

mod backlogs;
mod draw;
mod fills;
mod full_buffer;
mod quota;
mod ramp;
mod setting;
#[cfg(test)]
mod tests;
mod triggers;

use crosslane_spec::Marking;
use crosslane_spec::registers::Register;

use self::backlogs::Backlogs;
use self::fills::Fills;
use self::full_buffer::FullBuffer;
use self::quota::Quota;
use self::ramp::Ramp;
use self::setting::Setting;
use self::triggers::Triggers;
use crate::Sizes;
use crate::bundles::{Access, InputNews, OutputNews, Sweep};
use crate::hdl::prelude::*;

/// Tells which matched packets meet congestion. A scheme is a choice among its parts.
#[derive(LogicBlock, Documented, DocumentedFieldsOpt)]
pub struct Detector {
    title: Title,
    /// Reset.
    pub sweep: Sweep<kind::In>,
    /// The switch has finished its reset.
    pub ready: In<bool>,
    /// Rounds have begun.
    pub running: In<bool>,
    /// The first cycle of a round.
    pub sample: In<bool>,
    /// The management access.
    pub access: Access<kind::In>,
    /// What it reads here.
    pub value: Out,
    /// At h+2: the fewest blocks that a packet needs to be marked.
    pub packet_size: Out,
    /// What happens at each input.
    pub inputs: Vec<InputNews<kind::In>>,
    /// For each input and lane, the outputs that a packet waits for.
    pub requests: Vec<Vec<In>>,
    /// What happens at each output.
    pub outputs: Vec<OutputNews<kind::In>>,
    /// At m+2: a bit for each output whose packet is congested.
    pub congested: Out,
    /// After m: a bit for each output whose backlog was above the level in that round.
    over: Local,
    /// At m+2: a bit for each input whose packet comes from a buffer that has filled.
    from_full: Local,
    least_size: Setting,
    output_level: Vec<Setting>,
    fills: Vec<Fills>,
    backlogs: Vec<Backlogs>,
    full_buffer: Vec<FullBuffer>,
    triggers: Vec<Triggers>,
    quota: Vec<Quota>,
    ramp: Vec<Ramp>,
}

impl Detector {
    pub fn new(sizes: &Sizes) -> Self {
        let (marking, ports) = (sizes.config.congestion.marking, sizes.ports);
        let has = |register| usize::from(marking.registers().contains(&register));
        let naive = usize::from(marking == Marking::FullBuffer);
        let triggered = has(Register::Headroom) - naive;
        let output_level = || Setting::new(sizes, Register::OutputLevel, backlogs::LEVEL_AT);
        Self {
            title: Title::of::<Self>(),
            sweep: Sweep::new(sizes),
            ready: In::bit(),
            running: In::bit(),
            sample: In::bit(),
            access: Access::new(sizes),
            value: Out::new(setting::bits()),
            packet_size: Out::new(Register::PacketSize.describe().bits),
            inputs: many(ports, || InputNews::new(sizes)),
            requests: many(ports, || many(sizes.lanes, || In::new(ports))),
            outputs: many(ports, || OutputNews::new(sizes)),
            congested: Out::new(ports),
            over: Local::new(ports),
            from_full: Local::new(ports),
            least_size: Setting::new(sizes, Register::PacketSize, 2),
            output_level: many(has(Register::OutputLevel), output_level),
            fills: many(has(Register::Headroom), || Fills::new(sizes)),
            backlogs: many(1 - naive, || Backlogs::new(sizes)),
            full_buffer: many(naive * ports, || FullBuffer::new(sizes)),
            triggers: many(triggered, || Triggers::new(sizes)),
            quota: many(triggered * ports, || Quota::new(sizes)),
            ramp: many(has(Register::RedChance), || Ramp::new(sizes)),
        }
    }
}

impl Logic for Detector {
    #[hdl_gen]
    fn update(&mut self) {
        self.least_size.clear.next = self.sweep.active.val();
        Access::join(&mut self.access, &mut self.least_size.access);
        self.value.next = self.least_size.read.val();
        self.packet_size.next = self.least_size.value.val();

        for f in 0..self.fills.len() {
            self.fills[f].clear.next = self.sweep.active.val();
            Access::join(&mut self.access, &mut self.fills[f].access);
            self.value.next = self.value.val() | self.fills[f].read.val();
            for i in 0..self.inputs.len() {
                InputNews::join(&mut self.inputs[i], &mut self.fills[f].inputs[i]);
            }
        }

        self.over.next = 0.into();
        for b in 0..self.backlogs.len() {
            Sweep::join(&mut self.sweep, &mut self.backlogs[b].sweep);
            self.backlogs[b].running.next = self.running.val();
            self.backlogs[b].sample.next = self.sample.val();
            self.backlogs[b].level.next = 0.into();
            for p in 0..self.inputs.len() {
                InputNews::join(&mut self.inputs[p], &mut self.backlogs[b].inputs[p]);
                OutputNews::join(&mut self.outputs[p], &mut self.backlogs[b].outputs[p]);
            }
            for s in 0..self.output_level.len() {
                self.output_level[s].clear.next = self.sweep.active.val();
                Access::join(&mut self.access, &mut self.output_level[s].access);
                self.value.next = self.value.val() | self.output_level[s].read.val();
                self.backlogs[b].level.next = self.output_level[s].value.val();
                self.over.next = self.backlogs[b].over.val();
            }
            for r in 0..self.ramp.len() {
                self.ramp[r].clear.next = self.sweep.active.val();
                self.ramp[r].ready.next = self.ready.val();
                Access::join(&mut self.access, &mut self.ramp[r].access);
                self.value.next = self.value.val() | self.ramp[r].read.val();
                self.backlogs[b].level.next = self.ramp[r].level.val();
                self.over.next = self.backlogs[b].over.val();
            }
        }
        // That is all of `red`.
        self.congested.next = self.over.val();

        self.from_full.next = 0.into();
        for i in 0..self.full_buffer.len() {
            self.full_buffer[i].clear.next = self.sweep.active.val();
            InputNews::join(&mut self.inputs[i], &mut self.full_buffer[i].news);
            self.full_buffer[i].fills.next = self.fills[0].fills.val().get_bit(i);
            self.from_full.next =
                self.from_full.val().replace_bit(i, self.full_buffer[i].congested.val());
        }
        for o in 0..self.full_buffer.len() {
            self.congested.next = self
                .congested
                .val()
                .replace_bit(o, self.from_full.val().get_bit(self.outputs[o].input.val()));
        }

        for t in 0..self.triggers.len() {
            self.triggers[t].clear.next = self.sweep.active.val();
            self.triggers[t].sample.next = self.sample.val();
            self.triggers[t].fills.next = self.fills[t].fills.val();
            for p in 0..self.inputs.len() {
                InputNews::join(&mut self.inputs[p], &mut self.triggers[t].inputs[p]);
                for l in 0..self.requests[0].len() {
                    self.triggers[t].requests[p][l].next = self.requests[p][l].val();
                }
                Sweep::join(&mut self.sweep, &mut self.quota[p].sweep);
                OutputNews::join(&mut self.outputs[p], &mut self.quota[p].news);
                self.quota[p].triggers.next = self.triggers[t].lanes[p].val();
                self.quota[p].over.next = self.over.val().get_bit(p);
                self.quota[p].backlog.next = self.backlogs[t].blocks[p].val();
                self.congested.next =
                    self.congested.val().replace_bit(p, self.quota[p].congested.val());
            }
        }
    }
}
