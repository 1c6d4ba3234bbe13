//! Chooses the graphics quality from the settings and the GPU, and applies it to the camera.

use bevy::{
    camera::Hdr,
    post_process::bloom::{Bloom, BloomCompositeMode, BloomPrefilter},
    prelude::*,
    render::renderer::RenderAdapterInfo,
};
use wgpu_types::DeviceType;

use crate::game::core::{FrameSystems, Graphics, Settings};

/// The bloom at full quality. Only what is brighter than white blooms, so that a shadow's edge
/// stays hard.
const BLOOM: Bloom = Bloom {
    intensity: 0.45,
    low_frequency_boost: 0.3,
    prefilter: BloomPrefilter { threshold: 1.0, threshold_softness: 0.2 },
    composite_mode: BloomCompositeMode::Additive,
    ..Bloom::NATURAL
};

pub(super) fn plugin(app: &mut App) {
    let systems = (choose_quality, apply_quality.run_if(resource_changed::<Quality>));
    app.insert_resource(Quality::Low)
        .add_systems(Update, systems.chain().in_set(FrameSystems::Measure));
}

/// The graphics quality in effect.
#[derive(Resource, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Quality {
    Full,
    /// Cheaper rendering, with no bloom or bounced light, still mist, and a coarser light buffer.
    Low,
}

impl Quality {
    /// Returns the width of one texel of the light buffer, in physical pixels.
    pub fn light_texel_pixels(self) -> f32 {
        match self {
            Self::Full => 1.0,
            Self::Low => 2.0,
        }
    }

    /// Returns the quality for the `graphics` setting. `Auto` gives low quality on a software
    /// renderer, or with no `device`.
    fn for_setting(graphics: Graphics, device: Option<DeviceType>) -> Self {
        match (graphics, device) {
            (Graphics::Low, _) | (Graphics::Auto, Some(DeviceType::Cpu) | None) => Self::Low,
            (Graphics::Full | Graphics::Auto, _) => Self::Full,
        }
    }
}

/// Sets [`Quality`] from the player's graphics setting and the kind of GPU.
fn choose_quality(
    mut quality: ResMut<Quality>,
    settings: Res<Settings>,
    adapter: Option<Res<RenderAdapterInfo>>,
) {
    quality
        .set_if_neq(Quality::for_setting(settings.graphics, adapter.map(|info| info.device_type)));
}

/// Turns bloom and HDR on or off for the window's camera.
fn apply_quality(
    mut commands: Commands,
    camera: Single<Entity, With<IsDefaultUiCamera>>,
    quality: Res<Quality>,
) {
    match *quality {
        Quality::Full => commands.entity(*camera).insert(BLOOM),
        Quality::Low => commands.entity(*camera).remove::<(Bloom, Hdr)>(),
    };
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_software_renderer_gets_low_unless_the_player_chooses() {
        for (graphics, device, quality) in [
            (Graphics::Auto, DeviceType::Cpu, Quality::Low),
            (Graphics::Auto, DeviceType::IntegratedGpu, Quality::Full),
            (Graphics::Full, DeviceType::Cpu, Quality::Full),
            (Graphics::Low, DeviceType::DiscreteGpu, Quality::Low),
        ] {
            assert_eq!(Quality::for_setting(graphics, Some(device)), quality);
        }
    }
}
