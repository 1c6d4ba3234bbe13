//! Laser firing: a loaded turret fires at the target that `target.rs` picked. A laser hits that
//! troop, a piercing beam all on its line, and a scorch all that are seen in its band.

use bevy::prelude::*;

use super::{
    bonus::Bonuses,
    components::{Reloads, Remainder, Sighting, Target, Turret, View},
};
use crate::{
    geometry::Segment,
    level::Attack,
    sim::{
        core::{Battlefield, TickCount, TroopId, TurretId},
        troop::{Attacks, Blow, Body, Covers, DamageSource, TroopIndex},
    },
    vision::{self, Glimpse},
};

#[derive(Message, Clone, Copy)]
pub struct Fired {
    pub turret: TurretId,
    pub attack: Attack,
    pub band: usize,
    pub target: TroopId,
    /// Where the beam meets a mirror, and where it ends or the shell will land.
    pub bounce: Option<Vec2>,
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
    for (turret, target, mut reloads, mut remainder) in
        turrets.iter_mut().sort_by_key::<&Turret, _>(|turret| turret.id)
    {
        let Some(aim) = target.chosen else { continue };
        let (band, range) = (aim.view.band, turret.loadout.bands[aim.view.band].to);
        let is_loaded = now.0 >= reloads.ready_at(band);
        let Some(weapon) = turret.weapon(aim.view).filter(|_| is_loaded) else { continue };
        let seen = |range| target.sightings(turret, range, sight, &troop_index);
        let mut shot = Fired::at(aim, turret, weapon.attack);
        let (source, mut struck) = match weapon.attack {
            Attack::Laser => (DamageSource::Laser, vec![aim]),
            Attack::Scorch => {
                let in_band = seen(range).into_iter().filter(|it| it.view.band == band);
                (DamageSource::Scorch, in_band.collect())
            }
            Attack::Pierce => {
                let (first, second) = extend(turret, aim, range, sight);
                (shot.bounce, shot.to) = (second.map(|leg| leg.a), second.unwrap_or(first).b);
                (DamageSource::Pierce, pierced(first, second, aim.view, &troop_index, &bodies))
            }
            Attack::Lob => continue,
        };
        struck.retain(|it| attacks.survives(it.troop.entity));
        // A troop on both legs of a beam is hit once, by a leg that gets past its shield if any does.
        struck
            .sort_by_key(|it| (it.troop.id, attacks.is_shielded(it.troop, it.view.origin(turret))));
        struck.dedup_by_key(|it| it.troop.id);
        if struck.is_empty() {
            continue;
        }
        let mut struck: Vec<_> = struck.into_iter().map(|sighting| (sighting, 1.0)).collect();
        fired.write(Fired { factor: bonuses.factor(turret, target, aim), ..shot });
        if let Some(fork) = turret.loadout.optics.fork.filter(|_| weapon.attack == Attack::Laser) {
            // The next closest, as far as the laser reaches.
            let mut others = seen(range);
            others.retain(|it| it.troop.id != aim.troop.id && attacks.survives(it.troop.entity));
            others.sort_unstable_by_key(|it| {
                (it.view.glimpse.distance_squared.to_bits(), it.troop.id)
            });
            for (other, nth) in others.into_iter().zip(1..=fork.count as usize) {
                struck.push((other, fork.share));
                fired.write(Fired { fork: nth, band, ..Fired::at(other, turret, weapon.attack) });
            }
        }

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

impl Fired {
    pub(super) fn at(Sighting { troop, view }: Sighting, turret: &Turret, attack: Attack) -> Self {
        let (band, bounce) = (view.band, view.glimpse.bounce);
        Self {
            turret: turret.id,
            attack,
            band,
            target: troop.id,
            bounce,
            to: troop.at,
            fork: 0,
            factor: 1.0,
        }
    }
}

/// Carries a beam on past its target, until it meets something or is `range` long. It has a second
/// leg if it meets a mirror.
fn extend(
    turret: &Turret,
    aim: Sighting,
    range: f32,
    sight: vision::Sight,
) -> (Segment, Option<Segment>) {
    let (eye, from) = (turret.reach.with_range(range), aim.view.origin(turret));
    let ahead = (aim.troop.at - from).normalize_or_zero();
    // The target is seen, so the beam gets that far even if it grazes a wall's end.
    let at_least = |leg: Segment| match leg.length() < from.distance(aim.troop.at) {
        true => Segment::new(from, aim.troop.at),
        false => leg,
    };
    match aim.view.glimpse.bounce {
        Some(bounce) => {
            (Segment::new(eye.at, bounce), Some(at_least(sight.rebound(&eye, bounce, ahead))))
        }
        None => {
            let (first, second) = sight.shot(&eye, ahead);
            (at_least(first), second.filter(|_| at_least(first) == first))
        }
    }
}

/// The troops whose bodies a beam crosses, once for each leg.
fn pierced(
    first: Segment,
    second: Option<Segment>,
    view: View,
    troop_index: &TroopIndex,
    bodies: &Query<&Body>,
) -> Vec<Sighting> {
    let legs = [(first, None)].into_iter().chain(second.map(|leg| (leg, Some(leg.a))));
    legs.flat_map(|(leg, bounce)| {
        let view = View { glimpse: Glimpse { bounce, ..view.glimpse }, ..view };
        let crossed = troop_index.along(leg, 0.0).filter(move |troop| {
            bodies.get(troop.entity).is_ok_and(|body| leg.distance(troop.at) <= body.radius)
        });
        crossed.map(move |troop| Sighting { troop, view })
    })
    .collect()
}
