//! The colours of each biome's scenery, and a level's overrides of them.

use bevy::prelude::*;

use crate::{
    game::{core::theme, paint::Lighting, sculpt::rgb},
    level::{Biome, Level, Rgb},
};

/// The colours of a level's scenery. They are linear, and as they would look in white light.
#[derive(Clone)]
pub struct Palette {
    /// The two colours that ordinary ground varies between.
    pub turf: [Vec3; 2],
    /// The colour of patches of heather, sedge, weeds or old snow.
    pub undergrowth: Vec3,
    /// The colour of ground whose turf has been worn away.
    pub track: Vec3,
    /// The colour of the shore of a river.
    pub bank: Vec3,
    /// The colours of shallow and of deep water.
    pub water: [Vec3; 2],
    /// The colour of terraces and bricks.
    pub paving: Vec3,
    /// The colour of walls and rocks.
    pub stone: Vec3,
    /// The colour of wood, as in palisades, bridges and boardwalks.
    pub timber: Vec3,
    /// The colour of hedges and bushes.
    pub hedge: Vec3,
    /// The colour of the trees round the field.
    pub trees: Vec3,
    /// The colour of the snow or moss that gathers on top of things, and its amount from 0 to 1.
    /// Terraces have faint patches of it even when the amount is 0.
    pub weathering: (Vec3, f32),
    /// Whether the roofs of the village are under snow.
    pub has_snowy_roofs: bool,
    /// The lighting at night.
    pub night: Lighting,
}

impl Palette {
    /// Returns the palette of the level's biome, with the level's own tints applied.
    pub fn for_level(level: &Level) -> Self {
        let (mut palette, tints) = (Self::for_biome(level.scenery), level.palette);
        let linear =
            |tint: Option<Rgb>| tint.map(|color| theme::color(color).to_linear().to_vec3());
        if let Some(ground) = linear(tints.ground) {
            palette.turf = [ground * 0.75, ground * 1.25];
        }
        if let Some(foliage) = linear(tints.foliage) {
            (palette.hedge, palette.trees, palette.undergrowth) =
                (foliage, foliage * 0.6, foliage * 0.8);
        }
        if let Some(stone) = linear(tints.stone) {
            (palette.stone, palette.paving) = (stone, stone * 0.7);
        }
        if let Some(water) = linear(tints.water) {
            palette.water = [water * 1.5, water * 0.5];
        }
        // Only the hue of the tint is used, so that no palette can make dark ground look lit.
        if let Some(hue) = linear(tints.night).map(|color| color + 0.01) {
            let Lighting { sky, moon, mist, .. } = &mut palette.night;
            for light in [sky, moon, mist] {
                *light = hue
                    * (luminance(*light) / luminance(hue))
                        .min(light.max_element() / hue.max_element());
            }
        }
        palette
    }

    /// Returns the biome's own palette, without any level's tints.
    fn for_biome(biome: Biome) -> Self {
        let night = |sky, moon, mist, exposure| Lighting { sky, moon, mist, exposure, ..default() };
        match biome {
            Biome::Moor => Self {
                turf: [0x3F7440, 0x7F9644].map(rgb),
                undergrowth: rgb(0x6E5C78),
                track: rgb(0xC49C68),
                bank: rgb(0xA79B7C),
                water: [0x4FA4A8, 0x1A5478].map(rgb),
                paving: rgb(0x8F8C8A),
                stone: rgb(0xB4AEA6),
                timber: rgb(0x8A6440),
                hedge: rgb(0x4F9444),
                trees: rgb(0x2C6A50),
                weathering: (rgb(0x8A9A5A), 0.1),
                has_snowy_roofs: false,
                night: night(
                    vec3(0.01, 0.028, 0.15),
                    vec3(0.06, 0.112, 0.24),
                    vec3(0.007, 0.018, 0.05),
                    1.0,
                ),
            },
            Biome::Marsh => Self {
                turf: [0x356040, 0x728440].map(rgb),
                undergrowth: rgb(0x9A9448),
                track: rgb(0x9C7C50),
                bank: rgb(0x5C5438),
                water: [0x4694A0, 0x124468].map(rgb),
                paving: rgb(0xB48658),
                stone: rgb(0xA8A8A4),
                timber: rgb(0xC89C6C),
                hedge: rgb(0x5E9E48),
                trees: rgb(0x6E9E4A),
                weathering: (rgb(0x5E9440), 0.4),
                has_snowy_roofs: false,
                night: night(
                    vec3(0.007, 0.038, 0.11),
                    vec3(0.055, 0.12, 0.18),
                    vec3(0.01, 0.044, 0.06),
                    1.15,
                ),
            },
            Biome::Ruins => Self {
                turf: [0x5C5C4C, 0x807458].map(rgb),
                undergrowth: rgb(0x4E7448),
                track: rgb(0x9A928C),
                bank: rgb(0x9C9280),
                water: [0x5490A8, 0x24467A].map(rgb),
                paving: rgb(0xAC8468),
                stone: rgb(0xCCBCA4),
                timber: rgb(0x6E5440),
                hedge: rgb(0x4C8C4C),
                trees: rgb(0x3A5E48),
                weathering: (rgb(0x5A7E44), 0.0),
                has_snowy_roofs: false,
                night: night(
                    vec3(0.02, 0.02, 0.125),
                    vec3(0.085, 0.092, 0.22),
                    vec3(0.015, 0.014, 0.042),
                    0.9,
                ),
            },
            Biome::Snow => Self {
                turf: [0xDCE6F6, 0xF8FAFE].map(rgb),
                undergrowth: rgb(0xBED2F0),
                track: rgb(0xC4C8DC),
                bank: rgb(0xF4FAFF),
                water: [0x8CD0EC, 0x1A4684].map(rgb),
                paving: rgb(0x8C8890),
                stone: rgb(0x60667A),
                timber: rgb(0x7A583C),
                hedge: rgb(0x35705A),
                trees: rgb(0x285A50),
                weathering: (rgb(0xF6FAFF), 1.0),
                has_snowy_roofs: true,
                night: night(
                    vec3(0.024, 0.04, 0.1),
                    vec3(0.092, 0.118, 0.16),
                    vec3(0.012, 0.018, 0.03),
                    0.47,
                ),
            },
        }
    }
}

/// Returns the perceived brightness of a linear colour.
fn luminance(color: Vec3) -> f32 {
    LinearRgba::from_vec3(color).luminance()
}
