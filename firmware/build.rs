//! Tells the linker how to lay the image out.

fn main() {
    let arguments = [
        // Sections are not aligned to 64 KiB pages, which the flash layout could not hold.
        "--nmagic",
        // cortex-m-rt's script: the vector table and the sections. It includes memory.x.
        "-Tlink.x",
        // embassy-rp's: the second-stage bootloader, first in flash.
        "-Tlink-rp.x",
        // defmt's: log strings stay in the ELF and take no flash.
        "-Tdefmt.x",
    ];
    for argument in arguments {
        println!("cargo::rustc-link-arg-bins={argument}");
    }
    println!("cargo::rustc-link-search={}", env!("CARGO_MANIFEST_DIR"));
    println!("cargo::rerun-if-changed=memory.x");
}
