//! Rehearses the next wave on another thread, whenever the defence or the ghost changes.

use std::collections::VecDeque;

use bevy::{prelude::*, window::RequestRedraw};

use super::{
    defence::Defence,
    ghost::{self, Ghost},
};
use crate::{
    battle::rehearsal::Rehearsal,
    game::{
        core::{FrameSystems, Screen, Settings},
        input::Action,
        session::CurrentBattle,
    },
    job::{Job, Jobs},
    sim::core::Phase,
};

/// How many rehearsals are kept, so that a drag back to an earlier aim shows its result at once.
const MAX_RESULTS: usize = 16;
/// Real seconds for which a stale result takes to fade. The fade keeps a drag from flickering.
const FADE_SECONDS: f32 = 0.15;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<RehearsalPreview>()
        .add_observer(toggle_rehearsal.run_if(in_state(Screen::Play)))
        .add_systems(
            Update,
            refresh_rehearsal.in_set(FrameSystems::Preview).after(ghost::preview_order),
        );
}

/// The rehearsal of the next wave.
#[derive(Resource, Default)]
pub struct RehearsalPreview {
    /// Finished rehearsals of the waiting wave. The one to show is last. A wave that never ends has
    /// `None`.
    results: VecDeque<(Defence, Option<Rehearsal>)>,
    /// The rehearsal that is being played, if any.
    running: Option<(Defence, Job<Option<Rehearsal>>)>,
    /// The defence whose rehearsal was wanted in the last frame. None if no rehearsal is shown.
    wanted: Option<Defence>,
    /// Real seconds for which the result that is shown has been stale. None if it is current.
    stale_seconds: Option<f32>,
}

/// A rehearsal to draw.
#[derive(Clone, Copy)]
pub struct ShownRehearsal<'a> {
    pub rehearsal: &'a Rehearsal,
    /// How far it has faded for being out of date, from 0 to 1. It is 0 only if it is current.
    pub fade: f32,
}

impl RehearsalPreview {
    /// Whether the battle lets the player see how a wave will end. A night above rank 0 does not.
    pub fn is_allowed(battle: &CurrentBattle) -> bool {
        battle.night.as_ref().is_none_or(|night| night.rank == 0)
    }

    /// Returns the latest rehearsal of the waiting wave, which may be for an earlier defence.
    pub fn shown(&self) -> Option<ShownRehearsal<'_>> {
        let rehearsal = self.results.back().filter(|_| self.wanted.is_some())?.1.as_ref()?;
        let fade =
            self.stale_seconds.map_or(0.0, |seconds| (0.5 + seconds / FADE_SECONDS).min(1.0));
        Some(ShownRehearsal { rehearsal, fade })
    }

    /// Returns the rehearsal of exactly the defence that is on screen, if it is ready.
    pub fn current(&self) -> Option<&Rehearsal> {
        self.shown().filter(|shown| shown.fade == 0.0).map(|shown| shown.rehearsal)
    }

    /// Whether a rehearsal is being played.
    pub fn is_busy(&self) -> bool {
        self.running.is_some()
    }
}

/// Hides or shows the rehearsal, on `Action::ToggleRehearsal`.
fn toggle_rehearsal(action: On<Action>, mut settings: ResMut<Settings>) {
    if *action == Action::ToggleRehearsal {
        settings.rehearsal ^= true;
    }
}

/// Collects a finished rehearsal, and starts another if the defence on screen has none.
fn refresh_rehearsal(
    preview: ResMut<RehearsalPreview>,
    battle: CurrentBattle,
    ghost: Res<Ghost>,
    screen: Res<State<Screen>>,
    settings: Res<Settings>,
    jobs: Res<Jobs>,
    time: Res<Time<Real>>,
    mut redraws: MessageWriter<RequestRedraw>,
) {
    let preview = preview.into_inner();
    let is_wanted = *screen == Screen::Play
        && *battle.phase == Phase::Waiting
        && settings.rehearsal
        && !battle.is_scouting()
        && battle.playback.is_none()
        && RehearsalPreview::is_allowed(&battle);
    if !is_wanted {
        (preview.running, preview.wanted) = (None, None);
        return;
    }
    let wanted = Defence::built(&battle).with_ghost(&ghost, *battle.phase);
    if let Some((defence, mut job)) = preview.running.take() {
        // While the pointer keeps moving, a rehearsal that is already out of date is left to
        // finish, so that the picture follows the drag. Once the pointer rests, it is cancelled.
        let is_moving = preview.wanted.as_ref() != Some(&wanted);
        match job.collect() {
            Some(rehearsal) => preview.results.push_back((defence, rehearsal)),
            None if is_moving || defence == wanted => preview.running = Some((defence, job)),
            None => {}
        }
    }
    let results = &mut preview.results;
    results.retain(|(defence, _)| defence.has_same_wave(&wanted));
    results.drain(..results.len().saturating_sub(MAX_RESULTS));
    let current = results.iter().position(|(defence, _)| *defence == wanted);
    if let Some(current) = current.and_then(|index| results.remove(index)) {
        results.push_back(current);
        (preview.running, preview.stale_seconds) = (None, None);
    } else {
        preview.stale_seconds =
            Some(preview.stale_seconds.map_or(0.0, |seconds| seconds + time.delta_secs()));
        preview.running.get_or_insert_with(|| {
            let Defence { scenario, seed, progress, .. } = wanted.clone();
            let job = jobs.spawn(move |context| {
                Rehearsal::play(scenario, seed, progress, || context.is_cancelled())
            });
            (wanted.clone(), job)
        });
        redraws.write(RequestRedraw);
    }
    preview.wanted = Some(wanted);
}
