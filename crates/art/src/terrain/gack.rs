//! The picture of the ground: lakes, deserts and blight, with rounded shores.

use std::ops::Range;

use tidepool_sim::{
    Simulation,
    world::{Extent, gack::Ground},
};

use crate::{
    Key, Palette, Picture, Rgba, blend,
    palette::{faded, rgb},
    sprite::SQUARE,
};

const PIXELS_PER_CELL: usize = 8;
/// How many cells away the ground still bends a shore and deepens a lake.
const REACH: i32 = 3;

/// Plain ground, at neutral pH. The water is drawn in it, and other Gack lies over that.
pub(crate) fn bed(palette: Palette) -> Rgba {
    palette.by_theme(rgb(0x10221e), rgb(0xe6eedc))
}

/// At its shore, at its shallowest and at its deepest. It is partly clear, so that the pH shows through.
fn colours(ground: Ground, palette: Palette) -> [Rgba; 3] {
    let (dark, light, opacity) = match ground {
        Ground::Wet => {
            ([0x4c9cc4, 0x246498, 0x143c78], [0x70b0dc, 0xb0dcf4, 0x88bcec], palette.by_theme(175, 215))
        }
        Ground::Dry => {
            ([0x6c5834, 0x8c7444, 0xa48850], [0xd4bc84, 0xf4e4b4, 0xf4d894], palette.by_theme(170, 215))
        }
        Ground::Bad if palette.colour_blind => {
            ([0xd8c8f0, 0x50307c, 0x381c60], [0x50307c, 0x9878c8, 0x8060b8], 240)
        }
        Ground::Bad => ([0x701424, 0xb82c38, 0xcc3840], [0xb03040, 0xe86c6c, 0xe05458], 240),
        _ => return [[0; 4]; 3],
    };
    palette.by_theme(dark, light).map(|hex| faded(rgb(hex), opacity))
}

pub(crate) fn legend(world: &Simulation, palette: Palette) -> Vec<Key> {
    let labels =
        [(Ground::Wet, "Wet Gack slows"), (Ground::Dry, "Dry Gack tires"), (Ground::Bad, "Bad Gack mutates")];
    let present = labels.into_iter().filter(|(ground, _)| world.ground().contains(ground));
    present
        .map(|(ground, label)| Key { sprite: &SQUARE, colour: colours(ground, palette)[1], label })
        .collect()
}

/// Bits that look random, and are the same for a place every time.
pub(super) fn grain(x: u32, y: u32) -> u32 {
    let mixed = (x.wrapping_mul(0x9e37_79b1) ^ y.wrapping_mul(0x85eb_ca77)).wrapping_mul(0xc2b2_ae3d);
    (mixed ^ mixed >> 15).wrapping_mul(0x27d4_eb2f) >> 8
}

/// Keeps a picture of the Gack up to date. The picture covers the whole world, at any resolution up
/// to [`Picture::MAX_SIDE`], and is drawn with crisp edges.
#[derive(Default)]
pub struct Terrain {
    /// As last drawn.
    ground: Vec<Ground>,
    palette: Palette,
}

/// A new part of the picture of a [`Terrain`].
#[non_exhaustive]
pub struct Patch {
    /// Its top left. Nothing if it is the whole picture.
    pub corner: Option<[usize; 2]>,
    pub picture: Picture,
}

impl Terrain {
    /// What has changed since it was last asked, about the same world.
    pub fn update(&mut self, world: &Simulation, palette: Palette) -> Option<Patch> {
        let (extent, ground) = (world.extent(), world.ground());
        let is_new = self.ground.len() != ground.len() || self.palette != palette;
        let cells = [extent.width, extent.height].map(usize::from);
        let stale = if is_new { cells.map(|cells| 0..cells) } else { changed(cells, &self.ground, ground)? };
        (self.ground, self.palette) = (ground.to_vec(), palette);
        if ground.is_empty() {
            return None;
        }
        let scale = (Picture::MAX_SIDE / cells[0].max(cells[1])).clamp(1, PIXELS_PER_CELL);
        let size = cells.map(|cells| (cells * scale).min(Picture::MAX_SIDE));
        let [across, up] = [0, 1].map(|axis| {
            stale[axis].start * size[axis] / cells[axis]..(stale[axis].end * size[axis]).div_ceil(cells[axis])
        });
        let corner = [across.start, size[1] - up.end];
        let mut land = Land { extent, ground, inland: vec![f32::NAN; ground.len()] };
        let picture = Picture::from_fn(across.len(), up.len(), |x, y| {
            let (x, y) = (x + corner[0], y + corner[1]);
            let east = (x as f32 + 0.5) * cells[0] as f32 / size[0] as f32;
            let north = ((size[1] - y) as f32 - 0.5) * cells[1] as f32 / size[1] as f32;
            paint(land.at([east, north]), palette, x as u32, y as u32)
        });
        Some(Patch { corner: (!is_new).then_some(corner), picture })
    }
}

/// The columns and rows whose look the differences between two grounds can reach.
fn changed(cells: [usize; 2], old: &[Ground], new: &[Ground]) -> Option<[Range<usize>; 2]> {
    // Without a short cut the comparison vectorises, and it is made for every cycle.
    if old.iter().zip(new).fold(true, |same, (old, new)| same & (old == new)) {
        return None;
    }
    let differences =
        || (0..new.len()).filter(|&at| old[at] != new[at]).map(|at| [at % cells[0], at / cells[0]]);
    Some([0, 1].map(|axis| {
        let margin = REACH as usize + 1;
        let (low, high) =
            differences().fold((usize::MAX, 0), |(low, high), at| (low.min(at[axis]), high.max(at[axis])));
        let crosses_the_seam = low < margin || high + margin >= cells[axis];
        if crosses_the_seam { 0..cells[axis] } else { low - margin..high + margin + 1 }
    }))
}

struct Land<'a> {
    extent: Extent,
    ground: &'a [Ground],
    /// The share of each cell's surroundings that is like itself, or NaN until it is needed.
    inland: Vec<f32>,
}

/// The ground at one point.
struct Spot {
    ground: Ground,
    /// Its share of the pull there. Near a half, the point is on a shore.
    share: f32,
    inland: f32,
}

impl Land<'_> {
    fn cell(&self, x: i32, y: i32) -> usize {
        self.extent.index(self.extent.wrap(x, y))
    }

    fn inland(&mut self, x: i32, y: i32) -> f32 {
        let own = self.cell(x, y);
        if self.inland[own].is_nan() {
            let around = (-REACH..=REACH).flat_map(|east| (-REACH..=REACH).map(move |north| (east, north)));
            let alike = around
                .filter(|(east, north)| self.ground[self.cell(x + east, y + north)] == self.ground[own]);
            self.inland[own] = alike.count() as f32 / ((2 * REACH + 1) * (2 * REACH + 1)) as f32;
        }
        self.inland[own]
    }

    /// The ground that pulls most among the four nearest cells. At the centre of a cell that is
    /// always the cell's own, so rounding the shores misplaces nothing.
    fn at(&mut self, point: [f32; 2]) -> Spot {
        let [columns, rows] = point.map(|along| {
            let (after, past) = ((along + 0.5) as i32, along + 0.5 - (along + 0.5) as i32 as f32);
            [(after - 1, 1.0 - past), (after, past)]
        });
        let corners = [(0, 0), (0, 1), (1, 0), (1, 1)].map(|(column, row)| {
            let ((x, across), (y, up)) = (columns[column], rows[row]);
            (self.ground[self.cell(x, y)], across * up, self.inland(x, y))
        });
        let (mut pulls, mut inland) = ([0.0; 4], 0.0);
        for (ground, weight, alike) in corners {
            // A cell that juts out pulls less, which wears the steps off a shore.
            pulls[ground as usize % 4] += weight * alike.max(0.4).powi(2);
            inland += weight * alike;
        }
        let pull = |ground: &Ground| pulls[*ground as usize % 4];
        let ground =
            corners.map(|it| it.0).into_iter().max_by(|a, b| pull(a).total_cmp(&pull(b))).unwrap_or_default();
        Spot { ground, share: pull(&ground) / pulls.iter().sum::<f32>(), inland }
    }
}

/// A rim, then bands of depth, with ripples, sand or bubbles.
fn paint(Spot { ground, share, inland }: Spot, palette: Palette, x: u32, y: u32) -> Rgba {
    if ground == Ground::Plain {
        // A few dark flecks give the smooth water something crisp to lie under.
        return [0, 0, 0, if grain(x / 2, y / 2).is_multiple_of(13) { palette.by_theme(44, 14) } else { 0 }];
    }
    let [rim, shallow, deep] = colours(ground, palette);
    let dither = [[0.0, 0.5], [0.75, 0.25]][x as usize % 2][y as usize % 2];
    let colour = blend(shallow, deep, ((inland - 0.55) * 7.0 + dither * 0.5) as u8 as f32 / 3.0);
    match ground {
        _ if share < 0.66 => rim,
        Ground::Wet if grain(x / 4, y).is_multiple_of(70) => blend(colour, rim, 0.3),
        Ground::Dry if grain(x, y).is_multiple_of(16) => blend(colour, rim, 0.4),
        Ground::Bad if grain(x / 2, y / 2).is_multiple_of(7) => blend(colour, [255; 4], 0.25),
        _ => colour,
    }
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

    fn terrain(world: &Simulation) -> Option<Picture> {
        Terrain::default().update(world, Palette::default()).map(|patch| patch.picture)
    }

    #[test]
    fn wet_cells_are_blue_dry_cells_yellow_and_bad_cells_red_with_north_at_the_top() {
        let world = world(30, 20, 0.3);
        let picture = terrain(&world).unwrap();
        assert_eq!(picture.size(), [240, 160]);
        for (cell, &ground) in world.extent().cells().zip(world.ground()) {
            let (x, y) = (usize::from(cell.x) * 8 + 4, (19 - usize::from(cell.y)) * 8 + 4);
            let seen = match picture.pixels()[y * 240 + x] {
                [.., ..100] => Ground::Plain,
                [red, _, blue, _] if blue > red => Ground::Wet,
                [red, green, ..] if green > red / 3 * 2 => Ground::Dry,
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

    #[test]
    fn a_changed_cell_redraws_only_its_surroundings_and_as_the_whole_picture_has_them() {
        let (world, mut kept) = (world(40, 30, 0.3), Terrain::default());
        let whole = kept.update(&world, Palette::default()).unwrap().picture;
        assert!(kept.update(&world, Palette::default()).is_none());
        let cell = &mut kept.ground[10 * 40 + 20];
        *cell = if *cell == Ground::Wet { Ground::Dry } else { Ground::Wet };
        let Patch { corner, picture } = kept.update(&world, Palette::default()).unwrap();
        assert_eq!((corner, picture.size()), (Some([128, 120]), [72, 72]));
        assert_eq!(picture, Picture::from_fn(72, 72, |x, y| whole.pixels()[(120 + y) * 320 + 128 + x]));
    }
}
