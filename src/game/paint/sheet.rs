//! Bakes sprite sheets. A sheet shows one model facing each direction, in each frame of its
//! animation.
//!
//! Only the directions from south, through east, to north are stored. The shader mirrors them for
//! the rest.

use bevy::prelude::*;

use super::material::{to_bytes, to_stored_color, to_unsigned};
use crate::game::sculpt::{
    DepthBuffer, HEIGHT_SHEAR, Model, TexelGrid, UnitModel, noise::smoothstep,
};

/// The width of every sheet, in texels. Because they share a width, an atlas simply stacks them.
pub(super) const WIDTH: u32 = 2048;
/// A sheet has about this many texels for each pixel that it is shown at, which keeps it sharp.
const OVERSAMPLING: f32 = 1.45;
/// The bounds of the drop shadow under a model, in model units. Every cell has room for it.
const SHADOW_BOUNDS: Rect = Rect { min: vec2(-1.3, -1.0), max: vec2(1.3, 0.8) };

/// Identifies a sprite sheet, and holds all that is needed to bake it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct SheetKey {
    pub model: UnitModel,
    /// The level of detail. Each step multiplies the resolution by the square root of 2.
    pub detail: u8,
    /// For a still picture, the index of the only direction to bake.
    pub only_direction: Option<u8>,
}

/// How a sheet's cells are laid out.
#[derive(Clone, Copy, Default)]
pub(super) struct SheetLayout {
    /// The number of texels in one unit of the model.
    pub resolution: f32,
    /// The size of one cell, in texels.
    pub cell: UVec2,
    /// The distance in texels from the bottom of a cell to the model's origin, which is centred
    /// horizontally.
    pub baseline: f32,
    /// The number of directions in a full turn, including those that are mirrored.
    pub directions: u32,
    /// The number of animation frames for each direction.
    pub frames: u32,
}

/// A baked sprite sheet, as the texels of its two textures.
pub(super) struct Sheet {
    pub layout: SheetLayout,
    /// The colour of each texel. Its alpha is 1 on the model, 0.5 on the outline and 0 outside.
    pub colors: Vec<[u8; 4]>,
    /// The surface at each texel: the x and y of its normal, its tint and its glow.
    pub surfaces: Vec<[u8; 4]>,
}

impl SheetKey {
    /// Returns the key for `model` when one of its units is shown at the size of `pixels_per_unit`
    /// physical pixels.
    pub fn new(model: UnitModel, pixels_per_unit: f32) -> Self {
        // An animated sheet has many more cells, so its detail has a lower limit.
        let max_detail = if model.frame_count() > 1 { 11.0 } else { 13.0 };
        let detail =
            (2.0 * ops::log2(pixels_per_unit * OVERSAMPLING)).round().clamp(3.0, max_detail) as u8;
        Self { model, detail, only_direction: None }
    }

    /// Returns the key with its detail limited to `detail`.
    pub fn with_max_detail(self, detail: u8) -> Self {
        Self { detail: self.detail.min(detail), ..self }
    }

    /// Returns the key of a sheet with a single cell, which faces the direction nearest to
    /// `degrees`.
    pub fn facing_only(self, degrees: f32) -> Self {
        let directions = self.model.direction_count() as f32;
        let nearest = (degrees / 360.0 * directions).round().rem_euclid(directions);
        Self { only_direction: Some(nearest as u8), ..self }
    }

    /// Builds the posed model for each cell of the sheet, in order.
    fn poses(self) -> Vec<Model> {
        let (model, frames) = (self.model, self.model.frame_count());
        let degrees_per_direction = 360.0 / model.direction_count() as f32;
        match (self.only_direction, model.direction_count()) {
            (Some(direction), _) => {
                vec![model.build(f32::from(direction) * degrees_per_direction, 0.15)]
            }
            (None, 1) => vec![model.build(0.0, 0.0)],
            (None, directions) => (0..(directions / 2 + 1) * frames)
                .map(|cell| {
                    let degrees = (cell / frames) as f32 * degrees_per_direction - 90.0;
                    model.build(degrees, (cell % frames) as f32 / frames as f32)
                })
                .collect(),
        }
    }

    /// Returns the sheet's layout without baking it. This still builds every pose, to measure it.
    pub fn layout(self) -> SheetLayout {
        self.layout_for(&self.poses())
    }

    /// Returns a layout whose cells are large enough for each of `poses`.
    fn layout_for(self, poses: &[Model]) -> SheetLayout {
        let resolution = ops::exp2(f32::from(self.detail) / 2.0);
        let bounds =
            poses.iter().map(projected_bounds).fold(SHADOW_BOUNDS, |all, pose| all.union(pose));
        let padding = outline_width(resolution) + 1.0;
        let half_width = (bounds.max.x.max(-bounds.min.x) * resolution + padding).ceil();
        let [baseline, above] =
            [-bounds.min.y, bounds.max.y].map(|extent| (extent * resolution + padding).ceil());
        let cell = vec2(2.0 * half_width, baseline + above).as_uvec2();
        let (directions, frames) = match self.only_direction {
            Some(_) => (1, 1),
            None => (self.model.direction_count(), self.model.frame_count()),
        };
        SheetLayout { resolution, cell, baseline, directions, frames }
    }

    /// Rasterises every pose into a new sheet.
    pub fn bake(self) -> Sheet {
        let poses = self.poses();
        let layout = self.layout_for(&poses);
        let blank = to_bytes(Vec4::from((to_unsigned(Vec2::ZERO), Vec2::ZERO)));
        let count = (WIDTH * layout.height()) as usize;
        let mut sheet = Sheet { layout, colors: vec![[0; 4]; count], surfaces: vec![blank; count] };
        for (model, index) in poses.iter().zip(0..) {
            sheet.draw_cell(
                model,
                uvec2(index % layout.columns(), index / layout.columns()) * layout.cell,
            );
        }
        sheet
    }
}

/// Returns the bounding box of `model` as it is projected on the screen.
pub(super) fn projected_bounds(model: &Model) -> Rect {
    model.solids.iter().fold(Rect::EMPTY, |all, solid| all.union(solid.bounds(HEIGHT_SHEAR)))
}

/// Returns the width in texels of the outline round a sprite of the given `resolution`.
fn outline_width(resolution: f32) -> f32 {
    (0.11 * resolution).clamp(0.9, 1.15 + 0.022 * resolution)
}

impl SheetLayout {
    /// Returns the number of cells that fit across the sheet.
    pub fn columns(&self) -> u32 {
        WIDTH / self.cell.x
    }

    /// Returns the height of the whole sheet, in texels.
    pub fn height(&self) -> u32 {
        ((self.directions / 2 + 1) * self.frames).div_ceil(self.columns()) * self.cell.y
    }
}

impl Sheet {
    /// Draws `model` and its outline into the cell whose top-left texel is `corner`. Each texel is
    /// the mean of four samples.
    fn draw_cell(&mut self, model: &Model, corner: UVec2) {
        let SheetLayout { resolution, cell, baseline, .. } = self.layout;
        let top_left = vec2(cell.x as f32 / -2.0, cell.y as f32 - baseline) / resolution;
        let grid = TexelGrid { top_left, cell_size: resolution.recip(), size: cell };
        let mut buffer = DepthBuffer::new(grid.subdivided(2), HEIGHT_SHEAR, f32::MIN);
        buffer.draw(&model.solids);

        let mut coverage = vec![0.0; grid.cell_count()];
        for texel in grid.cells() {
            let (mut color, mut attributes, mut count) = (Vec3A::ZERO, Vec4::ZERO, 0.0);
            for subsample in [uvec2(0, 0), uvec2(1, 0), uvec2(0, 1), uvec2(1, 1)] {
                let Some((solid, point)) = buffer.visible_solid(2 * texel + subsample) else {
                    continue;
                };
                let (sample, surface) = (solid.sample(point), &solid.surface);
                let shade = ambient_occlusion(&buffer, 2 * texel + subsample, resolution);
                color += sample.color * shade.lerp(1.0, surface.glow);
                attributes += vec4(sample.normal.x, sample.normal.y, surface.tint, surface.glow);
                count += 1.0;
            }
            if count > 0.0 {
                let (index, attributes) = (self.index(corner + texel), attributes / count);
                self.colors[index] = to_bytes(to_stored_color(color / count).extend(0.0));
                self.surfaces[index] =
                    to_bytes(Vec4::from((to_unsigned(attributes.xy()), attributes.zw())));
                coverage[grid.index(texel)] = count / 4.0;
            }
        }

        let (distances, width) = (distance_transform(&coverage, cell), outline_width(resolution));
        for texel in grid.cells() {
            let (index, cell_index) = (self.index(corner + texel), grid.index(texel));
            let outline = (width + 1.0 - distances[cell_index]).clamp(0.0, 1.0);
            self.colors[index][3] = (127.5 * (outline + coverage[cell_index]) + 0.5) as u8;
        }
    }

    /// Returns the index in `colors` and `surfaces` of the texel at the given column and row.
    fn index(&self, texel: UVec2) -> usize {
        (texel.y * WIDTH + texel.x) as usize
    }
}

/// Returns a brightness factor for `sample`, which is less than 1 where a nearer part of the model
/// is close by. This draws a dark line between overlapping parts.
fn ambient_occlusion(buffer: &DepthBuffer, sample: UVec2, resolution: f32) -> f32 {
    let (grid, radius) = (&buffer.grid, (0.2 * resolution) as u32 + 1);
    let height_at = |cell: UVec2| buffer.heights[grid.index(cell.min(grid.size - 1))];
    let mut highest = f32::MIN;
    for step in [UVec2::X * radius, UVec2::Y * radius] {
        highest = highest.max(height_at(sample + step)).max(height_at(sample.saturating_sub(step)));
    }
    1.0 - 0.6 * smoothstep(0.16, 0.45, highest - height_at(sample))
}

/// Returns the approximate distance in texels from each texel to the nearest fully covered one, by
/// a chamfer distance transform.
fn distance_transform(coverage: &[f32], size: UVec2) -> Vec<f32> {
    let initial = |&covered: &f32| if covered > 0.0 { 1.0 - covered } else { f32::MAX };
    let (mut distances, width) = (Vec::from_iter(coverage.iter().map(initial)), size.x as usize);
    // The first pass spreads distances down and to the right. The second runs on the reversed list,
    // and so spreads them up and to the left.
    for _ in 0..2 {
        for index in width + 1..distances.len() {
            let straight = distances[index - 1].min(distances[index - width]) + 1.0;
            let diagonal = distances[index - width - 1].min(distances[index - width + 1]) + 1.41;
            distances[index] = distances[index].min(straight).min(diagonal);
        }
        distances.reverse();
    }
    distances
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::level::{Level, TurretShape};

    /// Returns which cells of a grid `model` covers, at the given `fraction` of its animation.
    fn silhouette(model: UnitModel, fraction: f32) -> Vec<bool> {
        let (model, grid) = (
            model.build(-45.0, fraction),
            TexelGrid::covering(Rect::new(-3.0, -3.0, 3.0, 3.0), 0.1),
        );
        let mut buffer = DepthBuffer::new(grid, HEIGHT_SHEAR, f32::MIN);
        buffer.draw(&model.solids);
        grid.cells().map(|cell| buffer.visible_solid(cell).is_some()).collect()
    }

    /// Returns the fraction of the union of two silhouettes that only one of them covers.
    fn difference(first: &[bool], second: &[bool]) -> f32 {
        let count = |test: fn(bool, bool) -> bool| {
            first.iter().zip(second).filter(|(a, b)| test(**a, **b)).count()
        };
        count(|a, b| a != b) as f32 / count(|a, b| a || b) as f32
    }

    #[test]
    fn built_in_troops_and_turrets_have_distinct_silhouettes_and_every_troop_is_animated() {
        use TurretShape::*;
        let kinds =
            Level::parse("(format: 2, size: (9, 9), waves: [])").unwrap().units.troops.clone();
        let troops = Vec::from_iter(kinds.iter().map(UnitModel::from));
        let heads =
            [Barrel, Needle, Dish, Comb, Bowl, Prism].map(|shape| UnitModel::Head(shape, None));
        assert_eq!(troops.len(), 18);
        for models in [&troops[..], &heads] {
            let silhouettes = Vec::from_iter(models.iter().map(|&model| silhouette(model, 0.0)));
            for (first, second) in
                (0..models.len()).flat_map(|first| (0..first).map(move |second| (first, second)))
            {
                let difference = difference(&silhouettes[first], &silhouettes[second]);
                assert!(
                    difference > 0.15,
                    "{:?} and {:?}: {difference}",
                    models[first],
                    models[second]
                );
            }
        }
        for troop in troops {
            assert!(
                difference(&silhouette(troop, 0.0), &silhouette(troop, 0.25)) > 0.01,
                "{troop:?}"
            );
        }
    }

    #[test]
    fn no_sprite_overflows_its_cell() {
        let boss =
            UnitModel::Troop { shape: crate::level::TroopShape::Dart, is_boss: true, shield: 6 };
        for model in [boss, UnitModel::Head(TurretShape::Needle, Some(3))] {
            let sheet = SheetKey::new(model, 8.0).bake();
            let alpha = |x, y| sheet.colors[sheet.index(uvec2(x, y))][3];
            let (cell, height) = (sheet.layout.cell, sheet.layout.height());
            for (x, y) in (0..WIDTH).flat_map(|x| (0..height).map(move |y| (x, y))) {
                assert!(
                    x % cell.x != 0 && y % cell.y != 0 || alpha(x, y) < 16,
                    "{model:?} at {x}, {y}"
                );
            }
            assert_eq!(
                alpha(cell.x / 2, cell.y - sheet.layout.baseline as u32 - 3),
                255,
                "{model:?}"
            );
        }
    }
}
