//! Keeps the land's texture fitted to the view. It is baked on another thread.

use std::sync::Arc;

use bevy::{
    prelude::*, render::renderer::RenderDevice, tasks::AsyncComputeTaskPool, window::RequestRedraw,
};

use super::{features::Land, palette::Palette};
use crate::{
    game::{
        core::{Job, Jobs, Viewport},
        paint::{LandTexture, Lighting, Raster},
    },
    level::Level,
    sim::core::Battlefield,
};

/// A larger view is baked more coarsely than it is shown.
const MOST_TEXELS: f32 = 2.8e6;
const LONGEST_SIDE: f32 = 4096.0;

#[derive(Resource, Default)]
pub struct Baker {
    land: Option<(Arc<Level>, Arc<Land>)>,
    /// The newest comes last. The widest stays too, to stand in while a close view is panned.
    patches: Vec<Patch<Handle<Image>>>,
    baking: Job<Patch<Image>>,
}

struct Patch<T> {
    /// None: one flat colour, until the first bake is done.
    land: Option<Arc<Land>>,
    area: Rect,
    /// Units.
    texel: f32,
    image: T,
}

impl<T> Patch<T> {
    fn is_of(&self, land: &Arc<Land>) -> bool {
        self.land.as_ref().is_some_and(|own| Arc::ptr_eq(own, land))
    }

    fn covers(&self, shown: Rect) -> bool {
        self.area.contains(shown.min) && self.area.contains(shown.max)
    }
}

impl Baker {
    pub fn is_busy(&self) -> bool {
        self.baking.is_pending()
    }

    /// An edit keeps the old picture until the new one is ready. Another level does not.
    fn set_level(&mut self, level: &Arc<Level>, images: &mut Assets<Image>) -> Arc<Land> {
        let land = match self.land.take() {
            Some((known, land)) if Arc::ptr_eq(&known, level) => land,
            Some((known, old)) if known.source.path == level.source.path => {
                let new = Land::of(level);
                if new == *old { old } else { Arc::new(new) }
            }
            _ => {
                let area = Rect::from_corners(Vec2::ZERO, level.map.size);
                let mut flat = Raster::new(area, f32::INFINITY);
                let [low, high] = Palette::of(level.scenery).turf;
                flat.texels.fill(low.mix(&high, 0.5).to_linear().to_vec4());
                let image = images.add(LandTexture::encode(&flat));
                self.patches = vec![Patch { land: None, area, texel: f32::INFINITY, image }];
                self.baking = default();
                Arc::new(Land::of(level))
            }
        };
        self.land = Some((level.clone(), land.clone()));
        land
    }
}

pub fn bake_land(
    mut baker: ResMut<Baker>,
    mut images: ResMut<Assets<Image>>,
    mut texture: ResMut<LandTexture>,
    mut lighting: ResMut<Lighting>,
    mut redraws: MessageWriter<RequestRedraw>,
    battlefield: Res<Battlefield>,
    viewport: Res<Viewport>,
    jobs: Res<Jobs>,
    renderer: Option<Res<RenderDevice>>,
) {
    let shown = viewport.shown;
    if renderer.is_none() || shown.is_empty() {
        return;
    }
    let land = baker.set_level(&battlefield.level, &mut images);
    if let Some(Patch { land, area, texel, image }) = baker.baking.collect() {
        baker.patches.retain(|old| {
            land.as_ref().is_some_and(|land| old.is_of(land)) && old.texel > 1.05 * texel
        });
        baker.patches.truncate(1);
        baker.patches.push(Patch { land, area, texel, image: images.add(image) });
    }

    let texel = (viewport.density * viewport.scale)
        .recip()
        .max((shown.size().element_product() / MOST_TEXELS).sqrt())
        .max(shown.size().max_element() / LONGEST_SIDE);
    let fits = |patch: &Patch<_>| {
        patch.is_of(&land) && patch.covers(shown) && (0.8..1.1).contains(&(patch.texel / texel))
    };
    if !baker.is_busy() && !baker.patches.iter().any(fits) {
        // A whole number of texels more, so that each still falls on a pixel.
        let (area, land) = (shown.inflate(24.0 * texel), land.clone());
        baker.baking = jobs.on_pool(AsyncComputeTaskPool::get(), move || {
            let image = LandTexture::encode(&land.bake(area, texel));
            Patch { land: Some(land), area, texel, image }
        });
    }
    if baker.is_busy() {
        redraws.write(RequestRedraw);
    }

    let patches = &baker.patches;
    let covering = || patches.iter().rfind(|patch| patch.covers(shown));
    let best = patches.iter().find(|patch| fits(patch)).or_else(covering).unwrap_or(&patches[0]);
    texture.set_if_neq(LandTexture(best.image.clone()));
    lighting.cover(best.area);
}
