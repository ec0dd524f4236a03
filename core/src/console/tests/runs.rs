//! The frame of a run: its rounds, hearts, coins and ranks, and any build under a masher.

use super::super::run::plan::{self, TWISTS};
use super::super::run::ranks::Rank;
use super::super::run::state::{HEART_PRICE, RunState, RunStep};
use super::super::run::{RunChoices, offers};
use super::mashing::Masher;
use super::*;
use crate::games::common::perks::{MAX_PERKS, MAX_PERKS_IN_TABLE};
use crate::games::common::runs::{ROUNDS, RoundPlan};
use crate::games::common::scorer::{MAX_SCORE, ScoreSheet, Scorer};
use crate::games::common::{CourseCode, CourseSeed, Game};
use crate::graphics::widgets::TEXT;

fn course(seed: u64, rank: u8) -> CourseCode {
    let choices = RunChoices { rank: Rank::numbered(rank), character_index: 0 }.pack();
    CourseCode { seed: CourseSeed::of_round(seed, 1), choices }
}

/// A console that has just chosen a run's round, with these perks.
pub fn in_round(game: GameId, seed: u64, round: u8, perks: &[&str]) -> Box<Console> {
    let mut console = Box::new(Console::new(seed));
    console.play_from(game, Start::Mode("run")).unwrap();
    console.edit_run(|state| state.skip_to(round, perks));
    wait(&mut console, 30);
    tap(&mut console, &[Button::A]);
    assert_eq!(console.screen(), game.name());
    console
}

pub fn random_build(game: GameId, random: &mut Random) -> Vec<&'static str> {
    let mut ids: Vec<&str> = game.perks().map(|index| game.perk(index).id).collect();
    (0..MAX_PERKS).map(|_| ids.remove(random.between(0, ids.len() as i32 - 1) as usize)).collect()
}

/// Ends the present round with a score of so many times its target.
fn finish(state: &mut RunState, is_risky: bool, times_target: u32) {
    let terms = plan::round(state, is_risky).terms;
    let mut scorer = Scorer::new(Default::default(), terms, state.new_sheet());
    scorer.sheet.total = terms.target * times_target;
    scorer.sheet.shots_taken = terms.shots;
    state.step = RunStep::Playing { is_risky };
    state.finish_round(&scorer);
    if let RunStep::Paid(payout) = state.step {
        state.step = RunStep::Offer { payout, new_offers: 0 };
    }
}

/// Every kind of round of a game, with each twist, on some seeds.
pub fn every_plan(seeds: u32) -> impl Iterator<Item = RoundPlan> {
    let ideas = (0..12).map(|idea| (idea / 4, Some(idea))).chain((0..3).map(|act| (act, None)));
    let kinds = ideas.flat_map(|(act, idea)| [act, act + 1].map(|place| (act, place, idea)));
    kinds.flat_map(move |(act, place, idea)| {
        (0..seeds).map(move |seed| {
            // The game's own twists are the last three, and a round has at most two.
            let twists =
                [seed % 4, seed / 4 % 4].map(|index| TWISTS.get(3 + index as usize).copied());
            RoundPlan {
                seed: crate::random::scatter(seed ^ (place as u32 * 1000)),
                act,
                place,
                idea,
                twists,
            }
        })
    })
}

#[test]
fn every_generated_round_passes_the_checks_of_any_stage() {
    for &game in GameId::ALL {
        for plan in every_plan(crate::soak::size(2000, 48)) {
            let mut stage = None;
            plan::generate(game, &plan, &mut stage);
            assert_eq!(stage.unwrap().check(), Ok(()), "{game:?} {plan:?}");
        }
    }
}

#[test]
fn every_perk_fits_its_card_and_every_character_starts_with_its_own() {
    for &game in GameId::ALL {
        for perk in game.perks().map(|index| game.perk(index)) {
            let widths: Vec<i32> = perk.about.lines().map(|line| TEXT.width(line)).collect();
            assert!(
                widths.len() <= 2 && widths.iter().all(|&width| width <= 202),
                "{} {widths:?}",
                perk.id
            );
            assert_eq!(perk.icon.size(), crate::graphics::at(16, 16), "{}", perk.id);
        }
        assert!(game.perks().len() <= MAX_PERKS_IN_TABLE);
        assert!(game.perks().map(|index| game.perk(index).family).is_sorted());
        let firsts = game.info().run.first_perks.map(|id| game.find_perk(id).unwrap());
        assert_eq!(std::collections::BTreeSet::from(firsts).len(), firsts.len());
    }
}

#[test]
fn a_run_has_three_places_in_the_tours_order_and_a_boss_ends_each() {
    let mut routes = std::collections::BTreeSet::new();
    for seed in 0..40 {
        let mut state = RunState::new(GameId::Hop, course(seed, 1));
        let mut bosses = Vec::new();
        for round in 0..ROUNDS {
            let [safe, risky] = [false, true].map(|is_risky| plan::round(&state, is_risky).plan);
            if round % 4 == 3 {
                assert!(safe.idea.is_none() && safe.twists[0].is_some());
                bosses.push(plan::boss(&state).info().id);
            } else {
                assert!(
                    safe.idea != risky.idea
                        && safe.twists[0].is_none()
                        && risky.twists[0].is_some()
                );
            }
            finish(&mut state, false, 1);
            if round < ROUNDS - 1 {
                state.skip();
            }
        }
        assert_eq!(state.step, RunStep::Over { is_won: true });
        routes.insert(bosses.join(" "));
    }
    let expected = [
        "the-ant the-foreman the-summit",
        "the-ant the-heron the-foreman",
        "the-ant the-heron the-summit",
        "the-heron the-foreman the-summit",
    ];
    assert_eq!(routes.into_iter().collect::<Vec<_>>(), expected);
}

#[test]
fn a_missed_target_costs_a_heart_and_a_boss_stays_until_it_is_beaten() {
    let mut state = RunState::new(GameId::Archery, course(1, 1));
    state.skip_to(2, &[]);
    let coins = state.coins;
    finish(&mut state, true, 0);
    assert_eq!((state.hearts, state.coins), (2, coins));
    state.skip();
    let first_try = plan::round(&state, false).plan;
    finish(&mut state, false, 0);
    state.skip();
    let second_try = plan::round(&state, false).plan;
    assert_eq!((state.round, state.hearts), (3, 1));
    assert!(second_try.twists == first_try.twists && second_try.seed != first_try.seed);
    finish(&mut state, false, 0);
    assert_eq!(state.step, RunStep::Over { is_won: false });
}

#[test]
fn a_risky_round_pays_more_and_coins_buy_a_new_offer_or_a_heart() {
    let paid = |is_risky, times_target| {
        let mut state = RunState::new(GameId::Hop, course(1, 1));
        finish(&mut state, is_risky, times_target);
        state
    };
    assert_eq!(
        [paid(false, 1), paid(true, 1), paid(false, 4), paid(true, 500)].map(|state| state.coins),
        [2, 5, 4, 8]
    );

    let mut state = paid(true, 8);
    let offer = offers::offered(&state);
    state.buy_offer();
    assert_eq!((state.coins, state.offer_price()), (5, 4));
    assert!(offers::offered(&state) != offer && !state.can_buy_heart());
    state.coins = HEART_PRICE;
    state.buy_heart();
    assert_eq!((state.hearts, state.coins), (4, 0));
}

#[test]
fn a_round_can_be_finished_from_the_pause_menu_only_once_its_target_is_met() {
    let perks = ["twin", "keg-tip", "golden-arrow", "gale-force", "rainbow"];
    let mut console = in_round(GameId::Archery, 1, 0, &perks);
    tap(&mut console, &[Button::Y, Button::Down, Button::A]);
    assert_eq!(console.screen(), "run-perks");
    tap(&mut console, &[Button::B, Button::B]);
    while !console.active.scorer().unwrap().has_met_target() {
        console.input(Edge { at_ms: console.now_ms(), button: Button::A, down: true });
        wait(&mut console, 54);
        console.input(Edge { at_ms: console.now_ms(), button: Button::A, down: false });
        wait(&mut console, 200);
    }
    let ScoreSheet { total, shots_taken, .. } = console.active.scorer().unwrap().sheet;
    assert!(shots_taken <= 6, "two thirds of the 18 arrows must be left");
    tap(&mut console, &[Button::Y, Button::Down, Button::A]);
    wait(&mut console, 2);
    let RunStep::Paid(payout) = console.active.run.as_ref().unwrap().state.step else { panic!() };
    assert_eq!((payout.score, payout.is_met(), payout.coins[3]), (total, true, 2));
}

#[test]
fn a_full_build_is_offered_its_own_perks_once_each_to_turn_gold() {
    let perks = ["pogo", "rocket", "stomp", "jelly-legs", "snowball"];
    let mut offers_of_pogo = [0; 2];
    for seed in 0..200 {
        let mut state = RunState::new(GameId::Hop, course(seed, 1));
        state.skip_to(5, &perks);
        for count in &mut offers_of_pogo {
            finish(&mut state, false, 1);
            *count += offers::offered(&state).iter().filter(|&&index| index == 0).count();
            state.take(0, 3);
        }
        let held: Vec<_> =
            state.perks.iter().map(|held| (held.index, held.memory.is_gold)).collect();
        assert_eq!(held, [(0, true), (1, false), (2, false), (3, false), (4, false)]);
    }
    // Three of 24 perks are offered, so about an eighth of the offers have it.
    assert!(matches!(offers_of_pogo, [15..=40, 0]), "{offers_of_pogo:?}");
}

#[test]
fn an_offer_is_three_perks_that_are_not_held_and_a_rare_one_is_rare() {
    let mut counts = [0; 2];
    for seed in 0..2000 {
        let mut state = RunState::new(GameId::Artillery, course(seed, 1));
        state.skip_to(5, &random_build(GameId::Artillery, &mut Random::new(seed))[..4]);
        finish(&mut state, false, 1);
        let offered = offers::offered(&state);
        let held = state.perks.iter().map(|held| held.index);
        assert_eq!(held.chain(offered.clone()).collect::<std::collections::BTreeSet<_>>().len(), 7);
        offered.iter().for_each(|&index| counts[usize::from(state.info(index).is_rare)] += 1);
    }
    // Four perks of weight 1 beside twenty of weight 4 are one in 21.
    assert!((240..380).contains(&counts[1]), "{counts:?}");
}

#[test]
fn each_rank_adds_one_rule_to_those_below_it() {
    let facts = |rank| {
        let mut state = RunState::new(GameId::Hop, course(7, rank));
        let hearts = state.hearts;
        state.skip_to(9, &[]);
        let safe = plan::round(&state, false);
        state.skip_to(11, &[]);
        let boss_twists = plan::round(&state, false).plan.twists.iter().flatten().count();
        finish(&mut state, false, 0);
        [
            state.offer_price() == 5,
            safe.plan.twists[0].is_some(),
            safe.terms.target
                > GameId::Hop.info().run.targets[9]
                    * u32::from((state.rules().idea)(safe.plan.idea.unwrap()).par + 6)
                    / 100,
            hearts == 2,
            boss_twists == 2,
            offers::offered(&state).len() == 2,
            !RunState { hearts: 1, coins: 99, ..state.clone() }.can_buy_heart(),
        ]
    };
    for rank in 1..=8 {
        assert_eq!(
            facts(rank),
            core::array::from_fn(|rule| rule + 1 < usize::from(rank)),
            "{rank}"
        );
    }
}

#[test]
fn a_win_opens_the_next_rank_and_no_more_and_survives_a_power_cut() {
    let mut console = Box::new(Console::new(1));
    console.set_course(course(1, 6));
    console.play_from(GameId::Hop, Start::Mode("run")).unwrap();
    console.edit_run(|state| state.step = RunStep::Over { is_won: true });
    assert!(console.tick().is_time_to_save);
    wait(&mut console, 200);

    let mut later = console_with(&items(&console), 2);
    later.play_from(GameId::Hop, Start::Mode("run")).unwrap();
    assert_eq!(later.run().unwrap().rank, 2);
    assert!(later.progress.runs.has_found(GameId::Hop, GameId::Hop.find_perk("pogo").unwrap()));
    later.play_from(GameId::Archery, Start::Mode("run")).unwrap();
    assert_eq!(later.run().unwrap().rank, 1);
}

#[test]
fn no_score_overflows() {
    let mut scorer = Scorer::new(Default::default(), Default::default(), Default::default());
    for _ in 0..300 {
        scorer.add_points(u32::MAX);
        scorer.add_multiplier(u32::MAX);
        scorer.end_shot();
    }
    assert_eq!(scorer.sheet.total, MAX_SCORE);
    let mut state = RunState::new(GameId::Hop, course(1, 1));
    for _ in 0..9 {
        state.step = RunStep::Playing { is_risky: false };
        state.finish_round(&scorer);
    }
    assert_eq!(state.score, MAX_SCORE);
}

#[test]
fn the_masher_plays_every_pair_of_perks() {
    for &game in GameId::ALL {
        let pairs = game.perks().flat_map(|one| (0..one).map(move |other| [one, other]));
        let mut scored = 0;
        for (seed, pair) in (0..).zip(pairs) {
            let mut masher = Masher::new(seed);
            masher.console =
                in_round(game, seed, (seed % 12) as u8, &pair.map(|index| game.perk(index).id));
            // Random presses seldom hit, so some that are near the mark come between them.
            for _ in 0..crate::soak::size(20, 3) {
                masher.hold(Button::A, if game == GameId::Archery { 900 } else { 660 });
                (0..8).for_each(|_| masher.mash());
            }
            let total = masher
                .console
                .active
                .scorer()
                .map_or(masher.console.score(), |scorer| scorer.sheet.total);
            scored += u32::from(total > 0);
        }
        assert!(scored > 100, "{game:?}: only {scored} of the pairs scored");
    }
}

#[test]
fn any_five_perks_end_every_shot_within_forty_seconds_and_every_round() {
    for &game in GameId::ALL {
        let mut longest = 0;
        for seed in 0..crate::soak::size(3000, 40) {
            let build = random_build(game, &mut Random::new(seed));
            let mut console = Box::new(Console::new(seed));
            console.demo_from(game, Start::Mode("run")).unwrap();
            console.edit_run(|state| state.skip_to((seed % 12) as u8, &build));
            wait(&mut console, 101);
            let (mut shots, mut ticks) = (0, 0);
            while let Some(scorer) = console.active.scorer() {
                let has_shot = core::mem::replace(&mut shots, scorer.sheet.shots_taken) != shots;
                ticks = if has_shot { 0 } else { ticks + 1 };
                longest = longest.max(ticks);
                assert!(ticks < 40 * 60 && shots <= 48, "{game:?} {seed} {build:?}");
                console.tick();
            }
            assert!(shots > 0, "{game:?} {seed}");
        }
        println!("{game:?}: at most {longest} ticks from one shot to the next");
    }
}
