//! Writes pictures as a GIF that loops. A frame holds only what has visibly changed.

use std::io::{self, Write};

use gif::{DisposalMethod, Encoder, Frame, Repeat};
use rustc_hash::FxHashMap;

use crate::{Picture, Rgba};

/// The index that lets the frame before show through.
const CLEAR: u8 = 0;
/// A pixel is written again once a channel is further than this from what it was last written for.
const TOLERANCE: u8 = 5;

pub struct Gif<W: Write> {
    encoder: Encoder<W>,
    /// What each pixel was last written for.
    written: Option<Picture>,
}

impl<W: Write> Gif<W> {
    pub fn new(out: W, size: [usize; 2]) -> io::Result<Self> {
        let mut encoder = Encoder::new(out, size[0] as u16, size[1] as u16, &[]).map_err(io::Error::other)?;
        encoder.set_repeat(Repeat::Infinite).map_err(io::Error::other)?;
        Ok(Self { encoder, written: None })
    }

    /// It is shown for `delay` hundredths of a second.
    pub fn add(&mut self, picture: &Picture, delay: u16) -> io::Result<()> {
        let frame = changes(&mut self.written, picture);
        self.encoder.write_frame(&Frame { delay, ..frame }).map_err(io::Error::other)
    }

    pub fn finish(self) -> io::Result<W> {
        self.encoder.into_inner().map_err(io::Error::other)
    }
}

/// Colours that are all but the same.
struct Bin {
    first: Rgba,
    pixels: u32,
    index: u8,
}

fn changes(written: &mut Option<Picture>, picture: &Picture) -> Frame<'static> {
    let ([width, height], is_first) = (picture.size(), written.is_none());
    let (mut bins, mut known) = (Vec::<Bin>::new(), FxHashMap::default());
    let mut bin_of = |(old, &new): (&mut Rgba, &Rgba)| {
        if !is_first && (0..3).all(|at| old[at].abs_diff(new[at]) <= TOLERANCE) {
            return None;
        }
        *old = new;
        let at = *known.entry(u32::from_le_bytes(new) & 0x00fc_fcfc).or_insert(bins.len());
        bins.extend((at == bins.len()).then_some(Bin { first: new, pixels: 0, index: CLEAR }));
        bins[at].pixels += 1;
        Some(at as u32)
    };
    let written = written.get_or_insert_with(|| picture.clone()).pixels_mut();
    let binned = Vec::from_iter(written.iter_mut().zip(picture.pixels()).map(&mut bin_of));
    let palette = median_cut(&mut bins);
    Frame {
        width: width as u16,
        height: height as u16,
        buffer: binned.into_iter().map(|at| at.map_or(CLEAR, |at| bins[at as usize].index)).collect(),
        palette: Some(palette),
        transparent: Some(CLEAR),
        dispose: DisposalMethod::Keep,
        ..Frame::default()
    }
}

/// Gives each bin an index, and then the palette. The `gif` crate's own way takes 50 ms for a frame, and
/// moves flat colours from one frame to the next.
fn median_cut(bins: &mut [Bin]) -> Vec<u8> {
    // How much it needs splitting, and along which channel.
    let need = |group: &[&mut Bin]| {
        let weight = group.iter().map(|it| f64::from(it.pixels)).sum::<f64>().powf(0.35);
        let spread = |at: usize| {
            let (low, high) = group
                .iter()
                .fold((u8::MAX, 0), |(low, high), it| (low.min(it.first[at]), high.max(it.first[at])));
            high.saturating_sub(low)
        };
        (0..3).map(|at| ((f64::from(spread(at)) * weight) as u32, at)).max().unwrap_or_default()
    };
    let mut all = Vec::from_iter(bins);
    let mut groups = vec![(need(&all), &mut all[..])];
    while let Some(at) = (0..groups.len())
        .max_by_key(|&at| groups[at].0)
        .filter(|&at| groups.len() < 255 && groups[at].0.0 > 0)
    {
        let ((_, channel), group) = groups.swap_remove(at);
        group.select_nth_unstable_by_key(group.len() / 2, |it| it.first[channel]);
        let halves: [&mut [&mut Bin]; 2] = group.split_at_mut(group.len() / 2).into();
        groups.extend(halves.map(|half| (need(half), half)));
    }
    let mut palette = vec![0; 3];
    for (index, (_, group)) in (1..=u8::MAX).zip(groups) {
        // The commonest stands for the rest, so that flat ground stays exact.
        palette.extend(group.iter().max_by_key(|it| it.pixels).iter().flat_map(|it| &it.first[..3]));
        group.iter_mut().for_each(|it| it.index = index);
    }
    palette
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_frame_holds_only_what_changed_and_keeps_its_commonest_colour_exact_and_the_rest_close() {
        let (ground, mut written) = ([10, 24, 138, 255], None);
        let shades =
            Picture::from_fn(
                64,
                64,
                |x, y| if y < 32 { [4 * x as u8, 8 * y as u8, 38, 255] } else { ground },
            );
        let colour = |frame: &Frame, at: usize| {
            frame.palette.as_ref().unwrap()[3 * usize::from(frame.buffer[at])..][..3].to_vec()
        };
        let first = changes(&mut written, &shades);
        assert!(!first.buffer.contains(&CLEAR) && colour(&first, 4_000) == ground[..3]);
        let is_close =
            |at: usize| colour(&first, at).iter().zip(shades.pixels()[at]).all(|(a, b)| a.abs_diff(b) <= 32);
        assert!((0..2_048).filter(|&at| is_close(at)).count() > 2_030);
        let second = changes(&mut written, &Picture::filled(64, 64, ground));
        assert!(
            second.buffer[2_048..].iter().all(|&index| index == CLEAR) && colour(&second, 0) == ground[..3]
        );
    }

    #[test]
    fn a_slow_drift_is_written_once_it_adds_up() {
        let mut written = None;
        let shows = |level: u8| changes(&mut written, &Picture::filled(1, 1, [level; 4])).buffer[0] != CLEAR;
        assert_eq!([0, 3, 5, 7, 9].map(shows), [true, false, false, true, false]);
    }
}
