//! The one slim bar of time: the buttons that play and step, the timeline, the cycle and the speed.

use egui::{Align, Button, Color32, ComboBox, Label, Layout, RichText, Ui, vec2};
use tidepool_replay::Player;
use tidepool_sim::Cycle;

use crate::{
    playback::{Playback, Speed},
    theme,
    widgets::named,
};

const HEIGHT: f32 = 30.0;
/// In a narrower window the timeline has a row to itself.
const ONE_ROW: f32 = 700.0;
const CLOCK_WIDTH: f32 = 176.0;

/// `timeline` fills the room that it is given, and gives the cycle that the user asks for.
pub(crate) fn show(
    ui: &mut Ui,
    player: &mut Player,
    playback: &mut Playback,
    cycles_per_second: f64,
    mut timeline: impl FnMut(&mut Ui, &Player) -> Option<Cycle>,
) {
    let is_one_row = ui.available_width() >= ONE_ROW;
    let mut time = |ui: &mut Ui, player: &mut Player, playback: &mut Playback| {
        show_clock(
            ui,
            player,
            Some(cycles_per_second).filter(|&it| playback.is_playing() && it >= 10.0 && is_one_row),
        );
        ui.add_space(4.0);
        timeline(ui, player).into_iter().for_each(|target| playback.go_to(player, target));
    };
    let row = |ui: &mut Ui, contents: &mut dyn FnMut(&mut Ui)| {
        ui.allocate_ui_with_layout(
            vec2(ui.available_width(), HEIGHT),
            Layout::left_to_right(Align::Center),
            contents,
        );
    };
    if !is_one_row {
        row(ui, &mut |ui| {
            _ = ui.with_layout(Layout::right_to_left(Align::Center), |ui| time(ui, player, playback))
        });
    }
    row(ui, &mut |ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        show_buttons(ui, player, playback, is_one_row);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            show_speeds(ui, &mut playback.pace.speed);
            if is_one_row {
                time(ui, player, playback);
            }
        });
    });
}

/// It keeps its width, or the timeline would shift under the pointer.
fn show_clock(ui: &mut Ui, player: &Player, rate: Option<f64>) {
    let ((colour, mode), size) =
        (mode(ui, player), vec2(CLOCK_WIDTH.min(ui.available_width() * 0.42), HEIGHT));
    ui.allocate_ui_with_layout(size, Layout::top_down(Align::Min), |ui| {
        ui.set_min_size(size);
        (ui.spacing_mut().item_spacing.y, ui.spacing_mut().interact_size.y) = (0.0, 14.0);
        ui.horizontal(|ui| {
            ui.strong(format!("Cycle {}", theme::count(player.world().cycle().0)));
            let rate = rate.map(|it| format!("{}/s", theme::count(it.round() as u64)));
            rate.into_iter().for_each(|it| {
                _ = ui.label(RichText::new(it).small().weak()).on_hover_text("Cycles a second")
            });
        });
        ui.add(Label::new(RichText::new(mode).small().color(colour)).truncate());
    });
}

fn show_buttons(ui: &mut Ui, player: &mut Player, playback: &mut Playback, is_wide: bool) {
    let (sign, word) = if playback.is_playing() { ("⏸", "Pause") } else { ("▶", "Play") };
    let (play, width) = if is_wide { (format!("{sign} {word}"), 72.0) } else { (sign.into(), 48.0) };
    let mut pressed = |label: &str, width: f32, name: &str| {
        named(ui.add_sized(vec2(width, 26.0), Button::new(label)), name).clicked()
    };
    if pressed("⏮", 30.0, "Go to the start (Home)") {
        playback.go_to(player, Cycle(0));
    }
    if pressed("−1", 30.0, "Step back one cycle (Left)") {
        playback.step_by(player, -1);
    }
    if pressed(&play, width, &format!("{word} (Space)")) {
        playback.toggle();
    }
    if pressed("+1", 30.0, "Step forward one cycle (Right)") {
        playback.step_by(player, 1);
    }
    if pressed("⏭", 30.0, "Go to the end, and back to the present of a live run (End)") {
        playback.go_to_the_present(player);
    }
    ui.add_space(4.0);
}

/// From right to left.
fn show_speeds(ui: &mut Ui, chosen: &mut Speed) {
    let is_max = *chosen == Speed::MAX;
    let max = ui.add_sized(vec2(44.0, 26.0), Button::new("Max").selected(is_max));
    if max
        .on_hover_text("Run flat out and draw seldom, to watch evolution. Press it again to slow down.")
        .clicked()
    {
        *chosen = if is_max { Speed::INITIAL } else { Speed::MAX };
    }
    let list = ComboBox::from_id_salt("speed").width(58.0).height(400.0).selected_text(if is_max {
        "…"
    } else {
        chosen.label()
    });
    let list = list.show_ui(ui, |ui| {
        for (speed, rate) in Speed::all().filter_map(|it| Some((it, it.rate()?))) {
            ui.selectable_value(chosen, speed, speed.label())
                .on_hover_text(format!("{rate} cycles a second"));
        }
    });
    named(list.response, &format!("Speed: {} (Down, Up)", chosen.label()));
    ui.add_space(4.0);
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
