//! The commonest bodies alive.

use egui::{Align2, Context, FontId, Grid, Rect, Sense, Stroke, StrokeKind, Ui, Vec2, Window, vec2};
use tidepool_art::Palette;
use tidepool_sim::{Cycle, OrganismId, Simulation, creatures::Morph};

use super::portrait;
use crate::theme;

const COLUMNS: usize = 5;
const ROWS: usize = 3;
const TILE: f32 = 104.0;
const CAPTION: f32 = 18.0;
/// A running world is counted this often, in seconds, so that the tiles can be read and clicked.
const REFRESH: f64 = 1.0;

#[derive(Default)]
pub(super) struct Gallery {
    pub open: bool,
    /// The cycle and the time of the last count.
    counted: Option<(Cycle, f64)>,
    morphs: Vec<Morph>,
}

impl Gallery {
    fn refresh(&mut self, world: &Simulation, now: f64) {
        if self.counted.is_none_or(|(cycle, then)| cycle != world.cycle() && now - then >= REFRESH) {
            (self.counted, self.morphs) = (Some((world.cycle(), now)), world.morphs());
        }
    }

    pub fn show(
        &mut self,
        context: &Context,
        world: &Simulation,
        selected: &mut Option<OrganismId>,
        palette: Palette,
    ) {
        if !self.open {
            return;
        }
        self.refresh(world, context.input(|input| input.time));
        if self.counted.is_some_and(|(cycle, _)| cycle != world.cycle()) {
            // A paused window would otherwise sleep on the old count.
            context.request_repaint();
        }
        let (morphs, shown) = (&self.morphs, &self.morphs[..self.morphs.len().min(COLUMNS * ROWS)]);
        let window =
            Window::new("Commonest bodies").open(&mut self.open).resizable(false).default_pos([340.0, 90.0]);
        window.show(context, |ui| {
            let living: u64 = morphs.iter().map(|morph| u64::from(morph.living)).sum();
            ui.weak(match living {
                0 => "No Creature is alive.".into(),
                _ => format!(
                    "{} shapes among {} Creatures. Click one to select its youngest.",
                    morphs.len(),
                    theme::count(living)
                ),
            });
            Grid::new("morphs").spacing([6.0, 6.0]).show(ui, |ui| {
                for row in shown.chunks(COLUMNS) {
                    for morph in row {
                        show_tile(ui, morph, selected, palette);
                    }
                    ui.end_row();
                }
            });
        });
    }
}

fn show_tile(ui: &mut Ui, morph: &Morph, selected: &mut Option<OrganismId>, palette: Palette) {
    let (rect, response) = ui.allocate_exact_size(vec2(TILE, TILE + CAPTION), Sense::CLICK);
    ui.painter().rect_filled(rect, 4.0, theme::of(ui).well);
    if response.hovered() || *selected == Some(morph.example) {
        ui.painter().rect_stroke(rect, 4.0, Stroke::new(1.5, theme::of(ui).accent), StrokeKind::Inside);
    }
    let picture = Rect::from_min_size(rect.min, Vec2::splat(TILE));
    portrait::paint_plan(ui, &morph.plan, palette.organism(morph.colour), 2.5, picture);
    let caption = format!("{} alive, {} parts", morph.living, morph.plan.parts().len());
    ui.painter().text(
        rect.center_bottom() - vec2(0.0, 4.0),
        Align2::CENTER_BOTTOM,
        caption,
        FontId::proportional(11.5),
        theme::of(ui).faint,
    );
    if response.clicked() {
        *selected = Some(morph.example);
    }
}

#[cfg(test)]
mod tests {
    use tidepool_sim::Settings;

    use super::*;

    #[test]
    fn a_running_world_is_counted_once_a_second() {
        let mut settings = Settings::default();
        settings.creatures.founders = 5;
        let (mut world, mut gallery) = (Simulation::new(&settings, 1).unwrap(), Gallery::default());
        gallery.refresh(&world, 0.0);
        assert_eq!(gallery.morphs.iter().map(|morph| morph.living).sum::<u32>(), 5);
        world.run_to(Cycle(3_500));
        gallery.refresh(&world, 0.5);
        assert!(!gallery.morphs.is_empty());
        gallery.refresh(&world, 1.0);
        assert!(gallery.morphs.is_empty(), "all have starved");
    }
}
