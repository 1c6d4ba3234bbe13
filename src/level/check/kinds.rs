//! Lays each kind of unit over the one that it changes or is `like`.

use std::collections::{BTreeMap, HashMap};

use crate::level::{
    BarricadeKind, Units,
    format::{self, Named},
    limits,
    text::{Findings, Place},
};

impl Findings {
    pub(super) fn units(
        &mut self,
        base: Units,
        turrets: &Named<format::TurretKind>,
        troops: &Named<format::TroopKind>,
        barricade: Option<&format::Barricade>,
    ) -> Units {
        let known = base.troops.into_iter().map(|kind| (kind.name.clone(), kind)).collect();
        Units {
            turrets: self.inherit(
                ("turret_kinds", "turret kind"),
                base.turrets,
                turrets,
                |kind| kind.like.as_deref(),
                Self::turret,
            ),
            troops: self
                .inherit(
                    ("troop_kinds", "troop kind"),
                    known,
                    troops,
                    |kind| kind.like.as_deref(),
                    Self::troop,
                )
                .into_values()
                .collect(),
            barricade: barricade
                .map(|written| self.barricade(written, base.barricade))
                .or(base.barricade),
        }
    }

    /// Adds `written` to `known`, building each kind after the one that it is `like`.
    fn inherit<Written, Kind: Clone>(
        &mut self,
        (field, what): (&'static str, &str),
        mut known: BTreeMap<String, Kind>,
        written: &Named<Written>,
        like: impl Fn(&Written) -> Option<&str>,
        build: impl Fn(&mut Self, &Place, &str, &Written, Parent<Kind>) -> Kind,
    ) -> BTreeMap<String, Kind> {
        let list = Place::of(field);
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
        written: &format::Barricade,
        base: Option<BarricadeKind>,
    ) -> BarricadeKind {
        let place = Place::of("barricade");
        let (cost, length) = (
            written.cost.or(base.map(|base| base.cost.into())),
            written.length.or(base.map(|base| base.length)),
        );
        if cost.is_none() || length.is_none() {
            self.add(&place, "a barricade needs `cost` and `length`");
        }
        BarricadeKind {
            cost: self.whole(&place.field("cost"), cost.unwrap_or(0.0), limits::AMOUNT),
            length: self.number(&place.field("length"), length.unwrap_or(1.0), limits::LENGTH),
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
