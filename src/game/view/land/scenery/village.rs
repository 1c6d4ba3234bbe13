//! The village's buildings. Their windows are baked dark, and are lit in each frame while a life remains.

use bevy::prelude::*;

use super::{Setting, trees};
use crate::game::{
    sculpt::{Model, Pattern, Shape, Surface, rgb},
    view::land::{Dice, House, houses::HouseStyle},
};

const ROOFS: [u32; 4] = [0xC4583C, 0xA8443C, 0x5E7698, 0xCC7C40];
const PLASTERS: [u32; 3] = [0xF0E0C0, 0xE8C89C, 0xE4D8D0];
const THATCH: u32 = 0xD0A858;
const FIELDSTONE: u32 = 0xA8A098;
const WOOD: u32 = 0x6A4428;

pub fn build(model: &mut Model, setting: &Setting) {
    for house in setting
        .site
        .houses
        .iter()
        .filter(|it| setting.area.inflate(40.0 * it.scale).contains(it.at))
    {
        let mut dice = setting.dice(house.at);
        model.placed(house.at.extend(0.0), house.degrees, house.scale, |model| {
            building(model, &mut dice, house, setting.site.palette.weathering.1 == 1.0);
            yard(model, &mut dice, house, Surface::new(setting.site.palette.hedge).weathered());
        });
    }
    for square in &setting.site.squares {
        model.placed(square.at.extend(0.0), 0.0, square.scale, |model| {
            let stone = Surface::new(rgb(FIELDSTONE));
            model.stand(Shape::CYLINDER, Vec3::ZERO, Vec2::splat(8.5), 2.0, stone);
            model.stand(
                Shape::CYLINDER,
                Vec3::ZERO,
                Vec2::splat(6.0),
                5.5,
                stone.patterned(Pattern::Masonry(2.0)),
            );
            model.stand(Shape::CYLINDER, Vec3::ZERO, Vec2::splat(4.4), 5.7, stone.toned(0.05));
        });
    }
}

fn building(model: &mut Model, dice: &mut Dice, house: &House, is_snowy: bool) {
    let (body, wood) = (house.body(), Surface::new(rgb(WOOD)));
    let stone = Surface::new(rgb(FIELDSTONE)).patterned(Pattern::Masonry(3.0));
    let plaster = Surface::new(rgb(dice.pick(&PLASTERS))).patterned(Pattern::Timbered);
    let tiles = Surface::new(rgb(dice.pick(&ROOFS))).patterned(Pattern::RoofTiles);
    // The warmth of the windows spills onto the roofs, so that they keep their colour by night.
    let roof = match house.style {
        _ if is_snowy => Surface::new(Vec3::splat(0.85)).patterned(Pattern::Mottled),
        HouseStyle::Thatched => {
            Surface::new(rgb(THATCH)).patterned(Pattern::Streaked).glowing(0.012)
        }
        _ => tiles.glowing(0.022),
    };
    let roof = Surface { prominence: 0.6, ..roof };
    let eaves = Vec3::Z * body.z;
    match house.style {
        HouseStyle::Tower => {
            model.stand(Shape::CYLINDER, Vec3::ZERO, body.xy(), body.z, stone);
            model.stand(Shape::Cone { top: 0.0 }, eaves, body.xy() + 2.0, 21.0, roof);
            model.ball(eaves + Vec3::Z * 21.0, 1.2, Surface::new(rgb(0xF0C060)));
        }
        HouseStyle::Townhouse => {
            model.stand(Shape::BOX, Vec3::ZERO, body.xy(), body.z, plaster);
            model.placed(eaves, 90.0, 1.0, |model| {
                pitched_roof(model, body.yx(), 13.0, [plaster, roof])
            });
        }
        HouseStyle::Cottage | HouseStyle::Thatched => {
            let walls =
                if house.style == HouseStyle::Thatched { stone.toned(1.4) } else { plaster };
            model.stand(Shape::BOX, Vec3::ZERO, body.xy(), body.z, walls);
            model.placed(eaves, 0.0, 1.0, |model| {
                pitched_roof(model, body.xy(), 10.5, [walls, roof])
            });
        }
    }
    model.stand(Shape::Block, vec3(0.0, -body.y, 0.0), vec2(2.6, 0.7), 9.5, wood);
    for window in house.windows() {
        model.add(Shape::BOX, window, vec3(2.7, 0.4, 3.3), wood.toned(0.5));
        model.add(Shape::BOX, window, vec3(2.0, 0.5, 2.6), Surface::new(vec3(0.01, 0.012, 0.025)));
    }
    if let Some(top) = house.chimney() {
        model.stand(Shape::BOX, top.with_z(body.z), Vec2::splat(2.2), top.z - body.z, stone);
        model.add(Shape::BOX, top, vec3(1.4, 1.4, 0.1), wood.toned(0.1));
    }
}

/// Over walls of this `half` size, with its ridge along x.
fn pitched_roof(model: &mut Model, half: Vec2, rise: f32, [gable, roof]: [Surface; 2]) {
    model.stand(Shape::GABLE, Vec3::ZERO, half, rise, gable);
    let overhang = 1.0 + 1.6 / half.y;
    model.both_sides(|model, _| {
        let (ridge, eave) =
            (Vec3::Z * (rise + 0.8), vec3(0.0, half.y * overhang, rise * (1.0 - overhang) + 0.8));
        model.between(Shape::BOX, [eave, ridge], vec2(half.x + 1.6, 0.8), roof);
    });
    let ends = [-1.0, 1.0].map(|side| (vec3(side * (half.x + 1.8), 0.0, rise + 1.2), 1.1));
    model.rod(ends[0], ends[1], roof.patterned(Pattern::Plain).toned(1.2));
}

/// A bush or some barrels beside it.
fn yard(model: &mut Model, dice: &mut Dice, house: &House, leaves: Surface) {
    let side = dice.pick(&[-1.0, 1.0]);
    let at = vec3(side * (house.body().x + 4.0), -0.5 * house.body().y, 0.0);
    if dice.chance(0.5) {
        return trees::crown(model, dice, at.with_z(2.0), Vec3::splat(4.8), leaves);
    }
    for shift in [vec3(0.0, 0.0, 0.0), vec3(0.8 * side, 4.8, 0.0)] {
        let staves = Surface::new(rgb(WOOD) * 2.2).patterned(Pattern::Streaked);
        model.stand(Shape::CYLINDER, at + shift, Vec2::splat(2.4), 5.5, staves);
    }
}
