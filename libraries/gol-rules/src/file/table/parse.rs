//! Reads a rule file's `@TABLE`: three settings, and then variables and rows.
//!
//! [The parent module](super) has an example, and defines *input*, *output* and *bound variable*.
//! Error messages call a row a "transition", as Golly does.

use hashbrown::HashMap;

use super::matching::Table;
use super::neighbourhoods::{NEIGHBOURHOODS, TableNeighbourhood};
use super::rows::{BoundVariable, Input, Output, Row, StateList};
use super::symmetry::Symmetry;
use crate::ParseRuleError;
use crate::file::lines::{Line, entries, parse_state_count};
use crate::parse_error::quoted;

/// The most rows in a table. It bounds the size of the table's index and the time of one lookup,
/// which both grow with the number of rows.
const MAX_ROWS: usize = 250_000;

/// A row may be written without separators, as in `012003`, only if every state is a single digit.
const MAX_STATES_WITHOUT_SEPARATORS: u16 = 10;

const VARIABLE_SYNTAX_ERROR: &str = "a variable is written like var a={0,1,2}";

/// Reads the lines of a `@TABLE` section, which starts at the line `start_line_number`.
pub(in crate::file) fn parse<'a>(
    lines: impl Iterator<Item = Line<'a>>,
    start_line_number: usize,
) -> Result<Table, ParseRuleError> {
    let mut builder = TableBuilder::default();
    for line in lines {
        builder
            .add_line(line)
            .map_err(|message| line.error(message))?;
    }
    let settings = builder
        .require_settings()
        .map_err(|message| ParseRuleError::in_line(start_line_number, message))?;
    let symmetry = Symmetry::parse(settings.symmetry.text, settings.neighbourhood)
        .map_err(|message| settings.symmetry.error(message))?;
    Ok(Table::new(
        settings.state_count,
        settings.neighbourhood.positions,
        symmetry,
        builder.lists,
        builder.rows,
    ))
}

/// The three settings that every table must have.
struct Settings<'a> {
    state_count: u16,
    neighbourhood: &'static TableNeighbourhood,
    /// The name of the symmetry. It is parsed only at the end, because a later line may replace it.
    symmetry: Line<'a>,
}

/// A table whose lines are still being read.
#[derive(Default)]
struct TableBuilder<'a> {
    state_count: Option<u16>,
    neighbourhood: Option<&'static TableNeighbourhood>,
    symmetry: Option<Line<'a>>,
    /// The lists of states that an entry can stand for. First come `[0]`, `[1]` and so on, one for
    /// each state. Then comes a list for each variable.
    lists: Vec<StateList>,
    /// The index in `lists` of each variable, by name.
    variables: HashMap<&'a str, u32>,
    rows: Vec<Row>,
}

/// One entry of a row, which is a state or a variable.
#[derive(Clone, Copy)]
struct Entry<'a> {
    text: &'a str,
    /// The states that the entry stands for, as an index into [`TableBuilder::lists`].
    list_index: u32,
}

impl<'a> TableBuilder<'a> {
    fn add_line(&mut self, line: Line<'a>) -> Result<(), String> {
        if let Some(value) = line.value_of_setting("symmetries") {
            self.symmetry = Some(value);
            Ok(())
        } else if let Some(value) = line.value_of_setting("n_states") {
            self.set_state_count(value.text)
        } else if let Some(value) = line.value_of_setting("neighborhood") {
            self.set_neighbourhood(value.text)
        } else if let Some(value) = line.value_of_setting("neighbourhood") {
            self.set_neighbourhood(value.text)
        } else if is_variable_definition(line.text) {
            self.add_variable(line.text)
        } else {
            self.add_row(line.text)
        }
    }

    fn has_variables_or_rows(&self) -> bool {
        !self.variables.is_empty() || !self.rows.is_empty()
    }

    fn set_state_count(&mut self, text: &str) -> Result<(), String> {
        let state_count = parse_state_count(text)?;
        if self.state_count == Some(state_count) {
            return Ok(());
        }
        if self.has_variables_or_rows() {
            return Err("n_states cannot change within a table".into());
        }
        self.state_count = Some(state_count);
        self.lists = (0..state_count)
            .map(|state| StateList::new([state as u8]))
            .collect();
        Ok(())
    }

    fn set_neighbourhood(&mut self, name: &str) -> Result<(), String> {
        let neighbourhood = TableNeighbourhood::from_name(name)?;
        if let Some(previous) = self.neighbourhood
            && previous.name != neighbourhood.name
            && self.has_variables_or_rows()
        {
            return Err("the neighborhood cannot change within a table".into());
        }
        self.neighbourhood = Some(neighbourhood);
        Ok(())
    }

    /// The settings, or an error if any of them has not been given yet.
    fn require_settings(&self) -> Result<Settings<'a>, String> {
        let missing =
            |name| format!("a table must set {name} before its variables and transitions");
        Ok(Settings {
            state_count: self.state_count.ok_or_else(|| missing("n_states"))?,
            neighbourhood: self.neighbourhood.ok_or_else(|| missing("neighborhood"))?,
            symmetry: self.symmetry.ok_or_else(|| missing("symmetries"))?,
        })
    }

    /// Reads a line such as `var a={0,1,2}`. Each member is a state or an earlier variable.
    fn add_variable(&mut self, text: &'a str) -> Result<(), String> {
        self.require_settings()?;
        let after_keyword = text.trim_start_matches(|symbol: char| !symbol.is_whitespace());
        // As in Golly, the `=` before the brace is optional.
        let Some((name, members)) = after_keyword.split_once(['=', '{']) else {
            return Err(VARIABLE_SYNTAX_ERROR.into());
        };

        let mut member_lists = Vec::new();
        for member in members.split(['{', '}']).flat_map(entries) {
            member_lists.push(self.look_up(without_stray_bracket(member))?.list_index);
        }
        let name_is_one_word = entries(name).count() == 1;
        if member_lists.is_empty() || !name_is_one_word {
            return Err(VARIABLE_SYNTAX_ERROR.into());
        }

        let states = member_lists
            .iter()
            .flat_map(|&list_index| self.states_of(list_index));
        let list = StateList::new(states.copied());
        self.variables.insert(name.trim(), self.lists.len() as u32);
        self.lists.push(list);
        Ok(())
    }

    /// Finds the variable or the state that has this name. A variable may be named by a number, and
    /// then it hides the state with that number.
    fn look_up<'t>(&self, text: &'t str) -> Result<Entry<'t>, String> {
        if let Some(&list_index) = self.variables.get(text) {
            return Ok(Entry { text, list_index });
        }
        let Ok(state) = text.parse::<u32>() else {
            return Err(format!(
                "{} is neither a state nor a variable that is defined above",
                quoted(text)
            ));
        };
        let state_count = self.state_count.unwrap_or_default();
        if state >= u32::from(state_count) {
            return Err(format!(
                "the table uses state {state}, and the rule has only {state_count} states"
            ));
        }
        // `lists` starts with one list for each single state, so a state is its own index.
        Ok(Entry {
            text,
            list_index: state,
        })
    }

    fn states_of(&self, list_index: u32) -> &[u8] {
        &self.lists[list_index as usize].states
    }

    fn add_row(&mut self, text: &str) -> Result<(), String> {
        let settings = self.require_settings()?;
        if self.rows.len() == MAX_ROWS {
            return Err("the table has more than 250,000 transitions, which is the limit".into());
        }
        let row_entries = self.read_row_entries(text, &settings)?;
        let row = self.build_row(&row_entries)?;
        self.rows.push(row);
        Ok(())
    }

    /// Reads the entries of one row from a line. Any extra entries are left out.
    fn read_row_entries<'t>(
        &self,
        text: &'t str,
        settings: &Settings<'_>,
    ) -> Result<Vec<Entry<'t>>, String> {
        let expected_count = settings.neighbourhood.entries_per_row();
        let mut row_entries = Vec::with_capacity(expected_count);
        let written_count;
        if let Some(digits) = row_without_separators(text, settings) {
            for i in 0..expected_count {
                row_entries.push(self.look_up(&digits[i..=i])?);
            }
            written_count = digits.len();
        } else {
            for entry in entries(text).take(expected_count) {
                row_entries.push(self.look_up(entry)?);
            }
            // Anything from the first unknown word on is a remark, and is not counted.
            written_count = entries(text)
                .take_while(|entry| self.look_up(entry).is_ok())
                .count();
        }
        check_entry_count(written_count, settings.neighbourhood)?;
        Ok(row_entries)
    }

    /// Builds a row from its entries, of which the last is the output.
    fn build_row(&self, row_entries: &[Entry<'_>]) -> Result<Row, String> {
        let bound_names = self.bound_variable_names(row_entries);
        let (output_entry, input_entries) = row_entries.split_last().expect("a row has entries");

        let output = if let Some(variable) = find_bound_variable(output_entry, &bound_names) {
            Output::ValueOf(variable)
        } else if let &[only_state] = self.states_of(output_entry.list_index) {
            Output::State(only_state)
        } else {
            return Err(format!(
                "the new state is the variable {}, which is not among the inputs",
                quoted(output_entry.text)
            ));
        };
        let inputs = input_entries
            .iter()
            .map(|entry| Input {
                list_index: entry.list_index,
                bound_variable: find_bound_variable(entry, &bound_names),
            })
            .collect();
        Ok(Row { inputs, output })
    }

    /// The names of a row's bound variables. A variable is bound if it appears in the row more than
    /// once, and has more than one value.
    ///
    /// The names are in descending order, which puts the name that sorts last in the outermost loop
    /// of the search. If a row can match in several ways, the search then finds the same way as
    /// Golly.
    fn bound_variable_names<'t>(&self, row_entries: &[Entry<'t>]) -> Vec<&'t str> {
        let use_count = |name: &str| {
            row_entries
                .iter()
                .filter(|entry| entry.text == name)
                .count()
        };
        let mut names = Vec::new();
        for entry in row_entries {
            let has_several_values = self.states_of(entry.list_index).len() > 1;
            if has_several_values && use_count(entry.text) > 1 {
                names.push(entry.text);
            }
        }
        names.sort_unstable();
        names.dedup();
        names.reverse();
        names
    }
}

/// The number of the bound variable that an entry names, if it names one.
fn find_bound_variable(entry: &Entry<'_>, bound_names: &[&str]) -> Option<BoundVariable> {
    let index = bound_names.iter().position(|&name| name == entry.text)?;
    Some(index as BoundVariable)
}

fn is_variable_definition(text: &str) -> bool {
    let first_word = entries(text).next().unwrap_or_default();
    first_word.eq_ignore_ascii_case("var") && text.contains(['=', '{'])
}

/// Removes a `]`, `)` or `;` from the end of a state in a variable's list.
///
/// Some published tables close a list with the wrong bracket. Golly accepts them, because it stops
/// reading a state at the end of its digits.
fn without_stray_bracket(member: &str) -> &str {
    let trimmed = member.trim_end_matches([']', ')', ';']);
    let is_state = trimmed.parse::<u32>().is_ok();
    if is_state { trimmed } else { member }
}

/// The digits of a row, if the line has one digit for each entry and no separators, as in `012003`.
fn row_without_separators<'t>(text: &'t str, settings: &Settings<'_>) -> Option<&'t str> {
    if settings.state_count > MAX_STATES_WITHOUT_SEPARATORS || text.contains(',') {
        return None;
    }
    let first_word = entries(text).next()?;
    let is_long_enough = first_word.len() >= settings.neighbourhood.entries_per_row();
    let is_all_digits = first_word.bytes().all(|byte| byte.is_ascii_digit());
    (is_long_enough && is_all_digits).then_some(first_word)
}

/// Checks the number of entries on a row's line.
///
/// As in Golly, extra entries are ignored. But if the line has exactly the length of a row for a
/// larger neighbourhood, then the table names the wrong neighbourhood, and that is an error.
fn check_entry_count(count: usize, neighbourhood: &TableNeighbourhood) -> Result<(), String> {
    let expected_count = neighbourhood.entries_per_row();
    let fits_larger_neighbourhood = count > expected_count
        && NEIGHBOURHOODS
            .iter()
            .any(|other| other.entries_per_row() == count);
    if count < expected_count || fits_larger_neighbourhood {
        return Err(format!(
            "a {} transition has {expected_count} entries, and this has {count}",
            neighbourhood.name
        ));
    }
    Ok(())
}
