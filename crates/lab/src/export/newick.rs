//! A phylogeny in the Newick format.

use std::io::{self, Write};

use super::phylogeny::Life;

/// Every organism is a node, labelled `id` and its id, since a bare number on an inner node is read as
/// a support value. A branch is as long as the time from its parent's birth to its own. Founders hang
/// from one root.
pub(super) fn write(lives: &[Life], kept: &[bool], name: &str, out: &mut dyn Write) -> io::Result<()> {
    let root = lives.len();
    let parent = |at: usize| lives[at].parents[0].map_or(root, |parent| parent as usize);
    let mut first_child: Vec<Option<u32>> = vec![None; root + 1];
    let mut next_sibling: Vec<Option<u32>> = vec![None; root];
    for at in (0..root).rev().filter(|&at| kept[at]) {
        next_sibling[at] = first_child[parent(at)].replace(at as u32);
    }

    // Taking a node's first child marks it as entered, so the walk needs no stack.
    let mut at = root;
    loop {
        while let Some(child) = first_child[at].take() {
            out.write_all(b"(")?;
            at = child as usize;
        }
        if at == root {
            let label: String =
                name.chars().map(|letter| if letter.is_control() { ' ' } else { letter }).collect();
            let is_number = label.trim().parse::<f64>().is_ok() || !label.contains(char::is_alphabetic);
            let prefix = if is_number && !label.is_empty() { "run " } else { "" };
            return writeln!(out, "'{prefix}{}';", label.replace('\'', "''"));
        }
        let since = lives.get(parent(at)).map(|life| life.born).unwrap_or_default();
        write!(
            out,
            "id{}:{}{}",
            at + 1,
            lives[at].born.since(since),
            if next_sibling[at].is_some() { ',' } else { ')' }
        )?;
        at = next_sibling[at].map_or(parent(at), |sibling| sibling as usize);
    }
}
