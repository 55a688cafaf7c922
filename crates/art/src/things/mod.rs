//! How Things look.

use tidepool_sim::Simulation;

use crate::{Canvas, Key, Sprite, canvas::Layer};

pub(crate) struct Things;

impl Layer for Things {
    fn sprites(&self) -> Vec<&'static Sprite> {
        Vec::new()
    }

    fn draw(&self, _world: &Simulation, _progress: f32, _canvas: &mut dyn Canvas) {}

    fn legend(&self, _world: &Simulation) -> Vec<Key> {
        Vec::new()
    }
}
