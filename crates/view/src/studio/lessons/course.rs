//! How far the player has come in a lesson. All that can be is read from the run, so it follows
//! undo and branches.

use tidepool_replay::Player;
use tidepool_sim::{
    Cycle, OrganismId, Simulation,
    edit::{Area, Brush, Edit, Founder, Intervention},
    genome::Genome,
};

use super::{Evidence, Finding, Goal, Lesson, Strain, genome_file};

pub(super) struct Course {
    pub(super) lesson: &'static Lesson,
    pub(super) guess: Option<usize>,
    /// Whether each strain has been looked at.
    seen: [bool; 2],
    /// What the lesson asks the player to release.
    released: Option<Genome>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Progress {
    /// The first step that is not done. Nothing when all are.
    pub(super) step: Option<usize>,
    /// The last cycle before the player's edit, or 0.
    pub(super) turn: Cycle,
    /// The cycle that the latest step of playing leads to.
    pub(super) target: Cycle,
}

impl Course {
    pub(super) fn new(lesson: &'static Lesson) -> Self {
        let released = lesson.steps.iter().find_map(|(_, goal)| match goal {
            Goal::Release(path, _) => Some(genome_file(path)?.genome),
            _ => None,
        });
        Self { lesson, guess: None, seen: [false; 2], released }
    }

    pub(super) fn notice(&mut self, world: &Simulation, selected: Option<OrganismId>) {
        if let Some(colour) = selected.and_then(|id| world.profile(id)?.colour) {
            self.see(Strain::of(colour));
        }
    }

    pub(super) fn see(&mut self, strain: Strain) {
        self.seen[strain as usize] = true;
    }

    /// Where play should pause next. It does so even if the steps before have been skipped.
    pub(super) fn next_halt(&self, player: &Player) -> Option<Cycle> {
        let eager = Self { guess: Some(0), seen: [true; 2], released: self.released.clone(), ..*self };
        Some(eager.progress(player).target).filter(|&target| target > player.end())
    }

    pub(super) fn progress(&self, player: &Player) -> Progress {
        let mut progress = Progress { step: None, turn: Cycle(0), target: Cycle(0) };
        progress.step = self.lesson.steps.iter().enumerate().position(|(at, &(_, goal))| match goal {
            Goal::Guess => self.guess.is_none(),
            Goal::Select(strain) => !self.seen[strain as usize],
            Goal::Run(cycles) => {
                progress.target = progress.turn.plus(cycles);
                player.end() < progress.target
            }
            Goal::Set(..) | Goal::Release(..) => {
                let (edits, next) = (player.script().interventions(), self.lesson.steps.get(at + 1));
                let lasting = if let Some(&(_, Goal::Run(cycles))) = next { cycles } else { 1 };
                let stands = |&at: &usize| {
                    self.meets(&edits[at].edit, goal) && !is_taken_back(&edits[at..], goal, lasting)
                };
                let made = (0..edits.len()).find(stands).map(|at| &edits[at]);
                made.map(|made| progress.turn = made.cycle.minus(1)).is_none()
            }
        });
        progress
    }

    fn meets(&self, edit: &Edit, goal: Goal) -> bool {
        match (edit, goal) {
            (Edit::Set(changes), Goal::Set(key, value)) => changes.contains(&(key.into(), value)),
            (Edit::Paint { brush: Brush::Place { founder, .. }, .. }, Goal::Release(..)) => {
                founder.genome() == self.released.as_ref()
            }
            _ => false,
        }
    }

    /// The edit that does a step for the player.
    pub(super) fn edit_for(&self, goal: Goal) -> Option<Edit> {
        match goal {
            Goal::Set(key, value) => Some(Edit::set(key, value)),
            Goal::Release(_, count) => {
                let founder = Founder::Of(self.released.clone()?);
                Some(Edit::paint(Brush::Place { founder, count }, Area::Everywhere))
            }
            _ => None,
        }
    }

    /// Nothing until every step is done.
    pub(super) fn finding(&self, player: &Player) -> Option<Finding> {
        let (Progress { step, turn, target }, rows) = (self.progress(player), player.history().rows());
        let rows = &rows[..rows.partition_point(|row| row.cycle <= target)];
        (step.is_none() && !rows.is_empty()).then(|| (self.lesson.conclude)(&Evidence { rows, turn }))
    }
}

/// Whether what the first of `edits` sets is set otherwise within the `cycles` that it is needed for.
fn is_taken_back(edits: &[Intervention], goal: Goal, cycles: u64) -> bool {
    let Goal::Set(key, value) = goal else { return false };
    edits.iter().take_while(|later| later.cycle.since(edits[0].cycle) < cycles).any(|later| {
        matches!(&later.edit, Edit::Set(changes) if changes.iter().any(|it| it.0 == key && it.1 != value))
    })
}

/// The oldest of a strain.
pub(super) fn one_of(strain: Strain, world: &Simulation) -> Option<OrganismId> {
    let mut all = Vec::new();
    world.each_organism(|it| all.extend((Strain::of(it.colour) == strain).then_some(it.id)));
    all.into_iter().min()
}
