//! The inspector while nothing is selected: who lives here, and who is worth meeting.

use std::cmp::Reverse;

use egui::{Button, Label, Ui, vec2};
use tidepool_art::Palette;
use tidepool_sim::{Kind, OrganismId, Simulation};

use crate::{sprites, theme};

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

/// The oldest of those who share the record, among one kind or all.
fn holder(world: &Simulation, record: Record, kind: Option<Kind>) -> Option<OrganismId> {
    let mut best = None;
    world.each_organism(|it| {
        let score = match record {
            Record::Oldest => 0,
            Record::MostChildren => it.career.children,
            Record::MostTravelled => it.career.travelled,
            Record::LargestFamily => world.family(it.identity.family).map_or(0, |family| family.living),
        };
        if kind.is_none_or(|kind| kind == it.kind) {
            best = best.max(Some((score, Reverse(it.id))));
        }
    });
    best.map(|(_, Reverse(id))| id)
}

/// `among` is the kind to search, if only one. Gives the organism that the user asked for.
pub(super) fn show(
    ui: &mut Ui,
    world: &Simulation,
    palette: Palette,
    among: &mut Option<Kind>,
) -> Option<OrganismId> {
    let living: Vec<Kind> =
        Kind::ALL.iter().copied().filter(|&kind| world.population().of(kind) > 0).collect();
    ui.heading("Who lives here");
    if living.is_empty() {
        ui.weak("Nobody, any more. Drag the timeline back to see what happened.");
        return None;
    }
    for &kind in &living {
        ui.horizontal(|ui| {
            sprites::emblem(ui, kind, None, palette, 32.0);
            ui.vertical(|ui| {
                ui.spacing_mut().item_spacing.y = 0.0;
                ui.strong(kind.plural());
                ui.add(
                    Label::new(
                        egui::RichText::new(tidepool_art::emblem(kind, palette).label).weak().size(12.0),
                    )
                    .wrap(),
                );
            });
        });
    }
    theme::title(ui, "Click one, or find the…");
    let mut found = None;
    let size = vec2((ui.available_width() - ui.spacing().item_spacing.x) / 2.0, 22.0);
    among.take_if(|kind| !living.contains(kind));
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
            living.iter().for_each(|&kind| drop(ui.selectable_value(among, Some(kind), kind.plural())));
        });
    }
    found
}

#[cfg(test)]
mod tests {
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
                assert_eq!(holder(world, record, kind).map(|id| scores(id)[at]), most, "{record:?}");
                assert!(most > Some(1), "{record:?}");
            }
        }
    }
}
