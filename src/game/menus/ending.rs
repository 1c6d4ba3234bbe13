//! The campaign's ending screen: the sun rises over the field, and then the player's totals appear.

use bevy::prelude::*;

use crate::{
    game::{
        core::{Files, FrameSystems, Menu, Navigate, Screen, theme, words},
        paint::Lighting,
        save::{SaveStore, level_key},
        session::{CurrentBattle, Session},
        ui::{Element, Panels, column, row, text, title, widgets::*},
    },
    level::TICKS_PER_SECOND,
    sim::core::PhaseChanged,
};

/// Progress of the dawn, from 0 to 1, at which the epilogue appears.
const EPILOGUE_DAWN_PROGRESS: f32 = 0.3;
/// Progress of the dawn, from 0 to 1, at which the totals appear.
const TOTALS_DAWN_PROGRESS: f32 = 0.9;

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
struct CampaignTotals(Vec<(&'static str, String)>);

/// Computes `CampaignTotals` from the save, for the campaign or pack that the current level belongs
/// to.
fn sum_totals(
    mut commands: Commands,
    files: Res<Files>,
    save: Res<SaveStore>,
    session: Res<Session>,
) {
    let series = files.series_of(&session.file);
    let levels = if series.is_empty() { std::slice::from_ref(&session.file) } else { &series };
    let keys = Vec::from_iter(levels.iter().map(|file| level_key(&files, file)));
    let best_medals = |key: &String| save.medals_in(key, false).max(save.medals_in(key, true));
    let medals = Vec::from_iter(keys.iter().map(|key| usize::from(best_medals(key))));
    let levels_with_medals = |min_medals| {
        format!("{} of {}", medals.iter().filter(|&&count| count >= min_medals).count(), keys.len())
    };
    let wins = keys.iter().filter_map(|key| save.wins.get(key));
    let sum = |statistic: fn(&_) -> u64| wins.clone().map(statistic).fold(0, u64::saturating_add);
    let minutes = sum(|win| win.ticks) / (60 * TICKS_PER_SECOND as u64);
    commands.insert_resource(CampaignTotals(vec![
        ("Medals", format!("{} of {}", medals.iter().sum::<usize>(), 3 * keys.len())),
        ("Levels won", levels_with_medals(1)),
        ("With no life lost", levels_with_medals(2)),
        ("And within par", levels_with_medals(3)),
        ("Troops stopped", words::format_count(sum(|win| win.killed))),
        ("Lives lost", words::format_count(sum(|win| win.lives_lost))),
        ("Credits spent", words::format_count(sum(|win| win.spent))),
        ("Time under attack", words::plural(minutes, "minute")),
    ]));
}

/// Builds the ending screen, revealing the epilogue and then the totals as the dawn advances.
fn describe_ending(
    mut panels: ResMut<Panels>,
    totals: Res<CampaignTotals>,
    lighting: Res<Lighting>,
    battle: CurrentBattle,
) {
    let level = &battle.battlefield.level;
    let epilogue = dialog_box()
        .with(title("Morning", 42.0).color(theme::SIGHT))
        .with(text(words::elide(&level.epilogue, 400)).font_size(16.0).wrap());
    let cards = [
        (lighting.dawn >= EPILOGUE_DAWN_PROGRESS).then_some(epilogue.no_shrink()),
        (lighting.dawn >= TOTALS_DAWN_PROGRESS)
            .then(|| totals_sheet(&totals, battle.progress.medals(level))),
    ];
    let cards = column().width(380.0).gap(12.0).with_all(cards.into_iter().flatten());
    let page = row().key(Screen::Ending).pad(40.0, 28.0).align(AlignItems::Stretch);
    panels.menu = Some(page.with(cards));
}

/// Builds the sheet of totals and navigation buttons. `earned` is the number of medals won in this
/// level.
fn totals_sheet(totals: &CampaignTotals, earned: u8) -> Element {
    let earned_medals = medals(earned, 22.0);
    dialog_box()
        .scrolling()
        .with(space_between(text("This level").dim(), earned_medals.tip(medals_tip())))
        .with_all(totals.0.iter().map(|(name, value)| fact_row(*name, value)))
        .with(
            menu_item_with_note("Nights", "they will be back", Navigate::Nights).highlighted(true),
        )
        .with(menu_item("Levels", Navigate::Levels))
        .with(menu_item("Back to the field", Navigate::Play))
}
