//! The picture of a genome, which has no organism to take one of.

use egui::{Sense, Ui, Vec2};
use tidepool_art::{Canvas, Capsule, Feature, Palette, Stamp, Style};
use tidepool_sim::{
    Settings, Simulation,
    creatures::BodyPlan,
    edit::Area,
    genome::{Draft, Genome},
    organism::Colour,
    world::Cell,
};

use crate::{camera::Camera, creatures::paint_plan, sprites::SpriteMesh, theme};

/// It is made when it first comes into view, and again when its subject changes.
#[derive(Default)]
pub(in crate::studio) struct Portrait(Option<((Genome, Palette, Settings), Likeness)>);

pub(super) enum Likeness {
    Body(BodyPlan, Colour),
    Sprite(Option<Stamp>),
}

/// Keeps the first sprite that is drawn on it.
struct Plate(Option<Stamp>);

impl Canvas for Plate {
    fn pixels_per_cell(&self) -> f32 {
        64.0
    }

    fn shows(&self, _: [f32; 2], _: f32) -> bool {
        true
    }

    fn stamp(&mut self, stamp: Stamp) {
        self.0.get_or_insert(Stamp::new(stamp.sprite, [0.0; 2], 1.0, stamp.colour));
    }

    fn capsule(&mut self, _: Capsule) {}
}

impl Likeness {
    pub(super) fn of(genome: &Genome, settings: &Settings, palette: Palette) -> Self {
        let draft = Draft::of(genome, settings);
        match draft.grow(settings) {
            Some(plan) => Self::Body(plan, draft.colour()),
            None => Self::Sprite(sit(genome, palette)),
        }
    }
}

/// Founds it alone in a tiny world, so that it looks as it does in any other.
fn sit(genome: &Genome, palette: Palette) -> Option<Stamp> {
    let mut settings = Settings::default();
    (settings.world.width, settings.world.height) = (3, 3);
    let sitter = genome.adapted(&settings).ok()?;
    settings.schedule.add_founders(sitter, 1, Area::spot(Cell { x: 1, y: 1 }, 0)).ok()?;
    let (mut style, mut plate) = (Style::default(), Plate(None));
    style.palette = palette;
    style.toggle(Feature::Marks);
    tidepool_art::draw(&Simulation::new(&settings, 0).ok()?, style, 1.0, &mut plate);
    plate.0
}

impl Portrait {
    pub(in crate::studio) fn show(
        &mut self,
        ui: &mut Ui,
        genome: &Genome,
        (settings, palette): (&Settings, Palette),
        side: f32,
    ) {
        let rect = ui.allocate_exact_size(Vec2::splat(side), Sense::hover()).0;
        if !ui.is_rect_visible(rect) {
            return;
        }
        self.0.take_if(|((of, shades, rules), _)| (&*of, *shades, &*rules) != (genome, palette, settings));
        let (_, likeness) = self.0.get_or_insert_with(|| {
            ((genome.clone(), palette, settings.clone()), Likeness::of(genome, settings, palette))
        });
        ui.painter().rect_filled(rect, 4.0, theme::of(ui).well);
        match likeness {
            Likeness::Body(plan, colour) => paint_plan(ui, plan, palette.organism(*colour), 1.5, rect),
            Likeness::Sprite(stamp) => {
                let mut mesh = SpriteMesh::new(ui.ctx(), Camera::framing(Vec2::ZERO, Vec2::splat(1.2), rect));
                stamp.iter().for_each(|&stamp| mesh.stamp(stamp));
                mesh.paint(ui.painter());
            }
        }
    }
}
