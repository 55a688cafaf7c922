//! The windows on a run's chronicle: its family tree, and its notable events.

mod list;
mod tree_layout;
mod tree_window;

pub(crate) use list::{event_colour, show_events};
pub(crate) use tree_window::FamilyTree;
