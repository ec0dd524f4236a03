//! Getting at the files of other commits.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::needs::{self, Need};
use crate::shell::{command, output, root, run};

/// Makes a folder of the repository hold a commit's files, and nothing else.
pub fn extract(commit: &str, folder: &str) -> Result<PathBuf> {
    needs::provide(&[Need::History])?;
    let folder = root().join(folder);
    if folder.exists() {
        fs::remove_dir_all(&folder)?;
    }
    fs::create_dir_all(&folder)?;
    extract_into(commit, &[], &folder)?;
    Ok(folder)
}

/// Adds these paths of a commit to a folder, or with none, all of its files.
pub fn extract_into(commit: &str, paths: &[&str], folder: &Path) -> Result<()> {
    let mut find = command("git rev-parse --verify --end-of-options");
    find.arg(format!("{commit}^{{commit}}"));
    let id = output(find).with_context(|| {
        format!("git finds no commit `{commit}`. This needs git, and a clone of the repository")
    })?;
    let archive = folder.join("files.tar");
    let mut pack = command("git archive --output");
    pack.arg(&archive).arg(id).args(paths);
    run(pack)?;
    let mut unpack = command("tar -xf files.tar");
    unpack.current_dir(folder);
    run(unpack)?;
    Ok(fs::remove_file(archive)?)
}

/// The oldest commit that has this path.
pub fn first_commit_with(path: &str) -> Result<String> {
    let log = output(command(&format!("git log --format=%H -- {path}"))).unwrap_or_default();
    Ok(log.lines().last().with_context(|| format!("no commit has {path}"))?.into())
}
