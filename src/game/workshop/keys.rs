//! What each of the workshop's keys does.

use bevy::{clipboard::Clipboard, prelude::*};
use strum::VariantArray;

use super::{
    draft::Workshop,
    edits::Flip,
    selection::Selection,
    tools::Tool,
    view::{DotOverlay, Page},
};
use crate::{
    game::{
        core::{Menu, Navigate, Screen},
        input::Action,
    },
    sim::core::Phase,
};

/// The grid steps that the Snap button cycles through, in field units.
const GRID_STEPS: [f32; 5] = [1.0, 5.0, 10.0, 20.0, 50.0];
/// The settings that the Symmetry button cycles through.
const SYMMETRIES: [Option<Flip>; 4] =
    [None, Some(Flip::LeftRight), Some(Flip::TopBottom), Some(Flip::HalfTurn)];

pub(super) fn plugin(app: &mut App) {
    app.add_observer(handle_action.run_if(in_state(Screen::Workshop)));
}

/// Returns the item of `all` that follows `current`, wrapping round at the end.
fn next_in_cycle<T: Copy + PartialEq>(all: &[T], current: T) -> T {
    all[all.iter().position(|&item| item == current).map_or(0, |index| (index + 1) % all.len())]
}

/// Handles a key or button action in the workshop. Only Cancel works during a drag.
fn handle_action(
    action: On<Action>,
    mut workshop: Workshop,
    mut clipboard: ResMut<Clipboard>,
    phase: Res<Phase>,
) {
    let Workshop { document, tools, view, .. } = &mut workshop;
    let is_sketching = !tools.sketch.is_empty();
    match *action {
        Action::Cancel => cancel(&mut workshop, *phase),
        _ if tools.is_dragging() => {}
        Action::TryLevel if is_sketching => workshop.finish_sketch(),
        Action::Delete | Action::UndoEdit if is_sketching => drop(tools.sketch.pop()),

        Action::PickTool(index) if let Some(&tool) = Tool::VARIANTS.get(index) => {
            workshop.show_page(Page::Map);
            workshop.tools.select_tool(tool, &workshop.document.last_valid_level);
        }
        Action::NextKind if tools.tool != Tool::Select => tools.kind_index += 1,
        Action::NextSnap => tools.grid_step = next_in_cycle(&GRID_STEPS, tools.grid_step),
        Action::NextSymmetry => tools.symmetry = next_in_cycle(&SYMMETRIES, tools.symmetry),
        Action::NextPage => workshop.show_page(next_in_cycle(Page::VARIANTS, workshop.view.page)),
        Action::ToggleSight => view.toggle_dot_overlay(DotOverlay::Sight),
        Action::ToggleSides => view.toggle_dot_overlay(DotOverlay::Sides),
        Action::ToggleRays => view.shows_rays ^= true,
        Action::UnpinProbe => view.pinned_probe = None,
        Action::StepLesson(step) => workshop.step_lesson(step),
        Action::NextWave => {
            workshop.select_wave((workshop.view.wave + 1) % workshop.document.wave_count.max(1))
        }
        Action::TryLevel if document.wave_count == 0 => workshop.show_page(Page::Waves),
        Action::TryLevel => workshop.try_level(),
        Action::UndoEdit => workshop.step_history(true),
        Action::RedoEdit => workshop.step_history(false),

        Action::Paste => workshop.paste(&mut clipboard),
        _ if view.page == Page::Waves => workshop.apply_action_to_waves(&action, &mut clipboard),
        _ => workshop.apply_action_to_things(&action, &mut clipboard),
    }
}

/// Cancels the first of these that is active: a drag, an open list of choices, a sketch (which is
/// finished), dropped troops, the tool, the selection. If none is, opens the pause menu.
fn cancel(workshop: &mut Workshop, phase: Phase) {
    let Workshop { tools, view, .. } = workshop;
    if tools.drag.is_some() {
        workshop.cancel_drag();
    } else if tools.timeline_drag.is_some() {
        // A timeline drag cannot be cancelled. It ends when the pointer is released.
    } else if view.open_dropdown.is_some() {
        view.open_dropdown = None;
    } else if !tools.sketch.is_empty() {
        workshop.finish_sketch();
    } else if phase == Phase::Running {
        workshop.show_draft();
    } else if tools.tool != Tool::Select {
        tools.tool = Tool::Select;
    } else if !tools.selection.things.is_empty() {
        tools.selection = Selection::default();
    } else {
        workshop.navigate.write(Navigate::OpenMenu(Menu::Pause));
    }
}
