//! Tells the linker how to lay the image out.

use std::path::PathBuf;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    let is_rp2040 = env::var_os("CARGO_FEATURE_RP2040").is_some();
    let out = PathBuf::from(env::var_os("OUT_DIR").unwrap_or_default());
    fs::copy(if is_rp2040 { "layout/rp2040.x" } else { "layout/rp2350.x" }, out.join("memory.x"))?;
    fs::copy("layout/common.x", out.join("common.x"))?;
    let arguments = [
        // Sections are not aligned to 64 KiB pages, which the flash layout could not hold.
        Some("--nmagic"),
        // cortex-m-rt's script: the vector table and the sections. It includes memory.x.
        Some("-Tlink.x"),
        // embassy-rp's: the second-stage bootloader, first in flash.
        is_rp2040.then_some("-Tlink-rp.x"),
        // defmt's: log strings stay in the ELF and take no flash.
        Some("-Tdefmt.x"),
    ];
    for argument in arguments.into_iter().flatten() {
        println!("cargo::rustc-link-arg-bins={argument}");
    }
    println!("cargo::rustc-link-search={}", out.display());
    println!("cargo::rerun-if-changed=layout");
    Ok(())
}
