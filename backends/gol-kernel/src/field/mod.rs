//! A field: a fixed rectangle of cells, run four generations at a time, and only where it is
//! changing.
//!
//! It is cut into upright *strips* of 24 columns, and each strip into *lanes* of four rows. A
//! *window* is eight lanes of one strip, with four columns of the strip on each side: 32x32 cells.
//! Four generations spoil four cells all round, and leave the six inner lanes right.
//!
//! ```text
//!         strip
//!     |. . . . . .|
//!   . |. . . . . .| .    A window starts at any lane, so it fits what is changing more closely than a tile would.
//!   . |. . O . . .| .    Strips and lanes are at fixed addresses, so there is no table of neighbours to keep.
//!   . |. O O O . .| .
//!   . |. . . . . .| .
//!     |. . . . . .|
//! ```
//!
//! A lane is *awake* if a cell that it can see changed in the last step. The others would come out
//! as they are.

mod agenda;
mod look;
mod step;

use gol_core::{Coordinate, Rectangle};

use agenda::{Agenda, LANES, Place, STRIPS, Touched, WINDOW};
pub use look::FieldRow;

const STRIP_WIDTH: usize = crate::SmallTile::SIDE;
/// The rows of a lane, and the cells at each side of a window that are spoiled.
const HALO: usize = Field::STEP as usize;
/// A strip's own columns, among the bits of a window's row.
const INSIDE: u32 = ((1 << STRIP_WIDTH) - 1) << HALO;
/// Row `r` of a strip is word `r / 4` of its plane `r % 4`, so a window's four registers are each
/// one load. A plane is an odd number of cache lines, which keeps the twelve that a window reads
/// from competing for a place in the cache.
const PLANE: usize = LANES + 16;
const STRIP: usize = 4 * PLANE;
const WORDS: usize = STRIPS * STRIP;
/// The strip and the lane that hold the origin. A 16x16 soup there starts in one window.
const ORIGIN: Coordinate = Coordinate::new(
    (STRIPS / 2 * STRIP_WIDTH + 4) as i64,
    (agenda::MIDDLE_LANE * HALO) as i64,
);

/// A window that has been run.
#[derive(Clone, Default)]
#[repr(C, align(32))]
struct Visit {
    /// Its inner cells.
    after: [[u32; WINDOW]; 4],
    place: Place,
}

/// About 1,400 by 1,700 cells around the origin, for running one small pattern after another.
///
/// What has a period of 1, 2 or 4 takes no time.
///
/// ```
/// use gol_core::Coordinate;
/// use gol_kernel::{Field, Kernel};
///
/// let (kernel, mut field) = (Kernel::default(), Field::new());
/// field.toggle(Coordinate::new(0, 0), 0b1111);
/// assert!(kernel.advance_field(&mut field, 100) == 2 && field.is_asleep());
/// let mut beehive = Vec::new();
/// kernel.list_field(&field, &mut beehive);
/// assert_eq!(beehive.iter().map(|row| row.alive.count_ones()).sum::<u32>(), 6);
/// ```
#[derive(Clone)]
pub struct Field {
    words: Box<[u32; WORDS]>,
    /// One is for the next step. That empties it, and fills the other.
    agendas: Box<[Agenda; 2]>,
    is_second_due: bool,
    touched: Touched,
    /// The first `visited` are the windows of the last step.
    visits: Vec<Visit>,
    visited: usize,
}

impl Field {
    /// The generations of one step.
    pub const STEP: u64 = 4;
    /// The cells that [`toggle`](Self::toggle) can reach.
    pub const REACH: Rectangle =
        Rectangle::with_corners(Coordinate::new(-700, -700), Coordinate::new(660, 700));

    /// No cell is alive.
    pub fn new() -> Self {
        let words = vec![0; WORDS].try_into().expect("it is that long");
        let agendas = Box::new([Agenda::EMPTY; 2]);
        Self {
            words,
            agendas,
            is_second_due: false,
            touched: Touched::default(),
            visits: Vec::new(),
            visited: 0,
        }
    }

    /// Kills every cell.
    pub fn clear(&mut self) {
        let (strips, lanes) = self.touched.ranges();
        for plane in self.words[strips.start * STRIP..strips.end * STRIP].chunks_exact_mut(PLANE) {
            plane[lanes.clone()].fill(0);
        }
        self.agendas[usize::from(self.is_second_due)]
            .take_windows(&mut self.touched)
            .for_each(drop);
        (self.touched, self.visited) = (Touched::default(), 0);
    }

    /// Flips the cells of a row that are set, with the low bit at `start`.
    ///
    /// # Panics
    /// If one of them is outside [`REACH`](Self::REACH).
    pub fn toggle(&mut self, start: Coordinate, mut cells: u64) {
        let mut x = start.x;
        while cells != 0 {
            (x, cells) = (
                x + i64::from(cells.trailing_zeros()),
                cells >> cells.trailing_zeros(),
            );
            let last = Coordinate::new(x + i64::from(cells.ilog2()), start.y);
            assert!(
                Self::REACH.contains(Rectangle::with_corners(Coordinate::new(x, start.y), last))
            );
            let column = (x + ORIGIN.x) as usize;
            let row = (start.y + ORIGIN.y) as usize;
            let strip = column / STRIP_WIDTH;
            let lane = row / HALO;
            let offset = column % STRIP_WIDTH;
            let flips = ((cells as u32) << (HALO + offset)) & INSIDE;
            self.words[strip * STRIP + row % HALO * PLANE + lane] ^= flips;
            self.touched.add(strip, lane);
            let changed =
                crate::small_tile::SEEN.map(|columns| u8::from(flips & columns != 0) << 1);
            self.agendas[usize::from(self.is_second_due)].wake(
                Place {
                    strip,
                    lane: lane - 1,
                },
                changed,
            );
            (x, cells) = (
                x + (STRIP_WIDTH - offset) as i64,
                cells >> (STRIP_WIDTH - offset),
            );
        }
    }

    /// Whether the last step left every cell as it was, so that each further one will.
    #[inline]
    pub fn is_asleep(&self) -> bool {
        self.agendas[usize::from(self.is_second_due)].is_empty()
    }

    /// A rectangle around every cell that has been alive since the field was cleared. It may be
    /// larger.
    #[inline]
    pub fn extent(&self) -> Rectangle {
        let (strips, lanes) = self.touched.ranges();
        let after = corner_of(strips.end, lanes.end);
        Rectangle::with_corners(
            corner_of(strips.start, lanes.start),
            Coordinate::new(after.x - 1, after.y - 1),
        )
    }
}

impl Default for Field {
    fn default() -> Self {
        Self::new()
    }
}

impl std::fmt::Debug for Field {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Field")
            .field("extent", &self.extent())
            .finish_non_exhaustive()
    }
}

/// The top left cell of a lane.
#[inline]
fn corner_of(strip: usize, lane: usize) -> Coordinate {
    Coordinate::new(
        (strip * STRIP_WIDTH) as i64 - ORIGIN.x,
        (lane * HALO) as i64 - ORIGIN.y,
    )
}
