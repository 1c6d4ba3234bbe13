//! Each region's colours.

use bevy::prelude::*;

use crate::{
    game::{core::theme::hex, paint::Lighting},
    level::Biome,
};

pub struct Palette {
    // True colours, which the night and the cones then light.
    /// The commonest ground, from its hollows to its rises.
    pub turf: [Color; 2],
    /// Heather, sedge, old cobbles or drifts.
    pub patch: Color,
    /// Where the turf is worn away.
    pub bare: Color,
    pub bank: Color,
    /// From the shallows to the deep.
    pub water: [Color; 2],
    pub paving: Color,
    pub leaves: Color,
    pub flowers: Color,
    /// See [`Lighting`].
    moon: Vec3,
    exposure: Vec3,

    // As they look by night, from their shade to their top.
    pub wall: [Color; 2],
    pub rock: [Color; 2],
    pub roof: [Color; 2],
}

const MOOR: Palette = Palette {
    turf: [hex(0x4F7430), hex(0x86A044)],
    patch: hex(0x7E647A),
    bare: hex(0x866E48),
    bank: hex(0xB09C6A),
    water: [hex(0x3F9CB8), hex(0x16559A)],
    paving: hex(0xB0AA9C),
    leaves: hex(0xB4C860),
    flowers: hex(0xE0A0E0),
    moon: vec3(0.085, 0.135, 0.38),
    exposure: vec3(2.3, 1.75, 1.2),
    wall: [hex(0x404C74), hex(0x8090B8)],
    rock: [hex(0x2A345A), hex(0x8494C2)],
    roof: [hex(0x54456E), hex(0x8A6F9C)],
};

const MARSH: Palette = Palette {
    turf: [hex(0x35623A), hex(0x62903E)],
    patch: hex(0x96944A),
    bare: hex(0x5A4C34),
    bank: hex(0x6A5A38),
    water: [hex(0x4CAAA4), hex(0x146684)],
    paving: hex(0xC8A470),
    leaves: hex(0xA8C868),
    flowers: hex(0xFFF0B0),
    moon: vec3(0.06, 0.18, 0.3),
    exposure: vec3(2.9, 1.9, 1.3),
    wall: [hex(0x3E4954), hex(0x84908C)],
    rock: [hex(0x243C48), hex(0x76989E)],
    roof: [hex(0x525A44), hex(0x8C9066)],
};

const RUINS: Palette = Palette {
    turf: [hex(0x86704E), hex(0xA89068)],
    patch: hex(0x9C968E),
    bare: hex(0x64783C),
    bank: hex(0xBCAE90),
    water: [hex(0x48A0B8), hex(0x1C5C98)],
    paving: hex(0xD09A78),
    leaves: hex(0x8CA84C),
    flowers: hex(0xE85838),
    moon: vec3(0.085, 0.085, 0.28),
    exposure: vec3(1.7, 1.4, 1.1),
    wall: [hex(0x4E476E), hex(0x9088B0)],
    rock: [hex(0x38325C), hex(0x9890BE)],
    roof: [hex(0x663E60), hex(0xA06884)],
};

const SNOW: Palette = Palette {
    turf: [hex(0xB4C4DC), hex(0xF0F4FA)],
    patch: hex(0x9AB6DA),
    bare: hex(0xAEB6CA),
    bank: hex(0xE8FAFF),
    water: [hex(0x5AA0D0), hex(0x1C4C90)],
    paving: hex(0xC8C0C0),
    leaves: hex(0x5A6660),
    flowers: hex(0xC83C3C),
    moon: vec3(0.032, 0.056, 0.135),
    exposure: vec3(1.2, 1.08, 0.92),
    wall: [hex(0x2A3554), hex(0x889CC4)],
    rock: [hex(0x222C4A), hex(0x8094BE)],
    roof: [hex(0x6C80AC), hex(0xB0C2E4)],
};

impl Palette {
    pub fn of(biome: Biome) -> &'static Self {
        match biome {
            Biome::Moor => &MOOR,
            Biome::Marsh => &MARSH,
            Biome::Ruins => &RUINS,
            Biome::Snow => &SNOW,
        }
    }

    pub fn light(&self, lighting: &mut Lighting) {
        (lighting.moon, lighting.exposure) = (self.moon, self.exposure);
    }
}
