//! Reads a rule file's `@TABLE`: three settings, variables, and one transition on each other line.

use hashbrown::HashMap;

use super::lines::{Line, entries, number_of_states, setting};
use super::matching::Table;
use super::rows::{Input, Output, Row, StateList, Symmetry};
use crate::ParseRuleError;
use crate::parse_error::quoted;

const MAX_TRANSITIONS: usize = 250_000;

struct Neighbourhood {
    name: &'static str,
    /// The cell, and then its neighbours clockwise from the north, as places in reading order.
    places: &'static [usize],
    /// Besides `none` and `permute`.
    symmetries: &'static [&'static str],
}

const NEIGHBOURHOODS: [Neighbourhood; 4] = [
    Neighbourhood {
        name: "vonNeumann",
        places: &[4, 1, 5, 7, 3],
        symmetries: &["rotate4", "rotate4reflect", "reflect_horizontal"],
    },
    Neighbourhood {
        name: "Moore",
        places: &[4, 1, 2, 5, 8, 7, 6, 3, 0],
        symmetries: &[
            "rotate4",
            "rotate4reflect",
            "reflect_horizontal",
            "rotate8",
            "rotate8reflect",
        ],
    },
    Neighbourhood {
        name: "hexagonal",
        places: &[4, 1, 5, 8, 7, 3, 0],
        symmetries: &["rotate2", "rotate3", "rotate6", "rotate6reflect"],
    },
    Neighbourhood {
        name: "oneDimensional",
        places: &[4, 3, 5],
        symmetries: &["reflect"],
    },
];

/// A table as far as it has been read.
#[derive(Default)]
struct Draft<'a> {
    states: Option<u16>,
    neighbourhood: Option<&'static Neighbourhood>,
    symmetries: Option<Line<'a>>,
    /// One for each state, and then one for each variable.
    lists: Vec<StateList>,
    variables: HashMap<&'a str, u32>,
    rows: Vec<Row>,
}

pub(super) fn parse<'a>(
    lines: impl Iterator<Item = Line<'a>>,
    heading: usize,
) -> Result<Table, ParseRuleError> {
    let mut draft = Draft::default();
    for (number, line) in lines {
        draft
            .take((number, line))
            .map_err(|cause| ParseRuleError::in_line(number, cause))?;
    }
    let (states, neighbourhood, (number, name)) = draft
        .settings()
        .map_err(|cause| ParseRuleError::in_line(heading, cause))?;
    let symmetry =
        symmetry(name, neighbourhood).map_err(|cause| ParseRuleError::in_line(number, cause))?;
    Ok(Table::new(
        states,
        neighbourhood.places,
        symmetry,
        draft.lists,
        draft.rows,
    ))
}

fn symmetry(name: &str, neighbourhood: &Neighbourhood) -> Result<Symmetry, String> {
    let known = [&["none", "permute"], neighbourhood.symmetries].concat();
    let Some(&name) = known.iter().find(|known| known.eq_ignore_ascii_case(name)) else {
        return Err(format!(
            "{} is not a symmetry of {}: it has {}",
            quoted(name),
            neighbourhood.name,
            known.join(", ")
        ));
    };
    if name == "permute" || name == "reflect" {
        return Ok(Symmetry::AnyOrder);
    }
    let ring = neighbourhood.places.len() - 1;
    let turns = name
        .chars()
        .find_map(|symbol| symbol.to_digit(10))
        .unwrap_or(1) as usize;
    // One step backwards is all but one forwards.
    let steps = [1, ring - 1]
        .into_iter()
        .take(1 + usize::from(name.contains("reflect")));
    let orders = steps.flat_map(|step| {
        (0..turns).map(move |turn| {
            std::array::from_fn(|at| ((turn * ring / turns + at * step) % ring) as u8)
        })
    });
    Ok(Symmetry::Orders(orders.collect()))
}

/// Golly reads a state only as far as its digits go, so tables that close a set with `]` or `)`
/// have been published.
fn without_stray_bracket(member: &str) -> &str {
    let state = member.trim_end_matches([']', ')', ';']);
    if state.parse::<u32>().is_ok() {
        state
    } else {
        member
    }
}

impl<'a> Draft<'a> {
    fn take(&mut self, (number, line): Line<'a>) -> Result<(), String> {
        let has_begun = !(self.variables.is_empty() && self.rows.is_empty());
        if let Some(name) = setting(line, "symmetries") {
            self.symmetries = Some((number, name));
        } else if let Some(states) = setting(line, "n_states") {
            let states = number_of_states(states)?;
            if self.states.replace(states) != Some(states) {
                self.lists = (0..states)
                    .map(|state| StateList::new([state as u8]))
                    .collect();
                return if has_begun {
                    Err("n_states cannot change within a table".into())
                } else {
                    Ok(())
                };
            }
        } else if let Some(name) = setting(line, "neighborhood").or(setting(line, "neighbourhood"))
        {
            let found = NEIGHBOURHOODS
                .iter()
                .find(|known| known.name.eq_ignore_ascii_case(name))
                .ok_or_else(|| {
                    format!(
                        "{} is not vonNeumann, Moore, hexagonal or oneDimensional",
                        quoted(name)
                    )
                })?;
            if self
                .neighbourhood
                .replace(found)
                .is_some_and(|earlier| earlier.name != found.name)
                && has_begun
            {
                return Err("the neighborhood cannot change within a table".into());
            }
        } else if entries(line)
            .next()
            .is_some_and(|word| word.eq_ignore_ascii_case("var"))
            && line.contains(['=', '{'])
        {
            self.settings()?;
            self.add_variable(line.trim_start_matches(|symbol: char| !symbol.is_whitespace()))?;
        } else {
            self.add_transition(line)?;
        }
        Ok(())
    }

    fn settings(&self) -> Result<(u16, &'static Neighbourhood, Line<'a>), String> {
        let missing =
            |name| format!("a table needs a line {name}: before its variables and transitions");
        Ok((
            self.states.ok_or_else(|| missing("n_states"))?,
            self.neighbourhood.ok_or_else(|| missing("neighborhood"))?,
            self.symmetries.ok_or_else(|| missing("symmetries"))?,
        ))
    }

    /// Takes what follows `var`.
    fn add_variable(&mut self, text: &'a str) -> Result<(), String> {
        // Golly needs no `=` before the brace.
        let (name, members) = text.split_once(['=', '{']).unwrap_or_default();
        let members = members.split(['{', '}']).flat_map(entries);
        let lists = members
            .map(|member| self.list_of(without_stray_bracket(member)))
            .collect::<Result<Vec<_>, _>>()?;
        if lists.is_empty() || entries(name).count() != 1 {
            return Err("a variable reads like var a={0,1,2}".into());
        }
        let states = lists
            .iter()
            .flat_map(|&list| self.lists[list as usize].in_order.iter().copied());
        self.lists.push(StateList::new(states));
        self.variables
            .insert(name.trim(), self.lists.len() as u32 - 1);
        Ok(())
    }

    /// A variable hides a state of the same name.
    fn list_of(&self, entry: &str) -> Result<u32, String> {
        let states = self.states.unwrap_or_default();
        match (self.variables.get(entry), entry.parse::<u32>()) {
            (Some(&list), _) => Ok(list),
            (None, Ok(state)) if state < states.into() => Ok(state),
            (None, Ok(state)) => Err(format!(
                "this is state {state}, and the rule has only {states} states"
            )),
            (None, Err(_)) => Err(format!(
                "{} is neither a state nor a variable that is defined above",
                quoted(entry)
            )),
        }
    }

    fn add_transition(&mut self, line: &str) -> Result<(), String> {
        let (states, neighbourhood, _) = self.settings()?;
        if self.rows.len() == MAX_TRANSITIONS {
            return Err("the table has more than 250,000 transitions, which is the limit".into());
        }
        let inputs = neighbourhood.places.len();
        let mut names = Vec::from_iter(entries(line).take(inputs + 1));
        let mut given = entries(line)
            .take_while(|entry| self.list_of(entry).is_ok())
            .count();
        if let Some(digits) = names
            .first()
            .filter(|first| first.len() > inputs && states <= 10 && !line.contains(','))
            && digits.bytes().all(|byte| byte.is_ascii_digit())
        {
            (given, names) = (
                digits.len(),
                (0..=inputs).map(|at| &digits[at..=at]).collect(),
            );
        }
        let lists = names
            .iter()
            .map(|name| self.list_of(name))
            .collect::<Result<Vec<_>, _>>()?;
        // Golly skips whatever follows a transition. But a whole one of another neighbourhood is a
        // mistake.
        if given <= inputs
            || (given > inputs + 1
                && NEIGHBOURHOODS
                    .iter()
                    .any(|other| other.places.len() + 1 == given))
        {
            return Err(format!(
                "a {} transition has {} entries, and this has {given}",
                neighbourhood.name,
                inputs + 1
            ));
        }

        // A variable that is used more than once is bound. That whose name sorts last changes
        // slowest.
        let has_a_choice = |at: usize| self.lists[lists[at] as usize].in_order.len() > 1;
        let is_bound = |&at: &usize| {
            has_a_choice(at) && names.iter().filter(|&&name| name == names[at]).count() > 1
        };
        let mut bound = Vec::from_iter((0..=inputs).filter(is_bound).map(|at| names[at]));
        bound.sort_unstable_by(|one, other| other.cmp(one));
        bound.dedup();
        let binding = |at: usize| {
            bound
                .iter()
                .position(|&name| name == names[at])
                .map(|binding| binding as u8)
        };
        let output = match binding(inputs) {
            Some(binding) => Output::Bound(binding),
            None if has_a_choice(inputs) => {
                return Err(format!(
                    "the new state is the variable {}, which is not among the inputs",
                    quoted(names[inputs])
                ));
            }
            None => Output::State(self.lists[lists[inputs] as usize].in_order[0]),
        };
        let inputs = (0..inputs)
            .map(|at| Input {
                list: lists[at],
                binding: binding(at),
            })
            .collect();
        self.rows.push(Row { inputs, output });
        Ok(())
    }
}
