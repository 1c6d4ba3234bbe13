//! Keeps the night in step with its battle: adds each wave, starts the scout, and applies its
//! choice.

use std::sync::Arc;

use bevy::prelude::*;

use super::Night;
use super::{
    ScoutReport,
    candidates::candidates,
    draft,
    scout::{Choice, Scout, ScoutJob},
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
    if let Some(mut night) = world.get_resource_mut::<Night>().filter(|it| it.is_scouting()) {
        night.take_scouted_wave();
        reset_field(world);
    }
}

/// Continues a night that has reached dawn. Does nothing in any other battle.
pub fn go_on(world: &mut World) {
    if *world.resource::<Phase>() == Phase::Won
        && let Some(mut night) = world.get_resource_mut::<Night>()
    {
        (night.goes_on, night.scenario_picks) = (true, None);
        reset_field(world);
    }
}

/// Takes a snapshot of the defence once half of the current wave has died or leaked, and starts the
/// scout on the next wave.
pub(super) fn watch_defence(
    mut night: ResMut<Night>,
    battlefield: Res<Battlefield>,
    progress: Res<BattleProgress>,
    spawn_queue: Res<SpawnQueue>,
    playback: Option<Res<Playback>>,
) {
    let (next, left) =
        (progress.wave + 1, progress.tally.on_field() + spawn_queue.waiting() as u64);
    let whole = battlefield.scenario.waves.get(progress.wave).map_or(0, |wave| wave.troop_count());
    if night.watched.is_none() && 2 * left <= whole.into() {
        night.watch(&progress, next);
        let is_planned = night.planned.get(next).is_some_and(|wave| !wave.groups.is_empty());
        if next < night.length() && !(is_planned && playback.is_some()) {
            night.send_scout(&progress.picks);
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
        night.planned.clear();
    }
    night.forget_after(wave);
    while night.waves.len() < night.length().min(wave + 1) {
        night.open_wave(picks, wave);
    }
    if night.is_scouting() {
        let has_played_last = history.wave_starts().any(|start| start.progress.wave + 1 == wave);
        // A wave can end before `scout_at_half_wave` has taken its snapshot.
        if night.watched.is_none() && has_played_last {
            night.watch(&progress, wave);
        }
        night.send_scout(picks);
        let last = history.record.orders.last();
        let is_starting =
            last.is_some_and(|it| it.order == Order::Start && it.wave as usize == wave + 1);
        if is_starting || !night.is_scout_out() {
            night.take_scouted_wave();
        }
    }
    if night.waves.get(wave).is_some_and(|wave| !wave.groups.is_empty()) {
        (night.watched, night.scout) = (None, None);
    }
    if night.scenario_picks.as_ref() != Some(picks) {
        battlefield.scenario = Arc::new(night.scenario(picks));
        night.scenario_picks = Some(picks.clone());
    }
}

impl Night {
    /// Discards the waves after `wave`, for a rewind, so that they are generated again. `wave`
    /// itself keeps its troops and offers.
    fn forget_after(&mut self, wave: usize) {
        if self.waves.len() > wave + 1 {
            self.waves.truncate(wave + 1);
            self.scenario_picks = None;
        }
        self.damage.truncate(wave);
        if self.watched.take_if(|watched| watched.wave != wave).is_some() {
            self.scout = None;
        }
    }

    /// Adds the next wave, with its pay and offers. A wave before `current_wave` was skipped, so it
    /// gets its troops at once, without scouting.
    fn open_wave(&mut self, picks: &[Pick], waiting: usize) {
        let wave = self.waves.len();
        let opened = self.planned.get(wave).cloned().unwrap_or_else(|| {
            let offers = draft::offers(self, &self.scenario(picks), picks, wave);
            NightWave {
                pay: self.rules.wave(wave).pay,
                boss_health: self.boss_health(wave),
                offers,
                ..default()
            }
        });
        self.waves.push(opened);
        self.scenario_picks = None;
        if wave < waiting && self.is_scouting() {
            self.take_scouted_wave();
        }
    }

    /// Records the turrets and barricades in `progress` as the defence that `wave` is scouted
    /// against.
    fn watch(&mut self, progress: &BattleProgress, wave: usize) {
        let BattleProgress { turrets, barricades, listed, turrets_built, .. } = progress.clone();
        self.watched =
            Some(BattleProgress { wave, turrets, barricades, listed, turrets_built, ..default() });
    }

    /// Starts the scout's search, unless it has already started, there is no snapshot of the
    /// defence, or the wave is the first from a new gate.
    fn send_scout(&mut self, picks: &[Pick]) {
        let is_due =
            |it: &BattleProgress| self.scout.is_none() && self.opening_in(it.wave).is_none();
        let Some(defence) = self.watched.clone().filter(is_due) else { return };
        let wave = defence.wave;
        // The scout ignores any pick made after its snapshot was taken.
        let picks = Vec::from_iter(picks.iter().copied().filter(|pick| pick.wave < wave));
        let staged = candidates(self, wave, self.rules.candidates).into_iter().map(|groups| {
            let scenario = Arc::new(self.trial_scenario(&picks, wave, &groups));
            (groups, scenario)
        });
        let (candidates, cunning) = (staged.collect(), self.rank_rules().cunning);
        self.scout = Some(Scout::send(ScoutJob { candidates, defence, seed: self.seed, cunning }));
    }

    /// Gives the latest wave its troops: the scout's choice, or the first candidate if no scout was
    /// started. Blocks while the scout is running.
    fn take_scouted_wave(&mut self) {
        let wave = self.waves.len() - 1;
        let Choice { groups, report } =
            self.scout.take().and_then(Scout::join).unwrap_or_else(|| {
                let report = match self.opening_in(wave) {
                    _ if wave == 0 => ScoutReport::FirstWave,
                    Some(opening) => ScoutReport::NewGate(opening.entrance.from.name.to_string()),
                    None => ScoutReport::NotScouted,
                };
                Choice { groups: candidates(self, wave, 1).concat(), report }
            });
        (self.waves[wave].groups, self.waves[wave].report, self.scenario_picks) =
            (groups, Some(report), None);
    }
}
