//! What lies under the sprites, as textures that are made again only when they have changed.

use egui::{Context, TextureFilter, TextureHandle, TextureId, TextureOptions};
use tidepool_art::{Detail, Feature, Picture, Style, Terrain};
use tidepool_sim::{Cycle, Simulation};

use crate::sprites::image;

/// The pictures that have a pixel for each cell.
#[derive(Default)]
pub(super) struct Sheets {
    made_for: Option<(Cycle, Style, Detail)>,
    water: Option<TextureHandle>,
    overlay: Option<TextureHandle>,
    specks: Option<TextureHandle>,
}

impl Sheets {
    pub(super) fn forget(&mut self) {
        self.made_for = None;
    }

    /// Says whether anything had changed. No picture has more than `most` pixels a side.
    pub(super) fn update(
        &mut self,
        context: &Context,
        world: &Simulation,
        style: Style,
        detail: Detail,
        most: usize,
    ) -> bool {
        let wanted = (world.cycle(), style, detail);
        if self.made_for.replace(wanted) == Some(wanted) {
            return false;
        }
        // Where the texture repeats, the GPU blends across the seam as it does anywhere else.
        let smooth = if world.settings().world.bounded {
            TextureOptions::LINEAR
        } else {
            TextureOptions::LINEAR_REPEAT
        };
        upload(context, &mut self.water, &tidepool_art::water(world, style, detail, most), smooth);
        match tidepool_art::overlay(world, style, most) {
            Some(overlay) => upload(context, &mut self.overlay, &overlay, smooth),
            None => self.overlay = None,
        }
        if detail == Detail::Map {
            upload(context, &mut self.specks, &tidepool_art::specks(world, style, most), smooth);
        } else {
            self.specks = None;
        }
        true
    }

    /// From the bottom up.
    pub(super) fn with(&self, terrain: Option<TextureId>) -> impl Iterator<Item = TextureId> + use<> {
        let [water, overlay, specks] =
            [&self.water, &self.overlay, &self.specks].map(|texture| texture.as_ref().map(TextureHandle::id));
        [water, terrain, overlay, specks].into_iter().flatten()
    }
}

#[derive(Default)]
pub(super) struct Gack {
    terrain: Terrain,
    texture: Option<TextureHandle>,
}

impl Gack {
    pub(super) fn update(&mut self, context: &Context, world: &Simulation, style: Style) {
        let crisp = TextureOptions { minification: TextureFilter::Linear, ..TextureOptions::NEAREST_REPEAT };
        let Some(patch) = self.terrain.update(world, style.palette) else {
            self.texture.take_if(|_| world.ground().is_empty());
            return;
        };
        match (&mut self.texture, patch.corner) {
            (Some(texture), Some(corner)) => texture.set_partial(corner, image(&patch.picture), crisp),
            _ => upload(context, &mut self.texture, &patch.picture, crisp),
        }
    }

    pub(super) fn texture(&self, style: Style) -> Option<TextureId> {
        self.texture.as_ref().filter(|_| style.shows(Feature::Gack)).map(TextureHandle::id)
    }
}

fn upload(
    context: &Context,
    texture: &mut Option<TextureHandle>,
    picture: &Picture,
    options: TextureOptions,
) {
    match texture {
        Some(texture) => texture.set(image(picture), options),
        None => *texture = Some(context.load_texture("backdrop", image(picture), options)),
    }
}
