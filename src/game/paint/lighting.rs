//! The sky's light and the clocks, which every shader is given.

use bevy::{prelude::*, render::render_resource::ShaderType, shader::load_shader_library};

pub(super) fn plugin(app: &mut App) {
    load_shader_library!(app, "lighting.wgsl");
    app.init_resource::<Lighting>();
}

/// Colours are linear.
#[derive(Resource, ShaderType, Clone, Copy, Default)]
pub struct Lighting {
    /// The light that comes from the whole night sky.
    pub sky: Vec3,
    /// How far the sun has risen, from 0 to 1.
    pub dawn: f32,
    pub moon: Vec3,
    /// Multiplies lamplight and sunlight on the land, so that snow does not glare.
    pub exposure: f32,
    /// What the thickest mist adds by night.
    pub mist: Vec3,
    /// Seconds, for things that move only to look alive. It stands still when motion is reduced.
    pub ambient_time: f32,
    /// Seconds, for the effects of the battle. It stands still while the battle does.
    pub effect_time: f32,
}

/// What a stage's shaders need to know about its view.
#[derive(ShaderType, Clone, Copy, Default)]
pub(super) struct StageUniform {
    pub lighting: Lighting,
    /// The part of the field that the light buffer covers, as its least corner and its size.
    pub area: Vec4,
    /// Field units in one physical pixel.
    pub pixel: f32,
}
