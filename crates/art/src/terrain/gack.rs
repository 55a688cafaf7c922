//! Lakes, deserts and blight, as fields whose contours are soft shores.

use tidepool_sim::{Simulation, world::gack::Ground};

use crate::{
    Key, Palette, Picture, Rgba, blend,
    palette::{faded, rgb},
    sprite::PATCH,
    water::{Chart, blur},
};

/// In the order of the channels of [`gack`].
const GROUNDS: [(Ground, &str); 3] = [
    (Ground::Wet, "Wet Gack: water, which slows"),
    (Ground::Dry, "Dry Gack: desert, which tires"),
    (Ground::Bad, "Bad Gack: blight, which mutates"),
];

/// Whether its plain ground is land. Any other world is all water.
pub fn is_land(world: &Simulation) -> bool {
    !world.ground().is_empty() || world.settings().stuff.coverage > 0.0
}

/// Plain ground, at neutral pH. The water is drawn in it, and other Gack lies over that.
pub(crate) fn bed(palette: Palette) -> Rgba {
    palette.by_theme(rgb(0x16281f), rgb(0xe6eedc))
}

/// For each channel of [`gack`]: at its shore, at its shallowest and at its deepest. They are partly
/// clear, so that the pH shows through.
pub fn gack_colours(palette: Palette) -> [[Rgba; 3]; 3] {
    let wet = palette.by_theme([0x68b8cc, 0x1c7098, 0x0c3068], [0xf0fcff, 0xb0e0f0, 0x80b4e8]);
    let dry = palette.by_theme([0x5c5430, 0x8c7444, 0xac8c50], [0xdcd4a4, 0xf4e4b4, 0xf4d894]);
    let bad = palette.by_vision(
        palette.by_theme([0x501424, 0xa82838, 0xcc3840], [0xb03040, 0xe86c6c, 0xe05458]),
        palette.by_theme([0xd8c8f0, 0x50307c, 0x381c60], [0x50307c, 0x9878c8, 0x8060b8]),
    );
    [(wet, 210), (dry, 195), (bad, 235)].map(|(colours, opacity)| colours.map(|hex| faded(rgb(hex), opacity)))
}

pub(crate) fn legend(world: &Simulation, palette: Palette) -> Vec<Key> {
    let present =
        GROUNDS.into_iter().zip(gack_colours(palette)).filter(|(it, _)| world.ground().contains(&it.0));
    present.map(|((_, label), colours)| Key { sprite: &PATCH, colour: colours[1], label }).collect()
}

/// Laid out like [`water`](crate::water). Red, green and blue are over a half on wet, dry and bad ground, and
/// opacity rises with the distance from a shore. Nothing if all ground is plain.
pub fn gack(world: &Simulation, most: usize) -> Option<Picture> {
    let ground = Some(world.ground()).filter(|it| !it.is_empty())?;
    let chart = Chart::new(world.extent(), most);
    let ([width, height], ground) = (chart.pixels, chart.sample(ground));
    let mut picture = Picture::filled(width, height, [0; 4]);
    for (channel, (own, _)) in GROUNDS.into_iter().enumerate().filter(|(_, it)| ground.contains(&it.0)) {
        let mut near = Vec::from_iter(ground.iter().map(|&it| if it == own { 255 } else { 0 }));
        blur(&mut near, width, 2);
        let mut far = near.clone();
        blur(&mut far, width, 14);
        for (at, pixel) in picture.pixels_mut().iter_mut().enumerate() {
            // The middle of a cell keeps its own ground, so rounding the shores misplaces nothing.
            pixel[channel] = if ground[at] == own { near[at].max(150) } else { near[at].min(112) };
            pixel[3] = if ground[at] == own { far[at].saturating_sub(128) * 2 } else { pixel[3] };
        }
    }
    Some(picture)
}

/// `below` with the Gack of one point of the field on it. The window's shader does the same, with light and ripples.
pub(crate) fn paint(field: Rgba, colours: &[[Rgba; 3]; 3], below: Rgba) -> Rgba {
    (0..3).filter(|&channel| field[channel] > 116).fold(below, |below, channel| {
        let ([shore, shallow, deep], past) = (colours[channel], f32::from(field[channel]) - 128.0);
        let colour = blend(shore, blend(shallow, deep, f32::from(field[3]) / 255.0), past / 24.0);
        blend(below, faded(colour, 255), ((past + 12.0) / 16.0).min(1.0) * f32::from(colour[3]) / 255.0)
    })
}

#[cfg(test)]
mod tests {
    use tidepool_sim::Settings;

    use super::*;

    fn world(width: u32, height: u32, coverage: f64) -> Simulation {
        let mut settings = Settings::default();
        (settings.world.width, settings.world.height) = (width, height);
        let gack = &mut settings.gack;
        (gack.wet_coverage, gack.dry_coverage, gack.bad_coverage) = (coverage, coverage, coverage / 5.0);
        Simulation::new(&settings, 1).unwrap()
    }

    #[test]
    fn wet_cells_are_blue_dry_cells_yellow_and_bad_cells_red_with_north_at_the_top() {
        let (world, colours) = (world(30, 20, 0.3), gack_colours(Palette::default()));
        let picture = gack(&world, Picture::MAX_SIDE).unwrap();
        for (cell, &ground) in world.extent().cells().zip(world.ground()) {
            let field = picture.pixels()[(19 - usize::from(cell.y)) * 30 + usize::from(cell.x)];
            let seen = match paint(field, &colours, [0, 0, 0, 255]) {
                [0, 0, 0, _] => Ground::Plain,
                [red, _, blue, _] if blue > red => Ground::Wet,
                [red, green, ..] if green > red / 3 * 2 => Ground::Dry,
                _ => Ground::Bad,
            };
            assert_eq!(seen, ground, "{cell}");
        }
    }

    #[test]
    fn a_world_without_gack_has_no_picture_and_a_huge_one_fits_a_texture() {
        assert_eq!(gack(&world(30, 20, 0.0), 99), None);
        assert_eq!(gack(&world(5000, 3, 0.3), usize::MAX).unwrap().size(), [Picture::MAX_SIDE, 3]);
    }
}
