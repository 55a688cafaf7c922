//! The picture of the ground: lakes, deserts and blight, with rounded shores.

use tidepool_sim::{
    Simulation,
    world::{Extent, gack::Ground},
};

use crate::{Picture, Rgba};

/// The same as the sprites of Stuff, so that all pixels are one size.
const PIXELS_PER_CELL: usize = 8;

/// Plain ground is partly clear, so that the pH shows through it.
pub(super) fn colour(ground: Ground) -> Rgba {
    match ground {
        Ground::Wet => [24, 66, 140, 235],
        Ground::Dry => [176, 142, 70, 240],
        Ground::Bad => [200, 36, 36, 255],
        _ => [52, 62, 36, 150],
    }
}

/// Bits that look random, and are the same for a place every time.
pub(super) fn grain(x: u32, y: u32) -> u32 {
    let mixed = (x.wrapping_mul(0x9e37_79b1) ^ y.wrapping_mul(0x85eb_ca77)).wrapping_mul(0xc2b2_ae3d);
    (mixed ^ mixed >> 15).wrapping_mul(0x27d4_eb2f) >> 8
}

/// What lies on the water and never changes, if anything does. It covers the whole world, at any
/// resolution up to [`Picture::MAX_SIDE`], and is drawn with crisp edges.
pub fn terrain(world: &Simulation) -> Option<Picture> {
    let (extent, ground) = (world.extent(), world.ground());
    if ground.is_empty() {
        return None;
    }
    let cells = [extent.width, extent.height].map(usize::from);
    let scale = (Picture::MAX_SIDE / cells[0].max(cells[1])).clamp(1, PIXELS_PER_CELL);
    let [width, height] = cells.map(|cells| (cells * scale).min(Picture::MAX_SIDE));
    Some(Picture::from_fn(width, height, |x, y| {
        let east = (x as f32 + 0.5) * cells[0] as f32 / width as f32;
        let north = ((height - y) as f32 - 0.5) * cells[1] as f32 / height as f32;
        let (ground, share) = prevailing(extent, ground, [east, north]);
        paint(ground, share, x as u32, y as u32)
    }))
}

/// The ground that weighs most among the four cells nearest to a point, and its share. At the
/// centre of a cell that is always the cell's own, so rounding the shores misplaces nothing.
fn prevailing(extent: Extent, ground: &[Ground], point: [f32; 2]) -> (Ground, f32) {
    let [columns, rows] = point.map(|along| {
        let before = (along - 0.5).floor();
        let past = along - 0.5 - before;
        [(before as i32, 1.0 - past), (before as i32 + 1, past)]
    });
    let corners = [(0, 0), (0, 1), (1, 0), (1, 1)].map(|(column, row)| {
        let ((x, across), (y, up)) = (columns[column], rows[row]);
        (ground[extent.index(extent.wrap(x, y))], across * up)
    });
    let share =
        |ground: Ground| corners.iter().filter(|corner| corner.0 == ground).map(|corner| corner.1).sum();
    let shares = corners.map(|(ground, _)| (ground, share(ground)));
    shares.into_iter().fold(shares[0], |most, next| if next.1 > most.1 { next } else { most })
}

/// A rim where `share` is low, and ripples, sand or bubbles within.
fn paint(ground: Ground, share: f32, x: u32, y: u32) -> Rgba {
    let rim = share < 0.68;
    let light: i16 = match ground {
        Ground::Wet if rim => 34,
        Ground::Wet if grain(x / 4, y).is_multiple_of(40) => 16,
        Ground::Dry if rim => -30,
        Ground::Dry if grain(x, y).is_multiple_of(14) => -12,
        Ground::Bad if rim => -70,
        Ground::Bad if grain(x / 2, y / 2).is_multiple_of(7) => 55,
        _ => 0,
    };
    let [red, green, blue, opacity] = colour(ground);
    let lit = |channel: u8| (i16::from(channel) + light).clamp(0, 255) as u8;
    [lit(red), lit(green), lit(blue), opacity]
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
        let world = world(30, 20, 0.3);
        let picture = terrain(&world).unwrap();
        assert_eq!(picture.size(), [240, 160]);
        for (cell, &ground) in world.extent().cells().zip(world.ground()) {
            let (x, y) = (usize::from(cell.x) * 8 + 4, (19 - usize::from(cell.y)) * 8 + 4);
            let seen = match picture.pixels()[y * 240 + x] {
                [.., ..200] => Ground::Plain,
                [red, _, blue, _] if blue > red => Ground::Wet,
                [red, green, ..] if green > red / 2 => Ground::Dry,
                _ => Ground::Bad,
            };
            assert_eq!(seen, ground, "{cell}");
        }
    }

    #[test]
    fn a_world_without_gack_has_no_picture_and_a_huge_one_fits_a_texture() {
        assert_eq!(terrain(&world(30, 20, 0.0)), None);
        assert_eq!(terrain(&world(5000, 3, 0.3)).unwrap().size(), [Picture::MAX_SIDE, 3]);
    }
}
