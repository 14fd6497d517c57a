//! The part of a [board](super) that has been used since the board was last cleared.
//!
//! A board is cut into vertical *strips*, and each strip into *segments* of four rows. The touched
//! area is recorded as a set of strips and a set of segment numbers, like a set of columns and a
//! set of rows. Every cell outside the area is dead.
//!
//! A step advances the changing, or *awake*, segments in *windows*. A window is [`LANES`]
//! consecutive segments of one strip, and it also reads cells from the strip on each side.

use std::ops::Range;

use super::layout::{
    ORIGIN_SEGMENT, ORIGIN_STRIP, SEGMENTS_PER_STRIP, SEGMENTS_PER_ZONE, STRIP_COUNT, ZONE_COUNT,
};
use crate::window::LANES;

/// The strips and the segments that have been advanced, or have had a cell toggled.
#[derive(Clone, Default)]
pub(super) struct TouchedArea {
    /// A bit for each strip.
    strips: u64,
    /// For each *zone* of 56 segments, a bit for each segment. The bits from 56 up stand for the
    /// first segments of the next zone.
    segments: [u64; ZONE_COUNT],
}

impl TouchedArea {
    pub(super) fn add_segment(&mut self, strip: usize, segment: usize) {
        let zone = segment / SEGMENTS_PER_ZONE;
        self.add_strips(1 << strip);
        self.add_segments(zone, 1 << (segment % SEGMENTS_PER_ZONE));
    }

    /// Adds the strips whose bits are set.
    #[inline(always)]
    pub(super) fn add_strips(&mut self, strips: u64) {
        self.strips |= strips;
    }

    /// Adds the segments whose bits are set. Bit 0 stands for the first segment of `zone`.
    #[inline(always)]
    pub(super) fn add_segments(&mut self, zone: usize, segments: u64) {
        self.segments[zone] |= segments;
    }

    /// The smallest range of strips, and the smallest range of segments, that hold the whole area.
    #[inline]
    pub(super) fn strips_and_segments(&self) -> (Range<usize>, Range<usize>) {
        if self.strips == 0 {
            return (ORIGIN_STRIP..ORIGIN_STRIP, ORIGIN_SEGMENT..ORIGIN_SEGMENT);
        }
        let first_strip = self.strips.trailing_zeros() as usize;
        let last_strip = self.strips.ilog2() as usize;

        let mut first_segment = SEGMENTS_PER_STRIP;
        let mut last_segment = 0;
        for (zone, &segments) in self.segments.iter().enumerate() {
            if segments != 0 {
                let zone_start = zone * SEGMENTS_PER_ZONE;
                first_segment = first_segment.min(zone_start + segments.trailing_zeros() as usize);
                last_segment = last_segment.max(zone_start + segments.ilog2() as usize);
            }
        }
        (first_strip..last_strip + 1, first_segment..last_segment + 1)
    }

    /// Whether the area is far enough from the board's edges for another step. That step may
    /// advance windows next to the area, and those windows read cells that are further out still.
    #[inline(always)]
    pub(super) fn has_room_for_step(&self) -> bool {
        /// A step may advance one more strip at each side, and read from the strip after that.
        const TWO_STRIPS_AT_EACH_SIDE: u64 = 0b11 | (0b11 << (STRIP_COUNT - 2));
        /// A window reaches one segment above its first awake segment, but six below it. So the top
        /// needs less room than the bottom.
        const TOP_FOUR_SEGMENTS: u64 = 0b1111;
        /// The segments of the last zone that are within one window's height of the bottom.
        const BOTTOM_SEGMENTS: u64 = u64::MAX << (SEGMENTS_PER_ZONE - LANES);

        let near_sides = self.strips & TWO_STRIPS_AT_EACH_SIDE;
        let near_top = self.segments[0] & TOP_FOUR_SEGMENTS;
        let near_bottom = self.segments[ZONE_COUNT - 1] & BOTTOM_SEGMENTS;
        (near_sides | near_top | near_bottom) == 0
    }
}
