//! What makes a lesson a puzzle: a goal, and a budget of edits to reach it with.

use std::collections::BTreeSet;

use tidepool_sim::{
    Cycle, SettingsError,
    document::{Form, Written},
    edit::{Brush, Edit, Intervention, Script},
    world::Extent,
};

use super::{
    Lesson,
    figure::{Condition, Names},
    read::{Editor, Read, conditions, groups, prose, values},
};

const BRUSHES: [&str; 9] = ["food", "wall", "ph", "gack", "stuff", "erase", "kill", "mutate", "place"];

#[derive(Debug)]
#[non_exhaustive]
pub struct Puzzle {
    pub(super) goal: Vec<Condition>,
    /// The most that a solution may spend.
    pub budget: Spent,
    pub brushes: Vec<&'static str>,
    pub hint: String,
    /// One way to solve it.
    pub solution: Script,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Spent {
    pub strokes: u64,
    /// That the strokes cover. An organism that is placed counts as one.
    pub cells: u64,
}

impl Puzzle {
    pub(super) fn read(form: &mut Form, names: Names, editor: &Editor) -> Read<Option<Self>> {
        let goal = conditions(form, "goal", names)?;
        if goal.is_empty() {
            return Ok(None);
        }
        let brush = |written: &Written| {
            let name = written.text()?;
            BRUSHES
                .into_iter()
                .find(|it| it.eq_ignore_ascii_case(&name))
                .ok_or(format!("it takes one of {}", BRUSHES.join(", ")))
        };
        let intervention = |form: &mut Form, _: &[Intervention]| {
            Ok(Intervention::new(
                Cycle(form.need("cycle", |it| it.whole(1, Lesson::MAX_CYCLES))?),
                editor.need(form)?,
            ))
        };
        let mut solution = Script::default();
        groups(form, "solution", intervention)?.into_iter().try_for_each(|it| solution.add(it))?;
        let [strokes, cells] =
            ["budget.strokes", "budget.cells"].map(|key| form.need(key, |it| it.whole(1, u32::MAX.into())));
        let (brushes, hint) =
            (values(form, "brushes", brush)?, form.take("hint", prose)?.unwrap_or_default());
        if brushes.is_empty() || solution.is_empty() {
            return Err(SettingsError::new(
                if brushes.is_empty() { "brushes" } else { "solution" },
                "a puzzle needs it",
            ));
        }
        Ok(Some(Self { goal, budget: Spent { strokes: strokes?, cells: cells? }, brushes, hint, solution }))
    }

    /// What a puzzle's file calls the brush of `edit`. Any other sort of edit has no name, and is never allowed.
    pub fn brush_of(edit: &Edit) -> Option<&'static str> {
        let Edit::Paint { brush, .. } = edit else { return None };
        Some(match brush {
            Brush::Food => "food",
            Brush::Wall => "wall",
            Brush::Ph(_) => "ph",
            Brush::Gack(_) => "gack",
            Brush::Stuff => "stuff",
            Brush::Erase => "erase",
            Brush::Kill(_) | Brush::KillSpecies(_) => "kill",
            Brush::Mutate(_) | Brush::MutateSpecies(_) => "mutate",
            Brush::Place { .. } => "place",
            _ => return None,
        })
    }

    /// A stroke pays once for a cell, however often it passes over it in a cycle.
    pub fn spent(edits: &[Intervention], extent: Extent) -> Spent {
        let mut spent = Spent::default();
        for stroke in edits.chunk_by(|_, next| next.joined) {
            let mut covered = BTreeSet::new();
            for it in stroke {
                match &it.edit {
                    Edit::Paint { brush: Brush::Place { count, .. }, .. } => spent.cells += u64::from(*count),
                    Edit::Paint { area, .. } => covered
                        .extend(area.cells(extent).into_iter().map(|cell| (it.cycle, extent.index(cell)))),
                    _ => {}
                }
            }
            (spent.strokes, spent.cells) = (spent.strokes + 1, spent.cells + covered.len() as u64);
        }
        spent
    }

    /// The rule that `edits` break, as a clause.
    pub fn breach(&self, edits: &[Intervention], extent: Extent) -> Option<String> {
        if let Some(it) =
            edits.iter().find(|it| !Self::brush_of(&it.edit).is_some_and(|it| self.brushes.contains(&it)))
        {
            return Some(format!("“{}” is not among this puzzle's brushes", it.edit.label()));
        }
        let (spent, most) = (Self::spent(edits, extent), self.budget);
        let over = [("strokes", spent.strokes, most.strokes), ("cells", spent.cells, most.cells)]
            .into_iter()
            .find(|it| it.1 > it.2);
        over.map(|(what, spent, most)| format!("the edits take {spent} {what}, and the budget is {most}"))
    }
}
