//! One family's page: its portrait, dates, ancestors, diet and range, and how it differs from its parent.

use egui::{Button, RichText, TextEdit, Ui};
use tidepool_lab::guide::Survey;
use tidepool_replay::{FamilyRecord, Player};
use tidepool_sim::{Cycle, OrganismId, genome::GenomeFile};

use super::nicknames::{self, Nicknames};
use crate::{
    rerun::{self, Rerun},
    run::Measurements,
    stage::Stage,
    tank::Tank,
    theme,
};

const MOST_ANCESTORS: usize = 4;

pub(super) enum Wish {
    /// To another family's page, or else back to the list.
    Turn(Option<OrganismId>),
    Follow(OrganismId),
    Collect(GenomeFile),
}

pub(super) struct Page {
    family: OrganismId,
    /// When it and then its parent were at their best, as far as the run had come when the page was opened.
    heydays: Option<Vec<(OrganismId, Cycle)>>,
    /// One for each of those, as they are made.
    surveys: Vec<Option<Survey>>,
    rerun: Rerun,
    tank: Tank,
    typed: Option<String>,
}

/// A snapshot at which it is nearly at its largest costs no cycles, and else it is the row of its peak.
fn heyday(player: &Player, record: &FamilyRecord) -> Cycle {
    let sizes = player.history().rows().iter().filter_map(|row| {
        let at = row.families.binary_search_by_key(&record.family.id, |it| it.id).ok()?;
        Some((row.families[at].living, row.cycle))
    });
    let (sizes, snapshots) = (Vec::from_iter(sizes), player.snapshots());
    let peak = sizes.iter().max().copied().unwrap_or((0, record.family.born));
    let handy = sizes.iter().filter(|it| 2 * it.0 >= peak.0 && snapshots.contains(&it.1)).max();
    handy.unwrap_or(&peak).1
}

impl Page {
    pub(super) fn of(family: OrganismId) -> Self {
        Self {
            family,
            heydays: None,
            surveys: Vec::new(),
            rerun: Rerun::default(),
            tank: Tank::for_any_kind(),
            typed: None,
        }
    }

    pub(super) fn forget(&mut self) {
        *self = Self::of(self.family);
    }

    /// Says whether all surveys are made.
    fn survey(&mut self, ui: &Ui, stage: &mut Stage, line: &[(FamilyRecord, String)]) -> bool {
        let heydays = self.heydays.get_or_insert_with(|| {
            line.iter().take(2).map(|(it, _)| (it.family.id, heyday(stage.player, it))).collect()
        });
        let Some(&(family, cycle)) = heydays.get(self.surveys.len()) else { return true };
        let world = self.rerun.reach(stage.player, cycle, rerun::budget(ui, stage.moment.moving));
        self.surveys.extend(world.map(|world| Survey::of(&world, family)));
        ui.request_repaint();
        false
    }

    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        stage: &mut Stage,
        measurements: &Measurements,
        names: &mut Nicknames,
    ) -> Option<Wish> {
        let run = measurements.of(stage.player);
        let genealogy = run.chronicle.genealogy();
        let Some(own) = genealogy.get(self.family) else { return Some(Wish::Turn(None)) };
        let line = std::iter::once(own).chain(genealogy.ancestors(own)).take(1 + MOST_ANCESTORS);
        let line = Vec::from_iter(line.map(|it| (*it, names.of(run, it))));
        let is_gone = own.last_seen < run.measured_to();
        let (is_ready, (record, name)) = (self.survey(ui, stage, &line), &line[0]);

        let mut wish = ui.link("◀ All families").clicked().then_some(Wish::Turn(None));
        self.show_name(ui, stage, (record, name), names);
        let world = stage.player.world();
        let [born, last, peak] =
            [record.family.born.0, record.last_seen.0, record.peak.into()].map(theme::count);
        let end = if is_gone { format!("died out in cycle {last}") } else { "lives on".into() };
        let species = world.settings().species.label(record.family.species);
        ui.label(format!(
            "A family of the {species}. It arose in cycle {born}, grew to {peak} members, and {end}."
        ));
        let survey = self.surveys.first().and_then(Option::as_ref);
        if let Some(it) = survey {
            self.tank.show(ui, (&it.genome, it.species, world.settings()), stage.look.style.palette, 150.0);
        }
        let is_alive = world.family(self.family).is_some_and(|it| it.living > 0);
        wish = ui
            .horizontal_wrapped(|ui| show_buttons(ui, stage, (record, name), survey, is_alive))
            .inner
            .or(wish);
        match survey {
            Some(Survey { cycle, members, diet, range, .. }) => {
                theme::title(ui, "Diet and range");
                ui.label(format!("{diet} {range}"));
                ui.small(
                    RichText::new(format!(
                        "Measured on its {members} members of cycle {}.",
                        theme::count(cycle.0)
                    ))
                    .weak(),
                );
            }
            None => {
                _ = ui.weak(if is_ready {
                    "None of its members can be found to measure."
                } else {
                    "Measuring its members…"
                })
            }
        }
        self.show_descent(ui, &line[1..]).map(|id| Wish::Turn(Some(id))).or(wish)
    }

    fn show_name(
        &mut self,
        ui: &mut Ui,
        stage: &mut Stage,
        (record, name): (&FamilyRecord, &str),
        names: &mut Nicknames,
    ) {
        ui.horizontal_wrapped(|ui| {
            let Some(typed) = &mut self.typed else {
                ui.heading(RichText::new(name).italics());
                self.typed = ui.button("Rename").clicked().then(String::new);
                return;
            };
            let field = ui.add(
                TextEdit::singleline(typed)
                    .char_limit(nicknames::LONGEST)
                    .hint_text(name)
                    .desired_width(220.0),
            );
            if crate::widgets::called(field.clone(), "Its new name").lost_focus() {
                // A click elsewhere, with nothing typed, is no wish to lose the name that it has.
                if !typed.is_empty() || ui.input(|input| input.key_pressed(egui::Key::Enter)) {
                    names.give(record, typed, stage);
                }
                self.typed = None;
            } else {
                field.request_focus();
            }
        });
    }

    /// Gives the ancestor that was clicked.
    fn show_descent(&self, ui: &mut Ui, ancestors: &[(FamilyRecord, String)]) -> Option<OrganismId> {
        let Some((_, parent)) = ancestors.first() else {
            ui.weak("It began with a founder, so it has no parent family.");
            return None;
        };
        if let [Some(own), Some(other)] = &self.surveys[..] {
            theme::title(ui, &format!("How it differs from {parent}"));
            let differences = own.differences(other);
            ui.label(if differences.is_empty() {
                "In nothing that stands out from how members differ among themselves.".into()
            } else {
                differences.join("\n")
            });
        }
        theme::title(ui, "Ancestors, the nearest first");
        let links =
            |ui: &mut Ui| Vec::from_iter(ancestors.iter().filter(|it| ui.link(&it.1).clicked())).pop();
        ui.horizontal_wrapped(links).inner.map(|it| it.0.family.id)
    }
}

fn show_buttons(
    ui: &mut Ui,
    stage: &mut Stage,
    (record, name): (&FamilyRecord, &str),
    survey: Option<&Survey>,
    is_alive: bool,
) -> Option<Wish> {
    let follow = ui.add_enabled(is_alive, Button::new("Follow the family"));
    let follow = follow
        .on_hover_text("Keep the camera on one member after another")
        .on_disabled_hover_text("None is alive in this cycle");
    if ui.button("Go to its first member").clicked() {
        stage.meet(record.family.id, record.family.born);
    }
    let collect = ui
        .add_enabled(survey.is_some(), Button::new("Collect"))
        .on_hover_text("Keep its most fertile member in the genome library");
    let collected = survey.filter(|_| collect.clicked()).map(|it| {
        let mut file = GenomeFile::new(name, it.genome.clone());
        file.about =
            format!("Collected from seed {}, cycle {}. {}", stage.player.world().seed(), it.cycle, it.range);
        Wish::Collect(file)
    });
    collected.or(follow.clicked().then_some(Wish::Follow(record.family.id)))
}
