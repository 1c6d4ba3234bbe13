//! The uniforms that every shader is given: the light of the sky, the clocks, and the view.

use bevy::{prelude::*, render::render_resource::ShaderType, shader::load_shader_library};

pub(super) fn plugin(app: &mut App) {
    load_shader_library!(app, "lighting.wgsl");
    app.init_resource::<Lighting>();
}

/// The natural light on the scene, and the clocks that animate it. All colours are linear.
#[derive(Resource, ShaderType, Clone, Copy, Default)]
pub struct Lighting {
    /// The ambient light from the whole night sky.
    pub sky: Vec3,
    /// How far the sun has risen, from 0 to 1.
    pub dawn: f32,
    /// The colour and brightness of direct moonlight.
    pub moon: Vec3,
    /// The factor that scales lamplight and sunlight on the land, so that snow does not glare.
    pub exposure: f32,
    /// The colour that the thickest mist adds at night.
    pub mist: Vec3,
    /// The clock for purely decorative motion, in seconds. It stops when motion is reduced.
    pub ambient_time: f32,
    /// The clock for the battle's effects, in seconds. It stops while the battle is paused.
    pub effect_time: f32,
}

/// The uniform that tells the shaders of a stage about its lighting and its view.
#[derive(ShaderType, Clone, Copy, Default)]
pub(super) struct StageUniform {
    pub lighting: Lighting,
    /// The part of the field that the light buffer covers, as its minimum corner and its size.
    pub area: Vec4,
    /// The size of one physical pixel, in field units.
    pub pixel: f32,
}
