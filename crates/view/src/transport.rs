//! The buttons that play, pause and step the run.

use egui::{Align, Button, Color32, Layout, Ui, vec2};
use tidepool_replay::Player;
use tidepool_sim::Cycle;

use crate::{pace::Speed, playback::Playback, theme};

pub(crate) fn show(ui: &mut Ui, player: &mut Player, playback: &mut Playback, cycles_per_second: f64) {
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        let mut pressed = |label: &str, width: f32, hint: &str| {
            ui.add(Button::new(label).min_size(vec2(width, 24.0))).on_hover_text(hint).clicked()
        };
        if pressed("⏮", 30.0, "Go to the start (Home)") {
            playback.go_to(player, Cycle(0));
        }
        if pressed("−1", 30.0, "Step back one cycle (Left)") {
            playback.step_by(player, -1);
        }
        if pressed(
            if playback.pace.is_playing() { "⏸ Pause" } else { "▶ Play" },
            76.0,
            "Pause or play (Space)",
        ) {
            playback.toggle();
        }
        if pressed("+1", 30.0, "Step forward one cycle (Right)") {
            playback.step_by(player, 1);
        }
        if pressed("⏭", 30.0, "Go to the end, and back to the present of a live run (End)") {
            playback.go_to_the_present(player);
        }

        ui.add_space(10.0);
        ui.spacing_mut().item_spacing.x = 0.0;
        for speed in Speed::all() {
            let hint = speed
                .rate()
                .map_or("As fast as this machine can go".into(), |rate| format!("{rate} cycles a second"));
            ui.selectable_value(&mut playback.pace.speed, speed, speed.label()).on_hover_text(hint);
        }
        ui.spacing_mut().item_spacing.x = 10.0;
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let (colour, mode) = mode(ui, player);
            ui.colored_label(colour, mode);
            ui.strong(format!("Cycle {}", theme::count(player.world().cycle().0)));
            if playback.pace.is_playing() && cycles_per_second >= 10.0 {
                ui.weak(format!("{} cycles/s", theme::count(cycles_per_second.round() as u64)));
            }
        });
    });
}

/// Where in time the shown world is.
fn mode(ui: &Ui, player: &Player) -> (Color32, String) {
    let cycle = player.world().cycle();
    match (player.seeking(), player.recorded_end()) {
        (Some(target), _) => (theme::of(ui).warning, format!("Seeking {}…", theme::count(target.0))),
        (_, Some(end)) if cycle > end => (theme::of(ui).warning, "Past the end of the recording".into()),
        (_, Some(end)) => (theme::of(ui).accent, format!("Replay of {} cycles", theme::count(end.0))),
        _ if cycle < player.end() => {
            (theme::of(ui).warning, format!("{} behind the present", theme::count(player.end().since(cycle))))
        }
        _ if player.is_recording() => (theme::of(ui).accent, "Live, recording".into()),
        _ => (theme::of(ui).accent, "Live".into()),
    }
}
