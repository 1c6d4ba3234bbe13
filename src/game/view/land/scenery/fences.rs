//! The models of the barriers that are not walls: hedges, glass, mirrors and the player's
//! barricades.

use bevy::prelude::*;

use super::{SceneryContext, trees};
use crate::{
    game::{
        core::theme,
        sculpt::{Model, Pattern, Shape, Surface, rgb},
    },
    geometry::Segment,
};

/// The colour of a pane of glass, as an sRGB hex code.
pub const GLASS: u32 = 0x8FE4F4;
/// The colour of a mirror's plate, as an sRGB hex code.
pub const SILVER: u32 = 0xDCEBFF;
/// The colour of a mirror's posts and frame, as an sRGB hex code.
const BRASS: u32 = 0xE0A848;

/// Returns the surface that marks what the player has built.
fn player_marking() -> Surface {
    Surface::new(theme::FRIEND.to_linear().to_vec3()).glowing(0.12)
}

/// Builds a hedge as a row of overlapping bushes.
pub fn build_hedge(model: &mut Model, context: &SceneryContext, line: Segment) {
    let scale = context.barrier_scale();
    let leaves = context.obstacle_surface(context.site.palette.hedge, 7.0 * scale).weathered();
    context.build_along(model, line, [7.5, scale], |model, _, rng| {
        let (position, radius) = (rng.point_in_disc(1.3).extend(4.0), rng.between(7.0, 9.0));
        trees::build_crown(model, rng, position, vec3(radius, radius, radius + 2.0), leaves);
    });
}

/// Builds a glass wall as clear panes in a thin iron frame.
pub fn build_glass(model: &mut Model, context: &SceneryContext, line: Segment) {
    let scale = context.barrier_scale();
    let pane = Surface { transparency: 0.55, extra_moonlight: 1.2, ..Surface::new(rgb(GLASS)) };
    let frame = Surface { extra_moonlight: 1.0, ..Surface::new(rgb(0xB4E4EC)).glowing(0.015) };
    context.build_along(model, line, [20.0, scale], |model, half_length, _| {
        model.add_standing(
            Shape::BOX,
            Vec3::ZERO,
            vec2(half_length, 2.2),
            1.5,
            Surface::new(context.site.palette.stone * 0.5),
        );
        model.add_standing(
            Shape::BOX,
            Vec3::Z * 1.5,
            vec2(half_length, 1.5),
            16.0,
            pane.patterned(Pattern::Glints).glowing(0.045),
        );
        for end in [-half_length, half_length] {
            model.add_standing(
                Shape::BOX,
                Vec3::X * end,
                vec2(0.7, 1.7),
                19.0,
                frame.with_brightness(0.6),
            );
        }
        model.add_standing(Shape::BOX, Vec3::Z * 17.5, vec2(half_length, 0.55), 0.6, frame);
    });
}

/// Builds a mirror as a silvered plate between brass posts. If the player built it, the posts are
/// topped with the player's colour.
pub fn build_mirror(
    model: &mut Model,
    context: &SceneryContext,
    line: Segment,
    is_player_built: bool,
) {
    let scale = context.barrier_scale();
    let silver =
        context.obstacle_surface(rgb(SILVER) * vec3(0.55, 0.75, 1.0), 2.0 * scale).glowing(0.09);
    let brass = context.obstacle_surface(rgb(BRASS), 3.0 * scale).glowing(0.05);
    context.build_along(model, line, [26.0, scale], |model, half_length, _| {
        model.add_standing(
            Shape::BOX,
            Vec3::ZERO,
            vec2(half_length, 2.6),
            2.0,
            brass.with_brightness(0.6),
        );
        model.add_standing(
            Shape::BOX,
            Vec3::Z * 2.0,
            vec2(half_length, 1.7),
            14.0,
            silver.patterned(Pattern::Glints),
        );
        model.add_standing(
            Shape::BOX,
            Vec3::Z * 16.0,
            vec2(half_length, 1.2),
            1.2,
            brass.glowing(0.14),
        );
    });
    for end in [line.a, line.b].into_iter().filter(|&end| context.area.contains(end)) {
        model.placed(end.extend(0.0), 0.0, scale, |model| {
            model.add_standing(
                Shape::Cone { top: 0.65 },
                Vec3::ZERO,
                Vec2::splat(3.8),
                18.0,
                brass,
            );
            model.add_ball(
                Vec3::Z * 20.0,
                3.2,
                if is_player_built { player_marking() } else { brass },
            );
        });
    }
}

/// Builds a barricade as upright planks, bound with a strip of the player's colour.
pub fn build_barricade(model: &mut Model, context: &SceneryContext, line: Segment) {
    let scale = context.barrier_scale();
    let wood = context.obstacle_surface(rgb(0xC89A62), 3.0 * scale);
    context.build_along(model, line, [5.0, scale], |model, half_length, rng| {
        let (plank, height) = (rng.vary_color(wood, 0.25), rng.between(12.0, 15.0));
        model.add_standing(
            Shape::RoundedBox,
            Vec3::ZERO,
            vec2(half_length - 0.2, 2.6),
            height,
            plank,
        );
        model.add(
            Shape::BOX,
            Vec3::Z * 7.0,
            vec3(half_length, 3.3, 1.1),
            player_marking().with_brightness(0.6),
        );
    });
    for end in [line.a, line.b].into_iter().filter(|&end| context.area.contains(end)) {
        model.placed(end.extend(0.0), 0.0, scale, |model| {
            model.add_standing(
                Shape::CYLINDER,
                Vec3::ZERO,
                Vec2::splat(3.8),
                17.0,
                wood.with_brightness(0.8),
            );
            model.add_ball(Vec3::Z * 18.5, 3.0, player_marking());
        });
    }
}
