//! Messages that let the parts of the game make requests without importing each other.

use bevy::prelude::*;

use super::states::Menu;
use crate::{level::files::File, night::Terms};

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Navigate>().add_message::<Toast>().add_message::<PlaySound>();
}

/// A request to change the screen, or to open or close a menu.
#[derive(Message, Clone, Debug, PartialEq)]
pub enum Navigate {
    Title,
    Levels,
    Nights,
    /// Resumes the saved battle, or else opens the first level that has not been won.
    Continue,
    /// Opens the next level in order. If there is none, opens the Levels or Nights screen.
    NextLevel,
    /// Opens this level to play it.
    Level(File),
    /// Starts a new night on the map `level`.
    Night {
        level: File,
        seed: u64,
        terms: Terms,
    },
    /// Replays the plan in the file `plan` on `level`.
    Watch {
        level: File,
        plan: File,
    },
    /// Opens this level in the workshop.
    Edit(File),
    /// Switches to playing the current level.
    Play,
    /// Switches to editing the current level.
    Workshop,
    Ending,
    Quit,
    /// Carries out the navigation that `Menu::Unsaved` interrupted.
    Proceed,
    OpenMenu(Menu),
    /// Closes the topmost menu.
    CloseMenu,
    /// Closes every open menu.
    CloseMenus,
}

/// A request to show or remove a brief on-screen notification.
#[derive(Message, Clone, Debug)]
pub enum Toast {
    Info(String),
    Warning(String),
    /// Explains, beside the pointer, why the player's action was refused.
    Refusal(String),
    /// Removes the toast with this text before it expires.
    Withdraw(String),
}

impl Toast {
    /// Returns how long a toast with `text` stays on screen, in real seconds.
    pub fn seconds_for(text: &str) -> f32 {
        1.8 + 0.06 * text.len() as f32
    }
}

/// A request to play a sound effect.
#[derive(Message, Clone, Copy)]
pub struct PlaySound(pub Sound);

/// A sound effect.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sound {
    /// A turret acquires a target.
    Acquire,
    /// A laser fires.
    Beam,
    /// A lance is about to fire.
    Charge,
    Pierce,
    Scorch,
    /// A laser beam is reflected by a mirror.
    Glint,
    Lob,
    /// A lobbed shell explodes.
    Burst,
    /// A shot hits a shield.
    Parry,
    /// A shot hits armour.
    Clang,
    /// A troop is slowed.
    Frost,
    /// A troop speeds up because it has been seen.
    Bolt,
    Smoke,
    Heal,
    /// A troop splits or summons.
    Brood,
    Flare,
    Dazzle,
    Kill,
    /// A boss enters.
    Roar,
    /// A boss dies.
    Collapse,
    Leak,
    /// A leak on a level that counts no lives.
    Pass,
    /// The player's order is accepted.
    Order,
    /// The player's order is refused.
    Refusal,
    /// A wave starts.
    Start,
    /// A wave is cleared.
    Cleared,
    Win,
    Loss,
}

/// Triggered when a different level is opened, so that observers can reset their per-level state.
#[derive(Event)]
pub struct LevelOpened;
