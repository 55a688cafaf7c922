//! Writes pictures as a GIF that loops.

use std::{
    collections::BTreeMap,
    io::{self, Write},
};

use gif::{DisposalMethod, Encoder, Frame, Repeat};
use tidepool_art::{Picture, Rgba};

/// The index that lets the frame before show through.
const CLEAR: u8 = 0;

pub struct Gif<'a> {
    encoder: Encoder<&'a mut dyn Write>,
    size: [u16; 2],
    last: Option<Picture>,
}

impl<'a> Gif<'a> {
    pub fn new(out: &'a mut dyn Write, size: [usize; 2]) -> io::Result<Self> {
        let size = size.map(|pixels| pixels as u16);
        let mut encoder = Encoder::new(out, size[0], size[1], &[]).map_err(io::Error::other)?;
        encoder.set_repeat(Repeat::Infinite).map_err(io::Error::other)?;
        Ok(Self { encoder, size, last: None })
    }

    /// A whole picture in many shades, shown for `delay` hundredths of a second.
    pub fn add(&mut self, mut picture: Picture, delay: u16) -> io::Result<()> {
        let frame =
            Frame::from_rgba_speed(self.size[0], self.size[1], picture.pixels_mut().as_flattened_mut(), 20);
        self.last = None;
        self.encoder.write_frame(&Frame { delay, ..frame }).map_err(io::Error::other)
    }

    /// Only what has changed, which is far smaller for a picture of flat colours that mostly keeps still.
    pub fn add_changes(&mut self, picture: Picture, delay: u16) -> io::Result<()> {
        let frame = changes(self.last.as_ref(), &picture);
        self.last = Some(picture);
        self.encoder.write_frame(&Frame { delay, ..frame }).map_err(io::Error::other)
    }

    pub fn finish(self) -> io::Result<()> {
        self.encoder.into_inner().map(drop).map_err(io::Error::other)
    }
}

fn changes(last: Option<&Picture>, picture: &Picture) -> Frame<'static> {
    let ([width, height], pixels) = (picture.size(), picture.pixels());
    let changed = Vec::from_iter(
        (0..pixels.len()).filter(|&at| last.is_none_or(|last| last.pixels()[at] != pixels[at])),
    );
    let mut counts: BTreeMap<Rgba, u32> = BTreeMap::new();
    changed.iter().for_each(|&at| *counts.entry(pixels[at]).or_default() += 1);
    // Like colours share an entry, which is the commonest of them, so that flat ground stays exact.
    let bin = |colour: Rgba, bits: u8| colour.map(|channel| channel >> bits);
    let bins = |bits: u8| {
        let mut bins: BTreeMap<Rgba, (u32, Rgba)> = BTreeMap::new();
        for (&colour, &count) in &counts {
            let best = bins.entry(bin(colour, bits)).or_default();
            *best = (count, colour).max(*best);
        }
        (bits, Vec::from_iter(bins))
    };
    let (bits, bins) = (4..8).map(bins).find(|(_, bins)| bins.len() < 256).unwrap_or_default();
    let mut buffer = vec![CLEAR; pixels.len()];
    for at in changed {
        buffer[at] = 1 + bins.partition_point(|it| it.0 < bin(pixels[at], bits)) as u8;
    }
    let colours = bins.iter().flat_map(|&(_, (_, [red, green, blue, _]))| [red, green, blue]);
    Frame {
        width: width as u16,
        height: height as u16,
        buffer: buffer.into(),
        palette: Some([0; 3].into_iter().chain(colours).collect()),
        transparent: Some(CLEAR),
        dispose: DisposalMethod::Keep,
        ..Frame::default()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_frame_holds_only_what_changed_and_keeps_its_commonest_colour_exact() {
        let ground = [10, 24, 38, 255];
        let shades =
            Picture::from_fn(
                64,
                64,
                |x, y| if y < 32 { [4 * x as u8, 8 * y as u8, 38, 255] } else { ground },
            );
        let colour = |frame: &Frame, at: usize| {
            frame.palette.as_ref().unwrap()[3 * usize::from(frame.buffer[at])..][..3].to_vec()
        };
        let first = changes(None, &shades);
        assert!(!first.buffer.contains(&CLEAR) && colour(&first, 4_000) == ground[..3]);
        let second = changes(Some(&shades), &Picture::filled(64, 64, ground));
        assert!(
            second.buffer[2_048..].iter().all(|&index| index == CLEAR) && colour(&second, 0) == ground[..3]
        );
    }
}
