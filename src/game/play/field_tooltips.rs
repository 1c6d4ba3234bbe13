//! Finds what the pointer is over on the field, and shows a tooltip that explains it.

use std::sync::Arc;

use bevy::{ecs::system::SystemParam, prelude::*};

use super::selection::Selection;
use crate::{
    game::{
        core::{FrameSystems, Screen, Viewport},
        input::Cursor,
        paint::distance_to_turret,
        ui::{Panels, PointerDwell, Tip, explain},
    },
    level::{Material, Ticks},
    sim::{
        core::{Battlefield, Position, TickCount, TroopId, TurretId},
        orders::BattleProgress,
        troop::{Health, SpawnQueue, Troop},
        turret::{Dark, Heading, Turret, Vision},
    },
};

/// Distance from a troop's body or a gate within which the pointer counts as over it, in pixels.
const HOVER_RADIUS: f32 = 12.0;
/// Real seconds that the pointer must be still before a tooltip appears.
const TOOLTIP_DELAY: f32 = 0.15;
/// The longer tooltip delay for turrets and bands, in real seconds, since the pointer also goes to
/// them to aim.
const LONG_TOOLTIP_DELAY: f32 = 0.6;
/// Maximum number of troops waiting at the gates whose exact positions are worked out. With more,
/// their unadjusted spawn positions are used.
const MAX_EXACT_SPAWN_POSITIONS: usize = 1500;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        show_field_tooltip.in_set(FrameSystems::Draw).run_if(in_state(Screen::Play)),
    );
}

/// Something on the field that a tooltip can explain.
#[derive(PartialEq)]
enum HoverTarget {
    Troop(TroopId),
    /// A troop that stands at its gate before the wave starts, identified by its group's index in
    /// the spawn queue.
    WaitingTroop(u16),
    Gate {
        name: Arc<str>,
        is_exit: bool,
    },
    /// A mirror, a pane of glass or a hedge.
    Line(Material),
    Turret(TurretId),
    /// One of a turret's bands, by its index.
    Band(TurretId, usize),
}

/// The thing that the pointer was over when it last moved.
struct HoverState {
    target: HoverTarget,
    /// The index of the wave in which it was hovered over. In another wave, the same ids mean other
    /// troops.
    wave: usize,
    /// Whether its tooltip has appeared. After that, small pointer movements do not hide the
    /// tooltip.
    is_tooltip_shown: bool,
}

/// System parameter that finds what is at a point on the field, and builds its tooltip.
#[derive(SystemParam)]
struct FieldPicker<'w, 's> {
    troops: Query<'w, 's, (&'static Troop, &'static Position, &'static Health)>,
    turrets: Query<'w, 's, (&'static Turret, &'static Heading, &'static Dark)>,
    battlefield: Res<'w, Battlefield>,
    progress: Res<'w, BattleProgress>,
    spawn_queue: Res<'w, SpawnQueue>,
    vision: Vision<'w, 's>,
    now: Res<'w, TickCount>,
    viewport: Res<'w, Viewport>,
}

/// Shows the tooltip for whatever the pointer rests on. The target is chosen only when the pointer
/// moves, so a troop's tooltip stays while the troop walks on, and troops that pass under an idle
/// pointer raise none.
fn show_field_tooltip(
    mut panels: ResMut<Panels>,
    picker: FieldPicker,
    cursor: Res<Cursor>,
    dwell: Res<PointerDwell>,
    selection: Res<Selection>,
    mut hover: Local<Option<HoverState>>,
) {
    let wave = picker.progress.wave;
    let is_busy = selection.is_busy() || dwell.is_dismissed;
    let at = cursor.field_position.filter(|_| !is_busy);
    hover.take_if(|hover| at.is_none() || hover.wave != wave);
    if let Some(at) = at.filter(|_| dwell.seconds == 0.0) {
        let found = picker.target_at(at, selection.turret(&picker.progress));
        if found.as_ref() != hover.as_ref().map(|hover| &hover.target) {
            *hover = found.map(|target| HoverState { target, wave, is_tooltip_shown: false });
        }
    }
    let Some(HoverState { target, is_tooltip_shown, .. }) = &mut *hover else { return };
    let is_for_aiming = matches!(target, HoverTarget::Turret(_) | HoverTarget::Band(..));
    *is_tooltip_shown |=
        dwell.seconds >= if is_for_aiming { LONG_TOOLTIP_DELAY } else { TOOLTIP_DELAY };
    if *is_tooltip_shown {
        panels.field_tip = picker.tooltip_for(target);
    }
}

impl FieldPicker<'_, '_> {
    /// Returns what is at the field position `at`. Smaller things take priority over larger ones.
    fn target_at(&self, at: Vec2, selected: Option<TurretId>) -> Option<HoverTarget> {
        (self.troop_at(at))
            .or_else(|| self.turret_at(at))
            .or_else(|| self.gate_at(at))
            .or_else(|| self.line_at(at))
            .or_else(|| self.band_at(at, selected))
    }

    /// Returns the nearest troop within hovering distance of `at`, whether walking or waiting at a
    /// gate.
    fn troop_at(&self, at: Vec2) -> Option<HoverTarget> {
        let queue = &self.spawn_queue;
        let walking = self
            .troops
            .iter()
            .map(|(troop, position, _)| (position.0, troop.kind, HoverTarget::Troop(troop.id)));
        let waiting = queue.troops.iter();
        let waiting =
            waiting.take_while(|entry| self.now.0 == Ticks(0) && entry.enters_after == Ticks(0));
        let use_exact_positions = waiting.clone().count() <= MAX_EXACT_SPAWN_POSITIONS;
        let waiting = waiting.map(|entry| {
            let group = &queue.groups[usize::from(entry.group)];
            let position = if use_exact_positions {
                group.resolve_spawn_position(&self.battlefield, entry.position).0
            } else {
                entry.position
            };
            (position, group.group.troop, HoverTarget::WaitingTroop(entry.group))
        });
        let distances = walking.chain(waiting).map(|(position, kind, target)| {
            (position.distance(at) - self.battlefield.troop_kind(kind).radius, target)
        });
        let near = distances
            .filter(|(distance, _)| *distance <= self.viewport.pixels_to_units(HOVER_RADIUS));
        near.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, target)| target)
    }

    /// Returns the turret at the field position `at`. If several are there, the lowest id wins.
    fn turret_at(&self, at: Vec2) -> Option<HoverTarget> {
        let pixel = self.viewport.pixels_to_units(1.0);
        let hovered = self
            .turrets
            .iter()
            .filter(|(turret, ..)| distance_to_turret(at, turret.position, pixel) <= 0.0);
        hovered.map(|(turret, ..)| turret.id).min().map(HoverTarget::Turret)
    }

    /// Returns the gate at `at`. Where gates overlap, prefers one that the current wave uses, and
    /// then the shortest.
    fn gate_at(&self, at: Vec2) -> Option<HoverTarget> {
        let level = &self.battlefield.level;
        let waves = self.battlefield.scenario.waves.iter().enumerate();
        let groups =
            waves.flat_map(|(index, wave)| wave.groups.iter().map(move |group| (index, group)));
        let gates = groups.flat_map(|(wave, group)| {
            let exit = group.gates.last().filter(|_| explain::has_exit(level, group));
            let entrances = [&group.from].into_iter().chain(&group.respawn);
            let ends = entrances.map(|gate| (gate, false)).chain(exit.map(|gate| (gate, true)));
            ends.map(move |(gate, is_exit)| (wave, gate, is_exit))
        });
        gates
            .filter(|(_, gate, _)| {
                gate.line.distance(at) <= self.viewport.pixels_to_units(HOVER_RADIUS)
            })
            .min_by_key(|(wave, gate, _)| {
                (*wave != self.progress.wave, gate.line.length().to_bits())
            })
            .map(|(_, gate, is_exit)| HoverTarget::Gate { name: gate.name.clone(), is_exit })
    }

    /// Returns the mirror, glass or hedge at `at`. Walls have no tooltip.
    fn line_at(&self, at: Vec2) -> Option<HoverTarget> {
        let (map, terrain) = (&self.battlefield.level.map, &self.battlefield.terrain);
        let is_here = |&material: &Material| {
            map.segments(material)
                .chain(terrain.added_lines_of(material))
                .any(|line| line.distance(at) <= self.viewport.pixels_to_units(HOVER_RADIUS / 2.0))
        };
        [Material::Mirror, Material::Glass, Material::Hedge]
            .into_iter()
            .find(is_here)
            .map(HoverTarget::Line)
    }

    /// Returns the turret band that covers `at`. Where cones overlap, prefers the selected turret,
    /// and then the nearest.
    fn band_at(&self, at: Vec2, selected: Option<TurretId>) -> Option<HoverTarget> {
        let occluders = self.vision.occluders();
        let awake = self.turrets.iter().filter(|(.., dark)| !dark.is_active(*self.now));
        let bands = awake.filter_map(|(turret, heading, _)| {
            let (eye, loadout) = (turret.eye(heading.degrees(turret)), &turret.loadout);
            let distance_squared = turret.position.distance_squared(at);
            let blind_band =
                || loadout.band_at(distance_squared).filter(|_| occluders.look(&eye, at).is_ok());
            let band = turret
                .sight(&eye, occluders)
                .best_line(at)
                .or_else(|| turret.mortar_sightline(at))
                .map(|line| line.band);
            Some((turret, band.or_else(blind_band)?))
        });
        let (turret, band) = bands.min_by_key(|(turret, _)| {
            (Some(turret.id) != selected, turret.position.distance(at).to_bits(), turret.id)
        })?;
        Some(HoverTarget::Band(turret.id, band))
    }

    /// Builds the tooltip for `target`. None if it no longer exists.
    fn tooltip_for(&self, target: &HoverTarget) -> Option<Tip> {
        let level = &self.battlefield.level;
        let turret =
            |id| self.turrets.iter().map(|(turret, ..)| turret).find(|turret| turret.id == id);
        match *target {
            HoverTarget::Troop(id) => {
                let (troop, _, health) = self.troops.iter().find(|(troop, ..)| troop.id == id)?;
                let group = &self.spawn_queue.group_of(troop).group;
                Some(explain::troop(
                    self.battlefield.troop_kind(group.troop),
                    &[group],
                    Some(health.0),
                ))
            }
            HoverTarget::WaitingTroop(group) => {
                let group = &self.spawn_queue.groups.get(usize::from(group))?.group;
                (self.now.0 == Ticks(0)).then(|| {
                    explain::troop(self.battlefield.troop_kind(group.troop), &[group], None)
                })
            }
            HoverTarget::Gate { ref name, is_exit } => Some(explain::gate(
                name,
                is_exit,
                level,
                self.battlefield.scenario.waves.get(self.progress.wave),
            )),
            HoverTarget::Line(material) => Some(explain::material(material)),
            HoverTarget::Turret(id) => {
                turret(id).map(|turret| explain::turret(&turret.kind, &turret.loadout))
            }
            HoverTarget::Band(id, band) => {
                let loadout = &turret(id)?.loadout;
                (band < loadout.bands.len()).then(|| explain::band(loadout, band))
            }
        }
    }
}
