//! Particles: glows, sparks, beams, smoke and weather. The shader moves each one and fades it by the
//! clock, so an effect is described once, when it begins.

use bevy::{
    asset::embedded_asset,
    prelude::*,
    render::{
        render_resource::{AsBindGroup, BlendState},
        storage::ShaderBuffer,
    },
    sprite_render::{Material2d, Material2dPlugin},
};
use bytemuck::{Pod, Zeroable};

use super::{
    lighting::StageUniform,
    material::{blended_by, shaders_from},
};

pub(super) fn plugin(app: &mut App) {
    embedded_asset!(app, "particles.wgsl");
    app.add_plugins(Material2dPlugin::<ParticleMaterial>::default()).init_resource::<Particles>();
}

/// The particles of one frame. Within a list, later ones lie on top.
#[derive(Resource, Clone, Default)]
pub struct Particles {
    /// Under the figures.
    pub ground: Vec<Particle>,
    /// Over them.
    pub air: Vec<Particle>,
}

impl Particles {
    pub fn append(&mut self, other: &Self) {
        self.ground.extend_from_slice(&other.ground);
        self.air.extend_from_slice(&other.air);
    }
}

/// A soft disc, or a streak with round ends. It is laid out as particles.wgsl reads it, and is built by
/// its methods: `Particle::glow(at, 9.0, color).lasting(0.3).moving(way)`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Particle {
    /// At its start and its end, premultiplied. An alpha of 0 only adds light.
    colors: [[f32; 4]; 2],
    at: [f32; 2],
    travel: [f32; 2],
    /// From its middle to one end.
    span: [f32; 2],
    radii: [f32; 2],
    /// By the effect clock. For one that repeats, the share of its life that it starts at.
    born: f32,
    /// Seconds. With none, it stays as it starts.
    life: f32,
    arc: f32,
    drag: f32,
    /// The share of its radius over which it fades out.
    softness: f32,
    /// The share of its radius that is a hole.
    hole: f32,
    repeats: f32,
    /// How much lamplight it adds to its colour.
    reflectance: f32,
}

impl Particle {
    /// Adds light, most of all in its middle. The colour's alpha is its strength.
    pub fn glow(at: Vec2, radius: f32, color: impl Into<LinearRgba>) -> Self {
        Self::new(at, radius, light(color.into()))
    }

    /// Covers what is under it, as smoke or a stain does.
    pub fn cloud(at: Vec2, radius: f32, color: impl Into<LinearRgba>) -> Self {
        let color = color.into();
        Self::new(at, radius, light(color).with_w(color.alpha))
    }

    fn new(at: Vec2, radius: f32, color: Vec4) -> Self {
        let colors = [color.into(), [0.0; 4]];
        Self { colors, at: at.into(), radii: [radius; 2], softness: 1.0, ..Self::zeroed() }
    }

    /// It reaches from where it is to `end`.
    pub fn reaching(self, end: Vec2) -> Self {
        let span = (end - Vec2::from(self.at)) / 2.0;
        Self { at: (end - span).into(), span: span.into(), ..self }
    }

    /// Its edge fades over only this `share` of its radius.
    pub fn soft(self, share: f32) -> Self {
        Self { softness: share, ..self }
    }

    /// It is a ring, whose thickness is this `share` of its radius.
    pub fn ring(self, share: f32) -> Self {
        Self { hole: 1.0 - share, ..self }
    }

    /// It fades out over so many `seconds`.
    pub fn lasting(self, seconds: f32) -> Self {
        Self { life: seconds, ..self }
    }

    /// It begins so many `seconds` later.
    pub fn after(self, seconds: f32) -> Self {
        Self { born: self.born + seconds, ..self }
    }

    /// It swells and fades over and over by the ambient clock, from this `share` of the way through.
    pub fn repeating(self, seconds: f32, share: f32) -> Self {
        Self { life: seconds, born: share, repeats: 1.0, colors: [self.colors[0]; 2], ..self }
    }

    /// It goes this far in its life.
    pub fn moving(self, travel: Vec2) -> Self {
        Self { travel: travel.into(), ..self }
    }

    /// It starts fast and slows down, in its moving and its growing.
    pub fn slowing(self) -> Self {
        Self { drag: 1.0, ..self }
    }

    /// Midway through its life it is this far up the screen.
    pub fn arcing(self, height: f32) -> Self {
        Self { arc: height, ..self }
    }

    pub fn growing_to(self, radius: f32) -> Self {
        Self { radii: [self.radii[0], radius], ..self }
    }

    /// It ends as a glow of this colour.
    pub fn cooling_to(self, color: impl Into<LinearRgba>) -> Self {
        Self { colors: [self.colors[0], light(color.into()).into()], ..self }
    }

    /// It is this much brighter in a turret's light.
    pub fn reflecting(self, share: f32) -> Self {
        Self { reflectance: share, ..self }
    }

    /// So many `times` as bright. What is brighter than white blooms.
    pub fn emissive(self, times: f32) -> Self {
        let brighten =
            |[red, green, blue, alpha]: [f32; 4]| [red * times, green * times, blue * times, alpha];
        Self { colors: self.colors.map(brighten), ..self }
    }

    /// Whether it stays where it is, and at one size.
    pub fn is_still(&self) -> bool {
        self.travel == [0.0; 2] && self.radii[0] == self.radii[1]
    }

    /// When it is gone, by the effect clock.
    pub fn ends(&self) -> f32 {
        self.born + self.life
    }
}

fn light(color: LinearRgba) -> Vec4 {
    (color.to_vec3() * color.alpha).extend(0.0)
}

#[derive(Asset, TypePath, AsBindGroup, Clone)]
pub(super) struct ParticleMaterial {
    #[uniform(0)]
    pub stage: StageUniform,
    #[texture(1)]
    #[sampler(2)]
    pub light_buffer: Handle<Image>,
    #[storage(3, read_only)]
    pub instances: Handle<ShaderBuffer>,
}

impl Material2d for ParticleMaterial {
    shaders_from!("particles.wgsl");

    blended_by!(BlendState::PREMULTIPLIED_ALPHA_BLENDING);
}
