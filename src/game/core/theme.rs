//! The colour palette. Turret sight is warm, enemies are pink, and the rest is cool and muted.

use bevy::prelude::*;

use crate::level::{Family, Rgb};

/// Converts `0xRRGGBB` in sRGB to a colour.
pub const fn hex(rgb: u32) -> Color {
    Color::srgb_u8((rgb >> 16) as u8, (rgb >> 8) as u8, rgb as u8)
}

/// The darkest background, used behind tooltips and overlays.
pub const BACKDROP: Color = hex(0x0B1020);
/// The dark blue that the window is cleared to, also used in the backgrounds of menus.
pub const GROUND: Color = hex(0x141C2E);
/// A dark slate blue, mixed into the outlines of areas on the field to dull them.
pub const TERRACE: Color = hex(0x222E48);
/// A slate blue for what is empty or out of reach, such as the unfilled part of a bar.
pub const TERRACE_EDGE: Color = hex(0x35446A);
/// A mid grey-blue for scrollbars, tooltip outlines, and unlit or unearned symbols.
pub const WALL_SIDE: Color = hex(0x56658A);
/// A light grey-blue for neutral lines on the field, such as the workshop's grid.
pub const WALL_TOP: Color = hex(0x8FA0C4);
/// A deep blue, used behind selected text.
pub const RIVER: Color = hex(0x17506E);
/// A light water blue for ripples.
pub const RIPPLE: Color = hex(0x4FA3C7);
/// What turrets can see.
pub const SIGHT: Color = hex(0xFFC857);
/// Scorch and lob attacks.
pub const HEAT: Color = hex(0xFF8A3D);
/// The warm white of pierce attacks and of rays of light.
pub const BEAM: Color = hex(0xFFF4D6);
/// The pink that stands for enemy troops.
pub const ENEMY: Color = hex(0xFF5D8F);
/// The quiet line of a route on which nothing gets through.
pub const ROUTE: Color = hex(0xF3DCE6);
/// The loud line of a route on which troops get through.
pub const LEAK: Color = hex(0xFF3F7F);
/// The main button of a screen, the chosen one of several, and the keyboard's focus.
pub const ACCENT: Color = SIGHT;
/// The player's own things on the field.
pub const FRIEND: Color = hex(0x5CE1E6);
/// Mirrors.
pub const MIRROR: Color = hex(0xE4F1FF);
/// An icy blue for shield flashes and other cold glows.
pub const FROST: Color = hex(0x8FD8FF);
/// The pale peach of the flare's star symbol.
pub const FLARE: Color = hex(0xFFD9C8);
/// Healing, and good results in the workshop.
pub const HEALING: Color = hex(0x7CF5B4);
/// Suggestions from "Show me a way", and the workshop's symmetry guides.
pub const ADVICE: Color = hex(0xB6F06E);
/// Clouds of smoke on the field.
pub const SMOKE: Color = hex(0x8D89A6);
/// The background of panels and dialogs.
pub const PANEL: Color = hex(0x101329);
/// The background of buttons and selected rows, a little lighter than `PANEL`.
pub const CARD: Color = hex(0x222747);
/// Borders in the UI.
pub const BORDER: Color = hex(0x333A5C);
pub const TEXT: Color = hex(0xE8EDF7);
/// Secondary text and faint guide lines.
pub const MUTED_TEXT: Color = hex(0x9AA7C2);

/// The pale green of a night's scout, and of the ghosts that replay its finding.
pub const SCOUT: Color = hex(0xB8FFE0);

/// Returns the colour of a family of charms, or that of a keeper or a charm with no family.
pub fn family_color(family: Option<Family>) -> Color {
    match family {
        None => hex(0xD9C49A),
        Some(Family::Dark) => hex(0xA58BFF),
        Some(Family::Crossfire) => hex(0xFF7A66),
        Some(Family::Mirror) => FROST,
        Some(Family::Stare) => SIGHT,
        Some(Family::Supply) => hex(0xFF9E4A),
        Some(Family::Rumour) => hex(0x6FE3A5),
    }
}

/// Converts a colour from a level's file to a Bevy colour.
pub fn color(Rgb([red, green, blue]): Rgb) -> Color {
    Color::srgb_u8(red, green, blue)
}
