//! Asks for a way, draws its orders as ghosts, and gives them if the player takes it.

use bevy::prelude::*;

use super::{
    aids::{self, reach_outlines},
    selection::Selection,
};
use crate::{
    game::{
        core::{Jobs, Layout, Screen, Toast, Viewport, theme, words},
        input::Action,
        paint::{Figures, Paint, PaintSystems, Ring, glyph, turret_radius},
        session::{Advice, CurrentBattle, Question, Setbacks, order, rewind_to},
        ui::Panels,
        view::turrets,
    },
    geometry::{Segment, angle},
    level::{Level, Material},
    sim::{
        core::{Battlefield, Phase},
        flow::give_order,
        orders::{BattleProgress, History, Order, PlacedTurret},
        turret::Turret,
    },
};

/// UI pixels from a turret down to its label.
const LABEL_DROP: f32 = 30.0;

pub(super) fn plugin(app: &mut App) {
    let paint = paint_suggestion.before(aids::paint_selection).in_set(PaintSystems::Aids);
    app.add_observer(show_or_take_way.run_if(in_state(Screen::Play)))
        .add_systems(Update, paint.run_if(in_state(Screen::Play)));
}

fn show_or_take_way(
    action: On<Action>,
    mut commands: Commands,
    mut advice: ResMut<Advice>,
    mut selection: ResMut<Selection>,
    setbacks: Res<Setbacks>,
    battle: CurrentBattle,
) {
    match (&*action, &*advice) {
        (Action::ShowWay, Advice::Asked(_) | Advice::Shown(_))
            if *battle.phase == Phase::Waiting =>
        {
            *advice = Advice::None
        }
        (Action::ShowWay, _) => {
            let Some(wave) = setbacks.stuck_on(&battle) else {
                commands.write_message(Toast::Info(why_no_help(&battle).into()));
                return;
            };
            if let Some(wave) = battle.rewind_for(wave) {
                commands.queue(rewind_to(wave));
            }
            selection.tool = None;
            commands.run_system_cached_with(ask_for_way, wave);
        }
        (Action::TakeWay, Advice::Shown(shown)) if *battle.phase == Phase::Waiting => {
            commands.queue(take_way(shown.way.start.clone(), shown.orders().to_vec()))
        }
        _ => {}
    }
}

fn why_no_help(battle: &CurrentBattle) -> &'static str {
    match *battle.phase {
        _ if battle.night.is_some() => "There is no help in Nights.",
        _ if battle.battlefield.level.is_endless() => {
            "This level never ends, so there is no way to show."
        }
        Phase::Won => "You have already won this level.",
        _ => "Help is offered once a wave has cost lives in two attempts.",
    }
}

fn ask_for_way(
    In(wave): In<usize>,
    mut advice: ResMut<Advice>,
    battle: CurrentBattle,
    jobs: Res<Jobs>,
) {
    let earlier = battle.history.wave_starts().map(|start| start.progress.clone());
    let starts = earlier.chain([battle.progress.clone()]).collect();
    let Battlefield { level, seed, .. } = &*battle.battlefield;
    *advice = Advice::Asked(Question::ask(&jobs, level.clone(), *seed, starts, wave));
}

/// The orders are for things as they stood at `start`, so what the player has done since is undone. If that
/// cannot be, it asks again.
fn take_way(start: BattleProgress, orders: Vec<Order>) -> impl Command<Out = ()> {
    move |world: &mut World| {
        let mut history = world.resource::<History>().clone();
        let (mut progress, mut undos) = (world.resource::<BattleProgress>().clone(), 0);
        while progress != start {
            let Some(reversal) = history.undo() else {
                world.insert_resource(Advice::None);
                return world.trigger(Action::ShowWay);
            };
            reversal.apply(&mut progress);
            undos += 1;
        }
        for _ in 0..undos {
            give_order(world, &Order::Undo).ok();
        }
        orders.into_iter().for_each(|given| order(given).apply(world));
    }
}

/// All that differs between the field and the suggestion.
fn paint_suggestion(
    paint: ResMut<Paint>,
    mut figures: ResMut<Figures>,
    mut panels: ResMut<Panels>,
    advice: Res<Advice>,
    battle: CurrentBattle,
    viewport: Res<Viewport>,
    layout: Res<Layout>,
) {
    let Advice::Shown(shown) = &*advice else { return };
    if *battle.phase != Phase::Waiting {
        return;
    }
    let Paint { ground, top } = paint.into_inner();
    let (level, now, goal, color) =
        (&*battle.battlefield.level, &*battle.progress, &shown.goal, theme::ADVICE);
    let (scenery, pixel) = (level.map.scenery(&goal.barricade_lines()), top.pixel);
    let mut labels = Vec::new();
    for placed in &goal.turrets {
        let (Some(turret), old) = (Turret::new(level, placed), twin(now, placed)) else { continue };
        if old.is_none_or(|old| aim(old) != aim(placed)) {
            let sight = scenery.without_cover();
            let (ring, tint) = (Ring { inner: 0.0, outer: turret.reach.range }, [0.05, 0.015]);
            let outline = sight.outline(&turret.reach);
            ground.fan(turret.at, &outline, ring, tint.map(|alpha| color.with_alpha(alpha)));
            for outline in reach_outlines(&turret, sight) {
                ground.dashes(
                    Segment::ring(&outline),
                    [7.0, 5.0],
                    1.3 * pixel,
                    color.with_alpha(0.6),
                );
            }
            let ahead = angle::direction(turret.facing) * turret_radius(pixel);
            top.line(turret.at + 1.5 * ahead, turret.at + 3.2 * ahead, 2.5 * pixel, color);
        }
        if old.is_none() {
            figures.shown.extend(turrets::ghost_figures(&turret, color, pixel));
        }
        labels.push((turret.at, describe_change(level, old, placed)));
    }
    let sold = now.turrets.iter().filter(|placed| twin(goal, placed).is_none());
    labels.extend(sold.map(|placed| (placed.placement.at, "Sell".into())));

    let (standing, wanted) = (now.barricade_lines(), goal.barricade_lines());
    for &(material, line) in wanted.iter().filter(|it| !standing.contains(it)) {
        match material {
            Material::Mirror => glyph::mirrors(top, [line].into_iter(), color),
            _ => glyph::barricades(top, [line].into_iter(), color),
        }
        labels.push((
            line.at(0.5),
            if material == Material::Mirror { "Mirror" } else { "Barricade" }.into(),
        ));
    }
    labels.extend(
        standing.iter().filter(|it| !wanted.contains(it)).map(|it| (it.1.at(0.5), "Sell".into())),
    );

    for (at, words) in labels.into_iter().filter(|(_, words)| !words.is_empty()) {
        let below = viewport.to_pixel(at) + vec2(0.0, LABEL_DROP * layout.scale);
        let place = panels.labels.tag(&layout, below, &words, color);
        top.line(at, viewport.to_field(place), pixel, color.with_alpha(0.6));
    }
}

/// The turret of its kind in its place, whoever built it.
fn twin<'a>(progress: &'a BattleProgress, placed: &PlacedTurret) -> Option<&'a PlacedTurret> {
    const NEAR: f32 = 8.0;
    let (kind, at) = (&placed.placement.kind, placed.placement.at);
    progress
        .turrets
        .iter()
        .find(|it| it.placement.kind == *kind && it.placement.at.distance(at) < NEAR)
}

fn aim(placed: &PlacedTurret) -> (f32, f32) {
    (angle::positive(placed.placement.facing), placed.placement.sweep)
}

fn describe_change(level: &Level, old: Option<&PlacedTurret>, new: &PlacedTurret) -> String {
    let priority = old.map(|old| old.placement.priority).unwrap_or_default();
    let lenses = new.lenses(level).into_iter();
    let lenses =
        lenses.filter(|lens| old.is_none_or(|old| !old.placement.lenses.contains(&lens.name)));
    let parts = [
        new.kind(level).filter(|_| old.is_none()).map(|kind| kind.title.clone()),
        old.filter(|old| aim(old) != aim(new)).map(|_| "Aim".into()),
        new.upgrade.clone().filter(|_| old.is_none_or(|old| old.upgrade.is_none())),
        (new.placement.priority != priority).then(|| format!("{:?}", new.placement.priority)),
    ];
    let parts = parts.into_iter().flatten().chain(lenses.map(|lens| lens.title.clone()));
    Vec::from_iter(parts.map(|part| words::elide(&part, 16))).join(" · ")
}
