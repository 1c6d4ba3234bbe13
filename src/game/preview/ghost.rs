//! The ghost: what would come of the order that letting go would give.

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

/// Judging a barricade means finding every route again, so it is done on another thread.
#[derive(Default)]
pub(super) struct BarricadeCheck {
    job: Job<Result<BattleProgress, Refusal>>,
    /// The question has changed since the job began.
    is_behind: bool,
}

impl BarricadeCheck {
    fn poll(
        &mut self,
        jobs: &Jobs,
        has_news: bool,
        order: &Order,
        progress: &BattleProgress,
        battlefield: &Battlefield,
        phase: Phase,
    ) -> Option<Result<BattleProgress, Refusal>> {
        let verdict = self.job.collect();
        self.is_behind |= has_news;
        if !self.job.is_pending() && std::mem::take(&mut self.is_behind) {
            let (order, progress, scenario) =
                (order.clone(), progress.clone(), battlefield.scenario.clone());
            self.job = jobs.spawn(move |_| progress.after(&order, &scenario, phase));
        }
        verdict
    }
}

pub(super) fn preview_order(
    proposed: Res<ProposedOrder>,
    battlefield: Res<Battlefield>,
    progress: Res<BattleProgress>,
    phase: Res<Phase>,
    jobs: Res<Jobs>,
    mut ghost: ResMut<Ghost>,
    mut check: Local<BarricadeCheck>,
) {
    let has_news = progress.is_changed() || proposed.is_changed();
    if let Some(order) = proposed.0.as_ref().filter(|order| order.as_barricade().is_some()) {
        // Until the verdict on this place comes, the one on the last place stands.
        let before = ghost
            .0
            .take()
            .filter(|old| old.order.as_barricade().is_some() && !progress.is_changed());
        let verdict = check.poll(&jobs, has_news, order, &progress, &battlefield, *phase);
        let outcome =
            verdict.or(before.map(|old| old.outcome)).unwrap_or_else(|| Ok(progress.clone()));
        ghost.0 = Some(Preview { order: order.clone(), outcome, turret: None });
        return;
    }
    *check = default();
    if !has_news {
        return;
    }
    let level = &battlefield.level;
    ghost.0 = proposed.0.clone().map(|order| {
        let outcome = progress.after(&order, &battlefield.scenario, *phase);
        let placed = match order {
            Order::Build { ref kind, at, facing, sweep } => {
                let placement = TurretPlacement::new(kind, at, facing, sweep);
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
