//! The bounds on every number and list in a file. They may be raised, but never lowered: that
//! would refuse files that once loaded.

use std::ops::RangeInclusive;

/// The newest version of the level, unit and plan formats that this build reads.
pub const FORMAT: u32 = 2;

pub const FILE_MEGABYTES: usize = 8;
/// Of walls, of glass and of hedges.
pub const WALL_SEGMENTS: usize = 50_000;
pub const MIRROR_SEGMENTS: usize = 1_000;
pub const ROCKS: usize = 20_000;
pub const ROCK_FIELDS: usize = 200;
/// Of rivers, and of terraces.
pub const AREAS: usize = 2_000;
pub const CORNERS: usize = 2_000;
/// Points of a river's `line`.
pub const BENDS: usize = 100;
pub const LESSONS: usize = 100;
pub const GATES: usize = 5_000;
pub const VIA: usize = 100;
pub const TURRETS: usize = 2_000;
pub const DRONES: usize = 10_000;
pub const WAVES: usize = 1_000;
pub const GROUPS: usize = 10_000;
pub const TROOPS: usize = 1_000_000;
pub const KINDS: usize = 2_000;
/// How many packs' kinds one level may carry.
pub const PACK_KINDS: usize = 16;
pub const BANDS: usize = 32;
pub const UPGRADES: usize = 4;
pub const SHOP: usize = 16;
/// And spare mirrors.
pub const BARRICADES: usize = 1_000;
/// In one wave.
pub const FLARES: usize = 100;
/// On one turret.
pub const LENS_SLOTS: usize = 2;
pub const BONUSES: usize = 4;
pub const FORKS: usize = 16;
/// The kinds that can come of one kind of troop, over all generations.
pub const FAMILY: usize = 32;
pub const ORDERS: usize = 100_000;
/// A night that goes on after dawn ends here.
pub const NIGHT_WAVES: usize = 100;
/// What one wave's budget can buy, with their offspring.
pub const NIGHT_TROOPS: usize = 5_000;
/// Of a night's entrances, of its groups, and of its bargains.
pub const NIGHT_TABLE: usize = 100;
/// The groups that a budget is shared among, and the waves that the scout tries.
pub const PARTS: usize = 8;
pub const CANDIDATES: usize = 32;
pub const RANKS: usize = 6;
pub const OFFERED_LIVES: usize = 1_000;
/// Characters in a name, brief, hint or description.
pub const TEXT: usize = 2_000;
/// Tiles in the nav grids of all sizes of troop together; see [`crate::ground::Ground::intricacy`].
pub const NAV_TILES: usize = 50_000_000;

/// Units a second. A troop that moves at all is never slower, so that its wave ends.
pub const MIN_SPEED: f32 = 1.0 / 32.0;

pub type Bounds = RangeInclusive<f64>;

pub const SIDE: Bounds = 1.0..=20_000.0;
/// Walls, rocks and areas may run past the field's edges.
pub const COORDINATE: Bounds = -40_000.0..=40_000.0;
pub const DISTANCE: Bounds = 0.0..=100_000.0;
pub const LENGTH: Bounds = 1.0..=20_000.0;
pub const ROCK_RADIUS: Bounds = 0.01..=20_000.0;
pub const TROOP_RADIUS: Bounds = 0.5..=500.0;
pub const SMOKE_RADIUS: Bounds = 0.0..=20_000.0;
pub const SPEED: Bounds = 0.0..=100_000.0;
pub const PACE: Bounds = 0.001..=100.0;
/// A pace that slows.
pub const SLOWING: Bounds = 0.001..=1.0;
/// What a lens multiplies something by.
pub const FACTOR: Bounds = 0.01..=100.0;
pub const SHARE: Bounds = 0.0..=1.0;
pub const ANGLE: Bounds = f32::MIN as f64..=f32::MAX as f64;
pub const CONE: Bounds = 0.01..=360.0;
pub const SWEEP: Bounds = 0.0..=360.0;
pub const TURN_RATE: Bounds = 0.0..=1_000_000.0;
pub const SECONDS: Bounds = 0.0..=1_000_000.0;
/// Credits, damage and the like.
pub const AMOUNT: Bounds = 0.0..=1_000_000_000.0;
/// A night's budgets and prices.
pub const PRICE: Bounds = 0.01..=1_000_000_000.0;
/// Health and lives.
pub const POSITIVE_AMOUNT: Bounds = 1.0..=1_000_000_000.0;

pub fn up_to(limit: usize) -> Bounds {
    0.0..=limit as f64
}
