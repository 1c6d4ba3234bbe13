//! Flat, anti-aliased shapes, gathered as triangles for overlay.wgsl to shade.

use bevy::{
    asset::RenderAssetUsages,
    mesh::{Indices, PrimitiveTopology},
    prelude::*,
};

use super::rays::{RayPoint, reflected_rays, strip_indices};
use crate::{
    geometry::{Segment, angle},
    vision::Reflection,
};

/// An inner distance that leaves no hole in a shape.
const NO_HOLE: f32 = -1e6;
/// An outer distance that trims nothing from a shape.
const NO_OUTER_LIMIT: f32 = 1e6;
/// The maximum number of dashes on one segment, however far the view is zoomed in.
const MAX_DASHES: f32 = 400.0;

/// A list of flat shapes that are drawn as one mesh. Sizes are in field units unless a method says
/// otherwise.
pub struct Canvas {
    /// The size of one logical pixel in field units, for shapes that keep their size on screen.
    pub pixel: f32,
    /// The width over which an edge is anti-aliased: one physical pixel, in field units.
    pub edge_width: f32,
    /// The vertex attributes, which `Vertex` in overlay.wgsl describes.
    positions: Vec<[f32; 3]>,
    /// For each vertex, half the length of its shape's segment, and the inner and outer distances
    /// from that segment between which the shape is filled.
    shapes: Vec<[f32; 3]>,
    /// For each vertex, its offset from the centre of its shape.
    offsets: Vec<[f32; 2]>,
    colors: Vec<[f32; 4]>,
    indices: Vec<u32>,
}

/// The range of distances from its centre within which a fan is filled.
#[derive(Clone, Copy)]
pub struct RadialRange {
    /// The radius of the unfilled hole in field units, or 0 for no hole.
    pub inner: f32,
    /// The outer radius, in field units.
    pub outer: f32,
}

impl Default for Canvas {
    fn default() -> Self {
        Self::new(1.0, 1.0)
    }
}

impl Canvas {
    /// Creates a blank canvas, given the sizes of a logical and a physical pixel in field units.
    pub fn new(pixel: f32, edge_width: f32) -> Self {
        Self {
            pixel,
            edge_width,
            positions: vec![],
            shapes: vec![],
            offsets: vec![],
            colors: vec![],
            indices: vec![],
        }
    }

    /// Converts all the shapes into one mesh, for overlay.wgsl to draw.
    pub(super) fn into_mesh(mut self) -> Mesh {
        // The renderer cannot hold a mesh with no vertices.
        self.triangle([Vec2::ZERO; 3], Color::NONE);
        Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::RENDER_WORLD)
            .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, self.positions)
            .with_inserted_attribute(Mesh::ATTRIBUTE_NORMAL, self.shapes)
            .with_inserted_attribute(Mesh::ATTRIBUTE_UV_0, self.offsets)
            .with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, self.colors)
            .with_inserted_indices(Indices::U32(self.indices))
    }

    /// Adds a vertex and returns its index.
    #[inline]
    fn add_vertex(
        &mut self,
        position: Vec2,
        edge_width: f32,
        shape: [f32; 3],
        offset: Vec2,
        color: LinearRgba,
    ) -> u32 {
        self.positions.push([position.x, position.y, edge_width]);
        self.shapes.push(shape);
        self.offsets.push(offset.into());
        self.colors.push(color.to_f32_array());
        self.positions.len() as u32 - 1
    }

    /// Fills every point whose distance from `line` is between `inner` and `outer`. The ends are
    /// round if `has_round_caps`, and otherwise square.
    fn distance_band(
        &mut self,
        line: Segment,
        [inner, outer]: [f32; 2],
        edge_width: f32,
        has_round_caps: bool,
        color: LinearRgba,
    ) {
        let (direction, length) = (line.b - line.a).normalize_and_length();
        let extent = outer + 0.6 * edge_width;
        let half_size = Vec2::new(length / 2.0 + if has_round_caps { extent } else { 0.0 }, extent);
        let [a, b, c, d] = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)].map(|corner| {
            let offset = half_size * Vec2::from(corner);
            self.add_vertex(
                line.point_at(0.5) + direction.rotate(offset),
                edge_width,
                [length / 2.0, inner, outer],
                offset,
                color,
            )
        });
        self.indices.extend([a, b, c, a, c, d]);
    }

    /// Draws a line with round ends.
    pub fn line(&mut self, from: Vec2, to: Vec2, width: f32, color: impl Into<LinearRgba>) {
        self.distance_band(
            Segment::new(from, to),
            [NO_HOLE, width / 2.0],
            self.edge_width,
            true,
            color.into(),
        );
    }

    /// Draws a glow that is brightest on the line and fades to nothing at `radius` from it.
    pub fn glow(&mut self, from: Vec2, to: Vec2, radius: f32, color: impl Into<LinearRgba>) {
        self.distance_band(
            Segment::new(from, to),
            [NO_HOLE, radius * 0.3],
            radius * 7.0 / 6.0,
            true,
            color.into(),
        );
    }

    /// Draws a filled circle.
    pub fn disc(&mut self, position: Vec2, radius: f32, color: impl Into<LinearRgba>) {
        self.line(position, position, 2.0 * radius, color);
    }

    /// Draws a disc as a single triangle, optionally with a hole in it. This is the cheapest shape,
    /// for drawing many dots.
    #[inline]
    pub fn speck(
        &mut self,
        position: Vec2,
        radius: f32,
        hole_radius: Option<f32>,
        color: LinearRgba,
    ) {
        let shape = [0.0, hole_radius.unwrap_or(NO_HOLE), radius];
        for corner in [vec2(0.0, 2.0), vec2(-1.732, -1.0), vec2(1.732, -1.0)] {
            let offset = corner * (radius + 0.3 * self.edge_width);
            let index = self.add_vertex(position + offset, self.edge_width, shape, offset, color);
            self.indices.push(index);
        }
    }

    /// Draws the outline of a circle, as a line of the given `width`.
    pub fn circle(
        &mut self,
        position: Vec2,
        radius: f32,
        width: f32,
        color: impl Into<LinearRgba>,
    ) {
        // A large circle is drawn as segments, because one quad would mostly shade its hole.
        if radius > 40.0 * self.pixel {
            return self.stroke(
                Segment::polyline(&self.arc_points(position, radius, 0.0, 360.0)),
                width,
                color,
            );
        }
        self.distance_band(
            Segment::point(position),
            [radius - width / 2.0, radius + width / 2.0],
            self.edge_width,
            true,
            color.into(),
        );
    }

    /// Returns points along an arc that starts at the angle `from` and turns through `sweep`, both
    /// in degrees. It draws nothing.
    pub fn arc_points(&self, position: Vec2, radius: f32, from: f32, sweep: f32) -> Vec<Vec2> {
        let steps = (sweep.abs() / 60.0 * (radius / self.pixel).sqrt()).ceil().clamp(2.0, 200.0);
        (0..=steps as u32)
            .map(|step| position + angle::direction(from + sweep * step as f32 / steps) * radius)
            .collect()
    }

    /// Returns `corners` without those that lie within a third of a physical pixel of the
    /// simplified line. Thin triangles cost a software renderer several times their area.
    pub fn simplify_polyline(&self, mut corners: Vec<Vec2>) -> Vec<Vec2> {
        let mut kept = Vec::with_capacity(corners.len());
        let mut anchor = 0;
        for (index, &corner) in corners.iter().enumerate().skip(2) {
            let chord = Segment::new(corners[anchor], corner);
            if corners[anchor + 1..index]
                .iter()
                .any(|&skipped| chord.distance(skipped) > self.edge_width / 3.0)
            {
                kept.push(corners[anchor]);
                anchor = index - 1;
            }
        }
        let last = corners.pop();
        kept.extend(corners.get(anchor).copied().into_iter().chain(last));
        kept
    }

    /// Draws `segments` with square ends, so that a translucent colour is not doubled where they
    /// join.
    pub fn stroke(
        &mut self,
        segments: impl IntoIterator<Item = Segment>,
        width: f32,
        color: impl Into<LinearRgba>,
    ) {
        let color = color.into();
        for segment in segments {
            self.distance_band(segment, [NO_HOLE, width / 2.0], self.edge_width, false, color);
        }
    }

    /// Draws `segments` with round ends and joints, which suits opaque colours.
    pub fn stroke_rounded(
        &mut self,
        segments: impl IntoIterator<Item = Segment>,
        width: f32,
        color: impl Into<LinearRgba>,
    ) {
        let color = color.into();
        segments.into_iter().for_each(|segment| self.line(segment.a, segment.b, width, color));
    }

    /// Draws `segments` as a dashed line whose pattern continues from one segment to the next.
    /// `dash` and `gap` are lengths in pixels, and a `dash` of 0 draws dots.
    pub fn dashes(
        &mut self,
        segments: impl IntoIterator<Item = Segment>,
        [dash, gap]: [f32; 2],
        width: f32,
        color: impl Into<LinearRgba>,
    ) {
        let (color, dash) = (color.into(), dash * self.pixel);
        let mut start = 0.0_f32;
        for segment in segments {
            let (direction, length) = (segment.b - segment.a).normalize_and_length();
            let period = (dash + gap * self.pixel).max(length / MAX_DASHES);
            while start < length {
                if start + dash >= 0.0 {
                    let line = Segment::new(
                        segment.a + direction * start.max(0.0),
                        segment.a + direction * (start + dash).min(length),
                    );
                    self.distance_band(
                        line,
                        [NO_HOLE, width / 2.0],
                        self.edge_width,
                        dash == 0.0,
                        color,
                    );
                }
                if start + dash > length {
                    break;
                }
                start += period;
            }
            start -= length;
        }
    }

    /// Fills a triangle, without anti-aliasing.
    fn triangle(&mut self, corners: [Vec2; 3], color: impl Into<LinearRgba> + Copy) {
        let indices = corners.map(|corner| {
            self.add_vertex(corner, 1.0, [0.0, NO_HOLE, NO_OUTER_LIMIT], Vec2::ZERO, color.into())
        });
        self.indices.extend(indices);
    }

    /// Fills any simple polygon. Its edge is not anti-aliased, so it looks best with a stroke round
    /// it.
    pub fn polygon(&mut self, corners: &[Vec2], color: impl Into<LinearRgba>) {
        let (color, mut triangles) = (color.into(), Vec::<u32>::new());
        earcut::Earcut::new().earcut(corners.iter().map(Vec2::to_array), &[], &mut triangles);
        for triangle in triangles.chunks_exact(3) {
            self.triangle([0, 1, 2].map(|corner| corners[triangle[corner] as usize]), color);
        }
    }

    /// Fills a rectangle, without anti-aliasing.
    pub fn rectangle(&mut self, Rect { min, max }: Rect, color: Color) {
        self.triangle([min, vec2(max.x, min.y), max], color);
        self.triangle([min, max, vec2(min.x, max.y)], color);
    }

    /// Fills the part of a polygon that is within `ring`. The whole polygon must be visible from
    /// `centre`. The colour fades from `near` at the centre to `far` at the ring's outer edge.
    pub fn fan(
        &mut self,
        centre: Vec2,
        corners: &[Vec2],
        ring: RadialRange,
        [near, far]: [impl Into<LinearRgba>; 2],
    ) {
        let colors = [near.into(), far.into()];
        // The hole gets no triangles, because even a transparent pixel costs time to shade.
        let hole_radius = ring.inner - self.edge_width;
        let point = |offset: Vec2| RayPoint { position: centre + offset, offset };
        if hole_radius > 0.0 {
            let offsets = corners.iter().chain(corners.first()).map(|&corner| corner - centre);
            let rays =
                offsets.map(|offset| [offset.clamp_length_max(hole_radius), offset].map(point));
            return self.strip(rays, ring, colors);
        }
        let centre_vertex = self.add_fan_vertex(point(Vec2::ZERO), ring, colors);
        for (&corner, index) in corners.iter().zip(0..) {
            let vertex = self.add_fan_vertex(point(corner - centre), ring, colors);
            self.indices.extend([
                centre_vertex,
                vertex,
                centre_vertex + 1 + (index + 1) % corners.len() as u32,
            ]);
        }
    }

    /// Fills the part of `reflection` that is within `ring`, with the gradient of [`Self::fan`].
    pub fn reflected_cone(
        &mut self,
        reflection: &Reflection,
        ring: RadialRange,
        [near, far]: [impl Into<LinearRgba>; 2],
    ) {
        let rays = reflected_rays(reflection, ring.inner - self.edge_width);
        self.strip(rays, ring, [near.into(), far.into()]);
    }

    /// Fills the space between each ray and the next, clipped to `ring`.
    fn strip(
        &mut self,
        rays: impl Iterator<Item = [RayPoint; 2]>,
        ring: RadialRange,
        colors: [LinearRgba; 2],
    ) {
        let first_vertex = self.positions.len() as u32;
        for point in rays.flatten() {
            self.add_fan_vertex(point, ring, colors);
        }
        self.indices.extend(strip_indices(first_vertex..self.positions.len() as u32));
    }

    /// Adds a vertex of a fan and returns its index. The point's offset is measured from the centre
    /// of `ring`.
    fn add_fan_vertex(
        &mut self,
        RayPoint { position, offset }: RayPoint,
        ring: RadialRange,
        [near, far]: [LinearRgba; 2],
    ) -> u32 {
        let shape = [0.0, if ring.inner > 0.0 { ring.inner } else { NO_HOLE }, ring.outer];
        let fraction = if ring.outer > 0.0 { (offset.length() / ring.outer).min(1.0) } else { 0.0 };
        self.add_vertex(position, self.edge_width, shape, offset, near.mix(&far, fraction))
    }

    /// Fills a polygon, all of which must be visible from `centre`. This is cheaper than
    /// [`Self::polygon`].
    pub fn star_shaped_polygon(
        &mut self,
        centre: Vec2,
        corners: &[Vec2],
        color: impl Into<LinearRgba> + Copy,
    ) {
        self.fan(centre, corners, RadialRange { inner: 0.0, outer: NO_OUTER_LIMIT }, [color; 2]);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn simplifying_keeps_corners_and_stays_near_every_point() {
        let canvas = Canvas::default();
        let arc = (0..=90_u8).map(|degrees| angle::direction(degrees.into()) * 100.0);
        let sector: Vec<_> = [Vec2::ZERO].into_iter().chain(arc).collect();
        let simplified = canvas.simplify_polyline(sector.clone());
        assert!(
            simplified.len() < 15
                && [0, 1, 91].iter().all(|&index| simplified.contains(&sector[index]))
        );
        assert!(sector.iter().all(|&point| {
            Segment::polyline(&simplified).any(|segment| segment.distance(point) < 0.34)
        }));
        for count in 0..3 {
            assert_eq!(canvas.simplify_polyline(sector[..count].to_vec()), sector[..count]);
        }
    }
}
