//! One organism alone in an arena, with the way that it has come.

use tidepool_sim::{Arena, Internal, organism::Colour};

use crate::{
    Canvas, Capsule, Feature, Palette, Rgba, Style, blend,
    capsule::{Point, distance, minus},
    palette::rgb,
    whereabouts,
};

/// The cells from one point of a trail to the next, and the most points in it.
const TRAIL_STEP: f32 = 0.25;
const TRAIL_POINTS: usize = 400;
/// The cells between the dots that show the water going by.
const DOTS: usize = 2;

/// An arena that is being watched.
pub struct Swim {
    arena: Arena,
    start: Point,
    /// As from the start, with every lap counted.
    trail: Vec<Point>,
    colour: Option<Colour>,
}

impl Swim {
    pub fn new(arena: Arena) -> Self {
        let mut seen = None;
        arena.world().each_organism(|it| seen = Some((it.centre, it.colour)));
        let (start, colour) = seen.unzip();
        Self { arena, start: start.unwrap_or_default(), trail: vec![[0.0; 2]], colour }
    }

    pub fn arena(&self) -> &Arena {
        &self.arena
    }

    pub fn step(&mut self) {
        self.arena.step();
        let way = self.arena.way();
        if self.trail.last().is_none_or(|&last| distance(last, way) >= TRAIL_STEP) {
            self.trail.push(way);
            self.trail.drain(..self.trail.len().saturating_sub(TRAIL_POINTS));
        }
    }

    /// Where it is, at a `progress` through the last cycle. Laps count, so that may be in a repeat of the arena.
    pub fn place(&self, progress: f32) -> [f32; 2] {
        let at = |progress| whereabouts(self.arena.world(), Arena::ID, progress).unwrap_or_default().0;
        let (way, ahead) = (self.arena.way(), minus(at(1.0), at(progress)));
        [0, 1].map(|axis| self.start[axis] + way[axis] - ahead[axis])
    }

    /// Its distance from the start and its meals, such as `12.5 cells` and `3 meals`.
    pub fn score(&self) -> [String; 2] {
        let meals = self.arena.meals().round();
        [
            format!("{:.1} cells", distance(self.arena.way(), [0.0; 2])),
            format!("{meals} meal{}", if meals == 1.0 { "" } else { "s" }),
        ]
    }

    /// What it should be drawn on.
    pub fn water(palette: Palette) -> Rgba {
        palette.by_theme(rgb(0x0a1826), rgb(0xeaf4f7))
    }

    /// Without the walls of a lane, which are the edges of its picture.
    pub fn draw(&self, palette: Palette, progress: f32, canvas: &mut dyn Canvas) {
        let (world, water, pixel) =
            (self.arena.world(), Self::water(palette), 1.0 / canvas.pixels_per_cell());
        let (dots, faint) =
            ((0..Arena::SIDE).step_by(DOTS).map(f32::from), blend(water, rgb(0x5890b0), 0.32));
        for y in dots.clone() {
            dots.clone().for_each(|x| canvas.capsule(Capsule::disc([x + 0.5, y + 0.5], pixel, faint)));
        }
        let colour = blend(water, self.colour.map_or(water, |it| palette.organism(it)), 0.3);
        for it in self.trail.windows(2) {
            let ends = [it[0], it[1]].map(|[x, y]| [self.start[0] + x, self.start[1] + y]);
            canvas.capsule(Capsule::new(ends, [1.1 * pixel; 2], colour));
        }
        let food = palette.by_theme(rgb(0xffe08c), rgb(0xd08c10));
        world.each_food(|cell, _| {
            canvas.capsule(Capsule::disc(cell.centre(), 0.36, blend(water, food, 0.18)));
            canvas.capsule(Capsule::disc(cell.centre(), 0.2, food));
        });
        let mut style = Style { palette, ..Style::default() };
        [Feature::Food, Feature::Walls, Feature::Marks].into_iter().for_each(|feature| style.toggle(feature));
        crate::draw(world, style, progress, canvas);
    }
}
