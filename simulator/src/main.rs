//! The `lob` command.

mod window;

fn main() -> std::process::ExitCode {
    lob::main(window::open)
}
