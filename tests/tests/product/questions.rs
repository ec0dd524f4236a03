//! The lab on textbook questions, outside Artillery's units and limits. The right values are from
//! the closed forms, or from SciPy's DOP853 at a tolerance of 1e-12.

use serde_json::Value;

use crate::command::Folder;
use crate::lab::assert_fields;

const VACUUM: &str = "--gravity 9.8 --drag 0";
const BASEBALL: &str = "--gravity 9.81 --drag 0.00613125";
const HILLTOP: &str = "aim --target 2000,800 --speed 1000 --gravity 9.81 --drag 0";

fn ask(question: &str) -> Value {
    Folder::new().json(&format!("lab {question}"))
}

#[track_caller]
fn assert_hits(question: &str, tolerance: f64, expected: &[(&str, f64)]) {
    let answer = ask(question);
    assert!(answer["outcome"] == "hit" && answer["limited_by"].is_null(), "{question}: {answer}");
    assert_fields(&answer, tolerance, expected);
}

#[track_caller]
fn assert_says(question: &str, words: &[&str]) {
    let text = Folder::new().answer(&format!("lab {question}"));
    assert!(words.iter().all(|word| text.contains(word)), "{question}: {text}");
}

#[test]
fn aim_finds_the_speed_for_an_angle_and_the_least_speed() {
    let level = format!("aim --target 300 {VACUUM} --speeds 1,500");
    assert_hits(&format!("{level} --angle 45"), 0.001, &[("speed", 54.222), ("angle", 45.0)]);
    assert_hits(&level, 0.001, &[("speed", 54.222)]);
    assert_hits(&level, 0.05, &[("angle", 45.0)]);
    let leftward = format!("aim --target -300 {VACUUM} --speeds 0,500 --angle 135");
    assert_hits(&leftward, 0.001, &[("speed", 54.222), ("angle", 135.0)]);
    let baseball = format!("aim --target 100 {BASEBALL} --speeds 1,500 --angle 45");
    assert_hits(&baseball, 0.001, &[("speed", 41.3212)]);
}

#[test]
fn aim_finds_either_angle_for_a_speed() {
    assert_hits(HILLTOP, 0.001, &[("angle", 22.3657), ("speed", 1000.0)]);
    let high = format!("{HILLTOP} --arc high --angles 0,90 --until 300");
    assert_hits(&high, 0.001, &[("angle", 89.4357)]);
    let level = format!("aim --target 76 --speed 40 {VACUUM}");
    assert_hits(&level, 0.001, &[("angle", 13.8713)]);
    assert_hits(&format!("{level} --arc high"), 0.001, &[("angle", 76.1287)]);
}

#[test]
fn aim_leads_a_moving_target() {
    // At 50 and 36.87 degrees, a shot is at 160, 40 after 4 s.
    let question = "aim --target 200,20 --target-velocity -10,5 --gravity 10 --drag 0 --speed 50";
    assert_hits(question, 0.001, &[("angle", 36.8699), ("time", 4.0), ("x", 160.0), ("y", 40.0)]);
}

#[test]
fn a_long_shot_lands_once_its_limit_is_lifted() {
    let long = "shot --speed 700 --angle 40 --gravity 9.81";
    assert_says(&format!("{long} --drag 0"), &["out of bounds", "20000", "--bounds"]);
    let landing = ask(&format!("{long} --drag 0 --bounds 100000"));
    assert_fields(&landing, 0.02, &[("x", 49_190.19)]);
    assert_fields(&landing, 0.001, &[("time", 91.733)]);
    assert_fields(
        &ask(&format!("{long} --drag 0.00004 --bounds 100000")),
        0.02,
        &[("x", 22_043.27)],
    );

    let upward = "shot --speed 589 --angle 90 --gravity 9.81 --drag 0";
    assert_says(upward, &["Timed out", "120 s", "--until"]);
    let landing = ask(&format!("{upward} --until 200"));
    assert_eq!(landing["outcome"], "landed");
    assert_fields(&landing, 0.001, &[("time", 120.082)]);
}

#[test]
fn an_unreachable_target_names_its_limit_and_the_flag_that_lifts_it() {
    let rows = [
        (format!("aim --target 300 {VACUUM}"), "speed", "--speeds"),
        (format!("aim --target 300 {VACUUM} --angle 45"), "speed", "--speeds"),
        (format!("aim --target 760 {VACUUM} --speed 40"), "speed", "--speed 40"),
        (format!("{HILLTOP} --arc high"), "angle", "--angles"),
        ("aim --target 300,300 --angle 10".into(), "angle", "--angle 10"),
        ("aim --target -300 --angle 45".into(), "angle", "135"),
        (format!("{HILLTOP} --arc high --angles 0,90"), "time", "--until"),
        ("aim --from 0,6000 --target 500".into(), "bounds", "--bounds"),
        ("aim --target 25000 --drag 0 --gravity 30".into(), "bounds", "--bounds"),
        ("aim --target 300,-100".into(), "terrain", "terrain"),
    ];
    for (question, limit, flag) in rows {
        let answer = ask(&question);
        assert!(
            answer["outcome"] == "unreachable" && answer["limited_by"] == limit,
            "{question}: {answer}"
        );
        assert_says(&question, &[flag]);
    }
    assert_says(&format!("aim --target 100 {BASEBALL}"), &["Hit", "200", "--speeds"]);
}

#[test]
fn a_blocked_low_arc_is_not_swapped_for_the_high_one() {
    let folder = Folder::with("wall.toml", "points = [[37, 0], [38, 20], [39, 0]]");
    let question = format!("lab aim --target 76 --speed 40 {VACUUM} --terrain wall.toml");
    assert_eq!(folder.json(&question)["limited_by"], "terrain");
    assert!(folder.answer(&question).contains("--arc high"));
    assert_fields(&folder.json(&format!("{question} --arc high")), 0.001, &[("angle", 76.1287)]);
}

#[test]
fn aim_and_shot_agree_on_how_a_flight_ends() {
    let rows = [
        ("--from 0,6000", 500, "out_of_bounds", "out of bounds"),
        ("--from 0,6000 --bounds 7000", 500, "landed", "Lands"),
        ("--from 0,4000 --gravity 0.1", 500, "timed_out", "timed out"),
        ("--drag 0 --gravity 30", 25_000, "landed", "Lands"),
    ];
    for (world, target, ending, words) in rows {
        let question = format!("aim {world} --target {target}");
        let aim = ask(&question);
        let shot = ask(&format!("shot {world} --angle {} --speed {}", aim["angle"], aim["speed"]));
        assert!(aim["ending"] == ending && shot["outcome"] == ending, "{aim} {shot}");
        assert_fields(&shot, 0.1, &["x", "y"].map(|field| (field, aim[field].as_f64().unwrap())));
        assert_says(&question, &[words]);
    }
    let lifted = "aim --from 0,6000 --target 500 --bounds 7000 --angle 5";
    assert_hits(lifted, 0.002, &[("speed", 366.1431)]);
}

#[test]
fn bow_finds_high_arcs_that_are_fast_or_barely_there() {
    let fast = "bow --distance 200 --arc high --speed";
    assert_hits(&format!("{fast} 500"), 1e-4, &[("elevation", 82.40747), ("time", 25.80483)]);
    assert_hits(&format!("{fast} 700"), 1e-4, &[("elevation", 83.06023), ("time", 28.06656)]);
    let edge =
        "bow --distance 67.425 --height 79.645 --tailwind -3.975 --crosswind -9.38 --arc high";
    assert_hits(edge, 0.001, &[("elevation", 67.8564), ("azimuth", 7.0161)]);
}

#[test]
fn bow_takes_other_worlds_and_widens_only_a_default_tolerance() {
    let question = "bow --distance 2000 --height 800 --from-height 0 --speed 1000 --gravity 9.81 --drag 0 --arc high";
    assert_hits(question, 0.001, &[("elevation", 89.4357)]);
    assert_says(question, &["The tolerance is"]);
    Folder::new().refuses(&format!("lab {question} --tolerance 0.001"), 2, &["tolerance", "f32"]);
}

#[test]
fn drag_can_be_given_as_a_body() {
    let arrow = "--mass 0.02 --area 0.0003 --cd 0.3";
    assert_hits(&format!("bow {arrow}"), 0.001, &[("elevation", 10.501642)]);
    // This is the baseball's 0.00613125.
    let ball = "--gravity 9.81 --mass 1 --area 0.1 --cd 0.1 --air-density 1.22625";
    assert_fields(&ask(&format!("shot --speed 40 {ball}")), 0.001, &[("x", 96.067164)]);
    let aim = format!("aim --target 96.067164 --angle 45 --speeds 1,99 {ball}");
    assert_hits(&aim, 0.001, &[("speed", 40.0)]);
}

#[test]
fn flags_that_contradict_each_other_are_both_named() {
    let body = "--mass 1 --area 1 --cd 1";
    let rows = [
        (format!("shot --drag 1 {body}"), ["--drag", "--mass"]),
        ("aim --target 9 --drag 1 --mass 1".into(), ["--drag", "--mass"]),
        ("bow --drag 1 --air-density 1".into(), ["--drag", "--air-density"]),
        ("bow --mass 1".into(), ["--area", "--cd"]),
        (format!("shot --law linear {body}"), ["--law", "--mass"]),
        (format!("shot --push 1 {body}"), ["--push", "--mass"]),
        ("aim --target 9 --speed 5 --angle 5".into(), ["--speed", "--angle"]),
        ("aim --target 9 --speeds 500,1".into(), ["--speeds", "MIN, 500, is greater than MAX, 1"]),
        ("aim --target 9 --angles 80,10".into(), ["--angles", "MIN, 80, is greater than MAX, 10"]),
        ("aim --target 9 --speed 5 --speeds 10,20".into(), ["--speed 5", "--speeds 10,20"]),
        ("aim --target 9 --angle 175 --angles 10,20".into(), ["--angle 175", "--angles 10,20"]),
        ("aim --target 9 --speed 5 --method grid".into(), ["--speed", "--method grid"]),
    ];
    for (question, words) in rows {
        Folder::new().refuses(&format!("lab {question}"), 2, &words);
    }
}

#[test]
fn a_bad_number_in_a_new_flag_is_named() {
    let rows = [
        ("shot --until 3601", "3600"),
        ("shot --bounds 0", "bounds"),
        ("shot --mass 0 --area 1 --cd 1", "mass"),
        ("bow --mass 1 --area -1 --cd 1", "area"),
        ("bow --gravity 0", "gravity"),
        ("bow --from-height nan", "start"),
        ("aim --target 1,2,3", "X,Y"),
        ("aim --target 1,nan", "target"),
        ("aim --target 1 --target-velocity inf,0", "velocity"),
        ("aim --target 1 --speed 0", "speed"),
        ("aim --target 1 --angle nan", "angle"),
        ("aim --target 1 --speeds nan,5", "speed"),
        ("aim --target 1 --angles 0,100", "elevation"),
    ];
    for (question, name) in rows {
        Folder::new().refuses(&format!("lab {question}"), 2, &[name]);
    }
}
