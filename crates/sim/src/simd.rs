//! Runs a loop with the widest vectors that this processor has.
//!
//! The same Rust is compiled for each width, and wider vectors round no differently, so the bits
//! are the same on every path. A test forces each width to show that, which `multiversion` has no way to do.

/// `work` must be `#[inline(always)]`, down to its loops, to be compiled for the wider vectors.
#[cfg(target_arch = "x86_64")]
#[expect(unsafe_code, reason = "no safe call chooses an instruction set at run time")]
pub(crate) fn vectorised<R>(work: impl FnOnce() -> R) -> R {
    /// Returns from `vectorised` if the processor has all of the features.
    macro_rules! offer {
        ($name:ident, $bits:literal, $($feature:tt),+) => {
            $(#[target_feature(enable = $feature)])+
            fn $name<R>(work: impl FnOnce() -> R) -> R {
                work()
            }

            if most_bits() >= $bits $(&& is_x86_feature_detected!($feature))+ {
                // SAFETY: the processor has just said that it has them.
                return unsafe { $name(work) };
            }
        };
    }

    // VBMI2 leaves out the first processors with AVX-512, which slow their clock to use it.
    offer!(with_avx512, 512, "avx512bw", "avx512dq", "avx512vl", "avx512vbmi2", "bmi2");
    offer!(with_avx2, 256, "avx2", "bmi2");
    work()
}

/// A module that has these instructions does not load at all where they are lacking.
#[cfg(target_arch = "wasm32")]
#[target_feature(enable = "simd128")]
pub(crate) fn vectorised<R>(work: impl FnOnce() -> R) -> R {
    work()
}

#[cfg(not(any(target_arch = "x86_64", target_arch = "wasm32")))]
pub(crate) fn vectorised<R>(work: impl FnOnce() -> R) -> R {
    work()
}

/// Starts to bring `value` into the cache, and does not wait for it.
#[cfg(target_arch = "x86_64")]
#[expect(unsafe_code, reason = "the standard library has no stable, safe call for it")]
#[inline(always)]
pub(crate) fn prefetch<T: Copy>(value: &T) {
    use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
    // SAFETY: every x86-64 processor has SSE.
    unsafe { _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(value).cast()) }
}

/// Reads that nothing depends on at least overlap.
#[cfg(not(target_arch = "x86_64"))]
#[inline(always)]
pub(crate) fn prefetch<T: Copy>(value: &T) {
    std::hint::black_box(*value);
}

/// Visits the place of each bit that is set, from the lowest.
#[inline(always)]
pub(crate) fn each_bit(mut bits: u64, mut visit: impl FnMut(i32)) {
    while bits != 0 {
        visit(bits.trailing_zeros() as i32);
        bits &= bits - 1;
    }
}

#[cfg(all(target_arch = "x86_64", not(test)))]
fn most_bits() -> u32 {
    u32::MAX
}

#[cfg(all(target_arch = "x86_64", test))]
fn most_bits() -> u32 {
    MOST_BITS.get()
}

#[cfg(test)]
thread_local! {
    static MOST_BITS: std::cell::Cell<u32> = const { std::cell::Cell::new(u32::MAX) };
}

/// What `work` gives on this thread with vectors of at most 128, 256 and 512 bits.
#[cfg(test)]
pub(crate) fn at_each_width<R>(mut work: impl FnMut() -> R) -> [R; 3] {
    [128, 256, 512].map(|bits| {
        MOST_BITS.set(bits);
        work()
    })
}

#[cfg(test)]
mod tests {
    use crate::{Settings, Simulation};

    #[test]
    fn a_world_is_the_same_with_vectors_of_any_width() {
        let mut settings = Settings::default();
        (settings.world.width, settings.world.height, settings.protozoa.founders) = (75, 41, 1_000);
        let [narrow, wider, widest] = super::at_each_width(|| {
            let mut world = Simulation::new(&settings, 5).unwrap();
            (0..200).for_each(|_| world.step());
            (world.hash(), world.measure())
        });
        assert!(narrow.1.births > 0 && narrow.1.population.protozoa > 0);
        assert_eq!([&wider, &widest], [&narrow; 2]);
    }
}
