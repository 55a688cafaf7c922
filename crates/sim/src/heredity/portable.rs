//! What a kind supplies so that its genomes can be taken apart and put together again.

use super::{
    GenomeError,
    draft::{BodyGenes, Draft, Number, Words},
};
use crate::{
    Kind, Settings,
    codec::{decode, encode},
    dice::Dice,
    growth::BodyPlan,
    identity::Colour,
    organism::{
        Anatomy, Brain, Heritable, Input, Lesion, Net, Niche, Output, Tree, TreeLine, Vocabulary, Word,
    },
    quantities::Ground,
    settings::MAX_TREE_NODES,
};

/// One inherited number of a kind.
#[derive(Clone, Copy)]
pub(crate) struct Gene {
    pub(crate) key: &'static str,
    pub(super) help: &'static str,
    /// No settings allow more than this range.
    pub(crate) limits: [f64; 2],
    pub(super) whole: bool,
    /// Its value in a file that leaves it out.
    pub(crate) unless_given: Option<f64>,
}

impl Gene {
    pub(crate) const NICHE: [Self; 2] = [
        Self::new("ideal_ph", [0.0, Niche::MOST as f64], "The pH that suits it best."),
        Self::new("ph_tolerance", [0.0, Niche::MOST as f64], "How far from that the pH can be without harm."),
    ];
    const COLOUR: [Self; 3] = [
        Self::new("hue", [0.0, 360.0], "In degrees. Colour shows descent, and affects nothing."),
        Self::new("saturation", [0.5, 1.0], "How vivid its colour is."),
        Self::new("lightness", [0.4, 0.8], "How light its colour is."),
    ];

    pub(crate) const fn new(key: &'static str, limits: [f64; 2], help: &'static str) -> Self {
        Self { key, help, limits, whole: false, unless_given: None }
    }

    pub(crate) const fn unless_given(self, value: f64) -> Self {
        Self { unless_given: Some(value), ..self }
    }

    pub(crate) const fn whole(self) -> Self {
        Self { whole: true, ..self }
    }
}

/// The shortest decimal that stands for `number`, so that a file says 0.1 and not 0.100000001.
pub(crate) fn decimal(number: f32) -> f64 {
    number.to_string().parse().ok().filter(|&short: &f64| short as f32 == number).unwrap_or(number.into())
}

/// The genome of one kind, as numbers.
pub(crate) trait Portable: Heritable {
    /// In the order of [`Heritable::TRAITS`].
    fn genes() -> Vec<Gene>;

    /// Of each gene, exactly.
    fn values(&self) -> Vec<f64>;

    /// What `settings` allow of the first genes, given the `values` before each. The rest keep their limits.
    fn ranges(values: &[f64], settings: &Settings) -> Vec<[f64; 2]>;

    fn max_nodes(settings: &Settings) -> u32;

    /// Whether a founder would rather start on `ground`.
    fn favours(_ground: Ground) -> bool {
        true
    }

    /// Undoes [`Self::values`], which are within their limits. Nothing if its kind grows a body and has none.
    fn assemble(
        values: &[f64],
        colour: Colour,
        brain: Brain<Self::Action>,
        body: Option<&BodyGenes>,
    ) -> Option<Self>;

    fn body(&self) -> Option<BodyGenes> {
        None
    }

    fn plan(&self, _settings: &Settings) -> Option<BodyPlan> {
        None
    }
}

/// [`Portable`] for any kind, with genomes as the bytes that a snapshot holds.
pub(crate) trait Codec: Sync {
    fn kind(&self) -> Kind;

    /// Each with its group in a file.
    fn all_genes(&self) -> Vec<(&'static str, Gene)>;

    fn words(&self) -> Words;

    fn random(&self, settings: &Settings, dice: &mut Dice) -> Vec<u8>;

    /// That of a child of two, which can be the same.
    fn child(&self, parents: [&[u8]; 2], settings: &Settings, dice: &mut Dice) -> Result<Vec<u8>, String>;

    fn mutant(&self, genome: &[u8], settings: &Settings, dice: &mut Dice) -> Result<Vec<u8>, String>;

    /// With the widest ranges.
    fn draft(&'static self, genome: &[u8]) -> Result<Draft, String>;

    /// Sets the ranges of `draft` to what `settings` allow.
    fn narrow(&self, draft: &mut Draft, settings: &Settings);

    fn assemble(&self, draft: &Draft) -> Result<Vec<u8>, GenomeError>;

    fn without(&self, draft: &Draft, lesion: &Lesion) -> Result<Vec<u8>, GenomeError>;

    fn outline(&self, labels: &[&str]) -> Option<Vec<TreeLine>>;

    fn grow(&self, draft: &Draft, settings: &Settings) -> Option<BodyPlan>;

    fn favours(&self, ground: Ground) -> bool;
}

type ActionOf<S> = <<S as Anatomy>::Genome as Heritable>::Action;

fn values(draft: &Draft) -> Vec<f64> {
    draft.numbers.iter().map(|number| number.value).collect()
}

fn brain<A: Vocabulary>(draft: &Draft) -> Result<Brain<A>, GenomeError> {
    let shape =
        "these nodes are not one tree: each condition is followed by its true branch, then its false one";
    match &draft.net {
        Some(links) => Net::of_wiring(links)
            .map(Brain::Net)
            .map_err(|(at, cause)| GenomeError::new(&format!("net[{at}]"), cause)),
        None => Tree::of_labels(&draft.tree).map(Brain::Tree).ok_or_else(|| GenomeError::new("tree", shape)),
    }
}

fn assemble<G: Portable>(draft: &Draft, brain: Brain<G::Action>) -> Result<G, GenomeError> {
    G::assemble(&values(draft), draft.colour(), brain, draft.body.as_ref())
        .ok_or_else(|| GenomeError::new("body", "it is missing"))
}

impl PartialEq for dyn Codec {
    fn eq(&self, other: &Self) -> bool {
        self.kind() == other.kind()
    }
}

impl std::fmt::Debug for dyn Codec {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.kind().fmt(f)
    }
}

impl<S: Anatomy<Genome: Portable>> Codec for S {
    fn kind(&self) -> Kind {
        S::Genome::KIND
    }

    fn all_genes(&self) -> Vec<(&'static str, Gene)> {
        let traits = S::Genome::genes().into_iter().map(|gene| ("traits", gene));
        traits.chain(Gene::COLOUR.map(|gene| ("colour", gene))).collect()
    }

    fn words(&self) -> Words {
        Words {
            conditions: ActionOf::<S>::SENSES
                .into_iter()
                .filter(|sense| sense.is_condition())
                .map(Word::label)
                .collect(),
            actions: ActionOf::<S>::WORDS.iter().map(|word| word.label()).collect(),
            inputs: Input::all().map(Input::label).collect(),
            outputs: Output::all::<ActionOf<S>>().map(Output::label::<ActionOf<S>>).collect(),
        }
    }

    fn random(&self, settings: &Settings, dice: &mut Dice) -> Vec<u8> {
        encode(&S::Genome::founder(settings, dice))
    }

    fn child(
        &self,
        [first, second]: [&[u8]; 2],
        settings: &Settings,
        dice: &mut Dice,
    ) -> Result<Vec<u8>, String> {
        Ok(encode(&decode::<S::Genome>(first)?.child(&decode(second)?, settings, dice)))
    }

    fn mutant(&self, genome: &[u8], settings: &Settings, dice: &mut Dice) -> Result<Vec<u8>, String> {
        Ok(encode(&decode::<S::Genome>(genome)?.mutant(settings, dice)))
    }

    fn draft(&'static self, genome: &[u8]) -> Result<Draft, String> {
        let genome: S::Genome = decode(genome)?;
        let Colour { hue, saturation, lightness } = genome.colour();
        let values = genome.values().into_iter().chain([hue, saturation, lightness].map(decimal));
        let numbers = self.all_genes().into_iter().zip(values);
        Ok(Draft {
            codec: self,
            numbers: numbers.map(|((group, gene), value)| Number::new(group, &gene, value)).collect(),
            tree: genome
                .brain()
                .tree()
                .iter()
                .flat_map(|tree| tree.outline(None))
                .map(|line| line.label)
                .collect(),
            net: genome.brain().net().map(Net::wiring),
            max_nodes: MAX_TREE_NODES,
            body: genome.body(),
        })
    }

    fn narrow(&self, draft: &mut Draft, settings: &Settings) {
        let ranges = S::Genome::ranges(&values(draft), settings);
        draft.numbers.iter_mut().zip(ranges).for_each(|(number, range)| number.range = range);
        draft.max_nodes = S::Genome::max_nodes(settings);
    }

    fn assemble(&self, draft: &Draft) -> Result<Vec<u8>, GenomeError> {
        assemble::<S::Genome>(draft, brain(draft)?).map(|genome| encode(&genome))
    }

    fn without(&self, draft: &Draft, lesion: &Lesion) -> Result<Vec<u8>, GenomeError> {
        assemble::<S::Genome>(draft, brain(draft)?.without(lesion)).map(|genome| encode(&genome))
    }

    fn outline(&self, labels: &[&str]) -> Option<Vec<TreeLine>> {
        Some(Tree::<ActionOf<S>>::of_labels(labels)?.outline(None))
    }

    fn grow(&self, draft: &Draft, settings: &Settings) -> Option<BodyPlan> {
        assemble::<S::Genome>(draft, brain(draft).ok()?).ok()?.plan(settings)
    }

    fn favours(&self, ground: Ground) -> bool {
        S::Genome::favours(ground)
    }
}
