//! What helps the player's hand: handles and the ghost.

use bevy::prelude::*;

use super::selection::{Selection, Tool};
use crate::{
    game::{
        core::{Layout, Screen, Viewport, theme, words},
        input::Cursor,
        paint::{Canvas, Paint, PaintSystems, Ring, glyph},
        session::Ghost,
        ui::{Panels, widgets::*},
        view::{cones, turrets},
    },
    geometry::{Segment, angle},
    level::{Act, Ticks},
    sim::{
        core::{Battlefield, Phase},
        flow::{REAIMING, WAKING},
        orders::{BattleProgress, Order, SPACING},
        turret::Turret,
    },
};

/// Pixels from a turret to its brackets.
const BRACKET_DISTANCE: f32 = 105.0;

pub(super) fn plugin(app: &mut App) {
    let aids = (paint_selection, paint_ghost).chain();
    app.add_systems(Update, aids.in_set(PaintSystems::Aids).run_if(in_state(Screen::Play)));
}

/// One that sees all round at once has nothing to aim.
pub fn can_be_aimed(turret: &Turret) -> bool {
    turret.loadout.cone < 360.0
}

/// The handles at the two ends of a turret's sweep.
pub fn brackets(turret: &Turret, viewport: &Viewport) -> [Vec2; 2] {
    [-0.5, 0.5].map(|side| {
        turret.at
            + angle::direction(turret.facing + side * turret.sweep)
                * viewport.units(BRACKET_DISTANCE)
    })
}

fn paint_handles(canvas: &mut Canvas, turret: &Turret, viewport: &Viewport, cursor: &Cursor) {
    let pixel = canvas.pixel;
    if let Some(drones) = turret.loadout.drones {
        canvas.dashes(
            Segment::chain(&canvas.arc(turret.at, drones.leash, 0.0, 360.0)),
            [3.0, 7.0],
            pixel,
            theme::FRIEND.with_alpha(0.35),
        );
    }
    if !can_be_aimed(turret) {
        return;
    }
    let arc = canvas.arc(
        turret.at,
        viewport.units(BRACKET_DISTANCE),
        turret.facing - turret.sweep / 2.0,
        turret.sweep,
    );
    canvas.stroke(Segment::chain(&arc), 3.6 * pixel, theme::SURROUND.with_alpha(0.5));
    canvas.stroke(Segment::chain(&arc), 1.6 * pixel, theme::FRIEND);
    for at in brackets(turret, viewport) {
        let outward = (at - turret.at).normalize_or_zero() * 11.0 * pixel;
        let is_hovered = cursor.at.is_some_and(|cursor| cursor.distance(at) < 13.0 * pixel);
        canvas.line(at - outward, at + outward, 1.8 * pixel, theme::FRIEND);
        canvas.disc(at, if is_hovered { 8.5 } else { 6.5 } * pixel, theme::FRIEND);
        canvas.disc(at, 4.6 * pixel, if is_hovered { theme::TEXT } else { theme::SURROUND });
    }
}

fn paint_selection(
    paint: ResMut<Paint>,
    turrets: Query<&Turret>,
    selection: Res<Selection>,
    ghost: Res<Ghost>,
    cursor: Res<Cursor>,
    viewport: Res<Viewport>,
    battlefield: Res<Battlefield>,
    progress: Res<BattleProgress>,
    phase: Res<Phase>,
) {
    let Paint { light, top, .. } = paint.into_inner();
    let pixel = top.pixel;
    if let Some(Tool::Turret(_)) = selection.tool {
        for (area, ()) in battlefield.level.map.terraces.iter() {
            light.trace(area.edges(), 1.6 * pixel, theme::FRIEND.mix(&theme::TERRACE, 0.4));
        }
        for turret in &turrets {
            light.dashes(
                Segment::chain(&light.arc(turret.at, SPACING, 0.0, 360.0)),
                [2.0, 5.0],
                pixel,
                theme::QUIET.with_alpha(0.5),
            );
        }
    }
    if let Some(barricade) = selection.barricade(&progress).and_then(|id| progress.barricade(id)) {
        light.line(
            barricade.ends[0],
            barricade.ends[1],
            18.0 * pixel,
            theme::FRIEND.with_alpha(0.2),
        );
    }
    let selected =
        selection.turret(&progress).filter(|&id| selection.tool.is_none() && !ghost.replaces(id));
    let Some(turret) = turrets.iter().find(|turret| Some(turret.id) == selected) else { return };
    top.circle(
        turret.at,
        glyph::turret_radius(pixel) + 7.0 * pixel,
        1.1 * pixel,
        theme::FRIEND.with_alpha(0.6),
    );
    if *phase == Phase::Waiting {
        light.stroke(
            Segment::ring(&battlefield.terrain.scenery.outline(&turret.reach)),
            pixel,
            theme::FRIEND.with_alpha(0.3),
        );
    }
    // During a wave they would only clutter the battle, until the hand comes near.
    let is_near = |at: Vec2| at.distance(turret.at) < viewport.units(1.6 * BRACKET_DISTANCE);
    let is_wanted = match *phase {
        Phase::Waiting => true,
        Phase::Running => cursor.at.is_some_and(is_near),
        Phase::Won | Phase::Lost => false,
    };
    if is_wanted && !viewport.is_large {
        paint_handles(top, turret, &viewport, &cursor);
    }
}

pub(super) fn paint_ghost(
    paint: ResMut<Paint>,
    mut panels: ResMut<Panels>,
    ghost: Res<Ghost>,
    cursor: Res<Cursor>,
    viewport: Res<Viewport>,
    layout: Res<Layout>,
    battlefield: Res<Battlefield>,
    phase: Res<Phase>,
) {
    let Some(preview) = &ghost.0 else { return };
    let paint = paint.into_inner();
    let color = if preview.outcome.is_ok() { theme::FRIEND } else { theme::ENEMY };
    let dark = |time: Ticks| {
        if *phase == Phase::Running {
            format!(" · dark for {} s", time.seconds())
        } else {
            String::new()
        }
    };
    let mut words = String::new();
    if let Some(turret) = &preview.turret {
        let sight = battlefield.terrain.scenery.without_cover();
        let reach = sight.outline(&turret.reach);
        let blind = turret
            .loadout
            .bands
            .first()
            .filter(|band| band.act == Act::Blind)
            .map_or(0.0, |band| band.to);
        let light = &mut paint.light;
        light.fan(
            turret.at,
            &reach,
            Ring { inner: blind, outer: turret.loadout.range(), stripes: None },
            [0.06, 0.025].map(|alpha| color.with_alpha(alpha)),
        );
        light.stroke(Segment::ring(&reach), light.pixel, color.with_alpha(0.25));
        if preview.outcome.is_ok() {
            cones::cone(paint, sight, turret, turret.eye(turret.facing), 1.0);
            paint_handles(&mut paint.top, turret, &viewport, &cursor);
        }
        turrets::figure(
            &mut paint.top,
            turret,
            turret.facing,
            if preview.outcome.is_ok() { theme::color(turret.kind.color) } else { color },
        );
        let aim = format!(
            "facing {}° · sweep {}°",
            words::short(turret.facing),
            words::short(turret.sweep)
        );
        words = match preview.order {
            Order::Aim { .. } => aim + &dark(REAIMING),
            _ if can_be_aimed(turret) => {
                format!("{} credits · {aim}{}", turret.kind.cost, dark(WAKING))
            }
            _ => format!("{} credits{}", turret.kind.cost, dark(WAKING)),
        };
    }
    if let (&Order::Barricade { at, angle }, Some(kind)) =
        (&preview.order, battlefield.level.units.barricade)
    {
        glyph::barricades(&mut paint.top, [kind.line(at, angle)].into_iter(), color);
        words = format!("{} credits · drag to turn it", kind.cost);
    }
    if let Some(pixel) = cursor.pixel {
        let label = preview.outcome.as_ref().map_or_else(
            |refusal| tag(words::title(&refusal.to_string()), theme::ENEMY),
            |_| tag(words, theme::TEXT),
        );
        // Behind a turret, so that it covers none of the cone.
        let (at, side) = preview.turret.as_ref().map_or((pixel, 1.0), |turret| {
            (viewport.to_pixel(turret.at), angle::direction(turret.facing).y.signum())
        });
        panels.labels.push(layout.pin(at + vec2(0.0, 42.0 * side * layout.scale), 150.0, label));
    }
}
