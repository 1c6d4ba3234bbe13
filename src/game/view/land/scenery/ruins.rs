//! What is left of a town: broken walls with empty windows, and houses with no roofs.

use bevy::prelude::*;

use super::Setting;
use crate::{
    game::{
        sculpt::{Model, Pattern, Shape, Surface},
        view::land::Dice,
    },
    geometry::Segment,
};

const HOLE: Surface = Surface::new(vec3(0.012, 0.01, 0.02));

/// A wall inside the field. It is the fronts of a row of houses, and behind each lie its foundations,
/// which are low enough to be walked and seen over.
pub fn house_fronts(model: &mut Model, setting: &Setting, line: Segment, stone: Surface) {
    let (palette, scale) = (&setting.site.palette, setting.barrier_scale());
    setting.along(model, line, [44.0, scale], |model, half, dice| {
        broken_wall(model, dice, [half, 4.0, 21.0], stone);
        for _ in 0..4 {
            let at = vec3(dice.between(-half, half), dice.pick(&[-6.5, 6.5]), 0.0);
            let rubble = dice.vary(Surface::new(palette.stone * 0.7), 0.3);
            model.add(Shape::crag(dice.whole()), at, Vec3::splat(dice.between(1.5, 3.0)), rubble);
        }
        if half > 14.0 && dice.chance(0.7) {
            let depth = dice.between(20.0, 30.0) * dice.pick(&[-1.0, 1.0]);
            foundations(model, dice, vec2(half - 3.0, depth), [palette.stone, palette.paving]);
        }
    });
}

/// A room from the x axis to `size.y`, which is `size.x` wide each way.
fn foundations(model: &mut Model, dice: &mut Dice, size: Vec2, [stone, tiles]: [Vec3; 2]) {
    let (columns, rows) = ((size.x / 3.0) as i32, (size.y.abs() / 6.0) as i32);
    for (column, row) in (0..=columns).flat_map(|x| (1..=rows).map(move |y| (x, y))) {
        let share = ivec2(column, row).as_vec2() / ivec2(columns, rows).as_vec2();
        let at = vec3(size.x * (2.0 * share.x - 1.0), size.y * share.y, 0.0);
        if column == 0 || column == columns || row == rows {
            let block = dice.vary(Surface::new(stone * 0.55), 0.2);
            if dice.chance(0.85) {
                model.stand(Shape::Block, at, Vec2::splat(2.7), dice.between(1.0, 2.0), block);
            }
        } else if dice.chance(0.7) {
            let tile = Surface::new(tiles * if (column + row) % 2 == 0 { 0.75 } else { 0.45 });
            model.stand(Shape::BOX, at, Vec2::splat(2.8), 0.3, tile);
        }
    }
}

/// Along x, with this half length, half thickness and greatest height. It rises to a gable somewhere,
/// and steps down from there.
pub fn broken_wall(
    model: &mut Model,
    dice: &mut Dice,
    [half, thickness, height]: [f32; 3],
    stone: Surface,
) {
    let count = (half / 3.6).round().max(1.0);
    let (width, peak) = (half / count, dice.between(-0.7, 0.7) * half);
    for nth in 0..count as u32 {
        let x = width * (2 * nth + 1) as f32 - half;
        let fall = 0.028 * (x - peak).abs() + dice.between(0.0, 0.08);
        let top = (height * (1.0 - fall).max(0.45) / 3.0).round().max(1.0) * 3.0;
        let column = dice.vary(stone, 0.06).patterned(Pattern::Masonry(3.0));
        model.stand(Shape::BOX, Vec3::X * x, vec2(width, thickness), top, column);
        if top > 14.0 && nth % 2 == 1 {
            model.stand(
                Shape::BOX,
                vec3(x, 0.0, top - 10.0),
                vec2(1.9, thickness + 0.1),
                6.5,
                HOLE,
            );
        }
    }
}

/// Four walls and a few rafters, for outside the field.
pub fn roofless_house(
    model: &mut Model,
    dice: &mut Dice,
    height: f32,
    [stone, timber]: [Surface; 2],
) {
    let half = vec2(dice.between(15.0, 21.0), dice.between(11.0, 15.0));
    for side in [-1.0, 1.0] {
        let front = if side < 0.0 { 0.8 } else { 1.0 };
        model.placed(Vec3::Y * side * half.y, 0.0, 1.0, |model| {
            broken_wall(model, dice, [half.x, 1.8, height * front], stone);
        });
        model.placed(Vec3::X * side * half.x, 90.0, 1.0, |model| {
            broken_wall(model, dice, [half.y, 1.8, height], stone);
        });
    }
    for _ in 0..3 {
        let x = dice.between(-0.8, 0.8) * half.x;
        let ends =
            [vec3(x, half.y, 0.6 * height), vec3(x + dice.between(-5.0, 5.0), -0.6 * half.y, 1.0)];
        model.between(Shape::BOX, ends, Vec2::splat(0.9), timber);
    }
}
