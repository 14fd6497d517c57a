//! Rule strings and rule files, through the names that `gol-core` gives them.

mod files;
mod strings;
