//! Decides when `gol run --checkpoint` pauses to save a checkpoint, and how far it runs at a time.
//!
//! The HashLife backend jumps over many generations at once, and has no newer generation to save
//! until a jump has ended. So a long run is cut into *segments*. A segment starts short, and grows
//! until it takes a noticeable part of the time between checkpoints.

use std::time::{Duration, Instant};

use gol::{BigUint, Control};

/// The length of the first segment. It need only be small, since a segment that is too short soon
/// grows.
const FIRST_SEGMENT_GENERATIONS: u32 = 64;

/// Segments grow while more than this many would fit between two checkpoints. Short segments slow
/// HashLife down, and long ones lose more work when a checkpoint cuts them off.
const MAX_SEGMENTS_PER_INTERVAL: u32 = 8;

/// Segments shrink while fewer than this many would fit between two checkpoints.
const MIN_SEGMENTS_PER_INTERVAL: u32 = 2;

/// Very long segments grow faster: by a factor of 4 once the length has 64 bits, by 8 at 128 bits,
/// and so on. Plain doubling would take thousands of segments to reach a length such as 2^4000.
const BITS_PER_EXTRA_DOUBLING: u64 = 64;

/// When the next checkpoint is due, and how long the next segment is.
pub(super) struct CheckpointSchedule {
    /// The time between checkpoints that the user asked for.
    requested_interval: Duration,
    /// The actual time between checkpoints. It is longer than `requested_interval` if saving is
    /// slow, or if the run needs more time to reach a new generation.
    current_interval: Duration,
    /// When the next checkpoint is due.
    deadline: Instant,
    last_saved_generation: BigUint,
    segment_length: BigUint,
}

impl CheckpointSchedule {
    /// A schedule for a run that is at generation `start`.
    pub(super) fn new(interval: Duration, start: BigUint) -> Self {
        Self {
            requested_interval: interval,
            current_interval: interval,
            deadline: Instant::now() + interval,
            last_saved_generation: start,
            segment_length: BigUint::from(FIRST_SEGMENT_GENERATIONS),
        }
    }

    pub(super) fn is_checkpoint_due(&self) -> bool {
        Instant::now() >= self.deadline
    }

    /// Returns `control`, changed so that it also cancels the work when a checkpoint is due.
    pub(super) fn cancel_when_due(&self, control: Control) -> Control {
        let deadline = self.deadline;
        control.with_stop_when(move || Instant::now() >= deadline)
    }

    /// The number of generations in the next segment.
    pub(super) fn segment_length(&self) -> &BigUint {
        &self.segment_length
    }

    /// Adjusts the length of segments, given how long the last one ran before it ended or was cut
    /// off.
    pub(super) fn record_segment_time(&mut self, time: Duration) {
        let min_time = self.requested_interval / MAX_SEGMENTS_PER_INTERVAL;
        let max_time = self.requested_interval / MIN_SEGMENTS_PER_INTERVAL;
        if time < min_time {
            let doublings = 1 + self.segment_length.bits() / BITS_PER_EXTRA_DOUBLING;
            self.segment_length <<= doublings;
        } else if time > max_time && self.segment_length > BigUint::from(1u32) {
            self.segment_length /= 2u32;
        }
    }

    /// Calls `save` if `generation` is later than the last one that was saved, and sets the time of
    /// the next checkpoint.
    pub(super) fn save_if_newer(&mut self, generation: BigUint, save: impl FnOnce()) {
        if generation > self.last_saved_generation {
            let started = Instant::now();
            save();
            self.last_saved_generation = generation;
            // Run for at least as long as the saving took, so that saving cannot take most of the
            // time.
            self.current_interval = self.requested_interval.max(started.elapsed());
        } else {
            // The run made no progress in the last interval, so it gets a longer one.
            self.current_interval *= 2;
        }
        self.deadline = Instant::now() + self.current_interval;
    }
}
