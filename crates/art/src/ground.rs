//! How walls and food look.

use tidepool_sim::{Internal, Simulation, world::Contents};

use crate::{
    Canvas, Capsule, Detail, Feature, Key, Palette, Rgba, Sprite, Stamp,
    canvas::{Layer, Shot},
    palette::{rgb, shade},
    sprite::{DOT, PATCH, Sketch},
};

pub(crate) fn wall_colour(palette: Palette) -> Rgba {
    palette.by_theme(rgb(0x66748e), rgb(0x7c889c))
}

pub(crate) fn food_colour(palette: Palette) -> Rgba {
    palette.by_theme(rgb(0xc0a868), rgb(0xb8985c))
}

static PELLET: Sprite = Sprite::new(|| {
    let glow = Sketch::default().disc([0.0; 2], 0.5, 0.0).faint(0.16);
    glow.disc([0.0; 2], 0.3, -0.25).disc([-0.03, 0.03], 0.23, 0.0).disc([-0.08, 0.09], 0.07, 0.6)
});

pub(crate) struct Walls;

impl Layer for Walls {
    fn feature(&self) -> Feature {
        Feature::Walls
    }

    /// Each joins its neighbours, so that a wall is one ridge of rock.
    fn draw(&self, shot: &mut Shot, canvas: &mut dyn Canvas) {
        let coats: &[(f32, f32)] = match shot.detail {
            Detail::Map => return,
            Detail::Far => &[(0.52, 0.0)],
            Detail::Near => &[(0.6, -0.6), (0.52, -0.15), (0.3, 0.06)],
        };
        let (world, mut ridges) = (shot.world, Vec::new());
        let (extent, wraps) = (world.extent(), !world.settings().world.bounded);
        world.each_wall(|cell| {
            let is_wall = |[east, north]: [i32; 2]| {
                let (x, y) = (i32::from(cell.x) + east, i32::from(cell.y) + north);
                let other = extent.wrap(x, y);
                (wraps || (x, y) == (other.x.into(), other.y.into()))
                    && world.contents()[extent.index(other)] == Contents::Wall
            };
            let ([x, y], before) = (cell.centre(), ridges.len());
            if canvas.shows([x, y], 2.0) {
                // Two that meet at a corner are joined unless a third does that already.
                let joins = |&way: &[i32; 2]| {
                    is_wall(way) && (way[0] * way[1] == 0 || !(is_wall([way[0], 0]) || is_wall([0, 1])))
                };
                let ways = [[1, 0], [0, 1], [1, 1], [-1, 1]].into_iter().filter(joins);
                ridges.extend(ways.map(|[east, north]| [[x, y], [x + east as f32, y + north as f32]]));
                ridges.extend((ridges.len() == before).then_some([[x, y]; 2]));
            }
        });
        for &(radius, light) in coats {
            let colour = shade(wall_colour(shot.palette), light);
            ridges.iter().for_each(|&ends| canvas.capsule(Capsule::new(ends, [radius; 2], colour)));
        }
    }

    fn legend(&self, world: &Simulation, palette: Palette) -> Vec<Key> {
        let wall = Key { sprite: &PATCH, colour: wall_colour(palette), label: "Wall" };
        world.contents().contains(&Contents::Wall).then_some(wall).into_iter().collect()
    }
}

pub(crate) struct Food;

impl Layer for Food {
    fn feature(&self) -> Feature {
        Feature::Food
    }

    fn sprites(&self) -> Vec<&'static Sprite> {
        vec![&PELLET]
    }

    fn draw(&self, shot: &mut Shot, canvas: &mut dyn Canvas) {
        if shot.detail == Detail::Map {
            return;
        }
        let (most, colour) = (shot.world.settings().food.max_value, food_colour(shot.palette));
        shot.world.each_food(|cell, energy| {
            let tier = [0.1, 0.4].iter().filter(|&&share| energy.units() >= most * share).count();
            if shot.detail == Detail::Near {
                canvas.stamp(Stamp::new(&PELLET, cell.centre(), [0.42, 0.58, 0.78][tier], colour));
            } else {
                canvas.stamp(Stamp::new(&DOT, cell.centre(), [0.36, 0.48, 0.6][tier], colour));
            }
        });
    }

    fn legend(&self, _: &Simulation, palette: Palette) -> Vec<Key> {
        vec![Key { sprite: &PELLET, colour: food_colour(palette), label: "Food, which the dead leave" }]
    }
}
