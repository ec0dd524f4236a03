//! Every solver, on targets that an oracle's shot has hit, in worlds from 0.01 to 100,000 across.

use lob_ballistics::*;

use crate::oracle::{Forces, Ground, Point, distance, flat, launch, solid};
use crate::quick::plus;
use crate::worlds::*;

/// Runs so many cases. One that returns `None` was no fair question, and is
/// drawn again. Each gives its true miss as a share of the tolerance, and its evaluations.
fn run(name: &str, count: usize, mut case: impl FnMut() -> Option<Result<(f64, u32), String>>) {
    let mut misses = Vec::new();
    let mut costs = Vec::new();
    let mut failures = Vec::new();
    while costs.len() + failures.len() < count {
        match case() {
            Some(Ok((miss, cost))) => {
                misses.push(miss);
                costs.push(cost.into());
            }
            Some(Err(failure)) => failures.push(failure),
            None => {}
        }
    }
    summary(&format!("{name}, true miss against the tolerance"), &misses);
    summary(&format!("{name}, evaluations"), &costs);
    let first = failures[..failures.len().min(4)].join("\n\n");
    assert!(failures.is_empty(), "{name}: {} failed, among them:\n{first}", failures.len());
}

#[derive(Clone, Copy, Debug)]
struct World {
    /// About how far a shot at `speed` goes.
    size: f32,
    speed: f32,
    gravity: f32,
    drag: Drag,
    wind: Vec3,
}

impl World {
    /// Drag at the launch is from a hundredth of gravity to a thousand times it.
    fn new(dice: &mut Dice) -> Self {
        let size = dice.scale(0.01, 100_000.0);
        let gravity = dice.scale(1.0, 1000.0);
        let braking = dice.scale(0.01, 1000.0);
        let kind = dice.pick(&[0, 1, 2, 3, 3, 3, 3, 3]);
        // The size, against the range with no drag.
        let shortening = match kind {
            0 | 1 => 1.0,
            2 => 1.0 / (1.0 + braking.sqrt()),
            _ => braking.ln_1p() / braking,
        };
        let speed = (size / shortening * gravity).sqrt();
        let drag = match kind {
            0 => Drag::None,
            1 => Drag::Push(gravity * dice.between(-0.5, 0.5)),
            2 => Drag::Linear(braking.sqrt() * gravity / speed),
            _ => Drag::Quadratic(braking * gravity / (speed * speed)),
        };
        let strongest = (size * gravity).sqrt() * dice.pick(&[0.0, 0.2, 0.2, 0.7]);
        Self { size, speed, gravity, drag, wind: dice.wind(strongest) }
    }

    /// About how long a shot takes.
    fn time(&self) -> f32 {
        (2.0 * self.size / self.gravity).sqrt()
    }

    fn forces(&self) -> Forces {
        Forces { gravity: self.gravity, drag: self.drag, wind: solid(self.wind) }
    }

    /// Still half of the time, and otherwise at up to half of a shot's mean speed.
    fn motion(&self, dice: &mut Dice) -> Vec3 {
        let speed = dice.pick(&[0.0, 0.5]) * dice.between(0.0, self.size / self.time());
        Vec3::from_degrees(dice.between(-30.0, 30.0), dice.between(-180.0, 180.0), speed)
    }
}

/// Tolerances, as shares of a flight's length.
const USUAL: [f32; 2] = [1e-5, 1e-3];
const TIGHT: [f32; 2] = [2e-7, 5e-6];

fn is_fairly_refused<T>(answer: &Result<T, Error>, length: f32) -> bool {
    matches!(answer, Err(Error::ToleranceTooFine { finest }) if *finest < 2e-5 * length)
}

fn rounded([x, y, z]: Point) -> Vec3 {
    Vec3::new(x as f32, y as f32, z as f32)
}

fn arrow(dice: &mut Dice, loft: Loft, tolerances: [f32; 2]) -> Option<Result<(f64, u32), String>> {
    let world = World::new(dice);
    let from = Vec3::new(0.0, world.size * dice.between(0.0, 0.1), 0.0);
    let shot = launch(dice.between(-30.0, 90.0), dice.between(-180.0, 180.0), world.speed);
    let time = f64::from(world.time() * dice.between(0.02, 2.5));
    let track = world.forces().track(solid(from), shot, time);
    let velocity = world.motion(dice);
    let place = rounded(plus(track.at(time), solid(velocity), -time));
    let length = (track.length(time) as f32).max(world.size);
    let tolerance = length * dice.scale(tolerances[0], tolerances[1]);
    let air = Air::new(world.gravity, world.drag, world.wind).unwrap();
    let bow = Bow { air, from, speed: world.speed, loft, tolerance: tolerance.max(1e-6) };
    let answer = bow.aim(&|time| place + velocity * time);
    let failure = |what: &str| {
        Some(Err(format!("{what}: {bow:?} at {place:?} + {velocity:?}, hit at {time}: {answer:?}")))
    };
    if is_fairly_refused(&answer, length) && tolerances == TIGHT {
        return None;
    }
    let Ok(aim @ ArrowAim { hit: true, .. }) = answer else { return failure("not found") };
    let then = f64::from(aim.time);
    let miss = world
        .forces()
        .track(solid(from), launch(aim.elevation, aim.azimuth, world.speed), 1.01 * then + 1e-9)
        .nearest(0.99 * then, 1.01 * then, |time| plus(solid(place), solid(velocity), time));
    if miss > bow.tolerance.into() {
        return failure(&format!("misses by {miss}"));
    }
    // The oracle's shot is one of the two arcs, so no low arc is later and no high one sooner.
    // Where the two meet, the tolerance blurs the time by its square root.
    let slack = 3.0 * f64::from(world.time() * (bow.tolerance / world.size).sqrt());
    let is_wrong_arc = if loft == Loft::Low { then > time + slack } else { then < time - slack };
    if is_wrong_arc {
        return failure("the wrong arc");
    }
    Some(Ok((miss / f64::from(bow.tolerance), aim.evaluations)))
}

#[test]
fn a_bow_finds_every_low_arc() {
    let mut dice = Dice::new(51);
    run("bow, low arc", 10 * cases(), || arrow(&mut dice, Loft::Low, USUAL));
}

#[test]
fn a_bow_finds_every_high_arc() {
    let mut dice = Dice::new(52);
    run("bow, high arc", 10 * cases(), || arrow(&mut dice, Loft::High, USUAL));
}

#[test]
fn a_tolerance_at_the_limit_of_f32_is_truly_met_or_else_refused() {
    let mut dice = Dice::new(59);
    run("bow, tight", 2 * cases(), || {
        let loft = dice.pick(&[Loft::Low, Loft::High]);
        arrow(&mut dice, loft, TIGHT)
    });
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Unknown {
    /// Any shot, by the fast method.
    Both,
    BothByGrid,
    LeastSpeed,
    Speed,
    Angle,
}

/// A shot by the oracle, over ground that is level, rolling or jagged.
struct Shot {
    world: World,
    points: Vec<Vec2>,
    from: Vec2,
    angle: f32,
    speed: f32,
}

impl Shot {
    fn new(dice: &mut Dice) -> Self {
        let mut world = World::new(dice);
        world.wind.z = 0.0;
        let relief = world.size * dice.pick(&[0.0, 0.05, 0.3]);
        let corner = |index: i32| {
            let x = (index as f32 + dice.between(-0.45, 0.45)) * 0.15 * world.size;
            Vec2::new(x, dice.between(0.0, relief))
        };
        let points: Vec<Vec2> = (-6..=6).map(corner).collect();
        let mut from = Ground { points: &points, hills: &[] }.surface(0.0);
        from.y += world.size * dice.pick(&[0.0, 0.01, 0.5]);
        // A good share of shots are at a limit, where there is least choice.
        let speed = world.speed * dice.between(0.15, 1.1).clamp(0.2, 1.0);
        let elevation = dice.between(-25.0, 92.0).clamp(-20.0, 88.0);
        Self { world, points, from, angle: dice.pick(&[elevation, 180.0 - elevation]), speed }
    }

    fn fly(&self, angle: f32, speed: f32, seconds: f64) -> (crate::quick::Track, Option<f64>) {
        let track = self.world.forces().track(flat(self.from), launch(angle, 0.0, speed), seconds);
        let landing = track.landing(&Ground { points: &self.points, hills: &[] });
        (track, landing)
    }
}

fn shell(dice: &mut Dice, unknown: Unknown) -> Option<Result<(f64, u32), String>> {
    let shot = Shot::new(dice);
    let Shot { world, from, angle, speed, .. } = shot;
    let tolerance = (world.size * dice.scale(1e-4, 3e-3)).max(1e-6);
    let (track, landing) = shot.fly(angle, speed, f64::from(5.0 * world.time()));
    let landing = landing?;
    if track.length(landing) < f64::from(0.02 * world.size) {
        return None;
    }
    // A shot that grazes the ground closer than `f32` can tell is no proof of reach.
    for nudge in [-2e-4, 2e-4] {
        let (nudged, time) = shot.fly(angle + nudge, speed, 1.1 * landing);
        if distance(nudged.at(time?), track.at(landing)) > tolerance.into() {
            return None;
        }
    }
    let is_in_the_air = dice.pick(&[false, true]);
    let mut time = landing;
    let mut velocity = Vec3::ZERO;
    if is_in_the_air {
        time *= f64::from(dice.between(0.1, 1.0));
        velocity = Vec3 { z: 0.0, ..world.motion(dice) };
    }
    let place = rounded(plus(track.at(time), solid(velocity), -time));
    let limits = Limits::new(-20.0..=88.0, 0.2 * world.speed..=world.speed).unwrap();
    let limits = limits.bounds(1e6).unwrap().until(3600.0).unwrap();
    let limits = match unknown {
        Unknown::Speed => limits.angle(angle).unwrap(),
        Unknown::Angle => limits.speed(speed).unwrap(),
        _ => limits,
    };
    let air = Air::new(world.gravity, world.drag, Vec2::new(world.wind.x, 0.0)).unwrap();
    let problem =
        ShellProblem { air, from, target: Vec2::new(place.x, place.y), tolerance, limits };
    let solve = |search: Result<ShellSearch, Error>| {
        let mut search = search?;
        if is_in_the_air {
            search = search.intercept(Vec2::new(velocity.x, velocity.y))?;
        }
        search.finish(&Terrain::new(&shot.points, &[])?)
    };
    let answers = match unknown {
        Unknown::Both => vec![solve(ShellSearch::fast(problem))],
        Unknown::BothByGrid => vec![solve(ShellSearch::grid(problem))],
        Unknown::LeastSpeed | Unknown::Speed => vec![solve(ShellSearch::least_speed(problem))],
        Unknown::Angle => {
            [Loft::Low, Loft::High].map(|loft| solve(ShellSearch::arc(problem, loft))).into()
        }
    };
    let failure = |what: &str| {
        Some(Err(format!(
            "{what}: {problem:?}, in the air: {is_in_the_air}, + {velocity:?}, over {:?}, \
             hit by {angle} at {speed} after {time}: {answers:?}",
            shot.points
        )))
    };
    let hits: Vec<_> = answers.iter().flatten().filter(|aim| aim.hit).collect();
    let mut worst = 0.0_f64;
    for aim in &hits {
        let then = f64::from(aim.time);
        let (track, landing) = shot.fly(aim.angle, aim.speed, 1.2 * then + 0.01 * time);
        let miss = if is_in_the_air {
            let end = landing.unwrap_or(f64::MAX).min(1.01 * then);
            track.nearest((0.99 * then).min(end), end, |time| {
                plus(solid(place), solid(velocity), time)
            })
        } else {
            landing.map_or(f64::MAX, |time| distance(track.at(time), solid(place)))
        };
        if miss > tolerance.into() {
            return failure(&format!("misses by {miss}"));
        }
        worst = worst.max(miss / f64::from(tolerance));
    }
    let slack = 3.0 * f64::from(world.time() * (tolerance / world.size).sqrt());
    let is_right = match (unknown, answers.as_slice()) {
        _ if hits.is_empty() => return failure("not found"),
        (Unknown::LeastSpeed, _) => hits[0].speed <= speed * 1.001,
        (Unknown::Speed, _) => (hits[0].angle - angle).abs() < 1e-4,
        // Terrain or a limit may rule out one arc, but not the one that the oracle flew.
        (Unknown::Angle, [Ok(low), Ok(high)]) => {
            // One shot can pass a target twice, on its way up and on its way down.
            let is_same = |aim: &ShellAim| (aim.angle - angle).abs() < 1e-3;
            let is_early = low.hit && (f64::from(low.time) <= time + slack || is_same(low));
            let is_late = high.hit && (f64::from(high.time) >= time - slack || is_same(high));
            let in_order = !(low.hit && high.hit) || (is_early && is_late);
            (is_early || is_late) && in_order && hits.iter().all(|aim| aim.speed == speed)
        }
        (Unknown::Angle, _) => false,
        (Unknown::Both | Unknown::BothByGrid, _) => true,
    };
    if !is_right {
        return failure("the wrong shot");
    }
    Some(Ok((worst, hits[0].evaluations)))
}

#[test]
fn the_fast_method_finds_every_shot() {
    let mut dice = Dice::new(53);
    run("shell, fast", 10 * cases(), || shell(&mut dice, Unknown::Both));
}

#[test]
fn the_grid_method_finds_every_shot() {
    let mut dice = Dice::new(54);
    run("shell, grid", cases() / 5, || shell(&mut dice, Unknown::BothByGrid));
}

#[test]
fn the_least_speed_is_found_for_every_target() {
    let mut dice = Dice::new(55);
    run("shell, least speed", 10 * cases(), || shell(&mut dice, Unknown::LeastSpeed));
}

#[test]
fn the_speed_is_found_for_every_angle() {
    let mut dice = Dice::new(56);
    run("shell, speed for an angle", 10 * cases(), || shell(&mut dice, Unknown::Speed));
}

#[test]
fn the_angle_is_found_for_every_speed() {
    let mut dice = Dice::new(57);
    run("shell, angle for a speed", 10 * cases(), || shell(&mut dice, Unknown::Angle));
}

#[test]
fn a_flight_is_as_true_at_every_scale() {
    let mut dice = Dice::new(58);
    run("flight", 10 * cases(), || {
        let world = World::new(&mut dice);
        let elevation = dice.between(10.0, 90.0);
        let seconds = f64::from(5.0 * world.time());
        let track = world.forces().track([0.0; 3], launch(elevation, 0.0, world.speed), seconds);
        let time = track.landing(&Ground { points: &[Vec2::ZERO], hills: &[] })?;
        let air = Air::new(world.gravity, world.drag, world.wind).unwrap();
        let flight = Flight::new(air, Vec3::ZERO, Vec3::from_degrees(elevation, 0.0, world.speed));
        let flight = flight.unwrap().bounds(1e6).unwrap().until(3600.0).unwrap();
        let ground = Plane::new(Vec3::ZERO, Vec3::new(0.0, 1.0, 0.0)).unwrap();
        let landing = flight.land(&ground).unwrap();
        let error = distance(solid(landing.state.position), track.at(time));
        let share = error / (5e-5 * track.length(time));
        Some(if share <= 1.0 {
            Ok((share, landing.evaluations))
        } else {
            Err(format!("{flight:?}: {share}"))
        })
    });
}
