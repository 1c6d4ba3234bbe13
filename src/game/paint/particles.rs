//! Particles: glows, sparks, beams, smoke and weather. The shader moves and fades each particle by
//! the clock, so an effect is described only once, when it begins.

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

/// The particles of one frame. Within a list, later particles are drawn on top.
#[derive(Resource, Clone, Default)]
pub struct Particles {
    /// The particles that are drawn under the figures.
    pub ground: Vec<Particle>,
    /// The particles that are drawn over the figures.
    pub air: Vec<Particle>,
}

impl Particles {
    /// Copies the particles of `other` onto the ends of these lists, so that they are drawn on top.
    pub fn append(&mut self, other: &Self) {
        self.ground.extend_from_slice(&other.ground);
        self.air.extend_from_slice(&other.air);
    }
}

/// A soft disc, or a streak with round ends. Its memory layout matches `Particle` in
/// particles.wgsl. Build one by chaining methods: `Particle::glow(position, 9.0,
/// color).lasting(0.3).moving(travel)`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Particle {
    /// The premultiplied colours at the start and the end of its life. An alpha of 0 is purely
    /// additive.
    colors: [[f32; 4]; 2],
    /// Where the particle's centre starts on the field.
    position: [f32; 2],
    /// How far the particle moves over its lifetime.
    travel: [f32; 2],
    /// The offset from the centre of a streak to one end. It is zero for a disc.
    half_span: [f32; 2],
    /// The radius at the start and the end of its life.
    radii: [f32; 2],
    /// When the particle appears, by the effect clock. For a repeating particle, this is instead
    /// the fraction of its cycle at which it starts.
    start_time: f32,
    /// How long the particle lasts, in seconds. With 0, it never changes.
    lifetime: f32,
    /// How far up the screen the path bends, halfway along.
    arc_height: f32,
    /// 1 if movement and growth ease out, or 0 if they are linear.
    drag: f32,
    /// The fraction of the radius over which the edge fades out.
    softness: f32,
    /// The fraction of the radius that is empty, which makes the particle a ring.
    hole: f32,
    /// 1 if the particle loops on the ambient clock, and otherwise 0.
    repeats: f32,
    /// How much of the lamplight at its position is added to its colour.
    reflectance: f32,
}

impl Particle {
    /// Creates an additive glow that is brightest at its centre. The colour's alpha sets its
    /// strength.
    pub fn glow(position: Vec2, radius: f32, color: impl Into<LinearRgba>) -> Self {
        Self::new(position, radius, additive(color.into()))
    }

    /// Creates a particle that hides what is under it, like smoke or a stain.
    pub fn cloud(position: Vec2, radius: f32, color: impl Into<LinearRgba>) -> Self {
        let color = color.into();
        Self::new(position, radius, additive(color).with_w(color.alpha))
    }

    /// Creates a soft, still disc. `color` is premultiplied, and fades out if a lifetime is set.
    fn new(position: Vec2, radius: f32, color: Vec4) -> Self {
        let colors = [color.into(), [0.0; 4]];
        Self {
            colors,
            position: position.into(),
            radii: [radius; 2],
            softness: 1.0,
            ..Self::zeroed()
        }
    }

    /// Stretches the particle into a streak from its position to `end`.
    pub fn stretched_to(self, end: Vec2) -> Self {
        let half_span = (end - Vec2::from(self.position)) / 2.0;
        Self { position: (end - half_span).into(), half_span: half_span.into(), ..self }
    }

    /// Makes the edge fade over only the given `fraction` of the radius.
    pub fn with_softness(self, fraction: f32) -> Self {
        Self { softness: fraction, ..self }
    }

    /// Makes the particle a ring whose thickness is the given `fraction` of its radius.
    pub fn ring(self, fraction: f32) -> Self {
        Self { hole: 1.0 - fraction, ..self }
    }

    /// Makes the particle fade out over the given number of `seconds`.
    pub fn lasting(self, seconds: f32) -> Self {
        Self { lifetime: seconds, ..self }
    }

    /// Makes the particle appear the given number of `seconds` later.
    pub fn delayed_by(self, seconds: f32) -> Self {
        Self { start_time: self.start_time + seconds, ..self }
    }

    /// Makes the particle fade in and out in a loop of `seconds` on the ambient clock, starting at
    /// the given `fraction` of the loop.
    pub fn repeating(self, seconds: f32, fraction: f32) -> Self {
        Self {
            lifetime: seconds,
            start_time: fraction,
            repeats: 1.0,
            colors: [self.colors[0]; 2],
            ..self
        }
    }

    /// Makes the particle move by `travel` over its lifetime.
    pub fn moving(self, travel: Vec2) -> Self {
        Self { travel: travel.into(), ..self }
    }

    /// Makes the particle's movement and growth start fast and ease out.
    pub fn easing_out(self) -> Self {
        Self { drag: 1.0, ..self }
    }

    /// Bends the path into an arc that is `height` further up the screen halfway through its life.
    pub fn arcing(self, height: f32) -> Self {
        Self { arc_height: height, ..self }
    }

    /// Makes the particle grow or shrink to `radius` over its lifetime.
    pub fn growing_to(self, radius: f32) -> Self {
        Self { radii: [self.radii[0], radius], ..self }
    }

    /// Makes the particle end as an additive glow of the given `color`.
    pub fn cooling_to(self, color: impl Into<LinearRgba>) -> Self {
        Self { colors: [self.colors[0], additive(color.into()).into()], ..self }
    }

    /// Makes the particle brighter in a turret's light, by the given `fraction` of that light.
    pub fn reflecting(self, fraction: f32) -> Self {
        Self { reflectance: fraction, ..self }
    }

    /// Multiplies the particle's brightness by `factor`. Anything brighter than white blooms.
    pub fn emissive(self, factor: f32) -> Self {
        let brighten = |[red, green, blue, alpha]: [f32; 4]| {
            [red * factor, green * factor, blue * factor, alpha]
        };
        Self { colors: self.colors.map(brighten), ..self }
    }

    /// Returns whether the particle neither travels nor changes size.
    pub fn is_still(&self) -> bool {
        self.travel == [0.0; 2] && self.radii[0] == self.radii[1]
    }

    /// Returns the time at which the particle disappears, by the effect clock.
    pub fn end_time(&self) -> f32 {
        self.start_time + self.lifetime
    }
}

/// Premultiplies `color` and sets its alpha to 0, so that it blends additively.
fn additive(color: LinearRgba) -> Vec4 {
    (color.to_vec3() * color.alpha).extend(0.0)
}

/// The material that draws one list of particles from a storage buffer.
#[derive(Asset, TypePath, AsBindGroup, Clone)]
pub(super) struct ParticleMaterial {
    /// The lighting and the view.
    #[uniform(0)]
    pub stage: StageUniform,
    /// The texture in which the stage's lamplight is summed.
    #[texture(1)]
    #[sampler(2)]
    pub light_buffer: Handle<Image>,
    /// The [`Particle`]s to draw, in order.
    #[storage(3, read_only)]
    pub instances: Handle<ShaderBuffer>,
}

impl Material2d for ParticleMaterial {
    shaders_from!("particles.wgsl");

    blended_by!(BlendState::PREMULTIPLIED_ALPHA_BLENDING);
}
