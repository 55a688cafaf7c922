//! What one organism senses, and why it acts as it does. No rule reads any of it.

use std::sync::OnceLock;

use bevy::prelude::*;

use super::{Brain, Input, Memory, Net, Output, net::Readings};
use crate::{
    OrganismId,
    organism::{Bearing, Eyes, Organ, Subject, Tree, Vocabulary},
};

/// One decision of one organism.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Thought {
    /// What it does, and what drove that: `turning left: threat on the right`.
    pub sentence: String,
    /// The label of the input that drove it. Nothing if it would do the same with no senses at all.
    pub cause: Option<String>,
    /// Each input that it asked for, with its value. Neurons are as they were a cycle ago.
    pub inputs: Vec<(String, f32)>,
    /// Each output that its net has a link to, from -1 to 1.
    pub outputs: Vec<(String, f32)>,
    /// Where it looks from, in cells.
    pub position: [f32; 2],
    /// How far from there it can see.
    pub range: f32,
    /// What its net makes out by sight, such as `Threat`, with the way there in cells.
    pub seen: Vec<(&'static str, [f32; 2])>,
}

/// The organism whose thought is wanted.
#[derive(Resource)]
pub(crate) struct Watched {
    pub(crate) id: OrganismId,
    pub(crate) thought: OnceLock<Thought>,
}

impl<E: Eyes> Subject<'_, E> {
    /// If it is watched, notes what `brain` is about to make of it all.
    #[inline]
    pub(crate) fn reflect<A: Vocabulary>(&self, brain: &Brain<A>, memory: &Memory) {
        if let Some(watched) = self.world.watched.as_ref().filter(|watched| watched.id == self.id) {
            watched.thought.get_or_init(|| self.explain(brain, memory));
        }
    }

    #[cold]
    fn explain<A: Vocabulary>(&self, brain: &Brain<A>, memory: &Memory) -> Thought {
        let (outlook, mut outputs, mut seen) = (self.outlook(), Vec::new(), Vec::new());
        let (action, cause, inputs) = match brain {
            Brain::Tree(tree) => self.explain_tree(tree),
            Brain::Net(net) => {
                let mut readings = Readings::of([]);
                net.sense(self, &mut readings);
                let strengths = net.step(&mut memory.clone(), &mut readings);
                let mut inputs = Vec::from_iter(net.0.iter().map(|link| (link.from, readings.at(link.from))));
                inputs.dedup_by_key(|&mut (input, _)| input);
                let linked = Output::all::<A>().filter(|&output| net.0.iter().any(|link| link.to == output));
                outputs.extend(linked.map(|output| (output.label::<A>(), strengths.at(output))));
                for (bearing, name) in Bearing::ALL.into_iter().filter(|(it, _)| it.organ() == Organ::Sight) {
                    if Input::sectors_of(bearing)
                        .any(|sector| inputs.iter().any(|&(input, _)| input == sector))
                    {
                        bearing.each(self, |way, _| seen.push((name, way.into())));
                    }
                }
                let action = A::of_net(&strengths);
                (action, cause_in(net, &inputs, action), inputs)
            }
        };
        // The tosses of the real decision must be the same.
        self.coin.take();
        let why = cause.map_or("nothing that it senses says otherwise".into(), Input::phrase);
        Thought {
            sentence: format!("{}: {why}", action.doing()),
            cause: cause.map(Input::label),
            inputs: inputs.into_iter().map(|(input, value)| (input.label(), value)).collect(),
            outputs,
            position: outlook.position.into(),
            range: outlook.radius + outlook.range,
            seen,
        }
    }

    /// Its cause is the last condition that held, unless it would have done the same had none.
    fn explain_tree<A: Vocabulary>(&self, tree: &Tree<A>) -> (A, Option<Input>, Vec<(Input, f32)>) {
        let mut answers = Vec::new();
        let (action, _) = tree.decide(|sense| {
            let holds = sense.holds(self);
            answers.push((Input::of(sense), f32::from(holds)));
            holds
        });
        let cause =
            answers.iter().rfind(|&&(_, answer)| answer > 0.0).filter(|_| tree.decide(|_| false).0 != action);
        (action, cause.map(|&(input, _)| input), answers)
    }
}

/// The input without which `net` would not choose `action`. Of several, or if it takes several together, the weightiest.
fn cause_in<A: Vocabulary>(net: &Net<A>, inputs: &[(Input, f32)], action: A) -> Option<Input> {
    let differs_without = |is_lost: &dyn Fn(Input) -> bool| {
        let kept = inputs.iter().copied().filter(|&(input, _)| !is_lost(input));
        A::of_net(&net.respond(&Readings::of(kept))) != action
    };
    let pull = |&(input, value): &(Input, f32)| {
        let acting = net.0.iter().filter(|link| link.from == input && matches!(link.to, Output::Action(_)));
        acting.map(|link| (link.weight * value).abs()).sum::<f32>()
    };
    let active = inputs.iter().filter(|&&(input, value)| input != Input::Bias && value != 0.0);
    let weightiest = active.max_by_key(|it| (differs_without(&|input| input == it.0), pull(it).to_bits()))?;
    differs_without(&|input| input != Input::Bias).then_some(weightiest.0)
}
