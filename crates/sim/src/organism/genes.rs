//! An organism's genome as data, in one form for every kind.

use std::borrow::{Borrow, Cow};

use bevy::prelude::World;
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use super::{Net, NetLink, NetText, TreeLine, anatomy::Heritable};
use crate::{
    Kind, OrganismId,
    codec::{append, encode},
    identity::{Colour, Identity, Vitals},
    organism::anatomy::Anatomy,
    visit::each,
};

/// What an organism inherited.
#[non_exhaustive]
pub struct Genes<'a> {
    /// Equal genomes have equal hashes.
    pub hash: u64,
    /// Its inherited colour.
    pub colour: Colour,
    /// By name. Every organism of a kind has the same ones, in the same order.
    pub traits: Vec<(Cow<'static, str>, f32)>,
    /// Its decision tree, node by node. It is empty if its brain is a net.
    pub tree: Vec<TreeLine>,
    /// Its neural net, link by link. It is empty if its brain is a tree.
    pub net: Vec<NetLink>,
    /// The parts of the body that it grows. A single cell is one.
    pub parts: u32,
    /// The fields of [`Self::to_json`] that are no trait, tree or colour.
    pub unlisted: &'static [&'static str],
    json: Box<dyn Fn() -> String + 'a>,
}

impl<'a> Genes<'a> {
    pub(crate) fn of<G: Heritable>(held: impl Borrow<G> + 'a) -> Self {
        let genome: &G = held.borrow();
        Self {
            hash: xxh3_64(&encode(genome)),
            colour: genome.colour(),
            traits: G::TRAITS.iter().map(|&name| name.into()).zip(genome.numbers()).collect(),
            tree: genome.brain().tree().map(|tree| tree.outline(None)).unwrap_or_default(),
            net: genome.brain().net().map(Net::wiring).unwrap_or_default(),
            parts: 1,
            unlisted: &[],
            json: Box::new(move || {
                serde_json::to_string::<G>(held.borrow()).expect("a genome is plain data")
            }),
        }
    }

    /// The whole genome, with nothing left out. To load it again, save a `GenomeFile` instead.
    pub fn to_json(&self) -> String {
        (self.json)()
    }

    /// The tree on one line: `If Food Ahead (Eat / Move Ahead)`, with the true branch first.
    pub fn tree_text(&self) -> String {
        TreeLine::on_one_line(&self.tree)
    }

    /// The net on one line: `Bias > Go Forward 0.5; Food Seen Left > Turn Left 2.25`.
    pub fn net_text(&self) -> String {
        let links = self.net.iter().map(|NetLink { from, to, weight }| format!("{from} > {to} {weight}"));
        Vec::from_iter(links).join("; ")
    }
}

/// A living organism with its genes.
#[non_exhaustive]
pub struct Specimen<'a> {
    /// Who it is.
    pub identity: Identity,
    /// The energy that it holds.
    pub vitals: Vitals,
    /// In cells.
    pub centre: [f32; 2],
    /// What it inherited.
    pub genes: Genes<'a>,
}

/// What is quick to read of a living organism's genome.
pub struct Heredity<'a> {
    pub id: OrganismId,
    pub kind: Kind,
    pub vitals: Vitals,
    /// As in [`Genes`].
    pub hash: u64,
    pub colour: Colour,
    /// The first of [`Genes::traits`], which are all but the counts of parts.
    pub traits: &'a [f32],
    /// Where this is equal, so are their trees and their parts.
    pub rest: u64,
    /// The size and the text of its tree.
    pub tree: &'a dyn Fn() -> (u32, String),
    pub net: Option<NetText>,
}

pub(crate) fn each_heredity<S: Anatomy<Genome = G>, G: Heritable>(
    world: &World,
    visit: &mut dyn FnMut(Heredity),
) {
    let (mut bytes, mut traits) = (Vec::new(), Vec::new());
    each::<(&Identity, &Vitals, &G)>(world, |(identity, &vitals, genome)| {
        bytes.clear();
        append(&mut bytes, genome);
        let hash = xxh3_64(&bytes);
        if S::FILLS_ONE_CELL {
            bytes.clear();
            append(&mut bytes, &genome.brain().tree());
        }
        traits.clear();
        traits.extend(genome.numbers());
        let rest = xxh3_64_with_seed(&bytes, G::KIND as u64);
        visit(Heredity {
            id: identity.id,
            kind: G::KIND,
            vitals,
            hash,
            colour: genome.colour(),
            traits: &traits,
            rest,
            tree: &|| genome.brain().tree().map(|tree| (tree.size(), tree.line())).unwrap_or_default(),
            net: genome.brain().net().map(Net::text),
        });
    });
}
