//! Input contexts, which decide when each key binding is active.

use bevy::{
    ecs::system::SystemParam, input_focus::InputFocus, prelude::*, text::EditableText, ui_widgets,
};

use crate::{
    game::core::{Menu, Screen},
    sim::core::Phase,
};

/// A situation in which a key binding is active. Several contexts can be active at once.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Context {
    /// A text field has the keyboard focus. No other context is active then.
    Typing,
    /// Any screen or menu, unless the player is typing.
    Anywhere,
    /// A menu is open.
    InMenu,
    /// The keyboard navigates among buttons: in a menu, in the panels, or on a screen such as
    /// the title or Levels.
    ButtonNavigation,
    /// The panels have the keyboard focus.
    SidePanel,
    /// The Levels or Nights screen is showing, with no menu open.
    LevelSelect,
    /// The campaign's ending is showing, with no menu open.
    Ending,
    /// The field has the keyboard focus, in play or in the workshop.
    Field,
    /// The field has the keyboard focus on the play screen.
    Play,
    /// The `Play` context is active, or the pause menu is open over the play screen.
    Battle,
    /// In play, between waves.
    Planning,
    /// In play, while the player is choosing where to place something.
    Placing,
    /// In play, while a wave is running and is not paused.
    Steering,
    /// In play, after the battle has been won.
    Won,
    /// In play, after the battle has been lost.
    Lost,
    /// The field has the keyboard focus in the workshop.
    Workshop,
}

/// The state, besides the current screen and menu, that decides which key bindings are active.
#[derive(Resource, Clone, Copy, Default, PartialEq)]
pub struct KeyFocus {
    /// Whether the keyboard navigates the panels' buttons instead of controlling the field.
    pub is_in_panel: bool,
    /// Whether the player is choosing where to place something on the field.
    pub is_placing: bool,
    /// Whether a wave is in motion, so that the player can steer a turret.
    pub can_steer: bool,
}

/// A snapshot of everything that decides which contexts are active.
#[derive(Clone, Copy)]
struct InputState {
    /// Whether a text field has the keyboard focus.
    is_typing: bool,
    screen: Screen,
    /// The topmost open menu, or `Menu::None`.
    menu: Menu,
    phase: Phase,
    focus: KeyFocus,
}

impl Context {
    /// Whether this context is active in the given input state.
    fn is_active(self, state: InputState) -> bool {
        let is_on = |screen| state.screen == screen && state.menu == Menu::None;
        let is_on_field = is_on(Screen::Play) || is_on(Screen::Workshop);
        let is_playing = is_on(Screen::Play) && !state.focus.is_in_panel;
        match self {
            _ if state.is_typing => self == Self::Typing,
            Self::Typing => false,
            Self::Anywhere => true,
            Self::InMenu => state.menu != Menu::None,
            Self::ButtonNavigation => !Self::Field.is_active(state),
            Self::SidePanel => is_on_field && state.focus.is_in_panel,
            Self::LevelSelect => is_on(Screen::Levels) || is_on(Screen::Nights),
            Self::Ending => is_on(Screen::Ending),
            Self::Field => is_on_field && !state.focus.is_in_panel,
            Self::Play => is_playing,
            Self::Battle => is_playing || state.screen == Screen::Play && state.menu == Menu::Pause,
            Self::Planning => is_playing && state.phase == Phase::Waiting,
            Self::Placing => is_playing && state.focus.is_placing,
            Self::Steering => is_playing && state.focus.can_steer,
            Self::Won => is_playing && state.phase == Phase::Won,
            Self::Lost => is_playing && state.phase == Phase::Lost,
            Self::Workshop => is_on(Screen::Workshop) && !state.focus.is_in_panel,
        }
    }

    /// Whether this context and `other` can ever be active at the same time.
    pub(super) fn can_overlap(self, other: Self) -> bool {
        let screens = [Screen::Levels, Screen::Ending, Screen::Play, Screen::Workshop];
        let screens_and_menus =
            screens.into_iter().flat_map(|screen| [(screen, Menu::None), (screen, Menu::Pause)]);
        let mut states = screens_and_menus.flat_map(|(screen, menu)| {
            [Phase::Waiting, Phase::Running, Phase::Won, Phase::Lost].into_iter().flat_map(
                move |phase| {
                    [(false, false), (false, true), (true, false)].map(
                        |(is_typing, is_in_panel)| {
                            let focus = KeyFocus {
                                is_in_panel,
                                is_placing: matches!(phase, Phase::Waiting | Phase::Running),
                                can_steer: phase == Phase::Running,
                            };
                            InputState { is_typing, screen, menu, phase, focus }
                        },
                    )
                },
            )
        });
        states.any(|state| self.is_active(state) && other.is_active(state))
    }
}

/// A system parameter that reports which input contexts are currently active.
#[derive(SystemParam)]
pub struct ActiveContexts<'w, 's> {
    screen: Res<'w, State<Screen>>,
    menu: Res<'w, State<Menu>>,
    phase: Res<'w, Phase>,
    /// Which widget, if any, has Bevy's keyboard focus.
    focus: Res<'w, InputFocus>,
    /// The game's own focus state, such as whether keys go to the panels or the field.
    key_focus: Res<'w, KeyFocus>,
    text_fields: Query<'w, 's, (), With<EditableText>>,
    buttons: Query<'w, 's, (), With<ui_widgets::Button>>,
}

impl ActiveContexts<'_, '_> {
    /// Whether a text field has the keyboard focus.
    pub fn is_typing(&self) -> bool {
        self.focus.get().is_some_and(|focused| self.text_fields.contains(focused))
    }

    /// Whether a button has the keyboard focus.
    pub fn is_button_focused(&self) -> bool {
        self.focus.get().is_some_and(|focused| self.buttons.contains(focused))
    }

    /// Whether `context` is currently active.
    pub fn is_active(&self, context: Context) -> bool {
        context.is_active(InputState {
            is_typing: self.is_typing(),
            screen: **self.screen,
            menu: **self.menu,
            phase: *self.phase,
            focus: *self.key_focus,
        })
    }
}
