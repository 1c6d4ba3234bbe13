//! Paints the ghost (the preview) of a turret, barricade, mirror or flare, and labels it with its
//! cost.

use bevy::prelude::*;

use super::aids::{self, can_be_aimed, paint_handles, reach_outlines};
use crate::{
    battle::aiming::turret_for_mirror,
    game::{
        core::{Layout, Screen, Viewport, theme, words},
        input::Cursor,
        paint::{Canvas, Figures, Lights, Overlays, PaintSystems, RadialRange, glyph},
        preview::Ghost,
        ui::Panels,
        view::{cones, turrets},
    },
    geometry::{Segment, angle},
    level::{Act, Material},
    sim::{
        core::{Battlefield, Phase},
        flow::dark_time_after,
        orders::{BattleProgress, Order},
        turret::Turret,
    },
    vision::{Eye, Occluders},
};

/// Maximum number of turrets whose reflections are previewed in a mirror's ghost. The nearest are
/// used.
const MAX_MIRROR_PREVIEW_TURRETS: usize = 16;

pub(super) fn plugin(app: &mut App) {
    let ghost = paint_ghost.after(aids::paint_selection);
    app.add_systems(Update, ghost.in_set(PaintSystems::Aids).run_if(in_state(Screen::Play)));
}

/// Draws the ghost of the proposed order, labelled with its cost or the reason that it would be
/// refused.
pub(super) fn paint_ghost(
    overlays: ResMut<Overlays>,
    mut lights: ResMut<Lights>,
    mut figures: ResMut<Figures>,
    mut panels: ResMut<Panels>,
    turrets: Query<&Turret>,
    ghost: Res<Ghost>,
    cursor: Res<Cursor>,
    viewport: Res<Viewport>,
    layout: Res<Layout>,
    battlefield: Res<Battlefield>,
    progress: Res<BattleProgress>,
    phase: Res<Phase>,
) {
    let Some(preview) = &ghost.0 else { return };
    let (overlays, level, is_valid) =
        (overlays.into_inner(), &battlefield.level, preview.outcome.is_ok());
    let occluders = battlefield.terrain.scenery.occluders();
    let color = if is_valid { theme::FRIEND } else { theme::ENEMY };
    let label = if let Some(turret) = &preview.turret {
        draw_reach(&mut overlays.ground, occluders, turret, color);
        let pixel = overlays.top.pixel;
        if is_valid {
            let eye = turret.eye(turret.facing);
            cones::draw_lob_range(&mut overlays.ground, turret, 0.6);
            cones::draw_cone(&mut lights, &mut overlays.ground, occluders, turret, eye, 1.0);
            figures.shown.extend(turrets::turret_figures(turret, turret.facing, pixel));
            paint_handles(&mut overlays.top, turret, &viewport, &cursor);
        } else {
            figures.shown.extend(turrets::ghost_figures(turret, color, pixel));
        }
        let cost = ghost.progress().map_or(0, |after| after.spent.saturating_sub(progress.spent));
        describe_turret(turret, cost, &preview.order, *phase)
    } else if let Some((material, at, angle)) = preview.order.as_barricade() {
        let kind = level.units.barricade_of(material);
        let line = kind.line(at, angle);
        let hint = if material == Material::Mirror {
            let lines = [progress.barricade_lines(), vec![(material, line)]].concat();
            let with_mirror = level.map.scenery(progress.wave, &lines);
            let hint = draw_mirror_reflections(
                &mut overlays.ground,
                occluders,
                with_mirror.occluders(),
                line,
                &turrets,
            );
            glyph::mirrors(&mut overlays.top, [line].into_iter(), color);
            hint
        } else {
            glyph::barricades(&mut overlays.top, [line].into_iter(), color);
            "drag to turn it"
        };
        format!("{} credits · {hint}", kind.cost)
    } else if let Order::Flare { at } = preview.order {
        let eye = Eye::circle(at, level.units.flare.range);
        let outlines =
            occluders.reflections(&eye).into_iter().map(|reflection| reflection.polygon());
        for outline in outlines.chain([occluders.outline(&eye)]) {
            overlays.ground.polygon(&outline, color.with_alpha(0.06));
            overlays.ground.stroke(
                Segment::polygon_edges(&outline),
                1.3 * overlays.ground.pixel,
                color.with_alpha(0.7),
            );
        }
        format!("burns for {}", words::format_seconds(level.units.flare.duration))
    } else {
        return;
    };
    if let Some(pixel) = cursor.pixel {
        let (label, color) = match &preview.outcome {
            Ok(_) => (label, theme::TEXT),
            Err(refusal) => (words::capitalised(&refusal.to_string()), theme::ENEMY),
        };
        // A turret's label goes behind the turret, so that it covers none of the cone.
        let (at, side) = preview.turret.as_ref().map_or((pixel, 1.0), |turret| {
            (viewport.to_pixel(turret.position), angle::direction(turret.facing).y.signum())
        });
        let pixel = at + vec2(0.0, 42.0 * side * layout.scale);
        panels.labels.add_tag(&layout, pixel, &label, color);
    }
}

/// Shades and outlines the whole area that the turret could see by turning.
fn draw_reach(ground: &mut Canvas, occluders: Occluders, turret: &Turret, color: Color) {
    if turret.loadout.has_sightlines() {
        let blind = turret.loadout.bands.first().filter(|band| band.act == Act::Blind);
        let inner = blind.map_or(0.0, |band| band.outer_radius);
        let colors = [0.06, 0.025].map(|alpha| color.with_alpha(alpha));
        for (eye, _) in turret.cones(&turret.reachable_cone) {
            let ring = RadialRange { inner, outer: eye.range };
            ground.fan(turret.position, &occluders.outline(&eye), ring, colors);
            occluders
                .reflections(&eye)
                .iter()
                .for_each(|reflection| ground.reflected_cone(reflection, ring, colors));
        }
    }
    for outline in reach_outlines(turret, occluders) {
        ground.stroke(Segment::polygon_edges(&outline), ground.pixel, color.with_alpha(0.25));
    }
}

/// Returns the label for a turret's ghost: its cost, its sweep, and how long it would go dark.
fn describe_turret(turret: &Turret, cost: u64, order: &Order, phase: Phase) -> String {
    let is_aim = matches!(order, Order::Aim { .. });
    let dark_time = dark_time_after(order, turret).filter(|_| phase == Phase::Running);
    let parts = [
        (!is_aim).then(|| format!("{cost} credits")),
        can_be_aimed(turret).then(|| format!("sweeps {}°", words::format_whole(turret.sweep))),
        dark_time.map(|time| format!("dark for {}", words::format_seconds(time))),
    ];
    Vec::from_iter(parts.into_iter().flatten()).join(" · ")
}

/// Draws where `mirror` would reflect each turret's sweep: bright within weapon range, and faint
/// beyond. Returns a short hint for the ghost's label. `with_mirror` is `occluders` with the mirror
/// added.
fn draw_mirror_reflections(
    canvas: &mut Canvas,
    occluders: Occluders,
    with_mirror: Occluders,
    mirror: Segment,
    turrets: &Query<&Turret>,
) -> &'static str {
    let mut nearest =
        Vec::from_iter(turrets.iter().filter(|turret| turret.loadout.has_sightlines()));
    nearest.sort_by_key(|turret| (mirror.distance(turret.position).to_bits(), turret.id));
    let (pixel, mut has_reflection) = (canvas.pixel, false);
    for turret in nearest.into_iter().take(MAX_MIRROR_PREVIEW_TURRETS) {
        for (eye, _) in turret.cones(&turret.reachable_cone) {
            for (range, alpha) in
                [(eye.range, 0.05), (turret.loadout.weapon_range().min(eye.range), 0.16)]
            {
                for reflection in with_mirror.reflections_by(&eye.with_range(range), mirror) {
                    let (ring, glint) =
                        (RadialRange { inner: 0.0, outer: range }, reflection.mirror_segment());
                    let color = |strength: f32| theme::SIGHT.with_alpha(strength * alpha);
                    if occluders
                        .look(
                            &eye.all_round(),
                            glint.point_at(0.5).move_towards(turret.position, 1.0),
                        )
                        .is_ok()
                    {
                        canvas.star_shaped_polygon(
                            turret.position,
                            &[glint.a, glint.b],
                            color(0.15),
                        );
                    }
                    canvas.reflected_cone(&reflection, ring, [color(1.6), color(0.7)]);
                    canvas.stroke(
                        Segment::polygon_edges(&reflection.polygon()),
                        1.2 * pixel,
                        color(4.5),
                    );
                    canvas.glow(glint.a, glint.b, 12.0 * pixel, color(3.0));
                    has_reflection = true;
                }
            }
        }
    }
    if has_reflection {
        return "drag to send the light";
    }
    let Some(turret) = turret_for_mirror(mirror.point_at(0.5), turrets.iter(), occluders) else {
        return "no turret can see here";
    };
    let color = theme::SIGHT.with_alpha(0.6);
    canvas.dashes(
        [Segment::new(turret.position, mirror.point_at(0.5))],
        [4.0, 6.0],
        1.2 * pixel,
        color,
    );
    for reflection in with_mirror.reflections_by(&turret.reachable_cone.all_round(), mirror) {
        canvas.dashes(
            Segment::polygon_edges(&reflection.polygon()),
            [4.0, 6.0],
            1.2 * pixel,
            color,
        );
    }
    "then turn that turret to it"
}
