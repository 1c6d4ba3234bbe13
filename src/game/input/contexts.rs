//! When a key holds.

use bevy::{
    ecs::system::SystemParam, input_focus::InputFocus, prelude::*, text::EditableText, ui_widgets,
};

use crate::{
    game::core::{Menu, Screen},
    sim::core::Phase,
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Context {
    /// A text field has the keyboard. No other context holds then.
    Typing,
    Anywhere,
    /// A menu is open.
    InMenu,
    /// The keyboard moves among buttons: in a menu, on the title, on Levels or in the side panel.
    Buttons,
    /// In the side panel.
    Panel,
    /// Levels or Nights.
    Choosing,
    Ending,
    /// Play or the workshop.
    Field,
    Play,
    /// Play, or the pause menu over it.
    Battle,
    /// Play, between waves.
    Planning,
    /// Play, with something to put on the field.
    Placing,
    Won,
    Lost,
    Workshop,
}

/// What the keys are for, beyond what the screen and the menu say.
#[derive(Resource, Clone, Copy, Default, PartialEq)]
pub struct KeyFocus {
    pub is_in_panel: bool,
    pub is_placing: bool,
}

/// All that decides which contexts hold.
#[derive(Clone, Copy)]
struct Situation {
    is_typing: bool,
    screen: Screen,
    menu: Menu,
    phase: Phase,
    focus: KeyFocus,
}

impl Context {
    fn holds(self, now: Situation) -> bool {
        let is_on = |screen| now.screen == screen && now.menu == Menu::None;
        let is_on_field = is_on(Screen::Play) || is_on(Screen::Workshop);
        let is_playing = is_on(Screen::Play) && !now.focus.is_in_panel;
        match self {
            _ if now.is_typing => self == Self::Typing,
            Self::Typing => false,
            Self::Anywhere => true,
            Self::InMenu => now.menu != Menu::None,
            Self::Buttons => !Self::Field.holds(now),
            Self::Panel => is_on_field && now.focus.is_in_panel,
            Self::Choosing => is_on(Screen::Levels) || is_on(Screen::Nights),
            Self::Ending => is_on(Screen::Ending),
            Self::Field => is_on_field && !now.focus.is_in_panel,
            Self::Play => is_playing,
            Self::Battle => is_playing || now.screen == Screen::Play && now.menu == Menu::Pause,
            Self::Planning => is_playing && now.phase == Phase::Waiting,
            Self::Placing => is_playing && now.focus.is_placing,
            Self::Won => is_playing && now.phase == Phase::Won,
            Self::Lost => is_playing && now.phase == Phase::Lost,
            Self::Workshop => is_on(Screen::Workshop) && !now.focus.is_in_panel,
        }
    }

    /// Whether both ever hold at once.
    pub(super) fn meets(self, other: Self) -> bool {
        let screens = [Screen::Levels, Screen::Ending, Screen::Play, Screen::Workshop];
        let places =
            screens.into_iter().flat_map(|screen| [(screen, Menu::None), (screen, Menu::Pause)]);
        let mut situations = places.flat_map(|(screen, menu)| {
            [Phase::Waiting, Phase::Won, Phase::Lost].into_iter().flat_map(move |phase| {
                [(false, false), (false, true), (true, false)].map(|(is_typing, is_in_panel)| {
                    let focus = KeyFocus { is_in_panel, is_placing: phase == Phase::Waiting };
                    Situation { is_typing, screen, menu, phase, focus }
                })
            })
        });
        situations.any(|it| self.holds(it) && other.holds(it))
    }
}

#[derive(SystemParam)]
pub struct ActiveContexts<'w, 's> {
    screen: Res<'w, State<Screen>>,
    menu: Res<'w, State<Menu>>,
    phase: Res<'w, Phase>,
    focus: Res<'w, InputFocus>,
    key_focus: Res<'w, KeyFocus>,
    text_fields: Query<'w, 's, (), With<EditableText>>,
    buttons: Query<'w, 's, (), With<ui_widgets::Button>>,
}

impl ActiveContexts<'_, '_> {
    /// Whether a text field has the keyboard.
    pub fn is_typing(&self) -> bool {
        self.focus.get().is_some_and(|focused| self.text_fields.contains(focused))
    }

    pub fn is_on_button(&self) -> bool {
        self.focus.get().is_some_and(|focused| self.buttons.contains(focused))
    }

    pub fn holds(&self, context: Context) -> bool {
        context.holds(Situation {
            is_typing: self.is_typing(),
            screen: **self.screen,
            menu: **self.menu,
            phase: *self.phase,
            focus: *self.key_focus,
        })
    }
}
