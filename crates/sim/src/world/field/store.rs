//! A field as bytes. Those of the pH are most of a sparse world's snapshot.
//!
//! Each cell is stored as its difference from the one before, zigzagged, which is small where the
//! field is smooth. Each run of 32 cells has a byte that says how many bytes its largest difference
//! needs, and then the lowest byte of each difference, the next byte of each, and so on.

use super::Level;
use crate::{
    check::{Checked, ensure},
    simd::vectorised,
};

const RUN: usize = 32;

pub(in crate::world) fn save<L: Level>(cells: &[L]) -> Vec<u8> {
    let mut bytes = Vec::with_capacity((cells.len() / RUN + 1) * (1 + 4 * RUN));
    vectorised(
        #[inline(always)]
        || {
            for start in (0..cells.len()).step_by(RUN) {
                let whole = start.checked_sub(1).and_then(|before| cells[before..].first_chunk());
                match whole {
                    Some(levels) => save_run(levels, &mut bytes),
                    // The first run starts from 0, and a short last one goes on at the level where it ends.
                    None => {
                        let level = |at: usize| {
                            at.checked_sub(1).map_or(L::of_raw(0), |at| cells[at.min(cells.len() - 1)])
                        };
                        save_run(&std::array::from_fn(|at| level(start + at)), &mut bytes);
                    }
                }
            }
        },
    );
    bytes
}

/// `levels` starts with the cell before the run.
#[inline(always)]
fn save_run<L: Level>(levels: &[L; RUN + 1], bytes: &mut Vec<u8>) {
    let (mut planes, mut all) = ([[0_u8; RUN]; 4], 0_u32);
    for at in 0..RUN {
        let step = levels[at + 1].raw().wrapping_sub(levels[at].raw());
        let bits = ((step << 1) ^ (step >> 31)) as u32;
        [planes[0][at], planes[1][at], planes[2][at], planes[3][at]] = bits.to_le_bytes();
        all |= bits;
    }
    let needed = (32 - all.leading_zeros()).div_ceil(8) as usize;
    bytes.push(needed as u8);
    bytes.extend_from_slice(planes.as_flattened());
    bytes.truncate(bytes.len() - (4 - needed) * RUN);
}

pub(in crate::world) fn restore<L: Level>(cells: &mut [L], mut bytes: &[u8]) -> Checked {
    let mut level: i32 = 0;
    for run in cells.chunks_mut(RUN) {
        let planes = bytes.split_off_first().filter(|&&planes| planes <= 4);
        let planes = planes.and_then(|&planes| bytes.split_off(..RUN * usize::from(planes)));
        let mut steps = [0_u32; RUN];
        for (plane, of_each) in planes.ok_or("it has too few cells for the world")?.chunks(RUN).enumerate() {
            steps.iter_mut().zip(of_each).for_each(|(bits, &byte)| *bits |= u32::from(byte) << (8 * plane));
        }
        for (cell, bits) in run.iter_mut().zip(steps) {
            level = level.wrapping_add((bits >> 1) as i32 ^ -((bits & 1) as i32));
            *cell = L::of_raw(level);
        }
    }
    ensure!(bytes.is_empty(), "it has more cells than the world");
    Ok(())
}
