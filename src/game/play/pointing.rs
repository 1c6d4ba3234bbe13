//! Finds what the pointer is on in the field, and has the tooltip explain it.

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

/// Pixels from a troop's body or a gate within which the pointer is on it.
const REACH: f32 = 12.0;
/// Real seconds at rest before a thing is explained. Turrets and bands wait longer, since the
/// pointer goes to them to aim.
const REST: f32 = 0.15;
const LONG_REST: f32 = 0.6;
/// With more troops than this waiting at the gates, they are taken to stand where they are due.
const MAX_SETTLED: usize = 1500;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        explain_field.in_set(FrameSystems::Draw).run_if(in_state(Screen::Play)),
    );
}

#[derive(PartialEq)]
enum Subject {
    Troop(TroopId),
    /// One that stands ready before its wave, by its group in the spawn queue.
    ReadyTroop(u16),
    Gate {
        name: Arc<str>,
        is_exit: bool,
    },
    Line(Material),
    Turret(TurretId),
    Band(TurretId, usize),
}

struct Pointed {
    subject: Subject,
    /// Ids mean other troops in another wave.
    wave: usize,
    /// Once it is, an unsteady hand does not take the tip down.
    is_explained: bool,
}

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

/// The subject is chosen only as the pointer moves. So a troop's tip stays to be read while it walks
/// on, and a pointer that was left lying on the field raises none.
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
    /// The smallest things come first.
    fn subject_at(&self, at: Vec2, selected: Option<TurretId>) -> Option<Subject> {
        (self.troop_at(at))
            .or_else(|| self.turret_at(at))
            .or_else(|| self.gate_at(at))
            .or_else(|| self.line_at(at))
            .or_else(|| self.band_at(at, selected))
    }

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

    /// Of gates that overlap, one that this wave uses is taken, and then the shortest.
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

    /// Walls need no explaining.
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

    /// Where cones overlap, the selected turret's is taken, and then the nearest's.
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

    /// None once it has gone.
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
