//! The search for one turret's best target, which asks the costly questions only when it must.

use super::{
    Turret, VisibleTroop,
    priority::{TargetRank, TargetRanker},
};

/// The best of the troops that one turret has considered so far.
pub struct BestTarget<'a> {
    turret: &'a Turret,
    ranker: &'a TargetRanker<'a, 'a>,
    troop: Option<VisibleTroop>,
    /// The rank of `troop`. It is worked out only once there is a rival to compare it with.
    rank: Option<TargetRank>,
}

impl<'a> BestTarget<'a> {
    pub fn new(turret: &'a Turret, ranker: &'a TargetRanker<'a, 'a>) -> Self {
        Self { turret, ranker, troop: None, rank: None }
    }

    /// Makes `rival` the best target if it outranks the best so far, and `is_eligible` agrees.
    #[inline(always)]
    pub fn consider(&mut self, rival: &VisibleTroop, is_eligible: impl FnOnce() -> bool) {
        let (turret, ranker) = (self.turret, self.ranker);
        let Some(best) = &mut self.troop else {
            self.troop = is_eligible().then_some(*rival);
            return;
        };
        if best.troop.id == rival.troop.id && best.sightline.path == rival.sightline.path {
            return;
        }
        let best_rank = self.rank.get_or_insert_with(|| ranker.rank(turret, best));
        let bound = ranker.best_possible_rank(turret, rival);
        if bound < *best_rank && is_eligible() {
            let rank = ranker.refine_rank(turret, rival, bound);
            if rank < *best_rank {
                (*best, *best_rank) = (*rival, rank);
            }
        }
    }

    /// Returns the distance from the turret beyond which no troop can beat the best so far.
    pub fn max_rival_distance(&self) -> f32 {
        self.troop
            .as_ref()
            .map_or(f32::INFINITY, |best| self.ranker.max_rival_distance(self.turret, best))
    }

    pub fn troop(&self) -> Option<VisibleTroop> {
        self.troop
    }
}
