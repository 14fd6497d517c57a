//! What a line looks like, judged without parsing it: runs, a row, a header, a rule, a script.
//!
//! These tests find the pattern in a text, find where it ends, and show which of the other lines
//! deserve a warning.

use super::fields::{digits, field, is_separator, skip_other_fields};
use super::stated_rule::StatedRule;
use super::text::Text;
use crate::Format;

pub(super) const RUN_SYMBOLS: &str = "0123456789bo$!BO.A";
pub(super) const LETTERED_RUN_SYMBOLS: &str = "0123456789$!.ABCDEFGHIJKLMNOPQRSTUVWXpqrstuvwxy";
/// With this many in a hundred of the right symbols, a line is taken for data with a mistake in it,
/// and not for prose.
pub(super) const MOSTLY: usize = 60;

/// How much a line or a word looks like the runs of an RLE.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Runs {
    No,
    /// It cannot safely be dropped as prose.
    Possible,
    /// Where runs are expected, it is runs.
    Likely,
    /// It is runs wherever it stands.
    Certain,
}

pub(super) fn runs(text: Text<'_>) -> Runs {
    match (
        text.contains('$'),
        text.is_mostly(RUN_SYMBOLS, 100),
        text.is_mostly(RUN_SYMBOLS, MOSTLY),
    ) {
        (true, true, _) if text.contains(['o', 'A']) => Runs::Certain,
        (_, true, _) | (true, _, true) => Runs::Likely,
        (true, ..) if text.is_mostly(LETTERED_RUN_SYMBOLS, 100) => Runs::Likely,
        (true, ..) | (_, _, true) => Runs::Possible,
        _ => Runs::No,
    }
}

/// Whether it is letters in both cases, as a name such as `Bob` is and as the runs of two states
/// never are.
pub(super) fn is_a_name(line: Text<'_>) -> bool {
    line.bytes()
        .all(|byte| byte.is_ascii_alphabetic() || b" .!".contains(&byte))
        && line.contains(['B', 'O'])
        && line.contains(['b', 'o'])
}

pub(super) fn is_comment(line: Text<'_>) -> bool {
    line.starts_with(['#', '!'])
}

/// Two whole numbers, as in Life 1.06.
pub(super) fn is_pair(line: Text<'_>) -> bool {
    line.words()
        .map(|word| word.parse::<i128>().is_ok())
        .eq([true; 2])
}

/// A line of Life 1.06, perhaps with a mistake in it.
pub(super) fn is_mostly_numbers(line: Text<'_>) -> bool {
    line.is_mostly("+-0123456789", MOSTLY)
}

/// A leaf or a branch of a macrocell file, perhaps with a mistake in it.
pub(super) fn is_macrocell_node(line: Text<'_>) -> bool {
    line.starts_with(|first| matches!(first, '0'..='9' | '.' | '*' | '$'))
        || (!line.starts_with('#') && line.is_mostly("0123456789.*$", MOSTLY))
}

pub(super) fn is_apgcode(line: Text<'_>) -> bool {
    let is_coded = |rest: Text<'_>| {
        rest.trim_start_by(|symbol| symbol.is_ascii_digit())
            .starts_with('_')
    };
    ["xs", "xp", "xq"]
        .iter()
        .any(|start| line.after(start).is_some_and(is_coded))
}

/// The format that starts with this line, for those that have such a line.
pub(super) fn signature(line: Text<'_>) -> Option<Format> {
    match line
        .after("#Life")
        .map(Text::trimmed)
        .filter(|version| version.starts_with("1.0"))
    {
        Some(version) if version.starts_with("1.06") => Some(Format::Life106),
        Some(_) => Some(Format::Life105),
        None if line.after("[M2]").is_some() => Some(Format::Macrocell),
        None => line.after("#MCell").map(|_| Format::MCell),
    }
}

/// Where an RLE header starts within a line of a passage.
pub(super) fn header_in(passage: Text<'_>, line: Text<'_>) -> Option<usize> {
    memchr::memchr2_iter(b'x', b'X', line.as_bytes()).find_map(|at| {
        let (_, rest) = field(passage.split_at_offset(line.offset + at).1, "x").map(digits)?;
        // A line that starts like a header is taken for one, so that a broken header is reported as
        // that.
        let is_alone = at == 0 && rest.split_line().0.contains(", y =");
        // Within a line, it may be prose about a place. It is a header if a rule or runs follow.
        let is_followed = |(_, rest)| {
            let rest = skip_other_fields(rest).trim_start_by(is_separator);
            let mut lines = rest
                .lines()
                .filter(|line| !line.is_empty() && !line.starts_with('#'));
            let first_word = lines.next().and_then(|line| line.words().next());
            at == 0
                || field(rest, "rule").is_some()
                || first_word.is_some_and(|word| runs(word) >= Runs::Likely)
        };
        (is_alone || field(rest, "y").map(digits).is_some_and(is_followed))
            .then_some(line.offset + at)
    })
}

/// The rule that a line names, if the line is what is left of a header, or is only a rule.
pub(super) fn stray_rule(line: Text<'_>) -> Option<Text<'_>> {
    let is_rule = |rule: &Text<'_>| StatedRule::parse(rule).is_ok();
    let Some(at) = line
        .as_bytes()
        .windows(4)
        .rposition(|word| word.eq_ignore_ascii_case(b"rule"))
    else {
        return Some(line)
            .filter(|line| line.starts_with(['B', 'b']) && line.contains('/') && is_rule(line));
    };
    // After a colon or a blank there may be prose. After an equals sign there is a rule, be it
    // understood or not.
    let labelled =
        field(line.skip(at), "rule").filter(|rule| line[at..].contains('=') || is_rule(rule));
    labelled.or(Some(line.skip(at + 4).trimmed()).filter(|rule| at == 0 && is_rule(rule)))
}

/// Whether a word has the shape of a rule, be it understood or not: `B36/S23`, `23/36`, `b36s23`,
/// `/2/3`.
pub(super) fn has_a_rules_shape(word: &str) -> bool {
    let counts = word.strip_prefix(['B', 'b', 'S', 's']).unwrap_or(word);
    counts.starts_with(|first: char| first.is_ascii_digit() || first == '/')
        && counts.contains(|symbol: char| symbol.is_ascii_digit())
        && (counts.contains('/') || (counts != word && counts.contains(['S', 's'])))
}

/// What follows a label such as `Rule:` at the start of a line.
pub(super) fn after_a_rule_label(line: Text<'_>) -> Option<Text<'_>> {
    let rest = ["rulestring", "rules", "rule"]
        .iter()
        .find_map(|label| line.after(label))?
        .trimmed();
    let is_followed_by_a_rule = rest
        .words()
        .next()
        .is_some_and(|word| has_a_rules_shape(&word));
    rest.after(":")
        .or(rest.after("="))
        .or(is_followed_by_a_rule.then_some(rest))
        .map(Text::trimmed)
}

/// A line of a program for Golly or lifelib, in Lua, Python or Perl.
pub(super) fn is_program(line: Text<'_>) -> bool {
    const STARTS: [&str; 6] = [
        "import golly",
        "from golly ",
        "import glife",
        "from glife",
        "import lifelib",
        "use strict",
    ];
    let is_call = |call: Text<'_>| {
        call.trim_start_by(|symbol| symbol.is_ascii_lowercase())
            .starts_with('(')
    };
    STARTS.iter().any(|start| line.starts_with(start))
        || (!is_comment(line)
            && (line.contains("= golly()") || line.after("g.").is_some_and(is_call)))
        || (line.starts_with("local ")
            && line
                .words()
                .nth(2)
                .is_some_and(|word| word.starts_with('=')))
}

/// A line of one of Golly's rule files, whose tables of numbers look like pictures.
pub(super) fn is_of_a_rule_table(line: Text<'_>) -> bool {
    ["@RULE", "@TABLE", "@TREE", "n_states", "num_states"]
        .iter()
        .any(|start| line.starts_with(start))
}

/// A line of instructions for LifeViewer.
pub(super) fn is_viewer_script(line: Text<'_>) -> bool {
    line.starts_with("[[") && line.ends_with("]]")
}

/// Whether a blank follows a mark of one letter.
pub(super) fn is_spaced(line: Text<'_>) -> bool {
    line.get(2..)
        .is_some_and(|rest| rest.starts_with([' ', '\t']))
}
