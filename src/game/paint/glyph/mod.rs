//! The figures of troops, turrets and drones, on the field and in icons alike.

mod troops;
mod turrets;

use bevy::prelude::*;

pub use self::{troops::*, turrets::*};
use super::canvas::{Canvas, blazing};
use crate::{
    battle::forecast::Threat,
    game::core::theme,
    geometry::{Segment, angle},
    level::TroopShape,
};

/// Where a figure stands, which way it points (a unit vector), and its radius.
#[derive(Clone, Copy)]
pub struct Pose {
    pub at: Vec2,
    pub ahead: Vec2,
    pub size: f32,
}

impl Pose {
    /// A point given in radii, ahead and to the left.
    fn point(self, ahead: f32, left: f32) -> Vec2 {
        self.at + self.ahead.rotate(vec2(ahead, left)) * self.size
    }

    /// A figure with two like sides, from the corners of its left one.
    fn mirrored(self, side: &[(f32, f32)]) -> Vec<Vec2> {
        let right =
            side.iter().rev().filter(|(_, left)| *left != 0.0).map(|&(ahead, left)| (ahead, -left));
        side.iter().copied().chain(right).map(|(ahead, left)| self.point(ahead, left)).collect()
    }
}

/// Drones are these.
pub fn arrowhead(canvas: &mut Canvas, pose: Pose, color: LinearRgba) {
    let corners = pose.mirrored(&[(1.0, 0.0), (-0.7, 0.75)]);
    canvas.star(pose.at, &corners, color);
    canvas.trace(Segment::ring(&corners), canvas.pixel, color);
}

/// Planks between two posts.
pub fn barricades(canvas: &mut Canvas, parts: impl Iterator<Item = Segment> + Clone, color: Color) {
    let width = 7.0_f32.clamp(1.6 * canvas.pixel, 10.0 * canvas.pixel);
    canvas.trace(parts.clone(), width + 3.0 * canvas.pixel, theme::SURROUND);
    canvas.trace(parts.clone(), width, color.mix(&theme::SURROUND, 0.65));
    canvas.dashes(parts.clone(), [9.0, 3.0], 0.5 * width, color);
    for post in parts.flat_map(|part| [part.a, part.b]) {
        canvas.disc(post, 0.62 * width, color);
    }
}

/// A bright blade between two brackets of the colour `mount`.
pub fn mirrors(canvas: &mut Canvas, parts: impl Iterator<Item = Segment> + Clone, mount: Color) {
    let width = 5.0_f32.clamp(1.6 * canvas.pixel, 7.0 * canvas.pixel);
    for part in parts.clone() {
        canvas.glow(part.a, part.b, 2.6 * width, theme::FROST.with_alpha(0.1));
    }
    canvas.trace(parts.clone(), width + 3.0 * canvas.pixel, theme::SURROUND);
    canvas.trace(parts.clone(), width, theme::hex(0x6F93BF));
    canvas.trace(parts.clone(), 0.45 * width, blazing(theme::SILVER, 1.25));
    for part in parts {
        let along = (part.b - part.a).normalize_or_zero();
        // The slanting glints that say "mirror" in any drawing.
        let slant = (along * 0.7 + along.perp()) * width;
        for at in [-0.9, 0.5].map(|out| part.at(0.5) + along * out * width) {
            canvas.line(at - slant, at + slant, 0.22 * width, theme::SILVER.with_alpha(0.85));
        }
        for end in [part.a, part.b] {
            let bracket =
                Segment::new(end - along.perp() * 0.8 * width, end + along.perp() * 0.8 * width);
            canvas.trace([bracket], 0.6 * width + 2.4 * canvas.pixel, theme::SURROUND);
            canvas.trace([bracket], 0.6 * width, mount);
        }
    }
}

/// A burning star.
pub fn flare(canvas: &mut Canvas, at: Vec2, size: f32, twist: f32) {
    canvas.glow(at, at, 1.5 * size, blazing(theme::HEAT, 1.4).with_alpha(0.45));
    for ray in 0..8 {
        let reach = angle::direction(twist + 45.0 * ray as f32)
            * size
            * if ray % 2 == 0 { 1.0 } else { 0.6 };
        canvas.line(at, at + reach, 0.13 * size, blazing(theme::FLARE, 2.0));
    }
    canvas.disc(at, 0.28 * size, blazing(Color::WHITE, 5.0));
}

/// A lens, as a cut stone.
pub fn gem(canvas: &mut Canvas, at: Vec2, size: f32, color: Color) {
    let corners =
        [Vec2::X, Vec2::Y * 1.15, Vec2::NEG_X, Vec2::NEG_Y * 1.15].map(|way| at + way * size);
    canvas.trace(Segment::ring(&corners), 0.7 * size, theme::SURROUND);
    canvas.star(at, &corners, blazing(color, 1.15));
    canvas.trace(Segment::ring(&corners), 0.2 * size, color);
    canvas.disc(at + vec2(-0.18, 0.3) * size, 0.24 * size, Color::WHITE);
}

pub fn threat_color(threat: Threat) -> Color {
    match threat {
        Threat::SteadyFire | Threat::SweptFire => theme::SIGHT,
        Threat::Seen => theme::TEXT,
        Threat::TooLittleFire | Threat::Unseen => theme::ENEMY,
    }
}

/// A stretch of the route ribbon. The patterns differ, so that they can be told in greyscale.
pub fn route(canvas: &mut Canvas, threat: Threat, parts: impl IntoIterator<Item = Segment>) {
    let (pixel, color) = (canvas.pixel, threat_color(threat));
    match threat {
        Threat::SteadyFire => canvas.trace(parts, 2.6 * pixel, color),
        Threat::SweptFire => canvas.dashes(parts, [7.0, 5.0], 1.8 * pixel, color.with_alpha(0.7)),
        Threat::TooLittleFire => canvas.dashes(parts, [1.6, 3.4], 7.0 * pixel, color),
        Threat::Seen => canvas.stroke(parts, pixel, color.with_alpha(0.45)),
        Threat::Unseen => canvas.dashes(parts, [0.0, 8.0], 2.3 * pixel, color.with_alpha(0.65)),
    }
}

pub fn play_sign(canvas: &mut Canvas, at: Vec2, size: f32, color: Color) {
    arrowhead(canvas, Pose { at, ahead: Vec2::X, size }, color.into());
}

pub fn medal(canvas: &mut Canvas, at: Vec2, size: f32, is_earned: bool) {
    let color = if is_earned { theme::SIGHT } else { theme::WALL_SIDE };
    canvas.circle(at, size * 0.92, size * 0.14, color);
    if is_earned {
        troop(
            canvas,
            TroopShape::Star,
            Pose { at, ahead: Vec2::Y, size: size * 0.52 },
            color.into(),
            Some(color.into()),
        );
    }
}
