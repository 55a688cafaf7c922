//! The right panel: the whole run as graphs, with a cursor on the shown cycle.

mod comparison;
mod figure;
mod lines;
mod muller;
mod plot;

use egui::{Rect, ScrollArea, Ui};
use tidepool_art::Palette;
use tidepool_sim::{Cycle, Internal, Kind, Settings, Species, history::Row};

use crate::{moment::Memo, run::Run};
use figure::Figure;
use plot::Plot;

pub(crate) use comparison::Comparison;
pub(crate) use figure::Rows;
pub(crate) use lines::Lines;
pub(crate) use plot::{AXIS, add_quad, paint_time_axis};

/// About one for every two points of a graph's width.
const MAX_COLUMNS: usize = 128;
/// While the run grows, the graphs are made afresh this often, in seconds.
const REFRESH: f64 = 0.15;
/// Each means a search of all families.
const MOST_MULLER_PLOTS: usize = 8;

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
    /// With the cycle at which they end.
    plots: Memo<(Vec<Plot>, Cycle), Recipe>,
    /// The height of all their titles, axes and legends, as last drawn.
    trimmings: f32,
}

impl Graphs {
    /// Where the first graph was last drawn.
    pub(crate) fn first(&self) -> Option<Rect> {
        self.plots.last()?.0.first()?.rect()
    }

    /// Gives the cycle that the user clicked on, if any.
    pub(crate) fn show(&mut self, ui: &mut Ui, run: Run, palette: Palette) -> Option<Cycle> {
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
            ui.horizontal(|ui| choose_kind(ui, run, &mut self.kind));
        }
        let recipe = (self.page, self.kind, palette);
        let (plots, end) = self.plots.get(ui, (run.moment, recipe), REFRESH, || {
            (figures(run, recipe).into_iter().map(Plot::new).collect(), run.player.end())
        });
        let count = plots.len().max(1) as f32;
        let trimmings = self.trimmings.max(count * (AXIS + 27.0));
        let height = ((ui.available_height() - trimmings) / count).floor().clamp(56.0, 170.0);
        let plots = |ui: &mut Ui| {
            ui.spacing_mut().interact_size.y = 12.0;
            let shown = plots
                .iter_mut()
                .map(|plot| plot.show(ui, height, [run.player.world().cycle(), *end], palette));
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
}

fn figures(run: Run, (page, kind, palette): Recipe) -> Vec<Figure> {
    const LEAST_IN_OVERVIEW: usize = 4;
    let rows = Rows { columns: &run.columns(MAX_COLUMNS), shown: run.shown };
    let details = run.player.world().charts().into_iter().map(|chart| figure::chart(rows, chart, palette));
    match page {
        _ if rows.columns.is_empty() => Vec::new(),
        Page::Overview => {
            let (settings, mut lived) = (run.settings(), run.species());
            let together = lived.iter().any(|species| species.is_added());
            let mut figures =
                Vec::from_iter(together.then(|| figure::species(rows, &lived, settings, palette)));
            figures.extend(figure::strains(rows, palette));
            if lived.len() > MOST_MULLER_PLOTS {
                lived.sort_by_cached_key(|&it| std::cmp::Reverse(height_of(rows.columns, it, settings)));
                lived.truncate(MOST_MULLER_PLOTS);
                lived.sort();
            }
            let muller =
                |it| muller::figure(rows.columns, run.chronicle.genealogy(), (it, settings), palette);
            figures.extend(lived.into_iter().map(muller).chain(figure::heat_maps(rows.columns)));
            figures.extend(details.take(LEAST_IN_OVERVIEW.saturating_sub(figures.len())));
            figures
        }
        Page::Traits => kind.into_iter().flat_map(|kind| figure::traits(rows, kind, palette)).collect(),
        Page::Details => details.collect(),
    }
}

/// The population that the top of a graph stands for. A great crowd of founders that soon dies is
/// cut off, or it would flatten the rest of the run.
pub(crate) fn height_of(columns: &[&Row], species: Species, settings: &Settings) -> u64 {
    let most =
        |from: usize| columns[from..].iter().map(|row| row.members(species, settings)).max().unwrap_or(0);
    let later = most(columns.len() / 16);
    if later > 0 { most(0).min(later + later / 4) } else { most(0).max(1) }
}

/// A button for each kind that has lived.
fn choose_kind(ui: &mut Ui, run: Run, chosen: &mut Option<Kind>) {
    let kinds: Vec<Kind> = run.kinds().collect();
    *chosen = chosen.filter(|kind| kinds.contains(kind)).or(kinds.first().copied());
    ui.spacing_mut().item_spacing.x = 2.0;
    kinds.into_iter().for_each(|kind| drop(ui.selectable_value(chosen, Some(kind), kind.plural())));
}
