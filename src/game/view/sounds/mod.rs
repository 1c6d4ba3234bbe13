//! What is heard of the battle: its happenings, and the mood that the score plays to.

mod danger;
mod happenings;
mod mood;

use std::time::Duration;

use bevy::{prelude::*, time::common_conditions::on_real_timer};

use crate::{game::core::FrameSystems, sim::core::Battlefield};

/// The pan at the field's edges. Any wider, and one ear would go deaf in headphones.
const WIDEST_PAN: f32 = 0.75;
/// Weighing danger looks at every troop, and the score follows it only slowly.
const DANGER_EVERY: Duration = Duration::from_millis(200);

pub(super) fn plugin(app: &mut App) {
    let systems = (
        happenings::sound_happenings,
        happenings::sound_traits,
        mood::set_stage,
        mood::voice_turrets,
        danger::weigh_danger.run_if(on_real_timer(DANGER_EVERY)),
    );
    app.add_systems(
        Update,
        systems.in_set(FrameSystems::React).run_if(resource_exists::<Battlefield>),
    );
}

/// Where `at` lies between the speakers.
fn pan_of(at: Vec2, battlefield: &Battlefield) -> f32 {
    (2.0 * at.x / battlefield.level.map.size.x - 1.0).clamp(-1.0, 1.0) * WIDEST_PAN
}
