//! Running regions side by side.
//!
//! Nothing that a switch decides reaches another for a dozen cycles. So each region runs that long
//! by itself, and then they exchange their mail.

use crosslane_spec::Cycle;
use itertools::Itertools;
use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use super::region::{Event, Mailbox, Region};
use super::{Books, World};

/// With fewer ports than this, a thread would spend its time waiting for the others.
const LEAST_PORTS: usize = 1024;
/// A turn with less mail than this is over before another thread has woken.
const SHARED_LETTERS: usize = 256;
/// This many regions stay in a core's cache from one turn to the next.
const CACHED_REGIONS: usize = 2;
/// A region with this much mail uses enough of its ports to be worth reading whole.
const BUSY_LETTERS: usize = 64;

/// The regions of one thread, and what they record.
pub(super) struct Shift<const W: usize> {
    pub regions: Vec<Region<W>>,
    pub books: Books,
    /// By region: what these have sent in this turn.
    out: Vec<Mailbox>,
}

pub(super) struct Crew<const W: usize> {
    pub shifts: Vec<Shift<W>>,
    /// By shift and region: what was sent in the turn before.
    mail: Vec<Vec<Mailbox>>,
    /// None for one thread.
    pool: Option<ThreadPool>,
    /// The earliest that anything is due.
    next_due: Cycle,
}

impl<const W: usize> Crew<W> {
    pub fn new(
        world: &World,
        threads: usize,
        mut books: impl FnMut() -> Books,
        mut region: impl FnMut(usize, &mut Books) -> Region<W>,
    ) -> Self {
        let regions = world.layout.regions.len();
        let threads = threads.min(world.layout.ports / LEAST_PORTS).clamp(1, regions);
        // Dealt out in turn, since a tree's levels differ in their work.
        let shift = |first| {
            let mut books = books();
            let own = (first..regions).step_by(threads).map(|index| region(index, &mut books));
            Shift { regions: own.collect(), books, out: vec![Mailbox::new(); regions] }
        };
        let pool = || ThreadPoolBuilder::new().num_threads(threads).build().expect("threads start");
        Self {
            shifts: (0..threads).map(shift).collect(),
            mail: vec![vec![Mailbox::new(); regions]; threads],
            pool: (threads > 1).then(pool),
            next_due: Cycle(0),
        }
    }

    /// No event is due before this.
    pub fn next_due(&self) -> Cycle {
        self.next_due
    }

    /// Simulates every cycle before `end`.
    pub fn run_until(&mut self, end: Cycle, world: &World) {
        let Self { shifts, mail, pool, next_due } = self;
        let has_pool = pool.is_some();
        let mut turns = || {
            while *next_due < end {
                let (start, stop) = (*next_due, end.min(world.horizon(*next_due)));
                let run = |shift: &mut Shift<W>| shift.run(start, stop, mail, world);
                let letters = mail.iter().flatten().map(Mailbox::len);
                let next = match has_pool && letters.sum::<usize>() >= SHARED_LETTERS {
                    true => shifts.par_iter_mut().map(run).min(),
                    false => shifts.iter_mut().map(run).min(),
                };
                *next_due = next.expect("there is a shift");
                for (shift, mail) in shifts.iter_mut().zip(&mut *mail) {
                    std::mem::swap(&mut shift.out, mail);
                }
            }
        };
        match pool {
            Some(pool) => pool.install(turns),
            None => turns(),
        }
    }

    /// The regions, in order.
    pub fn regions(&self) -> impl Iterator<Item = &Region<W>> {
        let regions = self.shifts.iter().flat_map(|shift| &shift.regions);
        regions.sorted_by_key(|region| region.wiring.index)
    }

    /// Every event to come.
    pub fn events(&self) -> impl Iterator<Item = &Event> {
        let posted = self.mail.iter().flatten().flatten().map(|(_, event)| event);
        self.regions().flat_map(|region| region.wiring.calendar.events()).chain(posted)
    }
}

impl<const W: usize> Shift<W> {
    /// One turn of each region. Returns the earliest that anything is due after it.
    fn run(&mut self, start: Cycle, end: Cycle, mail: &[Vec<Mailbox>], world: &World) -> Cycle {
        self.out.iter_mut().for_each(Mailbox::clear);
        let (mut next_due, is_large) = (Cycle(u64::MAX), self.regions.len() > CACHED_REGIONS);
        for region in &mut self.regions {
            let index = usize::from(region.wiring.index);
            let letters = mail.iter().map(|from| from[index].len()).sum::<usize>();
            if is_large && letters >= BUSY_LETTERS {
                region.warm(mail.iter().flat_map(|from| &from[index]));
            }
            mail.iter().for_each(|from| region.post(start, &from[index]));
            region.run_until(end, world, &mut self.books, &mut self.out);
            next_due = region.wiring.calendar.next_due().map_or(next_due, |due| due.min(next_due));
        }
        if self.out.iter().all(Mailbox::is_empty) { next_due } else { end }
    }
}
