//! The cells of every tile at one of the last three steps, and which tiles the step after it must
//! visit.
//!
//! The three phases form a ring, and a step writes over the oldest. So a tile is compared with
//! itself three steps ago. If nothing that it sees differs from then, the next phase holds its
//! future already, and it sleeps. With steps of four generations, everything of period 1, 2, 3, 4,
//! 6 or 12 sleeps.
//!
//! A run that stops now and then takes shorter steps too. So each tile remembers every span of
//! generations that it is known to sleep through, until what it sees changes.

use std::hint::select_unpredictable;

use gol_kernel::{SmallTile, Span};

/// The number of phases.
pub(crate) const PHASES: usize = 3;
/// So few tiles take no memory worth counting.
pub(crate) const FEW_TILES: usize = 128;

/// Tile 0 stands for every tile that does not exist. It is empty, and counts as awake so that it is
/// never listed.
pub(crate) const MISSING: u32 = 0;

/// A set of spans: a bit for each length, from an even generation and from an odd one.
pub(crate) type Spans = u8;

pub(crate) fn only(span: Span) -> Spans {
    let from_odd = span == Span::new(span.generations(), true);
    1 << (span.generations() - 1 + usize::from(from_odd) * SmallTile::MAX_GENERATIONS)
}

#[derive(Clone, Debug)]
pub(crate) struct Phase {
    pub(crate) cells: Vec<SmallTile>,
    /// The span of the last step from this phase, unless that has been forgotten.
    span: Spans,
    /// For each tile, the spans after which it is known to be as the next phase has it.
    sleeps_through: Vec<Spans>,
    /// The same, for all missing tiles.
    missing_sleep_through: Spans,
    /// The tiles that do not sleep through `span`.
    awake: Vec<u32>,
}

impl Default for Phase {
    fn default() -> Self {
        Self {
            cells: vec![SmallTile::EMPTY],
            span: only(Span::new(SmallTile::MAX_GENERATIONS, false)),
            sleeps_through: vec![0],
            missing_sleep_through: Spans::MAX,
            awake: Vec::new(),
        }
    }
}

impl Phase {
    pub(crate) fn reserve(&mut self, tiles: usize) {
        self.cells.reserve(tiles);
        self.sleeps_through.reserve(tiles);
        self.awake.reserve(tiles);
    }

    pub(crate) fn awake(&self) -> &[u32] {
        &self.awake
    }

    pub(crate) fn is_awake(&self, id: u32) -> bool {
        self.sleeps_through[id as usize] & self.span == 0
    }

    /// Whether the tiles that are awake are listed.
    pub(crate) fn is_ready(&self) -> bool {
        self.span != 0
    }

    /// Whether the last step from this phase was of this span.
    pub(crate) fn is_ready_for(&self, span: Span) -> bool {
        self.span == only(span)
    }

    /// Whether a step of this span may need tiles that are missing, although nothing that they see
    /// has changed.
    pub(crate) fn may_need_missing_tiles(&self, span: Span) -> bool {
        self.missing_sleep_through & only(span) == 0
    }

    /// Lists the tiles that do not sleep through this span. No missing tile may be needed.
    pub(crate) fn get_ready_for(&mut self, span: Span) {
        self.span = only(span);
        self.missing_sleep_through |= self.span;
        self.list_awake();
    }

    /// Looks at every tile, but 64 at a time.
    pub(crate) fn list_awake(&mut self) {
        const LOW_BITS: u64 = u64::MAX / 255;
        self.awake.clear();
        for (tiles, first) in self.sleeps_through[1..].chunks(64).zip((1..).step_by(64)) {
            let mut padded = [Spans::MAX; 64];
            let tiles = tiles.as_array::<64>().unwrap_or_else(|| {
                padded[..tiles.len()].copy_from_slice(tiles);
                &padded
            });
            let mut awake = tiles.as_chunks().0.iter().rev().fold(0, |awake, &eight| {
                // The product gathers the low bit of each byte in its top byte.
                let bytes = (!u64::from_le_bytes(eight) >> self.span.trailing_zeros()) & LOW_BITS;
                (awake << 8) | (bytes.wrapping_mul(0x0102_0408_1020_4080) >> 56)
            });
            self.awake.extend((0..awake.count_ones()).map(|_| {
                let id = first + awake.trailing_zeros();
                awake &= awake - 1;
                id
            }));
        }
    }

    /// For when what a tile sees has changed.
    #[inline]
    pub(crate) fn wake(&mut self, id: u32) {
        if std::mem::take(&mut self.sleeps_through[id as usize]) & self.span != 0 {
            self.awake.push(id);
        }
    }

    /// Wakes those of nine tiles that are in the set. [`list_awake`](Self::list_awake) must follow.
    #[inline]
    pub(crate) fn wake_unlisted(&mut self, around: &[u32; 9], set: u16) {
        let sleeps_through = &mut self.sleeps_through[..];
        for (at, &id) in around.iter().enumerate() {
            // Which tiles wake is too irregular to predict.
            sleeps_through[select_unpredictable((set >> at) & 1 == 1, id, MISSING) as usize] = 0;
        }
    }

    /// Takes note that a tile has been visited, and whether that changed its next phase.
    #[inline]
    pub(crate) fn visited(&mut self, id: u32, has_changed: bool) {
        let spans = &mut self.sleeps_through[id as usize];
        *spans = self.span | if has_changed { 0 } else { *spans };
    }

    /// To be called when each awake tile has been [`visited`](Self::visited).
    pub(crate) fn end_step(&mut self) {
        self.awake.clear();
    }

    /// For when the rule changes, or the next phase is no longer what it was.
    pub(crate) fn forget_sleep(&mut self, tiles: impl Iterator<Item = u32>) {
        (self.span, self.missing_sleep_through) = (0, 0);
        tiles.for_each(|id| self.sleeps_through[id as usize] = 0);
    }

    /// Makes a tile that was missing. Its id is new, or was [freed](Self::free).
    pub(crate) fn add(&mut self, id: u32) {
        if id as usize == self.cells.len() {
            grow_gently(&mut self.cells);
            self.cells.push(SmallTile::EMPTY);
            self.sleeps_through.push(0);
        }
        self.sleeps_through[id as usize] = self.missing_sleep_through;
    }

    /// Makes an empty tile a missing one.
    pub(crate) fn free(&mut self, id: u32) {
        self.missing_sleep_through &=
            std::mem::replace(&mut self.sleeps_through[id as usize], Spans::MAX);
    }
}

/// Makes room for one more item. Doubling could reserve far more than the limit, and `ulimit -v`
/// counts that.
pub(crate) fn grow_gently<T>(items: &mut Vec<T>) {
    if items.len() >= items.capacity().max(16 * FEW_TILES) {
        items.reserve_exact(items.len() / 4);
    }
}
