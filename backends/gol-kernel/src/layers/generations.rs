//! One generation of a rule of the Generations family, on layers of bits.
//!
//! State 0 is empty and state 1 is alive. An alive cell that does not survive starts *dying*: it
//! goes through states 2, 3 and so on, one in each generation. After the highest state it is empty
//! again. A dying cell does not count as a neighbour, and cannot be born.
//!
//! A cell is *occupied* if its state is not 0. The *age* of an occupied cell is `state - 1`, and
//! the age of an empty cell is 0.

use super::aligned::Aligned;

/// Advances `ROWS` rows of 64 cells by one generation.
///
/// `age_bits[i]` holds bit `i` of each cell's age. `tick_base` must advance the alive cells by one
/// generation of the two-state rule that decides births and survivals.
#[inline(always)]
pub(crate) fn tick_generations_rule<const ROWS: usize>(
    occupied: &mut [u64; ROWS],
    age_bits: &mut [[u64; ROWS]],
    highest_state: u8,
    tick_base: impl Fn(&mut [u64; ROWS]),
) {
    let max_age = highest_state - 1;
    let Aligned(alive) = &mut Aligned(*occupied);
    let Aligned(dying) = &mut Aligned([0; ROWS]);
    let Aligned(at_max_age) = &mut Aligned([u64::MAX; ROWS]);
    for (bit_index, age_bit) in age_bits.iter().enumerate() {
        // `age_bit ^ inversion` is 1 where the age has the same value in this bit as `max_age`.
        let is_set_in_max_age = (max_age >> bit_index) & 1 == 1;
        let inversion = if is_set_in_max_age { 0 } else { u64::MAX };
        for y in 0..ROWS {
            dying[y] |= age_bit[y];
            at_max_age[y] &= age_bit[y] ^ inversion;
            alive[y] &= !age_bit[y];
        }
    }

    tick_base(alive);

    let Aligned(carry) = &mut Aligned([0; ROWS]);
    for y in 0..ROWS {
        // The base rule took the dying cells for dead ones, but they cannot be born.
        alive[y] &= !dying[y];
        // Every occupied cell that is not alive gets older, so a 1 is carried into its age.
        carry[y] = occupied[y] & !alive[y];
        // A cell that was already at the maximum age becomes empty.
        occupied[y] = (occupied[y] & !at_max_age[y]) | alive[y];
    }

    // Add the carry to the ages, from the lowest bit up. An age that was at its maximum becomes 0.
    for age_bit in age_bits {
        for y in 0..ROWS {
            let sum = age_bit[y] ^ carry[y];
            carry[y] &= age_bit[y];
            age_bit[y] = sum & !at_max_age[y];
        }
    }
}
