//! [`PatternStart`]: what is known of a pattern once its first line has been found.

use crate::Format;
use crate::read::symbols::Symbols;

#[derive(Clone, Copy)]
pub(super) struct PatternStart {
    pub(super) format: Format,
    /// The characters for alive and dead cells, if the format is plaintext.
    pub(super) symbols: Symbols,
    /// Where the pattern starts, in bytes from the start of the file's text.
    pub(super) offset: usize,
}

impl PatternStart {
    /// The start of a pattern that is written in its format's usual symbols.
    pub(super) fn new(format: Format, offset: usize) -> Self {
        Self {
            format,
            symbols: Symbols::USUAL,
            offset,
        }
    }
}
