//! Which lanes of a field are awake, and the windows that cover them.
//!
//! A strip is cut into *bands* of 56 lanes, each with a word that has a bit for each lane. The
//! word's eight spare bits take the lanes that a window wakes past the band's end, so waking never
//! writes two words. A lane can then be awake in both, and is run twice, to the same result.
//!
//! A step has few windows, and never the same number, so a branch in here would often be
//! mispredicted.

use std::ops::Range;

pub(super) const STRIPS: usize = 64;
const BAND: usize = 56;
const BANDS: usize = 8;
pub(super) const LANES: usize = BAND * BANDS;
/// In the middle of a band.
pub(super) const MIDDLE_LANE: usize = LANES / 2 - BAND / 2;
/// The lanes of a window, and those that it gets right.
pub(super) const WINDOW: usize = 8;
pub(super) const INNER: usize = WINDOW - 2;
/// For each set of a window's lanes, those and the ones next to them.
const WITH_NEIGHBOURS: [u8; 256] = {
    let mut table = [0; 256];
    let mut lanes = 0;
    while lanes < 256 {
        table[lanes] = ((lanes << 1) | lanes | (lanes >> 1)) as u8;
        lanes += 1;
    }
    table
};

/// Where a window is: its strip, and its first lane.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Place {
    pub(super) strip: usize,
    pub(super) lane: usize,
}

#[derive(Clone)]
pub(super) struct Agenda {
    /// For each band, a word for each strip, with a spare one at each end.
    lanes: [[u64; STRIPS + 2]; BANDS],
    /// For each band, a bit for each strip whose word is not 0.
    strips: [u64; BANDS],
    /// A bit for each band that has such a strip.
    bands: u32,
}

impl Agenda {
    pub(super) const EMPTY: Self = Self {
        lanes: [[0; STRIPS + 2]; BANDS],
        strips: [0; BANDS],
        bands: 0,
    };

    #[inline(always)]
    pub(super) fn is_empty(&self) -> bool {
        self.bands == 0
    }

    /// `changed` has a bit for each inner lane of the window with a change that can be seen from
    /// the strip to the west, from its own, and from that to the east.
    #[inline(always)]
    pub(super) fn wake(&mut self, place: Place, changed: [u8; 3]) {
        let band = place.lane / BAND;
        let strip = place.strip % STRIPS;
        let (band, lane, mut strips) = (band % BANDS, place.lane - band * BAND, 0);
        for (side, lanes) in changed.into_iter().enumerate() {
            let woken = u64::from(WITH_NEIGHBOURS[usize::from(lanes)]);
            self.lanes[band][strip + side] |= woken << lane;
            strips |= u64::from(woken != 0) << side;
        }
        self.strips[band] |= strips << (strip - 1);
        self.bands |= u32::from(changed[1] != 0) << band;
    }

    /// Covers the lanes that are awake with windows, from the top down. It puts them to sleep, and
    /// notes them.
    #[inline(always)]
    pub(super) fn take_windows<'a>(&'a mut self, touched: &'a mut Touched) -> Windows<'a> {
        Windows {
            agenda: self,
            touched,
            band: 0,
            strips: 0,
        }
    }
}

pub(super) struct Windows<'a> {
    agenda: &'a mut Agenda,
    touched: &'a mut Touched,
    band: usize,
    /// Those of the band that are still awake.
    strips: u64,
}

impl Iterator for Windows<'_> {
    type Item = Place;

    #[inline(always)]
    fn next(&mut self) -> Option<Place> {
        if self.strips == 0 {
            self.band = self.agenda.bands.checked_ilog2()? as usize;
            self.agenda.bands ^= 1 << self.band;
            self.strips = std::mem::take(&mut self.agenda.strips[self.band % BANDS]);
            self.touched.strips |= self.strips;
        }
        let band = self.band % BANDS;
        let strip = self.strips.trailing_zeros() as usize;
        let awake = &mut self.agenda.lanes[band][strip + 1];
        self.touched.lanes[band] |= *awake;
        let top = awake.trailing_zeros() as usize % 64;
        *awake &= !(((1 << INNER) - 1) << top);
        self.strips &= self.strips - u64::from(*awake == 0);
        Some(Place {
            strip,
            lane: band * BAND + top - 1,
        })
    }
}

/// The strips and the lanes that have been awake, or have had a cell put in them.
#[derive(Clone, Default)]
pub(super) struct Touched {
    strips: u64,
    /// For each band.
    lanes: [u64; BANDS],
}

impl Touched {
    pub(super) fn add(&mut self, strip: usize, lane: usize) {
        self.strips |= 1 << strip;
        self.lanes[lane / BAND] |= 1 << (lane % BAND);
    }

    #[inline]
    pub(super) fn ranges(&self) -> (Range<usize>, Range<usize>) {
        let Some(last_strip) = self.strips.checked_ilog2() else {
            return (STRIPS / 2..STRIPS / 2, MIDDLE_LANE..MIDDLE_LANE);
        };
        let mut first = LANES;
        let mut last = 0;
        for (band, &lanes) in self
            .lanes
            .iter()
            .enumerate()
            .filter(|(_, lanes)| **lanes != 0)
        {
            first = first.min(band * BAND + lanes.trailing_zeros() as usize);
            last = last.max(band * BAND + lanes.ilog2() as usize);
        }
        (
            self.strips.trailing_zeros() as usize..last_strip as usize + 1,
            first..last + 1,
        )
    }

    /// Whether windows over the lanes next to these are on the field, with the strips that they
    /// read.
    #[inline(always)]
    pub(super) fn has_room(&self) -> bool {
        (self.strips.rotate_left(2) & 0b1111)
            | (self.lanes[0] & 0b1111)
            | (self.lanes[BANDS - 1] >> (BAND - WINDOW))
            == 0
    }
}
