//! What the interface does by itself or on a key, apart from drawing.

use egui::Context;
use tidepool_replay::Event;

use super::Interface;
use crate::{input::Command, panels::Side, stage::Stage};

impl Interface {
    pub(crate) fn attend(&mut self, context: &Context, stage: &mut Stage) {
        self.stored_look.attend(context, stage.look, &**stage.host);
        if !std::mem::replace(&mut self.suited, true) {
            stage.look.suit(stage.player.world().settings());
        }
        if self.sandbox.attend(context, stage) {
            self.forget_the_past();
        }
    }

    pub(crate) fn obey(&mut self, context: &Context, stage: &mut Stage, command: Command) {
        let look = &mut *stage.look;
        match command {
            Command::Inspector => self.panels.toggle(Side::Inspector),
            Command::Graphs => self.panels.toggle(Side::Graphs),
            Command::FamilyTree => self.family_tree.open ^= true,
            Command::Events => self.events_open ^= true,
            Command::Guide => self.guide.open ^= true,
            Command::Clip => self.clip.open ^= true,
            Command::Colouring { backward } => look.next_colouring(backward, stage.player.world().settings()),
            Command::Theme => look.style.palette.light ^= true,
            Command::Minimap => look.no_minimap ^= true,
            Command::Screenshot => save_screenshot(context, stage),
            Command::Sheet => self.sheet_open ^= true,
            _ => {}
        }
    }

    /// Measures what this frame shows, and pauses on an event that play has just passed, if that is wanted.
    pub(crate) fn keep_up(&mut self, context: &Context, stage: &mut Stage) {
        if self.revision != Some(stage.player.revision()) {
            self.forget_the_past();
            self.revision = Some(stage.player.revision());
        }
        let (playing, seeking) = (stage.playback.pace.is_playing(), stage.player.seeking().is_some());
        self.measurements.keep_up(context, stage.player, playing);
        stage.moment = self.measurements.moment();
        let (now, played) = (stage.moment.cycle, stage.playback.played.0);
        let this_frame = (!seeking).then_some((stage.moment, played));
        let Some((then, played_then)) = std::mem::replace(&mut self.last_frame, this_frame) else { return };
        let was_played_through = playing && !seeking && now.since(then.cycle) <= played - played_then;
        // On new ground, an event can come to light only after its cycle.
        let is_passed = |(it, _): &(Event, String)| {
            (then.cycle < it.cycle && it.cycle <= now) || (then.end < it.noticed && then.cycle < now)
        };
        if stage.look.pause_on_events
            && was_played_through
            && let Some((event, text)) =
                self.measurements.of(stage.player).events().into_iter().find(is_passed)
        {
            stage.playback.go_to(stage.player, event.cycle);
            stage.notes.add_for_the_pause(format!("paused at cycle {}. {text}", event.cycle));
        }
    }

    /// Whether something in this frame has left what it drew behind.
    pub(super) fn moment_has_passed(&self, Stage { player, playback, moment, .. }: &Stage) -> bool {
        let moving = playback.pace.is_playing() || player.seeking().is_some();
        (player.world().cycle(), moving) != (moment.cycle, moment.moving)
    }
}

fn save_screenshot(context: &Context, stage: &mut Stage) {
    let (world, mut png) = (stage.player.world(), Vec::new());
    let Some(view) = stage.scene.view(context.pixels_per_point()) else { return };
    stage.notes.add(match view.render(world, stage.look.style).write_png(&mut png) {
        Ok(()) => stage.host.save_bytes(&format!("seed-{}-cycle-{}.png", world.seed(), world.cycle()), &png),
        Err(error) => format!("cannot make a screenshot: {error}"),
    });
}
