//! An identity in words and in JSON, as the command, Python and the editor all give it.

mod json;
mod objects;
mod words;

pub use objects::labelled;
