//! Reads the [`Status`] off the panels.

use tidepool_sim::Internal;

use crate::{Status, graphs::Graphs, stage::Stage, timeline::Timeline};

/// Nothing while the world is on the move.
pub(super) fn if_changed(
    last: Option<&Status>,
    Stage { player, playback, selection, scene, look, .. }: &Stage,
    (timeline, graphs): (&Timeline, &Graphs),
) -> Option<Status> {
    if playback.pace.is_playing() || player.seeking().is_some() {
        return None;
    }
    let (world, camera) = (player.world(), scene.camera()?);
    let profile = selection.id.and_then(|id| world.profile(id));
    let sides = |rect: egui::Rect| [rect.left(), rect.top(), rect.right(), rect.bottom()];
    let known_hash = last.filter(|last| last.cycle == world.cycle()).map(|last| last.hash.clone());
    let status = Status {
        cycle: world.cycle(),
        hash: known_hash.unwrap_or_else(|| world.hash().to_string()),
        end: player.end(),
        speed: playback.pace.speed.label(),
        selected: selection.id,
        tree: profile.iter().flat_map(|profile| &profile.tree).map(ToString::to_string).collect(),
        canvas: sides(camera.viewport),
        timeline: sides(timeline.track()?),
        minimap: scene.minimap().map(sides),
        graph: graphs.first().map(sides),
        following: scene.is_following(),
        origin: camera.to_screen([0.0, 0.0]).into(),
        points_per_cell: camera.scale,
        look: format!("{look:?}"),
    };
    (last != Some(&status)).then_some(status)
}
