//! What adding, dragging and deleting do to a level's text. Pure.

use std::sync::Arc;

use bevy::prelude::*;

use super::things::{EditHandle, Part, Thing};
use crate::{
    geometry::angle,
    level::{
        Act, Band, Level, Material, Weapon, format,
        text::{Place, Source},
    },
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    Select,
    Wall,
    Rock,
    River,
    Terrace,
    Gate,
    Turret,
    Probe,
    Troop,
}

impl Tool {
    /// In the order of the tool bar.
    pub const ALL: [Self; 9] = [
        Self::Select,
        Self::Wall,
        Self::Rock,
        Self::River,
        Self::Terrace,
        Self::Gate,
        Self::Turret,
        Self::Probe,
        Self::Troop,
    ];
}

/// A level's text, with what it says and the last good level made from it.
#[derive(Clone)]
pub struct Editor {
    pub text: Source,
    pub file: Arc<format::Level>,
    pub level: Arc<Level>,
    /// What distances and angles are rounded to.
    pub step: f32,
    pub angle_step: f32,
    /// What the wall tool draws in.
    pub material: Material,
}

/// Without the stray digits of arithmetic in binary.
fn number(value: f32) -> String {
    ((value * 1000.0).round() / 1000.0 + 0.0).to_string()
}

fn pair(point: Vec2) -> String {
    format!("({}, {})", number(point.x), number(point.y))
}

fn list(points: &[Vec2]) -> String {
    format!("[{}]", points.iter().copied().map(pair).collect::<Vec<_>>().join(", "))
}

impl Editor {
    pub fn snap(&self, point: Vec2) -> Vec2 {
        (point / self.step).round() * self.step
    }

    fn length(&self, length: f32) -> f32 {
        (length / self.step).round().max(1.0) * self.step
    }

    fn degrees(&self, degrees: f32) -> f32 {
        (degrees / self.angle_step).round() * self.angle_step
    }

    fn on_field(&self, point: Vec2) -> Vec2 {
        self.snap(point).min(self.file.size).max(Vec2::ZERO)
    }

    /// Adds what `tool` makes, pressed at `from` and perhaps dragged `to`.
    pub fn add(&self, tool: Tool, from: Vec2, to: Option<Vec2>) -> Option<(Source, Thing)> {
        let (file, start) = (&self.file, self.snap(from));
        let end = to.map(|to| self.snap(to)).filter(|&end| end != start);
        let corners = || {
            let far = end.filter(|end| end.cmpne(start).all()).unwrap_or(start + vec2(100.0, 60.0));
            format!("(area: {})", list(&[start, start.with_x(far.x), far, start.with_y(far.y)]))
        };
        let (field, thing, item) = match tool {
            Tool::Wall => (
                self.material.field(),
                Thing::Line(self.material, file.lines(self.material).len()),
                list(&[start, end.unwrap_or(start + vec2(80.0, 0.0))]),
            ),
            Tool::Rock => {
                let radius = end.map_or(20.0, |end| self.length(end.distance(start)));
                (
                    "rocks",
                    Thing::Rock(file.rocks.len()),
                    format!("(at: {}, radius: {})", pair(start), number(radius)),
                )
            }
            Tool::River => ("rivers", Thing::River(file.rivers.len()), corners()),
            Tool::Terrace => ("terraces", Thing::Terrace(file.terraces.len()), corners()),
            Tool::Turret => {
                let kind = file
                    .turrets
                    .last()
                    .map(|placement| &placement.kind)
                    .or(file.shop.first())
                    .or(self.level.units.turrets.keys().next_back())?;
                let facing = end
                    .map_or(90.0, |end| angle::positive(self.degrees(angle::bearing(end - start))));
                let item = format!(
                    "(kind: {kind:?}, at: {}, facing: {}, sweep: 60)",
                    pair(self.on_field(from)),
                    number(facing)
                );
                ("turrets", Thing::Turret(file.turrets.len()), item)
            }
            Tool::Gate => {
                let name = (1..)
                    .map(|number| format!("gate-{number}"))
                    .find(|name| file.gates.0.iter().all(|(taken, _)| taken != name))?;
                let points: Vec<_> =
                    [start].into_iter().chain(end).map(|point| self.on_field(point)).collect();
                let gates = Place::of("gates");
                return Some((
                    self.text.ensure(&gates, "{}")?.set(&gates.field(name), &list(&points))?,
                    Thing::Gate(file.gates.0.len()),
                ));
            }
            Tool::Select | Tool::Probe | Tool::Troop => return None,
        };
        let field = Place::of(field);
        Some((self.text.ensure(&field, "[]")?.insert(&field, usize::MAX, &item)?, thing))
    }

    /// Drags `handle`, which was pressed at `from`, `to` a point.
    pub fn drag(
        &self,
        EditHandle { thing, part }: EditHandle,
        from: Vec2,
        to: Vec2,
    ) -> Option<Source> {
        let points = thing.points(&self.file);
        let kept_in = |point| {
            if matches!(thing, Thing::Gate(_) | Thing::Turret(_)) {
                self.on_field(point)
            } else {
                self.snap(point)
            }
        };
        match part {
            Part::Whole if points.len() == 1 => {
                self.move_points(thing, [(0, kept_in(points[0] + to - from))])
            }
            Part::Whole => self.move_points(
                thing,
                points.iter().map(|&point| point + self.snap(to - from)).enumerate(),
            ),
            Part::Point(index) => self.move_points(thing, [(index, kept_in(to))]),
            Part::Between(index) => self.text.insert(&thing.list(), index, &pair(self.snap(to))),
            Part::Radius => self.text.set(
                &thing.place().field("radius"),
                &number(self.length(points.first()?.distance(to))),
            ),
            Part::Facing | Part::Sweep | Part::Cone | Part::Band(_) => self.aim(thing, part, to),
        }
    }

    /// Moves a point, or else its whole thing, one step along `way`.
    pub fn nudge(&self, handle: EditHandle, way: Vec2) -> Option<Source> {
        let (handle, from) = match handle.part {
            Part::Point(index) => (handle, *handle.thing.points(&self.file).get(index)?),
            _ => (handle.thing.whole(), Vec2::ZERO),
        };
        self.drag(handle, from, from + way * self.step)
    }

    pub fn rename(&self, name: &str) -> Option<Source> {
        self.text.set(&Place::of("name"), &ron::to_string(name).ok()?)
    }

    /// Rewrites only the numbers that differ.
    fn move_points(
        &self,
        thing: Thing,
        moves: impl IntoIterator<Item = (usize, Vec2)>,
    ) -> Option<Source> {
        let points = thing.points(&self.file);
        let numbers =
            moves.into_iter().flat_map(|(index, new)| [0, 1].map(|axis| (index, axis, new[axis])));
        let changed = numbers
            .filter(|&(index, axis, new)| points.get(index).is_some_and(|old| old[axis] != new));
        self.text.replace(
            changed.map(|(index, axis, new)| (thing.point_place(index).item(axis), number(new))),
        )
    }

    fn aim(&self, thing: Thing, part: Part, to: Vec2) -> Option<Source> {
        let (placement, loadout) = thing.turret(&self.file, &self.level)?;
        let bearing = angle::bearing(to - placement.at);
        let width = self.degrees(2.0 * angle::signed(bearing - placement.facing).abs());
        // The cone and the bands belong to its kind, which the level then changes for itself.
        let kinds = Place::of("turret_kinds");
        let kind = kinds.field(placement.kind.clone());
        // In a file of format 1, a later kind's bare name would mean a kind of the level's own.
        let is_later = self.level.units.turrets.get(&placement.kind).is_some_and(|it| it.since > 1);
        let entry = if is_later { format!("(like: {:?})", placement.kind) } else { "()".into() };
        let with_kind = || self.text.ensure(&kinds, "{}")?.ensure(&kind, &entry);
        match part {
            Part::Facing => self.text.set(
                &thing.place().field("facing"),
                &number(angle::positive(self.degrees(bearing))),
            ),
            Part::Sweep => self.text.set(&thing.place().field("sweep"), &number(width)),
            Part::Band(index) => {
                let bands = &loadout.bands;
                let inner = index
                    .checked_sub(1)
                    .and_then(|before| bands.get(before))
                    .map_or(0.0, |band| band.to);
                let outer = bands.get(index + 1).map_or(f32::INFINITY, |band| band.to);
                let border =
                    self.length(placement.at.distance(to)).min(outer - 1.0).max(inner + 1.0);
                let all =
                    format!("[{}]", bands.iter().map(write_band).collect::<Vec<_>>().join(", "));
                with_kind()?
                    .ensure(&kind.field("bands"), &all)?
                    .set(&kind.field("bands").item(index).field("to"), &number(border))
            }
            _ => with_kind()?.set(&kind.field("cone"), &number(width.max(1.0))),
        }
    }

    /// A point goes by itself if enough are left without it. Otherwise the whole thing goes.
    pub fn delete(&self, EditHandle { thing, part }: EditHandle) -> Option<Source> {
        let fewest = match thing {
            Thing::Gate(_) => 1,
            _ => 2 + usize::from(thing.is_area()),
        };
        match part {
            Part::Point(index) if thing.points(&self.file).len() > fewest => {
                self.text.remove(&thing.point_place(index))
            }
            _ => self.text.remove(&thing.place()),
        }
    }

    /// Makes a turret the next kind in the alphabet.
    pub fn next_kind(&self, thing: Thing) -> Option<Source> {
        let Thing::Turret(index) = thing else { return None };
        let (current, kinds) =
            (&self.file.turrets.get(index)?.kind, self.level.units.turrets.keys());
        let next = kinds.clone().find(|&kind| kind > current).or(kinds.min())?;
        self.text.set(&thing.place().field("kind"), &format!("{next:?}"))
    }
}

fn write_band(band: &Band) -> String {
    let act = match band.act {
        Act::Blind => "Blind".into(),
        Act::Watch { mark } => format!("Watch(mark: {})", number(mark.seconds())),
        Act::Attack(Weapon { attack, damage, reload, slow, splash }) => {
            let slow = slow.map(|it| {
                format!(", slow: (pace: {}, lasts: {})", it.pace, number(it.lasts.seconds()))
            });
            let splash = (splash > 0.0).then(|| format!(", splash: {splash}"));
            let [slow, splash] = [slow, splash].map(Option::unwrap_or_default);
            format!(
                "{attack:?}(damage: {damage}, reload: {}{splash}{slow})",
                number(reload.seconds())
            )
        }
    };
    format!("(to: {}, act: {act})", number(band.to))
}

#[cfg(test)]
mod tests {
    use super::*;

    const BARE: &str = "// Mine.\n(\n    size: (600, 400), // big\n    waves: [],\n)\n";

    fn edited(text: &str, edit: impl FnOnce(&Editor) -> Option<Source>) -> (String, Level) {
        let level = Level::parse(text).unwrap();
        let file = level.source.parse(|_| None).unwrap();
        let text = edit(&Editor {
            text: level.source.clone(),
            file: Arc::new(file),
            level: Arc::new(level),
            step: 10.0,
            angle_step: 5.0,
            material: Material::Wall,
        })
        .unwrap()
        .written
        .to_string();
        let level = Level::parse(&text).unwrap_or_else(|error| panic!("{error}"));
        (text, level)
    }

    #[test]
    fn everything_can_be_added_moved_and_deleted() {
        let things = [
            Thing::Line(Material::Wall, 0),
            Thing::Rock(0),
            Thing::River(0),
            Thing::Terrace(0),
            Thing::Gate(0),
            Thing::Turret(0),
        ];
        for (tool, thing) in Tool::ALL[1..].iter().copied().zip(things) {
            for to in [None, Some(vec2(152.0, 139.0))] {
                let (added, _) = edited(BARE, |editor| {
                    editor
                        .add(tool, vec2(101.0, 98.0), to)
                        .filter(|(_, added)| *added == thing)
                        .map(|(text, _)| text)
                });
                assert!(
                    added.starts_with(BARE.trim_end_matches(")\n")) && added.contains("(100, 100)"),
                    "{added}"
                );
                let (moved, _) = edited(&added, |editor| {
                    editor.drag(thing.whole(), Vec2::ZERO, vec2(31.0, 18.0))
                });
                assert!(moved.contains("(130, 120)") && !moved.contains("(100, 100)"), "{moved}");
                let (deleted, _) = edited(&moved, |editor| editor.delete(thing.whole()));
                assert!(deleted.contains("// big") && !deleted.contains("130"), "{deleted}");
            }
        }
    }

    #[test]
    fn the_wall_tool_draws_in_each_material() {
        for material in Material::ALL {
            let (_, level) = edited(BARE, |editor| {
                let editor = Editor { material, ..editor.clone() };
                editor.add(Tool::Wall, vec2(10.0, 10.0), None).map(|(text, _)| text)
            });
            let counts = Material::ALL.map(|it| level.map.lines(it).len());
            assert_eq!(counts, Material::ALL.map(|it| usize::from(it == material)));
        }
    }

    #[test]
    fn dragging_a_mortars_band_in_an_old_level_changes_that_alone() {
        let text = r#"(format: 1, size: (600, 400), waves: [], turrets: [(kind: "mortar", at: (100, 100))])"#;
        let handle = EditHandle { thing: Thing::Turret(0), part: Part::Band(1) };
        let (_, level) = edited(text, |editor| editor.drag(handle, Vec2::ZERO, vec2(100.0, 400.0)));
        let mut expected = (*Level::parse(text).unwrap().units.turrets["mortar"].loadout).clone();
        expected.bands[1].to = 300.0;
        assert_eq!(*level.units.turrets["mortar"].loadout, expected);
    }

    #[test]
    fn a_point_is_added_to_a_wall_and_taken_away_again() {
        let text = "(size: (600, 400), waves: [], walls: [[(10.0, 10), (90, 10)]])";
        let (bent, level) = edited(text, |editor| {
            editor.drag(
                EditHandle { thing: Thing::Line(Material::Wall, 0), part: Part::Between(1) },
                Vec2::ZERO,
                vec2(50.0, 40.0),
            )
        });
        assert_eq!(level.map.lines(Material::Wall)[0][1], vec2(50.0, 40.0));
        assert_eq!(
            edited(&bent, |editor| editor.delete(EditHandle {
                thing: Thing::Line(Material::Wall, 0),
                part: Part::Point(1)
            }))
            .0,
            text
        );
    }

    #[test]
    fn a_turrets_handles_change_its_aim_and_its_kind_for_this_level_alone() {
        let mut text =
            r#"(size: (600, 400), waves: [], turrets: [(kind: "sentry", at: (100, 100))])"#
                .to_owned();
        for (part, to) in [
            (Part::Facing, (300.0, 100.0)),
            (Part::Sweep, (200.0, 0.0)),
            (Part::Cone, (100.0, 300.0)),
            (Part::Band(2), (500.0, 100.0)),
            (Part::Band(0), (590.0, 100.0)),
        ] {
            text = edited(&text, |editor| {
                editor.drag(EditHandle { thing: Thing::Turret(0), part }, Vec2::ZERO, to.into())
            })
            .0;
        }
        let (level, shipped) = (Level::parse(&text).unwrap(), Level::parse(BARE).unwrap());
        let [new, old] =
            [&level, &shipped].map(|level| level.units.turrets["sentry"].loadout.clone());
        assert_eq!((level.turrets[0].facing, level.turrets[0].sweep, new.cone), (0.0, 90.0, 180.0));
        assert_eq!(new.bands.iter().map(|band| band.to).collect::<Vec<_>>(), [239.0, 240.0, 400.0]);
        assert!(new.bands.iter().zip(&old.bands).all(|(new, old)| new.act == old.act));
    }
}
