//! Tests of the conformance suite itself: correct backends pass it, and each backend with a planted
//! mistake fails it with a useful report.

mod assertion;
mod engines;
mod learners;
mod reports;
mod wrong_backends;
mod wrong_engines;
mod wrong_states;
