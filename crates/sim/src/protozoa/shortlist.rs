//! Picks rows out of a batch without a branch.

/// The Protozoa that go through a stage together: few enough to stay in the fastest cache.
pub(super) const BATCH: usize = 128;

pub(super) struct Shortlist {
    rows: [u8; 2 * BATCH],
    count: u8,
}

impl Default for Shortlist {
    fn default() -> Self {
        Self { rows: [0; 2 * BATCH], count: 0 }
    }
}

impl Shortlist {
    /// Each row of a batch may be added once.
    #[inline(always)]
    pub(super) fn add_if(&mut self, wanted: bool, row: usize) {
        self.rows[usize::from(self.count)] = row as u8;
        self.count += u8::from(wanted);
    }

    #[inline(always)]
    pub(super) fn rows(&self) -> impl Iterator<Item = usize> {
        self.rows[..self.count.into()].iter().map(|&row| row.into())
    }
}
