//! What lies round the field: forest, open water, a ruined town or cliffs.

use bevy::prelude::*;

use super::{Setting, ruins, trees};
use crate::{
    game::{
        sculpt::{LEAN, Model, Pattern, Shape, Surface, rgb},
        view::land::{Dice, soil::Spot},
    },
    level::Biome,
};

pub fn build(model: &mut Model, setting: &Setting) {
    let (site, palette) = (setting.site, &setting.site.palette);
    let leaves = Surface { prominence: 0.8, ..Surface::new(palette.trees) };
    let stone = Surface { prominence: 0.4, ..Surface::new(palette.stone * 0.7).weathered() };
    match site.region {
        Biome::Moor => fill(model, setting, 15.0, 13.0, |model, dice, spot, height| {
            let radius = (height / trees::HEIGHT).min(dice.between(10.0, 17.0));
            match spot.patch + dice.between(-0.5, 0.5) > 0.9 {
                _ if spot.bank > 0.0 => {}
                true => {
                    let leaves =
                        leaves.colored(dice.pick(&[palette.hedge, rgb(0x74903C), rgb(0x98943C)]));
                    trees::broadleaf(model, dice, 0.85 * radius, leaves)
                }
                false => trees::fir(model, dice, radius, leaves, None),
            }
        }),
        Biome::Marsh => fill(model, setting, 26.0, 14.0, |model, dice, spot, height| {
            let radius = (height / trees::HEIGHT).min(dice.between(12.0, 18.0));
            if dice.chance(if spot.depth < 0.6 || spot.patch > 0.7 { 0.7 } else { 0.05 }) {
                trees::willow(model, dice, radius, leaves);
            }
        }),
        Biome::Ruins => {
            fill(model, setting, 50.0, 26.0, |model, dice, spot, height| {
                let height = height.min(dice.between(26.0, 42.0));
                model.placed(Vec3::ZERO, dice.between(-12.0, 12.0), 1.0, |model| {
                    if spot.bank == 0.0 {
                        ruins::roofless_house(
                            model,
                            dice,
                            height,
                            [stone, Surface::new(palette.timber)],
                        );
                    }
                });
            });
            fill(model, setting, 24.0, 7.0, |model, dice, spot, height| {
                let size = dice.between(3.0, 8.0).min(height);
                match dice.chance(0.55) {
                    _ if spot.bank > 0.0 => {}
                    true => model.add(
                        Shape::crag(dice.whole()),
                        Vec3::ZERO,
                        Vec3::splat(size),
                        dice.vary(stone, 0.3),
                    ),
                    false => {
                        trees::crown(model, dice, Vec3::Z * 2.0, Vec3::splat(size + 2.0), leaves)
                    }
                }
            });
        }
        Biome::Snow => fill(model, setting, 19.0, 14.0, |model, dice, spot, height| {
            if spot.bank > 0.0 {
                return;
            }
            if spot.patch + dice.between(-0.7, 0.7) > 0.0 {
                let radius = (height / trees::HEIGHT).min(dice.between(10.0, 16.0));
                trees::fir(model, dice, radius, leaves, Some(leaves.colored(palette.weathering.0)));
            } else {
                let (radius, height) = (
                    dice.between(14.0, 22.0),
                    height.min(dice.between(14.0, 30.0) + 0.4 * spot.beyond.min(60.0)),
                );
                let cliff = dice.vary(stone, 0.25).patterned(Pattern::Mottled);
                model.add(
                    Shape::crag(dice.whole()),
                    Vec3::ZERO,
                    vec3(radius, radius, height),
                    cliff,
                );
            }
        }),
    }
}

/// Builds a thing of about this `radius` in each square of this `side` outside the field, except on
/// the tracks, in the entrances and by the village. `build` is given the greatest height that it may
/// have, which in the south must not lean over the field. All are in grains.
fn fill(
    model: &mut Model,
    setting: &Setting,
    side: f32,
    radius: f32,
    mut build: impl FnMut(&mut Model, &mut Dice, &Spot, f32),
) {
    let (site, grain) = (setting.site, setting.grain);
    for (at, mut dice) in setting.scatter(side).filter(|&(at, _)| !site.map.contains(at)) {
        let spot = setting.soil.spot(at);
        let is_south =
            at.y < 0.0 && (-radius * grain..site.map.size.x + radius * grain).contains(&at.x);
        let height = if is_south { (10.0 - at.y / grain) / LEAN } else { f32::MAX };
        let is_in_gap = site.entrances.iter().any(|entrance| {
            let depth = if entrance.outward == Some(Vec2::NEG_Y) { 34.0 } else { 12.0 };
            entrance.line.distance(at) < (radius + depth) * grain
        });
        let is_clear = spot.to_track > radius + 10.0 && spot.to_village > radius.min(20.0) + 18.0;
        if spot.beyond > 0.35 * radius && is_clear && !is_in_gap {
            model
                .placed(at.extend(0.0), 0.0, grain, |model| build(model, &mut dice, &spot, height));
        }
    }
}
