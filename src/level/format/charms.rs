//! Kinds of charm exactly as written, and the parts that they share with keepers. docs/charms.md
//! describes each field.

use bevy::math::Vec2;
use serde::Deserialize;

use super::{
    choices::{Armament, Family},
    effects::Effect,
    readers::Count,
};

/// A kind of charm as written in a file. A field that is left out is inherited, or takes its
/// default.
#[derive(Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CharmKind {
    /// The name of the kind to inherit from.
    pub like: Option<String>,
    pub title: Option<String>,
    pub description: Option<String>,
    pub families: Option<Vec<Family>>,
    pub cost: Option<Count>,
    pub picture: Option<Vec<Stroke>>,
    /// The effects that every turret gets.
    pub effects: Option<Vec<Effect>>,
    /// The effects that every troop gets.
    pub troop_effects: Option<Vec<Effect>>,
    pub gives: Option<Gifts>,
    /// The market offers the charm only if a turret with one of these is on sale.
    pub needs: Option<Vec<Armament>>,
    /// Whether the market offers the charm only to a player who may lay mirrors.
    pub needs_mirrors: Option<bool>,
    /// The market offers the charm only while at least this many waves are still to come.
    pub needs_waves: Option<Count>,
    /// The market offers the charm only to a player who has this many others of its first family.
    pub needs_family: Option<Count>,
    /// How many re-aims the charm adds to each wave. It may be negative.
    pub reaims: Option<Count>,
}

/// What a charm or a keeper gives the player for good.
#[derive(Debug, Default, PartialEq, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Gifts {
    /// The names of the kinds of turret that go on sale.
    pub turrets: Vec<String>,
    pub spare_mirrors: Count,
    pub barricades: Count,
    pub flares: Count,
    pub credits: Count,
}

/// One part of the picture of a charm or a keeper. The picture runs from -10 to 10 on both axes,
/// with y pointing up. A `size` is a radius, and angles are in degrees.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Stroke {
    Line {
        points: Vec<Vec2>,
    },
    /// A filled polygon.
    Shape {
        points: Vec<Vec2>,
    },
    Dot {
        at: Vec2,
        size: f32,
    },
    Ring {
        at: Vec2,
        size: f32,
    },
    Arc {
        at: Vec2,
        size: f32,
        from: f32,
        to: f32,
    },
    /// A cone of light that shines from `at` as far as `to`.
    Light {
        at: Vec2,
        to: Vec2,
        width: f32,
    },
    Eye {
        at: Vec2,
        size: f32,
    },
    Flame {
        at: Vec2,
        size: f32,
    },
    Star {
        at: Vec2,
        size: f32,
    },
    Moon {
        at: Vec2,
        size: f32,
    },
}
