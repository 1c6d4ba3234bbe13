//! The panels at the end of a battle. A loss is told beside the field, so as to cover no evidence.

use bevy::prelude::*;

use crate::{
    game::{
        core::{Files, Navigate, theme, words},
        input::Action,
        session::{BattleKind, BattleOrigin, Session, level_after},
        ui::{Element, Icon, Panels, column, row, text, widgets::*},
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
    origin: Res<BattleOrigin>,
    files: Res<Files>,
    mut has_next: Local<bool>,
) {
    let level = &battlefield.level;
    if phase.is_changed() && *phase == Phase::Won {
        *has_next = level_after(&files, &session, &origin).is_some();
    }
    let restart = tall_button("Restart", Action::Restart).width(92.0);
    let rewind = tall_button("Rewind", Action::Rewind).width(92.0);
    let panel = match *phase {
        Phase::Waiting | Phase::Running | Phase::Lost => return,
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
                .all(caveat(&origin).map(|words| text(words).font(12.0).quiet()))
                .with(row().gap(6.0).with(onward).with(rewind).with(restart))
        }
    };
    panels.banners.push(panel.align(AlignItems::Center).gap(12.0));
}

fn caveat(origin: &BattleOrigin) -> Option<&'static str> {
    match origin.kind {
        BattleKind::Replay(_) => Some("These are not kept: it was a replay."),
        BattleKind::Trial => Some("These are not kept: it was a trial from the workshop."),
        BattleKind::Own if !origin.earns_medals() => {
            Some("These are not kept: it was begun at a later wave.")
        }
        BattleKind::Own => origin
            .was_changed
            .then_some("The level was changed, so these stand apart from the original's."),
    }
}

/// For the foot of the side panel.
pub(super) fn describe_loss(progress: &BattleProgress) -> Element {
    let others = [button("Restart", Action::Restart), button("Levels", Navigate::Levels)];
    foot()
        .with(text("Overrun").font(22.0).bold().color(theme::ENEMY))
        .with(text(format!("The last life went in wave {}.", progress.wave + 1)).quiet())
        .with(button("Rewind", Action::Rewind).height(36.0).lit(true))
        .with(row().gap(4.0).all(others.map(Element::grow)))
}
