//! What is special to each perk, and that every generated round can be scored in.
//!
//! A shell's direct hit is 30 points, and x2. Each enemy after a turn's first adds 1 to its multiplier.

use lob_stages::Stage;

use crate::console::run::plan::generate;
use crate::console::tests::runs::every_plan;
use crate::games::GameId;
use crate::games::artillery::cpu::aiming::aim;
use crate::games::artillery::rules::*;
use crate::games::common::scorer::{Scorer, Terms};

/// One target that no test can knock out, 240 pixels from the player.
const LONE: &str = "target 60 250";

struct Trial {
    battle: Battle,
    ground: Box<Ground>,
    /// Where each explosion of the last turn was, and its radius.
    blasts: Vec<(Spot, i32)>,
}

impl Trial {
    fn of(stage: &Stage, perks: &[&str]) -> Self {
        let perks = perks.iter().map(|id| GameId::Artillery.find_perk(id).unwrap()).collect();
        let scorer = Scorer::new(perks, Terms { shots: 9, ..Terms::default() }, Default::default());
        let (mut battle, mut ground) = (Battle::empty(), Box::new(Ground::EMPTY));
        battle.set_up_stage(stage.artillery().unwrap(), &stage.line, &mut ground, None);
        battle.join_run(&scorer, &ground);
        Self { battle, ground, blasts: Vec::new() }
    }

    /// Level ground, with the player at -180.
    fn new(perks: &[&str], wind: i32, things: &str) -> Self {
        let text = format!(
            "name Test\nline Test.\nplace meadow\ngoal finish\ngoal unhurt\ngoal chain 2\n\
             ground -360,150 360,150\nstart -180\nkit shell 9\nwind {wind}\n{things}"
        );
        Self::of(&Stage::read("test", &text).unwrap(), perks)
    }

    fn scorer(&self) -> &Scorer {
        &self.battle.perks.as_ref().unwrap().scorer
    }

    fn fire(&mut self, order: Order) -> (u32, u32) {
        let battle = &mut self.battle;
        battle.phase = BattlePhase::Aim;
        let fighter = &mut battle.world.fighters[battle.active];
        (fighter.weapon, fighter.facing, fighter.elevation) =
            (order.weapon, order.facing, order.elevation);
        self.blasts.clear();
        let taken = self.scorer().sheet.shots_taken;
        while self.scorer().sheet.shots_taken == taken {
            let events = &mut ArtilleryEvents::new();
            let command = ArtilleryCommand { fire_ms: Some(order.charge_ms), ..Default::default() };
            self.battle.tick(&mut self.ground, &command, events);
            for event in events {
                if let ArtilleryEvent::Blast { at, radius } = *event {
                    self.blasts.push((at, radius));
                }
            }
        }
        (self.scorer().last.points, self.scorer().last.multiplier)
    }

    /// The CPU's shell for a point `beyond` the first enemy that is left.
    fn order(&self, beyond: i32, loft: usize) -> Order {
        let point = self.battle.enemies().next().unwrap().1.middle() + spot(beyond, 0);
        aim(self.battle.shooter(), Weapon::SHELL, point, loft, self.battle.world.wind)
    }

    /// Returns the turn's points and multiplier.
    fn shoot(&mut self, beyond: i32) -> (u32, u32) {
        self.fire(self.order(beyond, 0))
    }

    fn blasts_of(mut self, beyond: i32) -> Vec<(Spot, i32)> {
        self.shoot(beyond);
        self.blasts
    }
}

fn lone(perks: &[&str]) -> Trial {
    Trial::new(perks, 0, LONE)
}

#[test]
fn with_no_perks_damage_is_points_and_a_cleared_field_pays_for_the_spare_shots() {
    assert_eq!([0, 90].map(|beyond| lone(&[]).shoot(beyond)), [(30, 2), (0, 1)]);
    let mut field = Trial::new(&[], 0, "target 60 5\ntarget 74 5");
    field.shoot(0);
    // Two knock-outs are 2 x (5 + 20) x 2 x 2, and each of the eight spare shots is the same.
    assert_eq!((field.scorer().sheet.total, field.scorer().shots_left()), (1800, 0));
}

#[test]
fn a_rifles_first_shot_is_in_the_total_before_its_second_is_aimed() {
    let mut field = Trial::new(&[], 0, "kit rifle 1\ntarget -120 250");
    let fighter = &mut field.battle.world.fighters[0];
    (fighter.weapon, fighter.elevation) = (Weapon::from_id("rifle").unwrap(), 0);
    field.battle.phase = BattlePhase::Aim;
    let mut command = ArtilleryCommand { fire_ms: Some(100), ..Default::default() };
    while command.fire_ms.is_some() || field.battle.phase != BattlePhase::Aim {
        field.battle.tick(&mut field.ground, &command, &mut ArtilleryEvents::new());
        command.fire_ms = None;
    }
    let damage = 250 - field.battle.world.fighters[1].health as u32;
    let sheet = field.scorer().sheet;
    assert!(
        damage > 0 && (sheet.total, sheet.shots_taken) == (2 * damage, 0),
        "{damage} {sheet:?}"
    );
}

#[test]
fn skipper_bursts_again_further_on() {
    let [(first, _), (second, _)] = lone(&["skipper"]).blasts_of(-90)[..] else { panic!() };
    assert!((25..50).contains(&(second.x - first.x)), "{first:?} {second:?}");
}

#[test]
fn trident_comes_down_on_both_sides_of_the_mark() {
    let mut places: Vec<i32> =
        lone(&["trident"]).blasts_of(-120).iter().map(|blast| blast.0.x + 60).collect();
    places.sort();
    let [short, middle, long] = places[..] else { panic!("{places:?}") };
    // The pieces part at 52 pixels a second, and fall for over a quarter of a second.
    assert!(middle.abs() < 10 && middle - short >= 13 && long - middle >= 13, "{places:?}");
}

#[test]
fn splinters_need_a_direct_hit() {
    assert_eq!([0, -60].map(|beyond| lone(&["splinters"]).blasts_of(beyond).len()), [6, 1]);
}

#[test]
fn barrage_drops_a_bomb_at_the_second_blast_that_hurts_and_never_for_a_miss() {
    let mut field = lone(&["barrage"]);
    let counts = [0, -120, 90, 0].map(|beyond| {
        field.shoot(beyond);
        field.blasts.len()
    });
    assert_eq!(counts, [1, 1, 1, 2]);
}

#[test]
fn drum_roll_counts_each_blast_that_hurts_and_no_other() {
    assert_eq!(Trial::new(&["drum-roll"], 0, "target 60 250\nbarrel 10").shoot(-24).1, 2);
    assert_eq!(Trial::new(&["drum-roll"], 0, "target 60 250\nbarrel 76").shoot(0).1, 6);
}

#[test]
fn heirloom_gives_pieces_the_perks_for_one_generation() {
    // The shell makes two pieces, and each of those two more.
    assert_eq!(lone(&["heirloom", "skipper"]).blasts_of(-120).len(), 7);
}

#[test]
fn inferno_burns_an_enemy_that_the_blast_has_missed_and_multiplies_for_it() {
    assert_eq!(lone(&[]).shoot(-42), (0, 1));
    let (points, multiplier) = lone(&["inferno"]).shoot(-42);
    assert!(points >= 4 && multiplier == 1 + points / 4, "{points} x {multiplier}");
}

#[test]
fn powder_monkey_leaves_a_barrel_for_the_next_shot() {
    let mut field = lone(&["powder-monkey"]);
    field.shoot(-100);
    assert_eq!((field.battle.world.objects.len(), field.blasts.len()), (1, 1));
    field.shoot(-100);
    assert!(field.blasts.len() > 1);
}

#[test]
fn last_gasp_blows_up_whoever_is_knocked_out() {
    let radii = |health| {
        Trial::new(&["last-gasp"], 0, &format!("target 60 {health}\ntarget 300 9"))
            .blasts_of(0)
            .len()
    };
    assert_eq!([30, 31].map(radii), [2, 1]);
}

#[test]
fn big_bore_hurts_from_where_a_shell_would_not() {
    assert!(lone(&["big-bore"]).shoot(30).0 > 0 && lone(&[]).shoot(30).0 == 0);
}

#[test]
fn supply_drop_puts_a_barrel_by_an_enemy() {
    let mut field = lone(&["supply-drop"]);
    assert_eq!((field.shoot(0).1, field.blasts.len()), (4, 2));
}

#[test]
fn pyromaniac_grows_for_good_at_the_second_barrel() {
    let mut field = Trial::new(&["pyromaniac"], 0, "target 60 250\nbarrel 76\nbarrel 92");
    field.shoot(0);
    assert_eq!(field.scorer().sheet.memories[0].level, 1);
    assert_eq!(field.scorer().expected_combo().multiplier, 2);
}

#[test]
fn swoop_makes_a_direct_hit_of_a_long_shot_and_not_of_a_short_one() {
    assert_eq!(
        [30, -50].map(|beyond| lone(&["swoop", "bullseye"]).shoot(beyond)),
        [(80, 6), (0, 1)]
    );
    assert_eq!(lone(&["bullseye"]).shoot(30).0, 0);
}

#[test]
fn bounty_gives_a_shot_for_a_knock_out() {
    let mut field = Trial::new(&["bounty"], 0, "target 60 10\ntarget 300 9");
    assert_eq!((field.shoot(0), field.scorer().shots_left()), ((60, 2), 9));
}

#[test]
fn bullseye_pays_for_a_direct_hit_alone() {
    assert_eq!([0, -24].map(|beyond| lone(&["bullseye"]).shoot(beyond).1), [6, 1]);
}

#[test]
fn lead_shot_flies_in_a_gale_as_in_a_calm_and_hits_twice() {
    let calm_order = lone(&[]).order(0, 0);
    assert_eq!(Trial::new(&["lead-shot"], -100, LONE).fire(calm_order), (60, 2));
    assert_eq!(Trial::new(&[], -100, LONE).fire(calm_order).0, 0);
}

#[test]
fn spotter_turns_the_guide_on() {
    assert_eq!(
        [lone(&["spotter"]), lone(&[])].map(|field| field.battle.stage().unwrap().has_guide),
        [true, false]
    );
    assert_eq!(lone(&["spotter"]).shoot(0), (30, 8));
}

#[test]
fn notches_grow_with_each_direct_hit_and_are_shown_before_the_next_shot() {
    let mut field = lone(&["notches"]);
    assert_eq!([0, 0].map(|beyond| field.shoot(beyond).1), [4, 6]);
    assert_eq!(field.scorer().expected_combo().multiplier, 3);
}

#[test]
fn tailwind_is_behind_the_player_and_drops_for_the_rival() {
    let rival = "rival Test\nplays 1 steady\nface blob cap\nbefore Hi.\nafter Bye.\ntarget 60 250";
    let mut field = Trial::new(&["tailwind"], -60, rival);
    assert_eq!(field.battle.world.wind, 60);
    assert_eq!(field.shoot(0), (30, 8));
    assert_eq!((field.battle.fighter().team, field.battle.world.wind), (1, 0));
}

#[test]
fn moon_shot_goes_further_and_the_cpu_still_hits() {
    let order = lone(&[]).order(0, 0);
    let mut field = lone(&["moon-shot"]);
    field.fire(order);
    assert!(field.blasts[0].0.x > 150, "{:?}", field.blasts);
    // The easiest arc of 240 pixels under a gravity of 540 takes 0.94 s, which is 90 ticks.
    assert!((72..=77).contains(&lone(&["moon-shot"]).shoot(0).0));
}

#[test]
fn long_shot_adds_one_for_every_hundred_pixels() {
    assert_eq!(
        [-50, 60, 260]
            .map(|x| Trial::new(&["long-shot"], 0, &format!("target {x} 250")).shoot(0).1),
        [4, 6, 10]
    );
}

#[test]
fn twister_drags_in_enemies_from_both_sides() {
    let mut field = Trial::new(&["twister"], 0, "target 60 250\ntarget 170 250");
    assert_eq!(field.shoot(55).1, 2);
    let [_, one, other] = field.battle.world.fighters[..] else { panic!() };
    assert!((one.feet.x - other.feet.x).abs() < 60, "{one:?} {other:?}");
}

#[test]
fn meteor_needs_a_high_arc() {
    let shoot = |loft| {
        let mut field = lone(&["meteor"]);
        (field.fire(field.order(0, loft)).1, field.blasts.len())
    };
    assert_eq!([0, 3].map(shoot), [(2, 1), (4, 2)]);
}

#[test]
fn thunderhead_strikes_even_after_a_miss() {
    assert_eq!(
        [20, 30].map(|wind| Trial::new(&["thunderhead"], wind, LONE).shoot(-120).0),
        [0, 22]
    );
}

#[test]
fn every_generated_round_starts_dry_and_has_a_first_shot_that_scores() {
    for plan in every_plan(crate::soak::size(400, 16)) {
        let mut stage = None;
        generate(GameId::Artillery, &plan, &mut stage);
        let stage = stage.unwrap();
        let Trial { battle, .. } = Trial::of(&stage, &[]);
        let world = &battle.world;
        assert!(world.is_still() && world.fighters.len() <= 8, "{plan:?}");
        assert!(world.fighters.iter().all(|fighter| !fighter.drowns_in(world.water)), "{plan:?}");
        assert!(world.objects.iter().all(|object| !world.is_lost(object.at)), "{plan:?}");
        let shots =
            battle.enemies().flat_map(|(_, enemy)| (0..4).map(|loft| (enemy.middle(), loft)));
        let aimed = shots
            .map(|(point, loft)| aim(battle.shooter(), Weapon::SHELL, point, loft, world.wind));
        // Those arcs know nothing of the ground, so a ridge may need a search.
        let charges = (0..FULL_CHARGE_MS).step_by(40);
        let grid = charges.flat_map(|ms| (40..=80).step_by(5).map(move |degrees| (ms, degrees)));
        let mut orders =
            aimed.chain(grid.map(|(ms, elevation)| Order { elevation, ..battle.order(ms) }));
        assert!(orders.any(|order| Trial::of(&stage, &[]).fire(order).0 > 0), "{plan:?}");
    }
}
