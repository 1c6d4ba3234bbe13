//! How the seed varies a night's map, and the waves in which its bosses and hordes come.

use std::collections::BTreeSet;

use super::*;
use crate::level::{Material, files::NIGHTS_FOLDER};

#[test]
fn each_built_in_map_varies_with_the_seed_and_keeps_the_home_turrets_terrace() {
    let library = Library { assets: "none".into(), data: "none".into() };
    for file in library.levels_in(NIGHTS_FOLDER) {
        let level = Arc::new(library.open(&file).unwrap());
        let nights =
            Vec::from_iter((0..30).map(|seed| Player::new(&level, seed, 1).0.level().clone()));
        let variety = |part: &dyn Fn(&Level) -> String| {
            BTreeSet::from_iter(nights.iter().map(|night| part(night))).len()
        };
        assert!(variety(&|night| format!("{:?}", Vec::from_iter(night.map.terraces.iter()))) > 12);
        assert!(variety(&|night| format!("{:?}", night.map.lines(Material::Wall))) > 1);
        assert!(variety(&|night| format!("{:?}", night.possible_groups[0].exit())) > 1);
        assert!(nights.iter().all(|night| night.crowd
            && night.map.terraces.iter().count() == 8
            && night.map.terraces.contains(night.turrets[0].at)));
    }
}

#[test]
fn bosses_and_hordes_drift_by_a_wave_but_never_onto_an_opening_and_pay_stays() {
    let level = level(&night_level("", ""));
    let (mut boss_waves, mut horde_waves) = (BTreeSet::new(), BTreeSet::new());
    for seed in 0..30 {
        let rules = Player::new(&level, seed, 1).night().rules.clone();
        for ((wave, listed), number) in
            rules.waves.iter().zip(&level.night.as_ref().unwrap().waves).zip(1..)
        {
            assert_eq!((wave.pay, wave.opens_entrance), (listed.pay, listed.opens_entrance));
            boss_waves.extend((!wave.bosses.is_empty()).then_some(number));
            horde_waves.extend(wave.is_horde.then_some(number));
        }
    }
    assert_eq!(Vec::from_iter(boss_waves), [5, 6, 9, 10, 15]);
    assert_eq!(Vec::from_iter(horde_waves), [8, 9, 12, 13, 14]);
}
