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
    atlas::{Atlas, AtlasSlot},
    lighting::StageUniform,
    material::{blended_by, shaders_from, to_bytes, to_stored_color},
    sheet::{self, SheetKey},
};
use crate::{
    game::sculpt::{HEIGHT_SHEAR, TOWER_HEIGHT, UnitModel},
    geometry::Segment,
};

/// The radius at which turrets are normally drawn, in field units.
const TURRET_RADIUS: f32 = 17.0;

/// With more figures than this, each unseen troop is drawn in one pass instead of two, which halves
/// the cost.
const MAX_TWO_PASS_FIGURES: usize = 1200;
/// The style numbers of the two passes that draw an unseen troop: its bright outline, and then its
/// body with a dark outline. All the outlines go under all the bodies, so that a crowd has one
/// bright edge instead of a tangle of them. These continue the numbers of [`FigureStyle`].
const OUTLINE_PASS: u8 = 4;
/// The style number of the second pass that draws an unseen troop. See [`OUTLINE_PASS`].
const BODY_PASS: u8 = 5;

pub(super) fn plugin(app: &mut App) {
    embedded_asset!(app, "figures.wgsl");
    app.add_plugins(Material2dPlugin::<FigureMaterial>::default()).init_resource::<Figures>();
}

/// Returns the radius at which to draw turrets, given the size of a `pixel` in field units. It has
/// a minimum in pixels, so that turrets stay visible on a huge field.
pub fn turret_radius(pixel: f32) -> f32 {
    TURRET_RADIUS.max(5.0 * pixel)
}

/// Returns the distance from `point` to the picture of a turret at `at`, which is negative
/// inside it. The picture extends up the screen from its position.
pub fn distance_to_turret(point: Vec2, at: Vec2, pixel: f32) -> f32 {
    let radius = turret_radius(pixel);
    Segment::new(at, at + Vec2::Y * HEIGHT_SHEAR * TOWER_HEIGHT * radius).distance(point) - radius
}

/// The figures of one frame.
#[derive(Resource, Default)]
pub struct Figures {
    /// The figures to draw.
    pub shown: Vec<Figure>,
    /// Figures that are not drawn yet, but whose sheets should be baked in advance.
    pub preloaded: Vec<Figure>,
}

/// One sprite to draw on the field, such as a troop or a part of a turret.
#[derive(Clone, Copy)]
pub struct Figure {
    pub model: UnitModel,
    /// Where the figure stands on the field. Figures further north are drawn first.
    pub at: Vec2,
    /// Shifts where the figure is drawn, without changing its place in the drawing order.
    pub offset: Vec2,
    /// The size of one unit of the model, in field units.
    pub size: f32,
    /// A factor on the size, for brief animations. It does not affect which sheet is used.
    pub scale: f32,
    /// The direction that the figure faces, in degrees anticlockwise from east.
    pub facing_degrees: f32,
    /// How many walk cycles the figure has made. The fractional part picks the frame.
    pub walk_cycles: f32,
    /// The colour of the model's tinted parts, usually that of the unit's kind.
    pub color: LinearRgba,
    /// How the figure is shaded.
    pub style: FigureStyle,
    /// How white a hit has turned the figure, from 0 to 1.
    pub flash: f32,
    /// How much of the figure has burned away, from 0 to 1.
    pub burn: f32,
    /// How brightly the figure's glowing parts shine, from 0 to 1.
    pub glow: f32,
}

/// How a figure is shaded. The numbers match the constants in figures.wgsl.
#[derive(Clone, Copy, PartialEq)]
pub enum FigureStyle {
    /// A troop that no turret sees, drawn dark with a bright outline.
    UnseenTroop = 0,
    /// A troop that is seen, drawn bright with a dark outline.
    SeenTroop = 1,
    /// A figure drawn in its own colours, under the light of the scene.
    Natural = 2,
    /// Something that is only proposed, drawn translucent and entirely in its `color`.
    Ghost = 3,
}

impl Figure {
    /// Creates a figure that faces east, in the natural style. `size` is one unit of the model in
    /// field units, which is roughly its radius, and `color` is for its tinted parts.
    pub fn new(model: UnitModel, at: Vec2, size: f32, color: impl Into<LinearRgba>) -> Self {
        Self {
            model,
            at,
            offset: Vec2::ZERO,
            size,
            scale: 1.0,
            facing_degrees: 0.0,
            walk_cycles: 0.0,
            color: color.into(),
            style: FigureStyle::Natural,
            flash: 0.0,
            burn: 0.0,
            glow: 1.0,
        }
    }

    /// Returns the bounding box of the figure on the field, in the first frame of its animation.
    pub fn bounds(&self) -> Rect {
        let Rect { min, max } =
            sheet::projected_bounds(&self.model.build(self.facing_degrees, 0.0));
        let origin = self.at + self.offset;
        Rect { min: origin + min * self.size, max: origin + max * self.size }
    }

    /// Returns the key of the sheet that suits the figure, given the size of a physical `pixel` in
    /// field units.
    pub(super) fn sheet_key(&self, pixel: f32) -> SheetKey {
        SheetKey::new(self.model, self.size / pixel)
    }

    /// Packs the figure for the shader. `style` is the number of a [`FigureStyle`], or of one of
    /// the two passes.
    fn to_instance(self, AtlasSlot { top, layout }: AtlasSlot, style: u8) -> FigureInstance {
        let has_shadow = !matches!(self.model, UnitModel::Head(..) | UnitModel::Lens);
        let color = to_stored_color(self.color.to_vec3().into());
        FigureInstance {
            position: (self.at + self.offset).into(),
            size: self.size * self.scale,
            turns: self.facing_degrees / 360.0,
            cell: layout.cell.as_vec2().into(),
            top: top as f32,
            resolution: layout.resolution,
            baseline: layout.baseline,
            walk_cycles: self.walk_cycles,
            color: to_bytes(color.extend(self.color.alpha)),
            state: to_bytes(vec4(self.flash, self.burn, self.glow, f32::from(has_shadow))),
            counts: [layout.directions as u8, layout.frames as u8, layout.columns() as u8, style],
            padding: 0,
        }
    }
}

/// A figure in the memory layout of `Instance` in figures.wgsl, which describes the fields.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct FigureInstance {
    /// Where the model's origin is drawn on the field.
    position: [f32; 2],
    /// The size of one unit of the model, in field units.
    size: f32,
    /// The direction that the figure faces, in whole turns anticlockwise from east.
    turns: f32,
    /// The size of one cell of the sheet, in texels.
    cell: [f32; 2],
    /// The row of the atlas's texels at which the sheet starts.
    top: f32,
    /// The number of texels in one unit of the model.
    resolution: f32,
    /// The distance in texels from the bottom of a cell to the model's origin.
    baseline: f32,
    /// How many walk cycles the figure has made. The fractional part picks the frame.
    walk_cycles: f32,
    /// The colour of the tinted parts, encoded by [`to_stored_color`], and then its alpha.
    color: [u8; 4],
    /// The flash, the burn, the glow, and whether there is a shadow, each from 0 to 255.
    state: [u8; 4],
    /// The sheet's numbers of directions, frames and columns, and then the style number.
    counts: [u8; 4],
    /// Unused. It rounds the size up to that of the shader's struct.
    padding: u32,
}

/// Returns the instances of `figures` sorted from back to front, and the keys of the sheets that
/// they need. A figure that has no sheet in `atlas` yet is left out.
pub(super) fn build_instances(
    figures: &[Figure],
    atlas: &Atlas,
    sheet_key_of: impl Fn(&Figure) -> SheetKey,
) -> (Vec<FigureInstance>, Vec<SheetKey>) {
    // Thousands of troops share a few sheets, so each is looked up once.
    let mut slots = HashMap::new();
    let mut sorted = Vec::from_iter(figures.iter().map(|figure| figure.at.y).zip(figures));
    sorted.sort_by(|a, b| b.0.total_cmp(&a.0));
    let (mut outlines, mut bodies) = (Vec::new(), Vec::with_capacity(figures.len()));
    for (_, &figure) in sorted {
        let Some(slot) =
            *slots.entry(sheet_key_of(&figure)).or_insert_with_key(|&key| atlas.slot(key))
        else {
            continue;
        };
        if figure.style == FigureStyle::UnseenTroop && figures.len() <= MAX_TWO_PASS_FIGURES {
            outlines.push(figure.to_instance(slot, OUTLINE_PASS));
            bodies.push(figure.to_instance(slot, BODY_PASS));
        } else {
            bodies.push(figure.to_instance(slot, figure.style as u8));
        }
    }
    outlines.append(&mut bodies);
    (outlines, slots.into_keys().collect())
}

/// The material that draws all the figures of a stage from its atlas.
#[derive(Asset, TypePath, AsBindGroup, Clone)]
pub(super) struct FigureMaterial {
    /// The lighting and the view.
    #[uniform(0)]
    pub stage: StageUniform,
    /// The texture in which the stage's lamplight is summed.
    #[texture(1)]
    #[sampler(2)]
    pub light_buffer: Handle<Image>,
    /// The [`FigureInstance`]s to draw, in order.
    #[storage(3, read_only)]
    pub instances: Handle<ShaderBuffer>,
    /// The atlas's colour texture.
    #[texture(4)]
    pub colors: Handle<Image>,
    /// The atlas's texture of normals, tint and glow.
    #[texture(5)]
    pub surfaces: Handle<Image>,
}

impl Material2d for FigureMaterial {
    shaders_from!("figures.wgsl");

    blended_by!(BlendState::PREMULTIPLIED_ALPHA_BLENDING);
}
