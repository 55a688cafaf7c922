//! The card with the brushes.

use egui::{
    Area, Atom, Button, Color32, ComboBox, Id, Order, Response, RichText, ScrollArea, Ui, emath::Numeric,
    vec2,
};
use tidepool_art::Palette;
use tidepool_lab::lesson::Puzzle;
use tidepool_sim::Internal;

use super::{
    Sandbox,
    tool::{Kit, Tool, Victims},
};
use crate::{number_field::NumberField, scene::Surface, species, stage::Stage, theme};

const WIDTH: f32 = 188.0;
const GAP: f32 = 8.0;

impl Sandbox {
    pub(super) fn show_switch(&mut self, ui: &mut Ui) {
        ui.toggle_value(&mut self.open, "Brushes").on_hover_text("Paint the world, and what lives in it (B)");
    }

    pub(super) fn show_palette(&mut self, surface: &Surface, stage: &mut Stage, palette: Palette) {
        let (context, canvas) = (&surface.response.ctx, surface.response.rect.shrink(GAP));
        let card = Area::new(Id::new("brushes"))
            .order(Order::Background)
            .fixed_pos(canvas.left_top())
            .constrain(false);
        card.show(context, |ui| {
            theme::card(context).show(ui, |ui| {
                ui.spacing_mut().item_spacing.x = 4.0;
                ui.horizontal(|ui| {
                    self.show_switch(ui);
                    if self.open {
                        show_undo(ui, stage);
                    }
                });
                if self.open {
                    ui.set_width(WIDTH);
                    let room = (canvas.height() - 44.0).max(40.0);
                    let scroll = ScrollArea::vertical().max_height(room).min_scrolled_height(room);
                    scroll.show(ui, |ui| self.show_tools(ui, stage, palette));
                }
            })
        });
    }

    fn show_tools(&mut self, ui: &mut Ui, stage: &mut Stage, palette: Palette) {
        let settings = stage.player.world().settings();
        let is_offered = |tool: Tool| {
            let name =
                || Puzzle::brush_of(&self.kit.edit(tool, tidepool_sim::edit::Area::Everywhere, settings));
            (tool != Tool::Zone || settings.challenge.generation > 0)
                && self.allowed.as_ref().is_none_or(|allowed| name().is_some_and(|it| allowed.contains(&it)))
        };
        let offered = Vec::from_iter(Tool::ALL.into_iter().filter(|it| is_offered(it.0)));
        self.kit.tool.take_if(|tool| offered.iter().all(|it| it.0 != *tool));
        for row in offered.chunks(2) {
            ui.horizontal(|ui| {
                for &(tool, name, help) in row {
                    let (chosen, colour) = (self.kit.tool == Some(tool), theme::colour(tool.colour(palette)));
                    if chip(ui, name, colour, chosen, WIDTH / 2.0 - 2.0).on_hover_text(help).clicked() {
                        self.kit.tool = (!chosen).then_some(tool);
                    }
                }
            });
        }
        let Some(tool) = self.kit.tool else {
            ui.small(RichText::new("Pick a brush, and drag over the world.").weak());
            return;
        };
        ui.small(tool.help());
        ui.spacing_mut().slider_width = 84.0;
        show_options(ui, &mut self.kit, tool, stage);
        if tool == Tool::Place {
            self.show_founders(ui, stage);
        }
        if stage.player.is_in_the_past() {
            let text = "This is the past. Painting here starts a new timeline, and keeps this one.";
            ui.small(RichText::new(text).color(theme::of(ui).warning));
        }
        ui.small(RichText::new("Right-drag pans. Esc lets go.").weak());
    }

    fn show_founders(&mut self, ui: &mut Ui, stage: &mut Stage) {
        let (kit, world) = (&mut self.kit, stage.player.world());
        let (table, placed) = (&world.settings().species, kit.placed(world.settings()));
        let random = |species| format!("Random {}", table.label(species));
        let shown = kit.held.as_ref().map_or_else(|| random(placed), |(name, _)| name.clone());
        ComboBox::from_id_salt("founders").width(WIDTH).truncate().selected_text(shown).show_ui(ui, |ui| {
            for species in table.all() {
                if ui.selectable_label(kit.held.is_none() && species == placed, random(species)).clicked() {
                    (kit.species, kit.held) = (Some(table.name(species).into()), None);
                }
            }
        });
        if kit.held.is_some() {
            kit.species =
                species::choose_among_kind(ui, world.settings(), placed, WIDTH).or(kit.species.take());
        }
        let limits = world.settings().of_species(kit.placed(world.settings()));
        if let Some((name, genome)) = &mut kit.held
            && let Err(fault) = genome.check(&limits)
        {
            ui.small(RichText::new(format!("It cannot live here: {fault}.")).color(theme::of(ui).warning));
            if ui.button("Adapt it to this world").clicked() {
                match genome.adapted(&limits) {
                    Ok(adapted) => (*genome, *name) = (adapted, format!("{name}, adapted")),
                    Err(fault) => stage.notes.add(format!("{name} cannot live here: {fault}")),
                }
            }
        }
        let selected = stage.selection.id.and_then(|id| Some((id, world.genome(id)?)));
        let copy = ui.add_enabled(selected.is_some(), Button::new("Copy the selected organism"));
        let copy = copy.on_disabled_hover_text("Put the brush down, and click an organism");
        if let Some((id, genome)) = selected.filter(|_| copy.clicked()) {
            let species = world.profile(id).map_or(genome.kind().into(), |it| it.identity.species);
            self.hold(
                &format!("Copies of {} {id}", genome.kind().singular()),
                genome,
                table.name(species).into(),
            );
        }
    }
}

/// A button with a patch of colour before its name, at least `width` wide.
pub(super) fn chip(ui: &mut Ui, name: &str, colour: Color32, chosen: bool, width: f32) -> Response {
    let patch = Id::new("patch");
    let button = Button::new((Atom::custom(patch, vec2(11.0, 11.0)), name, Atom::grow()));
    let button = button.selected(chosen).min_size(vec2(width, 22.0)).atom_ui(ui);
    if let Some(rect) = button.rect(patch) {
        ui.painter().rect_filled(rect, 3.0, colour);
    }
    button.response
}

fn show_undo(ui: &mut Ui, stage: &mut Stage) {
    let last = stage.player.script().interventions().iter().rfind(|it| !it.joined);
    let help = last.map_or(String::new(), |last| {
        format!(
            "Take back \"{}\", and rewind to cycle {} (Ctrl+Z)",
            last.edit.label(),
            theme::count(last.cycle.0 - 1)
        )
    });
    if ui.add_enabled(!stage.player.script().is_empty(), Button::new("Undo")).on_hover_text(help).clicked() {
        stage.undo();
    }
    let redo = ui.add_enabled(stage.player.can_redo(), Button::new("Redo"));
    if redo.on_hover_text("Bring it back, with all that followed (Ctrl+Shift+Z)").clicked() {
        stage.player.redo();
    }
}

fn slider(ui: &mut Ui, help: &str, slider: NumberField<impl Numeric>) {
    ui.horizontal(|ui| {
        let left = ui.cursor().left();
        ui.weak(slider.name).on_hover_text(help);
        ui.add_space((left + 48.0 - ui.cursor().left()).max(0.0));
        // Keys are for the world, and a slider with the focus would take them.
        let response = ui.add(slider);
        if response.drag_stopped() {
            response.surrender_focus();
        }
    });
}

fn show_options(ui: &mut Ui, kit: &mut Kit, tool: Tool, stage: &Stage) {
    let mut width = 2 * kit.radius(tool) + 1;
    slider(
        ui,
        "In cells across ([ and ])",
        NumberField::new("Size", &mut width, [1.0, f64::from(2 * Kit::MAX_RADIUS + 1)]).step(Some(2.0)),
    );
    kit.set_radius(tool, width / 2);
    if tool.scatters() {
        slider(
            ui,
            "How much of what it covers it takes on",
            NumberField::new("Share", kit.percent_mut(tool), [1.0, 100.0]).suffix("%"),
        );
    }
    match tool {
        Tool::Acid | Tool::Alkali => {
            slider(
                ui,
                "How far from neutral it takes the pH",
                NumberField::new("Dose", &mut kit.strength, [0.0, 100.0]).suffix("%"),
            );
            ui.weak(format!("Sets the pH to {}", kit.ph(tool, stage.player.world().settings())));
        }
        Tool::Mutate | Tool::Kill => {
            let offered = Victims::offered(stage.player.world().settings());
            let (victims, name) = offered.iter().find(|(it, _)| *it == kit.victims).unwrap_or(&offered[0]);
            kit.victims = victims.clone();
            ComboBox::from_id_salt("victims").width(WIDTH).truncate().selected_text(name).show_ui(ui, |ui| {
                for (victims, name) in &offered {
                    ui.selectable_value(&mut kit.victims, victims.clone(), name);
                }
            });
        }
        Tool::Place => slider(
            ui,
            "How many each dab places",
            NumberField::new("Count", &mut kit.count, [1.0, 200.0]).logarithmic_from(Some(1.0)),
        ),
        _ => {}
    }
}
