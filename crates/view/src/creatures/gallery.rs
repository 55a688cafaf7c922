//! The commonest bodies alive.

use egui::{Align2, Context, FontId, Grid, Rect, Sense, Stroke, StrokeKind, Ui, Vec2, vec2};
use tidepool_art::Palette;
use tidepool_sim::{Internal, OrganismId, Simulation, creatures::Morph};

use super::portrait;
use crate::{
    moment::{Memo, Moment},
    theme,
};

const COLUMNS: usize = 5;
const ROWS: usize = 3;
const TILE: f32 = 104.0;
const CAPTION: f32 = 18.0;
/// A running world is counted this often, in seconds, so that the tiles can be read and clicked.
const REFRESH: f64 = 1.0;

#[derive(Default)]
pub(super) struct Gallery {
    pub open: bool,
    morphs: Memo<Vec<Morph>>,
}

impl Gallery {
    pub fn show(
        &mut self,
        context: &Context,
        (world, moment): (&Simulation, Moment),
        selected: &mut Option<OrganismId>,
        palette: Palette,
    ) {
        if !self.open {
            return;
        }
        let morphs = &*self.morphs.get(context, (moment, ()), REFRESH, || world.morphs());
        let shown = &morphs[..morphs.len().min(COLUMNS * ROWS)];
        let window = crate::widgets::floating(
            context,
            ("Commonest bodies", egui::Id::new("Commonest bodies")),
            &mut self.open,
        )
        .resizable(false)
        .default_pos([340.0, 90.0]);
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
