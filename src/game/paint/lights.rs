//! Builds the mesh of all lamplight, which is blended additively into the light buffer.
//!
//! Each texel of the light buffer holds a strength, a direction and a warmth. The direction and the
//! warmth are weighted by the strength, so that the sum of several lights gives their weighted
//! mean.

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
    rays::{RayPoint, reflected_rays, strip_indices},
};
use crate::{geometry::angle, vision::Reflection};

/// The extra brightness at the edge of a cone of light, as a fraction of its strength.
const RIM_BRIGHTNESS: f32 = 0.7;
/// Additive blending, which sums the lights.
const ADDITIVE: BlendComponent = BlendComponent {
    src_factor: BlendFactor::One,
    dst_factor: BlendFactor::One,
    operation: BlendOperation::Add,
};

pub(super) fn plugin(app: &mut App) {
    embedded_asset!(app, "lights.wgsl");
    app.add_plugins(Material2dPlugin::<LightMaterial>::default()).init_resource::<Lights>();
}

/// A hard-edged light that fills what an eye sees between the distances `inner` and `outer`.
#[derive(Clone, Copy)]
pub struct ConeLight {
    /// The distance from the eye at which the light starts, in field units.
    pub inner: f32,
    /// The distance from the eye at which the light ends, in field units.
    pub outer: f32,
    /// The brightness of the light. It is about 1 where a weapon can fire.
    pub strength: f32,
    /// The colour of the light, from -1 for white, through 0 for gold, to 1 for orange.
    pub warmth: f32,
    /// The distance between the concentric rings that pattern the light, or `None` for no rings.
    pub ring_spacing: Option<f32>,
}

/// A soft, round pool of light, as from a window or an explosion. It casts no shadows.
#[derive(Clone, Copy)]
pub struct LightPool {
    /// The centre of the pool on the field.
    pub at: Vec2,
    /// The radius, in field units.
    pub radius: f32,
    /// The brightness, on the same scale as [`ConeLight::strength`].
    pub strength: f32,
    /// The colour of the light, from -1 for white, through 0 for gold, to 1 for orange.
    pub warmth: f32,
}

/// The lights of one frame, gathered as the vertices of one mesh.
#[derive(Resource, Default)]
pub struct Lights {
    /// The size of one texel of the light buffer in field units, which is also the width of a hard
    /// edge.
    pub texel_size: f32,
    /// The vertex attributes, which `Vertex` in lights.wgsl describes.
    positions: Vec<[f32; 3]>,
    /// For each vertex, its light's inner and outer distances, and its rings per field unit.
    extents: Vec<[f32; 3]>,
    /// For each vertex, its offset from the light's source.
    offsets: Vec<[f32; 2]>,
    /// For each vertex, the strength, the warmth, and then 1 for a pool or 0 for a cone.
    emissions: Vec<[f32; 4]>,
    indices: Vec<u32>,
}

impl Lights {
    /// Creates an empty set of lights, for a light buffer with texels `texel_size` field units
    /// wide.
    pub fn with_texel_size(texel_size: f32) -> Self {
        Self { texel_size, ..default() }
    }

    /// Lights what an eye at `origin` sees directly. `outline` runs anticlockwise round that area.
    pub fn add_cone(&mut self, origin: Vec2, outline: &[Vec2], light: ConeLight) {
        let hole_radius = (light.inner - self.texel_size).max(0.0);
        let point = |position: Vec2| RayPoint { position, offset: position - origin };
        let rays = outline.iter().chain(outline.first());
        let rays = rays
            .map(|&end| [origin + (end - origin).clamp_length_max(hole_radius), end].map(point));
        self.add_strip(rays, light);
        self.feather_edge(&Vec::from_iter(outline.iter().copied().map(point)), light);
    }

    /// Lights what an eye sees in a mirror.
    pub fn add_reflected_cone(&mut self, reflection: &Reflection, light: ConeLight) {
        let rays = Vec::from_iter(reflected_rays(reflection, light.inner - self.texel_size));
        let (near, far) = (rays.iter().rev().map(|ray| ray[0]), rays.iter().map(|ray| ray[1]));
        self.feather_edge(&Vec::from_iter(far.chain(near)), light);
        self.add_strip(rays.into_iter(), light);
    }

    /// Adds a soft light, drawn as a hexagon round its radius.
    pub fn add_pool(&mut self, LightPool { at, radius, strength, warmth }: LightPool) {
        let first_vertex = self.positions.len() as u32;
        for offset in (0..6).map(|index| angle::direction(60.0 * index as f32) * 1.1 * radius) {
            let point = RayPoint { position: at + offset, offset };
            self.add_vertex(point, [-radius, radius, 0.0], [strength, warmth, 1.0, 0.0]);
        }
        self.indices.extend(
            (1..5).flat_map(|index| [first_vertex, first_vertex + index, first_vertex + index + 1]),
        );
    }

    /// Lights the space between each ray and the next. A ray is given as its near end and its far
    /// end.
    fn add_strip(&mut self, rays: impl Iterator<Item = [RayPoint; 2]>, light: ConeLight) {
        let first_vertex = self.positions.len() as u32;
        rays.flatten().for_each(|point| self.add_cone_vertex(point, light, 1.0));
        self.indices.extend(strip_indices(first_vertex..self.positions.len() as u32));
    }

    /// Adds a brighter rim inside an anticlockwise `outline`, and anti-aliases the edge by fading
    /// the light out across the texel that the outline runs through.
    fn feather_edge(&mut self, outline: &[RayPoint], light: ConeLight) {
        for (&from, &to) in outline.iter().zip(outline.iter().cycle().skip(1)) {
            let outward =
                -(to.position - from.position).perp().normalize_or_zero() * self.texel_size;
            // The far end has no rim, because another band may continue from there.
            let is_far_end =
                from.offset.length().min(to.offset.length()) > light.outer - self.texel_size;
            let rim = if is_far_end { 0.0 } else { RIM_BRIGHTNESS };
            // Each pair is a distance outward in texels, and the strength added there. Inside the
            // outline, the cone itself adds 1 more.
            let profile = [
                (-2.0, 0.0),
                (-0.5, rim),
                (0.0, rim / 2.0 - 0.5),
                (0.0, rim / 2.0 + 0.5),
                (0.5, 0.0),
            ];
            let first_vertex = self.positions.len() as u32;
            for (distance, coverage) in profile {
                for RayPoint { position, offset } in [from, to] {
                    let shift = outward * distance;
                    self.add_cone_vertex(
                        RayPoint { position: position + shift, offset: offset + shift },
                        light,
                        coverage,
                    );
                }
            }
            let quad_indices =
                [0, 2, 6].into_iter().flat_map(|quad| [0, 1, 3, 0, 3, 2].map(|index| quad + index));
            self.indices.extend(quad_indices.map(|index| first_vertex + index));
        }
    }

    /// Adds a vertex of a cone of light, with the light's strength multiplied by `coverage`.
    fn add_cone_vertex(&mut self, point: RayPoint, light: ConeLight, coverage: f32) {
        let ring_frequency = light.ring_spacing.map_or(0.0, f32::recip);
        let emission = [light.strength * coverage, light.warmth, 0.0, 0.0];
        self.add_vertex(point, [light.inner, light.outer, ring_frequency], emission);
    }

    /// Adds one vertex. `extent` and `emission` are as in `Vertex` in lights.wgsl.
    fn add_vertex(&mut self, point: RayPoint, extent: [f32; 3], emission: [f32; 4]) {
        self.positions.push(point.position.extend(self.texel_size).into());
        self.extents.push(extent);
        self.offsets.push(point.offset.into());
        self.emissions.push(emission);
    }

    /// Converts all the lights into one mesh, for lights.wgsl to draw.
    pub(super) fn into_mesh(mut self) -> Mesh {
        // The renderer cannot hold a mesh with no vertices.
        self.add_pool(LightPool { at: Vec2::ZERO, radius: 0.0, strength: 0.0, warmth: 0.0 });
        Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::RENDER_WORLD)
            .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, self.positions)
            .with_inserted_attribute(Mesh::ATTRIBUTE_NORMAL, self.extents)
            .with_inserted_attribute(Mesh::ATTRIBUTE_UV_0, self.offsets)
            .with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, self.emissions)
            .with_inserted_indices(Indices::U32(self.indices))
    }
}

/// The material that adds the mesh of [`Lights`] into the light buffer.
#[derive(Asset, TypePath, AsBindGroup, Clone)]
pub(super) struct LightMaterial {
    /// The sky's lighting, the part of the field that is drawn, and the size of a pixel.
    #[uniform(0)]
    pub stage: StageUniform,
}

impl Material2d for LightMaterial {
    shaders_from!("lights.wgsl");

    blended_by!(BlendState { color: ADDITIVE, alpha: ADDITIVE });
}
