//! A genome swimming in place: alone in an arena, with the view fixed on it.

use egui::{Align2, Context, FontId, Rect, Response, Sense, Ui, Vec2, vec2};
use tidepool_art::{Palette, Swim, creatures::Figure};
use tidepool_sim::{
    Arena, Settings, Species,
    creatures::Part,
    genome::{Draft, Genome},
};

use crate::{camera::Camera, sprites::SpriteMesh, theme};

/// Cycles a second, at which a stroke can be followed.
const RATE: f32 = 24.0;
/// The cycles of one trial.
const TRIAL: u64 = 600;

/// Turns the time between frames into cycles of an arena.
#[derive(Default)]
pub(crate) struct Clock(f32);

impl Clock {
    /// The cycles that are due, at a multiple of the usual `speed`. It asks for another frame.
    pub(crate) fn tick(&mut self, context: &Context, speed: f32) -> u32 {
        context.request_repaint();
        let due = self.0 + RATE * speed * context.input(|input| input.stable_dt.min(0.1));
        self.0 = due.fract();
        due as u32
    }

    /// How much of the last cycle has played out.
    pub(crate) fn progress(&self) -> f32 {
        self.0
    }
}

/// Gives the camera that it was painted with. `scale` is in points to a cell.
pub(crate) fn paint(
    ui: &Ui,
    rect: Rect,
    (swim, progress): (&Swim, f32),
    (centre, scale): ([f32; 2], f32),
    palette: Palette,
) -> Camera {
    let (painter, mut camera) = (ui.painter_at(rect), Camera::on_world(swim.arena().world(), rect));
    camera.scale = scale;
    camera.look_at(centre);
    camera.pan(Vec2::ZERO);
    painter.rect_filled(rect, 4.0, theme::colour(Swim::water(palette)));
    let mut mesh = SpriteMesh::new(ui.ctx(), camera);
    swim.draw(palette, progress, &mut mesh);
    mesh.paint(&painter);
    camera
}

/// It starts afresh when its subject changes.
#[derive(Default)]
pub(crate) struct Tank {
    subject: Option<(Genome, Species, Settings)>,
    /// With the cells that its body spans. Nothing if that has no joints.
    swim: Option<(Swim, f32)>,
    clock: Clock,
    /// It shows any organism, and not only those that bend.
    takes_all: bool,
}

/// A tank as it was just drawn.
pub(crate) struct Shown<'a> {
    pub(crate) response: Response,
    pub(crate) camera: Camera,
    pub(crate) swim: &'a Swim,
    pub(crate) progress: f32,
}

impl Tank {
    pub(crate) fn for_any_kind() -> Self {
        Self { takes_all: true, ..Self::default() }
    }

    /// Shows nothing for a body that does not bend. It rests after one trial, so that a paused window can too.
    pub(crate) fn show(
        &mut self,
        ui: &mut Ui,
        (genome, species, settings): (&Genome, Species, &Settings),
        palette: Palette,
        height: f32,
    ) -> Option<Shown<'_>> {
        if self.subject.as_ref().is_none_or(|it| (&it.0, it.1, &it.2) != (genome, species, settings)) {
            (self.subject, self.swim) = (
                Some((genome.clone(), species, settings.clone())),
                fill(genome, species, settings, self.takes_all),
            );
        }
        let (swim, span) = self.swim.as_mut()?;
        let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::CLICK);
        if !ui.is_rect_visible(rect) {
            let camera = Camera::on_world(swim.arena().world(), rect);
            return Some(Shown { response, camera, swim, progress: 1.0 });
        }
        let is_over = |swim: &Swim| swim.arena().world().cycle().0 >= TRIAL;
        if response.clicked() {
            (*swim, *span) = fill(genome, species, settings, self.takes_all)?;
        }
        if !is_over(swim) {
            (0..self.clock.tick(ui, 1.0)).for_each(|_| swim.step());
        }
        let progress = if is_over(swim) { 1.0 } else { self.clock.progress() };
        let view = (swim.place(progress), rect.size().min_elem() / span.max(5.0));
        let camera = paint(ui, rect, (swim, progress), view, palette);
        let caption = |corner: Align2, text: &str| {
            let place = corner.pos_in_rect(&rect.shrink2(vec2(6.0, 3.0)));
            ui.painter().text(place, corner, text, FontId::proportional(11.5), theme::of(ui).faint);
        };
        if rect.width() > 180.0 {
            caption(
                Align2::LEFT_TOP,
                if is_over(swim) { "Click to swim again" } else { "A copy, alone with food" },
            );
        }
        caption(Align2::RIGHT_BOTTOM, &swim.score().join(", "));
        Some(Shown { response, camera, swim, progress })
    }
}

fn fill(genome: &Genome, species: Species, settings: &Settings, takes_all: bool) -> Option<(Swim, f32)> {
    let own = settings.of_species(species);
    let plan = Draft::of(genome, &own).grow(&own);
    (takes_all || plan.as_ref().is_some_and(|plan| plan.count(Part::Joint) > 0)).then_some(())?;
    let arena = Arena::new(settings, species, &genome.adapted(&own).ok()?, 0).ok()?;
    Some((Swim::new(arena), plan.map_or(0.0, |plan| 1.15 * Figure::at_rest(&plan).frame().1)))
}
