//! How much the picture may cost.

use bevy::{
    camera::Hdr,
    post_process::bloom::{Bloom, BloomCompositeMode, BloomPrefilter},
    prelude::*,
    render::renderer::RenderAdapterInfo,
};
use wgpu_types::DeviceType;

use crate::game::core::{FrameSystems, Graphics, Settings};

/// Only what is brighter than white blooms, so a shadow's edge stays hard.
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

#[derive(Resource, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Quality {
    Full,
    /// No bloom or bounced light, mist that stands still, and a coarser light buffer.
    Low,
}

impl Quality {
    /// Physical pixels across one texel of the light buffer.
    pub fn light_texel(self) -> f32 {
        match self {
            Self::Full => 1.0,
            Self::Low => 2.0,
        }
    }
    fn of(graphics: Graphics, device: Option<DeviceType>) -> Self {
        match (graphics, device) {
            (Graphics::Low, _) | (Graphics::Auto, Some(DeviceType::Cpu) | None) => Self::Low,
            (Graphics::Full | Graphics::Auto, _) => Self::Full,
        }
    }
}

fn choose_quality(
    mut quality: ResMut<Quality>,
    settings: Res<Settings>,
    adapter: Option<Res<RenderAdapterInfo>>,
) {
    quality.set_if_neq(Quality::of(settings.graphics, adapter.map(|info| info.device_type)));
}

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
            assert_eq!(Quality::of(graphics, Some(device)), quality);
        }
    }
}
