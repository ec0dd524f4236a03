//! Tells the linker how to lay the image out.

fn main() {
    // cortex-m-rt's script, which includes memory.x.
    println!("cargo::rustc-link-arg-bin=lob-chip=-Tlink.x");
    println!("cargo::rustc-link-search={}", env!("CARGO_MANIFEST_DIR"));
    println!("cargo::rerun-if-changed=memory.x");
}
