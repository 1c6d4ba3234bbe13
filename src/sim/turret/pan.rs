//! Turret panning: a turret follows its target, or else a troop that another has marked, or else
//! sweeps to and fro.

use bevy::prelude::*;

use super::{
    components::{Dark, Heading, Target, Turret},
    spot::LatestMark,
};
use crate::{
    geometry::angle,
    level::TICKS_PER_SECOND,
    sim::{
        core::{Battlefield, TickCount},
        troop::{Covers, IndexedTroop, Spotted, TroopIndex},
    },
    vision,
};

/// Turns each turret's [`Heading`] by one tick's worth.
pub fn pan_turrets(
    mut turrets: Query<(&Turret, &Target, &Dark, &mut Heading)>,
    troops: Query<&Spotted>,
    battlefield: Res<Battlefield>,
    covers: Res<Covers>,
    troop_index: Res<TroopIndex>,
    latest_mark: Res<LatestMark>,
    now: Res<TickCount>,
) {
    let sight = vision::Sight::new(&battlefield.terrain.scenery, &covers);
    let is_marked = |troop| troops.get(troop).is_ok_and(|spotted| spotted.is_marked(*now));
    let is_any_marked = now.0 <= latest_mark.0;

    for (turret, target, dark, mut heading) in &mut turrets {
        let before = heading.offset;
        let can_follow = turret.loadout.track > 0.0 && !dark.is_active(*now);
        let followed = can_follow
            .then(|| {
                target.chosen.map(|chosen| chosen.troop).or_else(|| {
                    is_any_marked.then(|| closest_mark(turret, sight, &troop_index, is_marked))?
                })
            })
            .flatten();
        match followed {
            Some(troop) => track(&mut heading, turret, troop.at),
            None if dark.is_active(*now) => {}
            None => pan(&mut heading, turret),
        }
        heading.follows_mark = followed.is_some() && target.chosen.is_none();
        heading.turned = angle::signed(heading.offset - before);
    }
}

/// One tick of sweeping.
fn pan(heading: &mut Heading, turret: &Turret) {
    let (sweep, step) = (turret.sweep, turret.loadout.pan / TICKS_PER_SECOND);
    if sweep >= 360.0 {
        heading.offset = angle::signed(heading.offset + step);
    } else if sweep > 0.0 {
        // Unfolded, to and fro is one lap of twice the sweep.
        let along = heading.offset + sweep / 2.0;
        let lap = (if heading.pans_clockwise { 2.0 * sweep - along } else { along } + step)
            % (2.0 * sweep);
        heading.pans_clockwise = lap >= sweep;
        heading.offset = lap.min(2.0 * sweep - lap) - sweep / 2.0;
    }
}

/// One tick of turning toward `point`, as far as the sweep allows.
fn track(heading: &mut Heading, turret: &Turret, point: Vec2) {
    if point == turret.at {
        return;
    }
    let (offset, step) = (heading.offset, turret.loadout.track / TICKS_PER_SECOND);
    let wanted = angle::signed(angle::bearing(point - turret.at) - turret.facing);
    heading.offset = if turret.sweep >= 360.0 {
        angle::signed(offset + angle::signed(wanted - offset).clamp(-step, step))
    } else {
        wanted.clamp(-turret.sweep / 2.0, turret.sweep / 2.0).clamp(offset - step, offset + step)
    };
}

/// Of the marked troops, the closest that `turret` could see by turning.
fn closest_mark(
    turret: &Turret,
    sight: vision::Sight,
    troop_index: &TroopIndex,
    is_marked: impl Fn(Entity) -> bool,
) -> Option<IndexedTroop> {
    troop_index
        .within(turret.reach.bounds())
        .filter(|troop| is_marked(troop.entity) && turret.sees(&turret.reach, sight, troop.at))
        .min_by_key(|troop| (troop.at.distance_squared(turret.at).to_bits(), troop.id))
}
