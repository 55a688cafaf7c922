//! How walls and food look.

use tidepool_sim::{Simulation, world::Contents};

use crate::{
    Canvas, Capsule, Detail, Feature, Key, Palette, Rgba, Sprite, Stamp,
    canvas::{Layer, Shot},
    palette::rgb,
    sprite::{DOT, SQUARE},
};

pub(crate) fn wall_colour(palette: Palette) -> Rgba {
    palette.by_theme(rgb(0x66748e), rgb(0x7c889c))
}

pub(crate) fn food_colour(palette: Palette) -> Rgba {
    palette.by_theme(rgb(0x948a6c), rgb(0xb0a482))
}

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

pub(crate) struct Walls;

impl Layer for Walls {
    fn feature(&self) -> Feature {
        Feature::Walls
    }

    fn sprites(&self) -> Vec<&'static Sprite> {
        vec![&WALL]
    }

    fn draw(&self, shot: &mut Shot, canvas: &mut dyn Canvas) {
        let sprite = match shot.detail {
            Detail::Map => return,
            Detail::Far => &SQUARE,
            Detail::Near => &WALL,
        };
        shot.world.each_wall(|cell| {
            canvas.stamp(Stamp::new(sprite, cell.centre(), 1.0, wall_colour(shot.palette)))
        });
    }

    fn legend(&self, world: &Simulation, palette: Palette) -> Vec<Key> {
        let wall = Key { sprite: &WALL, colour: wall_colour(palette), label: "Wall" };
        world.contents().contains(&Contents::Wall).then_some(wall).into_iter().collect()
    }
}

pub(crate) struct Food;

impl Layer for Food {
    fn feature(&self) -> Feature {
        Feature::Food
    }

    fn sprites(&self) -> Vec<&'static Sprite> {
        Vec::new()
    }

    fn draw(&self, shot: &mut Shot, canvas: &mut dyn Canvas) {
        if shot.detail == Detail::Map {
            return;
        }
        let (most, colour) = (shot.world.settings().food.max_value, food_colour(shot.palette));
        shot.world.each_food(|cell, energy| {
            let tier = [0.1, 0.4].iter().filter(|&&share| energy.units() >= most * share).count();
            if shot.detail == Detail::Near {
                canvas.capsule(Capsule::disc(cell.centre(), [0.11, 0.16, 0.22][tier], colour));
            } else {
                canvas.stamp(Stamp::new(&DOT, cell.centre(), [0.36, 0.48, 0.6][tier], colour));
            }
        });
    }

    fn legend(&self, _: &Simulation, palette: Palette) -> Vec<Key> {
        vec![Key { sprite: &DOT, colour: food_colour(palette), label: "Food, which the dead leave" }]
    }
}
