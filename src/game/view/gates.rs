//! Where troops enter and leave.

use bevy::prelude::*;

use crate::{
    game::{
        core::theme,
        paint::{
            Canvas,
            glyph::{self, Pose},
        },
    },
    geometry::Segment,
    level::{Gait, Level},
};

/// Entrances are pink, with teeth that point the way in, and exits blue. Those of other waves are dim,
/// and those that a night has not used yet are dimmer.
pub fn draw_gates(canvas: &mut Canvas, level: &Level, wave: usize) {
    let mut marks: Vec<(Segment, Color, Vec2)> = Vec::new();
    let unused = (&level.prospects[..], if level.original.is_some() { 0.88 } else { 0.0 });
    let others = level.waves.iter().map(|other| (&other.groups[..], 0.72));
    let in_hand = level.waves.get(wave).map(|wave| (&wave.groups[..], 0.0));
    for (groups, dimming) in [unused].into_iter().chain(others).chain(in_hand) {
        for group in groups {
            let entrances = [&group.from].into_iter().chain(&group.respawn).map(|gate| {
                (gate.line, theme::ENEMY, -group.gates[0].line.offset(gate.line.at(0.5)))
            });
            let exit = (level.troop_kind(group).gait != Gait::Wander)
                .then(|| (group.exit(), theme::FRIEND.mix(&theme::GROUND, 0.3), Vec2::ZERO));
            for (line, color, onward) in entrances.chain(exit) {
                marks.retain(|&(other, ..)| other != line);
                marks.push((line, color.mix(&theme::GROUND, dimming), onward));
            }
        }
    }
    for (line, color, onward) in marks {
        let (across, size) = ((line.b - line.a).perp(), 6.0 * canvas.pixel);
        if let Some(ahead) = (across * across.dot(onward)).try_normalize() {
            let teeth = (line.length() / (8.0 * size)).ceil().min(40.0);
            for at in (0..teeth as u32).map(|tooth| line.at((tooth as f32 + 0.5) / teeth)) {
                glyph::arrowhead(
                    canvas,
                    Pose { at: at + ahead * size * 0.7, ahead, size },
                    color.into(),
                );
            }
        }
        match line.a == line.b {
            true => canvas.dashes(
                Segment::chain(&canvas.arc(line.a, 13.0 * canvas.pixel, 0.0, 360.0)),
                [5.0, 5.2],
                1.6 * canvas.pixel,
                color,
            ),
            false if onward == Vec2::ZERO => canvas.line(line.a, line.b, 2.0 * canvas.pixel, color),
            false => {
                canvas.glow(line.a, line.b, 16.0 * canvas.pixel, color.with_alpha(0.16));
                canvas.line(line.a, line.b, 3.0 * canvas.pixel, color);
            }
        }
    }
}
