//! Shapes, gathered as the triangles that ink.wgsl shades.

use bevy::{
    asset::RenderAssetUsages,
    mesh::{Indices, PrimitiveTopology},
    prelude::*,
};

use crate::{
    geometry::{Segment, angle},
    vision::Reflection,
};

/// An inner distance that leaves no hole, and an outer one that trims nothing.
const NO_HOLE: f32 = -1e6;
const NO_RIM: f32 = 1e6;
/// No dashed line has more dashes than this, however far the view is zoomed in.
const MAX_DASHES: f32 = 400.0;

/// Sizes are in field units.
pub struct Canvas {
    /// One pixel, as the panels count them, for what should keep its size on screen.
    pub pixel: f32,
    /// One physical pixel: the width of a sharp edge.
    pub softness: f32,
    places: Vec<[f32; 3]>,
    shapes: Vec<[f32; 3]>,
    offsets: Vec<[f32; 2]>,
    colors: Vec<[f32; 4]>,
    indices: Vec<u32>,
}

/// The part of a fan that is filled.
#[derive(Clone, Copy)]
pub struct Ring {
    pub inner: f32,
    pub outer: f32,
}

impl Default for Canvas {
    fn default() -> Self {
        Self::new(1.0, 1.0)
    }
}

impl Canvas {
    pub fn new(pixel: f32, softness: f32) -> Self {
        Self {
            pixel,
            softness,
            places: vec![],
            shapes: vec![],
            offsets: vec![],
            colors: vec![],
            indices: vec![],
        }
    }

    pub(super) fn into_mesh(mut self) -> Mesh {
        // The renderer cannot hold a mesh with no vertices.
        self.triangle([Vec2::ZERO; 3], Color::NONE);
        Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::RENDER_WORLD)
            .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, self.places)
            .with_inserted_attribute(Mesh::ATTRIBUTE_NORMAL, self.shapes)
            .with_inserted_attribute(Mesh::ATTRIBUTE_UV_0, self.offsets)
            .with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, self.colors)
            .with_inserted_indices(Indices::U32(self.indices))
    }

    #[inline]
    fn vertex(
        &mut self,
        at: Vec2,
        softness: f32,
        shape: [f32; 3],
        offset: Vec2,
        color: LinearRgba,
    ) -> u32 {
        self.places.push([at.x, at.y, softness]);
        self.shapes.push(shape);
        self.offsets.push(offset.into());
        self.colors.push(color.to_f32_array());
        self.places.len() as u32 - 1
    }

    /// All that is between `inner` and `outer` from `line`. Without `caps` it ends square.
    fn band(
        &mut self,
        line: Segment,
        [inner, outer]: [f32; 2],
        softness: f32,
        caps: bool,
        color: LinearRgba,
    ) {
        let (along, length) = (line.b - line.a).normalize_and_length();
        let reach = outer + 0.6 * softness;
        let half = Vec2::new(length / 2.0 + if caps { reach } else { 0.0 }, reach);
        let [a, b, c, d] = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)].map(|corner| {
            let offset = half * Vec2::from(corner);
            self.vertex(
                line.at(0.5) + along.rotate(offset),
                softness,
                [length / 2.0, inner, outer],
                offset,
                color,
            )
        });
        self.indices.extend([a, b, c, a, c, d]);
    }

    /// With round ends.
    pub fn line(&mut self, from: Vec2, to: Vec2, width: f32, color: impl Into<LinearRgba>) {
        self.band(
            Segment::new(from, to),
            [NO_HOLE, width / 2.0],
            self.softness,
            true,
            color.into(),
        );
    }

    /// Brightest on the line, and gone at `reach` from it.
    pub fn glow(&mut self, from: Vec2, to: Vec2, reach: f32, color: impl Into<LinearRgba>) {
        self.band(
            Segment::new(from, to),
            [NO_HOLE, reach * 0.3],
            reach * 7.0 / 6.0,
            true,
            color.into(),
        );
    }

    pub fn disc(&mut self, at: Vec2, radius: f32, color: impl Into<LinearRgba>) {
        self.line(at, at, 2.0 * radius, color);
    }

    /// A disc with a `hole`, in a single triangle: the cheapest shape, for fields of dots.
    #[inline]
    pub fn speck(&mut self, at: Vec2, radius: f32, hole: Option<f32>, color: LinearRgba) {
        let shape = [0.0, hole.unwrap_or(NO_HOLE), radius];
        for corner in [vec2(0.0, 2.0), vec2(-1.732, -1.0), vec2(1.732, -1.0)] {
            let offset = corner * (radius + 0.3 * self.softness);
            let index = self.vertex(at + offset, self.softness, shape, offset, color);
            self.indices.push(index);
        }
    }

    pub fn circle(&mut self, at: Vec2, radius: f32, width: f32, color: impl Into<LinearRgba>) {
        // A large one as a square would shade mostly its hole.
        if radius > 40.0 * self.pixel {
            return self.stroke(Segment::chain(&self.arc(at, radius, 0.0, 360.0)), width, color);
        }
        self.band(
            Segment::point(at),
            [radius - width / 2.0, radius + width / 2.0],
            self.softness,
            true,
            color.into(),
        );
    }

    /// Points along an arc, from `from` degrees through `width` more.
    pub fn arc(&self, at: Vec2, radius: f32, from: f32, width: f32) -> Vec<Vec2> {
        let steps = (width.abs() / 60.0 * (radius / self.pixel).sqrt()).ceil().clamp(2.0, 200.0);
        (0..=steps as u32)
            .map(|step| at + angle::direction(from + width * step as f32 / steps) * radius)
            .collect()
    }

    /// `corners`, less those that lie within a third of a pixel of the line without them. Slivers
    /// cost a software renderer several times their area.
    pub fn thin_out(&self, mut corners: Vec<Vec2>) -> Vec<Vec2> {
        let mut kept = Vec::with_capacity(corners.len());
        let mut anchor = 0;
        for (index, &corner) in corners.iter().enumerate().skip(2) {
            let chord = Segment::new(corners[anchor], corner);
            if corners[anchor + 1..index]
                .iter()
                .any(|&skipped| chord.distance(skipped) > self.softness / 3.0)
            {
                kept.push(corners[anchor]);
                anchor = index - 1;
            }
        }
        let last = corners.pop();
        kept.extend(corners.get(anchor).copied().into_iter().chain(last));
        kept
    }

    /// With square ends, so that a faint colour does not bead at the joints.
    pub fn stroke(
        &mut self,
        parts: impl IntoIterator<Item = Segment>,
        width: f32,
        color: impl Into<LinearRgba>,
    ) {
        let color = color.into();
        for part in parts {
            self.band(part, [NO_HOLE, width / 2.0], self.softness, false, color);
        }
    }

    /// With round ends and joints, for solid colours.
    pub fn trace(
        &mut self,
        parts: impl IntoIterator<Item = Segment>,
        width: f32,
        color: impl Into<LinearRgba>,
    ) {
        let color = color.into();
        parts.into_iter().for_each(|part| self.line(part.a, part.b, width, color));
    }

    /// `[dash, gap]` are in pixels, and carry on from part to part. A dash of 0 is a dot.
    pub fn dashes(
        &mut self,
        parts: impl IntoIterator<Item = Segment>,
        [dash, gap]: [f32; 2],
        width: f32,
        color: impl Into<LinearRgba>,
    ) {
        let (color, dash) = (color.into(), dash * self.pixel);
        let mut start = 0.0_f32;
        for part in parts {
            let (along, length) = (part.b - part.a).normalize_and_length();
            let period = (dash + gap * self.pixel).max(length / MAX_DASHES);
            while start < length {
                if start + dash >= 0.0 {
                    let line = Segment::new(
                        part.a + along * start.max(0.0),
                        part.a + along * (start + dash).min(length),
                    );
                    self.band(line, [NO_HOLE, width / 2.0], self.softness, dash == 0.0, color);
                }
                if start + dash > length {
                    break;
                }
                start += period;
            }
            start -= length;
        }
    }

    /// With a hard edge.
    fn triangle(&mut self, corners: [Vec2; 3], color: impl Into<LinearRgba> + Copy) {
        let indices = corners
            .map(|at| self.vertex(at, 1.0, [0.0, NO_HOLE, NO_RIM], Vec2::ZERO, color.into()));
        self.indices.extend(indices);
    }

    /// Any simple polygon. Its edge is hard, so it wants a stroke round it.
    pub fn polygon(&mut self, corners: &[Vec2], color: impl Into<LinearRgba>) {
        let (color, mut triangles) = (color.into(), Vec::<u32>::new());
        earcut::Earcut::new().earcut(corners.iter().map(Vec2::to_array), &[], &mut triangles);
        for triangle in triangles.chunks_exact(3) {
            self.triangle([0, 1, 2].map(|corner| corners[triangle[corner] as usize]), color);
        }
    }

    pub fn rectangle(&mut self, Rect { min, max }: Rect, color: Color) {
        self.triangle([min, vec2(max.x, min.y), max], color);
        self.triangle([min, max, vec2(min.x, max.y)], color);
    }

    /// The part within `ring` of a polygon that can all be seen from `hub`. The colour fades from
    /// `near` at the hub to `far` at the ring's outer edge.
    pub fn fan(
        &mut self,
        hub: Vec2,
        corners: &[Vec2],
        ring: Ring,
        [near, far]: [impl Into<LinearRgba>; 2],
    ) {
        let colors = [near.into(), far.into()];
        let vertex =
            |canvas: &mut Self, offset| canvas.ring_vertex(hub + offset, offset, ring, colors);
        let (first, count) = (self.places.len() as u32, corners.len() as u32);
        // The hole is left out, since even a pixel that is wholly clear must be shaded.
        let hole = ring.inner - self.softness;
        if hole > 0.0 {
            for (&at, index) in corners.iter().zip(0..) {
                let [a, b] =
                    [(at - hub).clamp_length_max(hole), at - hub].map(|end| vertex(self, end));
                let next = first + 2 * ((index + 1) % count);
                self.indices.extend([a, b, next + 1, a, next + 1, next]);
            }
        } else {
            let centre = vertex(self, Vec2::ZERO);
            for (&at, index) in corners.iter().zip(0..) {
                let corner = vertex(self, at - hub);
                self.indices.extend([centre, corner, first + 1 + (index + 1) % count]);
            }
        }
    }

    /// As [`Self::fan`], for light that has come by a mirror.
    pub fn sheaf(
        &mut self,
        reflection: &Reflection,
        ring: Ring,
        [near, far]: [impl Into<LinearRgba>; 2],
    ) {
        let (colors, first) = ([near.into(), far.into()], self.places.len() as u32);
        for ray in &reflection.0 {
            let length = ray.foot.distance(ray.end);
            for along in [(ring.inner - self.softness - ray.spent).clamp(0.0, length), length] {
                self.ring_vertex(
                    ray.foot + ray.ahead * along,
                    ray.ahead * (ray.spent + along),
                    ring,
                    colors,
                );
            }
        }
        for a in (first..self.places.len() as u32 - 2).step_by(2) {
            self.indices.extend([a, a + 1, a + 3, a, a + 3, a + 2]);
        }
    }

    /// `offset` is from the ring's centre.
    fn ring_vertex(
        &mut self,
        at: Vec2,
        offset: Vec2,
        ring: Ring,
        [near, far]: [LinearRgba; 2],
    ) -> u32 {
        let shape = [0.0, if ring.inner > 0.0 { ring.inner } else { NO_HOLE }, ring.outer];
        let share = if ring.outer > 0.0 { (offset.length() / ring.outer).min(1.0) } else { 0.0 };
        self.vertex(at, self.softness, shape, offset, near.mix(&far, share))
    }

    /// A small polygon that can all be seen from `hub`; cheaper than [`Self::polygon`].
    pub fn star(&mut self, hub: Vec2, corners: &[Vec2], color: impl Into<LinearRgba> + Copy) {
        self.fan(hub, corners, Ring { inner: 0.0, outer: NO_RIM }, [color; 2]);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn thinning_keeps_corners_and_stays_near_every_point() {
        let canvas = Canvas::default();
        let arc = (0..=90_u8).map(|degrees| angle::direction(degrees.into()) * 100.0);
        let sector: Vec<_> = [Vec2::ZERO].into_iter().chain(arc).collect();
        let thin = canvas.thin_out(sector.clone());
        assert!(thin.len() < 15 && [0, 1, 91].iter().all(|&index| thin.contains(&sector[index])));
        assert!(
            sector.iter().all(|&at| Segment::chain(&thin).any(|part| part.distance(at) < 0.34))
        );
        for count in 0..3 {
            assert_eq!(canvas.thin_out(sector[..count].to_vec()), sector[..count]);
        }
    }
}
