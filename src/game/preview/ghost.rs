//! The ghost: a preview of the result of the order that releasing the pointer would give.

use bevy::prelude::*;

use crate::{
    game::core::FrameSystems,
    job::{Job, Jobs},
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

/// The order that releasing the pointer would give. None if it would give no order.
#[derive(Resource, Default, PartialEq)]
pub struct ProposedOrder(pub Option<Order>);

/// The preview of the `ProposedOrder`. None if no order is proposed.
#[derive(Resource, Default)]
pub struct Ghost(pub Option<Preview>);

/// An order that has not been given yet, and the result that it would have.
pub struct Preview {
    pub order: Order,
    /// The battle's progress after the order, or the reason that it would be refused.
    pub outcome: Result<BattleProgress, Refusal>,
    /// The turret as it would be built or aimed, even if the order would be refused. None for other
    /// orders.
    pub turret: Option<Turret>,
}

impl Ghost {
    /// Whether this turret is being aimed, so that its ghost is drawn in its place.
    pub fn replaces(&self, id: TurretId) -> bool {
        self.0.as_ref().is_some_and(
            |preview| matches!(preview.order, Order::Aim { turret, .. } if turret == id),
        )
    }

    /// Returns the turrets that would stand after the proposed order, given those that stand now.
    pub fn turrets_after<'a>(
        &'a self,
        turrets: impl IntoIterator<Item = &'a Turret>,
    ) -> impl Iterator<Item = &'a Turret> {
        let unchanged = turrets.into_iter().filter(|turret| !self.replaces(turret.id));
        unchanged.chain(self.turret().filter(|_| self.progress().is_some()))
    }

    /// The battle's progress after the proposed order. None if there is no order, or it would be
    /// refused.
    pub fn progress(&self) -> Option<&BattleProgress> {
        self.0.as_ref()?.outcome.as_ref().ok()
    }

    /// The turret as the proposed order would build or aim it, if the order is of that kind.
    pub fn turret(&self) -> Option<&Turret> {
        self.0.as_ref()?.turret.as_ref()
    }
}

/// Checks a proposed barricade or mirror on another thread, because doing so recomputes every
/// route.
#[derive(Default)]
pub(super) struct BarricadeCheck {
    job: Job<Result<BattleProgress, Refusal>>,
    /// Whether the order or the battle has changed since the job began, so that another check is
    /// needed.
    is_stale: bool,
}

impl BarricadeCheck {
    /// Returns the result of a check that has just finished, if any. Starts a new check when none
    /// is running and the inputs have changed.
    fn poll(
        &mut self,
        jobs: &Jobs,
        inputs_changed: bool,
        order: &Order,
        progress: &BattleProgress,
        battlefield: &Battlefield,
        phase: Phase,
    ) -> Option<Result<BattleProgress, Refusal>> {
        let result = self.job.collect();
        self.is_stale |= inputs_changed;
        if !self.job.is_pending() && std::mem::take(&mut self.is_stale) {
            let (order, progress, scenario) =
                (order.clone(), progress.clone(), battlefield.scenario.clone());
            self.job = jobs.spawn(move |_| progress.with_order(&order, &scenario, phase));
        }
        result
    }
}

/// Updates the `Ghost` when the proposed order or the battle changes.
pub(super) fn preview_order(
    proposed: Res<ProposedOrder>,
    battlefield: Res<Battlefield>,
    progress: Res<BattleProgress>,
    phase: Res<Phase>,
    jobs: Res<Jobs>,
    mut ghost: ResMut<Ghost>,
    mut check: Local<BarricadeCheck>,
) {
    let inputs_changed = progress.is_changed() || proposed.is_changed();
    if let Some(order) = proposed.0.as_ref().filter(|order| order.as_barricade().is_some()) {
        // Keep the result for the previous position until the check of this one finishes.
        let previous = ghost
            .0
            .take()
            .filter(|old| old.order.as_barricade().is_some() && !progress.is_changed());
        let result = check.poll(&jobs, inputs_changed, order, &progress, &battlefield, *phase);
        let outcome =
            result.or(previous.map(|old| old.outcome)).unwrap_or_else(|| Ok(progress.clone()));
        ghost.0 = Some(Preview { order: order.clone(), outcome, turret: None });
        return;
    }
    *check = default();
    if !inputs_changed {
        return;
    }
    let scenario = &battlefield.scenario;
    ghost.0 = proposed.0.clone().map(|order| {
        let outcome = progress.with_order(&order, &battlefield.scenario, *phase);
        let placed = match order {
            Order::Build { ref kind, at, facing, sweep } => {
                let placement = TurretPlacement::new(kind, at, facing, sweep);
                Some(PlacedTurret::new(progress.next_turret_id(), placement))
            }
            Order::Aim { turret, .. } => {
                outcome.as_ref().unwrap_or(&progress).turret(turret).cloned()
            }
            _ => None,
        };
        let turret = placed.and_then(|placed| {
            Turret::among(
                scenario,
                &placed,
                &outcome.as_ref().unwrap_or(&progress).neighbourhood(scenario),
            )
        });
        Preview { turret, order, outcome }
    });
}
