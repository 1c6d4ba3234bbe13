//! All that blocks sight at one moment, and the questions that can be asked of it.

use bevy::ecs::resource::Resource;
use bevy::math::{Rect, Vec2};

use super::{
    Eye, Hidden, Scenery,
    cache::OcclusionCache,
    line::{self, TOUCH},
    outline,
};
use crate::geometry::{Capsule, Obstacles, Segment};

/// The discs that block sight for a while: troops' bodies and clouds of smoke. They stop no shot, and
/// they do not blind an eye that is inside them.
#[derive(Resource, Default)]
pub struct DynamicOccluders {
    /// The bodies of troops that give cover. A body does not hide a point inside it.
    pub bodies: Obstacles,
    /// Clouds of smoke. A cloud hides the points inside it too.
    pub smoke: Obstacles,
}

#[derive(Clone, Copy)]
pub(crate) struct Occluders<'a> {
    pub(super) scenery: &'a Scenery,
    /// What of the scenery blocks this sight.
    pub(super) fixed: &'a Obstacles,
    pub(super) bodies: Option<&'a Obstacles>,
    pub(super) smoke: Option<&'a Obstacles>,
}

impl<'a> Occluders<'a> {
    pub fn new(scenery: &'a Scenery, dynamic_occluders: &'a DynamicOccluders) -> Self {
        let if_any = |discs: &'a Obstacles| (!discs.shapes().is_empty()).then_some(discs);
        let (bodies, smoke) = (if_any(&dynamic_occluders.bodies), if_any(&dynamic_occluders.smoke));
        Self { bodies, smoke, ..scenery.occluders() }
    }

    /// Less whatever `eye` sees through. Each method that takes an eye does this itself.
    #[inline]
    pub fn of(self, eye: &Eye) -> Self {
        match eye.is_periscope {
            true => Self { fixed: self.scenery.without_hedges(), smoke: None, ..self },
            false => self,
        }
    }

    /// Whether `eye` sees `point` directly, or why not.
    #[inline]
    pub fn look(&self, eye: &Eye, point: Vec2) -> Result<(), Hidden> {
        eye.check(point)?;
        self.of(eye).blocker(eye.at, point).map_or(Ok(()), |_| Err(Hidden::Blocked))
    }

    /// Something that the straight line from an eye to a point touches. It is smoke only if
    /// nothing else is in the way.
    #[inline]
    pub fn blocker(&self, from: Vec2, to: Vec2) -> Option<Capsule> {
        self.blocker_on(Segment::new(from, to), [from, to], None)
    }

    /// The same for one `leg` of the way from `eye` to `point`, which may go by a `mirror`.
    #[inline]
    pub(super) fn blocker_on(
        &self,
        leg: Segment,
        [eye, point]: [Vec2; 2],
        mirror: Option<&Capsule>,
    ) -> Option<Capsule> {
        let touches = |shape: &Capsule| line::touches(leg.a, leg.b, shape);

        (self.fixed.along(leg, 0.0).find(|&shape| touches(shape) && Some(shape) != mirror))
            .or_else(|| self.bodies?.along(leg, 0.0).find(|body| body_hides(body, leg, eye, point)))
            .or_else(|| self.smoke?.along(leg, 0.0).find(|cloud| cloud_hides(cloud, leg, eye)))
            .copied()
    }

    /// Whether `point` is inside a rock, or on a wall or anything else fixed that blocks sight.
    pub fn is_in_scenery(&self, point: Vec2) -> bool {
        self.fixed.around(point, TOUCH).any(|shape| shape.distance(point) <= TOUCH)
    }

    pub fn is_smoke(&self, shape: Capsule) -> bool {
        self.smoke.is_some_and(|smoke| smoke.around(shape.core.a, 0.0).any(|it| *it == shape))
    }

    /// For asking whether `eye` directly sees each of many points.
    pub fn cache_for(self, eye: &Eye) -> OcclusionCache<'a> {
        OcclusionCache::new(self.of(eye), *eye)
    }

    /// How far, up to `limit`, a shot flies along the unit vector `ahead`. It passes through bodies
    /// and smoke.
    pub fn shot_length(&self, from: Vec2, ahead: Vec2, limit: f32) -> f32 {
        self.fixed.cast(from, ahead, line::SHOT_RADIUS, limit)
    }

    /// Of what `eye` sees directly.
    pub fn outline(&self, eye: &Eye) -> Vec<Vec2> {
        outline::trace(eye, self.of(eye).shadows_within(eye.bounds(), eye.at))
    }

    /// All that may cast a shadow in `area`, for an eye at `from`.
    pub(super) fn shadows_within(
        self,
        area: Rect,
        from: Vec2,
    ) -> impl Iterator<Item = Capsule> + use<'a> {
        self.opaque_within(area, from).chain(discs_within(self.bodies, area, from))
    }

    /// The same less bodies: what hides its own inside too.
    pub(super) fn opaque_within(
        self,
        area: Rect,
        from: Vec2,
    ) -> impl Iterator<Item = Capsule> + use<'a> {
        self.fixed.within(area).chain(discs_within(self.smoke, area, from))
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

fn discs_within(discs: Option<&Obstacles>, area: Rect, eye: Vec2) -> impl Iterator<Item = Capsule> {
    let near = discs.into_iter().flat_map(move |discs| discs.within(area));
    near.filter(move |disc| line::is_outside(eye, disc))
}
