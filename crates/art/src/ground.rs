//! How water, walls and food look.

use tidepool_sim::{Simulation, world::Contents};

use crate::{Canvas, Key, Picture, Rgba, Sprite, Stamp, canvas::Layer, ph_colour, sprite::SQUARE};

const WALL_COLOUR: Rgba = [112, 128, 160, 255];
const FOOD_COLOUR: Rgba = [98, 96, 92, 255];

#[rustfmt::skip]
static WALL: Sprite = Sprite::new(&[
    "#######+",
    "#++++++-",
    "#+++-++-",
    "#++++++-",
    "#+-++++-",
    "#++++-+-",
    "#++++++-",
    "+------o",
]);

/// From a crumb to a feast.
#[rustfmt::skip]
static FOOD: [Sprite; 3] = [
    Sprite::new(&[
        "........",
        "........",
        "...##...",
        "..##+-..",
        "..#++-..",
        "...--...",
        "........",
        "........",
    ]),
    Sprite::new(&[
        "........",
        "..####..",
        ".##+++-.",
        ".#++-+-.",
        ".#++++-.",
        ".#+-++-.",
        "..----..",
        "........",
    ]),
    Sprite::new(&[
        ".######.",
        "##+++++-",
        "#++-+++-",
        "#++++-+-",
        "#++++++-",
        "#+-++++-",
        "#++++-+-",
        ".------.",
    ]),
];

/// The colour of the pH, at one pixel a cell up to [`Picture::MAX_SIDE`], with north at the top.
pub fn water(world: &Simulation) -> Picture {
    let (extent, ph, range) = (world.extent(), world.ph(), &world.settings().ph);
    let (columns, rows) = (usize::from(extent.width), usize::from(extent.height));
    let [width, height] = [columns, rows].map(|cells| cells.min(Picture::MAX_SIDE));
    let (middle, per_ph) = ((range.min + range.max) / 2.0, 1.0 / (range.max - range.min).max(1e-6));
    let sampled_columns: Vec<usize> = (0..width).map(|x| x * columns / width).collect();
    let sampled_rows: Vec<usize> = (0..height).map(|y| (rows - 1 - y * rows / height) * columns).collect();
    Picture::from_fn(width, height, |x, y| {
        ph_colour(0.5 + ((ph[sampled_rows[y] + sampled_columns[x]].value() - middle) * per_ph) as f32)
    })
}

pub(crate) struct Ground;

impl Layer for Ground {
    fn sprites(&self) -> Vec<&'static Sprite> {
        FOOD.iter().chain([&WALL]).collect()
    }

    fn draw(&self, world: &Simulation, _: f32, canvas: &mut dyn Canvas) {
        let detailed = canvas.is_detailed();
        world.each_wall(|cell| {
            canvas.stamp(Stamp::new(if detailed { &WALL } else { &SQUARE }, cell.centre(), 1.0, WALL_COLOUR))
        });
        let most = world.settings().food.max_value;
        world.each_food(|cell, energy| {
            let tier = [0.1, 0.4].iter().filter(|&&share| energy.units() >= most * share).count();
            let (sprite, size) =
                if detailed { (&FOOD[tier], 0.9) } else { (&SQUARE, [0.45, 0.62, 0.8][tier]) };
            canvas.stamp(Stamp::new(sprite, cell.centre(), size, FOOD_COLOUR));
        });
    }

    fn legend(&self, world: &Simulation) -> Vec<Key> {
        let wall = Key { sprite: &WALL, colour: WALL_COLOUR, label: "Wall" };
        let food = Key { sprite: &FOOD[1], colour: FOOD_COLOUR, label: "Food, which the dead leave" };
        let settings = world.settings();
        let has_food =
            settings.food.initial > 0 || settings.food.fall_rate > 0.0 || settings.protozoa.founders > 0;
        has_food
            .then_some(food)
            .into_iter()
            .chain(world.contents().contains(&Contents::Wall).then_some(wall))
            .collect()
    }
}
