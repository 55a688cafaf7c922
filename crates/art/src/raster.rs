//! Draws into a picture, with no GPU.

use tidepool_sim::Simulation;

use crate::{Canvas, Picture, Rgba, Stamp, draw, terrain, water};

/// The whole of `world`, about `side` pixels along its longer side.
pub fn render(world: &Simulation, side: usize) -> Picture {
    let cells = [world.extent().width, world.extent().height].map(f32::from);
    let fit = side as f32 / cells[0].max(cells[1]);
    // Whole pixels to a cell keep the pixel art even.
    let scale = if fit >= 1.0 { fit.floor() } else { fit };
    let [width, height] = cells.map(|cells| ((cells * scale) as usize).max(1));
    let (water, terrain) = (water(world), terrain(world));
    let mut picture = Picture::from_fn(width, height, |x, y| {
        let share = [(x as f32 + 0.5) / width as f32, (y as f32 + 0.5) / height as f32];
        terrain
            .iter()
            .fold(blended_at(&water, share), |below, terrain| over(nearest_at(terrain, share), below))
    });
    draw(world, 1.0, &mut Raster { picture: &mut picture, origin: [0.0, height as f32], scale });
    picture
}

fn nearest_at(picture: &Picture, share: [f32; 2]) -> Rgba {
    let size = picture.size();
    let [x, y] = [0, 1].map(|axis| ((share[axis] * size[axis] as f32) as usize).min(size[axis] - 1));
    picture.pixels()[y * size[0] + x]
}

/// Between the four nearest pixels, across the edges too, so that the seam of a world is smooth.
fn blended_at(picture: &Picture, share: [f32; 2]) -> Rgba {
    let size = picture.size();
    let [xs, ys] = [0, 1].map(|axis| {
        let at = (share[axis] + 1.0) * size[axis] as f32 - 0.5;
        [(at as usize % size[axis], 1.0 - at.fract()), ((at as usize + 1) % size[axis], at.fract())]
    });
    let mut sums = [0.5; 4];
    for ((x, across), (y, down)) in xs.into_iter().flat_map(|x| ys.map(|y| (x, y))) {
        for (sum, channel) in sums.iter_mut().zip(picture.pixels()[y * size[0] + x]) {
            *sum += f32::from(channel) * across * down;
        }
    }
    sums.map(|sum| sum as u8)
}

fn over(ink: Rgba, below: Rgba) -> Rgba {
    let alpha = u32::from(ink[3]);
    let mix = |at: usize| ((u32::from(ink[at]) * alpha + u32::from(below[at]) * (255 - alpha)) / 255) as u8;
    [mix(0), mix(1), mix(2), below[3]]
}

/// Stamps onto a picture, taking the nearest pixel of each sprite.
pub(crate) struct Raster<'a> {
    pub(crate) picture: &'a mut Picture,
    /// Where the world's origin is, in pixels from the top left.
    pub(crate) origin: [f32; 2],
    pub(crate) scale: f32,
}

impl Canvas for Raster<'_> {
    fn pixels_per_cell(&self) -> f32 {
        self.scale
    }

    fn shows(&self, _centre: [f32; 2], _radius: f32) -> bool {
        true
    }

    fn stamp(&mut self, stamp: Stamp) {
        // A little over a pixel at the least, so that it always covers the middle of one.
        let ([width, height], size) = (self.picture.size(), (stamp.size * self.scale).max(1.01));
        let centre =
            [self.origin[0] + stamp.centre[0] * self.scale, self.origin[1] - stamp.centre[1] * self.scale];
        let span = |at: f32, limit: usize| (at - size) as usize..((at + size) as usize + 1).min(limit);
        for (x, y) in span(centre[1], height).flat_map(|y| span(centre[0], width).map(move |x| (x, y))) {
            let (east, north) = ((x as f32 + 0.5 - centre[0]) / size, (centre[1] - y as f32 - 0.5) / size);
            let right = east * stamp.forward[1] - north * stamp.forward[0];
            let ahead = east * stamp.forward[0] + north * stamp.forward[1];
            if right.abs() < 0.5 && ahead.abs() < 0.5 {
                let side = stamp.sprite.side();
                let [column, row] =
                    [0.5 + right, 0.5 - ahead].map(|share| ((share * side as f32) as usize).min(side - 1));
                let shade = stamp.sprite.pixel(column, row);
                let ink =
                    [0, 1, 2, 3].map(|at| (u32::from(shade[at]) * u32::from(stamp.colour[at]) / 255) as u8);
                let pixel = &mut self.picture.pixels_mut()[y * width + x];
                *pixel = over(ink, *pixel);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use tidepool_sim::Settings;

    use super::*;
    use crate::{organism_colour, ph_colour};

    #[test]
    fn water_blends_across_the_seam_as_it_does_anywhere_else() {
        let stripes = Picture::from_fn(4, 1, |x, _| [[0, 200, 0, 200][x], 0, 0, 255]);
        assert_eq!(
            [0.0, 0.125, 0.5, 0.875, 1.0].map(|x| blended_at(&stripes, [x, 0.5])[0]),
            [100, 0, 100, 200, 100]
        );
    }

    #[test]
    fn an_organism_is_drawn_on_its_cell_with_north_at_the_top() {
        let mut settings = Settings::default();
        (settings.world.width, settings.world.height, settings.protozoa.founders) = (10, 6, 1);
        let world = Simulation::new(&settings, 1).unwrap();
        let (picture, only) = (render(&world, 25), world.specimens().next().unwrap());
        let at = (12.0 - only.centre[1] * 2.0) as usize * 20 + (only.centre[0] * 2.0) as usize;
        assert_eq!((picture.size(), picture.pixels()[at]), ([20, 12], organism_colour(only.genes.colour)));
        assert_eq!(picture.pixels().iter().filter(|&&pixel| pixel != ph_colour(0.5)).count(), 4);
    }
}
