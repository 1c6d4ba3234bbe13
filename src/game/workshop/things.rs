//! Things, which are the objects on a level's field that can be selected and edited, and the
//! positions of their drag handles.

use bevy::prelude::*;

use crate::{
    game::paint::turret_radius,
    geometry::{Area, Channel, Segment, angle},
    level::{Level, Loadout, Material, TurretPlacement, format, text::Place},
};

/// Maximum distance from a handle or a line at which a press grabs it, in pixels.
pub const GRAB_RADIUS: f32 = 9.0;
/// Distance from an edge to its + handle, in pixels. The gap leaves the edge itself free to be
/// grabbed.
const PLUS_HANDLE_OFFSET: f32 = 16.0;
/// The limit on coordinates and lengths that are drawn, in field units. It is needed because an
/// invalid draft may hold any number.
pub const MAX_DRAWN_COORDINATE: f32 = 1e6;

/// The type of a thing on the field. Each category has its own list in the level's file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ThingCategory {
    /// A wall, mirror, pane of glass or hedge.
    Line(Material),
    /// A line of any material that stands for only some waves.
    TimedWall,
    Rock,
    River,
    Terrace,
    RockField,
    Gate,
    Turret,
}

/// An object on the field, such as a wall or a turret, identified by its position in the level's
/// file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Thing {
    pub category: ThingCategory,
    /// The thing's index in its category's list in the file.
    pub index: usize,
}

/// The part of a thing that is selected or dragged.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ThingPart {
    /// The thing's body, which moves all of it.
    #[default]
    Whole,
    /// The point with this index.
    Point(usize),
    /// The + handle between two points. Dragging it inserts a new point at this index.
    InsertPoint(usize),
    /// A rock's radius.
    Radius,
    /// A river's width.
    Width,
    /// The direction that a turret faces.
    Facing,
    /// The angle through which a turret sweeps.
    Sweep,
    /// The width of a turret's cone of sight.
    Cone,
    /// The outer edge of the turret's band with this index.
    Band(usize),
}

/// A draggable handle: one part of one thing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct EditHandle {
    pub thing: Thing,
    pub part: ThingPart,
}

impl ThingCategory {
    /// Every category, in picking order: those drawn on top come first.
    pub const ALL: [Self; 11] = [
        Self::Turret,
        Self::Line(Material::Mirror),
        Self::Line(Material::Wall),
        Self::Line(Material::Glass),
        Self::Line(Material::Hedge),
        Self::TimedWall,
        Self::Gate,
        Self::Rock,
        Self::Terrace,
        Self::River,
        Self::RockField,
    ];

    /// Returns the name of the field in a level's file that lists this category.
    pub fn field_name(self) -> &'static str {
        match self {
            Self::Line(material) => material.field_name(),
            Self::TimedWall => "timed_walls",
            Self::Rock => "rocks",
            Self::River => "rivers",
            Self::Terrace => "terraces",
            Self::RockField => "rock_fields",
            Self::Gate => "gates",
            Self::Turret => "turrets",
        }
    }

    /// Returns the category's singular name for display, such as "rock field".
    pub fn noun(self) -> &'static str {
        match self {
            Self::Line(material) => material.noun(),
            Self::TimedWall => "timed wall",
            Self::Rock => "rock",
            Self::River => "river",
            Self::Terrace => "terrace",
            Self::RockField => "rock field",
            Self::Gate => "gate",
            Self::Turret => "turret",
        }
    }

    /// Returns the number of things of this category in `file`.
    pub fn count(self, file: &format::Level) -> usize {
        match self {
            Self::Line(material) => file.lines(material).len(),
            Self::TimedWall => file.timed_walls.len(),
            Self::Rock => file.rocks.len(),
            Self::River => file.rivers.len(),
            Self::Terrace => file.terraces.len(),
            Self::RockField => file.rock_fields.len(),
            Self::Gate => file.gates.0.len(),
            Self::Turret => file.turrets.len(),
        }
    }

    /// Returns the thing at `index` in this category's list, without checking that it exists.
    pub fn thing_at(self, index: usize) -> Thing {
        Thing { category: self, index }
    }

    /// Whether things of this category must stay within the field's bounds.
    pub fn must_be_on_field(self) -> bool {
        matches!(self, Self::Gate | Self::Turret)
    }
}

impl Thing {
    /// Returns the handle that moves the whole thing.
    pub fn body_handle(self) -> EditHandle {
        EditHandle { thing: self, part: ThingPart::Whole }
    }

    /// Returns every thing in `file`, topmost categories first.
    pub fn all(file: &format::Level) -> impl Iterator<Item = Self> {
        ThingCategory::ALL.into_iter().flat_map(|category| {
            (0..category.count(file)).map(move |index| category.thing_at(index))
        })
    }

    /// Returns the thing whose text is at `place` or contains it, if any.
    pub fn at_place(place: &Place) -> Option<Self> {
        ThingCategory::ALL.into_iter().find_map(|category| {
            Some(category.thing_at(place.index_in(&Place::of(category.field_name()))?))
        })
    }

    /// Returns the place in the file where this thing is written.
    pub fn place(self) -> Place {
        Place::of(self.category.field_name()).item(self.index)
    }

    /// Returns this thing's entry in `file` if it is a river, and otherwise None.
    fn river(self, file: &format::Level) -> Option<&format::River> {
        file.rivers.get(self.index).filter(|_| self.category == ThingCategory::River)
    }

    /// Returns the channel of a river that is written as a centre line. None for any other thing,
    /// or if the river is too large to draw.
    pub fn channel(self, file: &format::Level) -> Option<Channel> {
        let is_drawable = |river: &&format::River| {
            river.width.is_none_or(|width| width.abs() < MAX_DRAWN_COORDINATE)
        };
        self.river(file).filter(is_drawable).filter(|_| !self.points(file).is_empty())?.channel()
    }

    /// Whether its points are the corners of an area.
    pub fn is_area(self, file: &format::Level) -> bool {
        matches!(self.category, ThingCategory::Terrace | ThingCategory::RockField)
            || self.river(file).is_some_and(|river| river.area.is_some())
    }

    /// Returns the place in the file of the list of this thing's points.
    pub fn points_place(self, file: &format::Level) -> Place {
        match self.category {
            _ if self.is_area(file) => self.place().field("area"),
            ThingCategory::River | ThingCategory::TimedWall => self.place().field("line"),
            _ => self.place(),
        }
    }

    /// Returns the place in the file of this thing's point at `index`.
    pub fn point_place(self, index: usize, file: &format::Level) -> Place {
        match self.category {
            ThingCategory::Rock | ThingCategory::Turret => self.place().field("at"),
            _ => self.points_place(file).item(index),
        }
    }

    /// Returns the thing's points as written in the file. Empty if the thing no longer exists, or
    /// if a coordinate is too large to draw.
    pub fn points(self, file: &format::Level) -> &[Vec2] {
        use std::slice::from_ref;
        let index = self.index;
        let points = match self.category {
            ThingCategory::Line(material) => {
                file.lines(material).get(index).map(|points| &points[..])
            }
            ThingCategory::TimedWall => file.timed_walls.get(index).map(|wall| &wall.line[..]),
            ThingCategory::Rock => file.rocks.get(index).map(|rock| from_ref(&rock.at)),
            ThingCategory::River => file.rivers.get(index).map(format::River::points),
            ThingCategory::Terrace => file.terraces.get(index).map(|terrace| &terrace.area[..]),
            ThingCategory::RockField => file.rock_fields.get(index).map(|field| &field.area[..]),
            ThingCategory::Gate => file.gates.0.get(index).map(|(_, points)| &points[..]),
            ThingCategory::Turret => {
                file.turrets.get(index).map(|placement| from_ref(&placement.at))
            }
        };
        points
            .filter(|points| {
                points.iter().all(|point| {
                    point.abs().max_element() < MAX_DRAWN_COORDINATE && point.is_finite()
                })
            })
            .unwrap_or_default()
    }

    /// Returns the area that a terrace, rock field or river covers. None for other things.
    pub fn area(self, file: &format::Level) -> Option<Area> {
        let points = self.points(file);
        let own_area = (self.is_area(file) && points.len() >= 2).then(|| Area::new(points));
        own_area.or_else(|| Some(self.channel(file)?.area()))
    }

    /// Returns the segments of the thing's outline or line. A single point gives one segment of
    /// zero length.
    pub fn edges(self, file: &format::Level) -> Vec<Segment> {
        match (self.area(file), self.points(file)) {
            (Some(area), _) => area.edges().collect(),
            (_, &[point]) => vec![Segment::point(point)],
            (_, points) => Segment::polyline(points).collect(),
        }
    }

    /// Returns the radius of a rock or a turret in field units, and zero for other things. `pixel`
    /// is the size of a screen pixel in field units.
    pub fn radius(self, file: &format::Level, pixel: f32) -> f32 {
        match self.category {
            ThingCategory::Rock => (file.rocks.get(self.index).map(|rock| rock.radius))
                .filter(|radius| (0.0..MAX_DRAWN_COORDINATE).contains(radius))
                .unwrap_or(0.0),
            // Enlarged, because a turret's head is drawn above its base.
            ThingCategory::Turret => 1.25 * turret_radius(pixel),
            _ => 0.0,
        }
    }

    /// Whether a press at `at` hits this thing. A rock field is hit only on its outline. `pixel` is
    /// the size of a screen pixel in field units.
    pub fn is_hit(self, at: Vec2, file: &format::Level, pixel: f32) -> bool {
        let hit_distance = self.radius(file, pixel) + GRAB_RADIUS * pixel;
        self.edges(file).iter().any(|edge| edge.distance(at) <= hit_distance)
            || self.category != ThingCategory::RockField
                && self.area(file).is_some_and(|area| area.contains(at))
    }

    /// Returns this turret's placement and its kind's loadout. None if the thing is not a turret,
    /// its kind is unknown, or its numbers are not finite.
    pub fn turret<'a>(
        self,
        file: &'a format::Level,
        level: &'a Level,
    ) -> Option<(&'a TurretPlacement, &'a Loadout)> {
        let placement = file.turrets.get(self.index).filter(|placement| {
            self.category == ThingCategory::Turret
                && placement.at.is_finite()
                && (placement.facing + placement.sweep).is_finite()
        })?;
        Some((placement, &level.units.turrets.get(&placement.kind)?.loadout))
    }

    /// Returns a handle and its position for each of the thing's points. Rocks and turrets have
    /// none.
    pub fn point_handles(self, file: &format::Level) -> impl Iterator<Item = (EditHandle, Vec2)> {
        let is_one_point = matches!(self.category, ThingCategory::Rock | ThingCategory::Turret);
        let points = if is_one_point { &[] } else { self.points(file) };
        points.iter().enumerate().map(move |(index, &at)| {
            (EditHandle { thing: self, part: ThingPart::Point(index) }, at)
        })
    }

    /// Returns the extra handles, with their positions, that appear only while this is the sole
    /// selected thing.
    pub fn extra_handles(
        self,
        file: &format::Level,
        level: &Level,
        pixel: f32,
    ) -> Vec<(EditHandle, Vec2)> {
        let handles = match self.category {
            ThingCategory::Rock => {
                let offset = Vec2::X * self.radius(file, pixel).max(2.0 * GRAB_RADIUS * pixel);
                self.points(file).iter().map(|&at| (ThingPart::Radius, at + offset)).collect()
            }
            ThingCategory::Turret => self
                .turret(file, level)
                .map(|turret| aim_handles(turret, pixel))
                .unwrap_or_default(),
            ThingCategory::Gate => Vec::new(),
            _ if let Some(channel) = self.channel(file) => {
                let width = self
                    .river(file)
                    .and_then(|river| river.width)
                    .unwrap_or(format::River::DEFAULT_WIDTH);
                channel_handles(&channel, self.points(file), width, pixel)
            }
            _ => plus_handles(&self.edges(file), self.is_area(file), pixel),
        };
        handles.into_iter().map(|(part, at)| (EditHandle { thing: self, part }, at)).collect()
    }
}

/// Returns the positions of a turret's band, facing, cone and sweep handles.
fn aim_handles(
    (placement, loadout): (&TurretPlacement, &Loadout),
    pixel: f32,
) -> Vec<(ThingPart, Vec2)> {
    let point_at = |degrees: f32, distance: f32| {
        placement.at + angle::direction(placement.facing + degrees) * distance
    };
    let bands = loadout.bands.iter().enumerate();
    let others = [
        (ThingPart::Facing, point_at(0.0, loadout.range() + 30.0 * pixel)),
        (ThingPart::Cone, point_at(loadout.cone / 2.0, loadout.range().max(60.0 * pixel))),
        (ThingPart::Sweep, point_at(-placement.sweep / 2.0, 0.5 * loadout.range() + 20.0 * pixel)),
    ];
    bands
        .map(|(index, band)| (ThingPart::Band(index), point_at(0.0, band.outer_radius)))
        .chain(others)
        .collect()
}

/// Returns a river's handles: a + in midstream between each pair of points, and a width handle on
/// the bank.
fn channel_handles(
    channel: &Channel,
    points: &[Vec2],
    width: f32,
    pixel: f32,
) -> Vec<(ThingPart, Vec2)> {
    let spans =
        Segment::polyline(points).enumerate().filter(|(_, span)| fits_plus_handle(span, pixel));
    let pluses = spans.filter_map(|(index, _)| {
        Some((ThingPart::InsertPoint(index + 1), channel.span_midpoint(index)?.0))
    });
    let offset = (width / 2.0).max(2.0 * GRAB_RADIUS * pixel);
    let bank = channel
        .span_midpoint(0)
        .map(|(at, direction)| (ThingPart::Width, at + direction.perp() * offset));
    pluses.chain(bank).collect()
}

/// Returns a + handle beside each edge that is long enough. An area's handles lie outside it, so
/// that those of a narrow area stay by their own edges.
fn plus_handles(edges: &[Segment], is_area: bool, pixel: f32) -> Vec<(ThingPart, Vec2)> {
    let is_anticlockwise = edges.iter().map(|edge| edge.a.perp_dot(edge.b)).sum::<f32>() > 0.0;
    let offset =
        if is_area && is_anticlockwise { -PLUS_HANDLE_OFFSET } else { PLUS_HANDLE_OFFSET } * pixel;
    let handle_position =
        |edge: &Segment| edge.point_at(0.5) + (edge.b - edge.a).normalize().perp() * offset;
    let long_enough = edges.iter().zip(1..).filter(|(edge, _)| fits_plus_handle(edge, pixel));
    long_enough
        .map(|(edge, index)| (ThingPart::InsertPoint(index), handle_position(edge)))
        .collect()
}

/// Whether `edge` is long enough on screen to have a + handle.
fn fits_plus_handle(edge: &Segment, pixel: f32) -> bool {
    edge.length() > 4.0 * GRAB_RADIUS * pixel
}

/// Returns the bounding box of all the points of `things`.
pub fn bounds(things: impl IntoIterator<Item = Thing>, file: &format::Level) -> Rect {
    let points = things.into_iter().flat_map(|thing| thing.points(file));
    points.fold(Rect::EMPTY, |bounds, &point| bounds.union_point(point))
}
