//! The checks of a grid. The list in the parent module says what each one requires.

mod equality;
mod far;
mod known;
mod participation;
mod provided;
mod rules;
mod seams;
mod topology;

pub(super) use self::equality::value_semantics;
pub(super) use self::far::far_coordinates;
pub(super) use self::known::known_patterns;
pub(super) use self::participation::{calls_to_rules, participating_cells};
pub(super) use self::provided::{provided_methods, setting_cells};
pub(super) use self::rules::{four_rules, other_rules, queries};
pub(super) use self::seams::orientations_and_seams;
pub(super) use self::topology::topologies;
