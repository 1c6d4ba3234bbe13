//! Draws where troops enter and leave. The current wave's entrances glow, and arrows point the way
//! in.

use bevy::prelude::*;

use super::{
    effects::Effect,
    land::{Entrance, PositionRng},
};
use crate::{
    game::{
        core::{Screen, theme},
        paint::{Overlays, Particle, Particles, glyph},
        sculpt::project,
    },
    geometry::Segment,
    level::{Gait, Group},
    sim::{
        core::{Battlefield, Phase},
        orders::BattleProgress,
    },
};

/// Maximum number of entrances that are shown, and of groups whose exits are shown.
const MAX_GATES: usize = 60;

/// The glow of an entrance that is in use.
#[derive(Component)]
pub(super) struct EntranceGlow(Entrance);

/// Returns the entrances that `groups` use on a field of `field_size`, each with a unit
/// vector that points the way in.
pub(super) fn entrances_of(groups: &[Group], field_size: Vec2) -> Vec<(Entrance, Vec2)> {
    let mut entrances: Vec<(Entrance, Vec2)> = Vec::new();
    for (group, gate) in groups.iter().flat_map(|group| {
        [&group.from].into_iter().chain(&group.respawn).map(move |gate| (group, gate))
    }) {
        let entrance = Entrance::new(gate.line, field_size);
        if entrances.len() < MAX_GATES && entrances.iter().all(|existing| existing.0 != entrance) {
            let toward_first_gate =
                -group.gates[0].line.offset_to(gate.line.point_at(0.5)).normalize_or_zero();
            entrances
                .push((entrance, entrance.outward.map_or(toward_first_gate, |outward| -outward)));
        }
    }
    entrances
}

/// Returns the entrances of the current wave.
fn entrances_in_use(battlefield: &Battlefield, progress: &BattleProgress) -> Vec<(Entrance, Vec2)> {
    let wave = battlefield.scenario.waves.get(progress.wave);
    entrances_of(wave.map_or(&[], |wave| &wave.groups), battlefield.level.map.size)
}

/// Returns the particles of an active entrance: a fire on each post, and a dark mist that drifts
/// `inward` along the whole gate.
pub(super) fn entrance_glow(entrance: Entrance, inward: Vec2) -> Particles {
    let (Entrance { line, scale, .. }, color) = (entrance, theme::ENEMY.to_linear());
    let (mut particles, mut rng) = (Particles::default(), PositionRng::new(0, line.a));
    let setback = -inward * 4.0 * scale * f32::from(entrance.outward.is_some());
    let strength = (0.3 - line.length() / scale / 1500.0).max(0.08);
    let mist = Particle::cloud(
        line.a + setback,
        28.0 * scale,
        LinearRgba::new(0.06, 0.003, 0.045, 0.3 + strength),
    );
    particles.ground.push(mist.stretched_to(line.b + setback).with_softness(0.85));
    for _ in 0..(3.0 + line.length() / (30.0 * scale)).min(16.0) as u32 {
        let wisp = Particle::glow(
            line.point_at(rng.between(0.0, 1.0)) + setback,
            12.0 * scale,
            color.with_alpha(0.07),
        );
        let drifting =
            wisp.growing_to(22.0 * scale).moving((inward * 30.0 + rng.point_in_disc(10.0)) * scale);
        particles.ground.push(drifting.repeating(rng.between(3.0, 5.0), rng.between(0.0, 1.0)));
    }
    for _ in 0..(5.0 + line.length() / (14.0 * scale)).min(40.0) as u32 {
        let at = line.point_at(rng.between(0.0, 1.0)) + setback + rng.point_in_disc(12.0 * scale);
        let mote = Particle::glow(at, 1.3 * scale, color).with_softness(0.6).emissive(1.2);
        let drift = (inward * 26.0 + Vec2::Y * 12.0 + rng.point_in_disc(8.0)) * scale;
        particles
            .air
            .push(mote.moving(drift).repeating(rng.between(2.0, 3.5), rng.between(0.0, 1.0)));
    }
    for post in entrance.posts() {
        let fire_position = project(post.extend(Entrance::POST_HEIGHT * scale));
        particles.air.push(Particle::glow(fire_position, 14.0 * scale, color.with_alpha(0.22)));
        particles.air.push(
            Particle::glow(fire_position, 3.2 * scale, color).with_softness(0.6).emissive(2.0),
        );
        for index in (0..4_u8).map(f32::from) {
            let flame =
                Particle::glow(fire_position + rng.point_in_disc(1.2 * scale), 3.6 * scale, color)
                    .with_softness(0.7)
                    .emissive(1.8);
            let rising = flame.growing_to(0.8 * scale).moving(Vec2::Y * 10.0 * scale);
            particles.air.push(rising.repeating(0.8, index / 4.0 + rng.between(0.0, 0.2)));
        }
    }
    particles
}

/// Spawns and despawns `EntranceGlow` entities so that only the current wave's entrances glow. None
/// glows after a win.
pub(super) fn update_entrance_glows(
    mut commands: Commands,
    glows: Query<(Entity, &EntranceGlow)>,
    battlefield: Res<Battlefield>,
    progress: Res<BattleProgress>,
    phase: Res<Phase>,
) {
    let mut in_use = entrances_in_use(&battlefield, &progress);
    in_use.retain(|_| *phase != Phase::Won);
    for (entity, EntranceGlow(lit_entrance)) in &glows {
        match in_use.iter().position(|(entrance, _)| entrance == lit_entrance) {
            Some(index) => drop(in_use.swap_remove(index)),
            None => commands.entity(entity).despawn(),
        }
    }
    for (entrance, inward) in in_use {
        commands.spawn((EntranceGlow(entrance), Effect(entrance_glow(entrance, inward))));
    }
}

/// Between waves, draws arrows that point in from each entrance, and a dashed line along each exit.
/// In the workshop, also draws every entrance's line and the edge of the field.
pub(super) fn draw_gates(
    mut overlays: ResMut<Overlays>,
    battlefield: Res<Battlefield>,
    progress: Res<BattleProgress>,
    phase: Res<Phase>,
    screen: Res<State<Screen>>,
) {
    let (level, canvas) = (&battlefield.level, &mut overlays.ground);
    let (size, is_editing) = (5.5 * canvas.pixel, *screen == Screen::Workshop);
    if !is_editing && (*screen != Screen::Play || *phase != Phase::Waiting) {
        return;
    }
    for (Entrance { line, .. }, inward) in entrances_in_use(&battlefield, &progress) {
        let arrow_count = (line.length() / (14.0 * size)).ceil().clamp(1.0, 40.0);
        for at in
            (0..arrow_count as u32).map(|index| line.point_at((index as f32 + 0.5) / arrow_count))
        {
            glyph::arrowhead(canvas, at + inward * size * 3.2, inward, size, theme::ENEMY);
        }
    }
    let mut exits: Vec<Segment> = Vec::new();
    for group in battlefield.scenario.groups_from(progress.wave).take(MAX_GATES) {
        if level.troop_kind(group).gait != Gait::Wander && !exits.contains(&group.exit()) {
            exits.push(group.exit());
        }
    }
    canvas.dashes(exits, [3.0, 6.0], 1.5 * canvas.pixel, theme::FRIEND.with_alpha(0.5));
    if is_editing {
        let entrances = Entrance::all(level).into_iter().map(|entrance| entrance.line);
        canvas.stroke_rounded(entrances, 1.5 * canvas.pixel, theme::ENEMY.with_alpha(0.6));
        let (size, color) = (level.map.size, theme::WALL_TOP.with_alpha(0.3));
        let corners = [Vec2::ZERO, size.with_y(0.0), size, size.with_x(0.0)];
        canvas.stroke(Segment::polygon_edges(&corners), canvas.pixel, color);
    }
}
