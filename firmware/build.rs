//! Tells the linker how to lay the image out.

use std::path::PathBuf;
use std::{env, fs, io};

/// Modules whose code runs from RAM, with all that is inside them. From flash, they would keep
/// pushing each other and the games out of its 16 KiB cache. A path matches wherever it is nested.
const IN_RAM: &[&str] = &[
    // What touches every pixel.
    "lob_core::graphics",
    "view::land",
    "view::slab",
    "artillery::view::View::draw",
    // What runs between two strips.
    "lob_firmware::panel",
    "embassy_sync",
    "embassy_time_queue_utils",
];

fn main() -> io::Result<()> {
    let is_rp2040 = env::var_os("CARGO_FEATURE_RP2040").is_some();
    let out = PathBuf::from(env::var_os("OUT_DIR").unwrap_or_default());
    fs::copy(if is_rp2040 { "layout/rp2040.x" } else { "layout/rp2350.x" }, out.join("memory.x"))?;
    fs::copy("layout/common.x", out.join("common.x"))?;
    fs::write(out.join("in_ram.x"), IN_RAM.iter().copied().map(placement).collect::<String>())?;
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

/// The linker's lines that take in a module's functions, and fail if there are none.
fn placement(path: &str) -> String {
    // Both of Rust's manglings write each part of a path after its length.
    let mangled: String = path.split("::").map(|part| format!("{}{part}", part.len())).collect();
    format!(
        "_before_{mangled} = ABSOLUTE(.);\n\
         *(.text.*{mangled}*)\n\
         ASSERT(ABSOLUTE(.) > _before_{mangled}, \"no function is in {path}: see IN_RAM in firmware/build.rs\");\n"
    )
}
