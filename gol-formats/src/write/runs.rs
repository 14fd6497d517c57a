//! A pattern's alive cells in reading order, as runs.

use gol_core::{Block, Bounds, Control, Coordinate, Pattern};

use crate::{FileError, Format};

/// Alive cells side by side. Places count from the frame's top left.
#[derive(Clone, Copy)]
pub(super) struct Run {
    pub(super) x: u64,
    pub(super) y: u64,
    pub(super) length: u64,
}

/// A pattern's blocks in reading order, relative to the corner of a frame.
pub(super) struct Runs(Vec<(Coordinate, Block)>);

impl Runs {
    pub(super) fn new(pattern: &Pattern, frame: &Bounds, format: Format, control: &Control) -> Result<Self, FileError> {
        let too_large =
            |reason| FileError::too_large(format!("the pattern is too large for {format}: {reason}. Save it as .mc"));
        if frame.width().max(frame.height()).bits() > 62 {
            return Err(too_large("it is more than 2^62 cells across".into()));
        }
        let count = pattern.block_count();
        control
            .check_memory(&count * size_of::<(Coordinate, Block)>())
            .map_err(|error| too_large(error.to_string()))?;
        let corner = frame.top_left();
        let (pattern, left, top) = match (i32::try_from(&corner.x), i32::try_from(&corner.y)) {
            (Ok(left), Ok(top)) => (pattern.clone(), left.into(), top.into()),
            _ => (pattern.translated(&-&corner.x, &-&corner.y, control)?, 0i64, 0i64),
        };
        let mut blocks = Vec::with_capacity(usize::try_from(count).unwrap_or(0));
        blocks.extend(
            pattern.blocks::<Coordinate>()?.map(|(at, block)| (Coordinate::new(at.x - left, at.y - top), block)),
        );
        blocks.sort_unstable_by_key(|&(place, _)| place);
        Ok(Self(blocks))
    }

    pub(super) fn for_each(
        &self,
        control: &Control,
        mut visit: impl FnMut(Run) -> std::io::Result<()>,
    ) -> Result<(), FileError> {
        let mut open: Option<Run> = None;
        for band in self.0.chunk_by(|(one, _), (other, _)| one.y == other.y) {
            control.check_cancelled()?;
            for (row, (corner, block)) in (0..64).flat_map(|row| band.iter().map(move |block| (row, block))) {
                let mut cells = block[row];
                while cells != 0 {
                    let start = cells.trailing_zeros();
                    let length = (cells >> start).trailing_ones().into();
                    // Adding the lowest cell carries through its run, and so clears it.
                    cells &= cells.wrapping_add(1 << start);
                    let run =
                        Run { x: (corner.x + i64::from(start)) as u64, y: (corner.y + row as i64) as u64, length };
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
