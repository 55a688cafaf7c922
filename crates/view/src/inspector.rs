//! The left panel: the selected organism, or else how to read and work the window.

use egui::{Align, Label, Layout, ProgressBar, RichText, ScrollArea, Sense, Ui, Vec2};
use tidepool_sim::{OrganismId, Simulation, organism::Profile};

use crate::{creatures::CreaturePanels, legend, playback::Playback, theme};

pub(crate) fn show(ui: &mut Ui, world: &Simulation, playback: &mut Playback, creatures: &mut CreaturePanels) {
    ScrollArea::vertical().id_salt(playback.selected.is_some()).auto_shrink(false).show(ui, |ui| {
        let Some(id) = playback.selected else { return legend::show(ui, world) };
        let profile = world.profile(id);
        ui.horizontal(|ui| {
            if let Some(colour) = profile.as_ref().and_then(|profile| profile.colour) {
                let swatch = ui.allocate_exact_size(Vec2::splat(16.0), Sense::hover()).0;
                ui.painter().rect_filled(swatch, 4.0, theme::colour(tidepool_art::organism_colour(colour)));
            }
            ui.heading(profile.as_ref().map_or(format!("Organism {id}"), |profile| profile.name.clone()));
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                playback.selected.take_if(|_| ui.button("×").on_hover_text("Deselect (Esc)").clicked());
            });
        });
        match profile {
            Some(profile) => show_living(ui, world, &profile, creatures),
            None => drop(ui.label(absence(id, world, playback))),
        }
    });
}

/// Why the selected organism is not in the shown world.
fn absence(id: OrganismId, world: &Simulation, playback: &Playback) -> String {
    let totals = world.totals();
    match playback.death {
        _ if id.0 > totals.founders + totals.births => "It is not born yet. Play on to meet it.".into(),
        Some((dead, cycle, cause)) if dead == id => {
            format!(
                "It {} in cycle {}. Go back in time to see it alive.",
                cause.phrase(),
                theme::count(cycle.0)
            )
        }
        _ => "It has died. Go back in time to see it alive.".into(),
    }
}

fn show_living(ui: &mut Ui, world: &Simulation, profile: &Profile, creatures: &mut CreaturePanels) {
    let (identity, health, full) =
        (profile.identity, profile.vitals.health.units(), profile.full_health.units());
    ui.weak(&profile.activity);
    let bar = ProgressBar::new((health / full.max(1e-9)) as f32).desired_height(18.0).corner_radius(3.0);
    ui.add(bar.text(format!("{} {health:.1} of {full:.1}", profile.health_name)));
    creatures.inspector(ui, world, identity.id);

    let nodes = profile.tree.len();
    theme::title(ui, &format!("Decision tree, {nodes} {}", if nodes == 1 { "node" } else { "nodes" }))
        .on_hover_text(
            "The upper branch is taken if the answer is yes. ◀◀ marks the nodes used in the last cycle.",
        );
    ScrollArea::horizontal().show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        for line in &profile.tree {
            let colour = if line.used { theme::of(ui).strong } else { theme::of(ui).faint };
            ui.add(Label::new(RichText::new(line.to_string()).monospace().color(colour)).extend());
        }
    });

    for section in &profile.sections {
        theme::title(ui, section.title);
        section.facts.iter().for_each(|fact| show_fact(ui, fact.label, &fact.value, fact.help));
    }
    theme::title(ui, "Life");
    let parents: Vec<String> = identity.parents.iter().flatten().map(OrganismId::to_string).collect();
    let descent = match parents.as_slice() {
        [] => "a founder".into(),
        _ => format!("{}, founder {}", parents.join(" and "), identity.founder),
    };
    show_fact(ui, "Id", &identity.id.to_string(), "Organisms are numbered in order of birth.");
    show_fact(ui, "Age", &theme::count(world.cycle().since(identity.born)), "Cycles since its birth.");
    show_fact(ui, "Parents", &descent, "Founders are the organisms that the world started with.");
    show_fact(
        ui,
        "Generation",
        &theme::count(identity.generation.into()),
        "Births between its founder and itself.",
    );
    show_fact(ui, "Children", &theme::count(profile.career.children.into()), "Alive or not.");
    show_fact(ui, "Travelled", &theme::count(profile.career.travelled.into()), "Cells that it has moved.");
}

/// A label on the left, and its value on the right.
pub(crate) fn show_fact(ui: &mut Ui, label: &str, value: &str, help: &str) {
    ui.spacing_mut().interact_size.y = 14.0;
    let row = ui.horizontal_top(|ui| {
        ui.weak(label);
        ui.with_layout(Layout::top_down(Align::Max), |ui| ui.add(Label::new(value).wrap()));
    });
    if !help.is_empty() {
        row.response.on_hover_text(help);
    }
}
