//! Steering: during a wave, the player can turn one turret by hand.

use bevy::prelude::*;

use super::{Dark, Heading, Turret};
use crate::{
    geometry::angle,
    level::{Attack, TICKS_PER_SECOND},
    sim::{
        core::{Battlefield, TickCount},
        orders::BattleProgress,
    },
    vision::Eye,
};

/// Marks a turret that has been taken off its sweep. It still sees and fires, but it neither pans
/// nor follows a target.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub enum Steered {
    /// The player is pointing the turret in this direction, in degrees.
    Toward(f32),
    /// The player has let go, and the turret is turning back to its sweep.
    Returning,
}

impl Turret {
    /// Replaces the cones of coverage that follow from the turret's sweep, while it is `steered`.
    pub fn ignore_sweep(&mut self, steered: Steered, heading: Heading) {
        if let Steered::Toward(facing) = steered {
            (self.swept_cone, self.always_lit_cone) = (self.eye(facing), Some(self.eye(facing)));
        }
        self.reachable_cone = self.steered_reach(heading);
    }

    /// Returns the area that the turret can reach while it is steered. That is all round it, except
    /// that a mortar, which shells anything within its reach, is held to where its barrel points.
    fn steered_reach(&self, heading: Heading) -> Eye {
        let eye = self.eye(heading.degrees(self));
        if self.loadout.has_attack(Attack::Lob) { eye } else { eye.all_round() }
    }
}

/// Turns each steered turret for one tick, no faster than its `steering_speed`. A turret that has
/// been let go takes the shorter way to its sweep, and pans again once it is there.
pub fn steer_turrets(
    mut turrets: Populated<(Entity, &mut Turret, &Steered, &Dark, &mut Heading)>,
    mut commands: Commands,
    battlefield: Res<Battlefield>,
    progress: Res<BattleProgress>,
    now: Res<TickCount>,
) {
    for (entity, mut turret, &steered, dark, mut heading) in &mut turrets {
        let (offset, half_sweep) = (heading.offset_degrees, turret.sweep / 2.0);
        let goal = match steered {
            Steered::Toward(facing) => angle::wrap_signed(facing - turret.facing),
            Steered::Returning => offset.clamp(-half_sweep, half_sweep),
        };
        let speed = if dark.is_active(*now) { 0.0 } else { turret.loadout.steering_speed() };
        let (remaining, max_turn) = (angle::wrap_signed(goal - offset), speed / TICKS_PER_SECOND);
        let has_arrived = remaining.abs() <= max_turn;
        heading.turned_degrees = remaining.clamp(-max_turn, max_turn);
        heading.offset_degrees =
            if has_arrived { goal } else { angle::wrap_signed(offset + heading.turned_degrees) };
        heading.is_following_mark = false;
        turret.reachable_cone = turret.steered_reach(*heading);
        if steered == Steered::Returning
            && has_arrived
            && let Some(placed) = progress.turret(turret.id)
            && let Some(restored) = Turret::among(
                &battlefield.scenario,
                placed,
                &progress.neighbourhood(&battlefield.scenario),
            )
        {
            *turret = restored;
            commands.entity(entity).remove::<Steered>();
        }
    }
}
