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

/// In texels. If the sheets do not fit, the finest are baked more coarsely.
const GREATEST_HEIGHT: u32 = 8192;

/// Where a sheet lies in an atlas.
#[derive(Clone, Copy)]
pub(super) struct Slot {
    /// Its first row of texels.
    pub top: u32,
    pub layout: SheetLayout,
}

/// Says where each sheet is. The textures are kept apart from it.
#[derive(Clone, Default)]
pub(super) struct Atlas {
    /// By the key that was asked for. None if there was no room for it.
    slots: HashMap<SheetKey, Option<Slot>>,
    /// By the key that was baked, to be used again in the next atlas.
    sheets: HashMap<SheetKey, Arc<Sheet>>,
}

impl Atlas {
    /// A new atlas of the `wanted` sheets, with its colour and form textures.
    pub fn rebuilt(&self, wanted: &[SheetKey]) -> (Self, [Image; 2]) {
        let fits = |&finest: &u8| {
            let keys = HashSet::<_>::from_iter(wanted.iter().map(|key| key.no_finer_than(finest)));
            keys.iter().map(|key| key.layout().height()).sum::<u32>() <= GREATEST_HEIGHT
        };
        let finest = wanted.iter().map(|key| key.detail).max().unwrap_or(0);
        let finest = (4..=finest).rev().find(fits).unwrap_or(3);

        let (mut atlas, mut placed) = (Self::default(), HashMap::<SheetKey, Option<Slot>>::new());
        let (mut colors, mut forms, mut height) = (Vec::new(), Vec::new(), 0);
        for &asked in wanted {
            let slot = placed.entry(asked.no_finer_than(finest)).or_insert_with_key(|&key| {
                let sheet = self.sheets.get(&key).cloned().unwrap_or_else(|| Arc::new(key.bake()));
                let slot = Slot { top: height, layout: sheet.layout };
                (height + slot.layout.height() <= GREATEST_HEIGHT).then(|| {
                    height += slot.layout.height();
                    colors.extend_from_slice(sheet.colors.as_flattened());
                    forms.extend_from_slice(sheet.forms.as_flattened());
                    atlas.sheets.insert(key, sheet);
                    slot
                })
            });
            atlas.slots.insert(asked, *slot);
        }
        // A texture cannot be empty.
        let size = uvec2(sheet::WIDTH, height.max(1));
        let texture = |mut bytes: Vec<u8>| {
            bytes.resize(4 * size.element_product() as usize, 0);
            data_texture(size, bytes)
        };
        (atlas, [colors, forms].map(texture))
    }

    pub fn was_asked_for(&self, key: &SheetKey) -> bool {
        self.slots.contains_key(key)
    }

    pub fn keys(&self) -> impl Iterator<Item = SheetKey> {
        self.slots.keys().copied()
    }

    /// Until the sheet itself is baked, the same model at another resolution stands in.
    pub fn slot(&self, key: SheetKey) -> Option<Slot> {
        let stand_in = || {
            let others = self.slots.iter().filter(|(other, _)| other.model == key.model);
            Some(others.max_by_key(|(other, _)| other.detail)?.1)
        };
        *self.slots.get(&key).or_else(stand_in)?
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{game::sculpt::UnitModel, level::TroopShape};

    #[test]
    fn a_sheet_is_reused_and_stands_in_for_other_sizes_of_its_model() {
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
