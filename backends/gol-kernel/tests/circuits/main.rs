//! Tests the *circuits*, which are the logic gates that compute a rule, against the rule's own
//! table. Each kind of circuit is tested on each instruction set, and in each layout of cells.

mod bands;
mod common;
mod instruction_sets;
mod leaves;
mod neighbourhoods;
mod small_tiles;
mod soup_board;
