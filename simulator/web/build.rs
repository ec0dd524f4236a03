//! Makes the page's download smaller.

fn main() {
    // The linker otherwise leaves five bytes for every address and call. It needs the symbols stripped.
    if std::env::var("CARGO_CFG_TARGET_ARCH").is_ok_and(|arch| arch == "wasm32") {
        println!("cargo::rustc-link-arg-cdylib=--compress-relocations");
        println!("cargo::rustc-link-arg-cdylib=--strip-all");
    }
}
