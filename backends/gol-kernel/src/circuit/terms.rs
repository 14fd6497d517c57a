//! The steps from which [`super::synthesis`] builds a program that computes a rule.
//!
//! A typical [step](super::step) of a program is `result |= x & y`, where `x` and `y` are signals:
//! one-bit facts about a neighbourhood. The step has two parts. The *term*, `x & y`, is true for
//! some kinds of neighbourhood, called [cases](super::cases). The *action*, `|=`, says what happens
//! to the result in those cases.

use super::cases::CaseSet;
use super::step::{Opcode, ProgramStep};

/// What a step does to the result.
#[derive(Clone, Copy)]
pub(super) enum Action {
    /// Makes the result 1 where the term is true.
    Set,
    /// Makes the result 0 where the term is true.
    Clear,
    /// Makes the result 0 where the term is false.
    Keep,
    /// Inverts the result where the term is true.
    Flip,
}

/// How a term combines its two signals.
#[derive(Clone, Copy)]
enum Condition {
    /// `x & y`
    Both,
    /// `x & !y`
    OnlyX,
    /// `x | y`
    Either,
    /// `x ^ y`
    Different,
}

/// A condition on the two signals that are numbered `x` and `y`.
#[derive(Clone, Copy)]
pub(super) struct Term<const WORDS: usize> {
    /// The cases in which the condition is true.
    pub(super) cases: CaseSet<WORDS>,
    condition: Condition,
    x: u8,
    y: u8,
}

impl<const WORDS: usize> Term<WORDS> {
    /// Lists every term. `signals[i]` is the set of cases in which signal `i` is set.
    pub(super) fn all(signals: &[CaseSet<WORDS>]) -> Vec<Self> {
        let mut terms = Vec::new();
        for (x, &x_cases) in (0..).zip(signals) {
            for (y, &y_cases) in (0..).zip(signals) {
                let term = |condition, cases| Self {
                    cases,
                    condition,
                    x,
                    y,
                };
                // A symmetric condition needs only one order of `x` and `y`. A signal on its own
                // appears as `x & x`.
                if x <= y {
                    terms.push(term(Condition::Both, x_cases.intersection(y_cases)));
                }
                if x != y {
                    terms.push(term(Condition::OnlyX, x_cases.difference(y_cases)));
                }
                if x < y {
                    terms.push(term(Condition::Either, x_cases.union(y_cases)));
                    let different_cases = x_cases.symmetric_difference(y_cases);
                    terms.push(term(Condition::Different, different_cases));
                }
            }
        }
        terms
    }

    /// The step that applies `action` with this term.
    pub(super) fn to_step(self, action: Action) -> ProgramStep {
        let opcode = match (action, self.condition) {
            (Action::Set, Condition::Both) => Opcode::SetWhereBoth,
            (Action::Set, Condition::OnlyX) => Opcode::SetWhereOnlyX,
            (Action::Set, Condition::Either) => Opcode::SetWhereEither,
            (Action::Set, Condition::Different) => Opcode::SetWhereDifferent,

            (Action::Clear, Condition::Both) => Opcode::ClearWhereBoth,
            (Action::Clear, Condition::OnlyX) => Opcode::ClearWhereOnlyX,
            (Action::Clear, Condition::Either) => Opcode::ClearWhereEither,
            (Action::Clear, Condition::Different) => Opcode::ClearWhereDifferent,

            (Action::Keep, Condition::Both) => Opcode::KeepWhereBoth,
            (Action::Keep, Condition::OnlyX) => Opcode::KeepWhereOnlyX,
            (Action::Keep, Condition::Either) => Opcode::KeepWhereEither,
            (Action::Keep, Condition::Different) => Opcode::KeepWhereDifferent,

            (Action::Flip, Condition::Both) => Opcode::FlipWhereBoth,
            (Action::Flip, Condition::OnlyX) => Opcode::FlipWhereOnlyX,
            (Action::Flip, Condition::Either) => Opcode::FlipWhereEither,
            (Action::Flip, Condition::Different) => Opcode::FlipWhereDifferent,
        };
        ProgramStep {
            opcode,
            x: self.x,
            y: self.y,
        }
    }
}
