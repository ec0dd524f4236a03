//! Keeping this machine's paths out of what is shipped.
//!
//! A panic's message names its source file. Left alone, that would put the builder's folders in the
//! image, and make its size depend on them.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use serde_json::Value;

use crate::shell::{cargo, command, output};

/// What `cargo metadata` says of every package that the workspace in `folder` uses.
pub fn packages(folder: &Path) -> Result<Vec<Value>> {
    let mut metadata = cargo("metadata --format-version 1");
    metadata.current_dir(folder);
    let metadata: Value =
        serde_json::from_str(&output(metadata).context("`cargo metadata` failed")?)?;
    metadata["packages"].as_array().cloned().context("cargo lists no packages")
}

/// Gives each folder that differs between machines a name that does not. `sources` holds Lob's own.
/// Any other flags for the compiler are dropped.
pub fn hide(build: &mut Command, sources: &Path, packages: &[Value]) -> Result<()> {
    let sysroot = output(command("rustc --print sysroot")).context("cannot run rustc")?;
    let library = Path::new(&sysroot).join("lib/rustlib/src/rust");
    // Of two that match, the compiler takes the later.
    let mut paths: Vec<(PathBuf, String)> = vec![
        (sources.into(), "/lob".to_owned()),
        (library, format!("/rustc/{}", about_compiler("commit-hash")?)),
    ];
    for package in packages.iter().filter(|package| package["source"].is_string()) {
        let manifest = Path::new(package["manifest_path"].as_str().unwrap_or_default());
        paths.extend(manifest.ancestors().nth(2).map(|crates| (crates.into(), "/crates".into())));
    }
    paths.dedup();
    let flags: Vec<String> = paths
        .iter()
        .map(|(real, neutral)| format!("--remap-path-prefix={}={neutral}", real.display()))
        .collect();
    build.env("CARGO_ENCODED_RUSTFLAGS", flags.join("\x1F"));
    Ok(())
}

pub fn about_compiler(field: &str) -> Result<String> {
    let about = output(command("rustc --version --verbose")).context("cannot run rustc")?;
    let value = about.lines().find_map(|line| line.strip_prefix(field)?.strip_prefix(": "));
    Ok(value.with_context(|| format!("rustc does not give its {field}"))?.into())
}
