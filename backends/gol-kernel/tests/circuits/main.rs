//! Tests each kind of circuit, on each instruction set and in each layout of cells, against the
//! rule's own table.

mod bands;
mod common;
mod instruction_sets;
mod leaves;
mod neighbourhoods;
mod small_tiles;
mod soup_board;
