//! The route ribbon: the ways that the next wave will take, solid where always watched, dashed
//! where swept and dotted where never seen.
//!
//! Walking the routes takes a few frames' time, so it is done on another thread, and only when the
//! ground changes. What a drag changes is how they are watched, which is cheap to work out again.

use std::sync::Arc;

use bevy::{
    prelude::*,
    tasks::{AsyncComputeTaskPool, Task, futures::check_ready},
};

use crate::{
    battle::survey::Survey,
    game::{
        Frame, Screen,
        paint::Paint,
        play::{self, Ghost},
        theme,
    },
    geometry::Segment,
    level::Level,
    sim::{
        Phase, Stage, Standing,
        standing::Emplacement,
        turret::{Turret, Watched},
    },
};

const ROUTES_PER_GROUP: usize = 5;
/// Routes are judged in pieces this long, or longer on a large field.
const PIECE: f32 = 4.0;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Ribbon>()
        .add_systems(Update, refresh.in_set(Frame::Follow).after(play::propose));
}

#[derive(Resource, Default)]
pub struct Ribbon {
    /// Each route, cut where the way that it is watched changes.
    runs: Vec<(Watched, Vec<Segment>)>,
    /// What `runs` shows, and the survey behind it.
    shown: Option<(Subject, Arc<Survey>)>,
    task: Option<Task<Ribbon>>,
}

/// All that a ribbon depends on.
#[derive(Clone)]
struct Subject {
    level: Arc<Level>,
    seed: u64,
    standing: Standing,
}

impl Subject {
    fn has_ground_of(&self, other: &Self) -> bool {
        let ground = |subject: &Self| {
            (
                Arc::as_ptr(&subject.level),
                subject.seed,
                subject.standing.wave,
                subject.standing.barricade_lines(),
            )
        };
        ground(self) == ground(other)
    }

    fn turrets(&self) -> &[Emplacement] {
        &self.standing.turrets
    }
}

impl Ribbon {
    fn new(subject: Subject, survey: Option<Arc<Survey>>) -> Self {
        let Subject { level, seed, standing } = &subject;
        let survey = survey.unwrap_or_else(|| {
            Arc::new(Survey::new(level.clone(), *seed, standing, ROUTES_PER_GROUP))
        });
        let turrets = Turret::all(level, standing);
        let (turrets, scenery): (Vec<_>, _) =
            (turrets.iter().collect(), &survey.stage().terrain.scenery);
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

    /// The point of any route that is nearest to `point`, and the route's direction there.
    pub fn nearest(&self, point: Vec2) -> Option<(Vec2, Vec2)> {
        let part = self
            .runs
            .iter()
            .flat_map(|(_, parts)| parts)
            .min_by_key(|part| part.distance(point).to_bits())?;
        Some((part.nearest(point), part.b - part.a))
    }

    /// The length of the longest stretch that nobody ever sees.
    pub fn longest_unseen(&self) -> f32 {
        let unseen = self.runs.iter().filter(|(watched, _)| *watched == Watched::Never);
        unseen.map(|(_, parts)| parts.iter().map(|part| part.length()).sum()).fold(0.0, f32::max)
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

fn refresh(
    mut ribbon: ResMut<Ribbon>,
    (stage, standing, phase, ghost): (Res<Stage>, Res<Standing>, Res<Phase>, Res<Ghost>),
) {
    if let Some(new) = ribbon.task.as_mut().and_then(check_ready) {
        *ribbon = new;
    }
    if *phase != Phase::Waiting || ribbon.task.is_some() {
        return;
    }
    let subject = Subject {
        level: stage.level.clone(),
        seed: stage.seed,
        standing: ghost.standing().unwrap_or(&standing).clone(),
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

pub(super) fn paint(
    mut paint: ResMut<Paint>,
    ribbon: Res<Ribbon>,
    (stage, standing, phase, screen): (Res<Stage>, Res<Standing>, Res<Phase>, Res<Screen>),
) {
    // One that is a moment out of date may stay while its successor is made, but not another wave's.
    let is_apt = ribbon.shown.as_ref().is_some_and(|(shown, _)| {
        shown.standing.wave == standing.wave && shown.level.source.path == stage.level.source.path
    });
    if !is_apt || *phase != Phase::Waiting || !matches!(*screen, Screen::Play | Screen::Workshop) {
        return;
    }
    let canvas = &mut paint.light;
    let pixel = canvas.pixel;
    for (watched, parts) in &ribbon.runs {
        let parts = parts.iter().copied();
        match watched {
            Watched::Always => canvas.trace(parts, 2.4 * pixel, theme::SIGHT),
            Watched::Swept => {
                canvas.dashes(parts, [7.0, 5.0], 1.7 * pixel, theme::SIGHT.with_alpha(0.6))
            }
            Watched::Never => {
                canvas.dashes(parts, [0.0, 8.0], 2.3 * pixel, theme::ENEMY.with_alpha(0.65))
            }
        }
    }
}
