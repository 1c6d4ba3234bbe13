//! Paints the ghost (the preview) of a turret, barricade, mirror or flare, and labels it with its
//! cost.

use bevy::prelude::*;

use super::aids::{self, can_be_aimed, paint_handles, reach_outlines};
use crate::{
    battle::aiming::mirror_user,
    game::{
        core::{Layout, Screen, Viewport, theme, words},
        input::Cursor,
        paint::{Canvas, Figures, Lights, Paint, PaintSystems, Ring, glyph},
        preview::Ghost,
        ui::{Panels, half_tag, widgets::*},
        view::{cones, turrets},
    },
    geometry::{Segment, angle},
    level::LensEffect,
    level::{Act, Material},
    sim::{
        core::{Battlefield, Phase},
        flow::{REAIMING, WAKING},
        orders::Order,
        turret::Turret,
    },
    vision::{Eye, Occluders},
};

/// Maximum number of turrets whose reflections are previewed in a mirror's ghost. The nearest are
/// used.
const MAX_IN_MIRROR: usize = 16;

pub(super) fn plugin(app: &mut App) {
    let ghost = paint_ghost.after(aids::paint_selection);
    app.add_systems(Update, ghost.in_set(PaintSystems::Aids).run_if(in_state(Screen::Play)));
}

/// Draws the ghost of the proposed order, labelled with its cost or the reason that it would be
/// refused.
pub(super) fn paint_ghost(
    paint: ResMut<Paint>,
    mut lights: ResMut<Lights>,
    mut figures: ResMut<Figures>,
    mut panels: ResMut<Panels>,
    turrets: Query<&Turret>,
    ghost: Res<Ghost>,
    cursor: Res<Cursor>,
    viewport: Res<Viewport>,
    layout: Res<Layout>,
    battlefield: Res<Battlefield>,
    phase: Res<Phase>,
) {
    let Some(preview) = &ghost.0 else { return };
    let (paint, level, fits) = (paint.into_inner(), &battlefield.level, preview.outcome.is_ok());
    let occluders = battlefield.terrain.scenery.occluders();
    let color = if fits { theme::FRIEND } else { theme::ENEMY };
    let words = if let Some(turret) = &preview.turret {
        draw_reach(&mut paint.ground, occluders, turret, color);
        let pixel = paint.top.pixel;
        if fits {
            let eye = turret.eye(turret.facing);
            cones::draw_lob_reach(&mut paint.ground, turret, 0.6);
            cones::draw_cone(&mut lights, &mut paint.ground, occluders, turret, eye, 1.0);
            figures.shown.extend(turrets::turret_figures(turret, turret.facing, pixel));
            paint_handles(&mut paint.top, turret, &viewport, &cursor);
        } else {
            figures.shown.extend(turrets::ghost_figures(turret, color, pixel));
        }
        describe_turret(turret, &preview.order, *phase)
    } else if let Some((material, at, angle)) = preview.order.as_barricade() {
        let kind = level.units.barricade_of(material);
        let line = kind.line(at, angle);
        let advice = if material == Material::Mirror {
            let advice = mirror_light(&mut paint.ground, occluders, line, &turrets);
            glyph::mirrors(&mut paint.top, [line].into_iter(), color);
            advice
        } else {
            glyph::barricades(&mut paint.top, [line].into_iter(), color);
            "drag to turn it"
        };
        format!("{} credits · {advice}", kind.cost)
    } else if let Order::Flare { at } = preview.order {
        let eye = Eye::new(at, 0.0, 360.0, level.units.flare.range);
        let outlines = occluders.reflections(&eye).into_iter().map(|it| it.polygon());
        for outline in outlines.chain([occluders.outline(&eye)]) {
            paint.ground.polygon(&outline, color.with_alpha(0.06));
            paint.ground.stroke(
                Segment::ring(&outline),
                1.3 * paint.ground.pixel,
                color.with_alpha(0.7),
            );
        }
        format!("burns for {} s", words::format_decimal(level.units.flare.lasts.seconds()))
    } else {
        return;
    };
    if let Some(pixel) = cursor.pixel {
        let (words, color) = match &preview.outcome {
            Ok(_) => (words, theme::TEXT),
            Err(refusal) => (words::title(&refusal.to_string()), theme::ENEMY),
        };
        // A turret's label goes behind the turret, so that it covers none of the cone.
        let (at, side) = preview.turret.as_ref().map_or((pixel, 1.0), |turret| {
            (viewport.to_pixel(turret.at), angle::direction(turret.facing).y.signum())
        });
        let pixel = at + vec2(0.0, 42.0 * side * layout.scale);
        panels.labels.pin(&layout, pixel, half_tag(&words), tag(words, color));
    }
}

/// Shades and outlines the whole area that the turret could see by turning.
fn draw_reach(ground: &mut Canvas, occluders: Occluders, turret: &Turret, color: Color) {
    if turret.loadout.has_sight() {
        let blind = turret.loadout.bands.first().filter(|band| band.act == Act::Blind);
        let inner = blind.map_or(0.0, |band| band.to);
        let colors = [0.06, 0.025].map(|alpha| color.with_alpha(alpha));
        for (eye, _) in turret.cones(&turret.reach) {
            let ring = Ring { inner, outer: eye.range };
            ground.fan(turret.at, &occluders.outline(&eye), ring, colors);
            occluders.reflections(&eye).iter().for_each(|it| ground.sheaf(it, ring, colors));
        }
    }
    for outline in reach_outlines(turret, occluders) {
        ground.stroke(Segment::ring(&outline), ground.pixel, color.with_alpha(0.25));
    }
}

/// Returns the label for a turret's ghost: its cost, its aim, and how long it would go dark.
fn describe_turret(turret: &Turret, order: &Order, phase: Phase) -> String {
    let is_aim = matches!(order, Order::Aim { .. });
    let [facing, sweep] = [turret.facing, turret.sweep].map(words::format_decimal);
    let dark = if is_aim { REAIMING } else { WAKING };
    let goes_dark =
        phase == Phase::Running && !(is_aim && turret.loadout.has_effect(LensEffect::Steady));
    let parts = [
        (!is_aim).then(|| format!("{} credits", turret.kind.cost)),
        (is_aim || can_be_aimed(turret)).then(|| format!("facing {facing}° · sweep {sweep}°")),
        goes_dark.then(|| format!("dark for {} s", dark.seconds())),
    ];
    Vec::from_iter(parts.into_iter().flatten()).join(" · ")
}

/// Draws where `mirror` would reflect each turret's sweep: bright within weapon range, and faint
/// beyond. Returns a short hint for the ghost's label.
fn mirror_light(
    canvas: &mut Canvas,
    occluders: Occluders,
    mirror: Segment,
    turrets: &Query<&Turret>,
) -> &'static str {
    let mut near = Vec::from_iter(turrets.iter().filter(|turret| turret.loadout.has_sight()));
    near.sort_by_key(|turret| (mirror.distance(turret.at).to_bits(), turret.id));
    let (pixel, mut is_lit) = (canvas.pixel, false);
    for turret in near.into_iter().take(MAX_IN_MIRROR) {
        for (eye, _) in turret.cones(&turret.reach) {
            for (range, alpha) in
                [(eye.range, 0.05), (turret.loadout.weapon_range().min(eye.range), 0.16)]
            {
                for reflection in occluders.reflections_in(&eye.with_range(range), mirror) {
                    let (ring, glint) = (Ring { inner: 0.0, outer: range }, reflection.glint());
                    let color = |share: f32| theme::SIGHT.with_alpha(share * alpha);
                    canvas.star(turret.at, &[glint.a, glint.b], color(0.15));
                    canvas.sheaf(&reflection, ring, [color(1.6), color(0.7)]);
                    canvas.stroke(Segment::ring(&reflection.polygon()), 1.2 * pixel, color(4.5));
                    canvas.glow(glint.a, glint.b, 12.0 * pixel, color(3.0));
                    is_lit = true;
                }
            }
        }
    }
    if is_lit {
        return "drag to send the light";
    }
    let Some(turret) = mirror_user(mirror.at(0.5), turrets.iter(), occluders) else {
        return "no turret can see here";
    };
    let color = theme::SIGHT.with_alpha(0.6);
    canvas.dashes([Segment::new(turret.at, mirror.at(0.5))], [4.0, 6.0], 1.2 * pixel, color);
    for reflection in occluders.reflections_in(&turret.reach.all_round(), mirror) {
        canvas.dashes(Segment::ring(&reflection.polygon()), [4.0, 6.0], 1.2 * pixel, color);
    }
    "then turn that turret to it"
}
