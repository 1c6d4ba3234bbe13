//! The probe: what each turret makes of one point, and where that point lies from a wall.

use bevy::prelude::*;

use super::{
    Bench, Tool,
    handles::{Part, Thing},
};
use crate::{
    game::{input::Pointer, paint::Paint, theme},
    geometry::{Capsule, Segment},
    level::{Act, Attack},
    sim::{Stage, turn::Heading, turret::Turret},
    vision::{Eye, Hidden, Sight},
};

/// With more turrets than this, no lines are drawn to the probe.
const MOST_LINES: usize = 24;

#[derive(Clone, Copy)]
pub enum Verdict {
    /// In a band that is not blind.
    Seen(Act),
    TooClose,
    Behind(Capsule),
    OutsideCone,
    OutOfRange,
}

impl Verdict {
    pub fn of(sight: Sight, turret: &Turret, eye: &Eye, point: Vec2) -> Self {
        match (sight.look(eye, point), turret.loadout.band_at(turret.at.distance_squared(point))) {
            (Err(Hidden::Range), _) | (_, None) => Self::OutOfRange,
            (Err(Hidden::Cone), _) => Self::OutsideCone,
            (Err(Hidden::Blocked), _) => {
                sight.blocker(turret.at, point).map_or(Self::OutOfRange, Self::Behind)
            }
            (Ok(()), Some(band)) if turret.loadout.bands[band].act == Act::Blind => Self::TooClose,
            (Ok(()), Some(band)) => Self::Seen(turret.loadout.bands[band].act),
        }
    }

    /// Of several turrets' verdicts, the lowest is shown.
    pub fn rank(self) -> u8 {
        match self {
            Self::Seen(Act::Attack(_)) => 0,
            Self::Seen(_) => 1,
            Self::TooClose => 2,
            Self::Behind(_) => 3,
            Self::OutsideCone => 4,
            Self::OutOfRange => 5,
        }
    }

    pub fn color(self) -> Color {
        match self {
            Self::Seen(act) => match act.weapon().map(|weapon| weapon.attack) {
                Some(Attack::Scorch) => theme::HEAT,
                Some(Attack::Laser) => theme::SIGHT,
                Some(Attack::Pierce) => theme::BEAM,
                None => theme::FRIEND,
            },
            Self::TooClose => theme::QUIET,
            Self::Behind(_) => theme::ENEMY,
            Self::OutsideCone => theme::WALL_SIDE,
            Self::OutOfRange => theme::TERRACE_EDGE,
        }
    }

    pub fn describe(self) -> String {
        let point = |at: Vec2| format!("({:.0}, {:.0})", at.x, at.y);
        match self {
            Self::Seen(act) => format!(
                "seen, in its {} band",
                act.weapon().map_or("Watch".into(), |weapon| format!("{:?}", weapon.attack))
            ),
            Self::TooClose => "too close: in its Blind band".into(),
            Self::Behind(shape) if shape.is_disc() => {
                format!("behind the rock at {}", point(shape.core.a))
            }
            Self::Behind(shape) => {
                format!("behind the wall {}–{}", point(shape.core.a), point(shape.core.b))
            }
            Self::OutsideCone => "outside its cone".into(),
            Self::OutOfRange => "out of range".into(),
        }
    }
}

/// The cross and dot products of a wall's direction with the way from its start to `point`.
/// A positive cross is to its left, and a positive dot is ahead of its start.
pub fn products(wall: Segment, point: Vec2) -> (f32, f32) {
    let (along, offset) = (wall.b - wall.a, point - wall.a);
    (along.perp_dot(offset), along.dot(offset))
}

impl Bench {
    pub(super) fn probed(&self, pointer: &Pointer) -> Option<Vec2> {
        self.probe.or(pointer.at.map(Vec2::round))
    }

    /// The selected wall's segment that begins at its selected point, or else its first.
    pub(super) fn selected_segment(&self) -> Option<Segment> {
        let handle = self.selected.filter(|handle| matches!(handle.thing, Thing::Wall(_)))?;
        let index = if let Part::Point(index) = handle.part { index } else { 0 };
        Segment::chain(handle.thing.points(self.file.as_deref()?)).take(index + 1).last()
    }
}

pub(super) fn paint(
    mut paint: ResMut<Paint>,
    turrets: Query<(&Turret, &Heading)>,
    (bench, stage, pointer): (Res<Bench>, Res<Stage>, Res<Pointer>),
) {
    let Some(at) =
        bench.probed(&pointer).filter(|_| bench.probe.is_some() || bench.tool == Tool::Probe)
    else {
        return;
    };
    let canvas = &mut paint.top;
    let pixel = canvas.pixel;
    for (turret, heading) in turrets.iter().filter(|_| turrets.count() <= MOST_LINES) {
        let line = [Segment::new(
            turret.at.move_towards(at, 22.0 * pixel),
            at.move_towards(turret.at, 8.0 * pixel),
        )];
        match Verdict::of(
            stage.terrain.scenery.alone(),
            turret,
            &turret.eye(heading.degrees(turret)),
            at,
        ) {
            verdict @ Verdict::Seen(_) => canvas.stroke(line, 1.6 * pixel, verdict.color()),
            verdict => canvas.dashes(line, [5.0, 5.0], 1.2 * pixel, verdict.color()),
        }
    }
    canvas.disc(at, 9.0 * pixel, theme::SURROUND);
    canvas.circle(at, 8.0 * pixel, 2.0 * pixel, theme::TEXT);
    canvas.disc(at, 2.2 * pixel, theme::TEXT);
}
