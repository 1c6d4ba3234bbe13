//! Sends each of the workshop's keys and buttons to what it does.

use bevy::{clipboard::Clipboard, prelude::*};

use super::{
    draft::Workshop,
    selection::{Selection, Tool},
    state::Dots,
};
use crate::{
    game::{
        core::{Menu, Navigate, Screen},
        input::{Action, Flip, Page},
    },
    level::text::plain,
    sim::core::Phase,
};

const GRIDS: [f32; 5] = [1.0, 5.0, 10.0, 20.0, 50.0];
const SYMMETRIES: [Option<Flip>; 4] =
    [None, Some(Flip::LeftRight), Some(Flip::TopBottom), Some(Flip::HalfTurn)];

pub(super) fn plugin(app: &mut App) {
    app.add_observer(handle_action.run_if(in_state(Screen::Workshop)));
}

/// The one after `current`, going round.
fn next_of<T: Copy + PartialEq>(all: &[T], current: T) -> T {
    all[all.iter().position(|&it| it == current).map_or(0, |index| (index + 1) % all.len())]
}

fn handle_action(
    action: On<Action>,
    mut workshop: Workshop,
    mut clipboard: ResMut<Clipboard>,
    phase: Res<Phase>,
) {
    let state = &mut *workshop.state;
    let toggle =
        |dots: &mut Option<Dots>, which| *dots = Some(which).filter(|&which| *dots != Some(which));
    let is_sketching = !state.sketch.is_empty();
    match *action {
        Action::Cancel => cancel(&mut workshop, *phase),
        _ if state.drag.is_some() => {}
        Action::Wave(action) => workshop.handle_wave_action(action),
        _ if state.slide.is_some() => {}
        Action::TryLevel if is_sketching => workshop.finish_sketch(),
        Action::Delete | Action::UndoEdit if is_sketching => drop(state.sketch.pop()),

        Action::PickTool(index) if let Some(&tool) = Tool::ALL.get(index) => {
            workshop.show_page(Page::Map);
            workshop.state.take_tool(tool);
        }
        Action::PickKind(index) => state.variant = index,
        Action::NextKind if state.tool != Tool::Select => state.variant += 1,
        Action::NextSnap => state.grid = next_of(&GRIDS, state.grid),
        Action::NextSymmetry => state.symmetry = next_of(&SYMMETRIES, state.symmetry),
        Action::ShowPage(page) => workshop.show_page(page),
        Action::NextPage => workshop.show_page(next_of(&Page::ALL, workshop.state.page)),
        Action::ToggleSight => toggle(&mut state.dots, Dots::Sight),
        Action::ToggleSides => toggle(&mut state.dots, Dots::Sides),
        Action::ToggleRays => state.shows_rays ^= true,
        Action::UnpinProbe => state.probe = None,
        Action::StepLesson(step) => workshop.step_lesson(step),
        Action::ShowMistake => workshop.show_mistake(),
        Action::NextWave => {
            workshop.select_wave((workshop.state.wave + 1) % workshop.state.wave_count.max(1))
        }
        Action::TryLevel if state.wave_count == 0 => workshop.show_page(Page::Waves),
        Action::TryLevel => workshop.try_level(),
        Action::UndoEdit => workshop.step_history(true),
        Action::RedoEdit => workshop.step_history(false),

        Action::ToggleChoices(ref place) => {
            state.choosing = Some(place.clone()).filter(|it| state.choosing.as_ref() != Some(it))
        }
        Action::Patch(ref patch) => {
            state.choosing = None;
            workshop.edit(|editor| editor.patch(patch));
        }
        Action::RenameGate(index, ref name) => workshop.rename_gate(index, name.trim()),
        Action::Kind(ref action) => workshop.handle_kind_action(action),
        Action::Paste => workshop.paste(&mut clipboard),
        _ if state.page == Page::Waves => workshop.arrange_waves(&action, &mut clipboard),
        _ => workshop.arrange_things(&action, &mut clipboard),
    }
}

/// Puts down one thing at a time: a drag, a list of choices, a sketch, dropped troops, the tool, the selection.
fn cancel(workshop: &mut Workshop, phase: Phase) {
    let state = &mut *workshop.state;
    if state.drag.is_some() {
        workshop.cancel_drag();
    } else if state.slide.is_some() {
        // A bar of the timeline is put down only by letting go of it.
    } else if state.choosing.is_some() {
        state.choosing = None;
    } else if !state.sketch.is_empty() {
        workshop.finish_sketch();
    } else if phase == Phase::Running {
        workshop.show_draft();
    } else if state.tool != Tool::Select {
        state.tool = Tool::Select;
    } else if !state.selected.things.is_empty() {
        state.selected = Selection::default();
    } else {
        workshop.navigate.write(Navigate::OpenMenu(Menu::Pause));
    }
}

impl Workshop<'_, '_> {
    pub fn show_page(&mut self, page: Page) {
        self.finish_sketch();
        let state = &mut *self.state;
        if page != Page::Map {
            (state.tool, state.selected) = (Tool::Select, Selection::default());
        }
        (state.page, state.choosing) = (page, None);
    }

    fn rename_gate(&mut self, index: usize, name: &str) {
        let editor = self.state.editor(&self.cursor);
        if name.is_empty() {
            self.refuse("a gate needs a name");
        } else if editor.is_some_and(|editor| editor.has_gate(name)) {
            self.refuse(format!("there is already a gate named \"{}\"", plain(name)));
        } else {
            self.edit(|editor| editor.rename_gate(index, name));
        }
    }
}
