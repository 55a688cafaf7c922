//! The arena: genomes from the library, from files or from links, ranked over several seeds.

use egui::{Button, Context, DragValue, Grid, Label, ProgressBar, Sense, TextEdit, Ui, Vec2, vec2};
use tidepool_art::{Palette, Style, Swim, whereabouts};
use tidepool_lab::{
    Parcel,
    contest::{Contest, Game, Heat, Standing},
};
use tidepool_sim::{Arena, genome::GenomeFile};
use web_time::Instant;

use crate::{
    camera::Camera,
    rerun,
    sprites::SpriteMesh,
    stage::Stage,
    theme,
    widgets::{list, main_button, window},
};

pub(super) struct ArenaWindow {
    pub(super) open: bool,
    /// Each with whether it takes part.
    candidates: Vec<(GenomeFile, bool)>,
    link: String,
    game: Game,
    seeds: u32,
    fault: Option<String>,
    bout: Option<Bout>,
}

impl Default for ArenaWindow {
    fn default() -> Self {
        Self {
            open: false,
            candidates: Vec::new(),
            link: String::new(),
            game: Game::Race,
            seeds: 5,
            fault: None,
            bout: None,
        }
    }
}

/// A contest that is under way or over. Its seeds count from 1, as on the command line.
struct Bout {
    contest: Contest,
    seeds: u32,
    heat: Option<Heat>,
    scores: Vec<Vec<f64>>,
}

impl ArenaWindow {
    /// Lists `file`, and with `takes_part` ticks it.
    pub(super) fn offer(&mut self, file: &GenomeFile, takes_part: bool) {
        match self.candidates.iter_mut().find(|it| it.0.genome == file.genome) {
            Some(known) => known.1 |= takes_part,
            None => self
                .candidates
                .insert(if takes_part { 0 } else { self.candidates.len() }, (file.clone(), takes_part)),
        }
    }

    pub(super) fn show(&mut self, context: &Context, stage: &mut Stage) {
        let mut open = self.open;
        window(context, ("Arena", &mut open), 460.0, |ui| {
            match &mut self.bout {
                Some(bout) => {
                    self.fault = bout.advance(ui, stage).err();
                    let is_done = list(ui, 30.0, |ui| bout.show(ui, stage));
                    self.bout.take_if(|_| is_done || self.fault.is_some());
                }
                None => self.show_entry(ui, stage),
            }
            self.fault.iter().for_each(|fault| _ = ui.colored_label(theme::of(ui).warning, fault));
        });
        self.open = open && stage.requests.successor.is_none();
    }

    fn show_entry(&mut self, ui: &mut Ui, stage: &mut Stage) {
        let title = ui.label("Tick two or more. Add others from a file or a link.");
        list(ui, 170.0, |ui| {
            for (file, takes_part) in &mut self.candidates {
                ui.checkbox(takes_part, format!("{} ({})", file.name, file.genome.kind().singular()));
            }
        });
        ui.horizontal(|ui| {
            if ui.button("Add a file…").clicked() {
                stage.host.pick_file();
            }
            let field = TextEdit::singleline(&mut self.link).hint_text("Paste a link to a genome");
            if ui.add(field.desired_width(f32::INFINITY)).labelled_by(title.id).changed() {
                self.take_the_link();
            }
        });
        ui.horizontal_wrapped(|ui| {
            ui.selectable_value(&mut self.game, Game::Race, "Race")
                .on_hover_text("Each is alone with food. The furthest from its start wins.");
            ui.selectable_value(&mut self.game, Game::Pond, "Shared pond")
                .on_hover_text("All breed in one world. The most descendants win.");
            crate::widgets::called(
                ui.add(DragValue::new(&mut self.seeds).range(1..=50).suffix(" seeds")),
                "Seeds",
            );
            let files = Vec::from_iter(self.candidates.iter().filter(|it| it.1).map(|it| it.0.clone()));
            if ui.add_enabled(files.len() >= 2, main_button(ui, "Run the contest")).clicked() {
                let contest =
                    Contest::new(stage.host.presets(), &files, (self.game, self.game.usual_cycles()), None);
                self.fault = contest.as_ref().err().map(ToString::to_string);
                self.bout = contest.ok().map(|contest| Bout {
                    contest,
                    seeds: self.seeds,
                    heat: None,
                    scores: Vec::new(),
                });
            }
        });
    }

    fn take_the_link(&mut self) {
        let parcel = Parcel::read(&self.link).unwrap_or(Err("that is no link to a genome".into()));
        let file =
            parcel.and_then(|it| GenomeFile::read("the link", &it.bytes).map_err(|fault| fault.to_string()));
        self.fault =
            file.as_ref().err().filter(|_| !self.link.is_empty()).map(|fault| format!("Not added: {fault}."));
        if let Ok(file) = file {
            self.offer(&file, true);
            self.link.clear();
        }
    }
}

impl Bout {
    fn advance(&mut self, ui: &Ui, stage: &Stage) -> Result<(), String> {
        /// The first seed is there to be watched, at this many cycles a frame. The rest run flat out.
        const WATCHED: usize = 4;
        let (began, budget) = (Instant::now(), rerun::budget(ui, stage.moment.moving));
        for _ in (0..if self.scores.is_empty() { WATCHED } else { usize::MAX })
            .take_while(|_| began.elapsed() < budget)
        {
            let done = self.scores.len() as u32;
            let heat = match &mut self.heat {
                _ if done == self.seeds => break,
                Some(heat) => heat,
                none => none.insert(self.contest.heat((done + 1).into()).map_err(|fault| fault.to_string())?),
            };
            ui.request_repaint();
            if let Some(scores) = heat.step() {
                self.scores.push(scores);
                self.heat = None;
            }
        }
        Ok(())
    }

    /// Says whether the user has seen enough.
    fn show(&self, ui: &mut Ui, stage: &mut Stage) -> bool {
        let (game, done) = (self.contest.game(), self.scores.len() as u32);
        if done < self.seeds {
            let left =
                self.heat.as_ref().map_or(1.0, |it| it.cycles_left() as f32 / game.usual_cycles() as f32);
            ui.add(ProgressBar::new((done as f32 + 1.0 - left) / self.seeds as f32).text(format!(
                "Seed {} of {}",
                done + 1,
                self.seeds
            )));
            self.heat.iter().for_each(|heat| self.show_heat(ui, heat, stage.look.style.palette));
            return ui.button("Cancel").clicked();
        }
        ui.label(format!("After {} cycles, {}, over seeds 1 to {done}. Anyone who enters the same genomes gets this ranking.", theme::count(game.usual_cycles().into()), game.unit()));
        Grid::new("ranking").striped(true).show(ui, |ui| {
            for Standing { rank, name, adapted, score, margin, wins, .. } in
                self.contest.ranking(&self.scores)
            {
                ui.strong(format!(
                    "{rank}. {}{}",
                    String::from_iter(name.chars().take(22)),
                    if adapted { ", adapted" } else { "" }
                ));
                let score = ui.label(format!(
                    "{score:.1}{}",
                    margin.map(|it| format!(" ± {it:.1}")).unwrap_or_default()
                ));
                score.on_hover_text("The mean over the seeds, with its 95% interval");
                ui.weak(format!("best on {wins}"));
                ui.end_row();
            }
        });
        ui.horizontal(|ui| {
            if let Some(pond) = self.contest.pond().filter(|_| {
                ui.button("Watch the pond").on_hover_text("Seed 1, as a world of its own").clicked()
            }) {
                stage.requests.new_world(pond.clone(), 1);
            }
            ui.add(Button::new("Another contest")).clicked()
        })
        .inner
    }

    fn show_heat(&self, ui: &mut Ui, heat: &Heat, palette: Palette) {
        let mut style = Style::default();
        style.palette = palette;
        let picture = |ui: &mut Ui, at: usize, size: Vec2| {
            let (rect, world) = (ui.allocate_exact_size(size, Sense::hover()).0, heat.world(at));
            let mut camera = Camera::on_world(world, rect);
            if let Some((place, radius)) =
                whereabouts(world, Arena::ID, 1.0).filter(|_| self.contest.game() == Game::Race)
            {
                camera.glide(place, size.y / (3.0 + 2.0 * radius), 1.0);
            }
            ui.painter().rect_filled(rect, 4, theme::colour(Swim::water(palette)));
            let mut mesh = SpriteMesh::new(ui, camera);
            tidepool_art::draw(world, style, 1.0, &mut mesh);
            mesh.paint(&ui.painter_at(rect));
        };
        if self.contest.game() == Game::Pond {
            picture(ui, 0, vec2(ui.available_width(), 220.0));
        }
        for (at, (name, score)) in self.contest.names().zip(heat.scores()).enumerate() {
            ui.horizontal(|ui| {
                if self.contest.game() == Game::Race {
                    picture(ui, at, vec2(150.0, 56.0));
                }
                ui.add(Label::new(format!("{score:.0}  {name}")).truncate());
            });
        }
    }
}
