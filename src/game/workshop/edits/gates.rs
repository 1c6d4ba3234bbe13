//! Choosing unused names for gates, and renaming gates.

use super::{Editor, quoted};
use crate::level::{
    format::EDGES,
    text::{Place, Source},
};

impl Editor {
    /// Whether `name` is taken, by one of the level's gates or by an edge of the field.
    pub fn has_gate(&self, name: &str) -> bool {
        EDGES.contains(&name) || self.file.gates.0.iter().any(|(taken, _)| taken == name)
    }

    /// Returns `name` if it is free, and otherwise the first free name with a numeric suffix, such
    /// as `gate-2`. Names in `also_taken` count as used.
    pub(super) fn unused_gate_name(&self, name: &str, also_taken: &[String]) -> String {
        let stem = name
            .rsplit_once('-')
            .filter(|(_, end)| end.parse::<u32>().is_ok())
            .map_or(name, |it| it.0);
        let mut names =
            [name.to_owned()].into_iter().chain((2..).map(|nth| format!("{stem}-{nth}")));
        names.find(|name| !self.has_gate(name) && !also_taken.contains(name)).unwrap_or_default()
    }

    /// Renames the gate at `index`, and every reference to it in the waves and the night's
    /// entrances.
    pub fn rename_gate(&self, index: usize, name: &str) -> Option<Source> {
        let (old, mut uses) = (self.file.gates.0.get(index)?.0.as_str(), Vec::new());
        let mut route = |place: Place, ends: [(&'static str, Option<&str>); 3], via: &[String]| {
            let ends = ends.into_iter().filter(|&(_, gate)| gate == Some(old));
            uses.extend(ends.map(|(field, _)| place.field(field)));
            let stops = via.iter().enumerate().filter(|(_, gate)| *gate == old);
            uses.extend(stops.map(|(nth, _)| place.field("via").item(nth)));
        };
        for (wave, written) in self.file.waves().iter().enumerate() {
            for (nth, it) in written.groups.iter().enumerate() {
                let ends = [
                    ("from", Some(it.entrance())),
                    ("to", Some(it.exit())),
                    ("respawn", it.respawn.as_deref()),
                ];
                route(Place::of("waves").item(wave).field("groups").item(nth), ends, &it.via);
            }
        }
        let entrances = self.file.night.iter().flat_map(|night| night.entrances.iter().flatten());
        for (nth, it) in entrances.enumerate() {
            let ends = [("from", Some(&*it.from)), ("to", Some(&*it.to)), ("respawn", None)];
            route(Place::of("night").field("entrances").item(nth), ends, &it.via);
        }
        let renamed = self.text.rename(&Place::of("gates").item(index), name)?;
        // A gate named after an edge may be used by default, so the field that refers to it may
        // have to be added rather than replaced.
        match EDGES.contains(&old) {
            true => uses.iter().try_fold(renamed, |text, place| text.set(place, &quoted(name))),
            false => renamed.replace(uses.into_iter().map(|place| (place, quoted(name)))),
        }
    }
}
