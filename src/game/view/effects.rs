//! Beams, sparks, shards and pulses: short-lived marks made from the simulation's messages.

use std::collections::BTreeMap;

use bevy::prelude::*;

use crate::{
    game::{
        core::{Settings, theme},
        paint::{
            Canvas, Paint, Ring,
            glyph::{self, Pose},
        },
        session::Clock,
    },
    geometry::{Segment, angle},
    level::{Attack, Gait, TroopShape},
    sim::{
        abilities::Dazzled,
        core::{Battlefield, PhaseChanged, Position, TurretId, Velocity},
        orders::BattleProgress,
        troop::{Covers, DamageSource, Fate, Hit, Troop, TroopRemoved},
        turret::{Fired, Heading, Target, Turret},
    },
    vision::Sight,
};

/// More than this at once would only be noise.
const MOST_MARKS: usize = 300;
/// Seconds.
const POP: f32 = 0.25;
const RECOIL: f32 = 0.2;

#[derive(Resource, Default)]
pub(super) struct Effects {
    /// Each turret's last shot, and its age in seconds.
    shots: BTreeMap<TurretId, (Fired, f32)>,
    marks: Vec<Mark>,
    /// The id that the next turret built will have, and the age of the last one.
    next_turret: Option<TurretId>,
    newest_age: f32,
    is_calm: bool,
}

struct Mark {
    sort: Sort,
    at: Vec2,
    color: Color,
    /// From 0 to 1.
    age: f32,
}

enum Sort {
    Spark,
    /// The troop's size, and an angle that makes each burst different.
    Shards(f32, f32),
    /// A flier's shape, size and last step.
    Tumble(TroopShape, f32, Vec2),
    Leak,
    /// From the troop that dazzles.
    Glare(Vec2),
}

impl Sort {
    fn seconds(&self) -> f32 {
        match self {
            Self::Spark => 0.18,
            Self::Shards(..) | Self::Glare(_) => 0.5,
            Self::Tumble(..) | Self::Leak => 0.9,
        }
    }
}

impl Effects {
    /// From 1 at a shot to 0.
    pub fn recoil(&self, turret: TurretId) -> f32 {
        self.shots
            .get(&turret)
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
}

pub(super) fn gather_effects(
    mut effects: ResMut<Effects>,
    mut fired: MessageReader<Fired>,
    mut hits: MessageReader<Hit>,
    mut removed: MessageReader<TroopRemoved>,
    mut dazzled: MessageReader<Dazzled>,
    mut turned: MessageReader<PhaseChanged>,
    battlefield: Res<Battlefield>,
    progress: Res<BattleProgress>,
    clock: Res<Clock>,
    settings: Res<Settings>,
) {
    let delta = clock.effect_delta;
    effects.is_calm = settings.reduced_motion;
    effects.shots.values_mut().for_each(|(_, age)| *age += delta);
    effects.marks.iter_mut().for_each(|mark| mark.age += delta / mark.sort.seconds());
    effects.marks.retain(|mark| mark.age < 1.0);
    // A turret built during a pause must still grow.
    effects.newest_age += delta.max(0.016);
    if effects
        .next_turret
        .replace(progress.next_turret())
        .is_some_and(|before| before < progress.next_turret())
    {
        effects.newest_age = 0.0;
    }
    effects.shots.extend(fired.read().map(|&shot| (shot.turret, (shot, 0.0))));

    let mark = |sort, at, color| Mark { sort, at, color, age: 0.0 };
    let gone = removed.read().filter_map(|gone| {
        let kind = battlefield.level.units.troops.get(usize::from(gone.troop.kind.0))?;
        let size = glyph::troop_size(kind.shape, kind.radius);
        let sort = match gone.fate {
            Fate::Leaked if gone.lives == 0 => return None,
            Fate::Leaked => Sort::Leak,
            Fate::Killed if kind.gait == Gait::Fly => Sort::Tumble(kind.shape, size, gone.velocity),
            Fate::Killed => Sort::Shards(size, (gone.troop.id.0 % 360) as f32 * 47.0),
        };
        Some(mark(sort, gone.at, theme::color(kind.color)))
    });
    let glares = dazzled.read().map(|flash| mark(Sort::Glare(flash.from), flash.to, theme::ENEMY));
    let sparks = hits.read().filter_map(|hit| match hit.by {
        DamageSource::Laser => None,
        DamageSource::Pierce => Some(mark(Sort::Spark, hit.at, theme::BEAM)),
        DamageSource::Scorch => Some(mark(Sort::Spark, hit.at, theme::HEAT)),
        DamageSource::Drone => Some(mark(Sort::Spark, hit.at, theme::FRIEND)),
    });
    let room = MOST_MARKS.saturating_sub(effects.marks.len());
    effects.marks.extend(glares.chain(gone).chain(sparks).take(room));
    // What there was no room for is dropped, not kept for the next frame.
    removed.clear();
    hits.clear();
    dazzled.clear();
    if turned.read().filter(|&&turn| turn == PhaseChanged::Reset).count() > 0 {
        *effects = Effects { newest_age: POP, ..default() };
    }
}

pub(super) fn paint_effects(
    paint: ResMut<Paint>,
    turrets: Query<(&Turret, &Heading, &Target)>,
    troops: Query<(&Position, &Velocity), With<Troop>>,
    effects: Res<Effects>,
    battlefield: Res<Battlefield>,
    covers: Res<Covers>,
    clock: Res<Clock>,
) {
    let Paint { light, top, .. } = paint.into_inner();
    for (turret, heading, target) in &turrets {
        let Some(&(shot, age)) = effects.shots.get(&turret.id) else { continue };
        let Some((band, weapon)) =
            turret.loadout.bands.get(shot.band).and_then(|band| Some((band, band.act.weapon()?)))
        else {
            continue;
        };
        let held = target
            .chosen
            .filter(|chosen| chosen.troop.id == shot.target && shot.attack == Attack::Laser);
        let end = held
            .and_then(|chosen| troops.get(chosen.troop.entity).ok())
            .map(|(at, velocity)| clock.place(at.0, velocity.0));
        // A quick laser on one troop is a steady beam. Anything else is a flash.
        let is_steady = end.is_some() && weapon.reload.seconds() <= 0.2 && age < 0.3;
        let power = if is_steady {
            1.0
        } else {
            1.0 - age / if shot.attack == Attack::Laser { 0.12 } else { 0.35 }
        };
        if power <= 0.0 {
            continue;
        }
        if shot.attack == Attack::Scorch {
            let outline = Sight::new(&battlefield.terrain.scenery, &covers)
                .outline(&turret.eye(clock.heading(turret, heading)).with_range(band.to));
            let inner =
                shot.band.checked_sub(1).map_or(0.0, |before| turret.loadout.bands[before].to);
            let heat = if effects.is_calm { 0.5 } else { power };
            light.fan(
                turret.at,
                &light.thin_out(outline),
                Ring { inner, outer: band.to, stripes: None },
                [theme::BEAM.with_alpha(0.5 * heat), theme::HEAT.with_alpha(0.4 * heat)],
            );
        } else {
            beam(top, turret.at, end.unwrap_or(shot.to), power, shot.attack);
        }
    }
    for mark in &effects.marks {
        mark.paint(top, effects.is_calm);
    }
}

fn beam(canvas: &mut Canvas, pivot: Vec2, end: Vec2, power: f32, attack: Attack) {
    let muzzle = pivot + (end - pivot).clamp_length_max(glyph::turret_radius(canvas.pixel));
    let unit = canvas.pixel.min(1.5) * if attack == Attack::Pierce { 0.6 + power } else { 1.0 };
    canvas.glow(muzzle, end, 9.0 * unit, theme::SIGHT.with_alpha(0.4 * power));
    canvas.line(muzzle, end, (2.0 * unit).max(canvas.pixel), theme::BEAM.with_alpha(power));
    if attack == Attack::Laser {
        canvas.glow(end, end, 15.0 * unit, theme::SIGHT.with_alpha(0.55 * power));
    }
}

impl Mark {
    fn paint(&self, canvas: &mut Canvas, is_calm: bool) {
        let (at, pixel, color) =
            (self.at, canvas.pixel, self.color.with_alpha((1.0 - self.age).powi(2)));
        // Under reduced motion a mark fades where it is.
        let spread = if is_calm { 0.5 } else { 1.0 - (1.0 - self.age).powi(3) };
        match self.sort {
            Sort::Spark => canvas.glow(at, at, 13.0, color),
            Sort::Shards(size, _) if size < 2.0 * pixel => canvas.speck(
                at,
                pixel * (1.0 + 2.0 * spread),
                Some(2.0 * spread * pixel),
                color.into(),
            ),
            Sort::Shards(size, twist) => {
                for (shard, way) in
                    (0..7).map(|shard| (shard, angle::direction(twist + shard as f32 * 51.4)))
                {
                    let tip = size * (0.6 + spread * if shard % 2 == 0 { 2.2 } else { 1.5 });
                    canvas.line(
                        at + way * (tip - size * 0.7 * (1.0 - 0.6 * spread)),
                        at + way * tip,
                        1.6 * pixel.min(2.0),
                        color,
                    );
                }
            }
            Sort::Tumble(shape, size, step) => {
                let ahead = angle::direction(angle::bearing(step) + 540.0 * spread);
                glyph::troop(
                    canvas,
                    shape,
                    Pose {
                        at: at + step * 22.0 * spread,
                        ahead,
                        size: size * (1.0 - 0.6 * spread),
                    },
                    color.into(),
                    None,
                );
            }
            Sort::Leak => {
                canvas.glow(at, at, 44.0, color.with_alpha(0.6 * color.alpha()));
                canvas.circle(at, 8.0 + 30.0 * spread, 2.0 * pixel, color);
            }
            Sort::Glare(from) => {
                canvas.glow(from, at, 8.0, color.with_alpha(0.5 * color.alpha()));
                canvas.dashes(
                    [Segment::new(from, at)],
                    [10.0, 5.0],
                    2.0 * pixel,
                    color.mix(&theme::TEXT.with_alpha(color.alpha()), 0.5),
                );
                canvas.glow(at, at, 40.0, theme::TEXT.with_alpha(0.7 * color.alpha()));
            }
        }
    }
}
