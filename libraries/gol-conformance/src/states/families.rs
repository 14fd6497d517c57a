//! Rules with many states that look at 3x3 cells and are named by a rule string: random
//! Generations, History and Super rules, and WireWorld. `docs/rules.md` describes them.

use std::collections::BTreeSet;

use fastrand::Rng;

use super::rule::{CENTRE, StateAt, StateRule, next_decaying_state};
use super::super_states;
use crate::cases::random::choose;
use crate::oracle::{
    ALL_COUNTS, NEIGHBOURHOOD_COUNT, Neighbourhood, OFFSETS_3X3, Rule, neighbourhood_bits,
};

/// The two-state rule on which a Generations, History or Super rule is built. A cell with no alive
/// neighbours is never born, so empty space stays empty.
struct BaseRule {
    rule: Rule,
    neighbourhood: Neighbourhood,
}

impl BaseRule {
    fn random(random: &mut Rng) -> Self {
        match random.usize(..5) {
            0 | 1 => Self::random_counting(Neighbourhood::Moore, random),
            2 => Self::random_counting(Neighbourhood::Hexagonal, random),
            3 => Self::random_counting(Neighbourhood::VonNeumann, random),
            _ => Self::random_table(random),
        }
    }

    /// A rule that counts neighbours. It never has B0 or B1. It always has B2 or B3, so that
    /// patterns are active.
    fn random_counting(neighbourhood: Neighbourhood, random: &mut Rng) -> Self {
        // In a set of counts, bit `n` stands for `n` alive neighbours.
        const COUNTS_0_AND_1: u16 = 0b11;
        let mut birth = random.u16(..=ALL_COUNTS) & !COUNTS_0_AND_1;
        birth |= 1 << random.u8(2..=3);
        let survival = random.u16(..=ALL_COUNTS);
        Self {
            rule: Rule::counting(birth, survival, neighbourhood),
            neighbourhood,
        }
    }

    /// A rule that is given as a table (a `MAP` rule), in which about 3 neighbourhoods in 10 give
    /// an alive cell.
    fn random_table(random: &mut Rng) -> Self {
        // Entry 0 is for the empty neighbourhood, and stays dead.
        let mut table = vec![false; NEIGHBOURHOOD_COUNT];
        for is_alive_next in &mut table[1..] {
            *is_alive_next = random.u8(..10) < 3;
        }
        Self {
            rule: Rule::from_table(table),
            neighbourhood: Neighbourhood::Moore,
        }
    }

    /// Whether the centre cell is alive next. `is_alive` says which states count as alive.
    fn is_alive_next(&self, state_at: StateAt<'_>, is_alive: fn(u8) -> bool) -> bool {
        let neighbourhood = neighbourhood_bits(|offset| is_alive(state_at(offset)));
        self.rule.is_alive_next(neighbourhood)
    }

    /// The states that occur among the centre cell's neighbours.
    fn neighbour_states(&self, state_at: StateAt<'_>) -> BTreeSet<u8> {
        OFFSETS_3X3
            .into_iter()
            .filter(|&offset| self.neighbourhood.contains(offset))
            .map(state_at)
            .collect()
    }
}

/// A Generations rule: only state 1 is alive, and a cell that dies decays through the other states.
pub(crate) fn random_generations_rule(random: &mut Rng) -> StateRule {
    let base = BaseRule::random(random);
    // A Generations rule can have from 3 to 256 states.
    let state_count = choose(&[3, 4, 5, 6, 9, 10, 37, 256], random);
    StateRule {
        text: format!("{}/{state_count}", base.rule),
        state_count,
        range: 1,
        next_state: Box::new(move |state_at| {
            let would_be_alive = base.is_alive_next(state_at, |state| state == 1);
            next_decaying_state(state_at(CENTRE), would_be_alive, state_count)
        }),
    }
}

/// A History rule or a Super rule. Both add states for trails and marks to a two-state rule. Super
/// has 26 states, and History has only the first 7 of them.
pub(crate) fn random_history_or_super_rule(random: &mut Rng) -> StateRule {
    let base = BaseRule::random(random);
    let (suffix, state_count) = if random.bool() {
        ("History", 7)
    } else {
        ("Super", 26)
    };
    StateRule {
        text: format!("{}{suffix}", base.rule),
        state_count,
        range: 1,
        next_state: Box::new(move |state_at| {
            let is_alive_next = base.is_alive_next(state_at, super_states::is_alive);
            let neighbours = base.neighbour_states(state_at);
            super_states::next_state(state_at(CENTRE), is_alive_next, &neighbours)
        }),
    }
}

/// WireWorld, in which electrons, each with a head and a tail, run along wires.
pub(crate) fn wire_world() -> StateRule {
    StateRule {
        text: "WireWorld".into(),
        state_count: 4,
        range: 1,
        next_state: Box::new(next_wire_world_state),
    }
}

fn next_wire_world_state(state_at: StateAt<'_>) -> u8 {
    const EMPTY: u8 = 0;
    const HEAD: u8 = 1;
    const TAIL: u8 = 2;
    const WIRE: u8 = 3;
    let heads = OFFSETS_3X3
        .into_iter()
        .filter(|&offset| state_at(offset) == HEAD)
        .count();
    match state_at(CENTRE) {
        EMPTY => EMPTY,
        HEAD => TAIL,
        WIRE if heads == 1 || heads == 2 => HEAD,
        _ => WIRE,
    }
}
