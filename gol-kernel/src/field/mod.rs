//! A field: a fixed rectangle of cells, run four generations at a time, and only where it is changing.
//!
//! It is cut into upright *strips* of 24 columns, and each strip into *lanes* of four rows. A *window* is eight lanes
//! of one strip, with four columns of the strip on each side: 32x32 cells. Four generations spoil four cells all round,
//! and leave the six inner lanes right.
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
//! A lane is *awake* if a cell that it can see changed in the last step. The others would come out as they are.

mod agenda;
mod step;

use bytemuck::cast;
use gol_core::{Coordinate, Rectangle};

use crate::vector::{Octet, PortableOctet};
use agenda::{Agenda, LANES, Place, STRIPS};

const STRIP_WIDTH: usize = 24;
/// The rows of a lane, and the cells at each side of a window that are spoiled.
const HALO: usize = Field::STEP as usize;
/// A strip's own columns, among the bits of a window's row.
const INSIDE: u32 = ((1 << STRIP_WIDTH) - 1) << HALO;
/// Row `r` of a strip is word `r / 4` of its plane `r % 4`, so a window's four registers are each one load. A plane is
/// an odd number of cache lines, which keeps the twelve that a window reads from competing for a place in the cache.
const PLANE: usize = LANES + 16;
const STRIP: usize = 4 * PLANE;
/// The strip and the lane that hold the origin. A 16x16 soup there starts in one window.
const ORIGIN: Coordinate = Coordinate::new((STRIPS / 2 * STRIP_WIDTH + 4) as i64, (agenda::MIDDLE_LANE * HALO) as i64);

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
/// while !field.is_asleep() {
///     assert!(kernel.advance_field(&mut field));
/// }
/// let mut beehive = Vec::new();
/// kernel.list_field(&field, &mut beehive);
/// assert_eq!(beehive.iter().map(|row| row.alive.count_ones()).sum::<u32>(), 6);
/// ```
#[derive(Clone)]
pub struct Field {
    words: Box<[u32]>,
    agenda: Agenda,
    /// Working space: the windows of a step, in pairs.
    windows: Vec<step::Pair>,
}

/// Up to 32 cells of one row of a [`Field`], low bit leftmost.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct FieldRow {
    /// The cell of the lowest bit.
    pub start: Coordinate,
    /// The cells that are alive.
    pub alive: u32,
    /// Those that are alive now, or will be in one of the next three generations.
    pub envelope: u32,
}

impl Field {
    /// The generations of one step.
    pub const STEP: u64 = 4;
    /// The cells that [`toggle`](Self::toggle) can reach.
    pub const REACH: Rectangle = Rectangle::new(Coordinate::new(-700, -700), Coordinate::new(660, 700));

    /// No cell is alive.
    pub fn new() -> Self {
        Self { words: vec![0; STRIPS * STRIP].into(), agenda: Agenda::new(), windows: Vec::new() }
    }

    /// Kills every cell.
    pub fn clear(&mut self) {
        let (strips, lanes) = self.agenda.touched();
        for plane in self.words[strips.start * STRIP..strips.end * STRIP].chunks_exact_mut(PLANE) {
            plane[lanes.clone()].fill(0);
        }
        self.agenda.clear();
    }

    /// Flips the cells of a row that are set, with the low bit at `start`.
    ///
    /// # Panics
    /// If one of them is outside [`REACH`](Self::REACH).
    pub fn toggle(&mut self, start: Coordinate, mut cells: u64) {
        let mut x = start.x;
        while cells != 0 {
            (x, cells) = (x + i64::from(cells.trailing_zeros()), cells >> cells.trailing_zeros());
            let last = Coordinate::new(x + i64::from(cells.ilog2()), start.y);
            assert!(Self::REACH.contains(Rectangle::new(Coordinate::new(x, start.y), last)));
            let (column, row) = ((x + ORIGIN.x) as usize, (start.y + ORIGIN.y) as usize);
            let (strip, lane, offset) = (column / STRIP_WIDTH, row / HALO, column % STRIP_WIDTH);
            let flips = (cells as u32) << (HALO + offset) & INSIDE;
            self.words[strip * STRIP + row % HALO * PLANE + lane] ^= flips;
            let place = Place::new(strip, lane - 1);
            self.agenda.touch(place);
            self.agenda.wake(place, step::SEEN.map(|columns| u8::from(flips & columns != 0) << 1));
            (x, cells) = (x + (STRIP_WIDTH - offset) as i64, cells >> (STRIP_WIDTH - offset));
        }
    }

    /// Whether the last step left every cell as it was, so that each further one will.
    pub fn is_asleep(&self) -> bool {
        self.agenda.is_empty()
    }

    /// A rectangle around every cell that has been alive since the field was cleared, with a few more on each side.
    pub fn extent(&self) -> Rectangle {
        let (strips, lanes) = self.agenda.touched();
        let after = corner_of(strips.end, lanes.end);
        Rectangle::new(corner_of(strips.start, lanes.start), Coordinate::new(after.x - 1, after.y - 1))
    }

    /// Whether no cell of the area is alive.
    pub fn is_clear(&self, area: Rectangle) -> bool {
        let Some(Rectangle { top_left: first, bottom_right: last }) = area.intersection(self.extent()) else {
            return true;
        };
        let [left, right] = [first.x, last.x].map(|x| (x + ORIGIN.x) as usize);
        let [top, bottom] = [first.y, last.y].map(|y| (y + ORIGIN.y) as usize);
        (left / STRIP_WIDTH..=right / STRIP_WIDTH).all(|strip| {
            let from = left.saturating_sub(strip * STRIP_WIDTH);
            let to = (right - strip * STRIP_WIDTH).min(STRIP_WIDTH - 1);
            let mut alive = 0;
            for (plane, words) in self.words[strip * STRIP..][..STRIP].chunks_exact(PLANE).enumerate() {
                let lanes = (top + HALO - 1 - plane) / HALO..(bottom + HALO - plane) / HALO;
                alive = words[lanes].iter().fold(alive, |alive, row| alive | row);
            }
            alive >> (HALO + from) & ((2 << (to - from)) - 1) == 0
        })
    }

    /// The small shapes that were changing in the last step, and that have nothing else near them. Each is the top
    /// left of its cells, and those in eight rows of eight bits, low bit first. A shape can come twice, and one at the
    /// edge of a window can be part of something larger.
    pub fn loners(&self) -> impl Iterator<Item = (Coordinate, u64)> {
        self.agenda.places().iter().filter_map(|&place| {
            let window = step::gather::<PortableOctet>(&self.words, place);
            let all = window[0] | window[1] | window[2] | window[3];
            let columns = cast::<_, [u32; 8]>(all).into_iter().fold(0, |columns, row| columns | row);
            if columns == 0 || columns >> columns.trailing_zeros() > 0xFF {
                return None;
            }
            let (window, left) = (cast::<_, [[u32; 8]; 4]>(window), columns.trailing_zeros());
            let lanes = all.lanes_with(u32::MAX);
            let rows = lanes.trailing_zeros() as usize * HALO..(lanes.ilog2() as usize + 1) * HALO;
            let rows = Some(rows).filter(|rows| rows.len() <= 16)?;
            let shape = rows.clone().rfold(0, |shape, y| shape << 8 | u128::from(window[y % HALO][y / HALO] >> left));
            let skipped = shape.trailing_zeros() / 8;
            let offset = Coordinate::new(i64::from(left) - HALO as i64, rows.start as i64 + i64::from(skipped));
            let corner = corner_of(place.strip(), place.lane());
            let corner = Coordinate::new(corner.x + offset.x, corner.y + offset.y);
            Some((corner, u64::try_from(shape >> (8 * skipped)).ok()?))
        })
    }
}

impl Default for Field {
    fn default() -> Self {
        Self::new()
    }
}

impl std::fmt::Debug for Field {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Field").field("extent", &self.extent()).finish_non_exhaustive()
    }
}

/// The top left cell of a lane.
fn corner_of(strip: usize, lane: usize) -> Coordinate {
    Coordinate::new((strip * STRIP_WIDTH) as i64 - ORIGIN.x, (lane * HALO) as i64 - ORIGIN.y)
}
