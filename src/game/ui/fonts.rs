//! The two fonts, and how an element's words are set in them.

use bevy::{
    prelude::*,
    text::{FontFeatureTag, FontFeatures},
};

use super::element::Words;

/// Bevy's own font has no accents and no degree sign.
#[derive(Resource)]
pub(super) struct Fonts {
    plain: Handle<Font>,
    mono: Handle<Font>,
}

impl FromWorld for Fonts {
    fn from_world(world: &mut World) -> Self {
        let mut fonts = world.resource_mut::<Assets<Font>>();
        let mut add = |bytes: &[u8]| fonts.add(Font::from_bytes(bytes.to_vec()));
        Self {
            plain: add(damascene_fonts_inter::INTER_VARIABLE),
            mono: add(epaint_default_fonts::HACK_REGULAR),
        }
    }
}

impl Fonts {
    pub fn style(&self, words: &Words) -> impl Bundle {
        let mut font = TextFont::from_font_size(words.size)
            .with_font(if words.is_mono { &self.mono } else { &self.plain }.clone());
        font.weight = FontWeight(words.weight);
        // Figures of one width keep a counter from shaking.
        if words.text.chars().all(|character| !character.is_alphabetic()) {
            font.font_features =
                FontFeatures::builder().enable(FontFeatureTag::TABULAR_FIGURES).build();
        }
        let wrapping = if words.wraps { LineBreak::WordOrCharacter } else { LineBreak::NoWrap };
        (font, TextColor(words.color), TextLayout::linebreak(wrapping))
    }
}
