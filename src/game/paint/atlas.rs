//! Packs sprite sheets into one pair of textures, so that all figures are drawn in one call.

use std::sync::Arc;

use bevy::{
    platform::collections::{HashMap, HashSet},
    prelude::*,
};

use super::{
    material::data_texture,
    sheet::{self, Sheet, SheetKey, SheetLayout},
};

/// The maximum height of an atlas, in texels. If the sheets do not fit, the most detailed ones are
/// baked at a lower resolution.
const MAX_HEIGHT: u32 = 8192;

/// Where a sheet lies in an atlas.
#[derive(Clone, Copy)]
pub(super) struct AtlasSlot {
    /// The row of the atlas's texels at which the sheet starts.
    pub top: u32,
    pub layout: SheetLayout,
}

/// An index of where each sprite sheet lies in the atlas textures. It does not own the textures.
#[derive(Clone, Default)]
pub(super) struct Atlas {
    /// The slot for each key that was requested, or `None` if there was no room for its sheet.
    slots: HashMap<SheetKey, Option<AtlasSlot>>,
    /// The baked sheets, kept for reuse in the next atlas. Their keys may have less detail than was
    /// requested.
    sheets: HashMap<SheetKey, Arc<Sheet>>,
}

impl Atlas {
    /// Builds a new atlas of the `wanted` sheets, reusing any that this atlas has baked. Also
    /// returns its colour texture and its surface texture.
    pub fn rebuilt(&self, wanted: &[SheetKey]) -> (Self, [Image; 2]) {
        let height_of = |key: &SheetKey| {
            self.sheets.get(key).map_or_else(|| key.layout(), |sheet| sheet.layout).height()
        };
        let fits = |&max_detail: &u8| {
            let keys =
                HashSet::<_>::from_iter(wanted.iter().map(|key| key.with_max_detail(max_detail)));
            keys.iter().map(height_of).sum::<u32>() <= MAX_HEIGHT
        };
        let max_detail = wanted.iter().map(|key| key.detail).max().unwrap_or(0);
        let max_detail = (4..=max_detail).rev().find(fits).unwrap_or(3);

        let (mut atlas, mut placed) =
            (Self::default(), HashMap::<SheetKey, Option<AtlasSlot>>::new());
        let (mut colors, mut surfaces, mut height) = (Vec::new(), Vec::new(), 0);
        for &requested in wanted {
            let slot =
                placed.entry(requested.with_max_detail(max_detail)).or_insert_with_key(|&key| {
                    let sheet =
                        self.sheets.get(&key).cloned().unwrap_or_else(|| Arc::new(key.bake()));
                    let slot = AtlasSlot { top: height, layout: sheet.layout };
                    (height + slot.layout.height() <= MAX_HEIGHT).then(|| {
                        height += slot.layout.height();
                        colors.extend_from_slice(sheet.colors.as_flattened());
                        surfaces.extend_from_slice(sheet.surfaces.as_flattened());
                        atlas.sheets.insert(key, sheet);
                        slot
                    })
                });
            atlas.slots.insert(requested, *slot);
        }
        // A texture cannot be empty.
        let size = uvec2(sheet::WIDTH, height.max(1));
        let texture = |mut bytes: Vec<u8>| {
            bytes.resize(4 * size.element_product() as usize, 0);
            data_texture(size, bytes)
        };
        (atlas, [colors, surfaces].map(texture))
    }

    /// Returns whether `key` was requested for this atlas, even if there was no room for it.
    pub fn was_requested(&self, key: &SheetKey) -> bool {
        self.slots.contains_key(key)
    }

    /// Returns the key of every sheet that was requested, even if there was no room for it.
    pub fn keys(&self) -> impl Iterator<Item = SheetKey> {
        self.slots.keys().copied()
    }

    /// Returns the slot of the sheet `key`. If that sheet was never requested, falls back on the
    /// most detailed sheet of the same model.
    pub fn slot(&self, key: SheetKey) -> Option<AtlasSlot> {
        let fallback = || {
            let others = self.slots.iter().filter(|(other, _)| other.model == key.model);
            Some(others.max_by_key(|(other, _)| other.detail)?.1)
        };
        *self.slots.get(&key).or_else(fallback)?
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{game::sculpt::UnitModel, level::TroopShape};

    #[test]
    fn a_sheet_is_reused_and_is_the_fallback_for_other_sizes_of_its_model() {
        let key = |shape, pixels| {
            SheetKey::new(UnitModel::Troop { shape, is_boss: false, shield: 0 }, pixels)
        };
        let (mite, wasp) = (key(TroopShape::Dot, 3.0), key(TroopShape::Wing, 3.0));
        let (first, _) = Atlas::default().rebuilt(&[mite]);
        assert!(first.slot(key(TroopShape::Dot, 30.0)).is_some() && first.slot(wasp).is_none());

        let (second, [colors, _]) = first.rebuilt(&[wasp, mite]);
        assert!(Arc::ptr_eq(&first.sheets[&mite], &second.sheets[&mite]));
        let [wasp, mite] = [wasp, mite].map(|key| second.slot(key).unwrap());
        assert_eq!((wasp.top, mite.top), (0, wasp.layout.height()));
        assert_eq!(colors.height(), mite.top + mite.layout.height());
    }
}
