//! Messages that let the parts of the game make requests without importing each other.

use bevy::prelude::*;

use super::states::Menu;
use crate::{level::files::File, night::NightSettings};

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
        night_settings: NightSettings,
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
    Dismiss(String),
}

impl Toast {
    /// Returns how long a toast with `text` stays on screen, in real seconds.
    pub fn display_seconds(text: &str) -> f32 {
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
    TargetAcquired,
    /// A laser fires.
    Beam,
    /// A lance is about to fire.
    LanceCharge,
    Pierce,
    Scorch,
    /// A laser beam is reflected by a mirror.
    MirrorReflection,
    Lob,
    /// A lobbed shell explodes.
    ShellExplosion,
    /// A shot hits a shield.
    ShieldHit,
    /// A shot hits armour.
    ArmourHit,
    /// A troop is slowed.
    TroopSlowed,
    /// A troop speeds up because it has been seen.
    TroopSpeedUp,
    Smoke,
    Heal,
    /// A troop splits or summons.
    OffspringSpawned,
    Flare,
    Dazzle,
    Kill,
    /// A relay fires.
    RelayBeam,
    /// A moth drinks a supply beam.
    Drinking,
    /// A crowd jostles.
    Crowd,
    /// An effect deals damage.
    Zap,
    /// A troop is knocked back.
    Knock,
    /// An effect pays or takes credits.
    Coins,
    /// A troop breaks a barricade.
    Breach,
    /// A boss enters.
    BossEntered,
    /// A boss dies.
    BossDied,
    Leak,
    /// A leak on a level that counts no lives.
    HarmlessLeak,
    /// The player's order is accepted.
    OrderAccepted,
    /// The player's order is refused.
    OrderRefused,
    /// The player takes hold of a turret, to steer it.
    SteeringStarted,
    /// A steered turret turns through one notch.
    SteeringNotch,
    /// The player lets go of a steered turret.
    SteeringEnded,
    /// A wave starts.
    WaveStarted,
    /// A wave is cleared.
    WaveCleared,
    Win,
    Loss,
}

/// Triggered when a different level is opened, so that observers can reset their per-level state.
#[derive(Event)]
pub struct LevelOpened;
