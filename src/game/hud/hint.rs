//! One line of advice under the field.

use bevy::prelude::*;

use crate::{
    game::{
        clock::Clock,
        play::{Hand, Tool},
        ui::{Layout, Ui, row, text},
        words::elide,
    },
    sim::{Phase, Stage, Standing, inquest::Inquest, script::Script},
};

pub(super) fn describe(
    mut ui: ResMut<Ui>,
    (stage, standing, phase, inquest): (
        Res<Stage>,
        Res<Standing>,
        Res<Phase>,
        Option<Res<Inquest>>,
    ),
    (hand, clock, layout, script): (Res<Hand>, Res<Clock>, Res<Layout>, Option<Res<Script>>),
) {
    let level = &stage.level;
    let hint = level.waves.get(standing.wave).map_or("", |wave| &wave.hint);
    let has_leaked = inquest.is_some_and(|inquest| !inquest.causes.is_empty());
    let hint = match (&hand.tool, *phase) {
        (Some(Tool::Turret(_)), _) if level.map.terraces.is_empty() => {
            "Press anywhere free, and drag to face it. The wheel sets its sweep. Esc cancels."
        }
        (Some(Tool::Turret(_)), _) => {
            "Press on a terrace, and drag to face it. The wheel sets its sweep. Esc cancels."
        }
        (Some(Tool::Barricade), _) => {
            "Press where its middle goes, and drag to turn it. Esc cancels."
        }
        (None, Phase::Running) if clock.is_paused && script.is_none() => {
            "Paused. You can still build and aim."
        }
        (None, Phase::Won | Phase::Lost) if has_leaked => {
            "Each trail is bright where its main cause held."
        }
        _ if !hint.is_empty() => hint,
        _ if !level.brief.is_empty() => &level.brief,
        (None, Phase::Waiting) => {
            "Routes are solid where always watched, dashed where swept, and dotted where never seen."
        }
        (None, _) => "",
    };
    // About how many characters fit on a line at the usual size. More go on two smaller lines.
    let fits = (layout.field.width() / layout.scale / 6.9) as usize;
    let words = if hint.chars().count() <= fits {
        text(hint).font(13.5)
    } else {
        text(elide(hint, fits * 2)).font(11.0).wrap()
    };
    ui.hint = Some(row().centred().pad(8.0, 0.0).with(words));
}
