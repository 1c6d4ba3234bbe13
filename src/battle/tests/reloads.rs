//! An upgrade in the middle of a reload gives no early shot.

use super::*;

/// Returns the ticks in which a troop 200 away is hit, when an upgrade changes the bands from
/// `before` to `after` at tick 5.
fn hit_ticks(before: &str, after: &str) -> Vec<u64> {
    let turret_kind =
        format!(r#"bands: [{before}], upgrades: [(name: "New", cost: 0, bands: [{after}])]"#);
    let level = level(&firing_range(&turret_kind, "sweep: 0", &[("dummy", 0, 200)], "", ""));
    let plan = plan(r#"(wave: 1, tick: 5, order: Upgrade(turret: 0, upgrade: "New"))"#);
    hits_on(&record_frames(Battle::following(level, &plan), 2.5), 0)
}

const BLIND: &str = "(to: 100, act: Blind)";
const BEAM: &str = "(to: 500, act: Pierce(damage: 30, reload: 2))";

#[test]
fn a_weapon_keeps_its_reload_when_it_moves_to_another_band() {
    assert_eq!(hit_ticks(&format!("{BLIND}, {BEAM}"), BEAM), [1, 121]);
    assert_eq!(hit_ticks(BEAM, &format!("{BLIND}, {BEAM}")), [1, 121]);
}

#[test]
fn a_replacement_weapon_inherits_the_reload() {
    for attack in ["Pierce", "Laser"] {
        let after = format!("{BLIND}, (to: 500, act: {attack}(damage: 1, reload: 1))");
        assert_eq!(hit_ticks(BEAM, &after), [1, 121]);
    }
}

#[test]
fn a_loaded_weapon_does_not_inherit_another_bands_reload() {
    let scorch = |to| format!("(to: {to}, act: Scorch(damage: 1, reload: 2))");
    let (before, after) = (format!("{}, {BEAM}", scorch(50)), format!("{BLIND}, {}", scorch(300)));
    assert_eq!(hit_ticks(&before, &after), [1, 6, 126]);
}
