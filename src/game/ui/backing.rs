//! The plain fills of panels, and of the cards on them, which are painted with the field.
//!
//! Bevy UI shades every pixel of a node for round corners, borders and images. With no GPU, the
//! panels would take a third of a frame that way.

use bevy::{prelude::*, ui::UiSystems};

use super::pixels_of;
use crate::game::{
    camera::Fit,
    paint::{Paint, Upload},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        PostUpdate,
        (paint_panels, paint_cards).chain().after(UiSystems::PostLayout).before(Upload),
    );
}

#[derive(Component, PartialEq)]
pub(super) struct Backing(pub Option<Color>);

#[derive(Component, PartialEq)]
pub(super) struct Fill {
    pub color: Color,
    /// Nothing lies between it and a [`Backing`], so it can be painted with that.
    pub is_on_backing: bool,
}

fn paint_panels(
    nodes: Query<(&Backing, &ComputedNode, &UiGlobalTransform)>,
    fit: Res<Fit>,
    mut paint: ResMut<Paint>,
) {
    for (backing, node, transform) in &nodes {
        let Backing(Some(color)) = *backing else { continue };
        paint.backing.slab(on_field(pixels_of(node, transform), &fit), color);
    }
}

/// Leaves to Bevy the fills that cannot be painted, such as one that is partly scrolled away.
fn paint_cards(
    mut nodes: Query<(
        &Fill,
        (&ComputedNode, &UiGlobalTransform, Option<&CalculatedClip>),
        &mut BackgroundColor,
    )>,
    fit: Res<Fit>,
    mut paint: ResMut<Paint>,
) {
    for (fill, (node, transform, clip), mut background) in &mut nodes {
        // As in Bevy, a fill stops at the inside of the border.
        let (outside, border) = (pixels_of(node, transform), node.border());
        let pixels =
            Rect { min: outside.min + border.min_inset, max: outside.max - border.max_inset };
        let is_whole = clip.is_none_or(|clip| clip.clip.union(pixels) == clip.clip);
        let is_painted = fill.is_on_backing && fill.color.is_fully_opaque() && is_whole;
        background.set_if_neq(BackgroundColor(if is_painted { Color::NONE } else { fill.color }));
        if is_painted && !pixels.is_empty() {
            // `El::round` makes all four corners alike.
            let radius = (node.border_radius().top_left - border.min_inset.max_element()).max(0.0);
            round_slab(
                &mut paint,
                on_field(pixels, &fit),
                radius / fit.density / fit.scale,
                fill.color.into(),
            );
        }
    }
}

/// A cross of slabs, with a disc in each corner.
fn round_slab(paint: &mut Paint, area: Rect, radius: f32, color: LinearRgba) {
    let Rect { min, max } = area.inflate(-radius);
    for slab in [
        Rect::new(min.x, area.min.y, max.x, area.max.y),
        Rect::new(area.min.x, min.y, min.x, max.y),
        Rect::new(max.x, min.y, area.max.x, max.y),
    ] {
        paint.backing.slab(slab, color);
    }
    for corner in [min, min.with_x(max.x), max, max.with_x(min.x)] {
        paint.corners.disc(corner, radius, color);
    }
}

fn on_field(pixels: Rect, fit: &Fit) -> Rect {
    Rect::from_corners(
        fit.to_field(pixels.min / fit.density),
        fit.to_field(pixels.max / fit.density),
    )
}
