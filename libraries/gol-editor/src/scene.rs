//! What is shown in each frame of the animation, and how fast the frames come.

use std::time::Duration;

use gol::{BigUint, Bounds, Rule, RuleString, Topology};

use crate::edited_pattern::EditedPattern;

/// The time between frames at speed 0 and above, which gives about 30 frames a second. Higher
/// speeds run more generations in a frame, and do not draw more often.
const MIN_FRAME_TIME: Duration = Duration::from_millis(33);

/// One generation, as the [`Player`](crate::Player) sends it to be shown.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Scene {
    /// The cells, with their rule, grid and generation number.
    pub cells: EditedPattern,
    /// The number of cells that are not in state 0.
    pub population: BigUint,
    /// The smallest rectangle around the cells, or `None` if there are no cells.
    pub bounds: Option<Bounds>,
    /// The name of the backend that runs the pattern.
    pub backend: String,
}

impl Scene {
    /// The number of the generation that is shown.
    pub fn generation(&self) -> &BigUint {
        self.cells.generation()
    }

    /// The rule that the cells follow.
    pub fn rule(&self) -> &Rule {
        self.cells.base.rule()
    }

    /// The shape and size of the grid.
    pub fn topology(&self) -> Topology {
        self.cells.base.topology()
    }

    /// The rule together with the grid, as in `B3/S23:T64,64`.
    pub fn rule_string(&self) -> RuleString {
        self.cells.base.rule_string()
    }
}

/// How fast the pattern plays. Adding 1 doubles the speed.
///
/// | Speed | Generations in a frame | Time between frames |
/// |-------|------------------------|---------------------|
/// | -2    | 1                      | 132 ms              |
/// | -1    | 1                      | 66 ms               |
/// | 0     | 1                      | 33 ms               |
/// | 1     | 2                      | 33 ms               |
/// | 2     | 4                      | 33 ms               |
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Speed(pub i32);

impl Speed {
    /// The number of generations from one frame to the next.
    pub fn generations(self) -> BigUint {
        let doublings = self.0.max(0);
        BigUint::from(1u32) << doublings
    }

    /// The time from one frame to the next.
    pub fn frame_time(self) -> Duration {
        let doublings = (-self.0).max(0);
        MIN_FRAME_TIME * (1 << doublings)
    }
}
