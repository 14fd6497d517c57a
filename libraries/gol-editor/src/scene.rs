//! What the player shows, and how fast it plays.

use std::time::Duration;

use gol::{BigUint, Bounds};

use crate::edited::EditedPattern;

const FRAME_TIME: Duration = Duration::from_millis(33);

/// One generation, as the player reports it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Scene {
    /// With the rule, the grid and the generation.
    pub cells: EditedPattern,
    /// How many cells there are.
    pub population: BigUint,
    /// The rectangle around them.
    pub bounds: Option<Bounds>,
    /// What runs them.
    pub backend: String,
}

/// From 0 up, a frame is 2^`speed` generations. Below that it is one, and frames come more slowly.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Speed(pub i32);

impl Speed {
    /// How many generations a frame is.
    pub fn generations(self) -> BigUint {
        BigUint::from(1u32) << self.0.max(0)
    }

    /// The time from one frame to the next.
    pub fn frame_time(self) -> Duration {
        FRAME_TIME * (1 << (-self.0).max(0))
    }
}
