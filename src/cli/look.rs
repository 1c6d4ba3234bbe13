//! The `sightline look` command, which reports what can be seen from a point in a level.

use std::{io::Write, path::PathBuf};

use bevy::math::Vec2;
use serde::Serialize;

use super::{arguments::parse_finite, failure::Failure, output::write_json};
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
    #[arg(long, value_name = "X,Y", value_parser = parse_point, allow_hyphen_values = true)]
    from: Vec2,
    /// Degrees anticlockwise from east
    #[arg(long, value_name = "D", default_value_t = 90.0, value_parser = parse_finite, allow_hyphen_values = true)]
    facing: f32,
    /// The cone's full width, in degrees
    #[arg(long, value_name = "D", default_value_t = 360.0, value_parser = |text: &str| parse_in_range(text, limits::SWEEP), allow_hyphen_values = true)]
    cone: f32,
    /// How far the eye sees [default: the field's diagonal]
    #[arg(long, value_name = "R", value_parser = |text: &str| parse_in_range(text, 0.0..=1e6), allow_hyphen_values = true)]
    range: Option<f32>,
    /// A point to ask about; may be repeated
    #[arg(long, value_name = "X,Y", value_parser = parse_point, allow_hyphen_values = true)]
    to: Vec<Vec2>,
    /// Print one JSON object, with the outline
    #[arg(long)]
    json: bool,
}

/// Everything that the eye sees. The field names are the keys of the JSON output.
#[derive(Serialize)]
struct LookReport {
    /// The area that is seen directly, in square units.
    area: f64,
    /// The corners of the polygon that is seen directly.
    outline: Vec<Vec2>,
    /// The corners of each polygon that is seen in a mirror.
    reflections: Vec<Vec<Vec2>>,
    /// The result for each `--to` point, in the order given.
    points: Vec<PointReport>,
}

/// Whether and how the eye sees one `--to` point. The field names are the keys of the JSON output.
#[derive(Serialize)]
struct PointReport {
    /// The point that was asked about, in field units.
    at: Vec2,
    /// Whether the eye sees the point, either directly or in a mirror.
    seen: bool,
    /// The reason why the point is hidden, or `None` if it is seen.
    why: Option<Hidden>,
    /// How the shortest line of sight reaches the point, or `None` if it is hidden.
    way: Option<SightPath>,
    /// The length of the shortest line of sight, or `None` if the point is hidden.
    distance: Option<f32>,
}

/// Whether a line of sight is straight or is reflected by a mirror.
#[derive(Serialize)]
#[serde(rename_all = "snake_case")]
enum SightPath {
    Direct,
    Mirror,
}

impl Look {
    /// Loads the level, and writes to `out` what the eye sees among its fixed obstacles.
    pub fn run(self, library: &Library, out: &mut impl Write) -> Result<(), Failure> {
        let map = library.load(&self.level)?.map;
        let scenery = &map.terrain(0, &[]).scenery;
        let eye =
            Eye::new(self.from, self.facing, self.cone, self.range.unwrap_or(map.size.length()));
        let outline = scenery.outline(&eye);
        let occluders = scenery.occluders();
        let points = self.to.iter().map(|&at| {
            let path = occluders.view(&eye).shortest_path(at);
            PointReport {
                at,
                seen: path.is_some(),
                why: scenery.look(&eye, at).err().filter(|_| path.is_none()),
                way: path.map(|path| {
                    if path.bounces.is_empty() { SightPath::Direct } else { SightPath::Mirror }
                }),
                distance: path.map(|path| path.distance_squared.sqrt()),
            }
        });
        let reflections = occluders.reflections(&eye).iter().map(Reflection::polygon).collect();
        let report = LookReport {
            area: Area::polygon_area(&outline),
            outline,
            reflections,
            points: points.collect(),
        };
        if self.json {
            return Ok(write_json(out, &report)?);
        }
        writeln!(
            out,
            "sees {:.1} square units, in an outline of {} corners",
            report.area,
            report.outline.len()
        )?;
        if !report.reflections.is_empty() {
            let area: f64 =
                report.reflections.iter().map(|corners| Area::polygon_area(corners)).sum();
            writeln!(out, "and {area:.1} in mirrors, with overlaps counted more than once")?;
        }
        for PointReport { at, why, way, distance, .. } in report.points {
            let verdict = match why {
                None if let Some((SightPath::Mirror, distance)) = way.zip(distance) => {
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

/// Parses an argument as a number within `bounds`.
fn parse_in_range(text: &str, bounds: limits::Bounds) -> Result<f32, String> {
    let number = parse_finite(text).ok().filter(|&number| bounds.contains(&number.into()));
    number.ok_or_else(|| format!("expected a number from {} to {}", bounds.start(), bounds.end()))
}

/// Parses an argument of the form `X,Y`.
fn parse_point(text: &str) -> Result<Vec2, String> {
    let (x, y) = text
        .split_once(',')
        .ok_or("expected two numbers with a comma between them, as in 250,0")?;
    Ok(Vec2::new(parse_in_range(x, -1e6..=1e6)?, parse_in_range(y, -1e6..=1e6)?))
}
