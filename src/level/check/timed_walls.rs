//! Checks the walls that stand for only some waves.

use crate::level::{
    TimedWall, format, limits,
    text::{Findings, Place},
};

impl Findings {
    /// Checks the level's `timed_walls`, and returns those that can be used.
    pub(super) fn check_timed_walls(&mut self, file: &format::Level) -> Vec<TimedWall> {
        // A night can be continued for as long as the player likes.
        let wave_count = file.waves.as_ref().map_or(limits::MAX_NIGHT_WAVES, Vec::len);
        let check = |(index, wall)| {
            self.check_timed_wall(&Place::of("timed_walls").item(index), wall, wave_count)
        };
        file.timed_walls.iter().enumerate().filter_map(check).collect()
    }

    /// Checks one timed wall, in a level of `wave_count` waves. `None` if it has a mistake.
    fn check_timed_wall(
        &mut self,
        place: &Place,
        written: &format::TimedWall,
        wave_count: usize,
    ) -> Option<TimedWall> {
        let (mistakes_before, line) = (self.count(), place.field("line"));
        let (points, noun) = (&written.line, written.material.noun());
        if points.len() < 2 {
            self.add(&line, "a `line` needs two or more points");
        } else if self.check_count(&line, "points", points.len(), limits::MAX_TIMED_WALL_POINTS) {
            self.check_polyline(&line, noun, points);
        }

        let [first, last] = [("first_wave", written.first_wave), ("last_wave", written.last_wave)]
            .map(|(field, wave)| {
                let waves = 1.0..=limits::MAX_WAVES as f64;
                Some(self.check_whole(&place.field(field), wave?, waves) as usize)
            });
        let waves = first.map_or(0, |first| first - 1)..last.unwrap_or(usize::MAX);
        if first.is_none() && last.is_none() {
            self.add_with_help(
                place,
                "a timed wall needs a `first_wave`, a `last_wave` or both",
                format!("one that always stands goes in `{}`", written.material.field_name()),
            );
        } else if waves.is_empty() && self.count() == mistakes_before {
            let message = format!("this {noun} never stands: `last_wave` is before `first_wave`");
            self.add(&place.field("last_wave"), message);
        } else if waves.start >= wave_count.max(1) {
            let message = format!("this {noun} never stands: the last wave is wave {wave_count}");
            self.add(&place.field("first_wave"), message);
        }
        let wall = || TimedWall { material: written.material, points: points.clone(), waves };
        (self.count() == mistakes_before).then(wall)
    }
}
