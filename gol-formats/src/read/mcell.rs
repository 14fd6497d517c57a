//! MCell files of the `Life` game.

use gol_core::{Coordinate, Pattern, Position};

use super::body::{self, Dialect};
use super::draft::Draft;
use super::text::Text;
use crate::FileError;

pub(super) fn read(text: Text<'_>, draft: &mut Draft<'_>) -> Result<Pattern, FileError> {
    let field = |name| text.lines().find_map(|line| line.after(name)).map(Text::trimmed);
    let rule = field("#GOLLY ").or(field("#RULE "));
    if let Some(game) = field("#GAME ").filter(|game| game.after("Life").is_none() && field("#GOLLY ").is_none()) {
        return Err(
            game.error(format!("MCell's {} rules are not supported: only those of its Life game are", game.quoted()))
        );
    }
    let grid = match field("#BOARD ") {
        Some(board) if !rule.is_some_and(|rule| rule.contains(':')) => {
            let shape = if field("#WRAP ").is_some_and(|wrap| wrap.as_str() == "1") { 'T' } else { 'P' };
            format!(":{shape}{}", board.replace(['x', 'X'], ","))
        }
        _ => String::new(),
    };
    let place = rule.or(field("#BOARD ")).unwrap_or(text).offset;
    draft.state_rule(&format!("{}{grid}", rule.map_or("B3/S23", Text::as_str)), place)?;
    for comment in
        text.lines().filter_map(|line| line.after("#D")).filter(|rest| rest.is_empty() || rest.starts_with(' '))
    {
        draft.comment(&comment)?;
    }

    let is_runs = |line: &Text<'_>| {
        line.after("#L").is_some() || (!line.starts_with('#') && line.is_mostly("0123456789.A$", 100))
    };
    let end = text.lines().filter(is_runs).last().map_or(text.offset, Text::end);
    let body = body::read(text.split_at_offset(end).0, Dialect::MCell, Coordinate::default(), draft)?;
    let centred = |range: Option<std::ops::Range<i64>>, length: u64| {
        range.map_or(0, |range| range.start + (range.end - range.start + 1 - length as i64).div_euclid(2))
    };
    let topology = draft.topology();
    let corner = Coordinate::new(centred(topology.columns(), body.size.0), centred(topology.rows(), body.size.1));
    draft.moved(body.canvas, &corner.to_big())
}
