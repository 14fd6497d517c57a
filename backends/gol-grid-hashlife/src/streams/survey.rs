//! Finds the [`Headings`] and the [`Lanes`] of squares, and remembers them.

use gol_core::Error;

use super::lanes::{Axis, Headings, Lanes};
use super::motion::Motion;
use super::overlay::Overlay;
use super::traffic::Traffic;
use crate::leap::{Worker, five_between};
use crate::store::{BLOCK_LEVEL, Branch, EMPTY, Id, Link, Quadrants, Square};

/// Where the nine overlapping squares start, in quarters: the quadrants, and then the five between
/// them.
const CORNERS: [(u32, u32); 4] = [(0, 0), (2, 0), (0, 2), (2, 2)];
const BETWEEN: [(u32, u32); 5] = [(1, 0), (0, 1), (1, 1), (2, 1), (1, 2)];

/// The headings of those quadrants for which they are known, and whether that is all.
#[inline(always)]
fn known_headings(squares: &[Branch], quadrants: [Id; 4]) -> (Headings, bool) {
    let mut headings = 0;
    let mut are_all_known = true;
    for quadrant in quadrants {
        let traffic = Traffic::read(&squares[quadrant as usize].traffic);
        headings |= traffic.map_or(0, |traffic| traffic.headings.0);
        are_all_known &= traffic.is_some();
    }
    (Headings::default().with(Headings(headings)), are_all_known)
}

impl Worker<'_> {
    fn motion(&self, block: Id) -> Motion<'_> {
        Motion::new(
            self.tables.block(block),
            self.team
                .base
                .two_states()
                .expect("only two states have streams"),
        )
    }

    #[inline]
    pub(super) fn traffic(&self, at: usize, square: Id) -> &Link {
        &self.tables.branches(at)[square as usize].traffic
    }

    #[inline]
    pub(super) fn headings(&mut self, at: usize, square: Id) -> Result<Headings, Error> {
        match Traffic::read(self.traffic(at, square)) {
            Some(traffic) => Ok(traffic.headings),
            None => self.find_headings(at, square),
        }
    }

    fn find_headings(&mut self, at: usize, square: Id) -> Result<Headings, Error> {
        let quadrants = self.tables.branches(at)[square as usize].quadrants();
        let mut headings;
        if at == 0 {
            headings = self.motion(square).headings();
        } else if let Some(overlay) = Overlay::of(quadrants) {
            headings = Headings::new(overlay.axis, true, true);
        } else {
            // Most squares are jammed, and most often a quadrant is known to be.
            let (known, are_all_known) = known_headings(self.tables.branches(at - 1), quadrants);
            headings = known;
            for quadrant in quadrants {
                if are_all_known || headings == Headings::JAMMED {
                    break;
                }
                self.count_work_in_place()?;
                headings = headings.with(self.headings(at - 1, quadrant)?);
            }
        }
        Traffic {
            headings,
            lanes: EMPTY,
        }
        .write(self.traffic(at, square));
        Ok(headings)
    }

    #[inline]
    pub(super) fn lanes(&mut self, at: usize, square: Id, axis: Axis) -> Result<Lanes, Error> {
        if square == EMPTY {
            return Ok(Lanes::default());
        }
        if let Some(Traffic {
            lanes: id @ 1.., ..
        }) = Traffic::read(self.traffic(at, square))
            && let Some(lanes) =
                Lanes::from_words(self.tables.lanes.squares()[id as usize].contents(), axis)
        {
            return Ok(lanes);
        }
        self.find_lanes(at, square, axis)
    }

    fn find_lanes(&mut self, at: usize, square: Id, axis: Axis) -> Result<Lanes, Error> {
        let headings = self.headings(at, square)?;
        if headings.with(Headings::new(axis, true, true)) == Headings::JAMMED {
            return Ok(Lanes::JAMMED);
        }
        self.count_work_in_place()?;
        let quadrants = self.tables.branches(at)[square as usize].quadrants();
        let lanes = if at == 0 {
            self.motion(square).lanes(axis)
        } else if let Some(Overlay {
            layers: [forward, backward],
            ..
        }) = Overlay::of(quadrants)
        {
            // This is quicker to work out again than to remember.
            let forward = self.lanes(at, forward, axis)?.occupied;
            let backward = self.lanes(at, backward, axis)?.occupied;
            return Ok(Lanes::new(forward | backward, forward, backward));
        } else {
            self.lanes_of_branch(at, quadrants, axis)?
        };
        let id = self.tables.intern_lanes(lanes.to_words(axis))?;
        if id >= Traffic::MAX_LANES || lanes == Lanes::JAMMED && headings != Headings::default() {
            Traffic::JAMMED.write(self.traffic(at, square));
            return Ok(Lanes::JAMMED);
        }
        Traffic {
            headings,
            lanes: id,
        }
        .write(self.traffic(at, square));
        Ok(lanes)
    }

    fn lanes_of_branch(
        &mut self,
        at: usize,
        quadrants: [Id; 4],
        axis: Axis,
    ) -> Result<Lanes, Error> {
        let lanes = self.add_lanes(Lanes::default(), at, &quadrants, &CORNERS, axis)?;
        if lanes.is_two_way() {
            return Ok(lanes);
        }
        // The quadrants say nothing of their borders. A proof needs the squares that lie across
        // those.
        let parts = quadrants
            .map(|quadrant| Quadrants(self.tables.branches(at - 1)[quadrant as usize].quadrants()));
        let mut between = [EMPTY; 5];
        self.tables
            .intern_branches(at - 1, &five_between(&parts), &mut between)?;
        self.add_lanes(lanes, at, &between, &BETWEEN, axis)
    }

    #[inline]
    fn add_lanes(
        &mut self,
        mut lanes: Lanes,
        at: usize,
        parts: &[Id],
        places: &[(u32, u32)],
        axis: Axis,
    ) -> Result<Lanes, Error> {
        for (&part, &(x, y)) in parts.iter().zip(places) {
            lanes = lanes.with(
                self.lanes(at - 1, part, axis)?,
                axis.lane_at(BLOCK_LEVEL + at as u32 - 2, x, y),
            );
        }
        Ok(lanes)
    }
}
