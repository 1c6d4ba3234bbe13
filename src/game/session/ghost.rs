//! The ghost: what would come of the order that letting go would give.

use bevy::prelude::*;

use crate::{
    game::core::FrameSystems,
    level::TurretPlacement,
    sim::{
        core::{Battlefield, Phase, TurretId},
        orders::{BattleProgress, Order, PlacedTurret, Refusal},
        turret::Turret,
    },
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<ProposedOrder>()
        .init_resource::<Ghost>()
        .add_systems(Update, preview_order.in_set(FrameSystems::Preview));
}

#[derive(Resource, Default, PartialEq)]
pub struct ProposedOrder(pub Option<Order>);

#[derive(Resource, Default)]
pub struct Ghost(pub Option<Preview>);

pub struct Preview {
    pub order: Order,
    pub outcome: Result<BattleProgress, Refusal>,
    /// The turret as it would be, even if it is refused.
    pub turret: Option<Turret>,
}

impl Ghost {
    /// Whether this turret is being aimed, so that its ghost is drawn in its place.
    pub fn replaces(&self, id: TurretId) -> bool {
        self.0.as_ref().is_some_and(
            |preview| matches!(preview.order, Order::Aim { turret, .. } if turret == id),
        )
    }

    pub fn progress(&self) -> Option<&BattleProgress> {
        self.0.as_ref()?.outcome.as_ref().ok()
    }

    pub fn turret(&self) -> Option<&Turret> {
        self.0.as_ref()?.turret.as_ref()
    }
}

pub(super) fn preview_order(
    proposed: Res<ProposedOrder>,
    battlefield: Res<Battlefield>,
    progress: Res<BattleProgress>,
    phase: Res<Phase>,
    mut ghost: ResMut<Ghost>,
) {
    // Judging a barricade means finding every route again, so it is done only when something changes.
    if !progress.is_changed() && !proposed.is_changed() {
        return;
    }
    let level = &battlefield.level;
    ghost.0 = proposed.0.clone().map(|order| {
        let outcome = progress.after(&order, level, *phase);
        let placed = match order {
            Order::Build { ref kind, at, facing, sweep } => {
                let placement =
                    TurretPlacement { kind: kind.clone(), at, facing, sweep, priority: default() };
                Some(PlacedTurret::new(progress.next_turret(), placement))
            }
            Order::Aim { turret, .. } => {
                outcome.as_ref().unwrap_or(&progress).turret(turret).cloned()
            }
            _ => None,
        };
        Preview { turret: placed.and_then(|placed| Turret::new(level, &placed)), order, outcome }
    });
}
