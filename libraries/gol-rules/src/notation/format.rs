//! Writes a two-state rule in its canonical form, which uses the simplest notation that can express
//! the rule.

use super::map::{self, HexagonalMap};
use super::parse::parse;
use super::{counts, hensel, wolfram};
use crate::CellState::{Alive, Dead};
use crate::RuleTable;
use crate::neighbourhood::{HEXAGONAL_MASK, MOORE_MASK, VON_NEUMANN_MASK};

/// A way to write a two-state rule.
///
/// The `u16` in a variant is a mask of the cells that the notation treats as neighbours. See
/// [`crate::neighbourhood`].
#[derive(Clone, Copy)]
pub(crate) enum Notation {
    /// Numbers of alive neighbours alone, as in `B3/S23`.
    Counts(u16),
    /// Numbers of alive neighbours, with letters for their arrangements, as in `B2n3/S23-q`.
    Isotropic(u16),
    /// The number of a one-dimensional rule, as in `W30`.
    Wolfram,
    /// The whole table in base64, as in `MAPABb+6A`.
    Map(u16),
}

impl Notation {
    const SIMPLEST_FIRST: [Self; 8] = [
        Self::Counts(MOORE_MASK),
        Self::Counts(VON_NEUMANN_MASK),
        Self::Counts(HEXAGONAL_MASK),
        Self::Isotropic(MOORE_MASK),
        Self::Isotropic(HEXAGONAL_MASK),
        Self::Wolfram,
        Self::Map(VON_NEUMANN_MASK),
        Self::FULL_MAP,
    ];

    /// The notation that can express every rule.
    const FULL_MAP: Self = Self::Map(MOORE_MASK);

    /// The simplest notation that can express a rule.
    pub(crate) fn simplest_for(table: &RuleTable) -> Self {
        Self::SIMPLEST_FIRST
            .into_iter()
            .find(|notation| notation.can_express(table))
            .unwrap_or(Self::FULL_MAP)
    }

    /// Like [`simplest_for`](Self::simplest_for), but only tries notations that have exactly these
    /// neighbours.
    pub(crate) fn simplest_with_neighbours(table: &RuleTable, neighbour_mask: u16) -> Self {
        Self::SIMPLEST_FIRST
            .into_iter()
            .filter(|notation| notation.neighbour_mask() == neighbour_mask)
            .find(|notation| notation.can_express(table))
            .unwrap_or(Self::FULL_MAP)
    }

    fn can_express(self, table: &RuleTable) -> bool {
        if let Self::Counts(neighbour_mask) = self {
            return table.as_life_like_with_neighbours(neighbour_mask).is_some();
        }
        if let Self::Isotropic(MOORE_MASK) = self {
            return hensel::can_express(table);
        }
        // Write the rule, and see whether it reads back unchanged.
        let text = self.format(table);
        parse(&text, HexagonalMap::Refuse).is_ok_and(|parsed| parsed.table == *table)
    }

    fn neighbour_mask(self) -> u16 {
        match self {
            Self::Counts(mask) | Self::Isotropic(mask) | Self::Map(mask) => mask,
            Self::Wolfram => MOORE_MASK,
        }
    }

    /// The name, for use in messages, of the family of rules that need this notation.
    pub(crate) fn family_name(self) -> &'static str {
        match self {
            Self::Counts(VON_NEUMANN_MASK) => "von Neumann",
            Self::Counts(HEXAGONAL_MASK) => "hexagonal",
            Self::Counts(_) => "Life-like",
            Self::Isotropic(HEXAGONAL_MASK) => "isotropic hexagonal",
            Self::Isotropic(_) => "isotropic non-totalistic",
            Self::Wolfram => "one-dimensional",
            Self::Map(_) => "MAP",
        }
    }

    /// Writes a two-state rule in this notation.
    pub(crate) fn format(self, table: &RuleTable) -> String {
        match self {
            Self::Counts(neighbour_mask) | Self::Isotropic(neighbour_mask) => {
                let birth = counts::format(table, Dead, neighbour_mask);
                let survival = counts::format(table, Alive, neighbour_mask);
                let suffix = neighbourhood_suffix(neighbour_mask);
                format!("B{birth}/S{survival}{suffix}")
            }
            Self::Wolfram => wolfram::format(table),
            Self::Map(neighbour_mask) => map::format(table, neighbour_mask),
        }
    }

    /// Writes a Generations rule, such as `345/2/4`, whose births and survivals follow `table`.
    pub(crate) fn format_generations(self, table: &RuleTable, state_count: u16) -> String {
        let neighbour_mask = self.neighbour_mask();
        match self {
            Self::Counts(_) | Self::Isotropic(_) => {
                let birth = counts::format(table, Dead, neighbour_mask);
                let survival = counts::format(table, Alive, neighbour_mask);
                let suffix = neighbourhood_suffix(neighbour_mask);
                format!("{survival}/{birth}/{state_count}{suffix}")
            }
            // Wolfram's notation has no place for a number of states, so a MAP stands in for it.
            Self::Wolfram | Self::Map(_) => {
                format!("{}/{state_count}", map::format(table, neighbour_mask))
            }
        }
    }
}

fn neighbourhood_suffix(neighbour_mask: u16) -> &'static str {
    match neighbour_mask {
        VON_NEUMANN_MASK => "V",
        HEXAGONAL_MASK => "H",
        _ => "",
    }
}
