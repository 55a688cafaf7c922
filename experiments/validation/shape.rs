//! The shape of a Creature is inherited.

use tidepool::{LifeEvent, OrganismId, Simulation};
use tidepool_sim::{Internal, creatures::BodyPlan};

use crate::{
    Outcome,
    finding::{Effort, Expected, Finding, replicates},
};

/// The summed likeness of newborns' bodies to their parents', and to strangers'.
#[derive(Default)]
struct Likeness {
    births: u32,
    parents: f64,
    strangers: f64,
}

impl Likeness {
    /// The strangers are the previous child's parents: breeders of the same time and world.
    fn observe(&mut self, world: &Simulation, last_parents: &mut Vec<(OrganismId, BodyPlan)>) {
        for event in world.life_events() {
            let LifeEvent::Born { id, parents: [Some(first), Some(second)], .. } = *event else { continue };
            let plan = |id| world.creature(id).map(|it| it.plan.clone());
            let (Some(child), Some(first_plan), Some(second_plan)) = (plan(id), plan(first), plan(second))
            else {
                continue;
            };
            let parents = vec![(first, first_plan), (second, second_plan)];
            let mean = |others: &[(OrganismId, BodyPlan)]| {
                others.iter().map(|(_, it)| child.likeness(it)).sum::<f64>() / 2.0
            };
            if !last_parents.is_empty() && last_parents.iter().all(|(id, _)| ![first, second].contains(id)) {
                self.births += 1;
                self.parents += mean(&parents);
                self.strangers += mean(last_parents);
            }
            *last_parents = parents;
        }
    }
}

/// Likeness is the share of places in which two bodies have the same part.
pub fn heredity(effort: Effort) -> Outcome<Vec<Finding>> {
    let settings = tidepool::preset("creatures")?;
    let runs = replicates(effort.pick(3, 8), |seed| {
        let (mut world, mut likeness, mut last_parents) =
            (Simulation::new(&settings, seed)?, Likeness::default(), Vec::new());
        for _ in 0..effort.pick(800, 3_000) {
            world.step();
            likeness.observe(&world, &mut last_parents);
        }
        Ok([likeness.parents, likeness.strangers].map(|sum| sum / f64::from(likeness.births)))
    })?;
    let strangers = runs.iter().map(|[_, strangers]| strangers).sum::<f64>() / runs.len() as f64;
    let what = format!("likeness to parents, as a multiple of the {strangers:.2} to strangers");
    Ok(vec![Finding::new(
        what,
        Expected::Above(1.5),
        runs.iter().map(|[parents, strangers]| parents / strangers),
    )])
}
