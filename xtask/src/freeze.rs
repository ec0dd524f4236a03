//! Building a commit's core as the frozen engine for its rules.
//!
//! The bytes depend on the commit alone: it gives the sources, the lock file and the version of
//! Rust, and no path of this machine is left in the file.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde_json::Value;
use sha2::{Digest, Sha256};

use crate::git;
use crate::needs::{self, Need};
use crate::paths;
use crate::shell::{cargo, root, run};

const TARGET: &str = "wasm32-unknown-unknown";
/// The interface's folder and package, today and up to rules 2.
const INTERFACE: (&str, &str) = ("simulator/engine", "lob-engine");
const FIRST_INTERFACE: (&str, &str) = ("simulator/wasm", "lob-wasm");
/// The engine is interpreted, so speed counts for more than size.
const PROFILE: [(&str, &str); 5] = [
    ("CARGO_PROFILE_RELEASE_OPT_LEVEL", "3"),
    ("CARGO_PROFILE_RELEASE_LTO", "fat"),
    ("CARGO_PROFILE_RELEASE_CODEGEN_UNITS", "1"),
    ("CARGO_PROFILE_RELEASE_PANIC", "abort"),
    ("CARGO_PROFILE_RELEASE_STRIP", "symbols"),
];

pub fn freeze(commit: &str) -> Result<()> {
    let folder = git::extract(commit, "target/freeze")?;
    let (interface, package) =
        if folder.join(INTERFACE.0).exists() { INTERFACE } else { FIRST_INTERFACE };
    if !folder.join(interface).exists() {
        add_first_interface(&folder)?;
    }
    let rules = rules_number(&folder)?;
    let engine = build(&folder, package)?;
    let name = format!("simulator/engines/rules-{rules}.wasm");
    let path = root().join(&name);
    if path.exists() {
        ensure!(
            fs::read(&path)? == engine,
            "{commit} gives another engine than {name}, which is left as it is. If rules {rules} \
             are released, raise RULES. If they are not, delete that file and freeze again"
        );
    } else {
        fs::write(&path, &engine).with_context(|| format!("cannot write {name}"))?;
    }
    println!("{name}: {} bytes, SHA-256 {:x}", engine.len(), Sha256::digest(&engine));
    Ok(())
}

/// A commit from before the interface gets its first version, which no later edit can change.
fn add_first_interface(folder: &Path) -> Result<()> {
    let (interface, _) = FIRST_INTERFACE;
    git::extract_into(&git::first_commit_with(interface)?, &[interface], folder)?;
    let path = folder.join("Cargo.toml");
    let manifest = fs::read_to_string(&path)?;
    fs::write(path, manifest.replace("members = [", &format!("members = [\"{interface}\", ")))?;
    Ok(())
}

fn rules_number(folder: &Path) -> Result<u32> {
    // Up to rules 2 it was in the console.
    let files = ["core/src/checksum.rs", "core/src/console.rs"];
    let source =
        files.map(|file| fs::read_to_string(folder.join(file)).unwrap_or_default()).concat();
    source
        .lines()
        .find_map(|line| line.strip_prefix("pub const RULES: u32 = ")?.strip_suffix(';'))
        .and_then(|number| number.parse().ok())
        .context("that commit's core does not define RULES")
}

fn build(folder: &Path, package: &str) -> Result<Vec<u8>> {
    let packages = paths::packages(folder)?;
    check_compiler(&packages)?;
    needs::provide(&[Need::Target(TARGET)])?;
    let mut build = cargo(&format!("build --release --package {package} --target {TARGET}"));
    build.current_dir(folder).envs(PROFILE);
    paths::hide(&mut build, folder, &packages)?;
    run(build)?;
    Ok(fs::read(
        folder.join(format!("target/{TARGET}/release/{}.wasm", package.replace('-', "_"))),
    )?)
}

/// Another compiler would give other bytes.
fn check_compiler(packages: &[Value]) -> Result<()> {
    let wanted = packages
        .iter()
        .find(|package| package["name"] == "lob-core")
        .and_then(|core| core["rust_version"].as_str())
        .context("that commit's core names no rust-version")?;
    let wanted = if wanted.split('.').count() == 2 { format!("{wanted}.0") } else { wanted.into() };
    let present = paths::about_compiler("release")?;
    ensure!(
        present == wanted,
        "that commit's engine is built with Rust {wanted}, and this is {present}. Run:\n    \
         rustup toolchain install {wanted} && cargo +{wanted} xtask freeze COMMIT"
    );
    Ok(())
}
