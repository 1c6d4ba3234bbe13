//! Lays each kind of unit over the one that it changes or is `like`.

use std::collections::{BTreeMap, HashMap};

use crate::level::{
    BarricadeKind, FlareKind, Units,
    format::{self, Named},
    limits,
    text::{Findings, Place, capitalised},
};

impl Findings {
    /// `root` is the place in the file of the value that holds the lists of kinds.
    pub(super) fn units(&mut self, root: &Place, base: Units, written: format::Kinds) -> Units {
        let known = base.troops.into_iter().map(|kind| (kind.name.clone(), kind)).collect();
        let troops = self.inherit(
            (root.field("troop_kinds"), "troop kind"),
            known,
            written.troops,
            |kind| kind.like.as_deref(),
            Self::troop,
        );
        let mut units = Units {
            turrets: self.inherit(
                (root.field("turret_kinds"), "turret kind"),
                base.turrets,
                written.turrets,
                |kind| kind.like.as_deref(),
                Self::turret,
            ),
            troops: troops.into_values().collect(),
            lenses: self.inherit(
                (root.field("lens_kinds"), "lens kind"),
                base.lenses,
                written.lenses,
                |kind| kind.like.as_deref(),
                Self::lens,
            ),
            barricade: self.barricade(root.field("barricade"), written.barricade, base.barricade),
            mirror: self.barricade(root.field("mirror"), written.mirror, base.mirror),
            flare: self.flare(root.field("flare"), written.flare, base.flare),
        };
        self.offspring(&root.field("troop_kinds"), &mut units, written.troops);
        units
    }

    /// A kind keeps the title of the one that it changes, but not of one that it is only `like`.
    pub(super) fn title(
        &mut self,
        place: &Place,
        name: &str,
        written: Option<&String>,
        (parent, inherited): (&str, String),
    ) -> String {
        match written {
            Some(title) => self.text(&place.field("title"), title),
            None if parent == name => inherited,
            None => capitalised(name),
        }
    }

    /// What is `inherited` is kept only if it `still_holds`.
    pub(super) fn description(
        &mut self,
        place: &Place,
        written: Option<&String>,
        inherited: String,
        still_holds: bool,
    ) -> String {
        match written {
            Some(text) => self.text(&place.field("description"), text),
            None if still_holds => inherited,
            None => String::new(),
        }
    }

    pub(super) fn since(&mut self, place: &Place, written: Option<f64>, inherited: u32) -> u32 {
        let formats = 1.0..=limits::FORMAT.into();
        written.map_or(inherited, |since| self.whole(&place.field("since"), since, formats))
    }

    /// Adds `written` to `known`, building each kind after the one that it is `like`.
    fn inherit<Written, Kind: Clone>(
        &mut self,
        (list, what): (Place, &str),
        mut known: BTreeMap<String, Kind>,
        written: &Named<Written>,
        like: impl Fn(&Written) -> Option<&str>,
        build: impl Fn(&mut Self, &Place, &str, &Written, Parent<Kind>) -> Kind,
    ) -> BTreeMap<String, Kind> {
        if !self.at_most(&list, "kinds", written.0.len(), limits::KINDS) {
            return known;
        }
        self.distinct(&list, what, written);
        let mut unbuilt: HashMap<&str, usize> =
            written.0.iter().enumerate().map(|(index, (name, _))| (name.as_str(), index)).collect();
        for (name, _) in &written.0 {
            let mut chain = Vec::new();
            let mut next = Some(name.as_str());
            while let Some(index) = next.and_then(|name| unbuilt.remove(name)) {
                chain.push(index);
                next = like(&written.0[index].1);
            }
            let names: Vec<&str> = chain.iter().map(|&index| written.0[index].0.as_str()).collect();
            // A kind that is like its own name changes the one in units.ron, which is no circle.
            let circle = names.iter().position(|&name| {
                Some(name) == next && !(names.last() == Some(&name) && known.contains_key(name))
            });
            for (&index, is_eldest) in
                chain.iter().rev().zip([true].into_iter().chain(std::iter::repeat(false)))
            {
                let (name, kind) = &written.0[index];
                let place = list.item(index);
                let parent = match (like(kind), circle.filter(|_| is_eldest)) {
                    (Some(first), Some(start)) => {
                        self.add(
                            &place.field("like"),
                            format!(
                                "`like` goes in a circle: {} is like {first}",
                                names[start..].join(" is like ")
                            ),
                        );
                        Parent::Lost
                    }
                    (Some(parent), None) => known.get(parent).cloned().map_or_else(
                        || {
                            let names = known
                                .keys()
                                .map(String::as_str)
                                .chain(written.0.iter().map(|(name, _)| name.as_str()));
                            self.add_unknown(
                                &place.field("like"),
                                what,
                                parent,
                                names.filter(|other| other != name),
                            );
                            Parent::Lost
                        },
                        Parent::Kind,
                    ),
                    (None, _) => known.get(name).cloned().map_or(Parent::Defaults, Parent::Kind),
                };
                known.insert(name.clone(), build(self, &place, name, kind, parent));
            }
        }
        known
    }

    fn barricade(
        &mut self,
        place: Place,
        written: Option<&format::Barricade>,
        base: BarricadeKind,
    ) -> BarricadeKind {
        let Some(written) = written else { return base };
        BarricadeKind {
            cost: self.whole_or(&place.field("cost"), written.cost, limits::AMOUNT, base.cost),
            length: self.number_or(
                &place.field("length"),
                written.length,
                limits::LENGTH,
                base.length,
            ),
        }
    }

    fn flare(
        &mut self,
        place: Place,
        written: Option<&format::Flare>,
        base: FlareKind,
    ) -> FlareKind {
        let Some(written) = written else { return base };
        FlareKind {
            range: self.number_or(&place.field("range"), written.range, limits::LENGTH, base.range),
            lasts: written.lasts.map_or(base.lasts, |it| self.interval(&place.field("lasts"), it)),
            pace: self.number_or(&place.field("pace"), written.pace, limits::SLOWING, base.pace),
        }
    }
}

/// What a kind starts from.
pub(super) enum Parent<Kind> {
    Kind(Kind),
    Defaults,
    /// Its `like` was a mistake, and has been reported.
    Lost,
}
