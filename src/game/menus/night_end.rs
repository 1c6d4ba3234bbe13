//! The results menu at the end of a night: the score, the keeper and charms, a picture of the
//! defence, and each turret's damage.

use std::cmp::Reverse;

use bevy::{prelude::*, window::RequestRedraw};

use super::night_picture::{RESULTS_NODE, SaveNightPicture};

use crate::{
    game::{
        core::{
            FrameSystems, Layout, Menu, Navigate, Screen, theme,
            words::{self, elide},
        },
        input::Action,
        paint::{Lighting, Picture, Studio},
        save::{Leaderboard, SaveStore},
        session::{Clock, ConcedeNight, ContinueAfterDawn, CurrentBattle, Session},
        ui::{Element, Icon, Panels, column, explain, row, text, title, widgets::*},
        view::level_picture::{Framing, build_level_picture},
    },
    job::{Job, Jobs},
    night::Night,
    sim::{
        core::{Offer, Phase},
        orders::PlacedTurret,
        troop::ActiveEffects,
    },
};

/// Maximum size of the defence's picture, in UI pixels. It is drawn at twice this resolution.
const MAX_PICTURE_SIZE: Vec2 = vec2(490.0, 280.0);
/// Progress of the dawn, from 0 to 1, at which the results open after a win.
const RESULTS_DAWN_PROGRESS: f32 = 0.7;
/// Maximum number of turrets that are numbered in the picture or listed by damage.
const MAX_TURRETS: usize = 60;

pub(super) fn plugin(app: &mut App) {
    let systems = (
        open_night_end.in_set(FrameSystems::React).run_if(in_state(Screen::Play)),
        describe_night_end.in_set(FrameSystems::Draw).run_if(in_state(Menu::NightEnd)),
    );
    app.add_systems(OnEnter(Menu::NightEnd), start_defence_picture)
        .add_observer(close_after_choice.run_if(in_state(Menu::NightEnd)))
        .add_observer(close_on_continue.run_if(in_state(Menu::NightEnd)))
        .add_systems(Update, systems);
}

/// The picture of the player's final defence, which is drawn in the background.
#[derive(Resource)]
enum DefencePicture {
    Drawing(Job<Picture>),
    Ready(Handle<Image>),
}

/// Opens the results menu once when a night ends: immediately after a loss, or at sunrise after a
/// win.
fn open_night_end(
    mut commands: Commands,
    battle: CurrentBattle,
    lighting: Res<Lighting>,
    clock: Res<Clock>,
    mut has_opened: Local<bool>,
) {
    let is_over = battle.night.as_ref().is_some_and(|night| night.is_over(*battle.phase));
    let is_due = is_over
        && !clock.is_manually_stepped
        && (*battle.phase == Phase::Lost || lighting.dawn >= RESULTS_DAWN_PROGRESS);
    if is_due && !*has_opened {
        commands.trigger(Action::Go(Navigate::OpenMenu(Menu::NightEnd)));
    }
    *has_opened = is_due;
}

/// Closes the results menu when the player chooses to play on after dawn.
fn close_on_continue(_: On<ContinueAfterDawn>, mut navigate: MessageWriter<Navigate>) {
    navigate.write(Navigate::CloseMenus);
}

/// Closes the results menu on a restart, and concedes the night if the player leaves for a new one.
fn close_after_choice(action: On<Action>, mut commands: Commands) {
    match *action {
        Action::Restart => {
            commands.write_message(Navigate::CloseMenus);
        }
        // Choosing a new night gives up the chance to continue this one.
        Action::Go(Navigate::Nights) => commands.trigger(ConcedeNight),
        _ => {}
    }
}

/// Returns the largest size, in UI pixels, that fits `MAX_PICTURE_SIZE` and has the aspect ratio of
/// `field`.
fn picture_size(field: Vec2) -> Vec2 {
    (field * (MAX_PICTURE_SIZE / field).min_element()).round().max(Vec2::ONE)
}

/// Starts drawing the `DefencePicture` in the background.
fn start_defence_picture(mut commands: Commands, battle: CurrentBattle, jobs: Res<Jobs>) {
    let (level, progress) = (battle.battlefield.level.clone(), battle.progress.clone());
    let size = 2.0 * picture_size(level.map.size);
    let job = jobs.spawn(move |_| build_level_picture(level, &progress, size, Framing::Whole));
    commands.insert_resource(DefencePicture::Drawing(job));
}

/// Builds the night's results menu, and collects the defence's picture once it has been drawn.
fn describe_night_end(
    mut panels: ResMut<Panels>,
    mut picture: ResMut<DefencePicture>,
    mut images: ResMut<Assets<Image>>,
    mut studio: ResMut<Studio>,
    mut redraws: MessageWriter<RequestRedraw>,
    effects: Res<ActiveEffects>,
    battle: CurrentBattle,
    session: Res<Session>,
    save: Res<SaveStore>,
    layout: Res<Layout>,
) {
    if let DefencePicture::Drawing(job) = &mut *picture {
        redraws.write(RequestRedraw);
        if let Some(drawn) = job.collect() {
            *picture = DefencePicture::Ready(studio.request(drawn, &mut images));
        }
    }
    let back = menu_item("The field", Navigate::CloseMenu);
    // The level may have been edited while the menu was open, so that it is no longer a night.
    let Some(night) = &battle.night else {
        return panels.menu = Some(modal(Menu::NightEnd, dialog_box().with(back)));
    };
    let (level, progress, is_won) =
        (&battle.battlefield.level, &battle.progress, *battle.phase == Phase::Won);
    let (headline, color) = match (is_won, night.continues_after_dawn) {
        (true, false) => ("Dawn".into(), theme::SIGHT),
        (true, true) => ("You held every wave".into(), theme::SIGHT),
        (false, _) => (format!("The line broke in wave {}", progress.wave + 1), theme::ENEMY),
    };
    let score = Night::score(&battle.battlefield.scenario, &battle.history, progress);
    let header = space_between(
        title(headline, 38.0).color(color),
        title(words::plural(score, "point"), 38.0),
    );
    let keeper = Icon::from(&*night.keeper).sized(56.0, 56.0);
    let header = row().no_shrink().gap(12.0).with(keeper).with(header.grow());
    let subtitle = format!(
        "{} on {}, rank {}, seed {}",
        elide(&night.keeper.title, 20),
        elide(&level.name, 30),
        night.rank,
        night.seed
    );
    let best_score_note = describe_best_score(night, score, &battle, &session, &save);

    let scale = if layout.is_short() { 0.55 } else { 1.0 };
    let body = row()
        .no_shrink()
        .gap(16.0)
        .align(AlignItems::Start)
        .with(defence_picture(&picture, scale, &battle))
        .with(damage_chart(night, &battle).grow().height(scale * MAX_PICTURE_SIZE.y));

    let buttons = [
        night
            .can_continue_after_dawn(*battle.phase)
            .then(|| menu_item_with_note("Go on", "until it breaks", ContinueAfterDawn)),
        Some(menu_item("New night", Navigate::Nights).highlighted(true)),
        Some(menu_item_with_note("Again", "same seed", Action::Restart)),
        Some(menu_item("Save picture", SaveNightPicture)),
        Some(back),
    ];
    let results = column()
        .named(RESULTS_NODE)
        .no_shrink()
        .gap(8.0)
        .with(header)
        .with(space_between(text(subtitle).dim(), text(best_score_note).color(theme::SIGHT)))
        .with(body)
        .with(charm_row(&battle, &effects, scale))
        .with(text(describe_losses_and_picks(&battle)).small().dim().wrap().no_shrink());
    let sheet = dialog_box().width(900.0).scrolling().with(results).with(
        row().no_shrink().gap(6.0).with_all(buttons.into_iter().flatten().map(Element::grow)),
    );
    panels.menu = Some(modal(Menu::NightEnd, sheet));
}

/// Returns the note that compares `score` with the player's best, and names any newly unlocked
/// rank.
fn describe_best_score(
    night: &Night,
    score: u64,
    battle: &CurrentBattle,
    session: &Session,
    save: &SaveStore,
) -> String {
    let (board, keeper) =
        (Leaderboard::for_map(&session.key, battle.origin.was_changed), &night.keeper.name);
    let best = if night.has_format_2_tables {
        save.draft_scores.best(&board, night.rank)
    } else {
        save.best_score(keeper, &board, night.rank)
    };
    let note = match best.map(|best| best.score) {
        _ if !battle.origin.earns_medals() => return "This score is not kept".into(),
        Some(best) if best > score => format!("Your best here is {}", words::format_count(best)),
        _ => "Your best here".into(),
    };
    let has_unlocked_next_rank =
        *battle.phase == Phase::Won && save.highest_unlocked_rank(keeper) == night.rank + 1;
    if has_unlocked_next_rank { format!("{note}. Rank {} is open", night.rank + 1) } else { note }
}

/// Returns a summary of the lives lost in each wave and the offers other than charms that were
/// taken.
fn describe_losses_and_picks(battle: &CurrentBattle) -> String {
    let scenario = &battle.battlefield.scenario;
    let snapshots =
        battle.history.wave_starts().map(|start| &start.progress).chain([&*battle.progress]);
    let snapshots = Vec::from_iter(snapshots);
    let losses = snapshots.windows(2).filter_map(|pair| {
        // A leak may cost more lives than were left, so this counts those that were there to lose.
        let wave = pair[0].wave;
        let total_lives = scenario.supplies(&pair[0].picks).lives?;
        let [before, after] =
            [pair[0], pair[1]].map(|snapshot| total_lives.saturating_sub(snapshot.lives_lost));
        (after < before).then(|| format!("{} in wave {}", before - after, wave + 1))
    });
    let picks = scenario
        .picked_offers(&battle.progress.picks)
        .filter(|(_, offer)| !matches!(offer, Offer::Charm(_)))
        .map(|(_, offer)| words::capitalised(&offer.name()));
    let join_or = |items: Vec<String>, none: &str| {
        if items.is_empty() { none.into() } else { elide(&items.join(", "), 200) }
    };
    format!(
        "Lives lost: {}. Also bought: {}.",
        join_or(losses.collect(), "none"),
        join_or(picks.collect(), "nothing")
    )
}

/// Builds a row with each of the player's charms, and what it earned.
fn charm_row(battle: &CurrentBattle, effects: &ActiveEffects, scale: f32) -> Element {
    let scenario = &battle.battlefield.scenario;
    let charms = scenario.charms(&battle.progress.picks);
    let entries = charms.iter().map(|charm| {
        let earned = explain::earnings(&effects.record_of_charm(scenario, &charm.name))
            .map_or("No damage of its own".into(), |earned| words::capitalised(&earned));
        let entry = column()
            .grow()
            .clip()
            .centred()
            .with(Icon::from(&**charm).sized(72.0 * scale, 72.0 * scale));
        let name =
            explain::charm_name(charm, battle.progress.charm_upgrades(scenario, &charm.name));
        entry.with(text(name).bold()).with(text(earned).small().dim()).tip(explain::charm(charm))
    });
    row().no_shrink().gap(6.0).with_all(entries)
}

/// Builds the picture of the defence, with each turret's number beside it. The frame is empty until
/// the picture is ready.
fn defence_picture(picture: &DefencePicture, scale: f32, battle: &CurrentBattle) -> Element {
    let field = battle.battlefield.level.map.size;
    let size = scale * picture_size(field);
    let frame = row().no_shrink().size(size.x, size.y).rounded(8.0).fill(theme::GROUND).clip();
    let DefencePicture::Ready(image) = picture else { return frame };
    let number_label = |(turret, number): (&PlacedTurret, u32)| {
        let at = size * turret.placement.at / field;
        let label =
            row().pad(3.0, 0.0).rounded(4.0).fill(theme::BACKDROP.with_alpha(0.8)).absolute();
        let label = label.with(text(number.to_string()).small().bold());
        label.style(|node| (node.left, node.bottom) = (px(at.x + 4.0), px(at.y + 2.0)))
    };
    let number_labels = battle.progress.turrets.iter().zip(1..).take(MAX_TURRETS).map(number_label);
    frame
        .with(Icon::Image(image.clone()).sized(size.x, size.y).rounded(8.0))
        .with_all(number_labels)
}

/// Builds the bar chart of damage by turret, highest first, with one last row for all sold turrets.
fn damage_chart(night: &Night, battle: &CurrentBattle) -> Element {
    let (scenario, mut dealt) = (&battle.battlefield.scenario, night.damage_by_turret());
    let built = battle.progress.turrets.iter().zip(1..).filter_map(|(turret, number)| {
        let name = format!("{} {number}", elide(&turret.kind(scenario)?.title, 10));
        Some((name, dealt.remove(&turret.id).unwrap_or_default()))
    });
    let mut lines = Vec::from_iter(built);
    lines.sort_by_key(|&(_, damage)| Reverse(damage));
    lines.truncate(MAX_TURRETS);
    lines.extend(
        dealt.into_values().reduce(u64::saturating_add).map(|sum| ("Sold turrets".into(), sum)),
    );
    let max_damage = lines.iter().map(|&(_, damage)| damage).fold(1, u64::max);
    let line = |(name, damage): (String, u64)| {
        let bar = row().grow().with(progress_bar(damage as f32 / max_damage as f32, theme::SIGHT));
        let amount = row()
            .no_shrink()
            .width(52.0)
            .justify(JustifyContent::End)
            .with(text(words::format_count(damage)));
        row()
            .no_shrink()
            .gap(6.0)
            .with(row().no_shrink().width(80.0).clip().with(text(name)))
            .with(bar)
            .with(amount)
            .small()
    };
    column().scrolling().with(heading("Damage by turret")).with_all(lines.into_iter().map(line))
}
