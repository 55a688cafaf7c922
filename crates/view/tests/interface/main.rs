//! The whole interface, driven with no window.

mod classroom;
mod game;
mod harness;
mod layout;
mod minds;
mod pastimes;
mod paths;
mod recent;
mod species;
mod studio;
mod swimming;
mod watching;

use std::sync::Arc;

use harness::{Bare, Screen};
use tidepool_replay::Player;
use tidepool_sim::{Cycle, Settings, Simulation};
use tidepool_view::Status;

/// A small world with every kind of life, in which families come and go quickly.
fn mixed() -> Settings {
    let mut settings = harness::preset("tsg");
    (settings.world.width, settings.world.height, settings.history.interval) = (64, 48, 5);
    (settings.protozoa.founders, settings.things.founders, settings.creatures.founders) = (500, 40, 12);
    (settings.food.initial, settings.family_distance) = (80, 0.1);
    settings
}

impl Screen {
    /// At rest, after `cycles`.
    fn paused(settings: &Settings, cycles: u64) -> Self {
        let mut player = Player::live(Simulation::new(settings, 1).unwrap(), None, None);
        (0..cycles).for_each(|_| player.step());
        let mut screen = Self::new(player, Arc::<Bare>::default(), Some(Cycle(cycles)), true);
        screen.settle();
        screen
    }

    /// With the inspector and the graphs out.
    fn with_panels(mut self) -> Self {
        self.key(egui::Key::I);
        self.key(egui::Key::G);
        self.settle();
        self
    }

    /// Once it has come to rest.
    #[track_caller]
    fn status(&mut self) -> Status {
        self.settle();
        self.host.seen().status.clone().unwrap()
    }
}
