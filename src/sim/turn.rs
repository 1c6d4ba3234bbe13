//! Panning, tracking, and turning to a mark.

use bevy::prelude::*;

use super::{
    Covers, Now, Stage,
    crowd::Crowd,
    target::{LastMark, Target},
    troop::Noticed,
    turret::{Dark, Turret},
};
use crate::{geometry::angle, level::TICKS_PER_SECOND};

/// Kept as an offset from the middle of the sweep. So a turret never takes the short way round
/// through the part of the circle that is closed to it.
#[derive(Component, Clone, Copy, Default)]
pub struct Heading {
    /// Degrees anticlockwise from `facing`.
    pub offset: f32,
    /// How far it turned in the last tick.
    pub turned: f32,
    pub pans_clockwise: bool,
    /// It is turning to a troop that another turret marked.
    pub is_called: bool,
}

impl Heading {
    /// In 0..360.
    pub fn degrees(&self, turret: &Turret) -> f32 {
        angle::positive(turret.facing + self.offset)
    }

    fn pan(&mut self, sweep: f32, step: f32) {
        if sweep >= 360.0 {
            self.offset = angle::signed(self.offset + step);
        } else if sweep > 0.0 {
            // Unfolded, to and fro is one lap of twice the sweep.
            let along = self.offset + sweep / 2.0;
            let lap = (if self.pans_clockwise { 2.0 * sweep - along } else { along } + step)
                % (2.0 * sweep);
            self.pans_clockwise = lap >= sweep;
            self.offset = lap.min(2.0 * sweep - lap) - sweep / 2.0;
        }
    }

    fn track(&mut self, turret: &Turret, point: Vec2, step: f32) {
        if point == turret.at {
            return;
        }
        let wanted = angle::signed(angle::bearing(point - turret.at) - turret.facing);
        self.offset = if turret.sweep >= 360.0 {
            angle::signed(self.offset + angle::signed(wanted - self.offset).clamp(-step, step))
        } else {
            wanted
                .clamp(-turret.sweep / 2.0, turret.sweep / 2.0)
                .clamp(self.offset - step, self.offset + step)
        };
    }
}

pub(super) fn turn(
    mut turrets: Query<(&Turret, &Target, &Dark, &mut Heading)>,
    troops: Query<&Noticed>,
    (stage, crowd, covers, last_mark, now): (
        Res<Stage>,
        Res<Crowd>,
        Res<Covers>,
        Res<LastMark>,
        Res<Now>,
    ),
) {
    let sight = stage.terrain.scenery.with(&covers);
    let closest_mark = |turret: &Turret| {
        let near = (now.0 <= last_mark.0).then(|| crowd.within(turret.reach.bounds()))?;
        near.filter(|spot| troops.get(spot.entity).is_ok_and(|noticed| noticed.is_marked(*now)))
            .filter(|spot| {
                sight.look(&turret.reach, spot.at).is_ok()
                    && turret.loadout.can_see_at(spot.at.distance_squared(turret.at))
            })
            .min_by_key(|spot| (spot.at.distance_squared(turret.at).to_bits(), spot.id))
            .map(|spot| spot.at)
    };
    for (turret, target, dark, mut heading) in &mut turrets {
        let before = heading.offset;
        let follows = turret.loadout.track > 0.0 && !dark.holds(*now);
        let aim = follows
            .then(|| target.chosen.map(|chosen| chosen.troop.at).or_else(|| closest_mark(turret)))
            .flatten();
        match aim {
            Some(point) => heading.track(turret, point, turret.loadout.track / TICKS_PER_SECOND),
            None if dark.holds(*now) => {}
            None => heading.pan(turret.sweep, turret.loadout.pan / TICKS_PER_SECOND),
        }
        heading.is_called = aim.is_some() && target.chosen.is_none();
        heading.turned = angle::signed(heading.offset - before);
    }
}
