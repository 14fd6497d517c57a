//! Any rule on the 3x3 neighbourhood, a byte for each cell.
//!
//! A pattern meets few of the neighbourhoods that its rule defines: thousands, out of as many as
//! 256^9. So nothing is tabulated beforehand. The rule is asked about each neighbourhood as it
//! turns up, and a cache keeps the answers.

use std::fmt;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use gol_core::{Block, Error, Rectangle, Rule, StateBlock, Transition};

use crate::square::mask_of;

/// The cache has 2^16 pairs of entries. Each is one word, so threads share it with no lock:
///
/// ```text
/// | 48 bits of the neighbours' hash | the cell | its next state |
/// ```
///
/// The other 16 bits of the hash choose the pair. The hash loses nothing, so an entry that matches
/// is exact.
const PAIR_BITS: u32 = 16;
/// Odd, so that a product with it can be undone. The digits are those of the golden ratio.
const SCRAMBLE: u64 = 0x9E37_79B9_7F4A_7C15;
/// For each byte of a word of neighbours, its place in reading order.
const PLACES: [usize; 8] = [0, 1, 2, 6, 7, 8, 3, 5];

/// A rule of any number of states that looks no further than 3x3 cells, ready to run.
///
/// ```
/// let kernel = gol_kernel::StateKernel::new(&"WireWorld".parse()?)?;
/// let mut rows = [[0; 8]; 8];
/// rows[3] = [3, 2, 1, 3, 3, 3, 3, 3];
/// kernel.advance_square(&mut rows, 2, None);
/// assert_eq!(rows[3][2..6], [3, 2, 1, 3]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct StateKernel {
    rule: Transition,
    /// The bytes of a word of neighbours that can matter.
    neighbours: u64,
    has_diagonals: bool,
    cache: Box<[[AtomicU64; 2]; 1 << PAIR_BITS]>,
}

impl StateKernel {
    /// The bytes that it holds.
    pub const BYTES: usize = 16 << PAIR_BITS;

    /// The kernel for a rule with a [`Transition`]. It takes B0 as it stands, with no background.
    ///
    /// # Errors
    /// [`Error::UnsupportedRule`] for any other.
    pub fn new(rule: &Rule) -> Result<Self, Error> {
        let rule = rule
            .as_transition()
            .ok_or_else(|| Error::UnsupportedRule(rule.clone()))?;
        let matters = |place: usize| rule.neighbours() & (256 >> place) != 0;
        let cache: Box<[_]> = (0..1 << PAIR_BITS).map(|_| Default::default()).collect();
        Ok(Self {
            neighbours: u64::from_le_bytes(
                PLACES.map(|place| if matters(place) { u8::MAX } else { 0 }),
            ),
            has_diagonals: [0, 2, 6, 8].into_iter().any(matters),
            cache: cache.try_into().expect("it was made to this length"),
            rule,
        })
    }

    /// Each row has three cells in its low bytes.
    #[inline(always)]
    fn next(&self, [above, here, below]: [u32; 3]) -> u8 {
        let [above, here, below] = [u64::from(above), here.into(), below.into()];
        let rows = above & 0xFF_FFFF | ((below & 0xFF_FFFF) << 24);
        let neighbours = (rows | ((here & 0xFF) << 48) | (here >> 16 << 56)) & self.neighbours;
        let cell = here & 0xFF00;
        let hash = neighbours.wrapping_add(1).wrapping_mul(SCRAMBLE);
        let pair = &self.cache[((hash >> (64 - PAIR_BITS)) ^ cell) as usize];
        let label = (hash << PAIR_BITS) | cell;
        match pair[0].load(Relaxed) {
            entry if entry ^ label < 256 && entry != 0 => entry as u8,
            _ => self.ask_the_rule(pair, label, neighbours),
        }
    }

    #[cold]
    fn ask_the_rule(&self, pair: &[AtomicU64; 2], label: u64, neighbours: u64) -> u8 {
        if let entry @ 1.. = pair[1].load(Relaxed)
            && entry ^ label < 256
        {
            return entry as u8;
        }
        let mut cells = [(label >> 8) as u8; 9];
        PLACES
            .into_iter()
            .zip(neighbours.to_le_bytes())
            .for_each(|(place, state)| cells[place] = state);
        let next = self.rule.next(cells);
        pair[1].store(pair[0].load(Relaxed), Relaxed);
        pair[0].store(label | u64::from(next), Relaxed);
        next
    }

    /// Advances 8x8 cells in place. Each generation spoils one more ring of them, so at most three
    /// are run. Cells that are not `inside` stay as they are. The first cell is (0, 0).
    #[inline]
    pub fn advance_square(
        &self,
        cells: &mut [[u8; 8]; 8],
        generations: usize,
        inside: Option<Rectangle>,
    ) {
        let may_change = inside.map(mask_of);
        for ring in 1..=generations.min(3) {
            let before = cells.map(u64::from_le_bytes);
            for y in ring..8 - ring {
                for x in (ring..8 - ring).filter(|x| {
                    may_change
                        .as_ref()
                        .is_none_or(|mask| (mask[y] >> x) & 1 == 1)
                }) {
                    cells[y][x] =
                        self.next([y - 1, y, y + 1].map(|y| (before[y] >> (8 * x - 8)) as u32));
                }
            }
        }
    }

    /// Advances the middle 48x48 cells of a block in place, by up to 8 generations, and spoils the
    /// rest. Cells that are not `inside` stay as they are.
    ///
    /// `changed` has the cells that the generation before changed, and is left with those that the
    /// last one did. Only they and their neighbours are looked at.
    ///
    /// # Panics
    /// If there are more than 8 generations.
    pub fn advance_block(
        &self,
        cells: &mut StateBlock,
        changed: &mut Block,
        generations: usize,
        inside: Rectangle,
    ) {
        assert!(generations <= 8);
        let cells = cells.as_flattened_mut();
        let inside = mask_of(inside);
        let diagonals = if self.has_diagonals { u64::MAX } else { 0 };
        let mut places = [0u16; 64 * 64];
        let mut states = [0u8; 64 * 64];
        for ring in 9 - generations..=8 {
            let columns = (u64::MAX << ring) & (u64::MAX >> ring);
            let mut count = 0;
            for y in ring..64 - ring {
                let ends = changed[y - 1] | changed[y + 1];
                let sides = changed[y] | ends & diagonals;
                let mut restless =
                    (ends | sides | (sides << 1) | (sides >> 1)) & columns & inside[y];
                while restless != 0 {
                    places[count % 4096] = (64 * y) as u16 + restless.trailing_zeros() as u16;
                    (count, restless) = (count + 1, restless & (restless - 1));
                }
            }
            for (&place, state) in places[..count].iter().zip(&mut states) {
                // The last row is read from one cell earlier, so that it ends within the block.
                let around: &[u8; 131] = cells[usize::from(place) - 65..]
                    .first_chunk()
                    .expect("it is off the border");
                let row = |at: usize| {
                    u32::from_le_bytes(*around[at..].first_chunk().expect("it is within the three"))
                };
                *state = self.next([row(0), row(64), row(127) >> 8]);
            }
            *changed = [0; 64];
            for (&place, &state) in places[..count].iter().zip(&states) {
                let place = usize::from(place) % 4096;
                changed[place / 64] |=
                    u64::from(std::mem::replace(&mut cells[place], state) != state) << (place % 64);
            }
        }
    }
}

impl fmt::Debug for StateKernel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("StateKernel").finish_non_exhaustive()
    }
}
