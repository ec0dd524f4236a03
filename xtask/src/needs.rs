//! Finding what is missing, and installing it.

use std::fs;
use std::io::IsTerminal;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, bail, ensure};

use crate::shell::{command, describe, find_on_path, is_on_path, npm, npm_in, output, root, run};

const OLDEST_NODE: u32 = 18;

#[derive(Clone, Copy, PartialEq)]
pub enum Need {
    Sdl2,
    Node,
    Xvfb,
    Chromium,
    Firefox,
    /// WebKitGTK, which has Safari's engine, with its WebDriver.
    WebKit,
    /// A version of Rust.
    Toolchain(&'static str),
    /// One of Rust's.
    Target(&'static str),
    /// Those of a folder.
    NodePackages(&'static str),
    /// The commits that a shallow clone lacks.
    History,
}

/// A system's package manager, and its packages for SDL2, Node, Xvfb, Chromium, Firefox and WebKit.
struct Manager {
    program: &'static str,
    /// What to run, with the packages added to the last line.
    lines: &'static [&'static str],
    packages: [&'static str; 6],
}

const MANAGERS: [Manager; 5] = [
    Manager {
        program: "apt-get",
        lines: &["apt-get update", "apt-get install --yes --no-install-recommends"],
        packages: [
            "libsdl2-dev",
            "nodejs npm",
            "xvfb xdotool",
            "chromium chromium-headless-shell",
            "firefox-esr",
            "webkit2gtk-driver",
        ],
    },
    Manager {
        program: "dnf",
        lines: &["dnf install --assumeyes"],
        packages: [
            "SDL2-devel",
            "nodejs npm",
            "xorg-x11-server-Xvfb xdotool",
            "chromium",
            "firefox",
            "webkitgtk6.0",
        ],
    },
    Manager {
        program: "pacman",
        lines: &["pacman --sync --needed --noconfirm"],
        packages: [
            "sdl2",
            "nodejs npm",
            "xorg-server-xvfb xdotool",
            "chromium",
            "firefox",
            "webkitgtk-6.0",
        ],
    },
    Manager {
        program: "apk",
        lines: &["apk add"],
        packages: [
            "sdl2-dev",
            "nodejs npm",
            "xvfb xdotool",
            "chromium",
            "firefox",
            "webkit2gtk-6.0",
        ],
    },
    Manager {
        program: "brew",
        lines: &["brew install"],
        packages: ["sdl2", "node", "", "google-chrome", "firefox", ""],
    },
];

impl Need {
    fn name(self) -> String {
        match self {
            Self::Sdl2 => "SDL2's development library, for the window".into(),
            Self::Node => {
                format!(
                    "Node.js {OLDEST_NODE} or later with npm, for the emulated handheld and the browser's tests"
                )
            }
            Self::Xvfb => "Xvfb and xdotool, to test the window".into(),
            Self::Toolchain(version) => {
                format!("Rust {version} beside your own, since its budgets were measured with that")
            }
            Self::Target(target) => format!("Rust's {target} target"),
            Self::Chromium => {
                "Chromium or Chrome, on the path or named by CHROMIUM, to test the browser game"
                    .into()
            }
            Self::Firefox => {
                "Firefox, on the path or named by FIREFOX, to test the browser game".into()
            }
            Self::WebKit => {
                "WebKitGTK's WebKitWebDriver, to test the browser game in Safari's engine".into()
            }
            Self::NodePackages(folder) => format!("the npm packages of {folder}"),
            Self::History => "the repository's history, for the commit to freeze".into(),
        }
    }

    fn is_met(self) -> bool {
        match self {
            Self::Sdl2 => can_link_sdl2().unwrap_or(false),
            Self::Node => {
                let major = output(command("node --version")).and_then(|version| {
                    version.trim_start_matches('v').split('.').next()?.parse::<u32>().ok()
                });
                major >= Some(OLDEST_NODE) && output(npm("--version")).is_some()
            }
            // The window is tested on Linux only.
            Self::Xvfb => {
                !cfg!(target_os = "linux") || (is_on_path("Xvfb") && is_on_path("xdotool"))
            }
            Self::Toolchain(version) => {
                output(command(&format!("rustup run {version} rustc --version"))).is_some()
            }
            Self::Target(target) => {
                output(command(&format!("rustc --print target-libdir --target {target}")))
                    .is_some_and(|folder| Path::new(&folder).is_dir())
            }
            Self::History => {
                output(command("git rev-parse --is-shallow-repository")).as_deref() != Some("true")
            }
            Self::Chromium => chromium().is_some(),
            Self::Firefox => firefox().is_some(),
            // Only Linux has it.
            Self::WebKit => !cfg!(target_os = "linux") || is_on_path("WebKitWebDriver"),
            Self::NodePackages(folder) => {
                let changed = |file: &str| {
                    root().join(folder).join(file).metadata().and_then(|file| file.modified()).ok()
                };
                changed("node_modules/.package-lock.json") >= changed("package-lock.json")
            }
        }
    }

    fn installation(self) -> Result<Vec<Command>> {
        let column = match self {
            Self::Toolchain(version) => {
                return Ok(vec![command(&format!("rustup toolchain install {version}"))]);
            }
            Self::Target(target) => {
                return Ok(vec![command(&format!("rustup target add {target}"))]);
            }
            Self::NodePackages(folder) => {
                return Ok(vec![npm_in(folder, "ci --no-audit --no-fund")]);
            }
            Self::History => return Ok(vec![command("git fetch --unshallow")]),
            Self::Sdl2 => 0,
            Self::Node => 1,
            Self::Xvfb => 2,
            Self::Chromium => 3,
            Self::Firefox => 4,
            Self::WebKit => 5,
        };
        let manager = MANAGERS.iter().find(|manager| is_on_path(manager.program)).with_context(|| {
            let on_windows = [
                "unpack SDL2-devel-VERSION-VC.zip from libsdl.org, and add its `lib\\x64` folder to both LIB and PATH",
                "`winget install OpenJS.NodeJS.LTS`",
                "",
                "`winget install Google.Chrome`, then set CHROMIUM to its `chrome.exe`",
                "`winget install Mozilla.Firefox`, then set FIREFOX to its `firefox.exe`",
                "",
            ];
            let advice = if cfg!(windows) { format!(": {}", on_windows[column]) } else { " with this system's package manager".into() };
            format!("please install {}{advice}", self.name())
        })?;
        let sudo = if is_root() || manager.program == "brew" { "" } else { "sudo " };
        let mut commands: Vec<Command> =
            manager.lines.iter().map(|line| command(&format!("{sudo}{line}"))).collect();
        if let Some(last) = commands.last_mut() {
            last.args(manager.packages[column].split(' ')).env("DEBIAN_FRONTEND", "noninteractive");
        }
        Ok(commands)
    }
}

pub fn chromium() -> Option<PathBuf> {
    let on_macos = "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome";
    find_browser("CHROMIUM", on_macos, &["chromium", "chromium-browser", "google-chrome"])
}

pub fn firefox() -> Option<PathBuf> {
    let on_macos = "/Applications/Firefox.app/Contents/MacOS/firefox";
    find_browser("FIREFOX", on_macos, &["firefox-esr", "firefox"])
}

/// Looks where an environment variable says, then where macOS keeps it, and then on the path.
fn find_browser(variable: &str, on_macos: &str, programs: &[&str]) -> Option<PathBuf> {
    let named = std::env::var(variable).unwrap_or(on_macos.into());
    if Path::new(&named).is_file() {
        return Some(named.into());
    }
    programs.iter().copied().find_map(find_on_path)
}

/// Asking the linker works on every system, where `pkg-config` may itself be missing.
fn can_link_sdl2() -> Result<bool> {
    let folder = root().join("target/probe");
    fs::create_dir_all(&folder)?;
    fs::write(folder.join("sdl2.rs"), "fn main() {}")?;
    let mut rustc = command("rustc -l SDL2 sdl2.rs");
    rustc.current_dir(folder);
    Ok(output(rustc).is_some())
}

fn is_root() -> bool {
    output(command("id -u")).is_some_and(|id| id == "0")
}

fn may_install() -> Result<bool> {
    if is_root() || std::env::var_os("CI").is_some() {
        return Ok(true);
    }
    if !std::io::stdin().is_terminal() {
        return Ok(false);
    }
    eprint!("Run that now? [y/N] ");
    let mut answer = String::new();
    std::io::stdin().read_line(&mut answer)?;
    Ok(matches!(answer.trim().to_lowercase().as_str(), "y" | "yes"))
}

pub fn provide(needs: &[Need]) -> Result<()> {
    for need in needs.iter().filter(|need| !need.is_met()) {
        let commands = need.installation()?;
        let script = commands.iter().map(describe).collect::<Vec<_>>().join(" && ");
        let script = if let Need::NodePackages(folder) = need {
            format!("cd {folder} && {script}")
        } else {
            script
        };
        eprintln!("Lob needs {}. This installs it:\n    {script}", need.name());
        if !may_install()? {
            bail!("nothing was installed. Run this, and then try again:\n    {script}");
        }
        for mut command in commands {
            // Standard output is kept for the game's own answers.
            command.stdout(std::io::stderr());
            run(command).with_context(|| {
                format!("could not install it. To try it yourself:\n    {script}\nThe cause")
            })?;
        }
        ensure!(need.is_met(), "even after `{script}`, Lob still needs {}", need.name());
    }
    Ok(())
}
