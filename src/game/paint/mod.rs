//! The renderer. It knows nothing of battles: in each frame it is handed the baked land, and lists of
//! lights, figures, particles and overlays, and it draws each of them in one call.
//!
//! A [`stage`] holds the cameras and meshes for one view. The [`field`] has the window's, and the
//! [`studio`] sets one up for a moment to draw each thumbnail or icon.

mod atlas;
mod batch;
mod canvas;
mod field;
mod figures;
pub mod glyph;
mod lighting;
mod lights;
mod material;
mod overlay;
mod particles;
mod quality;
mod relief;
mod sheet;
mod stage;
mod studio;

use bevy::prelude::*;

pub use self::{
    canvas::{Canvas, Ring},
    field::{FieldAtlas, PaintSystems, ShownRelief},
    figures::{Figure, Figures, Style, gap_to_turret, turret_radius},
    lighting::Lighting,
    lights::{Beam, Lights, Pool},
    overlay::Paint,
    particles::{Particle, Particles},
    quality::Quality,
    relief::{Relief, ReliefTexel, ReliefTextures},
    studio::{Picture, Studio},
};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((
        lighting::plugin,
        lights::plugin,
        relief::plugin,
        figures::plugin,
        particles::plugin,
        overlay::plugin,
        quality::plugin,
        field::plugin,
        studio::plugin,
    ));
}
