//! A pattern's alive cells in reading order, as runs. It holds one band of squares at a time, and never all the cells.

use gol_core::{BigInt, Bounds, Control, Pattern, Quadtree};

use crate::{FileError, Format};

const BLOCK_LEVEL: u32 = 6;

/// Alive cells side by side. Places count from the frame's top left.
#[derive(Clone, Copy)]
pub(super) struct Run {
    pub(super) x: u64,
    pub(super) y: u64,
    pub(super) length: u64,
}

/// The squares of one level that lie side by side, each after its left column.
///
/// Places are modulo 2^64. A square may start far outside the frame, but its cells are inside, so theirs are exact.
struct Band {
    level: u32,
    top: u64,
    squares: Vec<(u64, u32)>,
}

pub(super) struct Runs<'a> {
    pattern: &'a Pattern,
    root: Band,
    format: Format,
}

impl<'a> Runs<'a> {
    pub(super) fn new(pattern: &'a Pattern, frame: &Bounds, format: Format) -> Result<Self, FileError> {
        if frame.width().max(frame.height()).bits() > 62 {
            return Err(too_large(format, "it is more than 2^62 cells across"));
        }
        let wrapped = |at: BigInt| u64::try_from(at & BigInt::from(u64::MAX)).expect("it was masked");
        let (half, corner) = (BigInt::from(1) << (pattern.level() - 1), frame.top_left());
        // The root's south-east quadrant starts at (0, 1).
        let (left, top) = (wrapped(-&half - &corner.x), wrapped(1 - half - &corner.y));
        let squares = Vec::from_iter(pattern.root().map(|root| (left, root)));
        Ok(Self { pattern, root: Band { level: pattern.level(), top, squares }, format })
    }

    pub(super) fn for_each(
        self,
        control: &Control,
        mut visit: impl FnMut(Run) -> std::io::Result<()>,
    ) -> Result<(), FileError> {
        let (pattern, mut bands, mut open) = (self.pattern, vec![self.root], None::<Run>);
        while let Some(band) = bands.pop() {
            control.check_cancelled()?;
            if band.level > BLOCK_LEVEL {
                let held: usize = bands.iter().map(|band| band.squares.capacity()).sum();
                let bytes = (held + 5 * band.squares.len()) * size_of::<(u64, u32)>();
                control.check_memory(bytes).map_err(|error| too_large(self.format, error))?;
                bands.extend([1, 0].map(|south| band.half(south, pattern)).into_iter().flatten());
                continue;
            }
            for (row, &(left, square)) in (0..64).flat_map(|row| band.squares.iter().map(move |square| (row, square))) {
                let mut cells = pattern.block(square)[row];
                while cells != 0 {
                    let start = cells.trailing_zeros();
                    let length = (cells >> start).trailing_ones().into();
                    // Adding the lowest cell carries through its run, and so clears it.
                    cells &= cells.wrapping_add(1 << start);
                    let run = Run { x: left.wrapping_add(start.into()), y: band.top.wrapping_add(row as u64), length };
                    match &mut open {
                        Some(open) if (open.y, open.x + open.length) == (run.y, run.x) => open.length += length,
                        _ => open.replace(run).map_or(Ok(()), &mut visit)?,
                    }
                }
            }
        }
        Ok(open.map_or(Ok(()), visit)?)
    }
}

impl Band {
    /// Its northern half, or with `south` as 1 its southern, if that has cells.
    fn half(&self, south: usize, pattern: &Pattern) -> Option<Self> {
        let side = 1u64.checked_shl(self.level - 1).unwrap_or(0);
        let mut squares = Vec::with_capacity(2 * self.squares.len());
        for &(left, square) in &self.squares {
            let quadrants = pattern.quadrants(self.level, square);
            squares.extend(quadrants[2 * south].map(|west| (left, west)));
            squares.extend(quadrants[2 * south + 1].map(|east| (left.wrapping_add(side), east)));
        }
        let top = self.top.wrapping_add(south as u64 * side);
        (!squares.is_empty()).then_some(Self { level: self.level - 1, top, squares })
    }
}

fn too_large(format: Format, reason: impl std::fmt::Display) -> FileError {
    FileError::too_large(format!("the pattern is too large for {format}: {reason}. Save it as .mc"))
}
