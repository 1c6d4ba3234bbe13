//! "Show me a way": notices a wave that keeps leaking, and has the solver work on it in the background.

use std::{
    collections::BTreeMap,
    sync::{Arc, OnceLock},
};

use bevy::prelude::*;

use super::battle::CurrentBattle;
use crate::{
    battle::solve::advice::{Way, find_way, find_way_back},
    game::core::{FrameSystems, Jobs, LevelOpened},
    level::Level,
    sim::{
        core::{Phase, PhaseChanged},
        orders::{BattleProgress, Order},
    },
};

/// Help is offered once a wave has leaked in this many attempts.
const LEAKS_FOR_HELP: u32 = 2;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Setbacks>()
        .init_resource::<Advice>()
        .add_observer(|_: On<LevelOpened>, mut commands: Commands| {
            commands.insert_resource(Setbacks::default());
        })
        .add_systems(Update, (count_setbacks, update_advice).in_set(FrameSystems::React));
}

#[derive(Resource, Default)]
pub struct Setbacks {
    /// By wave: the attempts in which it leaked, since it was last held.
    leaks: BTreeMap<usize, u32>,
    /// The wave of the attempt in hand, while that has not leaked.
    clean: Option<usize>,
}

impl Setbacks {
    /// The wave that the player is stuck on: the one just played, or one that lies ahead.
    pub fn stuck_on(&self, battle: &CurrentBattle) -> Option<usize> {
        let from = battle.progress.wave.saturating_sub(1);
        let stuck = self.leaks.range(from..).rfind(|(_, count)| **count >= LEAKS_FOR_HELP);
        let can_help = *battle.phase != Phase::Won
            && !battle.battlefield.level.is_endless()
            && battle.night.is_none();
        stuck.map(|(&wave, _)| wave).filter(|_| can_help)
    }
}

fn count_setbacks(
    mut changes: MessageReader<PhaseChanged>,
    mut setbacks: ResMut<Setbacks>,
    battle: CurrentBattle,
) {
    let start = battle.history.wave_starts().last().map(|start| &start.progress);
    for change in changes.read() {
        match change {
            PhaseChanged::Started if battle.playback.is_none() => {
                setbacks.clean = start.map(|it| it.wave)
            }
            PhaseChanged::Reset => setbacks.clean = None,
            _ => {}
        }
    }
    let Some((wave, start)) = setbacks.clean.zip(start) else { return };
    if battle.progress.lives_lost > start.lives_lost {
        *setbacks.leaks.entry(wave).or_default() += 1;
        setbacks.clean = None;
    } else if *battle.phase != Phase::Running {
        setbacks.leaks.remove(&wave);
        setbacks.clean = None;
    }
}

#[derive(Resource, Default)]
pub enum Advice {
    #[default]
    None,
    Asked(Question),
    Shown(Box<Suggestion>),
}

/// The search ends when this is dropped.
pub struct Question {
    level: Arc<Level>,
    /// The wave that waited when it was asked, and the one that it is about.
    asked_in: usize,
    pub wave: usize,
    answers: Arc<Answers>,
}

#[derive(Default)]
struct Answers {
    from_here: OnceLock<Option<Way>>,
    from_earlier: OnceLock<Option<Way>>,
}

pub enum Answer<'a> {
    Searching,
    /// There is none from here.
    SearchingBack,
    Found(&'a Way),
    NotFound,
}

/// The orders for the wave that waits, and for any after it.
pub struct Suggestion {
    level: Arc<Level>,
    pub way: Way,
    /// How things would stand after this wave's orders.
    pub goal: BattleProgress,
}

impl Question {
    /// `starts` are how things stood before each wave, and last of all how they stand now.
    pub fn ask(
        jobs: &Jobs,
        level: Arc<Level>,
        seed: u64,
        starts: Vec<BattleProgress>,
        wave: usize,
    ) -> Self {
        let answers = Arc::new(Answers::default());
        let asked_in = starts.last().map_or(0, |now| now.wave);
        let question = Self { level: level.clone(), asked_in, wave, answers: answers.clone() };
        jobs.on_thread(move || {
            let is_unwanted = || Arc::strong_count(&answers) == 1;
            let Some((now, earlier)) = starts.split_last() else { return };
            if answers
                .from_here
                .get_or_init(|| find_way(&level, seed, now, wave, &is_unwanted))
                .is_none()
            {
                answers
                    .from_earlier
                    .get_or_init(|| find_way_back(&level, seed, earlier, wave, &is_unwanted));
            }
        });
        question
    }

    pub fn answer(&self) -> Answer<'_> {
        match (self.answers.from_here.get(), self.answers.from_earlier.get()) {
            (None, _) => Answer::Searching,
            (Some(Some(way)), _) | (_, Some(Some(way))) => Answer::Found(way),
            (_, None) => Answer::SearchingBack,
            (_, Some(None)) => Answer::NotFound,
        }
    }
}

impl Suggestion {
    /// None if the way has no more waves, or its orders do not fit.
    fn new(level: Arc<Level>, way: Way) -> Option<Box<Self>> {
        let goal = way.start.after_all(way.orders.first()?, &level).ok()?;
        Some(Box::new(Self { level, way, goal }))
    }

    pub fn orders(&self) -> &[Order] {
        &self.way.orders[0]
    }

    /// Whether all that stands is as it suggests.
    pub fn is_taken(&self, progress: &BattleProgress) -> bool {
        let turrets = |it: &BattleProgress| {
            Vec::from_iter(
                it.turrets.iter().map(|it| (it.id, it.placement.clone(), it.upgrade.clone())),
            )
        };
        turrets(progress) == turrets(&self.goal)
            && progress.barricade_lines() == self.goal.barricade_lines()
    }
}

/// Shows an answer once its wave waits, moves on with a way that is being followed, and drops advice that
/// no longer applies.
fn update_advice(mut advice: ResMut<Advice>, battle: CurrentBattle) {
    let (level, progress) = (&battle.battlefield.level, &*battle.progress);
    let is_waiting = *battle.phase == Phase::Waiting;
    let next = match &*advice {
        Advice::None => return,
        Advice::Asked(question) if !Arc::ptr_eq(&question.level, level) => None,
        Advice::Shown(shown) if !Arc::ptr_eq(&shown.level, level) => None,
        Advice::Asked(question) => match question.answer() {
            Answer::Found(way) if is_waiting && way.start.wave == progress.wave => {
                Suggestion::new(level.clone(), way.clone())
            }
            _ if is_waiting && question.asked_in == progress.wave => return,
            _ => None,
        },
        Advice::Shown(shown) if shown.way.start.wave == progress.wave => return,
        Advice::Shown(shown) => {
            let is_next = shown.way.start.wave + 1 == progress.wave && shown.is_taken(progress);
            let rest = || Way { start: progress.clone(), orders: shown.way.orders[1..].to_vec() };
            is_next.then(|| Suggestion::new(level.clone(), rest())).flatten()
        }
    };
    *advice = next.map_or(Advice::None, Advice::Shown);
}
