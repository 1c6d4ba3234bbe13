//! The village's buildings. Their windows are baked dark, and the view lights them in each frame
//! while their life remains.

use bevy::prelude::*;

use super::{SceneryContext, trees};
use crate::game::{
    sculpt::{Model, Pattern, Shape, Surface, rgb},
    view::land::{House, PositionRng, houses::HouseStyle},
};

/// The colours that a tiled roof may have, as sRGB hex codes.
const ROOF_COLORS: [u32; 4] = [0xC4583C, 0xA8443C, 0x5E7698, 0xCC7C40];
/// The colours that a plastered wall may have, as sRGB hex codes.
const PLASTER_COLORS: [u32; 3] = [0xF0E0C0, 0xE8C89C, 0xE4D8D0];
/// The colour of a thatched roof, as an sRGB hex code.
const THATCH: u32 = 0xD0A858;
/// The colour of stone walls, chimneys and braziers, as an sRGB hex code.
const FIELDSTONE: u32 = 0xA8A098;
/// The colour of doors, window frames and barrels, as an sRGB hex code.
const WOOD: u32 = 0x6A4428;

/// Builds the houses that are in view, and the brazier of each square.
pub fn build(model: &mut Model, context: &SceneryContext) {
    for house in context
        .site
        .houses
        .iter()
        .filter(|house| context.area.inflate(40.0 * house.scale).contains(house.at))
    {
        let mut rng = context.rng_at(house.at);
        model.placed(house.at.extend(0.0), house.degrees, house.scale, |model| {
            build_house(model, &mut rng, house, context.site.palette.has_snowy_roofs);
            build_yard(
                model,
                &mut rng,
                house,
                Surface::new(context.site.palette.hedge).weathered(),
            );
        });
    }
    for square in &context.site.squares {
        model.placed(square.at.extend(0.0), 0.0, square.scale, |model| {
            let stone = Surface::new(rgb(FIELDSTONE));
            model.add_standing(Shape::CYLINDER, Vec3::ZERO, Vec2::splat(8.5), 2.0, stone);
            model.add_standing(
                Shape::CYLINDER,
                Vec3::ZERO,
                Vec2::splat(6.0),
                5.5,
                stone.patterned(Pattern::Masonry(2.0)),
            );
            model.add_standing(
                Shape::CYLINDER,
                Vec3::ZERO,
                Vec2::splat(4.4),
                5.7,
                stone.with_brightness(0.05),
            );
        });
    }
}

/// Builds the walls, roof, door, windows and chimney of `house`, in its local space.
fn build_house(model: &mut Model, rng: &mut PositionRng, house: &House, has_snowy_roof: bool) {
    let (body, wood) = (house.body(), Surface::new(rgb(WOOD)));
    let stone = Surface::new(rgb(FIELDSTONE)).patterned(Pattern::Masonry(3.0));
    let plaster = Surface::new(rgb(rng.pick(&PLASTER_COLORS))).patterned(Pattern::Timbered);
    let tiles = Surface::new(rgb(rng.pick(&ROOF_COLORS))).patterned(Pattern::RoofTiles);
    // Roofs glow faintly, as if lit by the windows, so that they keep their colour at night.
    let roof = match house.style {
        _ if has_snowy_roof => Surface::new(Vec3::splat(0.85)).patterned(Pattern::Mottled),
        HouseStyle::Thatched => {
            Surface::new(rgb(THATCH)).patterned(Pattern::Streaked).glowing(0.012)
        }
        _ => tiles.glowing(0.022),
    };
    let roof = Surface { extra_moonlight: 0.6, ..roof };
    let eaves = Vec3::Z * body.z;
    match house.style {
        HouseStyle::Tower => {
            model.add_standing(Shape::CYLINDER, Vec3::ZERO, body.xy(), body.z, stone);
            model.add_standing(Shape::Cone { top: 0.0 }, eaves, body.xy() + 2.0, 21.0, roof);
            model.add_ball(eaves + Vec3::Z * 21.0, 1.2, Surface::new(rgb(0xF0C060)));
        }
        HouseStyle::Townhouse => {
            model.add_standing(Shape::BOX, Vec3::ZERO, body.xy(), body.z, plaster);
            model.placed(eaves, 90.0, 1.0, |model| {
                build_pitched_roof(model, body.yx(), 13.0, [plaster, roof])
            });
        }
        HouseStyle::Cottage | HouseStyle::Thatched => {
            let walls = if house.style == HouseStyle::Thatched {
                stone.with_brightness(1.4)
            } else {
                plaster
            };
            model.add_standing(Shape::BOX, Vec3::ZERO, body.xy(), body.z, walls);
            model.placed(eaves, 0.0, 1.0, |model| {
                build_pitched_roof(model, body.xy(), 10.5, [walls, roof])
            });
        }
    }
    model.add_standing(Shape::RoundedBox, vec3(0.0, -body.y, 0.0), vec2(2.6, 0.7), 9.5, wood);
    for window in house.windows() {
        model.add(Shape::BOX, window, vec3(2.7, 0.4, 3.3), wood.with_brightness(0.5));
        model.add(Shape::BOX, window, vec3(2.0, 0.5, 2.6), Surface::new(vec3(0.01, 0.012, 0.025)));
    }
    if let Some(top) = house.chimney() {
        model.add_standing(Shape::BOX, top.with_z(body.z), Vec2::splat(2.2), top.z - body.z, stone);
        model.add(Shape::BOX, top, vec3(1.4, 1.4, 0.1), wood.with_brightness(0.1));
    }
}

/// Builds a roof with its ridge along x, over walls of the given `half_size`. The ridge is `rise`
/// above the eaves.
fn build_pitched_roof(model: &mut Model, half_size: Vec2, rise: f32, [gable, roof]: [Surface; 2]) {
    model.add_standing(Shape::GABLE, Vec3::ZERO, half_size, rise, gable);
    let overhang = 1.0 + 1.6 / half_size.y;
    model.both_sides(|model, _| {
        let (ridge, eave) = (
            Vec3::Z * (rise + 0.8),
            vec3(0.0, half_size.y * overhang, rise * (1.0 - overhang) + 0.8),
        );
        model.add_between(Shape::BOX, [eave, ridge], vec2(half_size.x + 1.6, 0.8), roof);
    });
    let ends = [-1.0, 1.0].map(|side| (vec3(side * (half_size.x + 1.8), 0.0, rise + 1.2), 1.1));
    model.add_rod(ends[0], ends[1], roof.patterned(Pattern::Plain).with_brightness(1.2));
}

/// Builds a bush or two barrels beside `house`.
fn build_yard(model: &mut Model, rng: &mut PositionRng, house: &House, leaves: Surface) {
    let side = rng.pick(&[-1.0, 1.0]);
    let position = vec3(side * (house.body().x + 4.0), -0.5 * house.body().y, 0.0);
    if rng.chance(0.5) {
        return trees::build_crown(model, rng, position.with_z(2.0), Vec3::splat(4.8), leaves);
    }
    for shift in [vec3(0.0, 0.0, 0.0), vec3(0.8 * side, 4.8, 0.0)] {
        let staves = Surface::new(rgb(WOOD) * 2.2).patterned(Pattern::Streaked);
        model.add_standing(Shape::CYLINDER, position + shift, Vec2::splat(2.4), 5.5, staves);
    }
}
