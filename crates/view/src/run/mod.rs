//! The run as graphs, trees and lists read it: its history, with the shown and the last cycle measured.

mod species_log;

use egui::Context;
use tidepool_replay::{Chronicle, Event, Happening, Player};
use tidepool_sim::{Cycle, Kind, Settings, Simulation, Species, history::Row};

use crate::{
    moment::Moment,
    rerun::{self, Rerun},
    theme,
};
use species_log::SpeciesLog;

#[derive(Clone, Copy)]
pub(crate) struct Run<'a> {
    pub(crate) player: &'a Player,
    pub(crate) moment: Moment,
    pub(crate) chronicle: &'a Chronicle,
    /// Nothing while the world moves.
    pub(crate) shown: Option<&'a Row>,
    /// Nothing while the run grows.
    last: Option<&'a Row>,
    species_log: &'a SpeciesLog,
}

impl<'a> Run<'a> {
    /// About `most` rows from `first` to `last`, with one on each side. The run's last cycle is a row.
    pub(crate) fn columns_between(&self, [first, last]: [Cycle; 2], most: usize) -> Vec<&'a Row> {
        let rows = self.player.history().rows();
        let from = rows.partition_point(|row| row.cycle <= first).saturating_sub(1);
        let to = (rows.partition_point(|row| row.cycle < last) + 1).clamp(from, rows.len());
        let mut columns = tidepool_art::columns(&rows[from..to], most);
        if let Some(end) = self.last.filter(|_| to == rows.len()) {
            columns.pop_if(|row| row.cycle == end.cycle);
            columns.push(end);
        }
        columns
    }

    pub(crate) fn columns(&self, most: usize) -> Vec<&'a Row> {
        self.columns_between([Cycle(0), Cycle::LIMIT], most)
    }

    /// The last cycle that the chronicle knows all about.
    pub(crate) fn measured_to(&self) -> Cycle {
        self.last.or(self.player.history().rows().last()).map_or(Cycle(0), |row| row.cycle)
    }

    /// Those that have ever lived.
    pub(crate) fn kinds(&self) -> impl Iterator<Item = Kind> + use<'a> {
        self.chronicle.genealogy().kinds()
    }

    pub(crate) fn settings(&self) -> &'a Settings {
        self.player.world().settings()
    }

    /// Those that have ever lived.
    pub(crate) fn species(&self) -> Vec<Species> {
        let table = &self.settings().species;
        let has_lived = |&species: &Species| match table.shares_kind(species) {
            true => self.species_log.has_lived(species),
            false => self.kinds().any(|kind| kind == species.kind()),
        };
        table.all().filter(has_lived).collect()
    }

    /// Those of kinds and of species in order of cycle, each in words.
    pub(crate) fn events(&self) -> Vec<(Event, String)> {
        let table = &self.settings().species;
        let of_kinds = self.chronicle.events().iter().map(|event| {
            let all = if table.shares_kind(event.kind.into()) { " of all species" } else { "" };
            (*event, event_text(event, &format!("{}{all}", event.kind.plural())))
        });
        let of_species = self.species_log.extinctions().iter();
        let of_species =
            of_species.map(|(event, species)| (*event, event_text(event, table.label(*species))));
        let mut events = Vec::from_iter(of_species.chain(of_kinds));
        events.sort_by_key(|(event, _)| event.cycle);
        events
    }
}

/// The end of the run and of its history, and whether the edits that wait there are shown.
type Ending = (Cycle, Option<Cycle>, bool);

/// What a [`Run`] needs beyond the player. It is good for one revision of that.
#[derive(Default)]
pub(crate) struct Measurements {
    moment: Moment,
    shown: Option<Row>,
    last: Option<(Ending, Row, Chronicle)>,
    rerun: Rerun,
    species_log: SpeciesLog,
}

impl Measurements {
    /// Call it when the run's past has changed, or it is another run.
    pub(crate) fn forget(&mut self) {
        *self =
            Self { moment: Moment { revision: self.moment.revision + 1, ..self.moment }, ..Self::default() };
    }

    pub(crate) fn moment(&self) -> Moment {
        self.moment
    }

    /// Starts a frame.
    pub(crate) fn keep_up(&mut self, context: &Context, player: &mut Player, playing: bool) {
        let (cycle, end, moving) =
            (player.world().cycle(), player.end(), playing || player.seeking().is_some());
        self.shown.take_if(|row| moving || row.cycle != cycle);
        if !moving {
            self.shown.get_or_insert_with(|| player.world().measure());
        }
        let ending = (end, player.history().reach(), shows_waiting_edits(player));
        if self.last.take_if(|(measured, ..)| *measured != ending).is_some() {
            self.species_log = SpeciesLog::default();
        }
        if self.last.is_none() && !(playing && cycle == end) && player.seeking().is_none() {
            let close = |player: &Player, world: &Simulation, row: Row| {
                let (chronicle, rows) = (player.history().chronicle(), player.history().rows());
                // A recording of other rules that was cut short has rows beyond its last snapshot.
                match rows.last().filter(|last| last.cycle > row.cycle) {
                    Some(last) => (ending, last.clone(), chronicle.clone()),
                    None => (ending, row.clone(), chronicle.closed_on(world, &row)),
                }
            };
            self.last = match (&self.shown, player.latest_world()) {
                (Some(row), _) if cycle == end => Some(close(player, player.world(), row.clone())),
                (_, present) if present.cycle() == end => Some(close(player, present, present.measure())),
                _ => {
                    context.request_repaint();
                    let world = self.rerun.reach(player, end, rerun::budget(context, moving));
                    world.map(|world| close(player, &world, world.measure()))
                }
            };
        }
        self.moment = Moment { cycle, end, moving, closed: self.last.is_some(), ..self.moment };
        let (history, last) = (player.history(), self.last.as_ref());
        let chronicle = last.map_or(history.chronicle(), |(.., chronicle)| chronicle);
        self.species_log.keep_up(
            history.rows(),
            last.map(|(_, row, _)| row),
            chronicle,
            player.world().settings(),
        );
    }

    pub(crate) fn of<'a>(&'a self, player: &'a Player) -> Run<'a> {
        let last = self.last.as_ref();
        Run {
            player,
            moment: self.moment,
            chronicle: last.map_or(player.history().chronicle(), |(.., chronicle)| chronicle),
            shown: self.shown.as_ref(),
            last: last.map(|(_, row, _)| row),
            species_log: &self.species_log,
        }
    }
}

/// Whether the shown world has edits that apply only in the next cycle.
pub(crate) fn shows_waiting_edits(player: &Player) -> bool {
    player.world().cycle() == player.end() && !player.script().at(player.end().plus(1)).is_empty()
}

/// `name` says whom it befell.
fn event_text(event: &Event, name: &str) -> String {
    match event.what {
        Happening::Crash { from, to } => {
            format!("The {name} crash from {} to {}", theme::count(from), theme::count(to))
        }
        Happening::Record(most) => format!("The {name} have peaked at a record {}", theme::count(most)),
        Happening::Sweep { family, percent } => {
            format!("Family #{family} sweeps: it is {percent}% of the {name}")
        }
        Happening::FamilyExtinction(id) => format!("Family #{id}, which once led the {name}, has died out"),
        Happening::Extinction => format!("The {name} have died out"),
    }
}
