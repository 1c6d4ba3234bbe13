//! The village at the exit. Its lamps are the player's lives.

use std::sync::Arc;

use bevy::prelude::*;
use rand::RngExt;

use super::{
    cottage::Cottage,
    land::{dice, scale_of, seed_of},
};
use crate::{
    game::{
        paint::{Canvas, Paint},
        session::Clock,
    },
    geometry::{Segment, angle},
    level::{Gait, Level},
    sim::{core::Battlefield, orders::BattleProgress},
};

/// With more lives than this, a lamp stands for several.
const MOST_HOUSES: u32 = 10;
/// In a level that cannot be lost.
const HAMLET: u32 = 6;
const MOST_EXITS: usize = 4;
/// Houses keep clear of the gates of this many groups.
const MOST_ENTRANCES: usize = 200;
/// The ground that a house needs round its middle, in units on a field of the usual size.
const PLOT: f32 = 17.0;
/// Seconds that a lamp takes to go out.
const GUTTERING: f32 = 0.8;

#[derive(Resource, Default)]
pub struct Village {
    /// The last lamp is the first to go out.
    houses: Vec<Cottage>,
    level: Option<Arc<Level>>,
    /// Lamps, with a part of the one that is going out.
    lit: f32,
}

impl Village {
    pub fn of(level: &Level) -> Self {
        let mut exits: Vec<Segment> = Vec::new();
        for group in level.groups_from(0) {
            let is_new = exits.len() < MOST_EXITS && !exits.contains(&group.exit());
            if is_new && level.troop_kind(group).gait != Gait::Wander {
                exits.push(group.exit());
            }
        }
        // On a larger field than usual they grow more slowly than it, or they would dwarf the troops.
        let scale = scale_of(level.map.size);
        let growth = scale.min(ops::powf(scale, 0.8));
        let plot = PLOT * growth.min(level.map.size.min_element() / 200.0);
        let mut sites: Vec<_> = exits.iter().map(|&exit| sites(level, exit, plot)).collect();
        let mut houses: Vec<Cottage> = Vec::new();
        let count = level.lives.unwrap_or(HAMLET).min(MOST_HOUSES) as usize;
        for exit in (0..exits.len()).cycle().take(count) {
            let is_free =
                |at: &Vec2| houses.iter().all(|house| house.at.distance(*at) > 2.0 * plot);
            houses.extend(sites[exit].find(is_free).map(|at| Cottage::new(at, plot)));
        }
        Self { lit: houses.len() as f32, houses, level: None }
    }

    /// Rounded up, so that a lamp burns while a life is left, but one is out once any is lost.
    fn lamps_for(&self, lives: Option<u32>, lost: u64) -> u64 {
        let all = self.houses.len() as u64;
        let Some(lives) = lives.map(u64::from).filter(|_| lost > 0) else { return all };
        let left = lives.saturating_sub(lost);
        (left * all).div_ceil(lives.max(1)).min(all.saturating_sub(1).max(left.min(1)))
    }

    pub fn draw_houses(&self, canvas: &mut Canvas, roof: [Color; 2], plaster: Color) {
        self.houses.iter().for_each(|house| house.draw(canvas, roof, plaster));
    }

    pub fn draw_lamps(&self, ground: &mut Canvas, top: &mut Canvas, time: f32) {
        for (nth, house) in self.houses.iter().enumerate().take(self.lit.ceil() as usize) {
            let breath = 1.0 + 0.1 * ops::sin(2.0 * time + 2.4 * nth as f32);
            house.draw_lamp(ground, top, (self.lit - nth as f32).min(1.0) * breath);
        }
    }
}

/// Dry, open places near the middle of `exit`, the best first.
fn sites(level: &Level, exit: Segment, plot: f32) -> impl Iterator<Item = Vec2> {
    let (map, middle, seed) = (&level.map, exit.at(0.5), seed_of(level));
    let lattice = (-24..=24).flat_map(|x| (-24..=24).map(move |y| ivec2(x, y).as_vec2()));
    let mut sites: Vec<_> = lattice
        .map(|step| {
            let mut dice = dice(seed, step);
            let at = middle + (step + vec2(dice.random(), dice.random())) * 0.7 * plot;
            let cost =
                2.0 * exit.distance(at) + middle.distance(at) + 1.5 * plot * dice.random::<f32>();
            (cost, at)
        })
        .collect();
    sites.sort_by(|a, b| a.0.total_cmp(&b.0));
    let terrain = map.terrain(&[]);
    let groups = || level.groups_from(0);
    sites.into_iter().map(|(_, at)| at).filter(move |&at| {
        let is_open = |point| {
            map.contains(point) && !map.rivers.contains(point) && !map.terraces.contains(point)
        };
        (0..8).all(|nth| is_open(at + angle::direction(45.0 * nth as f32) * 1.25 * plot))
            && terrain.clearance(at, 2.0 * plot) > 1.3 * plot
            && level.turrets.iter().all(|turret| turret.at.distance(at) > 2.6 * plot)
            && groups().take(MOST_ENTRANCES).all(|group| group.from.line.distance(at) > 2.6 * plot)
    })
}

pub(super) fn update_village(
    mut village: ResMut<Village>,
    battlefield: Res<Battlefield>,
    progress: Res<BattleProgress>,
    clock: Res<Clock>,
) {
    let level = &battlefield.level;
    let is_new = village.level.as_ref().is_none_or(|known| !Arc::ptr_eq(&known.map, &level.map));
    if is_new {
        *village = Village { level: Some(level.clone()), ..Village::of(level) };
    }
    let due = village.lamps_for(level.lives, progress.lives_lost) as f32;
    let dimmed = village.lit - clock.effect_delta / GUTTERING * (village.lit - due).ceil();
    village.lit = if is_new || clock.is_stepped { due } else { dimmed.max(due) };
}

pub(super) fn paint_lamps(paint: ResMut<Paint>, village: Res<Village>, clock: Res<Clock>) {
    let Paint { light, top, .. } = paint.into_inner();
    village.draw_lamps(light, top, clock.ambient);
}

#[cfg(test)]
mod tests {
    use super::*;

    fn level(lives: u32) -> Level {
        let waves = r#"waves: [(groups: [(troop: "marcher")])]"#;
        let things =
            "rivers: [(area: [(480, 0), (540, 600)])], rocks: [(at: (600, 20), radius: 30)]";
        Level::parse(&format!("(size: (1040, 600), lives: {lives}, {things}, {waves})")).unwrap()
    }

    #[test]
    fn there_is_a_house_for_each_life_on_open_ground_by_the_exit() {
        let (level, rock) = (level(10), vec2(600.0, 20.0));
        let houses = Village::of(&level).houses;
        assert_eq!(houses.len(), 10);
        for house in houses {
            assert!(house.at.y < 90.0 && house.at.distance(rock) > 45.0, "{}", house.at);
            assert!(!level.map.rivers.contains(house.at));
        }
    }

    #[test]
    fn a_leak_puts_a_lamp_out_and_the_last_life_keeps_one() {
        for (lives, lost, lamps) in
            [(10, 0, 10), (10, 3, 7), (10, 12, 0), (100, 1, 9), (100, 99, 1), (100, 100, 0)]
        {
            assert_eq!(Village::of(&level(lives)).lamps_for(Some(lives), lost), lamps);
        }
    }
}
