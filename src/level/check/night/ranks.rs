//! Checks a night's ranks, and adds each one's rules to those of the rank before.

use super::layers::Layers;
use crate::level::{
    Units, format, limits,
    night::{Rank, RankRules},
    text::{Findings, Place},
};

impl Layers<'_> {
    /// Checks and returns the difficulty ranks of the topmost layer that lists them.
    pub fn check_ranks(&mut self, units: &Units) -> Vec<Rank> {
        let (findings, list, written) = self.list("ranks", |night| &night.ranks);
        if written.is_empty() && findings.count() == 0 {
            findings.add(&list, "a night needs at least rank 0");
        }
        findings.check_count(&list, "ranks", written.len(), limits::MAX_RANKS);
        let mut rules = RankRules::default();
        let check = |(rank, number): (&format::Rank, u8)| {
            let place = list.item(number.into());
            findings.add_rank_rules(&place, rank, number, &mut rules, units);
            let mut limit = |name, count: Option<f64>| {
                Some(findings.check_whole(&place.field(name), count?, limits::AMOUNT))
            };
            Rank {
                max_rewinds: limit("rewinds", rank.rewinds),
                max_reaims: limit("reaims", rank.reaims),
                budget_multiplier: findings.check_number(
                    &place.field("budget"),
                    rank.budget,
                    limits::FACTOR,
                ),
                pace: findings.check_number_or(&place.field("pace"), rank.pace, limits::PACE, 1.0),
                late_health_multiplier: findings.check_number_or(
                    &place.field("late_health"),
                    rank.late_health,
                    limits::FACTOR,
                    1.0,
                ),
                candidate_percentile: findings.check_number(
                    &place.field("cunning"),
                    rank.cunning,
                    limits::FRACTION,
                ),
                rules: rules.clone(),
            }
        };
        written.iter().zip(0..).map(check).collect()
    }
}

impl Findings {
    /// Checks the rules of the rank with this `number`, and adds them to `rules`.
    fn add_rank_rules(
        &mut self,
        place: &Place,
        written: &format::Rank,
        number: u8,
        rules: &mut RankRules,
        units: &Units,
    ) {
        let description =
            written.rule.as_ref().map(|rule| self.check_text(&place.field("rule"), rule));
        rules.descriptions.extend(description.map(|description| (number, description)));
        rules.abreast = self.check_whole_or(
            &place.field("abreast"),
            written.abreast,
            1.0..=limits::MAX_ABREAST as f64,
            rules.abreast,
        );
        rules.price_multiplier = self.check_number_or(
            &place.field("prices"),
            written.prices,
            limits::FACTOR,
            rules.price_multiplier,
        );
        rules.hides_group = written.hides_group.unwrap_or(rules.hides_group);
        rules.scout_remembers = written.remembers.unwrap_or(rules.scout_remembers);
        rules.boss_puts_out_terrace = written.puts_out.unwrap_or(rules.boss_puts_out_terrace);
        rules.effects.extend(&self.check_given_effects(
            place,
            &written.effects,
            &written.troop_effects,
            units,
        ));
    }
}
