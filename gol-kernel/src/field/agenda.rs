//! Which lanes of a field are awake, and the windows that cover them.
//!
//! A strip is cut into *bands* of 56 lanes, each with a word that has a bit for each lane. The word's eight spare bits
//! take the lanes that a window wakes past the band's end, so waking never writes two words. A lane can then be awake
//! in both, and is run twice, to the same result.
//!
//! A step has few windows, and never the same number, so a branch in here would often be mispredicted.

use std::ops::Range;

pub(super) const STRIPS: usize = 64;
const BAND: usize = 56;
const BANDS: usize = 8;
pub(super) const LANES: usize = BAND * BANDS;
/// In the middle of a band.
pub(super) const MIDDLE_LANE: usize = LANES / 2 - BAND / 2 + 2;
const WORDS: usize = STRIPS * BANDS;
/// The lanes of a window, and those that it gets right.
pub(super) const WINDOW: usize = 8;
pub(super) const INNER: usize = WINDOW - 2;

/// Where a window is: its strip, and its first lane.
#[derive(Clone, Copy, Debug)]
pub(super) struct Place {
    strip: u16,
    lane: u16,
}

impl Place {
    #[inline(always)]
    pub(super) fn new(strip: usize, lane: usize) -> Self {
        Self { strip: strip as u16, lane: lane as u16 }
    }

    #[inline(always)]
    pub(super) fn strip(self) -> usize {
        self.strip.into()
    }

    #[inline(always)]
    pub(super) fn lane(self) -> usize {
        self.lane.into()
    }
}

#[derive(Clone)]
pub(super) struct Agenda {
    awake: Box<[u64; WORDS]>,
    /// Its first `count` are the words that are not 0. A strip of each band is never awake, so one is always spare.
    words: Box<[u16; WORDS]>,
    count: usize,
    /// The windows of the last step.
    places: Vec<Place>,
    /// The least and the greatest strip and lane of any window so far.
    first: Place,
    last: Place,
}

impl Agenda {
    const UNTOUCHED: [Place; 2] = [Place { strip: u16::MAX, lane: u16::MAX }, Place { strip: 0, lane: 0 }];

    pub(super) fn new() -> Self {
        let [first, last] = Self::UNTOUCHED;
        Self { awake: Box::new([0; WORDS]), words: Box::new([0; WORDS]), count: 0, places: Vec::new(), first, last }
    }

    pub(super) fn clear(&mut self) {
        self.words[..self.count].iter().for_each(|&word| self.awake[usize::from(word)] = 0);
        (self.count, [self.first, self.last]) = (0, Self::UNTOUCHED);
        self.places.clear();
    }

    #[inline(always)]
    pub(super) fn is_empty(&self) -> bool {
        self.count == 0
    }

    /// The strips and the lanes that windows have got right.
    pub(super) fn touched(&self) -> (Range<usize>, Range<usize>) {
        match self.first.strip <= self.last.strip {
            true => (self.first.strip()..self.last.strip() + 1, self.first.lane() + 1..self.last.lane() + 1 + INNER),
            false => (STRIPS / 2..STRIPS / 2, MIDDLE_LANE..MIDDLE_LANE),
        }
    }

    #[inline(always)]
    pub(super) fn touch(&mut self, Place { strip, lane }: Place) {
        self.first = Place { strip: self.first.strip.min(strip), lane: self.first.lane.min(lane) };
        self.last = Place { strip: self.last.strip.max(strip), lane: self.last.lane.max(lane) };
    }

    /// Whether the windows next to those so far are on the field, with the strips that they read.
    #[inline(always)]
    pub(super) fn has_room(&self) -> bool {
        self.first.strip() >= 2
            && self.last.strip() < STRIPS - 2
            && self.first.lane() >= WINDOW
            && self.last.lane() < LANES - 2 * WINDOW
    }

    /// `changed` has a bit for each inner lane of the window with a change that can be seen from the strip to the
    /// west, from its own, and from that to the east.
    #[inline(always)]
    pub(super) fn wake(&mut self, place: Place, changed: [u8; 3]) {
        let (band, lane) = (place.lane() / BAND, place.lane() % BAND);
        let changed = u32::from_le_bytes([changed[0], changed[1], changed[2], 0]);
        let woken = (changed | changed << 1 | changed >> 1).to_le_bytes();
        let mut count = self.count;
        for (side, &lanes) in woken[..3].iter().enumerate() {
            let word = (band * STRIPS + place.strip() + side - 1) % WORDS;
            let before = self.awake[word];
            self.awake[word] = before | u64::from(lanes) << lane;
            self.words[count % WORDS] = word as u16;
            count += usize::from((before == 0) & (lanes != 0));
        }
        self.count = count;
    }

    /// Covers the lanes that are awake with windows, from the top down, and puts those lanes to sleep.
    #[inline(always)]
    pub(super) fn plan(&mut self) {
        self.places.clear();
        let (mut at, count) = (0, std::mem::take(&mut self.count));
        while at < count {
            let word = usize::from(self.words[at % WORDS]) % WORDS;
            let top = self.awake[word].trailing_zeros() % 64;
            self.awake[word] &= !(((1 << INNER) - 1) << top);
            at += usize::from(self.awake[word] == 0);
            let place = Place::new(word % STRIPS, word / STRIPS * BAND + top as usize - 1);
            self.touch(place);
            self.places.push(place);
        }
    }

    #[inline(always)]
    pub(super) fn places(&self) -> &[Place] {
        &self.places
    }
}
