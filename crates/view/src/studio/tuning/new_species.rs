//! The form that adds a species by copying another, and starts a world with it.

use std::collections::BTreeSet;

use egui::{Button, ComboBox, TextEdit, Ui};
use tidepool_sim::{
    Kind, Settings, SettingsError, Species,
    settings::{Eats, SpeciesSettings, Value},
};

use crate::{
    number_field::NumberField,
    stage::Stage,
    studio::{list, main_button},
    theme,
};

/// For a copy of a species that has none.
const USUAL_FOUNDERS: u32 = 20;
const MOST_FOUNDERS: f64 = 100_000.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Meal {
    Food,
    Stuff,
    Prey(Species),
    EachOther,
}

#[derive(Clone, PartialEq)]
struct Choices {
    source: Species,
    name: String,
    founders: u32,
    eats: BTreeSet<Meal>,
    eaten_by: BTreeSet<Species>,
}

pub(super) struct NewSpecies {
    /// Those that it is added to.
    settings: Settings,
    choices: Choices,
    /// What its body could eat.
    meals: Vec<Meal>,
    /// Those that list their prey, and could catch it. Any other eats a whole kind or none of it.
    hunters: Vec<Species>,
    /// Checking settings is too slow for every frame.
    outcome: Option<(Choices, Result<Settings, SettingsError>)>,
}

/// Whether settings allow `eater` to list `meal`.
fn can_eat(eater: Kind, meal: &str) -> bool {
    let mut settings = Settings::default();
    settings.species.set_eats(eater.into(), Some(vec![meal.into()]));
    settings.validate().is_ok()
}

fn toggle<T: Ord>(ui: &mut Ui, set: &mut BTreeSet<T>, item: T, label: &str) {
    if ui.checkbox(&mut set.contains(&item), label).clicked() && !set.remove(&item) {
        set.insert(item);
    }
}

impl NewSpecies {
    /// It starts as a copy of the first that has founders.
    pub(super) fn among(settings: Settings) -> Self {
        let founded = settings.random_founders().find(|&(_, founders)| founders > 0);
        Self::copying(founded.map_or(Kind::Things.into(), |(species, _)| species), String::new(), settings)
    }

    fn copying(source: Species, name: String, settings: Settings) -> Self {
        let (table, kind) = (&settings.species, source.kind());
        let diet = |species: Species| Eats::of(species, &settings);
        let catches = Vec::from_iter(Kind::ALL.iter().copied().filter(|prey| can_eat(kind, prey.key())));
        let caught_by = Vec::from_iter(Kind::ALL.iter().copied().filter(|&eater| can_eat(eater, kind.key())));

        let mut meals = vec![Meal::Food];
        meals.extend(can_eat(kind, "stuff").then_some(Meal::Stuff));
        meals.extend(table.all().filter(|prey| catches.contains(&prey.kind())).map(Meal::Prey));
        meals.extend(catches.contains(&kind).then_some(Meal::EachOther));
        let lists_prey =
            |it: Species| table.get(it).eats.is_some() || table.get(it.kind().into()).eats.is_some();
        let hunters =
            Vec::from_iter(table.all().filter(|&it| caught_by.contains(&it.kind()) && lists_prey(it)));

        let own = diet(source);
        let eats = meals.iter().copied().filter(|meal| match *meal {
            Meal::Food => own.food,
            Meal::Stuff => own.stuff,
            Meal::Prey(prey) => own.preys_on(prey),
            Meal::EachOther => own.preys_on(source),
        });
        let eaten_by = hunters.iter().copied().filter(|&hunter| diet(hunter).preys_on(source)).collect();
        let founders = settings.random_founders().find(|&(it, founders)| it == source && founders > 0);
        let founders = founders.map_or(USUAL_FOUNDERS, |(_, founders)| founders as u32);
        let choices = Choices { source, name, founders, eats: eats.collect(), eaten_by };
        Self { settings, choices, meals, hunters, outcome: None }
    }

    /// Those of the world that has it.
    fn added(&self) -> Result<Settings, SettingsError> {
        let (Choices { source, name, founders, eats, eaten_by }, table) =
            (&self.choices, &self.settings.species);
        let (name, mut settings) = (name.trim(), self.settings.clone());
        let mut copy = SpeciesSettings::new(name, source.kind());
        copy.values = table.get(*source).values.clone();
        copy.values.insert("founders".into(), Value::Count(*founders));
        let listed = eats.iter().map(|meal| match *meal {
            Meal::Food => "food",
            Meal::Stuff => "stuff",
            Meal::Prey(prey) => table.name(prey),
            Meal::EachOther => name,
        });
        copy.eats = Some(listed.map(String::from).collect());
        settings.species.add(copy)?;
        // One that takes its list from its kind needs its own, if they are to differ.
        let is_changed = |it: &&Species| eaten_by.contains(it) || eaten_by.contains(&it.kind().into());
        for &hunter in self.hunters.iter().filter(is_changed) {
            let listed = table.get(hunter).eats.as_ref().or(table.get(hunter.kind().into()).eats.as_ref());
            let prey = listed.into_iter().flatten().cloned();
            let prey = prey.chain(eaten_by.contains(&hunter).then(|| name.into()));
            settings.species.set_eats(hunter, Some(prey.collect()));
        }
        settings.validate().map(|()| settings)
    }

    /// Says whether the player has cancelled it.
    pub(super) fn show(&mut self, ui: &mut Ui, stage: &mut Stage) -> bool {
        list(ui, 60.0, |ui| self.show_choices(ui));
        ui.separator();
        if self.outcome.as_ref().is_none_or(|(checked, _)| *checked != self.choices) {
            self.outcome = Some((self.choices.clone(), self.added()));
        }
        let outcome = self.outcome.as_ref().map(|(_, outcome)| outcome);
        match outcome {
            _ if self.choices.name.trim().is_empty() => ui.weak("It needs a name."),
            Some(Err(fault)) => ui.colored_label(theme::of(ui).bad, format!("{fault}.")),
            _ => ui.weak("Its other values are copied, and will be in this panel under its name."),
        };
        let settings = outcome.and_then(|outcome| outcome.as_ref().ok());
        let buttons = |ui: &mut Ui| {
            let start = ui.add_enabled(settings.is_some(), main_button(ui, "Start a new world with it"));
            if let Some(settings) = settings.filter(|_| start.clicked()) {
                stage.requests.new_world(settings.clone(), stage.player.world().seed());
            }
            ui.add(Button::new("Cancel")).clicked()
        };
        ui.horizontal_wrapped(buttons).inner
    }

    fn show_choices(&mut self, ui: &mut Ui) {
        let (table, choices) = (&self.settings.species, &mut self.choices);
        let mut source = choices.source;
        theme::title(ui, "A new species");
        egui::Grid::new("new species").num_columns(2).show(ui, |ui| {
            ui.label("Copy of");
            let menu = ComboBox::from_id_salt("source").width(200.0).truncate();
            menu.selected_text(table.label(source)).show_ui(ui, |ui| {
                table.all().for_each(|it| drop(ui.selectable_value(&mut source, it, table.label(it))));
            });
            ui.end_row();
            ui.label("Name");
            let name = TextEdit::singleline(&mut choices.name).hint_text("Such as foxes");
            crate::widgets::called(ui.add(name.char_limit(80).desired_width(200.0)), "Name of the species");
            ui.end_row();
            ui.label("Founders");
            let founders = NumberField::new("Founders", &mut choices.founders, [0.0, MOST_FOUNDERS]);
            ui.add(founders.step(Some(1.0)).logarithmic_from(Some(1.0)));
            ui.end_row();
        });
        theme::title(ui, "It may eat");
        ui.horizontal_wrapped(|ui| {
            for &meal in &self.meals {
                let label = match meal {
                    Meal::Food => "Food",
                    Meal::Stuff => "Stuff",
                    Meal::Prey(prey) => table.label(prey),
                    Meal::EachOther => "Each other",
                };
                toggle(ui, &mut choices.eats, meal, label);
            }
        });
        if !self.hunters.is_empty() {
            theme::title(ui, "It may be eaten by");
            ui.horizontal_wrapped(|ui| {
                self.hunters.iter().for_each(|&it| toggle(ui, &mut choices.eaten_by, it, table.label(it)));
            });
        }
        if source != choices.source {
            *self = Self::copying(source, std::mem::take(&mut choices.name), self.settings.clone());
            ui.request_repaint();
        }
    }
}
