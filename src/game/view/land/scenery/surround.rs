//! The scenery outside the field: forest, open water, a ruined town or cliffs.

use bevy::prelude::*;

use super::{SceneryContext, ruins, trees};
use crate::{
    game::{
        sculpt::{HEIGHT_SHEAR, Model, Pattern, Shape, Surface, rgb},
        view::land::{PositionRng, soil::GroundFeatures},
    },
    level::Biome,
};

/// Adds the trees, ruins or cliffs that surround the field to `model`, according to the biome.
pub fn build(model: &mut Model, context: &SceneryContext) {
    let (site, palette) = (context.site, &context.site.palette);
    let leaves = Surface { extra_moonlight: 0.8, ..Surface::new(palette.trees) };
    let stone = Surface { extra_moonlight: 0.4, ..Surface::new(palette.stone * 0.7).weathered() };
    match site.biome {
        Biome::Moor => scatter(model, context, 15.0, 13.0, |model, rng, features, height| {
            let radius = (height / trees::HEIGHT_PER_RADIUS).min(rng.between(10.0, 17.0));
            if features.broad_noise + rng.between(-0.5, 0.5) > 0.9 {
                let leaves =
                    leaves.colored(rng.pick(&[palette.hedge, rgb(0x74903C), rgb(0x98943C)]));
                trees::build_broadleaf(model, rng, 0.85 * radius, leaves);
            } else {
                trees::build_fir(model, rng, radius, leaves, None);
            }
        }),
        Biome::Marsh => scatter(model, context, 26.0, 14.0, |model, rng, features, height| {
            let radius = (height / trees::HEIGHT_PER_RADIUS).min(rng.between(12.0, 18.0));
            let is_grove = features.depth < 0.6 || features.broad_noise > 0.7;
            if rng.chance(if is_grove { 0.7 } else { 0.05 }) {
                trees::build_willow(model, rng, radius, leaves);
            }
        }),
        Biome::Ruins => {
            scatter(model, context, 50.0, 26.0, |model, rng, _, height| {
                let height = height.min(rng.between(26.0, 42.0));
                model.placed(Vec3::ZERO, rng.between(-12.0, 12.0), 1.0, |model| {
                    ruins::build_roofless_house(
                        model,
                        rng,
                        height,
                        [stone, Surface::new(palette.timber)],
                    );
                });
            });
            scatter(model, context, 24.0, 7.0, |model, rng, _, height| {
                let size = rng.between(3.0, 8.0).min(height);
                if rng.chance(0.55) {
                    let shape = Shape::boulder(rng.next_u32());
                    model.add(shape, Vec3::ZERO, Vec3::splat(size), rng.vary_color(stone, 0.3));
                } else {
                    trees::build_crown(model, rng, Vec3::Z * 2.0, Vec3::splat(size + 2.0), leaves);
                }
            });
        }
        Biome::Snow => scatter(model, context, 19.0, 14.0, |model, rng, features, height| {
            if features.broad_noise + rng.between(-0.7, 0.7) > 0.0 {
                let radius = (height / trees::HEIGHT_PER_RADIUS).min(rng.between(10.0, 16.0));
                trees::build_fir(
                    model,
                    rng,
                    radius,
                    leaves,
                    Some(leaves.colored(palette.weathering.0)),
                );
            } else {
                let (radius, height) = (
                    rng.between(14.0, 22.0),
                    height.min(rng.between(14.0, 30.0) + 0.4 * features.outside_distance.min(60.0)),
                );
                let cliff = rng.vary_color(stone, 0.25).patterned(Pattern::Mottled);
                model.add(
                    Shape::boulder(rng.next_u32()),
                    Vec3::ZERO,
                    vec3(radius, radius, height),
                    cliff,
                );
            }
        }),
    }
}

/// Calls `build` to make a thing of about the given `radius` in each square of the given `side`
/// outside the field, keeping clear of tracks, entrances, the village and water. `build` is given
/// the maximum height of the thing, which is limited in the south so that it does not hide the
/// field. All sizes are in scenery units.
fn scatter(
    model: &mut Model,
    context: &SceneryContext,
    side: f32,
    radius: f32,
    mut build: impl FnMut(&mut Model, &mut PositionRng, &GroundFeatures, f32),
) {
    let (site, scenery_unit) = (context.site, context.scenery_unit);
    for (position, mut rng) in
        context.scatter(side).filter(|&(position, _)| !site.map.contains(position))
    {
        let features = context.soil.features_at(position);
        let is_south = position.y < 0.0
            && (-radius * scenery_unit..site.map.size.x + radius * scenery_unit)
                .contains(&position.x);
        let max_height =
            if is_south { (10.0 - position.y / scenery_unit) / HEIGHT_SHEAR } else { f32::MAX };
        let is_in_gap = site.entrances.iter().any(|entrance| {
            let depth = if entrance.outward == Some(Vec2::NEG_Y) { 34.0 } else { 12.0 };
            entrance.line.distance(position) < (radius + depth) * scenery_unit
        });
        let is_clear = features.track_distance > radius + 10.0
            && features.village_distance > radius.min(20.0) + 18.0;
        // Only the willows of the marsh grow in or beside water.
        let can_stand = features.bank == 0.0 || site.biome == Biome::Marsh;
        if features.outside_distance > 0.35 * radius && is_clear && can_stand && !is_in_gap {
            model.placed(position.extend(0.0), 0.0, scenery_unit, |model| {
                build(model, &mut rng, &features, max_height)
            });
        }
    }
}
