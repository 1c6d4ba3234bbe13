//! Turrets: a tower, a head that turns on it, and the lenses that are set in its foot.

use bevy::prelude::*;

use super::{beams::muzzle_position, effects::recipes::GOLD, reactions::Reactions};
use crate::{
    game::{
        core::theme,
        paint::{
            Figure, FigureStyle, Figures, Lighting, Overlays, Particle, Particles, turret_radius,
        },
        preview::Ghost,
        sculpt::{HEIGHT_SHEAR, TOWER_HEIGHT, UnitModel},
        session::Clock,
    },
    geometry::{Segment, angle},
    level::{Attack, TurretKind},
    sim::{
        core::{Battlefield, TickCount},
        orders::BattleProgress,
        turret::{Dark, Heading, Turret},
    },
};

/// Returns the figures of a turret whose head faces `degrees`: the tower, then the head, then any
/// lenses. `pixel` is one pixel in field units.
pub fn turret_figures(turret: &Turret, degrees: f32, pixel: f32) -> impl Iterator<Item = Figure> {
    let size = turret_radius(pixel);
    let lenses = turret.lenses.iter().zip([-125.0, -55.0]).map(move |(lens, degrees)| Figure {
        offset: angle::direction(degrees) * 0.95 * size,
        ..Figure::new(UnitModel::Lens, turret.position, 0.27 * size, theme::color(lens.color))
    });
    tower_and_head(&turret.kind, turret.upgrade, turret.position, degrees, size)
        .into_iter()
        .chain(lenses)
}

/// Returns the figures of a turret's placement preview, in the ghost style and tinted with `color`.
pub fn ghost_figures(turret: &Turret, color: Color, pixel: f32) -> impl Iterator<Item = Figure> {
    let to_ghost =
        move |figure| Figure { color: color.into(), style: FigureStyle::Ghost, ..figure };
    turret_figures(turret, turret.facing, pixel).map(to_ghost)
}

/// Returns the figures of a turret's tower and of its head, which faces `degrees`. `upgrade` is the
/// index of its upgrade, if it has one.
fn tower_and_head(
    kind: &TurretKind,
    upgrade: Option<usize>,
    at: Vec2,
    degrees: f32,
    size: f32,
) -> [Figure; 2] {
    let tower = Figure::new(UnitModel::Tower(kind.shape), at, size, theme::color(kind.color));
    let model = UnitModel::Head(kind.shape, upgrade.map(|index| index as u8));
    [
        tower,
        Figure {
            model,
            facing_degrees: degrees,
            offset: Vec2::Y * HEIGHT_SHEAR * TOWER_HEIGHT * size,
            ..tower
        },
    ]
}

/// Returns the glow at the lamp of a turret that faces `degrees`. Returns `None` if the turret sees
/// all round or has no sight.
pub(super) fn lamp_glow(
    turret: &Turret,
    degrees: f32,
    pixel: f32,
    strength: f32,
) -> Option<Particle> {
    let lens = muzzle_position(turret, angle::direction(degrees), pixel);
    let glare = Particle::glow(lens, 1.1 * turret_radius(pixel), GOLD.with_alpha(0.5 * strength));
    (turret.loadout.cone < 360.0 && turret.loadout.has_sight()).then_some(glare)
}

/// Draws every turret, with its recoil and, if it is dazzled, a countdown arc. Also requests the
/// sprite sheets of upgrades and of the shop's turrets in advance.
pub(super) fn draw_turrets(
    mut overlays: ResMut<Overlays>,
    mut figures: ResMut<Figures>,
    mut particles: ResMut<Particles>,
    turrets: Query<(&Turret, &Heading, &Dark)>,
    battlefield: Res<Battlefield>,
    progress: Res<BattleProgress>,
    now: Res<TickCount>,
    clock: Res<Clock>,
    reactions: Res<Reactions>,
    ghost: Res<Ghost>,
    lighting: Res<Lighting>,
) {
    let (pixel, size) = (overlays.top.pixel, turret_radius(overlays.top.pixel));
    for (turret, heading, dark) in turrets.iter().filter(|(turret, ..)| !ghost.replaces(turret.id))
    {
        let (degrees, scale, is_dazzled) = (
            clock.heading(turret, heading),
            reactions.turret_scale(turret.id),
            dark.is_active(*now),
        );
        let is_heavy =
            turret.loadout.has_attack(Attack::Pierce) || turret.loadout.has_attack(Attack::Lob);
        let recoil_distance =
            reactions.recoil_strength(turret.id).powi(2) * size * if is_heavy { 0.4 } else { 0.05 };
        for (index, figure) in turret_figures(turret, degrees, pixel).enumerate() {
            let recoil =
                if index == 1 { -recoil_distance * angle::direction(degrees) } else { Vec2::ZERO };
            let glow = if is_dazzled { 0.0 } else { 1.0 };
            figures.shown.push(Figure {
                offset: figure.offset * scale + recoil,
                scale,
                glow,
                ..figure
            });
        }
        if is_dazzled {
            // The countdown arc spans half a circle for each second that is left.
            let arc_degrees = (dark.until.since(now.0).seconds() * 180.0).min(360.0);
            let arc = overlays.top.arc_points(turret.position, size * 1.4, 90.0, arc_degrees);
            overlays.top.stroke_rounded(Segment::polyline(&arc), 2.0 * pixel, theme::MUTED_TEXT);
        } else {
            particles.air.extend(lamp_glow(turret, degrees, pixel, 1.0 - lighting.dawn));
        }
        let upgrades = (0..turret.kind.upgrades.len()).filter(|_| turrets.iter().len() < 50);
        figures.preloaded.extend(
            upgrades.map(|index| {
                tower_and_head(&turret.kind, Some(index), turret.position, 0.0, size)[1]
            }),
        );
    }
    for kind in &battlefield.scenario.turrets_for_sale(&progress.picks) {
        figures.preloaded.extend(tower_and_head(kind, None, Vec2::ZERO, 0.0, size));
    }
}
