//! Species in words, and a menu of them.

use tidepool_sim::{Settings, Simulation, Species, settings::Eats};

/// Those that have members, with how many.
pub(crate) fn living(world: &Simulation) -> Vec<(Species, u64)> {
    world.species().into_iter().filter(|&(_, count)| count > 0).collect()
}

/// Such as `1 Thing` or `40 wolves`. An added species has no singular.
pub(crate) fn headcount(settings: &Settings, species: Species, count: u64) -> String {
    match (count, settings.species.label(species)) {
        (1, name) if species.is_added() => format!("{name}: 1"),
        (1, _) => format!("1 {}", species.kind().singular()),
        (_, name) => format!("{} {name}", crate::theme::count(count)),
    }
}

/// Such as `Things that may eat Stuff and mice.`
pub(crate) fn description(settings: &Settings, species: Species) -> String {
    let eats = Eats::of(species, settings);
    let lifeless = [(eats.food, "food"), (eats.stuff, "Stuff")].into_iter().filter(|it| it.0).map(|it| it.1);
    let prey = settings.species.all().filter(|&prey| eats.preys_on(prey));
    let prey = prey.map(|prey| if prey == species { "each other" } else { settings.species.label(prey) });
    let meals = tidepool_lab::guide::listed(&Vec::from_iter(lifeless.chain(prey)));
    format!("{} that may eat {meals}.", species.kind().plural())
}

/// A menu of the species that `current` shares its kind with, if there are any. Gives the name that was chosen.
pub(crate) fn choose_among_kind(
    ui: &mut egui::Ui,
    settings: &Settings,
    current: Species,
    width: f32,
) -> Option<String> {
    let (table, mut chosen) = (&settings.species, None);
    if table.shares_kind(current) {
        let text = |species| format!("As {}", table.label(species));
        let menu = egui::ComboBox::from_id_salt("as species").width(width).truncate();
        let menu = menu.selected_text(text(current)).show_ui(ui, |ui| {
            for species in table.all().filter(|species| species.kind() == current.kind()) {
                if ui.selectable_label(species == current, text(species)).clicked() {
                    chosen = Some(table.name(species).into());
                }
            }
        });
        menu.response.on_hover_text("The species whose diet, costs and limits it has");
    }
    chosen
}
