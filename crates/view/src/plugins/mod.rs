//! The systems of the game. They stand apart from their resources, as each needs the run, and the run's panels need those.

pub(crate) mod camera;
pub(crate) mod panels;
pub(crate) mod selection;
pub(crate) mod timeline;
