//! The set of a [board](super)'s segments that are *awake*, which means that they may change in the
//! next step.
//!
//! A *segment* is 24x4 cells. Segments are stacked in vertical *strips*. A *window* is eight
//! consecutive segments of a strip, one in each SIMD *lane*. Advancing a window updates its six
//! *inner* segments.
//!
//! Each strip is divided into *zones* of 56 segments. The set has one `u64` for each zone of each
//! strip, with a bit for each segment. The eight spare bits stand for the first segments of the
//! next zone, so all of a window's bits fit in one word even if the window crosses into that zone.
//! A segment can therefore be awake in two words. It is then advanced twice, with the same result.
//!
//! A step has few windows, and their number keeps changing, so branches here would often be
//! mispredicted. That is why the code has `u64::from(flag)` in places where an `if` would be
//! plainer.

use std::mem;

use super::layout::{SEGMENTS_PER_ZONE, STRIP_COUNT, WindowPosition, ZONE_COUNT};
use super::touched::TouchedArea;
use crate::window::INNER_LANES;

/// Widens a set of lanes by one lane on each side: `0b00100` gives `0b01110`. If the index is the
/// lanes that changed, the entry is the lanes that those changes can affect.
const WITH_ADJACENT_LANES: [u8; 256] = {
    let mut table = [0; 256];
    let mut lanes = 0;
    while lanes < 256 {
        table[lanes] = ((lanes << 1) | lanes | (lanes >> 1)) as u8;
        lanes += 1;
    }
    table
};

/// Where the cells of a window changed. Each field has a bit for each lane of the window, and so
/// for each of its segments. Only the bits of the inner lanes may be set.
#[derive(Clone, Copy)]
pub(super) struct ChangedLanes {
    /// The lanes with a change in the four leftmost columns, which affects the strip to the west.
    pub(super) near_west_edge: u8,
    /// The lanes with any change.
    pub(super) anywhere: u8,
    /// The lanes with a change in the four rightmost columns, which affects the strip to the east.
    pub(super) near_east_edge: u8,
}

/// A set of segments, with two levels of summary so that its members are quick to find.
#[derive(Clone)]
pub(super) struct AwakeSegments {
    /// `segments[zone][strip + 1]` has a bit for each awake segment. A word of padding at each end
    /// lets every strip have two neighbours.
    segments: [[u64; STRIP_COUNT + 2]; ZONE_COUNT],
    /// For each zone, a bit for each strip that has an awake segment in that zone.
    strips: [u64; ZONE_COUNT],
    /// A bit for each zone that has an awake segment.
    zones: u32,
}

impl AwakeSegments {
    pub(super) const EMPTY: Self = Self {
        segments: [[0; STRIP_COUNT + 2]; ZONE_COUNT],
        strips: [0; ZONE_COUNT],
        zones: 0,
    };

    #[inline(always)]
    pub(super) fn is_empty(&self) -> bool {
        self.zones == 0
    }

    /// Wakes every segment that the changes in a window can affect in the next step.
    #[inline(always)]
    pub(super) fn wake(&mut self, window: WindowPosition, changed: ChangedLanes) {
        // `% STRIP_COUNT` and `% ZONE_COUNT` change nothing, but they remove the bounds checks.
        let strip = window.strip % STRIP_COUNT;
        let zone = (window.top_segment / SEGMENTS_PER_ZONE) % ZONE_COUNT;
        let offset_in_zone = window.top_segment % SEGMENTS_PER_ZONE;

        // `side` is 0 for the strip to the west, 1 for the window's own, and 2 for the east. The
        // window's own word is at index `strip + 1`, so each side's word is at `strip + side`.
        let changed_by_side = [
            changed.near_west_edge,
            changed.anywhere,
            changed.near_east_edge,
        ];
        let mut woken_sides = 0;
        for (side, lanes) in changed_by_side.into_iter().enumerate() {
            let woken = u64::from(WITH_ADJACENT_LANES[usize::from(lanes)]);
            self.segments[zone][strip + side] |= woken << offset_in_zone;
            woken_sides |= u64::from(woken != 0) << side;
        }
        // Unlike `segments`, `strips` has no padding, so the west strip's bit is `strip - 1`. That
        // cannot underflow, because no window is in strip 0: see `TouchedArea::has_room_for_step`.
        let west_strip = strip - 1;
        self.strips[zone] |= woken_sides << west_strip;
        self.zones |= u32::from(changed.anywhere != 0) << zone;
    }

    /// Yields windows whose inner segments cover all the awake segments. As it goes, the iterator
    /// removes those segments from the set, and adds them to `touched`.
    #[inline(always)]
    pub(super) fn drain_windows<'a>(
        &'a mut self,
        touched: &'a mut TouchedArea,
    ) -> DrainWindows<'a> {
        DrainWindows {
            awake: self,
            touched,
            zone: 0,
            remaining_strips: 0,
        }
    }
}

/// The iterator that [`AwakeSegments::drain_windows`] returns.
pub(super) struct DrainWindows<'a> {
    awake: &'a mut AwakeSegments,
    touched: &'a mut TouchedArea,
    /// The zone that is being drained.
    zone: usize,
    /// A bit for each strip that still has an awake segment in that zone.
    remaining_strips: u64,
}

impl Iterator for DrainWindows<'_> {
    type Item = WindowPosition;

    // Each `%` in here changes nothing, but removes a bounds check or an overflow check.
    #[inline(always)]
    fn next(&mut self) -> Option<WindowPosition> {
        if self.remaining_strips == 0 {
            // Move on to the remaining zone with the largest index. If no zone remains, the
            // iteration ends.
            self.zone = self.awake.zones.checked_ilog2()? as usize;
            self.awake.zones ^= 1 << self.zone;
            self.remaining_strips = mem::take(&mut self.awake.strips[self.zone % ZONE_COUNT]);
            self.touched.add_strips(self.remaining_strips);
        }
        let zone = self.zone % ZONE_COUNT;
        let strip = self.remaining_strips.trailing_zeros() as usize;
        let segments = &mut self.awake.segments[zone][strip + 1];
        self.touched.add_segments(zone, *segments);

        // The window covers the topmost awake segment and the five below it.
        let first_awake = segments.trailing_zeros() as usize % 64;
        let covered = ((1 << INNER_LANES) - 1) << first_awake;
        *segments &= !covered;

        // Remove the strip from `remaining_strips` if it is done, without a branch. The strip's bit
        // is the lowest that is set: `x & (x - 1)` clears that bit, and `x & (x - 0)` keeps it.
        let is_strip_done = *segments == 0;
        self.remaining_strips &= self.remaining_strips - u64::from(is_strip_done);

        let segment = zone * SEGMENTS_PER_ZONE + first_awake;
        Some(WindowPosition::with_first_inner_segment(strip, segment))
    }
}
