//! The top bar: the level, its counters, and the clock.

use bevy::prelude::*;

use crate::{
    game::{
        core::{
            Layout, theme,
            words::{self, elide},
        },
        input::Action,
        session::{Clock, SPEEDS, Session},
        ui::{Panels, column, key_hint, row, text, widgets::*},
    },
    sim::{
        core::{Battlefield, Phase},
        orders::BattleProgress,
    },
};

/// In fewer UI pixels than this, each counter goes under its name.
const ONE_LINE: f32 = 1270.0;

pub(super) fn describe_top_bar(
    mut panels: ResMut<Panels>,
    battlefield: Res<Battlefield>,
    progress: Res<BattleProgress>,
    phase: Res<Phase>,
    session: Res<Session>,
    clock: Res<Clock>,
    layout: Res<Layout>,
) {
    let (level, is_narrow) = (&battlefield.level, layout.is_narrow());
    let stem = session.file.stem();
    let number = words::level_number(&stem).map(|number| text(number).font(15.0).bold().quiet());
    let name = row()
        .grow()
        .clip()
        .gap(8.0)
        .all(number)
        .with(text(elide(&level.name, 40)).font(17.0).bold());

    let counter = |label: &str, value: String, color| {
        let (label, value) = (heading(label), text(value).bold().color(color));
        match layout.size.x < ONE_LINE {
            true => column().fixed().centred().with(label.font(9.0)).with(value.font(15.0)),
            false => row().fixed().gap(7.0).with(label).with(value.font(17.0)),
        }
    };
    let has_money = !level.shop.is_empty()
        || level.barricades > 0
        || progress.credits(level) > 0
        || progress.spent > 0;
    let counters = [
        progress.lives(level).map(|lives| counter("Lives", words::count(lives), theme::ENEMY)),
        has_money.then(|| counter("Credits", words::count(progress.credits(level)), theme::SIGHT)),
        level.par.filter(|&par| par > 0).map(|par| {
            let spent = progress.peak_spent.max(progress.spent);
            let color = if spent > par.into() { theme::QUIET } else { theme::TEXT };
            counter("Par", format!("{}/{}", words::count(spent), words::count(par.into())), color)
        }),
        Some(counter(
            "Wave",
            format!("{}/{}", (progress.wave + 1).min(level.waves.len()), level.waves.len()),
            theme::TEXT,
        )),
        Some(counter("Kills", words::count(progress.tally.killed), theme::TEXT)),
        Some(counter(
            "Leaks",
            words::count(progress.tally.leaked.saturating_sub(progress.tally.let_pass)),
            theme::TEXT,
        )),
    ];

    let pause =
        button(if clock.is_paused { "Resume" } else { "Pause" }, Action::TogglePause).width(112.0);
    let speeds: Vec<_> = match is_narrow {
        true => vec![button(format!("{}×", clock.speed), Action::NextSpeed).width(60.0)],
        false => {
            let choice = |speed| {
                button(format!("{speed}×"), Action::SetSpeed(speed))
                    .width(38.0)
                    .pad(0.0, 0.0)
                    .lit(clock.speed == speed)
            };
            SPEEDS
                .into_iter()
                .map(choice)
                .chain([key_hint(Action::NextSpeed).width(14.0)])
                .collect()
        }
    };

    let controls = row()
        .fixed()
        .gap(4.0)
        .with(pause.ready(*phase == Phase::Running).lit(clock.is_paused))
        .all(speeds)
        .with(menu_button());
    let counters =
        row().fixed().gap(if is_narrow { 14.0 } else { 18.0 }).all(counters.into_iter().flatten());
    panels.top = Some(
        row()
            .pad(12.0, 0.0)
            .gap(if is_narrow { 14.0 } else { 22.0 })
            .with(name)
            .with(counters)
            .with(controls),
    );
}
