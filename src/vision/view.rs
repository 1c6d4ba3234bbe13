//! Everything that one eye sees, directly and in mirrors, prepared for testing many points.

use bevy::math::Vec2;
use smallvec::SmallVec;

use super::{Eye, LightPath, Occluders, OcclusionCache, mirror::MirrorView};

/// The paths by which one eye sees one point. There is seldom more than one.
pub(crate) type LightPaths = SmallVec<[LightPath; 1]>;

/// What one eye sees. The mirrors and obstacles in view are found once, so keep a `View` to ask
/// about several points.
pub(crate) struct View<'a> {
    /// What hides points from the eye's direct sight.
    pub direct: OcclusionCache<'a>,
    /// A view for each sequence of mirrors by which the eye may see.
    pub mirrors: Vec<MirrorView<'a>>,
}

impl View<'_> {
    /// Calls `visit` with every unblocked path by which the eye sees `point`, the direct one first.
    #[inline]
    pub fn for_each_path(&self, point: Vec2, mut visit: impl FnMut(LightPath)) {
        let eye = &self.direct.eye;
        if eye.contains(point) && !self.direct.is_blocked(point) {
            visit(LightPath::direct(eye.position, point));
        }
        for mirror in &self.mirrors {
            if let Some(path) = mirror.path_to(point)
                && !mirror.is_blocked(&path, point)
            {
                visit(path);
            }
        }
    }

    /// Returns every unblocked path by which the eye sees `point`, the direct one first.
    pub fn paths(&self, point: Vec2) -> LightPaths {
        let mut paths = LightPaths::new();
        self.for_each_path(point, |path| paths.push(path));
        paths
    }

    /// Returns the shortest unblocked path by which the eye sees `point`, if it sees it at all.
    pub fn shortest_path(&self, point: Vec2) -> Option<LightPath> {
        self.paths(point).into_iter().min_by_key(|path| path.distance_squared.to_bits())
    }
}

impl<'a> Occluders<'a> {
    /// Returns what `eye` sees among these occluders.
    #[inline]
    pub fn view(self, eye: &Eye) -> View<'a> {
        View { direct: self.cache_for(eye), mirrors: self.mirror_views(eye) }
    }
}
