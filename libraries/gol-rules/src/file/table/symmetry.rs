//! The `symmetries:` setting of a rule table, which lets one row match a cell's neighbours in
//! several orders.
//!
//! A row lists the neighbours as a ring, clockwise from the north. Under `rotate4`, for example, a
//! row whose ring is `1,2,0,0` also matches `0,1,2,0`, `0,0,1,2` and `2,0,0,1`.

use std::array;

use super::neighbourhoods::{MAX_NEIGHBOURS, TableNeighbourhood};
use crate::parse_error::quoted;

/// One way to match neighbours to a row: neighbour `i` is compared with entry `permutation[i]` of
/// the row's ring. If there are fewer than eight neighbours, the extra values are unused.
pub(super) type Permutation = [u8; MAX_NEIGHBOURS];

/// The orders in which a cell's neighbours may match a row.
#[derive(Debug, PartialEq, Eq)]
pub(super) enum Symmetry {
    /// The listed rotations and reflections, of which the first changes nothing.
    Permutations(Vec<Permutation>),
    /// Any order at all. There are up to 40,320 orders, so they are not listed.
    AnyOrder,
}

impl Symmetry {
    /// Reads the value of the `symmetries:` setting, in upper or lower case.
    pub(super) fn parse(text: &str, neighbourhood: &TableNeighbourhood) -> Result<Self, String> {
        let mut valid_names = vec!["none", "permute"];
        valid_names.extend(neighbourhood.symmetry_names);
        let Some(&name) = valid_names
            .iter()
            .find(|name| name.eq_ignore_ascii_case(text))
        else {
            return Err(format!(
                "{} is not a symmetry of {}: it has {}",
                quoted(text),
                neighbourhood.name,
                valid_names.join(", ")
            ));
        };
        // Only the one-dimensional neighbourhood has `reflect`. With just two neighbours,
        // reflecting them gives every order.
        if name == "permute" || name == "reflect" {
            return Ok(Self::AnyOrder);
        }
        let permutations = rotations_and_reflections(name, neighbourhood.neighbour_count());
        Ok(Self::Permutations(permutations))
    }
}

/// The permutations of a symmetry such as `none`, `rotate4` or `rotate4reflect`.
fn rotations_and_reflections(name: &str, ring_length: usize) -> Vec<Permutation> {
    // The digit in the name is the number of rotations. With no digit, the ring is not rotated.
    let digit = name.chars().find_map(|symbol| symbol.to_digit(10));
    let rotation_count = digit.unwrap_or(1) as usize;
    let starts = (0..ring_length).step_by(ring_length / rotation_count);

    let mut permutations = Vec::new();
    for start in starts.clone() {
        permutations.push(walk_round_ring(start, 1, ring_length));
    }
    if name.contains("reflect") {
        // A reflection walks the other way. One place short of a full circle is one place back.
        let backward_step = ring_length - 1;
        for start in starts {
            permutations.push(walk_round_ring(start, backward_step, ring_length));
        }
    }
    permutations
}

/// The indices `start`, `start + step`, `start + 2 * step` and so on, wrapping round the ring.
fn walk_round_ring(start: usize, step: usize, ring_length: usize) -> Permutation {
    array::from_fn(|i| ((start + i * step) % ring_length) as u8)
}
