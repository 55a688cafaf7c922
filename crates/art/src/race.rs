//! Then and now: an organism and its ancestors side by side, each alone on the same course.

use tidepool_sim::{
    Arena, Settings, SettingsError, Species,
    genome::{Draft, Genome},
};

use crate::{Palette, Picture, Swim, blend, creatures::Figure, lettering, palette::rgb, raster::Raster};

/// The least cells of water on each side of a lane's middle, and those shown beyond the last food.
const LEAST_ROOM: u16 = 3;
const RUN_OUT: f32 = 3.5;

/// One runner.
#[non_exhaustive]
pub struct Lane {
    pub generation: u32,
    pub swim: Swim,
    /// The cycles that it took, once it has come to the last food.
    pub time: Option<u32>,
    /// How far down the lane it has been, in cells. It may have turned back since.
    furthest: f32,
}

impl Lane {
    pub fn title(&self) -> String {
        if self.generation == 0 { "founder".into() } else { format!("generation {}", self.generation) }
    }

    /// Its distance, or its time once it has finished, and its meals.
    pub fn score(&self) -> [String; 2] {
        let (distance, [_, meals]) = (format!("{:.1} cells", self.furthest), self.swim.score());
        [self.time.map_or(distance, |time| format!("finished in {time} cycles")), meals]
    }
}

pub struct Race {
    lanes: Vec<Lane>,
    room: u16,
    cycles: u32,
}

impl Race {
    pub const MOST_CYCLES: u32 = 1_000;

    /// Each runner is a generation and a genome of `species`.
    pub fn new(
        settings: &Settings,
        species: Species,
        runners: &[(u32, Genome)],
    ) -> Result<Self, SettingsError> {
        let own = settings.of_species(species);
        let reach = |genome: &Genome| {
            Draft::of(genome, &own).grow(&own).map_or(0.0, |plan| Figure::at_rest(&plan).reach())
        };
        let room = runners.iter().map(|(_, genome)| reach(genome).round() as u16).fold(LEAST_ROOM, u16::max);
        let lane = |(generation, genome): &(u32, Genome)| {
            // A setting may have been narrowed since it lived.
            let genome = if genome.check(&own).is_ok() { genome.clone() } else { genome.adapted(&own)? };
            Ok(Lane {
                generation: *generation,
                swim: Swim::new(Arena::course(settings, species, &genome, room)?),
                time: None,
                furthest: 0.0,
            })
        };
        Ok(Self { lanes: runners.iter().map(lane).collect::<Result<_, SettingsError>>()?, room, cycles: 0 })
    }

    pub fn lanes(&self) -> &[Lane] {
        &self.lanes
    }

    /// The length and the width of a lane, in cells.
    pub fn lane_size(&self) -> [f32; 2] {
        let half = f32::from(self.room) + 0.5;
        [half + f32::from(Arena::COURSE) + RUN_OUT, 2.0 * half]
    }

    /// The middle of each lane, in its own arena.
    pub fn lane_centre(&self) -> [f32; 2] {
        let (start, [length, width]) = (f32::from(Arena::SIDE / 2) + 0.5, self.lane_size());
        [start + (length - width) / 2.0, start]
    }

    pub fn cycles(&self) -> u32 {
        self.cycles
    }

    /// The rest have twice as long as the winner.
    pub fn is_over(&self) -> bool {
        let limit =
            self.lanes.iter().filter_map(|lane| Some(2 * lane.time?)).fold(Self::MOST_CYCLES, u32::min);
        self.cycles >= limit || self.lanes.iter().all(|lane| lane.time.is_some())
    }

    /// One cycle, unless it is over.
    pub fn step(&mut self) {
        if self.is_over() {
            return;
        }
        self.cycles += 1;
        for lane in self.lanes.iter_mut().filter(|lane| lane.time.is_none()) {
            lane.swim.step();
            lane.furthest = lane.furthest.max(lane.swim.arena().way()[0]);
            lane.time = (lane.furthest >= Arena::COURSE.into()).then_some(self.cycles);
        }
    }

    /// Its lanes with their captions, at most `side` pixels along the longer side.
    pub fn picture(&self, palette: Palette, side: usize) -> Picture {
        let (count, size, [x, y]) = (self.lanes.len().max(1), self.lane_size(), self.lane_centre());
        let scale = side as f32 / size[0].max(size[1] * count as f32);
        let [width, height] = size.map(|cells| ((cells * scale) as usize).max(1));
        let (ink, water) = (palette.by_theme(rgb(0xe6eef6), rgb(0x1c2836)), Swim::water(palette));
        let mut whole = Picture::filled(width, height * count, water);
        for (at, (lane, rows)) in
            self.lanes.iter().zip(whole.pixels_mut().chunks_mut(width * height)).enumerate()
        {
            let mut picture = Picture::filled(width, height, water);
            let origin = [width as f32 / 2.0 - x * scale, height as f32 / 2.0 + y * scale].map(f32::round);
            lane.swim.draw(palette, 1.0, &mut Raster::new(&mut picture, origin, scale));

            let (mut canvas, letters) = (Raster::new(&mut picture, [0.0; 2], width as f32 / 70.0), 1.0);
            let score = lane.score().join("   ");
            lettering::write(&lane.title(), [1.0, -1.9], letters, ink, &mut canvas);
            // Clear of the finish, where a runner comes to rest.
            lettering::write(&score, [15.0, -1.9], 0.85 * letters, blend(water, ink, 0.7), &mut canvas);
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
        let runners = Vec::from_iter((0..3).map(|at| (at, Genome::random(kind, &settings, at.into()))));
        Race::new(&settings, kind.into(), &runners).unwrap()
    }

    #[test]
    fn a_race_of_any_kind_ends_and_keeps_every_runner_in_its_lane() {
        for &kind in Kind::ALL {
            let mut race = race(kind);
            while !race.is_over() {
                race.step();
                for lane in race.lanes() {
                    let (centre, place) = (race.lane_centre(), lane.swim.place(1.0));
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
                "{}{} finished in 0123456789 cycles",
                lane.title(),
                lane.swim.score().concat()
            )));
        }
    }
}
