//! History and Super rules, such as `LifeHistory` and `B36/S23Super`.
//!
//! Each adds states to a two-state *base* rule, to mark cells and to show where they have been. Odd
//! states count as alive and even states as dead, and the base rule decides births and deaths.
//!
//! | State | Meaning |
//! |---|---|
//! | 0, 1 | empty; alive |
//! | 2 | a trail: the cell was once alive |
//! | 3, 4 | marked and alive; marked and dead |
//! | 5 | alive since the start |
//! | 6 | a wall, which never changes, and kills the cells beside it |
//! | 7, 8 | like 3 and 4, but a wall erases the mark |
//! | 9, 11 | coloured alive cells, whose trails are 10 and 12 |
//! | 13, 15, ... 25 | coloured alive cells that leave no trail |
//! | 14, 16, ... 24 | labels, which are dead cells |
//!
//! A History rule has states 0 to 6. A Super rule has all 26.

use crate::background::Background;
use crate::generations::split_off_state_count;
use crate::names;
use crate::neighbourhood::{CENTRE, mask_of_cells, positions_in};
use crate::notation::map::HexagonalMap;
use crate::notation::{self, Notation, ParsedTable};
use crate::table::RuleTable;
use crate::{LifeLike, Orientation};

const EMPTY: u8 = 0;
const ALIVE: u8 = 1;
const MARKED_ALIVE: u8 = 3;
const MARKED_DEAD: u8 = 4;
const ALIVE_SINCE_START: u8 = 5;
pub(crate) const WALL: u8 = 6;
const ERASABLE_MARKED_ALIVE: u8 = 7;
const ERASABLE_MARKED_DEAD: u8 = 8;
const COLOUR_A_WITH_TRAIL: u8 = 9;
const COLOUR_B_WITH_TRAIL: u8 = 11;
const FIRST_WITHOUT_TRAIL: u8 = 13;

/// Which set of extra states a rule has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum HistoryVariant {
    History,
    Super,
}

impl HistoryVariant {
    /// The word at the end of the rule string.
    fn suffix(self) -> &'static str {
        match self {
            Self::History => "History",
            Self::Super => "Super",
        }
    }
}

/// A History rule or a Super rule.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct HistoryRule {
    pub(crate) base: RuleTable,
    /// The table that is actually run. It equals `base` unless that has B0 (birth with no alive
    /// neighbours): see [`RuleTable::without_b0`].
    base_without_b0: RuleTable,
    /// The cells that count as neighbours, with one bit for each. See [`crate::neighbourhood`].
    pub(crate) neighbour_mask: u16,
    variant: HistoryVariant,
}

impl HistoryRule {
    /// Splits a rule string that ends in `History` or `Super` into its base rule and its variant.
    /// The suffix may be in upper or lower case.
    pub(crate) fn split_off_suffix(text: &str) -> Option<(&str, HistoryVariant)> {
        for variant in [HistoryVariant::History, HistoryVariant::Super] {
            if let Some(base) = strip_suffix_ignoring_case(text, variant.suffix()) {
                return Some((base, variant));
            }
        }
        None
    }

    /// Builds a rule from the name or the rule string of its base rule. An error is the rest of a
    /// sentence that begins with "the rule".
    pub(crate) fn parse(base_text: &str, variant: HistoryVariant) -> Result<Self, String> {
        let base_text = names::look_up(base_text).unwrap_or(base_text);
        let (base_text, state_count) = split_off_state_count(base_text)?;
        if state_count != 2 {
            return Err("is not valid: History and Super go only with a rule of two states".into());
        }
        let ParsedTable {
            table: base,
            neighbour_mask,
        } = notation::parse(&base_text, HexagonalMap::Refuse)?;
        if base.background() == Background::Flashing {
            let reason = "is not valid: with History or Super, a rule that has B0 must also \
                let a cell survive when all its neighbours are alive, as S8 does";
            return Err(reason.into());
        }
        // The background does not flash, so even and odd generations have the same table.
        let [base_without_b0, _] = base.without_b0();
        Ok(Self {
            base,
            base_without_b0,
            neighbour_mask,
            variant,
        })
    }

    pub(crate) fn to_rule_string(&self) -> String {
        let suffix = self.variant.suffix();
        if self.base == RuleTable::from(LifeLike::conway()) {
            return format!("Life{suffix}");
        }
        let notation = Notation::simplest_with_neighbours(&self.base, self.neighbour_mask);
        notation.format(&self.base) + suffix
    }

    #[inline]
    pub(crate) fn state_count(&self) -> u16 {
        match self.variant {
            HistoryVariant::History => 7,
            HistoryVariant::Super => 26,
        }
    }

    /// The rule, rotated or reflected. Returns `None` if that would change which cells are
    /// neighbours.
    pub(crate) fn turned(&self, turn: Orientation) -> Option<Self> {
        if turn.of_mask(self.neighbour_mask) != self.neighbour_mask {
            return None;
        }
        Some(Self {
            base: self.base.turned(turn),
            base_without_b0: self.base_without_b0.turned(turn),
            ..*self
        })
    }

    /// The next state of the centre of nine cells, which are in reading order.
    pub(crate) fn next(&self, cells: [u8; 9]) -> u8 {
        let state = cells[CENTRE];
        if state == WALL {
            return WALL;
        }
        let mut neighbours = StateSet::NONE;
        for position in positions_in(self.neighbour_mask) {
            neighbours.insert(cells[position]);
        }
        if neighbours.contains(WALL) {
            match state {
                ERASABLE_MARKED_ALIVE | ERASABLE_MARKED_DEAD | FIRST_WITHOUT_TRAIL.. => {
                    return EMPTY;
                }
                _ if is_alive(state) => return state_after_death(state),
                // Any other dead cell can still be born beside a wall.
                _ => {}
            }
        }

        let alive_cells = mask_of_cells(cells, is_alive);
        let will_be_alive = self.base_without_b0.next(alive_cells).is_alive();
        match (is_alive(state), will_be_alive) {
            (true, true) => state,
            (true, false) => state_after_death(state),
            (false, true) => state_after_birth(state, neighbours),
            (false, false) => state_after_staying_dead(state, neighbours),
        }
    }
}

fn strip_suffix_ignoring_case<'a>(text: &'a str, suffix: &str) -> Option<&'a str> {
    let suffix_start = text.len().checked_sub(suffix.len())?;
    let (rest, ending) = text.split_at_checked(suffix_start)?;
    ending.eq_ignore_ascii_case(suffix).then_some(rest)
}

fn is_alive(state: u8) -> bool {
    state % 2 == 1
}

fn state_after_death(state: u8) -> u8 {
    match state {
        ALIVE_SINCE_START => MARKED_DEAD,
        FIRST_WITHOUT_TRAIL.. => EMPTY,
        // Each remaining alive state has a matching dead state, whose number is one higher.
        _ => state + 1,
    }
}

fn state_after_birth(state: u8, neighbours: StateSet) -> u8 {
    match state {
        MARKED_DEAD => MARKED_ALIVE,
        ERASABLE_MARKED_DEAD => ERASABLE_MARKED_ALIVE,
        _ => inherited_state(neighbours.alive_only()),
    }
}

/// The state of a newborn cell, given its `parents`: the states of its alive neighbours.
fn inherited_state(parents: StateSet) -> u8 {
    let Some(highest) = parents.highest() else {
        return ALIVE;
    };
    // A colour is inherited if all the parents have it. Colours with a trail ignore parents that
    // have an erasable mark, and colours without a trail ignore parents that have a plain mark.
    let other_parents = parents.without(highest);
    let inherits_colour = match highest {
        COLOUR_A_WITH_TRAIL | COLOUR_B_WITH_TRAIL => {
            other_parents.without(ERASABLE_MARKED_ALIVE).is_empty()
        }
        FIRST_WITHOUT_TRAIL.. => other_parents.without(MARKED_ALIVE).is_empty(),
        _ => false,
    };
    if inherits_colour {
        return highest;
    }
    // No colour is inherited, so the cell is usually just `ALIVE`. But if each parent either leaves
    // no trail or has an erasable mark, the cell leaves no trail either.
    let parents_with_trail = parents.below(FIRST_WITHOUT_TRAIL);
    if parents_with_trail.without(ERASABLE_MARKED_ALIVE).is_empty() {
        FIRST_WITHOUT_TRAIL
    } else {
        ALIVE
    }
}

/// The next state of a dead cell that is not born. Only labels change. These cases follow Golly's
/// definition of Super rules.
fn state_after_staying_dead(state: u8, neighbours: StateSet) -> u8 {
    let has_alive_neighbour = !neighbours.alive_only().is_empty();
    match state {
        14 => EMPTY,
        16 if has_alive_neighbour || neighbours.contains(14) => 14,
        24 if has_alive_neighbour || neighbours.contains(14) || neighbours.contains(18) => 18,
        // Each of these three labels spreads over one of the others.
        18 if neighbours.contains(22) => 22,
        22 if neighbours.contains(20) => 20,
        20 if neighbours.contains(18) => 18,
        _ => state,
    }
}

/// A set of states, in which bit `n` stands for state `n`.
#[derive(Clone, Copy)]
struct StateSet(u32);

impl StateSet {
    const NONE: Self = Self(0);

    fn insert(&mut self, state: u8) {
        self.0 |= 1_u32.unbounded_shl(u32::from(state));
    }

    fn contains(self, state: u8) -> bool {
        self.0 & (1 << state) != 0
    }

    fn is_empty(self) -> bool {
        self.0 == 0
    }

    fn highest(self) -> Option<u8> {
        self.0.checked_ilog2().map(|state| state as u8)
    }

    fn without(self, state: u8) -> Self {
        Self(self.0 & !(1 << state))
    }

    /// The members that are lower than `limit`.
    fn below(self, limit: u8) -> Self {
        let lower_states = (1 << limit) - 1;
        Self(self.0 & lower_states)
    }

    fn alive_only(self) -> Self {
        const ODD_STATES: u32 = 0xAAAA_AAAA;
        Self(self.0 & ODD_STATES)
    }
}
