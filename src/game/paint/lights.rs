//! The shapes of all lamplight, which are added together in the light buffer.
//!
//! Each texel of that buffer holds a strength, a direction and a warmth. The last two are weighted by
//! the strength, so that the sum of several lights is still meaningful.

use bevy::{
    asset::{RenderAssetUsages, embedded_asset},
    mesh::{Indices, PrimitiveTopology},
    prelude::*,
    render::render_resource::{
        AsBindGroup, BlendComponent, BlendFactor, BlendOperation, BlendState,
    },
    sprite_render::{Material2d, Material2dPlugin},
};

use super::{
    lighting::StageUniform,
    material::{blended_by, shaders_from},
};
use crate::{geometry::angle, vision::Reflection};

/// How much brighter a beam is at its very edge.
const RIM: f32 = 0.7;
const SUM: BlendComponent = BlendComponent {
    src_factor: BlendFactor::One,
    dst_factor: BlendFactor::One,
    operation: BlendOperation::Add,
};

pub(super) fn plugin(app: &mut App) {
    embedded_asset!(app, "lights.wgsl");
    app.add_plugins(Material2dPlugin::<LightMaterial>::default()).init_resource::<Lights>();
}

/// Light with a hard edge, which shows what an eye sees between two distances.
#[derive(Clone, Copy)]
pub struct Beam {
    pub inner: f32,
    pub outer: f32,
    /// About 1 for a weapon's reach.
    pub strength: f32,
    /// From -1 for white, through 0 for gold, to 1 for orange.
    pub warmth: f32,
    /// It comes in rings this far apart.
    pub rings: Option<f32>,
}

/// A soft pool of light, as from a window or a blast. It casts no shadows.
#[derive(Clone, Copy)]
pub struct Pool {
    pub at: Vec2,
    pub radius: f32,
    pub strength: f32,
    pub warmth: f32,
}

/// The lights of one frame.
#[derive(Resource, Default)]
pub struct Lights {
    /// Field units in one texel of the light buffer, which is how wide a beam's edge is.
    pub texel: f32,
    /// These are laid out as lights.wgsl describes.
    places: Vec<[f32; 3]>,
    extents: Vec<[f32; 3]>,
    offsets: Vec<[f32; 2]>,
    powers: Vec<[f32; 4]>,
    indices: Vec<u32>,
}

/// A corner of a beam's outline.
#[derive(Clone, Copy)]
struct Corner {
    at: Vec2,
    /// From the eye or, past a mirror, from the eye's image in it.
    offset: Vec2,
}

impl Lights {
    pub fn with_texel(texel: f32) -> Self {
        Self { texel, ..default() }
    }

    /// `outline` runs anticlockwise round what an eye at `hub` sees directly.
    pub fn fan(&mut self, hub: Vec2, outline: &[Vec2], beam: Beam) {
        let hole = (beam.inner - self.texel).max(0.0);
        let corner = |at: Vec2| Corner { at, offset: at - hub };
        let rays = outline.iter().chain(outline.first());
        let rays = rays.map(|&end| [hub + (end - hub).clamp_length_max(hole), end].map(corner));
        self.strip(rays, beam);
        self.feather(&Vec::from_iter(outline.iter().copied().map(corner)), beam);
    }

    /// The same for light that has come by a mirror.
    pub fn sheaf(&mut self, reflection: &Reflection, beam: Beam) {
        let rays = reflection.0.iter().map(|ray| {
            let length = ray.foot.distance(ray.end);
            [(beam.inner - self.texel - ray.spent).clamp(0.0, length), length].map(|along| Corner {
                at: ray.foot + ray.ahead * along,
                offset: ray.ahead * (ray.spent + along),
            })
        });
        let rays = Vec::from_iter(rays);
        let (near, far) = (rays.iter().rev().map(|ray| ray[0]), rays.iter().map(|ray| ray[1]));
        self.feather(&Vec::from_iter(far.chain(near)), beam);
        self.strip(rays.into_iter(), beam);
    }

    pub fn pool(&mut self, Pool { at, radius, strength, warmth }: Pool) {
        let first = self.places.len() as u32;
        for offset in (0..6).map(|nth| angle::direction(60.0 * nth as f32) * 1.1 * radius) {
            let corner = Corner { at: at + offset, offset };
            self.vertex(corner, [-radius, radius, 0.0], [strength, warmth, 1.0, 0.0]);
        }
        self.indices.extend((1..5).flat_map(|nth| [first, first + nth, first + nth + 1]));
    }

    /// Fills the space between each ray and the next. A ray is its near end and its far end.
    fn strip(&mut self, rays: impl Iterator<Item = [Corner; 2]>, beam: Beam) {
        let first = self.places.len() as u32;
        rays.flatten().for_each(|corner| self.beam_vertex(corner, beam, 1.0));
        for near in (first..(self.places.len() as u32).saturating_sub(2)).step_by(2) {
            self.indices.extend([near, near + 1, near + 3, near, near + 3, near + 2]);
        }
    }

    /// Gives an anticlockwise `outline` a brighter rim, and fades the light out over the one texel that the
    /// outline runs through, so that its edge is smooth.
    fn feather(&mut self, outline: &[Corner], beam: Beam) {
        for (&from, &to) in outline.iter().zip(outline.iter().cycle().skip(1)) {
            let outward = -(to.at - from.at).perp().normalize_or_zero() * self.texel;
            // The far end has none, since another band may carry on from there.
            let is_far_end = from.offset.length().min(to.offset.length()) > beam.outer - self.texel;
            let rim = if is_far_end { 0.0 } else { RIM };
            // What is added at each distance outward, in texels. Inside, the beam itself adds 1 more.
            let profile = [
                (-2.0, 0.0),
                (-0.5, rim),
                (0.0, rim / 2.0 - 0.5),
                (0.0, rim / 2.0 + 0.5),
                (0.5, 0.0),
            ];
            let first = self.places.len() as u32;
            for (distance, coverage) in profile {
                for Corner { at, offset } in [from, to] {
                    let shift = outward * distance;
                    self.beam_vertex(
                        Corner { at: at + shift, offset: offset + shift },
                        beam,
                        coverage,
                    );
                }
            }
            let steps =
                [0, 2, 6].into_iter().flat_map(|step| [0, 1, 3, 0, 3, 2].map(|nth| step + nth));
            self.indices.extend(steps.map(|nth| first + nth));
        }
    }

    fn beam_vertex(&mut self, corner: Corner, beam: Beam, coverage: f32) {
        let rings = beam.rings.map_or(0.0, f32::recip);
        let power = [beam.strength * coverage, beam.warmth, 0.0, 0.0];
        self.vertex(corner, [beam.inner, beam.outer, rings], power);
    }

    fn vertex(&mut self, corner: Corner, extent: [f32; 3], power: [f32; 4]) {
        self.places.push(corner.at.extend(self.texel).into());
        self.extents.push(extent);
        self.offsets.push(corner.offset.into());
        self.powers.push(power);
    }

    pub(super) fn into_mesh(mut self) -> Mesh {
        // The renderer cannot hold a mesh with no vertices.
        self.pool(Pool { at: Vec2::ZERO, radius: 0.0, strength: 0.0, warmth: 0.0 });
        Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::RENDER_WORLD)
            .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, self.places)
            .with_inserted_attribute(Mesh::ATTRIBUTE_NORMAL, self.extents)
            .with_inserted_attribute(Mesh::ATTRIBUTE_UV_0, self.offsets)
            .with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, self.powers)
            .with_inserted_indices(Indices::U32(self.indices))
    }
}

#[derive(Asset, TypePath, AsBindGroup, Clone)]
pub(super) struct LightMaterial {
    #[uniform(0)]
    pub stage: StageUniform,
}

impl Material2d for LightMaterial {
    shaders_from!("lights.wgsl");

    blended_by!(BlendState { color: SUM, alpha: SUM });
}
