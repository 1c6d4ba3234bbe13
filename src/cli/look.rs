//! `sightline look`

use std::{io::Write, path::PathBuf};

use bevy::math::Vec2;
use serde::Serialize;

use super::{arguments::finite, failure::Failure, output::write_json};
use crate::{
    geometry::Area,
    level::{files::Library, limits},
    vision::{Eye, Hidden, Reflection},
};

/// Say what an eye at some point of a level sees
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  sightline look classic --from 250,0 --facing 90 --cone 40 --to 245,250"
)]
pub struct Look {
    /// A path, or a level's file name without .ron
    level: PathBuf,
    /// Where the eye is
    #[arg(long, value_name = "X,Y", value_parser = point, allow_hyphen_values = true)]
    from: Vec2,
    /// Degrees anticlockwise from east
    #[arg(long, value_name = "D", default_value_t = 90.0, value_parser = finite, allow_hyphen_values = true)]
    facing: f32,
    /// The cone's whole width, in degrees
    #[arg(long, value_name = "D", default_value_t = 360.0, value_parser = |text: &str| within(text, limits::SWEEP), allow_hyphen_values = true)]
    cone: f32,
    /// How far it sees [default: the field's diagonal]
    #[arg(long, value_name = "R", value_parser = |text: &str| within(text, 0.0..=1e6), allow_hyphen_values = true)]
    range: Option<f32>,
    /// A point to ask about; may be repeated
    #[arg(long, value_name = "X,Y", value_parser = point, allow_hyphen_values = true)]
    to: Vec<Vec2>,
    /// Print one JSON object, with the outline
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct View {
    area: f64,
    outline: Vec<Vec2>,
    reflections: Vec<Vec<Vec2>>,
    points: Vec<Answer>,
}

#[derive(Serialize)]
struct Answer {
    at: Vec2,
    seen: bool,
    why: Option<Hidden>,
    way: Option<Way>,
    distance: Option<f32>,
}

#[derive(Serialize)]
#[serde(rename_all = "snake_case")]
enum Way {
    Direct,
    Mirror,
}

impl Look {
    pub fn run(self, library: &Library, out: &mut impl Write) -> Result<(), Failure> {
        let map = library.load(&self.level)?.map;
        let scenery = &map.terrain(&[]).scenery;
        let eye =
            Eye::new(self.from, self.facing, self.cone, self.range.unwrap_or(map.size.length()));
        let outline = scenery.outline(&eye);
        let sight = scenery.without_cover();
        let points = self.to.iter().map(|&at| {
            let glimpse = sight.shortest_glimpse(&eye, at);
            Answer {
                at,
                seen: glimpse.is_some(),
                why: scenery.look(&eye, at).err().filter(|_| glimpse.is_none()),
                way: glimpse.map(|it| if it.bounce.is_some() { Way::Mirror } else { Way::Direct }),
                distance: glimpse.map(|it| it.distance_squared.sqrt()),
            }
        });
        let reflections = sight.reflections(&eye).iter().map(Reflection::polygon).collect();
        let view =
            View { area: Area::measure(&outline), outline, reflections, points: points.collect() };
        if self.json {
            return Ok(write_json(out, &view)?);
        }
        writeln!(
            out,
            "sees {:.1} square units, in an outline of {} corners",
            view.area,
            view.outline.len()
        )?;
        if !view.reflections.is_empty() {
            let area: f64 = view.reflections.iter().map(|corners| Area::measure(corners)).sum();
            writeln!(out, "and {area:.1} in mirrors, counting twice what it sees twice")?;
        }
        for Answer { at, why, way, distance, .. } in view.points {
            let verdict = match why {
                None if let Some((Way::Mirror, distance)) = way.zip(distance) => {
                    &format!("seen in a mirror, by a path of {distance:.1}")
                }
                None => "seen",
                Some(Hidden::Range) => "not seen: out of range",
                Some(Hidden::Cone) => "not seen: outside the cone",
                Some(Hidden::Blocked) => "not seen: blocked by a wall or rock",
            };
            writeln!(out, "({}, {}) is {verdict}", at.x, at.y)?;
        }
        Ok(())
    }
}

fn within(text: &str, bounds: limits::Bounds) -> Result<f32, String> {
    let number = finite(text).ok().filter(|&number| bounds.contains(&number.into()));
    number.ok_or_else(|| format!("expected a number from {} to {}", bounds.start(), bounds.end()))
}

fn point(text: &str) -> Result<Vec2, String> {
    let (x, y) = text
        .split_once(',')
        .ok_or("expected two numbers with a comma between them, as in 250,0")?;
    Ok(Vec2::new(within(x, -1e6..=1e6)?, within(y, -1e6..=1e6)?))
}
