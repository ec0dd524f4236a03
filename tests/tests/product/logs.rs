//! `lob from-log`. The handheld's tests use it on every real log; these add what other tools print.

use crate::command::Folder;

const MESSAGES: [&str; 10] = [
    "start lob 0.1.0 on picosystem",
    "rules 2",
    "saved [02, 01, 07]",
    "clock zero is 280 ms",
    "0 battery 3750 charging",
    "seed 77",
    "120 a down",
    "180 a up",
    "200 sleep",
    "900 up down",
];
const REPLAY: &str = "seed 77\nrules 2\nsaved 020107\n0 battery 3750 charging\n120 a down\n180 a up\n200 sleep\n900 up down\n";

#[test]
fn a_log_gives_the_same_replay_however_it_was_printed() {
    let styles: [fn(&str) -> String; 4] = [
        |message| format!("{message}\n"),
        |message| format!("1.250000 [INFO ] {message} (lob_firmware src/game.rs:12)\r\n"),
        |message| {
            format!(
                "1.250000 \x1B[32mINFO \x1B[0m \x1B[1m{message}\x1B[0m\n└─ lob_firmware::game @ src/game.rs:12\n"
            )
        },
        |message| format!("INFO  {message}\n"),
    ];
    for style in styles {
        let folder =
            Folder::with("log", format!("  Erasing 100%\n{}", MESSAGES.map(style).concat()));
        assert!(folder.answer("from-log log").ends_with(REPLAY));
        folder.answer("from-log log --output replay");
        assert_eq!(folder.json("replay replay")["screen"], "artillery-menu");
    }
}

#[test]
fn an_overflow_and_probe_rs_stopping_the_chip_are_crashes() {
    for last in ["stack overflow", "Firmware exited unexpectedly: Exception"] {
        let log = format!(
            "{}\n{last}\nCore 0\n    Frame 0: HardFault @ 0x10000188\n",
            MESSAGES.join("\n")
        );
        let replay = Folder::with("log", log).answer("from-log log");
        assert!(replay.ends_with(&format!("{REPLAY}120900 end  # {last}\n")), "{replay}");
    }
}

#[test]
fn the_run_that_crashed_is_chosen_and_plays_on_past_its_last_press() {
    let start = MESSAGES[0];
    let log =
        format!("{}\n{start}\nrestarted after a freeze\nseed 5\n9 b down\n", MESSAGES.join("\n"));
    let folder = Folder::with("log", log);
    assert!(
        folder
            .answer("from-log log")
            .ends_with(&format!("{REPLAY}120900 end  # restarted after a freeze\n"))
    );
    assert!(folder.answer("from-log log --run 2").ends_with("seed 5\n9 b down\n"));
    folder.refuses("from-log log --run 3", 2, &["from 1 to 2"]);
    folder.refuses("from-log log --output log", 2, &["named twice"]);
    Folder::with("log", "9 b down").refuses("from-log log", 2, &["log:", "from power-on"]);
}
