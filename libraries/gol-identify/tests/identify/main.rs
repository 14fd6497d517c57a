//! Tests of `identify`, mostly against the published figures of well-known patterns.

mod apgcodes;
mod growth;
mod helpers;
mod identities;
mod measures;
mod torus;
