//! The panel at the end of a battle. It leaves the field in view, for the leak report.

use bevy::prelude::*;

use crate::{
    game::{
        core::{Files, Navigate, theme, words},
        input::Action,
        session::{Session, level_after},
        ui::{Icon, Panels, column, row, text, widgets::*},
    },
    sim::{
        core::{Battlefield, Phase},
        orders::{BattleProgress, History},
    },
};

pub(super) fn describe_outcome(
    mut panels: ResMut<Panels>,
    battlefield: Res<Battlefield>,
    progress: Res<BattleProgress>,
    phase: Res<Phase>,
    history: Res<History>,
    session: Res<Session>,
    files: Res<Files>,
    mut has_next: Local<bool>,
) {
    let level = &battlefield.level;
    if phase.is_changed() && *phase == Phase::Won {
        *has_next = level_after(&files, &session, &history).is_some();
    }
    let restart = tall_button("Restart", Action::Restart).width(92.0);
    let rewind = tall_button("Rewind", Action::Rewind).width(92.0);
    let panel = match *phase {
        Phase::Waiting | Phase::Running => return,
        Phase::Lost => {
            let buttons = row()
                .gap(6.0)
                .with(rewind.lit(true))
                .with(restart)
                .with(tall_button("Levels", Navigate::Levels).width(92.0));
            let advice =
                format!("The last life went in wave {}. The trails say why.", progress.wave + 1);
            sheet()
                .with(text("Overrun").font(24.0).bold().color(theme::ENEMY))
                .with(text(advice).quiet())
                .with(buttons.align(AlignItems::Stretch))
        }
        Phase::Won if !history.can_rewind() => return,
        Phase::Won => {
            let (spent, earned) = (words::count(progress.peak_spent), progress.medals(level));
            let terms = [
                ("Held", words::several(level.waves.len() as u64, "wave")),
                ("No leaks", format!("lives lost: {}", words::count(progress.lives_lost))),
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
            let onward =
                tall_button(if *has_next { "Next level" } else { "Levels" }, Navigate::NextLevel)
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
    panels.banners.push(panel.align(AlignItems::Center).gap(12.0));
}
