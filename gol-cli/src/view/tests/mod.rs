//! Tests of the viewer that need no terminal.

mod editing;
mod helpers;
mod input;
mod screen;
mod viewer;
