//! Worlds and a canvas for the tests.

use tidepool_sim::{Cycle, Settings, Simulation};

use crate::{Canvas, Capsule, Feature, Stamp, Style};

struct Stamps(f32, Vec<Stamp>);

impl Canvas for Stamps {
    fn pixels_per_cell(&self) -> f32 {
        self.0
    }

    fn shows(&self, _: [f32; 2], _: f32) -> bool {
        true
    }

    fn stamp(&mut self, stamp: Stamp) {
        self.1.push(stamp);
    }

    fn capsule(&mut self, _: Capsule) {}
}

/// What one layer draws, with its marks.
pub(crate) fn stamps(world: &Simulation, only: Feature, pixels_per_cell: f32, progress: f32) -> Vec<Stamp> {
    let (mut style, mut stamps) = (Style::default(), Stamps(pixels_per_cell, Vec::new()));
    Feature::all()
        .filter(|other| ![only, Feature::Marks].contains(other))
        .for_each(|other| style.toggle(other));
    crate::draw(world, style, progress, &mut stamps);
    stamps.1
}

/// A small one with every kind of life and of ground.
pub(crate) fn mixed_world(cycles: u64) -> Simulation {
    let mut settings = Settings::default();
    (settings.world.width, settings.world.height, settings.world.bounded) = (64, 48, true);
    (settings.gack.wet_coverage, settings.gack.dry_coverage, settings.stuff.coverage) = (0.2, 0.2, 0.6);
    (settings.protozoa.founders, settings.things.founders, settings.creatures.founders) = (500, 40, 12);
    settings.food.initial = 80;
    let mut world = Simulation::new(&settings, 1).unwrap();
    world.run_to(Cycle(cycles));
    world
}

/// Open water, and Creatures of joints, bones, fins and eyes.
pub(crate) fn swimmers(founders: u32) -> Settings {
    let mut settings = Settings::default();
    (settings.world.width, settings.world.height, settings.creatures.founders) = (64, 48, founders);
    (settings.creatures.brain, settings.creatures.body.max_parts) =
        (tidepool_sim::settings::BrainKind::Net, 24);
    let it = &mut settings.creatures.leaning;
    [it.armor, it.leg, it.power_leg, it.spike, it.hand, it.claw, it.mouth, it.healer] = [0.0; 8];
    [it.flesh, it.joint, it.bone, it.fin, it.eye] = [1.0, 3.0, 1.0, 1.0, 1.0];
    settings
}
