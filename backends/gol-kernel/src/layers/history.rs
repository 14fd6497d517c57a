//! One generation of a History rule, on layers of bits.
//!
//! A History rule follows a two-state *base rule*, with the odd states counting as alive.
//!
//! A *layer* has one bit for each cell. The first layer, `occupied`, has the cells that are not in
//! state 0. The other three are the bits of `state - 1`, and each has a meaning of its own:
//!
//! | State | Meaning | `occupied` | `dead` | `marked` | `special` |
//! |---|---|---|---|---|---|
//! | 0 | has never been alive | 0 | 0 | 0 | 0 |
//! | 1 | alive | 1 | 0 | 0 | 0 |
//! | 2 | dead, but has been alive | 1 | 1 | 0 | 0 |
//! | 3 | marked and alive | 1 | 0 | 1 | 0 |
//! | 4 | marked and dead | 1 | 1 | 1 | 0 |
//! | 5 | alive since the start, and goes to state 4 when it dies | 1 | 0 | 0 | 1 |
//! | 6 | a *wall*, which never changes, and kills its alive neighbours | 1 | 1 | 0 | 1 |

use gol_core::Block;

use super::aligned::Aligned;
use crate::block::BLOCK_SIDE;

pub(super) const HIGHEST_STATE: u8 = 6;

/// Advances the four layers of 64x64 cells by one generation.
///
/// `neighbours` says which cells of the 3x3 square count as neighbours. Bit 8 is the top left cell,
/// and the lower bits follow in reading order. `tick_base` must advance the alive cells by one
/// generation of the base rule.
#[inline(always)]
pub(super) fn tick_history_rule(
    [occupied, dead, marked, special]: [&mut Block; 4],
    neighbours: u16,
    tick_base: impl Fn(&mut Block),
) {
    let Aligned(walls) = &mut Aligned([0; BLOCK_SIDE]);
    let Aligned(alive) = &mut Aligned([0; BLOCK_SIDE]);
    let mut columns_with_walls = 0;
    for y in 0..BLOCK_SIDE {
        walls[y] = special[y] & dead[y];
        alive[y] = occupied[y] & !dead[y];
        columns_with_walls |= walls[y];
    }

    tick_base(alive);
    if columns_with_walls != 0 {
        apply_walls(alive, walls, occupied, dead, neighbours);
    }

    for y in 0..BLOCK_SIDE {
        let in_state_5 = special[y] & !dead[y];
        let leaves_state_5 = in_state_5 & !alive[y];
        let next_occupied = occupied[y] | alive[y];
        occupied[y] = next_occupied;
        dead[y] = next_occupied & !alive[y];
        marked[y] |= leaves_state_5;
        special[y] ^= leaves_state_5;
    }
}

/// Removes from `next_alive` the walls themselves, and every cell that was already alive and has a
/// wall as a neighbour. A cell can still be born beside a wall.
#[inline(always)]
fn apply_walls(
    next_alive: &mut Block,
    walls: &Block,
    occupied: &Block,
    dead: &Block,
    neighbours: u16,
) {
    const TOP_LEFT_NEIGHBOUR: u16 = 1 << 8;

    for position in 0..9 {
        let is_neighbour = neighbours & (TOP_LEFT_NEIGHBOUR >> position) != 0;
        if !is_neighbour {
            continue;
        }
        let row = position / 3;
        let column = position as u32 % 3;
        for y in 1..BLOCK_SIDE - 1 {
            // The neighbour of cell `(x, y)` is at `(x + column - 1, y + row - 1)`. The two
            // rotations move that neighbour's bit to bit `x`. Bits wrap round only at the border of
            // the block, whose next generation is unknown anyway.
            let beside_wall = walls[y + row - 1].rotate_left(1).rotate_right(column);
            let was_alive = occupied[y] & !dead[y];
            next_alive[y] &= !(walls[y] | (beside_wall & was_alive));
        }
    }
}
