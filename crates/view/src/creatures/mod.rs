//! The panels that only Creatures have: their part of the inspector, the body lab and the gallery.

mod bench;
mod gallery;
mod heat_map;
mod lab;
mod lab_panes;
mod lab_window;
mod matrix;
mod portrait;

use egui::{Context, Ui};
use tidepool_art::Palette;
use tidepool_sim::{Internal, OrganismId, Simulation};

use crate::{moment::Moment, tank::Tank, theme};
use gallery::Gallery;

pub(crate) use bench::BodyBench;
pub(crate) use portrait::paint_plan;

#[derive(Default)]
pub(crate) struct CreaturePanels {
    gallery: Gallery,
    tank: Tank,
}

impl CreaturePanels {
    /// A switch for each of its windows.
    pub(crate) fn buttons(&mut self, ui: &mut Ui, world: &Simulation, lab_open: &mut bool) {
        let mut founded = world.settings().random_founders().filter(|&(_, count)| count > 0);
        if *lab_open
            || founded.any(|(it, _)| it.kind() == tidepool_sim::Kind::Creatures)
            || world.population().creatures > 0
        {
            ui.toggle_value(lab_open, "Body lab").on_hover_text("Watch a body grow, and change its rules");
            ui.toggle_value(&mut self.gallery.open, "Gallery").on_hover_text("The commonest bodies alive");
        }
    }

    /// For the top of the inspector, if a Creature is selected.
    pub(crate) fn portrait(
        &mut self,
        ui: &mut Ui,
        world: &Simulation,
        selected: OrganismId,
        palette: Palette,
    ) {
        world
            .creature(selected)
            .into_iter()
            .for_each(|creature| portrait::show(ui, &creature, (world, &mut self.tank), palette));
    }

    /// Its part of the inspector, for any living organism that is selected. Says whether the user
    /// wants that in the body lab.
    pub(crate) fn inspector(ui: &mut Ui, world: &Simulation, selected: OrganismId, palette: Palette) -> bool {
        let Some(creature) = world.creature(selected) else { return false };
        let colour = palette.organism(creature.genome.traits().colour);
        theme::title(ui, "Reserves and parts");
        portrait::show_reserves(ui, &creature);
        portrait::show_counts(ui, creature.plan, colour);
        let grow = ui.button("Grow it in the body lab").clicked();
        theme::title(ui, "Rule weights").on_hover_text(heat_map::HELP);
        let own = world.settings().of_species(creature.identity.species);
        heat_map::show(ui, (&creature.genome.weights, &own.creatures), colour, None, ui.available_width());
        grow
    }

    /// Floating windows.
    pub(crate) fn windows(
        &mut self,
        context: &Context,
        shown: (&Simulation, Moment),
        selected: &mut Option<OrganismId>,
        palette: Palette,
    ) {
        self.gallery.show(context, shown, selected, palette);
    }
}

#[cfg(test)]
mod tests {
    use egui::{Color32, RawInput, Shape, Window};
    use tidepool_sim::Settings;
    use tidepool_sim::genome::Draft;

    use super::*;

    /// The colours of the sprites that `draw` paints, once its windows have faded in.
    fn tints(draw: &mut dyn FnMut(&Context)) -> Vec<Color32> {
        let (context, mut shapes) = (Context::default(), Vec::new());
        for second in 0..5 {
            context.begin_pass(RawInput { time: Some(second.into()), ..RawInput::default() });
            draw(&context);
            let mut output = context.end_pass();
            output.textures_delta.clear();
            shapes = output.shapes;
        }
        let meshes =
            shapes.iter().filter_map(|it| if let Shape::Mesh(mesh) = &it.shape { Some(mesh) } else { None });
        meshes.flat_map(|mesh| &mesh.vertices).map(|vertex| vertex.color).collect()
    }

    #[test]
    fn every_picture_of_a_body_obeys_the_palette() {
        let mut settings = Settings::default();
        settings.creatures.founders = 1;
        let world = Simulation::new(&settings, 1).unwrap();
        let id = world.morphs()[0].example;
        let colour = world.creature(id).unwrap().genome.traits().colour;
        let mut palette = Palette::default();
        (palette.colour_blind, palette.light) = (true, true);
        let [usual, chosen] = [Palette::default(), palette].map(|it| theme::colour(it.organism(colour)));
        for place in ["gallery", "lab", "portrait", "inspector"] {
            let mut panels = CreaturePanels::default();
            panels.gallery.open = place == "gallery";
            let (mut bench, draft) = (BodyBench::default(), Draft::of(&world.genome(id).unwrap(), &settings));
            let tints = tints(&mut |context| {
                panels.windows(context, (&world, Moment::default()), &mut Some(id), palette);
                Window::new("").show(context, |ui| match place {
                    "portrait" => panels.portrait(ui, &world, id, palette),
                    "inspector" => _ = CreaturePanels::inspector(ui, &world, id, palette),
                    "lab" => _ = bench.show_growing(ui, &draft, (&settings, palette), &mut |_| {}),
                    _ => {}
                });
            });
            assert!(tints.contains(&chosen) && !tints.contains(&usual), "{place}");
        }
    }
}
