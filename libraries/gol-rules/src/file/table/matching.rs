//! Finds the first row of a rule table that matches a cell and its neighbours.
//!
//! A row has an *input* for each of those cells. A *bound variable* is one that must have the same
//! value throughout a row. [The parent module](super) has an example.
//!
//! The rows are never expanded into single cases. Under the symmetry `permute`, one row can stand
//! for billions of neighbourhoods, and a decision tree for it can be just as large. Instead a
//! [`RowIndex`] rules out most rows quickly, and the rest are matched as they were written.

use super::bipartite::{InputSet, can_assign_all};
use super::index::RowIndex;
use super::neighbourhoods::MAX_NEIGHBOURS;
use super::rows::{BoundVariable, Input, Output, Row, StateList};
use super::symmetry::{Permutation, Symmetry};
use crate::Orientation;

const MAX_INPUTS: usize = 1 + MAX_NEIGHBOURS;

/// The value that is being tried for each bound variable of a row.
type BoundValues = [u8; MAX_INPUTS];

#[derive(Debug, PartialEq, Eq)]
pub(in crate::file) struct Table {
    pub(in crate::file) state_count: u16,
    /// The cell and then its neighbours, in the order of a row's inputs. Each is an index among 3x3
    /// cells in reading order.
    pub(in crate::file) positions: &'static [usize],
    symmetry: Symmetry,
    /// The lists of states that the rows' inputs refer to.
    lists: Vec<StateList>,
    rows: Vec<Row>,
    index: RowIndex,
}

impl Table {
    pub(super) fn new(
        state_count: u16,
        positions: &'static [usize],
        symmetry: Symmetry,
        lists: Vec<StateList>,
        rows: Vec<Row>,
    ) -> Self {
        let neighbour_count = positions.len() - 1;
        let index = RowIndex::new(state_count, neighbour_count, &symmetry, &lists, &rows);
        Self {
            state_count,
            positions,
            symmetry,
            lists,
            rows,
            index,
        }
    }

    /// Whether the table's declared symmetry includes the given orientation. The caller must
    /// have checked that `orientation` moves every neighbour onto a neighbour.
    pub(in crate::file) fn declares_symmetry(&self, orientation: Orientation) -> bool {
        match &self.symmetry {
            Symmetry::Permutations(permutations) => permutations
                .iter()
                .any(|permutation| self.moves_neighbours_alike(permutation, orientation)),
            Symmetry::AnyOrder => true,
        }
    }

    /// Whether a permutation and an orientation take each neighbour to the same place.
    fn moves_neighbours_alike(&self, permutation: &Permutation, orientation: Orientation) -> bool {
        let neighbour_positions = &self.positions[1..];
        for (&position, &permuted_index) in neighbour_positions.iter().zip(permutation) {
            let permuted_position = neighbour_positions[usize::from(permuted_index)];
            if orientation.of_position(position) != permuted_position {
                return false;
            }
        }
        true
    }

    /// The next state of the centre of nine cells, which are in reading order. If no row matches,
    /// the cell stays as it is.
    pub(in crate::file) fn next(&self, cells_in_reading_order: [u8; 9]) -> u8 {
        // From here on, `cells` is in the order of a row's inputs: the centre, then its neighbours.
        let mut buffer = [0; MAX_INPUTS];
        for (state, &position) in buffer.iter_mut().zip(self.positions) {
            *state = cells_in_reading_order[position];
        }
        let cells = &buffer[..self.positions.len()];

        let current_state = cells[0];
        self.index
            .candidate_rows(cells)
            .find_map(|row_number| self.apply_row(&self.rows[row_number], cells))
            .unwrap_or(current_state)
    }

    /// The row's output, if the row matches the cells.
    fn apply_row(&self, row: &Row, cells: &[u8]) -> Option<u8> {
        let first_variable = 0;
        self.search_bound_values(row, cells, first_variable, BoundValues::default())
    }

    /// Tries every combination of values for the bound variables from `variable` on, and returns
    /// the row's output for the first combination that matches. `values` holds the values of the
    /// earlier variables.
    fn search_bound_values(
        &self,
        row: &Row,
        cells: &[u8],
        variable: BoundVariable,
        mut values: BoundValues,
    ) -> Option<u8> {
        let uses_variable = |input: &&Input| input.bound_variable == Some(variable);
        let Some(input) = row.inputs.iter().find(uses_variable) else {
            // The row has no more bound variables, so the combination is complete.
            return self.output_if_matches(row, cells, &values);
        };

        for &value in &self.lists[input.list_index as usize].states {
            // Each input with this value needs a cell of its own in that state. Skip the value if
            // there is no such cell, or if there are too few.
            if !cells.contains(&value) {
                continue;
            }
            values[usize::from(variable)] = value;
            let values_so_far = &values[..=usize::from(variable)];
            let cells_needed = count_inputs_bound_to(value, row, values_so_far);
            let cells_available = cells.iter().filter(|&&state| state == value).count();
            if cells_needed > cells_available {
                continue;
            }
            if let Some(output) = self.search_bound_values(row, cells, variable + 1, values) {
                return Some(output);
            }
        }
        None
    }

    /// The row's output, if the row matches the cells when its bound variables have these values.
    fn output_if_matches(&self, row: &Row, cells: &[u8], values: &BoundValues) -> Option<u8> {
        let centre_matches = self.accepts(row.inputs[0], cells[0], values);
        if !centre_matches || !self.neighbours_match(&row.inputs[1..], &cells[1..], values) {
            return None;
        }
        match row.output {
            Output::State(state) => Some(state),
            Output::ValueOf(variable) => Some(values[usize::from(variable)]),
        }
    }

    /// Whether the neighbours match their inputs in any order that the symmetry allows.
    fn neighbours_match(&self, inputs: &[Input], neighbours: &[u8], values: &BoundValues) -> bool {
        match &self.symmetry {
            Symmetry::Permutations(permutations) => permutations
                .iter()
                .any(|permutation| self.match_in_order(permutation, inputs, neighbours, values)),
            Symmetry::AnyOrder => self.match_in_any_order(inputs, neighbours, values),
        }
    }

    /// Whether each neighbour matches the input that `permutation` pairs it with.
    fn match_in_order(
        &self,
        permutation: &Permutation,
        inputs: &[Input],
        neighbours: &[u8],
        values: &BoundValues,
    ) -> bool {
        for (&state, &input_index) in neighbours.iter().zip(permutation) {
            if !self.accepts(inputs[usize::from(input_index)], state, values) {
                return false;
            }
        }
        true
    }

    /// Whether each neighbour can be paired with a different input that accepts it.
    fn match_in_any_order(
        &self,
        inputs: &[Input],
        neighbours: &[u8],
        values: &BoundValues,
    ) -> bool {
        let mut acceptable_inputs: [InputSet; MAX_NEIGHBOURS] = [0; MAX_NEIGHBOURS];
        for (acceptable, &state) in acceptable_inputs.iter_mut().zip(neighbours) {
            for (input_index, &input) in inputs.iter().enumerate() {
                // This sets the input's bit if it accepts the neighbour, without a branch.
                let is_accepted = self.accepts(input, state, values);
                *acceptable |= InputSet::from(is_accepted) << input_index;
            }
        }
        can_assign_all(acceptable_inputs, neighbours.len())
    }

    /// Whether an input accepts a cell in this state.
    #[inline]
    fn accepts(&self, input: Input, state: u8, values: &BoundValues) -> bool {
        match input.bound_variable {
            Some(variable) => values[usize::from(variable)] == state,
            None => self.lists[input.list_index as usize].contains(state),
        }
    }
}

/// Counts the inputs of a row whose bound variable has been given `value`. `values_so_far` holds
/// the values of the row's first few variables, and the other variables have none yet.
fn count_inputs_bound_to(value: u8, row: &Row, values_so_far: &[u8]) -> usize {
    row.inputs
        .iter()
        .filter_map(|input| input.bound_variable)
        .filter(|&variable| values_so_far.get(usize::from(variable)) == Some(&value))
        .count()
}
