//! How much memory there is for jobs.

use anyhow::{Context, Result, bail};
use bytesize::ByteSize;
use crosslane_spec::scenario::Scenario;
use sysinfo::{Pid, Process, ProcessRefreshKind, ProcessesToUpdate, System};

use super::{Job, Pending};

/// What the machine has available, or what is left of this process's cgroup if that is less.
pub fn available() -> Result<ByteSize> {
    let mut system =
        System::new().context("cannot tell how much memory there is; give --memory")?;
    let pid = Pid::from_u32(std::process::id());
    system.refresh_memory();
    let this = ProcessesToUpdate::Some(&[pid]);
    system.refresh_processes_specifics(this, false, ProcessRefreshKind::nothing());
    // The cgroup's own count of free memory leaves out the page cache, which gives way.
    let cgroup = system.process(pid).and_then(Process::cgroup_limits);
    let left = cgroup.map_or(u64::MAX, |cgroup| cgroup.total_memory.saturating_sub(cgroup.rss));
    Ok(ByteSize(system.available_memory().min(left)))
}

/// A size with its unit. Slurm reads a bare number as mebibytes, and most programs as bytes.
pub fn parse(text: &str) -> Result<ByteSize, &'static str> {
    let has_unit = text.trim().ends_with(char::is_alphabetic);
    text.trim().parse().ok().filter(|_| has_unit).ok_or("write a size as 500MB or 8GiB")
}

/// Refuses a job that would not fit even alone.
pub fn refuse_too_large(jobs: &[Pending], budget: ByteSize) -> Result<()> {
    let needs = jobs.iter().map(|pending| (pending.job, pending.demand.memory));
    let Some((job, need)) = needs.filter(|&(_, need)| need > budget).max_by_key(|&(_, need)| need)
    else {
        return Ok(());
    };
    let Scenario { switch, fabric, .. } = job.scenario();
    let of_switch = |what| format!("{what} of {} at {} ports", switch.arbiter, switch.ports);
    let (what, less) = match job {
        Job::Synth(_) => (of_switch("synthesis"), "leave out --synth"),
        _ if fabric.is_one_switch() => (of_switch("a run"), "use a smaller switch"),
        _ => (format!("a run on {}", fabric.topology), "use a smaller fabric"),
    };
    bail!(
        "--memory: {what} may need {need}, and there is {budget}; allow more with --memory, or {less}"
    )
}
