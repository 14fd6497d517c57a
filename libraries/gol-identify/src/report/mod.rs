//! Presents an [`Identity`](crate::Identity) as text and as JSON. The command, the Python package
//! and the editor all share these reports.

mod json;
mod objects;
mod words;

pub use objects::labelled;
