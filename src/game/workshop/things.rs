//! The things in a level's file that can be taken hold of, and where their handles are.

use bevy::prelude::*;

use crate::{
    game::paint::glyph,
    geometry::{Area, Segment, angle},
    level::{Level, Loadout, Material, TurretPlacement, format, text::Place},
};

/// Pixels from a handle or a line within which a press takes it.
pub const REACH: f32 = 9.0;

/// Each holds an index into its list in the file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Thing {
    Line(Material, usize),
    Rock(usize),
    River(usize),
    Terrace(usize),
    RockField(usize),
    Gate(usize),
    Turret(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Whole,
    Point(usize),
    /// Becomes a new point, before the one with this index.
    Between(usize),
    Radius,
    Facing,
    Sweep,
    Cone,
    Band(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct EditHandle {
    pub thing: Thing,
    pub part: Part,
}

impl Thing {
    pub fn whole(self) -> EditHandle {
        EditHandle { thing: self, part: Part::Whole }
    }

    /// Those that lie on top come first.
    pub fn all(file: &format::Level) -> impl Iterator<Item = Self> {
        let lists: [(usize, fn(usize) -> Self); 10] = [
            (file.turrets.len(), Self::Turret),
            (file.mirrors.len(), |index| Self::Line(Material::Mirror, index)),
            (file.walls.len(), |index| Self::Line(Material::Wall, index)),
            (file.glass.len(), |index| Self::Line(Material::Glass, index)),
            (file.hedges.len(), |index| Self::Line(Material::Hedge, index)),
            (file.gates.0.len(), Self::Gate),
            (file.rocks.len(), Self::Rock),
            (file.terraces.len(), Self::Terrace),
            (file.rivers.len(), Self::River),
            (file.rock_fields.len(), Self::RockField),
        ];
        lists.into_iter().flat_map(|(count, thing)| (0..count).map(thing))
    }

    pub fn place(self) -> Place {
        match self {
            Self::Line(material, index) => Place::of(material.field()).item(index),
            Self::Rock(index) => Place::of("rocks").item(index),
            Self::River(index) => Place::of("rivers").item(index),
            Self::Terrace(index) => Place::of("terraces").item(index),
            Self::RockField(index) => Place::of("rock_fields").item(index),
            Self::Gate(index) => Place::of("gates").item(index),
            Self::Turret(index) => Place::of("turrets").item(index),
        }
    }

    pub fn is_area(self) -> bool {
        matches!(self, Self::River(_) | Self::Terrace(_) | Self::RockField(_))
    }

    /// The list that its points are in.
    pub fn list(self) -> Place {
        if self.is_area() { self.place().field("area") } else { self.place() }
    }

    pub fn point_place(self, index: usize) -> Place {
        if matches!(self, Self::Rock(_) | Self::Turret(_)) {
            self.place().field("at")
        } else {
            self.list().item(index)
        }
    }

    /// As written. Empty if it is no longer in the file.
    pub fn points(self, file: &format::Level) -> &[Vec2] {
        use std::slice::from_ref;
        let points = match self {
            Self::Line(material, index) => {
                file.lines(material).get(index).map(|points| &points[..])
            }
            Self::Rock(index) => file.rocks.get(index).map(|rock| from_ref(&rock.at)),
            Self::River(index) => file.rivers.get(index).map(|river| &river.area[..]),
            Self::Terrace(index) => file.terraces.get(index).map(|terrace| &terrace.area[..]),
            Self::RockField(index) => file.rock_fields.get(index).map(|field| &field.area[..]),
            Self::Gate(index) => file.gates.0.get(index).map(|(_, points)| &points[..]),
            Self::Turret(index) => file.turrets.get(index).map(|placement| from_ref(&placement.at)),
        };
        points
            .filter(|points| {
                points.iter().all(|point| point.abs().max_element() < 1e6 && point.is_finite())
            })
            .unwrap_or_default()
    }

    pub fn edges(self, file: &format::Level) -> Vec<Segment> {
        match self.points(file) {
            points @ [_, _, ..] if self.is_area() => Area::new(points).edges().collect(),
            &[point] => vec![Segment::point(point)],
            points => Segment::chain(points).collect(),
        }
    }

    /// How far its body reaches from its edges.
    pub fn girth(self, file: &format::Level, pixel: f32) -> f32 {
        match self {
            Self::Rock(index) => file
                .rocks
                .get(index)
                .map(|rock| rock.radius)
                .filter(|radius| (0.0..1e6).contains(radius))
                .unwrap_or(0.0),
            Self::Turret(_) => glyph::turret_radius(pixel),
            _ => 0.0,
        }
    }

    pub fn is_at(self, at: Vec2, file: &format::Level, pixel: f32) -> bool {
        let reach = self.girth(file, pixel) + REACH * pixel;
        let is_filled =
            matches!(self, Self::River(_) | Self::Terrace(_)) && self.points(file).len() >= 2;
        self.edges(file).iter().any(|edge| edge.distance(at) <= reach)
            || is_filled && Area::new(self.points(file)).contains(at)
    }

    pub fn turret<'a>(
        self,
        file: &'a format::Level,
        level: &'a Level,
    ) -> Option<(&'a TurretPlacement, &'a Loadout)> {
        let Self::Turret(index) = self else { return None };
        let placement = file.turrets.get(index).filter(|placement| {
            placement.at.is_finite() && (placement.facing + placement.sweep).is_finite()
        })?;
        Some((placement, &level.units.turrets.get(&placement.kind)?.loadout))
    }

    pub fn point_handles(self, file: &format::Level) -> impl Iterator<Item = (EditHandle, Vec2)> {
        let points =
            if matches!(self, Self::Rock(_) | Self::Turret(_)) { &[] } else { self.points(file) };
        points
            .iter()
            .enumerate()
            .map(move |(index, &at)| (EditHandle { thing: self, part: Part::Point(index) }, at))
    }

    /// Those that it shows only while it is selected.
    pub fn more_handles(
        self,
        file: &format::Level,
        level: &Level,
        pixel: f32,
    ) -> Vec<(EditHandle, Vec2)> {
        let points = self.points(file);
        let mut handles = Vec::new();
        match (self, self.turret(file, level)) {
            (Self::Rock(_), _) => handles.extend(points.iter().map(|&at| {
                (Part::Radius, at + Vec2::X * self.girth(file, pixel).max(2.0 * REACH * pixel))
            })),
            (_, Some((placement, loadout))) => {
                let out = |degrees: f32, distance: f32| {
                    placement.at + angle::direction(placement.facing + degrees) * distance
                };
                handles.extend(
                    loadout
                        .bands
                        .iter()
                        .enumerate()
                        .map(|(index, band)| (Part::Band(index), out(0.0, band.to))),
                );
                handles.push((Part::Facing, out(0.0, loadout.range() + 30.0 * pixel)));
                handles
                    .push((Part::Cone, out(loadout.cone / 2.0, loadout.range().max(60.0 * pixel))));
                handles.push((
                    Part::Sweep,
                    out(-placement.sweep / 2.0, 0.5 * loadout.range() + 20.0 * pixel),
                ));
            }
            _ if matches!(self, Self::Line(..)) || self.is_area() && points.len() > 2 => {
                let long_enough = self
                    .edges(file)
                    .into_iter()
                    .zip(1..)
                    .filter(|(edge, _)| edge.length() > 5.0 * REACH * pixel);
                // Not at the middle, which is where a whole wall is most often taken hold of.
                handles.extend(long_enough.map(|(edge, index)| {
                    (
                        Part::Between(index),
                        edge.at(0.5) + (edge.b - edge.a).normalize().perp() * 16.0 * pixel,
                    )
                }));
            }
            _ => {}
        }
        handles.into_iter().map(|(part, at)| (EditHandle { thing: self, part }, at)).collect()
    }
}
