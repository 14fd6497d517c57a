//! Guesses what a line is from its appearance, without parsing it.
//!
//! The guesses are used to find where a pattern starts and ends in a text, and which of the other
//! lines deserve a warning. `docs/formats.md` describes the formats.
//!
//! An RLE has a *header*, such as `x = 3, y = 3`, and then *runs*, such as `b2o$2o$bo!`. A run is
//! an optional count and a cell: `b` is dead and `o` is alive. `$` ends a row, and `!` ends the
//! pattern. With more than two states, `.` is dead and the other states are *lettered*: `A` to `X`,
//! then `pA` and so on.

use memchr::memchr2_iter;

use super::built_in_rule::is_built_in_rule;
use super::fields::{after_field_name, is_separator, skip_extra_fields, split_integer};
use super::text::Text;
use crate::Format;

/// The characters of two-state runs, in which `B` or `.` may stand for `b`, and `O` or `A` for `o`.
pub(super) const RUN_SYMBOLS: &str = "0123456789bo$!BO.A";
/// The characters of runs with lettered states.
pub(super) const LETTERED_RUN_SYMBOLS: &str = "0123456789$!.ABCDEFGHIJKLMNOPQRSTUVWXpqrstuvwxy";

/// Whether a line or a word can only be runs, even in the middle of prose. An example is `2o$2o`.
pub(super) fn is_certainly_runs(text: Text<'_>) -> bool {
    text.contains('$') && text.consists_of(RUN_SYMBOLS) && text.contains(['o', 'A'])
}

/// Whether a line or a word is close enough to runs, given that runs are expected there. An example
/// is `3o!`.
pub(super) fn is_probably_runs(text: Text<'_>) -> bool {
    if text.contains('$') {
        text.is_mostly(RUN_SYMBOLS) || text.consists_of(LETTERED_RUN_SYMBOLS)
    } else {
        text.consists_of(RUN_SYMBOLS)
    }
}

/// Whether a line or a word is too much like runs to be dropped as prose.
pub(super) fn is_possibly_runs(text: Text<'_>) -> bool {
    text.contains('$') || text.is_mostly(RUN_SYMBOLS)
}

/// Whether a line is a name such as `Bob`, which could pass for runs. A name mixes a capital `B` or
/// `O` with a small `b` or `o`, which two-state runs never do.
pub(super) fn is_a_name(line: Text<'_>) -> bool {
    let is_only_words = line
        .bytes()
        .all(|byte| byte.is_ascii_alphabetic() || b" .!".contains(&byte));
    is_only_words && line.contains(['B', 'O']) && line.contains(['b', 'o'])
}

pub(super) fn is_comment(line: Text<'_>) -> bool {
    line.starts_with(['#', '!'])
}

/// Whether whitespace follows a two-character mark such as `#C`. It does not in `#Cells`.
pub(super) fn has_space_after_mark(line: Text<'_>) -> bool {
    let after_mark = line.get(2..);
    after_mark.is_some_and(|rest| rest.starts_with([' ', '\t']))
}

pub(super) fn is_integer(word: Text<'_>) -> bool {
    word.parse::<i128>().is_ok()
}

/// Whether a line is exactly two integers, as a cell of Life 1.06 is.
pub(super) fn is_coordinate_pair(line: Text<'_>) -> bool {
    line.two_words()
        .is_some_and(|[x, y]| is_integer(x) && is_integer(y))
}

/// Whether a line is a cell of Life 1.06, perhaps with a mistake in it.
pub(super) fn is_mostly_numbers(line: Text<'_>) -> bool {
    line.is_mostly("+-0123456789")
}

/// Whether a line is a node of a macrocell file, such as `.*$..*$***$` or `4 0 0 0 1`, perhaps with
/// a mistake in it.
pub(super) fn is_macrocell_node(line: Text<'_>) -> bool {
    let starts_as_a_node = line.starts_with(|first| matches!(first, '0'..='9' | '.' | '*' | '$'));
    starts_as_a_node || (!line.starts_with('#') && line.is_mostly("0123456789.*$"))
}

/// Whether a line starts with an *apgcode*, such as `xq4_153`, which is the census Catagolue's name
/// for an object. Only the codes that start with `xs`, `xp` or `xq` spell out their cells.
pub(super) fn is_apgcode(line: Text<'_>) -> bool {
    let Some(after_letters) = line.strip_any_prefix_ignore_case(&["xs", "xp", "xq"]) else {
        return false;
    };
    let after_number = after_letters.trim_start_by(|symbol| symbol.is_ascii_digit());
    after_number.starts_with('_')
}

/// If the line is a *signature*, which is the fixed first line of a format, returns that format.
pub(super) fn format_with_first_line(line: Text<'_>) -> Option<Format> {
    if let Some(version) = line.strip_prefix_ignore_case("#Life").map(Text::trimmed) {
        if version.starts_with("1.06") {
            return Some(Format::Life106);
        }
        // Any other version, such as 1.02, is read as 1.05.
        if version.starts_with("1.0") {
            return Some(Format::Life105);
        }
    }
    if line.starts_with_ignore_case("[M2]") {
        return Some(Format::Macrocell);
    }
    if line.starts_with_ignore_case("#MCell") {
        return Some(Format::MCell);
    }
    None
}

/// Whether `line` is a signature, or has an RLE header outside a comment. `text` holds the line,
/// and is needed because a header may continue on later lines.
pub(super) fn starts_a_pattern(text: Text<'_>, line: Text<'_>) -> bool {
    format_with_first_line(line).is_some()
        || (!line.starts_with('#') && find_rle_header(text, line).is_some())
}

/// The offset of an RLE header that starts anywhere in `line`. The header may continue on the
/// following lines of `text`, which holds the line.
pub(super) fn find_rle_header(text: Text<'_>, line: Text<'_>) -> Option<usize> {
    for index in memchr2_iter(b'x', b'X', line.as_bytes()) {
        let candidate = text.starting_at(line.offset + index);
        let is_start_of_line = index == 0;
        if starts_with_rle_header(candidate, is_start_of_line) {
            return Some(candidate.offset);
        }
    }
    None
}

fn starts_with_rle_header(text: Text<'_>, is_start_of_line: bool) -> bool {
    let Some((_, after_width)) = after_field_name(text, "x").map(split_integer) else {
        return false;
    };
    // A line that starts like a header is taken for one even if its width is not a number, so that
    // the error will say that the header is broken.
    if is_start_of_line && after_width.first_line().contains(", y =") {
        return true;
    }
    let Some((_, after_height)) = after_field_name(after_width, "y").map(split_integer) else {
        return false;
    };
    // In the middle of a line, `x = 3, y = 4` may be prose about a position.
    is_start_of_line || starts_with_rule_or_runs(after_height)
}

fn starts_with_rule_or_runs(after_height: Text<'_>) -> bool {
    let rest = skip_extra_fields(after_height).trim_start_by(is_separator);
    if after_field_name(rest, "rule").is_some() {
        return true;
    }
    let Some(line) = rest.non_empty_lines().find(|line| !line.starts_with('#')) else {
        return false;
    };
    line.first_word().is_some_and(is_probably_runs)
}

/// The rule that is named by a line which is not part of a whole header. The line may be:
///
/// - what is left of a header, such as `y = 3, rule = B36/S23`;
/// - a title, such as `Rule: HighLife` or `Rule HighLife`;
/// - a rule alone, such as `B36/S23`.
pub(super) fn stray_rule(line: Text<'_>) -> Option<Text<'_>> {
    const LABEL: &str = "rule";
    let mut windows = line.as_bytes().windows(LABEL.len());
    let last_label = windows.rposition(|window| window.eq_ignore_ascii_case(LABEL.as_bytes()));
    let Some(label_index) = last_label else {
        let is_rule = line.starts_with(['B', 'b']) && line.contains('/') && is_built_in_rule(&line);
        return is_rule.then_some(line);
    };

    // What follows an equals sign is always taken for a rule. What follows a colon or a space may
    // be prose, so it counts only if it is a built-in rule.
    let from_label = line.skip(label_index);
    if let Some(value) = after_field_name(from_label, LABEL)
        && (from_label.contains('=') || is_built_in_rule(&value))
    {
        return Some(value);
    }
    let line_starts_with_label = label_index == 0;
    let after_label = from_label.skip(LABEL.len()).trimmed();
    (line_starts_with_label && is_built_in_rule(&after_label)).then_some(after_label)
}

/// Whether a word is written like a rule, even if it is not a valid one. Examples are `B36/S23`,
/// `23/36`, `b36s23` and `/2/3`.
pub(super) fn is_rule_notation(word: &str) -> bool {
    let after_letter = word.strip_prefix(['B', 'b', 'S', 's']);
    let counts = after_letter.unwrap_or(word);
    let starts_with_counts =
        counts.starts_with(|first: char| first.is_ascii_digit() || first == '/');
    let has_digit = counts.contains(|symbol: char| symbol.is_ascii_digit());
    let has_two_parts =
        counts.contains('/') || (after_letter.is_some() && counts.contains(['S', 's']));
    starts_with_counts && has_digit && has_two_parts
}

/// Whether the first word of a text is written like a rule.
pub(super) fn starts_with_rule_notation(text: Text<'_>) -> bool {
    text.first_word()
        .is_some_and(|word| is_rule_notation(&word))
}

/// What follows a label such as `Rule:` at the start of a line. A label with no `:` or `=` counts
/// only if a word in a rule's notation follows.
pub(super) fn after_rule_label(line: Text<'_>) -> Option<Text<'_>> {
    let labels = ["rulestring", "rules", "rule"];
    let rest = line.strip_any_prefix_ignore_case(&labels)?.trimmed();
    if rest.starts_with([':', '=']) {
        return Some(rest.skip(1).trimmed());
    }
    starts_with_rule_notation(rest).then_some(rest)
}

/// Whether a line is from a Lua, Python or Perl program for Golly or lifelib.
pub(super) fn is_program_line(line: Text<'_>) -> bool {
    const PREAMBLES: [&str; 6] = [
        "import golly",
        "from golly ",
        "import glife",
        "from glife",
        "import lifelib",
        "use strict",
    ];
    let loads_golly_in_lua = !is_comment(line) && line.contains("= golly()");
    line.starts_with_any(&PREAMBLES)
        || loads_golly_in_lua
        || is_golly_call(line)
        || is_lua_local(line)
}

/// Whether a line starts with a call such as `g.new(`. Programs usually name Golly's module `g`.
fn is_golly_call(line: Text<'_>) -> bool {
    let Some(call) = line.strip_prefix_ignore_case("g.") else {
        return false;
    };
    let after_name = call.trim_start_by(|symbol| symbol.is_ascii_lowercase());
    after_name.starts_with('(')
}

/// Whether a line starts like `local name = value`.
fn is_lua_local(line: Text<'_>) -> bool {
    line.starts_with("local ")
        && line
            .words()
            .nth(2)
            .is_some_and(|word| word.starts_with('='))
}

/// Whether a line is a heading in one of Golly's rule files. Such a file must be recognised,
/// because its tables of numbers could pass for pictures of cells.
pub(super) fn is_rule_file_heading(line: Text<'_>) -> bool {
    line.starts_with_any(&["@RULE", "@TABLE", "@TREE", "n_states", "num_states"])
}

/// Whether a line is a script for the program LifeViewer, such as `[[ ZOOM 8 ]]`.
pub(super) fn is_viewer_script(line: Text<'_>) -> bool {
    line.starts_with("[[") && line.ends_with("]]")
}

/// Whether a line is a command that moves the cursor, such as `5k5h@!`. Files in dblife, an old
/// kind of plaintext, have one before their picture.
pub(super) fn is_dblife_command(line: Text<'_>) -> bool {
    line.ends_with("@!")
}
