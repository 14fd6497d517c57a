//! Reads the `@COLORS` sections of a rule file.
//!
//! ```text
//! @COLORS
//! 1 255 0 0          # four numbers: a state, and its red, green and blue
//! 0 0 0 255 255 255  # six numbers: the two ends of a gradient over all states but 0
//! ```

use super::lines::{Line, entries};
use super::sections::{headings, section_after};
use crate::ParseRuleError;
use crate::colours::{Colour, ColourOverride};

/// A gradient has this many numbers, and no other kind of line has more.
const MAX_NUMBERS_PER_LINE: usize = 6;

/// Reads every section of colours in a rule file, in order.
pub(super) fn parse(text: &str) -> Result<Vec<ColourOverride>, ParseRuleError> {
    let mut overrides = Vec::new();
    for heading in headings(text).filter(is_colours_heading) {
        for line in section_after(text, heading.line_number) {
            let parsed = parse_line(line.text).map_err(|message| line.error(message))?;
            if let Some(colour_override) = parsed {
                overrides.push(colour_override);
            }
        }
    }
    Ok(overrides)
}

fn is_colours_heading(heading: &Line<'_>) -> bool {
    heading.text.eq_ignore_ascii_case("@COLORS") || heading.text.eq_ignore_ascii_case("@COLOURS")
}

/// As in Golly, any words after the numbers are ignored, and a line with too few numbers gives
/// `None`.
fn parse_line(text: &str) -> Result<Option<ColourOverride>, String> {
    let numbers: Vec<i64> = entries(text)
        .map_while(|entry| entry.parse().ok())
        .take(MAX_NUMBERS_PER_LINE)
        .collect();
    match numbers[..] {
        [red, green, blue, last_red, last_green, last_blue] => Ok(Some(ColourOverride::Gradient {
            first: to_colour(red, green, blue)?,
            last: to_colour(last_red, last_green, last_blue)?,
        })),
        // A fifth number is ignored.
        [state, red, green, blue, ..] => Ok(Some(ColourOverride::State {
            // No rule has the state `usize::MAX`, so a negative state has no effect.
            state: usize::try_from(state).unwrap_or(usize::MAX),
            colour: to_colour(red, green, blue)?,
        })),
        _ => Ok(None),
    }
}

fn to_colour(red: i64, green: i64, blue: i64) -> Result<Colour, String> {
    Ok([to_channel(red)?, to_channel(green)?, to_channel(blue)?])
}

fn to_channel(value: i64) -> Result<u8, String> {
    match value {
        0..=255 => Ok(value as u8),
        // Files often have 256 where they mean 255.
        256 => Ok(255),
        _ => Err("red, green and blue are each from 0 to 255".into()),
    }
}
