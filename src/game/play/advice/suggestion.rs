//! A solution that is shown to the player one order at a time, each with its reason.

use std::sync::Arc;

use bevy::math::Vec2;

use crate::{
    battle::{
        rehearsal::{Lane, Rehearsal},
        solve::advice::AdvicePlan,
    },
    job::{Job, Jobs},
    level::TroopKindId,
    sim::{
        core::{Battlefield, Phase},
        orders::{BattleProgress, Order, PlacedTurret},
    },
};

/// The least fraction of their health that an order must take from troops, for that to be its
/// reason.
const MIN_NOTABLE_HEALTH: f32 = 0.03;

/// A solution that is being shown to the player: orders for the waiting wave and any after it.
pub struct Suggestion {
    /// The solver's solution, which starts at the waiting wave.
    pub plan: AdvicePlan,
    /// The battle's progress before each of the waiting wave's orders, and then after the last.
    stages: Vec<BattleProgress>,
    /// How many of those orders have been carried out.
    pub done_count: usize,
    /// The reason for each order. It is empty until `reasons_job` has finished.
    reasons: Vec<Reason>,
    reasons_job: Job<Vec<Reason>>,
}

/// One order of a suggestion, with the defence on either side of it.
pub struct Step<'a> {
    pub order: &'a Order,
    pub before: &'a BattleProgress,
    pub after: &'a BattleProgress,
    /// Why it is suggested. None until that has been worked out.
    pub reason: Option<&'a Reason>,
}

/// Why an order is suggested, found by rehearsing the wave with and without it.
pub enum Reason {
    /// It stops `count` more troops of this kind from the named gate. No lane gains more.
    Stops { count: u64, kind: TroopKindId, gate: Arc<str> },
    /// It stops no more, but leaves troops of this kind with these fractions of their health,
    /// before and after.
    Weakens { kind: TroopKindId, health_left: [f32; 2] },
    /// It returns this many credits, which later orders spend.
    Refunds(u64),
    /// It stops no more by itself, but the orders after it need it.
    PreparesNextOrders,
    /// The waiting wave is held without it. It is for a later one.
    PreparesLaterWave,
}

impl Suggestion {
    /// Returns None if the solution has no waves left, or the rules refuse its first wave's orders.
    pub(super) fn new(
        battlefield: &Battlefield,
        jobs: &Jobs,
        plan: AdvicePlan,
    ) -> Option<Box<Self>> {
        let (scenario, seed) = (battlefield.scenario.clone(), battlefield.seed);
        let mut stages = vec![plan.start.clone()];
        for order in plan.orders.first()? {
            stages.push(stages.last()?.with_order(order, &scenario, Phase::Waiting).ok()?);
        }
        let to_rehearse = stages.clone();
        let reasons_job = jobs.spawn(move |context| {
            let rehearse = |stage: &BattleProgress| {
                Rehearsal::play(scenario.clone(), seed, stage.clone(), || context.is_cancelled())
            };
            let rehearsed = Vec::from_iter(
                to_rehearse.iter().map_while(|stage| Some((stage, rehearse(stage)?))),
            );
            let reason = |pair: &[(&BattleProgress, Rehearsal)]| {
                Reason::new(&pair[0].1, &pair[1].1, pair[0].0.spent.saturating_sub(pair[1].0.spent))
            };
            rehearsed.windows(2).map(reason).collect()
        });
        Some(Box::new(Self { plan, stages, done_count: 0, reasons: Vec::new(), reasons_job }))
    }

    /// Collects the reasons, and notices how far the defence in `progress` has followed the orders.
    pub(super) fn update(&mut self, progress: &BattleProgress) {
        if let Some(reasons) = self.reasons_job.collect() {
            self.reasons = reasons;
        }
        let reached = self.stages.iter().rposition(|stage| has_same_defence(stage, progress));
        self.done_count =
            reached.unwrap_or(self.done_count.min(self.orders().len().saturating_sub(1)));
    }

    /// The suggested orders for the waiting wave.
    pub fn orders(&self) -> &[Order] {
        &self.plan.orders[0]
    }

    /// The battle's progress as it would be after all of the waiting wave's orders.
    pub fn goal(&self) -> &BattleProgress {
        &self.stages[self.orders().len()]
    }

    /// Returns the next order to carry out. None once all have been.
    pub fn next_step(&self) -> Option<Step<'_>> {
        let index = self.done_count;
        Some(Step {
            order: self.orders().get(index)?,
            before: &self.stages[index],
            after: &self.stages[index + 1],
            reason: self.reasons.get(index),
        })
    }

    /// Whether the turrets and barricades in `progress` are exactly as suggested.
    pub fn is_applied(&self, progress: &BattleProgress) -> bool {
        has_same_defence(self.goal(), progress)
    }
}

impl Step<'_> {
    /// Returns the turret that the order builds or changes, as the order leaves it, or the one that
    /// it sells. None if the order is not about a turret.
    pub fn turret(&self) -> Option<&PlacedTurret> {
        let id = match self.order {
            Order::Build { .. } => self.before.next_turret_id(),
            order => *order.clone().turret_mut()?,
        };
        self.after.turret(id).or(self.before.turret(id))
    }

    /// Returns the place on the field that the order is about.
    pub fn position(&self) -> Option<Vec2> {
        match *self.order {
            Order::Barricade { at, .. } | Order::Mirror { at, .. } => Some(at),
            Order::Dismantle { barricade } => {
                Some(self.before.barricade(barricade)?.line().point_at(0.5))
            }
            _ => Some(self.turret()?.placement.at),
        }
    }
}

impl Reason {
    /// Returns the reason for an order that gives `refund` credits back, from the rehearsals
    /// `before` and `after` it.
    fn new(before: &Rehearsal, after: &Rehearsal, refund: u64) -> Self {
        let leaks = |lane: &Lane| lane.leak().map_or(0, |leak| leak.count);
        let lanes = before.lanes.iter().zip(&after.lanes);
        let gains = lanes.map(|(old, new)| (leaks(old).saturating_sub(leaks(new)), old));
        let weakened = before.lanes.iter().zip(&after.lanes).find_map(|(old, new)| {
            let health_left = [old.leak()?.health_left, new.leak()?.health_left];
            (health_left[0] - health_left[1] >= MIN_NOTABLE_HEALTH)
                .then_some(Self::Weakens { kind: old.kind, health_left })
        });
        match gains.max_by_key(|&(count, _)| count) {
            _ if refund > 0 => Self::Refunds(refund),
            Some((count @ 1.., lane)) => {
                Self::Stops { count, kind: lane.kind, gate: lane.gate.name.clone() }
            }
            _ if before.lives_lost == 0 && after.lives_lost == 0 => Self::PreparesLaterWave,
            _ => weakened.unwrap_or(Self::PreparesNextOrders),
        }
    }
}

/// Whether the two have the same turrets, aimed and fitted alike, and the same barricades.
fn has_same_defence(a: &BattleProgress, b: &BattleProgress) -> bool {
    let [a_turrets, b_turrets] = [a, b].map(|progress| {
        progress.turrets.iter().map(|turret| (turret.id, &turret.placement, &turret.upgrade))
    });
    a_turrets.eq(b_turrets) && a.barricade_lines() == b.barricade_lines()
}
