//! Any text as each game's stage, as a solution and as a tune. The build must accept it or refuse it.

#![no_main]

#[path = "../../../core/build/assets.rs"]
#[expect(dead_code, reason = "the code that it writes is not looked at")]
mod assets;

use std::fs;

const PALETTE: &[u8] = include_bytes!("../../../core/assets/palette.gpl");
const STAGE: &[u8] = include_bytes!("../../../core/assets/stages/hop/tour/01-first-steps.stage");

libfuzzer_sys::fuzz_target!(|text: &[u8]| {
    let choices: [&[(&str, &[u8])]; 5] = [
        &[("stages/artillery/tour/1-a.stage", text), ("stages/artillery/tour/1-a.solution", b"")],
        &[("stages/archery/tour/1-a.stage", text), ("stages/archery/tour/1-a.solution", b"")],
        &[("stages/hop/tour/1-a.stage", text), ("stages/hop/tour/1-a.solution", b"")],
        &[("stages/hop/tour/1-a.stage", STAGE), ("stages/hop/tour/1-a.solution", text)],
        &[("tunes/a.tune", text)],
    ];
    for files in choices {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("palette.gpl"), PALETTE).unwrap();
        for (name, bytes) in files {
            let path = folder.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, bytes).unwrap();
        }
        _ = assets::generate(folder.path());
    }
});
