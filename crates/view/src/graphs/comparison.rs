//! The graphs of all timelines on shared axes, from the cycle where they part.

use egui::{Color32, ScrollArea, Ui};
use tidepool_art::Palette;
use tidepool_replay::{Player, Timeline};
use tidepool_sim::{Cycle, Kind, Settings, history::Row};

use super::{
    MAX_COLUMNS, REFRESH,
    figure::{Figure, Marks, Trace, line_colour, range_of, trait_mean},
    plot::Plot,
};
use crate::{
    moment::{Memo, Moment},
    theme,
    words::in_words,
};

const MEASURES: [(&str, &str); 6] = [
    ("families", "Families"),
    ("food", "Food"),
    ("stuff", "Stuff"),
    ("mean_ph", "Mean pH"),
    ("mean_size", "Mean size"),
    ("mean_tree_size", "Mean tree size"),
];

/// The page, the palette, and each timeline's name.
type Recipe = (Option<Kind>, Palette, Vec<String>);

#[derive(Default)]
pub(crate) struct Comparison {
    /// Whose traits are shown. Nothing for the overview.
    page: Option<Kind>,
    plots: Memo<Vec<Plot>, Recipe>,
}

impl Comparison {
    /// Of the timeline at this place in the player's list.
    pub(crate) fn colour(at: usize, palette: Palette) -> Color32 {
        line_colour(palette.distinct(at), palette)
    }

    /// Gives the cycle that the user clicked on, if any.
    pub(crate) fn show(
        &mut self,
        ui: &mut Ui,
        (player, moment): (&Player, Moment),
        palette: Palette,
    ) -> Option<Cycle> {
        let timelines = player.timelines();
        ui.horizontal_wrapped(|ui| {
            ui.selectable_value(&mut self.page, None, "Overview");
            for kind in lived(timelines) {
                ui.selectable_value(&mut self.page, Some(kind), format!("Traits of {}", kind.plural()));
            }
        });
        let recipe = (self.page, palette, timelines.iter().map(|it| it.name().into()).collect());
        let plots = self.plots.get(ui, (moment, recipe), REFRESH, || {
            figures(timelines, self.page, player.world().settings(), palette)
                .into_iter()
                .map(Plot::new)
                .collect()
        });
        let captioned = plots.first().map(|plot| theme::count(plot.nearest_row(player.world().cycle()).0));
        let captioned =
            captioned.map(|cycle| format!(" The figures are of cycle {cycle}.")).unwrap_or_default();
        ui.weak(format!("They part after cycle {}.{captioned}", theme::count(parting(timelines).0)));
        let span = [player.world().cycle(), timelines.iter().map(Timeline::end).max().unwrap_or_default()];
        let plots = |ui: &mut Ui| {
            let (across, mut clicked) = (if ui.available_width() < 440.0 { 1 } else { 2 }, None);
            for row in plots.chunks_mut(across) {
                ui.columns(across, |uis| {
                    for (plot, ui) in row.iter_mut().zip(uis) {
                        ui.spacing_mut().interact_size.y = 12.0;
                        clicked = clicked.or(plot.show(ui, 84.0, span, palette));
                    }
                });
            }
            clicked
        };
        ScrollArea::vertical().id_salt("comparison").auto_shrink(false).show(ui, plots).inner
    }
}

fn lived(timelines: &[Timeline]) -> impl Iterator<Item = Kind> {
    let all: Vec<Kind> =
        timelines.iter().flat_map(|it| it.history().chronicle().genealogy().kinds()).collect();
    Kind::ALL.iter().copied().filter(move |kind| all.contains(kind))
}

/// The last cycle that all have in common.
fn parting(timelines: &[Timeline]) -> Cycle {
    timelines.iter().map(|timeline| timeline.parts_from(&timelines[0])).min().unwrap_or_default()
}

/// The last of `rows` at or before `cycle`, and the rest.
fn from(rows: &[Row], cycle: Cycle) -> &[Row] {
    &rows[rows.partition_point(|row| row.cycle <= cycle).saturating_sub(1)..]
}

fn figures(timelines: &[Timeline], page: Option<Kind>, settings: &Settings, palette: Palette) -> Vec<Figure> {
    let Some(longest) = timelines.iter().max_by_key(|timeline| timeline.end()) else { return Vec::new() };
    let columns = tidepool_art::columns(from(longest.history().rows(), parting(timelines)), MAX_COLUMNS);
    let figure = |title: String, value: &dyn Fn(&Row) -> f64| {
        let trace = |(at, timeline): (usize, &Timeline)| {
            let row = |column: &&Row| {
                from(timeline.history().rows(), column.cycle)
                    .first()
                    .filter(|_| column.cycle <= timeline.end())
            };
            let values = columns.iter().map(|column| row(column).map_or(f64::NAN, value)).collect();
            Trace {
                label: format!("{}:", timeline.name()),
                colour: Comparison::colour(at, palette),
                values,
                shown: None,
            }
        };
        let traces: Vec<Trace> = timelines.iter().enumerate().map(trace).collect();
        let shows = traces.iter().flat_map(|trace| &trace.values).any(|value| value.abs() > 0.0);
        let range = range_of(&traces, page.is_none() && !title.starts_with("Mean"));
        shows.then(|| Figure::new(title, "Click to go to that cycle.", &columns, range, Marks::Lines(traces)))
    };
    let Some(kind) = page else {
        let living = (settings.species.all())
            .map(|it| figure(settings.species.label(it).into(), &|row| row.members(it, settings) as f64));
        let measures = MEASURES
            .iter()
            .map(|&(name, title)| figure(title.into(), &|row| row.value(name).unwrap_or(f64::NAN)));
        return living.chain(measures).flatten().collect();
    };
    kind.trait_names()
        .iter()
        .enumerate()
        .filter_map(|(at, name)| figure(in_words(name), &|row| trait_mean(row, kind, at)))
        .collect()
}

#[cfg(test)]
mod tests {
    use tidepool_sim::edit::{Area, Brush, Edit};

    use super::*;

    #[test]
    fn timelines_are_compared_from_where_they_part_each_to_its_own_end() {
        let mut player = crate::testing::mixed_player(40);
        player.seek(Cycle(20));
        while player.seeking().is_some() {
            player.step();
        }
        player.edit(Edit::paint(Brush::Kill(Some(Kind::Protozoa)), Area::Everywhere)).unwrap();
        (0..10).for_each(|_| player.step());

        let protozoa =
            figures(player.timelines(), None, player.world().settings(), Palette::default()).remove(0);
        let Marks::Lines(traces) = &protozoa.marks else { panic!("it should have lines") };
        let [original, branch] = [&traces[0].values, &traces[1].values];
        assert_eq!(protozoa.cycles, [20.0, 25.0, 30.0, 35.0, 40.0]);
        assert!(original.iter().all(|&alive| alive > 0.0) && branch[3].is_nan());
        assert_eq!(branch[..3], [original[0], 0.0, 0.0]);
    }
}
