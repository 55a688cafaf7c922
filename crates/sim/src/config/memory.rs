//! Refuses a world that will not fit in memory, since running out would abort the program.
//!
//! The sizes are measured peaks, of building a world, stepping it and taking a snapshot, with every
//! table just doubled. `no_limit_on_memory_aborts_the_opening_of_a_world` holds them to that.

use crate::{
    Kind, Settings, Snapshot,
    settings::edits::{Brush, Edit},
};

const CELL_BYTES: u64 = 48;
/// More for each cell, while patches of Gack are laid out.
const GACK_BYTES: u64 = 56;
/// A plant, an item of food or a wall.
const LIFELESS_BYTES: u64 = 380;
/// By kind.
const ORGANISM_BYTES: [u64; Kind::ALL.len()] = [2_000, 2_800, 12_000];
/// For each byte that they take in a snapshot.
const LIFELESS_GROWTH: u64 = 42;
const ORGANISM_GROWTH: u64 = 18;

impl Settings {
    /// Says why `worlds` new worlds of these settings cannot be had at once, if they cannot.
    pub fn check_memory(&self, worlds: usize) -> Result<(), String> {
        self.check_room(self.memory_needed(), worlds)
    }

    /// The bytes that a new world takes, with the most organisms that are placed in any later cycle.
    pub fn memory_needed(&self) -> u64 {
        let (cells, open) = (self.world.extent().area() as u64, u64::from(self.world.open_cells()));
        let plants = (self.stuff.coverage * open as f64) as u64;
        let lifeless = cells - open + u64::from(self.food.initial) + plants;
        let scheduled = self.schedule.interventions().interventions().chunk_by(|a, b| a.cycle == b.cycle);
        let latecomers = scheduled.map(|due| due.iter().map(|it| placed_bytes(&it.edit)).sum::<u64>()).max();
        let random =
            self.random_founders().map(|(species, count)| count * ORGANISM_BYTES[species.kind() as usize]);
        let founders: u64 = random.chain(self.schedule.founders().iter().map(placed_bytes)).sum();
        self.map_bytes() + LIFELESS_BYTES * lifeless + founders + latecomers.unwrap_or(0)
    }

    /// The same for the world of `snapshot`, which may have grown since its run began.
    pub fn check_memory_for(&self, snapshot: &Snapshot, worlds: usize) -> Result<(), String> {
        let bytes = |name: &str| snapshot.section(name).map_or(0, |body| body.len() as u64);
        let lifeless: u64 = ["walls", "stuff", "food"].into_iter().map(bytes).sum();
        let organisms: u64 = Kind::ALL.iter().map(|kind| bytes(kind.key())).sum();
        self.check_room(self.map_bytes() + LIFELESS_GROWTH * lifeless + ORGANISM_GROWTH * organisms, worlds)
    }

    fn map_bytes(&self) -> u64 {
        let gack = &self.gack;
        let has_gack = gack.wet_coverage + gack.dry_coverage + gack.bad_coverage > 0.0;
        self.world.extent().area() as u64 * (CELL_BYTES + if has_gack { GACK_BYTES } else { 0 })
    }

    fn check_room(&self, each: u64, worlds: usize) -> Result<(), String> {
        let bytes = each.saturating_mul(worlds as u64);
        if can_be_had(bytes) {
            return Ok(());
        }
        let times = if worlds > 1 { format!(", {worlds} at a time,") } else { String::new() };
        Err(format!(
            "a world of `world.width` {} by `world.height` {} and all that is in it{times} needs about {} MiB of \
             memory, which is over this system's limit",
            self.world.width,
            self.world.height,
            bytes.div_ceil(1 << 20)
        ))
    }
}

fn placed_bytes(edit: &Edit) -> u64 {
    let Edit::Paint { brush: Brush::Place { founder, count }, .. } = edit else { return 0 };
    u64::from(*count) * ORGANISM_BYTES[founder.kind() as usize]
}

/// Memory that is never written costs nothing. A page could not give it back, and has limits of its own.
fn can_be_had(bytes: u64) -> bool {
    let mut room = Vec::<u8>::new();
    let had = cfg!(target_family = "wasm")
        || room.try_reserve_exact(bytes.try_into().unwrap_or(usize::MAX)).is_ok();
    std::hint::black_box(room);
    had
}
