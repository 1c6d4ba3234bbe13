//! The steps that every shot shares: checking the reload, scaling the damage, and splashing. Each
//! weapon's own file says whom it hits.
//!
//! They are written against the `Combat` trait, so the battle and the solver's simplified
//! simulation run the same code.

use bevy::{math::FloatPow, prelude::*};
use smallvec::SmallVec;

use super::{
    Combat, Reloads, Target, Turret, TurretActivity, VisibleTroop,
    shot_modifiers::{GivenChanges, credit_wounds},
};
use crate::{
    level::{Attack, Change, Stat, Weapon, limits},
    sim::{
        core::{TickCount, TroopId, TurretId},
        troop::{Blow, DamageCarry, resolve_hit},
    },
    vision::{Bounces, Eye},
};

/// A turret has fired. The window reads this message to draw the shot and play its sound.
#[derive(Message, Clone, Copy)]
pub struct Fired {
    pub turret: TurretId,
    /// The sort of attack that the weapon makes.
    pub attack: Attack,
    /// An index into the turret's bands.
    pub band: usize,
    /// The troop that this beam or shell was aimed at.
    pub target: TroopId,
    /// Where the beam meets mirrors.
    pub bounces: Bounces,
    /// Where the beam ends, or where the shell will land.
    pub to: Vec2,
    /// 0 for the main beam. The forks of a laser are numbered from 1.
    pub fork_index: usize,
    /// What the turret's modifiers multiplied the damage by.
    pub damage_multiplier: f32,
}

/// The fraction of a weapon's damage that a direct hit does. A fork does less.
pub(super) const FULL_DAMAGE: f32 = 1.0;

/// The beams that one shot draws. A plain laser has one, which needs no allocation.
pub type Beams = SmallVec<[Fired; 1]>;

/// A run condition: whether any turret has a target, and a loaded weapon to fire at it.
pub fn any_weapon_ready(turrets: Query<(&Turret, &Target, &Reloads)>, now: Res<TickCount>) -> bool {
    turrets
        .iter()
        .any(|(turret, target, reloads)| loaded_weapon(turret, target, reloads, *now).is_some())
}

/// Returns the weapon of the band that the turret's target is in, if it is loaded in the tick
/// `now`.
fn loaded_weapon(
    turret: &Turret,
    target: &Target,
    reloads: &Reloads,
    now: TickCount,
) -> Option<Weapon> {
    let sightline = target.chosen?.sightline;
    turret.weapon(sightline).filter(|_| reloads.ready_at(sightline.band) <= now.0)
}

/// A turret that has a target and a loaded weapon to fire at it.
pub struct Shooter<'a> {
    /// The weapon of the band that the target is in.
    pub weapon: Weapon,
    pub target: VisibleTroop,
    pub(super) turret: &'a Turret,
    /// The turret's cone in this tick.
    pub(super) eye: &'a Eye,
    /// The damage that a relay's feeders add to this shot.
    supplied_damage: f32,
    pub(super) activity: TurretActivity,
    pub(super) now: TickCount,
    /// What the modifiers multiplied the damage to the target by, once it has been hit.
    damage_multiplier: f32,
    /// When each of the turret's weapons may next fire.
    reloads: &'a mut Reloads,
    /// The fraction of a point of damage that is carried over to the next hit.
    carry: &'a mut DamageCarry,
}

impl<'a> Shooter<'a> {
    /// Returns `None` unless the turret's target is in a band whose weapon is loaded at the tick
    /// `now`.
    pub fn if_loaded(
        turret: &'a Turret,
        target: &'a Target,
        reloads: &'a mut Reloads,
        carry: &'a mut DamageCarry,
        now: TickCount,
    ) -> Option<Self> {
        let weapon = loaded_weapon(turret, target, reloads, now)?;
        let (chosen, eye) = (target.chosen?, target.eye.as_ref()?);
        // A relay chooses its target from its whole sweep, so it may still be turning to it.
        let is_aimed = || {
            eye.contains(eye.position + chosen.sightline.aim_direction(turret).normalize_or_zero())
        };
        let has_power = target.inflow.power > 0.0 || weapon.damage > 0;
        (!turret.loadout.is_relay() || has_power && is_aimed()).then_some(Self {
            weapon,
            supplied_damage: target.inflow.power * weapon.reload.seconds(),
            target: chosen,
            turret,
            eye,
            activity: target.activity(now),
            now,
            damage_multiplier: 1.0,
            reloads,
            carry,
        })
    }

    /// Fires a mortar, and returns the blow that its shell carries, the radius of its burst and the
    /// shot to draw. Returns `None` while the turret is still turning to its target.
    pub fn fire_shell(mut self, combat: &mut impl Combat) -> Option<(Blow, f32, Fired)> {
        self.eye.contains(self.target.troop.position).then(|| {
            self.start_reloading(combat);
            let blow = self.take_blow(self.target, 0, FULL_DAMAGE, combat);
            (blow, self.splash_radius(combat).0, self.beam_to(self.target))
        })
    }

    /// Fires one `beam` that hits each of the living troops in `reached`. If there are none, the
    /// turret holds its fire and stays loaded.
    pub(super) fn fire_at_all(
        mut self,
        reached: Vec<VisibleTroop>,
        beam: Fired,
        combat: &mut impl Combat,
    ) -> Beams {
        let victims = self.unique_living_victims(reached, combat);
        if victims.is_empty() {
            return Beams::new();
        }
        let pierced_counts = self.pierced_counts(&victims, combat);
        for (index, &victim) in victims.iter().enumerate() {
            let pierced_count = pierced_counts.get(index).copied().unwrap_or(0);
            let blow = self.take_blow(victim, pierced_count, FULL_DAMAGE, combat);
            combat.strike(victim.troop, blow, victim.sightline.origin(self.turret));
        }
        self.splash_others(&victims, combat);
        self.start_reloading(combat);
        self.beams_to_draw(beam, &[])
    }

    /// Hits `victim` with a `fraction` of the weapon's damage.
    pub(super) fn strike(&mut self, victim: VisibleTroop, fraction: f32, combat: &mut impl Combat) {
        let blow = self.take_blow(victim, 0, fraction, combat);
        combat.strike(victim.troop, blow, victim.sightline.origin(self.turret));
    }

    /// If the weapon splashes, hits the troops near the target, apart from those `already_hit`.
    pub(super) fn splash_others<'v>(
        &mut self,
        already_hit: impl IntoIterator<Item = &'v VisibleTroop>,
        combat: &mut impl Combat,
    ) {
        let (radius, given) = self.splash_radius(combat);
        if radius > 0.0 {
            let first_wound = combat.effects().wounds.len();
            let mut spared = Vec::from_iter(already_hit.into_iter().map(|victim| victim.troop.id));
            spared.sort_unstable();
            let blow = self.take_blow(self.target, 0, FULL_DAMAGE, combat);
            combat.splash(self.target.troop.position, radius, blow, &spared);
            credit_wounds(
                &given,
                1.0 - (self.weapon.splash / radius).squared(),
                first_wound,
                combat,
            );
        }
    }

    /// Returns the shot's main `beam`, followed by one beam to each troop that it `forked` to.
    pub(super) fn beams_to_draw(&self, beam: Fired, forked: &[VisibleTroop]) -> Beams {
        let main_beam = Fired { damage_multiplier: self.damage_multiplier, ..beam };
        let forks = forked
            .iter()
            .zip(1..)
            .map(|(&victim, fork_index)| Fired { fork_index, ..self.beam_to(victim) });
        [main_beam].into_iter().chain(forks).collect()
    }

    /// Drops the dead from `reached`, and sorts the rest by id. A troop on several legs of a
    /// reflected beam is hit once, by a leg that gets past its shield if any does.
    fn unique_living_victims(
        &self,
        mut reached: Vec<VisibleTroop>,
        combat: &impl Combat,
    ) -> Vec<VisibleTroop> {
        let is_shielded = |victim: &VisibleTroop| {
            let (status, origin) =
                (combat.status(victim.troop), victim.sightline.origin(self.turret));
            let blow = Blow::from_weapon(self.turret.id, self.weapon);
            resolve_hit(blow, status.kind, status.facing, origin - victim.troop.position)
                .is_shielded
        };
        reached.retain(|victim| combat.survives(victim.troop));
        reached.sort_by(|a, b| {
            a.troop.id.cmp(&b.troop.id).then_with(|| is_shielded(a).cmp(&is_shielded(b)))
        });
        reached.dedup_by_key(|victim| victim.troop.id);
        reached
    }

    /// Returns the blow for `victim`, which the beam reaches through `pierced_count` other troops:
    /// a `fraction` of the weapon's damage, after its modifiers. It uses up the carried fraction of
    /// damage, so call it once for each hit or splash.
    fn take_blow(
        &mut self,
        victim: VisibleTroop,
        pierced_count: u32,
        fraction: f32,
        combat: &mut impl Combat,
    ) -> Blow {
        let own = Change { add: self.supplied_damage, times: fraction };
        let (from_modifiers, given) =
            self.change_by_giver(Stat::Damage, victim, pierced_count, combat);
        if victim.troop.id == self.target.troop.id {
            self.damage_multiplier = from_modifiers.times;
        }
        let change = own.and(from_modifiers);
        self.credit_givers(&given, change, victim, combat);
        Blow {
            damage: self.carry.scale(self.weapon.damage, change),
            armour: self.change_by_giver(Stat::Armour, victim, pierced_count, combat).0,
            bounce_count: victim.sightline.path.bounces.len() as u8,
            pierced_count,
            ..Blow::from_weapon(self.turret.id, self.weapon)
        }
    }

    /// Returns the radius of the shot's splash, and what charms have done to it.
    fn splash_radius(&self, combat: &impl Combat) -> (f32, GivenChanges) {
        let (change, given) = self.change_by_giver(Stat::Splash, self.target, 0, combat);
        (change.apply(self.weapon.splash).min(*limits::DISTANCE.end() as f32), given)
    }

    /// Returns how far the band that holds the target reaches.
    pub(super) fn range(&self) -> f32 {
        self.turret.loadout.bands[self.target.sightline.band].outer_radius
    }

    /// Starts the reload of the weapon in the target's band. Other bands are not affected.
    pub(super) fn start_reloading(&mut self, combat: &mut impl Combat) {
        let (change, given) = self.change_by_giver(Stat::Reload, self.target, 0, combat);
        for (giver, _) in given {
            combat.effects_mut().record_mut(giver).add_firing();
        }
        let reload = change.apply_to_time(self.weapon.reload);
        self.reloads.start(self.target.sightline.band, self.now.0 + reload);
    }

    /// Returns the `Fired` message for a plain beam to `victim`.
    pub(super) fn beam_to(&self, victim: VisibleTroop) -> Fired {
        Fired {
            turret: self.turret.id,
            attack: self.weapon.attack,
            band: self.target.sightline.band,
            target: victim.troop.id,
            bounces: victim.sightline.path.bounces,
            to: victim.troop.position,
            fork_index: 0,
            damage_multiplier: 1.0,
        }
    }
}
