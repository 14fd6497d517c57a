//! MCell files of the `Life` game.

use gol_core::{BigInt, BigUint, Coordinate, Pattern};

use super::body::{self, Dialect};
use crate::FileError;
use crate::read::draft::Draft;
use crate::read::recognise::Found;
use crate::read::stated_rule::StatedRule;
use crate::read::text::Text;
use crate::read::unused::Unused;

pub(super) fn read(found: &Found<'_>, draft: &mut Draft<'_>) -> Result<Pattern, FileError> {
    let (text, lines) = (found.pattern, || found.pattern.lines().chain(found.below.lines()));
    let fields =
        |name| lines().filter_map(move |line| line.after(name)).map(Text::trimmed).filter(|value| !value.is_empty());
    let field = |name| fields(name).next();
    let rule_field = if field("#GOLLY").is_some() { "#GOLLY" } else { "#RULE" };
    let rule = field(rule_field);
    let is_two_state = |game: &Text<'_>| {
        game.after("Life").is_some()
            || (game.after("Generations").is_some() && rule.is_some_and(|rule| rule.ends_with("/2")))
    };
    if let Some(game) = field("#GAME").filter(|game| !is_two_state(game) && field("#GOLLY").is_none()) {
        return Err(
            game.error(format!("MCell's {} rules are not supported: only those of its Life game are", game.quoted()))
        );
    }
    for other in fields(rule_field).filter(|other| Some(other.as_str()) != rule.map(Text::as_str)) {
        draft.unused.note(other.offset, Unused::Rule(StatedRule::parse(&other).ok().map(|rule| rule.plain)));
    }
    let grid = match field("#BOARD") {
        Some(board) if !rule.is_some_and(|rule| rule.contains(':')) => {
            let shape = if field("#WRAP").is_some_and(|wrap| wrap.as_str() == "1") { 'T' } else { 'P' };
            format!(":{shape}{}", board.replace(['x', 'X'], ","))
        }
        _ => String::new(),
    };
    let place = rule.or(field("#BOARD")).unwrap_or(text).offset;
    draft.state_rule(&format!("{}{grid}", rule.map_or("B3/S23", Text::as_str)), place)?;
    for line in lines() {
        match line.after("#D").filter(|rest| rest.is_empty() || rest.starts_with([' ', '\t'])) {
            Some(comment) => draft.comment(comment)?,
            None if ["#CXRLE", "#P ", "#G ", "#R "].iter().any(|mark| line.after(mark).is_some()) => {
                draft.unused.look_at_marked(line)
            }
            None if line.offset >= text.end() && !line.starts_with('#') => draft.unused.look_at(line),
            None => {}
        }
    }
    draft.unused.look_through(found.above);

    let has_prefixes = field("#CCOLORS").is_some_and(|colours| colours.parse().is_ok_and(|colours: u32| colours > 25));
    // As in Golly, the size of the alive cells decides the shift, and the dead cells before them are kept.
    let cells = body::read(text, Dialect::MCell { has_prefixes }, Coordinate::default(), draft)?.canvas.finish()?;
    let (width, height) = cells.bounds().map(|bounds| (bounds.width(), bounds.height())).unwrap_or_default();
    let centred = |range: Option<std::ops::Range<i64>>, length: BigUint| {
        range.map_or(BigInt::ZERO, |range| range.start + ((range.end - range.start + 1 - BigInt::from(length)) >> 1))
    };
    let topology = draft.topology();
    draft.moved(&cells, &Coordinate::new(centred(topology.columns(), width), centred(topology.rows(), height)))
}
