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
    "artillery::view::ArtilleryView::draw",
    "archery::view::ArcheryView::draw",
    "archery::view::scene::ArcheryScene::draw",
    "archery::view::scene::ArcheryScene::draw_things",
    "archery::view::weather",
    "archery::view::camera",
    "console::posters",
    "console::logo",
    // What a CPU runs many times in one tick, as it tries its shots.
    "rules::world::path",
    "rules::world::shot",
    // What runs between two strips.
    "lob_firmware::load",
    "lob_firmware::panel",
    "lob_firmware::refresh",
    "lob_firmware::strips",
    "embassy_sync",
    "embassy_time_queue_utils",
];

const IN_RAM_ON_RP2040: &[&str] = &[
    // For an RP2350 these are inlined.
    "embassy_executor::raw::Executor",
    "embassy_executor::raw::waker",
    // The arithmetic that it has no instructions for. In flash, a loop can find that it shares its
    // cache lines with two of these, and then it misses at every call.
    "lob_ballistics::real::soft",
    "__addsf3",
    "__mulsf3",
    "__divsf3",
    "__aeabi_f",
    "__aeabi_i",
    "__aeabi_ui",
    "__aeabi_lmul",
    "__aeabi_memcpy4",
    "__clzsi2",
];

fn main() -> io::Result<()> {
    let is_rp2040 = env::var_os("CARGO_FEATURE_RP2040").is_some();
    let out = PathBuf::from(env::var_os("OUT_DIR").unwrap_or_default());
    fs::copy(if is_rp2040 { "layout/rp2040.x" } else { "layout/rp2350.x" }, out.join("memory.x"))?;
    fs::copy("layout/common.x", out.join("common.x"))?;
    let in_ram = [IN_RAM, if is_rp2040 { IN_RAM_ON_RP2040 } else { &[] }].concat();
    fs::write(out.join("in_ram.x"), in_ram.into_iter().map(placement).collect::<String>())?;
    let arguments = [
        // Sections are not aligned to 64 KiB pages, which the flash layout could not hold.
        Some("--nmagic"),
        // This keeps most functions, and so most of the cache's misses, the same in any build folder.
        Some("--sort-section=name"),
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
    let label = path.replace("::", "_");
    let pattern = symbol_pattern(path);
    format!(
        "_before_{label} = ABSOLUTE(.);\n\
         *(.text.*{pattern}*)\n\
         ASSERT(ABSOLUTE(.) > _before_{label}, \"no function is in {path}: see IN_RAM in firmware/build.rs\");\n"
    )
}

/// Matches the path in both of Rust's manglings, which write each part after its length.
fn symbol_pattern(path: &str) -> String {
    // The compiler's own names are not mangled.
    if path.starts_with("__") {
        return path.into();
    }
    let mangle = |part: &str| {
        // The newer mangling puts a few letters between a module and a type.
        let gap = if part.starts_with(char::is_uppercase) { "*" } else { "" };
        format!("{gap}{}{part}", part.len())
    };
    path.split("::").map(mangle).collect()
}
