//! Laser firing: a loaded turret fires at the target that `target.rs` picked. A laser hits that
//! troop, a piercing beam all on its line, and a scorch all that are seen in its band.

use bevy::prelude::*;

use super::{
    bonus::Bonuses,
    components::{Reloads, Remainder, Sighting, Target, Turret},
    pierce::PiercingBeam,
};
use crate::{
    level::Attack,
    sim::{
        core::{Battlefield, TickCount, TroopId, TurretId},
        troop::{Attacks, Blow, Body, Covers, DamageSource, TroopIndex},
    },
    vision,
};

/// A shot has been fired, for those who draw it and sound it.
#[derive(Message, Clone, Copy)]
pub struct Fired {
    pub turret: TurretId,
    pub attack: Attack,
    pub band: usize,
    pub target: TroopId,
    /// Where the beam meets a mirror.
    pub bounce: Option<Vec2>,
    /// Where it ends, or the shell will land.
    pub to: Vec2,
    /// From 1 for the forks of a laser.
    pub fork: usize,
    /// What lenses multiplied its damage by.
    pub factor: f32,
}

/// Turrets fire in the order of their ids, and none spends a shot on a troop that an earlier one
/// has killed.
pub fn fire_lasers(
    mut turrets: Query<(&Turret, &Target, &mut Reloads, &mut Remainder)>,
    bodies: Query<&Body>,
    battlefield: Res<Battlefield>,
    covers: Res<Covers>,
    troop_index: Res<TroopIndex>,
    now: Res<TickCount>,
    bonuses: Bonuses,
    mut attacks: Attacks,
    mut fired: MessageWriter<Fired>,
) {
    let sight = vision::Sight::new(&battlefield.terrain.scenery, &covers);
    let in_order = turrets.iter_mut().sort_by_key::<&Turret, _>(|turret| turret.id);
    for (turret, target, mut reloads, mut remainder) in in_order {
        let Some(aim) = target.chosen else { continue };
        let Some(weapon) = turret.weapon(aim.view) else { continue };
        let band = aim.view.band;
        if now.0 < reloads.ready_at(band) {
            continue;
        }
        let range = turret.loadout.bands[band].to;
        let seen = || target.sightings(turret, range, sight, &troop_index);

        // Find whom the shot reaches.
        let mut shot = Fired::at(aim, turret, weapon.attack);
        let (source, reached) = match weapon.attack {
            Attack::Laser => (DamageSource::Laser, vec![aim]),
            Attack::Scorch => {
                let in_band = seen().into_iter().filter(|it| it.view.band == band);
                (DamageSource::Scorch, in_band.collect())
            }
            Attack::Pierce => {
                let beam = PiercingBeam::through(aim, turret, range, sight);
                (shot.bounce, shot.to) = (beam.bounce(), beam.end());
                (DamageSource::Pierce, beam.crossed(&troop_index, &bodies))
            }
            // `mortar.rs` fires these.
            Attack::Lob => continue,
        };
        let reached = living_once_each(reached, turret, &attacks);
        if reached.is_empty() {
            continue;
        }
        fired.write(Fired { factor: bonuses.factor(turret, target, aim), ..shot });

        // Each takes a share of the damage: all of it, or less from a laser's fork.
        let mut struck: Vec<_> = reached.into_iter().map(|sighting| (sighting, 1.0)).collect();
        if let Some(fork) = turret.loadout.optics.fork.filter(|_| weapon.attack == Attack::Laser) {
            let others = closest_others(seen(), aim, &attacks);
            for (other, nth) in others.into_iter().zip(1..=fork.count as usize) {
                struck.push((other, fork.share));
                fired.write(Fired { fork: nth, band, ..Fired::at(other, turret, weapon.attack) });
            }
        }

        // Queue the hits, which `apply_damage` takes off their health.
        let mut blow = |sighting, share: f32| {
            let factor = share * bonuses.factor(turret, target, sighting);
            let damage = remainder.scale(weapon.damage, factor);
            Blow { turret: turret.id, source, drone: None, damage, slow: weapon.slow }
        };
        for &(sighting, share) in &struck {
            attacks.strike(sighting.troop, blow(sighting, share), sighting.view.origin(turret));
        }
        if weapon.splash > 0.0 {
            struck.sort_unstable_by_key(|(it, _)| it.troop.id);
            let was_struck = |id| struck.binary_search_by_key(&id, |(it, _)| it.troop.id).is_ok();
            attacks.splash(aim.troop.at, weapon.splash, blow(aim, 1.0), was_struck);
        }
        reloads.start(band, now.0 + weapon.reload);
    }
}

/// Those of `reached` that still live, in the order of their ids. One on both legs of a beam is hit
/// once, by a leg that gets past its shield if any does.
fn living_once_each(
    mut reached: Vec<Sighting>,
    turret: &Turret,
    attacks: &Attacks,
) -> Vec<Sighting> {
    reached.retain(|it| attacks.survives(it.troop.entity));
    reached.sort_by_key(|it| (it.troop.id, attacks.is_shielded(it.troop, it.view.origin(turret))));
    reached.dedup_by_key(|it| it.troop.id);
    reached
}

/// Those of `seen` that still live, but for `aim`, the closest first.
fn closest_others(mut seen: Vec<Sighting>, aim: Sighting, attacks: &Attacks) -> Vec<Sighting> {
    seen.retain(|it| it.troop.id != aim.troop.id && attacks.survives(it.troop.entity));
    seen.sort_unstable_by_key(|it| (it.view.glimpse.distance_squared.to_bits(), it.troop.id));
    seen
}

impl Fired {
    pub(super) fn at(Sighting { troop, view }: Sighting, turret: &Turret, attack: Attack) -> Self {
        Self {
            turret: turret.id,
            attack,
            band: view.band,
            target: troop.id,
            bounce: view.glimpse.bounce,
            to: troop.at,
            fork: 0,
            factor: 1.0,
        }
    }
}
