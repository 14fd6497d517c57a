//! Reads the three notations of Larger than Life. Each example below is the same rule.
//!
//! | Notation | Example | Printed in |
//! |---|---|---|
//! | Golly's | `R5,C0,M1,S34..58,B34..45,NM` | Golly's notation |
//! | Evans' | `5,34,45,34,58` | Golly's notation |
//! | HROT (higher-range outer-totalistic) | `R5,C2,S33-57,B34-45` | HROT notation |
//!
//! The fields are `R` for the range, `C` for the number of states, `M` for whether a cell counts
//! itself, `S` and `B` for the survival and birth counts, and `N` for the neighbourhood's shape.
//! HROT has no `M`, but allows lists of counts, such as `S0,7-12`.
//!
//! An error message has no subject, as in "is not valid: ...". The caller puts "the rule" first.

use std::ops::RangeInclusive;

use super::shape::NeighbourhoodShape;
use super::{CountIntervals, GollyFields, LargerThanLife};
use crate::cell::MAX_STATE_COUNT;
use crate::notation::starts_with_digit;
use crate::parse_error::quoted;

/// The largest range, which is the same as in Golly.
const MAX_RANGE: u32 = 500;

const EVANS_FIELD_COUNT: usize = 5;

const SYNTAX_ERROR: &str = "is not valid: Larger than Life is written like \
    R5,C0,M1,S34..58,B34..45,NM, or R5,C2,S33-57,B34-45, or 5,34,45,34,58";

impl LargerThanLife {
    /// Whether a rule string is meant as Larger than Life. It may still be invalid.
    pub(crate) fn recognises(text: &str) -> bool {
        match text.strip_prefix(['r', 'R']) {
            Some(after_letter) => starts_with_digit(after_letter) && text.contains(','),
            None => starts_with_digit(text) && text.split(',').count() == EVANS_FIELD_COUNT,
        }
    }

    /// Reads a rule string that has no whitespace in it.
    pub(crate) fn parse(text: &str) -> Result<Self, String> {
        let text = text.to_ascii_uppercase();
        // A missing `N` field means `NM`, the square Moore neighbourhood.
        let (before_shape, shape) = text.split_once(",N").unwrap_or((&text, "M"));
        let fields: Vec<&str> = before_shape.split(',').collect();
        match fields.as_slice() {
            // Evans' notation is translated into Golly's.
            [range, min_birth, max_birth, min_survival, max_survival]
                if !range.starts_with('R') =>
            {
                let survival = format!("S{min_survival}..{max_survival}");
                let birth = format!("B{min_birth}..{max_birth}");
                Self::parse(&format!("R{range},C0,M1,{survival},{birth},N{shape}"))
            }
            // Only Golly's notation has an `M` field.
            [range, states, m_field, survival, birth] if m_field.starts_with('M') => {
                let counts_itself = parse_counts_itself(m_field)?;
                let rule = Self::without_counts(range, states, shape)?;
                rule.with_golly_counts(counts_itself, survival, birth)
            }
            // Anything else is taken to be HROT notation.
            [range, states, count_fields @ ..] => {
                let rule = Self::without_counts(range, states, shape)?;
                rule.with_hrot_counts(count_fields)
            }
            _ => Err(SYNTAX_ERROR.into()),
        }
    }

    /// Reads the `R` and `C` fields and the shape, into a rule with no births or survivals yet.
    fn without_counts(range_field: &str, states_field: &str, shape: &str) -> Result<Self, String> {
        let range = parse_range(range_field)?;
        let state_count = parse_state_count(states_field)?;
        let shape = NeighbourhoodShape::parse(shape, range)?;
        Ok(Self {
            range,
            state_count,
            neighbour_count: shape.count_cells(i32::from(range)),
            shape,
            birth: Vec::new(),
            survival: Vec::new(),
            golly_fields: None,
        })
    }

    /// Reads the counts from fields such as `S34..58` and `B34..45`.
    fn with_golly_counts(
        mut self,
        counts_itself: bool,
        survival_field: &str,
        birth_field: &str,
    ) -> Result<Self, String> {
        let own_count: u32 = if counts_itself { 1 } else { 0 };
        let max_count = self.neighbour_count + own_count;
        let survival = parse_interval(strip_letter('S', survival_field)?, max_count)?;
        let birth = parse_interval(strip_letter('B', birth_field)?, max_count)?;

        // The stored counts leave out the cell itself. A cell that is being born is dead, so it
        // adds nothing to its count anyway.
        self.birth.push(birth);
        // If an alive cell counts itself, its count is at least 1, so `S0..0` lets no cell survive.
        if *survival.end() >= own_count {
            let min_neighbours = survival.start().saturating_sub(own_count);
            let max_neighbours = survival.end() - own_count;
            self.survival.push(min_neighbours..=max_neighbours);
        }
        self.golly_fields = Some(GollyFields {
            counts_itself,
            survival,
        });
        Ok(self)
    }

    /// Reads the counts from fields such as `["S0", "7-12", "B8", "20-27"]`.
    fn with_hrot_counts(mut self, fields: &[&str]) -> Result<Self, String> {
        let Some(birth_start) = fields.iter().position(|field| field.starts_with('B')) else {
            return Err(SYNTAX_ERROR.into());
        };
        let (survival_fields, birth_fields) = fields.split_at(birth_start);
        self.survival = parse_list('S', survival_fields, self.neighbour_count)?;
        self.birth = parse_list('B', birth_fields, self.neighbour_count)?;
        Ok(self)
    }
}

fn parse_range(field: &str) -> Result<u16, String> {
    let range = parse_number(strip_letter('R', field)?)?;
    if !(1..=MAX_RANGE).contains(&range) {
        return Err(format!(
            "is not valid: the range is from 1 to {MAX_RANGE}, and not {range}"
        ));
    }
    Ok(range as u16)
}

fn parse_state_count(field: &str) -> Result<u16, String> {
    let state_count = parse_number(strip_letter('C', field)?)?;
    if state_count > u32::from(MAX_STATE_COUNT) {
        return Err(format!(
            "is not valid: there are at most {MAX_STATE_COUNT} states, and not {state_count}"
        ));
    }
    // `C0` and `C1` both mean two states.
    Ok(state_count.max(2) as u16)
}

fn parse_counts_itself(field: &str) -> Result<bool, String> {
    match parse_number(strip_letter('M', field)?)? {
        0 => Ok(false),
        1 => Ok(true),
        _ => Err("is not valid: M is 1 if a cell counts itself, and otherwise 0".into()),
    }
}

/// Reads a list of counts, such as `["S0", "7-12"]`, whose first field starts with `letter`.
fn parse_list(letter: char, fields: &[&str], max_count: u32) -> Result<CountIntervals, String> {
    let Some((first_field, other_fields)) = fields.split_first() else {
        return Err(SYNTAX_ERROR.into());
    };
    let first_item = strip_letter(letter, first_field)?;
    // The letter alone is an empty list.
    if first_item.is_empty() && other_fields.is_empty() {
        return Ok(Vec::new());
    }
    let mut intervals = vec![parse_interval(first_item, max_count)?];
    for field in other_fields {
        intervals.push(parse_interval(field, max_count)?);
    }
    Ok(sort_and_merge(intervals))
}

/// Sorts intervals, and joins those that overlap or are adjacent.
fn sort_and_merge(mut intervals: Vec<RangeInclusive<u32>>) -> CountIntervals {
    intervals.sort_by_key(|interval| *interval.start());
    let mut merged: CountIntervals = Vec::new();
    for interval in intervals {
        match merged.last_mut() {
            Some(previous) if *interval.start() <= previous.end() + 1 => {
                let end = *previous.end().max(interval.end());
                *previous = *previous.start()..=end;
            }
            _ => merged.push(interval),
        }
    }
    merged
}

/// Reads an interval of counts, which is written like `3..5`, `3-5` or `3`.
fn parse_interval(text: &str, max_count: u32) -> Result<RangeInclusive<u32>, String> {
    let limits = text.split_once("..").or_else(|| text.split_once('-'));
    let (first, last) = limits.unwrap_or((text, text));
    let first = parse_number(first)?;
    let last = parse_number(last)?;
    if first > last {
        return Err(format!(
            "is not valid: in {text} the first count is above the second"
        ));
    }
    if last > max_count {
        return Err(format!(
            "is not valid: {last} is not a possible count (0 to {max_count})"
        ));
    }
    Ok(first..=last)
}

/// Removes the letter that a field must start with.
fn strip_letter(letter: char, field: &str) -> Result<&str, String> {
    field
        .strip_prefix(letter)
        .ok_or_else(|| SYNTAX_ERROR.into())
}

fn parse_number(text: &str) -> Result<u32, String> {
    // `str::parse` alone would also accept a leading `+`.
    let is_all_digits = text.bytes().all(|byte| byte.is_ascii_digit());
    match text.parse() {
        Ok(number) if is_all_digits => Ok(number),
        _ => Err(format!(
            "{SYNTAX_ERROR}. {} cannot be read as a number",
            quoted(text)
        )),
    }
}
