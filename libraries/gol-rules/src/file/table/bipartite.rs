//! Decides whether a cell's neighbours can be put in an order that matches a row of a rule table.
//!
//! Each *input* of the row is a set of states, and accepts any neighbour that is in one of them.
//! Every neighbour needs an input of its own. This is bipartite matching, which is solved here with
//! augmenting paths (Kuhn's algorithm).
//!
//! For example, take the inputs `{1,2}` and `{1}`, and neighbours in states 1 and 2. The first
//! neighbour takes the first input. That is the only input that accepts the second neighbour, so
//! the first neighbour is moved to the second input.

use super::neighbourhoods::MAX_NEIGHBOURS;

/// A set of a row's inputs, in which bit `n` stands for input `n`.
pub(super) type InputSet = u8;

/// Whether each of the first `neighbour_count` neighbours can be given a different input.
/// `acceptable_inputs` holds, for each neighbour, the inputs that accept it.
#[inline]
pub(super) fn can_assign_all(
    acceptable_inputs: [InputSet; MAX_NEIGHBOURS],
    neighbour_count: usize,
) -> bool {
    let mut assignment = Assignment {
        acceptable_inputs,
        neighbour_of_input: [None; MAX_NEIGHBOURS],
    };
    for neighbour in 0..neighbour_count {
        let mut tried_inputs = 0;
        if !assignment.try_assign(neighbour, &mut tried_inputs) {
            return false;
        }
    }
    true
}

struct Assignment {
    /// For each neighbour, the inputs that accept it.
    acceptable_inputs: [InputSet; MAX_NEIGHBOURS],
    /// For each input, the neighbour that it is assigned to so far.
    neighbour_of_input: [Option<usize>; MAX_NEIGHBOURS],
}

impl Assignment {
    /// Gives a neighbour an input, moving other neighbours if necessary, and returns whether that
    /// worked. `tried_inputs` keeps the search from visiting any input twice.
    fn try_assign(&mut self, neighbour: usize, tried_inputs: &mut InputSet) -> bool {
        loop {
            let untried_inputs = self.acceptable_inputs[neighbour] & !*tried_inputs;
            if untried_inputs == 0 {
                return false;
            }
            let input = untried_inputs.trailing_zeros() as usize;
            *tried_inputs |= 1 << input;

            let is_available = match self.neighbour_of_input[input] {
                None => true,
                // The input becomes free if the neighbour that has it can move to another.
                Some(other_neighbour) => self.try_assign(other_neighbour, tried_inputs),
            };
            if is_available {
                self.neighbour_of_input[input] = Some(neighbour);
                return true;
            }
        }
    }
}
