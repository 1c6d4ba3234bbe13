//! Sparks, shards and pulses, which last a moment.

use bevy::prelude::*;

use crate::{
    game::{
        core::theme,
        paint::{
            Canvas, blazing,
            glyph::{self, Pose},
        },
    },
    geometry::{Segment, angle},
    level::TroopShape,
};

pub struct Mark {
    pub kind: MarkKind,
    pub at: Vec2,
    pub color: Color,
    /// From 0 to 1.
    pub age: f32,
}

pub enum MarkKind {
    Spark,
    /// Of a troop of this size. The twist, in degrees, makes each burst different.
    Shards {
        size: f32,
        twist: f32,
    },
    /// A flier falls on along its last step.
    Tumble {
        shape: TroopShape,
        size: f32,
        step: Vec2,
    },
    Leak,
    /// From the troop that dazzles, perhaps by a mirror.
    Glare {
        from: Vec2,
        bounce: Option<Vec2>,
    },
    /// A shell's.
    Burst {
        radius: f32,
    },
    /// A ring that spreads.
    Ripple {
        radius: f32,
    },
}

impl MarkKind {
    pub fn seconds(&self) -> f32 {
        match self {
            Self::Spark => 0.18,
            Self::Shards { .. } | Self::Glare { .. } => 0.6,
            Self::Burst { .. } | Self::Ripple { .. } => 0.5,
            Self::Tumble { .. } | Self::Leak => 0.9,
        }
    }
}

impl Mark {
    pub fn paint(&self, canvas: &mut Canvas, is_calm: bool) {
        let (at, pixel, color) =
            (self.at, canvas.pixel, self.color.with_alpha((1.0 - self.age).powi(2)));
        // Under reduced motion a mark fades where it is.
        let spread = if is_calm { 0.5 } else { 1.0 - (1.0 - self.age).powi(3) };
        match self.kind {
            MarkKind::Spark => canvas.glow(at, at, 12.0, blazing(color, 1.8)),
            MarkKind::Shards { size, .. } if size < 2.0 * pixel => canvas.speck(
                at,
                pixel * (1.0 + 2.0 * spread),
                Some(2.0 * spread * pixel),
                color.into(),
            ),
            MarkKind::Shards { size, twist } => {
                if !is_calm && self.age < 0.3 {
                    let burst = blazing(self.color.mix(&theme::BEAM, 0.5), 2.5);
                    canvas.glow(at, at, 2.0 * size, burst.with_alpha(0.7 * (1.0 - self.age / 0.3)));
                }
                // Embers, which cool to ash, so that none is taken for a troop.
                let heat = (1.0 - 1.6 * self.age).max(0.0);
                let ember = blazing(
                    theme::QUIET.mix(&self.color.mix(&theme::SIGHT, 0.5), heat),
                    0.6 + 2.0 * heat,
                );
                for shard in 0..9 {
                    let way = angle::direction(twist + shard as f32 * 40.0) * size;
                    let out = 0.4 + spread * (1.4 + (shard * 3 % 5) as f32 * 0.45);
                    let (tail, head) = (at + way * out, at + way * (out + 0.1 + 0.5 * heat));
                    canvas.line(tail, head, 1.4 * pixel, ember.with_alpha(1.0 - self.age));
                }
            }
            MarkKind::Tumble { shape, size, step } => {
                let ahead = angle::direction(angle::bearing(step) + 540.0 * spread);
                glyph::troop(
                    canvas,
                    shape,
                    Pose {
                        at: at + step * 22.0 * spread,
                        ahead,
                        size: size * (1.0 - 0.6 * spread),
                    },
                    color.into(),
                    None,
                );
            }
            MarkKind::Leak => {
                canvas.glow(at, at, 44.0, color.with_alpha(0.6 * color.alpha()));
                canvas.circle(at, 8.0 + 30.0 * spread, 2.0 * pixel, color);
            }
            MarkKind::Burst { radius } => {
                let heat = if is_calm { 0.3 } else { 0.75 } * color.alpha();
                canvas.glow(at, at, 1.2 * radius, blazing(color, 1.8).with_alpha(heat));
                canvas.glow(
                    at,
                    at,
                    0.5 * radius,
                    blazing(theme::BEAM, 3.0).with_alpha(heat * color.alpha()),
                );
                canvas.circle(
                    at,
                    radius * if is_calm { 1.0 } else { spread },
                    2.2 * pixel,
                    blazing(color, 1.6),
                );
            }
            MarkKind::Ripple { radius } => {
                let radius = radius * if is_calm { 1.0 } else { spread };
                canvas.circle(at, radius, 1.6 * pixel, color.with_alpha(0.7 * (1.0 - self.age)));
            }
            MarkKind::Glare { from, bounce } => {
                let path = Vec::from_iter([from].into_iter().chain(bounce).chain([at]));
                for leg in Segment::chain(&path) {
                    canvas.glow(leg.a, leg.b, 8.0, color.with_alpha(0.5 * color.alpha()));
                }
                canvas.dashes(
                    Segment::chain(&path),
                    [10.0, 5.0],
                    2.0 * pixel,
                    color.mix(&theme::TEXT.with_alpha(color.alpha()), 0.5),
                );
                canvas.glow(at, at, 40.0, theme::TEXT.with_alpha(0.7 * color.alpha()));
            }
        }
    }
}
