//! A rule compiled for one instruction set.

use std::cell::RefCell;

use gol_core::{Error, LifeLike, Rule, RuleTable};

use crate::InstructionSet;
use crate::circuit::{Circuit, Conway, Polynomial, Program};
use crate::vector::{Job, Vector};

/// A rule, ready to run on one instruction set.
///
/// Under B0 it works on the cells that differ from the background, so empty space stays empty.
#[derive(Clone, Debug)]
pub struct Kernel {
    instruction_set: InstructionSet,
    circuits: Circuits,
    alternates: bool,
}

/// For even and for odd generations.
#[derive(Clone, Debug)]
enum Circuits {
    Conway,
    LifeLike([Polynomial; 2]),
    Other(Box<[Program; 2]>),
}

impl Kernel {
    /// The kernel for any two-state rule of range 1.
    ///
    /// # Errors
    /// [`Error::UnsupportedRule`] for any other.
    pub fn new(rule: &Rule, instruction_set: InstructionSet) -> Result<Self, Error> {
        if let Some(rule) = rule.as_life_like() {
            return Ok(Self::life_like(rule, instruction_set));
        }
        let [even, odd] = rule
            .as_table()
            .ok_or_else(|| Error::UnsupportedRule(rule.clone()))?
            .without_b0();
        let circuits = Circuits::Other(programs_for([even, odd]));
        Ok(Self {
            instruction_set,
            circuits,
            alternates: even != odd,
        })
    }

    /// The kernel for a Life-like rule. It is cheap enough to make for a single tick.
    pub fn life_like(rule: LifeLike, instruction_set: InstructionSet) -> Self {
        let rules = rule.without_b0();
        let conway = rules == [LifeLike::conway(); 2];
        let circuits = if conway {
            Circuits::Conway
        } else {
            Circuits::LifeLike(rules.map(Polynomial::new))
        };
        Self {
            instruction_set,
            circuits,
            alternates: rules[0] != rules[1],
        }
    }

    /// Whether even and odd generations follow different rules, as they can under B0.
    pub fn alternates(&self) -> bool {
        self.alternates
    }

    /// Roughly how many times as long as Conway's rule it takes.
    pub fn cost(&self) -> usize {
        match &self.circuits {
            Circuits::Conway => 1,
            Circuits::LifeLike(_) => 2,
            Circuits::Other(circuits) => 3 + circuits[0].steps() / 5,
        }
    }

    /// What it runs on.
    pub fn instruction_set(&self) -> InstructionSet {
        self.instruction_set
    }

    #[inline]
    pub(crate) fn run<T: Task>(&self, task: T) -> T::Output {
        match &self.circuits {
            Circuits::Conway => self
                .instruction_set
                .run(WithCircuits(task, &[Conway, Conway])),
            Circuits::LifeLike(circuits) => self.instruction_set.run(WithCircuits(task, circuits)),
            Circuits::Other(circuits) => self.instruction_set.run(WithCircuits(task, circuits)),
        }
    }
}

/// Conway's rule, on the best instruction set.
impl Default for Kernel {
    fn default() -> Self {
        Self::life_like(LifeLike::conway(), InstructionSet::best())
    }
}

/// Finding a circuit takes as long as a small pattern's first thousands of generations. A search
/// runs one such pattern after another, so each thread keeps the last that it found.
fn programs_for(tables: [RuleTable; 2]) -> Box<[Program; 2]> {
    thread_local!(static LAST: RefCell<Option<([RuleTable; 2], [Program; 2])>> = const { RefCell::new(None) });
    LAST.with_borrow_mut(|last| {
        last.take_if(|(known, _)| *known != tables);
        let (_, programs) = last.get_or_insert_with(|| {
            let first = Program::new(&tables[0]);
            let second = if tables[1] == tables[0] {
                first.clone()
            } else {
                Program::new(&tables[1])
            };
            (tables, [first, second])
        });
        Box::new(programs.clone())
    })
}

/// Work that can be compiled for any vector and any circuit.
pub(crate) trait Task {
    type Output;

    fn run<V: Vector, C: Circuit>(self, circuits: &[C; 2]) -> Self::Output;
}

struct WithCircuits<'a, T, C>(T, &'a [C; 2]);

impl<T: Task, C: Circuit> Job for WithCircuits<'_, T, C> {
    type Output = T::Output;

    #[inline(always)]
    fn run<V: Vector>(self) -> T::Output {
        self.0.run::<V, C>(self.1)
    }
}
