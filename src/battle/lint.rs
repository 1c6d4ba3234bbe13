//! Warnings about things in a level that are valid but almost certainly mistakes.

use std::{collections::HashSet, sync::Arc};

use crate::{
    battle::survey::Survey,
    geometry::Segment,
    level::{
        Action, Attack, Effects, Gait, Level, Loadout,
        text::{Findings, Place, Severity, with_article},
    },
    sim::{
        core::Scenario,
        orders::BattleProgress,
        turret::{Supply, Turret},
    },
};

/// Maximum number of waves with distinct routes to survey. With more, the check on what turrets can
/// see is skipped, because it would take too long.
const MAX_SURVEYS: usize = 24;

/// Returns the warnings about `level` as formatted text, or `None` if there are none.
pub fn warnings(level: &Arc<Level>) -> Option<String> {
    let mut findings = Findings::default();
    check_idle_turrets(level, &mut findings);
    check_unspotted_mortars(level, &mut findings);
    if level.night.is_none() {
        check_empty_waves(level, &mut findings);
    }
    let before_last_wave = BattleProgress::new(level, level.waves.len().saturating_sub(1));
    let can_earn = level
        .units
        .all_effects()
        .flat_map(Effects::actions)
        .any(|(_, action)| matches!(action, Action::Pay(1..)));
    let max_credits =
        if can_earn { u64::MAX } else { before_last_wave.credits(&Scenario::new(level.clone())) };
    check_credit_limits(level, max_credits, &mut findings);
    findings.add_warnings(level, max_credits);
    findings.render(&level.source, Severity::Warning)
}

/// Warns about each of the level's turrets that can never see or shell a route.
fn check_idle_turrets(level: &Arc<Level>, findings: &mut Findings) {
    let turrets = Turret::all(&Scenario::new(level.clone()), &BattleProgress::new(level, 0));
    // Drones go where their turret cannot see, and neither a feeder nor an effect needs a route.
    let terrain = level.map.terrain(0, &[]);
    let supply = Supply::at_rest(&Vec::from_iter(&turrets), terrain.scenery.occluders());
    let has_other_use = |turret: &Turret| {
        let Loadout { drones, effects, .. } = &*turret.loadout;
        drones.is_some()
            || !effects.auras.is_empty()
            || !effects.triggered.is_empty()
            || supply.beams.iter().any(|beam| beam.feeder == turret.id)
    };
    let mut idle: Vec<_> = turrets.iter().filter(|turret| !has_other_use(turret)).collect();
    let place = |turret: &Turret| Place::of("turrets").item(turret.id.0 as usize);
    for turret in idle.extract_if(.., |turret| turret.loadout.bands.is_empty()) {
        findings.add(
            &place(turret).field("kind"),
            "this kind of turret has no `bands`, so it sees nothing",
        );
    }

    let mut known_routes = HashSet::new();
    let has_new_route = |&wave: &usize| {
        level.waves[wave]
            .groups
            .iter()
            .filter(|group| known_routes.insert(group.route_key(level.troop_kind(group))))
            .count()
            > 0
    };
    let waves: Vec<usize> = (0..level.waves.len()).filter(has_new_route).collect();
    let mut groups = level.waves.iter().flat_map(|wave| &wave.groups);
    if waves.is_empty()
        || waves.len() > MAX_SURVEYS
        || groups.any(|group| level.troop_kind(group).gait == Gait::Wander)
    {
        return;
    }
    for wave in waves {
        if idle.is_empty() {
            break;
        }
        let survey = Survey::new(
            Arc::new(Scenario::new(level.clone())),
            level.seed,
            &BattleProgress::new(level, wave),
            40,
        );
        // A turret that forces sneaks to detour is still useful, so sneaks are routed as if there
        // were no turrets.
        let routes = survey.routes(&[]);
        let points: Vec<_> = routes
            .iter()
            .flat_map(|route| Segment::polyline(route).flat_map(|segment| segment.samples(8.0)))
            .collect();
        let scenery = &survey.battlefield().terrain.scenery;
        idle.retain(|turret| {
            let can_lob = |at| turret.mortar_sightline(at).is_some();
            !points.iter().any(|&at| {
                turret.sight(&turret.reachable_cone, scenery.occluders()).best_line(at).is_some()
                    || can_lob(at)
            })
        });
    }
    for turret in idle {
        findings.add_with_help(
            &place(turret),
            "this turret can never see a route",
            "move it, or change its `facing` or `sweep`",
        );
    }
}

/// Warns if the level has a mortar or a relay, but no turret or flare that could spot for it.
fn check_unspotted_mortars(level: &Level, findings: &mut Findings) {
    let mut kinds = level.turret_kinds();
    if level.flares == 0
        && !kinds.clone().any(|kind| kind.loadout.has_sight())
        && let Some(kind) =
            kinds.find(|kind| kind.loadout.has_attack(Attack::Lob) || kind.loadout.is_relay())
    {
        findings.add_with_help(
            &Place::of(if level.shop.is_empty() { "turrets" } else { "shop" }),
            format!(
                "{} fires only at what others see, and nothing here can see",
                with_article(&kind.name)
            ),
            "add a kind of turret that has sight",
        );
    }
}

/// Warns about waves that have no troops, or that follow an endless wave.
fn check_empty_waves(level: &Level, findings: &mut Findings) {
    for (index, wave) in level.waves.iter().enumerate() {
        let place = Place::of("waves").item(index);
        if wave.troop_count() == 0 {
            findings.add(&place, "this wave has no troops, so it ends at once");
        }
        if wave.is_endless() && index + 1 < level.waves.len() {
            findings.add(
                &Place::of("waves").item(index + 1),
                "this wave never comes: the one before it has `respawn`, and never ends",
            );
        }
    }
}

/// Warns about a par or a shop price above `max_credits`, the most that the player can ever have.
fn check_credit_limits(level: &Level, max_credits: u64, findings: &mut Findings) {
    if level.par.is_some_and(|par| u64::from(par) > max_credits) {
        findings.add_with_help(
            &Place::of("par"),
            format!(
                "nobody can miss this par: the player never has more than {max_credits} to spend"
            ),
            "set it a little above what `sightline solve` spends",
        );
    }
    for (index, kind) in
        level.shop.iter().enumerate().filter(|(_, kind)| u64::from(kind.cost) > max_credits)
    {
        findings.add(
            &Place::of("shop").item(index),
            format!(
                "{} costs {}, and the player never has more than {max_credits}",
                with_article(&kind.name),
                kind.cost
            ),
        );
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_unaffordable_turret_is_named_with_its_article() {
        let level = Level::parse(
            r#"(size: (400, 400), shop: ["owl"], turret_kinds: {"owl": (like: "sentry", cost: 50)},
                waves: [(groups: [(troop: "mite")])])"#,
        );
        let report = warnings(&Arc::new(level.unwrap())).unwrap();
        assert!(report.contains("an owl costs 50"), "{report}");
    }
}
