//! Checks a kind of lens, and lists of lenses.

use std::sync::Arc;

use super::kinds::Parent;
use crate::level::{
    Bonus, Condition, Fork, LensKind, Optics, Rgb, Units, format, limits,
    text::{Findings, Place},
};

const LENS_COLOR: Rgb = Rgb([0xE8, 0xED, 0xF7]);

impl Findings {
    pub(super) fn lens(
        &mut self,
        place: &Place,
        name: &str,
        written: &format::LensKind,
        parent: Parent<Arc<LensKind>>,
    ) -> Arc<LensKind> {
        let base = match parent {
            Parent::Kind(kind) => Arc::unwrap_or_clone(kind),
            Parent::Defaults | Parent::Lost => LensKind {
                name: String::new(),
                title: String::new(),
                description: String::new(),
                color: LENS_COLOR,
                cost: 50,
                range: 1.0,
                cone: 1.0,
                optics: Optics::default(),
            },
        };
        let at = |field| place.field(field);
        let is_same = base.name == name || !written.changes_play();
        Arc::new(LensKind {
            name: name.to_owned(),
            title: self.title(place, name, written.title.as_ref(), (&base.name, base.title)),
            description: self.description(
                place,
                written.description.as_ref(),
                base.description,
                is_same,
            ),
            color: written.color.as_ref().map_or(base.color, |text| self.color(&at("color"), text)),
            cost: self.whole_or(&at("cost"), written.cost, limits::AMOUNT, base.cost),
            range: self.number_or(&at("range"), written.range, limits::FACTOR, base.range),
            cone: self.number_or(&at("cone"), written.cone, limits::FACTOR, base.cone),
            optics: self.optics(place, written, base.optics),
        })
    }

    fn optics(&mut self, place: &Place, written: &format::LensKind, base: Optics) -> Optics {
        let at = |field| place.field(field);
        Optics {
            mark: written.mark.map_or(base.mark, |mark| self.time(&at("mark"), mark)),
            slow: written.slow.map_or(base.slow, |slow| self.slow(&at("slow"), slow)),
            rear: self.number_or(&at("rear"), written.rear, limits::SHARE, base.rear),
            fork: written.fork.as_ref().map_or(base.fork, |fork| self.fork(&at("fork"), fork)),
            bonuses: (written.bonuses.as_ref())
                .map_or(base.bonuses, |bonuses| self.bonuses(&at("bonuses"), bonuses)),
            is_steady: written.steady.unwrap_or(base.is_steady),
            is_periscope: written.periscope.unwrap_or(base.is_periscope),
            is_silvered: written.silvered.unwrap_or(base.is_silvered),
        }
    }

    fn fork(&mut self, place: &Place, written: &format::Fork) -> Option<Fork> {
        let count = self.whole(&place.field("count"), written.count, limits::up_to(limits::FORKS));
        let share = self.number(&place.field("share"), written.share, limits::SHARE);
        (count > 0).then_some(Fork { count, share })
    }

    fn bonuses(&mut self, list: &Place, written: &[format::Bonus]) -> Vec<Bonus> {
        self.at_most(list, "bonuses", written.len(), limits::BONUSES);
        let bonus = |(index, bonus): (usize, &format::Bonus)| Bonus {
            times: self.number(&list.item(index).field("times"), bonus.times, limits::FACTOR),
            when: self.condition(&list.item(index).field("when"), bonus.when),
        };
        written.iter().enumerate().take(limits::BONUSES).map(bonus).collect()
    }

    fn condition(&mut self, place: &Place, written: format::Condition) -> Condition {
        use format::Condition::*;

        match written {
            Narrow { from, to } => {
                let before = self.count();
                let [from, to] = [("from", from), ("to", to)]
                    .map(|(field, width)| self.number(&place.field(field), width, limits::SWEEP));
                if from <= to && self.count() == before {
                    self.add(&place.field("to"), "`to` must be narrower than `from`");
                }
                Condition::Narrow { from, to }
            }
            Held { seconds } => Condition::Held(self.interval(&place.field("seconds"), seconds)),
            Emerged { seconds } => Condition::Emerged(self.time(&place.field("seconds"), seconds)),
            Flanked { degrees } => {
                Condition::Flanked(self.number(&place.field("degrees"), degrees, 0.0..=180.0))
            }
        }
    }

    /// Those that `names` names, each once.
    pub(super) fn lenses(
        &mut self,
        list: &Place,
        names: &[String],
        units: &Units,
    ) -> Vec<Arc<LensKind>> {
        let mut lenses = Vec::new();
        for (index, name) in names.iter().enumerate() {
            match units.lenses.get(name) {
                None => {
                    let known = units.lenses.keys().map(String::as_str);
                    self.add_unknown(&list.item(index), "lens kind", name, known);
                }
                Some(_) if names[..index].contains(name) => {
                    self.add(&list.item(index), format!("\"{name}\" is already in this list"))
                }
                Some(lens) => lenses.push(lens.clone()),
            }
        }
        lenses
    }
}
