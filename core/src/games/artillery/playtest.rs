//! Artillery's scripted players.

use super::Artillery;
use super::cpu::Planner;
use super::game_match::Match;
use super::rules::{
    Battle, Ending, Event, FULL_CHARGE_MS, Ground, Level, Order, Phase, Player, Setup, Weapon,
};
use crate::games::common::playtest::{Bench, Playtest, REACTION_MS, Rig, Round, jittered, percent};
use crate::input::Button;
use crate::random::Random;

type Thumbs<'a> = &'a mut dyn Rig<Artillery>;

fn battle(rig: &dyn Rig<Artillery>) -> &Battle {
    rig.game().play.as_ref().expect("a round has been started").battle()
}

fn fire(rig: Thumbs<'_>, order: Order) {
    let fighter = *battle(rig).fighter();
    if order.weapon != fighter.weapon {
        rig.tap(Button::X);
        rig.step(
            Button::Left,
            Button::Right,
            order.weapon.index() as i32 - fighter.weapon.index() as i32,
        );
        rig.tap(Button::A);
    }
    if order.facing != fighter.facing {
        rig.step(Button::Left, Button::Right, order.facing);
    }
    rig.step(Button::Down, Button::Up, order.elevation - fighter.elevation);
    rig.hold(Button::A, order.charge_ms.max(1));
}

fn best_order(battle: &Battle, ground: &Ground, wind: i32) -> Order {
    let mut planner = Planner::new(battle, ground, wind, 9);
    while !planner.think(battle, ground, &mut 0) {}
    planner.best().map_or(battle.order(FULL_CHARGE_MS), |plan| plan.order)
}

/// The charge at which a shell at 45 degrees does the most harm.
fn best_at_45_degrees(battle: &Battle, ground: &Ground) -> Order {
    let facing = battle
        .nearest_enemy()
        .map_or(1, |enemy| (enemy.feet.x - battle.fighter().feet.x).signum() | 1);
    let order = |charge_ms| Order { weapon: Weapon::SHELL, facing, elevation: 45, charge_ms };
    let score = |order: &Order| {
        let mut world = battle.world.clone();
        world.fire(battle.active, order);
        while !world.is_still() {
            world.advance(ground, &mut heapless::Vec::<Event, _>::new());
        }
        let sign = |team| if team == battle.fighter().team { 1 } else { -1 };
        world.fighters.iter().map(|fighter| sign(fighter.team) * fighter.health).sum::<i32>()
    };
    (0..=FULL_CHARGE_MS).step_by(16).map(order).max_by_key(score).unwrap_or(order(0))
}

fn play(rig: Thumbs<'_>, random: &mut Random, choose: impl Fn(&Battle, &Ground) -> Order) {
    while rig.ready() {
        rig.wait(REACTION_MS);
        let order = choose(battle(rig), &rig.game().ground);
        fire(rig, Order { charge_ms: jittered(order.charge_ms as f32, random), ..order });
    }
}

impl Playtest for Artillery {
    fn recipes(bench: &mut dyn Bench<Self>) {
        let games = bench.games(100);
        let mut wins = 0;
        let mut damage = [0; 2];
        for seed in 0..games {
            let random = &mut Random::new(seed);
            let rig = &mut *bench.start(Round::Mode("quick-match"), seed);
            play(rig, random, best_at_45_degrees);
            wins += usize::from(battle(rig).phase == Phase::Over(Ending::Winner(0)));
            for (reads, damage) in [0, 1].into_iter().zip(&mut damage) {
                let rig = &mut *bench.start(Round::Mode("quick-match"), seed);
                play(rig, random, |battle, ground| {
                    best_order(battle, ground, reads * battle.world.wind)
                });
                let stats = battle(rig).teams[0].stats;
                *damage += stats.damage / stats.shots.max(1);
            }
        }
        let wins = percent(wins, games as usize);
        bench.row(
            "stands still, 45 degrees, the shell",
            &format!("wins {wins:.0}% against level 1"),
            "loses 80% to level 3",
            None,
        );
        let share = percent(damage[0] as usize, damage[1] as usize);
        bench.row(
            "ignores the wind",
            &format!("{share:.0}% of a reader's damage a shot"),
            "under 50%",
            None,
        );

        let aces = Setup::between(Player::Cpu(Level::Ace), Player::Cpu(Level::Ace), 2);
        let mut shots = [0; Weapon::ALL.len()];
        let mut first_wins = 0;
        for seed in 0..games {
            let mut turn = 0;
            let (_, ending) = Match::play_out(&aces, seed, |Match { battle, .. }| {
                if battle.phase == Phase::Action
                    && std::mem::replace(&mut turn, battle.turn) != battle.turn
                {
                    shots[battle.fighter().weapon.index()] += 1;
                }
            });
            first_wins += usize::from(ending == Ending::Winner(0));
        }
        let most = percent(shots.into_iter().max().unwrap_or(0), shots.iter().sum());
        let unused = shots.iter().filter(|&&count| count == 0).count();
        bench.row(
            "level 4's weapons",
            &format!("the favourite is {most:.0}%; {unused} unused"),
            "35% at most; none unused",
            None,
        );
        bench.row(
            "moves first, at level 4",
            &format!("wins {:.0}%", percent(first_wins, games as usize)),
            "58% at most",
            None,
        );
    }

    fn play_skilled(rig: Thumbs<'_>, random: &mut Random) {
        play(rig, random, |battle, ground| best_order(battle, ground, battle.world.wind));
    }

    fn play_perfectly(rig: Thumbs<'_>, _: &mut Random) {
        while rig.ready() {
            let order = best_order(battle(rig), &rig.game().ground, battle(rig).world.wind);
            fire(rig, order);
        }
    }
}
