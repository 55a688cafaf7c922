//! How Vegetation look.

use tidepool_sim::Simulation;

use crate::{Canvas, Key, Sprite, canvas::Layer};

pub(crate) struct Vegetation;

impl Layer for Vegetation {
    fn sprites(&self) -> Vec<&'static Sprite> {
        Vec::new()
    }

    fn draw(&self, _world: &Simulation, _progress: f32, _canvas: &mut dyn Canvas) {}

    fn legend(&self, _world: &Simulation) -> Vec<Key> {
        Vec::new()
    }
}

/// What lies on the water and never changes, if anything does. It covers the whole world, at any
/// resolution up to [`Picture::MAX_SIDE`](crate::Picture::MAX_SIDE), and is drawn with crisp edges.
pub fn terrain(_world: &Simulation) -> Option<crate::Picture> {
    None
}
