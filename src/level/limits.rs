//! The bounds on every number and list in a file. Limits
//! may be raised but never lowered, because that would refuse files that once loaded.

use std::ops::RangeInclusive;

use crate::vision::MAX_BOUNCES;

/// The newest version of the level, unit and plan formats that this build reads.
pub const FORMAT_VERSION: u32 = 3;

/// The maximum size of one file.
pub const MAX_FILE_MEGABYTES: usize = 8;
/// The maximum number of wall segments. Glass and hedges each have the same limit again.
pub const MAX_WALL_SEGMENTS: usize = 50_000;
/// The maximum number of straight segments in all of a level's `mirrors`.
pub const MAX_MIRROR_SEGMENTS: usize = 1_000;
/// The maximum number of mirror segments, the player's included, where light can bounce more than
/// once. Each further bounce multiplies the work of seeing by the number of mirrors in view.
pub const MAX_MIRRORS_WITH_BOUNCES: usize = 100;
/// The maximum number of walls that stand for only some waves.
pub const MAX_TIMED_WALLS: usize = 32;
/// The maximum number of points of one such wall.
pub const MAX_TIMED_WALL_POINTS: usize = 100;
/// The maximum number of rocks in a level, including those of rock fields.
pub const MAX_ROCKS: usize = 20_000;
/// The maximum number of areas of random rocks in a level.
pub const MAX_ROCK_FIELDS: usize = 200;
/// The maximum number of rivers, and separately of terraces.
pub const MAX_AREAS: usize = 2_000;
/// The maximum number of corners of one polygon.
pub const MAX_CORNERS: usize = 2_000;
/// The maximum number of points in a river's `line`.
pub const MAX_RIVER_POINTS: usize = 100;
/// The maximum number of tutorial steps in a level.
pub const MAX_LESSONS: usize = 100;
/// The maximum number of gates that a level defines.
pub const MAX_GATES: usize = 5_000;
/// The maximum number of gates in one `via` list.
pub const MAX_VIA_GATES: usize = 100;
/// The maximum number of turrets in a level.
pub const MAX_TURRETS: usize = 2_000;
/// The maximum number of drones that a level's turrets have in all.
pub const MAX_DRONES: usize = 10_000;
/// The maximum number of waves that a level lists.
pub const MAX_WAVES: usize = 1_000;
/// The maximum number of groups in one wave, counting those that offspring form.
pub const MAX_GROUPS: usize = 10_000;
/// The maximum number of troops in one wave, including offspring.
pub const MAX_TROOPS: usize = 1_000_000;
/// The maximum number of kinds in one list of a file, such as `troop_kinds`.
pub const MAX_KINDS: usize = 2_000;
/// The maximum number of packs whose kinds one level may carry in `pack_kinds`.
pub const MAX_PACK_LAYERS: usize = 16;
/// The maximum number of bands of one turret.
pub const MAX_BANDS: usize = 32;
/// The maximum number of upgrades that one kind of turret offers.
pub const MAX_UPGRADES: usize = 4;
/// The maximum number of kinds of turret for sale, and separately of lenses.
pub const MAX_SHOP_ITEMS: usize = 16;
/// The maximum number of barricades that the player may place, and separately of mirrors.
pub const MAX_BARRICADES: usize = 1_000;
/// The maximum number of flares that the player gets for one wave.
pub const MAX_FLARES: usize = 100;
/// The maximum number of lenses on one turret.
pub const MAX_LENSES_PER_TURRET: usize = 2;
/// The maximum number of damage bonuses of one lens.
pub const MAX_BONUSES: usize = 4;
/// The maximum length of one `effects` list.
pub const MAX_EFFECTS: usize = 16;
/// The maximum number of actions of one effect, and separately of its conditions.
pub const MAX_EFFECT_PARTS: usize = 8;
/// The maximum number of troops that one firing of an effect reaches by their distance.
pub const MAX_RECIPIENTS: usize = 64;
/// The maximum number of troops in a chain.
pub const MAX_CHAIN: usize = 16;
/// Effects can set off effects this many times over in one tick. The last of them deal no damage.
pub const MAX_EFFECT_DEPTH: usize = 8;
/// The maximum number of times that one troop can be pushed. It ensures that waves end.
pub const MAX_PUSHES: u32 = 20;
/// Effects leave no more lights while this many lights and flares are burning.
pub const MAX_LIGHTS: usize = 64;
/// The most credits that effects can pay in one battle.
pub const MAX_EARNINGS: i64 = 1_000_000_000_000;
/// The maximum number of extra troops that a forked laser hits.
pub const MAX_FORKS: usize = 16;
/// The maximum number of kinds that can descend from one kind of troop, over all generations.
pub const MAX_DESCENDANT_KINDS: usize = 32;
/// The maximum number of orders in a plan.
pub const MAX_ORDERS: usize = 100_000;
/// The last wave of a night that is continued after dawn.
pub const MAX_NIGHT_WAVES: usize = 100;
/// The maximum number of troops, including offspring, that the budget of a night's wave can buy.
pub const MAX_NIGHT_TROOPS: usize = 5_000;
/// The maximum length of each of a night's lists, such as its entrances, groups or bargains.
pub const MAX_NIGHT_LIST_LENGTH: usize = 100;
/// The maximum number of groups that the budget of a night's wave is divided among.
pub const MAX_WAVE_PARTS: usize = 8;
/// The maximum number of candidate waves that the scout tries.
pub const MAX_CANDIDATES: usize = 32;
/// The maximum number of difficulty ranks, counting rank 0.
pub const MAX_RANKS: usize = 11;
/// The maximum number of offers that a market shows at once.
pub const MAX_OFFERS: usize = 4;
/// The maximum number of times that one market can be rerolled.
pub const MAX_REROLLS: usize = 50;
/// The maximum number of charm slots in a night, and separately of charms that a level lists.
pub const MAX_CHARMS: usize = 8;
/// The most times that a market may let one charm be upgraded.
pub const MAX_CHARM_UPGRADES: usize = 4;
/// The maximum number of strokes in a picture, and separately of points in one stroke.
pub const MAX_STROKES: usize = 64;
/// The maximum number of layouts of a night's map.
pub const MAX_LAYOUTS: usize = 16;
/// The maximum number of wall segments that one layout adds.
pub const MAX_LAYOUT_SEGMENTS: usize = 200;
/// The maximum number of troops that a rank can make enter side by side.
pub const MAX_ABREAST: usize = 8;
/// The maximum number of lives that one offer in a night's market gives.
pub const MAX_OFFERED_LIVES: usize = 1_000;
/// The maximum number of characters in a name, brief, hint or description.
pub const MAX_TEXT_LENGTH: usize = 2_000;
/// The maximum number of tiles in the nav grids of all sizes of troop together; see
/// [`crate::ground::Ground::estimated_tile_count`].
pub const MAX_NAV_TILES: usize = 50_000_000;

/// The lowest speed of a troop that moves at all, in units a second. It ensures that waves end.
pub const MIN_SPEED: f32 = 1.0 / 32.0;

/// The range of values that a number in a file may have.
pub type Bounds = RangeInclusive<f64>;

/// The width or height of the field.
pub const FIELD_SIDE: Bounds = 1.0..=20_000.0;
/// An x or y position. Walls, rocks and areas may extend past the field's edges.
pub const COORDINATE: Bounds = -40_000.0..=40_000.0;
/// A distance that may be zero.
pub const DISTANCE: Bounds = 0.0..=100_000.0;
/// A length that must be positive.
pub const LENGTH: Bounds = 1.0..=20_000.0;
/// The radius of a rock, in field units.
pub const ROCK_RADIUS: Bounds = 0.01..=20_000.0;
/// The radius of a troop's body, in field units.
pub const TROOP_RADIUS: Bounds = 0.5..=500.0;
/// The radius of a cloud of smoke, in field units. Zero means no smoke.
pub const SMOKE_RADIUS: Bounds = 0.0..=20_000.0;
/// A speed, in field units a second.
pub const SPEED: Bounds = 0.0..=100_000.0;
/// A multiplier of speed, which files call `pace`.
pub const PACE: Bounds = 0.001..=100.0;
/// A multiplier of speed that cannot make a troop faster.
pub const SLOWING: Bounds = 0.001..=1.0;
/// A general multiplier, such as a lens's effect on range.
pub const FACTOR: Bounds = 0.01..=100.0;
/// A fraction of a whole.
pub const FRACTION: Bounds = 0.0..=1.0;
/// A direction in degrees, which may be any finite number.
pub const ANGLE: Bounds = f32::MIN as f64..=f32::MAX as f64;
/// The full width of a cone of sight, in degrees.
pub const CONE: Bounds = 0.01..=360.0;
/// The full width of an arc that may be zero, in degrees.
pub const SWEEP: Bounds = 0.0..=360.0;
/// A rate of turning, in degrees a second.
pub const TURN_RATE: Bounds = 0.0..=1_000_000.0;
/// How many times light can bounce.
pub const BOUNCES: Bounds = 1.0..=MAX_BOUNCES as f64;
/// A duration in seconds, which may be zero.
pub const SECONDS: Bounds = 0.0..=1_000_000.0;
/// How long something that an effect does can last, in seconds.
pub const EFFECT_SECONDS: Bounds = 0.0..=600.0;
/// The seconds for which a troop is immune after a stun or a push. A stunned troop always gets to
/// walk again, which ensures that waves end.
pub const IMMUNITY_SECONDS: Bounds = 0.1..=600.0;
/// The share of its supply that a relay passes on. Zero means that the turret is not a relay.
pub const RELAY_SHARE: Bounds = 0.0..=10.0;
/// What a modifier can add or take away.
pub const ADDEND: Bounds = -1_000_000.0..=1_000_000.0;
/// What a modifier can multiply by.
pub const MULTIPLIER: Bounds = 0.0..=100.0;
/// How far a troop can be pushed, or pulled if the number is negative.
pub const PUSH_DISTANCE: Bounds = -500.0..=500.0;
/// A share of a troop's health that is more than none.
pub const HEALTH_SHARE: Bounds = 0.001..=1.0;
/// A whole number that may be negative, such as the credits that an effect pays.
pub const SIGNED_AMOUNT: Bounds = -1_000_000_000.0..=1_000_000_000.0;
/// A quantity that may be zero, such as credits or damage.
pub const AMOUNT: Bounds = 0.0..=1_000_000_000.0;
/// A budget or a price in a night's tables.
pub const PRICE: Bounds = 0.01..=1_000_000_000.0;
/// A quantity of at least 1, such as health or lives.
pub const POSITIVE_AMOUNT: Bounds = 1.0..=1_000_000_000.0;

/// Returns the bounds from 0 to `limit`.
pub fn up_to(limit: usize) -> Bounds {
    0.0..=limit as f64
}
