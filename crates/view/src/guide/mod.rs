//! The field guide: the notable families of this run, a page for each, and its story so far.

mod nicknames;
mod page;

use egui::{Context, Label, RichText, Ui};
use tidepool_lab::guide::{TurningPoint, notable, story};
use tidepool_replay::FamilyRecord;
use tidepool_sim::{Internal, OrganismId, genome::GenomeFile};

use crate::{
    moment::Memo,
    run::{Measurements, Run},
    sprites,
    stage::Stage,
    theme,
    widgets::{list, window_at},
};
use nicknames::Nicknames;
use page::Page;

/// In seconds. A list that shuffles faster cannot be clicked.
const REFRESH: f64 = 3.0;

#[derive(Default)]
pub(crate) struct Guide {
    pub(crate) open: bool,
    shows_the_story: bool,
    families: Memo<Vec<FamilyRecord>>,
    story: Memo<Vec<TurningPoint>>,
    nicknames: Nicknames,
    page: Option<Page>,
    /// The camera goes from one of this family to the next, as they die.
    followed: Option<OrganismId>,
}

impl Guide {
    pub(crate) fn forget_the_past(&mut self) {
        self.page.iter_mut().for_each(Page::forget);
    }

    /// Gives the genome of a family that the player has collected.
    pub(crate) fn show(
        &mut self,
        context: &Context,
        stage: &mut Stage,
        measurements: &Measurements,
    ) -> Option<GenomeFile> {
        self.keep_following(stage);
        let mut open = self.open;
        let collected = window_at(context, ("Field guide", &mut open), (400.0, 1.0), |ui| {
            self.nicknames.read(stage);
            ui.horizontal(|ui| {
                for (label, is_story) in [("Families", false), ("The story so far", true)] {
                    if ui.selectable_label(self.shows_the_story == is_story, label).clicked() {
                        (self.shows_the_story, self.page) = (is_story, None);
                    }
                }
            });
            ui.separator();
            list(ui, 30.0, |ui| self.show_contents(ui, stage, measurements))
        });
        self.open &= open;
        collected.flatten().inspect(|_| self.open = false)
    }

    fn show_contents(
        &mut self,
        ui: &mut Ui,
        stage: &mut Stage,
        measurements: &Measurements,
    ) -> Option<GenomeFile> {
        if self.shows_the_story {
            self.show_story(ui, stage, measurements);
            return None;
        }
        let Some(page) = &mut self.page else {
            self.page =
                self.show_families(ui, measurements.of(stage.player), stage.look.style.palette).map(Page::of);
            return None;
        };
        match page.show(ui, stage, measurements, &mut self.nicknames)? {
            page::Wish::Turn(family) => self.page = family.map(Page::of),
            page::Wish::Collect(file) => return Some(file),
            page::Wish::Follow(family) => {
                (self.followed, stage.selection.id, self.open) = (Some(family), None, false);
                self.follow_another(stage);
            }
        }
        ui.request_repaint();
        None
    }

    fn keep_following(&mut self, stage: &mut Stage) {
        let (world, selected) = (stage.player.world(), stage.selection.id);
        self.followed.take_if(|_| !stage.scene.is_following());
        let Some(family) = self.followed else { return };
        match selected.and_then(|id| world.profile(id)) {
            Some(it) if it.identity.family != family => self.followed = None,
            None if stage.player.seeking().is_none() => self.follow_another(stage),
            _ => {}
        }
    }

    /// The youngest has the longest to live.
    fn follow_another(&mut self, stage: &mut Stage) {
        let mut youngest = None;
        stage.player.world().each_organism(|it| {
            youngest = youngest.max((Some(it.identity.family) == self.followed).then_some(it.id))
        });
        if youngest.is_some() {
            stage.selection.id = youngest;
            stage.scene.go_close_to(youngest);
            stage.scene.keep_following();
        }
    }

    fn show_families(&mut self, ui: &mut Ui, run: Run, palette: tidepool_art::Palette) -> Option<OrganismId> {
        let (genealogy, world, mut chosen) = (run.chronicle.genealogy(), run.player.world(), None);
        let families = self.families.get(ui, (run.moment, ()), REFRESH, || notable(genealogy));
        if families.is_empty() {
            ui.weak("No family has made its mark yet. Play on, or press Max, and this guide writes itself.");
        }
        for species in families.chunk_by(|a, b| a.family.species == b.family.species) {
            theme::title(ui, world.settings().species.label(species[0].family.species));
            for record @ FamilyRecord { family, peak, .. } in species {
                ui.horizontal(|ui| {
                    let colour = palette.organism(family.colour);
                    sprites::icon(ui, tidepool_art::emblem(family.kind, palette).sprite, colour, 20.0);
                    chosen =
                        ui.link(self.nicknames.of(run, record)).clicked().then_some(family.id).or(chosen);
                    let state = match world.family(family.id).map_or(0, |it| it.living) {
                        0 => format!("once {}", theme::count((*peak).into())),
                        living => format!("{} alive", theme::count(living.into())),
                    };
                    ui.add(
                        Label::new(
                            RichText::new(format!("{state}, from cycle {}", theme::count(family.born.0)))
                                .weak(),
                        )
                        .truncate(),
                    );
                });
            }
        }
        chosen
    }

    fn show_story(&mut self, ui: &mut Ui, stage: &mut Stage, measurements: &Measurements) {
        let (run, mut chosen) = (measurements.of(stage.player), None);
        let tell =
            || story(run.player.history().rows(), run.chronicle, (run.settings(), run.player.world().seed()));
        let points = self.story.get(ui, (run.moment, ()), REFRESH, tell);
        if points.is_empty() {
            ui.weak("Nothing has turned the tide yet. First swimmers and hunters, invasions and collapses will be told here.");
        }
        for TurningPoint { cycle, text, .. } in points {
            let link = ui.link(format!("Cycle {}", theme::count(cycle.0))).on_hover_text("Go to this moment");
            chosen = link.clicked().then_some(*cycle).or(chosen);
            ui.label(format!("{text}."));
            ui.add_space(5.0);
        }
        chosen.into_iter().for_each(|cycle| stage.playback.go_to(stage.player, cycle));
    }
}
