//! The kerbs of terraces, and the decks of bridges and boardwalks.

use bevy::{platform::collections::HashSet, prelude::*};

use super::Setting;
use crate::{
    game::{
        sculpt::{Model, Shape, Surface, noise},
        view::land::{bridges::Bridge, soil::TERRACE_HEIGHT},
    },
    geometry::Segment,
    level::Biome,
};

/// With more than this length of kerb in view, in pixels, or more edges, terraces have none.
const MAX_KERB: f32 = 30_000.0;
const MAX_EDGES: usize = 4_000;

pub fn build(model: &mut Model, setting: &Setting) {
    kerbs(model, setting);
    setting.site.bridges.iter().for_each(|it| bridge(model, setting, it));
    if setting.site.region == Biome::Marsh {
        boardwalks(model, setting);
    }
}

fn kerbs(model: &mut Model, setting: &Setting) {
    let (site, scale) = (setting.site, setting.barrier_scale());
    let edges = || site.map.terraces.iter().flat_map(|(area, ())| area.edges());
    let count = edges().filter_map(|edge| setting.clip(edge)).count();
    if setting.pixel > 3.0 * scale || count > MAX_EDGES || setting.pixels_of(edges()) > MAX_KERB {
        return;
    }
    let (color, length) = match site.region {
        Biome::Marsh => (site.palette.timber * 0.75, 24.0),
        _ => (site.palette.paving * 1.15, 9.0),
    };
    let kerb = Surface { prominence: 0.9, ..Surface::new(color) };
    for edge in edges() {
        setting.along(model, edge, [length, scale], |model, half, dice| {
            let height = TERRACE_HEIGHT + dice.between(0.9, 1.6);
            model.stand(
                Shape::Block,
                Vec3::ZERO,
                vec2(half + 0.2, 1.9),
                height,
                dice.vary(kerb, 0.15),
            );
        });
    }
}

fn bridge(model: &mut Model, setting: &Setting, bridge: &Bridge) {
    let (palette, grain) = (&setting.site.palette, setting.grain);
    let (color, board) = match setting.site.region {
        Biome::Marsh | Biome::Snow => (palette.timber * 0.7, 6.0),
        Biome::Moor | Biome::Ruins => (palette.stone * 0.7, 10.0),
    };
    let deck = Surface { prominence: 0.2, ..Surface::new(color) };
    // It reaches a little way up each bank.
    let [one, other] = bridge.sides.map(|side| {
        let more = (side.b - side.a).normalize_or_zero() * 12.0 * grain;
        Segment::new(side.a - more, side.b + more)
    });
    let boards = (one.length() / (board * grain)).ceil().min(200.0);
    for share in (0..boards as u32).map(|nth| (nth as f32 + 0.5) / boards) {
        let ends = [one, other].map(|side| side.at(share).extend(grain));
        let surface = setting.dice(ends[0].xy()).vary(deck, 0.25);
        model.between(Shape::Block, ends, vec2(0.46 * one.length() / boards, 0.8 * grain), surface);
    }
    for side in [one, other] {
        setting.along(model, side, [16.0, grain], |model, half, _| {
            model.stand(Shape::Block, Vec3::Z * 1.5, vec2(half, 1.3), 2.6, deck.toned(1.2));
            model.stand(Shape::Block, Vec3::ZERO, Vec2::splat(2.1), 6.0, deck.toned(1.3));
        });
    }
}

/// Planks laid across the tracks, where the ground is softest.
fn boardwalks(model: &mut Model, setting: &Setting) {
    let (grain, mut covered) = (setting.grain, HashSet::new());
    let plank = Surface::new(setting.site.palette.timber * 0.62);
    let cell = |at: Vec2| (at / (16.0 * grain)).floor().as_ivec2();
    for track in &setting.site.tracks {
        for line in Segment::chain(track).filter(|line| !covered.contains(&cell(line.at(0.5)))) {
            let spot = setting.soil.spot(line.at(0.5));
            let is_soft = noise::smooth(line.a / (130.0 * grain)) > -1.3;
            if is_soft && spot.bank < 0.9 && spot.to_village > 30.0 {
                setting.along(model, line, [4.6, grain], |model, half, dice| {
                    model.placed(
                        dice.within(0.8).extend(0.0),
                        dice.between(-5.0, 5.0),
                        1.0,
                        |model| {
                            model.stand(
                                Shape::Block,
                                Vec3::ZERO,
                                vec2(half - 0.45, 8.0),
                                0.9,
                                dice.vary(plank, 0.22),
                            );
                        },
                    );
                });
            }
        }
        // Where tracks run together, only the first has planks.
        let near = |at: Vec2| {
            [Vec2::ZERO, Vec2::X, Vec2::Y, -Vec2::X, -Vec2::Y]
                .map(|way| cell(at + way * 10.0 * grain))
        };
        covered.extend(track.iter().copied().flat_map(near));
    }
}
