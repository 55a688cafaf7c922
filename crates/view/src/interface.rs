//! Lays out one frame: slim bars above and below, panels when they are asked for, and the world in the rest.

mod status;
mod upkeep;

use egui::{CentralPanel, Context, LayerId, Panel, Ui, UiBuilder};

use crate::{
    chronicle::{FamilyTree, event_colour, show_events},
    clip::Clip,
    creatures::CreaturePanels,
    debug::Meters,
    exports::Exports,
    fonts::Fonts,
    food_web::FoodWeb,
    graphs::Graphs,
    guide::Guide,
    header,
    hints::Hints,
    input::{self, Command},
    inspector::{Inspector, Slot},
    look::StoredLook,
    menu::Menu,
    moment::Moment,
    panels::{Panels, Side, is_narrow},
    playback::Speed,
    run::Measurements,
    sandbox::Sandbox,
    stage::Stage,
    status::Status,
    studio::Studio,
    theme,
    then_and_now::ThenAndNow,
    timeline::{Mark, Timeline},
    transport,
    widgets::{let_windows_settle, named},
};

/// What the panels remember from frame to frame.
#[derive(Default)]
pub(crate) struct Interface {
    /// The look has been suited to this world.
    suited: bool,
    stored_look: StoredLook,
    fonts: Fonts,
    hints: Hints,
    sheet_open: bool,
    events_open: bool,
    inspector: Inspector,
    measurements: Measurements,
    family_tree: FamilyTree,
    food_web: FoodWeb,
    guide: Guide,
    clip: Clip,
    /// What the last frame showed, and how many cycles had been played, unless it was seeking.
    last_frame: Option<(Moment, u64)>,
    /// Of the player. Nothing if what was worked out from its run may no longer stand.
    revision: Option<u64>,
    /// Where the cards and windows were in the last frame.
    floating: Vec<Option<egui::Rect>>,
    panels: Panels,
    sandbox: Sandbox,
    pub(crate) studio: Studio,
    graphs: Graphs,
    timeline: Timeline,
    creatures: CreaturePanels,
    then_and_now: ThenAndNow,
    exports: Exports,
    pub(crate) menu: Menu,
    meters: Meters,
    status: Option<Status>,
}

impl Interface {
    pub(crate) fn moment(&self) -> Moment {
        self.measurements.moment()
    }

    pub(crate) fn lay_out(&mut self, context: &Context, stage: &mut Stage) {
        self.meters.update(stage);
        self.panels.fit(context.viewport_rect().width(), stage.selection.id);
        let palette = stage.look.style.palette;
        let whole = UiBuilder::new().layer_id(LayerId::background()).max_rect(context.viewport_rect());
        let ui = &mut Ui::new(context.clone(), "window".into(), whole);
        Panel::top("header").frame(theme::bar(context)).show(ui, |ui| self.header(ui, stage));
        Panel::bottom("scrubber").frame(theme::bar(context)).show(ui, |ui| self.scrubber(ui, stage));
        self.panels.make_way(self.studio.lesson(ui, stage));
        if let Some(panel) = self.panels.place(Side::Inspector, ui) {
            panel.show(ui, |ui| self.inspector(ui, stage));
        }
        if let Some(panel) = self.panels.place(Side::Graphs, ui) {
            panel.show(ui, |ui| {
                if let Some(target) = self.graphs.show(ui, self.measurements.of(stage.player), palette) {
                    stage.playback.go_to(stage.player, target);
                }
            });
        }
        CentralPanel::no_frame()
            .show(ui, |ui| stage.scene.lay_out(ui, stage.player.world(), self.sandbox.has_tool_in_hand()));
    }

    pub(crate) fn overlay(&mut self, context: &Context, stage: &mut Stage) {
        let Some(surface) = stage.scene.surface() else { return };
        self.inspector.paint_sight(&surface, stage);
        self.sandbox.allow(self.studio.allowed_brushes());
        self.sandbox.canvas(&surface, stage, stage.look.style.palette);
        self.cards(context, stage);
        self.windows(context, stage);
        stage.notes.show(context, surface.response.rect, stage.playback.is_playing());
        self.fonts.complete(context, &**stage.host);
        let_windows_settle(context, &mut self.floating);
        if self.moment_has_passed(stage) {
            context.request_repaint();
        }
        if stage.debug {
            self.meters.show(context, surface.response.rect);
            if let Some(changed) =
                status::if_changed(self.status.as_ref(), stage, (&self.timeline, &self.graphs))
            {
                stage.host.status(self.status.insert(changed));
            }
        }
    }

    /// Forgets what it has worked out from the run, whose past has changed.
    pub(crate) fn forget_the_past(&mut self) {
        self.measurements.forget();
        self.food_web.forget_the_past();
        self.inspector.forget_the_past();
        self.guide.forget_the_past();
        (self.status, self.last_frame, self.revision) = (None, None, None);
    }

    /// Gets ready for another world. What the user prefers stays.
    pub(crate) fn start_over(&mut self) {
        self.forget_the_past();
        (self.creatures, self.meters, self.suited, self.clip) = Default::default();
        (self.family_tree, self.then_and_now, self.guide) = Default::default();
        self.sandbox.start_over();
        self.studio.start_over();
    }

    fn header(&mut self, ui: &mut Ui, stage: &mut Stage) {
        let (is_upright, palette) =
            (is_narrow(ui) && ui.viewport_rect().aspect_ratio() < 1.0, stage.look.style.palette);
        ui.horizontal(|ui| {
            self.menu.button(ui, stage);
            header::name(ui);
            header::right_to_left(ui, |ui| {
                header::buttons(ui, |ui| self.header_buttons(ui, stage));
                ui.toggle_value(&mut self.guide.open, "Field guide")
                    .on_hover_text("The families of this world, and its story so far (U)");
                if !is_upright {
                    header::census(ui, stage.player.world(), palette);
                }
            });
        });
        if is_upright {
            header::named_census(ui, stage.player.world(), palette);
        }
    }

    /// From right to left, or down a menu in a narrow window.
    fn header_buttons(&mut self, ui: &mut Ui, stage: &mut Stage) {
        let sheet = if egui::containers::menu::is_in_menu(ui) { "Shortcuts" } else { "?" };
        self.sheet_open |= named(ui.button(sheet), "Shortcuts and hints (?)").clicked();
        self.panels.buttons(ui);
        match stage.look.menu(ui, stage.scene.is_on_tour()) {
            Some(Command::Tour) => stage.scene.toggle_tour(),
            command => command.into_iter().for_each(|command| self.obey(ui, stage, command)),
        }
        self.exports.menu(ui, stage.player, stage.selection.id);
        ui.menu_button("Explore", |ui| self.explore_menu(ui, stage));
        ui.menu_button("Sandbox", |ui| self.sandbox_menu(ui));
    }

    /// A switch for each way to change the world.
    fn sandbox_menu(&mut self, ui: &mut Ui) {
        self.sandbox.menu(ui);
        self.studio.menu(ui);
    }

    /// A switch for each window that explains the world.
    fn explore_menu(&mut self, ui: &mut Ui, stage: &mut Stage) {
        ui.toggle_value(&mut self.food_web.open, "Food web")
            .on_hover_text("Who feeds on what, and what each species dies of");
        ui.toggle_value(&mut self.family_tree.open, "Family tree").on_hover_text("Who sprang from whom (Y)");
        ui.toggle_value(&mut self.events_open, "Notable events")
            .on_hover_text("Extinctions, sweeps and records (E)");
        self.creatures.buttons(ui, stage.player.world(), self.studio.body_lab_is_open());
    }

    fn scrubber(&mut self, ui: &mut Ui, stage: &mut Stage) {
        let palette = stage.look.style.palette;
        self.sandbox.strip(ui, stage, palette);
        let events = self.measurements.of(stage.player).events().into_iter();
        let marks: Vec<Mark> = events
            .map(|(it, text)| Mark { cycle: it.cycle, colour: event_colour(&it, theme::of(ui)), text })
            .chain(self.sandbox.marks(ui, stage))
            .collect();
        transport::show(ui, stage.player, stage.playback, self.meters.cycles_per_second(), |ui, player| {
            self.timeline.show(ui, self.measurements.of(player), &marks, palette)
        });
    }

    fn inspector(&mut self, ui: &mut Ui, stage: &mut Stage) {
        let palette = stage.look.style.palette;
        self.inspector.show(ui, stage, palette, &mut |ui, stage, id, slot| match slot {
            Slot::Buttons => {
                self.studio.buttons(ui, stage, id);
                self.then_and_now.button(ui, stage, id);
            }
            Slot::Portrait => self.creatures.portrait(ui, stage.player.world(), id, palette),
            Slot::Body => {
                if CreaturePanels::inspector(ui, stage.player.world(), id, palette) {
                    self.studio.grow(stage, id);
                }
            }
        });
    }

    /// What floats over the corners of the world.
    fn cards(&mut self, context: &Context, stage: &mut Stage) {
        let room = stage.scene.show_cards(context, (stage.player.world(), stage.moment), stage.look);
        let is_hasty = stage.playback.pace.speed == Speed::MAX;
        let tried = [stage.scene.has_been_steered(), stage.selection.id.is_some(), is_hasty];
        // A lesson has steps of its own.
        if !stage.look.hints_seen && !self.studio.is_in_a_lesson() {
            stage.look.hints_seen = !self.hints.show(context, room, tried);
        }
    }

    fn windows(&mut self, context: &Context, stage: &mut Stage) {
        let palette = stage.look.style.palette;
        if let Some(family) =
            self.family_tree.show(context, self.measurements.of(stage.player), (palette, stage.selection.id))
        {
            // It lies over the very place that the camera goes to.
            self.family_tree.open = false;
            stage.meet(family.id, family.born);
        }
        self.food_web.show(context, stage.player, stage.moment.moving, palette);
        let events = self.measurements.of(stage.player).events();
        if let Some(cycle) =
            show_events(context, &mut self.events_open, &events, &mut stage.look.pause_on_events)
        {
            stage.playback.go_to(stage.player, cycle);
        }
        if input::show_sheet(context, &mut self.sheet_open) {
            (self.hints, stage.look.hints_seen) = Default::default();
        }
        self.creatures.windows(
            context,
            (stage.player.world(), stage.moment),
            &mut stage.selection.id,
            palette,
        );
        if let Some((id, born)) = self.then_and_now.show(context, stage, palette) {
            stage.meet(id, born);
        }
        if let Some(file) = self.guide.show(context, stage, &self.measurements) {
            self.studio.take_in(stage.host, file);
        }
        self.clip.show(context, stage, self.meters.cycles_per_second());
        self.sandbox.windows(context, stage, palette);
        if let Some((name, genome, species)) = self.studio.windows(context, stage, palette) {
            self.sandbox.hold(&name, genome, species);
        }
        self.exports.attend(stage.host, stage.player, stage.notes);
        if self.menu.show(context, stage) {
            self.studio.open_lessons();
        }
    }
}
