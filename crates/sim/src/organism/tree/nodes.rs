//! The nodes of a tree, with the first few kept at hand.
//!
//! Following a pointer to its tree took half of an organism's time to decide. Most trees are
//! small, and most ways through a large one end near its root.

use std::{ops::Deref, sync::Arc};

const AT_HAND: usize = 7;

/// A list that is never empty. Clones share what does not fit in it.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Nodes<N> {
    /// Padded with the last node.
    head: [N; AT_HAND],
    count: u16,
    all: Option<Arc<[N]>>,
}

impl<N: Copy> Nodes<N> {
    pub(super) fn new(nodes: &[N]) -> Self {
        Self {
            head: std::array::from_fn(|at| nodes[at.min(nodes.len() - 1)]),
            count: nodes.len() as u16,
            all: (nodes.len() > AT_HAND).then(|| nodes.into()),
        }
    }

    #[inline]
    pub(super) fn at(&self, at: u16) -> N {
        self.head.get(usize::from(at)).copied().unwrap_or_else(|| self[usize::from(at)])
    }

    pub(super) fn count(&self) -> u16 {
        self.count
    }
}

impl<N> Deref for Nodes<N> {
    type Target = [N];

    fn deref(&self) -> &[N] {
        self.all.as_deref().unwrap_or_else(|| &self.head[..self.count.into()])
    }
}
