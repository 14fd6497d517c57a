//! Rounds the interval between two samples of a run.
//!
//! A search for a repeat takes samples at ever longer intervals. Each interval is some minimum
//! times a power of two, so every period that divides the minimum also divides the interval.

use gol_core::BigUint;

/// Doubles `min` as often as is possible without passing `target`. With a `min` of 24, a target of
/// 100 gives 96, and any target below 48 gives 24.
pub(crate) fn doubled_up_to(min: u32, target: &BigUint) -> BigUint {
    // The number of doublings is log2(target / min), rounded down. That is one less than the
    // quotient's number of bits.
    let doublings = (target / min).bits().saturating_sub(1);
    BigUint::from(min) << doublings
}
