//! The state of the window, for a program that drives it.

use serde::Serialize;
use tidepool_sim::{Cycle, OrganismId};

/// What a paused window shows. Places are in points from its top left corner.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Status {
    pub cycle: Cycle,
    pub hash: String,
    /// The last cycle on the timeline.
    pub end: Cycle,
    pub speed: &'static str,
    pub selected: Option<OrganismId>,
    pub following: bool,
    /// The decision tree in the inspector, line by line.
    pub tree: Vec<String>,
    /// Left, top, right and bottom.
    pub canvas: [f32; 4],
    pub timeline: [f32; 4],
    pub minimap: Option<[f32; 4]>,
    /// The first of the graphs.
    pub graph: Option<[f32; 4]>,
    /// Where the south-west corner of the world is.
    pub origin: [f32; 2],
    pub points_per_cell: f32,
    /// The theme, the colouring and the layers, as text that changes when any of them does.
    pub look: String,
}
