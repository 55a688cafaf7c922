use tidepool_sim::{Cycle, Kind, Settings};

use super::*;
use crate::{Palette, organism_colour, testing::mixed_world};

#[test]
fn water_blends_across_the_seam_only_where_the_world_wraps() {
    let stripes = Picture::from_fn(4, 1, |x, _| [[0, 200, 0, 200][x], 0, 0, 255]);
    let reds = |wraps| {
        [0.0, 0.125, 0.5, 0.875, 0.9999].map(|x| Between::at(x, 4, wraps).unwrap().of(stripes.pixels())[0])
    };
    assert_eq!([reds(true), reds(false)], [[100, 0, 100, 200, 100], [0, 0, 100, 200, 200]]);
}

#[test]
fn the_ph_of_a_living_world_is_continuous_across_its_seam() {
    const SCALE: usize = 16;
    let mut settings = Settings::default();
    (settings.world.width, settings.world.height, settings.protozoa.founders) = (24, 24, 400);
    let mut world = Simulation::new(&settings, 1).unwrap();
    world.run_to(Cycle(300));
    let mut style = Style::default();
    Feature::all().filter(|&feature| feature != Feature::Ph).for_each(|feature| style.toggle(feature));
    // Both seams run through the middle of this picture.
    let side = 24 * SCALE;
    let picture = View::new([0.0; 2], [side; 2], SCALE as f32).render(&world, style);
    for stride in [[1, side], [side, 1]] {
        let at = |across: usize, along: usize| picture.pixels()[across * stride[0] + along * stride[1]];
        let greatest_step = |reach: usize| {
            let pairs = (0..side).map(|along| (at(side / 2 - reach, along), at(side / 2 + reach - 1, along)));
            pairs.flat_map(|(a, b)| [0, 1, 2].map(|channel| a[channel].abs_diff(b[channel]))).max().unwrap()
        };
        let (between_cells, between_pixels) = (greatest_step(SCALE / 2), greatest_step(1));
        assert!(between_cells >= 8, "the cells on the two sides differ by only {between_cells}");
        assert!(between_pixels <= between_cells / SCALE as u8 + 2, "{between_pixels} of {between_cells}");
    }
}

#[test]
fn an_organism_is_drawn_on_its_cell_with_north_at_the_top() {
    let mut settings = Settings::default();
    (settings.world.width, settings.world.height, settings.protozoa.founders) = (10, 6, 1);
    let world = Simulation::new(&settings, 1).unwrap();
    let (picture, only) = (render(&world, 15), world.specimens().next().unwrap());
    let at = (6.0 - only.centre[1]) as usize * 10 + only.centre[0] as usize;
    assert_eq!((picture.size(), picture.pixels()[at]), ([10, 6], organism_colour(only.genes.colour)));
    assert_eq!(picture.pixels().iter().filter(|&&pixel| pixel != Palette::default().water()).count(), 1);
}

#[test]
fn hiding_any_layer_changes_the_picture_at_every_scale() {
    use tidepool_sim::{
        edit::{Area, Brush, Edit, Field},
        world::Cell,
    };

    let mut world = mixed_world(60);
    assert!(Kind::ALL.iter().all(|&kind| world.population().of(kind) > 0));
    world.queue(Edit::write(Field::Scent1, &vec![5.0; world.extent().area()])).unwrap();
    world.queue(Edit::paint(Brush::Zone(true), Area::spot(Cell { x: 20, y: 20 }, 6))).unwrap();
    world.step();
    for side in [64, 256, 640] {
        let view = View::whole(&world, side);
        let whole = view.render(&world, Style::default());
        for feature in Feature::all().filter(|&feature| feature != Feature::Marks || side == 640) {
            let mut style = Style::default();
            style.toggle(feature);
            assert!(view.render(&world, style) != whole, "{feature:?} at {side} pixels");
        }
    }
}
