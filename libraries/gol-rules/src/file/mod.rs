//! Golly's rule files: sections that start with `@`, of which a table or a tree defines the rule.

pub(crate) mod defined;
mod index;
mod lines;
mod matching;
mod rows;
mod table;
mod tree;

use std::sync::Arc;

use crate::ParseRuleError;
use crate::colours::Painted;
use crate::families::Family;
use crate::parse_error::quoted;
use defined::{Defined, Definition};
use lines::{Line, entries, lines, setting};

pub(crate) const MAX_BYTES: usize = 16 << 20;
const DEFINITIONS: [&str; 2] = ["@TABLE", "@TREE"];
const COLOURS: [&str; 2] = ["@COLORS", "@COLOURS"];

/// What a file says that makes no difference to how cells change.
pub(crate) struct RuleFile {
    pub(crate) text: String,
    pub(crate) colours: Vec<Painted>,
}

pub(crate) fn parse(name: &str, text: &str) -> Result<(Family, RuleFile), ParseRuleError> {
    let is_unfit = |symbol: char| symbol.is_whitespace() || symbol.is_control() || symbol == ':';
    if name.is_empty() || name.len() > 200 || name.contains(is_unfit) {
        return Err(ParseRuleError::rule(
            name,
            "cannot be a rule file's: a name is 1 to 200 bytes, with no blank or :",
        ));
    } else if text.len() > MAX_BYTES {
        return Err(ParseRuleError::rule(
            name,
            "has a file of more than 16 MiB, which is the limit",
        ));
    }
    let text = first_rule(text.trim_start_matches('\u{feff}'));
    let headings = || lines(text).filter(|(_, line)| line.starts_with('@'));
    let headings_among = |wanted| headings().filter(move |(_, line)| is_among(line, wanted));
    // The older files hold one section, and no heading.
    let bare = headings()
        .next()
        .is_none()
        .then(|| match lines(text).next() {
            Some((_, first)) if first.starts_with("num_") => (0, "@TREE"),
            _ => (0, "@TABLE"),
        });
    let section = |start: usize| {
        lines(text)
            .skip_while(move |&(number, _)| number <= start)
            .take_while(|(_, line)| !line.starts_with('@'))
    };
    let defined = |definition| {
        Family::File(Arc::new(Defined {
            name: name.into(),
            definition,
        }))
    };
    let family = match headings_among(DEFINITIONS).next().or(bare) {
        Some((start, kind)) if kind.eq_ignore_ascii_case("@TREE") => {
            defined(Definition::Tree(tree::parse(section(start), start.max(1))?))
        }
        Some((start, _)) => defined(Definition::Table(table::parse(
            section(start),
            start.max(1),
        )?)),
        None => {
            if let Some((number, _)) = lines(text).find(|(_, line)| starts_a_definition(line)) {
                return Err(ParseRuleError::in_line(
                    number,
                    "there is no @TABLE or @TREE above this line",
                ));
            }
            let cause = format!(
                "the file has no @TABLE or @TREE, so it does not define {}",
                quoted(name)
            );
            Family::parse(name).map_err(|_| ParseRuleError::in_line(1, cause))?
        }
    };
    let colours = headings_among(COLOURS).flat_map(|(start, _)| section(start));
    let colours = colours
        .filter_map(|line| painted(line).transpose())
        .collect::<Result<_, _>>()?;

    let start = bare.map_or(String::new(), |(_, kind)| format!("{kind}\n"));
    let kept = text
        .trim()
        .lines()
        .filter(|line| !line.trim_start().starts_with("@RULE"));
    let text = kept.fold(format!("@RULE {name}\n{start}"), |text, line| {
        text + line.trim_end() + "\n"
    });
    Ok((family, RuleFile { text, colours }))
}

/// Whether a text has a table or a tree, or is meant to. Otherwise it only says how a rule is
/// shown.
pub(crate) fn has_a_definition(text: &str) -> bool {
    let text = first_rule(text);
    let is_bare = !lines(text).any(|(_, line)| line.starts_with('@'));
    is_bare || lines(text).any(|(_, line)| is_among(line, DEFINITIONS) || starts_a_definition(line))
}

fn is_among(line: &str, headings: [&str; 2]) -> bool {
    headings
        .iter()
        .any(|heading| line.eq_ignore_ascii_case(heading))
}

fn starts_a_definition(line: &str) -> bool {
    setting(line, "n_states")
        .or(setting(line, "num_states"))
        .is_some()
}

/// The text up to a second rule, which starts at a line `@RULE` below some other section.
fn first_rule(text: &str) -> &str {
    let headings = lines(text).filter(|(_, line)| line.starts_with('@'));
    let starts_a_rule = |(_, line): &Line<'_>| line.starts_with("@RULE");
    let Some((number, _)) = headings.skip_while(starts_a_rule).find(starts_a_rule) else {
        return text;
    };
    &text[..text
        .split_inclusive('\n')
        .take(number - 1)
        .map(str::len)
        .sum()]
}

/// As in Golly, words after the numbers mean nothing, and nor does a line of words. 256 is often
/// written for 255.
fn painted((number, line): Line<'_>) -> Result<Option<Painted>, ParseRuleError> {
    let numbers = Vec::from_iter(
        entries(line)
            .map_while(|entry| entry.parse::<i64>().ok())
            .take(6),
    );
    let colour = |light: &[i64]| match [0, 1, 2]
        .map(|at| u8::try_from(light[at] - i64::from(light[at] == 256)))
    {
        [Ok(red), Ok(green), Ok(blue)] => Ok([red, green, blue]),
        _ => Err(ParseRuleError::in_line(
            number,
            "red, green and blue are each from 0 to 255",
        )),
    };
    Ok(match numbers[..] {
        [_, _, _, _, _, _] => Some(Painted::Gradient(colour(&numbers)?, colour(&numbers[3..])?)),
        [state, _, _, _, ..] => Some(Painted::State(
            state.try_into().unwrap_or(usize::MAX),
            colour(&numbers[1..])?,
        )),
        _ => None,
    })
}
