//! A rule file's `@TABLE`: a list of cases, of which the first that matches gives a cell's next
//! state.
//!
//! ```text
//! n_states:3
//! neighborhood:vonNeumann
//! symmetries:rotate4
//! var a={1,2}
//! 0,a,0,a,0,a
//! ```
//!
//! - The three settings are followed by variables and *rows*. The program Golly calls a row a
//!   transition.
//! - A row lists its *inputs*, which are the cell and then its neighbours clockwise from the north.
//!   Its last entry is its *output*, the cell's next state.
//! - A *variable* stands for a list of states. If a row uses a variable only once, it matches any
//!   of those states. If a row uses it more than once, the variable is *bound*: it must have the
//!   same value everywhere in that row.
//! - The *symmetry* says in which other orders the neighbours may match a row.
//!
//! So the row above says that an empty cell between two 1s, or between two 2s, takes their state if
//! its other two neighbours are empty. Because of `rotate4`, this works along either axis.

mod bipartite;
mod index;
mod matching;
mod neighbourhoods;
mod parse;
mod rows;
mod symmetry;

pub(super) use matching::Table;
pub(super) use parse::parse;
