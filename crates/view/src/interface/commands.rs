//! What the interface does by itself or on a key, apart from drawing.

use egui::Context;
use tidepool_sim::Cycle;

use super::{Interface, Stage};
use crate::{keys::Command, panels::Side};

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
            Command::Colouring { backward } => self.look.next_colouring(backward),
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

    /// Reads the new rows of history, and pauses on an event that play has just passed, if that is wanted.
    pub(super) fn keep_up(&mut self, context: &Context, stage: &mut Stage) {
        if self.revision != Some(stage.player.revision()) {
            self.forget_the_past();
            self.revision = Some(stage.player.revision());
            self.chronicle.check_against(stage.player.history().rows());
        }
        if !self.chronicle.read(stage.player.history().rows()) {
            context.request_repaint();
        }
        let is_playing = stage.playback.pace.is_playing() && stage.player.seeking().is_none();
        let (now, played) = (stage.player.world().cycle(), stage.playback.played.0);
        let Some((then, played_then)) = std::mem::replace(
            &mut self.last_frame,
            (stage.player.seeking().is_none()).then_some((now, played)),
        ) else {
            return;
        };
        let was_played_through = now.since(then) <= played - played_then;
        if self.look.pause_on_events
            && is_playing
            && was_played_through
            && let Some(event) = self.chronicle.events().iter().find(|it| then < it.cycle && it.cycle <= now)
        {
            stage.playback.go_to(stage.player, event.cycle);
            stage.notes.add(format!("paused at cycle {}. {}", event.cycle, event.text));
        }
    }
}
