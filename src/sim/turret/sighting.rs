//! How a turret sees a point: in which band, and whether ahead, behind it or in a mirror.

use bevy::prelude::*;

use super::components::{Sighting, Target, Turret, View};
use crate::{
    level::{Act, Attack, Weapon},
    sim::troop::{IndexedTroop, TroopIndex},
    vision::{Eye, Glimpse, Sight},
};

impl View {
    /// Where its beam arrives from.
    pub fn origin(&self, turret: &Turret) -> Vec2 {
        self.glimpse.bounce.unwrap_or(turret.at)
    }

    /// The way that the turret must head, to have the point in the middle of that cone.
    pub fn heading(&self, turret: &Turret) -> Vec2 {
        (self.glimpse.image - turret.at) * if self.is_behind { -1.0 } else { 1.0 }
    }
}

/// Each `eye` here is one of the turret's own.
impl Turret {
    /// `eye`, and its rear cone if it has one, each with whether it is that.
    pub fn cones(&self, eye: &Eye) -> impl Iterator<Item = (Eye, bool)> + use<> {
        let share = self.loadout.optics.rear;
        [(*eye, false)].into_iter().chain((share > 0.0).then(|| (eye.reversed(share), true)))
    }

    pub fn act(&self, view: View) -> Act {
        self.loadout.bands[view.band].act
    }

    pub fn weapon(&self, view: View) -> Option<Weapon> {
        self.act(view).weapon()
    }

    /// None in a band that does not see.
    #[inline]
    fn view_by(&self, glimpse: Glimpse, is_behind: bool) -> Option<View> {
        Some(View { band: self.loadout.band_seeing(glimpse.distance_squared)?, glimpse, is_behind })
    }

    /// Of a troop that is in plain view ahead.
    #[inline]
    pub fn sighting(&self, troop: IndexedTroop) -> Option<Sighting> {
        Some(Sighting { troop, view: self.view_by(Glimpse::direct(self.at, troop.at), false)? })
    }

    /// Of several views of a point, the lowest counts: an attacking band, and then the shortest.
    fn merit(&self, view: &View) -> (bool, u32) {
        (self.weapon(*view).is_none(), view.glimpse.distance_squared.to_bits())
    }

    /// Every way in which it sees `point`.
    pub fn views(&self, eye: &Eye, sight: Sight, point: Vec2) -> impl Iterator<Item = View> {
        self.cones(eye).flat_map(move |(cone, is_behind)| {
            sight.glimpses(&cone, point).filter_map(move |glimpse| self.view_by(glimpse, is_behind))
        })
    }

    /// The one of those that counts.
    pub fn view(&self, eye: &Eye, sight: Sight, point: Vec2) -> Option<View> {
        self.views(eye, sight, point).min_by_key(|view| self.merit(view))
    }

    pub fn sees(&self, eye: &Eye, sight: Sight, point: Vec2) -> bool {
        self.views(eye, sight, point).next().is_some()
    }

    /// The troops that it sees best in a mirror or behind it, in the order of their ids. It looks only
    /// for those that are `wanted`.
    pub fn indirect_sightings(
        &self,
        eye: &Eye,
        sight: Sight,
        troop_index: &TroopIndex,
        is_wanted: impl Fn(&IndexedTroop) -> bool,
    ) -> Vec<Sighting> {
        let mut found = Vec::new();
        if !sight.has_mirrors() && self.loadout.optics.rear == 0.0 {
            return found;
        }
        for (cone, is_behind) in self.cones(eye) {
            let sighting =
                |troop, glimpse| Some(Sighting { troop, view: self.view_by(glimpse, is_behind)? });
            if is_behind {
                let gaze = sight.gaze(&cone);
                let behind =
                    troop_index.matching(cone.bounds(), |at| cone.contains(at)).into_iter();
                let seen = behind.filter(|troop| is_wanted(troop) && !gaze.is_blocked(troop.at));
                found.extend(seen.filter_map(|it| sighting(it, Glimpse::direct(self.at, it.at))));
            }
            for pane in sight.panes(&cone) {
                let images = troop_index.within(pane.bounds()).filter_map(|troop| {
                    pane.glimpse(troop.at)
                        .filter(|_| is_wanted(&troop))
                        .and_then(|it| sighting(troop, it))
                });
                found.extend(images.filter(|it| !pane.is_blocked(&it.view.glimpse, it.troop.at)));
            }
        }
        found.sort_by_key(|sighting| (sighting.troop.id, self.merit(&sighting.view)));
        found.dedup_by_key(|sighting| sighting.troop.id);
        let gaze = sight.gaze(eye);
        found.retain(|indirect| {
            let is_no_worse = |it: Sighting| self.merit(&it.view) <= self.merit(&indirect.view);
            !(self.sighting(indirect.troop).is_some_and(is_no_worse)
                && gaze.sees(indirect.troop.at))
        });
        found
    }

    /// The band in which it could shell `point`, if another eye saw that.
    pub fn lob_band(&self, point: Vec2) -> Option<usize> {
        let band = self.loadout.band_at(self.at.distance_squared(point))?;
        let lobs = self.loadout.bands[band].act.weapon()?.attack == Attack::Lob;
        (lobs && self.reach.contains(point)).then_some(band)
    }

    /// How it watches `point` while it has no target.
    pub fn watch(&self, sight: Sight, point: Vec2) -> Watched {
        let sees = |eye: &Eye| self.sees(eye, sight, point);
        match sees(&self.swept) {
            false => Watched::Never,
            true if self.stared.as_ref().is_some_and(sees) => Watched::Always,
            true => Watched::Swept,
        }
    }
}

impl Target {
    /// Whether `troop` is among the `indirect`, so that a direct view of it does not count.
    pub fn sees_indirectly(&self, troop: IndexedTroop) -> bool {
        self.indirect.binary_search_by_key(&troop.id, |sighting| sighting.troop.id).is_ok()
    }

    /// Every troop that `turret` sees in this tick within `range`, once each and in no promised order.
    pub fn sightings(
        &self,
        turret: &Turret,
        range: f32,
        sight: Sight,
        troop_index: &TroopIndex,
    ) -> Vec<Sighting> {
        let Some(eye) = self.eye.map(|eye| eye.with_range(range)) else { return Vec::new() };
        let gaze = sight.gaze(&eye);
        let ahead = troop_index.matching(eye.bounds(), |at| eye.contains(at)).into_iter();
        let direct =
            ahead.filter(|&troop| !self.sees_indirectly(troop) && !gaze.is_blocked(troop.at));
        let indirect =
            self.indirect.iter().filter(|it| Eye::reaches(range, it.view.glimpse.distance_squared));
        direct.filter_map(|troop| turret.sighting(troop)).chain(indirect.copied()).collect()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Watched {
    Never,
    Swept,
    Always,
}

impl Watched {
    pub fn by(turrets: &[&Turret], sight: Sight, point: Vec2) -> Self {
        turrets.iter().map(|turret| turret.watch(sight, point)).max().unwrap_or(Self::Never)
    }
}
