//! Reads and writes the rule strings of two-state rules on the 3x3 neighbourhood.
//!
//! | Notation | Example | Module |
//! |---|---|---|
//! | birth and survival counts | `B3/S23`, `B2/S34H` | [`counts`] |
//! | counts with letters for arrangements | `B2n3/S23-q`, `B2o/S2m34H` | [`counts`] |
//! | Wolfram's one-dimensional rules | `W30` | [`wolfram`] |
//! | the whole table, in base64 | `MAPABb+6A` | [`map`] |
//!
//! [`parse()`] reads any of these notations, and [`Notation`] picks the simplest one that can
//! express a rule.

mod arrangements;
mod counts;
mod format;
mod hensel;
mod hexagonal;
pub(crate) mod map;
mod parse;
mod wolfram;

pub(crate) use format::Notation;
pub(crate) use parse::{ParsedTable, parse, split_birth_and_survival, starts_with_digit};

/// The sentence that ends the error for an unknown or unsupported rule.
pub(crate) const SUPPORTED_NOTATIONS: &str = "The supported rules are Life-like (B36/S23), \
    hexagonal (B2/S34H), von Neumann (B2/S13V), isotropic (B2n3/S23-q), MAP, \
    Generations (345/2/4), History and Super (LifeHistory), \
    Larger than Life (R5,C0,M1,S34..58,B34..45,NM), Wolfram's (W30), rule files, \
    and common names such as HighLife";
