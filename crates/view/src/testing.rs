//! Runs for the tests.

use tidepool_replay::Player;
use tidepool_sim::{Settings, Simulation};

/// A small world with every kind of life, played to `cycles`.
pub(crate) fn mixed_player(cycles: u64) -> Player {
    let mut settings = Settings::default();
    (settings.world.width, settings.world.height, settings.history.interval) = (64, 48, 5);
    (settings.gack.wet_coverage, settings.gack.dry_coverage, settings.stuff.coverage) = (0.2, 0.2, 0.6);
    (settings.protozoa.founders, settings.things.founders, settings.creatures.founders) = (500, 40, 12);
    (settings.food.initial, settings.family_distance) = (80, 0.1);
    let mut player = Player::live(Simulation::new(&settings, 1).unwrap(), None, None);
    (0..cycles).for_each(|_| player.step());
    player
}
