//! The static obstacles that block sight.

use bevy::math::Vec2;

use super::{Eye, Hidden, Occluders};
use crate::geometry::{Capsule, Obstacles, Segment};

/// The walls and rocks that cast shadows.
#[derive(Clone, Debug)]
pub struct Scenery {
    /// Every static obstacle that blocks sight: walls, rocks, mirrors and hedges.
    opaque: Obstacles,
    /// The obstacles in `opaque` other than hedges. `None` if there are no hedges.
    without_hedges: Option<Obstacles>,
    /// The mirrors that reflect.
    pub(super) mirrors: Obstacles,
    /// How many times light can bounce, for an eye that has no number of its own.
    pub(super) max_bounces: u8,
}

impl Default for Scenery {
    fn default() -> Self {
        Self::new([], [])
    }
}

impl Scenery {
    /// Takes each wall as its two ends, and each rock as its centre and radius.
    pub fn new(
        walls: impl IntoIterator<Item = [Vec2; 2]>,
        rocks: impl IntoIterator<Item = (Vec2, f32)>,
    ) -> Self {
        let walls = walls.into_iter().map(|[a, b]| Capsule::wall(Segment::new(a, b)));
        let rocks = rocks.into_iter().map(|(centre, radius)| Capsule::disc(centre, radius));
        Self::from_shapes(walls.chain(rocks).collect(), Vec::new(), Vec::new())
    }

    /// Whether `eye` sees `point`, or why not. The edges of range and cone count as inside, and
    /// touching a wall's end or a rock's rim counts as blocked.
    #[inline]
    pub fn look(&self, eye: &Eye, point: Vec2) -> Result<(), Hidden> {
        self.occluders().look(eye, point)
    }

    /// The polygon that `eye` sees, anticlockwise, with arcs within 0.25 units of true. Unless
    /// the eye sees all round, the first corner is the eye itself. It is empty for an eye that is
    /// on a wall or in a rock.
    pub fn outline(&self, eye: &Eye) -> Vec<Vec2> {
        self.occluders().outline(eye)
    }

    /// Builds scenery from shapes. `solid` holds the walls and rocks.
    pub(crate) fn from_shapes(
        solid: Vec<Capsule>,
        mut mirrors: Vec<Capsule>,
        hedges: Vec<Capsule>,
    ) -> Self {
        let without_hedges = [solid, mirrors.clone()].concat();
        let opaque = Obstacles::new([&without_hedges[..], &hedges].concat());
        // A mirror is identified by its shape, so one that exactly coincides with another obstacle
        // must not reflect.
        mirrors.retain(|mirror| {
            let mut identical = opaque.around(mirror.core.a, 0.0).filter(|shape| *shape == mirror);
            // The grid may list one obstacle several times, so its address tells it from a copy.
            identical.next().is_some_and(|first| identical.all(|other| std::ptr::eq(first, other)))
        });
        let without_hedges = (!hedges.is_empty()).then(|| Obstacles::new(without_hedges));
        Self { opaque, without_hedges, mirrors: Obstacles::new(mirrors), max_bounces: 1 }
    }

    /// Returns this scenery with light bouncing up to `max_bounces` times.
    pub(crate) fn with_max_bounces(self, max_bounces: u8) -> Self {
        Self { max_bounces, ..self }
    }

    /// Returns every static obstacle that blocks sight.
    pub(crate) fn obstacles(&self) -> &Obstacles {
        &self.opaque
    }

    /// Returns the static obstacles that block a periscope, which is all but the hedges.
    pub(super) fn without_hedges(&self) -> &Obstacles {
        self.without_hedges.as_ref().unwrap_or(&self.opaque)
    }

    /// Returns this scenery as occluders, with no troops' bodies or smoke.
    #[inline]
    pub(crate) fn occluders(&self) -> Occluders<'_> {
        Occluders {
            scenery: self,
            static_obstacles: &self.opaque,
            bodies: None,
            smoke: None,
            shadow_map: None,
        }
    }
}
