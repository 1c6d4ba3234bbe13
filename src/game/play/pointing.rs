//! Finds what the pointer is over on the field, and shows a tooltip that explains it.

use std::sync::Arc;

use bevy::{ecs::system::SystemParam, prelude::*};

use super::selection::Selection;
use crate::{
    game::{
        core::{FrameSystems, Screen, Viewport},
        input::Cursor,
        paint::gap_to_turret,
        ui::{Dwell, Panels, Tip, explain},
    },
    level::{Material, Ticks},
    sim::{
        core::{Battlefield, Position, TickCount, TroopId, TurretId},
        orders::BattleProgress,
        troop::{Health, SpawnQueue, Troop},
        turret::{Dark, Heading, Turret},
    },
    vision::{DynamicOccluders, Occluders},
};

/// Distance from a troop's body or a gate within which the pointer counts as over it, in pixels.
const REACH: f32 = 12.0;
/// Real seconds that the pointer must be still before a tooltip appears.
const REST: f32 = 0.15;
/// The longer tooltip delay for turrets and bands, in real seconds, since the pointer also goes to
/// them to aim.
const LONG_REST: f32 = 0.6;
/// Maximum number of troops waiting at the gates whose exact positions are worked out. With more,
/// their unadjusted spawn positions are used.
const MAX_SETTLED: usize = 1500;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        explain_field.in_set(FrameSystems::Draw).run_if(in_state(Screen::Play)),
    );
}

/// Something on the field that a tooltip can explain.
#[derive(PartialEq)]
enum Subject {
    Troop(TroopId),
    /// A troop that stands at its gate before the wave starts, identified by its group's index in
    /// the spawn queue.
    ReadyTroop(u16),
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
struct Pointed {
    subject: Subject,
    /// The index of the wave in which it was hovered over. In another wave, the same ids mean other
    /// troops.
    wave: usize,
    /// Whether its tooltip has appeared. After that, small pointer movements do not hide the
    /// tooltip.
    is_explained: bool,
}

/// System parameter that finds what is at a point on the field, and builds its tooltip.
#[derive(SystemParam)]
struct Field<'w, 's> {
    troops: Query<'w, 's, (&'static Troop, &'static Position, &'static Health)>,
    turrets: Query<'w, 's, (&'static Turret, &'static Heading, &'static Dark)>,
    battlefield: Res<'w, Battlefield>,
    progress: Res<'w, BattleProgress>,
    spawn_queue: Res<'w, SpawnQueue>,
    dynamic_occluders: Res<'w, DynamicOccluders>,
    now: Res<'w, TickCount>,
    viewport: Res<'w, Viewport>,
}

/// Shows the tooltip for whatever the pointer rests on. The target is chosen only when the pointer
/// moves, so a troop's tooltip stays while the troop walks on, and troops that pass under an idle
/// pointer raise none.
fn explain_field(
    mut panels: ResMut<Panels>,
    field: Field,
    cursor: Res<Cursor>,
    dwell: Res<Dwell>,
    selection: Res<Selection>,
    mut pointed: Local<Option<Pointed>>,
) {
    let wave = field.progress.wave;
    let is_busy = selection.tool.is_some() || selection.drag.is_some() || dwell.is_dismissed;
    let at = cursor.at.filter(|_| !is_busy);
    pointed.take_if(|pointed| at.is_none() || pointed.wave != wave);
    if let Some(at) = at.filter(|_| dwell.seconds == 0.0) {
        let found = field.subject_at(at, selection.turret(&field.progress));
        if found.as_ref() != pointed.as_ref().map(|pointed| &pointed.subject) {
            *pointed = found.map(|subject| Pointed { subject, wave, is_explained: false });
        }
    }
    let Some(Pointed { subject, is_explained, .. }) = &mut *pointed else { return };
    let is_for_aiming = matches!(subject, Subject::Turret(_) | Subject::Band(..));
    *is_explained |= dwell.seconds >= if is_for_aiming { LONG_REST } else { REST };
    if *is_explained {
        panels.field_tip = field.explain(subject);
    }
}

impl Field<'_, '_> {
    /// Returns what is at the field position `at`. Smaller things take priority over larger ones.
    fn subject_at(&self, at: Vec2, selected: Option<TurretId>) -> Option<Subject> {
        (self.troop_at(at))
            .or_else(|| self.turret_at(at))
            .or_else(|| self.gate_at(at))
            .or_else(|| self.line_at(at))
            .or_else(|| self.band_at(at, selected))
    }

    /// Returns the nearest troop within hovering distance of `at`, whether walking or waiting at a
    /// gate.
    fn troop_at(&self, at: Vec2) -> Option<Subject> {
        let queue = &self.spawn_queue;
        let walking = self
            .troops
            .iter()
            .map(|(troop, position, _)| (position.0, troop.kind, Subject::Troop(troop.id)));
        let ready = queue.troops.iter();
        let ready = ready.take_while(|entry| self.now.0 == Ticks(0) && entry.after == Ticks(0));
        let is_few = ready.clone().count() <= MAX_SETTLED;
        let ready = ready.map(|entry| {
            let group = &queue.groups[usize::from(entry.group)];
            let place =
                if is_few { group.settle(&self.battlefield, entry.place).0 } else { entry.place };
            (place, group.group.troop, Subject::ReadyTroop(entry.group))
        });
        let gaps = walking.chain(ready).map(|(place, kind, subject)| {
            (place.distance(at) - self.battlefield.troop(kind).radius, subject)
        });
        let near = gaps.filter(|(gap, _)| *gap <= self.viewport.units(REACH));
        near.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, subject)| subject)
    }

    fn turret_at(&self, at: Vec2) -> Option<Subject> {
        let pixel = self.viewport.units(1.0);
        let under =
            self.turrets.iter().filter(|(turret, ..)| gap_to_turret(at, turret.at, pixel) <= 0.0);
        under.map(|(turret, ..)| turret.id).min().map(Subject::Turret)
    }

    /// Returns the gate at `at`. Where gates overlap, prefers one that the current wave uses, and
    /// then the shortest.
    fn gate_at(&self, at: Vec2) -> Option<Subject> {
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
            .filter(|(_, gate, _)| gate.line.distance(at) <= self.viewport.units(REACH))
            .min_by_key(|(wave, gate, _)| {
                (*wave != self.progress.wave, gate.line.length().to_bits())
            })
            .map(|(_, gate, is_exit)| Subject::Gate { name: gate.name.clone(), is_exit })
    }

    /// Returns the mirror, glass or hedge at `at`. Walls have no tooltip.
    fn line_at(&self, at: Vec2) -> Option<Subject> {
        let (map, terrain) = (&self.battlefield.level.map, &self.battlefield.terrain);
        let is_here = |&material: &Material| {
            map.segments(material)
                .chain(terrain.built(material))
                .any(|line| line.distance(at) <= self.viewport.units(REACH / 2.0))
        };
        [Material::Mirror, Material::Glass, Material::Hedge]
            .into_iter()
            .find(is_here)
            .map(Subject::Line)
    }

    /// Returns the turret band that covers `at`. Where cones overlap, prefers the selected turret,
    /// and then the nearest.
    fn band_at(&self, at: Vec2, selected: Option<TurretId>) -> Option<Subject> {
        let occluders = Occluders::new(&self.battlefield.terrain.scenery, &self.dynamic_occluders);
        let awake = self.turrets.iter().filter(|(.., dark)| !dark.is_active(*self.now));
        let bands = awake.filter_map(|(turret, heading, _)| {
            let (eye, loadout) = (turret.eye(heading.degrees(turret)), &turret.loadout);
            let distance_squared = turret.at.distance_squared(at);
            let blind =
                || loadout.band_at(distance_squared).filter(|_| occluders.look(&eye, at).is_ok());
            let band = turret
                .best_sightline(&eye, occluders, at)
                .or_else(|| turret.lob_line(at))
                .map(|line| line.band);
            Some((turret, band.or_else(blind)?))
        });
        let (turret, band) = bands.min_by_key(|(turret, _)| {
            (Some(turret.id) != selected, turret.at.distance(at).to_bits(), turret.id)
        })?;
        Some(Subject::Band(turret.id, band))
    }

    /// Builds the tooltip for `subject`. None if it no longer exists.
    fn explain(&self, subject: &Subject) -> Option<Tip> {
        let level = &self.battlefield.level;
        let turret =
            |id| self.turrets.iter().map(|(turret, ..)| turret).find(|turret| turret.id == id);
        match *subject {
            Subject::Troop(id) => {
                let (troop, _, health) = self.troops.iter().find(|(troop, ..)| troop.id == id)?;
                let group = &self.spawn_queue.group_of(troop).group;
                Some(explain::troop(self.battlefield.troop(group.troop), &[group], Some(health.0)))
            }
            Subject::ReadyTroop(group) => {
                let group = &self.spawn_queue.groups.get(usize::from(group))?.group;
                (self.now.0 == Ticks(0))
                    .then(|| explain::troop(self.battlefield.troop(group.troop), &[group], None))
            }
            Subject::Gate { ref name, is_exit } => Some(explain::gate(
                name,
                is_exit,
                level,
                self.battlefield.scenario.waves.get(self.progress.wave),
            )),
            Subject::Line(material) => Some(explain::material(material)),
            Subject::Turret(id) => {
                turret(id).map(|turret| explain::turret(&turret.kind, &turret.loadout))
            }
            Subject::Band(id, band) => {
                let loadout = &turret(id)?.loadout;
                (band < loadout.bands.len()).then(|| explain::band(loadout, band))
            }
        }
    }
}
