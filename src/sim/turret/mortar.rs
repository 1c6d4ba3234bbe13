//! Lobbing: a shell flies over everything, at a troop that some other eye has seen or marked.

use bevy::prelude::*;

use super::{
    bonus::Bonuses,
    components::{Reloads, Remainder, Sighting, Target, Turret, View},
    laser::Fired,
    rank::{Rank, TroopDetails},
};
use crate::{
    level::{Attack, Ticks},
    sim::{
        core::{Battlefield, OnField, Position, TickCount, Velocity},
        troop::{Attacks, Blow, DamageSource, SpawnQueue, Spotted, TroopIndex, Walker},
    },
    vision::Glimpse,
};

/// How long a shell is in the air.
pub const FLIGHT: Ticks = Ticks::from_seconds(1.0);
/// Units that a shell lands short of what would stop its troop.
const SHORT: f32 = 0.25;

/// Its `Position` is where it will land.
#[derive(Component, Clone, Copy, Debug)]
#[require(OnField)]
pub struct Shell {
    pub from: Vec2,
    pub lands: Ticks,
    pub blow: Blow,
    pub splash: f32,
}

/// Gives a target to each turret that can lob, and has none that it could hit by its own sight.
pub fn aim_mortars(
    mut turrets: Query<(&Turret, &mut Target)>,
    troops: Query<TroopDetails>,
    spotted: Query<&Spotted>,
    battlefield: Res<Battlefield>,
    troop_index: Res<TroopIndex>,
    spawn_queue: Res<SpawnQueue>,
    now: Res<TickCount>,
) {
    let is_known = |troop| spotted.get(troop).is_ok_and(|it| it.is_known(*now));
    for (turret, mut target) in &mut turrets {
        let is_busy = target.chosen.is_some_and(|chosen| turret.weapon(chosen.view).is_some());
        if is_busy || target.eye.is_none() || !turret.loadout.has(Attack::Lob) {
            continue;
        }
        let in_sweep = troop_index.matching(turret.reach.bounds(), |at| turret.reach.contains(at));
        let ranked = in_sweep.into_iter().filter_map(|troop| {
            let glimpse = Glimpse::direct(turret.at, troop.at);
            let band = turret.lob_band(troop.at)?;
            let sighting = Sighting { troop, view: View { band, glimpse, is_behind: false } };
            let rank =
                || Rank::of(sighting, turret, &battlefield.level.units, &troops, &spawn_queue);
            is_known(troop.entity).then(|| (rank(), sighting))
        });
        target.chosen = Rank::lowest(ranked).map(|(_, sighting)| sighting).or(target.chosen);
    }
}

/// A mortar fires once it has turned to its target, at where that will be if it keeps on as it is.
pub fn fire_mortars(
    mut commands: Commands,
    mut turrets: Query<(&Turret, &Target, &mut Reloads, &mut Remainder)>,
    troops: Query<(&Velocity, Has<Walker>)>,
    battlefield: Res<Battlefield>,
    now: Res<TickCount>,
    bonuses: Bonuses,
    mut fired: MessageWriter<Fired>,
) {
    for (turret, target, mut reloads, mut remainder) in &mut turrets {
        let Some((aim, eye)) = target.chosen.zip(target.eye) else { continue };
        let (band, at) = (aim.view.band, aim.troop.at);
        if let Some(weapon) = turret.weapon(aim.view).filter(|weapon| weapon.attack == Attack::Lob)
            && now.0 >= reloads.ready_at(band)
            && eye.contains(at)
            && let Ok((velocity, walks)) = troops.get(aim.troop.entity)
        {
            let ground = &battlefield.terrain.ground;
            let (ahead, speed) = velocity.0.normalize_and_length();
            let lead = (speed * FLIGHT.0 as f32).min(ground.size.length());
            let lead =
                if walks && lead > 0.0 { ground.solid.cast(at, ahead, SHORT, lead) } else { lead };
            let to = (at + ahead * lead).clamp(Vec2::ZERO, ground.size);
            let damage = remainder.scale(weapon.damage, bonuses.factor(turret, target, aim));
            let (source, slow) = (DamageSource::Lob, weapon.slow);
            let blow = Blow { turret: turret.id, source, drone: None, damage, slow };
            let shell =
                Shell { from: turret.at, lands: now.0 + FLIGHT, blow, splash: weapon.splash };
            commands.spawn((shell, Position(to)));
            reloads.start(band, now.0 + weapon.reload);
            fired.write(Fired { to, ..Fired::at(aim, turret, Attack::Lob) });
        }
    }
}

pub fn land_shells(
    mut commands: Commands,
    shells: Query<(Entity, &Shell, &Position)>,
    now: Res<TickCount>,
    mut attacks: Attacks,
) {
    let mut due: Vec<_> = shells.iter().filter(|(_, shell, _)| shell.lands <= now.0).collect();
    due.sort_unstable_by_key(|(_, shell, _)| shell.blow.turret);
    for (entity, shell, at) in due {
        attacks.splash(at.0, shell.splash, shell.blow, |_| false);
        commands.entity(entity).despawn();
    }
}
