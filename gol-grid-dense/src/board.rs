//! The cells of a board: getting them in and out, and keeping the margin.

use gol_core::{Bounds, Canvas, Control, Coordinate, Edges, Error, Pattern, Position, Topology};
use gol_kernel::{Bands, InstructionSet};

use crate::layout::Layout;

#[derive(Debug)]
pub(crate) struct Board {
    pub(crate) layout: Layout,
    pub(crate) slabs: Vec<Bands>,
    /// For how many more generations the cells are sure to stay on the board.
    pub(crate) room: u64,
}

impl Board {
    /// As [`new`](Self::new), for cells from outside, which must be within the range.
    pub(crate) fn from_pattern(
        pattern: &Pattern,
        topology: Topology,
        instruction_set: InstructionSet,
        control: &Control,
    ) -> Result<Self, Error> {
        let board = Self::new(pattern, topology, instruction_set, control)?;
        pattern.require_range::<Coordinate>()?;
        Ok(board)
    }

    pub(crate) fn new(
        pattern: &Pattern,
        topology: Topology,
        instruction_set: InstructionSet,
        control: &Control,
    ) -> Result<Self, Error> {
        topology.require_fit(pattern)?;
        let layout = Layout::new(topology, pattern.bounds().as_ref(), instruction_set, control)?;
        let (words, lanes) = (layout.width.div_ceil(64), layout.lanes());
        let joined = topology.left_and_right() == Edges::Joined;
        let bands = |_| Bands::new(instruction_set, layout.width, layout.band_height, layout.halo, joined);
        let mut slabs = (0..layout.slabs).map(bands).collect::<Result<Vec<_>, _>>()?;

        // The pattern's rows are put in the bands as they are, and each is then rearranged in place.
        for (corner, block) in pattern.blocks::<Coordinate>()? {
            control.check_cancelled()?;
            let (x, top) = (corner.x - layout.corner.x, corner.y - layout.corner.y);
            let (word, shift) = (x >> 6, x & 63);
            let rows = top.max(0) as usize..((top + 64) as usize).min(layout.height);
            let first = rows.start / layout.band_height;
            for (slab, band) in (first..layout.slabs * lanes).map(|band| (band / lanes, band % lanes)) {
                let band_top = layout.top_of(slab, band);
                if band_top >= rows.end && layout.height - layout.band_height >= rows.end {
                    break;
                }
                for y in rows.start.max(band_top)..rows.end.min(band_top + layout.band_height) {
                    let cells = u128::from(block[(y as i64 - top) as usize]) << shift;
                    let row = slabs[slab].plain_row(y - band_top);
                    for (word, part) in [(word, cells as u64), (word + 1, (cells >> 64) as u64)] {
                        if (0..words as i64).contains(&word) {
                            row[word as usize * lanes + band] |= part;
                        }
                    }
                }
            }
        }
        slabs.iter_mut().for_each(Bands::arrange);
        Ok(Self { layout, slabs, room: if topology.is_finite() { u64::MAX } else { 0 } })
    }

    pub(crate) fn try_clone(&self) -> Result<Self, Error> {
        Ok(Self { slabs: self.slabs.iter().map(Bands::try_clone).collect::<Result<_, _>>()?, ..*self })
    }

    #[inline]
    pub(crate) fn is_alive(&self, cell: Coordinate) -> bool {
        self.layout.offset_of(cell).is_some_and(|(x, y)| {
            let (slab, band, row) = self.layout.locate(y);
            self.slabs[slab].is_alive(band, row as isize, x)
        })
    }

    pub(crate) fn population(&self) -> u64 {
        self.by_row(&self.slabs.iter().map(Bands::populations).collect::<Vec<_>>()).sum()
    }

    /// From values for each row of each band of each slab, those for each row of the board.
    fn by_row<T: Copy>(&self, slabs: &[Vec<T>]) -> impl DoubleEndedIterator<Item = T> + ExactSizeIterator {
        let places = (0..self.layout.height).map(|y| self.layout.locate(y));
        places.map(move |(slab, band, row)| slabs[slab][row * self.layout.lanes() + band])
    }

    /// The top left and bottom right of the alive cells.
    fn extent(&self) -> Option<[Coordinate; 2]> {
        let (columns, rows): (Vec<_>, Vec<_>) = self.slabs.iter().map(Bands::occupied).unzip();
        let (top, bottom) = (self.by_row(&rows).position(|any| any)?, self.by_row(&rows).rposition(|any| any)?);
        let words = || (0..columns[0].len()).map(|word| (word, columns.iter().fold(0, |all, slab| all | slab[word])));
        let left =
            words().find(|&(_, cells)| cells != 0).map(|(word, cells)| word * 64 + cells.trailing_zeros() as usize)?;
        let right = words().rfind(|&(_, cells)| cells != 0).map(|(word, cells)| word * 64 + cells.ilog2() as usize)?;
        Some([self.layout.cell_at(left as isize, top as isize), self.layout.cell_at(right as isize, bottom as isize)])
    }

    pub(crate) fn bounds(&self) -> Option<Bounds> {
        self.extent().map(|[first, last]| Bounds::spanning(&first, &last))
    }

    /// Calls `visit` with up to 64 rows of 64 cells and the place of their first, until it has seen every cell.
    pub(crate) fn for_each_piece<E>(
        &self,
        mut visit: impl FnMut(Coordinate, &[u64]) -> Result<(), E>,
    ) -> Result<(), E> {
        let layout = &self.layout;
        let length = layout.width.div_ceil(64) * layout.lanes();
        let mut plain = vec![0; layout.band_height.min(64) * length];
        for (slab, bands) in self.slabs.iter().enumerate() {
            for start in (0..layout.band_height).step_by(64) {
                let count = (layout.band_height - start).min(64);
                plain.chunks_mut(length).take(count).zip(start..).for_each(|(plain, row)| bands.read_plain(row, plain));
                for at in 0..length {
                    let mut piece = [0; 64];
                    piece[..count]
                        .iter_mut()
                        .zip(plain[at..].iter().step_by(length))
                        .for_each(|(to, from)| *to = *from);
                    let (word, band) = (at / layout.lanes(), at % layout.lanes());
                    let top = layout.top_of(slab, band) + start;
                    // Rows that an earlier band holds too have been seen.
                    let seen = ((slab * layout.lanes() + band) * layout.band_height).saturating_sub(top).min(count);
                    visit(layout.cell_at(word as isize * 64, (top + seen) as isize), &piece[seen..count])?;
                }
            }
        }
        Ok(())
    }

    pub(crate) fn to_pattern(&self, control: &Control) -> Result<Pattern, Error> {
        let mut canvas = Canvas::new(control);
        self.for_each_piece(|corner, rows| canvas.draw(corner, rows))?;
        canvas.finish()
    }

    /// Sees that there is room for at least one pass, moving to a new board if need be.
    pub(crate) fn make_room(&mut self, control: &Control) -> Result<(), Error> {
        let Layout { topology, instruction_set, halo, .. } = self.layout;
        if self.room < halo as u64 {
            self.room = self.measure_room();
        }
        if self.room < crate::layout::LEAST_ROOM {
            *self = Self::new(&self.to_pattern(control)?, topology, instruction_set, control)?;
            self.room = self.measure_room();
        }
        Ok(())
    }

    /// The distance from the cells to the nearest edge of the board that is not an edge of the grid.
    fn measure_room(&self) -> u64 {
        let Layout { topology, corner, width, height, .. } = self.layout;
        let Some([first, last]) = self.extent() else { return u64::MAX };
        let end = corner.offset(width as i64 - 1, height as i64 - 1).unwrap_or(corner);
        let across = topology.columns().is_none().then(|| (first.x - corner.x).min(end.x - last.x) as u64);
        let down = topology.rows().is_none().then(|| (first.y - corner.y).min(end.y - last.y) as u64);
        across.into_iter().chain(down).min().unwrap_or(u64::MAX)
    }
}
