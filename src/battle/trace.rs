//! One tick of a battle, as `simulate --trace` writes it.

use std::collections::BTreeMap;

use bevy::prelude::*;
use serde::Serialize;

use crate::{
    battle::Battle,
    sim::{
        abilities::{Dazzled, Drone, Flare},
        core::{Battlefield, DroneId, Position, Tick, TickCount, TickSystems, TroopId, TurretId},
        orders::BattleProgress,
        report::leaks,
        troop::{ActiveEffects, Health, Hit, SmokeCloud, Spotted, Troop},
        turret::{Dark, Heading, Shell, Supply, Target, Turret},
    },
};

/// A snapshot of one tick, as `simulate --trace` writes it. Each list is sorted by id, or else by
/// position. Hits are in the order in which they happened.
#[derive(Resource, Clone, Debug, Default, Serialize)]
pub struct TraceFrame {
    /// The number of ticks played so far, over all waves.
    pub tick: u64,
    /// The number of the current wave, from 1.
    pub wave: usize,
    /// The credits that the player has.
    pub credits: u64,
    pub troops: Vec<TroopSnapshot>,
    pub turrets: Vec<TurretSnapshot>,
    pub drones: Vec<DroneSnapshot>,
    /// The hits that landed in this tick.
    pub hits: Vec<Hit>,
    /// The dazzles that happened in this tick.
    pub dazzles: Vec<DazzleSnapshot>,
    /// The mortar shells in flight.
    pub shells: Vec<ShellSnapshot>,
    /// The clouds of smoke.
    pub clouds: Vec<DiscSnapshot>,
    /// The area that each burning flare can light.
    pub flares: Vec<DiscSnapshot>,
    /// The beams by which idle turrets feed relays.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub supply: Vec<SupplySnapshot>,
}

/// The state of one troop in a trace frame.
#[derive(Clone, Debug, Serialize)]
pub struct TroopSnapshot {
    pub id: TroopId,
    /// The name of the troop's kind.
    pub kind: String,
    pub at: Vec2,
    /// The health that the troop has left.
    pub health: u32,
    /// Whether a turret or flare sees the troop in this tick.
    pub seen: bool,
    /// Whether the troop is marked, which lets a mortar fire at it even while it is unseen.
    pub marked: bool,
    /// The shield points that an effect has given the troop.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shield: Option<u32>,
    /// The damage a second of the troop's burn.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub burn: Option<u32>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub stunned: bool,
}

/// The state of one turret in a trace frame.
#[derive(Clone, Debug, Serialize)]
pub struct TurretSnapshot {
    pub id: TurretId,
    /// The direction in which the turret points, in degrees.
    pub heading: f32,
    /// The troop that the turret has chosen in this tick, if any.
    pub target: Option<TroopId>,
    /// Whether the turret is dazzled, and so cannot see.
    pub dark: bool,
    /// The values of the counters that the turret's effects keep.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub counters: BTreeMap<String, u32>,
}

/// The state of one drone in a trace frame.
#[derive(Clone, Debug, Serialize)]
pub struct DroneSnapshot {
    pub id: DroneId,
    pub at: Vec2,
    /// The troop that the drone is hunting, or `None` if it is idle.
    pub target: Option<TroopId>,
    /// The turret that owns the drone.
    pub turret: TurretId,
}

/// A troop dazzling a turret, in a trace frame.
#[derive(Clone, Debug, Serialize)]
pub struct DazzleSnapshot {
    pub troop: TroopId,
    pub turret: TurretId,
}

/// A supply beam, in a trace frame.
#[derive(Clone, Debug, Serialize)]
pub struct SupplySnapshot {
    pub feeder: TurretId,
    pub relay: TurretId,
    /// Whether a moth is drinking the beam.
    pub drained: bool,
}

/// A shell in flight, in a trace frame.
#[derive(Clone, Debug, Serialize)]
pub struct ShellSnapshot {
    /// The turret that fired the shell.
    pub turret: Option<TurretId>,
    /// Where the shell will land.
    pub to: Vec2,
}

/// The area of a smoke cloud or a flare, in a trace frame.
#[derive(Clone, Debug, Serialize)]
pub struct DiscSnapshot {
    /// The centre of the disc.
    pub at: Vec2,
    /// The radius, in world units.
    pub radius: f32,
}

impl Battle {
    /// Runs one tick and returns a snapshot of it, or `None` if the battle is over.
    pub(crate) fn step_traced(&mut self) -> Option<&TraceFrame> {
        if !self.world.contains_resource::<TraceFrame>() {
            self.world.init_resource::<TraceFrame>();
            self.world.resource_mut::<Schedules>().add_systems(
                Tick,
                record_frame.in_set(TickSystems::Record).after(leaks::record_leaks),
            );
        }
        self.step().then(|| self.world.resource())
    }
}

/// Overwrites the `TraceFrame` resource with a snapshot of the current tick.
fn record_frame(
    troops: Query<(&Troop, &Position, &Health, &Spotted)>,
    turrets: Query<(&Turret, &Heading, &Target, &Dark)>,
    drones: Query<(&Drone, &Position)>,
    shells: Query<(&Shell, &Position)>,
    clouds: Query<(&SmokeCloud, &Position)>,
    flares: Query<&Flare>,
    (supply, effects): (Res<Supply>, Res<ActiveEffects>),
    mut hits: MessageReader<Hit>,
    mut dazzles: MessageReader<Dazzled>,
    battlefield: Res<Battlefield>,
    progress: Res<BattleProgress>,
    now: Res<TickCount>,
    mut frame: ResMut<TraceFrame>,
) {
    let troops = troops.iter().map(|(troop, at, health, spotted)| {
        let status = effects.troops.get(&troop.id);
        TroopSnapshot {
            id: troop.id,
            kind: battlefield.troop_kind(troop.kind).name.clone(),
            at: at.0,
            health: health.0,
            seen: spotted.is_seen(*now),
            marked: spotted.is_marked(*now),
            shield: status.map(|status| status.shield).filter(|&points| points > 0),
            burn: status.and_then(|status| Some(status.burn?.damage)),
            stunned: status.is_some_and(|status| status.is_stunned(*now)),
        }
    });
    let turrets = turrets.iter().map(|(turret, heading, target, dark)| TurretSnapshot {
        id: turret.id,
        heading: heading.degrees(turret),
        target: target.chosen.map(|chosen| chosen.troop.id),
        dark: dark.is_active(*now),
        counters: effects
            .turrets
            .get(&turret.id)
            .iter()
            .flat_map(|memory| &memory.counters)
            .map(|(name, &value)| (name.to_string(), value))
            .collect(),
    });
    let drones = drones.iter().map(|(drone, at)| DroneSnapshot {
        id: drone.id,
        at: at.0,
        target: drone.target.map(|troop| troop.id),
        turret: drone.turret,
    });
    *frame = TraceFrame {
        tick: progress.tally.ticks,
        wave: progress.wave + 1,
        credits: progress.credits(&battlefield.scenario),
        troops: troops.collect(),
        turrets: turrets.collect(),
        drones: drones.collect(),
        hits: hits.read().copied().collect(),
        dazzles: dazzles
            .read()
            .map(|dazzle| DazzleSnapshot { troop: dazzle.troop, turret: dazzle.turret })
            .collect(),
        shells: shells
            .iter()
            .map(|(shell, to)| ShellSnapshot { turret: shell.blow.turret, to: to.0 })
            .collect(),
        supply: supply
            .beams
            .iter()
            .map(|beam| SupplySnapshot {
                feeder: beam.feeder,
                relay: beam.relay,
                drained: beam.is_drained,
            })
            .collect(),
        clouds: clouds
            .iter()
            .map(|(cloud, at)| DiscSnapshot { at: at.0, radius: cloud.radius })
            .collect(),
        flares: flares
            .iter()
            .map(|flare| DiscSnapshot { at: flare.position, radius: flare.range })
            .collect(),
    };
    frame.troops.sort_unstable_by_key(|troop| troop.id);
    frame.turrets.sort_unstable_by_key(|turret| turret.id);
    frame.drones.sort_unstable_by_key(|drone| drone.id);
    frame.supply.sort_unstable_by_key(|beam| beam.feeder);
    frame
        .shells
        .sort_unstable_by_key(|shell| (shell.turret, shell.to.to_array().map(f32::to_bits)));
    let sort_key = |disc: &DiscSnapshot| [disc.at.x, disc.at.y, disc.radius].map(f32::to_bits);
    frame.clouds.sort_unstable_by_key(sort_key);
    frame.flares.sort_unstable_by_key(sort_key);
}
