//! What blocks sight, and the questions that can be asked of it.

use bevy::math::Vec2;

use super::{Eye, Hidden, gaze::Gaze, line, outline};
use crate::geometry::{Capsule, Obstacles, Segment};

/// The walls and rocks that cast shadows.
#[derive(Clone, Debug, Default)]
pub struct Scenery(Obstacles);

impl Scenery {
    /// Takes each wall as its two ends, and each rock as its centre and radius.
    pub fn new(
        walls: impl IntoIterator<Item = [Vec2; 2]>,
        rocks: impl IntoIterator<Item = (Vec2, f32)>,
    ) -> Self {
        let walls = walls.into_iter().map(|[a, b]| Capsule::wall(Segment::new(a, b)));
        Self::of(
            walls.chain(rocks.into_iter().map(|(at, radius)| Capsule::disc(at, radius))).collect(),
        )
    }

    /// Whether `eye` sees `point`, or why not. The edges of range and cone count as inside, and
    /// touching a wall's end or a rock's rim counts as blocked.
    #[inline]
    pub fn look(&self, eye: &Eye, point: Vec2) -> Result<(), Hidden> {
        self.without_cover().look(eye, point)
    }

    /// The polygon that `eye` sees, anticlockwise, with arcs within 0.25 units of true. Unless
    /// the eye sees all round, the first corner is the eye itself. It is empty for an eye that is
    /// on a wall or in a rock.
    pub fn outline(&self, eye: &Eye) -> Vec<Vec2> {
        self.without_cover().outline(eye)
    }

    pub(crate) fn of(shapes: Vec<Capsule>) -> Self {
        Self(Obstacles::new(shapes))
    }

    pub(crate) fn obstacles(&self) -> &Obstacles {
        &self.0
    }

    #[inline]
    pub(crate) fn without_cover(&self) -> Sight<'_> {
        Sight { scenery: &self.0, bodies: None }
    }
}

/// All that blocks sight at one moment.
#[derive(Clone, Copy)]
pub(crate) struct Sight<'a> {
    pub(super) scenery: &'a Obstacles,
    /// Discs that block like rocks, except that they hide nothing inside them and blind no eye
    /// inside them.
    pub(super) bodies: Option<&'a Obstacles>,
}

impl<'a> Sight<'a> {
    /// `bodies` are those of troops that give cover.
    pub fn new(scenery: &'a Scenery, bodies: &'a Obstacles) -> Self {
        Self { scenery: &scenery.0, bodies: (!bodies.shapes().is_empty()).then_some(bodies) }
    }

    #[inline]
    pub fn look(&self, eye: &Eye, point: Vec2) -> Result<(), Hidden> {
        eye.check(point)?;
        self.blocker(eye.at, point).map_or(Ok(()), |_| Err(Hidden::Blocked))
    }

    /// Something that the straight line between two points touches.
    #[inline]
    pub fn blocker(&self, from: Vec2, to: Vec2) -> Option<Capsule> {
        let path = Segment::new(from, to);
        let fixed = self.scenery.along(path, 0.0).find(|shape| line::touches(from, to, shape));
        let stands_between = |body: &&Capsule| line::stands_between(from, to, body);
        fixed.or_else(|| self.bodies?.along(path, 0.0).find(stands_between)).copied()
    }

    /// For asking whether `eye` sees each of many points.
    pub fn gaze(self, eye: &Eye) -> Gaze<'a> {
        Gaze::new(self, *eye)
    }

    /// How far, up to `limit`, a shot flies along the unit vector `ahead`. It passes through bodies.
    pub fn shot_length(&self, from: Vec2, ahead: Vec2, limit: f32) -> f32 {
        // It is given a little width, so that it cannot slip through a joint.
        self.scenery.cast(from, ahead, 10.0 * line::TOUCH, limit)
    }

    pub fn outline(&self, eye: &Eye) -> Vec<Vec2> {
        let bounds = eye.bounds();
        let bodies = self.bodies.into_iter().flat_map(|bodies| bodies.within(bounds));
        let bodies = bodies.filter(|body| body.distance(eye.at) > line::TOUCH);
        outline::trace(eye, self.scenery.within(bounds).chain(bodies))
    }
}
