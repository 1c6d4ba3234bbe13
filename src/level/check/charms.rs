//! Checks a kind of charm, and the parts that keepers have too.

use std::sync::Arc;

use super::kinds::Parent;
use crate::level::{
    CharmKind, Gifts, GivenEffects, Stroke, Units, format, limits,
    text::{Findings, Place},
};

/// The price of a new kind of charm that gives none.
const DEFAULT_COST: u32 = 100;
/// The positions and sizes in a picture. Its frame runs from -10 to 10.
const PICTURE_BOUNDS: limits::Bounds = -20.0..=20.0;

impl Findings {
    /// Validates the kind of charm that is written at `place`. Fields that it leaves out come from
    /// `parent`.
    pub(super) fn check_charm_kind(
        &mut self,
        place: &Place,
        name: &str,
        written: &format::CharmKind,
        parent: Parent<Arc<CharmKind>>,
        units: &Units,
    ) -> Arc<CharmKind> {
        let base = match parent {
            Parent::Kind(kind) => Arc::unwrap_or_clone(kind),
            Parent::Defaults | Parent::Invalid => {
                CharmKind { cost: DEFAULT_COST, ..CharmKind::default() }
            }
        };
        let (turrets, troops) = (written.effects.as_deref(), written.troop_effects.as_deref());
        let given = self.check_given_effects(
            place,
            turrets.unwrap_or_default(),
            troops.unwrap_or_default(),
            units,
        );
        let effects = GivenEffects {
            turrets: if turrets.is_some() { given.turrets } else { base.effects.turrets.clone() },
            troops: if troops.is_some() { given.troops } else { base.effects.troops.clone() },
        };
        let gifts = written.gives.as_ref().map_or(base.gifts.clone(), |gifts| {
            self.check_gifts(&place.field("gives"), gifts, units)
        });
        let reaims = written.reaims.map_or(base.reaims, |count| {
            self.check_whole(&place.field("reaims"), count, -100.0..=100.0);
            count as i32
        });
        let is_same = (&effects, &gifts, reaims) == (&base.effects, &base.gifts, base.reaims);
        Arc::new(CharmKind {
            name: name.to_owned(),
            title: self.check_title(place, name, written.title.as_ref(), (&base.name, base.title)),
            description: self.check_description(
                place,
                written.description.as_ref(),
                base.description,
                is_same,
            ),
            families: written.families.clone().unwrap_or(base.families),
            cost: self.check_whole_or(
                &place.field("cost"),
                written.cost,
                limits::AMOUNT,
                base.cost,
            ),
            picture: written.picture.as_ref().map_or(base.picture, |strokes| {
                self.check_picture(&place.field("picture"), strokes)
            }),
            needs: written.needs.clone().unwrap_or(base.needs),
            needs_mirrors: written.needs_mirrors.unwrap_or(base.needs_mirrors),
            needs_family: self.check_whole_or(
                &place.field("needs_family"),
                written.needs_family,
                limits::up_to(limits::MAX_CHARMS),
                base.needs_family as u32,
            ) as usize,
            needs_waves: self.check_whole_or(
                &place.field("needs_waves"),
                written.needs_waves,
                limits::up_to(limits::MAX_NIGHT_WAVES),
                base.needs_waves as u32,
            ) as usize,
            effects,
            gifts,
            reaims,
        })
    }

    /// Checks what a charm or a keeper `gives`.
    pub(super) fn check_gifts(
        &mut self,
        place: &Place,
        written: &format::Gifts,
        units: &Units,
    ) -> Gifts {
        for (index, name) in written.turrets.iter().enumerate() {
            self.find_turret_kind(&place.field("turrets").item(index), name, units);
        }
        let mut count = |name, value, bounds| self.check_whole(&place.field(name), value, bounds);
        Gifts {
            turrets: written.turrets.clone(),
            mirrors: count(
                "spare_mirrors",
                written.spare_mirrors,
                limits::up_to(limits::MAX_BARRICADES),
            ),
            barricades: count(
                "barricades",
                written.barricades,
                limits::up_to(limits::MAX_BARRICADES),
            ),
            flares: count("flares", written.flares, limits::up_to(limits::MAX_FLARES)),
            credits: count("credits", written.credits, limits::AMOUNT),
        }
    }

    /// Checks the picture of a charm or a keeper.
    pub(super) fn check_picture(&mut self, list: &Place, strokes: &[Stroke]) -> Arc<[Stroke]> {
        self.check_count(list, "strokes", strokes.len(), limits::MAX_STROKES);
        for (index, stroke) in strokes.iter().enumerate().take(limits::MAX_STROKES) {
            self.check_stroke(&list.item(index), stroke);
        }
        strokes.into()
    }

    fn check_stroke(&mut self, place: &Place, stroke: &Stroke) {
        use Stroke::*;
        let mut check = |name, values: &[f32], bounds: limits::Bounds| {
            for &value in values {
                self.check_number(&place.field(name), value, bounds.clone());
            }
        };
        match *stroke {
            Line { ref points } | Shape { ref points } => {
                points.iter().for_each(|point| check("points", &point.to_array(), PICTURE_BOUNDS));
                let least = if matches!(stroke, Line { .. }) { 2 } else { 3 };
                if points.len() < least {
                    self.add(&place.field("points"), format!("this needs {least} or more points"));
                }
                self.check_count(
                    &place.field("points"),
                    "points",
                    points.len(),
                    limits::MAX_STROKES,
                );
            }
            Light { at, to, width } => {
                check("at", &at.to_array(), PICTURE_BOUNDS);
                check("to", &to.to_array(), PICTURE_BOUNDS);
                check("width", &[width], limits::CONE);
            }
            Dot { at, size }
            | Ring { at, size }
            | Arc { at, size, .. }
            | Eye { at, size }
            | Flame { at, size }
            | Star { at, size }
            | Moon { at, size } => {
                check("at", &at.to_array(), PICTURE_BOUNDS);
                check("size", &[size], 0.1..=*PICTURE_BOUNDS.end());
                if let Arc { from, to, .. } = *stroke {
                    check("from", &[from], -360.0..=360.0);
                    check("to", &[to], -360.0..=360.0);
                }
            }
        }
    }
}
