//! A night's scout. It creeps out at the field's edge as its look draws near and, between waves,
//! ghosts replay the attack that it liked.

use bevy::prelude::*;

use super::troop_visual::{TroopVisual, walk_cycles_per_second};
use crate::{
    game::{
        core::{theme, words},
        paint::{Figure, FigureStyle, Figures, Overlays, Particle, Particles, RadialRange},
        sculpt::UnitModel,
        session::{Clock, CurrentBattle},
    },
    geometry::{Segment, angle},
    level::Ticks,
    night::ScoutReplay,
    sim::{
        core::{Phase, TickCount},
        troop::SpawnQueue,
    },
};

/// The size at which the scout is drawn, in field units.
const SIZE: f32 = 22.0;
/// How far to one side of the wave's gate the scout stands, and how far in from the field's edge,
/// in field units.
const STANDING_OFFSET: Vec2 = vec2(130.0, 45.0);
/// How long the scout's gaze takes to cross the field.
const LOOK_TIME: Ticks = Ticks::from_seconds(1.2);
/// How long the scout stays after it begins to look.
const LINGER_TIME: Ticks = Ticks::from_seconds(4.0);
/// The ghosts walk this many times as fast as the troops did.
const REPLAY_SPEED: f32 = 3.0;
/// The ghosts enter this many points of their paths apart.
const GHOST_SPACING: f32 = 5.0;
/// How many points of its path a ghost takes to fade in or out, and trails behind it.
const FADE_POINTS: f32 = 8.0;

/// Where the scout stands in this frame, and what its label says if it has one.
#[derive(Resource, Default)]
pub struct ShownScout {
    pub at: Vec2,
    pub caption: Option<String>,
}

/// During a wave, draws the scout as it waits to look, looks and leaves.
pub(super) fn draw_scout(
    mut shown: ResMut<ShownScout>,
    mut figures: ResMut<Figures>,
    mut overlays: ResMut<Overlays>,
    mut particles: ResMut<Particles>,
    battle: CurrentBattle,
    spawn_queue: Res<SpawnQueue>,
    now: Res<TickCount>,
    clock: Res<Clock>,
    mut looked_at: Local<Option<Ticks>>,
) {
    let (scenario, size) = (&battle.battlefield.scenario, battle.battlefield.level.map.size);
    let night = battle.night.as_ref().filter(|_| *battle.phase == Phase::Running);
    let troops_left =
        night.and_then(|night| night.troops_until_look(scenario, &battle.progress, &spawn_queue));
    *looked_at = (troops_left == Some(0)).then(|| looked_at.unwrap_or(now.0));
    let (age, leader) = (
        looked_at.map(|tick| now.since(tick)),
        scenario.waves.get(battle.progress.wave).and_then(|wave| wave.groups.first()),
    );
    shown.caption = None;
    let Some((troops_left, leader)) = troops_left.zip(leader).filter(|_| age < Some(LINGER_TIME))
    else {
        return;
    };

    let at = standing_place(leader.from.line, size);
    let facing = angle::bearing(size / 2.0 - at);
    let caption = match troops_left {
        0 => "The scout has seen your defence".into(),
        count => format!("The scout looks in {}", words::plural(count, "more kill")),
    };
    *shown = ShownScout { at, caption: Some(caption) };
    let arriving = (now.0.seconds() / 0.6).min(1.0);
    let leaving = age.map_or(1.0, |age| ((LINGER_TIME.seconds() - age.seconds()) / 0.6).min(1.0));
    let (pixel, presence) = (overlays.ground.pixel, arriving.min(leaving));
    particles.air.push(Particle::glow(
        at + Vec2::Y * SIZE,
        2.2 * SIZE,
        theme::SCOUT.with_alpha(0.2 * presence),
    ));
    figures.shown.push(Figure {
        facing_degrees: facing,
        walk_cycles: 0.4 * clock.ambient_time,
        scale: presence,
        style: FigureStyle::SeenTroop,
        ..Figure::new(UnitModel::Scout, at, SIZE.max(12.0 * pixel), theme::SCOUT)
    });
    if let Some(progress) =
        age.map(|age| age.seconds() / LOOK_TIME.seconds()).filter(|&progress| progress < 1.0)
    {
        let (canvas, range) = (&mut overlays.top, size.max_element());
        let gaze = [vec![at], canvas.arc_points(at, range, facing - 70.0 + 120.0 * progress, 20.0)]
            .concat();
        let colors = [0.4 * ops::sin(progress * std::f32::consts::PI), 0.0]
            .map(|alpha| theme::SCOUT.with_alpha(alpha));
        canvas.fan(at, &gaze, RadialRange { inner: 0.0, outer: range }, colors);
    }
}

/// Returns where the scout stands while troops enter at `gate`: beside it, toward the middle of
/// that edge of the field.
fn standing_place(gate: Segment, field_size: Vec2) -> Vec2 {
    let middle = gate.point_at(0.5);
    let along = (gate.b - gate.a).normalize_or(Vec2::X);
    let aside = along * along.dot(field_size / 2.0 - middle).signum() * STANDING_OFFSET.x;
    let margin = Vec2::splat(STANDING_OFFSET.y).min(field_size / 2.0);
    (middle + aside).clamp(margin, field_size - margin)
}

/// Between waves, replays the troops that got furthest in the scout's trial, over and over.
pub(super) fn draw_ghosts(
    mut figures: ResMut<Figures>,
    mut overlays: ResMut<Overlays>,
    battle: CurrentBattle,
    clock: Res<Clock>,
) {
    let night = battle.night.as_ref().filter(|_| *battle.phase == Phase::Waiting);
    let Some(replay) = night.and_then(|night| night.scout_replay(battle.progress.wave)) else {
        return;
    };
    let delay = |index: usize| GHOST_SPACING * index as f32;
    let ends = replay
        .ghosts
        .iter()
        .enumerate()
        .map(|(index, ghost)| delay(index) + ghost.path.len() as f32);
    let lap = ends.fold(0.0, f32::max) + 2.0 * FADE_POINTS;
    let time =
        (clock.ambient_time * REPLAY_SPEED / ScoutReplay::INTERVAL.seconds()).rem_euclid(lap);
    let ground = &mut overlays.ground;
    for (index, ghost) in replay.ghosts.iter().enumerate() {
        let (place, kind) = (time - delay(index), battle.battlefield.troop_kind(ghost.kind));
        let point = place.max(0.0) as usize;
        let Some(&[from, to]) = ghost.path.get(point..point + 2).filter(|_| place >= 0.0) else {
            continue;
        };
        let (at, opacity) = (
            from.lerp(to, place.fract()),
            (place.min(ghost.path.len() as f32 - 1.0 - place) / FADE_POINTS).min(1.0),
        );
        let trail =
            [&ghost.path[point.saturating_sub(FADE_POINTS as usize)..=point], &[at]].concat();
        ground.stroke(
            Segment::polyline(&trail),
            3.0 * ground.pixel,
            theme::SCOUT.with_alpha(0.3 * opacity),
        );
        figures.shown.push(Figure {
            style: FigureStyle::Ghost,
            color: theme::SCOUT.into(),
            scale: opacity.sqrt(),
            walk_cycles: clock.ambient_time * walk_cycles_per_second(kind),
            ..TroopVisual::standing(kind, at, to - from, true).figure(ground.pixel)
        });
    }
}
