//! The two fonts, and how an element's words are set in them.

use std::collections::HashSet;

use bevy::{
    prelude::*,
    text::{FontAtlasSet, FontFeatureTag, FontFeatures, TextLayoutInfo},
};

use super::element::Words;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Fonts>().add_systems(Last, drop_unused_atlases);
}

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
            plain: add(include_bytes!("../../../fonts/Inter.ttf")),
            mono: add(include_bytes!("../../../fonts/Hack-Regular.ttf")),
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

/// Bevy keeps an atlas for each size of text that it has ever drawn, and resizing the window goes
/// through many. So whenever the scale changes, those that no text uses are dropped.
fn drop_unused_atlases(
    mut atlases: ResMut<FontAtlasSet>,
    texts: Query<&TextLayoutInfo>,
    ui_scale: Res<UiScale>,
    window: Single<&Window>,
    mut last_scale: Local<f32>,
) {
    let scale = ui_scale.0 * window.scale_factor();
    if std::mem::replace(&mut *last_scale, scale) != scale {
        let glyphs = texts.iter().flat_map(|text| &text.glyphs);
        let used = HashSet::<_>::from_iter(glyphs.map(|glyph| glyph.atlas_info.texture));
        atlases.retain(|_, pages| pages.iter().any(|page| used.contains(&page.texture.id())));
    }
}
