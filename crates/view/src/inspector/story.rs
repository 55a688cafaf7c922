//! What is known of the selected organism's life: its choices, its kin, its energy and its end.

use egui::{RichText, Ui};
use tidepool_sim::{
    Cycle, OrganismId,
    organism::{Profile, Thought},
};

use super::{energy, heredity, life::Life, show_fact, tree};
use crate::{net_diagram, stage::Stage, theme};

const MOST_CHILDREN: usize = 24;

pub(super) fn show_other_rules(ui: &mut Ui, is_alive: bool) {
    let absence = if is_alive { "" } else { "It is not alive now. " };
    let text = format!(
        "{absence}It was born under other rules, so its life cannot be run again for its choices, children, \
         energy and mutations."
    );
    ui.colored_label(theme::of(ui).warning, text);
}

/// Why the selected organism is not in the shown world, and the way to when it is.
pub(super) fn show_absence(ui: &mut Ui, stage: &mut Stage, life: Option<&Life>) {
    let Some(life) = life else { return drop(ui.weak("It is not alive now. Looking for it in time…")) };
    // One that dies in its first cycle is never seen alive.
    let born = life.identity().map(|it| it.born).or(life.death().map(|(cycle, _)| cycle));
    let now = stage.player.world().cycle();
    let death = life.death().filter(|&(cycle, _)| cycle <= now);
    let text = match (born, death) {
        (_, Some((cycle, cause))) => format!("It {} in cycle {}.", cause.phrase(), theme::count(cycle.0)),
        (Some(born), None) if born <= now => "It has just been killed by the player.".into(),
        (Some(born), None) => format!("It is not born until cycle {}.", theme::count(born.0)),
        (None, None) => "It is never born in this timeline.".into(),
    };
    ui.colored_label(theme::of(ui).warning, text);
    let last = life.identity().and(death).map(|(cycle, _)| Cycle(cycle.0.saturating_sub(1)));
    ui.horizontal_wrapped(|ui| {
        for (label, cycle) in [("Go to its birth", born), ("Go to its last cycle", last)] {
            if let Some(cycle) = cycle.filter(|_| ui.button(label).clicked()) {
                stage.meet(life.id, cycle);
            }
        }
    });
}

pub(super) fn show_life(
    ui: &mut Ui,
    stage: &mut Stage,
    (profile, thought): (&Profile, Option<&Thought>),
    life: Option<&Life>,
    ready: bool,
) {
    let (identity, biography) = (profile.identity, life.and_then(Life::biography));
    let parents = life.map_or(&[][..], |life| &life.parents);
    if profile.tree.is_empty() {
        net_diagram::show(ui, &profile.net, thought);
    } else {
        tree::show(ui, &profile.tree, biography.map(|it| &it.visits[..]), parents);
    }
    let now = life.and_then(Life::death).map_or(stage.player.world().cycle(), |(cycle, _)| cycle);
    // A life that is a few cycles behind a playing world is not worth a flicker.
    if let Some(life) = life.filter(|life| !ready && now.since(life.reached()) > 20) {
        let left = theme::count(now.since(life.reached()));
        ui.small(RichText::new(format!("Replaying its life: {left} cycles to go")).weak());
    }

    theme::title(ui, "Life");
    show_fact(ui, "Age", &theme::count(now.since(identity.born)), "Cycles since its birth.");
    show_fact(
        ui,
        "Generation",
        &theme::count(identity.generation.into()),
        "Births between its founder and itself.",
    );
    show_fact(ui, "Travelled", &theme::count(profile.career.travelled.into()), "Cells that it has moved.");
    let relatives = stage.player.world().family(identity.family).map_or(0, |family| family.living);
    let selected = &mut stage.selection.id;
    show_links(
        ui,
        &format!("Family of {}, begun by", theme::count(relatives.into())),
        &[identity.family],
        selected,
    );
    if identity.generation > 0 {
        show_links(ui, "Founder of its line", &[identity.founder], selected);
    }
    let parents_ids: Vec<OrganismId> = identity.parents.into_iter().flatten().collect();
    show_links(
        ui,
        ["A founder, with no parents", "Parent", "Parents"][parents_ids.len()],
        &parents_ids,
        selected,
    );
    let children = biography.map_or(&[][..], |it| &it.children);
    let count = children.len().max(profile.career.children as usize);
    let label = match count {
        0 => "No children".into(),
        1 => "1 child".into(),
        2..=MOST_CHILDREN => format!("{count} children"),
        _ => format!("{} children, lately", theme::count(count as u64)),
    };
    show_links(ui, &label, &children[children.len().saturating_sub(MOST_CHILDREN)..], selected);

    biography
        .into_iter()
        .for_each(|biography| energy::show(ui, biography.flows(), stage.player.world().settings()));
    life.and_then(|life| life.genome.as_ref()).into_iter().for_each(|own| heredity::show(ui, own, parents));
}

fn show_links(ui: &mut Ui, label: &str, ids: &[OrganismId], selected: &mut Option<OrganismId>) {
    ui.spacing_mut().interact_size.y = 14.0;
    ui.horizontal_wrapped(|ui| {
        ui.weak(label);
        for &id in ids {
            if ui.link(format!("#{id}")).clicked() {
                *selected = Some(id);
            }
        }
    });
}
