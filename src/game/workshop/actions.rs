//! What the workshop's keys and buttons do.

use bevy::prelude::*;

use super::{
    draft::Workshop,
    edits::{Editor, Tool},
    state::Dots,
    things::{EditHandle, Thing},
};
use crate::{
    game::{
        core::{Menu, Navigate, Screen},
        input::{Action, Cursor},
    },
    level::{Material, text::Source},
    sim::core::Phase,
};

const GRIDS: [f32; 5] = [1.0, 5.0, 10.0, 20.0, 50.0];

pub(super) fn plugin(app: &mut App) {
    app.add_observer(follow_action.run_if(in_state(Screen::Workshop)));
}

fn follow_action(
    action: On<Action>,
    mut workshop: Workshop,
    cursor: Res<Cursor>,
    phase: Res<Phase>,
) {
    let state = &mut *workshop.state;
    let toggle =
        |dots: &mut Option<Dots>, which| *dots = Some(which).filter(|&which| *dots != Some(which));
    match *action {
        Action::Cancel => cancel(&mut workshop, *phase),
        _ if state.drag.is_some() => {}
        Action::PickTool(index) => state.tool = Tool::ALL.get(index).copied().unwrap_or(state.tool),
        Action::NextSnap => {
            state.grid = GRIDS.into_iter().find(|&grid| grid > state.grid).unwrap_or(GRIDS[0])
        }
        Action::ToggleSight => toggle(&mut state.dots, Dots::Sight),
        Action::ToggleSides => toggle(&mut state.dots, Dots::Sides),
        Action::ToggleRays => state.shows_rays ^= true,
        Action::UnpinProbe => state.probe = None,
        Action::NextKind if state.tool == Tool::Troop => state.troop += 1,
        Action::NextKind if state.tool == Tool::Wall => {
            state.material = Material::ALL[(state.material as usize + 1) % Material::ALL.len()]
        }
        Action::NextWave => {
            state.wave = (state.wave + 1) % state.wave_count.max(1);
            workshop.show_draft();
        }
        Action::TryLevel => workshop.try_level(),
        Action::UndoEdit => workshop.step_history(true),
        Action::RedoEdit => workshop.step_history(false),
        Action::NextKind
            if !matches!(state.selected, Some(EditHandle { thing: Thing::Turret(_), .. })) => {}
        Action::Nudge(_) | Action::Delete if state.selected.is_none() => {}
        Action::RenameLevel(_) | Action::NextKind | Action::Nudge(_) | Action::Delete => {
            let Some(draft) =
                state.editor(&cursor).and_then(|editor| edit(&action, &editor, state.selected))
            else {
                return workshop.refuse_edit();
            };
            state.selected.take_if(|_| *action == Action::Delete);
            workshop.commit(workshop.state.draft.clone(), draft);
        }
        _ => {}
    }
}

/// The text after `action`, if that is one which edits it.
fn edit(action: &Action, editor: &Editor, selected: Option<EditHandle>) -> Option<Source> {
    match (action, selected) {
        (Action::RenameLevel(name), _) => editor.rename(name),
        (Action::NextKind, Some(handle)) => editor.next_kind(handle.thing),
        (Action::Nudge(way), Some(handle)) => editor.nudge(handle, way.as_vec2()),
        (Action::Delete, Some(handle)) => editor.delete(handle),
        _ => None,
    }
}

fn cancel(workshop: &mut Workshop, phase: Phase) {
    if let Some(drag) = workshop.state.drag.take() {
        workshop.preview(drag.before.text);
    } else if phase == Phase::Running {
        workshop.show_draft();
    } else if workshop.state.tool != Tool::Select {
        workshop.state.tool = Tool::Select;
    } else {
        workshop.navigate.write(Navigate::OpenMenu(Menu::Pause));
    }
}
