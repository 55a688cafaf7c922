//! What the interface does by itself or on a key, apart from drawing.

use egui::Context;
use tidepool_replay::Event;
use tidepool_sim::Cycle;

use super::Interface;
use crate::{keys::Command, panels::Side, stage::Stage};

impl Interface {
    pub(super) fn obey(&mut self, context: &Context, stage: &mut Stage, command: Command) {
        let Stage { player, playback, .. } = stage;
        match command {
            Command::PlayOrPause => playback.toggle(),
            Command::Step(cycles) => playback.step_by(player, cycles),
            Command::Speed(steps) => playback.pace.speed = playback.pace.speed.shifted(steps),
            Command::Start => playback.go_to(player, Cycle(0)),
            Command::Present => playback.go_to_the_present(player),
            Command::Fit => self.scene.show_everything(),
            Command::GoClose => self.scene.go_close_to(playback.selected),
            Command::Follow => self.scene.toggle_following(playback.selected),
            // Esc closes what is on top first.
            Command::Deselect if self.sheet_open || egui::Popup::is_any_open(context) => {}
            Command::Deselect => playback.selected = None,
            Command::Inspector => self.panels.toggle(Side::Inspector),
            Command::Graphs => self.panels.toggle(Side::Graphs),
            Command::FamilyTree => self.family_tree.open ^= true,
            Command::Events => self.events_open ^= true,
            Command::Colouring { backward } => self.look.next_colouring(backward, player.world().settings()),
            Command::Theme => self.look.style.palette.light ^= true,
            Command::Minimap => self.look.no_minimap ^= true,
            Command::Screenshot => self.save_screenshot(context, stage),
            Command::Sheet => self.sheet_open ^= true,
        }
    }

    fn save_screenshot(&self, context: &Context, stage: &mut Stage) {
        let (world, mut png) = (stage.player.world(), Vec::new());
        let Some(picture) = self.scene.screenshot(world, self.look.style, context.pixels_per_point()) else {
            return;
        };
        stage.notes.add(match picture.write_png(&mut png) {
            Ok(()) => {
                stage.host.save_bytes(&format!("seed-{}-cycle-{}.png", world.seed(), world.cycle()), &png)
            }
            Err(error) => format!("cannot make a screenshot: {error}"),
        });
    }

    /// Measures what this frame shows, and pauses on an event that play has just passed, if that is wanted.
    pub(super) fn keep_up(&mut self, context: &Context, stage: &mut Stage) {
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
        if self.look.pause_on_events
            && was_played_through
            && let Some((event, text)) =
                self.measurements.of(stage.player).events().into_iter().find(is_passed)
        {
            stage.playback.go_to(stage.player, event.cycle);
            stage.notes.add(format!("paused at cycle {}. {text}", event.cycle));
        }
    }

    /// Whether something in this frame has left what it drew behind.
    pub(super) fn moment_has_passed(&self, Stage { player, playback, moment, .. }: &Stage) -> bool {
        let moving = playback.pace.is_playing() || player.seeking().is_some();
        (player.world().cycle(), moving) != (moment.cycle, moment.moving)
    }
}
