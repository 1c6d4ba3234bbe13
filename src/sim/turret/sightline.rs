//! How a turret sees a point: in which band, and whether ahead of it, behind it or in a mirror.

use bevy::prelude::*;

use super::Turret;
use crate::{
    level::{Act, Attack, Weapon},
    sim::troop::IndexedTroop,
    vision::{Eye, LightPath, Occluders, View},
};

/// One way in which a turret sees a point: the path that the light takes, and the band that the
/// point lies in. With mirrors or a rear cone, a turret may have several sightlines to one point.
#[derive(Clone, Copy, Debug)]
pub struct Sightline {
    /// The way that the light takes between the turret and the point, directly or by a mirror.
    pub path: LightPath,
    /// An index into the turret's bands.
    pub band: usize,
    /// The point is in the turret's rear cone.
    pub is_behind: bool,
}

/// A troop, with the sightline by which a turret sees it.
#[derive(Clone, Copy)]
pub struct VisibleTroop {
    pub troop: IndexedTroop,
    pub sightline: Sightline,
}

/// How much of the time a point is lit while no turret has a target.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Watched {
    /// No cone ever covers the point.
    Never,
    /// A cone passes over the point as its turret pans.
    Swept,
    /// A cone covers the point at all times.
    Always,
}

impl Sightline {
    /// Returns where a beam along this sightline arrives from: the last mirror, or else the turret.
    pub fn origin(&self, turret: &Turret) -> Vec2 {
        self.path.bounces.last_or(turret.position)
    }

    /// Returns the direction in which the turret must point to have this sightline in the middle of
    /// its cone. The vector is not normalised.
    pub fn aim_direction(&self, turret: &Turret) -> Vec2 {
        (self.path.image - turret.position) * if self.is_behind { -1.0 } else { 1.0 }
    }
}

impl VisibleTroop {
    /// Returns a sort key that puts the closest troop first, and breaks ties by id.
    pub fn distance_sort_key(&self) -> impl Ord + use<> {
        // The bits of a float that is not negative sort as the float does.
        (self.sightline.path.distance_squared.to_bits(), self.troop.id)
    }
}

/// Each `eye` in these methods is one of the turret's own cones, such as [`Turret::eye`] or
/// `reachable_cone`.
impl Turret {
    /// Returns `eye`, and the rear cone if the turret has one. The flag is true for the rear cone.
    pub fn cones(&self, eye: &Eye) -> impl Iterator<Item = (Eye, bool)> + use<> {
        let rear = self.loadout.rear_cone().map(|fraction| (eye.reversed(fraction), true));
        [(*eye, false)].into_iter().chain(rear)
    }

    /// Returns whether the turret could see anything other than straight ahead.
    pub fn can_see_indirectly(&self, occluders: Occluders) -> bool {
        occluders.has_mirrors() || self.loadout.rear_cone().is_some()
    }

    /// Returns what the turret does in the band that `sightline` ends in.
    pub fn act(&self, sightline: Sightline) -> Act {
        self.loadout.bands[sightline.band].act
    }

    /// Returns the weapon of the band that `sightline` ends in, if that band has one.
    #[inline]
    pub fn weapon(&self, sightline: Sightline) -> Option<Weapon> {
        self.act(sightline).weapon()
    }

    /// Returns the sightline along `path`, or `None` if it ends in a band where the turret is
    /// blind.
    #[inline]
    pub(super) fn sightline_along(&self, path: LightPath, is_behind: bool) -> Option<Sightline> {
        Some(Sightline {
            path,
            band: self.loadout.visible_band_at(path.distance_squared)?,
            is_behind,
        })
    }

    /// Returns a sort key that puts first the sightline which the turret uses, of several to one
    /// point. That is one that a weapon can fire along, and then the shortest.
    pub fn sightline_sort_key(&self, sightline: &Sightline) -> impl Ord + use<> {
        (self.weapon(*sightline).is_none(), sightline.path.distance_squared.to_bits())
    }

    /// Returns what the turret sees through `eye`, and through its rear cone if it has one.
    #[inline]
    pub fn sight<'a>(&'a self, eye: &Eye, occluders: Occluders<'a>) -> TurretView<'a> {
        let behind =
            self.loadout.rear_cone().map(|fraction| occluders.view(&eye.reversed(fraction)));
        TurretView { turret: self, ahead: occluders.view(eye), behind }
    }

    /// Returns the straight line along which the turret could shell `point`, if another eye saw it.
    /// A shell flies over everything, so nothing blocks this line.
    #[inline]
    pub fn mortar_sightline(&self, point: Vec2) -> Option<Sightline> {
        let path = LightPath::direct(self.position, point);
        let line = Sightline {
            path,
            band: self.loadout.band_at(path.distance_squared)?,
            is_behind: false,
        };
        (self.weapon(line)?.attack == Attack::Lob && self.reachable_cone.contains(point))
            .then_some(line)
    }
}

/// What one turret sees through one of its cones. Keep it to ask about several points.
pub struct TurretView<'a> {
    pub turret: &'a Turret,
    ahead: View<'a>,
    /// The view through the turret's rear cone, if it has one.
    behind: Option<View<'a>>,
}

impl TurretView<'_> {
    /// Calls `visit` with every sightline by which the turret sees `point`.
    #[inline]
    pub fn for_each_line(&self, point: Vec2, mut visit: impl FnMut(Sightline)) {
        let mut look = |view: &View, is_behind| {
            view.for_each_path(point, |path| {
                if let Some(line) = self.turret.sightline_along(path, is_behind) {
                    visit(line);
                }
            });
        };
        look(&self.ahead, false);
        if let Some(behind) = &self.behind {
            look(behind, true);
        }
    }

    /// Returns the sightline to `point` that the turret uses, if it sees the point at all.
    pub fn best_line(&self, point: Vec2) -> Option<Sightline> {
        let (mut best, key) = (None, |line: &Sightline| self.turret.sightline_sort_key(line));
        self.for_each_line(point, |line| {
            if best.as_ref().is_none_or(|best| key(&line) < key(best)) {
                best = Some(line);
            }
        });
        best
    }

    /// Returns whether the turret sees `point`, by any sightline. A relay has lines, but no lamp.
    pub fn sees(&self, point: Vec2) -> bool {
        !self.turret.loadout.is_relay() && self.best_line(point).is_some()
    }
}

impl Watched {
    /// Classifies a point by whether a turret's cone ever covers it and, if so, whether it always
    /// does.
    pub fn new(is_ever_lit: bool, is_always_lit: impl FnOnce() -> bool) -> Self {
        match is_ever_lit {
            false => Self::Never,
            true if is_always_lit() => Self::Always,
            true => Self::Swept,
        }
    }
}

/// Tells how closely some turrets watch any point.
pub struct Watchers<'a> {
    /// What each turret sees at some time in its pan, and what it sees at all times.
    sights: Vec<(TurretView<'a>, Option<TurretView<'a>>)>,
}

impl<'a> Watchers<'a> {
    pub fn new(turrets: impl IntoIterator<Item = &'a Turret>, occluders: Occluders<'a>) -> Self {
        let sights = turrets.into_iter().map(|turret| {
            let sight = |eye: &Eye| turret.sight(eye, occluders);
            (sight(&turret.swept_cone), turret.always_lit_cone.as_ref().map(sight))
        });
        Self { sights: sights.collect() }
    }

    /// Returns how much of the time any of the turrets lights `point`.
    pub fn at(&self, point: Vec2) -> Watched {
        let by_each = self.sights.iter().map(|(swept, always_lit)| {
            Watched::new(swept.sees(point), || {
                always_lit.as_ref().is_some_and(|sight| sight.sees(point))
            })
        });
        by_each.max().unwrap_or(Watched::Never)
    }
}
