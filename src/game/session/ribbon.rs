//! The route ribbon: the ways that the next wave will take, and how each stretch is watched.
//!
//! Walking the routes takes a few frames' time, so it is done on another thread, and only when the
//! ground changes. What a drag changes is how they are watched, which is cheap to work out again.

use std::sync::Arc;

use bevy::{
    prelude::*,
    tasks::{AsyncComputeTaskPool, Task, futures::check_ready},
};

use super::ghost::{self, Ghost};
use crate::{
    battle::survey::Survey,
    game::core::FrameSystems,
    geometry::Segment,
    level::Level,
    sim::{
        core::{Battlefield, Phase},
        orders::{BattleProgress, PlacedTurret},
        turret::{Turret, Watched},
    },
};

const ROUTES_PER_GROUP: usize = 5;
/// Routes are judged in pieces this long, or longer on a large field.
const PIECE: f32 = 4.0;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Ribbon>().add_systems(
        Update,
        refresh_ribbon.in_set(FrameSystems::Preview).after(ghost::preview_order),
    );
}

#[derive(Resource, Default)]
pub struct Ribbon {
    /// Each route, cut where the way that it is watched changes.
    pub runs: Vec<(Watched, Vec<Segment>)>,
    /// What `runs` shows, and the survey behind it.
    shown: Option<(Subject, Arc<Survey>)>,
    task: Option<Task<Ribbon>>,
}

/// All that a ribbon depends on.
#[derive(Clone)]
struct Subject {
    level: Arc<Level>,
    seed: u64,
    progress: BattleProgress,
}

impl Subject {
    fn has_ground_of(&self, other: &Self) -> bool {
        let ground = |subject: &Self| {
            (
                Arc::as_ptr(&subject.level),
                subject.seed,
                subject.progress.wave,
                subject.progress.barricade_lines(),
            )
        };
        ground(self) == ground(other)
    }

    fn turrets(&self) -> &[PlacedTurret] {
        &self.progress.turrets
    }
}

impl Ribbon {
    fn new(subject: Subject, survey: Option<Arc<Survey>>) -> Self {
        let Subject { level, seed, progress } = &subject;
        let survey = survey.unwrap_or_else(|| {
            Arc::new(Survey::new(level.clone(), *seed, progress, ROUTES_PER_GROUP))
        });
        let turrets = Turret::all(level, progress);
        let (turrets, scenery): (Vec<_>, _) =
            (turrets.iter().collect(), &survey.battlefield().terrain.scenery);
        let piece = PIECE.max(level.map.size.max_element() / 300.0);
        let mut runs = Vec::new();
        for route in survey.routes(&turrets) {
            let mut points: Vec<Vec2> =
                Segment::chain(&route).flat_map(|part| part.samples(piece)).collect();
            points.dedup_by(|point, kept| point.distance(*kept) < piece / 2.0);
            let pieces: Vec<_> = Segment::chain(&points)
                .map(|piece| (Watched::by(&turrets, scenery, piece.at(0.5)), piece))
                .collect();
            runs.extend(
                pieces
                    .chunk_by(|a, b| a.0 == b.0)
                    .map(|run| (run[0].0, straighten(run.iter().map(|&(_, piece)| piece)))),
            );
        }
        Self { runs, shown: Some((subject, survey)), task: None }
    }

    /// One that is a moment out of date may stay while its successor is made, but not another wave's.
    pub fn is_for(&self, level: &Level, wave: usize) -> bool {
        self.shown.as_ref().is_some_and(|(shown, _)| {
            shown.progress.wave == wave && shown.level.source.path == level.source.path
        })
    }

    /// The point of any route that is nearest to `point`.
    pub fn nearest(&self, point: Vec2) -> Option<Vec2> {
        let parts = self.runs.iter().flat_map(|(_, parts)| parts);
        parts.min_by_key(|part| part.distance(point).to_bits()).map(|part| part.nearest(point))
    }
}

/// Joins pieces that are in line.
fn straighten(pieces: impl Iterator<Item = Segment>) -> Vec<Segment> {
    let mut parts: Vec<Segment> = pieces.collect();
    parts.dedup_by(|next, kept| {
        let is_in_line =
            (kept.b - kept.a).normalize_or_zero().dot((next.b - next.a).normalize_or_zero())
                > 0.9999;
        if is_in_line {
            kept.b = next.b;
        }
        is_in_line
    });
    parts
}

fn refresh_ribbon(
    mut ribbon: ResMut<Ribbon>,
    battlefield: Res<Battlefield>,
    progress: Res<BattleProgress>,
    phase: Res<Phase>,
    ghost: Res<Ghost>,
) {
    if let Some(new) = ribbon.task.as_mut().and_then(check_ready) {
        *ribbon = new;
    }
    if *phase != Phase::Waiting || ribbon.task.is_some() {
        return;
    }
    let subject = Subject {
        level: battlefield.level.clone(),
        seed: battlefield.seed,
        progress: ghost.progress().unwrap_or(&progress).clone(),
    };
    let known = ribbon.shown.clone().filter(|(shown, _)| shown.has_ground_of(&subject));
    match known {
        Some((shown, _)) if shown.turrets() == subject.turrets() => {}
        // Quick enough to follow a drag within the frame.
        Some((_, survey)) if survey.is_fixed() && subject.turrets().len() <= 32 => {
            *ribbon = Ribbon::new(subject, Some(survey))
        }
        known => {
            ribbon.task = Some(
                AsyncComputeTaskPool::get()
                    .spawn(async { Ribbon::new(subject, known.map(|(_, survey)| survey)) }),
            )
        }
    }
}
