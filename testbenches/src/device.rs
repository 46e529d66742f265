//! A form of the hardware on a thread of its own, so that one that hangs can be left behind.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use crate::bench::{Batch, Bench};
use crate::{Against, Cause};

/// How long one cycle may take. The largest switch needs milliseconds.
const PATIENCE: Duration = Duration::from_secs(10);

/// Hardware that can be clocked.
pub trait Hardware<B: Bench> {
    /// Applies a cycle's inputs, reads its outputs, and moves on; or says why it stopped.
    fn cycle(&mut self, inputs: &B::Inputs, outputs: &mut B::Outputs) -> Result<(), String>;
}

/// The hardware's side of a batch.
pub struct Response<B: Bench> {
    /// Those of the first `cycles` count.
    pub outputs: Vec<B::Outputs>,
    pub cycles: usize,
    /// Why it got no further.
    pub halt: Option<Cause>,
    pub time: Duration,
}

/// A batch, and storage for its outputs.
type Job<B> = (Arc<Batch<B>>, Vec<<B as Bench>::Outputs>);

pub struct Device<B: Bench> {
    pub against: Against,
    jobs: Sender<Job<B>>,
    responses: Receiver<Response<B>>,
    /// Cycles of the current batch that are done.
    done: Arc<AtomicUsize>,
}

impl<B: Bench> Device<B> {
    pub fn start<H: Hardware<B>>(
        against: Against,
        power_up: impl FnOnce() -> Result<H, String> + Send + 'static,
    ) -> Self {
        let (jobs, queue) = mpsc::channel::<Job<B>>();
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
    pub fn begin(&self, batch: Arc<Batch<B>>, spare: Vec<B::Outputs>) {
        // A thread that has died shows in `finish`.
        _ = self.jobs.send((batch, spare));
    }

    pub fn finish(&self) -> Response<B> {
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
            return Response {
                outputs: Vec::new(),
                cycles,
                halt: Some(halt),
                time: Duration::ZERO,
            };
        }
    }
}
