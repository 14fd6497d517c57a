//! Looks for signs that a macrocell file was cut short.
//!
//! The file has a line for each *node*, which is a square of the pattern. A node of *level* n is
//! 2^n cells across, and is made of earlier nodes. The last node is the root. Nothing marks the end
//! of the file, so a file that has lost its last lines still parses, as a smaller pattern.
//!
//! The first line names the program that wrote the file, as in `[M2] (golly 4.2)` or
//! `[M2] (gol) level 9`.

use gol_core::{BLOCK_LEVEL, Quadtree};

use super::tree::{EMPTY, LEAF_LEVEL, Tree};
use crate::FileError;
use crate::read::draft::Draft;
use crate::read::recognise::FoundPattern;
use crate::read::text::Text;

const GOL_SIGNATURE: &str = "[M2] (gol)";
/// A first line that starts like this, and is not gol's, is taken for Golly's.
const GOLLY_SIGNATURE_START: &str = "[M2] (gol";

/// Refuses a file that seems to have been cut short, and warns of an empty one that may have been.
pub(super) fn check_file_is_whole(
    tree: &Tree,
    found: &FoundPattern<'_>,
    draft: &mut Draft<'_>,
) -> Result<(), FileError> {
    if let Some(sign) = sign_of_truncation(tree, found) {
        let cause = format!("the file ends early: {sign}. Download it again");
        return Err(FileError::invalid(cause).at_offset(found.pattern.trimmed().end_offset()));
    }
    let has_no_nodes = tree.root_number() == EMPTY;
    if has_no_nodes && stated_root_level(found.pattern.first_line()).is_none() {
        draft.warn_of_guess(
            "the file has no nodes, and was read as an empty pattern and not as one that was \
             cut short",
        );
    }
    Ok(())
}

/// The first sign that the file was cut short, in words for the user.
fn sign_of_truncation(tree: &Tree, found: &FoundPattern<'_>) -> Option<String> {
    let (first_line, other_lines) = found.pattern.split_line();
    if let Some(number) = find_node_left_by_a_cut(tree, first_line) {
        return Some(format!(
            "its last node is not the root, since node {number} is not part of it"
        ));
    }
    if tree.root_number() == EMPTY && stops_within_header(other_lines) {
        return Some("it has no nodes".into());
    }
    if has_wrong_root_level(tree, first_line, other_lines) {
        let level = tree.level();
        return Some(format!("its last node, of level {level}, is not its root"));
    }
    let longer_number = possible_completion_of_last_number(tree, found)?;
    Some(format!(
        "its last line has no line end, and its last number may be the start of {longer_number}"
    ))
}

/// The number of a node that no other node uses, if the likely reason is that the file was cut
/// short.
///
/// gol never writes an unused node, so in gol's files any unused node is a sign of a cut.
///
/// Other files can have small unused nodes, left by a script that fills in a template. But other
/// programs finish each square before they start the next. So in their files, a cut leaves an
/// unused node that is at least as large as the last node.
fn find_node_left_by_a_cut(tree: &Tree, first_line: Text<'_>) -> Option<u32> {
    let is_from_gol = first_line.starts_with(GOL_SIGNATURE);
    let root_level = tree.level();
    (1..tree.root_number()).find(|&number| {
        let node = &tree.nodes[number as usize];
        !node.is_used && (is_from_gol || node.level() >= root_level)
    })
}

/// Whether a file with no nodes stops right after its first line, or in the middle of a later line.
/// A whole file always has a complete line for its rule.
fn stops_within_header(other_lines: Text<'_>) -> bool {
    let has_last_line_end = other_lines.trim_end_matches(' ').ends_with('\n');
    other_lines.is_blank() || !has_last_line_end
}

/// The root's level, which gol writes on the first line.
fn stated_root_level(first_line: Text<'_>) -> Option<u32> {
    let level = first_line.strip_prefix_ignore_case("[M2] (gol) level")?;
    level.trim().parse().ok()
}

/// Whether the last node has a level that the file's writer would not give to a root.
fn has_wrong_root_level(tree: &Tree, first_line: Text<'_>, other_lines: Text<'_>) -> bool {
    let level = tree.level();
    if let Some(stated_level) = stated_root_level(first_line) {
        return level != stated_level;
    }
    if first_line.starts_with_ignore_case(GOL_SIGNATURE) {
        // Unless the pattern is empty, gol's root is larger than 64x64.
        return (1..=BLOCK_LEVEL).contains(&level);
    }
    if first_line.starts_with_ignore_case(GOLLY_SIGNATURE_START) && level == LEAF_LEVEL {
        // Golly's root is never a leaf, which is 8x8 cells written on one line. But a file that
        // has nodes of level 1 uses no leaves, so its root may be a node of that size.
        let has_level_one_nodes = other_lines.lines().any(|line| line.starts_with("1 "));
        let is_root_a_leaf = !has_level_one_nodes;
        return is_root_a_leaf;
    }
    false
}

/// A node number that the file's last number may have been cut from, as `12` may have been cut from
/// `123`. Only a node of the right level to be a quadrant of the root counts. Returns `None` if
/// anything follows the last number, even a line end.
fn possible_completion_of_last_number(tree: &Tree, found: &FoundPattern<'_>) -> Option<String> {
    if !found.is_end_of_file(found.pattern.trimmed().end_offset()) {
        return None;
    }
    let last_word = found.pattern.trim_end().rsplit(' ').next()?;
    let root_level = tree.level();
    for (number, node) in tree.nodes.iter().enumerate() {
        let could_be_quadrant_of_root = node.level() + 1 == root_level;
        if !could_be_quadrant_of_root {
            continue;
        }
        let digits = number.to_string();
        if digits.len() > last_word.len() && digits.starts_with(last_word) {
            return Some(digits);
        }
    }
    None
}
