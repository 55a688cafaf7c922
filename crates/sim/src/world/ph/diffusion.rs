//! The kernel of diffusion.
//!
//! It runs over the field as one long line, with no walls and no edges, which keeps branches out
//! of its loops. What that gets wrong is mended afterwards, exactly, as flows are integers.

use super::Ph;
use crate::wide::widely;

/// Cells in a pass, few enough for their flows to stay in the fastest cache.
const BLOCK: usize = 1536;

/// Scratch space.
#[derive(Default)]
pub(super) struct Flows {
    /// From the next cell, into the cell before a block and then each cell of it.
    east: Vec<i32>,
    /// From the cell a row on, into the row's worth of cells before a block and then each cell of it.
    north: Vec<i32>,
    /// From the southmost row into the northmost.
    seam: Vec<i32>,
    /// What the first cell of each is to take from the second, besides what the line gives it.
    mends: Vec<(u32, u32, i32)>,
}

/// What `here` takes from `there`: `rate` times their difference, rounded toward zero. Swapping the
/// two negates it exactly.
#[inline(always)]
fn flow(here: Ph, there: Ph, rate: f32) -> i32 {
    // Adding 1.5 × 2^23 leaves the nearest integer in the low bits. Unlike a cast, it vectorises.
    const SHIFT: f32 = 12_582_912.0;
    let exact = there.0.wrapping_sub(here.0) as f32 * rate;
    let shifted = exact - 0.5_f32.copysign(exact) + SHIFT;
    shifted.to_bits().wrapping_sub(SHIFT.to_bits()) as i32
}

/// Fills as much of `flows` as `there` reaches, and says how much that is.
#[inline(always)]
fn flows_into(here: &[Ph], there: &[Ph], rate: f32, flows: &mut [i32]) -> usize {
    for ((flowed, &here), &there) in flows.iter_mut().zip(here).zip(there) {
        *flowed = flow(here, there, rate);
    }
    there.len().min(flows.len())
}

impl Flows {
    /// Diffuses rows of `width` once, but not across `fences`. Says whether anything may have moved.
    pub(super) fn diffuse(&mut self, cells: &mut [Ph], width: usize, fences: &[[u32; 2]], rate: f32) -> bool {
        widely(
            #[inline(always)]
            || self.diffuse_with_any_vectors(cells, width, fences, rate),
        )
    }

    #[inline(always)]
    pub(super) fn diffuse_with_any_vectors(
        &mut self,
        cells: &mut [Ph],
        width: usize,
        fences: &[[u32; 2]],
        rate: f32,
    ) -> bool {
        let between =
            |a: usize, b: usize, sign: i32| (a as u32, b as u32, sign * flow(cells[a], cells[b], rate));
        self.mends.clear();
        self.mends.extend(fences.iter().map(|&[a, b]| between(a as usize, b as usize, -1)));
        for start in (0..cells.len()).step_by(width) {
            // The end of a row joins its own start, and not the next row's.
            self.mends.push(between(start + width - 1, start, 1));
            if start > 0 {
                self.mends.push(between(start - 1, start, -1));
            }
        }
        let mut moved = self.along_the_line(cells, width, rate);
        for &(a, b, flowed) in &self.mends {
            cells[a as usize].0 += flowed;
            cells[b as usize].0 -= flowed;
            moved |= flowed;
        }
        moved != 0
    }

    /// Works in place: all flows of a block are known before it changes. Gives 0 if all were.
    #[inline(always)]
    fn along_the_line(&mut self, cells: &mut [Ph], width: usize, rate: f32) -> i32 {
        let (Self { east, north, seam, .. }, block, area) = (self, BLOCK.max(width), cells.len());
        east.resize(1 + block, 0);
        north.resize(width + block, 0);
        seam.resize(width, 0);
        flows_into(&cells[area - width..], &cells[..width], rate, seam);
        north[..width].copy_from_slice(seam);
        east[0] = 0;

        let mut moved = 0;
        for start in (0..area).step_by(block) {
            let (length, rest) = (block.min(area - start), &mut cells[start..]);
            let (east, north) = (&mut east[..=length], &mut north[..width + length]);
            let known = flows_into(rest, &rest[1..], rate, &mut east[1..]);
            east[1 + known..].fill(0);
            let known = flows_into(rest, rest.get(width..).unwrap_or_default(), rate, &mut north[width..]);
            if known < length {
                let first = start + known + width - area;
                north[width + known..].copy_from_slice(&seam[first..][..length - known]);
            }
            let (sideways, upward) = (east[1..].iter().zip(&*east), north[width..].iter().zip(&*north));
            for ((ph, (east, west)), (north, south)) in rest.iter_mut().zip(sideways).zip(upward) {
                ph.0 = ph.0.wrapping_add(east.wrapping_sub(*west).wrapping_add(*north).wrapping_sub(*south));
                moved |= east | north;
            }
            east[0] = east[length];
            north.copy_within(length.., 0);
        }
        moved
    }
}
