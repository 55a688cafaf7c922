//! The commonest decision trees, nets and bodies in a world.

use std::{cmp::Reverse, collections::BTreeMap, io};

use tidepool_art::creatures::{Figure, contact_sheet};
use tidepool_sim::{
    Internal, Simulation, Species,
    creatures::Morph,
    organism::{Specimen, TreeLine},
};

use super::html::{self, Html, html, text};

const TREES_OF_EACH_SPECIES: usize = 3;
const LINKS_OF_EACH_SPECIES: usize = 12;
const BODIES: usize = 6;

pub(super) fn leading_bodies(world: &Simulation) -> io::Result<Html> {
    let portrait = |morph: Morph| {
        let (title, share) = (
            format!("{} parts", morph.plan.parts().len()),
            format!("{} of {}", morph.living, world.population().creatures),
        );
        let picture = contact_sheet(&[(morph.example.0, Figure::at_rest(&morph.plan), morph.colour)]);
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
    for Specimen { identity, genes, .. } in world.specimens().filter(|it| !it.genes.tree.is_empty()) {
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

/// Hardly two nets are the same, so each species has the mean of all of its own.
pub(super) fn leading_links(world: &Simulation) -> Html {
    let mut nets: BTreeMap<Species, (u32, BTreeMap<String, f32>)> = BTreeMap::new();
    for Specimen { identity, genes, .. } in world.specimens().filter(|it| it.genes.tree.is_empty()) {
        let (count, sums) = nets.entry(identity.species).or_default();
        *count += 1;
        for link in genes.net {
            *sums.entry(format!("{} → {}", link.from, link.to)).or_default() += link.weight;
        }
    }
    let figures = nets.into_iter().map(|(species, (count, sums))| {
        let mut links = Vec::from_iter(sums);
        links.sort_by(|a, b| b.1.abs().total_cmp(&a.1.abs()));
        let lines = links
            .iter()
            .take(LINKS_OF_EACH_SPECIES)
            .map(|(ends, sum)| format!("{:+.2} {ends}", sum / count as f32));
        let lines = html!("<pre>{}</pre>", text(Vec::from_iter(lines).join("\n")));
        html::figure(world.settings().species.label(species), &format!("the mean of {count}"), lines)
    });
    section_of("Leading links", "The strongest links of the mean neural net at the end.", figures.collect())
}
