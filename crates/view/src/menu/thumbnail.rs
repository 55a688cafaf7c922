//! A living picture of a preset: its own small run, seen from close by.

use egui::{Context, TextureHandle, TextureId, TextureOptions};
use tidepool_art::{Backdrop, Colouring, Palette, Style, View};
use tidepool_sim::{Internal, OrganismId, Settings, Simulation};

use crate::sprites::image;

pub(super) const PIXELS: [usize; 2] = [208, 104];
/// The preset is scaled to about this many, which a frame can afford several of.
const CELLS: f64 = 3_000.0;
const PIXELS_PER_CELL: f32 = 10.0;
/// Then it begins again, before its few founders drift into something that the preset is not.
const CYCLES: u64 = 900;

pub(super) struct Thumbnail {
    world: Simulation,
    centre: [f32; 2],
    star: Option<OrganismId>,
    backdrop: Backdrop,
    texture: Option<TextureHandle>,
}

impl Thumbnail {
    pub(super) fn of(settings: &Settings) -> Option<Self> {
        let scale = CELLS / f64::from(settings.world.width * settings.world.height);
        let mut world = Simulation::new(&settings.clone().scaled(scale.clamp(0.01, 1.0)).ok()?, 1).ok()?;
        world.stay_on_one_thread();
        let middle = [world.extent().width, world.extent().height].map(|it| f32::from(it) / 2.0);
        Some(Self { world, centre: middle, star: None, backdrop: Backdrop::default(), texture: None })
    }

    /// It trails the organism that had most in view when it was chosen, the largest counting most.
    fn aim(&mut self) {
        let mut all = Vec::new();
        self.world.each_organism(|it| all.push((it.id, it.centre, it.radius)));
        let is_near = |a: [f32; 2], b: [f32; 2], reach: f32| {
            (a[0] - b[0]).abs() < 2.0 * reach && (a[1] - b[1]).abs() < reach
        };
        let Some(&(_, place, _)) = all.iter().find(|it| Some(it.0) == self.star) else {
            let company = |place| {
                all.iter()
                    .filter(|it| is_near(it.1, place, 4.0))
                    .map(|it| (it.2 * it.2 * 16.0) as u32)
                    .sum::<u32>()
            };
            let star = all.iter().step_by(all.len() / 60 + 1).max_by_key(|it| company(it.1));
            (self.star, self.centre) = (star.map(|it| it.0), star.map_or(self.centre, |it| it.1));
            return;
        };
        let share = if is_near(place, self.centre, 8.0) { 0.08 } else { 1.0 };
        self.centre = [0, 1].map(|axis| self.centre[axis] + (place[axis] - self.centre[axis]) * share);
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
        self.aim();
        let (mut style, settings) = (Style::default(), self.world.settings());
        (style.palette, style.colouring) = (palette.suited_to(settings), Colouring::usual(settings));
        let picture = image(&View::new(self.centre, PIXELS, PIXELS_PER_CELL).film(
            &self.world,
            style,
            &mut self.backdrop,
        ));
        match &mut self.texture {
            Some(texture) => texture.set(picture, TextureOptions::LINEAR),
            None => self.texture = Some(context.load_texture("thumbnail", picture, TextureOptions::LINEAR)),
        }
    }
}
