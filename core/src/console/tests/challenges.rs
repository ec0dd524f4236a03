//! A finished round's link gives a friend that round, its true score and its ghost.

use super::super::links::LinkScreen;
use super::*;
use crate::games::common::ghost::{GhostName, GhostStanding};
use crate::games::common::{Game, RoundKind};
use crate::games::stages::StageId;
use crate::link::{Challenge, Link, LinkBody, LinkBytes, LinkError, LinkRoom, MAX_BYTES};

pub const ROOM: LinkRoom = LinkRoom { short: MAX_BYTES, long: MAX_BYTES };
const CARD: Screen = Screen::Link(LinkScreen::Challenge);

fn play_to_results(console: &mut Console, mut each_tick: impl FnMut(&mut Console)) -> bool {
    for _ in 0..40_000 {
        each_tick(console);
        console.tick();
        if console.is_showing_results() {
            return true;
        }
    }
    false
}

/// The link of a stage's kept solution.
fn solution_link(game: GameId, id: &str) -> (LinkBytes, u32) {
    let mut console = Box::new(Console::new(1));
    console.demo_from(game, Start::Stage(id)).unwrap();
    assert!(play_to_results(&mut console, |_| {}), "{id}");
    (console.link(ROOM).unwrap(), console.active.stage_report().unwrap().score)
}

fn challenge_in(bytes: &[u8]) -> Challenge<'_> {
    let LinkBody::Challenge(challenge) = Link::read(bytes).unwrap().body else { panic!() };
    challenge
}

fn edited(bytes: &[u8], rules: u32, edit: impl FnOnce(&mut Challenge<'_>)) -> LinkBytes {
    let mut challenge = challenge_in(bytes);
    edit(&mut challenge);
    Link { rules, body: LinkBody::Challenge(challenge) }.write(MAX_BYTES).unwrap()
}

fn opened(bytes: &[u8]) -> Box<Console> {
    let mut friend = Box::new(Console::new(99));
    friend.open_link(bytes).unwrap();
    assert_eq!(friend.screen, CARD);
    friend
}

#[test]
fn every_stages_solution_opens_as_a_challenge_with_its_presses_and_its_score() {
    for stage in StageId::ALL.map(StageId::info) {
        let (link, score) = solution_link(stage.game, stage.id);
        let challenge = challenge_in(&link);
        assert!(challenge.presses.is_some(), "{}", stage.id);
        assert_eq!(challenge.final_score.score, score);
        opened(&link);
    }
}

/// The friend has another seed, save and setting, and the player pauses, chatters and calls the coach.
#[test]
fn random_play_of_every_scored_mode_gives_a_challenge_that_checks_out() {
    let mut with_presses = 0;
    let is_scored = |&(game, start): &(GameId, Start<'_>)| {
        game.modes().any(|mode| {
            Start::Mode(mode.id) == start && (mode.record_table.is_some() || mode.is_daily)
        })
    };
    for (game, start) in every_mode().filter(is_scored) {
        for seed in 0..crate::soak::size(30, 2) {
            let mut console = Box::new(Console::new(seed));
            wait(&mut console, seed as u32);
            console.progress.preferences.values.settings.cpu_speed = (seed % 3) as usize;
            console.play_from(game, start).unwrap();
            let mut player = RandomPlayer::new(seed);
            let random = &mut Random::new(seed);
            let is_over = play_to_results(&mut console, |console| {
                player.play(console);
                let at_ms = console.now_ms() + random.between(0, 15) as u64;
                let mut flick =
                    |button| [true, false].map(|down| console.input(Edge { at_ms, button, down }));
                match random.between(0, 3000) {
                    0 => _ = flick(Button::X),
                    1 => _ = flick(Button::A),
                    2 => console.pause(),
                    _ if matches!(console.screen, Screen::Paused(_)) && random.chance(10) => {
                        console.screen = Screen::Play
                    }
                    _ => {}
                }
            });
            if is_over {
                let link = console.link(ROOM).unwrap();
                with_presses += u32::from(challenge_in(&link).presses.is_some());
                let outcome = Console::new(99).open_link(&link);
                assert_eq!(outcome, Ok(()), "{game:?} {start:?}, seed {seed}");
            }
        }
    }
    assert!(with_presses >= 12, "{with_presses}");
}

#[test]
fn a_second_try_at_a_puzzle_which_keeps_its_aim_checks_out() {
    let mut console = Box::new(Console::new(1));
    let puzzle = StageId::ALL.into_iter().find(|id| {
        console.play_from(id.info().game, Start::Stage(id.info().id)).unwrap();
        console.active.carry_over(RoundKind::Stage(&id.stage())) != 0
    });
    let id = puzzle.unwrap().info().id;
    console.demo_from(GameId::Artillery, Start::Stage(id)).unwrap();
    assert!(play_to_results(&mut console, |_| {}));
    let hold_ms = console.active.carry_over(RoundKind::Stage(&puzzle.unwrap().stage())) >> 10;
    // The same press again, with no aiming, wins only because the aim has been kept.
    console.play_from(GameId::Artillery, Start::Stage(id)).unwrap();
    wait(&mut console, 60);
    let down_ms = console.now_ms();
    console.input(Edge { at_ms: down_ms, button: Button::A, down: true });
    assert!(play_to_results(&mut console, |console| {
        let at_ms = down_ms + u64::from(hold_ms) - 1;
        if (console.now_ms()..console.next_tick_ms()).contains(&at_ms) {
            console.input(Edge { at_ms, button: Button::A, down: false });
        }
    }));
    let link = console.link(ROOM).unwrap();
    assert_ne!(challenge_in(&link).presses.unwrap().start_facts.carry_over, 0);
    opened(&link);
}

#[test]
fn editing_a_link_cannot_raise_a_score_that_is_shown_as_checked() {
    let (link, _) = solution_link(GameId::Archery, "windfalls");
    let rules = super::super::RULES;
    let open = |bytes: &[u8]| Console::new(0).open_link(bytes);
    let raised = edited(&link, rules, |challenge| challenge.final_score.score += 1);
    assert_eq!(open(&raised), Err(LinkError::WrongScore));
    let quicker = edited(&link, rules, |challenge| challenge.final_score.ticks -= 1);
    assert_eq!(open(&quicker), Err(LinkError::WrongScore));
    assert_eq!(open(&edited(&link, rules + 1, |_| {})), Err(LinkError::Newer));
    assert_eq!(open(&edited(&link, rules, |it| it.id = "no-such-stage")), Err(LinkError::Newer));

    // With no presses, or under earlier rules, it opens with no ghost and cannot be watched here.
    for claimed in
        [edited(&raised, rules, |it| it.presses = None), edited(&raised, rules - 1, |_| {})]
    {
        let mut friend = opened(&claimed);
        tap(&mut friend, &[Button::X]);
        assert_eq!(friend.screen, CARD);
        tap(&mut friend, &[Button::A]);
        assert_eq!(friend.screen, Screen::Play);
        assert!(friend.trace.ghost.is_none());
    }
}

#[test]
fn a_link_with_any_bytes_changed_never_panics_and_changes_nothing_unless_it_opens() {
    let links = [
        solution_link(GameId::Hop, "jelly").0,
        solution_link(GameId::Archery, "windfalls").0,
        solution_link(GameId::Artillery, "first-shot").0,
        super::by_link::link_of_turn(3),
    ];
    let mut opened_count = 0;
    for seed in 0..crate::soak::size(40_000, 600) {
        let random = &mut Random::new(seed);
        let mut link = links[seed as usize % links.len()].clone();
        for _ in 0..random.between(1, 3) {
            let index = random.between(0, link.len() as i32 - 1) as usize;
            link[index] = if random.chance(50) { random.bits() as u8 } else { link[index] ^ 1 };
        }
        let mut console = Box::new(Console::new(0));
        if console.open_link(&link).is_err() {
            assert_eq!((console.screen(), items(&console).len()), ("title", 0));
            continue;
        }
        opened_count += 1;
        for button in [Button::X, Button::B, Button::A, Button::A] {
            tap(&mut console, &[button]);
            wait(&mut console, 40);
            console.draw_rows(0, &mut [0; 240 * 240]);
        }
        console_with(&items(&console), 0);
    }
    assert!(opened_count > 50, "{opened_count}");
}

#[test]
fn watching_a_challenge_reaches_its_score_and_earns_nothing() {
    let (link, score) = solution_link(GameId::Hop, "jelly");
    let mut friend = opened(&link);
    tap(&mut friend, &[Button::X]);
    assert_eq!(friend.screen(), "challenge-watch");
    while friend.screen != CARD {
        friend.tick();
    }
    assert_eq!(friend.active.stage_report().unwrap().score, score);
    assert_eq!(items(&friend), Items::new());
}

#[test]
fn every_try_at_a_challenge_is_on_its_course_against_its_ghost() {
    let rival = StageId::ALL
        .into_iter()
        .map(StageId::info)
        .find(|it| it.game == GameId::Hop && it.has_rival);
    let (link, _) = solution_link(GameId::Hop, rival.unwrap().id);
    let mut friend = opened(&link);
    tap(&mut friend, &[Button::A]);
    for _ in 0..2 {
        let attempt = friend.attempt.unwrap();
        assert_eq!(attempt.round.course.seed.number(), challenge_in(&link).seed);
        let ghost = attempt.notes.ghost.unwrap();
        assert_eq!(ghost.name, GhostName::Friend(*b"AAA"));
        assert!(matches!(ghost.standing, GhostStanding::Race { platform: 0, .. }));
        friend.screen = friend.restart();
    }
}

#[test]
fn a_link_waits_for_a_round_that_cannot_be_saved_and_not_for_one_that_is() {
    let (link, _) = solution_link(GameId::Hop, "jelly");
    let mut console = Box::new(Console::new(1));
    console.play_from(GameId::Archery, Start::Mode("range")).unwrap();
    wait(&mut console, 100);
    let before = console.active.current.game().checksum();
    console.open_link(&link).unwrap();
    assert_eq!(console.screen(), "link-question");
    tap(&mut console, &[Button::A]);
    assert_eq!((console.screen(), console.active.current.game().checksum()), ("paused", before));
    tap(&mut console, &[Button::Up, Button::A]);
    assert_eq!(console.screen, CARD);

    console.play_from(GameId::Artillery, Start::Mode("quick-match")).unwrap();
    wait(&mut console, 400);
    let outcome = idle_outcome(&console);
    console.open_link(&link).unwrap();
    assert_eq!(console.screen, CARD);
    assert!(console.tick().is_time_to_save);
    console.play_from(GameId::Artillery, Start::Mode("quick-match")).unwrap();
    choose_continue(&mut console);
    assert_eq!(idle_outcome(&console), outcome);
}

#[test]
fn the_last_finished_round_can_still_be_shared_once_another_has_begun() {
    let mut console = Box::new(Console::new(1));
    assert_eq!(console.last_challenge(ROOM), None);
    console.demo_from(GameId::Hop, Start::Stage("jelly")).unwrap();
    play_to_results(&mut console, |_| {});
    let whole = console.link(ROOM).unwrap();
    console.go_to_title();
    assert_eq!((console.link(ROOM), console.last_challenge(ROOM)), (None, Some(whole.clone())));
    console.play(GameId::Archery);
    let later = console.last_challenge(ROOM).unwrap();
    assert_eq!(later, edited(&whole, super::super::RULES, |it| it.presses = None));
}

#[test]
fn a_challenge_that_is_left_part_way_still_has_its_friend_when_it_is_continued() {
    let (link, score) = solution_link(GameId::Artillery, "hello-neighbour");
    let mut friend = opened(&link);
    tap(&mut friend, &[Button::A]);
    while !friend.attempt.unwrap().is_in_slot() {
        tap(&mut friend, &[Button::A]);
    }
    let mut reopened = console_with(&items(&friend), 0);
    tap(&mut reopened, &[Button::A, Button::A]);
    let round = reopened.attempt.unwrap().round;
    let (initials, theirs) = reopened.friend_to_beat(&round).unwrap();
    assert_eq!((initials.to_ascii(), theirs.score), (*b"AAA", score));
}
