//! Small pictures for panels, drawn by the field's renderer from the same models.

use std::collections::HashMap;

use bevy::prelude::*;

use crate::{
    game::{
        core::theme,
        paint::{
            Figure, FigureStyle, Picture, Studio,
            glyph::{self, Emblem},
        },
        sculpt::{HEIGHT_SHEAR, TOWER_HEIGHT, UnitModel},
    },
    level::{CharmKind, Rgb, TroopKind, TurretKind, TurretShape, night::Keeper},
};

/// Width and height of an icon's image, in texels. This is about twice its usual size on screen.
const IMAGE_SIZE: u32 = 64;
/// The square, in drawing units, in which every icon is drawn.
const DRAWING_AREA: Rect = Rect { min: Vec2::splat(-20.0), max: Vec2::splat(20.0) };

/// A small picture that a panel can show. Each is drawn on first use, and then cached in
/// `IconCache`.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Icon {
    Troop(UnitModel, Rgb),
    Turret(TurretShape, Rgb),
    Barricade,
    Mirror,
    Flare,
    Lens(Rgb),
    Drone,
    /// The picture of a charm or a keeper.
    Emblem(Emblem),
    /// A medal. The value is true if it has been earned.
    Medal(bool),
    /// An image that has already been drawn elsewhere, such as a level's thumbnail.
    Image(Handle<Image>),
}

impl From<&TroopKind> for Icon {
    fn from(kind: &TroopKind) -> Self {
        Self::Troop(kind.into(), kind.color)
    }
}

impl From<&TurretKind> for Icon {
    fn from(kind: &TurretKind) -> Self {
        Self::Turret(kind.shape, kind.color)
    }
}

impl From<&CharmKind> for Icon {
    fn from(kind: &CharmKind) -> Self {
        Self::Emblem(kind.into())
    }
}

impl From<&Keeper> for Icon {
    fn from(keeper: &Keeper) -> Self {
        Self::Emblem(keeper.into())
    }
}

/// A cache of the image of each icon that has been drawn.
#[derive(Resource, Default)]
pub struct IconCache(HashMap<Icon, Handle<Image>>);

impl IconCache {
    /// Returns the image for `icon`, asking `studio` to draw it if it is not cached.
    pub fn image(
        &mut self,
        icon: Icon,
        studio: &mut Studio,
        images: &mut Assets<Image>,
    ) -> Handle<Image> {
        match icon {
            Icon::Image(image) => image,
            _ => self
                .0
                .entry(icon)
                .or_insert_with_key(|icon| studio.request(icon.picture(), images))
                .clone(),
        }
    }
}

impl Icon {
    /// Builds the picture that the renderer draws for this icon. It is empty for `Icon::Image`.
    pub fn picture(&self) -> Picture {
        // Emblems are shown larger than other icons.
        let size = if matches!(self, Self::Emblem(_)) { 2 * IMAGE_SIZE } else { IMAGE_SIZE };
        let mut picture = Picture::new(DRAWING_AREA, UVec2::splat(size));
        let canvas = &mut picture.overlays.top;
        let figure = |model, color: Color, degrees| Figure {
            facing_degrees: degrees,
            ..Figure::new(model, Vec2::ZERO, 1.0, color)
        };
        let figures = match *self {
            Self::Troop(model, color) => {
                vec![Figure {
                    style: FigureStyle::SeenTroop,
                    ..figure(model, theme::color(color), -45.0)
                }]
            }
            Self::Turret(shape, color) => {
                let [tower, head] = [UnitModel::Tower(shape), UnitModel::Head(shape, None)]
                    .map(|model| figure(model, theme::color(color), -22.5));
                vec![tower, Figure { offset: Vec2::Y * HEIGHT_SHEAR * TOWER_HEIGHT, ..head }]
            }
            Self::Barricade => vec![figure(UnitModel::Barricade, theme::FRIEND, 0.0)],
            Self::Mirror => vec![figure(UnitModel::Mirror, theme::FRIEND, 0.0)],
            Self::Lens(color) => vec![figure(UnitModel::Lens, theme::color(color), 0.0)],
            Self::Drone => vec![figure(UnitModel::Drone, theme::FRIEND, -45.0)],
            Self::Flare => {
                glyph::flare(canvas, Vec2::ZERO, 14.0);
                vec![]
            }
            Self::Medal(is_earned) => {
                glyph::medal(canvas, Vec2::ZERO, 18.0, is_earned);
                vec![]
            }
            Self::Emblem(ref emblem) => {
                emblem.draw(canvas, DRAWING_AREA.max.x);
                vec![]
            }
            Self::Image(_) => vec![],
        };
        picture.set_figures(&fit_to_icon(figures));
        picture
    }
}

/// Scales and moves `figures` together, so that they fill the icon.
fn fit_to_icon(mut figures: Vec<Figure>) -> Vec<Figure> {
    let bounds = figures.iter().fold(Rect::EMPTY, |bounds, figure| bounds.union(figure.bounds()));
    let size = DRAWING_AREA.width() / bounds.size().max_element();
    for figure in &mut figures {
        (figure.size, figure.offset) = (size, (figure.offset - bounds.center()) * size);
    }
    figures
}
