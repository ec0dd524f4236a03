//! The worlds and the saved matches of the releases, from `tests/fixtures`.

use serde_json::{Value, json};

use super::super::game_match::Match;
use super::super::kind::BattleKind;
use super::super::rules::*;
use super::super::{Artillery, OldMatch};
use crate::games::GameId;
use crate::games::common::RoundKind;
use crate::games::common::{CourseCode, Launch, MAX_CHECKPOINT_BYTES, Resumable, StageChoices};
use crate::games::stages::StageId;

fn fixture(name: &str) -> String {
    let path = format!("{}/../tests/fixtures/{name}", env!("CARGO_MANIFEST_DIR"));
    std::fs::read_to_string(path).unwrap()
}

fn crc(ground: &Ground) -> String {
    let pixels: Vec<u8> = (0..HEIGHT)
        .flat_map(|y| (-HALF_WIDTH..=HALF_WIDTH).map(move |x| spot(x, y)))
        .map(|at| ground.is_solid(at).into())
        .collect();
    format!("{:08x}", crc32fast::hash(&pixels))
}

#[test]
fn a_released_course_code_gives_the_same_ground_on_each_landscape() {
    let tables =
        ["0.1.0", "0.2.0"].map(|release| (release, fixture(&format!("{release}/ground.txt"))));
    let lines: Vec<_> = (tables.iter())
        .flat_map(|(release, table)| table.lines().skip(1).map(move |line| (*release, line)))
        .collect();
    assert_eq!(lines.len(), 20 * (5 * 5 + 1) + 174);
    let mut ground = Box::new(Ground::EMPTY);
    for (release, line) in lines {
        let words: Vec<&str> = line.split(' ').collect();
        let kind = match words[1].split_once('x') {
            Some((teams, size)) => BattleKind::Match(Setup {
                teams: teams.parse().unwrap(),
                team_size: size.parse().unwrap(),
                // Where the first release left it to the code, the code now has more to pick from.
                landscape: Landscape::from_id(words[if release == "0.1.0" { 3 } else { 2 }]),
                ..Setup::DEFAULT
            }),
            None if words[1] == "survival" => BattleKind::Survival,
            None => BattleKind::Range,
        };
        let mut game_match = Match::empty();
        kind.generate(&mut game_match, &mut ground, CourseCode::parse(words[0]).unwrap());
        let battle = game_match.battle;
        let mut found = vec![battle.landscape.info().id.to_owned(), crc(&ground)];
        for Fighter { team, feet, .. } in &battle.world.fighters {
            found.push(format!("{team},{},{}", feet.x, feet.y));
        }
        assert_eq!(found, words[3..], "{line}");
    }
}

/// Looks up a weapon by its name in release 0.1.0, where two had other names.
fn weapon(name: &str) -> Weapon {
    match name.to_lowercase().as_str() {
        "dirt" => Weapon::named("dirt-ball"),
        "strike" => Weapon::named("air-strike"),
        id => Weapon::named(id),
    }
}

fn assert_is(old: &Value, setup: &Setup, Match { battle, cpu, .. }: &Match, ground: &Ground) {
    assert_eq!(crc(ground), old["ground_crc"]);
    assert_eq!(battle.landscape.info().id, old["landscape"]);
    assert_eq!(
        json!([setup.timed, setup.first_team, battle.turn, battle.active]),
        json!([old["setup"]["timed"], old["setup"]["first_team"], old["turn"], old["active"]])
    );
    assert_eq!(json!([battle.world.water, battle.world.wind]), json!([old["water"], old["wind"]]));
    assert_eq!(json!(cpu.random.state()), old["experience"]["random"]);

    assert_eq!(battle.teams.len(), old["teams"].as_array().unwrap().len());
    for (team, old) in battle.teams.iter().zip(old["teams"].as_array().unwrap()) {
        assert_eq!(json!([team.player, team.stats]), json!([old["player"], old["tally"]]));
        for (name, rounds) in old["rounds"].as_object().unwrap() {
            assert_eq!(json!(team.rounds[weapon(name).index()]), *rounds, "{name}");
        }
    }
    assert_eq!(battle.world.fighters.len(), old["fighters"].as_array().unwrap().len());
    for (index, fighter) in battle.world.fighters.iter().enumerate() {
        let name = &old["fighters"][index]["weapon"];
        assert_eq!(fighter.weapon, weapon(name.as_str().unwrap()));
        let Fighter { team, feet, health, facing, elevation, last_charge_ms, .. } = *fighter;
        assert_eq!(
            json!({
                "team": team, "x": feet.x, "y": feet.y, "health": health, "facing": facing,
                "elevation": elevation, "last_charge_ms": last_charge_ms, "weapon": name,
            }),
            old["fighters"][index]
        );
        let memory = &old["experience"]["memories"][index];
        assert_eq!(json!(cpu.memories[index].target), memory["target"]);
        assert_eq!(cpu.memories[index].bias, memory["bias"].as_f64().unwrap() as f32);
    }
    assert_eq!(battle.crates.len(), old["crates"].as_array().unwrap().len());
    for (supply, old) in battle.crates.iter().zip(old["crates"].as_array().unwrap()) {
        assert_eq!(json!([supply.at, supply.falling]), json!([old["at"], old["falling"]]));
        let prize = old["prize"]["Round"].as_str().map(weapon).map_or(Prize::Health, Prize::Round);
        assert_eq!(supply.prize, prize);
    }
}

struct OldRound {
    course: CourseCode,
    stage: Option<lob_stages::Id>,
}

/// Converts a released save's match, saves it in the present format and resumes it.
fn converted(name: &str) -> (Box<Artillery>, OldRound, Value) {
    println!("{name}");
    let items = fixture(&format!("{name}.txt"));
    let hex = items.lines().find_map(|line| line.strip_prefix("06")).unwrap();
    let byte = |index: usize| u8::from_str_radix(&hex[2 * index..][..2], 16).unwrap();
    let bytes: Vec<u8> = (0..hex.len() / 2).map(byte).collect();
    let old = OldMatch::read(bytes[0], &bytes[1..]).unwrap();
    let stage = old.is_stage.then(|| StageId::named(old.id).stage());
    let kind = match &stage {
        Some(stage) => RoundKind::Stage(stage),
        None => RoundKind::Mode(GameId::Artillery.find_mode(old.id).unwrap()),
    };
    let course = old.course;
    let launch = Launch {
        kind,
        course,
        has_stand_in: false,
        is_saved: true,
        can_set_record: true,
        was_helped: false,
        carry_over: 0,
        has_ghost: false,
        scorer: None,
    };
    let [mut first, mut game] = [(); 2].map(|()| Box::new(Artillery::new()));
    first.load_old_match(&launch, &old).unwrap();
    let buffer = &mut [0; MAX_CHECKPOINT_BYTES];
    let length = first.checkpoint(buffer);
    game.resume_at_once(&launch, &buffer[..length], first.moves()).unwrap();
    // The converted course code must give the same landscape.
    let landscape = BattleKind::of(kind, course.choices).landscape(course.seed);
    assert_eq!(landscape, game.play.as_ref().unwrap().battle().landscape);
    let round = OldRound { course, stage: stage.map(|stage| stage.id) };
    (game, round, serde_json::from_str(&fixture(&format!("{name}.json"))).unwrap())
}

#[test]
fn a_match_from_the_first_release_comes_back_as_it_was() {
    let landscapes = ["meadow", "canyon", "glacier", "isles"];
    let picked = landscapes.map(|id| format!("any-{id}"));
    for name in landscapes.into_iter().chain(picked.iter().map(|id| &**id)).chain(["full", "flood"])
    {
        let (game, _, held) = converted(&format!("0.1.0/saves/{name}"));
        let setup = game.setup().unwrap();
        assert_is(
            &held["unfinished_match"],
            &setup,
            &game.play.as_ref().unwrap().game_match,
            &game.ground,
        );
    }
}

#[test]
fn a_match_from_the_second_release_comes_back_as_it_was() {
    let names = "full the-mason captain-gale big-yeti the-twins snow-fort survival series draft custom \
        in-flight level-4 gale-long gale-full dynamite";
    for name in names.split(' ') {
        let (game, round, held) = converted(&format!("0.2.0/saves/{name}"));
        let battle = game.play.as_ref().unwrap().battle();
        let World { fighters, objects, water, wind, .. } = &battle.world;
        let setup = game.setup();
        let fighters = fighters.iter().map(|fighter| {
            let Fighter { team, feet, health, shield, facing, elevation, weapon, .. } = *fighter;
            json!({
                "team": team, "x": feet.x, "y": feet.y, "health": health, "shield": shield,
                "facing": facing, "elevation": elevation, "weapon": weapon.info().id,
            })
        });
        let teams = battle.teams.iter().map(|team| {
            let rounds = Weapon::ALL.map(|weapon| (weapon.info().id, team.rounds[weapon.index()]));
            let player = match team.player.number() {
                0 => "person".into(),
                level => format!("cpu-{level}"),
            };
            json!({"player": player, "rounds": Value::from_iter(rounds), "stats": team.stats})
        });
        let objects = objects.iter().map(
            |object| json!({"kind": object.kind.info().id, "x": object.at.x, "y": object.at.y}),
        );
        let crates = battle.crates.iter().map(|Crate { at, prize, falling }| {
            let contents =
                if let Prize::Round(weapon) = prize { weapon.info().id } else { "health" };
            json!({"contents": contents, "x": at.x, "y": at.y, "falling": falling})
        });
        let survival = if let BattleFormat::Survival(wave) = battle.format {
            json!({"wave": wave, "beaten": battle.beaten})
        } else {
            Value::Null
        };
        let now = json!({
            "code": CourseCode { choices: Default::default(), ..round.course }.to_string(),
            "landscape": battle.landscape.info().id, "preset": battle.preset.info().id,
            "stage": round.stage, "survival": survival,
            "turn": battle.turn, "active": battle.active, "wind": wind, "water": water, "ship_x": battle.boss.ship_x,
            "series": setup.and_then(|setup| setup.series), "first_team": setup.map(|setup| setup.first_team),
            "timed": setup.map(|setup| setup.timed),
            "is_landscape_chosen": setup.map(|setup| setup.landscape.is_some()),
            "teams": Value::from_iter(teams), "fighters": Value::from_iter(fighters),
            "objects": Value::from_iter(objects), "crates": Value::from_iter(crates),
            "is_shot_pending": !game.moves().is_empty(), "ground_crc": crc(&game.ground),
        });
        assert_eq!(now, held["match"]);
    }
}

#[test]
fn a_fight_that_the_second_release_saved_continues_on_the_ground_that_it_had() {
    let table = fixture("0.2.0/fights.txt");
    assert_eq!(table.lines().count(), 1 + 20);
    for line in table.lines().skip(1) {
        let id = line.split(' ').next().unwrap();
        let mut stage = None;
        StageId::named(id).unpack_for(StageChoices::Released, &mut stage);
        let mut ground = Box::new(Ground::EMPTY);
        let battle = Battle::new_stage(&stage.unwrap(), &mut ground);
        assert_eq!(format!("{id} {} {}", battle.world.fighters.len(), crc(&ground)), line);
    }
}
