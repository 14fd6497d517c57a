//! A pattern's cells in reading order, as runs. It holds one band of squares at a time, and never
//! all the cells.

use std::io;

use gol_core::{BLOCK_LEVEL, BigInt, Bounds, Control, Quadtree, StatePattern, StateTree};

use crate::{FileError, Format};

/// Cells of one state side by side. Places count from the frame's top left.
#[derive(Clone, Copy)]
pub(super) struct Run {
    pub(super) x: u64,
    pub(super) y: u64,
    pub(super) length: u64,
    pub(super) state: u8,
}

/// The squares of one level that lie side by side, each after its left column.
///
/// Places are modulo 2^64. A square may start far outside the frame, but its cells are inside, so
/// theirs are exact.
struct Band<S> {
    level: u32,
    top: u64,
    squares: Vec<(u64, S)>,
}

pub(super) struct Runs<'a> {
    pattern: &'a StatePattern,
    /// Where the root starts.
    corner: (u64, u64),
    format: Format,
}

impl<'a> Runs<'a> {
    pub(super) fn new(
        pattern: &'a StatePattern,
        frame: &Bounds,
        format: Format,
    ) -> Result<Self, FileError> {
        if frame.width().max(frame.height()).bits() > 62 {
            return Err(too_large(format, "it is more than 2^62 cells across"));
        }
        let wrapped =
            |at: BigInt| u64::try_from(at & BigInt::from(u64::MAX)).expect("it was masked");
        let half = BigInt::from(1) << (pattern.occupied().level() - 1);
        let corner = &frame.top_left;
        // The root's south-east quadrant starts at (0, 1).
        Ok(Self {
            pattern,
            corner: (wrapped(-&half - &corner.x), wrapped(1 - half - &corner.y)),
            format,
        })
    }

    pub(super) fn for_each(
        self,
        control: &Control,
        visit: impl FnMut(Run) -> io::Result<()>,
    ) -> Result<(), FileError> {
        match self.pattern.highest_state() {
            ..=1 => self.walk(self.pattern.occupied(), |_, _, _| None, control, visit),
            _ => self.walk(
                &self.pattern.tree(),
                |tree: &StateTree, square, y| Some(tree.row(square, y)),
                control,
                visit,
            ),
        }
    }

    /// `states` gives those of a row of a block, unless they are all 1.
    fn walk<Q: Quadtree>(
        &self,
        pattern: &Q,
        states: impl Fn(&Q, Q::Square, usize) -> Option<[u8; 64]>,
        control: &Control,
        mut visit: impl FnMut(Run) -> io::Result<()>,
    ) -> Result<(), FileError> {
        let squares = Vec::from_iter(pattern.root().map(|root| (self.corner.0, root)));
        let mut bands = vec![Band {
            level: pattern.level(),
            top: self.corner.1,
            squares,
        }];
        let mut open = None::<Run>;
        while let Some(band) = bands.pop() {
            control.check_cancelled()?;
            if band.level > BLOCK_LEVEL {
                let held: usize = bands.iter().map(|band| band.squares.capacity()).sum();
                let bytes = (held + 5 * band.squares.len()) * size_of::<(u64, Q::Square)>();
                control
                    .check_memory(bytes)
                    .map_err(|error| too_large(self.format, error))?;
                bands.extend(
                    [1, 0]
                        .map(|south| band.half(south, pattern))
                        .into_iter()
                        .flatten(),
                );
                continue;
            }
            for (row, &(left, square)) in
                (0..64).flat_map(|row| band.squares.iter().map(move |square| (row, square)))
            {
                let mut cells = pattern.block(square)[row];
                let states = if cells == 0 {
                    None
                } else {
                    states(pattern, square, row)
                };
                while cells != 0 {
                    let start = cells.trailing_zeros();
                    let (state, length) =
                        match states.as_ref().map(|states| &states[start as usize..]) {
                            Some(rest) => (
                                rest[0],
                                rest.iter().take_while(|&&state| state == rest[0]).count() as u32,
                            ),
                            None => (1, (cells >> start).trailing_ones()),
                        };
                    cells &= u64::MAX.unbounded_shl(start + length);
                    let x = left.wrapping_add(start.into());
                    let y = band.top.wrapping_add(row as u64);
                    let run = Run {
                        x,
                        y,
                        length: length.into(),
                        state,
                    };
                    match &mut open {
                        Some(open)
                            if (open.y, open.x + open.length, open.state) == (y, x, state) =>
                        {
                            open.length += run.length;
                        }
                        _ => open.replace(run).map_or(Ok(()), &mut visit)?,
                    }
                }
            }
        }
        Ok(open.map_or(Ok(()), visit)?)
    }
}

impl<S: Copy> Band<S> {
    /// Its northern half, or with `south` as 1 its southern, if that has cells.
    fn half(&self, south: usize, pattern: &impl Quadtree<Square = S>) -> Option<Self> {
        let side = 1u64.checked_shl(self.level - 1).unwrap_or(0);
        let mut squares = Vec::with_capacity(2 * self.squares.len());
        for &(left, square) in &self.squares {
            let quadrants = pattern.quadrants(self.level, square);
            squares.extend(quadrants[2 * south].map(|west| (left, west)));
            squares.extend(quadrants[2 * south + 1].map(|east| (left.wrapping_add(side), east)));
        }
        let top = self.top.wrapping_add(south as u64 * side);
        (!squares.is_empty()).then_some(Self {
            level: self.level - 1,
            top,
            squares,
        })
    }
}

fn too_large(format: Format, reason: impl std::fmt::Display) -> FileError {
    FileError::too_large(format!(
        "the pattern is too large for {format}: {reason}. Save it as .mc"
    ))
}
