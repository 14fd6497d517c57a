//! The families of rules, and how to tell from a rule string which family it belongs to.
//!
//! `docs/rules.md` describes each family. To add one:
//!
//! 1. Give the family a module like `history.rs`, a variant of [`Family`] and a case in
//!    [`Family::parse`]. Add its notation to [`SUPPORTED_NOTATIONS`], and remove the family from
//!    `unsupported.rs` if it is listed there.
//! 2. Fill in each `match` that the compiler then reports. If a cell's neighbours all lie within
//!    3x3 cells, the `states` and `hashlife` backends run the family through [`Family::next`], in
//!    `transition.rs`. A longer range needs its own code in `gol-grid-states/src/kinds`.
//! 3. Write an independent implementation to test against, in
//!    `gol-conformance/src/states/families.rs`. List it in that suite's `engine/states.rs`.
//! 4. Describe the family in `docs/rules.md`, and check that the README's limits are still true.

use std::sync::Arc;

use crate::background::Background;
use crate::file::definition::FileRule;
use crate::generations::split_off_state_count;
use crate::history::HistoryRule;
use crate::larger_than_life::LargerThanLife;
use crate::notation::map::HexagonalMap;
use crate::notation::{self, Notation, SUPPORTED_NOTATIONS};
use crate::table::RuleTable;
use crate::von_neumann::VonNeumannRule;
use crate::{names, unsupported};

/// The longest rule string, not counting whitespace. Golly has the same limit. Only a Larger than
/// Life rule with a long list of counts or a large custom neighbourhood comes near it.
pub(crate) const MAX_RULE_STRING_CHARS: usize = 2000;

/// The most characters of a misplaced grid suffix that an error repeats. Any ordinary suffix is
/// shorter.
const MAX_QUOTED_GRID_CHARS: usize = 40;

/// A rule's family, with the data that defines the rule within that family.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Family {
    /// Any rule of two states on 3x3 cells, such as Conway's.
    TwoState(RuleTable),
    /// A two-state rule with extra states, through which a dying cell fades.
    Generations { table: RuleTable, state_count: u16 },
    /// A two-state rule with extra states that mark cells and record their trails.
    History(Arc<HistoryRule>),
    /// A rule that counts the alive cells within some distance.
    LargerThanLife(Arc<LargerThanLife>),
    /// The four-state rule in which electrons travel along wires.
    WireWorld,
    /// One of three rules for self-replicating machines.
    VonNeumann(VonNeumannRule),
    /// A rule that is defined by the table or the tree in a rule file.
    File(Arc<FileRule>),
}

impl Family {
    /// Reads a rule string or a common name. An error is the rest of a sentence that begins with
    /// "the rule".
    pub(crate) fn parse(text: &str) -> Result<Self, String> {
        let compact = remove_whitespace(text)?;
        refuse_grid_suffix(&compact)?;
        let text = names::look_up(&compact).unwrap_or(&compact);

        if text == "WireWorld" {
            return Ok(Self::WireWorld);
        }
        if let Some(rule) = VonNeumannRule::from_name(text) {
            return Ok(Self::VonNeumann(rule));
        }
        if LargerThanLife::recognises(text) {
            let rule = LargerThanLife::parse(text)?;
            return Ok(Self::LargerThanLife(Arc::new(rule)));
        }
        // Try a two-state rule before looking for the suffix "History", because the base64 of a
        // valid MAP rule can end in those letters.
        let two_state_error = match Self::parse_two_state_or_generations(text) {
            Ok(family) => return Ok(family),
            Err(reason) => reason,
        };
        if let Some((base, variant)) = HistoryRule::split_off_suffix(text) {
            let rule = HistoryRule::parse(base, variant)?;
            return Ok(Self::History(Arc::new(rule)));
        }
        match unsupported::describe_family(text) {
            Some(family) => Err(format!(
                "is {family}, which is not supported. {SUPPORTED_NOTATIONS}"
            )),
            None => Err(two_state_error),
        }
    }

    /// A Generations rule that has only two states, such as `B3/S23/2`, is read as a two-state
    /// rule.
    fn parse_two_state_or_generations(text: &str) -> Result<Self, String> {
        let (two_state_rule, state_count) = split_off_state_count(text)?;
        // A hexagonal MAP is refused if it has two states, because Golly's engines then disagree on
        // its meaning.
        if state_count == 2 {
            let table = notation::parse(&two_state_rule, HexagonalMap::Refuse)?.table;
            return Ok(Self::TwoState(table));
        }
        let table = notation::parse(&two_state_rule, HexagonalMap::Accept)?.table;
        if table.has_b0() {
            return Err("has B0, which a Generations rule cannot have".into());
        }
        Ok(Self::Generations { table, state_count })
    }

    /// The canonical rule string. For a rule that a file defines, this is the rule's name.
    pub(crate) fn to_rule_string(&self) -> String {
        match self {
            Self::TwoState(table) => Notation::simplest_for(table).format(table),
            Self::Generations { table, state_count } => {
                Notation::simplest_for(table).format_generations(table, *state_count)
            }
            Self::History(rule) => rule.to_rule_string(),
            Self::LargerThanLife(rule) => rule.to_rule_string(),
            Self::WireWorld => "WireWorld".into(),
            Self::VonNeumann(rule) => rule.name().into(),
            Self::File(rule) => rule.name.clone(),
        }
    }

    #[inline]
    pub(crate) fn state_count(&self) -> u16 {
        match self {
            Self::TwoState(_) => 2,
            Self::Generations { state_count, .. } => *state_count,
            Self::History(rule) => rule.state_count(),
            Self::LargerThanLife(rule) => rule.state_count,
            Self::WireWorld => 4,
            Self::VonNeumann(rule) => rule.state_count(),
            Self::File(rule) => rule.state_count(),
        }
    }

    /// The distance from a cell to its furthest neighbour, along either axis.
    pub(crate) fn range(&self) -> u16 {
        match self {
            Self::LargerThanLife(rule) => rule.range(),
            Self::TwoState(_)
            | Self::Generations { .. }
            | Self::History(_)
            | Self::WireWorld
            | Self::VonNeumann(_)
            | Self::File(_) => 1,
        }
    }

    /// How empty space behaves under the rule.
    pub(crate) fn background(&self) -> Background {
        match self {
            Self::TwoState(table) => table.background(),
            Self::History(rule) => rule.base.background(),
            Self::LargerThanLife(rule) => rule.background(),
            Self::Generations { .. } | Self::WireWorld | Self::VonNeumann(_) | Self::File(_) => {
                Background::AlwaysDead
            }
        }
    }

    /// The family's name, for a message such as "this backend does not run NAME rules".
    pub(crate) fn name(&self) -> &'static str {
        match self {
            // A backend may run Life-like rules in general, yet refuse those with B0 (birth with no
            // alive neighbours). So the message must blame the B0.
            Self::TwoState(table) if table.as_life_like().is_some() && table.has_b0() => "B0",
            Self::TwoState(table) => Notation::simplest_for(table).family_name(),
            Self::Generations { .. } => "Generations",
            Self::History(_) => "History or Super",
            Self::LargerThanLife(_) => "Larger than Life",
            Self::File(_) => "table or tree",
            Self::WireWorld | Self::VonNeumann(_) => "many-state",
        }
    }
}

/// Copies a rule string without its whitespace. Fails if the result would be too long.
fn remove_whitespace(text: &str) -> Result<String, String> {
    // One character past the limit is enough to show that the text is too long.
    let compact: String = text
        .chars()
        .filter(|symbol| !symbol.is_whitespace())
        .take(MAX_RULE_STRING_CHARS + 1)
        .collect();
    if compact.chars().count() > MAX_RULE_STRING_CHARS {
        return Err("is longer than 2,000 characters, which is the limit".into());
    }
    Ok(compact)
}

/// Fails if a rule string ends in a grid suffix, such as `:T64,64`.
fn refuse_grid_suffix(text: &str) -> Result<(), String> {
    let Some((_, grid)) = text.split_once(':') else {
        return Ok(());
    };
    let grid: String = grid.chars().take(MAX_QUOTED_GRID_CHARS).collect();
    Err(format!(
        "names the grid :{}, where only a rule can be given",
        grid.escape_debug()
    ))
}
