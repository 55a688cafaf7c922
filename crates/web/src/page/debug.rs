//! With `debug`, tells a program that drives the page which run it shows.

use base64::{Engine, engine::general_purpose::STANDARD};
use serde_json::json;
use tidepool_replay::Timeline;
use tidepool_sim::{Cycle, edit::Script};
use tidepool_view::{Game, Playback};

use super::{address, dom};

pub struct Debug {
    is_on: bool,
    told: Option<(u64, u64, Cycle)>,
}

impl Debug {
    pub fn new() -> Self {
        Self { is_on: address::asks_to_debug(), told: None }
    }

    /// Call it after every frame.
    pub fn attend(&mut self, game: &mut Game, playback: &Playback) {
        let (run, is_moving, player) = (game.runs(), playback.is_moving(game.player()), game.player());
        let (cycle, seed) = (player.world().cycle(), player.world().seed().to_string());
        let moment = Some((run, player.revision(), cycle));
        if !self.is_on || is_moving || std::mem::replace(&mut self.told, moment) == moment {
            return;
        }
        let timelines = Vec::from_iter(player.timelines().iter().chain(player.set_aside()).map(describe));
        let name = player.timeline().name();
        dom::publish("shown", &json!({ "seed": seed, "cycle": cycle, "name": name, "timelines": timelines }));
    }
}

fn describe(timeline: &Timeline) -> serde_json::Value {
    let edits = timeline.script().interventions().chunks(1).map(|edit| STANDARD.encode(Script::encode(edit)));
    json!({ "name": timeline.name(), "end": timeline.end(), "edits": Vec::from_iter(edits) })
}
