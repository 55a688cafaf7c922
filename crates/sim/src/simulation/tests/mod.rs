//! Laws that need a whole world.

mod links;
