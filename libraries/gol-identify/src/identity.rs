//! The answers that `identify` can give: periodic, dies, settles or unknown.

use std::collections::BTreeMap;

use gol::BigUint;

use crate::{Growth, Measures, Motion, Trend};

/// What a pattern is. Generations count from the pattern's own.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Identity {
    /// It comes back as it is: a still life, an oscillator or a spaceship.
    #[non_exhaustive]
    Periodic {
        /// Its period and displacement.
        motion: Motion,
        /// Catagolue's name for it. One that is too large to encode starts with `ov_`. It is empty
        /// under a rule of more than two states or of a longer range.
        apgcode: String,
        /// How many there are of each object in it, as when a pattern [settles](Self::Settles).
        objects: BTreeMap<String, u64>,
        /// Its populations, heat, symmetry and so on, unless they would take too much work.
        measures: Option<Box<Measures>>,
    },
    /// No cell is left.
    #[non_exhaustive]
    Dies {
        /// The first empty generation.
        lifespan: u64,
        /// Its greatest population, unless that would take too much work to find.
        peak: Option<Peak>,
    },
    /// It becomes objects that repeat for ever.
    #[non_exhaustive]
    Settles {
        /// The first generation from which every object's cells are periodic.
        lifespan: u64,
        /// The population at that generation.
        population: BigUint,
        /// How many there are of each object, by apgcode. It is empty under a rule that has no
        /// apgcodes, and if they would take too much work to separate.
        objects: BTreeMap<String, u64>,
        /// How the whole pattern then comes back, if it does so within 2^63 generations.
        motion: Option<Motion>,
        /// Its greatest population up to its lifespan, unless that would take too much work to
        /// find.
        peak: Option<Peak>,
    },
    /// None of those could be shown. A gun, a puffer or a breeder is this, with its `growth`.
    #[non_exhaustive]
    Unknown {
        /// How far it was run.
        generations: u64,
        /// The population then.
        population: BigUint,
        /// What the population was doing.
        trend: Trend,
        /// How it grows, if that is regular.
        growth: Option<Growth>,
    },
}

/// The most cells that a pattern has on its way to settling or dying.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Peak {
    /// How many.
    pub population: BigUint,
    /// The first generation that has them.
    pub generation: u64,
}
