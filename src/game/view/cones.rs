//! Cones of sight, from the same outline that `sightline look` reports.

use bevy::prelude::*;

use super::walls::wall_width;
use crate::{
    game::{
        core::{Viewport, theme},
        paint::{Canvas, Lighting, Paint, Ring, blazing},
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
const MANY: f32 = 5.0;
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
    lighting: Res<Lighting>,
    ghost: Res<Ghost>,
) {
    let sight = Sight::new(&battlefield.terrain.scenery, &covers);
    let crowding = (MANY / turrets.count() as f32).sqrt().clamp(0.7, 1.0);
    let strength = crowding * (1.0 - 1.5 * lighting.dawn).max(0.0);
    for (turret, heading, dark) in turrets.iter().filter(|(turret, ..)| !ghost.replaces(turret.id))
    {
        let eye = turret.eye(clock.heading(turret, heading));
        if turret.reach.bounds().intersect(viewport.shown).is_empty() {
            continue;
        }
        if clock.is_racing {
            // A sweep would strobe, so it is shown as in a long exposure.
            cone(&mut paint, sight, turret, turret.reach, 0.55 * strength);
        } else if dark.is_active(*now) {
            let (canvas, outline) = (&mut paint.light, sight.outline(&eye));
            canvas.dashes(Segment::ring(&outline), [2.0, 7.0], canvas.pixel, theme::WALL_TOP);
        } else {
            cone(&mut paint, sight, turret, eye, strength);
        }
    }
}

/// The colour of a band's light: as it would be at the eye, and at the band's far edge.
fn band_light(act: Act) -> [Color; 2] {
    let ends = match act.weapon().map(|weapon| weapon.attack) {
        Some(Attack::Scorch) => [(0xFFF4DC, 0.95), (0xFFBC78, 0.5)],
        Some(Attack::Laser) => [(0xFFEAC0, 0.42), (0xFFE6B0, 0.22)],
        Some(Attack::Pierce) => [(0xFFFFFF, 0.56), (0xFFF8EC, 0.15)],
        None if act == Act::Blind => [(0, 0.0); 2],
        None => [(0xFFF0D0, 0.12), (0xFFF0D0, 0.075)],
    };
    ends.map(|(rgb, alpha)| theme::hex(rgb).with_alpha(alpha))
}

/// Each band has a look of its own that survives greyscale: a scorch is the brightest, a laser
/// plain, a pierce has a line down its middle, a watch is dim and ringed, and a blind zone is dark.
pub fn cone(paint: &mut Paint, sight: Sight, turret: &Turret, eye: Eye, strength: f32) {
    let Paint { cones, light: canvas, top, .. } = paint;
    let (bands, pixel, mut inner) = (&turret.loadout.bands, canvas.pixel, 0.0);
    let is_tiny = eye.range < TINY * pixel && bands.iter().all(|band| band.act != Act::Blind);
    for band in &bands[if is_tiny { bands.len().saturating_sub(1) } else { 0 }..] {
        let outline = canvas.thin_out(sight.outline(&eye.with_range(band.to)));
        let edges = Segment::ring(&outline).filter_map(|edge| beyond(edge, eye.at, inner));
        let attack = band.act.weapon().map(|weapon| weapon.attack);
        if band.act == Act::Blind {
            canvas.dashes(edges, [0.0, 5.0], 1.5 * pixel, theme::SIGHT.with_alpha(0.5));
            inner = band.to;
            continue;
        }
        let is_ringed = attack.is_none() && !is_tiny;
        let colors = band_light(band.act).map(|color| color.with_alpha(color.alpha() * strength));
        let stripes = is_ringed.then_some(14.0_f32.max(9.0 * pixel));
        cones.fan(eye.at, &outline, Ring { inner, outer: band.to, stripes }, colors);
        canvas.stroke(
            edges.clone(),
            pixel,
            theme::SIGHT.with_alpha(0.06 * strength + 0.6 * colors[1].alpha()),
        );
        if !is_tiny {
            let power = strength * if is_ringed { 0.5 } else { 1.0 };
            edges.for_each(|edge| light_face(top, sight, eye.at, band.to, edge, power));
        }
        if attack == Some(Attack::Pierce) && !eye.sees_all_round() {
            let ahead = eye.ahead();
            let line =
                Segment::new(eye.at, eye.at + ahead * sight.shot_length(eye.at, ahead, band.to));
            let color = theme::BEAM.with_alpha(0.22 * strength);
            canvas.dashes(beyond(line, eye.at, inner), [9.0, 7.0], pixel, color);
        }
        inner = band.to;
    }
}

/// Makes the wall or rock glow that `edge` of an outline lies along, if it lies along one.
fn light_face(canvas: &mut Canvas, sight: Sight, eye: Vec2, range: f32, edge: Segment, power: f32) {
    let (away, distance) = (edge.at(0.5) - eye).normalize_and_length();
    let (along, slack) = ((edge.b - edge.a).normalize_or_zero(), 0.5 + canvas.softness);
    if distance > range - slack || along.perp_dot(away).abs() < 0.02 {
        return;
    }
    let Some(struck) = sight.blocker(eye, edge.at(0.5) + away * slack) else { return };
    let glow = blazing(theme::SIGHT.mix(&theme::BEAM, 0.45), 1.25);
    if struck.radius > 0.0 {
        let (lit, unlit) = (glow.with_alpha(0.75 * power), glow.with_alpha(0.0));
        let [a, b] = [edge.a, edge.b].map(|end| end.lerp(struck.core.a, 0.6));
        canvas.blend([(edge.a, lit), (edge.b, lit), (b, unlit)]);
        canvas.blend([(edge.a, lit), (b, unlit), (a, unlit)]);
    } else {
        let width = wall_width(canvas.pixel);
        let out = along.perp() * -along.perp().dot(away).signum() * width;
        let shifted = |share: f32| Segment::new(edge.a + out * share, edge.b + out * share);
        for (middle, breadth, alpha) in [(0.1, 0.8, 0.16), (0.3, 0.4, 0.3), (0.44, 0.14, 0.8)] {
            canvas.stroke([shifted(middle)], breadth * width, glow.with_alpha(alpha * power));
        }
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
