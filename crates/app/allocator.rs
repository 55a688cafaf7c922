//! Keeps the allocator from using up a limit on address space.

/// glibc reserves 64 MiB of it for each thread. Under `ulimit -v` that would take the room which a
/// world was found to have, so there all threads share one heap. Call it before any is started.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[expect(unsafe_code, reason = "no safe interface tunes the allocator")]
pub fn heed_the_limit() {
    if rustix::process::getrlimit(rustix::process::Resource::As).current.is_some() {
        // SAFETY: it sets one number of the allocator, which no other thread is using.
        unsafe { libc::mallopt(libc::M_ARENA_MAX, 1) };
    }
}

#[cfg(not(all(target_os = "linux", target_env = "gnu")))]
pub fn heed_the_limit() {}
