//! What the selected organism senses now and why it acts, and experiments on its brain.

use egui::{Align2, Color32, FontId, Label, Rect, RichText, ScrollArea, Stroke, Ui, vec2};
use tidepool_sim::{
    Cycle, OrganismId,
    edit::{Chosen, Edit, Treatment},
    organism::{Blindness, Lesion, Profile, Thought},
};
use web_time::Instant;

use crate::{moment::Memo, scene::Surface, stage::Stage, theme};

/// While the world moves, thoughts take at most one part in this many of the time.
const SPARING: f64 = 12.0;

#[derive(Default)]
pub(super) struct Mind {
    thought: Memo<(OrganismId, Cycle, Option<Thought>), OrganismId>,
    /// What the last one took, in seconds.
    cost: f64,
    /// Experiments are on its whole species.
    on_species: bool,
}

impl Mind {
    /// Of the one that was last [shown](Self::show).
    pub(super) fn thought(&self) -> Option<&Thought> {
        self.thought.last()?.2.as_ref()
    }

    pub(super) fn show(&mut self, ui: &mut Ui, stage: &Stage, id: OrganismId) {
        let think = || {
            let (start, thought) = (Instant::now(), stage.player.thought(id));
            (thought, start.elapsed().as_secs_f64())
        };
        let (_, _, thought) = self.thought.get(ui, (stage.moment, id), SPARING * self.cost, || {
            let (thought, cost) = think();
            self.cost = cost;
            (id, stage.moment.cycle, thought)
        });
        let sentence = thought.as_ref().map_or("", |thought| &thought.sentence);
        // Room for two lines, so that nothing below jumps as it changes its mind.
        ui.allocate_ui(vec2(ui.available_width(), 34.0), |ui| {
            ui.set_min_height(34.0);
            let mut letters = sentence.chars();
            let sentence =
                String::from_iter(letters.next().into_iter().flat_map(char::to_uppercase).chain(letters));
            ui.add(Label::new(RichText::new(sentence).color(theme::of(ui).accent)).wrap())
                .on_hover_text("What it does next, and the sense without which it would do otherwise.");
        });
    }

    /// Draws how far it sees, and a line to each thing that its net makes out.
    pub(super) fn paint_sight(
        &self,
        Surface { painter, camera, .. }: &Surface,
        selected: Option<OrganismId>,
        cycle: Cycle,
    ) {
        let Some((_, _, Some(thought))) =
            self.thought.last().filter(|it| (Some(it.0), it.1) == (selected, cycle))
        else {
            return;
        };
        let tones = theme::of(painter.ctx());
        camera.each_sight_of(thought.position, thought.range, |centre| {
            painter.circle_stroke(
                centre,
                thought.range * camera.scale,
                Stroke::new(1.0, tones.strong.gamma_multiply(0.35)),
            );
            let mut labels: Vec<(&str, Rect)> = Vec::new();
            for &(what, [east, north]) in &thought.seen {
                let (colour, end) = (colour_of(what, tones), centre + vec2(east, -north) * camera.scale);
                painter.line_segment([centre, end], Stroke::new(1.5, colour.gamma_multiply(0.7)));
                painter.circle_stroke(end, 0.55 * camera.scale, Stroke::new(1.5, colour));
                if camera.scale >= 12.0 && labels.iter().all(|it| it.0 != what) {
                    let label = painter.layout_no_wrap(what.into(), FontId::proportional(12.0), colour);
                    let room =
                        Align2::CENTER_BOTTOM.anchor_size(end - vec2(0.0, 0.6 * camera.scale), label.size());
                    if painter.clip_rect().contains_rect(room)
                        && labels.iter().all(|it| !it.1.intersects(room))
                    {
                        painter.galley(room.min, label, colour);
                        labels.push((what, room));
                    }
                }
            }
        });
    }

    pub(super) fn show_experiments(&mut self, ui: &mut Ui, stage: &mut Stage, profile: &Profile) {
        let (id, world) = (profile.identity.id, stage.player.world());
        let species = world.settings().species.name(profile.identity.species).to_owned();
        let (mut treatment, genome) = (None, || world.genome(id));
        let menu = ui.menu_button("Experiment", |ui| {
            ui.weak("In a new timeline, to compare with this one");
            ui.menu_button("Blind it to", |ui| {
                treatment = genome().and_then(|genome| choose(ui, senses_of(&genome)))
            });
            if !profile.net.is_empty() {
                let cuts = profile.net.iter().map(|link| {
                    (
                        format!("{} to {}", link.from, link.to),
                        Treatment::Cut { from: link.from.clone(), to: link.to.clone() },
                    )
                });
                ui.menu_button("Cut the link", |ui| {
                    treatment = choose(ui, cuts.collect()).or(treatment.take())
                });
            }
        });
        menu.response.on_hover_text("Take a sense or a link away, and see what changes");
        ui.checkbox(&mut self.on_species, "on its species")
            .on_hover_text("Experiment on all of its species, and not on it alone");
        let Some(treatment) = treatment else { return };
        let chosen = if self.on_species { Chosen::of_species(&species) } else { Chosen::of_ids(vec![id]) };
        let edit = Edit::Treat { chosen, treatment };
        let name = edit.label();
        match stage.player.edit_in_branch(edit) {
            Ok(()) => {
                stage.player.rename(stage.player.timeline().id(), &name);
                stage.notes.add(
                    "this is a new timeline; play both on, and compare them under Sandbox, Timelines".into(),
                );
            }
            Err(error) => stage.notes.add(format!("that edit cannot be made: {error}")),
        }
    }
}

/// Those that its brain minds.
fn senses_of(genome: &tidepool_sim::genome::Genome) -> Vec<(String, Treatment)> {
    let is_minded = |name: &String| {
        Blindness::new(name).is_ok_and(|senses| genome.without(&Lesion::Blind(senses)) != *genome)
    };
    Blindness::groups()
        .into_iter()
        .filter(is_minded)
        .map(|name| (name.clone(), Treatment::Blind(name)))
        .collect()
}

fn choose(ui: &mut Ui, choices: Vec<(String, Treatment)>) -> Option<Treatment> {
    if choices.is_empty() {
        ui.weak("It minds no sense");
    }
    let show = |ui: &mut Ui| choices.into_iter().filter(|(name, _)| ui.button(name).clicked()).last();
    ScrollArea::vertical().max_height(320.0).show(ui, show).inner.map(|(_, treatment)| treatment)
}

fn colour_of(what: &str, tones: &theme::Tones) -> Color32 {
    match what {
        "Threat" | "Hazard" => tones.bad,
        "Food" | "Stuff" | "Prey" => tones.good,
        "Wall" => tones.faint,
        _ => tones.accent,
    }
}
