//! The suite passes what is right, and fails what is wrong.

mod assertion;
mod engines;
mod learners;
mod wrong_backends;
mod wrong_engines;
mod wrong_states;
