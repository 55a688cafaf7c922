//! A living picture of a preset: its own small run, seen from close by.

use egui::{Context, TextureHandle, TextureId, TextureOptions};
use tidepool_art::{Backdrop, Colouring, Palette, Style, View, creatures::densest_shoal};
use tidepool_sim::{Settings, Simulation};

use crate::sprites::image;

pub(super) const PIXELS: [usize; 2] = [208, 104];
/// The preset is scaled to about this many, which a frame can afford several of.
const CELLS: f64 = 3_000.0;
const PIXELS_PER_CELL: f32 = 10.0;
/// Then it begins again, before its few founders drift into something that the preset is not.
const CYCLES: u64 = 900;

pub(super) struct Thumbnail {
    world: Simulation,
    view: View,
    backdrop: Backdrop,
    texture: Option<TextureHandle>,
}

impl Thumbnail {
    pub(super) fn of(settings: &Settings) -> Option<Self> {
        let scale = CELLS / f64::from(settings.world.width * settings.world.height);
        let mut world = Simulation::new(&settings.clone().scaled(scale.clamp(0.01, 1.0)).ok()?, 1).ok()?;
        world.stay_on_one_thread();
        world.step();
        let middle = [world.extent().width, world.extent().height].map(|it| f32::from(it) / 2.0);
        let view = View::new(densest_shoal(&world).unwrap_or(middle), PIXELS, PIXELS_PER_CELL);
        Some(Self { world, view, backdrop: Backdrop::default(), texture: None })
    }

    pub(super) fn texture(&self) -> Option<TextureId> {
        self.texture.as_ref().map(TextureHandle::id)
    }

    pub(super) fn is_over(&self) -> bool {
        self.world.cycle().0 >= CYCLES || self.world.population().total() == 0
    }

    /// Runs one cycle, and draws it.
    pub(super) fn step(&mut self, context: &Context, palette: Palette) {
        self.world.step();
        let (mut style, settings) = (Style::default(), self.world.settings());
        (style.palette, style.colouring) = (palette.suited_to(settings), Colouring::usual(settings));
        let picture = image(&self.view.film(&self.world, style, &mut self.backdrop));
        match &mut self.texture {
            Some(texture) => texture.set(picture, TextureOptions::LINEAR),
            None => self.texture = Some(context.load_texture("thumbnail", picture, TextureOptions::LINEAR)),
        }
    }
}
