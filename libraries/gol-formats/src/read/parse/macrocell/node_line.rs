//! Parses one line of a macrocell file into a *node*, which is a square of the pattern. A node of
//! *level* n is 2^n cells across.
//!
//! - A *leaf*, such as `.*$..*$***$`, draws 8x8 cells: `.` is dead, `*` is alive, and `$` ends a
//!   row.
//! - A *branch*, such as `4 0 0 0 1`, has a level and four quadrants: north-west, north-east,
//!   south-west and south-east. Each is the number of an earlier node, or 0 if it is empty. On
//!   level 1, each is the state of a cell instead.

use gol_core::Pattern;

use super::tree::{BITS_PER_LEAF_ROW, EMPTY, LEAF_LEVEL, Node, Tree};
use crate::FileError;
use crate::read::draft::Draft;
use crate::read::text::Text;

const LEAF_SIDE: u32 = 1 << LEAF_LEVEL;

/// Parses a leaf. A leaf's symbols are unpredictable, so for speed the loop uses arithmetic in
/// place of `if`, except for errors.
#[inline]
#[expect(
    clippy::needless_bitwise_bool,
    reason = "`||` and `&&` would add jumps"
)]
pub(super) fn parse_leaf(line: Text<'_>) -> Result<Node, FileError> {
    let mut cells = 0;
    let mut x = 0;
    let mut y = 0;
    for (index, symbol) in line.bytes().enumerate() {
        let is_alive = symbol == b'*';
        let is_cell = (symbol == b'.') | is_alive;
        let is_outside = (y >= LEAF_SIDE) | (is_cell & (x >= LEAF_SIDE));
        if is_outside {
            return Err(line.skip(index).error("this leaf is larger than 8x8"));
        }
        if !is_cell && symbol != b'$' {
            let expected = "part of a leaf: . is dead, * is alive, and $ ends a row";
            return Err(line.unexpected_character(index, expected));
        }
        // The `$` after a full last row would be bit 64. It adds no cell, but its shift must still
        // be in range.
        let bit = (BITS_PER_LEAF_ROW * y + x) % u64::BITS;
        cells |= u64::from(is_alive) << bit;

        // A cell moves one column to the right. A `$` moves to the start of the next row.
        let one_if_cell = u32::from(is_cell);
        let one_if_row_end = u32::from(!is_cell);
        x = (x + 1) * one_if_cell;
        y += one_if_row_end;
    }
    Ok(Node::leaf(LEAF_LEVEL, cells))
}

/// Parses a branch, and marks its quadrants as used. If the square is small enough and has only two
/// states, the result is a leaf.
#[inline]
pub(super) fn parse_branch(
    line: Text<'_>,
    tree: &mut Tree,
    draft: &Draft<'_>,
) -> Result<Node, FileError> {
    let malformed = || line.error("a node is five numbers: its level, and its four quadrants");
    let mut words = line.words();
    let level = parse_level(words.next().ok_or_else(malformed)?)?;

    let mut numbers = [0; 4];
    let mut can_be_leaf = level <= LEAF_LEVEL;
    let mut leaf_cells = 0;
    for index in 0..4 {
        let word = words.next().ok_or_else(malformed)?;
        let (number, quadrant) = if level == 1 {
            let state = draft.cell_state(word.parse_number("a state")?, word.offset)?;
            (state.into(), Node::cell(state))
        } else {
            let number = word.parse_number("a node number")?;
            let Some(quadrant_level) = level.checked_sub(1) else {
                return Err(line.error("0 is not a level"));
            };
            let node = use_node(tree, number, quadrant_level).map_err(|cause| word.error(cause))?;
            (number, node)
        };
        numbers[index as usize] = number;
        can_be_leaf &= quadrant.is_leaf || number == EMPTY;
        if can_be_leaf {
            leaf_cells |= quadrant.leaf_cells() << first_bit_of_quadrant(index, level);
        }
    }
    if words.next().is_some() {
        return Err(malformed());
    }
    if can_be_leaf {
        Ok(Node::leaf(level, leaf_cells))
    } else {
        Ok(Node::branch(level, numbers))
    }
}

#[inline]
fn parse_level(word: Text<'_>) -> Result<u32, FileError> {
    let level = word.parse_number("a level")?;
    if level > Pattern::MAX_LEVEL {
        let limit = Pattern::MAX_LEVEL;
        let cause = format!("the tree is more than {limit} levels deep, which is the limit");
        return Err(FileError::too_large(cause).at_offset(word.offset));
    }
    Ok(level)
}

/// Returns the node with this number, and marks it as used. If the node does not exist or is not of
/// this level, returns a message for the user instead.
#[inline]
fn use_node(tree: &mut Tree, number: u32, level: u32) -> Result<Node, String> {
    let Some(node) = tree.nodes.get_mut(number as usize) else {
        return Err(format!("this line uses node {number} before it is defined"));
    };
    let own_level = node.level();
    if number != EMPTY && own_level != level {
        return Err(format!(
            "node {number} is of level {own_level}, where level {level} is needed"
        ));
    }
    node.is_used = true;
    Ok(*node)
}

/// Which bit of a leaf holds the top left cell of a quadrant. The quadrant's `index` goes from
/// 0 for north-west to 3 for south-east.
#[inline]
fn first_bit_of_quadrant(index: u32, leaf_level: u32) -> u32 {
    let half_side = 1 << (leaf_level - 1);
    let x = (index % 2) * half_side;
    let y = (index / 2) * half_side;
    BITS_PER_LEAF_ROW * y + x
}
