//! What the screen says is true of the moment.

use super::*;
use crate::SCREEN_SIZE;
use crate::games::artillery::content::Weapon;
use crate::graphics::draw_log::{Drawn, record};

fn words(console: &Console) -> Vec<String> {
    let drawn = record(|| console.draw_rows(0, &mut vec![0; SCREEN_SIZE * SCREEN_SIZE]));
    let text = |(drawn, _)| if let Drawn::Text(text) = drawn { Some(text) } else { None };
    drawn.into_iter().filter_map(text).collect()
}

fn says(console: &Console, text: &str) -> bool {
    words(console).iter().any(|words| words == text)
}

#[test]
fn a_person_is_never_told_to_hurry_with_a_weapon_in_hand() {
    for weapon in Weapon::ALL {
        let mut console = Box::new(Console::new(1));
        console.play_from(GameId::Artillery, Start::Mode("practice-range")).unwrap();
        wait(&mut console, 120);
        tap(&mut console, &[Button::X]);
        tap(&mut console, &vec![Button::Right; weapon.index()]);
        tap(&mut console, &[Button::A]);
        assert!(words(&console).len() > 2 && !says(&console, "Hold to hurry"), "{weapon:?}");
    }
}

#[test]
fn a_prompt_for_another_try_never_comes_before_the_results_guard() {
    for mode in ["sprint", "cpu-race", "endless"] {
        let mut console = Box::new(Console::new(1));
        console.demo_from(GameId::Hop, Start::Mode(mode)).unwrap();
        while console.phase() != Some(crate::games::common::Phase::Over) {
            assert!(console.now_ms() < 3_600_000, "{mode}");
            console.tick();
        }
        assert!(console.is_showing_results() && console.guard_ticks > 0, "{mode}");
        assert!(says(&console, "Again"), "{mode}");
    }
}

#[test]
fn a_stages_results_say_how_near_a_goal_was() {
    let mut console = Box::new(Console::new(1));
    console.play_from(GameId::Hop, Start::Stage("pocket-money")).unwrap();
    while !console.is_showing_results() {
        console.input(Edge { at_ms: console.now_ms(), button: Button::A, down: true });
        wait(&mut console, 90);
        console.input(Edge { at_ms: console.now_ms(), button: Button::A, down: false });
        wait(&mut console, 150);
    }
    assert!(says(&console, "0 of 8") && says(&console, "0 of 16"), "{:?}", words(&console));
}
