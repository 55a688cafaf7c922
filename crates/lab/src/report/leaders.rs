//! The commonest decision trees and bodies in a world.

use std::{cmp::Reverse, collections::BTreeMap, io};

use tidepool_sim::{
    Simulation, Species,
    creatures::Morph,
    organism::{Specimen, TreeLine},
};

use super::html::{self, Html, html, text};

const TREES_OF_EACH_SPECIES: usize = 3;
const BODIES: usize = 6;

pub(super) fn leading_bodies(world: &Simulation) -> io::Result<Html> {
    let portrait = |morph: Morph| {
        let (title, share) = (
            format!("{} parts", morph.plan.parts().len()),
            format!("{} of {}", morph.living, world.population().creatures),
        );
        let picture = tidepool_art::creatures::contact_sheet(&[(morph.example.0, morph.plan, morph.colour)]);
        Ok(html::figure(&title, &share, html::image(&picture, &title)?))
    };
    let figures: Vec<Html> =
        world.morphs().into_iter().take(BODIES).map(portrait).collect::<io::Result<_>>()?;
    Ok(section_of(
        "Leading bodies",
        "The commonest at the end, each with the id of a Creature that has it.",
        figures,
    ))
}

/// Nothing, if there are no figures.
fn section_of(title: &str, explanation: &str, figures: Vec<Html>) -> Html {
    if figures.is_empty() { Html::default() } else { html::section(title, explanation, html::grid(figures)) }
}

pub(super) fn leading_trees(world: &Simulation) -> Html {
    let mut trees: BTreeMap<(Species, String), (u64, Vec<TreeLine>)> = BTreeMap::new();
    for Specimen { identity, genes, .. } in world.specimens() {
        trees.entry((identity.species, genes.tree_text())).or_insert((0, genes.tree)).0 += 1;
    }
    let mut figures: Vec<Html> = Vec::new();
    for (species, living) in world.species() {
        let mut ranked: Vec<_> =
            trees.iter().filter(|((of, _), _)| *of == species).map(|(_, tree)| tree).collect();
        ranked.sort_by_key(|(count, _)| Reverse(count));
        for (count, lines) in ranked.into_iter().take(TREES_OF_EACH_SPECIES) {
            let outline: Vec<String> = lines.iter().map(TreeLine::to_string).collect();
            let share = format!("{count} of {living}");
            figures.push(html::figure(
                world.settings().species.label(species),
                &share,
                html!("<pre>{}</pre>", text(outline.join("\n"))),
            ));
        }
    }
    let explanation =
        "The commonest at the end. Under each condition, the upper branch is taken if the answer is yes.";
    section_of("Leading decision trees", explanation, figures)
}
