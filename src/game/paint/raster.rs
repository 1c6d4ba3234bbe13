//! Shades a canvas on the CPU, so that icons, thumbnails and the land's plants are drawn by the
//! same code as the field.

use bevy::{
    asset::RenderAssetUsages,
    prelude::*,
    render::render_resource::{Extent3d, TextureDimension, TextureFormat},
};

use super::canvas::Canvas;

/// A picture of part of the field.
pub struct Raster {
    pub area: Rect,
    pub size: UVec2,
    /// Row by row from the top. Linear, and premultiplied by their alpha.
    pub texels: Vec<Vec4>,
}

impl Raster {
    /// Clear. `texel` is about the side of one, in field units.
    pub fn new(area: Rect, texel: f32) -> Self {
        let size = (area.size() / texel).round().as_uvec2().max(UVec2::ONE);
        Self { area, size, texels: vec![Vec4::ZERO; size.element_product() as usize] }
    }

    /// In texels from the top-left corner.
    pub fn locate(&self, point: Vec2) -> Vec2 {
        vec2(point.x - self.area.min.x, self.area.max.y - point.y) / self.area.size()
            * self.size.as_vec2()
    }

    /// The point of the field at `spot`, which is in texels.
    pub fn point_at(&self, spot: Vec2) -> Vec2 {
        let from_corner = spot / self.size.as_vec2() * self.area.size();
        vec2(self.area.min.x + from_corner.x, self.area.max.y - from_corner.y)
    }

    pub fn draw(&mut self, canvas: &Canvas) {
        for triangle in canvas.indices.chunks_exact(3) {
            let corners = [0, 1, 2].map(|corner| triangle[corner] as usize);
            let [a, b, c] = corners.map(|index| self.locate(Vec3::from(canvas.places[index]).xy()));
            let twice_area = (b - a).perp_dot(c - a);
            if twice_area == 0.0 {
                continue;
            }
            let offsets = corners.map(|index| Vec2::from(canvas.offsets[index]));
            let colors = corners.map(|index| Vec4::from(canvas.colors[index]));
            let (shape, softness) = (canvas.shapes[corners[0]], canvas.places[corners[0]][2]);
            let low = a.min(b).min(c).as_uvec2();
            let high = a.max(b).max(c).ceil().as_uvec2().min(self.size);
            for y in low.y..high.y {
                for x in low.x..high.x {
                    // Off centre by a hair, so that no sample falls on an edge that two triangles share.
                    let sample = vec2(x as f32 + 0.5013, y as f32 + 0.5029);
                    let u = (c - b).perp_dot(sample - b) / twice_area;
                    let v = (a - c).perp_dot(sample - c) / twice_area;
                    let w = (b - a).perp_dot(sample - a) / twice_area;
                    if u >= 0.0 && v >= 0.0 && w >= 0.0 {
                        let offset = offsets[0] * u + offsets[1] * v + offsets[2] * w;
                        let color = colors[0] * u + colors[1] * v + colors[2] * w;
                        let alpha = color.w * coverage(shape, softness, offset);
                        let texel = &mut self.texels[(y * self.size.x + x) as usize];
                        *texel = texel.lerp(color.with_w(1.0), alpha);
                    }
                }
            }
        }
    }

    pub fn to_image(&self) -> Image {
        let straight =
            |texel: Vec4| LinearRgba::from_vec4((texel / texel.w.max(1e-6)).with_w(texel.w));
        let bytes =
            self.texels.iter().flat_map(|&texel| Srgba::from(straight(texel)).to_u8_array());
        Image::new(
            Extent3d { width: self.size.x, height: self.size.y, depth_or_array_layers: 1 },
            TextureDimension::D2,
            bytes.collect(),
            TextureFormat::Rgba8UnormSrgb,
            RenderAssetUsages::default(),
        )
    }
}

impl Canvas {
    /// The picture of `area`, at one texel to the canvas's pixel.
    pub fn rasterize(&self, area: Rect) -> Image {
        let mut raster = Raster::new(area, self.pixel);
        raster.draw(self);
        raster.to_image()
    }
}

/// The rule of ink.wgsl.
fn coverage([half_length, inner, outer]: [f32; 3], softness: f32, offset: Vec2) -> f32 {
    let distance = vec2((offset.x.abs() - half_length.max(0.0)).max(0.0), offset.y).length();
    let share = ((outer - distance).min(distance - inner) / softness / 1.2 + 0.5).clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}
