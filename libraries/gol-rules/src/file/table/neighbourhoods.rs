//! The neighbourhoods that a rule table can name in its `neighborhood:` setting.

use crate::neighbourhood::{
    CENTRE, EAST, NORTH, NORTH_EAST, NORTH_WEST, SOUTH, SOUTH_EAST, SOUTH_WEST, WEST,
};
use crate::parse_error::quoted;

/// The most neighbours that a cell has in any of these neighbourhoods.
pub(super) const MAX_NEIGHBOURS: usize = 8;

pub(super) struct TableNeighbourhood {
    pub(super) name: &'static str,
    /// The cell and then its neighbours, in the order in which a row of the table lists them. Each
    /// is an index among 3x3 cells in reading order.
    pub(super) positions: &'static [usize],
    /// The symmetries that a table may declare, besides `none` and `permute`.
    pub(super) symmetry_names: &'static [&'static str],
}

pub(super) const NEIGHBOURHOODS: [TableNeighbourhood; 4] = [
    TableNeighbourhood {
        name: "vonNeumann",
        positions: &[CENTRE, NORTH, EAST, SOUTH, WEST],
        symmetry_names: &["rotate4", "rotate4reflect", "reflect_horizontal"],
    },
    TableNeighbourhood {
        name: "Moore",
        positions: &[
            CENTRE, NORTH, NORTH_EAST, EAST, SOUTH_EAST, SOUTH, SOUTH_WEST, WEST, NORTH_WEST,
        ],
        symmetry_names: &[
            "rotate4",
            "rotate4reflect",
            "reflect_horizontal",
            "rotate8",
            "rotate8reflect",
        ],
    },
    TableNeighbourhood {
        name: "hexagonal",
        positions: &[CENTRE, NORTH, EAST, SOUTH_EAST, SOUTH, WEST, NORTH_WEST],
        symmetry_names: &["rotate2", "rotate3", "rotate6", "rotate6reflect"],
    },
    TableNeighbourhood {
        name: "oneDimensional",
        positions: &[CENTRE, WEST, EAST],
        symmetry_names: &["reflect"],
    },
];

impl TableNeighbourhood {
    /// The neighbourhood that has this name, ignoring upper and lower case.
    pub(super) fn from_name(name: &str) -> Result<&'static Self, String> {
        for neighbourhood in &NEIGHBOURHOODS {
            if neighbourhood.name.eq_ignore_ascii_case(name) {
                return Ok(neighbourhood);
            }
        }
        Err(format!(
            "{} is not vonNeumann, Moore, hexagonal or oneDimensional",
            quoted(name)
        ))
    }

    pub(super) fn neighbour_count(&self) -> usize {
        self.positions.len() - 1
    }

    /// A row has an entry for the cell, for each neighbour, and for the next state.
    pub(super) fn entries_per_row(&self) -> usize {
        self.positions.len() + 1
    }
}
