//! The state of the window, for a program that drives it.

use serde::Serialize;
use tidepool_replay::Player;
use tidepool_sim::{Cycle, OrganismId};

use crate::{graphs::Graphs, playback::Playback, scene::Scene, timeline::Timeline};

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
}

impl Status {
    /// Nothing while the world is on the move.
    pub(crate) fn if_changed(
        last: Option<&Self>,
        player: &Player,
        playback: &Playback,
        (scene, timeline, graphs): (&Scene, &Timeline, &Graphs),
    ) -> Option<Self> {
        if playback.pace.is_playing() || player.seeking().is_some() {
            return None;
        }
        let (world, camera) = (player.world(), scene.camera()?);
        let profile = playback.selected.and_then(|id| world.profile(id));
        let sides = |rect: egui::Rect| [rect.left(), rect.top(), rect.right(), rect.bottom()];
        let known_hash = last.filter(|last| last.cycle == world.cycle()).map(|last| last.hash.clone());
        let status = Self {
            cycle: world.cycle(),
            hash: known_hash.unwrap_or_else(|| world.hash().to_string()),
            end: player.end(),
            speed: playback.pace.speed.label(),
            selected: playback.selected,
            tree: profile.iter().flat_map(|profile| &profile.tree).map(ToString::to_string).collect(),
            canvas: sides(camera.viewport),
            timeline: sides(timeline.track()?),
            minimap: scene.minimap().map(sides),
            graph: graphs.first().map(sides),
            following: scene.is_following(),
            origin: camera.to_screen([0.0, 0.0]).into(),
            points_per_cell: camera.scale,
        };
        (last != Some(&status)).then_some(status)
    }
}
