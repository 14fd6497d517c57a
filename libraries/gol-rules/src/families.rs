//! The families of rules, and how a rule string tells them apart.
//!
//! To add a family:
//!
//! 1. Give it a module like `history.rs`, a variant of [`Family`] and a case in [`Family::parse`].
//!    Name its notation in `notation::UNDERSTOOD`, and take it out of `unsupported` if it is there.
//! 2. Fill in each `match` that the compiler then shows. If it looks no further than 3x3 cells, its
//!    case in `Family::next`, in `transition.rs`, is what the `states` and `hashlife` backends run.
//!    A longer range needs a kind of its own in `gol-grid-states/src/kinds`.
//! 3. Write its oracle in `gol-conformance/src/states/families.rs`, and list that in the suite's
//!    `engine/states.rs`.
//! 4. Describe it in `docs/rules.md`, and see that the README's limits are still true.

use std::sync::Arc;

use crate::file::defined::Defined;
use crate::generations::split_off_states;
use crate::history::History;
use crate::larger_than_life::LargerThanLife;
use crate::names;
use crate::notation::{self, Notation, UNDERSTOOD};
use crate::table::RuleTable;
use crate::von_neumann::Constructor;

/// In characters, as in Golly. Only a long list of counts or a large `N@` neighbourhood comes near
/// it.
pub(crate) const LONGEST: usize = 2000;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Family {
    TwoState(RuleTable),
    Generations { table: RuleTable, states: u16 },
    History(Arc<History>),
    LargerThanLife(Arc<LargerThanLife>),
    WireWorld,
    VonNeumann(Constructor),
    File(Arc<Defined>),
}

impl Family {
    /// An error completes the sentence "the rule ... ".
    pub(crate) fn parse(text: &str) -> Result<Self, String> {
        let compact: String = text
            .split_whitespace()
            .flat_map(str::chars)
            .take(LONGEST + 1)
            .collect();
        if compact.chars().count() > LONGEST {
            return Err("is longer than 2,000 characters, which is the limit".into());
        }
        if let Some((_, grid)) = compact.split_once(':') {
            let grid = String::from_iter(grid.chars().take(40));
            return Err(format!(
                "names the grid :{}, where only a rule can be given",
                grid.escape_debug()
            ));
        }
        let text = names::look_up(&compact).unwrap_or(&compact);
        if text == "WireWorld" {
            return Ok(Self::WireWorld);
        } else if let Some(rule) = Constructor::ALL
            .into_iter()
            .find(|rule| rule.name().eq_ignore_ascii_case(text))
        {
            return Ok(Self::VonNeumann(rule));
        } else if LargerThanLife::is_meant(text) {
            return Ok(Self::LargerThanLife(Arc::new(LargerThanLife::parse(text)?)));
        }
        // A MAP can end in any letters, so one that is whole has no suffix.
        let plain = Self::with_any_decay(text);
        match History::split(text).filter(|_| plain.is_err()) {
            Some((base, states)) => Ok(Self::History(Arc::new(History::parse(base, states)?))),
            None => plain.map_err(|reason| match unsupported(&text.to_ascii_lowercase()) {
                Some(family) => format!("is {family}, which is not supported. {UNDERSTOOD}"),
                None => reason,
            }),
        }
    }

    /// A two-state rule, or a Generations rule. One of two states is the plain rule.
    pub(crate) fn with_any_decay(text: &str) -> Result<Self, String> {
        let (rule, states) = split_off_states(text)?;
        let table = notation::parse(&rule, states > 2)?.0;
        match states {
            2 => Ok(Self::TwoState(table)),
            _ if table.next(0).is_alive() => {
                Err("has B0, which a Generations rule cannot have".into())
            }
            _ => Ok(Self::Generations { table, states }),
        }
    }

    pub(crate) fn spell(&self) -> String {
        match self {
            Self::TwoState(table) => Notation::of(table).spell(table),
            Self::Generations { table, states } => {
                Notation::of(table).spell_generations(table, *states)
            }
            Self::History(rule) => rule.spell(),
            Self::LargerThanLife(rule) => rule.spell(),
            Self::WireWorld => "WireWorld".into(),
            Self::VonNeumann(rule) => rule.name().into(),
            Self::File(rule) => rule.name.clone(),
        }
    }

    pub(crate) fn states(&self) -> u16 {
        match self {
            Self::TwoState(_) => 2,
            Self::Generations { states, .. } => *states,
            Self::History(rule) => rule.states,
            Self::LargerThanLife(rule) => rule.states,
            Self::WireWorld => 4,
            Self::VonNeumann(rule) => rule.states(),
            Self::File(rule) => rule.states(),
        }
    }

    /// It completes "does not run ... rules".
    pub(crate) fn name(&self) -> &'static str {
        match self {
            // Whatever refuses such a rule does so for its B0.
            Self::TwoState(table) if table.as_life_like().is_some() && table.next(0).is_alive() => {
                "B0"
            }
            Self::TwoState(table) => Notation::of(table).family(),
            Self::Generations { .. } => "Generations",
            Self::History(_) => "History or Super",
            Self::LargerThanLife(_) => "Larger than Life",
            Self::File(_) => "table or tree",
            Self::WireWorld | Self::VonNeumann(_) => "many-state",
        }
    }
}

/// Recognises the families that are not run.
fn unsupported(text: &str) -> Option<&'static str> {
    let is_counted =
        text.contains(|symbol: char| symbol.is_ascii_digit()) && notation::split(text).is_some();
    if text.contains('|') {
        Some("an alternating rule (two rules in turn)")
    } else if text.ends_with("investigator") {
        Some("an Investigator rule")
    } else if text.starts_with('m')
        && text[1..].starts_with(|next: char| next.is_ascii_digit())
        && text.contains(',')
    {
        Some("a Margolus rule (on blocks of 2x2 cells)")
    } else if is_counted
        && ["l", "le", "lv", "li", "lo"]
            .iter()
            .any(|suffix| text.ends_with(suffix))
    {
        Some("a triangular rule")
    } else {
        (is_counted && text.ends_with("ht")).then_some("a tripod rule")
    }
}
