//! Draws into a picture, with no GPU.

use tidepool_sim::Simulation;

use crate::{
    Canvas, Capsule, Detail, Feature, Picture, Rgba, Stamp, Style, Terrain, blend, draw, overlay,
    palette::faded, specks, water,
};

/// The whole of `world` in the default style, about `side` pixels along its longer side.
pub fn render(world: &Simulation, side: usize) -> Picture {
    View::whole(world, side).render(world, Style::default())
}

/// A part of a world, at some scale.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct View {
    /// In cells.
    centre: [f32; 2],
    /// In pixels.
    size: [usize; 2],
    pixels_per_cell: f32,
    /// Pixels to a logical pixel.
    pub sharpness: f32,
}

impl View {
    /// `size` pixels around the place `centre`.
    pub fn new(centre: [f32; 2], size: [usize; 2], pixels_per_cell: f32) -> Self {
        Self { centre, size, pixels_per_cell, sharpness: 1.0 }
    }

    /// About `side` pixels along its longer side.
    pub fn whole(world: &Simulation, side: usize) -> Self {
        let cells = [world.extent().width, world.extent().height].map(f32::from);
        let fit = side as f32 / cells[0].max(cells[1]);
        // Whole pixels to a cell keep the pixel art even.
        let scale = if fit >= 1.0 { fit.floor() } else { fit };
        Self::new(cells.map(|cells| cells / 2.0), cells.map(|cells| ((cells * scale) as usize).max(1)), scale)
    }

    pub fn size(&self) -> [usize; 2] {
        self.size
    }

    /// A world that wraps repeats to fill it.
    pub fn render(&self, world: &Simulation, style: Style) -> Picture {
        let ([width, height], scale) = (self.size, self.pixels_per_cell);
        let origin =
            [width as f32 / 2.0 - self.centre[0] * scale, height as f32 / 2.0 + self.centre[1] * scale];
        let period = [world.extent().width, world.extent().height].map(|cells| f32::from(cells) * scale);
        let (wraps, detail) = (!world.settings().world.bounded, Detail::at(scale / self.sharpness));
        let water = water(world, style, detail, Picture::MAX_SIDE);
        let terrain = style.shows(Feature::Gack).then(|| Terrain::default().update(world, style.palette));
        let specks = (detail == Detail::Map).then(|| specks(world, style, Picture::MAX_SIDE));
        let sheets: Vec<Picture> = terrain
            .flatten()
            .map(|patch| patch.picture)
            .into_iter()
            .chain(overlay(world, style, Picture::MAX_SIDE))
            .chain(specks)
            .collect();
        let mut picture = Picture::from_fn(width, height, |x, y| {
            let share =
                [(x as f32 + 0.5 - origin[0]) / period[0], (y as f32 + 0.5 - origin[1]) / period[1] + 1.0];
            if !wraps && !share.iter().all(|share| (0.0..1.0).contains(share)) {
                return style.palette.water();
            }
            let share = share.map(|share| share - share.floor());
            sheets
                .iter()
                .fold(blended_at(&water, share, wraps), |below, sheet| over(nearest_at(sheet, share), below))
        });
        let (period, sharpness) = (wraps.then_some(period), self.sharpness);
        draw(
            world,
            style,
            1.0,
            &mut Raster { period, sharpness, ..Raster::new(&mut picture, origin, scale) },
        );
        picture
    }
}

fn nearest_at(picture: &Picture, share: [f32; 2]) -> Rgba {
    let size = picture.size();
    let [x, y] = [0, 1].map(|axis| ((share[axis] * size[axis] as f32) as usize).min(size[axis] - 1));
    picture.pixels()[y * size[0] + x]
}

/// Between the four nearest pixels, across the edges too if it `wraps`, so that its seam is smooth.
fn blended_at(picture: &Picture, share: [f32; 2], wraps: bool) -> Rgba {
    let size = picture.size();
    let [(xs, across), (ys, down)] = [0, 1].map(|axis| {
        let (side, at) = (size[axis], share[axis] * size[axis] as f32 + 0.5);
        let inside = |next: usize| if wraps { (next + side - 1) % side } else { next.clamp(1, side) - 1 };
        ([at as usize, at as usize + 1].map(inside), at.fract())
    });
    let [upper, lower] = ys.map(|y| {
        let [left, right] = xs.map(|x| picture.pixels()[y * size[0] + x]);
        blend(left, right, across)
    });
    blend(upper, lower, down)
}

fn over(ink: Rgba, below: Rgba) -> Rgba {
    blend(below, [ink[0], ink[1], ink[2], below[3]], f32::from(ink[3]) / 255.0)
}

/// Stamps onto a picture.
pub(crate) struct Raster<'a> {
    picture: &'a mut Picture,
    /// Where the world's origin is, in pixels from the top left.
    origin: [f32; 2],
    scale: f32,
    sharpness: f32,
    /// The pixels after which the world repeats, if it does.
    period: Option<[f32; 2]>,
}

impl<'a> Raster<'a> {
    pub(crate) fn new(picture: &'a mut Picture, origin: [f32; 2], scale: f32) -> Self {
        Self { picture, origin, scale, sharpness: 1.0, period: None }
    }

    fn to_pixels(&self, [x, y]: [f32; 2]) -> [f32; 2] {
        [self.origin[0] + x * self.scale, self.origin[1] - y * self.scale]
    }

    /// Each place at which something within `reach` of `centre` shows, all in pixels.
    fn sights(&self, centre: [f32; 2], reach: f32) -> impl Iterator<Item = [f32; 2]> + use<> {
        let (limits, period) = (self.picture.size(), self.period);
        let [xs, ys] = [0, 1].map(|axis| {
            let step = period.map_or(f32::INFINITY, |period| period[axis].max(1.0));
            let first =
                if step.is_finite() { (centre[axis] + reach).rem_euclid(step) - reach } else { centre[axis] };
            std::iter::successors(Some(first), move |at| Some(at + step))
                .take_while(move |&at| (-reach..limits[axis] as f32 + reach).contains(&at))
        });
        xs.flat_map(move |x| ys.clone().map(move |y| [x, y]))
    }

    fn stamp_at(&mut self, stamp: Stamp, centre: [f32; 2], size: f32) {
        let ([width, height], side) = (self.picture.size(), stamp.sprite.side());
        // A sprite that is shrunk is averaged, and any other keeps its crisp pixels.
        let samples: &[f32] = if size < side.max(6) as f32 { &[1.0 / 6.0, 0.5, 5.0 / 6.0] } else { &[0.5] };
        let shade_at = |x: f32, y: f32| {
            let (east, north) = ((x - centre[0]) / size, (centre[1] - y) / size);
            let right = east * stamp.forward[1] - north * stamp.forward[0];
            let ahead = east * stamp.forward[0] + north * stamp.forward[1];
            let [column, row] =
                [0.5 + right, 0.5 - ahead].map(|share| ((share * side as f32) as usize).min(side - 1));
            if right.abs() < 0.5 && ahead.abs() < 0.5 { stamp.sprite.pixel(column, row) } else { [0; 4] }
        };
        let span = |at: f32, limit: usize| {
            (at - 0.71 * size) as usize..((at + 0.71 * size + 1.0) as usize).min(limit)
        };
        for (x, y) in span(centre[1], height).flat_map(|y| span(centre[0], width).map(move |x| (x, y))) {
            let (mut light, mut cover) = (0, 0);
            for (across, down) in
                samples.iter().flat_map(|across| samples.iter().map(move |down| (across, down)))
            {
                let [grey, .., alpha] = shade_at(x as f32 + across, y as f32 + down).map(u32::from);
                (light, cover) = (light + grey * alpha, cover + alpha);
            }
            if let Some(grey) = light.checked_div(cover) {
                let shade = [grey, grey, grey, cover / (samples.len() * samples.len()) as u32];
                let pixel = &mut self.picture.pixels_mut()[y * width + x];
                *pixel = over(
                    [0, 1, 2, 3].map(|at| (shade[at] * u32::from(stamp.colour[at]) / 255) as u8),
                    *pixel,
                );
            }
        }
    }
}

impl Canvas for Raster<'_> {
    fn pixels_per_cell(&self) -> f32 {
        self.scale / self.sharpness
    }

    fn shows(&self, centre: [f32; 2], radius: f32) -> bool {
        self.sights(self.to_pixels(centre), radius * self.scale).next().is_some()
    }

    fn stamp(&mut self, stamp: Stamp) {
        let size = (stamp.size * self.scale).max(1.0);
        self.sights(self.to_pixels(stamp.centre), size).for_each(|at| self.stamp_at(stamp, at, size));
    }

    fn capsule(&mut self, Capsule { ends, radii, colour }: Capsule) {
        let capsule =
            Capsule::new(ends.map(|end| self.to_pixels(end)), radii.map(|it| it * self.scale), colour);
        let ([width, height], (centre, reach)) = (self.picture.size(), capsule.bounds());
        for at in self.sights(centre, reach + 1.0) {
            let span =
                |at: f32, limit: usize| (at - reach - 0.5) as usize..((at + reach + 1.5) as usize).min(limit);
            for (x, y) in span(at[1], height).flat_map(|y| span(at[0], width).map(move |x| (x, y))) {
                let point = [x as f32 + 0.5 - at[0] + centre[0], y as f32 + 0.5 - at[1] + centre[1]];
                let cover = (0.5 - capsule.distance(point)).min(1.0);
                if cover > 0.0 {
                    let pixel = &mut self.picture.pixels_mut()[y * width + x];
                    *pixel = over(faded(colour, (f32::from(colour[3]) * cover) as u8), *pixel);
                }
            }
        }
    }
}

#[cfg(test)]
mod tests;
