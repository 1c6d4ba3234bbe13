//! The drift of rivers.

use std::sync::Arc;

use bevy::prelude::*;
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use crate::{
    game::{core::theme, paint::Paint, session::Clock},
    geometry::{Area, Segment},
    level::Level,
    sim::core::Battlefield,
};

/// Square units of water to a streak, and the most streaks on a map.
const DENSITY: f64 = 520.0;
const MOST_STREAKS: f64 = 500.0;
/// Each streak fades in, drifts this far in this many seconds, and fades out.
const DRIFT: f32 = 30.0;
const LIFE: f32 = 3.0;
const LENGTH: f32 = 11.0;

pub(super) struct Streak {
    start: Vec2,
    downstream: Vec2,
    /// A share of its life.
    head_start: f32,
}

pub(super) fn paint_rivers(
    mut paint: ResMut<Paint>,
    battlefield: Res<Battlefield>,
    clock: Res<Clock>,
    mut known: Local<Option<(Arc<Level>, Vec<Streak>)>>,
) {
    known.take_if(|(level, _)| !Arc::ptr_eq(level, &battlefield.level));
    let (_, streaks) =
        known.get_or_insert_with(|| (battlefield.level.clone(), scatter(&battlefield.level)));
    let canvas = &mut paint.light;
    // From afar they would crowd together.
    for streak in streaks.iter().step_by((canvas.pixel as usize).max(1)) {
        let age = (clock.ambient / LIFE + streak.head_start).fract();
        let tail = streak.start + streak.downstream * DRIFT * age;
        canvas.line(
            tail,
            tail + streak.downstream * LENGTH,
            1.1 * canvas.pixel,
            theme::RIPPLE.with_alpha(0.8 * age * (1.0 - age)),
        );
    }
}

fn scatter(level: &Level) -> Vec<Streak> {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(0);
    let water: f64 = level.map.rivers.iter().map(|(area, _)| Area::measure(area.corners())).sum();
    let mut streaks = Vec::new();
    for (area, _) in level.map.rivers.iter() {
        let wanted = (Area::measure(area.corners()) / DENSITY.max(water / MOST_STREAKS)) as usize;
        let bounds = area.bounds();
        let lengthwise = if bounds.width() >= bounds.height() { Vec2::X } else { Vec2::NEG_Y };
        let draws = (0..wanted * 30).filter_map(|_| {
            let start = bounds.min + bounds.size() * vec2(random.random(), random.random());
            // Water follows the nearest bank, and the ends of a river are not banks.
            let along = |edge: &Segment| (edge.b - edge.a).normalize_or_zero();
            let banks = area
                .contains(start)
                .then(|| area.edges())?
                .filter(|edge| along(edge).dot(lengthwise).abs() > 0.4);
            let bank = banks
                .min_by_key(|edge| edge.distance(start).to_bits())
                .map_or(lengthwise, |edge| along(&edge));
            let downstream = bank * bank.dot(lengthwise).signum();
            let stays_wet = [2.0, -2.0].into_iter().all(|side| {
                [0.0, DRIFT + LENGTH]
                    .into_iter()
                    .all(|way| area.contains(start + downstream * way + downstream.perp() * side))
            });
            stays_wet.then(|| Streak { start, downstream, head_start: random.random() })
        });
        streaks.extend(draws.take(wanted));
    }
    streaks
}
