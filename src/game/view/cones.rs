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
    vision::{Eye, Ray, Sight},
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
        // Nothing that it sees, in a mirror either, is further off than this.
        let extent = Rect::from_center_half_size(turret.at, Vec2::splat(2.0 * eye.range));
        let is_plain = !sight.has_mirrors() && turret.loadout.optics.rear == 0.0;
        if (if is_plain { turret.reach.bounds() } else { extent })
            .intersect(viewport.shown)
            .is_empty()
        {
            continue;
        }
        if clock.is_racing {
            // A sweep would strobe, so it is shown as in a long exposure.
            draw_cone(&mut paint, sight, turret, turret.reach, 0.55 * strength);
        } else if dark.is_active(*now) && turret.loadout.has_sight() {
            let (canvas, outline) = (&mut paint.light, sight.outline(&eye));
            canvas.dashes(Segment::ring(&outline), [2.0, 7.0], canvas.pixel, theme::WALL_TOP);
        } else {
            draw_cone(&mut paint, sight, turret, eye, strength);
        }
    }
}

/// The colour of a band's light: as it would be at the eye, and at the band's far edge.
fn band_light(act: Act) -> [Color; 2] {
    let ends = match act.weapon().map(|weapon| weapon.attack) {
        Some(Attack::Scorch) => [(0xFFF4DC, 0.95), (0xFFBC78, 0.5)],
        Some(Attack::Laser) => [(0xFFEAC0, 0.42), (0xFFE6B0, 0.22)],
        Some(Attack::Pierce) => [(0xFFFFFF, 0.56), (0xFFF8EC, 0.15)],
        _ if !act.sees() => [(0, 0.0); 2],
        _ => [(0xFFF0D0, 0.12), (0xFFF0D0, 0.075)],
    };
    ends.map(|(rgb, alpha)| theme::hex(rgb).with_alpha(alpha))
}

/// Each band has a look of its own that survives greyscale: a scorch is the brightest, a laser
/// plain, a pierce has a line down its middle, a watch is dim and ringed, and a blind zone is dark.
/// A lob has no sight, so its reach is only outlined.
pub fn draw_cone(paint: &mut Paint, sight: Sight, turret: &Turret, eye: Eye, strength: f32) {
    draw_lob_reach(&mut paint.light, turret, eye, strength);
    if turret.loadout.has_sight() {
        turret
            .cones(&eye)
            .for_each(|(eye, _)| draw_bands(paint, sight.of(&eye), turret, eye, strength));
    }
}

fn draw_bands(paint: &mut Paint, sight: Sight, turret: &Turret, eye: Eye, strength: f32) {
    let (bands, pixel, mut inner) = (&turret.loadout.bands, paint.light.pixel, 0.0);
    let is_tiny = eye.range < TINY * pixel && bands.iter().all(|band| band.act.sees());
    for band in &bands[if is_tiny { bands.len().saturating_sub(1) } else { 0 }..] {
        let (eye, canvas) = (eye.with_range(band.to.min(eye.range)), &mut paint.light);
        let attack = band.act.weapon().map(|weapon| weapon.attack);
        if band.act == Act::Blind && inner < eye.range {
            let outline = canvas.thin_out(sight.outline(&eye));
            let edges = Segment::ring(&outline).filter_map(|edge| beyond(edge, eye.at, inner));
            canvas.dashes(edges, [0.0, 5.0], 1.5 * pixel, theme::SIGHT.with_alpha(0.5));
        } else if band.act.sees() && inner < eye.range {
            if attack == Some(Attack::Pierce) && !eye.sees_all_round() {
                let (first, second) = sight.shot(&eye, eye.ahead());
                let legs = beyond(first, eye.at, inner).into_iter().chain(second);
                canvas.dashes(legs, [9.0, 7.0], pixel, theme::BEAM.with_alpha(0.22 * strength));
            }
            let is_ringed = attack.is_none() && !is_tiny;
            let stripes = is_ringed.then_some(14.0_f32.max(9.0 * pixel));
            let light = Light {
                ring: Ring { inner, outer: eye.range, stripes },
                colors: band_light(band.act)
                    .map(|color| color.with_alpha(color.alpha() * strength)),
                edge: 0.06 * strength,
                glow: if is_tiny { 0.0 } else { strength * if is_ringed { 0.5 } else { 1.0 } },
            };
            light.shine(paint, sight, &eye);
        }
        inner = band.to;
    }
}

/// One ring of an eye's light.
pub(super) struct Light {
    pub ring: Ring,
    /// As it would be at the eye, and at the ring's far edge.
    pub colors: [Color; 2],
    /// How strongly it is outlined, and how much what it strikes glows.
    pub edge: f32,
    pub glow: f32,
}

impl Light {
    /// Lights all that `eye` sees, in mirrors too. Its range is the ring's.
    pub fn shine(&self, Paint { cones, light, top, .. }: &mut Paint, sight: Sight, eye: &Eye) {
        let Self { ring, colors, glow, .. } = *self;
        let rim = theme::SIGHT.with_alpha(self.edge + 0.6 * colors[1].alpha());
        let outline = light.thin_out(sight.outline(eye));
        let edges = Segment::ring(&outline).filter_map(|edge| beyond(edge, eye.at, ring.inner));
        cones.fan(eye.at, &outline, ring, colors);
        light.stroke(edges.clone(), light.pixel, rim);
        edges
            .filter(|_| glow > 0.0)
            .for_each(|it| light_face(top, sight, eye.at, ring.outer, it, glow));

        for reflection in sight.reflections(eye) {
            cones.sheaf(&reflection, ring, colors);
            let rays = &reflection.0;
            let is_in_ring = |ray: &Ray| ray.spent + ray.foot.distance(ray.end) > ring.inner;
            for ray in [rays[0], rays[rays.len() - 1]].iter().filter(|ray| is_in_ring(ray)) {
                let from = ray.foot + ray.ahead * (ring.inner - ray.spent).max(0.0);
                light.stroke([Segment::new(from, ray.end)], light.pixel, rim);
            }
            for pair in rays.windows(2).filter(|pair| pair.iter().all(is_in_ring)) {
                let (edge, from) =
                    (Segment::new(pair[0].end, pair[1].end), pair[0].foot.midpoint(pair[1].foot));
                light.stroke([edge], light.pixel, rim);
                // From just off the mirror, which would be struck first.
                let (from, left) =
                    (from + pair[0].ahead, ring.outer - pair[0].spent.max(pair[1].spent) - 1.0);
                light_face(top, sight, from, left, edge, glow);
            }
            let (glint, color) = (reflection.glint(), blazing(theme::BEAM, 2.2));
            if (ring.inner..ring.outer).contains(&rays[rays.len() / 2].spent) {
                top.glow(glint.a, glint.b, 9.0 * top.pixel.min(1.5), color.with_alpha(0.3 * glow));
                top.line(glint.a, glint.b, 1.8 * top.pixel, color.with_alpha(glow));
            }
        }
    }
}

/// Over the whole sweep, walls or no walls, with a notch where it points.
fn draw_lob_reach(canvas: &mut Canvas, turret: &Turret, eye: Eye, strength: f32) {
    let (bands, width) = (&turret.loadout.bands, (turret.sweep + turret.loadout.cone).min(360.0));
    let (pixel, color) = (canvas.pixel, theme::HEAT.with_alpha(0.5 * strength));
    for (index, band) in bands.iter().enumerate() {
        if band.act.sees() || band.act == Act::Blind {
            continue;
        }
        let inner = index.checked_sub(1).map_or(0.0, |before| bands[before].to);
        let [near, far] = [inner, band.to]
            .map(|it| canvas.arc(turret.at, it, turret.facing - width / 2.0, width));
        let sides = [(near[0], far[0]), (near[near.len() - 1], far[far.len() - 1])];
        let sides = sides.into_iter().filter(|_| width < 360.0).map(|(a, b)| Segment::new(a, b));
        let edges = Segment::chain(&near).chain(Segment::chain(&far)).chain(sides);
        canvas.dashes(edges, [10.0, 6.0], 1.3 * pixel, color);
        for (radius, way) in [(inner, 1.0), (band.to, -1.0)] {
            let [a, b] =
                [radius, radius + way * 14.0 * pixel].map(|it| turret.at + eye.ahead() * it);
            canvas.line(a, b, 2.2 * pixel, color.with_alpha(0.9 * strength));
        }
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
        let power = power * if sight.is_smoke(struck) { 0.45 } else { 1.0 };
        let (lit, unlit) = (glow.with_alpha(0.75 * power), glow.with_alpha(0.0));
        let [a, b] = [edge.a, edge.b].map(|end| end.lerp(struck.core.a, 0.6));
        canvas.blend([(edge.a, lit), (edge.b, lit), (b, unlit)]);
        canvas.blend([(edge.a, lit), (b, unlit), (a, unlit)]);
    } else {
        let width = wall_width(canvas.pixel) * if sight.is_mirror(struck) { 0.5 } else { 1.0 };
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
