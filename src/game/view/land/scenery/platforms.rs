//! The kerbs of terraces, and the decks of bridges and boardwalks.

use bevy::{platform::collections::HashSet, prelude::*};

use super::SceneryContext;
use crate::{
    game::{
        sculpt::{Model, Shape, Surface, noise},
        view::land::{bridges::Bridge, soil::TERRACE_HEIGHT},
    },
    geometry::Segment,
    level::Biome,
};

/// With more than this length of kerb in view, in pixels, terraces are built without kerbs.
const MAX_KERB_PIXELS: f32 = 30_000.0;
/// With more than this many edges in view, terraces are built without kerbs.
const MAX_EDGES: usize = 4_000;

/// Adds the kerbs of terraces, the decks of bridges and, in a marsh, the boardwalks to `model`.
pub fn build(model: &mut Model, context: &SceneryContext) {
    build_kerbs(model, context);
    context.site.bridges.iter().for_each(|bridge| build_bridge_deck(model, context, bridge));
    if context.site.biome == Biome::Marsh {
        build_boardwalks(model, context);
    }
}

/// Builds a row of kerbstones or beams along each edge of each terrace.
fn build_kerbs(model: &mut Model, context: &SceneryContext) {
    let (site, scale) = (context.site, context.barrier_scale());
    let edges = || site.map.terraces.iter().flat_map(|(area, ())| area.edges());
    let count = edges().filter_map(|edge| context.clip(edge)).count();
    if context.pixel > 3.0 * scale
        || count > MAX_EDGES
        || context.visible_pixels(edges()) > MAX_KERB_PIXELS
    {
        return;
    }
    let (color, length) = match site.biome {
        Biome::Marsh => (site.palette.timber * 0.75, 24.0),
        _ => (site.palette.paving * 1.15, 9.0),
    };
    let kerb = Surface { extra_moonlight: 0.9, ..Surface::new(color) };
    for edge in edges() {
        context.build_along(model, edge, [length, scale], |model, half_length, rng| {
            let height = TERRACE_HEIGHT + rng.between(0.9, 1.6);
            model.add_standing(
                Shape::RoundedBox,
                Vec3::ZERO,
                vec2(half_length + 0.2, 1.9),
                height,
                rng.vary_color(kerb, 0.15),
            );
        });
    }
}

/// Builds the boards of a bridge, and a railing along each side.
fn build_bridge_deck(model: &mut Model, context: &SceneryContext, bridge: &Bridge) {
    let (palette, scenery_unit) = (&context.site.palette, context.scenery_unit);
    let (color, board_width) = match context.site.biome {
        Biome::Marsh | Biome::Snow => (palette.timber * 0.7, 6.0),
        Biome::Moor | Biome::Ruins => (palette.stone * 0.7, 10.0),
    };
    let deck = Surface { extra_moonlight: 0.2, ..Surface::new(color) };
    // The deck extends a little way onto each bank.
    let [first, second] = bridge.sides.map(|side| {
        let extension = (side.b - side.a).normalize_or_zero() * 12.0 * scenery_unit;
        Segment::new(side.a - extension, side.b + extension)
    });
    let boards = (first.length() / (board_width * scenery_unit)).ceil().min(200.0);
    for fraction in (0..boards as u32).map(|index| (index as f32 + 0.5) / boards) {
        let ends = [first, second].map(|side| side.point_at(fraction).extend(scenery_unit));
        let surface = context.rng_at(ends[0].xy()).vary_color(deck, 0.25);
        model.add_between(
            Shape::RoundedBox,
            ends,
            vec2(0.46 * first.length() / boards, 0.8 * scenery_unit),
            surface,
        );
    }
    for side in [first, second] {
        context.build_along(model, side, [16.0, scenery_unit], |model, half_length, _| {
            model.add_standing(
                Shape::RoundedBox,
                Vec3::Z * 1.5,
                vec2(half_length, 1.3),
                2.6,
                deck.with_brightness(1.2),
            );
            model.add_standing(
                Shape::RoundedBox,
                Vec3::ZERO,
                Vec2::splat(2.1),
                6.0,
                deck.with_brightness(1.3),
            );
        });
    }
}

/// Builds planks across the tracks of a marsh, where the ground is softest.
fn build_boardwalks(model: &mut Model, context: &SceneryContext) {
    let (scenery_unit, mut covered) = (context.scenery_unit, HashSet::new());
    let plank = Surface::new(context.site.palette.timber * 0.62);
    let cell = |position: Vec2| (position / (16.0 * scenery_unit)).floor().as_ivec2();
    for track in &context.site.tracks {
        for line in
            Segment::polyline(track).filter(|line| !covered.contains(&cell(line.point_at(0.5))))
        {
            let features = context.soil.features_at(line.point_at(0.5));
            let is_soft = noise::sample(line.a / (130.0 * scenery_unit)) > -1.3;
            if is_soft && features.bank < 0.9 && features.village_distance > 30.0 {
                context.build_along(model, line, [4.6, scenery_unit], |model, half_length, rng| {
                    model.placed(
                        rng.point_in_disc(0.8).extend(0.0),
                        rng.between(-5.0, 5.0),
                        1.0,
                        |model| {
                            model.add_standing(
                                Shape::RoundedBox,
                                Vec3::ZERO,
                                vec2(half_length - 0.45, 8.0),
                                0.9,
                                rng.vary_color(plank, 0.22),
                            );
                        },
                    );
                });
            }
        }
        // Where tracks run together, only the first has planks.
        let nearby_cells = |position: Vec2| {
            [Vec2::ZERO, Vec2::X, Vec2::Y, -Vec2::X, -Vec2::Y]
                .map(|direction| cell(position + direction * 10.0 * scenery_unit))
        };
        covered.extend(track.iter().copied().flat_map(nearby_cells));
    }
}
