//! The large plain fills behind panels, which are painted with the field.
//!
//! Bevy UI shades every pixel of a node for round corners, borders and images. With no GPU, the
//! panels would take a third of a frame that way.

use bevy::{prelude::*, ui::UiSystems};

use crate::game::{
    camera::Fit,
    paint::{Paint, Upload},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PostUpdate, paint.after(UiSystems::Layout).before(Upload));
}

#[derive(Component, PartialEq)]
pub(super) struct Backing(pub Option<Color>);

fn paint(
    nodes: Query<(&Backing, &ComputedNode, &UiGlobalTransform)>,
    fit: Res<Fit>,
    mut paint: ResMut<Paint>,
) {
    for (backing, node, transform) in &nodes {
        let Backing(Some(color)) = *backing else { continue };
        let [one, other] = [-0.5, 0.5]
            .map(|way| fit.to_field((transform.translation + way * node.size()) / fit.density));
        paint.backing.slab(Rect::from_corners(one, other), color);
    }
}
