//! Custom deserialisers: lists with a size limit, and maps that keep their order.

use std::{fmt, marker::PhantomData};

use bevy::math::Vec2;
use serde::{
    Deserialize, Deserializer,
    de::{self, MapAccess, SeqAccess, Visitor},
};

use crate::level::{Material, Rock, TurretPlacement, limits, text::format_thousands};

/// A number that should be whole, but has not been checked yet.
pub type Count = f64;

/// A list of lines, each given as the points that it passes through.
type Polylines = Vec<Vec<Vec2>>;

/// Reads a level's `walls`, failing as soon as they have too many segments.
pub(super) fn walls<'de, D: Deserializer<'de>>(list: D) -> Result<Polylines, D::Error> {
    lines::<D, { Material::Wall as usize }>(list)
}

/// Reads a level's `mirrors`, failing as soon as they have too many segments.
pub(super) fn mirrors<'de, D: Deserializer<'de>>(list: D) -> Result<Polylines, D::Error> {
    lines::<D, { Material::Mirror as usize }>(list)
}

/// Reads a level's `glass`, failing as soon as it has too many segments.
pub(super) fn glass<'de, D: Deserializer<'de>>(list: D) -> Result<Polylines, D::Error> {
    lines::<D, { Material::Glass as usize }>(list)
}

/// Reads a level's `hedges`, failing as soon as they have too many segments.
pub(super) fn hedges<'de, D: Deserializer<'de>>(list: D) -> Result<Polylines, D::Error> {
    lines::<D, { Material::Hedge as usize }>(list)
}

/// The points of one polyline. `MATERIAL` is an index into [`Material::ALL`], and selects the
/// limit.
struct Polyline<const MATERIAL: usize>(Vec<Vec2>);

impl<'de, const MATERIAL: usize> Deserialize<'de> for Polyline<MATERIAL> {
    /// Reads the points, and fails as soon as this line alone has too many segments.
    fn deserialize<D: Deserializer<'de>>(list: D) -> Result<Self, D::Error> {
        list.deserialize_seq(segment_limit(MATERIAL, |index, _| usize::from(index > 0))).map(Self)
    }
}

/// Reads a list of polylines, up to the material's limit on their total number of segments.
fn lines<'de, D: Deserializer<'de>, const MATERIAL: usize>(list: D) -> Result<Polylines, D::Error> {
    let visitor = segment_limit(MATERIAL, |_, line: &Polyline<MATERIAL>| line.0.len().max(2) - 1);
    Ok(list.deserialize_seq(visitor)?.into_iter().map(|line| line.0).collect())
}

/// Returns a visitor with the segment limit of the material whose index is `material`.
fn segment_limit<T>(material: usize, weight: fn(usize, &T) -> usize) -> LimitedList<T> {
    let (what, limit) = match Material::ALL[material] {
        Material::Wall => ("wall segments", limits::MAX_WALL_SEGMENTS),
        Material::Mirror => ("mirror segments", limits::MAX_MIRROR_SEGMENTS),
        Material::Glass => ("glass segments", limits::MAX_WALL_SEGMENTS),
        Material::Hedge => ("hedge segments", limits::MAX_WALL_SEGMENTS),
    };
    LimitedList { what, limit, weight }
}

/// Reads a level's `rocks`, failing as soon as there are too many.
pub(super) fn rocks<'de, D: Deserializer<'de>>(list: D) -> Result<Vec<Rock>, D::Error> {
    limited_list(list, "rocks", limits::MAX_ROCKS)
}

/// Reads a level's `turrets`, failing as soon as there are too many.
pub(super) fn turrets<'de, D: Deserializer<'de>>(
    list: D,
) -> Result<Vec<TurretPlacement>, D::Error> {
    limited_list(list, "turrets", limits::MAX_TURRETS)
}

/// Reads a list of at most `limit` items. `what` names them in the error.
pub(super) fn limited_list<'de, D: Deserializer<'de>, T: Deserialize<'de>>(
    list: D,
    what: &'static str,
    limit: usize,
) -> Result<Vec<T>, D::Error> {
    list.deserialize_seq(LimitedList { what, limit, weight: |_, _| 1 })
}

/// A visitor that reads a list, and fails at the item that takes it past its limit. The rest of an
/// oversized list is never read.
struct LimitedList<T> {
    /// What the error calls the things that are counted, such as "wall segments".
    what: &'static str,
    /// The greatest total `weight` that the items may have.
    limit: usize,
    /// Returns how much an item counts towards the limit, given its index.
    weight: fn(usize, &T) -> usize,
}

impl<'de, T: Deserialize<'de>> Visitor<'de> for LimitedList<T> {
    type Value = Vec<T>;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a list in square brackets")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Vec<T>, A::Error> {
        let Self { what, limit, weight } = self;
        let (mut items, mut count) = (Vec::new(), 0);
        while let Some(item) = list.next_element()? {
            count += weight(items.len(), &item);
            if count > limit {
                return Err(de::Error::custom(format!(
                    "here the {what} go past the limit of {}",
                    format_thousands(limit as f64)
                )));
            }
            items.push(item);
        }
        Ok(items)
    }
}

/// A map from names to values that keeps its order and any duplicate names, so that duplicates can
/// be reported.
#[derive(Debug, PartialEq)]
pub struct NamedEntries<T>(pub Vec<(String, T)>);

impl<T> Default for NamedEntries<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for NamedEntries<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Entries<T>(PhantomData<T>);

        impl<'de, T: Deserialize<'de>> Visitor<'de> for Entries<T> {
            type Value = NamedEntries<T>;

            fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
                formatter.write_str("names and their values in braces")
            }

            fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<NamedEntries<T>, A::Error> {
                std::iter::from_fn(|| map.next_entry().transpose())
                    .collect::<Result<_, _>>()
                    .map(NamedEntries)
            }
        }

        deserializer.deserialize_map(Entries(PhantomData))
    }
}
