//! What a valid text is read as.

use lob_stages::archery::{Motion, Mount};
use lob_stages::artillery::{ArtilleryGoal, BossRule, Piece};
use lob_stages::hop::Coin;
use lob_stages::{Goal, WeaponId, id_of_file};

use super::*;

#[test]
fn a_goal_of_one_thing_is_not_worded_as_several() {
    let text = |count: u32| {
        let stage = format!(
            "name N\nline L\nplace picnic\ngoal finish\ngoal no-falls\ngoal coins {count}\nright 120 60 podium"
        );
        read(&stage).goal_texts[2].to_string()
    };
    assert_eq!([text(1), text(2)], ["Take 1 coin", "Take 2 coins"]);
}

#[test]
fn a_thing_floats_whether_that_is_said_before_its_movement_or_after() {
    for options in ["floats slide 40 0 3000", "slide 40 0 3000 floats"] {
        let stage = read(&format!(
            "name N\nline L\nplace orchard\ngoal finish\ngoal no-miss\ngoal shots 1\narrows 3\nwave 20 0 0 0\nput balloon 0 200 {options}"
        ));
        assert_eq!(stage.archery().unwrap().things[0].mount, lob_stages::archery::Mount::Air);
    }
}

#[test]
fn a_fight_is_read_with_its_ground_goals_and_rival() {
    let more =
        "hole 1 2 3\npatch 4 5 6\nroom 7 8 9 10\nrule rebuilds\ncrate 5 health 90\nwind -70 80";
    let mut stage = read(&(fight() + more));
    assert_eq!(stage.goal_texts, ["Finish", "Use 2 shots or fewer", "Take no damage"]);
    let fight = artillery(&mut stage);
    assert_eq!(fight.goals, [Goal::Finish, Goal::Shots(2), Goal::Own(ArtilleryGoal::Unhurt)]);
    assert_eq!(fight.surface, [(-100, 70), (100, 80)]);
    assert_eq!(
        fight.pieces,
        [Piece::Hole((1, 2, 3)), Piece::Patch((4, 5, 6)), Piece::Room((7, 8, 9, 10))]
    );
    assert_eq!(fight.targets, [((60, 288), 15)]);
    assert_eq!(fight.crates, [((5, 90), None)]);
    assert_eq!(fight.kit, [(WeaponId::from_id("shell").unwrap(), 3)]);
    assert_eq!(fight.winds, [-70, 80]);
    let rival = fight.rival.as_ref().unwrap();
    assert_eq!((&*rival.name, rival.level, rival.rule), ("Gale", 3, Some(BossRule::Rebuilds)));
    assert!(fight.can_walk);
}

#[test]
fn each_wave_has_the_things_that_follow_its_line() {
    let more = "wave 30 0 0 0 -7\nput clay -90 40 toss 60 120 after 500 for 3000 size 80 beyond -2";
    let mut stage = read(&format!("{GALLERY}{more}"));
    let gallery = archery(&mut stage);
    let (first, things) = gallery.wave(0).unwrap();
    assert_eq!((first.distance, first.wind, first.gust, first.rise), (26, [-4, 5], 6, 0));
    assert_eq!((things.len(), things[0].mount, things[1].mount), (2, Mount::Post, Mount::Load));
    let (second, &[clay]) = gallery.wave(1).unwrap() else { panic!("not one thing") };
    assert_eq!((second.rise, clay.x, clay.y, clay.beyond, clay.size), (-7, -90, 40, -2, 80));
    assert_eq!((clay.after_ms, clay.for_ms.unwrap().get()), (500, 3000));
    assert_eq!((clay.motion, clay.mount), (Motion::Toss([60, 120]), Mount::Air));
    assert_eq!(gallery.wave(2), None);
}

#[test]
fn an_or_line_makes_the_jump_before_it_a_fork() {
    let mut stage = read(&HOPS.replace("cake\n", "cake\nor 200 40 trophy fog\n"));
    let [fork, last] = hop(&mut stage).jumps[..] else { panic!("not two jumps") };
    let far = fork.far.unwrap();
    assert_eq!((fork.goes_left, fork.near.gap, far.gap, far.has_fog), (false, 120, 200, true));
    let near = last.near;
    assert_eq!((last.goes_left, near.size, near.height), (true, 50, 16));
    assert_eq!((near.coin, near.has_gust, last.far), (Some(Coin::Far), true, None));
}

#[test]
fn a_stage_as_people_type_and_save_it_is_the_same_as_a_clean_one() {
    for clean in [&fight(), GALLERY, HOPS] {
        let mut typed = String::from("\u{FEFF}# Mine\n\n,,,\n");
        for line in clean.lines() {
            let (key, rest) = line.split_once(' ').unwrap();
            let is_words = ["name", "line", "rival", "before", "after"].contains(&key);
            let rest = if is_words {
                rest.replace(' ', "  ")
            } else {
                rest.to_uppercase().replace(' ', ";\u{A0}")
            };
            typed += &format!("  {}\t{rest}\t# why\n \n", key.to_uppercase());
        }
        for ending in ["\n", "\r\n", "\r"] {
            assert_eq!(read(&typed.replace('\n', ending)), read(clean));
        }
    }
}

#[test]
fn long_advice_is_broken_into_two_even_lines_with_straight_quotes() {
    let stage = read(&HOPS.replace("Hold A.", "Don’t hop, don’t hop, don’t hop, don’t hop,"));
    assert_eq!(stage.line, "Don't hop, don't hop,\ndon't hop, don't hop,");
}

#[test]
fn any_file_name_gives_an_id_that_a_stage_can_have() {
    for (stem, id) in [
        ("31-my-hill", "my-hill"),
        ("2048", "2048"),
        ("Größe", "gr-e"),
        ("丘", "stage"),
        ("", "stage"),
        ("twenty-three-letters-ab-cd", "twenty-three-letters-ab"),
    ] {
        assert_eq!(id_of_file(stem), id);
        assert!(Stage::read(id, HOPS).is_ok());
    }
}

/// The handheld keeps one in RAM.
#[test]
fn a_stage_takes_under_two_and_a_half_kib() {
    assert!(size_of::<Stage>() < 2560, "{}", size_of::<Stage>());
}
