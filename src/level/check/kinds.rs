//! Builds each kind of unit from its parent: the kind that it changes, or the one that it is
//! `like`.

use std::collections::{BTreeMap, HashMap};

use crate::level::{
    BarricadeKind, FlareKind, Units,
    format::{self, NamedEntries},
    limits,
    text::{Findings, Place, capitalised},
};

impl Findings {
    /// Checks the kinds that one file defines, and returns `base` with them applied. The kinds in
    /// `replaced` are taken out of `base` first. `root` is the place of the value that holds the
    /// file's lists of kinds.
    pub(super) fn check_kinds(
        &mut self,
        root: &Place,
        mut base: Units,
        written: format::Kinds,
        replaced: &format::ReplacedKinds,
    ) -> Units {
        let mistakes_before = self.count();
        base.turrets.retain(|name, _| !replaced.turrets.contains(name));
        base.troops.retain(|kind| !replaced.troops.contains(&kind.name));
        let known = base.troops.into_iter().map(|kind| (kind.name.clone(), kind)).collect();
        let troops = self.build_kinds(
            (root.field("troop_kinds"), "troop kind"),
            known,
            written.troops,
            |kind| kind.like.as_deref(),
            Self::check_troop_kind,
        );
        let mut units = Units {
            turrets: self.build_kinds(
                (root.field("turret_kinds"), "turret kind"),
                base.turrets,
                written.turrets,
                |kind| kind.like.as_deref(),
                Self::check_turret_kind,
            ),
            troops: troops.into_values().collect(),
            lenses: self.build_kinds(
                (root.field("lens_kinds"), "lens kind"),
                base.lenses,
                written.lenses,
                |kind| kind.like.as_deref(),
                Self::check_lens_kind,
            ),
            barricade: self.check_barricade(
                root.field("barricade"),
                written.barricade,
                base.barricade,
            ),
            mirror: self.check_barricade(root.field("mirror"), written.mirror, base.mirror),
            flare: self.check_flare(root.field("flare"), written.flare, base.flare),
            charms: BTreeMap::new(),
            has_effects: false,
        };
        units.charms = self.build_kinds(
            (root.field("charm_kinds"), "charm kind"),
            base.charms,
            written.charms,
            |kind| kind.like.as_deref(),
            |findings, place, name, kind, parent| {
                findings.check_charm_kind(place, name, kind, parent, &units)
            },
        );
        let has_effects = units.all_effects().any(|effects| !effects.is_empty());
        units.has_effects = has_effects;
        // An effect with a mistake is left out, and its counters would be reported as missing.
        if self.count() == mistakes_before {
            self.check_effect_names(root, written, &units);
        }
        self.check_offspring(&root.field("troop_kinds"), &mut units, written.troops);
        units
    }

    /// Returns a kind's title. If none is written, a kind that changes its `parent` keeps the
    /// `inherited` title, and a new kind is titled after its own name.
    pub(super) fn check_title(
        &mut self,
        place: &Place,
        name: &str,
        written: Option<&String>,
        (parent, inherited): (&str, String),
    ) -> String {
        match written {
            Some(title) => self.check_text(&place.field("title"), title),
            None if parent == name => inherited,
            None => capitalised(name),
        }
    }

    /// Returns a kind's description. If none is written, the `inherited` one is kept only if it
    /// `still_holds`, which means that it is still true of this kind.
    pub(super) fn check_description(
        &mut self,
        place: &Place,
        written: Option<&String>,
        inherited: String,
        still_holds: bool,
    ) -> String {
        match written {
            Some(text) => self.check_text(&place.field("description"), text),
            None if still_holds => inherited,
            None => String::new(),
        }
    }

    /// Looks up each of `names` among `kinds`, and reports any that is unknown or listed twice.
    /// `what` names the sort of kind in messages.
    pub(super) fn check_kind_list<Kind: Clone>(
        &mut self,
        list: &Place,
        what: &str,
        names: &[String],
        kinds: &BTreeMap<String, Kind>,
    ) -> Vec<Kind> {
        let mut found = Vec::new();
        for (index, name) in names.iter().enumerate() {
            match kinds.get(name) {
                None => self.add_unknown(
                    &list.item(index),
                    what,
                    name,
                    kinds.keys().map(String::as_str),
                ),
                Some(_) if names[..index].contains(name) => {
                    self.add(&list.item(index), format!("\"{name}\" is already in this list"))
                }
                Some(kind) => found.push(kind.clone()),
            }
        }
        found
    }

    /// Builds each kind in `written` and adds it to `known`. Each `like` chain is followed up to
    /// its oldest unbuilt kind and then built downwards, so that a parent is always built before
    /// its child. `what` names the sort of kind in messages.
    fn build_kinds<Written, Kind: Clone>(
        &mut self,
        (list, what): (Place, &str),
        mut known: BTreeMap<String, Kind>,
        written: &NamedEntries<Written>,
        like: impl Fn(&Written) -> Option<&str>,
        build: impl Fn(&mut Self, &Place, &str, &Written, Parent<Kind>) -> Kind,
    ) -> BTreeMap<String, Kind> {
        if !self.check_count(&list, "kinds", written.0.len(), limits::MAX_KINDS) {
            return known;
        }
        self.check_unique_names(&list, what, written);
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
            // A kind that is like its own name changes the inherited kind, which is not a cycle.
            let cycle_start = names.iter().position(|&name| {
                Some(name) == next && !(names.last() == Some(&name) && known.contains_key(name))
            });
            for (&index, is_oldest) in
                chain.iter().rev().zip([true].into_iter().chain(std::iter::repeat(false)))
            {
                let (name, kind) = &written.0[index];
                let place = list.item(index);
                let parent = match (like(kind), cycle_start.filter(|_| is_oldest)) {
                    (Some(first), Some(start)) => {
                        self.add(
                            &place.field("like"),
                            format!(
                                "`like` goes in a circle: {} is like {first}",
                                names[start..].join(" is like ")
                            ),
                        );
                        Parent::Invalid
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
                            Parent::Invalid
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

    /// Applies a file's `barricade` or `mirror` field to `base`.
    fn check_barricade(
        &mut self,
        place: Place,
        written: Option<&format::Barricade>,
        base: BarricadeKind,
    ) -> BarricadeKind {
        let Some(written) = written else { return base };
        BarricadeKind {
            turret_distance: 0.0,
            cost: self.check_whole_or(
                &place.field("cost"),
                written.cost,
                limits::AMOUNT,
                base.cost,
            ),
            length: self.check_number_or(
                &place.field("length"),
                written.length,
                limits::LENGTH,
                base.length,
            ),
        }
    }

    /// Applies a file's `flare` field to `base`.
    fn check_flare(
        &mut self,
        place: Place,
        written: Option<&format::Flare>,
        base: FlareKind,
    ) -> FlareKind {
        let Some(written) = written else { return base };
        FlareKind {
            range: self.check_number_or(
                &place.field("range"),
                written.range,
                limits::LENGTH,
                base.range,
            ),
            duration: written.lasts.map_or(base.duration, |seconds| {
                self.check_interval(&place.field("lasts"), seconds)
            }),
            speed_multiplier: self.check_number_or(
                &place.field("pace"),
                written.pace,
                limits::SLOWING,
                base.speed_multiplier,
            ),
        }
    }
}

/// What a kind inherits its fields from.
pub(super) enum Parent<Kind> {
    /// An existing kind: the one named by `like`, or else the one with the same name.
    Kind(Kind),
    /// Nothing: the kind is new, and starts from the default values.
    Defaults,
    /// The kind's `like` is a mistake, which has already been reported.
    Invalid,
}
