//! `Rule`: how cells change, under Conway's rule or any other.
//!
//! `docs/rules.md` describes the families of rules that are named here, such as Generations,
//! History and Larger than Life. A rule has *B0* if a dead cell with no alive neighbours is born. A
//! *rule file* is the program Golly's format for defining any rule, by a table or a decision tree.

use std::array;
use std::cmp::Ordering;
use std::fmt::{self, Display};
use std::hash::{Hash, Hasher};
use std::str::FromStr;
use std::sync::{Arc, LazyLock};

use crate::background::{Background, Parity};
use crate::families::Family;
use crate::file::{self, RuleFile};
use crate::neighbourhood::mask_contains;
use crate::{
    CellState, LargerThanLife, LifeLike, ParseRuleError, RuleTable, Transition, colours, history,
};

/// How cells change from one generation to the next. The default is Conway's rule.
///
/// An engine learns what a rule does through the `as_…` methods, such as
/// [`as_life_like`](Self::as_life_like). Each returns `None` for a rule that its result cannot
/// express. So an engine refuses any family of rules that it was not written for.
///
/// If two rules of one family behave the same, they are equal and print the same. There are two
/// exceptions: a Larger than Life rule keeps the notation that it was written in, and a rule from a
/// rule file keeps its name.
///
/// ```
/// use gol_rules::Rule;
///
/// let high_life: Rule = "23/36".parse()?;
/// assert_eq!(high_life, "HighLife".parse()?);
/// assert_eq!(high_life.to_string(), "B36/S23");
/// assert_eq!("b2n3s23-q".parse::<Rule>()?.as_life_like(), None);
/// assert_eq!("Brian's Brain".parse::<Rule>()?.number_of_states(), 3);
/// # Ok::<(), gol_rules::ParseRuleError>(())
/// ```
#[derive(Clone)]
pub struct Rule {
    /// Everything that decides how cells change.
    pub(crate) family: Family,
    /// The text and the colours of the rule file that the rule was read from, if any.
    pub(crate) file: Option<Arc<RuleFile>>,
}

impl Rule {
    /// The size of the largest rule file that can be read: 16 MiB.
    pub const MAX_RULE_FILE_BYTES: usize = file::MAX_FILE_BYTES;

    /// Under a [History or Super](Self::as_history) rule, the state that kills the cells beside it.
    pub const WALL: u8 = history::WALL;

    /// Reads the text of one of Golly's rule files: a `.rule` file, or an older `.table` or `.tree`
    /// file.
    ///
    /// The rule is called `name`, whatever the text calls it. If the file has no table or tree,
    /// `name` must be a rule string or a common name, and the file only gives colours to that rule.
    ///
    /// ```
    /// // A cell in state 2 moves to the right. Each row is: cell, west, east, next state.
    /// let text = "
    ///     @RULE Drift
    ///     @TABLE
    ///     n_states:3
    ///     neighborhood:oneDimensional
    ///     symmetries:none
    ///     0,2,0,2
    ///     2,0,0,0";
    /// let drift = gol_rules::Rule::from_rule_file("Drift", text)?;
    /// // These are 3x3 cells in reading order, so the 2 is to the west of the centre.
    /// let cells = [0, 0, 0, 2, 0, 0, 0, 0, 0];
    /// assert_eq!(drift.as_transition().unwrap().next(cells), 2);
    /// # Ok::<(), gol_rules::ParseRuleError>(())
    /// ```
    ///
    /// # Errors
    /// If the text is longer than 16 MiB, or is malformed. For malformed text, the error gives the
    /// [line](ParseRuleError::line).
    pub fn from_rule_file(name: &str, text: &str) -> Result<Self, ParseRuleError> {
        let (family, file) = file::parse(name, text)?;
        Ok(Self {
            family,
            file: Some(Arc::new(file)),
        })
    }

    /// Whether the text of a rule file has a table or a tree. A file with neither only gives
    /// colours to an existing rule.
    pub fn file_has_definition(text: &str) -> bool {
        file::has_definition(text)
    }

    /// Whether the rule is defined by a rule file, so that its name means nothing without the file.
    pub fn is_defined_by_file(&self) -> bool {
        matches!(self.family, Family::File(_))
    }

    /// The text of the rule file that the rule was read from, if any. It starts with an `@RULE`
    /// line.
    pub fn rule_file(&self) -> Option<&str> {
        self.file.as_ref().map(|file| file.text.as_str())
    }

    /// How many states a cell can be in, from 2 to 256. State 0 is empty space.
    pub fn number_of_states(&self) -> u16 {
        self.family.state_count()
    }

    /// The distance from a cell to its furthest neighbour, along either axis. A change can spread
    /// at most this many cells in one generation.
    pub fn range(&self) -> u16 {
        self.family.range()
    }

    /// The colour of each state, as red, green and blue. Returns `None` for a two-state rule,
    /// unless a rule file gives it colours.
    pub fn colours(&self) -> Option<Vec<[u8; 3]>> {
        let overrides = match &self.file {
            Some(file) => file.colours.as_slice(),
            None => &[],
        };
        colours::palette(&self.family, overrides)
    }

    /// Whether cells appear in empty space. Such a rule runs only on a finite grid.
    ///
    /// This is `false` for a two-state rule with B0, which has a [background](Self::background)
    /// instead. A rule that a file defines never has a background, even with two states.
    pub fn fills_empty_space(&self) -> bool {
        match &self.family {
            Family::LargerThanLife(rule) => rule.has_b0() && rule.state_count > 2,
            Family::File(rule) => {
                let empty_neighbourhood = [0; 9];
                rule.next(empty_neighbourhood) != 0
            }
            Family::TwoState(_)
            | Family::Generations { .. }
            | Family::History(_)
            | Family::WireWorld
            | Family::VonNeumann(_) => false,
        }
    }

    /// The rule as birth and survival counts, if only the number of alive neighbours matters.
    pub fn as_life_like(&self) -> Option<LifeLike> {
        self.as_table()?.as_life_like()
    }

    /// The next state for every 3x3 neighbourhood, if the rule has two states and a range of 1, and
    /// does not [fill empty space](Self::fills_empty_space).
    pub fn as_table(&self) -> Option<RuleTable> {
        if let Family::TwoState(table) = self.family {
            return Some(table);
        }
        // A rule file or a Larger than Life rule may also have two states and a range of 1.
        let transition = self.as_transition()?;
        if self.number_of_states() != 2 || self.fills_empty_space() {
            return None;
        }
        Some(RuleTable::from_fn(|alive_cells| {
            let states = array::from_fn(|position| u8::from(mask_contains(alive_cells, position)));
            CellState::from(transition.next(states) == 1)
        }))
    }

    /// For a Generations rule, the table that decides births and survivals. The table has no B0.
    ///
    /// Only state 1 counts as alive. A cell that does not survive goes through each higher state in
    /// turn, and cannot be born until it is back at state 0.
    pub fn as_generations(&self) -> Option<RuleTable> {
        match self.family {
            Family::Generations { table, .. } => Some(table),
            _ => None,
        }
    }

    /// For a History or Super rule, the two-state rule that it is based on.
    ///
    /// The odd states count as alive, and follow the two-state rule. The only exception is that an
    /// alive cell dies if it is beside a [wall](Self::WALL). A History rule has states 0 to 6. A
    /// Super rule treats those states in the same way, and a pattern that has only those states
    /// never gains a higher one.
    ///
    /// ```
    /// let rule: gol_rules::Rule = "HighLifeHistory".parse()?;
    /// assert_eq!(rule.as_history(), Some("B36/S23".parse()?));
    /// # Ok::<(), gol_rules::ParseRuleError>(())
    /// ```
    pub fn as_history(&self) -> Option<Self> {
        match &self.family {
            Family::History(rule) => Some(Self::from(rule.base)),
            _ => None,
        }
    }

    /// For a Larger than Life rule, its neighbourhood and its birth and survival counts.
    pub fn as_larger_than_life(&self) -> Option<&LargerThanLife> {
        match &self.family {
            Family::LargerThanLife(rule) => Some(rule),
            _ => None,
        }
    }

    /// The rule as a function of the states of 3x3 cells, if it has a range of 1. It may have any
    /// number of states.
    pub fn as_transition(&self) -> Option<Transition> {
        Transition::new(&self.family)
    }

    /// The state of empty space in odd or in even generations, by Golly's convention.
    ///
    /// Empty space is dead unless the rule has B0. With B0, it depends on what happens to an alive
    /// cell whose neighbours are all alive. If that cell survives, empty space is always alive. If
    /// it dies, empty space is alive in odd generations only.
    pub fn background(&self, odd_generation: bool) -> CellState {
        let parity = if odd_generation {
            Parity::Odd
        } else {
            Parity::Even
        };
        self.family.background().state(parity)
    }

    /// Whether the [background](Self::background) is alive in odd generations and dead in even
    /// generations. If so, how a pattern evolves depends on whether its generation is odd or even.
    pub fn background_flashes(&self) -> bool {
        self.family.background() == Background::Flashing
    }

    /// The rule under which a pattern of this rule and a pattern of `other` can be combined, if
    /// there is such a rule.
    ///
    /// Equal rules can always be combined. So can a two-state rule and its History and Super
    /// versions, such as `Life`, `LifeHistory` and `LifeSuper`. The result is then the rule with
    /// more states.
    pub fn common_rule_with(&self, other: &Self) -> Option<Self> {
        if self == other {
            return Some(self.clone());
        }
        if self.without_history() != other.without_history() {
            return None;
        }
        match self.number_of_states().cmp(&other.number_of_states()) {
            Ordering::Greater => Some(self.clone()),
            Ordering::Less => Some(other.clone()),
            // The rules differ in some other way, such as in which cells count as neighbours.
            Ordering::Equal => None,
        }
    }

    /// The two-state rule that a History or Super rule is based on. Any other rule is unchanged.
    fn without_history(&self) -> Self {
        self.as_history().unwrap_or_else(|| self.clone())
    }

    /// The name of the rule's family, such as "Generations", for use in messages.
    pub fn family_name(&self) -> &'static str {
        if self.fills_empty_space() {
            "space-filling"
        } else {
            self.family.name()
        }
    }
}

impl Default for Rule {
    fn default() -> Self {
        static CONWAY: LazyLock<Rule> = LazyLock::new(|| Rule::from(LifeLike::conway()));
        CONWAY.clone()
    }
}

/// Equality ignores the colours and the layout of any rule file.
impl PartialEq for Rule {
    fn eq(&self, other: &Self) -> bool {
        self.family == other.family
    }
}

impl Eq for Rule {}

impl Hash for Rule {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.family.hash(hasher);
    }
}

impl From<LifeLike> for Rule {
    fn from(rule: LifeLike) -> Self {
        Self::from(RuleTable::from(rule))
    }
}

impl From<RuleTable> for Rule {
    fn from(table: RuleTable) -> Self {
        Self {
            family: Family::TwoState(table),
            file: None,
        }
    }
}

/// Reads a rule string or a common name. It never looks for a rule file.
///
/// A grid suffix, such as `:T64,64`, is an error. To read a rule with a suffix, use the type
/// `RuleString` in `gol-core`.
impl FromStr for Rule {
    type Err = ParseRuleError;

    fn from_str(text: &str) -> Result<Self, ParseRuleError> {
        let family = Family::parse(text).map_err(|reason| ParseRuleError::rule(text, &reason))?;
        Ok(Self { family, file: None })
    }
}

/// Prints the canonical rule string.
impl Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.family.to_rule_string())
    }
}

impl fmt::Debug for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Rule({self})")
    }
}
