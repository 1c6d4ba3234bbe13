//! The things in a level's file that can be taken hold of, and where their handles are.

use bevy::prelude::*;

use super::{Bench, Tool};
use crate::{
    game::{
        camera::Fit,
        input::Pointer,
        paint::Paint,
        theme,
        ui::{Layout, Ui, row, text},
        view::turrets,
        words::elide,
    },
    geometry::{Area, Segment, angle},
    level::{
        Level, Loadout, Post, format,
        text::{Place, plain},
    },
    sim::Stage,
};

/// Pixels from a handle or a line within which a press takes it.
const REACH: f32 = 9.0;
/// With more points than this, only the selected thing shows its own.
const MOST_POINTS_SHOWN: usize = 600;

/// Each holds an index into its list in the file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Thing {
    Wall(usize),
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
pub struct Handle {
    pub thing: Thing,
    pub part: Part,
}

impl Thing {
    pub fn whole(self) -> Handle {
        Handle { thing: self, part: Part::Whole }
    }

    /// Those that lie on top come first.
    pub fn all(file: &format::Level) -> impl Iterator<Item = Self> {
        let lists: [(usize, fn(usize) -> Self); 7] = [
            (file.turrets.len(), Self::Turret),
            (file.walls.len(), Self::Wall),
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
            Self::Wall(index) => Place::of("walls").item(index),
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
            Self::Wall(index) => file.walls.get(index).map(|points| &points[..]),
            Self::Rock(index) => file.rocks.get(index).map(|rock| from_ref(&rock.at)),
            Self::River(index) => file.rivers.get(index).map(|river| &river.area[..]),
            Self::Terrace(index) => file.terraces.get(index).map(|terrace| &terrace.area[..]),
            Self::RockField(index) => file.rock_fields.get(index).map(|field| &field.area[..]),
            Self::Gate(index) => file.gates.0.get(index).map(|(_, points)| &points[..]),
            Self::Turret(index) => file.turrets.get(index).map(|post| from_ref(&post.at)),
        };
        points
            .filter(|points| {
                points.iter().all(|point| point.abs().max_element() < 1e6 && point.is_finite())
            })
            .unwrap_or_default()
    }

    fn edges(self, file: &format::Level) -> Vec<Segment> {
        match self.points(file) {
            points @ [_, _, ..] if self.is_area() => Area::new(points).edges().collect(),
            &[point] => vec![Segment::point(point)],
            points => Segment::chain(points).collect(),
        }
    }

    /// How far its body reaches from its edges.
    fn girth(self, file: &format::Level, pixel: f32) -> f32 {
        match self {
            Self::Rock(index) => file
                .rocks
                .get(index)
                .map(|rock| rock.radius)
                .filter(|radius| (0.0..1e6).contains(radius))
                .unwrap_or(0.0),
            Self::Turret(_) => turrets::radius(pixel),
            _ => 0.0,
        }
    }

    fn is_at(self, at: Vec2, file: &format::Level, pixel: f32) -> bool {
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
    ) -> Option<(&'a Post, &'a Loadout)> {
        let Self::Turret(index) = self else { return None };
        let post = file
            .turrets
            .get(index)
            .filter(|post| post.at.is_finite() && (post.facing + post.sweep).is_finite())?;
        Some((post, &level.units.turrets.get(&post.kind)?.loadout))
    }

    fn point_handles(self, file: &format::Level) -> impl Iterator<Item = (Handle, Vec2)> {
        let points =
            if matches!(self, Self::Rock(_) | Self::Turret(_)) { &[] } else { self.points(file) };
        points
            .iter()
            .enumerate()
            .map(move |(index, &at)| (Handle { thing: self, part: Part::Point(index) }, at))
    }

    /// Those that it shows only while it is selected.
    fn more_handles(self, file: &format::Level, level: &Level, pixel: f32) -> Vec<(Handle, Vec2)> {
        let points = self.points(file);
        let mut handles = Vec::new();
        match (self, self.turret(file, level)) {
            (Self::Rock(_), _) => handles.extend(points.iter().map(|&at| {
                (Part::Radius, at + Vec2::X * self.girth(file, pixel).max(2.0 * REACH * pixel))
            })),
            (_, Some((post, loadout))) => {
                let out = |degrees: f32, distance: f32| {
                    post.at + angle::direction(post.facing + degrees) * distance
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
                    out(-post.sweep / 2.0, 0.5 * loadout.range() + 20.0 * pixel),
                ));
            }
            _ if matches!(self, Self::Wall(_)) || self.is_area() && points.len() > 2 => {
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
        handles.into_iter().map(|(part, at)| (Handle { thing: self, part }, at)).collect()
    }
}

impl Bench {
    /// What a press at `at` would take hold of.
    pub(super) fn handle_at(&self, at: Vec2, level: &Level, pixel: f32) -> Option<Handle> {
        let file = self.file.as_deref()?;
        let own = self.selected.into_iter().flat_map(|selected| {
            selected
                .thing
                .more_handles(file, level, pixel)
                .into_iter()
                .chain(selected.thing.point_handles(file))
        });
        let near = own
            .chain(Thing::all(file).flat_map(|thing| thing.point_handles(file)))
            .filter(|(_, handle)| handle.distance(at) <= REACH * pixel);
        let handle =
            near.min_by_key(|(_, handle)| handle.distance(at).to_bits()).map(|(handle, _)| handle);
        handle.or_else(|| {
            Thing::all(file).find(|thing| thing.is_at(at, file, pixel)).map(Thing::whole)
        })
    }
}

pub(super) fn paint(
    (mut paint, mut ui): (ResMut<Paint>, ResMut<Ui>),
    bench: Res<Bench>,
    (stage, pointer, fit, layout): (Res<Stage>, Res<Pointer>, Res<Fit>, Res<Layout>),
) {
    let Some(file) = bench.file.as_deref() else { return };
    let (canvas, level) = (&mut paint.top, &stage.level);
    let pixel = canvas.pixel;
    let mut taken: Vec<Vec2> = Vec::new();
    let mut label = |words: &str, at: Vec2| {
        if !fit.shown.contains(at) {
            return;
        }
        let mut spot =
            layout.keep_on_field(fit.to_pixel(at) - vec2(0.0, 17.0 * layout.scale), 30.0);
        let room = vec2(44.0, 15.0) * layout.scale;
        while taken.iter().any(|&other| (other - spot).abs().cmplt(room).all()) {
            spot.y += room.y;
        }
        taken.push(spot);
        ui.labels.push(
            layout.pin(
                spot,
                30.0,
                row()
                    .fill(theme::SURROUND.with_alpha(0.85))
                    .round(4.0)
                    .pad(3.0, 0.0)
                    .with(text(elide(&plain(words), 24)).font(11.0).quiet()),
            ),
        )
    };
    for (index, (name, _)) in file.gates.0.iter().enumerate().take(60) {
        for line in Thing::Gate(index).edges(file) {
            canvas.dashes([line], [6.0, 6.0], 1.4 * pixel, theme::QUIET);
            label(name, line.at(0.5));
        }
    }
    for index in 0..file.rock_fields.len() {
        canvas.dashes(Thing::RockField(index).edges(file), [3.0, 6.0], pixel, theme::WALL_SIDE);
    }
    let hovered = pointer
        .at
        .filter(|_| bench.tool == Tool::Select && bench.drag.is_none())
        .and_then(|at| bench.handle_at(at, level, pixel));
    for (Handle { thing, .. }, color) in hovered
        .map(|handle| (handle, theme::TEXT.with_alpha(0.5)))
        .into_iter()
        .chain(bench.selected.map(|handle| (handle, theme::FRIEND)))
    {
        match (thing.points(file), thing.girth(file, pixel)) {
            (&[at], girth) => canvas.circle(at, girth + 4.0 * pixel, 1.5 * pixel, color),
            _ => canvas.stroke(thing.edges(file), 2.0 * pixel, color),
        }
    }
    let mut handles: Vec<_> = Thing::all(file)
        .flat_map(|thing| thing.point_handles(file))
        .take(MOST_POINTS_SHOWN + 1)
        .collect();
    if handles.len() > MOST_POINTS_SHOWN {
        handles.clear();
    }
    if let Some(Handle { thing, .. }) = bench.selected {
        handles.extend(thing.point_handles(file).chain(thing.more_handles(file, level, pixel)));
    }
    for (handle, at) in handles {
        let is_own = bench.selected.is_some_and(|selected| selected.thing == handle.thing);
        let is_hot = hovered == Some(handle) || bench.selected == Some(handle);
        canvas.disc(
            at,
            if is_own || is_hot { 6.0 } else { 3.4 } * pixel,
            if is_own { theme::FRIEND } else { theme::QUIET },
        );
        canvas.disc(
            at,
            if is_own || is_hot { 4.2 } else { 2.0 } * pixel,
            if is_hot { theme::TEXT } else { theme::SURROUND },
        );
        match handle.part {
            Part::Between(_) => canvas.stroke(
                [Vec2::X, Vec2::Y]
                    .map(|arm| Segment::new(at - arm * 3.0 * pixel, at + arm * 3.0 * pixel)),
                1.2 * pixel,
                theme::FRIEND,
            ),
            Part::Facing => label("facing", at),
            Part::Sweep => label("sweep", at),
            Part::Cone => label("cone", at),
            Part::Band(_) => label("band", at),
            _ => {}
        }
    }
}
