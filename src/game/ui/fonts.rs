//! The UI's fonts, and the Bevy text components that use them.

use std::collections::HashSet;

use bevy::{
    prelude::*,
    text::{FontAtlasSet, FontFeatureTag, FontFeatures, TextLayoutInfo},
};

use super::element::{StyledText, Typeface};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Fonts>().add_systems(Last, drop_unused_atlases);
}

/// The font of each `Typeface`. They are embedded because Bevy's default font has no accents or
/// degree sign.
#[derive(Resource)]
pub(super) struct Fonts {
    body: Handle<Font>,
    display: Handle<Font>,
    monospace: Handle<Font>,
}

impl FromWorld for Fonts {
    fn from_world(world: &mut World) -> Self {
        let mut fonts = world.resource_mut::<Assets<Font>>();
        let mut add = |bytes: &[u8]| fonts.add(Font::from_bytes(bytes.to_vec()));
        Self {
            display: add(include_bytes!("../../../fonts/EBGaramond.otf")),
            body: add(include_bytes!("../../../fonts/Inter.ttf")),
            monospace: add(include_bytes!("../../../fonts/Hack-Regular.ttf")),
        }
    }
}

impl Fonts {
    /// Returns the font, colour and line-break components for a styled text.
    pub fn text_components(&self, styled: &StyledText) -> impl Bundle {
        let handle = match styled.typeface {
            Typeface::Body => &self.body,
            Typeface::Display => &self.display,
            Typeface::Monospace => &self.monospace,
        };
        let mut font = TextFont::from_font_size(styled.size).with_font(handle.clone());
        // The display typeface's own digits hang below the line.
        font.font_features = FontFeatures::builder().enable(FontFeatureTag::LINING_FIGURES).build();
        font.weight = FontWeight(styled.weight);
        // Fixed-width digits stop a counter from jittering as it changes.
        if styled.text.chars().all(|character| !character.is_alphabetic()) {
            font.font_features =
                FontFeatures::builder().enable(FontFeatureTag::TABULAR_FIGURES).build();
        }
        let wrapping =
            if styled.is_wrapped { LineBreak::WordOrCharacter } else { LineBreak::NoWrap };
        (font, TextColor(styled.color), TextLayout::linebreak(wrapping))
    }
}

/// Drops the font atlases that no text uses, whenever the UI scale changes. Bevy keeps an atlas for
/// every text size that it has drawn, and resizing the window goes through many sizes.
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
