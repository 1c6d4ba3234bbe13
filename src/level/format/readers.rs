//! What serde does not read by itself: lists with limits, ordered maps, and `9.0` as a whole number.

use std::{fmt, marker::PhantomData};

use bevy::math::Vec2;
use serde::{
    Deserialize, Deserializer,
    de::{self, MapAccess, SeqAccess, Visitor},
};

use super::Wave;
use crate::level::{Material, Rock, TurretPlacement, limits, text::thousands};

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
    match Material::ALL[material] {
        Material::Wall => Capped("wall segments", limits::WALL_SEGMENTS, weight),
        Material::Mirror => Capped("mirror segments", limits::MIRROR_SEGMENTS, weight),
        Material::Glass => Capped("glass segments", limits::WALL_SEGMENTS, weight),
        Material::Hedge => Capped("hedge segments", limits::WALL_SEGMENTS, weight),
    }
}

pub(super) fn rocks<'de, D: Deserializer<'de>>(list: D) -> Result<Vec<Rock>, D::Error> {
    list.deserialize_seq(Capped("rocks", limits::ROCKS, |_, _| 1))
}

pub(super) fn turrets<'de, D: Deserializer<'de>>(
    list: D,
) -> Result<Vec<TurretPlacement>, D::Error> {
    list.deserialize_seq(Capped("turrets", limits::TURRETS, |_, _| 1))
}

pub(super) fn waves<'de, D: Deserializer<'de>>(list: D) -> Result<Option<Vec<Wave>>, D::Error> {
    list.deserialize_seq(Capped("waves", limits::WAVES, |_, _| 1)).map(Some)
}

/// Reads a list, and stops at the item that takes it past its limit, however much more there is.
/// It holds what is counted, the limit, and how much an item counts after so many others.
struct Capped<T>(&'static str, usize, fn(usize, &T) -> usize);
impl<'de, T: Deserialize<'de>> Visitor<'de> for Capped<T> {
    type Value = Vec<T>;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a list in square brackets")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Vec<T>, A::Error> {
        let (Self(what, limit, weight), mut items, mut count) = (self, Vec::new(), 0);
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

/// Reads `9` or `9.0`, without the loss that a large seed would suffer in an `f64`.
pub fn whole<'de, D: Deserializer<'de>, T: TryFrom<u64>>(deserializer: D) -> Result<T, D::Error> {
    struct Whole;

    impl Visitor<'_> for Whole {
        type Value = u64;

        fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
            formatter.write_str("a whole number, 0 or more")
        }

        fn visit_u64<E>(self, value: u64) -> Result<u64, E> {
            Ok(value)
        }

        fn visit_i64<E: de::Error>(self, value: i64) -> Result<u64, E> {
            value.try_into().map_err(|_| E::invalid_value(de::Unexpected::Signed(value), &self))
        }

        fn visit_f64<E: de::Error>(self, value: f64) -> Result<u64, E> {
            let is_whole = value.fract() == 0.0 && (0.0..u64::MAX as f64).contains(&value);
            is_whole
                .then_some(value as u64)
                .ok_or_else(|| E::invalid_value(de::Unexpected::Float(value), &self))
        }
    }

    let value = deserializer.deserialize_any(Whole)?;
    T::try_from(value)
        .map_err(|_| de::Error::custom(format!("{value} is past the limit of 4,294,967,295")))
}
