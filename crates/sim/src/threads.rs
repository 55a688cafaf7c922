//! When work is split between threads. It never changes a result.

use bevy::{
    ecs::query::{IterQueryData, QueryFilter, QueryItem},
    prelude::*,
    tasks::{ComputeTaskPool, TaskPoolBuilder},
};

/// Below this many organisms, waking another thread costs more than it saves.
const WORTH_SPLITTING: u64 = 4096;

/// Sizes the process's compute pool, which decides for large populations. Only the first call
/// counts, and it must come before Bevy makes its own pool. With no pool, worlds decide serially.
pub fn set_threads(threads: usize) {
    ComputeTaskPool::get_or_init(|| {
        TaskPoolBuilder::new().num_threads(threads).thread_name("decide".into()).build()
    });
}

/// Whether this world may use the compute pool.
#[derive(Resource, Clone, Copy)]
pub(crate) struct Parallel(pub(crate) bool);

impl Parallel {
    /// Visits each of about `count` organisms, in no particular order.
    pub(crate) fn for_each<D: IterQueryData, F: QueryFilter>(
        self,
        organisms: &mut Query<D, F>,
        count: u64,
        visit: impl Fn(QueryItem<D>) + Send + Sync + Clone,
    ) {
        if self.0 && count >= WORTH_SPLITTING && ComputeTaskPool::try_get().is_some() {
            organisms.par_iter_mut().for_each(visit);
        } else {
            organisms.iter_mut().for_each(visit);
        }
    }
}
