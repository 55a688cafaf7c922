//! Lays out one frame: panels at the edges, and the world in what they leave.

mod commands;
mod status;

use egui::{CentralPanel, Context, LayerId, Panel, Ui, UiBuilder};
use tidepool_art::Colouring;

use crate::{
    chronicle::{FamilyTree, event_colour, show_events},
    creatures::CreaturePanels,
    debug::Meters,
    exports::Exports,
    food_web::FoodWeb,
    graphs::Graphs,
    header,
    hints::Hints,
    inspector::{Inspector, Slot},
    keys::{self, Command},
    look::{Look, StoredLook},
    menu::Menu,
    moment::Moment,
    panels::{Panels, Side},
    run::Measurements,
    sandbox::Sandbox,
    scene::{Scene, Surface},
    stage::Stage,
    status::Status,
    studio::Studio,
    theme,
    then_and_now::ThenAndNow,
    timeline::{Mark, Timeline},
    transport,
};

/// What the panels remember from frame to frame.
#[derive(Default)]
pub(crate) struct Interface {
    look: Look,
    /// The look has been suited to this world.
    suited: bool,
    stored_look: StoredLook,
    hints: Hints,
    sheet_open: bool,
    events_open: bool,
    inspector: Inspector,
    measurements: Measurements,
    family_tree: FamilyTree,
    food_web: FoodWeb,
    /// What the last frame showed, and how many cycles had been played, unless it was seeking.
    last_frame: Option<(Moment, u64)>,
    /// Of the player. Nothing if what was worked out from its run may no longer stand.
    revision: Option<u64>,
    panels: Panels,
    scene: Scene,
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
    pub(crate) fn draw(&mut self, context: &Context, mut stage: Stage) {
        let stage = &mut stage;
        self.stored_look.attend(context, &mut self.look, &**stage.host);
        if !std::mem::replace(&mut self.suited, true) {
            self.look.suit(stage.player.world().settings());
        }
        if self.sandbox.attend(context, stage) {
            self.forget_the_past();
        }
        keys::commands(context).into_iter().for_each(|command| self.obey(context, stage, command));
        self.keep_up(context, stage);
        self.meters.update(stage);
        self.panels.fit(context.viewport_rect().width(), stage.playback.selected);

        let whole = UiBuilder::new().layer_id(LayerId::background()).max_rect(context.viewport_rect());
        let ui = &mut Ui::new(context.clone(), "window".into(), whole);
        Panel::top("header").frame(theme::bar(context)).show(ui, |ui| self.header(ui, stage));
        Panel::bottom("scrubber").frame(theme::bar(context)).show(ui, |ui| self.scrubber(ui, stage));
        self.panels.make_way(self.studio.lesson(ui, (stage, &self.measurements), self.look.style.palette));
        if let Some(panel) = self.panels.place(Side::Inspector, ui) {
            panel.show(ui, |ui| self.inspector(ui, stage));
        }
        if let Some(panel) = self.panels.place(Side::Graphs, ui) {
            panel.show(ui, |ui| {
                if let Some(target) =
                    self.graphs.show(ui, self.measurements.of(stage.player), self.look.style.palette)
                {
                    stage.playback.go_to(stage.player, target);
                }
            });
        }
        let surface = CentralPanel::no_frame().show(ui, |ui| self.canvas(ui, stage)).inner;
        self.cards(context, stage);
        self.windows(context, stage);
        stage.notes.show(context, surface.response.rect);
        if self.moment_has_passed(stage) {
            context.request_repaint();
        }

        if stage.debug {
            self.meters.show(context, surface.response.rect);
            let parts = (&self.scene, &self.timeline, &self.graphs);
            if let Some(changed) =
                status::if_changed(self.status.as_ref(), stage.player, stage.playback, parts)
            {
                stage.host.status(self.status.insert(changed));
            }
        }
    }

    /// Forgets what it has worked out from the run, whose past has changed. The camera stays.
    pub(crate) fn forget_the_past(&mut self) {
        self.scene.forget_the_past();
        self.measurements.forget();
        self.food_web.forget_the_past();
        self.inspector.forget_the_past();
        (self.status, self.last_frame, self.revision) = (None, None, None);
    }

    /// Gets ready for another world. What the user prefers stays.
    pub(crate) fn start_over(&mut self) {
        self.forget_the_past();
        (self.scene, self.creatures, self.meters, self.suited) = Default::default();
        (self.family_tree, self.then_and_now) = Default::default();
        self.sandbox.start_over();
        self.studio.start_over();
    }

    fn header(&mut self, ui: &mut Ui, stage: &mut Stage) {
        ui.horizontal(|ui| {
            self.menu.button(ui, stage);
            header::name(ui);
            header::right_to_left(ui, |ui| {
                header::buttons(ui, |ui| self.header_buttons(ui, stage));
                header::census(ui, stage.player.world(), self.look.style.palette);
            });
        });
    }

    /// From right to left, or down a menu in a narrow window.
    fn header_buttons(&mut self, ui: &mut Ui, stage: &mut Stage) {
        let sheet = if egui::containers::menu::is_in_menu(ui) { "Shortcuts" } else { "?" };
        self.sheet_open |= ui.button(sheet).on_hover_text("Shortcuts and hints (?)").clicked();
        self.panels.buttons(ui);
        if self.look.menu(ui) {
            self.obey(ui, stage, Command::Screenshot);
        }
        self.exports.menu(ui, stage.player, stage.playback.selected);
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
        self.sandbox.strip(ui, stage, self.look.style.palette);
        transport::show(ui, stage.player, stage.playback, self.meters.cycles_per_second());
        let run = self.measurements.of(stage.player);
        let events = run.events().into_iter();
        let marks: Vec<Mark> = events
            .map(|(it, text)| Mark { cycle: it.cycle, colour: event_colour(&it, theme::of(ui)), text })
            .chain(self.sandbox.marks(ui, stage))
            .collect();
        if let Some(target) = self.timeline.show(ui, run, &marks, self.look.style.palette) {
            stage.playback.go_to(stage.player, target);
        }
    }

    fn canvas(&mut self, ui: &mut Ui, stage: &mut Stage) -> Surface {
        let tool_in_hand = self.sandbox.has_tool_in_hand();
        let surface =
            self.scene.show(ui, stage.player.world(), stage.playback, self.look.style, tool_in_hand);
        self.inspector.paint_sight(&surface, stage);
        self.sandbox.canvas(&surface, stage, self.look.style.palette);
        surface
    }

    fn inspector(&mut self, ui: &mut Ui, stage: &mut Stage) {
        let palette = self.look.style.palette;
        self.inspector.show(ui, stage, (&mut self.scene, palette), &mut |ui, stage, id, slot| match slot {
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
        let room = self.scene.show_cards(context, stage.player.world(), &mut self.look);
        let tried = [
            self.scene.has_been_steered(),
            stage.playback.selected.is_some(),
            stage.player.seeking().is_some(),
            self.look.style.colouring != Colouring::usual(stage.player.world().settings()) || self.sheet_open,
        ];
        self.look.hints_seen = self.look.hints_seen || !self.hints.show(context, room, tried);
    }

    fn windows(&mut self, context: &Context, stage: &mut Stage) {
        let (player, playback) = (&mut *stage.player, &mut *stage.playback);
        let with = (self.look.style.palette, playback.selected);
        if let Some(family) = self.family_tree.show(context, self.measurements.of(player), with) {
            playback.go_to(player, family.born);
            playback.selected = Some(family.id);
            self.scene.go_close_to(playback.selected);
        }
        self.food_web.show(context, player, stage.moment.moving, self.look.style.palette);
        let (events, pause) = (self.measurements.of(player).events(), &mut self.look.pause_on_events);
        if let Some(cycle) = show_events(context, &mut self.events_open, &events, pause) {
            playback.go_to(player, cycle);
        }
        if keys::show_sheet(context, &mut self.sheet_open) {
            (self.hints, self.look.hints_seen) = Default::default();
        }
        self.creatures.windows(
            context,
            (stage.player.world(), stage.moment),
            &mut stage.playback.selected,
            self.look.style.palette,
        );
        if let Some((id, born)) = self.then_and_now.show(context, stage, self.look.style.palette) {
            stage.playback.go_to(stage.player, born);
            stage.playback.selected = Some(id);
            self.scene.go_close_to(Some(id));
        }
        self.sandbox.windows(context, stage, self.look.style.palette);
        if let Some((name, genome, species)) = self.studio.windows(context, stage, self.look.style.palette) {
            self.sandbox.hold(&name, genome, species);
        }
        self.exports.attend(stage.host, stage.player, stage.notes);
        self.menu.show(context, stage);
    }
}
