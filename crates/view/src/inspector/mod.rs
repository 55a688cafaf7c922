//! The left panel: the selected organism, or else who lives in the world and how to read it.

mod energy;
mod heredity;
mod life;
mod tree;
mod welcome;

use std::time::Duration;

use egui::{Align, CollapsingHeader, Label, Layout, ProgressBar, RichText, ScrollArea, Sides, Ui};
use tidepool_art::Palette;
use tidepool_sim::{Cycle, Kind, OrganismId, organism::Profile};

use crate::{interface::Stage, legend::Legend, scene::Scene, sprites, theme};
pub(crate) use heredity::in_words;
use life::Life;

/// For working out a life, in each frame of a world that is playing and of one that is not.
const BUDGETS: [Duration; 2] = [Duration::from_millis(3), Duration::from_millis(30)];
const MOST_CHILDREN: usize = 24;

#[derive(Default)]
pub(crate) struct Inspector {
    life: Option<Life>,
    among: Option<Kind>,
    legend: Legend,
}

/// The parts of the panel that others fill, for a living organism.
#[derive(Clone, Copy)]
pub(crate) enum Slot {
    /// In a row that wraps.
    Buttons,
    Body,
}

impl Inspector {
    pub(crate) fn forget_the_past(&mut self) {
        (self.life, self.legend) = Default::default();
    }

    pub(crate) fn show(
        &mut self,
        ui: &mut Ui,
        stage: &mut Stage,
        (scene, palette): (&mut Scene, Palette),
        fill: &mut dyn FnMut(&mut Ui, &mut Stage, OrganismId, Slot),
    ) {
        let selected = stage.playback.selected;
        self.life.take_if(|life| Some(life.id) != selected);
        ScrollArea::vertical().id_salt(selected.is_some()).auto_shrink(false).show(ui, |ui| {
            let Some(id) = selected else {
                stage.playback.selected = welcome::show(ui, stage.player.world(), palette, &mut self.among);
                scene.go_close_to(stage.playback.selected);
                return self.legend.show(ui, stage.player.world(), palette);
            };
            let ready = stage.player.seeking().is_none() && {
                let life = self.life.get_or_insert_with(|| Life::new(stage.player, id));
                life.pursue(stage.player, BUDGETS[usize::from(!stage.playback.pace.is_playing())])
            };
            if !ready {
                ui.request_repaint();
            }
            let (life, living) = (self.life.as_ref(), stage.player.world().profile(id));
            let remembered = life.and_then(|life| life.profile.as_ref());
            show_name(ui, stage, id, living.as_ref().or(remembered), palette);
            let profile = match &living {
                Some(profile) => {
                    show_state(ui, stage, profile, scene, fill);
                    Some(profile)
                }
                None => remembered.filter(|_| life.is_some_and(|life| life.death().is_some()) && ready),
            };
            if living.is_none() {
                show_absence(ui, stage, life.filter(|_| ready), scene);
            }
            let Some(profile) = profile else { return };
            show_life(ui, stage, profile, life, ready);
            if living.is_some() {
                fill(ui, stage, id, Slot::Body);
            }
            show_sections(ui, profile);
        });
    }
}

fn show_name(ui: &mut Ui, stage: &mut Stage, id: OrganismId, profile: Option<&Profile>, palette: Palette) {
    Sides::new().shrink_left().truncate().height(28.0).show(
        ui,
        |ui| match profile {
            Some(profile) => {
                sprites::emblem(ui, profile.identity.kind, profile.colour, palette, 28.0);
                ui.heading(&profile.name)
            }
            None => ui.heading(format!("Organism {id}")),
        },
        |ui| stage.playback.selected.take_if(|_| ui.button("×").on_hover_text("Deselect (Esc)").clicked()),
    );
}

fn show_state(
    ui: &mut Ui,
    stage: &mut Stage,
    profile: &Profile,
    scene: &mut Scene,
    fill: &mut dyn FnMut(&mut Ui, &mut Stage, OrganismId, Slot),
) {
    let (id, health, full) =
        (profile.identity.id, profile.vitals.health.units(), profile.full_health.units());
    ui.add(Label::new(RichText::new(&profile.activity).weak()).truncate());
    let bar = ProgressBar::new((health / full.max(1e-9)) as f32).desired_height(18.0).corner_radius(3.0);
    ui.add(bar.text(format!("{} {health:.1} of {full:.1}", profile.health_name)));
    ui.horizontal_wrapped(|ui| {
        let follow = egui::Button::new("Follow").selected(scene.is_following());
        if ui.add(follow).on_hover_text("Keep the camera on it (L)").clicked() {
            scene.toggle_following(Some(id));
        }
        if ui.button("Go close").on_hover_text("Zoom in on it (C)").clicked() {
            scene.go_close_to(Some(id));
        }
        fill(ui, stage, id, Slot::Buttons);
    });
}

/// Why the selected organism is not in the shown world, and the way to when it is.
fn show_absence(ui: &mut Ui, stage: &mut Stage, life: Option<&Life>, scene: &mut Scene) {
    let Some(life) = life else { return drop(ui.weak("It is not alive now. Looking for it in time…")) };
    let born = life.identity().map(|it| it.born);
    let death = life.death().filter(|&(cycle, _)| cycle <= stage.player.world().cycle());
    let text = match (born, death) {
        (_, Some((cycle, cause))) => format!("It {} in cycle {}.", cause.phrase(), theme::count(cycle.0)),
        (Some(born), None) => format!("It is not born until cycle {}.", theme::count(born.0)),
        (None, None) => "It is never born in this timeline.".into(),
    };
    ui.colored_label(theme::of(ui).warning, text);
    let last = born.and(death).map(|(cycle, _)| Cycle(cycle.0.saturating_sub(1)));
    ui.horizontal_wrapped(|ui| {
        for (label, cycle) in [("Go to its birth", born), ("Go to its last cycle", last)] {
            if let Some(cycle) = cycle.filter(|_| ui.button(label).clicked()) {
                stage.playback.go_to(stage.player, cycle);
                scene.go_close_to(Some(life.id));
            }
        }
    });
}

fn show_life(ui: &mut Ui, stage: &mut Stage, profile: &Profile, life: Option<&Life>, ready: bool) {
    let (identity, biography) = (profile.identity, life.and_then(Life::biography));
    let parents = life.map_or(&[][..], |life| &life.parents);
    tree::show(ui, &profile.tree, biography.map(|it| &it.visits[..]), parents);
    let now = life.and_then(Life::death).map_or(stage.player.world().cycle(), |(cycle, _)| cycle);
    // A life that is a few cycles behind a playing world is not worth a flicker.
    if let Some(life) = life.filter(|life| !ready && now.since(life.reached()) > 20) {
        let left = theme::count(now.since(life.reached()));
        ui.small(RichText::new(format!("Replaying its life: {left} cycles to go")).weak());
    }

    theme::title(ui, "Life");
    show_fact(ui, "Age", &theme::count(now.since(identity.born)), "Cycles since its birth.");
    show_fact(
        ui,
        "Generation",
        &theme::count(identity.generation.into()),
        "Births between its founder and itself.",
    );
    show_fact(ui, "Travelled", &theme::count(profile.career.travelled.into()), "Cells that it has moved.");
    let relatives = stage.player.world().family(identity.family).map_or(0, |family| family.living);
    let selected = &mut stage.playback.selected;
    show_links(
        ui,
        &format!("Family of {}, begun by", theme::count(relatives.into())),
        &[identity.family],
        selected,
    );
    let parents_ids: Vec<OrganismId> = identity.parents.into_iter().flatten().collect();
    show_links(
        ui,
        ["A founder, with no parents", "Parent", "Parents"][parents_ids.len()],
        &parents_ids,
        selected,
    );
    let children = biography.map_or(&[][..], |it| &it.children);
    let count = children.len().max(profile.career.children as usize);
    let label = match count {
        0 => "No children".into(),
        1 => "1 child".into(),
        2..=MOST_CHILDREN => format!("{count} children"),
        _ => format!("{} children, lately", theme::count(count as u64)),
    };
    show_links(ui, &label, &children[children.len().saturating_sub(MOST_CHILDREN)..], selected);

    biography.into_iter().for_each(|biography| energy::show(ui, biography.flows()));
    life.and_then(|life| life.genome.as_ref()).into_iter().for_each(|own| heredity::show(ui, own, parents));
}

fn show_links(ui: &mut Ui, label: &str, ids: &[OrganismId], selected: &mut Option<OrganismId>) {
    ui.spacing_mut().interact_size.y = 14.0;
    ui.horizontal_wrapped(|ui| {
        ui.weak(label);
        for &id in ids {
            if ui.link(format!("#{id}")).clicked() {
                *selected = Some(id);
            }
        }
    });
}

fn show_sections(ui: &mut Ui, profile: &Profile) {
    ui.add_space(6.0);
    for section in &profile.sections {
        let title = RichText::new(section.title).color(theme::of(ui).accent);
        CollapsingHeader::new(title).default_open(true).show_unindented(ui, |ui| {
            section.facts.iter().for_each(|fact| show_fact(ui, fact.label, &fact.value, fact.help));
        });
    }
}

/// A label on the left, and its value on the right.
pub(crate) fn show_fact(ui: &mut Ui, label: &str, value: &str, help: &str) {
    ui.spacing_mut().interact_size.y = 14.0;
    let row = ui.horizontal_top(|ui| {
        ui.weak(label);
        ui.with_layout(Layout::top_down(Align::Max), |ui| ui.add(Label::new(value).wrap()));
    });
    if !help.is_empty() {
        row.response.on_hover_text(help);
    }
}
