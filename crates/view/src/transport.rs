//! The buttons that play, pause and step the run.

use egui::{Align, Button, Color32, ComboBox, Layout, Ui, vec2};
use tidepool_replay::Player;
use tidepool_sim::Cycle;

use crate::{header::width_of, pace::Speed, panels, playback::Playback, theme};

pub(crate) fn show(ui: &mut Ui, player: &mut Player, playback: &mut Playback, cycles_per_second: f64) {
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        show_buttons(ui, player, playback);
        show_speeds(ui, &mut playback.pace.speed);
        ui.spacing_mut().item_spacing.x = 10.0;
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let fits = |ui: &Ui, text: &str| width_of(ui, text) < ui.available_width();
            let ((colour, mode), cycle) = (mode(ui, player), theme::count(player.world().cycle().0));
            let named = format!("Cycle {cycle}");
            if fits(ui, &format!("{named}   {mode}")) {
                ui.colored_label(colour, mode);
            }
            ui.strong(if fits(ui, &named) { named } else { cycle });
            let rate = format!("{} cycles/s", theme::count(cycles_per_second.round() as u64));
            if playback.pace.is_playing() && cycles_per_second >= 10.0 && fits(ui, &rate) {
                ui.weak(rate);
            }
        });
    });
}

fn show_buttons(ui: &mut Ui, player: &mut Player, playback: &mut Playback) {
    let (play, width) = match (playback.pace.is_playing(), panels::is_narrow(ui)) {
        (true, false) => ("⏸ Pause", 76.0),
        (false, false) => ("▶ Play", 76.0),
        (true, true) => ("⏸", 44.0),
        (false, true) => ("▶", 44.0),
    };
    let mut pressed = |label: &str, width: f32, hint: &str| {
        ui.add_sized(vec2(width, 24.0), Button::new(label)).on_hover_text(hint).clicked()
    };
    if pressed("⏮", 30.0, "Go to the start (Home)") {
        playback.go_to(player, Cycle(0));
    }
    if pressed("−1", 30.0, "Step back one cycle (Left)") {
        playback.step_by(player, -1);
    }
    if pressed(play, width, "Pause or play (Space)") {
        playback.toggle();
    }
    if pressed("+1", 30.0, "Step forward one cycle (Right)") {
        playback.step_by(player, 1);
    }
    if pressed("⏭", 30.0, "Go to the end, and back to the present of a live run (End)") {
        playback.go_to_the_present(player);
    }
}

fn show_speeds(ui: &mut Ui, chosen: &mut Speed) {
    let label = chosen.label();
    let mut speeds = |ui: &mut Ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        for speed in Speed::all() {
            let hint = speed
                .rate()
                .map_or("As fast as this machine can go".into(), |rate| format!("{rate} cycles a second"));
            ui.selectable_value(chosen, speed, speed.label()).on_hover_text(hint);
        }
    };
    if panels::is_narrow(ui) {
        ComboBox::from_id_salt("speed").width(56.0).height(400.0).selected_text(label).show_ui(ui, speeds);
    } else {
        ui.add_space(10.0);
        speeds(ui);
    }
}

/// Where in time the shown world is.
fn mode(ui: &Ui, player: &Player) -> (Color32, String) {
    let cycle = player.world().cycle();
    match (player.seeking(), player.recorded_end()) {
        (Some(target), _) => (theme::of(ui).warning, format!("Seeking {}…", theme::count(target.0))),
        _ if player.is_under_other_rules() => (
            theme::of(ui).warning,
            format!("Rules version {}: snapshots only", player.timeline().rules().at(cycle)),
        ),
        (_, Some(end)) if cycle > end => (theme::of(ui).warning, "Past the end of the recording".into()),
        (_, Some(end)) => (theme::of(ui).accent, format!("Replay of {} cycles", theme::count(end.0))),
        _ if cycle < player.end() => {
            (theme::of(ui).warning, format!("{} behind the present", theme::count(player.end().since(cycle))))
        }
        _ if player.is_recording() => (theme::of(ui).accent, "Live, recording".into()),
        _ => (theme::of(ui).accent, "Live".into()),
    }
}
