//! The weapons of a sketch. They fire by the rules in `sim`, through the sketch's own [`Combat`].

use std::sync::LazyLock;

use bevy::math::Vec2;

use super::{
    guns::{Drone, Gun},
    script::STEP,
    squads::{Reach, Squads},
};
use crate::{
    geometry::Segment,
    level::{Attack, Ticks},
    sim::{
        abilities::drone::hunt::may_hunt,
        core::{TickCount, TroopId, TurretId},
        troop::{Blow, DamageSource, IndexedTroop},
        turret::{Combat, Shooter, TroopStatus, Turret, VisibleTroop, mortar::FLIGHT},
    },
    vision::{Eye, Occluders, Scenery},
};

/// A shell in flight.
pub struct Shell {
    /// The tick in which the shell lands.
    lands: Ticks,
    /// Where the shell lands.
    position: Vec2,
    blow: Blow,
    /// The radius of the explosion.
    splash: f32,
}

/// What one turret sees in the current step.
pub struct GunView {
    pub turret: Turret,
    pub visible: Vec<VisibleTroop>,
}

/// The sketch's implementation of `Combat`, through which one turret's shot finds and damages squads.
struct SketchCombat<'a, 'b> {
    squads: &'a mut Squads<'b>,
    /// What each turret sees in this step.
    views: &'a [GunView],
    /// The index in `views` of the turret that is firing.
    shooter: usize,
    target: TroopId,
}

impl Combat for SketchCombat<'_, '_> {
    /// Nothing stops a beam here, because [`Self::troops_touching`] leaves out whatever is hidden.
    fn occluders(&self) -> Occluders<'_> {
        static OPEN_GROUND: LazyLock<Scenery> = LazyLock::new(Scenery::default);
        OPEN_GROUND.occluders()
    }

    fn visible_troops(&self, _: &Turret, _: &Eye) -> Vec<VisibleTroop> {
        self.views[self.shooter].visible.clone()
    }

    fn troops_touching(&self, line: Segment) -> impl Iterator<Item = IndexedTroop> {
        let visible = self.views[self.shooter].visible.iter().map(|seen| seen.troop);
        visible.filter(move |&troop| line.distance(troop.at) <= self.status(troop).kind.radius)
    }

    fn other_sight_origins(&self, _: TurretId, troop: IndexedTroop) -> impl Iterator<Item = Vec2> {
        // The turrets of a candidate have no ids yet, so the shooter is told apart by its index.
        let others = self.views.iter().enumerate().filter(|&(index, _)| index != self.shooter);
        others.filter_map(move |(_, view)| {
            let seen = view.visible.iter().find(|seen| seen.troop.id == troop.id)?;
            Some(seen.sightline.origin(&view.turret))
        })
    }

    fn survives(&self, troop: IndexedTroop) -> bool {
        self.squads.all[Squads::index_of(troop)].count > 0
    }

    fn status(&self, troop: IndexedTroop) -> TroopStatus<'_> {
        let squad = &self.squads.all[Squads::index_of(troop)];
        TroopStatus { kind: squad.kind, facing: squad.place.ahead, spotted: squad.spotted }
    }

    fn strike(&mut self, troop: IndexedTroop, blow: Blow, origin: Vec2) {
        // A squad's troops stand in one place, so a weapon that covers ground hits them all.
        let reach = match blow.source {
            DamageSource::Scorch => Reach::WholeSquad,
            DamageSource::Pierce if troop.id != self.target => Reach::WholeSquad,
            _ => Reach::FrontTroop,
        };
        self.squads.hit(Squads::index_of(troop), blow, origin, reach);
    }

    fn splash(&mut self, centre: Vec2, radius: f32, blow: Blow, spared: &[TroopId]) {
        self.squads.splash(centre, radius, blow, spared);
    }
}

/// Explodes the shells that are due to land, and removes them from `shells`.
pub fn land_shells(shells: &mut Vec<Shell>, squads: &mut Squads) {
    let now = squads.now.0;
    for shell in shells.extract_if(.., |shell| shell.lands <= now) {
        squads.splash(shell.position, shell.splash, shell.blow, &[]);
    }
}

/// Fires every shot that a turret has time for in this step. `views[shooter]` is what it sees.
pub fn fire(
    gun: &mut Gun,
    views: &[GunView],
    shooter: usize,
    squads: &mut Squads,
    shells: &mut Vec<Shell>,
) {
    let Some(target) = gun.target.chosen else { return };
    let (step_start, step_end) = (squads.now.0, squads.now.0 + STEP);
    let mut combat = SketchCombat { squads, views, shooter, target: target.troop.id };
    while let now = gun.reloads.ready_at(target.sightline.band).max(step_start)
        && now < step_end
        && combat.survives(target.troop)
        && let Some(shot) = Shooter::if_loaded(
            &gun.turret,
            &gun.target,
            &mut gun.reloads,
            &mut gun.carry,
            TickCount(now),
        )
    {
        let weapon = shot.weapon;
        if weapon.attack == Attack::Lob {
            let Some((blow, _)) = shot.fire_shell(&combat) else { return };
            let position = combat.squads.position_after(Squads::index_of(target.troop), FLIGHT);
            shells.push(Shell {
                lands: step_start + FLIGHT,
                position,
                blow,
                splash: weapon.splash,
            });
        } else if shot.fire_beam(&mut combat).is_empty() {
            return;
        }
    }
}

/// Moves and fires a turret's drones. A drone keeps its target for as long as it may hunt it, and
/// otherwise picks the squad with the fewest hunters.
pub fn fly_drones(gun: &mut Gun, squads: &mut Squads) {
    let (Some(model), home) = (gun.turret.loadout.drones, gun.turret.at) else { return };
    for drone_index in 0..gun.drones.len() {
        let is_prey = |&index: &usize| {
            let squad = &squads.all[index];
            squad.count > 0 && may_hunt(model, home, squad.place.at, squad.spotted, squads.now)
        };
        let Drone { position, prey, ready_at } = gun.drones[drone_index];
        let hunters = |index| gun.drones.iter().filter(|drone| drone.prey == Some(index)).count();
        let prey = prey.filter(is_prey).or_else(|| {
            let known = squads.on_field.iter().copied().filter(is_prey);
            known.min_by_key(|&index| {
                (hunters(index), squads.all[index].place.at.distance(position).to_bits())
            })
        });
        let goal = prey.map_or(home, |index| squads.all[index].place.at);
        let position = position.move_towards(goal, model.speed * STEP.seconds());
        let mut ready_at = ready_at.max(squads.now.0);
        if let Some(index) = prey
            .filter(|_| ready_at < squads.now.0 + STEP && position.distance(goal) <= model.range)
        {
            let blow = Blow::of_drone(gun.turret.id, None, model);
            squads.hit(index, blow, position, Reach::FrontTroop);
            if model.splash > 0.0 {
                squads.splash(goal, model.splash, blow, &[squads.as_troop(index).id]);
            }
            ready_at = ready_at + model.reload;
        }
        gun.drones[drone_index] = Drone { position, prey, ready_at };
    }
}
