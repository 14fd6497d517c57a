//! apgcodes: strips five rows tall, one character a column.

use gol_core::{Canvas, Coordinate, StatePattern};

use crate::FileError;
use crate::read::draft::Draft;
use crate::read::marks;
use crate::read::recognise::Found;
use crate::read::text::Text;

pub(super) fn read(found: &Found<'_>, draft: &mut Draft<'_>) -> Result<StatePattern, FileError> {
    found
        .above
        .lines()
        .filter(|line| line.starts_with('#'))
        .try_for_each(|line| marks::obey(line, draft))?;
    draft.take_titles(found.above, |line| line.starts_with('#'))?;
    let text = found.pattern;
    let first = text.words().next().unwrap_or(text);
    let (prefix, cells) =
        first.split_at_offset(first.offset + first.find('_').map_or(0, |at| at + 1));
    // A long code may be wrapped. A word with a digit in it is not prose.
    let is_more = |line: &Text<'_>| {
        line.bytes().all(|byte| byte.is_ascii_alphanumeric())
            && line.contains(|c: char| c.is_ascii_digit())
    };
    let parts = std::iter::once(cells).chain(text.split_line().1.lines().take_while(is_more));
    let end = parts.clone().last().map_or(text.offset, Text::end);
    let rest = text.split_at_offset(end).1;
    draft.commentary(rest)?;
    // Only a still life's code says how many cells there should be.
    if prefix.after("xs").is_none() {
        draft.stated_period = prefix
            .get(2..prefix.len().saturating_sub(1))
            .and_then(|period| period.parse().ok());
        if end > first.end() {
            draft.guess("the lines below the apgcode were read as more of it");
        }
        let is_coded = |word: &Text<'_>| {
            word.bytes()
                .all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit())
        };
        let (beside, below) = rest.split_line();
        let stray = beside
            .words()
            .next()
            .filter(is_more)
            .or(below.lines().next().filter(|line| !line.is_empty()));
        if let Some(stray) = stray.filter(is_coded) {
            draft.guess(format!(
                "{} was not read as more of the apgcode before it",
                stray.quoted()
            ));
        }
    }
    let mut digits = parts.flat_map(|part| {
        part.as_str().char_indices().map(move |(at, symbol)| {
            symbol
                .to_digit(36)
                .ok_or_else(|| part.unexpected(at, "part of an apgcode"))
        })
    });

    let mut canvas = Canvas::new(draft.control);
    let mut place = Coordinate::new(0, 0);
    let mut size = (0, 0);
    let mut population = 0;
    while let Some(digit) = digits.next().transpose()? {
        match digit {
            32 | 33 => place.x += i64::from(digit) - 30,
            34 => {
                place.x += 4 + i64::from(
                    digits
                        .next()
                        .ok_or_else(|| first.error("the apgcode ends early, after a y"))??,
                );
            }
            35 => place = Coordinate::new(0, place.y + 5),
            column => {
                canvas.draw(
                    place,
                    &[0, 1, 2, 3, 4].map(|row| u64::from((column >> row) & 1)),
                )?;
                place.x += 1;
                size = (
                    size.0.max(place.x as u64),
                    size.1
                        .max(place.y as u64 + u64::from(32 - column.leading_zeros())),
                );
                population += u64::from(column.count_ones());
            }
        }
    }
    if cells.is_empty() {
        return Err(first.error("the apgcode ends early, before its cells"));
    }
    match prefix
        .after("xs")
        .map(|stated| stated.slice(0..stated.len() - 1).number::<u64>("a population"))
        .transpose()?
    {
        Some(stated) if stated != population => Err(first
            .error(format!("the apgcode names a still life of {stated} cells, but holds {population}. Copy it again"))),
        _ => draft.placed(canvas, size),
    }
}
