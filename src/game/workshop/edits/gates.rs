//! Choosing unused names for gates, and renaming gates.

use super::{Editor, quoted};
use crate::level::{
    format::EDGE_GATES,
    text::{Place, Source},
};

impl Editor {
    /// Whether `name` is taken, by one of the level's gates or by an edge of the field.
    pub fn has_gate(&self, name: &str) -> bool {
        EDGE_GATES.contains(&name) || self.file.gates.0.iter().any(|(taken, _)| taken == name)
    }

    /// Returns `name` if it is free, and otherwise the first free name with a numeric suffix, such
    /// as `gate-2`. Names in `also_taken` count as used.
    pub(super) fn unused_gate_name(&self, name: &str, also_taken: &[String]) -> String {
        let stem = name
            .rsplit_once('-')
            .filter(|(_, suffix)| suffix.parse::<u32>().is_ok())
            .map_or(name, |parts| parts.0);
        let mut names =
            [name.to_owned()].into_iter().chain((2..).map(|number| format!("{stem}-{number}")));
        names.find(|name| !self.has_gate(name) && !also_taken.contains(name)).unwrap_or_default()
    }

    /// Renames the gate at `index`, and every reference to it in the waves and the night's
    /// entrances.
    pub fn rename_gate(&self, index: usize, name: &str) -> Option<Source> {
        let (old_name, mut references) = (self.file.gates.0.get(index)?.0.as_str(), Vec::new());
        let mut collect_references =
            |place: Place, ends: [(&'static str, Option<&str>); 3], via: &[String]| {
                let ends = ends.into_iter().filter(|&(_, gate)| gate == Some(old_name));
                references.extend(ends.map(|(field, _)| place.field(field)));
                let stops = via.iter().enumerate().filter(|(_, gate)| *gate == old_name);
                references.extend(stops.map(|(stop_index, _)| place.field("via").item(stop_index)));
            };
        for (wave_index, wave) in self.file.waves().iter().enumerate() {
            for (group_index, group) in wave.groups.iter().enumerate() {
                let ends = [
                    ("from", Some(group.entrance())),
                    ("to", Some(group.exit())),
                    ("respawn", group.respawn.as_deref()),
                ];
                collect_references(
                    Place::of("waves").item(wave_index).field("groups").item(group_index),
                    ends,
                    &group.via,
                );
            }
        }
        let entrances = self.file.night.iter().flat_map(|night| night.entrances.iter().flatten());
        for (entrance_index, entrance) in entrances.enumerate() {
            let ends =
                [("from", Some(&*entrance.from)), ("to", Some(&*entrance.to)), ("respawn", None)];
            collect_references(
                Place::of("night").field("entrances").item(entrance_index),
                ends,
                &entrance.via,
            );
        }
        let renamed = self.text.rename(&Place::of("gates").item(index), name)?;
        // A gate named after an edge may be used by default, so the field that refers to it may
        // have to be added rather than replaced.
        match EDGE_GATES.contains(&old_name) {
            true => {
                references.iter().try_fold(renamed, |text, place| text.set(place, &quoted(name)))
            }
            false => renamed.replace(references.into_iter().map(|place| (place, quoted(name)))),
        }
    }
}
