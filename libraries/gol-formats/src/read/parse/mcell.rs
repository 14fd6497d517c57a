//! Parses the files of the program Mirek's Cellebration (MCell).
//!
//! Each line is a *field*, with a name and a value:
//!
//! ```text
//! #MCell 4.20
//! #GAME Life          the family of rules, which MCell calls a game
//! #RULE 23/3          the rule, in that family's notation
//! #BOARD 60x40        the size of the grid
//! #WRAP 1             1 for a torus
//! #D A glider         a comment
//! #L .A$..A$3A        runs of cells, much as in an RLE
//! ```
//!
//! A `#GOLLY` field gives the rule in Golly's notation, and is preferred to `#RULE`.

use std::ops::Range;

use gol_core::{BigInt, BigUint, Coordinate, StatePattern};

use super::body::{self, Body, Dialect};
use crate::FileError;
use crate::read::built_in_rule::parse_plain_rule;
use crate::read::draft::Draft;
use crate::read::recognise::FoundPattern;
use crate::read::text::Text;
use crate::read::unused::Unused;

/// How the rule LifeHistory starts, in the notation of MCell's `Rules table` game. A file may state
/// just this much, or a longer table.
const LIFE_HISTORY_TABLE: &str = "1,0,1,0,0,0,1,0,0,0,0,0,0,2,2,1,1,2,2,2,2,2,0,2,2,2,1,2,2,2,2,2";
/// A table that continues past [`LIFE_HISTORY_TABLE`] numbers its states differently. Each pair is
/// a state in the file and the state of LifeHistory that it stands for.
const LONG_TABLE_STATES: &[(u32, u32)] = &[(8, 4), (3, 5), (5, 3)];

/// The number of states that are written as `.` or `A` to `X`. Higher ones need a prefix, as in
/// `aA`.
const MAX_UNPREFIXED_STATES: u32 = 25;

pub(super) fn read(
    found: &FoundPattern<'_>,
    draft: &mut Draft<'_>,
) -> Result<StatePattern, FileError> {
    read_rule(found, draft)?;
    read_comments(found, draft)?;
    draft.add_surrounding_text(found.above)?;

    let dialect = Dialect::MCell {
        has_prefixes: has_state_prefixes(found, draft),
    };
    let body = body::read(found.pattern, dialect, Coordinate::default(), draft)?;
    check_end(found, &body, draft)?;
    centre_on_grid(&body.canvas.finish()?, draft)
}

/// The lines of the pattern, starting at `#MCell`, and then the lines below it.
fn lines<'a>(found: &FoundPattern<'a>) -> impl Iterator<Item = Text<'a>> {
    found.pattern.lines().chain(found.below.lines())
}

/// The values of all fields with this name, except for empty ones.
fn field_values<'a>(found: &FoundPattern<'a>, name: &str) -> impl Iterator<Item = Text<'a>> {
    lines(found)
        .filter_map(move |line| line.strip_prefix_ignore_case(name))
        .map(Text::trimmed)
        .filter(|value| !value.is_empty())
}

/// The first value of the field with this name.
fn field_value<'a>(found: &FoundPattern<'a>, name: &str) -> Option<Text<'a>> {
    field_values(found, name).next()
}

fn read_rule(found: &FoundPattern<'_>, draft: &mut Draft<'_>) -> Result<(), FileError> {
    let has_golly_field = field_value(found, "#GOLLY").is_some();
    let field_name = if has_golly_field { "#GOLLY" } else { "#RULE" };
    let stated_rule = field_value(found, field_name);

    let mut rule = stated_rule.map_or("B3/S23", Text::as_str);
    if let Some(rest_of_table) = rule.strip_prefix(LIFE_HISTORY_TABLE) {
        rule = "LifeHistory";
        if !rest_of_table.is_empty() {
            draft.renumbered_states = LONG_TABLE_STATES;
        }
    }
    if !has_golly_field && let Some(game) = field_value(found, "#GAME") {
        let game_rule = stated_rule.is_some().then_some(rule);
        require_supported_game(game, game_rule, draft)?;
    }

    // Only the first rule is used, so any different one gets a warning.
    for other_rule in field_values(found, field_name) {
        if Some(other_rule.as_str()) != stated_rule.map(Text::as_str) {
            let ignored = Unused::Rule(parse_plain_rule(&other_rule));
            draft.unused.record(other_rule.offset, ignored);
        }
    }

    let board = field_value(found, "#BOARD");
    // A rule string can name its own grid after a colon, as in `B3/S23:T60,40`.
    let rule_has_grid = stated_rule.is_some_and(|rule| rule.contains(':'));
    let rule_text = match board {
        Some(board) if !rule_has_grid => format!("{rule}:{}", grid_in_golly_notation(found, board)),
        _ => rule.to_owned(),
    };
    // An error in the rule string points to the rule, or else to the board.
    let source = stated_rule.or(board).unwrap_or(found.pattern);
    draft.set_rule(&rule_text, source.offset)
}

/// Refuses a game whose rules cannot be read. `rule` is `None` if the file states no rule.
fn require_supported_game(
    game: Text<'_>,
    rule: Option<&str>,
    draft: &Draft<'_>,
) -> Result<(), FileError> {
    if game.starts_with_ignore_case("Life") {
        return Ok(());
    }
    if let Some(rule) = rule {
        // These games are accepted even with an invalid rule, so that the later error is about the
        // rule and not the game.
        let has_known_notation =
            game.starts_with_any_ignore_case(&["Generations", "Larger than Life"]);
        if has_known_notation || draft.rules.is_known_rule(rule) {
            return Ok(());
        }
    }
    Err(game.error(format!(
        "MCell's {} rules are not supported. The supported ones are Life, Generations, \
         Larger than Life, and any rule that a #GOLLY line names",
        game.quoted()
    )))
}

/// Turns a board such as `60x40` into `T60,40` for a torus, or `P60,40` for a bounded plane.
fn grid_in_golly_notation(found: &FoundPattern<'_>, board: Text<'_>) -> String {
    let is_torus = field_value(found, "#WRAP").is_some_and(|wrap| wrap.as_str() == "1");
    let shape = if is_torus { 'T' } else { 'P' };
    let size = board.replace(['x', 'X'], ",");
    format!("{shape}{size}")
}

fn read_comments(found: &FoundPattern<'_>, draft: &mut Draft<'_>) -> Result<(), FileError> {
    for line in lines(found) {
        let is_below_pattern = line.offset >= found.pattern.end_offset();
        if let Some(comment) = line.strip_prefix_ignore_case("#D")
            && (comment.is_empty() || comment.starts_with([' ', '\t']))
        {
            draft.add_comment(comment)?;
        } else if line.starts_with_any_ignore_case(&["#CXRLE", "#P ", "#G ", "#R "]) {
            // In other formats these lines set a position, a generation or a rule. Here they only
            // get a warning.
            draft.unused.check_hash_line(line);
        } else if is_below_pattern && !line.starts_with('#') {
            draft.add_prose(line)?;
        }
    }
    Ok(())
}

/// Whether the file's number of colours, or its rule's number of states, is large enough to need
/// prefixes.
fn has_state_prefixes(found: &FoundPattern<'_>, draft: &Draft<'_>) -> bool {
    if let Some(value) = field_value(found, "#CCOLORS")
        && let Ok(colour_count) = value.parse::<u32>()
        && colour_count > MAX_UNPREFIXED_STATES
    {
        return true;
    }
    draft.rules.file_state_count() > MAX_UNPREFIXED_STATES
}

/// Checks how the cells end. Unlike an RLE, an MCell file needs no final `!`. A `!` is allowed, but
/// no cells may follow it.
fn check_end(
    found: &FoundPattern<'_>,
    body: &Body,
    draft: &mut Draft<'_>,
) -> Result<(), FileError> {
    // `end_offset` is just after the `!`, if there is one.
    let Some(end_offset) = body.end_offset else {
        if found.is_end_of_file(found.pattern.end_offset()) {
            draft.warn_of_missing_line_end();
        }
        return Ok(());
    };
    if !found.pattern.starting_at(end_offset).is_blank() {
        let mark_offset = end_offset - 1;
        let cause = "there are more cells after this \"!\". Remove the \"!\" or those cells";
        return Err(FileError::invalid(cause).at_offset(mark_offset));
    }
    Ok(())
}

/// Moves cells that were drawn at the origin to the middle of a bounded grid.
///
/// As in Golly, the shift depends only on the width and height of the bounding box. Any dead rows
/// and columns before that box are kept, and push the pattern off centre.
fn centre_on_grid(cells: &StatePattern, draft: &Draft<'_>) -> Result<StatePattern, FileError> {
    let (width, height) = match cells.occupied().bounds() {
        Some(bounds) => (bounds.width(), bounds.height()),
        None => (BigUint::ZERO, BigUint::ZERO),
    };
    let topology = draft.rules.topology();
    let left = centred_start(topology.columns(), width);
    let top = centred_start(topology.rows(), height);
    draft.shifted(cells, &Coordinate::new(left, top))
}

/// Where a line of `length` cells must start, to be centred in the grid's columns or rows. The
/// result is 0 if the grid is infinite in that direction.
fn centred_start(grid_range: Option<Range<i64>>, length: BigUint) -> BigInt {
    let Some(grid_range) = grid_range else {
        return BigInt::ZERO;
    };
    let spare_cells = grid_range.end - grid_range.start - BigInt::from(length);
    // Half of the spare cells, rounded up, come first. `/ 2` in place of `>> 1` would round the
    // wrong way for a pattern that is too large, since `spare_cells` is then negative.
    let spare_cells_before = (spare_cells + 1) >> 1;
    grid_range.start + spare_cells_before
}
