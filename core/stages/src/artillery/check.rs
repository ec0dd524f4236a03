//! What makes a stage of Artillery valid.

use super::*;
use crate::goal;
use crate::mistake::{Cause, Checked, in_range, require};

impl ArtilleryStage {
    pub(crate) fn check(&self) -> Checked {
        goal::check(&self.goals)?;
        for (key, count) in [
            ("ground", self.surface.len()),
            ("start", self.starts.len()),
            ("target", self.targets.len()),
            ("wind", self.winds.len()),
        ] {
            if count == 0 {
                return Err(Cause::Missing(key));
            }
        }
        check_direction(&self.surface)?;
        self.pieces.iter().try_for_each(|&piece| check_piece(piece))?;
        self.check_patch_count()?;
        let lists = [&self.surface[..], &self.starts, &self.barrels, &self.mines];
        let targets = self.targets.iter().map(|(start, _)| start);
        let crates = self.crates.iter().map(|(start, _)| start);
        lists
            .into_iter()
            .flatten()
            .chain(targets)
            .chain(crates)
            .try_for_each(|&at| check_point(at))?;
        in_range("the player's health", self.health, OWN_HEALTH)?;
        self.targets
            .iter()
            .try_for_each(|target| in_range("a target's health", target.1, TARGET_HEALTH))?;
        check_kit(&self.kit)?;
        self.check_is_armed()?;
        self.winds.iter().try_for_each(|&wind| in_range("the wind", wind, WIND))?;
        in_range("the aim", self.elevation, ELEVATION)?;
        in_range("the marked charge", self.mark_ms.unwrap_or(0), CHARGE_MS)?;
        in_range("the shift", self.shift, SHIFT)?;
        self.rival.iter().try_for_each(|rival| self.check_rival(rival))
    }

    pub(super) fn check_patch_count(&self) -> Checked {
        let is_over = self.patches().count() > MAX_PATCHES;
        if is_over { Err(Cause::TooManyLines("patch", MAX_PATCHES)) } else { Ok(()) }
    }

    /// Checks that the player has something to fire, or the first turn could never end. A later
    /// line for a weapon overrides an earlier one.
    pub(super) fn check_is_armed(&self) -> Checked {
        let rounds = |weapon| self.kit.iter().rfind(|entry| entry.0 == weapon).map(|entry| entry.1);
        let has_shells =
            self.rival.is_some() && WeaponId::from_id("shell").and_then(rounds).is_none();
        require(
            has_shells || self.kit.iter().any(|&(weapon, _)| rounds(weapon) > Some(0)),
            "the player has nothing to fire: add a `kit` line with at least one round",
        )
    }

    fn check_rival(&self, rival: &ArtilleryRival) -> Checked {
        RIVAL_NAME_BOX.check(&rival.name)?;
        SPEECH_BOX.check(&rival.before)?;
        SPEECH_BOX.check(&rival.after)?;
        in_range("a rival's level", rival.level, LEVEL)?;
        check_kit(&rival.kit)?;
        require(self.can_walk, "the player can always walk in a fight")?;
        rival.rule.iter().try_for_each(|&rule| self.check_rule(rule))
    }

    pub(super) fn check_rule(&self, rule: BossRule) -> Checked {
        match rule {
            BossRule::Rebuilds => {
                require(self.patches().count() > 0, "there is no `patch` to rebuild")
            }
            BossRule::Giant => Ok(()),
            BossRule::Twins => require(self.targets.len() >= 2, "twins need two `target` lines"),
            BossRule::Ship { x, reach, limits: (left, right) } => {
                in_range("a ship's reach", reach, SHIP_REACH)?;
                let sea = sea_for_ship(reach);
                in_range("a ship's left limit", left, *sea.start()..=x.into())?;
                in_range("a ship's right limit", right, x.into()..=*sea.end())
            }
        }
    }
}

pub(super) fn check_direction(surface: &[(i16, i16)]) -> Checked {
    match surface.windows(2).find(|pair| pair[0].0 >= pair[1].0) {
        Some(pair) => Err(Cause::GroundTurnsBack(pair[1].0, pair[0].0)),
        None => Ok(()),
    }
}

fn check_point((x, y): (i16, i16)) -> Checked {
    in_range("an x", x, X)?;
    in_range("a y", y, Y)
}

fn check_piece(piece: Piece) -> Checked {
    match piece {
        Piece::Hill(disc) | Piece::Boulder(disc) | Piece::Patch(disc) | Piece::Hole(disc) => {
            check_point((disc.0, disc.1))?;
            in_range("a radius", disc.2, RADIUS)
        }
        Piece::Block((left, bottom, right, top)) | Piece::Room((left, bottom, right, top)) => {
            check_point((left, bottom))?;
            in_range("a box's right", right, left.into()..=*X.end())?;
            in_range("a box's top", top, bottom.into()..=*Y.end())
        }
    }
}

fn check_kit(kit: &Kit) -> Checked {
    kit.iter().try_for_each(|&(_, rounds)| in_range("a weapon's rounds", rounds, ROUNDS))
}
