//! Adding and changing waves and their groups.

use super::{Editor, clips::format_clip_field, format_number, quoted};
use crate::level::{
    Formation, format,
    text::{Place, Source},
};

/// The step that a group's delay snaps to when dragged on the timeline, in seconds.
const DELAY_STEP: f32 = 0.5;
/// The step that the interval between a group's troops snaps to when dragged, in seconds.
const INTERVAL_STEP: f32 = 0.05;

/// The part of a group's bar on the timeline that is being dragged.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BarPart {
    /// The whole bar, which changes the group's delay.
    Whole,
    /// The bar's end, which changes the interval between its troops.
    End,
}

/// The factor by which troop counts are multiplied to make a wave stronger.
pub const STRONGER_FACTOR: f64 = 1.25;

/// Returns the place in the file of the `groups` list of the wave with this index.
pub fn groups_place(wave: usize) -> Place {
    Place::of("waves").item(wave).field("groups")
}

/// Returns the seconds between a group's first troop entering and its last. Zero for formations
/// that enter all at once.
pub fn spawn_duration(group: &format::Group) -> f32 {
    let gaps = (group.count.unwrap_or(1.0) as f32 - 1.0).max(0.0);
    let is_sequential = matches!(group.formation, Formation::Scatter | Formation::Column);
    if is_sequential { gaps * group.every.unwrap_or(format::Group::DEFAULT_INTERVAL) } else { 0.0 }
}

impl Editor {
    /// Appends a wave: a stronger copy of the last one, or one group of marchers if there are no
    /// waves.
    pub fn add_wave(&self) -> Option<Source> {
        let (list, count) = (Place::of("waves"), self.file.waves().len());
        if let Some(last) = count.checked_sub(1) {
            return self
                .with_text(self.duplicate_item(&list, last)?)?
                .scale_wave(count, STRONGER_FACTOR);
        }
        let wave = format!("(pay: 100, groups: [\n    {},\n])", self.format_new_group(None, 0.0));
        self.text.ensure(&list, "[]")?.insert(&list, 0, &wave)
    }

    /// If `place` is a group's `troop` field and now names a boss, sets the group's count to 1.
    /// Returns None otherwise.
    pub(super) fn limit_boss_count(&self, place: &Place) -> Option<Source> {
        let wave = place.index_in(&Place::of("waves")).filter(|_| place.name() == "troop")?;
        let index = place.index_in(&groups_place(wave))?;
        let (group, units) = (self.file.waves().get(wave)?.groups.get(index)?, &self.level.units);
        let is_boss = units.troop(units.troop_named(&group.troop)?).is_boss();
        is_boss.then(|| self.text.set(&groups_place(wave).item(index).field("count"), "1"))?
    }

    /// Appends a group of marchers to a wave, delayed until the other groups have entered.
    pub fn add_group(&self, wave: usize) -> Option<Source> {
        let groups = &self.file.waves().get(wave)?.groups;
        let delay = groups
            .iter()
            .map(|group| (group.delay + spawn_duration(group)).ceil() + 2.0)
            .fold(0.0, f32::max);
        let group = self.format_new_group(groups.last(), delay);
        self.text.ensure(&groups_place(wave), "[]")?.insert(&groups_place(wave), usize::MAX, &group)
    }

    /// Returns the RON text of a new group of marchers on the same route as `model`. Without a
    /// model, the route is from the level's first gate to its last, using the top or bottom edge if
    /// there are fewer than two.
    fn format_new_group(&self, model: Option<&format::Group>, delay: f32) -> String {
        let (from, to) = match (model, &self.file.gates.0[..]) {
            (Some(model), _) => (model.entrance(), model.exit()),
            (None, []) => ("top", "bottom"),
            (None, [only]) if only.1.iter().all(|at| at.y < self.file.size.y / 3.0) => {
                ("top", &*only.0)
            }
            (None, [only]) => (&*only.0, "bottom"),
            (None, [first, .., last]) => (&*first.0, &*last.0),
        };
        let via = model
            .map(|group| Vec::from_iter(group.via.iter().map(|gate| quoted(gate))))
            .unwrap_or_default();
        let via =
            if via.is_empty() { String::new() } else { format!(" via: [{}],", via.join(", ")) };
        let delay =
            if delay > 0.0 { format!(" delay: {},", format_number(delay)) } else { String::new() };
        format!(
            "(troop: \"marcher\", count: 5, from: {},{via} to: {},{delay} every: 2)",
            quoted(from),
            quoted(to)
        )
    }

    /// Inserts a copy of the item at `index` of `list` directly after the original.
    pub fn duplicate_item(&self, list: &Place, index: usize) -> Option<Source> {
        self.text.insert(list, index + 1, &self.text.value(&list.item(index))?)
    }

    /// Returns the wave with this index as RON text for the clipboard.
    pub fn copy_wave(&self, wave: usize) -> Option<String> {
        Some(format_clip_field("waves", &[self.text.value(&Place::of("waves").item(wave))?]))
    }

    /// Inserts the waves in `clip` before the wave at `index`.
    pub fn paste_waves(&self, clip: &Self, index: usize) -> Option<Source> {
        let list = Place::of("waves");
        let waves = clip
            .text
            .values((0..clip.file.waves().len()).map(|item_index| list.item(item_index)))?;
        self.text.ensure(&list, "[]")?.insert(&list, index, &waves.join(",\n"))
    }

    /// Multiplies each group's count by `factor`, changing it by at least one, and adjusts any
    /// written interval so that the group takes about as long to enter. Groups of one troop are
    /// unchanged.
    pub fn scale_wave(&self, wave: usize, factor: f64) -> Option<Source> {
        let groups = self.file.waves().get(wave)?.groups.iter().enumerate();
        let mut values = Vec::new();
        for (group_index, group) in groups {
            let Some(count) = group.count.filter(|&count| count > 1.0) else { continue };
            let (place, scaled) = (groups_place(wave).item(group_index), (count * factor).round());
            let scaled =
                if factor > 1.0 { scaled.max(count + 1.0) } else { scaled.min(count - 1.0) }
                    .max(1.0);
            let every =
                group.every.map(|every| (every * (count / scaled) as f32 * 100.0).round() / 100.0);
            values.push((place.field("count"), scaled.to_string()));
            values.extend(
                every
                    .filter(|&every| every > 0.0)
                    .map(|every| (place.field("every"), format_number(every))),
            );
        }
        self.text.replace(values)
    }

    /// Applies a drag of `seconds` on the timeline to a group's delay or interval, according to
    /// `bar_part`.
    pub fn retime_group(
        &self,
        wave: usize,
        index: usize,
        bar_part: BarPart,
        seconds: f32,
    ) -> Option<Source> {
        let group = self.file.waves().get(wave)?.groups.get(index)?;
        let gaps = (group.count.unwrap_or(1.0) as f32 - 1.0).max(1.0);
        let (field, old, change, step) = match bar_part {
            BarPart::Whole => ("delay", group.delay, seconds, DELAY_STEP),
            BarPart::End => (
                "every",
                group.every.unwrap_or(format::Group::DEFAULT_INTERVAL),
                seconds / gaps,
                INTERVAL_STEP,
            ),
        };
        let new = (((old + change) / step).round() * step).max(0.0);
        if change.abs() < step / 2.0 || new == old {
            return Some(self.text.clone());
        }
        self.text.set(&groups_place(wave).item(index).field(field), &format_number(new))
    }
}
