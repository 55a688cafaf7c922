//! One random world, fixed by its number.

use rand_chacha::{
    ChaCha8Rng,
    rand_core::{Rng, SeedableRng},
};
use tidepool::{
    Cell, Ground, Kind, Settings, SettingsError,
    edit::{Area, Brush, Chosen, Edit, Field, Founder, Rank, Treatment},
    settings::{BrainKind, Setting, Value},
};

/// Lower limits than the real ones on what a case's time is in proportion to.
const MOST: [(&str, f64); 8] = [
    ("world.width", 64.0),
    ("world.height", 64.0),
    ("world.reefs.count", 20.0),
    ("protozoa.founders", 600.0),
    ("things.founders", 200.0),
    ("creatures.founders", 12.0),
    ("creatures.max_population", 30.0),
    ("creatures.population_floor", 12.0),
];

pub struct Case {
    pub settings: Settings,
    pub cycles: u64,
    pub restore_at: u64,
    /// Each with the cycle after which it is queued.
    pub edits: Vec<(u64, Edit)>,
}

impl Case {
    pub fn draw(number: u64) -> Result<Self, SettingsError> {
        let mut dice = Dice(ChaCha8Rng::seed_from_u64(number));
        let mut settings = small(dice.pick(&["ecosystem", "ecosystem", "protozoa", "tsg", "creatures"]))?;
        // Worlds with few changes stay alive, and those with many reach the corners.
        let (boldness, mut declared) = (dice.pick(&[0.01, 0.03, 0.1, 0.3, 1.0]), settings.list());
        while !declared.is_empty() {
            let setting = declared.swap_remove(dice.below(declared.len() as u64) as usize);
            if dice.unit() < boldness || MOST.iter().any(|(key, _)| *key == setting.key && dice.unit() < 0.3)
            {
                settings =
                    settings.change(&[(setting.key.clone(), dice.value(&setting))]).unwrap_or(settings);
            }
        }
        let cycles = 20 + dice.below(500);
        let edits = (0..dice.below(6)).map(|_| (dice.below(cycles), dice.edit(&settings))).collect();
        Ok(Self { settings, cycles, restore_at: dice.below(cycles), edits })
    }
}

fn small(preset: &str) -> Result<Settings, SettingsError> {
    let mut it = tidepool::preset(preset)?;
    (it.world.width, it.world.height, it.world.reefs.count, it.food.initial) =
        (40, 32, 1, it.food.initial / 15);
    (it.protozoa.founders, it.things.founders) = (it.protozoa.founders.min(250), it.things.founders.min(25));
    (it.creatures.founders, it.creatures.max_population) = (it.creatures.founders.min(8), 30);
    Ok(it)
}

struct Dice(ChaCha8Rng);

impl Dice {
    fn below(&mut self, count: u64) -> u64 {
        self.0.next_u64() % count
    }

    fn unit(&mut self) -> f64 {
        f64::from(self.0.next_u32()) / f64::from(u32::MAX)
    }

    fn pick<T: Copy>(&mut self, options: &[T]) -> T {
        options[self.below(options.len() as u64) as usize]
    }

    /// Either end of its range, just inside one, anywhere in it, or near what it is.
    fn value(&mut self, setting: &Setting) -> Value {
        let [least, most] = setting.range.unwrap_or([0.0, 1.0]);
        let most = MOST.iter().find(|(key, _)| *key == setting.key).map_or(most, |&(_, most)| most);
        let mut number = |now: f64, step: f64| {
            let (anywhere, near) = (least + self.unit() * (most - least), now * 4.0 * self.unit());
            self.pick(&[least, most, least + step, most - step, anywhere, near, near]).clamp(least, most)
        };
        match setting.value {
            Value::Count(now) => Value::Count(number(now.into(), 1.0) as u32),
            Value::Number(now) => Value::Number(number(now, 1e-9)),
            Value::Switch(on) => Value::Switch(!on),
            Value::Brain(_) => Value::Brain(self.pick(&BrainKind::ALL)),
            other => other,
        }
    }

    fn edit(&mut self, settings: &Settings) -> Edit {
        let kind = self.pick(Kind::ALL);
        let brush = match self.below(17) {
            0 => Brush::Food,
            1 => Brush::Wall,
            2 => Brush::Ph(14.0 * self.unit() as f32),
            3 => Brush::Gack(self.pick(&[Ground::Plain, Ground::Wet, Ground::Dry, Ground::Bad])),
            4 => Brush::Stuff,
            5 => Brush::Erase,
            6 => Brush::Kill(self.pick(&[None, Some(kind)])),
            7 => Brush::Mutate(self.pick(&[None, Some(kind)])),
            8 => Brush::Place { founder: Founder::Random(kind), count: 1 + self.below(6) as u32 },
            9 => Brush::Zone(self.below(3) > 0),
            10 => return Edit::Reseed(self.below(9)),
            11 => {
                let level = settings.ph.min + self.unit() * (settings.ph.max - settings.ph.min);
                let cells = (settings.world.width * settings.world.height) as usize;
                return Edit::write(self.pick(&Field::ALL).0, &vec![level as f32; cells]);
            }
            12 | 13 => {
                let mut chosen = Chosen::default();
                (chosen.rank, chosen.share) = (Rank::Highest("age".into()), self.unit() as f32);
                let mut treatments = vec![
                    Treatment::Kill,
                    Treatment::Mutate,
                    Treatment::Breed(2),
                    Treatment::Blind("sight".into()),
                ];
                treatments.push(Treatment::Feed(1e6 * self.unit().powi(8)));
                return Edit::Treat { chosen, treatment: treatments.swap_remove(self.below(5) as usize) };
            }
            _ => {
                let live = Vec::from_iter(settings.list().into_iter().filter(|setting| setting.live));
                let setting = &live[self.below(live.len() as u64) as usize];
                return Edit::set(&setting.key, self.value(setting));
            }
        };
        let [x, y] = [settings.world.width, settings.world.height].map(|side| self.below(side.into()) as u16);
        let area = if self.below(5) == 0 {
            Area::Everywhere
        } else {
            Area::spot(Cell { x, y }, self.below(9) as u8)
        };
        Edit::paint(brush, area)
    }
}
