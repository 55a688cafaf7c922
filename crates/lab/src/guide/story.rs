//! The few turning points of a run, read from its history.

use tidepool_replay::{Chronicle, Happening};
use tidepool_sim::{Cycle, Settings, history::Row};

use super::family_name;

const MOST: usize = 8;
/// Random founders mostly die at once, which is no turning point.
const SETTLING: Cycle = Cycle(400);

/// The weightiest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Turn {
    FirstSwimmer,
    FirstHunter,
    Extinction,
    Invasion,
    Collapse,
    Takeover,
}

#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TurningPoint {
    pub cycle: Cycle,
    pub turn: Turn,
    pub text: String,
}

/// In order of time. Of many, the first of each sort is kept before any second.
pub fn story(rows: &[Row], chronicle: &Chronicle, (settings, seed): (&Settings, u64)) -> Vec<TurningPoint> {
    let mut all = Vec::new();
    let mut add = |cycle: Cycle, turn: Turn, text: String| all.push(TurningPoint { cycle, turn, text });
    // One random body in twenty can wriggle that fast, and a world may be stocked with swimmers.
    let is_swimming = |row: &Row| 3.0 * row.measure("swimming") >= row.population.creatures.max(9) as f64;
    if let Some(row) = rows.iter().find(|row| is_swimming(row)).filter(|row| row.cycle > SETTLING) {
        add(
            row.cycle,
            Turn::FirstSwimmer,
            "The first swimmers: a third of the Creatures now keep up a steady pace".into(),
        );
    }
    if let Some(row) = rows.iter().find(|row| row.measure("things_eaten") > 0.0) {
        add(row.cycle, Turn::FirstHunter, "The first hunter has made a kill".into());
    }
    for species in settings.species.all() {
        let (label, count) = (settings.species.label(species), |row: &Row| row.members(species, settings));
        let changes = |from: bool| {
            rows.array_windows()
                .filter(move |[before, now]| (count(before) > 0, count(now) > 0) == (from, !from))
        };
        changes(true)
            .for_each(|[_, row]| add(row.cycle, Turn::Extinction, format!("The {label} have died out")));
        changes(false)
            .for_each(|[_, row]| add(row.cycle, Turn::Invasion, format!("An invasion: the {label} arrive")));
    }
    for [before, row] in rows.array_windows() {
        for (strain, _) in row.strains().filter(|it| before.strains().all(|old| old.0 != it.0)) {
            add(row.cycle, Turn::Invasion, format!("An invasion: “{strain}” is let loose"));
        }
    }
    for event in chronicle.events().iter().filter(|it| it.cycle > SETTLING) {
        let (kind, genealogy) = (event.kind.plural(), chronicle.genealogy());
        match event.what {
            Happening::Crash { from, to } => {
                add(event.cycle, Turn::Collapse, format!("A collapse: the {kind} fall from {from} to {to}"))
            }
            Happening::Sweep { family, percent } => {
                let name = genealogy
                    .get(family)
                    .map_or_else(|| format!("Family #{family}"), |it| family_name(seed, genealogy, it));
                add(
                    event.cycle,
                    Turn::Takeover,
                    format!("{name} takes over: it is {percent}% of the {kind}"),
                );
            }
            _ => {}
        }
    }
    all.sort_by_key(|it| (it.turn, it.cycle));
    let sorts = all.chunk_by(|a, b| a.turn == b.turn);
    let mut ranked = Vec::from_iter(sorts.flat_map(|sort| sort.iter().enumerate()));
    ranked.sort_by_key(|(nth, it)| (*nth, it.turn));
    let mut kept = Vec::from_iter(ranked.into_iter().take(MOST).map(|(_, it)| it.clone()));
    kept.sort_by_key(|it| (it.cycle, it.turn));
    kept
}
