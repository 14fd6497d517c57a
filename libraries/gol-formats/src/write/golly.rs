//! Warns of files that are valid, but that Golly would misread or refuse.
//!
//! Golly is the most widely used Life program, so many saved files end up there. `docs/rules.md`
//! describes the families of rules that are named here.

use gol_core::{Bounds, Orientation, Rule, RuleString, Universe};

use super::placement::depends_on_generation;
use crate::{Format, Warning};

/// Golly reads this many characters of a line, and treats the rest as the next line.
const MAX_LINE_LENGTH: u32 = 20_000;

/// In a macrocell file Golly reads only 10,000 characters of a line. A generation with this many
/// bits has about 9,600 digits, and so it still fits.
const MAX_MACROCELL_GENERATION_BITS: u64 = 32_000;

/// Golly reads coordinates and sizes as signed 32-bit integers, which leaves this many bits for the
/// magnitude.
const MAX_COORDINATE_BITS: u64 = 31;

/// The warning to give if Golly would misread `universe` when it is written in `format`. `frame` is
/// the rectangle that is written.
pub(super) fn warning(
    universe: &Universe,
    frame: Option<&Bounds>,
    format: Format,
) -> Option<Warning> {
    if is_isotropic_hexagonal(universe.rule()) {
        return Some(Warning::RuleNotInGolly);
    }
    // Each `?` returns `None` if Golly has no trouble with the file.
    let (fault, better_format) = match format {
        Format::Macrocell => (macrocell_fault(universe)?, Format::Rle),
        Format::Plaintext => (plaintext_fault(universe, frame)?, Format::Rle),
        Format::Rle | Format::Life105 | Format::Life106 if frame.is_some_and(exceeds_32_bits) => (
            "misreads positions and sizes that do not fit in 32 bits",
            Format::Macrocell,
        ),
        Format::Life105 | Format::Life106 if depends_on_generation(universe) => (
            "reads it as an even generation, which evolves differently under this rule",
            Format::Rle,
        ),
        _ => return None,
    };
    Some(Warning::NotForGolly {
        fault,
        instead: better_format,
    })
}

/// What goes wrong in Golly with a macrocell file, as the rest of the sentence "Golly …".
fn macrocell_fault(universe: &Universe) -> Option<&'static str> {
    let rule = universe.rule();
    if rule.as_larger_than_life().is_some() {
        Some("cannot read macrocell under a Larger than Life rule")
    } else if rule.background_flashes() {
        // Under such a rule, empty space is alive in odd generations and dead in even ones.
        Some("cannot open it, since the rule has B0 without S8")
    } else if universe.generation().bits() > MAX_MACROCELL_GENERATION_BITS {
        Some("cannot read a generation number with so many digits")
    } else if is_vertically_asymmetric_map(rule) {
        Some("runs this rule upside down")
    } else {
        None
    }
}

/// What goes wrong in Golly with a plaintext file, as the rest of the sentence "Golly …".
fn plaintext_fault(universe: &Universe, frame: Option<&Bounds>) -> Option<&'static str> {
    if universe.rule_string() != RuleString::default() {
        Some("ignores its rule and grid")
    } else if frame.is_some_and(|frame| frame.width() >= MAX_LINE_LENGTH.into()) {
        Some("splits rows of 20,000 cells or more")
    } else {
        None
    }
}

/// Whether a corner or the size of `frame` is too large for Golly's integers.
fn exceeds_32_bits(frame: &Bounds) -> bool {
    let bit_counts = [
        frame.top_left.x.bits(),
        frame.top_left.y.bits(),
        frame.bottom_right.x.bits(),
        frame.bottom_right.y.bits(),
        frame.width().bits(),
        frame.height().bits(),
    ];
    bit_counts.iter().any(|&bits| bits > MAX_COORDINATE_BITS)
}

/// Whether the rule is written like `B2o/S2m34H`, a notation that Golly lacks. The `H` stands for
/// the hexagonal neighbourhood, and the letters `o`, `m` and `p` for arrangements of the
/// neighbours.
fn is_isotropic_hexagonal(rule: &Rule) -> bool {
    let notation = rule.to_string();
    // The name of a rule file, or the base64 of a MAP rule, could have those letters by chance.
    if rule.rule_file().is_some() || notation.starts_with("MAP") {
        return false;
    }
    // A suffix such as `History` adds states to a rule, and comes after the `H`.
    let base_rule = notation
        .trim_end_matches("History")
        .trim_end_matches("Super");
    base_rule.ends_with('H') && base_rule.contains(['o', 'm', 'p'])
}

/// Whether the rule is a MAP rule (an arbitrary table of neighbourhoods) that changes when it is
/// turned upside down.
fn is_vertically_asymmetric_map(rule: &Rule) -> bool {
    let is_map = rule.to_string().starts_with("MAP") && rule.as_table().is_some();
    if !is_map {
        return false;
    }
    rule.turned(Orientation::FLIP_Y)
        .is_some_and(|flipped| flipped != *rule)
}
