//! Runs a loop with the widest vectors that this processor has.
//!
//! The same Rust is compiled twice, and wider vectors round no differently, so the bits are the
//! same on every path.

/// `work` must be `#[inline(always)]`, down to its loops, to be compiled for the wider vectors.
#[cfg(target_arch = "x86_64")]
#[expect(unsafe_code, reason = "no safe call chooses an instruction set at run time")]
pub(crate) fn widely<R>(work: impl FnOnce() -> R) -> R {
    #[target_feature(enable = "avx2,bmi2")]
    fn with_avx2<R>(work: impl FnOnce() -> R) -> R {
        work()
    }

    // SAFETY: the processor has just said that it has both.
    if is_x86_feature_detected!("avx2") && is_x86_feature_detected!("bmi2") {
        unsafe { with_avx2(work) }
    } else {
        work()
    }
}

/// A module that has these instructions does not load at all where they are lacking.
#[cfg(target_arch = "wasm32")]
#[target_feature(enable = "simd128")]
pub(crate) fn widely<R>(work: impl FnOnce() -> R) -> R {
    work()
}

#[cfg(not(any(target_arch = "x86_64", target_arch = "wasm32")))]
pub(crate) fn widely<R>(work: impl FnOnce() -> R) -> R {
    work()
}
