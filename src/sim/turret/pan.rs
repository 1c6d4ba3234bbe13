//! Turret panning: a turret follows its target, or else a troop that another has marked, or else
//! sweeps to and fro.

use bevy::prelude::*;

use super::{
    components::{Dark, Heading, Sighting, Target, Turret},
    spot::LatestMark,
};
use crate::{
    geometry::angle,
    level::{TICKS_PER_SECOND, Ticks},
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
        let is_dark = dark.is_active(*now);
        let can_follow = turret.loadout.track > 0.0 && !is_dark;
        let followed = match target.chosen {
            Some(chosen) if can_follow => Some(chosen),
            None if can_follow && is_any_marked => {
                closest_mark(turret, sight, &troop_index, is_marked)
            }
            _ => None,
        };

        let before = heading.offset;
        if let Some(sighting) = followed {
            let way = sighting.view.heading(turret);
            // A troop on the very pivot lies in no direction.
            if way != Vec2::ZERO {
                track(&mut heading, turret, angle::bearing(way), Ticks(1));
            }
        } else if !is_dark {
            pan(&mut heading, turret, Ticks(1));
        }
        heading.follows_mark = followed.is_some() && target.chosen.is_none();
        heading.turned = angle::signed(heading.offset - before);
    }
}

/// Sweeps for a `time`: to and fro, or round and round if the sweep is a whole circle.
pub fn pan(heading: &mut Heading, turret: &Turret, time: Ticks) {
    let sweep = turret.sweep;
    let step = turret.loadout.pan / TICKS_PER_SECOND * time.0 as f32;
    if sweep >= 360.0 {
        heading.offset = angle::signed(heading.offset + step);
    } else if sweep > 0.0 {
        // Unfolded, to and fro is one lap of twice the sweep.
        let lap = 2.0 * sweep;
        let from_edge = heading.offset + sweep / 2.0;
        let before = if heading.pans_clockwise { lap - from_edge } else { from_edge };
        let after = (before + step) % lap;
        heading.pans_clockwise = after >= sweep;
        heading.offset = after.min(lap - after) - sweep / 2.0;
    }
}

/// Turns for a `time` toward a `bearing`, as far as the sweep allows.
pub fn track(heading: &mut Heading, turret: &Turret, bearing: f32, time: Ticks) {
    let offset = heading.offset;
    let step = turret.loadout.track / TICKS_PER_SECOND * time.0 as f32;
    let wanted = angle::signed(bearing - turret.facing);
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
) -> Option<Sighting> {
    if !turret.loadout.has_sight() {
        return None;
    }
    let reach = &turret.reach;
    let is_wanted = |troop: &IndexedTroop| is_marked(troop.entity);
    let indirect = turret.indirect_sightings(reach, sight, troop_index, is_wanted);
    let ahead =
        troop_index.within(reach.bounds()).filter(|it| reach.contains(it.at) && is_wanted(it));
    let is_direct =
        |it: &IndexedTroop| indirect.binary_search_by_key(&it.id, |it| it.troop.id).is_err();
    let gaze = sight.gaze(reach);
    let direct = ahead.filter(|it| is_direct(it) && !gaze.is_blocked(it.at));
    (direct.filter_map(|troop| turret.sighting(troop)).chain(indirect.iter().copied()))
        .min_by_key(|it| (it.view.glimpse.distance_squared.to_bits(), it.troop.id))
}
