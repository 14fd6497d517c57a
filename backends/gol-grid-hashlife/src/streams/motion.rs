//! How the cells of one block move. Nothing here knows a glider: the block is run, under any rule.

use gol_core::{Block, Coordinate, Rectangle};
use gol_kernel::{Kernel, Span};

use super::lanes::{Axis, Headings, Lanes};

/// The period of the ships that are looked for. Under Conway's rule they are the glider and the
/// common spaceships.
const PERIOD: usize = 4;

pub(super) struct Motion<'a> {
    kernel: &'a Kernel,
    cells: Block,
    /// A period later.
    later: Block,
}

impl<'a> Motion<'a> {
    pub(super) fn new(cells: Block, kernel: &'a Kernel) -> Self {
        Self {
            kernel,
            cells,
            later: advanced(cells, kernel, Span::new(PERIOD, false)),
        }
    }

    pub(super) fn headings(&self) -> Headings {
        let mut fitting = Axis::ALL.into_iter().filter_map(|axis| {
            let [forward, backward] = self.ways(axis)?.map(|cells| cells != [0; 64]);
            Some(Headings::new(axis, forward, backward))
        });
        match (fitting.next(), fitting.next()) {
            (None, _) => Headings::JAMMED,
            (Some(headings), None) => headings,
            // Too little of the ship is in sight.
            _ => Headings::default(),
        }
    }

    pub(super) fn lanes(&self, axis: Axis) -> Lanes {
        let Some([forward, backward]) = self.ways(axis) else {
            return Lanes::JAMMED;
        };
        let mut ever_alive = self.cells;
        let mut phase = self.cells;
        for generation in 1..PERIOD {
            phase = advanced(phase, self.kernel, Span::new(1, generation % 2 == 0));
            (generation..64 - generation)
                .for_each(|y| ever_alive[y] |= phase[y] & unspoilt(generation));
        }
        Lanes::new(
            axis.lanes_of(&ever_alive),
            axis.lanes_of(&forward),
            axis.lanes_of(&backward),
        )
    }

    /// The cells that moving backwards does not explain, and those that moving forwards does not.
    /// `None` if any is both.
    fn ways(&self, axis: Axis) -> Option<[Block; 2]> {
        let (dx, dy) = axis.velocity();
        let mut ways = [[0; 64]; 2];
        let [forward, backward] = &mut ways;
        for y in PERIOD..64 - PERIOD {
            let ahead = self.cells[y.wrapping_add_signed(dy as isize)];
            let behind = self.cells[y.wrapping_add_signed(-dy as isize)];
            forward[y] = (self.later[y] ^ (ahead >> dx)) & unspoilt(PERIOD);
            backward[y] = (self.later[y] ^ (behind << dx)) & unspoilt(PERIOD);
            if forward[y] & backward[y] != 0 {
                return None;
            }
        }
        Some(ways)
    }
}

fn advanced(mut cells: Block, kernel: &Kernel, span: Span) -> Block {
    kernel.advance_block(
        &mut cells,
        span,
        Rectangle::with_corners(Coordinate::new(0, 0), Coordinate::new(63, 63)),
    );
    cells
}

/// The columns that are still right after so many generations.
fn unspoilt(generations: usize) -> u64 {
    (u64::MAX << generations) & (u64::MAX >> generations)
}
