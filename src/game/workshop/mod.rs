//! The workshop: a level editor that changes the level's text, never the live entities. After each
//! edit the text is loaded like any file, so what is shown is what will be saved.

mod edits;
mod gestures;
mod handles;
mod overlays;
mod panels;
mod probe;
mod saving;

use std::sync::Arc;

use bevy::prelude::*;

use self::handles::{Handle, Thing};
pub use self::saving::{Question, before_leaving, files_changed, save};
use super::{
    Frame, Screen,
    clock::Clock,
    hud::notice,
    on,
    play::commands,
    reload::Watch,
    session::{self, Session},
    view::Coat,
};
use crate::{
    level::{Gait, Group, Level, Ticks, Wave, format, text::Source},
    sim::{self, Order, Phase, Stage, Standing, history::Record},
};

/// Older edits than this cannot be undone.
const MOST_UNDONE: usize = 500;

pub(super) fn plugin(app: &mut App) {
    let drawing = (overlays::paint, handles::paint, probe::paint, panels::describe).chain();
    app.add_systems(Update, gestures::handle.in_set(Frame::Act))
        .add_systems(Update, end_drop.in_set(Frame::Act).run_if(on(Screen::Workshop)))
        .add_systems(Update, drawing.in_set(Coat::Aids).run_if(on(Screen::Workshop)));
}

/// The work in hand. It lasts through trying the level, until another level is opened.
#[derive(Resource)]
pub struct Bench {
    /// The file as it was last read or written.
    saved: Source,
    draft: Source,
    /// The draft as written, if it parses. It may still have mistakes of meaning.
    file: Option<Arc<format::Level>>,
    /// The last draft that had no mistake.
    last_good: Arc<Level>,
    /// The checkpoint of the battle that was left for the workshop, and the wave that it opened at.
    battle: Option<(Standing, Record, Option<usize>)>,
    undo: Vec<Source>,
    redo: Vec<Source>,
    tool: Tool,
    selected: Option<Handle>,
    drag: Option<gestures::Drag>,
    /// Where the probe is pinned. Otherwise it follows the pointer.
    probe: Option<Vec2>,
    dots: Option<overlays::Dots>,
    shows_rays: bool,
    /// Units between the points that a drag snaps to.
    grid: f32,
    /// From 0: the wave whose routes are shown, and where play starts.
    wave: usize,
    /// An index into the kinds of troop, for dropping one.
    troop: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Tool {
    Select,
    Wall,
    Rock,
    River,
    Terrace,
    Gate,
    Turret,
    Probe,
    Troop,
}

impl Tool {
    /// In the order of their number keys.
    const ALL: [Self; 9] = [
        Self::Select,
        Self::Wall,
        Self::Rock,
        Self::River,
        Self::Terrace,
        Self::Gate,
        Self::Turret,
        Self::Probe,
        Self::Troop,
    ];
}

pub fn has_unsaved_work(world: &World) -> bool {
    world.get_resource::<Bench>().is_some_and(|bench| bench.draft != bench.saved)
}

/// Something has been edited, so the battle is only a trial.
pub fn is_in_use(world: &World) -> bool {
    world.get_resource::<Bench>().is_some_and(|bench| !bench.undo.is_empty())
}

pub fn enter(world: &mut World) {
    if !world.contains_resource::<Bench>() {
        let Ok(source) = world.resource::<Watch>().last.level.clone() else {
            return notice::warn(world, "The workshop cannot open a file that cannot be read.");
        };
        let level = &world.resource::<Stage>().level;
        let is_lab = level.workshop;
        let bench = Bench {
            saved: source.clone(),
            draft: source,
            file: None,
            last_good: level.clone(),
            battle: None,
            undo: Vec::new(),
            redo: Vec::new(),
            tool: Tool::Select,
            selected: (is_lab && !level.map.walls.is_empty()).then(|| Thing::Wall(0).whole()),
            drag: None,
            probe: is_lab.then(|| (level.map.size * vec2(0.5, 0.55)).round()),
            dots: is_lab.then_some(overlays::Dots::Sight),
            shows_rays: is_lab,
            grid: if level.map.size.max_element() > 2000.0 { 50.0 } else { 10.0 },
            wave: 0,
            troop: level
                .waves
                .iter()
                .flat_map(|wave| &wave.groups)
                .next()
                .map_or(0, |group| group.troop.0.into()),
        };
        world.insert_resource(bench);
    }
    let ((standing, record), opened_at) =
        (session::checkpoint(world), world.resource::<Session>().opening.wave);
    let mut bench = world.resource_mut::<Bench>();
    bench.wave = standing.wave;
    bench.battle = (!record.orders.is_empty()).then_some((standing, record, opened_at));
    world.insert_resource(Screen::Workshop);
    world.insert_resource(Clock::default());
    world.resource_mut::<Session>().opening.plan = None;
    show_draft(world);
}

/// Plays the draft from the chosen wave: in the battle that was left, if it was left at that wave.
fn try_out(world: &mut World) {
    keep_if_good(world);
    world.insert_resource(Screen::Play);
    let mut bench = world.resource_mut::<Bench>();
    bench.drag = None;
    let (level, wave) = (bench.last_good.clone(), bench.wave);
    if let Some((standing, record, opened_at)) =
        bench.battle.take().filter(|(standing, ..)| standing.wave == wave)
    {
        world.resource_mut::<Session>().opening.wave = opened_at;
        let seed = world.resource::<Session>().opening.seed.unwrap_or(level.seed);
        session::resume(world, level, seed, &standing, record);
    } else {
        session::begin(world, level);
    }
}

/// The draft as a level. Its mistakes, if it has any, go on screen.
fn load_draft(world: &mut World) -> Option<Level> {
    let draft = world.resource::<Bench>().draft.clone();
    let file = draft.parse(|file: &format::Level| file.format).ok();
    let mut bench = world.resource_mut::<Bench>();
    bench.wave =
        file.as_ref().map_or(bench.wave, |file| bench.wave.min(file.waves.len().saturating_sub(1)));
    bench.file = file.map(Arc::new);
    let wave = bench.wave;
    let built =
        world.resource::<Watch>().last.units.clone().and_then(|units| Level::build(draft, &units));
    let mut session = world.resource_mut::<Session>();
    (session.opening.wave, session.mistake) = (Some(wave), built.as_ref().err().cloned());
    session.has_level |= built.is_ok();
    built.ok()
}

fn keep_if_good(world: &mut World) {
    if let Some(level) = load_draft(world) {
        world.resource_mut::<Bench>().last_good = Arc::new(level);
    }
}

/// Shows the draft or, while that has mistakes, the last good level.
fn show_draft(world: &mut World) {
    keep_if_good(world);
    session::begin(world, world.resource::<Bench>().last_good.clone());
}

/// Makes `draft` the text, as one step that can be undone back to `before`.
fn commit(world: &mut World, before: Source, draft: Source) {
    let mut bench = world.resource_mut::<Bench>();
    if before != draft {
        let surplus = bench.undo.len().saturating_sub(MOST_UNDONE);
        bench.undo.drain(..surplus);
        bench.undo.push(before);
        bench.redo.clear();
    }
    preview(world, draft);
}

fn preview(world: &mut World, draft: Source) {
    let mut bench = world.resource_mut::<Bench>();
    if bench.draft != draft {
        bench.draft = draft;
        show_draft(world);
    }
}

fn step_history(world: &mut World, backward: bool) {
    let Bench { undo, redo, draft, file, drag, .. } = world.resource_mut::<Bench>().into_inner();
    let (from, to) = if backward { (undo, redo) } else { (redo, undo) };
    let Some(text) = from.pop_if(|_| drag.is_none()) else { return };
    to.push(draft.clone());
    let count =
        |file: &Option<Arc<format::Level>>| file.as_deref().map(|file| Thing::all(file).count());
    let before = count(file);
    preview(world, text);
    // Things are known by their place in a list, which shifts if one comes or goes.
    let mut bench = world.resource_mut::<Bench>();
    bench.selected =
        bench.selected.filter(|_| count(&bench.file) == before).map(|handle| handle.thing.whole());
}

/// Sets one troop off from `at`, on the draft with its wave emptied of everyone else.
fn drop_troop(world: &mut World, at: Vec2) {
    if *world.resource::<Phase>() != Phase::Running {
        let Some(mut level) = load_draft(world) else {
            return notice::refuse(world, "mend the level first");
        };
        (level.sandbox, level.lives) = (true, None);
        level.waves.resize_with(level.waves.len().max(1), || Wave {
            pay: 0,
            hint: String::new(),
            groups: Vec::new(),
        });
        for group in level.waves.iter_mut().flat_map(|wave| &mut wave.groups) {
            *group = Group { count: 0, delay: Ticks(0), ..group.clone() };
        }
        session::begin(world, Arc::new(level));
        sim::give(world, &Order::Start).ok();
    }
    let kinds = &world.resource::<Stage>().level.units.troops;
    let Some(kind) = kinds.get(world.resource::<Bench>().troop % kinds.len().max(1)) else {
        return;
    };
    let is_endless = kind.gait == Gait::Wander;
    if commands::order(world, Order::AddTroop { kind: kind.name.clone(), at: Some(at) })
        && is_endless
    {
        notice::post(world, "Esc clears the field");
    }
}

/// When the last dropped troop has gone, the draft is shown again.
fn end_drop(mut commands: Commands, mut turns: MessageReader<sim::wave::Turned>) {
    use sim::wave::Turned::*;
    if turns.read().last().is_some_and(|turn| matches!(turn, Cleared | Won)) {
        commands.queue(|world: &mut World| {
            if world.contains_resource::<Bench>() {
                show_draft(world);
            }
        });
    }
}
