//! The list of controls.

use bevy::prelude::*;

use crate::game::ui::{El, column, row, text, widgets::*};

const ORDERS: [(&str, &str); 10] = [
    ("Start a wave", "click the home turret, Space"),
    ("Select", "click a turret, Tab"),
    ("Face", "drag the cone or turret, ← →"),
    ("Set the sweep", "drag a bracket, wheel, ↑ ↓"),
    ("Aim freely", "hold Shift"),
    ("Build", "1–9, then press and drag"),
    ("Upgrade", "U, I"),
    ("Change target", "T"),
    ("Sell", "X, Delete"),
    ("Undo", "Ctrl+Z"),
];

const THE_REST: [(&str, &str); 10] = [
    ("Pause", "Space"),
    ("Speed", "F"),
    ("Rewind the wave", "Backspace"),
    ("Restart", "R"),
    ("Save as a plan", "Ctrl+S"),
    ("Workshop", "E"),
    ("Zoom, pan", "+ − or Ctrl+wheel, W A S D"),
    ("Mute, full screen", "M, F11"),
    ("Frame times", "F3"),
    ("Cancel, menu", "Esc"),
];

pub(super) fn describe() -> El {
    let list = |lines: [(&str, &str); 10]| {
        column().grow().gap(7.0).all(lines.map(|(action, input)| fact(action, input)))
    };
    let legend = "Routes are solid where always watched, dashed where swept and dotted where never seen. A troop is filled while it is seen, and ringed while it is marked.";
    super::menu_sheet("Controls", 720.0)
        .gap(14.0)
        .with(
            row()
                .fixed()
                .gap(36.0)
                .align(AlignItems::Start)
                .with(list(ORDERS))
                .with(list(THE_REST)),
        )
        .with(text(legend).quiet().wrap())
        .with(menu_item("Back", "Esc", super::back))
}
