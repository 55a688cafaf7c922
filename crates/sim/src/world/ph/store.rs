//! The field as bytes, which are most of a sparse world's snapshot.
//!
//! Each cell is stored as its difference from the one before, zigzagged, which is small where the
//! field is smooth. Each run of 32 cells has a byte that says how many bytes its largest difference
//! needs, and then the lowest byte of each difference, the next byte of each, and so on.

use super::Ph;
use crate::{
    check::{Checked, ensure},
    wide::widely,
};

const RUN: usize = 32;

pub(super) fn save(cells: &[Ph]) -> Vec<u8> {
    let (mut bytes, mut levels) = (Vec::with_capacity(cells.len()), [0_i32; RUN + 1]);
    widely(
        #[inline(always)]
        || {
            for run in cells.chunks(RUN) {
                levels[0] = levels[RUN];
                // A short last run goes on at the level where it ends.
                levels[1..].fill(run[run.len() - 1].0);
                levels[1..].iter_mut().zip(run).for_each(|(level, ph)| *level = ph.0);
                let mut steps = [0_u32; RUN];
                for (bits, (level, before)) in steps.iter_mut().zip(levels[1..].iter().zip(&levels)) {
                    let step = level.wrapping_sub(*before);
                    *bits = ((step << 1) ^ (step >> 31)) as u32;
                }
                let planes = (32 - steps.iter().fold(0, |all, bits| all | bits).leading_zeros()).div_ceil(8);
                bytes.push(planes as u8);
                for plane in 0..planes {
                    bytes.extend(steps.iter().map(|bits| (bits >> (8 * plane)) as u8));
                }
            }
        },
    );
    bytes
}

pub(super) fn restore(cells: &mut [Ph], mut bytes: &[u8]) -> Checked {
    let mut level: i32 = 0;
    for run in cells.chunks_mut(RUN) {
        let planes = bytes.split_off_first().filter(|&&planes| planes <= 4);
        let planes = planes.and_then(|&planes| bytes.split_off(..RUN * usize::from(planes)));
        let mut steps = [0_u32; RUN];
        for (plane, of_each) in planes.ok_or("it has too few cells for the world")?.chunks(RUN).enumerate() {
            steps.iter_mut().zip(of_each).for_each(|(bits, &byte)| *bits |= u32::from(byte) << (8 * plane));
        }
        for (ph, bits) in run.iter_mut().zip(steps) {
            level = level.wrapping_add((bits >> 1) as i32 ^ -((bits & 1) as i32));
            *ph = Ph(level);
        }
    }
    ensure!(bytes.is_empty(), "it has more cells than the world");
    Ok(())
}
