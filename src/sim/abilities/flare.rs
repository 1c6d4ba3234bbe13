//! Flares: for a few seconds, an eye that sees all round, and marks and slows what it sees.

use bevy::prelude::*;

use crate::{
    level::{Slow, Ticks},
    sim::{
        core::{Battlefield, OnField, TickCount},
        troop::{Covers, Slows, Spotted, TroopIndex},
        turret::spot::LatestMark,
    },
    vision::{self, Eye},
};

#[derive(Component, Clone, Copy, Debug)]
#[require(OnField)]
pub struct Flare {
    pub at: Vec2,
    pub range: f32,
    /// The last tick in which it sees.
    pub until: Ticks,
}

impl Flare {
    pub fn eye(&self) -> Eye {
        Eye::new(self.at, 0.0, 360.0, self.range)
    }
}

pub fn burn_flares(
    mut commands: Commands,
    flares: Query<(Entity, &Flare)>,
    mut troops: Query<(&mut Spotted, Option<&mut Slows>)>,
    battlefield: Res<Battlefield>,
    covers: Res<Covers>,
    troop_index: Res<TroopIndex>,
    now: Res<TickCount>,
    mut latest_mark: ResMut<LatestMark>,
) {
    let sight = vision::Sight::new(&battlefield.terrain.scenery, &covers);
    let slow = Slow { pace: battlefield.level.units.flare.pace, lasts: Ticks(1) };
    for (entity, flare) in &flares {
        let eye = flare.eye();
        let (gaze, panes) = (sight.gaze(&eye), Vec::from_iter(sight.panes(&eye)));
        let is_lit = |at| {
            gaze.sees(at)
                || panes
                    .iter()
                    .any(|pane| pane.glimpse(at).is_some_and(|it| !pane.is_blocked(&it, at)))
        };
        for troop in troop_index.matching(eye.bounds(), is_lit) {
            let Ok((mut spotted, slows)) = troops.get_mut(troop.entity) else { continue };
            spotted.see(*now);
            latest_mark.mark(&mut spotted, slow.lasts, *now);
            if let Some(mut slows) = slows {
                slows.add(slow, *now);
            }
        }
        if flare.until <= now.0 {
            commands.entity(entity).despawn();
        }
    }
}
