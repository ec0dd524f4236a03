//! Artillery's tests, and the small worlds that they are staged in.

mod bosses;
mod checkpoints;
mod cpu;
mod faults;
mod formats;
mod goals;
mod ground;
mod objects;
mod perks;
mod released;
mod tools;
mod tour;
mod turns;
mod weapons;
mod worlds;

use super::Artillery;
use super::rules::*;
use crate::games::stages::StageId;
use crate::random::Random;

const FLOOR: i32 = 60;

/// How a battle stands, for the console's tests.
#[derive(Debug)]
pub struct SceneSummary {
    pub turn: u32,
    pub shots: u32,
    /// Whether the winner is already plain to see.
    pub is_decided: bool,
    pub series: Option<[u8; MAX_TEAMS]>,
    pub moment: &'static str,
}

impl Artillery {
    pub fn scene(&self) -> Option<SceneSummary> {
        let play = self.play.as_ref()?;
        let battle = play.battle();
        let is_over = match battle.format {
            BattleFormat::Survival(_) => battle.health(0) == 0,
            _ => battle.teams_standing() < 2,
        };
        Some(SceneSummary {
            turn: battle.turn,
            shots: battle.teams.iter().map(|team| team.stats.shots).sum(),
            is_decided: is_over
                && matches!(battle.phase, BattlePhase::Aftermath(_) | BattlePhase::Over(_)),
            series: self.setup().and_then(|setup| setup.series),
            moment: match battle.phase {
                _ if play.draft.is_some() => "draft",
                _ if battle.team().player != TeamPlayer::Person => "a CPU's turn",
                BattlePhase::Intro(_) => "banner",
                BattlePhase::Aim if battle.fighter().is_airborne() => "jump",
                BattlePhase::Aim => "aim",
                _ if battle.can_retreat() => "retreat",
                _ => "flight",
            },
        })
    }

    /// Describes all that happens from now to the start of the turn after next, if each person
    /// passes.
    pub fn future(&self) -> String {
        let play = self.play.as_ref().unwrap();
        let mut game_match = play.game_match.clone();
        let mut ground = Box::new(self.ground.clone());
        let Battle { turn, ticks, ticks_left, stamina, .. } = game_match.battle;
        let mut story =
            format!("{:?}", (ticks, ticks_left, stamina, play.draft.map(|draft| draft.pool)));
        let pass = ArtilleryCommand { ready: true, pass: true, ..ArtilleryCommand::default() };
        while game_match.battle.turn < turn + 2
            && !matches!(game_match.battle.phase, BattlePhase::Over(_))
        {
            for event in game_match.tick(&mut ground, pass) {
                story += &format!("\n{} {event:?}", game_match.battle.ticks);
            }
        }
        let Battle { world, teams, crates, tally, beaten, .. } = &game_match.battle;
        let ground = crate::checksum::checksum(&*ground);
        story + &format!("\n{:?}", (&world.fighters, teams, crates, tally, beaten, ground))
    }
}

/// A battle between people, in still air, which a test can rearrange and then play.
#[derive(Clone)]
struct Arena {
    battle: Battle,
    ground: Box<Ground>,
    /// Everything that has happened.
    events: Vec<ArtilleryEvent>,
}

impl Arena {
    fn generated(setup: &Setup, seed: u64) -> Self {
        let mut ground = Box::new(Ground::EMPTY);
        Self {
            battle: Battle::new_match(setup, &mut ground, Random::new(seed)),
            ground,
            events: Vec::new(),
        }
    }

    fn stage(id: &str) -> Self {
        let mut ground = Box::new(Ground::EMPTY);
        let stage = StageId::named(id).stage();
        let mut arena =
            Self { battle: Battle::new_stage(&stage, &mut ground), ground, events: Vec::new() };
        arena.settle(|_| {});
        arena
    }

    /// Level ground, with a fighter at each x. They alternate between two teams, and the first is to move.
    fn level(places: &[i32]) -> Self {
        let mut arena = Self::generated(
            &Setup { timed: false, ..Setup::between(TeamPlayer::Person, TeamPlayer::Person, 1) },
            0,
        );
        *arena.ground = Ground::EMPTY;
        arena.block(-HALF_WIDTH..=HALF_WIDTH, 0..FLOOR, true);
        let fighter = |(index, &x): (usize, &i32)| {
            Fighter::new(index % 2, spot(x, HEIGHT), Fighter::FULL_HEALTH, &arena.ground)
        };
        arena.battle.world.fighters = places.iter().enumerate().map(fighter).collect();
        arena.battle.world.objects.clear();
        arena.battle.active = 0;
        arena.battle.phase = BattlePhase::Aim;
        arena.battle.world.wind = 0;
        arena
    }

    fn block(
        &mut self,
        columns: core::ops::RangeInclusive<i32>,
        rows: core::ops::Range<i32>,
        solid: bool,
    ) {
        rows.for_each(|y| self.ground.paint(y, columns.clone(), solid));
    }

    fn fighter(&mut self, index: usize) -> &mut Fighter {
        &mut self.battle.world.fighters[index]
    }

    fn tick(&mut self, command: ArtilleryCommand) {
        let mut events = ArtilleryEvents::new();
        self.battle.tick(&mut self.ground, &command, &mut events);
        assert!(!events.is_full());
        self.events.extend(events);
    }

    fn repeat(&mut self, ticks: u32, command: ArtilleryCommand) {
        (0..ticks).for_each(|_| self.tick(command));
    }

    fn launch(&mut self, order: Order) {
        let fighter = self.fighter(self.battle.active);
        fighter.facing = order.facing;
        fighter.elevation = order.elevation;
        self.tick(ArtilleryCommand {
            weapon: Some(order.weapon),
            fire_ms: Some(order.charge_ms),
            ..ArtilleryCommand::default()
        });
    }

    /// Plays until the next turn can be played, or the battle is over, and calls `watch` after each
    /// tick.
    fn settle(&mut self, mut watch: impl FnMut(&Self)) {
        for _ in 0..3000 {
            if matches!(self.battle.phase, BattlePhase::Aim | BattlePhase::Over(_))
                && self.battle.world.is_still()
            {
                return;
            }
            self.tick(ArtilleryCommand { ready: true, ..ArtilleryCommand::default() });
            watch(self);
        }
        panic!("it never settled: {:?}", self.battle);
    }

    fn fire(&mut self, order: Order) {
        self.launch(order);
        self.settle(|_| {});
    }

    fn pass(&mut self) {
        self.tick(ArtilleryCommand { pass: true, ..ArtilleryCommand::default() });
        self.settle(|_| {});
    }

    fn put(&mut self, kind: ObjectKind, x: i32) {
        self.battle.world.add_object(Object::resting(kind, spot(x, HEIGHT), &self.ground));
    }

    /// Whether a fighter is clear of the ground and of everybody else, tested pixel by pixel.
    fn has_room(&self, index: usize) -> bool {
        let feet = self.battle.world.fighters[index].feet;
        let mut body = (-3..=3).flat_map(|x| (0..13).map(move |y| feet + spot(x, y)));
        let mut others = self.battle.world.fighters.iter().enumerate();
        body.all(|at| !self.ground.is_solid(at))
            && others.all(|(other, fighter)| {
                let apart = fighter.feet - feet;
                other == index || fighter.out || apart.x.abs() >= 12 || apart.y.abs() >= 13
            })
    }

    fn healths(&self) -> Vec<i32> {
        self.battle.world.fighters.iter().map(|fighter| fighter.health).collect()
    }

    fn blasts(&self) -> Vec<Spot> {
        self.events
            .iter()
            .filter_map(
                |event| if let ArtilleryEvent::Blast { at, .. } = *event { Some(at) } else { None },
            )
            .collect()
    }
}

fn order(weapon: Weapon, elevation: i32, charge_ms: u32) -> Order {
    Order { weapon, facing: 1, elevation, charge_ms }
}

/// The order for a weapon by its id.
fn shot(id: &str, elevation: i32, charge_ms: u32) -> Order {
    order(Weapon::named(id), elevation, charge_ms)
}

fn walk(direction: i32) -> ArtilleryCommand {
    ArtilleryCommand { walk: direction, ..ArtilleryCommand::default() }
}

fn any_order(random: &mut Random) -> Order {
    let facing = random.pick(&[-1, 1]);
    Order {
        facing,
        ..order(random.pick(&Weapon::ALL), random.between(-90, 90), random.between(0, 1600) as u32)
    }
}

/// Any size of match on any landscape, with these players.
fn any_setup(random: &mut Random, mut player: impl FnMut(&mut Random) -> TeamPlayer) -> Setup {
    Setup {
        players: [(); MAX_TEAMS].map(|()| player(random)),
        teams: random.between(2, 4) as usize,
        team_size: random.between(1, 4) as usize,
        preset: random.pick(&Preset::ALL),
        ..Setup::DEFAULT
    }
}

impl Battle {
    pub fn new_match(setup: &Setup, ground: &mut Ground, random: Random) -> Self {
        let mut battle = Self::empty();
        battle.set_up_match(setup, ground, random);
        battle
    }

    pub fn new_stage(stage: &lob_stages::Stage, ground: &mut Ground) -> Self {
        let mut battle = Self::empty();
        battle.set_up_stage(stage.artillery().unwrap(), &stage.line, ground, None);
        battle
    }
}

impl super::Artillery {
    /// The shots that all teams have fired.
    pub fn shots_fired(&self) -> u32 {
        self.play.as_ref().unwrap().battle().teams.iter().map(|team| team.stats.shots).sum()
    }
}
