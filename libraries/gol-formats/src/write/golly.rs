//! The files that are right, but that Golly would not read as they are meant.

use gol_core::{BigInt, Bounds, Orientation, Rule, RuleString, Universe};

use super::needs_its_generation;
use crate::{Format, Warning};

/// Golly reads this many characters of a line, and takes the rest for the next.
const LONGEST_LINE: u32 = 20_000;

/// `frame` is the rectangle that is written.
pub(super) fn warning(
    universe: &Universe,
    frame: Option<&Bounds>,
    format: Format,
) -> Option<Warning> {
    let is_past_32_bits = frame.is_some_and(|frame| {
        let first = &frame.top_left;
        let last = &frame.bottom_right;
        let size = [frame.width(), frame.height()].map(BigInt::from);
        [&first.x, &first.y, &last.x, &last.y]
            .into_iter()
            .chain(&size)
            .any(|number| number.bits() > 31)
    });
    let rule = universe.rule();
    if is_isotropic_hexagonal(rule) {
        return Some(Warning::RuleNotInGolly);
    }
    let (fault, instead) = match format {
        Format::Macrocell if rule.as_larger_than_life().is_some() => {
            ("has no macrocell for this family", Format::Rle)
        }
        Format::Macrocell if rule.background_flashes() => (
            "cannot open it, since the rule has B0 without S8",
            Format::Rle,
        ),
        Format::Macrocell if universe.generation().bits() > 32_000 => {
            ("cannot read so long a generation", Format::Rle)
        }
        Format::Macrocell if is_a_lopsided_map(universe.rule()) => {
            ("runs this rule upside down", Format::Rle)
        }
        Format::Plaintext if universe.rule_string() != RuleString::default() => {
            ("ignores its rule and grid", Format::Rle)
        }
        Format::Plaintext if frame.is_some_and(|frame| frame.width() >= LONGEST_LINE.into()) => {
            ("splits rows of 20,000 cells or more", Format::Rle)
        }
        Format::Rle | Format::Life105 | Format::Life106 if is_past_32_bits => (
            "wraps places and sizes that are past 32 bits",
            Format::Macrocell,
        ),
        Format::Life105 | Format::Life106 if needs_its_generation(universe) => (
            "takes it for an even generation, which under this rule evolves differently",
            Format::Rle,
        ),
        _ => return None,
    };
    Some(Warning::NotForGolly { fault, instead })
}

fn is_isotropic_hexagonal(rule: &Rule) -> bool {
    let spelling = rule.to_string();
    let counts = spelling
        .trim_end_matches("History")
        .trim_end_matches("Super")
        .strip_suffix('H');
    rule.rule_file().is_none()
        && !spelling.starts_with("MAP")
        && counts.is_some_and(|counts| counts.contains(['o', 'm', 'p']))
}

/// Whether it is a MAP rule that is not the same upside down.
fn is_a_lopsided_map(rule: &Rule) -> bool {
    rule.to_string().starts_with("MAP")
        && rule.as_table().is_some()
        && rule
            .turned(Orientation::FLIP_Y)
            .is_some_and(|flipped| flipped != *rule)
}
