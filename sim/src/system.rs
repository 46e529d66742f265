//! The golden system: the golden switch with a golden endpoint on each port.

use crosslane_spec::endpoint::Loss;
use crosslane_spec::pins::Inputs as SwitchInputs;
use crosslane_spec::{Lid, SwitchConfig};

use crate::arbiter::Source;
use crate::endpoint::{CoreWord, Direction, EndpointModel, Inputs, Outputs, Streams};
use crate::pins::PinModel;

/// What a system shows at one port in one cycle.
#[derive(Clone, Debug)]
pub struct Shown {
    /// Its side of the streams.
    pub streams: Streams,
    /// A count for each of [`Loss::ALL`].
    pub dropped: [u16; Loss::COUNT],
}

/// The golden system, clocked like [`EndpointModel`]. Its beats name ports from 0, not LIDs.
pub struct SystemModel {
    switch: PinModel,
    switch_inputs: SwitchInputs,
    endpoints: Vec<(EndpointModel, Inputs)>,
}

impl SystemModel {
    /// A system at power-up. `config` must be one that can be built.
    pub fn new(config: &SwitchConfig, source: &Source) -> Self {
        let endpoint = |lid| (EndpointModel::new(config), Inputs { lid, ..Inputs::default() });
        Self {
            switch: PinModel::new(&config.within_system(), source),
            switch_inputs: SwitchInputs::idle(config),
            endpoints: (1..=config.ports as u16).map(Lid).map(endpoint).collect(),
        }
    }

    /// The output pins of this cycle, by port. Of its inputs they depend on `reset` alone.
    pub fn outputs(&mut self, reset: bool) -> Vec<Shown> {
        let (switch, to_switch) = (self.switch.outputs(), &mut self.switch_inputs);
        to_switch.reset = reset;
        to_switch.rx.clear();
        let ports = self.endpoints.iter_mut().zip(switch.tx.messages()).enumerate();
        let shown = ports.map(|(port, ((endpoint, inputs), message))| {
            let word = || CoreWord { data: switch.tx.word(port).into(), end: switch.tx.end(port) };
            inputs.rx = Direction { word: (switch.tx.valid >> port & 1 == 1).then(word), message };
            (inputs.reset, inputs.hold) = (reset, !switch.ready);

            let Outputs { mut streams, tx, dropped } = endpoint.outputs(reset);
            to_switch.rx.tell(port, tx.message);
            if let Some(CoreWord { data, end }) = tx.word {
                to_switch.rx.send(port, &data, end);
            }
            if let Some(beat) = &mut streams.beat {
                beat.peer.0 -= 1;
            }
            Shown { streams, dropped }
        });
        shown.collect()
    }

    /// Takes what the users drive in this cycle, by port, and moves to the next.
    pub fn clock(&mut self, users: impl IntoIterator<Item = Streams>) {
        self.switch.clock(&self.switch_inputs);
        let ports = self.endpoints.len() as u16;
        for ((endpoint, inputs), mut streams) in self.endpoints.iter_mut().zip(users) {
            if let Some(beat) = &mut streams.beat {
                beat.peer = if beat.peer.0 < ports { Lid(beat.peer.0 + 1) } else { Lid(0) };
            }
            inputs.streams = streams;
            endpoint.clock(inputs);
        }
    }
}
