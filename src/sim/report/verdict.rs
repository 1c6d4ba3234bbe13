//! What one turret makes of one troop in one tick.

use bevy::math::Vec2;

use super::cause::Cause;
use crate::{
    level::{TroopKind, TroopKindId},
    sim::{
        core::TurretId,
        troop::{Hit, IndexedTroop},
        turret::{Target, Turret, View},
    },
    vision::Sight,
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
        match hit.shielded {
            true => Self::Shielded,
            false if hit.absorbed >= hit.damage.max(1) => Self::Armoured,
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
    pub fn in_reach(&self, state: TroopState, sight: Sight) -> Verdict {
        let (turret, at) = (self.turret, state.troop.at);
        let distance_squared = turret.at.distance_squared(at);
        let near_if = |is_near: bool, cause| Verdict {
            is_beyond_weapons: !is_near,
            ..Verdict::near_weapon(cause)
        };
        if turret.lob_band(at).is_some() {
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
        match sight.of(&turret.reach).blocker(turret.at, at) {
            Some(shape) if sight.is_smoke(shape) => near_if(is_armed, Cause::Smoke),
            Some(_) => near_if(is_armed, Cause::Wall),
            None => self.by_beam(state, band, turret.at),
        }
    }

    /// For a troop of which it would have `view`, if it turned that way.
    pub fn in_view(&self, state: TroopState, view: View) -> Verdict {
        self.by_beam(state, view.band, view.origin(self.turret))
    }

    /// Whether the turret was busy or looking away is beside the point, if a beam `from` there would
    /// only meet a shield.
    fn by_beam(&self, state: TroopState, band: usize, from: Vec2) -> Verdict {
        match self.turret.loadout.bands[band].act.weapon() {
            Some(_) if state.kind.shields(state.ahead, from - state.troop.at) => {
                Verdict::near_weapon(Cause::Shielded)
            }
            Some(weapon) => match self.in_the_open(state) {
                // One more turret like this would do little.
                Verdict { cause: Cause::Busy, .. }
                    if 2 * state.kind.armour >= weapon.damage.max(1) =>
                {
                    Verdict::near_weapon(Cause::Armoured)
                }
                verdict => verdict,
            },
            None => Verdict::beyond_weapons(Cause::OutOfRange),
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
