//! Putting the firmware on a board.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use lob_board::{Board, Chip};

use crate::chip::{self, CHIPS};
use crate::firmware;
use crate::shell::{command, is_on_path, run};

/// How long a system may take to notice that a drive has gone.
const RESTART_TIME: Duration = Duration::from_secs(15);

pub fn by_probe(board: &Board) -> Result<()> {
    ensure!(
        is_on_path("probe-rs"),
        "--probe needs probe-rs. To install it: cargo install probe-rs-tools --locked"
    );
    firmware::build_for_probe(board)?;
    // Otherwise probe-rs stops the chip before it can log a fault, or say why it restarted.
    run(command(&format!(
        "probe-rs run --no-catch-hardfault --no-catch-reset --chip {} target/lob-{}.elf",
        chip::names(board.chip).probe,
        board.name()
    )))
}

/// `drive` is where the board is mounted, if the user has said.
pub fn by_drive(board: &Board, drive: Option<PathBuf>) -> Result<()> {
    firmware::build(std::slice::from_ref(board))?;
    let drive = choose(board, drive.map_or_else(mounted, |drive| vec![drive]))?;
    let name = format!("lob-{}.uf2", board.name());
    copy(&fs::read(firmware::path(board, "uf2"))?, &drive, &name, RESTART_TIME)?;
    println!("Copied {name} to {}. The board has restarted.", drive.display());
    Ok(())
}

/// Wherever this system puts a drive that is plugged in.
fn mounted() -> Vec<PathBuf> {
    if cfg!(windows) {
        return ('D'..='Z').map(|letter| format!("{letter}:\\").into()).collect();
    }
    let on_mac = fs::read_dir("/Volumes").into_iter().flatten().flatten().map(|entry| entry.path());
    on_mac.chain(fat_mounts(&fs::read_to_string("/proc/mounts").unwrap_or_default())).collect()
}

/// Only FAT drives are looked at, since touching a dead network share can hang.
fn fat_mounts(table: &str) -> Vec<PathBuf> {
    let folder = |line: &str| match line.split(' ').collect::<Vec<_>>()[..] {
        [_, folder, "vfat" | "msdos", ..] => Some(folder.replace("\\040", " ").into()),
        _ => None,
    };
    table.lines().filter_map(folder).collect()
}

fn chip_behind(drive: &Path) -> Option<Chip> {
    let info = fs::read_to_string(drive.join("INFO_UF2.TXT")).ok()?;
    let id = info.lines().find_map(|line| line.strip_prefix("Board-ID:"))?.trim();
    CHIPS.into_iter().find(|&chip| chip::names(chip).drive == id)
}

fn choose(board: &Board, folders: Vec<PathBuf>) -> Result<PathBuf> {
    let wanted = board.chip;
    let drives = folders.into_iter().filter_map(|folder| Some((chip_behind(&folder)?, folder)));
    let (right, wrong): (Vec<_>, Vec<_>) = drives.partition(|(chip, _)| *chip == wanted);
    match (&right[..], &wrong[..]) {
        ([(_, drive)], _) => Ok(drive.clone()),
        ([(_, one), (_, other), ..], _) => {
            bail!(
                "there are boards at {} and {}. Name one with --drive",
                one.display(),
                other.display()
            )
        }
        ([], [(chip, drive), ..]) => bail!(
            "the board at {} is an {}, and the image for {} is for an {}. Nothing was copied; check --board",
            drive.display(),
            chip,
            board.name(),
            wanted
        ),
        ([], []) => bail!(
            "found no {} drive. To get one, {}; or if it runs Lob, choose Settings, then Update the firmware. \
             The cable must carry data. If this system does not mount a drive by itself, mount it. \
             If it is mounted somewhere unusual, name it with --drive",
            chip::names(wanted).drive,
            board.bootloader
        ),
    }
}

/// The board restarts as the last block arrives, so the drive's going is the only sign of success.
fn copy(uf2: &[u8], drive: &Path, name: &str, patience: Duration) -> Result<()> {
    let path = drive.join(name);
    let complaint = || format!("cannot write {}", path.display());
    let mut file = File::create(&path).with_context(complaint)?;
    file.write_all(uf2).with_context(complaint)?;
    // This may fail because the drive has gone before it could answer.
    let synced = file.sync_all();
    drop(file);
    let deadline = Instant::now() + patience;
    while chip_behind(drive).is_some() {
        if Instant::now() >= deadline {
            synced.with_context(complaint)?;
            bail!(
                "the drive at {} is still there, so the board has not taken the image. Plug it in again, and retry",
                drive.display()
            );
        }
        std::thread::sleep(Duration::from_millis(50));
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use tempfile::TempDir;

    use super::*;

    /// A folder that holds what each chip's boot ROM shows.
    fn drive(model: &str, id: &str) -> TempDir {
        let folder = TempDir::new().unwrap();
        let info =
            format!("UF2 Bootloader v1.0\r\nModel: Raspberry Pi {model}\r\nBoard-ID: {id}\r\n");
        fs::write(folder.path().join("INFO_UF2.TXT"), info).unwrap();
        folder
    }

    #[test]
    fn it_picks_the_one_drive_with_the_right_chip_and_otherwise_says_what_to_do() {
        let pico = drive("RP2", "RPI-RP2");
        let pico2 = drive("RP2350", "RP2350");
        let stick = TempDir::new().unwrap();
        let among = |board, drives: &[&TempDir]| {
            choose(
                &Board::named(board).unwrap(),
                drives.iter().map(|drive| drive.path().into()).collect(),
            )
            .map_err(|error| error.to_string())
        };
        assert_eq!(among("pico-lcd13", &[&stick, &pico2, &pico]).unwrap(), pico.path());
        assert_eq!(among("pico2-lcd13", &[&pico, &pico2]).unwrap(), pico2.path());
        assert!(among("pico2-lcd13", &[&pico]).unwrap_err().contains("is an RP2040"));
        assert!(among("picosystem", &[&pico, &pico]).unwrap_err().contains("--drive"));
        assert!(among("picosystem", &[&stick]).unwrap_err().contains("hold X"));
        assert!(among("pico2-lcd13", &[]).unwrap_err().contains("BOOTSEL"));
        assert!(among("picopad", &[]).unwrap_err().contains("mount it"));
    }

    #[test]
    fn a_copy_has_worked_only_if_the_drive_goes_away() {
        let pico = drive("RP2", "RPI-RP2");
        let error = copy(b"image", pico.path(), "first.uf2", Duration::ZERO).unwrap_err();
        assert!(error.to_string().contains("still there"));
        std::thread::scope(|scope| {
            scope.spawn(|| {
                while !fs::read(pico.path().join("lob.uf2")).is_ok_and(|bytes| bytes == b"image") {
                    std::thread::yield_now();
                }
                fs::remove_file(pico.path().join("INFO_UF2.TXT")).unwrap();
            });
            copy(b"image", pico.path(), "lob.uf2", Duration::from_secs(60)).unwrap();
        });
    }

    #[test]
    fn linuxs_table_gives_its_fat_drives_with_their_spaces() {
        let table =
            "/dev/sda2 / ext4 rw 0 0\n/dev/sdb1 /media/a\\040b/RPI-RP2 vfat rw,nosuid 0 0\n";
        assert_eq!(fat_mounts(table), [PathBuf::from("/media/a b/RPI-RP2")]);
    }
}
