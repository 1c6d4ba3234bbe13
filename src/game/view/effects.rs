//! Remembers, from the simulation's messages, what has just happened and should still show.

use std::collections::{BTreeMap, VecDeque};

use bevy::{platform::collections::HashMap, prelude::*};

use super::marks::{Mark, MarkKind};
use crate::{
    game::{
        core::{Settings, Viewport, theme},
        paint::{Paint, glyph},
        session::Clock,
    },
    geometry::angle,
    level::Gait,
    sim::{
        abilities::Dazzled,
        core::{Battlefield, PhaseChanged, TroopId, TurretId},
        orders::BattleProgress,
        troop::{DamageSource, Fate, Healed, Hit, Splashed, Summoned, TroopRemoved},
        turret::Fired,
    },
};

/// More than this at once would only be noise.
const MOST_MARKS: usize = 300;
const MOST_SCORCHES: usize = 160;
/// Seconds.
const FLASH: f32 = 0.22;
const JOLT: f32 = 0.35;
const POP: f32 = 0.25;
const RECOIL: f32 = 0.2;

#[derive(Resource, Default)]
pub(super) struct Effects {
    /// Each turret's last shot, and each fork of one, with its age in seconds.
    shots: BTreeMap<(TurretId, usize), (Fired, f32)>,
    marks: Vec<Mark>,
    /// Troops that were just hit, each from 1 down to 0.
    flashes: HashMap<TroopId, f32>,
    /// Likewise those whose shields just stopped a hit.
    parries: HashMap<TroopId, f32>,
    /// Where troops fell in this wave, and their sizes.
    scorches: VecDeque<(Vec2, f32)>,
    /// From 1 at a leak to 0.
    jolt: f32,
    /// The id that the next turret built will have, and the age of the last one.
    next_turret: Option<TurretId>,
    newest_age: f32,
    /// Motion is reduced.
    pub is_calm: bool,
}

impl Effects {
    /// With its forks, each with its age in seconds.
    pub fn last_shots(&self, turret: TurretId) -> impl Iterator<Item = (Fired, f32)> {
        self.shots.range((turret, 0)..=(turret, usize::MAX)).map(|(_, &shot)| shot)
    }

    /// From 1 at a hit to 0.
    pub fn flash(&self, troop: TroopId) -> f32 {
        self.flashes.get(&troop).copied().unwrap_or(0.0)
    }

    /// From 1 at a hit on its shield to 0.
    pub fn parry(&self, troop: TroopId) -> f32 {
        self.parries.get(&troop).copied().unwrap_or(0.0)
    }

    /// From 1 at a shot to 0.
    pub fn recoil(&self, turret: TurretId) -> f32 {
        self.shots
            .get(&(turret, 0))
            .filter(|_| !self.is_calm)
            .map_or(0.0, |(_, age)| (1.0 - age / RECOIL).max(0.0))
    }

    /// A new turret pops in, a little too large at first.
    pub fn growth(&self, turret: TurretId) -> f32 {
        let is_newest =
            self.next_turret == Some(TurretId(turret.0.wrapping_add(1))) && !self.is_calm;
        if is_newest {
            EaseFunction::BackOut.sample_clamped(0.2 + self.newest_age / POP)
        } else {
            1.0
        }
    }

    /// Unless there are too many already.
    fn add_mark(&mut self, kind: MarkKind, at: Vec2, color: Color) {
        if self.marks.len() < MOST_MARKS {
            self.marks.push(Mark { kind, at, color, age: 0.0 });
        }
    }
}

pub(super) fn age_effects(effects: ResMut<Effects>, clock: Res<Clock>, settings: Res<Settings>) {
    let (effects, delta) = (effects.into_inner(), clock.effect_delta);
    effects.is_calm = settings.reduced_motion;
    effects.shots.values_mut().for_each(|(_, age)| *age += delta);
    effects.marks.iter_mut().for_each(|mark| mark.age += delta / mark.kind.seconds());
    effects.marks.retain(|mark| mark.age < 1.0);
    for fading in [&mut effects.flashes, &mut effects.parries] {
        fading.values_mut().for_each(|flash| *flash -= delta / FLASH);
        fading.retain(|_, flash| *flash > 0.0);
    }
    effects.jolt -= delta / JOLT;
    // A turret built during a pause must still grow.
    effects.newest_age += delta.max(clock.real_delta);
}

pub(super) fn record_turrets(
    mut effects: ResMut<Effects>,
    mut fired: MessageReader<Fired>,
    progress: Res<BattleProgress>,
) {
    let next = progress.next_turret();
    if effects.next_turret.replace(next).is_some_and(|before| before < next) {
        effects.newest_age = 0.0;
    }
    effects.shots.extend(fired.read().map(|&shot| ((shot.turret, shot.fork), (shot, 0.0))));
}

pub(super) fn record_abilities(
    mut effects: ResMut<Effects>,
    mut dazzled: MessageReader<Dazzled>,
    mut splashed: MessageReader<Splashed>,
    mut healed: MessageReader<Healed>,
    mut summoned: MessageReader<Summoned>,
) {
    for &Dazzled { from, bounce, to, .. } in dazzled.read() {
        effects.add_mark(MarkKind::Glare { from, bounce }, to, theme::ENEMY);
    }
    for &Splashed { by, radius, at, .. } in splashed.read() {
        match by {
            DamageSource::Lob => effects.add_mark(MarkKind::Burst { radius }, at, theme::HEAT),
            _ => effects.add_mark(MarkKind::Ripple { radius }, at, theme::SIGHT),
        }
    }
    for &Healed { radius, from, .. } in healed.read() {
        effects.add_mark(MarkKind::Ripple { radius }, from, theme::MENDING);
    }
    for &Summoned { radius, at, .. } in summoned.read() {
        effects.add_mark(MarkKind::Ripple { radius: 3.0 * radius }, at, theme::ENEMY);
    }
}

pub(super) fn record_removals(
    mut effects: ResMut<Effects>,
    mut removed: MessageReader<TroopRemoved>,
    battlefield: Res<Battlefield>,
) {
    let kinds = &battlefield.level.units.troops;
    for gone in removed.read() {
        let Some(kind) = kinds.get(usize::from(gone.troop.kind.0)) else { continue };
        let size = glyph::troop_size(kind.shape, kind.radius);
        let mark = match gone.fate {
            Fate::Leaked if gone.lives == 0 => continue,
            Fate::Leaked => MarkKind::Leak,
            Fate::Killed if kind.gait == Gait::Fly => {
                MarkKind::Tumble { shape: kind.shape, size, step: gone.velocity }
            }
            Fate::Killed => MarkKind::Shards { size, twist: (gone.troop.id.0 % 360) as f32 * 47.0 },
        };
        effects.add_mark(mark, gone.at, theme::color(kind.color));
        match gone.fate {
            Fate::Killed => effects.scorches.push_back((gone.at, size)),
            Fate::Leaked => effects.jolt = 1.0,
        }
    }
    let excess = effects.scorches.len().saturating_sub(MOST_SCORCHES);
    effects.scorches.drain(..excess);
}

pub(super) fn record_hits(
    mut effects: ResMut<Effects>,
    mut hits: MessageReader<Hit>,
    clock: Res<Clock>,
) {
    for hit in hits.read() {
        if hit.shielded {
            effects.parries.insert(hit.troop, 1.0);
        } else if !clock.is_racing {
            if !effects.is_calm {
                effects.flashes.insert(hit.troop, 1.0);
            }
            let color = match hit.by {
                DamageSource::Laser | DamageSource::Lob => continue,
                DamageSource::Pierce => theme::BEAM,
                DamageSource::Scorch => theme::HEAT,
                DamageSource::Drone => theme::FRIEND,
            };
            effects.add_mark(MarkKind::Spark, hit.at, color);
        }
    }
}

pub(super) fn clear_effects(
    mut effects: ResMut<Effects>,
    mut changes: MessageReader<PhaseChanged>,
) {
    for change in changes.read() {
        match change {
            PhaseChanged::Reset => *effects = Effects { newest_age: POP, ..default() },
            PhaseChanged::Started => effects.scorches.clear(),
            _ => {}
        }
    }
}

pub(super) fn paint_scorches(mut paint: ResMut<Paint>, effects: Res<Effects>) {
    for &(at, size) in &effects.scorches {
        paint.light.glow(at, at, 1.5 * size, Color::BLACK.with_alpha(0.4));
    }
}

pub(super) fn paint_marks(mut paint: ResMut<Paint>, effects: Res<Effects>, clock: Res<Clock>) {
    for mark in &effects.marks {
        mark.paint(&mut paint.top, effects.is_calm || clock.is_racing);
    }
}

/// Only the picture moves: the camera is fitted afresh in each frame, and the pointer goes by that.
pub(super) fn jolt_camera(
    mut camera: Single<&mut Transform, With<Camera2d>>,
    effects: Res<Effects>,
    viewport: Res<Viewport>,
    clock: Res<Clock>,
) {
    if effects.jolt > 0.0 && !effects.is_calm && !clock.is_racing && !clock.is_paused {
        let way = angle::direction(1400.0 * effects.jolt);
        camera.translation += (way * viewport.units(5.0) * effects.jolt.powi(2)).extend(0.0);
    }
}
