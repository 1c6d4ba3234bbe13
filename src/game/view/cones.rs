//! Draws the turrets' cones of sight, from the same outline that `sightline look` reports.

use bevy::prelude::*;

use super::beams::muzzle_position;
use crate::{
    game::{
        core::{Viewport, theme},
        paint::{Canvas, ConeLight, Lighting, Lights, Overlays, RadialRange, turret_radius},
        preview::Ghost,
        session::Clock,
    },
    geometry::Segment,
    level::{Act, Attack},
    sim::{
        core::{Phase, TickCount},
        turret::{Dark, Heading, Steered, Turret, Vision},
    },
    vision::{Eye, Occluders},
};

/// A cone shorter than this many pixels is drawn as one band.
const MIN_BANDED_CONE_PIXELS: f32 = 70.0;
/// How far from a turret the air is lit and tinted with its kind's colour, in turret radii.
const HALO_RADIUS: f32 = 2.6;
/// The colour of the line round a cone.
const EDGE_COLOR: Color = theme::hex(0x3A2410);

/// Draws the cone of sight of every turret in view, fading out at dawn. A dazzled turret's cone is
/// only a dashed outline.
pub(super) fn draw_cones(
    mut lights: ResMut<Lights>,
    mut overlays: ResMut<Overlays>,
    turrets: Query<(&Turret, &Heading, &Dark, Has<Steered>)>,
    vision: Vision,
    now: Res<TickCount>,
    clock: Res<Clock>,
    viewport: Res<Viewport>,
    lighting: Res<Lighting>,
    ghost: Res<Ghost>,
    phase: Res<Phase>,
) {
    let (occluders, canvas) = (vision.occluders(), &mut overlays.ground);
    let strength = (1.0 - 1.5 * lighting.dawn).max(0.0);
    for (turret, heading, dark, is_steered) in
        turrets.iter().filter(|(turret, ..)| !ghost.replaces(turret.id))
    {
        let eye = turret.eye(clock.heading(turret, heading));
        // Nothing that the turret sees, even in a mirror, lies outside this box.
        let extent = Rect::from_center_half_size(turret.position, Vec2::splat(2.0 * eye.range));
        let is_single_cone = !occluders.has_mirrors() && turret.loadout.rear_cone().is_none();
        let bounds = if is_single_cone { turret.reachable_cone.bounds() } else { extent };
        if strength == 0.0 || bounds.intersect(viewport.visible_area).is_empty() {
            continue;
        }
        if *phase == Phase::Waiting {
            draw_lob_range(canvas, turret, 0.16);
            draw_relay_reach(canvas, occluders, turret, 0.22);
        }
        if clock.is_fast_forward && !is_steered {
            // A moving cone would strobe, so the whole swept area is lit instead.
            draw_cone(
                &mut lights,
                canvas,
                occluders,
                turret,
                turret.reachable_cone,
                0.55 * strength,
            );
        } else if dark.is_active(*now) && turret.loadout.has_sight() {
            canvas.dashes(
                Segment::polygon_edges(&occluders.outline(&eye)),
                [2.0, 7.0],
                canvas.pixel,
                theme::WALL_TOP,
            );
        } else {
            draw_cone(&mut lights, canvas, occluders, turret, eye, strength);
        }
    }
}

/// Draws what one turret sees through `eye`, with `strength` as a brightness multiplier.
///
/// Each band has a look that can be told apart in greyscale: a scorch is the brightest, a laser is
/// plain, a pierce has a line down its middle, a watch is dim and ringed, and a blind zone is dark.
pub fn draw_cone(
    lights: &mut Lights,
    canvas: &mut Canvas,
    occluders: Occluders,
    turret: &Turret,
    eye: Eye,
    strength: f32,
) {
    for (eye, _) in turret.cones(&eye).filter(|_| turret.loadout.has_sight()) {
        draw_bands(lights, canvas, occluders.for_eye(&eye), turret, eye, strength);
    }
}

/// Draws each range band of a single cone, from the turret outward.
fn draw_bands(
    lights: &mut Lights,
    canvas: &mut Canvas,
    occluders: Occluders,
    turret: &Turret,
    eye: Eye,
    strength: f32,
) {
    let (bands, pixel, mut inner) = (&turret.loadout.bands, canvas.pixel, 0.0);
    let is_tiny =
        eye.range < MIN_BANDED_CONE_PIXELS * pixel && bands.iter().all(|band| band.act.can_see());
    for band in &bands[if is_tiny { bands.len().saturating_sub(1) } else { 0 }..] {
        let (eye, attack) = (
            eye.with_range(band.outer_radius.min(eye.range)),
            band.act.weapon().map(|weapon| weapon.attack),
        );
        if band.act == Act::Blind && inner < eye.range {
            let outline = canvas.simplify_polyline(occluders.outline(&eye));

            // The light passes over a blind zone. A faint shaft joins the lamp to the lit ground
            // beyond it.
            let ring = RadialRange { inner, outer: eye.range };
            let shaft_colors = [0.22, 0.02]
                .map(|alpha| theme::BEAM.mix(&theme::SIGHT, 0.5).with_alpha(alpha * strength));
            if eye.range < turret.loadout.range() {
                draw_shaft(canvas, turret, &eye, &outline, ring, shaft_colors);
                occluders
                    .reflections(&eye)
                    .iter()
                    .for_each(|reflection| canvas.reflected_cone(reflection, ring, shaft_colors));
            }
        } else if band.act.can_see() && inner < eye.range {
            let (brightness, warmth) = match attack {
                Some(Attack::Scorch) => (1.05, 0.55),
                Some(Attack::Pierce) => (1.3, -0.3),
                Some(_) => (0.95, 0.05),
                None => (0.32, -0.3),
            };
            let rings = (attack.is_none() && !is_tiny).then_some(16.0_f32.max(10.0 * pixel));
            let beam = ConeLight {
                inner,
                outer: eye.range,
                strength: brightness * strength,
                warmth,
                ring_spacing: rings,
            };
            let outline = light_visible_area(lights, canvas, occluders, &eye, beam);
            // A dark edge tells one cone from another where they overlap.
            if !is_tiny && eye.range >= turret.loadout.range() && bands[0].act.can_see() {
                canvas.stroke(
                    Segment::polygon_edges(&outline),
                    pixel,
                    EDGE_COLOR.with_alpha(0.4 * strength),
                );
            }
            if inner == 0.0 && !is_tiny {
                draw_halo(canvas, turret, &eye, &outline, strength);
            }
            if attack == Some(Attack::Pierce) && !eye.sees_all_round() {
                let shot = occluders.trace_shot(&eye, eye.forward());
                let corners = shot.bounces.between(eye.position, shot.end);
                let mut legs = Segment::polyline(&corners);
                let first =
                    legs.next().and_then(|leg| clip_outside_radius(leg, eye.position, inner));
                let segments = first.into_iter().chain(legs);
                canvas.dashes(segments, [9.0, 7.0], pixel, theme::BEAM.with_alpha(0.3 * strength));
            }
        }
        inner = band.outer_radius;
    }
}

/// Lights everything that `eye` sees, including in mirrors. Returns the outline of what it sees
/// directly.
pub(super) fn light_visible_area(
    lights: &mut Lights,
    canvas: &Canvas,
    occluders: Occluders,
    eye: &Eye,
    beam: ConeLight,
) -> Vec<Vec2> {
    let outline = canvas.simplify_polyline(occluders.outline(eye));
    lights.add_cone(eye.position, &outline, beam);
    occluders
        .reflections(eye)
        .iter()
        .for_each(|reflection| lights.add_reflected_cone(reflection, beam));
    outline
}

/// Lights the air at the start of a cone, with a little of the colour of the turret's kind.
fn draw_halo(canvas: &mut Canvas, turret: &Turret, eye: &Eye, outline: &[Vec2], strength: f32) {
    let tint = theme::color(turret.kind.color).mix(&theme::BEAM, 0.7);
    let ring =
        RadialRange { inner: 0.0, outer: eye.range.min(HALO_RADIUS * turret_radius(canvas.pixel)) };
    let clipped =
        Vec::from_iter(outline.iter().map(|&at| turret.position.move_towards(at, ring.outer)));
    let alpha = strength * (30.0 / turret.loadout.cone).min(0.8);
    draw_shaft(
        canvas,
        turret,
        eye,
        &clipped,
        ring,
        [alpha, 0.0].map(|alpha| tint.with_alpha(alpha)),
    );
}

/// Fills `outline` with a radial gradient of `colors`, as a shaft of light. A narrow shaft starts
/// at the turret's raised lens, instead of at the ground position that the rules measure from.
fn draw_shaft(
    canvas: &mut Canvas,
    turret: &Turret,
    eye: &Eye,
    outline: &[Vec2],
    ring: RadialRange,
    colors: [Color; 2],
) {
    let is_raised = ring.inner == 0.0 && turret.loadout.cone < 180.0;
    let lens =
        if is_raised { muzzle_position(turret, eye.forward(), canvas.pixel) } else { eye.position };
    let corners =
        Vec::from_iter(outline.iter().map(|&at| if at == eye.position { lens } else { at }));
    let max_distance = corners.iter().map(|at| at.distance(lens)).fold(0.0, f32::max);
    canvas.fan(lens, &corners, RadialRange { outer: max_distance.min(ring.outer), ..ring }, colors);
}

/// Outlines the area that a turret's lobbed shells can reach. A lob needs no line of sight, so the
/// outline covers the whole sweep and ignores walls.
pub fn draw_lob_range(canvas: &mut Canvas, turret: &Turret, opacity: f32) {
    let (bands, width) = (&turret.loadout.bands, (turret.sweep + turret.loadout.cone).min(360.0));
    let (pixel, color) = (canvas.pixel, theme::HEAT.with_alpha(opacity));
    for (index, band) in bands.iter().enumerate() {
        if band.act.can_see() || band.act == Act::Blind {
            continue;
        }
        let inner = index.checked_sub(1).map_or(0.0, |previous| bands[previous].outer_radius);
        let [near, far] = [inner, band.outer_radius].map(|radius| {
            canvas.arc_points(turret.position, radius, turret.facing - width / 2.0, width)
        });
        let sides = [(near[0], far[0]), (near[near.len() - 1], far[far.len() - 1])];
        let sides = sides.into_iter().filter(|_| width < 360.0).map(|(a, b)| Segment::new(a, b));
        let edges = Segment::polyline(&near).chain(Segment::polyline(&far)).chain(sides);
        canvas.stroke(edges, 1.3 * pixel, color);
    }
}

/// Outlines the area that a relay has a line to. It has no lamp, so the area is never lit.
fn draw_relay_reach(canvas: &mut Canvas, occluders: Occluders, turret: &Turret, opacity: f32) {
    if turret.loadout.is_relay() {
        let outline = canvas.simplify_polyline(occluders.outline(&turret.reachable_cone));
        let color = theme::SIGHT.with_alpha(opacity);
        canvas.stroke(Segment::polygon_edges(&outline), 1.3 * canvas.pixel, color);
    }
}

/// Returns the part of `edge` that is further than `radius` from `centre`, or `None` if there is
/// none. The edge must point away from the centre or towards it.
fn clip_outside_radius(edge: Segment, centre: Vec2, radius: f32) -> Option<Segment> {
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
