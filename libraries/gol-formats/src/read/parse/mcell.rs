//! MCell files: those of its games whose rules are understood.

use gol_core::{BigInt, BigUint, Coordinate, StatePattern};

use super::body::{self, Dialect};
use crate::FileError;
use crate::read::draft::Draft;
use crate::read::recognise::Found;
use crate::read::stated_rule::StatedRule;
use crate::read::text::Text;
use crate::read::unused::Unused;

/// How MCell's `Rules table` game starts to spell LifeHistory.
const LIFE_HISTORY: &str = "1,0,1,0,0,0,1,0,0,0,0,0,0,2,2,1,1,2,2,2,2,2,0,2,2,2,1,2,2,2,2,2";
/// In a longer table, these states stand for those of LifeHistory.
const MARKED_STATES: &[(u32, u32)] = &[(8, 4), (3, 5), (5, 3)];

pub(super) fn read(found: &Found<'_>, draft: &mut Draft<'_>) -> Result<StatePattern, FileError> {
    let text = found.pattern;
    let lines = || found.pattern.lines().chain(found.below.lines());
    let fields = |name| {
        lines()
            .filter_map(move |line| line.after(name))
            .map(Text::trimmed)
            .filter(|value| !value.is_empty())
    };
    let field = |name| fields(name).next();
    let rule_field = if field("#GOLLY").is_some() {
        "#GOLLY"
    } else {
        "#RULE"
    };
    let rule = field(rule_field);
    let name = match rule.map(|rule| {
        rule.as_str()
            .strip_prefix(LIFE_HISTORY)
            .ok_or(rule.as_str())
    }) {
        Some(Ok(more)) => {
            draft.renumbered = if more.is_empty() { &[] } else { MARKED_STATES };
            "LifeHistory"
        }
        Some(Err(name)) => name,
        None => "B3/S23",
    };
    // A mistake in the rule of these games is told of as that.
    let has_notation = |game: Text<'_>| {
        ["Generations", "Larger than Life"]
            .iter()
            .any(|own| game.after(own).is_some())
    };
    let is_supported = |game: Text<'_>| match rule {
        _ if game.after("Life").is_some() => true,
        Some(_) => {
            rule_field == "#GOLLY" || has_notation(game) || draft.setting.is_understood(name)
        }
        None => false,
    };
    if let Some(game) = field("#GAME").filter(|&game| !is_supported(game)) {
        let cause = format!(
            "MCell's {} rules are not supported: Life, Generations and Larger than Life are, and any that #GOLLY names",
            game.quoted()
        );
        return Err(game.error(cause));
    }
    for other in fields(rule_field).filter(|other| Some(other.as_str()) != rule.map(Text::as_str)) {
        draft.unused.note(
            other.offset,
            Unused::Rule(StatedRule::parse(&other).ok().map(|rule| rule.plain)),
        );
    }
    let grid = match field("#BOARD") {
        Some(board) if !rule.is_some_and(|rule| rule.contains(':')) => {
            let shape = if field("#WRAP").is_some_and(|wrap| wrap.as_str() == "1") {
                'T'
            } else {
                'P'
            };
            format!(":{shape}{}", board.replace(['x', 'X'], ","))
        }
        _ => String::new(),
    };
    let place = rule.or(field("#BOARD")).unwrap_or(text).offset;
    draft.state_rule(&format!("{name}{grid}"), place)?;
    for line in lines() {
        match line
            .after("#D")
            .filter(|rest| rest.is_empty() || rest.starts_with([' ', '\t']))
        {
            Some(comment) => draft.comment(comment)?,
            None if ["#CXRLE", "#P ", "#G ", "#R "]
                .iter()
                .any(|mark| line.after(mark).is_some()) =>
            {
                draft.unused.look_at_marked(line);
            }
            None if line.offset >= text.end() && !line.starts_with('#') => draft.prose(line)?,
            None => {}
        }
    }
    draft.commentary(found.above)?;

    let has_prefixes = field("#CCOLORS")
        .is_some_and(|colours| colours.parse().is_ok_and(|colours: u32| colours > 25))
        || draft.setting.states_in_the_file() > 25;
    // As in Golly, the size of the alive cells decides the shift, and the dead cells before them
    // are kept.
    let body = body::read(
        text,
        Dialect::MCell { has_prefixes },
        Coordinate::default(),
        draft,
    )?;
    if let Some(end) = body
        .end
        .filter(|&end| !text.split_at_offset(end).1.trimmed().is_empty())
    {
        return Err(FileError::invalid(
            "there are more cells after this \"!\". Remove it, or them",
        )
        .at(end - 1));
    }
    if body.end.is_none() {
        draft.doubt_unended_line(found, text.end());
    }
    let cells = body.layers.finish()?;
    let (width, height) = cells
        .occupied()
        .bounds()
        .map(|bounds| (bounds.width(), bounds.height()))
        .unwrap_or_default();
    let centred = |range: Option<std::ops::Range<i64>>, length: BigUint| {
        range.map_or(BigInt::ZERO, |range| {
            range.start + ((range.end - range.start + 1 - BigInt::from(length)) >> 1)
        })
    };
    let topology = draft.topology();
    draft.moved(
        &cells,
        &Coordinate::new(
            centred(topology.columns(), width),
            centred(topology.rows(), height),
        ),
    )
}
