//! Mortars: a shell flies over every obstacle, at a troop that a turret or flare sees or has
//! marked.

use bevy::prelude::*;

use super::{
    Fired, Reloads, Shooter, Target, TargetRanker, Turret, VisibleTroop, best_target::BestTarget,
    combat::BattleCombat,
};
use crate::{
    level::{Attack, Ticks},
    sim::{
        core::{Battlefield, OnField, Position, TickCount, Velocity},
        troop::{Attacks, Blow, DamageCarry, Spotted, TroopIndex, Walker},
    },
};

/// How long a shell is in the air.
pub const SHELL_FLIGHT_TIME: Ticks = Ticks::from_seconds(1.0);
/// A shell that is aimed ahead of a walker lands this many units short of any wall in the walker's
/// way, so that the wall does not shelter the walker from the burst.
const WALL_CLEARANCE: f32 = 0.25;

/// A shell in flight. Its entity's `Position` is where it will land.
#[derive(Component, Clone, Copy, Debug)]
#[require(OnField)]
pub struct Shell {
    /// Where the shell was fired from.
    pub from: Vec2,
    /// The tick in which the shell lands.
    pub lands_at: Ticks,
    /// What the burst does to each troop that it reaches.
    pub blow: Blow,
    /// The radius of the shell's burst.
    pub splash_radius: f32,
}

impl Target {
    /// Returns whether `turret` should look for a troop to shell. It should if it has a mortar, is
    /// not dark, and sees nothing that another of its weapons can hit.
    pub fn is_free_to_lob(&self, turret: &Turret) -> bool {
        turret.loadout.has_attack(Attack::Lob)
            && self.eye.is_some()
            && self.chosen.is_none_or(|chosen| turret.weapon(chosen.sightline).is_none())
    }
}

/// A run condition: whether any turret should look for a troop to shell.
pub fn any_mortar_free(turrets: Query<(&Turret, &Target)>) -> bool {
    turrets.iter().any(|(turret, target)| target.is_free_to_lob(turret))
}

/// Gives each free mortar a target, from the troops in its sweep that are seen or marked.
pub fn aim_mortars(
    mut turrets: Query<(&Turret, &mut Target)>,
    spotted: Query<&Spotted>,
    ranker: TargetRanker,
    troop_index: Res<TroopIndex>,
    now: Res<TickCount>,
) {
    let is_seen_or_marked =
        |troop| spotted.get(troop).is_ok_and(|spotted| spotted.is_seen_or_marked(*now));
    for (turret, mut target) in
        turrets.iter_mut().filter(|(turret, target)| target.is_free_to_lob(turret))
    {
        let mut best = BestTarget::new(turret, &ranker);
        troop_index.for_each_in_cone(&turret.reachable_cone, |troop| {
            if let Some(sightline) = turret.mortar_sightline(troop.position) {
                best.consider(&VisibleTroop { troop, sightline }, || {
                    is_seen_or_marked(troop.entity)
                });
            }
        });
        target.chosen = best.troop().or(target.chosen);
    }
}

/// Fires each loaded mortar at the place where its target will be if it keeps going as it is.
pub fn fire_mortars(
    mut commands: Commands,
    mut turrets: Query<(&Turret, &Target, &mut Reloads, &mut DamageCarry)>,
    troops: Query<(&Velocity, Has<Walker>)>,
    mut combat: BattleCombat,
    battlefield: Res<Battlefield>,
    now: Res<TickCount>,
    mut fired: MessageWriter<Fired>,
) {
    let ground = &battlefield.terrain.ground;
    for (turret, target, mut reloads, mut carry) in &mut turrets {
        if let Some(shooter) = Shooter::if_loaded(turret, target, &mut reloads, &mut carry, *now)
            && shooter.weapon.attack == Attack::Lob
            && let troop = shooter.target.troop
            && let Ok((velocity, is_walker)) = troops.get(troop.entity)
            && let Some((blow, splash_radius, shot)) = shooter.fire_shell(&mut combat)
        {
            let (direction, speed) = velocity.0.normalize_and_length();
            let mut lead_distance = (speed * SHELL_FLIGHT_TIME.0 as f32).min(ground.size.length());
            if is_walker && lead_distance > 0.0 {
                lead_distance =
                    ground.obstacles.cast(troop.position, direction, WALL_CLEARANCE, lead_distance);
            }
            let landing_point =
                (troop.position + direction * lead_distance).clamp(Vec2::ZERO, ground.size);
            let shell = Shell {
                from: turret.position,
                lands_at: now.0 + SHELL_FLIGHT_TIME,
                blow,
                splash_radius,
            };
            commands.spawn((shell, Position(landing_point)));
            fired.write(Fired { to: landing_point, ..shot });
        }
    }
}

/// Bursts the shells that are due, in the order of their turrets' ids.
pub fn land_shells(
    shells: Populated<(Entity, &Shell, &Position)>,
    mut commands: Commands,
    now: Res<TickCount>,
    mut attacks: Attacks,
) {
    let mut due: Vec<_> = shells.iter().filter(|(_, shell, _)| shell.lands_at <= now.0).collect();
    due.sort_unstable_by_key(|(_, shell, _)| shell.blow.turret);
    for (entity, shell, position) in due {
        attacks.splash(position.0, shell.splash_radius, shell.blow, &[]);
        commands.entity(entity).despawn();
    }
}
