//! Pixels in memory.

use std::io::{self, Write};

use crate::Rgba;

/// An image, row by row from the top.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Picture {
    width: usize,
    pixels: Vec<Rgba>,
}

impl Picture {
    /// The largest texture that every GPU and browser takes.
    pub const MAX_SIDE: usize = 2048;

    /// `pixel` is given x, and y from the top.
    pub fn from_fn(width: usize, height: usize, mut pixel: impl FnMut(usize, usize) -> Rgba) -> Self {
        let mut pixels = Vec::with_capacity(width * height);
        for y in 0..height {
            pixels.extend((0..width).map(|x| pixel(x, y)));
        }
        Self { width, pixels }
    }

    pub fn filled(width: usize, height: usize, colour: Rgba) -> Self {
        Self { width, pixels: vec![colour; width * height] }
    }

    /// Width and height.
    pub fn size(&self) -> [usize; 2] {
        [self.width, self.pixels.len() / self.width.max(1)]
    }

    pub fn pixels(&self) -> &[Rgba] {
        &self.pixels
    }

    pub fn pixels_mut(&mut self) -> &mut [Rgba] {
        &mut self.pixels
    }

    /// Each pixel is the mean of four.
    pub(crate) fn halved(&self) -> Self {
        let [width, height] = self.size();
        Self::from_fn(width / 2, height / 2, |x, y| {
            let four = [0, 1, width, width + 1].map(|step| self.pixels[2 * (y * width + x) + step]);
            std::array::from_fn(|at| (four.iter().map(|it| u16::from(it[at])).sum::<u16>() / 4) as u8)
        })
    }

    pub fn write_png(&self, out: impl Write) -> io::Result<()> {
        let [width, height] = self.size();
        let mut encoder = png::Encoder::new(out, width as u32, height as u32);
        encoder.set_color(png::ColorType::Rgba);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(self.pixels.as_flattened())?;
        Ok(writer.finish()?)
    }
}
