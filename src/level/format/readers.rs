//! What serde does not read by itself: lists with limits, and maps that keep their order.

use std::{fmt, marker::PhantomData};

use bevy::math::Vec2;
use serde::{
    Deserialize, Deserializer,
    de::{self, MapAccess, SeqAccess, Visitor},
};

use crate::level::{Material, Rock, TurretPlacement, limits, text::thousands};

/// A whole number that is yet to be checked.
pub type Count = f64;

type Lines = Vec<Vec<Vec2>>;

pub(super) fn walls<'de, D: Deserializer<'de>>(list: D) -> Result<Lines, D::Error> {
    lines::<D, { Material::Wall as usize }>(list)
}

pub(super) fn mirrors<'de, D: Deserializer<'de>>(list: D) -> Result<Lines, D::Error> {
    lines::<D, { Material::Mirror as usize }>(list)
}

pub(super) fn glass<'de, D: Deserializer<'de>>(list: D) -> Result<Lines, D::Error> {
    lines::<D, { Material::Glass as usize }>(list)
}

pub(super) fn hedges<'de, D: Deserializer<'de>>(list: D) -> Result<Lines, D::Error> {
    lines::<D, { Material::Hedge as usize }>(list)
}

/// The points of one line. `MATERIAL` is an index into [`Material::ALL`].
struct Line<const MATERIAL: usize>(Vec<Vec2>);

impl<'de, const MATERIAL: usize> Deserialize<'de> for Line<MATERIAL> {
    fn deserialize<D: Deserializer<'de>>(list: D) -> Result<Self, D::Error> {
        list.deserialize_seq(segments(MATERIAL, |before, _| usize::from(before > 0))).map(Self)
    }
}

fn lines<'de, D: Deserializer<'de>, const MATERIAL: usize>(list: D) -> Result<Lines, D::Error> {
    let capped = segments(MATERIAL, |_, line: &Line<MATERIAL>| line.0.len().max(2) - 1);
    Ok(list.deserialize_seq(capped)?.into_iter().map(|line| line.0).collect())
}

fn segments<T>(material: usize, weight: fn(usize, &T) -> usize) -> Capped<T> {
    let (what, limit) = match Material::ALL[material] {
        Material::Wall => ("wall segments", limits::WALL_SEGMENTS),
        Material::Mirror => ("mirror segments", limits::MIRROR_SEGMENTS),
        Material::Glass => ("glass segments", limits::WALL_SEGMENTS),
        Material::Hedge => ("hedge segments", limits::WALL_SEGMENTS),
    };
    Capped { what, limit, weight }
}

pub(super) fn rocks<'de, D: Deserializer<'de>>(list: D) -> Result<Vec<Rock>, D::Error> {
    at_most(list, "rocks", limits::ROCKS)
}

pub(super) fn turrets<'de, D: Deserializer<'de>>(
    list: D,
) -> Result<Vec<TurretPlacement>, D::Error> {
    at_most(list, "turrets", limits::TURRETS)
}

pub(super) fn at_most<'de, D: Deserializer<'de>, T: Deserialize<'de>>(
    list: D,
    what: &'static str,
    limit: usize,
) -> Result<Vec<T>, D::Error> {
    list.deserialize_seq(Capped { what, limit, weight: |_, _| 1 })
}

/// Reads a list, and stops at the item that takes it past its limit, however much more there is.
struct Capped<T> {
    what: &'static str,
    limit: usize,
    /// How much an item counts, after so many others.
    weight: fn(usize, &T) -> usize,
}

impl<'de, T: Deserialize<'de>> Visitor<'de> for Capped<T> {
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
                    thousands(limit as f64)
                )));
            }
            items.push(item);
        }
        Ok(items)
    }
}

/// A map that keeps its order and any repeated name, so that the repeat can be reported.
#[derive(Debug)]
pub struct Named<T>(pub Vec<(String, T)>);

impl<T> Default for Named<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Named<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Entries<T>(PhantomData<T>);

        impl<'de, T: Deserialize<'de>> Visitor<'de> for Entries<T> {
            type Value = Named<T>;

            fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
                formatter.write_str("names and their values in braces")
            }

            fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Named<T>, A::Error> {
                std::iter::from_fn(|| map.next_entry().transpose())
                    .collect::<Result<_, _>>()
                    .map(Named)
            }
        }

        deserializer.deserialize_map(Entries(PhantomData))
    }
}
