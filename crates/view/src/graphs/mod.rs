//! The right panel: the whole run as graphs, with a cursor on the shown cycle.

mod comparison;
mod figure;
mod lines;
mod muller;
mod plot;

use egui::{Rect, ScrollArea, Ui};
use tidepool_art::Palette;
use tidepool_replay::Player;
use tidepool_sim::{Cycle, Kind, history::Row};

use crate::chronicle::Chronicle;
pub(crate) use comparison::Comparison;
use figure::Figure;
pub(crate) use lines::Lines;
use plot::Plot;
pub(crate) use plot::{AXIS, add_quad, paint_time_axis};

/// About one for every two points of a graph's width.
const MAX_COLUMNS: usize = 128;
/// While the run grows, the graphs are made afresh this often, in seconds.
const REFRESH: f64 = 0.15;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Page {
    #[default]
    Overview,
    Traits,
    Details,
}

/// All that the plots are made from, but for the rows.
type Recipe = (Page, Option<Kind>, Palette);

#[derive(Default)]
pub(crate) struct Graphs {
    page: Page,
    kind: Option<Kind>,
    plots: Vec<Plot>,
    /// The height of all their titles, axes and legends, as last drawn.
    trimmings: f32,
    /// With the last row that had been read, the end of the run, and the time.
    made: Option<(Recipe, Option<Cycle>, Cycle, f64)>,
}

impl Graphs {
    pub(crate) fn forget_the_past(&mut self) {
        self.made = None;
    }

    /// Where the first graph was last drawn.
    pub(crate) fn first(&self) -> Option<Rect> {
        self.plots.first()?.rect()
    }

    /// Gives the cycle that the user clicked on, if any.
    pub(crate) fn show(
        &mut self,
        ui: &mut Ui,
        player: &Player,
        chronicle: &Chronicle,
        palette: Palette,
    ) -> Option<Cycle> {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            ui.selectable_value(&mut self.page, Page::Overview, "Overview")
                .on_hover_text("Families and the water");
            ui.selectable_value(&mut self.page, Page::Traits, "Traits")
                .on_hover_text("How each trait evolves");
            ui.selectable_value(&mut self.page, Page::Details, "Details")
                .on_hover_text("Diets, bodies, births and plants");
        });
        if self.page == Page::Traits {
            ui.horizontal(|ui| choose_kind(ui, player.history().rows(), &mut self.kind));
        }
        let end = self.refresh(ui, player, chronicle, palette);
        let count = self.plots.len().max(1) as f32;
        let trimmings = self.trimmings.max(count * (AXIS + 27.0));
        let height = ((ui.available_height() - trimmings) / count).floor().clamp(56.0, 170.0);
        let plots = |ui: &mut Ui| {
            ui.spacing_mut().interact_size.y = 12.0;
            let shown = self
                .plots
                .iter_mut()
                .map(|plot| plot.show(ui, height, [player.world().cycle(), end], palette));
            shown.fold(None, Option::or)
        };
        let shown = ScrollArea::vertical().id_salt(self.page as u8).auto_shrink(false).show(ui, plots);
        let measured = (shown.content_size.y - count * height).ceil();
        if (measured - self.trimmings).abs() > 1.0 {
            self.trimmings = measured;
            ui.request_repaint();
        }
        shown.inner
    }

    /// Gives the cycle at which the plots end.
    fn refresh(&mut self, ui: &Ui, player: &Player, chronicle: &Chronicle, palette: Palette) -> Cycle {
        let (recipe, now) = ((self.page, self.kind, palette), ui.input(|input| input.time));
        if let Some((_, read_to, end, then)) = self.made.filter(|made| made.0 == recipe) {
            if (read_to, end) == (chronicle.read_to(), player.end()) {
                return end;
            } else if now - then < REFRESH {
                ui.request_repaint_after_secs(REFRESH as f32);
                return end;
            }
        }
        self.made = Some((recipe, chronicle.read_to(), player.end(), now));
        self.plots = self.figures(player, chronicle, palette).into_iter().map(Plot::new).collect();
        player.end()
    }

    fn figures(&self, player: &Player, chronicle: &Chronicle, palette: Palette) -> Vec<Figure> {
        const LEAST_IN_OVERVIEW: usize = 4;
        let columns = &tidepool_art::columns(player.history().rows(), MAX_COLUMNS);
        let details = player.world().charts().into_iter().map(|chart| figure::chart(columns, chart, palette));
        match self.page {
            _ if columns.is_empty() => Vec::new(),
            Page::Overview => {
                let muller = |kind| muller::figure(columns, &chronicle.genealogy, kind, palette);
                let mut figures: Vec<Figure> =
                    kinds(player.history().rows()).map(muller).chain(figure::heat_maps(columns)).collect();
                figures.extend(details.take(LEAST_IN_OVERVIEW.saturating_sub(figures.len())));
                figures
            }
            Page::Traits => {
                self.kind.into_iter().flat_map(|kind| figure::traits(columns, kind, palette)).collect()
            }
            Page::Details => details.collect(),
        }
    }
}

/// The population that the top of a graph stands for. A great crowd of founders that soon dies is
/// cut off, or it would flatten the rest of the run.
pub(crate) fn height_of(columns: &[&Row], kind: Kind) -> u64 {
    let most = |from: usize| columns[from..].iter().map(|row| row.population.of(kind)).max().unwrap_or(0);
    let later = most(columns.len() / 16);
    if later > 0 { most(0).min(later + later / 4) } else { most(0).max(1) }
}

/// Those that have ever lived.
pub(crate) fn kinds(rows: &[Row]) -> impl Iterator<Item = Kind> {
    Kind::ALL.iter().copied().filter(|&kind| rows.iter().any(|row| row.population.of(kind) > 0))
}

/// A button for each kind that has lived. Gives the chosen one.
pub(crate) fn choose_kind(ui: &mut Ui, rows: &[Row], chosen: &mut Option<Kind>) -> Option<Kind> {
    let kinds: Vec<Kind> = kinds(rows).collect();
    *chosen = chosen.filter(|kind| kinds.contains(kind)).or(kinds.first().copied());
    ui.spacing_mut().item_spacing.x = 2.0;
    kinds.into_iter().for_each(|kind| drop(ui.selectable_value(chosen, Some(kind), kind.plural())));
    *chosen
}
