//! Every screen, every mode and every stage, and the crowds that only a custom match can make.

use lob_core::GameId;

use super::{BUSIEST, Scene, continuations, match_starts, starts};

/// Each menu's name, and the presses that reach it.
const MENUS: [(&str, &str); 20] = [
    ("Title", ""),
    ("The wardrobe", "b"),
    ("Records", "x"),
    ("Settings", "y"),
    ("The test page", "y down*5 a"),
    ("Artillery's menu", "@artillery"),
    ("Archery's menu", "@archery"),
    ("Hop's menu", "@hop"),
    ("The course code", "@hop x"),
    ("The map", "@artillery @puzzles"),
    ("A game's card", "@archery @range"),
    ("A stage's goals", "@artillery @puzzles a 200 y down down a"),
    ("Paused, over Artillery", "@artillery x a @quick-match a y"),
    ("The offer to continue a match", "@artillery x a @friend-duel a 1500 a x left a 1500 y up a"),
    ("A custom match's choices", "@artillery @custom-match down down right down right"),
    ("The draft", "@artillery x a @draft a"),
    ("A run's character", "@archery @run"),
    ("The daily", "@archery @daily"),
    ("The perks that have been found", "x left"),
    ("Hop's lab", "@hop @watch"),
];

/// Four teams of four, from the top of a custom match's choices. `x a` before it fixes the course.
pub(super) const SIXTEEN: &str = "down down right down right down right right";

/// Scenes that are picked for being slow.
fn chosen() -> Vec<Scene> {
    let custom = "@artillery x a @custom-match";
    vec![
        Scene::play("The map, walking", "@artillery @puzzles right right", "right:1500"),
        Scene::play("An unlock's ceremony", "@artillery @puzzles a a:540 6000 a 200", "2000"),
        Scene::play("The title's shows", "15000", "105000"),
        Scene::play(
            "Level 4 thinking among 16",
            &format!("{custom} left {SIXTEEN} a a 1000"),
            "2000",
        ),
        Scene::play("A whole match of 16", &format!("{custom} left {SIXTEEN} a a"), "120000"),
        Scene::play(
            "A cluster among 16",
            &format!("{custom} {SIXTEEN} a a 100 a 100 x right*3 a up:700 a:500"),
            "2000",
        ),
        Scene::play(
            "A chain of ten among 16",
            &format!(
                "@artillery x up*14 a @custom-match {SIXTEEN} down right down right*6 a a 100 a 100 b:300 x right*7 a"
            ),
            "a:600 9000",
        ),
        Scene::play(
            "Pulled back from 16, in caverns",
            &format!("{custom} {SIXTEEN} down right*6 down right*6 a a 100 a 100 b:300"),
            "up:600 a:1200",
        ),
        Scene::play(
            "The weapon tray",
            "@artillery x a @practice-range a 200 b:300 x",
            "right:1500",
        ),
        Scene::play(
            "The range's solver",
            "@artillery x a @practice-range a 200 x b",
            "a:1500 4000",
        ),
        Scene::on_stage(
            "The old mill, with the coach",
            "old-mill",
            "200 a 200 x x right:300 1500 a:900 2000",
        ),
        Scene::play("The hunt, with the coach", "@archery x a @hunt a", "x a:900 2000 a:900 2000"),
        Scene::play(
            "The volley, with the coach",
            "@archery x a @volley a",
            "x a:900 500 a:900 4000",
        ),
        Scene::play("Hop's Monte Carlo", "@hop x a @watch down a a", "6000"),
        Scene::play("Hop's learner", "@hop x a @watch up up a a", "6000"),
    ]
}

/// Every scene, in this order: menus, chosen scenes, modes and stages.
pub fn all() -> Vec<Scene> {
    let mut scenes: Vec<Scene> = MENUS.map(|(name, presses)| Scene::menu(name, presses)).into();
    scenes.push(Scene::of_run_page("A run's choice of round", ""));
    scenes.push(Scene::of_run_page("A run's perks", "x"));
    scenes.push(Scene::of_offer());
    scenes.extend(chosen());
    scenes.extend(
        BUSIEST.map(|(game, seed, round, perks)| Scene::of_build(game, seed, round, &perks)),
    );
    scenes.extend(["the-ant", "the-summit", "windfalls"].map(Scene::against_ghost));
    scenes.extend(modes());
    scenes.extend(crate::stages().into_iter().map(|(_, stage)| Scene::demo(stage.id)));
    scenes
}

pub(super) fn modes() -> Vec<Scene> {
    let mut scenes = Vec::new();
    // Shots of several lengths, which also start the next round whenever one ends.
    let presses = "a 300 a:650 2500 up*3 a:900 2500 right a:500 2500 ".repeat(5);
    for &game in GameId::ALL {
        game.list(|entry| {
            if entry.list == "modes" && entry.id != "by-link" {
                let name = format!("{}: {}", game.name(), entry.id);
                scenes.push(Scene::play(
                    &name,
                    &format!("@{} x a @{}", game.name(), entry.id),
                    &presses,
                ));
            }
        });
    }
    scenes
}

/// The scene with this name. A stage's scene is named by the stage's id.
pub fn named(name: &str) -> Scene {
    let scenes = match name.split(' ').collect::<Vec<_>>()[..] {
        ["Starting", "16:", ..] => match_starts(),
        ["Starting", ..] => starts(),
        ["Continuing", ..] => continuations(),
        _ => all(),
    };
    scenes.into_iter().find(|scene| scene.name == name).expect(name)
}
