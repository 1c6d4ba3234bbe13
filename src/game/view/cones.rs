//! Cones of sight, from the same outline that `sightline look` reports.

use bevy::prelude::*;

use crate::{
    game::{
        core::{Viewport, theme},
        paint::{Canvas, Paint, Ring},
        session::{Clock, Ghost},
    },
    geometry::Segment,
    level::{Act, Attack},
    sim::{
        core::{Battlefield, TickCount},
        troop::Covers,
        turret::{Dark, Heading, Turret},
    },
    vision::{Eye, Sight},
};

/// With more cones than this, each is fainter, so that together they do not wash out the troops.
const MANY: f32 = 4.0;
/// A cone shorter than this many pixels is drawn as one band.
const TINY: f32 = 70.0;

pub(super) fn paint_cones(
    mut paint: ResMut<Paint>,
    turrets: Query<(&Turret, &Heading, &Dark)>,
    battlefield: Res<Battlefield>,
    covers: Res<Covers>,
    now: Res<TickCount>,
    clock: Res<Clock>,
    viewport: Res<Viewport>,
    ghost: Res<Ghost>,
) {
    let sight = Sight::new(&battlefield.terrain.scenery, &covers);
    let strength = (MANY / turrets.count() as f32).sqrt().clamp(0.65, 1.0);
    for (turret, heading, dark) in turrets.iter().filter(|(turret, ..)| !ghost.replaces(turret.id))
    {
        let eye = turret.eye(clock.heading(turret, heading));
        if eye.bounds().intersect(viewport.shown).is_empty() {
            continue;
        }
        if dark.is_active(*now) {
            let canvas = &mut paint.light;
            canvas.dashes(
                Segment::ring(&sight.outline(&eye)),
                [2.0, 7.0],
                canvas.pixel,
                theme::WALL_SIDE,
            );
        } else {
            cone(&mut paint.light, sight, turret, eye, strength);
        }
    }
}

/// Each band has a look of its own that survives greyscale: a scorch is dense, a laser plain, a
/// pierce has a line down its middle, a watch is ringed, and a blind zone is empty.
pub fn cone(canvas: &mut Canvas, sight: Sight, turret: &Turret, eye: Eye, strength: f32) {
    let bands = &turret.loadout.bands;
    let is_tiny =
        eye.range < TINY * canvas.pixel && bands.iter().all(|band| band.act != Act::Blind);
    let (pixel, mut inner) = (canvas.pixel, 0.0);
    for band in &bands[if is_tiny { bands.len().saturating_sub(1) } else { 0 }..] {
        let outline = canvas.thin_out(sight.outline(&eye.with_range(band.to)));
        let ring = Ring { inner, outer: band.to, stripes: None };
        let mut fill = |ring, color: Color, alphas: [f32; 2]| {
            canvas.fan(
                eye.at,
                &outline,
                ring,
                alphas.map(|alpha| color.with_alpha(alpha * strength)),
            )
        };
        let rim = match band.act.weapon().map(|weapon| weapon.attack) {
            _ if band.act == Act::Blind => None,
            Some(Attack::Scorch) => {
                fill(ring, theme::HEAT, [0.3, 0.12]);
                Some(theme::HEAT.with_alpha(0.5))
            }
            Some(Attack::Pierce) => {
                fill(ring, theme::BEAM, [0.045, 0.022]);
                Some(theme::BEAM.with_alpha(0.33))
            }
            None if !is_tiny => {
                fill(ring, theme::SIGHT, [0.018, 0.014]);
                fill(
                    Ring { stripes: Some(12.0_f32.max(8.0 * pixel)), ..ring },
                    theme::SIGHT,
                    [0.07, 0.045],
                );
                Some(theme::SIGHT.with_alpha(0.22))
            }
            Some(Attack::Laser) | None => {
                fill(ring, theme::SIGHT, [0.085, 0.032]);
                Some(theme::SIGHT.with_alpha(0.42))
            }
        };
        let edges = Segment::ring(&outline).filter_map(|edge| beyond(edge, eye.at, inner));
        match rim {
            Some(color) => canvas.stroke(edges, canvas.pixel, color),
            None => {
                canvas.dashes(edges, [0.0, 6.0], 1.3 * canvas.pixel, theme::SIGHT.with_alpha(0.22))
            }
        }
        if band.act.weapon().is_some_and(|weapon| weapon.attack == Attack::Pierce)
            && !eye.sees_all_round()
        {
            let ahead = eye.ahead();
            let length = sight.shot_length(eye.at, ahead, band.to);
            canvas.dashes(
                beyond(Segment::new(eye.at, eye.at + ahead * length), eye.at, inner),
                [9.0, 7.0],
                canvas.pixel,
                theme::BEAM.with_alpha(0.25),
            );
        }
        inner = band.to;
    }
}

/// The part of `edge` that is further than `radius` from `centre`, for an edge that runs outward.
fn beyond(edge: Segment, centre: Vec2, radius: f32) -> Option<Segment> {
    let Segment { a, b } = edge;
    let (near, far) = if a.distance(centre) < b.distance(centre) { (a, b) } else { (b, a) };
    let (from, to) = (near.distance(centre), far.distance(centre));
    (to > radius).then(|| {
        if from >= radius {
            edge
        } else {
            Segment::new(near.lerp(far, (radius - from) / (to - from)), far)
        }
    })
}
