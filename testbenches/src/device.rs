//! A form of the hardware on a thread of its own, so that one that hangs can be left behind.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use crosslane_hw::NativeSwitch;
use crosslane_spec::pins::{Inputs, Outputs};

use crate::bench::Batch;
use crate::{Against, Cause};

/// How long one cycle may take. The largest switch needs milliseconds.
const PATIENCE: Duration = Duration::from_secs(10);

/// Hardware that can be clocked.
pub trait Hardware {
    /// Applies a cycle's inputs, reads its outputs, and moves on; or says why it stopped.
    fn cycle(&mut self, inputs: &Inputs, outputs: &mut Outputs) -> Result<(), String>;
}

impl Hardware for NativeSwitch {
    fn cycle(&mut self, inputs: &Inputs, outputs: &mut Outputs) -> Result<(), String> {
        outputs.copy_from(NativeSwitch::cycle(self, inputs));
        Ok(())
    }
}

/// The hardware's side of a batch.
#[derive(Default)]
pub struct Response {
    /// Those of the first `cycles` count.
    pub outputs: Vec<Outputs>,
    pub cycles: usize,
    /// Why it got no further.
    pub halt: Option<Cause>,
    pub time: Duration,
}

pub struct Device {
    pub against: Against,
    jobs: Sender<(Arc<Batch>, Vec<Outputs>)>,
    responses: Receiver<Response>,
    /// Cycles of the current batch that are done.
    done: Arc<AtomicUsize>,
}

impl Device {
    pub fn start<H: Hardware>(
        against: Against,
        power_up: impl FnOnce() -> Result<H, String> + Send + 'static,
    ) -> Self {
        let (jobs, queue) = mpsc::channel::<(Arc<Batch>, Vec<Outputs>)>();
        let (answer, responses) = mpsc::channel();
        let done = Arc::new(AtomicUsize::new(0));
        let progress = done.clone();
        thread::spawn(move || {
            let mut hardware = power_up();
            for (batch, mut outputs) in queue {
                outputs.resize_with(batch.len, || batch.expected[0].clone());
                let began = Instant::now();
                let stop =
                    hardware.as_mut().map_err(|reason| reason.clone()).and_then(|hardware| {
                        batch.inputs.iter().zip(&mut outputs).enumerate().try_for_each(
                            |(at, (inputs, outputs))| {
                                hardware.cycle(inputs, outputs)?;
                                progress.store(at + 1, Ordering::Relaxed);
                                Ok(())
                            },
                        )
                    });
                let time = began.elapsed();
                // The bench reuses the batch as soon as it has every response.
                drop(batch);
                let halt = stop.err().map(|reason| Cause::Stopped { against, reason });
                let cycles = progress.swap(0, Ordering::Relaxed);
                _ = answer.send(Response { outputs, cycles, halt, time });
            }
        });
        Self { against, jobs, responses, done }
    }

    /// Starts a batch. `spare` is storage for the outputs.
    pub fn begin(&self, batch: Arc<Batch>, spare: Vec<Outputs>) {
        // A thread that has died shows in `finish`.
        _ = self.jobs.send((batch, spare));
    }

    pub fn finish(&self) -> Response {
        let against = self.against;
        let mut seen = 0;
        loop {
            let waited = self.responses.recv_timeout(PATIENCE);
            let cycles = self.done.load(Ordering::Relaxed);
            let halt = match waited {
                Ok(response) => return response,
                Err(RecvTimeoutError::Timeout)
                    if std::mem::replace(&mut seen, cycles) != cycles =>
                {
                    continue;
                }
                Err(RecvTimeoutError::Timeout) => Cause::Hung { against },
                Err(RecvTimeoutError::Disconnected) => {
                    Cause::Stopped { against, reason: "it panicked".into() }
                }
            };
            return Response { cycles, halt: Some(halt), ..Response::default() };
        }
    }
}
