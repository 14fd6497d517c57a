//! The answers that `identify` can give: periodic, dies, settles or unknown.
//!
//! An *object* is a periodic pattern that cannot be split into independent parts, such as a block
//! or a glider. Its *apgcode* is its standard code in Catagolue, the online census of Life objects.
//! The crate's documentation defines the [other terms](crate#terms).

use std::collections::BTreeMap;

use gol::BigUint;

use crate::{Growth, Measures, Motion, Trend};

/// The number of copies of each object, by apgcode.
pub(crate) type ObjectCounts = BTreeMap<String, u64>;

/// What a pattern is. In every field, generation 0 is the pattern as it was given.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Identity {
    /// The pattern returns to its first shape: it is a still life, an oscillator or a spaceship.
    #[non_exhaustive]
    Periodic {
        /// The pattern's period, and how far it moves in a period.
        motion: Motion,
        /// The apgcode of the whole pattern. It starts with `ov_` if the pattern is too large to
        /// encode. It is empty if the rule has no apgcodes, which is true of a rule with more than
        /// two states or a neighbourhood larger than 3x3.
        apgcode: String,
        /// The number of copies of each object, by apgcode. The map is empty if the rule has no
        /// apgcodes, or if separating the objects would take too much work.
        objects: BTreeMap<String, u64>,
        /// Statistics such as population and symmetry, or `None` if they would take too much work.
        measures: Option<Box<Measures>>,
    },
    /// The pattern ends with no alive cell.
    #[non_exhaustive]
    Dies {
        /// The first empty generation.
        lifespan: u64,
        /// The greatest population, or `None` if finding it would take too much work.
        peak: Option<Peak>,
    },
    /// The pattern becomes objects that repeat for ever.
    #[non_exhaustive]
    Settles {
        /// The first generation from which every object's cells are periodic.
        lifespan: u64,
        /// The population at generation `lifespan`.
        population: BigUint,
        /// The number of copies of each object, by apgcode. The map is empty if the rule has no
        /// apgcodes, or if separating the objects would take too much work.
        objects: BTreeMap<String, u64>,
        /// The motion of the settled pattern as a whole, if it has a period below 2^63.
        motion: Option<Motion>,
        /// The greatest population up to generation `lifespan`, or `None` if finding it would take
        /// too much work.
        peak: Option<Peak>,
    },
    /// The pattern could not be shown to repeat, die or settle. This includes patterns that grow
    /// for ever, such as guns, which `growth` describes.
    #[non_exhaustive]
    Unknown {
        /// The number of generations for which the pattern was run.
        generations: u64,
        /// The population at the end of the run.
        population: BigUint,
        /// How the population was changing.
        trend: Trend,
        /// How the pattern grows, if its growth is regular.
        growth: Option<Growth>,
    },
}

/// The greatest population that a pattern reaches on its way to settling or dying.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Peak {
    /// The number of alive cells at the peak.
    pub population: BigUint,
    /// The first generation that has this population.
    pub generation: u64,
}
