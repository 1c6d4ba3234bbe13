//! Works out why one turret did not kill one troop in one tick.

use bevy::math::Vec2;

use super::cause::Cause;
use crate::{
    level::{TroopKind, TroopKindId},
    sim::{
        core::TurretId,
        troop::{Blow, Hit, IndexedTroop, resolve_hit},
        turret::{Sightline, Target, Turret},
    },
    vision::Occluders,
};

/// What kept a turret busy: the turret's id, and the kind of troop that it targeted instead. The
/// kind is `None` if the turret was reloading.
pub type Distraction = (TurretId, Option<TroopKindId>);

/// Why one turret did not kill one troop in one tick. When several turrets give a verdict on a
/// troop, the lowest is used.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Verdict {
    /// Whether the troop was outside the range of the turret's weapons.
    pub is_beyond_weapons: bool,
    pub cause: Cause,
    /// What the turret was doing instead, when the cause is `Busy`.
    pub distraction: Option<Distraction>,
}

impl Verdict {
    /// Returns a verdict on a troop that is within a weapon's range, or too close to it.
    pub fn near_weapon(cause: Cause) -> Self {
        Self { is_beyond_weapons: false, cause, distraction: None }
    }

    /// Returns a verdict on a troop that is outside the range of weapons.
    pub fn beyond_weapons(cause: Cause) -> Self {
        Self { is_beyond_weapons: true, cause, distraction: None }
    }
}

impl Cause {
    /// Returns why `hit` was not enough to kill its troop.
    pub(super) fn from_hit(hit: &Hit) -> Self {
        Self::from_hit_outcome(hit.shielded, hit.damage.saturating_add(hit.soaked), hit.absorbed)
    }

    /// Returns why a hit was not enough, given the damage that got through and what armour
    /// absorbed.
    fn from_hit_outcome(is_shielded: bool, damage: u32, absorbed: u32) -> Self {
        match is_shielded {
            true => Self::Shielded,
            false if absorbed >= damage.max(1) => Self::Armoured,
            false => Self::TooTough,
        }
    }
}

/// A turret's state in the current tick, as needed to give a `Verdict`.
pub struct TurretState<'a> {
    pub turret: &'a Turret,
    pub target: &'a Target,
    /// Whether the turret cannot see, because it is dazzled or has just been built or aimed.
    pub is_dark: bool,
    /// Whether the turret is a relay, and a moth is drinking one of its supply beams.
    pub is_drained: bool,
}

/// A troop's state in the current tick, as needed to give a `Verdict`.
#[derive(Clone, Copy)]
pub struct TroopState<'a> {
    pub troop: IndexedTroop,
    pub kind: &'a TroopKind,
    /// The direction that the troop faces.
    pub facing: Vec2,
    /// Whether a turret or flare sees the troop, or has marked it.
    pub is_spotted: bool,
    /// Why the last hit that got past the troop's shield did not kill it. `None` if there has been
    /// no such hit.
    pub last_hit_cause: Option<Cause>,
}

impl TurretState<'_> {
    /// Returns the verdict on a troop that is within the area the turret can turn to cover,
    /// ignoring mirrors. The troop may be hidden.
    pub fn verdict_in_reach(&self, state: TroopState, occluders: Occluders) -> Verdict {
        let (turret, position) = (self.turret, state.troop.position);
        let distance_squared = turret.position.distance_squared(position);
        let make_verdict = |is_near: bool, cause| Verdict {
            is_beyond_weapons: !is_near,
            ..Verdict::near_weapon(cause)
        };
        let is_harmless = self.is_harmless(false);
        if turret.mortar_sightline(position).is_some() {
            return if is_harmless {
                Verdict::beyond_weapons(Cause::Harmless)
            } else if state.is_spotted {
                self.verdict_in_the_open(state)
            } else {
                Verdict::near_weapon(Cause::Unspotted)
            };
        }
        let Some(band) = turret.loadout.visible_band_at(distance_squared) else {
            return make_verdict(turret.loadout.is_armed() && !is_harmless, Cause::TooClose);
        };
        let is_armed = turret.loadout.bands[band].act.weapon().is_some() && !is_harmless;
        match occluders.for_eye(&turret.reachable_cone).find_blocker(turret.position, position) {
            Some(shape) if occluders.is_smoke(shape) => make_verdict(is_armed, Cause::Smoke),
            Some(_) => make_verdict(is_armed, Cause::Wall),
            None => self.verdict_for_beam(state, band, turret.position, is_harmless),
        }
    }

    /// Returns the verdict on a troop that the turret would see along `sightline` if it turned that
    /// way.
    pub fn verdict_in_view(&self, state: TroopState, sightline: Sightline) -> Verdict {
        let is_harmless = self.is_harmless(!sightline.path.bounces.is_empty());
        self.verdict_for_beam(state, sightline.band, sightline.origin(self.turret), is_harmless)
    }

    /// Returns whether a rule takes all the damage from the turret's shots, direct or reflected.
    fn is_harmless(&self, is_reflected: bool) -> bool {
        self.turret.loadout.is_harmless || !is_reflected && self.turret.loadout.needs_mirror()
    }

    /// Returns the verdict on a troop that a beam of `band` could reach from the point `from`. If
    /// the beam would only hit a shield, that is the cause, even if the turret was busy or looking
    /// away.
    fn verdict_for_beam(
        &self,
        state: TroopState,
        band: usize,
        from: Vec2,
        is_harmless: bool,
    ) -> Verdict {
        let Some(weapon) = self.turret.loadout.bands[band].act.weapon() else {
            return Verdict::beyond_weapons(Cause::OutOfRange);
        };
        if is_harmless {
            return Verdict::beyond_weapons(Cause::Harmless);
        }
        let supplied = (self.target.inflow.power * weapon.reload.seconds()).ceil() as u32;
        let damage = weapon.damage.saturating_add(supplied);
        if self.turret.loadout.is_relay() && !self.is_dark {
            let shortage = [
                (damage == 0 && !self.is_drained, Cause::Unfed),
                (!state.is_spotted, Cause::Unspotted),
                (self.is_drained, Cause::Drained),
            ];
            if let Some(&(_, cause)) = shortage.iter().find(|(applies, _)| *applies) {
                return Verdict::near_weapon(cause);
            }
        }
        let outcome = resolve_hit(
            Blow { damage, ..Blow::from_weapon(self.turret.id, weapon) },
            state.kind,
            state.facing,
            from - state.troop.position,
        );
        let cause = Cause::from_hit_outcome(outcome.is_shielded, outcome.damage, outcome.absorbed);
        match (cause, self.verdict_in_the_open(state)) {
            // Against armour that takes most of each hit, one more turret like this would do
            // little.
            (Cause::Shielded, _) | (Cause::Armoured, Verdict { cause: Cause::Busy, .. }) => {
                Verdict::near_weapon(cause)
            }
            (_, verdict) => verdict,
        }
    }

    /// Returns the verdict on a troop that a weapon could hit, according to what the turret is
    /// doing now.
    fn verdict_in_the_open(&self, TroopState { troop, last_hit_cause, .. }: TroopState) -> Verdict {
        let busy = |other_kind| Verdict {
            distraction: Some((self.turret.id, other_kind)),
            ..Verdict::near_weapon(Cause::Busy)
        };
        match self.target.chosen.map(|chosen| chosen.troop) {
            Some(chosen) if chosen.id != troop.id => busy(Some(chosen.kind)),
            Some(_) => last_hit_cause.map_or(busy(None), Verdict::near_weapon),
            None if self.is_dark => Verdict::near_weapon(Cause::Dark),
            None => Verdict::near_weapon(Cause::BetweenSweeps),
        }
    }
}
