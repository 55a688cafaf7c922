//! Then and now: an organism and its ancestors side by side, each alone on the same course.

use tidepool_sim::{Arena, Settings, SettingsError, Species, genome::Genome};

use crate::{Palette, Picture, Swim, blend, lettering, palette::rgb, raster::Raster};

/// In cells: behind the start, and beyond the last food.
const MARGINS: [f32; 2] = [4.0, 4.0];
const NARROWEST: f32 = 7.0;

/// One runner.
#[non_exhaustive]
pub struct Lane {
    pub generation: u32,
    pub swim: Swim,
}

impl Lane {
    pub fn new(
        settings: &Settings,
        species: Species,
        generation: u32,
        genome: &Genome,
    ) -> Result<Self, SettingsError> {
        // A setting may have been narrowed since it lived.
        let own = settings.of_species(species);
        let genome = if genome.check(&own).is_ok() { genome.clone() } else { genome.adapted(&own)? };
        Ok(Self { generation, swim: Swim::new(Arena::course(settings, species, &genome)?) })
    }

    pub fn title(&self) -> String {
        if self.generation == 0 { "founder".into() } else { format!("generation {}", self.generation) }
    }

    /// The middle of a view of `size` cells. It moves only to keep a stray in sight.
    pub fn centre(&self, size: [f32; 2], progress: f32) -> [f32; 2] {
        let ([x, y], place) = (self.swim.start(), self.swim.place(progress));
        let usual = [x - MARGINS[0] + size[0] / 2.0, y];
        [0, 1].map(|axis| {
            let slack = (size[axis] / 2.0 - 2.0).max(0.0);
            usual[axis].clamp(place[axis] - slack, place[axis] + slack)
        })
    }
}

/// The oldest first.
pub struct Race {
    lanes: Vec<Lane>,
    size: [f32; 2],
    cycles: u32,
}

impl Race {
    /// It ends then, unless one has come to the end of the course.
    pub const MOST_CYCLES: u32 = 1_000;

    pub fn new(lanes: Vec<Lane>) -> Self {
        let mut width = NARROWEST;
        lanes
            .iter()
            .for_each(|it| it.swim.arena().world().each_organism(|it| width = width.max(2.0 * it.radius)));
        Self { lanes, size: [f32::from(Arena::COURSE) + MARGINS[0] + MARGINS[1], width], cycles: 0 }
    }

    pub fn lanes(&self) -> &[Lane] {
        &self.lanes
    }

    /// The length and the width of a lane, in cells.
    pub fn lane_size(&self) -> [f32; 2] {
        self.size
    }

    pub fn cycles(&self) -> u32 {
        self.cycles
    }

    pub fn is_over(&self) -> bool {
        self.cycles >= Self::MOST_CYCLES
            || self.lanes.iter().any(|it| it.swim.arena().way()[0] >= Arena::COURSE.into())
    }

    /// One cycle, unless it is over.
    pub fn step(&mut self) {
        if !self.is_over() {
            self.lanes.iter_mut().for_each(|lane| lane.swim.step());
            self.cycles += 1;
        }
    }

    /// Its lanes with their captions, at most `side` pixels along the longer side.
    pub fn picture(&self, palette: Palette, side: usize) -> Picture {
        let count = self.lanes.len().max(1);
        let scale = side as f32 / self.size[0].max(self.size[1] * count as f32);
        let [width, height] = self.size.map(|cells| ((cells * scale) as usize).max(1));
        let (ink, water) = (palette.by_theme(rgb(0xe6eef6), rgb(0x1c2836)), Swim::water(palette));
        let mut whole = Picture::filled(width, height * count, water);
        for (at, (lane, rows)) in
            self.lanes.iter().zip(whole.pixels_mut().chunks_mut(width * height)).enumerate()
        {
            let (mut picture, [x, y]) = (Picture::filled(width, height, water), lane.centre(self.size, 1.0));
            // Whole pixels keep the water from shimmering as the view moves.
            let origin = [width as f32 / 2.0 - x * scale, height as f32 / 2.0 + y * scale].map(f32::round);
            let period = [f32::from(Arena::SIDE) * scale; 2];
            lane.swim.draw(
                palette,
                1.0,
                &mut Raster::new(&mut picture, origin, scale).repeating(Some(period)),
            );

            let (mut canvas, letters) = (Raster::new(&mut picture, [0.0; 2], width as f32 / 70.0), 1.0);
            let score = lane.swim.score().join("   ");
            lettering::write(&lane.title(), [1.0, -1.9], letters, ink, &mut canvas);
            let left = 69.0 - lettering::width(&score, 0.85 * letters);
            lettering::write(&score, [left, -1.9], 0.85 * letters, blend(water, ink, 0.7), &mut canvas);
            rows.copy_from_slice(picture.pixels());
            if at > 0 {
                rows[..width].fill(blend(water, ink, 0.2));
            }
        }
        whole
    }
}

#[cfg(test)]
mod tests {
    use tidepool_sim::Kind;

    use super::*;

    fn race(kind: Kind) -> Race {
        let settings = crate::testing::swimmers(0);
        let lane = |at: u32| {
            Lane::new(&settings, kind.into(), at, &Genome::random(kind, &settings, at.into())).unwrap()
        };
        Race::new((0..3).map(lane).collect())
    }

    #[test]
    fn a_race_of_any_kind_ends_and_keeps_every_runner_in_sight() {
        for &kind in Kind::ALL {
            let mut race = race(kind);
            while !race.is_over() {
                race.step();
                for lane in race.lanes() {
                    let (centre, place) = (lane.centre(race.lane_size(), 1.0), lane.swim.place(1.0));
                    assert!(
                        (0..2).all(|axis| (centre[axis] - place[axis]).abs() < race.lane_size()[axis] / 2.0)
                    );
                }
            }
            let (cycles, last) = (race.cycles(), race.picture(Palette::default(), 240));
            race.step();
            assert!(race.cycles() == cycles && race.picture(Palette::default(), 240) == last, "{kind:?}");
        }
    }

    #[test]
    fn every_caption_can_be_lettered() {
        for lane in race(Kind::Creatures).lanes() {
            assert!(lettering::can_write(&format!(
                "{}{}0123456789",
                lane.title(),
                lane.swim.score().concat()
            )));
        }
    }
}
