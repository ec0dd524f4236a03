//! Checking the core's public API: the released programs that use it must still compile.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::board::RP2040;
use crate::git;
use crate::needs::{self, Need};
use crate::shell::{cargo, root, run};

/// Release 0.1.0.
const COMMIT: &str = "3b6857c";

pub fn check() -> Result<()> {
    needs::provide(&[Need::Target(RP2040.target)])?;
    let folder = git::extract(COMMIT, "target/released")?;
    use_todays_core(&folder)?;

    let mut host = cargo("check --all-targets --package lob --package released-core-tests");
    host.current_dir(&folder).arg("--target-dir").arg(root().join("target"));
    let mut firmware = cargo("check --release");
    firmware.current_dir(folder.join("firmware")).env_remove("RUSTFLAGS");
    firmware.arg("--target-dir").arg(root().join("target/firmware"));
    [host, firmware].into_iter().try_for_each(run).with_context(|| {
        format!("the code of {COMMIT}, in target/released, must compile against today's core")
    })
}

/// The released core loses its source, and is left as a package of tests.
fn use_todays_core(folder: &Path) -> Result<()> {
    fs::remove_dir_all(folder.join("core/src"))?;
    let edits = [
        ("Cargo.toml", r#"path = "core", version = "0.1.0""#, r#"path = "../../core""#),
        ("core/Cargo.toml", r#"name = "lob-core""#, r#"name = "released-core-tests""#),
        ("core/Cargo.toml", "[dependencies]", "[dependencies]\nlob-core.workspace = true"),
        ("firmware/Cargo.toml", r#"path = "../core""#, r#"path = "../../../core""#),
        // Under one name, cargo could take today's firmware's result for this one's.
        ("firmware/Cargo.toml", "lob-firmware", "released-firmware"),
    ];
    for (file, old, new) in edits {
        let manifest = fs::read_to_string(folder.join(file))?;
        ensure!(manifest.contains(old), "{file} of {COMMIT} does not say `{old}`");
        fs::write(folder.join(file), manifest.replace(old, new))?;
    }
    // These pin what today's core depends on, and let the builds be shared.
    for lock in ["Cargo.lock", "firmware/Cargo.lock"] {
        fs::copy(root().join(lock), folder.join(lock))?;
    }
    Ok(())
}
