//! When work is split between threads. It never changes a result.

use std::sync::{Arc, Barrier, Mutex};

use bevy::{
    ecs::query::{IterQueryData, QueryFilter, QueryItem},
    prelude::*,
    tasks::{ComputeTaskPool, TaskPoolBuilder, block_on},
};

/// Below this many organisms, waking another thread costs more than it saves.
const WORTH_SPLITTING: u64 = 4096;
/// The same for handing one job to a thread, which is done once in a cycle and not waited for at once.
const WORTH_HANDING_OVER: u64 = 1024;

/// Sizes the process's compute pool, which decides for large populations. Only the first call
/// counts, and it must come before Bevy makes its own pool. With no pool, worlds decide serially.
pub fn set_threads(threads: usize) {
    ComputeTaskPool::get_or_init(|| {
        // No thread may still be starting when the check of a world's memory briefly takes all of it.
        let ours = Arc::new(Barrier::new(threads + 1));
        let theirs = ours.clone();
        let builder = TaskPoolBuilder::new().num_threads(threads).thread_name("decide".into());
        // The first wait of any thread starts one more, for input and output.
        block_on(async {});
        let pool = builder.on_thread_spawn(move || _ = theirs.wait()).build();
        ours.wait();
        pool
    });
}

/// Whether this world may use the compute pool.
#[derive(Resource, Clone, Copy)]
pub(crate) struct Parallel(pub(crate) bool);

impl Parallel {
    pub(crate) fn pool(self, organisms: u64) -> Option<&'static ComputeTaskPool> {
        ComputeTaskPool::try_get()
            .filter(|pool| self.0 && organisms >= WORTH_SPLITTING && pool.thread_num() > 1)
    }

    /// Does two jobs with these `loads`, side by side if neither is small. Each is told whether it may split further.
    pub(crate) fn join(self, loads: [u64; 2], here: impl FnOnce(Self), there: impl FnOnce(Self) + Send) {
        let Some(pool) = self.pool(u64::MAX).filter(|_| loads[0].min(loads[1]) >= WORTH_HANDING_OVER) else {
            here(self);
            return there(self);
        };
        // With no thread to spare, a job that splits mostly takes the core from the other.
        let further = Self(pool.thread_num() > 2 || loads[0].max(loads[1]) >= 4 * WORTH_SPLITTING);
        pool.scope(|scope| {
            scope.spawn(async move { there(further) });
            here(further);
        });
    }

    /// Visits `rows`, which take an eighth of the usual time each, in batches of `batch`, each with the place of its first.
    pub(crate) fn for_each_batch<T: Send>(
        self,
        rows: &mut [T],
        batch: usize,
        visit: impl Fn(usize, &mut [T]) + Sync,
    ) {
        const BATCHES_A_SHARE: usize = 16;
        let (pool, share) = (self.pool(rows.len() as u64 / 8), batch * BATCHES_A_SHARE);
        // Shares are taken as threads come free, so one that wakes late holds nobody up.
        let shares = Mutex::new(rows.chunks_mut(share).enumerate());
        let next = || shares.lock().ok()?.next();
        let work = || {
            while let Some((number, rows)) = next() {
                let firsts = (number * share..).step_by(batch);
                firsts.zip(rows.chunks_mut(batch)).for_each(|(first, rows)| visit(first, rows));
            }
        };
        let Some(pool) = pool else { return work() };
        pool.scope(|scope| {
            (1..pool.thread_num()).for_each(|_| scope.spawn(async { work() }));
            work();
        });
    }

    /// Visits each of about `count` organisms, in no particular order.
    pub(crate) fn for_each<D: IterQueryData, F: QueryFilter>(
        self,
        organisms: &mut Query<D, F>,
        count: u64,
        visit: impl Fn(QueryItem<D>) + Send + Sync + Clone,
    ) {
        if self.pool(count).is_some() {
            organisms.par_iter_mut().for_each(visit);
        } else {
            organisms.iter_mut().for_each(visit);
        }
    }
}
