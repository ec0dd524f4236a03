//! The `lob` command without its window, so that it can be tested where SDL2 is not installed.

fn main() -> std::process::ExitCode {
    lob::main(|_, _| anyhow::bail!("this build has no window"))
}
