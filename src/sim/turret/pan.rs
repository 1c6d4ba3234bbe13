//! Turret panning: a turret follows its target, or else a troop that another turret has marked, or
//! else sweeps to and fro.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{Dark, Heading, Steered, Target, Turret, VisibleTroop, Vision, spot::LatestMark};
use crate::{
    geometry::angle,
    level::{TICKS_PER_SECOND, Ticks},
    sim::{
        core::TickCount,
        troop::{IndexedTroop, Spotted},
    },
};

/// Turns each turret's [`Heading`] for one tick: toward its target, or else toward the closest
/// marked troop, or else along its sweep. A turret with no tracking speed only sweeps. A dark one,
/// which has been dazzled or just built or aimed, stays still.
pub fn pan_turrets(
    mut turrets: Query<(&Turret, &Target, &Dark, &mut Heading), Without<Steered>>,
    marked_troops: MarkedTroops,
    now: Res<TickCount>,
) {
    for (turret, target, dark, mut heading) in &mut turrets {
        if dark.is_active(*now) {
            (heading.is_following_mark, heading.turned_degrees) = (false, 0.0);
            continue;
        }
        let followed = if turret.loadout.track_speed > 0.0 {
            target.chosen.or_else(|| marked_troops.closest_to(turret, *now))
        } else {
            None
        };
        let offset_before = heading.offset_degrees;
        match followed.map(|followed| followed.sightline.aim_direction(turret)) {
            // A troop that stands exactly on the turret lies in no direction.
            Some(Vec2::ZERO) => {}
            Some(direction) => track(&mut heading, turret, angle::bearing(direction), Ticks(1)),
            None => pan(&mut heading, turret, Ticks(1)),
        }
        heading.is_following_mark = followed.is_some() && target.chosen.is_none();
        heading.turned_degrees = angle::wrap_signed(heading.offset_degrees - offset_before);
    }
}

/// Finds the troops that some turret has marked.
#[derive(SystemParam)]
pub struct MarkedTroops<'w, 's> {
    troops: Query<'w, 's, &'static Spotted>,
    vision: Vision<'w, 's>,
    latest_mark: Res<'w, LatestMark>,
}

impl MarkedTroops<'_, '_> {
    /// Returns the closest marked troop that `turret` could see by turning within its sweep.
    fn closest_to(&self, turret: &Turret, now: TickCount) -> Option<VisibleTroop> {
        if !self.latest_mark.is_active(now) {
            return None;
        }
        let is_marked = |troop: IndexedTroop| {
            self.troops.get(troop.entity).is_ok_and(|spotted| spotted.is_marked(now))
        };
        let marked = self.vision.visible_troops(turret, &turret.reachable_cone, is_marked);
        marked.into_iter().min_by_key(VisibleTroop::distance_sort_key)
    }
}

/// Pans the turret for `duration`: back and forth across its sweep, or continuously round if the
/// sweep is a full circle.
pub fn pan(heading: &mut Heading, turret: &Turret, duration: Ticks) {
    let sweep = turret.sweep;
    let step = turret.loadout.pan_speed / TICKS_PER_SECOND * duration.0 as f32;
    if sweep >= 360.0 {
        heading.offset_degrees = angle::wrap_signed(heading.offset_degrees + step);
        heading.lap_degrees += step;
    } else if sweep > 0.0 {
        // Treat one trip there and back as a single lap that is twice as long as the sweep.
        let lap = 2.0 * sweep;
        let from_edge = heading.offset_degrees + sweep / 2.0;
        let before = if heading.pans_clockwise { lap - from_edge } else { from_edge };
        let after = (before + step) % lap;
        heading.pans_clockwise = after >= sweep;
        heading.offset_degrees = after.min(lap - after) - sweep / 2.0;
    }
}

/// Turns the turret toward `bearing`, in degrees, at its tracking speed for `duration`. It stays
/// within its sweep.
pub fn track(heading: &mut Heading, turret: &Turret, bearing: f32, duration: Ticks) {
    let offset = heading.offset_degrees;
    let step = turret.loadout.track_speed / TICKS_PER_SECOND * duration.0 as f32;
    let desired_offset = angle::wrap_signed(bearing - turret.facing);
    heading.offset_degrees = if turret.sweep >= 360.0 {
        angle::wrap_signed(offset + angle::wrap_signed(desired_offset - offset).clamp(-step, step))
    } else {
        desired_offset
            .clamp(-turret.sweep / 2.0, turret.sweep / 2.0)
            .clamp(offset - step, offset + step)
    };
}
