//! A summary of a cell's four neighbours, under von Neumann's rule and its extensions.
//!
//! An *input* is a neighbouring arrow that points at the cell, and an *outlet* is any other
//! neighbouring arrow. A *signal* is an input that is excited. Arrows, junctions and crossings are
//! described in [`super::states`].

use super::states::{
    Arrow, ArrowKind, Direction, EAST, FIRING_AND_CHARGED_JUNCTION, FIRING_JUNCTION,
    HORIZONTAL_CROSSING, NORTH, SOUTH, TWO_WAY_CROSSING, VERTICAL_CROSSING, WEST, opposite,
};
use crate::neighbourhood;

/// A set of a cell's four sides, with one bit for each [`Direction`].
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Sides(u8);

impl Sides {
    const HORIZONTAL: Self = Self((1 << EAST) | (1 << WEST));
    const VERTICAL: Self = Self((1 << NORTH) | (1 << SOUTH));

    /// Adds a side if `condition` is true, without a branch.
    #[inline]
    fn insert_if(&mut self, side: Direction, condition: bool) {
        self.0 |= u8::from(condition) << side;
    }

    #[inline]
    fn intersection(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    #[inline]
    fn difference(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    #[inline]
    pub(super) fn contains(self, side: Direction) -> bool {
        self.0 & (1 << side) != 0
    }

    #[inline]
    pub(super) fn count(self) -> u32 {
        self.0.count_ones()
    }

    /// Whether the set has any side.
    #[inline]
    pub(super) fn any(self) -> bool {
        self.0 != 0
    }

    /// Whether the set has any side other than `excluded`.
    #[inline]
    pub(super) fn any_except(self, excluded: Direction) -> bool {
        self.difference(Self(1 << excluded)).any()
    }

    /// Whether the set has the east or the west side.
    #[inline]
    pub(super) fn any_horizontal(self) -> bool {
        self.intersection(Self::HORIZONTAL).any()
    }

    /// Whether the set has the north or the south side.
    #[inline]
    pub(super) fn any_vertical(self) -> bool {
        self.intersection(Self::VERTICAL).any()
    }
}

/// What is on each side of a cell.
#[derive(Default)]
pub(super) struct Neighbours {
    /// The state of each neighbour, indexed by [`Direction`].
    states: [u8; 4],
    /// The arrows that point at the cell.
    pub(super) inputs: Sides,
    /// The arrows that do not point at the cell.
    pub(super) outlets: Sides,
    /// The junctions and crossings that are firing towards the cell.
    pub(super) firing_junctions: Sides,
    excited_arrows: Sides,
    special_arrows: Sides,
}

impl Neighbours {
    /// Summarises the neighbours of the centre of nine cells, which are in reading order.
    #[inline]
    pub(super) fn new(cells: [u8; 9]) -> Self {
        let states = [
            cells[neighbourhood::EAST],
            cells[neighbourhood::NORTH],
            cells[neighbourhood::WEST],
            cells[neighbourhood::SOUTH],
        ];
        let mut neighbours = Self {
            states,
            ..Self::default()
        };
        for side in [EAST, NORTH, WEST, SOUTH] {
            neighbours.record(side, states[usize::from(side)]);
        }
        neighbours
    }

    /// Adds the neighbour on one side to the sets that it belongs in.
    #[inline]
    fn record(&mut self, side: Direction, state: u8) {
        if let Some(arrow) = Arrow::from_state(state) {
            let points_at_cell = arrow.direction == opposite(side);
            let is_special = arrow.kind == ArrowKind::Special;
            self.inputs.insert_if(side, points_at_cell);
            self.outlets.insert_if(side, !points_at_cell);
            self.excited_arrows.insert_if(side, arrow.is_excited);
            self.special_arrows.insert_if(side, is_special);
        }
        let fires_at_cell = match state {
            FIRING_JUNCTION | FIRING_AND_CHARGED_JUNCTION | TWO_WAY_CROSSING => true,
            HORIZONTAL_CROSSING => Sides::HORIZONTAL.contains(side),
            VERTICAL_CROSSING => Sides::VERTICAL.contains(side),
            _ => false,
        };
        self.firing_junctions.insert_if(side, fires_at_cell);
    }

    /// The state of the neighbour on one side.
    #[inline]
    pub(super) fn state(&self, side: Direction) -> u8 {
        self.states[usize::from(side)]
    }

    /// The inputs that are ordinary arrows, whether or not they are excited.
    #[inline]
    pub(super) fn ordinary_inputs(&self) -> Sides {
        self.inputs.difference(self.special_arrows)
    }

    /// The excited inputs of both kinds.
    #[inline]
    pub(super) fn all_signals(&self) -> Sides {
        self.inputs.intersection(self.excited_arrows)
    }

    /// The excited inputs of one kind.
    #[inline]
    pub(super) fn signals(&self, kind: ArrowKind) -> Sides {
        match kind {
            ArrowKind::Ordinary => self.all_signals().difference(self.special_arrows),
            ArrowKind::Special => self.all_signals().intersection(self.special_arrows),
        }
    }

    /// Whether a junction with these neighbours becomes charged. A junction is an AND gate: it
    /// needs at least one ordinary input, and all of its ordinary inputs must be excited.
    #[inline]
    pub(super) fn would_charge_junction(&self) -> bool {
        let ordinary_inputs = self.ordinary_inputs();
        ordinary_inputs.any() && ordinary_inputs == self.signals(ArrowKind::Ordinary)
    }
}
