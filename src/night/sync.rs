//! Keeps the night in step with its battle: adds each wave, starts the scout, and applies its
//! choice.

use std::sync::Arc;

use bevy::prelude::*;

use super::{
    Night, ScoutReport,
    candidates::generate_candidates,
    draft,
    scout::{Scout, ScoutChoice, ScoutJob},
    wave::NightWave,
};
use crate::sim::{
    core::{Battlefield, Phase, Pick},
    flow::{Playback, ResettingField, reset_field},
    orders::{BattleProgress, History, Order},
    troop::SpawnQueue,
};

/// Blocks until the scout has chosen the next wave, and then resets the field to show it. Does
/// nothing unless a wave is being scouted.
pub fn wait_for_scout(world: &mut World) {
    if let Some(mut night) = world.get_resource_mut::<Night>().filter(|night| night.is_scouting()) {
        night.apply_scouted_wave();
        reset_field(world);
    }
}

/// Continues a night that has reached dawn. Does nothing in any other battle.
pub fn continue_after_dawn(world: &mut World) {
    if *world.resource::<Phase>() == Phase::Won
        && let Some(mut night) = world.get_resource_mut::<Night>()
    {
        night.continues_after_dawn = true;
        reset_field(world);
    }
}

/// Takes a snapshot of the defence once half of the current wave has died or leaked, and starts the
/// scout on the next wave.
pub(super) fn scout_at_half_wave(
    mut night: ResMut<Night>,
    battlefield: Res<Battlefield>,
    progress: Res<BattleProgress>,
    spawn_queue: Res<SpawnQueue>,
    playback: Option<Res<Playback>>,
) {
    let (next_wave, troops_left) =
        (progress.wave + 1, progress.tally.on_field() + spawn_queue.waiting_count() as u64);
    let total_troops =
        battlefield.scenario.waves.get(progress.wave).map_or(0, |wave| wave.troop_count());
    if night.defence_snapshot.is_none() && 2 * troops_left <= total_troops.into() {
        night.snapshot_defence(&progress, next_wave);
        let is_planned =
            night.planned_waves.get(next_wave).is_some_and(|wave| !wave.groups.is_empty());
        if next_wave < night.wave_count() && !(is_planned && playback.is_some()) {
            night.start_scout(&progress.picks);
        }
    }
}

/// Brings the night forward or back to the battle's current wave, and updates the scenario that the
/// battle plays.
pub(super) fn update_scenario(
    _: On<ResettingField>,
    night: Option<ResMut<Night>>,
    mut battlefield: ResMut<Battlefield>,
    progress: Res<BattleProgress>,
    history: Res<History>,
    playback: Option<Res<Playback>>,
) {
    let Some(mut night) = night else { return };
    let (wave, picks) = (progress.wave, &progress.picks);
    if playback.is_none() {
        night.planned_waves.clear();
    }
    night.discard_waves_after(wave);
    while night.waves.len() < night.wave_count().min(wave + 1) {
        night.add_next_wave(picks, wave);
    }
    if night.is_scouting() {
        let has_played_previous_wave =
            history.wave_starts().any(|start| start.progress.wave + 1 == wave);
        // A wave can end before `scout_at_half_wave` has taken its snapshot.
        if night.defence_snapshot.is_none() && has_played_previous_wave {
            night.snapshot_defence(&progress, wave);
        }
        night.start_scout(picks);
        let last_order = history.log.orders.last();
        let is_starting = last_order.is_some_and(|timed_order| {
            timed_order.order == Order::Start && timed_order.wave as usize == wave + 1
        });
        if is_starting || !night.is_scout_running() {
            night.apply_scouted_wave();
        }
    }
    if night.waves.get(wave).is_some_and(|wave| !wave.groups.is_empty()) {
        (night.defence_snapshot, night.scout) = (None, None);
    }
    battlefield.scenario = Arc::new(night.scenario(picks));
}

impl Night {
    /// Discards the waves after `wave`, for a rewind, so that they are generated again. `wave`
    /// itself keeps its troops and offers.
    fn discard_waves_after(&mut self, wave: usize) {
        self.waves.truncate(wave + 1);
        self.damage_by_wave.truncate(wave);
        if self.defence_snapshot.take_if(|snapshot| snapshot.wave != wave).is_some() {
            self.scout = None;
        }
    }

    /// Adds the next wave, with its pay and offers. A wave before `current_wave` was skipped, so it
    /// gets its troops at once, without scouting.
    fn add_next_wave(&mut self, picks: &[Pick], current_wave: usize) {
        let wave = self.waves.len();
        let new_wave = self.planned_waves.get(wave).cloned().unwrap_or_else(|| {
            let offers = draft::draw_offers(self, &self.scenario(picks), picks, wave);
            NightWave {
                pay: self.rules.wave(wave).pay,
                boss_health_multiplier: self.boss_health_multiplier(wave),
                offers,
                ..default()
            }
        });
        self.waves.push(new_wave);
        if wave < current_wave && self.is_scouting() {
            self.apply_scouted_wave();
        }
    }

    /// Records the turrets and barricades in `progress` as the defence that `wave` is scouted
    /// against.
    fn snapshot_defence(&mut self, progress: &BattleProgress, wave: usize) {
        let BattleProgress { turrets, barricades, level_turrets, turrets_built, .. } =
            progress.clone();
        self.defence_snapshot = Some(BattleProgress {
            wave,
            turrets,
            barricades,
            level_turrets,
            turrets_built,
            ..default()
        });
    }

    /// Starts the scout's search, unless it has already started, there is no snapshot of the
    /// defence, or the wave is the first from a new gate.
    fn start_scout(&mut self, picks: &[Pick]) {
        let should_scout = |snapshot: &BattleProgress| {
            self.scout.is_none() && self.opening_in(snapshot.wave).is_none()
        };
        let Some(defence) = self.defence_snapshot.clone().filter(should_scout) else { return };
        let wave = defence.wave;
        // The scout ignores any pick made after its snapshot was taken.
        let picks = Vec::from_iter(picks.iter().copied().filter(|pick| pick.wave < wave));
        let with_scenarios =
            generate_candidates(self, wave, self.rules.candidate_count).into_iter().map(|groups| {
                let scenario = Arc::new(self.trial_scenario(&picks, wave, &groups));
                (groups, scenario)
            });
        self.scout = Some(Scout::start(ScoutJob {
            candidates: with_scenarios.collect(),
            defence,
            seed: self.seed,
            candidate_percentile: self.rank_rules().candidate_percentile,
        }));
    }

    /// Gives the latest wave its troops: the scout's choice, or the first candidate if no scout was
    /// started. Blocks while the scout is running.
    fn apply_scouted_wave(&mut self) {
        let wave = self.waves.len() - 1;
        let ScoutChoice { groups, report } =
            self.scout.take().and_then(Scout::join).unwrap_or_else(|| {
                let report = match self.opening_in(wave) {
                    _ if wave == 0 => ScoutReport::FirstWave,
                    Some(opening) => ScoutReport::NewGate(opening.entrance.from.name.to_string()),
                    None => ScoutReport::NotScouted,
                };
                ScoutChoice { groups: generate_candidates(self, wave, 1).concat(), report }
            });
        (self.waves[wave].groups, self.waves[wave].report) = (groups, Some(report));
    }
}
