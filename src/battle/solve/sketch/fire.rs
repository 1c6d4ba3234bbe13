//! The weapons of a sketch. They fire by the rules in `sim`, through the sketch's own [`Combat`].

use bevy::math::Vec2;

use super::{
    combat::{SeenSquads, SketchCombat},
    script::STEP_DURATION,
    squads::{HitScope, Squads},
    turrets::{SketchDrone, SketchTurret},
};
use crate::{
    level::{Attack, Ticks},
    sim::{
        abilities::drone::targeting::may_hunt,
        core::TickCount,
        troop::Blow,
        turret::{Combat, Shooter, mortar::SHELL_FLIGHT_TIME},
    },
};

/// A shell in flight.
pub struct SketchShell {
    /// The tick in which the shell lands.
    lands_at: Ticks,
    /// Where the shell lands.
    position: Vec2,
    /// What the explosion does to each troop that it reaches.
    blow: Blow,
    /// The radius of the explosion.
    splash_radius: f32,
}

/// Explodes the shells that are due to land, and removes them from `shells`.
pub fn land_shells(shells: &mut Vec<SketchShell>, squads: &mut Squads) {
    let now = squads.now.0;
    for shell in shells.extract_if(.., |shell| shell.lands_at <= now) {
        squads.splash(shell.position, shell.splash_radius, shell.blow, &[]);
    }
}

/// Fires every shot that a turret has time for in this step.
pub fn fire_weapons(
    sketch_turret: &mut SketchTurret,
    views: &[SeenSquads],
    squads: &mut Squads,
    shells: &mut Vec<SketchShell>,
) {
    let Some(target) = sketch_turret.target.chosen else { return };
    let (step_start, step_end) = (squads.now.0, squads.now.0 + STEP_DURATION);
    let mut combat = SketchCombat { squads, views, target: Some(target.troop.id) };
    while let now = sketch_turret.reloads.ready_at(target.sightline.band).max(step_start)
        && now < step_end
        && combat.survives(target.troop)
        && let Some(shot) = Shooter::if_loaded(
            &sketch_turret.turret,
            &sketch_turret.target,
            &mut sketch_turret.reloads,
            &mut sketch_turret.damage_carry,
            TickCount(now),
        )
    {
        if shot.weapon.attack == Attack::Lob {
            let Some((blow, splash_radius, _)) = shot.fire_shell(&mut combat) else { return };
            let position =
                combat.squads.position_after(Squads::index_of(target.troop), SHELL_FLIGHT_TIME);
            shells.push(SketchShell {
                lands_at: step_start + SHELL_FLIGHT_TIME,
                position,
                blow,
                splash_radius,
            });
        } else if shot.fire_beam(&mut combat).is_empty() {
            return;
        }
    }
}

/// Moves and fires a turret's drones. A drone keeps its target for as long as it may hunt it, and
/// otherwise picks the squad with the fewest hunters.
pub fn fly_drones(sketch_turret: &mut SketchTurret, squads: &mut Squads) {
    let (Some(drone_kind), home) =
        (sketch_turret.turret.loadout.drones, sketch_turret.turret.position)
    else {
        return;
    };
    // Once one drone has found nothing to hunt, the others need not look.
    let mut may_have_prey = true;
    for drone_index in 0..sketch_turret.drones.len() {
        let can_hunt = |&index: &usize| {
            let squad = &squads.all[index];
            squad.count > 0 && may_hunt(drone_kind, home, squad.point.at, squad.spotted, squads.now)
        };
        let SketchDrone { position, target, ready_at } = sketch_turret.drones[drone_index];
        let hunter_count =
            |index| sketch_turret.drones.iter().filter(|drone| drone.target == Some(index)).count();
        let target = target.filter(can_hunt).or_else(|| {
            if !may_have_prey {
                return None;
            }
            let huntable = squads.on_field.iter().copied().filter(can_hunt);
            huntable.min_by_key(|&index| {
                (hunter_count(index), squads.all[index].point.at.distance(position).to_bits())
            })
        });
        may_have_prey = target.is_some();
        let goal = target.map_or(home, |index| squads.all[index].point.at);
        let position = position.move_towards(goal, drone_kind.speed * STEP_DURATION.seconds());
        let mut ready_at = ready_at.max(squads.now.0);
        if let Some(index) = target.filter(|_| {
            ready_at < squads.now.0 + STEP_DURATION && position.distance(goal) <= drone_kind.range
        }) {
            let blow = Blow::from_drone(sketch_turret.turret.id, None, drone_kind);
            squads.hit(index, blow, position, HitScope::FrontTroop);
            if drone_kind.splash > 0.0 {
                squads.splash(goal, drone_kind.splash, blow, &[squads.as_troop(index).id]);
            }
            ready_at = ready_at + drone_kind.reload;
        }
        sketch_turret.drones[drone_index] = SketchDrone { position, target, ready_at };
    }
}
