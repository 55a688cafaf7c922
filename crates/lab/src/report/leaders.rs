//! The commonest decision trees and bodies in a world.

use std::{cmp::Reverse, collections::BTreeMap, io};

use tidepool_sim::{
    Kind, Simulation,
    organism::{Specimen, TreeLine},
};

use super::html::{self, Html, html, text};

const TREES_OF_EACH_KIND: usize = 3;

pub(super) fn leaders(world: &Simulation) -> io::Result<Html> {
    let mut trees: BTreeMap<(usize, String), (u64, Vec<TreeLine>)> = BTreeMap::new();
    for Specimen { identity, genes, .. } in world.specimens() {
        trees.entry((identity.kind as usize, genes.tree_text())).or_insert((0, genes.tree)).0 += 1;
    }
    let mut figures: Vec<Html> = Vec::new();
    for &kind in Kind::ALL {
        let mut ranked: Vec<_> =
            trees.iter().filter(|((of, _), _)| *of == kind as usize).map(|(_, tree)| tree).collect();
        ranked.sort_by_key(|(count, _)| Reverse(count));
        for (count, lines) in ranked.into_iter().take(TREES_OF_EACH_KIND) {
            let outline: Vec<String> = lines.iter().map(TreeLine::to_string).collect();
            let share = format!("{count} of {}", world.population().of(kind));
            figures.push(html::figure(
                kind.plural(),
                &share,
                html!("<pre>{}</pre>", text(outline.join("\n"))),
            ));
        }
    }
    if figures.is_empty() {
        return Ok(Html::default());
    }
    let explanation =
        "The commonest at the end. Under each condition, the upper branch is taken if the answer is yes.";
    Ok(html::section("Leading decision trees", explanation, html::grid(figures)))
}
