//! Limits on settings that are each in range, but together ask for too much. docs/files.md states them.

use super::schedule::{FOUNDERS, INTERVENTIONS, ZONE};
use crate::{
    Kind, Settings, SettingsError, Species,
    settings::edits::{Area, Brush, Edit},
};

/// Of all kinds together, at the start or in any one cycle.
const MAX_ARRIVALS: u64 = 5_000_000;
/// Of those, Creatures, each of which must grow a body.
const MAX_CREATURES: u64 = 100_000;
/// Those Creatures times the parts that each may have.
const MAX_PARTS: u64 = 20_000_000;
/// Of the trees of all random founders of a kind.
const MAX_MUTATIONS: u64 = 100_000_000;
/// The cells that the list of founders, or the edits of one cycle, go over in all.
const MAX_COVERED: u64 = 1 << 28;

/// A count for each kind.
type Arrivals = [u64; Kind::ALL.len()];

impl Settings {
    /// Refuses a world that could not be built, or not in any reasonable time.
    pub(super) fn validate_size(&self) -> Result<(), SettingsError> {
        self.validate_mutations()?;
        let zone = Vec::from_iter(
            self.schedule.zone().iter().map(|area| Edit::paint(Brush::Zone(true), area.clone())),
        );
        self.check_at_once([0; _], zone.iter()).map_err(|cause| SettingsError::new(ZONE, cause))?;
        let mut arrivals = [0; Kind::ALL.len()];
        for (species, count) in self.random_founders() {
            arrivals[species.kind() as usize] += count;
            self.check_arrivals(arrivals)
                .map_err(|cause| SettingsError::new(&self.founders_key(species), cause))?;
        }
        self.check_at_once(arrivals, self.schedule.founders().iter())
            .map_err(|cause| SettingsError::new(FOUNDERS, cause))?;
        self.schedule.interventions().interventions().chunk_by(|a, b| a.cycle == b.cycle).try_for_each(
            |due| {
                self.check_at_once([0; _], due.iter().map(|it| &it.edit)).map_err(|cause| {
                    SettingsError::new(INTERVENTIONS, format!("in cycle {}, {cause}", due[0].cycle))
                })
            },
        )
    }

    /// Refuses a hopeless crowd before a world is built for it.
    pub(super) fn validate_room(&self) -> Result<(), SettingsError> {
        let world = &self.world;
        let mut room = u64::from(world.open_cells());
        let on_cells = self.random_founders().filter(|(species, _)| species.kind() != Kind::Creatures);
        let founders = on_cells.map(|(species, count)| (self.founders_key(species), count));
        for (key, count) in [("food.initial".into(), self.food.initial.into())].into_iter().chain(founders) {
            room = room.checked_sub(count).ok_or_else(|| {
                let cause = format!(
                    "{count} need a cell each, but `world.width` {} by `world.height` {} leaves only {room} free",
                    world.width, world.height
                );
                SettingsError::new(&key, cause)
            })?;
        }
        Ok(())
    }

    fn validate_mutations(&self) -> Result<(), SettingsError> {
        let mut left = [MAX_MUTATIONS; Kind::ALL.len()];
        self.random_founders().try_for_each(|(species, founders)| {
            let (own, prefix) = (self.with_values_of(species), self.species.key(species));
            let (key, each) = match species.kind() {
                Kind::Protozoa => ("tree.founder_mutations", own.protozoa.tree.founder_mutations),
                Kind::Creatures => ("genes.founder_tree_mutations", own.creatures.genes.founder_tree_mutations),
                Kind::Things => return Ok(()),
            };
            let left = &mut left[species.kind() as usize];
            *left = left.checked_sub(u64::from(each) * founders).ok_or_else(|| {
                let cause = format!(
                    "{each} for each of {founders} `{prefix}.founders` is over the limit of {MAX_MUTATIONS} in all"
                );
                SettingsError::new(&format!("{prefix}.{key}"), cause)
            })?;
            Ok(())
        })
    }

    /// How many of each species start with random genomes.
    pub fn random_founders(&self) -> impl Iterator<Item = (Species, u64)> {
        self.species.all().map(|it| (it, self.with_values_of(it).numbers(it.kind()).founders.into()))
    }

    fn founders_key(&self, species: Species) -> String {
        self.species.key(species) + ".founders"
    }

    /// Of `edits` that apply together, after some `arrivals`.
    fn check_at_once<'a>(
        &self,
        mut arrivals: Arrivals,
        edits: impl Iterator<Item = &'a Edit>,
    ) -> Result<(), String> {
        let mut covered = 0;
        for edit in edits {
            covered += self.cells_covered(edit);
            if let Edit::Paint { brush: Brush::Place { founder, count }, .. } = edit {
                arrivals[founder.kind() as usize] += u64::from(*count);
            }
        }
        if covered > MAX_COVERED {
            return Err(format!(
                "the areas add up to {covered} cells, over the limit of {MAX_COVERED}; use fewer or smaller ones"
            ));
        }
        self.check_arrivals(arrivals)
    }

    fn check_arrivals(&self, arrivals: Arrivals) -> Result<(), String> {
        let (all, creatures) = (arrivals.iter().sum::<u64>(), arrivals[Kind::Creatures as usize]);
        let bodies = self.species.all().filter(|species| species.kind() == Kind::Creatures);
        let parts =
            bodies.map(|it| u64::from(self.with_values_of(it).creatures.body.max_parts)).fold(0, u64::max);
        if all > MAX_ARRIVALS {
            Err(format!("{all} organisms at once are over the limit of {MAX_ARRIVALS}"))
        } else if creatures > MAX_CREATURES {
            Err(format!("{creatures} Creatures at once are over the limit of {MAX_CREATURES}"))
        } else if creatures * parts > MAX_PARTS {
            Err(format!(
                "{creatures} Creatures of `creatures.body.max_parts` {parts} are over the limit of {MAX_PARTS} parts"
            ))
        } else {
            Ok(())
        }
    }

    /// At most. A change of settings builds the whole world anew, and one of walls fences all its pH.
    fn cells_covered(&self, edit: &Edit) -> u64 {
        let span = |a: u16, b: u16| u64::from(a.abs_diff(b));
        match edit {
            Edit::Reseed(_) => 0,
            Edit::Paint { area: Area::Rows(rows), .. } => {
                rows.iter().map(|&[_, west, east]| span(west, east) + 1).sum()
            }
            Edit::Set(_)
            | Edit::Treat { .. }
            | Edit::Write { .. }
            | Edit::Paint { brush: Brush::Wall | Brush::Erase, .. }
            | Edit::Paint { area: Area::Everywhere, .. } => self.world.extent().area() as u64,
            Edit::Paint { area: Area::Rectangle([a, b]), .. } => (span(a.x, b.x) + 1) * (span(a.y, b.y) + 1),
            Edit::Paint { area: Area::Stroke { path, radius }, .. } => {
                let length: u64 = path.array_windows().map(|[a, b]| span(a.x, b.x) + span(a.y, b.y)).sum();
                let breadth = 2 * u64::from(*radius) + 1;
                (length + breadth) * breadth
            }
        }
    }
}
