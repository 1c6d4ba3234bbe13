//! Laser firing: a loaded turret fires at the target that `target.rs` picked. A laser hits that
//! troop, a piercing beam all on its line, and a scorch all that are seen in its band.

use bevy::prelude::*;

use super::components::{Reloads, Sighting, Target, Turret};
use crate::{
    geometry::Segment,
    level::Attack,
    sim::{
        core::{Battlefield, TickCount, TroopId, TurretId},
        troop::{
            Body, Covers, Damage, DamageQueue, DamageSource, Health, IndexedTroop, TroopIndex,
        },
    },
    vision,
};

#[derive(Message, Clone, Copy)]
pub struct Fired {
    pub turret: TurretId,
    pub attack: Attack,
    pub band: usize,
    pub target: TroopId,
    /// Where the beam ends.
    pub to: Vec2,
}

/// Turrets fire in the order of their ids, and none spends a shot on a troop that an earlier one
/// has killed.
pub fn fire_lasers(
    mut turrets: Query<(&Turret, &Target, &mut Reloads)>,
    troops: Query<(&Body, &Health)>,
    battlefield: Res<Battlefield>,
    covers: Res<Covers>,
    troop_index: Res<TroopIndex>,
    now: Res<TickCount>,
    mut damage: ResMut<DamageQueue>,
    mut fired: MessageWriter<Fired>,
) {
    let scenery = &battlefield.terrain.scenery;
    for (turret, target, mut reloads) in
        turrets.iter_mut().sort_by_key::<&Turret, _>(|turret| turret.id)
    {
        let Some(Sighting { troop: aimed_at, band }) = target.chosen else { continue };
        let Some(weapon) = turret.loadout.bands[band].act.weapon() else { continue };
        if now.0 < reloads.ready_at(band) {
            continue;
        }
        let mut beam = Segment::new(turret.at, aimed_at.at);
        let (source, mut struck): (_, Vec<IndexedTroop>) = match weapon.attack {
            Attack::Laser => (DamageSource::Laser, vec![aimed_at]),
            Attack::Scorch => {
                let Some(eye) = target.eye else { continue };
                let eye = eye.with_range(turret.loadout.bands[band].to);
                let gaze = vision::Sight::new(scenery, &covers).gaze(&eye);
                let is_in_band = |at| turret.band_seeing(at) == Some(band) && gaze.sees(at);
                (DamageSource::Scorch, troop_index.matching(eye.bounds(), is_in_band))
            }
            Attack::Pierce => {
                beam = extend(beam, turret.loadout.bands[band].to, scenery.without_cover());
                let is_crossed = |troop: &IndexedTroop| {
                    troops
                        .get(troop.entity)
                        .is_ok_and(|(body, _)| beam.distance(troop.at) <= body.radius)
                };
                (DamageSource::Pierce, troop_index.along(beam, 0.0).filter(is_crossed).collect())
            }
        };
        struck.retain(|troop| {
            troops.get(troop.entity).is_ok_and(|(_, health)| damage.survives(troop.entity, health))
        });
        if struck.is_empty() {
            continue;
        }
        struck.sort_unstable_by_key(|troop| troop.id);
        for troop in struck {
            damage.push(Damage {
                troop: troop.entity,
                amount: weapon.damage,
                turret: turret.id,
                source,
                drone: None,
            });
        }
        reloads.start(band, now.0 + weapon.reload);
        fired.write(Fired {
            turret: turret.id,
            attack: weapon.attack,
            band,
            target: aimed_at.id,
            to: beam.b,
        });
    }
}

/// Carries a beam on past its target, until it meets something or is `range` long.
fn extend(beam: Segment, range: f32, sight: vision::Sight) -> Segment {
    let ahead = (beam.b - beam.a).normalize_or_zero();
    // The target is seen, so the beam gets that far even if it grazes a wall's end.
    let length = sight.shot_length(beam.a, ahead, range).max(beam.length());
    Segment::new(beam.a, beam.a + ahead * length)
}
