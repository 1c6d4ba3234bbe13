//! The sketch's [`Combat`], through which the rules of shots and effects find and damage squads.

use bevy::math::Vec2;

use super::squads::{HitScope, Squads};
use crate::{
    geometry::Segment,
    level::Map,
    sim::{
        core::{TroopId, TurretId},
        troop::{ActiveEffects, Blow, DamageSource, IndexedTroop},
        turret::{Combat, Sighting, TroopStatus, Turret, VisibleTroop},
    },
    vision::{Eye, Occluders},
};

/// What one turret sees in the current step.
pub struct SeenSquads {
    pub turret: Turret,
    /// The squads that the turret sees, each presented as one troop.
    pub visible: Vec<VisibleTroop>,
}

/// The squads of a sketch, with what each turret sees of them.
pub struct SketchCombat<'a, 'b> {
    pub squads: &'a mut Squads<'b>,
    /// What each turret sees in this step, indexed by its id.
    pub views: &'a [SeenSquads],
    /// The id of the squad that a shot is aimed at. A piercing beam hits only its front troop, but
    /// hits every troop of the other squads that it crosses.
    pub target: Option<TroopId>,
}

impl Combat for SketchCombat<'_, '_> {
    fn occluders(&self) -> Occluders<'_> {
        self.squads.scenery.occluders()
    }

    fn visible_troops(&self, turret: &Turret, _: &Eye) -> Vec<VisibleTroop> {
        self.views[turret.id.0 as usize].visible.clone()
    }

    fn troops_touching(&self, line: Segment) -> impl Iterator<Item = IndexedTroop> {
        let troops = self.squads.on_field.iter().map(|&index| self.squads.as_troop(index));
        let radius = |troop| self.squads.all[Squads::index_of(troop)].kind.radius;
        troops.filter(move |&troop| line.distance(troop.position) <= radius(troop))
    }

    fn sightings(
        &self,
        troop: IndexedTroop,
        is_wanted: impl Fn(&Sighting) -> bool + Copy,
    ) -> impl Iterator<Item = Sighting> {
        self.views.iter().filter_map(move |SeenSquads { turret, visible }| {
            let bounces =
                visible.iter().find(|seen| seen.troop.id == troop.id)?.sightline.path.bounces;
            Some(Sighting { turret: Some(turret.id), eye: turret.position, bounces })
                .filter(is_wanted)
        })
    }

    fn troops_in_blast(&self, centre: Vec2, radius: f32) -> Vec<IndexedTroop> {
        self.squads
            .in_blast(centre, radius)
            .into_iter()
            .map(|index| self.squads.as_troop(index))
            .collect()
    }

    fn turrets(&self) -> impl Iterator<Item = &Turret> {
        self.views.iter().map(|view| &view.turret)
    }

    fn supply_lines(&self, relay: TurretId) -> Vec<Segment> {
        self.squads.supply.lines_into(relay)
    }

    fn map(&self) -> &Map {
        &self.squads.scenario.level.map
    }

    fn effects(&self) -> &ActiveEffects {
        &self.squads.effects
    }

    fn effects_mut(&mut self) -> &mut ActiveEffects {
        &mut self.squads.effects
    }

    fn survivor_count(&self, troop: IndexedTroop) -> usize {
        self.squads.all[Squads::index_of(troop)].count as usize
    }

    fn status(&self, troop: IndexedTroop) -> TroopStatus<'_> {
        let (index, squad) = (Squads::index_of(troop), &self.squads.all[Squads::index_of(troop)]);
        TroopStatus {
            kind: squad.kind,
            facing: squad.point.direction,
            spotted: squad.spotted,
            health: self.squads.health_share(index),
            is_slowed: squad.slows.speed_multiplier(self.squads.now) < 1.0,
        }
    }

    fn strike(&mut self, troop: IndexedTroop, blow: Blow, origin: Vec2) {
        // A squad's troops stand in one place, so a weapon that covers ground hits them all.
        let hit_scope = match blow.source {
            DamageSource::Scorch => HitScope::WholeSquad,
            DamageSource::Pierce if Some(troop.id) != self.target => HitScope::WholeSquad,
            _ => HitScope::FrontTroop,
        };
        self.squads.hit(Squads::index_of(troop), blow, origin, hit_scope);
    }

    fn splash(&mut self, centre: Vec2, radius: f32, blow: Blow, spared: &[TroopId]) {
        self.squads.splash(centre, radius, blow, spared);
    }
}
