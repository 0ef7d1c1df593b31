//! A stopwatch that other programs on the machine disturb as little as may be.

use std::time::Instant;

/// The seconds that this thread has spent on a processor, where the system tells.
fn processor_seconds() -> Option<f64> {
    let figures = std::fs::read_to_string("/proc/thread-self/schedstat").ok()?;
    Some(figures.split(' ').next()?.parse::<f64>().ok()? / 1e9)
}

/// The processor time that `work` takes, or failing that the time that passes.
pub fn seconds(work: impl FnOnce()) -> f64 {
    let (start, processor_start) = (Instant::now(), processor_seconds());
    work();
    match processor_seconds().zip(processor_start) {
        Some((end, start)) if end > start => end - start,
        _ => start.elapsed().as_secs_f64(),
    }
}
