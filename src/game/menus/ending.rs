//! The campaign's ending screen: the sun rises over the field, and then the player's totals appear.

use bevy::prelude::*;

use crate::{
    game::{
        core::{Files, FrameSystems, Menu, Navigate, Screen, theme, words},
        paint::Lighting,
        save::{SaveStore, level_key},
        session::{CurrentBattle, Session},
        ui::{Element, Panels, column, row, text, widgets::*},
    },
    level::TICKS_PER_SECOND,
    sim::core::PhaseChanged,
};

/// Progress of the dawn, from 0 to 1, at which the epilogue appears.
const EPILOGUE: f32 = 0.3;
/// Progress of the dawn, from 0 to 1, at which the totals appear.
const TOTALS: f32 = 0.9;

pub(super) fn plugin(app: &mut App) {
    let systems = (
        begin_ending.in_set(FrameSystems::React).run_if(in_state(Screen::Play)),
        describe_ending
            .in_set(FrameSystems::Draw)
            .run_if(in_state(Screen::Ending).and_then(in_state(Menu::None))),
    );
    app.add_systems(OnEnter(Screen::Ending), sum_totals).add_systems(Update, systems);
}

/// Goes to the ending screen when a level with an epilogue is won, in a battle that earns medals.
fn begin_ending(
    mut changes: MessageReader<PhaseChanged>,
    battle: CurrentBattle,
    mut navigate: MessageWriter<Navigate>,
) {
    let has_ending = !battle.battlefield.level.epilogue.is_empty() && battle.origin.earns_medals();
    if changes.read().last() == Some(&PhaseChanged::Won) && has_ending {
        navigate.write(Navigate::Ending);
    }
}

/// The player's statistics over the whole campaign or pack, as pairs of a label and a formatted
/// value.
#[derive(Resource)]
struct Totals(Vec<(&'static str, String)>);

/// Computes `Totals` from the save, for the campaign or pack that the current level belongs to.
fn sum_totals(
    mut commands: Commands,
    files: Res<Files>,
    save: Res<SaveStore>,
    session: Res<Session>,
) {
    let series = files.series_of(&session.file);
    let levels = if series.is_empty() { std::slice::from_ref(&session.file) } else { &series };
    let keys = Vec::from_iter(levels.iter().map(|file| level_key(&files, file)));
    let best = |key: &String| save.medals_in(key, false).max(save.medals_in(key, true));
    let medals = Vec::from_iter(keys.iter().map(|key| usize::from(best(key))));
    let with =
        |least| format!("{} of {}", medals.iter().filter(|&&it| it >= least).count(), keys.len());
    let wins = keys.iter().filter_map(|key| save.wins.get(key));
    let sum = |of: fn(&_) -> u64| wins.clone().map(of).fold(0, u64::saturating_add);
    let minutes = sum(|win| win.ticks) / (60 * TICKS_PER_SECOND as u64);
    commands.insert_resource(Totals(vec![
        ("Medals", format!("{} of {}", medals.iter().sum::<usize>(), 3 * keys.len())),
        ("Levels won", with(1)),
        ("With no life lost", with(2)),
        ("And within par", with(3)),
        ("Troops stopped", words::count(sum(|win| win.killed))),
        ("Lives lost", words::count(sum(|win| win.lives_lost))),
        ("Credits spent", words::count(sum(|win| win.spent))),
        ("Time under attack", words::plural(minutes, "minute")),
    ]));
}

/// Builds the ending screen, revealing the epilogue and then the totals as the dawn advances.
fn describe_ending(
    mut panels: ResMut<Panels>,
    totals: Res<Totals>,
    lighting: Res<Lighting>,
    battle: CurrentBattle,
) {
    let level = &battle.battlefield.level;
    let words = sheet()
        .with(text("Morning").font(28.0).bold().color(theme::SIGHT))
        .with(text(words::elide(&level.epilogue, 400)).font(16.0).wrap());
    let cards = [
        (lighting.dawn >= EPILOGUE).then_some(words.fixed()),
        (lighting.dawn >= TOTALS).then(|| totals_sheet(&totals, battle.progress.medals(level))),
    ];
    let cards = column().width(380.0).gap(12.0).all(cards.into_iter().flatten());
    let page = row().key(Screen::Ending).pad(40.0, 28.0).align(AlignItems::Stretch);
    panels.menu = Some(page.with(cards));
}

/// Builds the sheet of totals and navigation buttons. `earned` is the number of medals won in this
/// level.
fn totals_sheet(totals: &Totals, earned: u8) -> Element {
    let last = medals(earned, 22.0);
    sheet()
        .scrolling()
        .with(spread(text("This level").quiet(), last.tip(medals_tip())))
        .all(totals.0.iter().map(|(name, figure)| fact(*name, figure)))
        .with(noted_menu_item("Nights", "they will be back", Navigate::Nights).lit(true))
        .with(menu_item("Levels", Navigate::Levels))
        .with(menu_item("Back to the field", Navigate::Play))
}
