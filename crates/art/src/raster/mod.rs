//! Draws into a picture, with no GPU.

use tidepool_sim::Simulation;

use crate::{
    Backdrop, Canvas, Capsule, Detail, Feature, Picture, Rgba, Style, blend, draw, gack_colours,
    palette::faded, terrain::paint,
};

/// The whole of `world` in the default style, about `side` pixels along its longer side.
pub fn render(world: &Simulation, side: usize) -> Picture {
    let palette = crate::Palette::default().suited_to(world.settings());
    View::whole(world, side).render(world, Style { palette, ..Style::default() })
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
        // Whole pixels to a cell keep a crowd from beating against them.
        let scale = if fit >= 1.0 { fit.floor() } else { fit };
        Self::new(cells.map(|cells| cells / 2.0), cells.map(|cells| ((cells * scale) as usize).max(1)), scale)
    }

    pub fn look_at(&mut self, centre: [f32; 2]) {
        self.centre = centre;
    }

    pub fn size(&self) -> [usize; 2] {
        self.size
    }

    /// A world that wraps repeats to fill it.
    pub fn render(&self, world: &Simulation, style: Style) -> Picture {
        self.film(world, style, &mut Backdrop::default())
    }

    /// The same for one of many frames of a world, which share a `backdrop`.
    pub fn film(&self, world: &Simulation, style: Style, backdrop: &mut Backdrop) -> Picture {
        let ([width, height], scale) = (self.size, self.pixels_per_cell);
        let origin =
            [width as f32 / 2.0 - self.centre[0] * scale, height as f32 / 2.0 + self.centre[1] * scale];
        let period = [world.extent().width, world.extent().height].map(|cells| f32::from(cells) * scale);
        let wraps = !world.settings().world.bounded;
        backdrop.update(world, style, Detail::at(scale / self.sharpness));
        let Backdrop { water, gack, overlay, specks, .. } = &*backdrop;
        let mut picture = Picture::filled(width, height, style.palette.water());
        let (Some(water), colours) = (water, gack_colours(style.palette)) else { return picture };
        let [columns, rows] = [0, 1].map(|axis| {
            let share = |at: usize| (at as f32 + 0.5 - origin[axis]) / period[axis] + axis as f32;
            Vec::from_iter((0..self.size[axis]).map(|at| Between::at(share(at), water.size()[axis], wraps)))
        });
        let gack = gack.as_ref().filter(|_| style.shows(Feature::Gack));
        for (line, row) in picture.pixels_mut().chunks_mut(width).zip(rows) {
            let Some(row) = row else { continue };
            let [water, gack, overlay] =
                [Some(water), gack, overlay.as_ref()].map(|sheet| sheet.map(|it| row.line_of(it)));
            for (pixel, column) in line.iter_mut().zip(&columns) {
                let Some(column) = column else { continue };
                *pixel = water.as_ref().map_or(*pixel, |it| column.of(it));
                *pixel = gack.as_ref().map_or(*pixel, |it| paint(column.of(it), &colours, *pixel));
                *pixel = overlay.as_ref().map_or(*pixel, |it| over(column.of(it), *pixel));
                *pixel = specks.as_ref().map_or(*pixel, |it| {
                    over(it.pixels()[row.nearest() * it.size()[0] + column.nearest()], *pixel)
                });
            }
        }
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

/// Two neighbouring columns or rows of a sheet, and the share of the way from one to the other.
#[derive(Clone, Copy)]
struct Between([usize; 2], f32);

impl Between {
    /// At a `share` of a `side`, and across its ends if it `wraps`, so that a seam is smooth.
    fn at(share: f32, side: usize, wraps: bool) -> Option<Self> {
        let at = (share - share.floor()) * side as f32 + 0.5;
        let inside = |next: usize| if wraps { (next + side - 1) % side } else { next.clamp(1, side) - 1 };
        (wraps || (0.0..1.0).contains(&share))
            .then(|| Self([at as usize, at as usize + 1].map(inside), at.fract()))
    }

    fn nearest(self) -> usize {
        self.0[usize::from(self.1 >= 0.5)]
    }

    fn of(self, line: &[Rgba]) -> Rgba {
        blend(line[self.0[0]], line[self.0[1]], self.1)
    }

    fn line_of(self, sheet: &Picture) -> Vec<Rgba> {
        let [upper, lower] = self.0.map(|y| &sheet.pixels()[y * sheet.size()[0]..][..sheet.size()[0]]);
        upper.iter().zip(lower).map(|(&upper, &lower)| blend(upper, lower, self.1)).collect()
    }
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
            // A remainder is slow, and most are in the first lap.
            let is_first = step.is_infinite() || (0.0..step).contains(&(centre[axis] + reach));
            let first = if is_first { centre[axis] } else { (centre[axis] + reach).rem_euclid(step) - reach };
            std::iter::successors(Some(first), move |at| Some(at + step))
                .take_while(move |&at| (-reach..limits[axis] as f32 + reach).contains(&at))
        });
        xs.flat_map(move |x| ys.clone().map(move |y| [x, y]))
    }
}

impl Canvas for Raster<'_> {
    fn pixels_per_cell(&self) -> f32 {
        self.scale / self.sharpness
    }

    fn shows(&self, centre: [f32; 2], radius: f32) -> bool {
        self.sights(self.to_pixels(centre), radius * self.scale).next().is_some()
    }

    fn capsule(&mut self, Capsule { ends, radii, colour }: Capsule) {
        let capsule =
            Capsule::new(ends.map(|end| self.to_pixels(end)), radii.map(|it| it * self.scale), colour);
        let ([width, height], (centre, reach)) = (self.picture.size(), capsule.bounds());
        for at in self.sights(centre, reach + 1.0) {
            let span = |axis: usize, limit: usize| {
                let reach =
                    (capsule.ends[0][axis] - centre[axis]).abs() + capsule.radii[0].max(capsule.radii[1]);
                (at[axis] - reach) as usize..((at[axis] + reach + 1.0) as usize).min(limit)
            };
            let (columns, distance) = (span(0, width), capsule.distances());
            for y in span(1, height) {
                let line = self.picture.pixels_mut()[y * width..][..width].get_mut(columns.clone());
                for (x, pixel) in (columns.start as u32..).zip(line.unwrap_or_default()) {
                    let point = [x as f32 + 0.5 - at[0] + centre[0], y as f32 + 0.5 - at[1] + centre[1]];
                    let cover = (0.5 - distance(point)).min(1.0);
                    if cover > 0.0 {
                        *pixel = over(faded(colour, (f32::from(colour[3]) * cover) as u8), *pixel);
                    }
                }
            }
        }
    }
}

#[cfg(test)]
mod tests;
