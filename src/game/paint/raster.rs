//! Shades a canvas on the CPU, so that icons and thumbnails are drawn by the same code as the field.

use bevy::{
    asset::RenderAssetUsages,
    prelude::*,
    render::render_resource::{Extent3d, TextureDimension, TextureFormat},
};

use super::canvas::Canvas;

impl Canvas {
    /// The picture of `area`, at one texel to the canvas's pixel.
    pub fn rasterize(&self, area: Rect) -> Image {
        let size = (area.size() / self.pixel).round().as_uvec2().max(UVec2::ONE);
        // Colours are premultiplied by their alpha until the end.
        let mut texels = vec![Vec4::ZERO; size.element_product() as usize];
        for triangle in self.indices.chunks_exact(3) {
            let corners = [0, 1, 2].map(|corner| triangle[corner] as usize);
            let [a, b, c] = corners.map(|index| {
                vec2(self.places[index][0] - area.min.x, area.max.y - self.places[index][1])
                    / self.pixel
            });
            let (low, high) =
                (a.min(b).min(c).as_uvec2(), a.max(b).max(c).ceil().as_uvec2().min(size));
            let twice_area = (b - a).perp_dot(c - a);
            for (x, y) in (low.y..high.y).flat_map(|y| (low.x..high.x).map(move |x| (x, y))) {
                // Off centre by a hair, so that no sample falls on an edge that two triangles share.
                let sample = vec2(x as f32 + 0.5013, y as f32 + 0.5029);
                let weights = vec3(
                    (c - b).perp_dot(sample - b),
                    (a - c).perp_dot(sample - c),
                    (b - a).perp_dot(sample - a),
                ) / twice_area;
                if weights.cmpge(Vec3::ZERO).all() && twice_area != 0.0 {
                    let offset: Vec2 = (0..3)
                        .map(|corner| Vec2::from(self.offsets[corners[corner]]) * weights[corner])
                        .sum();
                    let color: Vec4 = (0..3)
                        .map(|corner| Vec4::from(self.colors[corners[corner]]) * weights[corner])
                        .sum();
                    let alpha = color.w
                        * coverage(self.shapes[corners[0]], self.places[corners[0]][2], offset);
                    let texel = &mut texels[(y * size.x + x) as usize];
                    *texel = texel.lerp(color.with_w(1.0), alpha);
                }
            }
        }
        let straight =
            |texel: Vec4| LinearRgba::from_vec4((texel / texel.w.max(1e-6)).with_w(texel.w));
        let bytes = texels
            .into_iter()
            .flat_map(|texel| Srgba::from(straight(texel)).to_u8_array())
            .collect();
        let extent = Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 };
        Image::new(
            extent,
            TextureDimension::D2,
            bytes,
            TextureFormat::Rgba8UnormSrgb,
            RenderAssetUsages::default(),
        )
    }
}

/// The rule of ink.wgsl, without its stripes.
fn coverage([half_length, inner, outer]: [f32; 3], softness: f32, offset: Vec2) -> f32 {
    let distance = vec2((offset.x.abs() - half_length.max(0.0)).max(0.0), offset.y).length();
    let share = ((outer - distance).min(distance - inner) / softness / 1.2 + 0.5).clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}
