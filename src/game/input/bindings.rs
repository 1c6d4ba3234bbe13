//! The one table of which key does what, and when. Buttons' hints and the controls page are made
//! from it.

use bevy::{ecs::system::SystemParam, input_focus::InputFocus, prelude::*, text::EditableText};

use super::{actions::Action, edit_actions::Flip, keyboard::Shortcut};
use crate::{
    game::core::{Menu, Navigate, Screen},
    sim::core::Phase,
};

const ARROWS: [IVec2; 4] = [IVec2::NEG_X, IVec2::X, IVec2::Y, IVec2::NEG_Y];

/// When a binding holds.
#[derive(Clone, Copy, PartialEq)]
pub enum Context {
    /// A text field has the keyboard. No other context holds then.
    Typing,
    Anywhere,
    /// A menu is open.
    InMenu,
    OnControls,
    /// The pause menu, over play.
    Paused,
    /// The keyboard moves among buttons: in a menu, on the title and on Levels.
    Buttons,
    /// Levels or Nights.
    Choosing,
    Ending,
    /// Play or the workshop.
    Field,
    Play,
    /// Play, between waves.
    Planning,
    Won,
    Lost,
    Workshop,
}

/// Of a key's bindings, the first that holds is taken. Of an action's, the first is its hint.
#[derive(Resource)]
pub struct Bindings(Vec<(Context, Shortcut, Action)>);

impl Default for Bindings {
    fn default() -> Self {
        use {Context::*, Shortcut::*};

        let mut table = vec![
            (Typing, Enter, Action::ConfirmText),
            (Typing, Escape, Action::CancelText),
            (Typing, Tab, Action::NextField),
            (InMenu, Escape, Navigate::CloseMenu.into()),
            (OnControls, Function(1), Navigate::CloseMenu.into()),
            (Anywhere, Function(1), Navigate::OpenMenu(Menu::Controls).into()),
            (Anywhere, Function(3), Action::ToggleMeter),
            (Anywhere, Function(11), Action::ToggleFullScreen),
            (Anywhere, Char('m'), Action::ToggleMute),
            (Choosing, Escape, Navigate::Title.into()),
            (Ending, Escape, Navigate::Play.into()),
            (Buttons, Tab, Action::FocusNext),
            (Buttons, ShiftTab, Action::FocusPrevious),
            (Field, Escape, Action::Cancel),
            (Field, Char('+'), Action::ZoomIn),
            (Field, Char('='), Action::ZoomIn),
            (Field, Char('-'), Action::ZoomOut),
            (Field, Held(KeyCode::KeyW), Action::Pan(IVec2::Y)),
            (Field, Held(KeyCode::KeyA), Action::Pan(IVec2::NEG_X)),
            (Field, Held(KeyCode::KeyS), Action::Pan(IVec2::NEG_Y)),
            (Field, Held(KeyCode::KeyD), Action::Pan(IVec2::X)),
            (Planning, Space, Action::StartWave),
            (Planning, Enter, Action::StartWave),
            (Won, Enter, Navigate::NextLevel.into()),
            (Play, Space, Action::TogglePause),
            (Play, Char('f'), Action::NextSpeed),
            (Play, Ctrl('z'), Action::Undo),
            (Play, Backspace, Action::Rewind),
            (Lost, Enter, Action::Rewind),
            (Play, Char('h'), Action::ShowWay),
            (Planning, Char('y'), Action::TakeWay),
            (Planning, Char('c'), Action::ToggleDraft),
            (Play, Tab, Action::SelectNext),
            (Play, ShiftTab, Action::SelectPrevious),
            (Play, Char('t'), Action::NextPriority),
            (Play, Char('l'), Action::ToggleLenses),
            (Play, Char('q'), Action::TakeFlare),
            (Play, Char('x'), Action::Sell),
            (Play, Delete, Action::Sell),
            (Workshop, Char('x'), Action::Delete),
            (Workshop, Delete, Action::Delete),
            (Workshop, Backspace, Action::Delete),
            (Workshop, Char('k'), Action::NextKind),
            (Workshop, Ctrl('z'), Action::UndoEdit),
            (Workshop, Ctrl('y'), Action::RedoEdit),
            (Workshop, CtrlShift('z'), Action::RedoEdit),
            (Workshop, Ctrl('s'), Action::SaveLevel),
            (Workshop, CtrlShift('s'), Navigate::OpenMenu(Menu::SaveAs).into()),
            (Workshop, Ctrl('n'), Navigate::OpenMenu(Menu::NewLevel).into()),
            (Choosing, Ctrl('n'), Navigate::OpenMenu(Menu::NewLevel).into()),
            (Workshop, Ctrl('a'), Action::SelectAll),
            (Workshop, Ctrl('c'), Action::Copy),
            (Workshop, Ctrl('x'), Action::Cut),
            (Workshop, Ctrl('v'), Action::Paste),
            (Workshop, Ctrl('d'), Action::Duplicate),
            (Workshop, Ctrl('b'), Action::Balance),
            (Workshop, Char('h'), Action::Flip(Flip::LeftRight)),
            (Workshop, Char('j'), Action::Flip(Flip::TopBottom)),
            (Workshop, Char('y'), Action::NextSymmetry),
            (Workshop, Char('.'), Action::StepLesson(1)),
            (Workshop, Char(','), Action::StepLesson(-1)),
            (Workshop, Tab, Action::NextPage),
            (Workshop, Char('g'), Action::NextSnap),
            (Workshop, Char('n'), Action::NextWave),
            (Workshop, Char('v'), Action::ToggleSight),
            (Workshop, Char('b'), Action::ToggleSides),
            (Workshop, Char('r'), Action::ToggleRays),
            (Workshop, Char('p'), Action::UnpinProbe),
            (Workshop, Char('e'), Action::TryLevel),
            (Workshop, Space, Action::TryLevel),
            (Workshop, Enter, Action::TryLevel),
        ];
        for context in [Play, Paused] {
            table.push((context, Char('r'), Action::Restart));
            table.push((context, Char('e'), Action::Edit));
            table.push((context, Ctrl('s'), Action::SavePlan));
        }
        for way in ARROWS {
            table.push((Buttons, Arrow(way), Action::FocusToward(way)));
            table.push((Play, Arrow(way), Action::Aim(way)));
            table.push((Workshop, Arrow(way), Action::Nudge(way)));
        }
        for (index, digit) in ('1'..='9').enumerate() {
            table.push((Play, Char(digit), Action::UseCard(index)));
            table.push((Workshop, Char(digit), Action::PickTool(index)));
        }
        for (index, letter) in "uiop".chars().enumerate() {
            table.push((Play, Char(letter), Action::Upgrade(index)));
        }
        for (index, letter) in "vbn".chars().enumerate() {
            table.push((Planning, Char(letter), Action::Pick(index)));
        }
        Self(table)
    }
}

impl Bindings {
    /// The bindings that hold now.
    pub(super) fn active<'a>(
        &'a self,
        contexts: &'a ActiveContexts,
    ) -> impl Iterator<Item = (Shortcut, &'a Action)> {
        let active = self.0.iter().filter(|(context, ..)| contexts.holds(*context));
        active.map(|(_, shortcut, action)| (*shortcut, action))
    }

    /// The name of the key for `action`, or nothing if it has none.
    pub fn hint(&self, action: &Action) -> String {
        let binding = self.0.iter().find(|(.., bound)| bound == action);
        binding.map(|(_, shortcut, _)| shortcut.to_string()).unwrap_or_default()
    }
}

#[derive(SystemParam)]
pub struct ActiveContexts<'w, 's> {
    screen: Res<'w, State<Screen>>,
    menu: Res<'w, State<Menu>>,
    phase: Res<'w, Phase>,
    focus: Res<'w, InputFocus>,
    text_fields: Query<'w, 's, &'static EditableText>,
}

impl ActiveContexts<'_, '_> {
    pub fn focused_field(&self) -> Option<&EditableText> {
        self.text_fields.get(self.focus.get()?).ok()
    }

    pub fn holds(&self, context: Context) -> bool {
        let is_on = |screen| *self.screen == screen && *self.menu == Menu::None;
        match context {
            _ if self.focused_field().is_some() => context == Context::Typing,
            Context::Typing => false,
            Context::Anywhere => true,
            Context::InMenu => *self.menu != Menu::None,
            Context::OnControls => *self.menu == Menu::Controls,
            Context::Paused => *self.menu == Menu::Pause && *self.screen == Screen::Play,
            Context::Buttons => !self.holds(Context::Field),
            Context::Choosing => is_on(Screen::Levels) || is_on(Screen::Nights),
            Context::Ending => is_on(Screen::Ending),
            Context::Field => is_on(Screen::Play) || is_on(Screen::Workshop),
            Context::Play => is_on(Screen::Play),
            Context::Planning => is_on(Screen::Play) && *self.phase == Phase::Waiting,
            Context::Won => is_on(Screen::Play) && *self.phase == Phase::Won,
            Context::Lost => is_on(Screen::Play) && *self.phase == Phase::Lost,
            Context::Workshop => is_on(Screen::Workshop),
        }
    }
}
