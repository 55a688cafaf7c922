//! The inspector while nothing is selected: who lives here, and who is worth meeting.

use std::cmp::Reverse;

use egui::{Button, Label, Ui, vec2};
use tidepool_art::Palette;
use tidepool_sim::{Internal, OrganismId, Simulation, Species};

use crate::{species, sprites, theme};

#[derive(Clone, Copy, Debug)]
enum Record {
    Oldest,
    MostChildren,
    MostTravelled,
    LargestFamily,
}

const RECORDS: [(Record, &str, &str); 4] = [
    (Record::Oldest, "Oldest", "The living organism that was born first"),
    (Record::MostChildren, "Most children", "The living organism that has had most children"),
    (Record::MostTravelled, "Most travelled", "The living organism that has moved furthest"),
    (Record::LargestFamily, "Largest family", "The oldest member of the family with most members alive"),
];

/// The oldest of those who share the record, among one species or all.
fn holder(world: &Simulation, record: Record, among: Option<Species>) -> Option<OrganismId> {
    let mut best = None;
    world.each_organism(|it| {
        let score = match record {
            Record::Oldest => 0,
            Record::MostChildren => it.career.children,
            Record::MostTravelled => it.career.travelled,
            Record::LargestFamily => world.family(it.identity.family).map_or(0, |family| family.living),
        };
        if among.is_none_or(|species| species == it.identity.species) {
            best = best.max(Some((score, Reverse(it.id))));
        }
    });
    best.map(|(_, Reverse(id))| id)
}

/// `among` is the species to search, if only one. Gives the organism that the user asked for.
pub(super) fn show(
    ui: &mut Ui,
    world: &Simulation,
    palette: Palette,
    among: &mut Option<Species>,
) -> Option<OrganismId> {
    let living = Vec::from_iter(species::living(world).into_iter().map(|(species, _)| species));
    let (settings, table) = (world.settings(), &world.settings().species);
    ui.heading("Who lives here");
    if living.is_empty() {
        ui.weak("Nobody, any more. Drag the timeline back to see what happened.");
        return None;
    }
    for &species in &living {
        let about = match species.is_added() {
            true => species::description(settings, species),
            false => tidepool_art::emblem(species.kind(), palette).label.into(),
        };
        ui.horizontal(|ui| {
            sprites::emblem(ui, species, palette, 32.0);
            ui.vertical(|ui| {
                ui.spacing_mut().item_spacing.y = 0.0;
                ui.strong(table.label(species));
                ui.add(Label::new(egui::RichText::new(about).weak().size(12.0)).wrap());
            });
        });
    }
    theme::title(ui, "Click one, or find the…");
    let mut found = None;
    let size = vec2((ui.available_width() - ui.spacing().item_spacing.x) / 2.0, 22.0);
    among.take_if(|species| !living.contains(species));
    for pair in RECORDS.chunks(2) {
        ui.horizontal(|ui| {
            for &(record, label, help) in pair {
                if ui.add_sized(size, Button::new(label)).on_hover_text(help).clicked() {
                    found = holder(world, record, *among);
                }
            }
        });
    }
    if living.len() > 1 {
        ui.horizontal_wrapped(|ui| {
            (ui.spacing_mut().item_spacing.x, ui.spacing_mut().button_padding.x) = (1.0, 5.0);
            ui.style_mut().override_font_id = Some(egui::FontId::proportional(12.0));
            ui.selectable_value(among, None, "of all");
            living.iter().for_each(|&it| drop(ui.selectable_value(among, Some(it), table.label(it))));
        });
    }
    found
}

#[cfg(test)]
mod tests {
    use tidepool_sim::Kind;

    use super::*;

    #[test]
    fn nobody_of_its_kind_beats_the_holder_of_a_record() {
        let player = crate::testing::mixed_player(200);
        let world = player.world();
        let scores = |id: OrganismId| {
            let it = world.profile(id).unwrap();
            let age = world.cycle().since(it.identity.born) as u32;
            [age, it.career.children, it.career.travelled, world.family(it.identity.family).unwrap().living]
        };
        for kind in [None, Some(Kind::Things)] {
            let rivals = || {
                world.specimens().map(|it| it.identity).filter(|it| kind.is_none_or(|kind| kind == it.kind))
            };
            for (at, (record, ..)) in RECORDS.into_iter().enumerate() {
                let most = rivals().map(|it| scores(it.id)[at]).max();
                assert_eq!(
                    holder(world, record, kind.map(Species::from)).map(|id| scores(id)[at]),
                    most,
                    "{record:?}"
                );
                let least = rivals().map(|it| scores(it.id)[at]).min();
                assert!(least < most || kind.is_some(), "all are equal in {record:?}");
            }
        }
    }
}
