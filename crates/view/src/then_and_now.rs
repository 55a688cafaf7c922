//! Then and now: a window in which an organism races its own ancestors.

use egui::{Align2, Context, FontId, ProgressBar, Sense, Ui, vec2};
use tidepool_art::{Lane, Palette, Race};
use tidepool_lab::Pedigree;
use tidepool_sim::{Cycle, Internal, OrganismId, Settings, genome::Genome, organism::Identity};
use web_time::Instant;

use crate::{
    rerun,
    stage::Stage,
    tank::{self, Clock},
    theme,
};

const LANES: u32 = 4;
/// In points: the widest that a lane gets, and the height of all else on the screen.
const WIDEST: f32 = 900.0;
const TRIMMINGS: f32 = 250.0;

#[derive(Default)]
pub(crate) struct ThenAndNow(Option<Contest>);

struct Contest {
    /// Of the organism, which may have died since.
    name: String,
    settings: Settings,
    /// Of the run, whose past must not change under the search.
    revision: u64,
    pedigree: Pedigree,
    /// Nothing until its ancestors have been found.
    race: Option<Result<Race, String>>,
    runners: Vec<(Identity, Genome)>,
    clock: Clock,
    is_fast: bool,
}

impl ThenAndNow {
    /// Its button in the inspector, for a living organism.
    pub(crate) fn button(&mut self, ui: &mut Ui, stage: &Stage, id: OrganismId) {
        let world = stage.player.world();
        let button = egui::Button::new("Then and now").fill(theme::of(ui).chosen);
        if ui.add(button).on_hover_text("Race it against its own ancestors").clicked() {
            self.0 =
                world.profile(id).zip(Pedigree::new(world, id, LANES)).map(|(profile, pedigree)| Contest {
                    name: profile.name,
                    settings: world.settings().clone(),
                    revision: stage.player.revision(),
                    pedigree,
                    race: None,
                    runners: Vec::new(),
                    clock: Clock::default(),
                    is_fast: false,
                });
        }
    }

    /// Gives a runner that was clicked, and the cycle of its birth.
    pub(crate) fn show(
        &mut self,
        context: &Context,
        stage: &mut Stage,
        palette: Palette,
    ) -> Option<(OrganismId, Cycle)> {
        if self.0.take_if(|it| it.race.is_none() && it.revision != stage.player.revision()).is_some() {
            stage
                .notes
                .add("the run changed while ancestors were being found; press Then and now again".into());
        }
        let (contest, room, mut open) = (self.0.as_mut()?, context.viewport_rect(), true);
        contest.search(context, stage);
        let shape = contest.race.as_ref().and_then(|race| race.as_ref().ok());
        let shape =
            shape.map_or(0.6, |race| race.lane_size()[1] * race.lanes().len() as f32 / race.lane_size()[0]);
        let width = ((room.height() - TRIMMINGS) / shape).clamp(320.0, WIDEST).min(room.width() - 30.0);
        // A window never shrinks by itself, so each width has its own.
        let id = egui::Id::new(("then and now", width as u32));
        let window = crate::widgets::floating(context, ("Then and now", id), &mut open).resizable(false);
        let window = window.pivot(Align2::CENTER_TOP).default_pos(room.center_top() + vec2(0.0, 44.0));
        let shown = window.show(context, |ui| {
            ui.set_width(width);
            contest.show(ui, palette)
        });
        let is_of_this_run = contest.revision == stage.player.revision();
        let clicked = shown.and_then(|it| it.inner?).filter(|_| is_of_this_run);
        self.0.take_if(|_| !open || clicked.is_some());
        clicked.map(|it| (it.id, it.born))
    }
}

impl Contest {
    /// A little in each frame.
    fn search(&mut self, context: &Context, stage: &mut Stage) {
        let (start, budget) = (Instant::now(), rerun::budget(context, stage.moment.moving));
        while self.race.is_none() && start.elapsed() < budget {
            context.request_repaint();
            if !self.pedigree.advance(stage.player) {
                self.runners = self.pedigree.sample();
                self.line_up();
            }
        }
    }

    fn line_up(&mut self) {
        let runners = Vec::from_iter(self.runners.iter().map(|(it, genome)| (it.generation, genome.clone())));
        let race = Race::new(&self.settings, self.runners[0].0.species, &runners);
        self.race = Some(race.map_err(|fault| format!("They cannot race: {fault}.")));
    }

    fn show(&mut self, ui: &mut Ui, palette: Palette) -> Option<Identity> {
        let race = match &mut self.race {
            Some(Ok(race)) => race,
            Some(Err(fault)) => {
                ui.colored_label(theme::of(ui).warning, &*fault);
                return None;
            }
            None => {
                ui.add(ProgressBar::new(self.pedigree.progress()).text("Going back through its ancestors…"));
                return None;
            }
        };
        ui.label(match (race.lanes().len(), race.lanes().first().map_or(0, |lane| lane.generation)) {
            (1, 0) => format!(
                "{} is a founder, so it has no ancestors. Play on at Max, and try a descendant.",
                self.name
            ),
            (_, 0) => format!("{} and its own ancestors, each alone on the same course.", self.name),
            (_, earliest) => {
                format!("{}: its ancestors before generation {earliest} lived under other rules.", self.name)
            }
        });
        if !race.is_over() {
            (0..self.clock.tick(ui, if self.is_fast { 5.0 } else { 1.25 })).for_each(|_| race.step());
        }
        let (progress, mut clicked) = (if race.is_over() { 1.0 } else { self.clock.progress() }, None);
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.y = 3.0;
            for (lane, &(identity, _)) in race.lanes().iter().zip(&self.runners) {
                let lane = show_lane(ui, lane, race, progress, palette);
                let help = format!(
                    "#{}, born in cycle {}. Click to go there.",
                    identity.id,
                    theme::count(identity.born.0)
                );
                clicked = lane.on_hover_text_at_pointer(help).clicked().then_some(identity).or(clicked);
            }
        });
        let cycles = race.cycles();
        ui.horizontal(|ui| {
            if ui.button("Race again").clicked() {
                self.line_up();
                ui.request_repaint();
            }
            ui.toggle_value(&mut self.is_fast, "Fast");
            ui.weak(format!("{} cycles", theme::count(cycles.into())));
        });
        clicked
    }
}

fn show_lane(ui: &mut Ui, lane: &Lane, race: &Race, progress: f32, palette: Palette) -> egui::Response {
    let (size, progress) = (race.lane_size(), if lane.time.is_some() { 1.0 } else { progress });
    let scale = ui.available_width() / size[0];
    let (rect, response) = ui.allocate_exact_size(egui::Vec2::from(size) * scale, Sense::CLICK);
    tank::paint(ui, rect, (&lane.swim, progress), (race.lane_centre(), scale), palette);
    let (tones, inner) = (theme::of(ui), rect.shrink2(vec2(8.0, 4.0)));
    ui.painter().rect_stroke(rect, 4.0, (1.0, tones.line), egui::StrokeKind::Inside);
    for (corner, text, colour) in [
        (Align2::LEFT_TOP, crate::words::in_words(&lane.title()), tones.strong),
        (Align2::CENTER_TOP, lane.score().join(", "), tones.text),
    ] {
        ui.painter().text(corner.pos_in_rect(&inner), corner, text, FontId::proportional(13.5), colour);
    }
    response
}
