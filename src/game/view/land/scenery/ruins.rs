//! The models of a ruined town: broken walls with empty windows, and houses with no roofs.

use bevy::prelude::*;

use super::SceneryContext;
use crate::{
    game::{
        sculpt::{Model, Pattern, Shape, Surface},
        view::land::PositionRng,
    },
    geometry::Segment,
};

/// The dark surface that stands for an empty window.
const EMPTY_WINDOW: Surface = Surface::new(vec3(0.012, 0.01, 0.02));

/// Builds a wall inside the field as the fronts of a row of houses. The foundations behind them are
/// low, because troops walk and turrets see over them.
pub fn build_house_fronts(
    model: &mut Model,
    context: &SceneryContext,
    line: Segment,
    stone: Surface,
) {
    let (palette, scale) = (&context.site.palette, context.barrier_scale());
    context.build_along(model, line, [44.0, scale], |model, half_length, rng| {
        build_broken_wall(model, rng, [half_length, 4.0, 21.0], stone);
        for _ in 0..4 {
            let position =
                vec3(rng.between(-half_length, half_length), rng.pick(&[-6.5, 6.5]), 0.0);
            let rubble = rng.vary_color(Surface::new(palette.stone * 0.7), 0.3);
            model.add(
                Shape::boulder(rng.next_u32()),
                position,
                Vec3::splat(rng.between(1.5, 3.0)),
                rubble,
            );
        }
        if half_length > 14.0 && rng.chance(0.7) {
            let depth = rng.between(20.0, 30.0) * rng.pick(&[-1.0, 1.0]);
            build_foundations(
                model,
                rng,
                vec2(half_length - 3.0, depth),
                [palette.stone, palette.paving],
            );
        }
    });
}

/// Builds the foundations of a room, which runs from the x axis to `size.y` and extends `size.x` to
/// each side.
fn build_foundations(
    model: &mut Model,
    rng: &mut PositionRng,
    size: Vec2,
    [stone, tiles]: [Vec3; 2],
) {
    let (columns, rows) = ((size.x / 3.0) as i32, (size.y.abs() / 6.0) as i32);
    for (column, row) in (0..=columns).flat_map(|x| (1..=rows).map(move |y| (x, y))) {
        let fraction = ivec2(column, row).as_vec2() / ivec2(columns, rows).as_vec2();
        let position = vec3(size.x * (2.0 * fraction.x - 1.0), size.y * fraction.y, 0.0);
        if column == 0 || column == columns || row == rows {
            let block = rng.vary_color(Surface::new(stone * 0.55), 0.2);
            if rng.chance(0.85) {
                model.add_standing(
                    Shape::RoundedBox,
                    position,
                    Vec2::splat(2.7),
                    rng.between(1.0, 2.0),
                    block,
                );
            }
        } else if rng.chance(0.7) {
            let tile = Surface::new(tiles * if (column + row) % 2 == 0 { 0.75 } else { 0.45 });
            model.add_standing(Shape::BOX, position, Vec2::splat(2.8), 0.3, tile);
        }
    }
}

/// Builds a ruined wall along x, with the given half length, half thickness and maximum height. It
/// peaks at a random point, and steps down on each side.
pub fn build_broken_wall(
    model: &mut Model,
    rng: &mut PositionRng,
    [half_length, half_thickness, height]: [f32; 3],
    stone: Surface,
) {
    let count = (half_length / 3.6).round().max(1.0);
    let (width, peak) = (half_length / count, rng.between(-0.7, 0.7) * half_length);
    for index in 0..count as u32 {
        let x = width * (2 * index + 1) as f32 - half_length;
        let fall = 0.028 * (x - peak).abs() + rng.between(0.0, 0.08);
        let top = (height * (1.0 - fall).max(0.45) / 3.0).round().max(1.0) * 3.0;
        let column = rng.vary_color(stone, 0.06).patterned(Pattern::Masonry(3.0));
        model.add_standing(Shape::BOX, Vec3::X * x, vec2(width, half_thickness), top, column);
        if top > 14.0 && index % 2 == 1 {
            model.add_standing(
                Shape::BOX,
                vec3(x, 0.0, top - 10.0),
                vec2(1.9, half_thickness + 0.1),
                6.5,
                EMPTY_WINDOW,
            );
        }
    }
}

/// Builds four broken walls and a few fallen rafters, for use outside the field.
pub fn build_roofless_house(
    model: &mut Model,
    rng: &mut PositionRng,
    height: f32,
    [stone, timber]: [Surface; 2],
) {
    let half_size = vec2(rng.between(15.0, 21.0), rng.between(11.0, 15.0));
    for side in [-1.0, 1.0] {
        let front = if side < 0.0 { 0.8 } else { 1.0 };
        model.placed(Vec3::Y * side * half_size.y, 0.0, 1.0, |model| {
            build_broken_wall(model, rng, [half_size.x, 1.8, height * front], stone);
        });
        model.placed(Vec3::X * side * half_size.x, 90.0, 1.0, |model| {
            build_broken_wall(model, rng, [half_size.y, 1.8, height], stone);
        });
    }
    for _ in 0..3 {
        let x = rng.between(-0.8, 0.8) * half_size.x;
        let ends = [
            vec3(x, half_size.y, 0.6 * height),
            vec3(x + rng.between(-5.0, 5.0), -0.6 * half_size.y, 1.0),
        ];
        model.add_between(Shape::BOX, ends, Vec2::splat(0.9), timber);
    }
}
