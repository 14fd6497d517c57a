//! History and Super rules: a two-state rule, with more states that mark cells and record where
//! they have been.

use crate::generations::split_off_states;
use crate::names;
use crate::notation::{self, Notation};
use crate::table::RuleTable;
use crate::{LifeLike, Orientation};

pub(crate) const WALL: u8 = 6;

/// A History rule, which has 7 states, or a Super rule, which has 26. See
/// [`Rule::as_history`](crate::Rule::as_history).
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct History {
    pub(crate) plain: RuleTable,
    /// The same, for the cells that differ from the background.
    without_b0: RuleTable,
    pub(crate) neighbours: u16,
    pub(crate) states: u16,
}

impl History {
    /// The text before the suffix, and the number of states that the suffix stands for.
    pub(crate) fn split(text: &str) -> Option<(&str, u16)> {
        [("history", 7), ("super", 26)]
            .into_iter()
            .find_map(|(suffix, states)| {
                let (base, end) = text.split_at_checked(text.len().checked_sub(suffix.len())?)?;
                end.eq_ignore_ascii_case(suffix).then_some((base, states))
            })
    }

    pub(crate) fn parse(base: &str, states: u16) -> Result<Self, String> {
        let (base, 2) = split_off_states(names::look_up(base).unwrap_or(base))? else {
            return Err("is not valid: History and Super go only with a rule of two states".into());
        };
        let (plain, neighbours) = notation::parse(&base, false)?;
        match plain.without_b0() {
            [even, odd] if even == odd && plain.background(false) == plain.background(true) => {
                Ok(Self { plain, without_b0: even, neighbours, states })
            }
            _ => Err("is not valid: with History or Super, B0 needs a full neighbourhood to survive, as in S8".into()),
        }
    }

    /// `None` if the neighbours would be others.
    pub(crate) fn turned(&self, turn: Orientation) -> Option<Self> {
        let turned = Self {
            plain: self.plain.turned(turn),
            without_b0: self.without_b0.turned(turn),
            ..*self
        };
        (turn.of_neighbourhood(self.neighbours) == self.neighbours).then_some(turned)
    }

    pub(crate) fn spell(&self) -> String {
        let suffix = if self.states == 7 { "History" } else { "Super" };
        match Notation::on(self.neighbours, &self.plain) {
            _ if self.plain == LifeLike::conway().into() => format!("Life{suffix}"),
            notation => notation.spell(&self.plain) + suffix,
        }
    }

    pub(crate) fn next(&self, cells: [u8; 9]) -> u8 {
        let lives = self
            .without_b0
            .next(
                cells
                    .iter()
                    .fold(0, |odd, &cell| 2 * odd + u16::from(cell % 2)),
            )
            .is_alive();
        // A bit for each state that some neighbour is in.
        let neighbours = (0..9).filter(|at| self.neighbours & (256 >> at) != 0);
        let around = neighbours.fold(0, |states, at| {
            states | 1u32.unbounded_shl(cells[at].into())
        });
        let odd_around = around & 0xAAAA_AAAA;
        let is_beside = |state: u8| (around >> state) & 1 == 1;
        match cells[4] {
            WALL => WALL,
            cell @ (1 | 3 | 5 | 9 | 11) if is_beside(WALL) => after_death(cell),
            7 | 8 | 13.. if is_beside(WALL) => 0,
            cell if cell % 2 == 1 && lives => cell,
            cell if cell % 2 == 1 => after_death(cell),
            cell @ (4 | 8) if lives => cell - 1,
            _ if lives => inherited(odd_around),
            14 => 0,
            16 if odd_around != 0 || is_beside(14) => 14,
            24 if odd_around != 0 || is_beside(14) || is_beside(18) => 18,
            18 if is_beside(22) => 22,
            22 if is_beside(20) => 20,
            20 if is_beside(18) => 18,
            cell => cell,
        }
    }
}

fn after_death(cell: u8) -> u8 {
    match cell {
        5 => 4,
        ..=11 => cell + 1,
        _ => 0,
    }
}

/// The state of a newborn cell, from a bit for each state that its alive neighbours are in.
fn inherited(parents: u32) -> u8 {
    let Some(highest) = parents.checked_ilog2() else {
        return 1;
    };
    match (highest, parents ^ (1 << highest)) {
        (9.., 0) | (13.., 0b1000) | (9 | 11, 0b1000_0000) => highest as u8,
        _ if parents & !((1 << 7) | (u32::MAX << 13)) == 0 => 13,
        _ => 1,
    }
}
