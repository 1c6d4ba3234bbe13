//! What one turret makes of one troop in one tick.

use bevy::math::Vec2;

use super::cause::Cause;
use crate::{
    level::{TroopKind, TroopKindId},
    sim::{
        core::TurretId,
        troop::{Hit, IndexedTroop, resolve_hit},
        turret::{Sightline, Target, Turret},
    },
    vision::Occluders,
};

/// A turret, and the kind of troop that it was after instead. None: it was reloading.
pub type Distraction = (TurretId, Option<TroopKindId>);

/// Of several, the lowest counts.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Verdict {
    pub is_beyond_weapons: bool,
    pub cause: Cause,
    pub distraction: Option<Distraction>,
}

impl Verdict {
    pub fn near_weapon(cause: Cause) -> Self {
        Self { is_beyond_weapons: false, cause, distraction: None }
    }

    pub fn beyond_weapons(cause: Cause) -> Self {
        Self { is_beyond_weapons: true, cause, distraction: None }
    }
}

impl Cause {
    /// Why `hit` was not enough.
    pub(super) fn of(hit: &Hit) -> Self {
        Self::of_hit(hit.shielded, hit.damage, hit.absorbed)
    }

    /// Returns why a hit was not enough, given the damage that got through and what armour absorbed.
    fn of_hit(is_shielded: bool, damage: u32, absorbed: u32) -> Self {
        match is_shielded {
            true => Self::Shielded,
            false if absorbed >= damage.max(1) => Self::Armoured,
            false => Self::TooTough,
        }
    }
}

/// A turret as it is in this tick.
pub struct TurretState<'a> {
    pub turret: &'a Turret,
    pub target: &'a Target,
    pub is_dark: bool,
}

/// A troop, with what is known of it.
#[derive(Clone, Copy)]
pub struct TroopState<'a> {
    pub troop: IndexedTroop,
    pub kind: &'a TroopKind,
    pub ahead: Vec2,
    /// Some eye sees it, or has marked it.
    pub is_spotted: bool,
    /// Of the last hit that got past its shield.
    pub last_hit: Option<Cause>,
}

impl TurretState<'_> {
    /// For a troop that lies straight within the turret's reach.
    pub fn in_reach(&self, state: TroopState, occluders: Occluders) -> Verdict {
        let (turret, at) = (self.turret, state.troop.at);
        let distance_squared = turret.at.distance_squared(at);
        let near_if = |is_near: bool, cause| Verdict {
            is_beyond_weapons: !is_near,
            ..Verdict::near_weapon(cause)
        };
        if turret.lob_line(at).is_some() {
            return if state.is_spotted {
                self.in_the_open(state)
            } else {
                Verdict::near_weapon(Cause::Unspotted)
            };
        }
        let Some(band) = turret.loadout.band_seeing(distance_squared) else {
            return near_if(turret.loadout.is_armed(), Cause::TooClose);
        };
        let is_armed = turret.loadout.bands[band].act.weapon().is_some();
        match occluders.of(&turret.reach).blocker(turret.at, at) {
            Some(shape) if occluders.is_smoke(shape) => near_if(is_armed, Cause::Smoke),
            Some(_) => near_if(is_armed, Cause::Wall),
            None => self.by_beam(state, band, turret.at),
        }
    }

    /// For a troop of which it would have `sightline`, if it turned that way.
    pub fn in_view(&self, state: TroopState, sightline: Sightline) -> Verdict {
        self.by_beam(state, sightline.band, sightline.origin(self.turret))
    }

    /// Whether the turret was busy or looking away is beside the point, if a beam `from` there would
    /// only meet a shield.
    fn by_beam(&self, state: TroopState, band: usize, from: Vec2) -> Verdict {
        let Some(weapon) = self.turret.loadout.bands[band].act.weapon() else {
            return Verdict::beyond_weapons(Cause::OutOfRange);
        };
        let outcome =
            resolve_hit(self.turret.blow(weapon), state.kind, state.ahead, from - state.troop.at);
        let cause = Cause::of_hit(outcome.is_shielded, outcome.damage, outcome.absorbed);
        match (cause, self.in_the_open(state)) {
            // Against armour that takes most of each hit, one more turret like this would do little.
            (Cause::Shielded, _) | (Cause::Armoured, Verdict { cause: Cause::Busy, .. }) => {
                Verdict::near_weapon(cause)
            }
            (_, verdict) => verdict,
        }
    }

    fn in_the_open(&self, TroopState { troop, last_hit, .. }: TroopState) -> Verdict {
        let busy = |other| Verdict {
            distraction: Some((self.turret.id, other)),
            ..Verdict::near_weapon(Cause::Busy)
        };
        match self.target.chosen.map(|chosen| chosen.troop) {
            Some(chosen) if chosen.id != troop.id => busy(Some(chosen.kind)),
            Some(_) => last_hit.map_or(busy(None), Verdict::near_weapon),
            None if self.is_dark => Verdict::near_weapon(Cause::Dark),
            None => Verdict::near_weapon(Cause::BetweenSweeps),
        }
    }
}
