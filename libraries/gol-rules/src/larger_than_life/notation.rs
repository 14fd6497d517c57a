//! Larger than Life's three notations.
//!
//! | Notation | Bosco's rule | Prints as |
//! |---|---|---|
//! | Golly's | `R5,C0,M1,S34..58,B34..45,NM` | itself |
//! | Evans' | `5,34,45,34,58` | Golly's |
//! | HROT, with lists of counts | `R5,C2,S33-57,B34-45` | itself |

use std::ops::RangeInclusive;

use super::{Counts, LargerThanLife, Shape};
use crate::parse_error::quoted;

const SPELLING: &str = "is not valid: Larger than Life reads like R5,C0,M1,S34..58,B34..45,NM, \
    or R5,C2,S33-57,B34-45, or 5,34,45,34,58";

impl LargerThanLife {
    pub(in super::super) fn is_meant(text: &str) -> bool {
        let numbers = text
            .strip_prefix(['r', 'R'])
            .or(Some(text).filter(|_| text.split(',').count() == 5));
        text.contains(',')
            && numbers.is_some_and(|rest| rest.starts_with(|first: char| first.is_ascii_digit()))
    }

    pub(in super::super) fn parse(text: &str) -> Result<Self, String> {
        let text = text.to_ascii_uppercase();
        let (text, shape) = text.split_once(",N").unwrap_or((&text, "M"));
        let fields = Vec::from_iter(text.split(','));
        match fields[..] {
            [range, least_birth, most_birth, least, most] if !range.starts_with('R') => {
                Self::parse(&format!(
                    "R{range},C0,M1,S{least}..{most},B{least_birth}..{most_birth},N{shape}"
                ))
            }
            [range, states, middle, survival, birth] if middle.starts_with('M') => {
                let counts_itself = match number(after('M', middle)?)? {
                    middle @ (0 | 1) => middle,
                    _ => {
                        return Err(
                            "is not valid: M is 1 if a cell counts itself, and otherwise 0".into(),
                        );
                    }
                };
                let mut rule = Self::with_no_counts(range, states, shape)?;
                let most = rule.number_of_neighbours + counts_itself;
                let survival = interval(after('S', survival)?, most)?;
                rule.birth.push(interval(after('B', birth)?, most)?);
                let first = survival.start().saturating_sub(counts_itself);
                rule.survival.extend(
                    survival
                        .end()
                        .checked_sub(counts_itself)
                        .map(|last| first..=last),
                );
                Ok(Self {
                    as_written: Some((counts_itself == 1, survival)),
                    ..rule
                })
            }
            [range, states, ref lists @ ..] => {
                let rule = Self::with_no_counts(range, states, shape)?;
                let births = lists
                    .iter()
                    .position(|field| field.starts_with('B'))
                    .ok_or(SPELLING)?;
                let (survival, birth) = lists.split_at(births);
                let most = rule.number_of_neighbours;
                Ok(Self {
                    survival: list('S', survival, most)?,
                    birth: list('B', birth, most)?,
                    ..rule
                })
            }
            _ => Err(SPELLING.into()),
        }
    }

    fn with_no_counts(range: &str, states: &str, shape: &str) -> Result<Self, String> {
        let range = match number(after('R', range)?)? {
            range @ 1..=500 => range as u16,
            range => {
                return Err(format!(
                    "is not valid: the range is from 1 to 500, and not {range}"
                ));
            }
        };
        let states = match number(after('C', states)?)? {
            states @ ..=256 => states.max(2) as u16,
            states => {
                return Err(format!(
                    "is not valid: there are at most 256 states, and not {states}"
                ));
            }
        };
        let shape = Shape::parse(shape, range)?;
        let mut rule = Self {
            range,
            states,
            shape,
            number_of_neighbours: 0,
            birth: Vec::new(),
            survival: Vec::new(),
            as_written: None,
        };
        rule.number_of_neighbours = rule.count_neighbours();
        Ok(rule)
    }

    pub(in super::super) fn spell(&self) -> String {
        let Self {
            range,
            states,
            shape,
            ..
        } = self;
        if let (Some((counts_itself, survival)), [birth]) = (&self.as_written, &self.birth[..]) {
            let [survival, birth] =
                [survival, birth].map(|counts| format!("{}..{}", counts.start(), counts.end()));
            let states = if *states == 2 { 0 } else { *states };
            let middle = u8::from(*counts_itself);
            return format!("R{range},C{states},M{middle},S{survival},B{birth},N{shape}");
        }
        let item = |counts: &RangeInclusive<u32>| match counts.clone().into_inner() {
            (first, last) if first == last => first.to_string(),
            (first, last) => format!("{first}-{last}"),
        };
        let [survival, birth] =
            [&self.survival, &self.birth].map(|all| Vec::from_iter(all.iter().map(item)).join(","));
        let shape = if *shape == Shape::SQUARE {
            String::new()
        } else {
            format!(",N{shape}")
        };
        format!("R{range},C{states},S{survival},B{birth}{shape}")
    }
}

fn after(letter: char, field: &str) -> Result<&str, String> {
    field.strip_prefix(letter).ok_or_else(|| SPELLING.into())
}

fn number(text: &str) -> Result<u32, String> {
    let digits = Some(text).filter(|text| text.bytes().all(|byte| byte.is_ascii_digit()));
    digits
        .and_then(|digits| digits.parse().ok())
        .ok_or_else(|| format!("{SPELLING}. {} is no count", quoted(text)))
}

/// `3..5`, `3-5` or `3`.
fn interval(text: &str, most: u32) -> Result<RangeInclusive<u32>, String> {
    let (first, last) = text
        .split_once("..")
        .or(text.split_once('-'))
        .unwrap_or((text, text));
    match (number(first)?, number(last)?) {
        (first, last) if first > last => Err(format!(
            "is not valid: in {text} the first count is above the second"
        )),
        (_, last) if last > most => Err(format!(
            "is not valid: {last} is not a possible count (0 to {most})"
        )),
        (first, last) => Ok(first..=last),
    }
}

/// Such as `S0`, `7-12`. The result is in order, with those that touch joined.
fn list(letter: char, fields: &[&str], most: u32) -> Result<Counts, String> {
    let (first, others) = fields.split_first().ok_or(SPELLING)?;
    let first =
        Some(after(letter, first)?).filter(|first| !(first.is_empty() && others.is_empty()));
    let mut all = first
        .iter()
        .chain(others)
        .map(|field| interval(field, most))
        .collect::<Result<Counts, _>>()?;
    all.sort_by_key(|counts| *counts.start());
    all.dedup_by(|later, earlier| {
        let touches = *later.start() <= earlier.end() + 1;
        if touches {
            *earlier = *earlier.start()..=*earlier.end().max(later.end());
        }
        touches
    });
    Ok(all)
}
