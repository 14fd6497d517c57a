//! Turns the bytes of a file into a pattern. A [`Reader`] works in these steps:
//!
//! 1. [`input`] reads the bytes into memory. If they are a zip file, [`bundle`] picks out the
//!    pattern.
//! 2. [`decode`] decompresses the bytes and turns them into text.
//! 3. [`rules`] takes out any rule files that the text holds.
//! 4. [`recognise`] finds the pattern among whatever was pasted with it, and names its format.
//! 5. [`parse`] reads the cells, and collects everything else in a [`draft`].
//! 6. The draft and the cells become a [`Loaded`].

mod built_in_rule;
mod bundle;
mod decode;
mod directives;
mod draft;
mod fields;
mod input;
mod loaded;
mod looks;
mod parse;
mod reader;
mod recognise;
mod rule_choice;
mod rules;
mod symbols;
mod text;
mod unused;

pub use loaded::Loaded;
pub use reader::Reader;
