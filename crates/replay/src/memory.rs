//! Recordings held in memory, for a page with no files and for timelines that have none.

use std::{
    io::{self, Cursor, Read, Seek, SeekFrom, Write},
    sync::{
        Arc, Mutex, MutexGuard, PoisonError,
        atomic::{AtomicU64, Ordering},
    },
};

/// What all of one player's recordings in memory may take together.
pub const MEMORY_BUDGET: u64 = 128 << 20;

pub(crate) fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Counts the bytes in the files that it has made, for as long as they exist.
#[derive(Clone, Default)]
pub(crate) struct Memory(Arc<AtomicU64>);

impl Memory {
    /// An empty file, and its budget. Only one file grows at a time, and it leaves half of what is
    /// free to those that come after it.
    pub(crate) fn file(&self) -> (MemoryFile, u64) {
        let contents = Contents { bytes: Vec::new(), memory: self.clone() };
        let free = MEMORY_BUDGET.saturating_sub(self.0.load(Ordering::Relaxed));
        (MemoryFile { contents: Arc::new(Mutex::new(contents)), position: 0 }, free / 2)
    }
}

struct Contents {
    bytes: Vec<u8>,
    memory: Memory,
}

impl Drop for Contents {
    fn drop(&mut self) {
        self.memory.0.fetch_sub(self.bytes.len() as u64, Ordering::Relaxed);
    }
}

/// Writes append. Each clone reads from a place of its own.
#[derive(Clone)]
pub(crate) struct MemoryFile {
    contents: Arc<Mutex<Contents>>,
    position: u64,
}

impl MemoryFile {
    fn with_cursor<R>(&mut self, work: impl FnOnce(&mut Cursor<&[u8]>) -> R) -> R {
        let contents = lock(&self.contents);
        let mut cursor = Cursor::new(contents.bytes.as_slice());
        cursor.set_position(self.position);
        let result = work(&mut cursor);
        self.position = cursor.position();
        result
    }
}

impl Write for MemoryFile {
    fn write(&mut self, new: &[u8]) -> io::Result<usize> {
        let Contents { bytes, memory } = &mut *lock(&self.contents);
        if bytes.capacity() - bytes.len() < new.len() {
            // Doubling would hold up to twice the budget.
            bytes.try_reserve_exact(new.len() + bytes.len() / 8)?;
        }
        bytes.extend_from_slice(new);
        memory.0.fetch_add(new.len() as u64, Ordering::Relaxed);
        Ok(new.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Read for MemoryFile {
    fn read(&mut self, into: &mut [u8]) -> io::Result<usize> {
        self.with_cursor(|cursor| cursor.read(into))
    }
}

impl Seek for MemoryFile {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.with_cursor(|cursor| cursor.seek(to))
    }
}
