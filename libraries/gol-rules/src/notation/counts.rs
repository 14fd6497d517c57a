//! Reads and writes a list of neighbour counts, such as the `2-a3` in `B2-a3/S23`.
//!
//! A list is a series of *terms*. Each term is a digit, which is a number of alive neighbours, and
//! then a *qualifier*, which selects among the ways to arrange that many neighbours:
//!
//! | Term | Qualifier | Arrangements of two neighbours that it selects |
//! |---|---|---|
//! | `2` | empty | all |
//! | `2ak` | `ak` | those with the letter `a` or `k` |
//! | `2-ak` | `-ak` | all but those with the letter `a` or `k` |
//!
//! A *mask* has a bit for each cell of the 3x3 square: see [`crate::neighbourhood`]. In every
//! function, `neighbour_mask` says which of the eight surrounding cells count as neighbours.
//!
//! An error is the rest of a sentence that begins with "the rule".

use super::SUPPORTED_NOTATIONS;
use super::arrangements::{Arrangement, arrangements};
use crate::CellState::{self, Alive, Dead};
use crate::RuleTable;
use crate::neighbourhood::{CENTRE_MASK, HEXAGONAL_MASK, MASK_COUNT, MOORE_MASK};

/// Reads a list of counts, whose letters must be in lower case. The result is indexed by a mask of
/// alive neighbours, and says whether the list selects that arrangement.
pub(super) fn parse(list: &str, neighbour_mask: u16) -> Result<[bool; MASK_COUNT], String> {
    let mut is_selected = [false; MASK_COUNT];
    let mut previous_term_by_count: [Option<Term<'_>>; 9] = [None; 9];
    let mut remaining = list;
    while let Some((term, rest)) = split_first_term(remaining) {
        remaining = rest;
        term.check_count(neighbour_mask)?;
        term.check_punctuation()?;
        if let Some(previous) = previous_term_by_count[term.count as usize] {
            term.check_can_follow(previous)?;
        }
        previous_term_by_count[term.count as usize] = Some(term);
        term.check_letters(neighbour_mask)?;

        for arrangement in arrangements(term.count, neighbour_mask) {
            if term.selects(arrangement) {
                is_selected[usize::from(arrangement.mask)] = true;
            }
        }
    }
    Ok(is_selected)
}

/// Splits a list into its first term and the text after that term. Returns `None` if the list does
/// not start with a digit.
fn split_first_term(list: &str) -> Option<(Term<'_>, &str)> {
    let count = list.chars().next()?.to_digit(10)?;
    let after_count = &list[1..];
    let qualifier_length = after_count
        .find(|symbol: char| symbol.is_ascii_digit())
        .unwrap_or(after_count.len());
    let (qualifier, rest) = after_count.split_at(qualifier_length);
    Some((Term { count, qualifier }, rest))
}

#[derive(Clone, Copy)]
struct Term<'a> {
    count: u32,
    qualifier: &'a str,
}

impl<'a> Term<'a> {
    /// The qualifier without its minus sign.
    fn letters(self) -> &'a str {
        self.qualifier.strip_prefix('-').unwrap_or(self.qualifier)
    }

    /// Whether the term is like `2ak`, rather than like `2` or `2-ak`.
    fn has_letters_without_minus(self) -> bool {
        self.qualifier
            .starts_with(|first: char| first.is_ascii_alphabetic())
    }

    fn selects(self, arrangement: Arrangement) -> bool {
        if self.qualifier.is_empty() {
            return true;
        }
        let is_named = arrangement
            .letter
            .is_some_and(|letter| self.letters().contains(letter));
        if self.qualifier.starts_with('-') {
            !is_named
        } else {
            is_named
        }
    }

    fn check_count(self, neighbour_mask: u16) -> Result<(), String> {
        let count = self.count;
        let max_count = neighbour_mask.count_ones();
        if count > max_count {
            return Err(format!(
                "is not valid: {count} is not a possible neighbour count (0 to {max_count})"
            ));
        }
        Ok(())
    }

    fn check_punctuation(self) -> Result<(), String> {
        match self.letters().chars().find(char::is_ascii_punctuation) {
            Some(mark) => Err(format!(
                "is not valid: {mark:?} cannot follow a neighbour count. {SUPPORTED_NOTATIONS}"
            )),
            None => Ok(()),
        }
    }

    /// Checks that this term may come after an earlier term with the same count.
    ///
    /// Life programs agree that `2a2c` means `2ac`. They disagree about `2a2` and `2-a2-c`, so
    /// those are refused.
    fn check_can_follow(self, previous: Self) -> Result<(), String> {
        let is_repeat = self.qualifier == previous.qualifier;
        let adds_letters = self.has_letters_without_minus() && previous.has_letters_without_minus();
        if is_repeat || adds_letters {
            return Ok(());
        }
        Err(format!(
            "is ambiguous: it lists {} twice, in ways that differ. List each count once",
            self.count
        ))
    }

    /// Checks that each letter names an arrangement, and that a minus sign has letters after it.
    fn check_letters(self, neighbour_mask: u16) -> Result<(), String> {
        if self.qualifier == "-" {
            return Err(unknown_letter_error('-', self.count, neighbour_mask));
        }
        for letter in self.letters().chars() {
            let is_known = arrangements(self.count, neighbour_mask)
                .any(|arrangement| arrangement.letter == Some(letter));
            if !is_known {
                return Err(unknown_letter_error(letter, self.count, neighbour_mask));
            }
        }
        Ok(())
    }
}

fn unknown_letter_error(letter: char, count: u32, neighbour_mask: u16) -> String {
    match neighbour_mask {
        MOORE_MASK => {
            format!("is not valid: {letter:?} is not a Hensel letter for {count} neighbours")
        }
        HEXAGONAL_MASK => format!(
            "is not valid: {letter:?} is not a hexagonal letter for {count} neighbours. \
             The letters are o, m and p, and they may follow only 2, 3 and 4"
        ),
        _ => "has letters after a count, which are not supported \
              on the von Neumann neighbourhood (V)"
            .into(),
    }
}

/// Writes the birth counts of a rule if `centre` is dead, or its survival counts if `centre` is
/// alive.
pub(super) fn format(table: &RuleTable, centre: CellState, neighbour_mask: u16) -> String {
    (0..=neighbour_mask.count_ones())
        .map(|count| format_term(table, centre, count, neighbour_mask))
        .collect()
}

/// Writes the shortest term for one count. The result is empty if no arrangement of `count`
/// neighbours makes the cell alive.
fn format_term(table: &RuleTable, centre: CellState, count: u32, neighbour_mask: u16) -> String {
    let mut selected = Vec::new();
    let mut excluded = Vec::new();
    for arrangement in arrangements(count, neighbour_mask) {
        let neighbourhood = match centre {
            Dead => arrangement.mask,
            Alive => arrangement.mask | CENTRE_MASK,
        };
        match table.next(neighbourhood) {
            Alive => selected.push(arrangement),
            Dead => excluded.push(arrangement),
        }
    }
    if selected.is_empty() {
        return String::new();
    }
    if excluded.is_empty() {
        return count.to_string();
    }

    let plain_form = format!("{count}{}", format_letters(&selected));
    let minus_form = format!("{count}-{}", format_letters(&excluded));
    if plain_form.len() <= minus_form.len() {
        plain_form
    } else {
        minus_form
    }
}

/// Writes the distinct letters of some arrangements, in canonical order.
fn format_letters(arrangements: &[Arrangement]) -> String {
    let mut letters: Vec<char> = arrangements
        .iter()
        .filter_map(|arrangement| arrangement.letter)
        .collect();
    // The order is alphabetical, except that the hexagonal letter `o` comes before `m` and `p`.
    letters.sort_unstable_by_key(|&letter| match letter {
        'o' => 0,
        _ => u32::from(letter),
    });
    letters.dedup();
    letters.into_iter().collect()
}
