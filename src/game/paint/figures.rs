//! Figures: troops, turrets and whatever else is drawn from a sprite sheet.

use bevy::{
    asset::embedded_asset,
    platform::collections::HashMap,
    prelude::*,
    render::{
        render_resource::{AsBindGroup, BlendState},
        storage::ShaderBuffer,
    },
    sprite_render::{Material2d, Material2dPlugin},
};
use bytemuck::{Pod, Zeroable};

use super::{
    atlas::{Atlas, Slot},
    lighting::StageUniform,
    material::{blended_by, shaders_from, to_bytes, to_stored_color},
    sheet::{self, SheetKey},
};
use crate::{
    game::sculpt::{LEAN, TOWER_HEIGHT, UnitModel},
    geometry::Segment,
};

/// A turret's radius, in field units.
const TURRET_RADIUS: f32 = 17.0;

/// With more figures than this, each unseen troop is drawn in one piece, which halves the cost.
const MAX_IN_HALVES: usize = 1200;

pub(super) fn plugin(app: &mut App) {
    embedded_asset!(app, "figures.wgsl");
    app.add_plugins(Material2dPlugin::<FigureMaterial>::default()).init_resource::<Figures>();
}

/// The radius that turrets are drawn at, where `pixel` is one pixel in field units. They stay visible
/// on a huge field.
pub fn turret_radius(pixel: f32) -> f32 {
    TURRET_RADIUS.max(5.0 * pixel)
}

/// How far `point` is outside the picture of a turret that stands `at`, which leans up the screen.
pub fn gap_to_turret(point: Vec2, at: Vec2, pixel: f32) -> f32 {
    let radius = turret_radius(pixel);
    Segment::new(at, at + Vec2::Y * LEAN * TOWER_HEIGHT * radius).distance(point) - radius
}

/// The figures of one frame.
#[derive(Resource, Default)]
pub struct Figures {
    pub shown: Vec<Figure>,
    /// These are not drawn, but their sheets are baked ahead of need.
    pub expected: Vec<Figure>,
}

#[derive(Clone, Copy)]
pub struct Figure {
    pub model: UnitModel,
    /// Where it stands. Figures that are further north are drawn first.
    pub at: Vec2,
    /// It is drawn this far from there.
    pub offset: Vec2,
    /// Field units in one unit of the model.
    pub size: f32,
    /// Multiplies its size for a moment, without asking for another sheet.
    pub scale: f32,
    pub degrees: f32,
    /// How many cycles of its walk it has made.
    pub stride: f32,
    /// Its kind's, for the model's tinted parts.
    pub color: LinearRgba,
    pub style: Style,
    /// From 0 to 1: how white a hit has turned it, and how much of it has burned away.
    pub flash: f32,
    pub burn: f32,
    /// How brightly its glowing parts shine, from 0 to 1.
    pub glow: f32,
}

/// How a figure is lit. figures.wgsl has the same numbers.
#[derive(Clone, Copy, PartialEq)]
pub enum Style {
    /// Dark, with a bright outline.
    UnseenTroop = 0,
    /// Bright, with a dark outline.
    SeenTroop = 1,
    /// In its own colours.
    Natural = 2,
    /// Translucent and all in its `color`, for something that is only proposed.
    Ghost = 3,
    /// The two halves of an unseen troop: its bright outline, and its body with a dark one. All the outlines
    /// go under all the bodies, so that a crowd has one bright edge and is not a tangle of them.
    Outline = 4,
    Body = 5,
}

impl Figure {
    pub fn new(model: UnitModel, at: Vec2, size: f32, color: impl Into<LinearRgba>) -> Self {
        Self {
            model,
            at,
            offset: Vec2::ZERO,
            size,
            scale: 1.0,
            degrees: 0.0,
            stride: 0.0,
            color: color.into(),
            style: Style::Natural,
            flash: 0.0,
            burn: 0.0,
            glow: 1.0,
        }
    }

    /// The box that it shows in, standing still.
    pub fn bounds(&self) -> Rect {
        let Rect { min, max } = sheet::bounds_of(&self.model.build(self.degrees, 0.0));
        let origin = self.at + self.offset;
        Rect { min: origin + min * self.size, max: origin + max * self.size }
    }

    /// `pixel` is one physical pixel in field units.
    pub(super) fn sheet(&self, pixel: f32) -> SheetKey {
        SheetKey::new(self.model, self.size / pixel)
    }

    fn instance(&self, Slot { top, layout }: Slot) -> FigureInstance {
        let has_shadow = !matches!(self.model, UnitModel::Head(..) | UnitModel::Lens);
        let color = to_stored_color(self.color.to_vec3().into());
        FigureInstance {
            at: (self.at + self.offset).into(),
            size: self.size * self.scale,
            turns: self.degrees / 360.0,
            cell: layout.cell.as_vec2().into(),
            top: top as f32,
            resolution: layout.resolution,
            baseline: layout.baseline,
            stride: self.stride,
            color: to_bytes(color.extend(self.color.alpha)),
            state: to_bytes(vec4(self.flash, self.burn, self.glow, f32::from(has_shadow))),
            counts: [
                layout.directions as u8,
                layout.frames as u8,
                layout.columns() as u8,
                self.style as u8,
            ],
            padding: 0,
        }
    }
}

/// A figure as figures.wgsl reads it.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct FigureInstance {
    at: [f32; 2],
    size: f32,
    turns: f32,
    cell: [f32; 2],
    top: f32,
    resolution: f32,
    baseline: f32,
    stride: f32,
    color: [u8; 4],
    state: [u8; 4],
    counts: [u8; 4],
    padding: u32,
}

/// The instances of `figures` from back to front, and the sheets that they ask for. One that has no
/// sheet in `atlas` yet is left out.
pub(super) fn instances(
    figures: &[Figure],
    atlas: &Atlas,
    sheet_of: impl Fn(&Figure) -> SheetKey,
) -> (Vec<FigureInstance>, Vec<SheetKey>) {
    // Thousands of troops share a few sheets, so each is looked up once.
    let mut slots = HashMap::new();
    let mut order = Vec::from_iter(figures.iter().map(|figure| figure.at.y).zip(figures));
    order.sort_by(|a, b| b.0.total_cmp(&a.0));
    let (mut outlines, mut bodies) = (Vec::new(), Vec::with_capacity(figures.len()));
    for (_, &figure) in order {
        let Some(slot) = *slots.entry(sheet_of(&figure)).or_insert_with_key(|&key| atlas.slot(key))
        else {
            continue;
        };
        if figure.style == Style::UnseenTroop && figures.len() <= MAX_IN_HALVES {
            outlines.push(Figure { style: Style::Outline, ..figure }.instance(slot));
            bodies.push(Figure { style: Style::Body, ..figure }.instance(slot));
        } else {
            bodies.push(figure.instance(slot));
        }
    }
    outlines.append(&mut bodies);
    (outlines, slots.into_keys().collect())
}

#[derive(Asset, TypePath, AsBindGroup, Clone)]
pub(super) struct FigureMaterial {
    #[uniform(0)]
    pub stage: StageUniform,
    #[texture(1)]
    #[sampler(2)]
    pub light_buffer: Handle<Image>,
    #[storage(3, read_only)]
    pub instances: Handle<ShaderBuffer>,
    #[texture(4)]
    pub colors: Handle<Image>,
    #[texture(5)]
    pub forms: Handle<Image>,
}

impl Material2d for FigureMaterial {
    shaders_from!("figures.wgsl");

    blended_by!(BlendState::PREMULTIPLIED_ALPHA_BLENDING);
}
