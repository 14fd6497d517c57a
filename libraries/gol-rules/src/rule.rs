//! `Rule`: how cells change, under Conway's rule or any other.

use std::fmt::{self, Display};
use std::hash::{Hash, Hasher};
use std::str::FromStr;
use std::sync::Arc;

use crate::families::Family;
use crate::file::{self, RuleFile};
use crate::{
    CellState, LargerThanLife, LifeLike, ParseRuleError, RuleTable, Transition, colours, history,
};

/// How cells change from one generation to the next. The default is Conway's rule.
///
/// A rule is read through views, such as [`as_life_like`](Self::as_life_like). A view gives `None`
/// for a family that it cannot express, so an engine refuses a family that was added after it.
///
/// Within a family, rules that do the same are equal, and print the same. But Larger than Life
/// keeps the notation that it was given in, and a rule file keeps its name.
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
    pub(crate) family: Family,
    pub(crate) file: Option<Arc<RuleFile>>,
}

impl Rule {
    /// Reads the text of one of Golly's rule files, or of the older kind that holds a bare table or
    /// tree.
    ///
    /// The rule gets this name, whatever the text calls it. A file with no table or tree only gives
    /// colours to the rule that has the name already.
    ///
    /// ```
    /// let text = "@RULE Drift\n@TABLE\nn_states:3\nneighborhood:oneDimensional\nsymmetries:none\n0,2,0,2\n2,0,0,0";
    /// let drift = gol_rules::Rule::from_rule_file("Drift", text)?;
    /// assert_eq!(drift.as_transition().map(|rule| rule.next([0, 0, 0, 2, 0, 0, 0, 0, 0])), Some(2));
    /// # Ok::<(), gol_rules::ParseRuleError>(())
    /// ```
    ///
    /// # Errors
    /// If the text is malformed, with [its line](ParseRuleError::line), or is longer than 16 MiB.
    pub fn from_rule_file(name: &str, text: &str) -> Result<Self, ParseRuleError> {
        let (family, file) = file::parse(name, text)?;
        Ok(Self {
            family,
            file: Some(Arc::new(file)),
        })
    }

    /// Whether the text of a rule file has a table or a tree. One with neither only gives colours.
    pub fn is_defined_in(text: &str) -> bool {
        file::has_a_definition(text)
    }

    /// Whether its rule file is what defines it, so that its name means nothing without that file.
    pub fn needs_its_file(&self) -> bool {
        matches!(self.family, Family::File(_))
    }

    /// No rule file is longer than this: 16 MiB.
    pub const MAX_RULE_FILE_BYTES: usize = file::MAX_BYTES;

    /// Under a [History or Super](Self::as_history) rule, the state that kills the cells beside it.
    pub const WALL: u8 = history::WALL;

    /// The text of its rule file, from the line `@RULE` on, if it was read from one.
    pub fn rule_file(&self) -> Option<&str> {
        self.file.as_ref().map(|file| &file.text[..])
    }

    /// How many states a cell can be in, from 2 to 256. State 0 is that of empty space.
    pub fn number_of_states(&self) -> u16 {
        self.family.states()
    }

    /// How far a cell looks for neighbours, and so how many cells a change can spread in a
    /// generation.
    pub fn range(&self) -> u16 {
        self.family.range()
    }

    /// Red, green and blue for each state. `None` for a rule of two states that has no colours of
    /// its own.
    pub fn colours(&self) -> Option<Vec<[u8; 3]>> {
        colours::of(
            &self.family,
            self.file.as_ref().map_or(&[], |file| &file.colours),
        )
    }

    /// Whether empty space becomes something else. Such a rule runs only on a finite grid.
    ///
    /// That is not so of a B0 rule of two states, which has a [background](Self::background)
    /// instead, unless a rule file defines it.
    pub fn fills_empty_space(&self) -> bool {
        match &self.family {
            Family::LargerThanLife(rule) => rule.has_b0() && rule.states > 2,
            Family::File(_) => self.family.next([0; 9]) != 0,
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

    /// The next state of every 3x3 neighbourhood, if the rule has two states and looks no further.
    pub fn as_table(&self) -> Option<RuleTable> {
        if let Family::TwoState(table) = self.family {
            return Some(table);
        }
        let rule = self
            .as_transition()
            .filter(|_| self.number_of_states() == 2 && !self.fills_empty_space())?;
        let states = |cells: u16| std::array::from_fn(|at| ((cells >> (8 - at)) & 1) as u8);
        Some(RuleTable::from_fn(|cells| {
            (rule.next(states(cells)) == 1).into()
        }))
    }

    /// For a Generations rule, the table that decides births and survivals. It sees only state 1 as
    /// alive, and has no B0. A cell that does not survive goes through each higher state, and
    /// cannot be born until it is back at 0.
    pub fn as_generations(&self) -> Option<RuleTable> {
        if let Family::Generations { table, .. } = self.family {
            Some(table)
        } else {
            None
        }
    }

    /// For a History or Super rule, the two-state rule that its odd states follow.
    ///
    /// Only state 6, a wall, changes what they do: an alive cell beside one dies. A Super rule does
    /// to the states up to 6 what a History rule does, and makes no higher one from them.
    ///
    /// ```
    /// let rule: gol_rules::Rule = "HighLifeHistory".parse()?;
    /// assert_eq!(rule.as_history(), Some("B36/S23".parse()?));
    /// # Ok::<(), gol_rules::ParseRuleError>(())
    /// ```
    pub fn as_history(&self) -> Option<Self> {
        if let Family::History(rule) = &self.family {
            Some(rule.plain.into())
        } else {
            None
        }
    }

    /// The neighbourhood and the counts of a Larger than Life rule.
    pub fn as_larger_than_life(&self) -> Option<&LargerThanLife> {
        if let Family::LargerThanLife(rule) = &self.family {
            Some(rule)
        } else {
            None
        }
    }

    /// The next state of every 3x3 neighbourhood, in any number of states, if the rule looks no
    /// further.
    pub fn as_transition(&self) -> Option<Transition> {
        Transition::of(&self.family)
    }

    /// Whether the [background](Self::background) is alive in odd generations and dead in even
    /// ones. The same cells then behave differently in the two.
    pub fn background_flashes(&self) -> bool {
        self.background(false) != self.background(true)
    }

    /// The rule under which patterns of this rule and of another can be combined. A History or
    /// Super rule takes in its plain rule, and a Super rule its History rule.
    pub fn shared_with(&self, other: &Self) -> Option<Self> {
        if self == other {
            return Some(self.clone());
        }
        let plain = |rule: &Self| rule.as_history().unwrap_or_else(|| rule.clone());
        let wider = if other.number_of_states() > self.number_of_states() {
            other
        } else {
            self
        };
        let differ_in_markings =
            self.number_of_states() != other.number_of_states() && plain(self) == plain(other);
        differ_in_markings.then(|| wider.clone())
    }

    /// The state of empty space, by Golly's convention. It is dead unless the rule has B0. Then it
    /// is alive for ever if a full neighbourhood survives, and otherwise alive in odd generations.
    pub fn background(&self, odd_generation: bool) -> CellState {
        match &self.family {
            Family::TwoState(table) => table.background(odd_generation),
            Family::History(rule) => rule.plain.background(odd_generation),
            Family::LargerThanLife(rule) => rule.has_alive_background(odd_generation).into(),
            Family::Generations { .. }
            | Family::WireWorld
            | Family::VonNeumann(_)
            | Family::File(_) => CellState::Dead,
        }
    }

    /// The name of its family, as in "Generations rules".
    pub fn family(&self) -> &'static str {
        if self.fills_empty_space() {
            "space-filling"
        } else {
            self.family.name()
        }
    }
}

impl Default for Rule {
    fn default() -> Self {
        static CONWAY: std::sync::LazyLock<Rule> =
            std::sync::LazyLock::new(|| LifeLike::conway().into());
        CONWAY.clone()
    }
}

/// Colours, and the way that a file is laid out, make no difference.
impl PartialEq for Rule {
    fn eq(&self, other: &Self) -> bool {
        self.family == other.family
    }
}

impl Eq for Rule {}

impl Hash for Rule {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.family.hash(state);
    }
}

impl From<LifeLike> for Rule {
    fn from(rule: LifeLike) -> Self {
        RuleTable::from(rule).into()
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

/// Reads a rule with no grid suffix. A `RuleString` reads both. No rule file is looked for.
impl FromStr for Rule {
    type Err = ParseRuleError;

    fn from_str(text: &str) -> Result<Self, ParseRuleError> {
        let family = Family::parse(text).map_err(|reason| ParseRuleError::rule(text, &reason))?;
        Ok(Self { family, file: None })
    }
}

/// The canonical spelling.
impl Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.family.spell())
    }
}

impl fmt::Debug for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Rule({self})")
    }
}
