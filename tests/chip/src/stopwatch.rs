//! Calls to the runner. Each is a breakpoint whose number says what is wanted.

use core::arch::asm;
use core::fmt::{self, Write};
use core::hint::black_box;

const EXIT: u8 = 0;
const JOB: u8 = 1;
const PRINT: u8 = 2;
const START: u8 = 3;
const STOP: u8 = 4;

fn call<const SERVICE: u8>(mut first: usize, second: usize) -> usize {
    // SAFETY: the runner changes only r0 and, for `JOB`, the buffer that it is lent.
    unsafe { asm!("bkpt {}", const SERVICE, inout("r0") first, in("r1") second, options(nostack)) };
    first
}

pub fn exit(status: usize) -> ! {
    loop {
        call::<EXIT>(status, 0);
    }
}

/// The words that the runner was given.
pub fn job(buffer: &mut [u8]) -> &str {
    let length = call::<JOB>(buffer.as_mut_ptr() as usize, buffer.len());
    str::from_utf8(&buffer[..length]).unwrap()
}

pub fn print(line: fmt::Arguments<'_>) {
    struct Output;
    impl Write for Output {
        fn write_str(&mut self, text: &str) -> fmt::Result {
            call::<PRINT>(text.as_ptr() as usize, text.len());
            Ok(())
        }
    }
    _ = writeln!(Output, "{line}");
}

/// Has the runner print `name`, and the cycles that `work` takes.
pub fn time<I, O>(name: &str, input: I, work: impl FnOnce(I) -> O) -> O {
    // The black boxes stop the compiler from moving any of the work outside the two calls.
    let input = black_box(input);
    call::<START>(0, 0);
    let output = black_box(work(black_box(input)));
    call::<STOP>(name.as_ptr() as usize, name.len());
    output
}

/// Times each of so many steps. Returns the state, and what the last step gave.
pub fn time_steps<S, O>(
    name: &str,
    mut state: S,
    count: usize,
    step: impl Fn(&mut S) -> O,
) -> (S, O) {
    let last = (0..count).map(|_| time(name, &mut state, &step)).last().unwrap();
    (state, last)
}
