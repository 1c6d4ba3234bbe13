//! A sprite sheet: one model, facing each way and in each frame of its stride.
//!
//! Only the directions from south, through east, to north are stored. The shader mirrors them for the
//! rest.

use bevy::prelude::*;

use super::material::{to_bytes, to_stored_color, to_unsigned};
use crate::game::sculpt::{DepthBuffer, LEAN, Lattice, Model, UnitModel, noise::ramp};

/// Of every sheet, in texels. So an atlas is simply its sheets, one below another.
pub(super) const WIDTH: u32 = 2048;
/// A sheet has about this many texels for each pixel that it is shown at, which keeps it sharp.
const OVERSAMPLING: f32 = 1.45;
/// Every cell has room for the shadow under its model.
const SHADOW: Rect = Rect { min: vec2(-1.3, -1.0), max: vec2(1.3, 0.8) };

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct SheetKey {
    pub model: UnitModel,
    /// Each step multiplies the resolution by the square root of 2.
    pub detail: u8,
    /// For a still picture, the only direction that is wanted.
    pub only_direction: Option<u8>,
}

/// How a sheet's cells are laid out.
#[derive(Clone, Copy, Default)]
pub(super) struct SheetLayout {
    /// Texels in one unit of the model.
    pub resolution: f32,
    pub cell: UVec2,
    /// Texels from the bottom of a cell to the model's origin, which is midway across it.
    pub baseline: f32,
    pub directions: u32,
    pub frames: u32,
}

pub(super) struct Sheet {
    pub layout: SheetLayout,
    /// The colour, and an alpha that is 1 on the model, a half on its outline and 0 beyond.
    pub colors: Vec<[u8; 4]>,
    /// The normal's x and y, the tint, and the glow.
    pub forms: Vec<[u8; 4]>,
}

impl SheetKey {
    /// For a model whose radius is shown at so many physical `pixels`.
    pub fn new(model: UnitModel, pixels: f32) -> Self {
        // A sheet with many cells is limited sooner.
        let finest = if model.frames() > 1 { 11.0 } else { 13.0 };
        let detail = (2.0 * ops::log2(pixels * OVERSAMPLING)).round().clamp(3.0, finest) as u8;
        Self { model, detail, only_direction: None }
    }

    pub fn no_finer_than(self, detail: u8) -> Self {
        Self { detail: self.detail.min(detail), ..self }
    }

    pub fn facing_only(self, degrees: f32) -> Self {
        let directions = self.model.directions() as f32;
        let nearest = (degrees / 360.0 * directions).round().rem_euclid(directions);
        Self { only_direction: Some(nearest as u8), ..self }
    }

    /// The model in each cell.
    fn poses(self) -> Vec<Model> {
        let (model, frames) = (self.model, self.model.frames());
        let turn = 360.0 / model.directions() as f32;
        match (self.only_direction, model.directions()) {
            (Some(direction), _) => vec![model.build(f32::from(direction) * turn, 0.15)],
            (None, 1) => vec![model.build(0.0, 0.0)],
            (None, directions) => (0..(directions / 2 + 1) * frames)
                .map(|cell| {
                    let degrees = (cell / frames) as f32 * turn - 90.0;
                    model.build(degrees, (cell % frames) as f32 / frames as f32)
                })
                .collect(),
        }
    }

    pub fn layout(self) -> SheetLayout {
        let resolution = ops::exp2(f32::from(self.detail) / 2.0);
        let bounds = self.poses().iter().map(bounds_of).fold(SHADOW, |all, one| all.union(one));
        let padding = outline_width(resolution) + 1.0;
        let half_width = (bounds.max.x.max(-bounds.min.x) * resolution + padding).ceil();
        let [baseline, above] =
            [-bounds.min.y, bounds.max.y].map(|it| (it * resolution + padding).ceil());
        let cell = vec2(2.0 * half_width, baseline + above).as_uvec2();
        let (directions, frames) = match self.only_direction {
            Some(_) => (1, 1),
            None => (self.model.directions(), self.model.frames()),
        };
        SheetLayout { resolution, cell, baseline, directions, frames }
    }

    pub fn bake(self) -> Sheet {
        let layout = self.layout();
        let blank = to_bytes(Vec4::from((to_unsigned(Vec2::ZERO), Vec2::ZERO)));
        let count = (WIDTH * layout.height()) as usize;
        let mut sheet = Sheet { layout, colors: vec![[0; 4]; count], forms: vec![blank; count] };
        for (model, nth) in self.poses().iter().zip(0..) {
            sheet.draw_cell(
                model,
                uvec2(nth % layout.columns(), nth / layout.columns()) * layout.cell,
            );
        }
        sheet
    }
}

/// The box that `model` shows in.
pub(super) fn bounds_of(model: &Model) -> Rect {
    model.solids.iter().fold(Rect::EMPTY, |all, solid| all.union(solid.bounds(LEAN)))
}

/// In texels.
fn outline_width(resolution: f32) -> f32 {
    (0.11 * resolution).clamp(0.9, 1.15 + 0.022 * resolution)
}

impl SheetLayout {
    pub fn columns(&self) -> u32 {
        WIDTH / self.cell.x
    }

    /// Of the whole sheet, in texels.
    pub fn height(&self) -> u32 {
        ((self.directions / 2 + 1) * self.frames).div_ceil(self.columns()) * self.cell.y
    }
}

impl Sheet {
    /// `corner` is the cell's first texel. Each texel is the mean of four samples.
    fn draw_cell(&mut self, model: &Model, corner: UVec2) {
        let SheetLayout { resolution, cell, baseline, .. } = self.layout;
        let top_left = vec2(cell.x as f32 / -2.0, cell.y as f32 - baseline) / resolution;
        let lattice = Lattice { corner: top_left, step: resolution.recip(), size: cell };
        let mut buffer = DepthBuffer::new(lattice.subdivided(2), LEAN, f32::MIN);
        buffer.draw(&model.solids);

        let mut coverage = vec![0.0; lattice.cell_count()];
        for texel in lattice.cells() {
            let (mut color, mut form, mut count) = (Vec3A::ZERO, Vec4::ZERO, 0.0);
            for part in [uvec2(0, 0), uvec2(1, 0), uvec2(0, 1), uvec2(1, 1)] {
                let Some((solid, point)) = buffer.seen(2 * texel + part) else { continue };
                let (sample, surface) = (solid.sample(point), &solid.surface);
                let openness = openness(&buffer, 2 * texel + part, resolution);
                color += sample.color * openness.lerp(1.0, surface.glow);
                form += vec4(sample.normal.x, sample.normal.y, surface.tint, surface.glow);
                count += 1.0;
            }
            if count > 0.0 {
                let (index, form) = (self.index(corner + texel), form / count);
                self.colors[index] = to_bytes(to_stored_color(color / count).extend(0.0));
                self.forms[index] = to_bytes(Vec4::from((to_unsigned(form.xy()), form.zw())));
                coverage[lattice.index(texel)] = count / 4.0;
            }
        }

        let (distances, width) = (distances_from(&coverage, cell), outline_width(resolution));
        for texel in lattice.cells() {
            let (index, own) = (self.index(corner + texel), lattice.index(texel));
            let outline = (width + 1.0 - distances[own]).clamp(0.0, 1.0);
            self.colors[index][3] = (127.5 * (outline + coverage[own]) + 0.5) as u8;
        }
    }

    fn index(&self, texel: UVec2) -> usize {
        (texel.y * WIDTH + texel.x) as usize
    }
}

/// Less than 1 where a nearer part of the model is close by, which draws a line between the two.
fn openness(buffer: &DepthBuffer, sample: UVec2, resolution: f32) -> f32 {
    let (lattice, reach) = (&buffer.lattice, (0.2 * resolution) as u32 + 1);
    let height_at = |at: UVec2| buffer.heights[lattice.index(at.min(lattice.size - 1))];
    let mut highest = f32::MIN;
    for step in [UVec2::X * reach, UVec2::Y * reach] {
        highest = highest.max(height_at(sample + step)).max(height_at(sample.saturating_sub(step)));
    }
    1.0 - 0.6 * ramp(0.16, 0.45, highest - height_at(sample))
}

/// About how many texels each texel is from one that is wholly covered.
fn distances_from(coverage: &[f32], size: UVec2) -> Vec<f32> {
    let start = |&covered: &f32| if covered > 0.0 { 1.0 - covered } else { f32::MAX };
    let (mut distances, width) = (Vec::from_iter(coverage.iter().map(start)), size.x as usize);
    // One pass spreads distances down and to the right. Reversed, the next spreads them back.
    for _ in 0..2 {
        for index in width + 1..distances.len() {
            let straight = distances[index - 1].min(distances[index - width]) + 1.0;
            let slanting = distances[index - width - 1].min(distances[index - width + 1]) + 1.41;
            distances[index] = distances[index].min(straight).min(slanting);
        }
        distances.reverse();
    }
    distances
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::level::{Level, TurretShape};

    /// Which cells of a square round it a model covers.
    fn silhouette(model: UnitModel, share: f32) -> Vec<bool> {
        let (model, lattice) =
            (model.build(-45.0, share), Lattice::covering(Rect::new(-3.0, -3.0, 3.0, 3.0), 0.1));
        let mut buffer = DepthBuffer::new(lattice, LEAN, f32::MIN);
        buffer.draw(&model.solids);
        lattice.cells().map(|cell| buffer.seen(cell).is_some()).collect()
    }

    /// The share of what either covers that the other does not.
    fn difference(one: &[bool], other: &[bool]) -> f32 {
        let count = |test: fn(bool, bool) -> bool| {
            one.iter().zip(other).filter(|(a, b)| test(**a, **b)).count()
        };
        count(|a, b| a != b) as f32 / count(|a, b| a || b) as f32
    }

    #[test]
    fn every_built_in_troop_and_turret_has_a_silhouette_of_its_own_and_every_troop_moves() {
        use TurretShape::*;
        let kinds =
            Level::parse("(format: 2, size: (9, 9), waves: [])").unwrap().units.troops.clone();
        let troops = Vec::from_iter(kinds.iter().map(UnitModel::from));
        let heads = [Barrel, Needle, Dish, Comb, Bowl].map(|shape| UnitModel::Head(shape, None));
        assert_eq!(troops.len(), 17);
        for models in [&troops[..], &heads] {
            let silhouettes = Vec::from_iter(models.iter().map(|&model| silhouette(model, 0.0)));
            for (one, other) in
                (0..models.len()).flat_map(|one| (0..one).map(move |other| (one, other)))
            {
                let difference = difference(&silhouettes[one], &silhouettes[other]);
                assert!(
                    difference > 0.15,
                    "{:?} and {:?}: {difference}",
                    models[one],
                    models[other]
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
    fn no_cell_of_a_sheet_spills_into_the_next() {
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
