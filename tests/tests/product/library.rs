//! `lob-ballistics` as another project meets it.

use std::fs;
use std::process::Command;

use lob_tests::repository;

use crate::command::Folder;

const SOURCE: &str = r#"#![no_std]
use lob_ballistics::*;

#[unsafe(no_mangle)]
pub extern "C" fn aim(x: f32) -> f32 {
    let solve = || {
        let air = Air::new(9.81, Drag::of_body(0.145, 0.0042, 0.35, 1.225)?, Vec2::ZERO)?;
        let limits = Limits::new(0.0..=90.0, 1.0..=500.0)?;
        let target = Vec2::new(x, 0.0);
        let problem = ShellProblem { air, from: Vec2::ZERO, target, tolerance: 0.01, limits };
        ShellSearch::least_speed(problem)?.finish(&Terrain::LEVEL)
    };
    solve().map_or(0.0, |aim| aim.speed)
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    loop {}
}
"#;

#[test]
#[ignore = "needs the thumbv6m-none-eabi target"]
fn a_new_crate_builds_it_for_a_bare_cortex_m0_with_only_libm() {
    let manifest = format!(
        "[package]\nname = 'outside'\nedition = '2024'\n\
         [lib]\npath = 'lib.rs'\ncrate-type = ['staticlib']\n\
         [dependencies]\nlob-ballistics = {{ path = '{}' }}\n",
        repository("core/ballistics").display()
    );
    let folder = Folder::with("Cargo.toml", manifest);
    fs::write(folder.path("lib.rs"), SOURCE).unwrap();
    let cargo = |arguments: &str| {
        let output = Command::new(env!("CARGO"))
            .args(arguments.split(' '))
            .args(["--target", "thumbv6m-none-eabi", "--manifest-path"])
            .arg(folder.path("Cargo.toml"))
            .output()
            .unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    };
    cargo("build");
    let tree = cargo("tree --prefix none");
    let names: Vec<_> = tree.lines().filter_map(|line| line.split(' ').next()).collect();
    assert_eq!(names, ["outside", "lob-ballistics", "libm"]);
}
