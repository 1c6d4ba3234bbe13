//! The panel at the end of a battle. It leaves the field in view, for the leak report.

use bevy::prelude::*;

use crate::{
    game::{
        Files,
        play::commands,
        screens,
        session::{self, Session},
        theme,
        ui::{Icon, Ui, column, row, text, widgets::*},
        words,
    },
    sim::{Phase, Stage, Standing, history::History},
};

pub(super) fn describe(
    mut ui: ResMut<Ui>,
    (stage, standing, phase, history): (Res<Stage>, Res<Standing>, Res<Phase>, Res<History>),
    (session, files): (Res<Session>, Res<Files>),
    mut has_next: Local<bool>,
) {
    let level = &stage.level;
    if phase.is_changed() && *phase == Phase::Won {
        *has_next = screens::level_after(&files, &session, &history).is_some();
    }
    let restart = tall_button("Restart", "R", session::restart).width(92.0);
    let rewind = tall_button("Rewind", "Backspace", commands::rewind).width(92.0);
    let panel = match *phase {
        Phase::Waiting | Phase::Running => return,
        Phase::Lost => {
            let buttons = row()
                .gap(6.0)
                .with(rewind.lit(true))
                .with(restart)
                .with(tall_button("Levels", "", screens::levels::open).width(92.0));
            let advice =
                format!("The last life went in wave {}. The trails say why.", standing.wave + 1);
            sheet()
                .with(text("Overrun").font(24.0).bold().color(theme::ENEMY))
                .with(text(advice).quiet())
                .with(buttons.align(AlignItems::Stretch))
        }
        Phase::Won if !history.can_rewind() => return,
        Phase::Won => {
            let (spent, earned) = (words::count(standing.peak_spent), standing.medals(level));
            let terms = [
                ("Held", words::several(level.waves.len() as u64, "wave")),
                ("No leaks", format!("lives lost: {}", words::count(standing.lives_lost))),
                (
                    "And within par",
                    level.par.map_or(format!("spent {spent}"), |par| {
                        format!("spent {spent}, par {}", words::count(par.into()))
                    }),
                ),
            ];
            let medal = |((name, detail), nth): ((&str, String), u8)| {
                let name =
                    text(name).bold().color(if nth < earned { theme::TEXT } else { theme::QUIET });
                column()
                    .centred()
                    .width(122.0)
                    .gap(2.0)
                    .with(Icon::Medal(nth < earned).sized(40.0, 40.0))
                    .with(name)
                    .with(text(detail).font(11.0).quiet())
            };
            let onward = tall_button(
                if *has_next { "Next level" } else { "Levels" },
                "Enter",
                screens::next_level,
            )
            .width(120.0)
            .lit(true);
            let title = text("The line held").font(24.0).bold().color(theme::SIGHT);
            sheet()
                .with(title)
                .with(row().all(terms.into_iter().zip(0..).map(medal)))
                .all((!session.earns_medals(&history)).then(|| {
                    text("These are not kept: it was a replay, or begun at a later wave.")
                        .font(12.0)
                        .quiet()
                }))
                .with(row().gap(6.0).with(onward).with(rewind).with(restart))
        }
    };
    ui.banners.push(panel.align(AlignItems::Center).gap(12.0));
}
