//! Adding and changing waves and their groups.

use super::{Editor, clips::clip_field, number, quoted};
use crate::{
    game::input::Grip,
    level::{
        Formation, format,
        text::{Place, Source},
    },
};

/// What a drag on the timeline rounds a group's delay and its interval to, in seconds.
const DELAY_STEP: f32 = 0.5;
const EVERY_STEP: f32 = 0.05;

pub fn groups_of(wave: usize) -> Place {
    Place::of("waves").item(wave).field("groups")
}

/// The seconds from its first troop's entering to its last's.
pub fn duration(group: &format::Group) -> f32 {
    let gaps = (group.count.unwrap_or(1.0) as f32 - 1.0).max(0.0);
    let is_in_turn = matches!(group.formation, Formation::Scatter | Formation::Column);
    if is_in_turn { gaps * group.every.unwrap_or(format::Group::EVERY) } else { 0.0 }
}

impl Editor {
    /// Before the wave `index`. It has one group, which goes the way of the wave before.
    pub fn add_wave(&self, index: usize) -> Option<Source> {
        let before = index.checked_sub(1).and_then(|it| self.file.waves().get(it));
        let (pay, group) =
            (before.map_or(100.0, |it| it.pay), before.and_then(|it| it.groups.first()));
        let wave = format!("(pay: {pay}, groups: [\n    {},\n])", self.new_group(group, 0.0));
        self.text.ensure(&Place::of("waves"), "[]")?.insert(&Place::of("waves"), index, &wave)
    }

    /// At the end of the wave, and after all the rest have entered.
    pub fn add_group(&self, wave: usize) -> Option<Source> {
        let groups = &self.file.waves().get(wave)?.groups;
        let delay =
            groups.iter().map(|it| (it.delay + duration(it)).ceil() + 2.0).fold(0.0, f32::max);
        let group = self.new_group(groups.last(), delay);
        self.text.ensure(&groups_of(wave), "[]")?.insert(&groups_of(wave), usize::MAX, &group)
    }

    /// With no `model`, it goes from the level's first gate to its last.
    fn new_group(&self, model: Option<&format::Group>, delay: f32) -> String {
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
            .map(|it| Vec::from_iter(it.via.iter().map(|gate| quoted(gate))))
            .unwrap_or_default();
        let via =
            if via.is_empty() { String::new() } else { format!(" via: [{}],", via.join(", ")) };
        let delay = if delay > 0.0 { format!(" delay: {},", number(delay)) } else { String::new() };
        format!(
            "(troop: \"marcher\", count: 5, from: {},{via} to: {},{delay} every: 2)",
            quoted(from),
            quoted(to)
        )
    }

    /// The copy comes straight after it.
    pub fn duplicate_item(&self, list: &Place, index: usize) -> Option<Source> {
        self.text.insert(list, index + 1, &self.text.value(&list.item(index))?)
    }

    pub fn copy_wave(&self, wave: usize) -> Option<String> {
        Some(clip_field("waves", &[self.text.value(&Place::of("waves").item(wave))?]))
    }

    /// Before the wave `index`.
    pub fn paste_waves(&self, clip: &Self, index: usize) -> Option<Source> {
        let list = Place::of("waves");
        let waves = clip.text.values((0..clip.file.waves().len()).map(|nth| list.item(nth)))?;
        self.text.ensure(&list, "[]")?.insert(&list, index, &waves.join(",\n"))
    }

    /// Each group changes by at least one troop, but a lone one stays alone and none is emptied.
    pub fn scale_wave(&self, wave: usize, factor: f64) -> Option<Source> {
        let groups = self.file.waves().get(wave)?.groups.iter().enumerate();
        let counts =
            groups.filter_map(|(nth, group)| Some((nth, group.count.filter(|&it| it > 1.0)?)));
        self.text.replace(counts.map(|(nth, count)| {
            let scaled = (count * factor).round();
            let scaled =
                if factor > 1.0 { scaled.max(count + 1.0) } else { scaled.min(count - 1.0) };
            (groups_of(wave).item(nth).field("count"), scaled.max(1.0).to_string())
        }))
    }

    /// Moves a group's bar on the timeline, or its end, by some `seconds`.
    pub fn slide_group(
        &self,
        wave: usize,
        index: usize,
        grip: Grip,
        seconds: f32,
    ) -> Option<Source> {
        let group = self.file.waves().get(wave)?.groups.get(index)?;
        let gaps = (group.count.unwrap_or(1.0) as f32 - 1.0).max(1.0);
        let (field, old, change, step) = match grip {
            Grip::Whole => ("delay", group.delay, seconds, DELAY_STEP),
            Grip::End => {
                ("every", group.every.unwrap_or(format::Group::EVERY), seconds / gaps, EVERY_STEP)
            }
        };
        let new = (((old + change) / step).round() * step).max(0.0);
        if change.abs() < step / 2.0 || new == old {
            return Some(self.text.clone());
        }
        self.text.set(&groups_of(wave).item(index).field(field), &number(new))
    }
}
