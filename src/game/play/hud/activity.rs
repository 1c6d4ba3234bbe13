//! What each turret is doing in the wave and why, and what it has done so far.

use std::collections::HashMap;

use bevy::{ecs::system::SystemParam, prelude::*};

use crate::{
    game::{
        core::{
            FrameSystems,
            words::{self, elide},
        },
        session::Clock,
    },
    level::Act,
    sim::{
        abilities::Drone,
        core::{Battlefield, PhaseChanged, Position, TickCount, TurretId},
        troop::{Hit, Troop},
        turret::{Dark, Fired, Heading, Reloads, Supply, Target, Turret, Vision},
    },
};

pub(super) fn plugin(app: &mut App) {
    // A screenshot skips most of the hits, so its count would be wrong.
    let record = record_shots.run_if(|clock: Res<Clock>| !clock.is_manually_stepped);
    app.init_resource::<ShotRecords>().add_systems(Update, record.in_set(FrameSystems::React));
}

/// What each turret has done in the current wave or, between waves, in the last one.
#[derive(Resource, Default, Deref)]
pub(super) struct ShotRecords(HashMap<TurretId, ShotRecord>);

/// What one turret has done in a wave.
#[derive(Default)]
pub(super) struct ShotRecord {
    pub damage_dealt: u64,
    shot_count: u32,
    /// The sum of what lenses, charms and other effects multiplied each shot's damage by.
    multiplier_sum: f64,
}

impl ShotRecord {
    /// Returns what effects multiplied the damage of the turret's average shot by, if it has fired.
    pub fn mean_multiplier(&self) -> Option<f32> {
        (self.shot_count > 0).then(|| (self.multiplier_sum / f64::from(self.shot_count)) as f32)
    }
}

/// Updates the `ShotRecords`, starting again when a wave starts or the battle is reset.
fn record_shots(
    mut records: ResMut<ShotRecords>,
    mut hits: MessageReader<Hit>,
    mut shots: MessageReader<Fired>,
    mut changes: MessageReader<PhaseChanged>,
) {
    if changes
        .read()
        .filter(|change| matches!(change, PhaseChanged::Reset | PhaseChanged::Started))
        .count()
        > 0
    {
        records.0.clear();
    }
    for (turret, hit) in hits.read().filter_map(|hit| Some((hit.turret?, hit))) {
        records.0.entry(turret).or_default().damage_dealt += u64::from(hit.health_lost);
    }
    for shot in shots.read().filter(|shot| shot.fork_index == 0) {
        let record = records.0.entry(shot.turret).or_default();
        record.shot_count = record.shot_count.saturating_add(1);
        record.multiplier_sum += f64::from(shot.damage_multiplier);
    }
}

/// System parameter that says what a turret is doing.
#[derive(SystemParam)]
pub(super) struct Activity<'w, 's> {
    turrets: Query<
        'w,
        's,
        (&'static Turret, &'static Heading, &'static Target, &'static Dark, &'static Reloads),
    >,
    troops: Query<'w, 's, (&'static Troop, &'static Position)>,
    drones: Query<'w, 's, &'static Drone>,
    battlefield: Res<'w, Battlefield>,
    vision: Vision<'w, 's>,
    supply: Res<'w, Supply>,
    now: Res<'w, TickCount>,
}

impl Activity<'_, '_> {
    /// Returns a line that says what the turret `id` is doing in the wave, or why it is not firing.
    pub fn describe(&self, id: TurretId) -> Option<String> {
        let (turret, heading, target, dark, reloads) =
            self.turrets.iter().find(|live| live.0.id == id)?;
        let hunting_drones = self
            .drones
            .iter()
            .filter(|drone| drone.turret == turret.id && drone.target.is_some())
            .count();
        let chosen = target.chosen.and_then(|chosen| {
            Some((chosen.sightline, self.troops.get(chosen.troop.entity).ok()?.0))
        });
        Some(match chosen {
            _ if dark.is_active(*self.now) => "Dark for a moment".into(),
            _ if hunting_drones > 0 => {
                format!("{} hunting", words::plural(hunting_drones as u64, "drone"))
            }
            Some((sightline, troop)) => {
                let (kind, band) = (self.battlefield.troop_kind(troop.kind), sightline.band);
                let name = match kind.is_boss() {
                    true => elide(&kind.title, 14),
                    false => words::with_article(&elide(&kind.title.to_lowercase(), 12)),
                };
                match turret.loadout.bands[band].act {
                    Act::Attack(weapon)
                        if turret.loadout.is_relay()
                            && weapon.damage == 0
                            && target.inflow.power == 0.0 =>
                    {
                        "Nothing is feeding it".into()
                    }
                    Act::Attack(_) if turret.loadout.is_harmless => format!("Lighting {name}"),
                    Act::Attack(_)
                        if turret.loadout.needs_mirror() && sightline.path.bounces.is_empty() =>
                    {
                        format!("Lighting {name}, with no mirror")
                    }
                    Act::Attack(weapon)
                        if weapon.reload.seconds() > 0.5 && reloads.ready_at(band) > self.now.0 =>
                    {
                        "Reloading".into()
                    }
                    Act::Attack(_) if !sightline.path.bounces.is_empty() => {
                        format!("Firing on {name}, by a mirror")
                    }
                    Act::Attack(_) => format!("Firing on {name}"),
                    _ if turret.loadout.is_armed() => format!("Sees {name}, out of reach"),
                    _ => format!("Watching {name}"),
                }
            }
            _ if let Some(beam) = self.supply.beams.iter().find(|beam| beam.feeder == id) => {
                if beam.is_drained { "A moth is drinking its beam" } else { "Feeding a relay" }
                    .into()
            }
            _ if turret.loadout.is_relay() => "Waiting for a spotter".into(),
            _ if heading.is_following_mark => "Turning to a mark".into(),
            _ => self.idle_reason(turret).into(),
        })
    }

    /// Returns why a turret has no target, judged by the nearest troop within its reach.
    fn idle_reason(&self, turret: &Turret) -> &'static str {
        let in_reach =
            self.troops.iter().map(|(_, at)| at.0).filter(|&at| turret.reachable_cone.contains(at));
        match in_reach.min_by_key(|at| at.distance_squared(turret.position).to_bits()) {
            None if turret.loadout.drones.is_some() => "Nothing seen for its drones",
            None => "Nothing in its sweep",
            Some(at) if turret.mortar_sightline(at).is_some() => "Waiting for a spotter",
            Some(at)
                if turret
                    .loadout
                    .visible_band_at(at.distance_squared(turret.position))
                    .is_none() =>
            {
                "A troop is too close to see"
            }
            Some(at)
                if self
                    .vision
                    .occluders()
                    .for_eye(&turret.reachable_cone)
                    .find_blocker(turret.position, at)
                    .is_some() =>
            {
                "A troop is in shadow"
            }
            Some(_) => "Looking the other way",
        }
    }
}
