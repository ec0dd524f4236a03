//! The desktop's stopwatch. Other programs only ever add time, so it keeps the best of many runs.

use std::hint::black_box;
use std::time::Instant;

/// Prints `name`, and the picoseconds that `work` takes.
pub fn time<I: Copy, O>(name: &str, input: I, work: impl Fn(I) -> O) -> O {
    let (picoseconds, output) = best_of(20, || work(black_box(input)));
    println!("{name}\t{picoseconds}");
    output
}

/// Prints the mean of so many steps, since one is as short as a look at the clock.
/// Returns the state, and what the last step gave.
pub fn time_steps<S: Clone, O>(
    name: &str,
    start: S,
    count: usize,
    step: impl Fn(&mut S) -> O,
) -> (S, O) {
    let (picoseconds, end) = best_of(20_000, || {
        let mut state = start.clone();
        let last = (0..count).map(|_| black_box(step(black_box(&mut state)))).last().unwrap();
        (state, last)
    });
    println!("{name}\t{}", picoseconds / count as u128);
    end
}

fn best_of<O>(runs: u32, work: impl Fn() -> O) -> (u128, O) {
    let run = |_| {
        let start = Instant::now();
        let output = black_box(work());
        (1000 * start.elapsed().as_nanos(), output)
    };
    (0..runs).map(run).min_by_key(|&(picoseconds, _)| picoseconds).unwrap()
}
