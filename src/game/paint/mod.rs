//! The renderer. It knows nothing of battles. In each frame it is given the baked land and lists of
//! lights, figures, particles and overlays, and it draws each list in one draw call.
//!
//! A [`stage`] holds the cameras and meshes that draw one view. The [`field`] module owns the
//! window's stage, and the [`studio`] sets up a temporary stage for each thumbnail or icon.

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
mod rays;
mod relief;
mod sheet;
mod stage;
mod studio;

use bevy::prelude::*;

pub use self::{
    canvas::{Canvas, RadialRange},
    field::{FieldAtlas, PaintSystems, ShownRelief},
    figures::{Figure, FigureStyle, Figures, distance_to_turret, turret_radius},
    lighting::Lighting,
    lights::{ConeLight, LightPool, Lights},
    overlay::Overlays,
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
