//! Everything that blocks sight at one moment, and line-of-sight queries against it.

use bevy::{
    ecs::resource::Resource,
    math::{Rect, Vec2},
};

use super::{
    Eye, Hidden, Scenery, ShadowMap,
    cache::OcclusionCache,
    line::{self, TOUCH_TOLERANCE},
    outline,
};
use crate::geometry::{Capsule, Obstacles, Segment};

/// The discs that block sight for a while: troops' bodies and clouds of smoke. They stop no shot,
/// and they do not blind an eye that is inside them.
#[derive(Resource, Default)]
pub struct DynamicOccluders {
    /// The bodies of troops that give cover. A body does not hide a point inside it.
    pub bodies: Obstacles,
    /// Clouds of smoke. A cloud hides the points inside it too.
    pub smoke: Obstacles,
}

/// A borrowed view of everything that blocks sight at one moment: scenery, troops' bodies and
/// smoke.
#[derive(Clone, Copy)]
pub(crate) struct Occluders<'a> {
    /// The obstacles that do not move, including mirrors.
    pub(super) scenery: &'a Scenery,
    /// The static obstacles that block sight. Hedges are left out for a periscope.
    pub(super) static_obstacles: &'a Obstacles,
    /// The bodies of troops that give cover. `None` if there are none.
    pub(super) bodies: Option<&'a Obstacles>,
    /// Clouds of smoke. `None` if there are none, or if the eye sees through them.
    pub(super) smoke: Option<&'a Obstacles>,
    /// The shadows of the scenery, if these occluders are only used from the place that it maps.
    pub(super) shadow_map: Option<&'a ShadowMap>,
}

impl<'a> Occluders<'a> {
    /// Combines the fixed `scenery` with the bodies and smoke of one moment.
    pub fn new(scenery: &'a Scenery, dynamic_occluders: &'a DynamicOccluders) -> Self {
        let non_empty = |discs: &'a Obstacles| (!discs.shapes().is_empty()).then_some(discs);
        let (bodies, smoke) =
            (non_empty(&dynamic_occluders.bodies), non_empty(&dynamic_occluders.smoke));
        Self { bodies, smoke, ..scenery.occluders() }
    }

    /// Returns these occluders, sped up for the eye that `shadow_map` was made for. They must not
    /// be used from anywhere else.
    pub fn with_shadow_map(self, shadow_map: Option<&'a ShadowMap>) -> Self {
        Self { shadow_map, ..self }
    }

    /// Returns these occluders without any that `eye` sees through. Every method that takes an eye
    /// calls this itself.
    #[inline]
    pub fn for_eye(self, eye: &Eye) -> Self {
        match eye.is_periscope {
            true => Self { static_obstacles: self.scenery.without_hedges(), smoke: None, ..self },
            false => self,
        }
    }

    /// Checks whether `eye` sees `point` directly. The error says why it does not.
    #[inline]
    pub fn look(&self, eye: &Eye, point: Vec2) -> Result<(), Hidden> {
        eye.check_range_and_cone(point)?;
        self.for_eye(eye).find_blocker(eye.position, point).map_or(Ok(()), |_| Err(Hidden::Blocked))
    }

    /// Returns an obstacle on the straight line from an eye at `from` to the point `to`, if there
    /// is one. Smoke is returned only if nothing else is in the way.
    #[inline]
    pub fn find_blocker(&self, from: Vec2, to: Vec2) -> Option<Capsule> {
        self.find_blocker_on_leg(Segment::new(from, to), [from, to], &[])
    }

    /// Returns an obstacle on one `leg` of the light path from `eye` to `point`, if there is one.
    /// The `mirrors` at the ends of the leg are ignored.
    #[inline]
    pub(super) fn find_blocker_on_leg(
        &self,
        leg: Segment,
        [eye, point]: [Vec2; 2],
        mirrors: &[Capsule],
    ) -> Option<Capsule> {
        let touches = |shape: &Capsule| line::touches(leg.a, leg.b, shape);

        (self
            .static_obstacles
            .along(leg, 0.0)
            .find(|&shape| touches(shape) && !mirrors.contains(shape)))
        .or_else(|| self.bodies?.along(leg, 0.0).find(|body| body_hides(body, leg, eye, point)))
        .or_else(|| self.smoke?.along(leg, 0.0).find(|cloud| cloud_hides(cloud, leg, eye)))
        .copied()
    }

    /// Whether `point` is inside a rock, or on a wall or anything else fixed that blocks sight.
    pub fn is_in_scenery(&self, point: Vec2) -> bool {
        self.static_obstacles
            .around(point, TOUCH_TOLERANCE)
            .any(|shape| shape.distance(point) <= TOUCH_TOLERANCE)
    }

    /// Returns whether `shape` is one of the clouds of smoke.
    pub fn is_smoke(&self, shape: Capsule) -> bool {
        self.smoke.is_some_and(|smoke| smoke.around(shape.core.a, 0.0).any(|cloud| *cloud == shape))
    }

    /// Returns a cache for testing whether `eye` directly sees each of many points.
    pub fn cache_for(self, eye: &Eye) -> OcclusionCache<'a> {
        OcclusionCache::new(self.for_eye(eye), *eye)
    }

    /// Returns the polygon that `eye` sees directly, without reflections.
    pub fn outline(&self, eye: &Eye) -> Vec<Vec2> {
        outline::trace(eye, self.for_eye(eye).shadow_casters_within(eye.bounds(), eye.position))
    }

    /// Returns every obstacle that may cast a shadow in `area`, for an eye at `from`.
    pub(super) fn shadow_casters_within(
        self,
        area: Rect,
        from: Vec2,
    ) -> impl Iterator<Item = Capsule> + use<'a> {
        self.opaque_within(area, from).chain(discs_within(self.bodies, area, from))
    }

    /// Returns the scenery and smoke in `area`, for an eye at `from`. Unlike troops' bodies, these
    /// also hide the points inside them.
    pub(super) fn opaque_within(
        self,
        area: Rect,
        from: Vec2,
    ) -> impl Iterator<Item = Capsule> + use<'a> {
        self.static_obstacles.within(area).chain(discs_within(self.smoke, area, from))
    }
}

/// Returns whether a cloud of smoke blocks one `leg` of a light path that starts at `eye`.
#[inline]
pub(crate) fn cloud_hides(cloud: &Capsule, leg: Segment, eye: Vec2) -> bool {
    line::touches(leg.a, leg.b, cloud) && line::is_outside(eye, cloud)
}

/// Returns whether a troop's body blocks one `leg` of the light path from `eye` to `point`.
#[inline]
pub(crate) fn body_hides(body: &Capsule, leg: Segment, eye: Vec2, point: Vec2) -> bool {
    line::is_outside(point, body) && cloud_hides(body, leg, eye)
}

/// Returns the discs in `area`, except any that contain `eye`.
fn discs_within(discs: Option<&Obstacles>, area: Rect, eye: Vec2) -> impl Iterator<Item = Capsule> {
    let nearby = discs.into_iter().flat_map(move |discs| discs.within(area));
    nearby.filter(move |disc| line::is_outside(eye, disc))
}
