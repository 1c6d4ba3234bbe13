//! Lets a search on an edited level carry on from the plan that was found before the edit.

use super::{Search, Solution, candidate::Candidate, scorer::TrialResult};
use crate::level::Level;

/// An earlier plan to start from, with the results that it is known to have.
pub struct HeadStart {
    pub(super) candidate: Candidate,
    /// The result of each wave that the edit cannot have changed.
    pub(super) trial_results: Vec<Option<TrialResult>>,
}

impl HeadStart {
    /// Adapts a `solution` of the `earlier` level to `search`, which must cover a whole level.
    /// Returns `None` if the turrets that the solution was made of have changed.
    pub fn new(search: &Search, earlier: &Level, solution: &Solution) -> Option<Self> {
        let level = &search.scenario.level;
        let (old, new) = (&earlier.units, &level.units);
        let can_build_the_same = earlier.turrets == level.turrets
            && (&old.turrets, &old.lenses) == (&new.turrets, &new.lenses)
            && (old.barricade, old.mirror) == (new.barricade, new.mirror);
        if !can_build_the_same {
            return None;
        }

        let mut candidate = solution.candidate.clone();
        for site in &mut candidate.sites {
            // A new wave at the end starts with the aims of the one before it.
            site.aims.resize(search.wave_count, *site.aims.last()?);
        }
        // The edit may have put a wall through a turret, or taken its kind off sale.
        while let Err(refused) =
            candidate.to_wave_orders(search, &candidate.budgets(search, u64::MAX))
        {
            candidate.remove_purchase(refused);
        }
        let unchanged = level.waves_unchanged_since(earlier).into_iter().enumerate();
        let trial_results = unchanged.map(|(wave, is_unchanged)| {
            solution.trial_results.get(wave).filter(|_| is_unchanged).cloned()
        });
        Some(Self { candidate, trial_results: trial_results.collect() })
    }

    /// Returns how many waves the plan is already known to hold.
    pub fn held_wave_count(&self, search: &Search) -> usize {
        let budgets = self.candidate.budgets(search, u64::MAX);
        let is_held = |&(wave, result): &(usize, &Option<TrialResult>)| {
            result.as_ref().is_some_and(|TrialResult { defence, damage }| {
                damage.is_harmless()
                    && *defence == self.candidate.defence(search, wave, budgets[wave])
            })
        };
        self.trial_results.iter().enumerate().filter(is_held).count()
    }
}
