//! What the play screen's buttons and keys do.

use bevy::prelude::*;

use super::{Hand, Selection, cards};
use crate::{
    game::{
        Files, Frame, Screen,
        clock::Clock,
        hud::notice,
        input::Key,
        screens::{self, Menu, Menus},
        session::{self, Session},
        sound::{self, Sound},
        workshop,
    },
    geometry::angle,
    level::{
        Priority,
        text::{Source, plain},
        writing,
    },
    sim::{
        self, Order, Phase, Stage, Standing,
        history::{self, History},
        inquest::Inquest,
        script::Script,
        standing::Emplacement,
        wave::Turned,
    },
};

/// Real seconds after a wave ends in which nothing starts the next: that press was meant for the last.
const BREATHER: f32 = 0.5;
/// Larger waves get no leak report, which would cost more than the battle.
const MOST_EXPLAINED: u32 = 3000;
/// Degrees that an arrow key or a notch of the wheel turns or widens by.
const TURN_STEP: f32 = 5.0;
pub const SWEEP_STEP: f32 = 10.0;
pub const UPGRADE_KEYS: [char; 4] = ['u', 'i', 'o', 'p'];

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<WaveEnded>()
        .add_systems(Update, (follow_waves, keys).chain().in_set(Frame::Act));
}

/// When, in real seconds.
#[derive(Resource, Default)]
struct WaveEnded(Option<f32>);

fn follow_waves(
    mut turns: MessageReader<Turned>,
    mut ended: ResMut<WaveEnded>,
    time: Res<Time<Real>>,
) {
    for turn in turns.read() {
        ended.0 = (*turn == Turned::Cleared).then(|| time.elapsed_secs());
    }
}

fn keys(
    mut commands: Commands,
    mut keys: MessageReader<Key>,
    screen: Res<Screen>,
    menus: Res<Menus>,
) {
    for &key in keys.read().filter(|_| *screen == Screen::Play && !menus.is_open()) {
        commands.queue(move |world: &mut World| press(world, key));
    }
}

fn press(world: &mut World, key: Key) {
    let phase = *world.resource::<Phase>();
    match key {
        Key::Space | Key::Enter if phase == Phase::Waiting => start(world),
        Key::Space => pause(world),
        Key::Enter if phase == Phase::Won => screens::next_level(world),
        Key::Escape => cancel(world),
        Key::Backspace => rewind(world),
        Key::Ctrl('z') => undo(world),
        Key::Ctrl('s') if workshop::has_unsaved_work(world) => drop(workshop::save(world)),
        Key::Ctrl('s') => save_plan(world),
        Key::Tab(backward) => select_next(world, backward),
        Key::Arrow(way) => nudge(world, -TURN_STEP * way.x as f32, SWEEP_STEP * way.y as f32),
        Key::Delete | Key::Char('x') => sell(world),
        Key::Char('f') => world.resource_mut::<Clock>().next_speed(),
        Key::Char('r') => restart(world),
        Key::Char('e') => edit(world),
        Key::Char('t') => next_priority(world),
        Key::Char(digit @ '1'..='9') => cards::use_card(world, digit as usize - '1' as usize),
        Key::Char(letter)
            if let Some(index) = UPGRADE_KEYS.iter().position(|&key| key == letter) =>
        {
            upgrade(world, index)
        }
        _ => {}
    }
}

/// Gives an order, or says at the pointer why it is refused. The player takes over from any plan.
pub fn order(world: &mut World, order: Order) -> bool {
    let outcome = sim::give(world, &order);
    match &outcome {
        Ok(()) => drop(world.remove_resource::<Script>()),
        Err(refusal) => notice::refuse(world, refusal),
    }
    if !matches!(order, Order::Start) {
        sound::play(world, if outcome.is_ok() { Sound::Order } else { Sound::Refusal });
    }
    outcome.is_ok()
}

pub fn start(world: &mut World) {
    let now = world.resource::<Time<Real>>().elapsed_secs();
    let is_too_soon = world.resource::<WaveEnded>().0.is_some_and(|ended| now - ended < BREATHER);
    if !is_too_soon && world.resource::<Session>().has_level && order(world, Order::Start) {
        let wave = world.resource::<Stage>().level.waves.get(world.resource::<Standing>().wave);
        match wave.is_some_and(|wave| wave.troop_count() <= MOST_EXPLAINED) {
            true => world.insert_resource(Inquest::default()),
            false => drop(world.remove_resource::<Inquest>()),
        }
    }
}

/// R and E lie beside keys that are used all the time, so they ask before they throw play away.
/// True if there is nothing to lose, or if `question` was still showing.
fn is_confirmed(world: &mut World, would_lose: bool, question: &str) -> bool {
    let is_played_for_keeps = matches!(world.resource(), Phase::Waiting | Phase::Running)
        && !world.contains_resource::<Script>()
        && !world.resource::<Stage>().level.is_endless();
    let is_sure = notice::withdraw(world, question) || !(would_lose && is_played_for_keeps);
    if !is_sure {
        notice::warn(world, question);
    }
    is_sure
}

pub fn restart(world: &mut World) {
    let record = &world.resource::<History>().record;
    let would_lose = world.resource::<Standing>().wave > record.first_wave
        || record.orders.iter().any(|timed| timed.order != Order::Start);
    if is_confirmed(world, would_lose, "Restart the level? R confirms. Backspace rewinds one wave.")
    {
        session::restart(world);
    }
}

pub fn edit(world: &mut World) {
    let would_lose = *world.resource::<Phase>() == Phase::Running && !workshop::is_in_use(world);
    if is_confirmed(
        world,
        would_lose,
        "The workshop takes this wave back to its start. E confirms.",
    ) {
        workshop::enter(world);
    }
}

pub fn pause(world: &mut World) {
    world.resource_mut::<Clock>().is_paused ^= true;
}

pub fn undo(world: &mut World) {
    order(world, Order::Undo);
}

/// The leak report stays, to be aimed by.
pub fn rewind(world: &mut World) {
    match history::rewind(world) {
        Some(()) => world.insert_resource(Hand::default()),
        None => notice::refuse(world, "no wave to rewind"),
    }
}

fn cancel(world: &mut World) {
    let mut hand = world.resource_mut::<Hand>();
    if hand.grip.take().is_none() & hand.tool.take().is_none() {
        world.resource_mut::<Menus>().open(Menu::Pause);
    }
}

pub(super) fn selected(world: &World) -> Option<Emplacement> {
    let standing = world.resource::<Standing>();
    standing.turret(world.resource::<Hand>().turret(standing)?).cloned()
}

fn select_next(world: &mut World, backward: bool) {
    let (turrets, current) =
        (&world.resource::<Standing>().turrets, selected(world).map(|turret| turret.id));
    let index = turrets.iter().position(|turret| Some(turret.id) == current);
    let next = index
        .map_or(0, |index| (index + if backward { turrets.len() - 1 } else { 1 }) % turrets.len());
    let selected = turrets.get(next).map(|turret| Selection::Turret(turret.id));
    world.insert_resource(Hand { selected, ..default() });
}

/// Turns and widens the selected turret's sweep by so many degrees.
pub fn nudge(world: &mut World, turn: f32, widen: f32) {
    let Some(Emplacement { id, post, .. }) = selected(world) else { return };
    let sweep = (post.sweep + widen).clamp(0.0, 360.0);
    if turn != 0.0 || sweep != post.sweep {
        order(world, Order::Aim { turret: id, facing: angle::positive(post.facing + turn), sweep });
    }
}

pub fn next_priority(world: &mut World) {
    if let Some(turret) = selected(world) {
        order(
            world,
            Order::Priority {
                turret: turret.id,
                priority: Priority::ALL[(turret.post.priority as usize + 1) % Priority::ALL.len()],
            },
        );
    }
}

pub fn upgrade(world: &mut World, index: usize) {
    let level = &world.resource::<Stage>().level;
    let choice = selected(world).and_then(|turret| {
        Some((turret.id, turret.kind(level)?.upgrades.get(index)?.name.clone()))
    });
    if let Some((turret, upgrade)) = choice {
        order(world, Order::Upgrade { turret, upgrade });
    }
}

/// Only what the player has chosen: never the home turret that stands in for a lost selection.
pub fn sell(world: &mut World) {
    let (hand, standing) = (world.resource::<Hand>(), world.resource::<Standing>());
    match (hand.barricade(standing), hand.turret(standing)) {
        (Some(barricade), _) => order(world, Order::Dismantle { barricade }),
        (None, Some(turret)) => order(world, Order::Sell { turret }),
        (None, None) => false,
    };
}

pub fn save_plan(world: &mut World) {
    let stem = world.resource::<Session>().opening.file.stem();
    let path = writing::unused_path(&world.resource::<Files>().data.join("plans"), &stem);
    let text = format!(
        "// Replay with: sightline play {} --plan THIS_FILE\n{}",
        plain(&stem),
        session::plan(world)
    );
    match writing::write_new(&path, text.as_bytes()) {
        Ok(()) => notice::post(world, format!("Saved the plan as {}", Source::shorten(&path))),
        Err(error) => {
            notice::warn(world, format!("Cannot write {}: {error}", Source::shorten(&path)))
        }
    }
}
