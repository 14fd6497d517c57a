//! A two-state rule, compiled to circuits of logic gates and paired with an instruction set.
//!
//! A rule *has B0* if a dead cell with no alive neighbours is born. All of empty space (the
//! *background*) then comes alive, and may go on to flash in every generation. A kernel therefore
//! works on the cells that differ from the background, so that empty space stays empty. Those
//! differences may follow one rule in even generations and another in odd generations, so circuits
//! always come in pairs: `[even, odd]`.
//!
//! The methods that advance cells are in the modules that define each layout of cells.

use std::cell::RefCell;

use gol_core::{Error, LifeLike, Rule, RuleTable};

use crate::InstructionSet;
use crate::circuit::{Circuit, Conway, Polynomial, Program};
use crate::vector::{Vector, VectorJob};

/// A two-state rule on the 3x3 neighbourhood, ready to run on one instruction set.
///
/// If the rule has B0 (birth with no alive neighbours), the kernel works on the cells that differ
/// from the background, so empty space stays empty.
#[derive(Clone, Debug)]
pub struct Kernel {
    instruction_set: InstructionSet,
    circuits: Circuits,
    alternates: bool,
}

/// The circuits for even and for odd generations. The variants are listed fastest first.
#[derive(Clone, Debug)]
enum Circuits {
    /// B3/S23, in both even and odd generations.
    Conway,
    /// Rules that depend only on a cell's state and its number of alive neighbours.
    LifeLike([Polynomial; 2]),
    /// Rules that also depend on where the alive neighbours are.
    General(Box<[Program; 2]>),
}

impl Kernel {
    /// The kernel for any two-state rule on the 3x3 neighbourhood.
    ///
    /// # Errors
    /// [`Error::UnsupportedRule`] for any other rule.
    pub fn new(rule: &Rule, instruction_set: InstructionSet) -> Result<Self, Error> {
        if let Some(life_like) = rule.as_life_like() {
            return Ok(Self::life_like(life_like, instruction_set));
        }
        let Some(table) = rule.as_table() else {
            return Err(Error::UnsupportedRule(rule.clone()));
        };
        let [even, odd] = table.without_b0();
        let programs = compile_with_cache([even, odd]);
        Ok(Self {
            instruction_set,
            circuits: Circuits::General(Box::new(programs)),
            alternates: even != odd,
        })
    }

    /// The kernel for a Life-like rule. It is cheap enough to make for a single tick.
    pub fn life_like(rule: LifeLike, instruction_set: InstructionSet) -> Self {
        let [even, odd] = rule.without_b0();
        let is_conway = even == LifeLike::conway() && odd == LifeLike::conway();
        let circuits = if is_conway {
            Circuits::Conway
        } else {
            Circuits::LifeLike([Polynomial::new(even), Polynomial::new(odd)])
        };
        Self {
            instruction_set,
            circuits,
            alternates: even != odd,
        }
    }

    /// Whether even and odd generations follow different rules, as they can if the rule has B0.
    pub fn has_alternating_rules(&self) -> bool {
        self.alternates
    }

    /// A rough estimate of the time that a generation takes, where Conway's rule takes 1.
    pub fn relative_cost(&self) -> usize {
        /// The estimated cost of computing a [`Program`]'s inputs, before any of its steps has run.
        const PROGRAM_BASE_COST: usize = 3;
        /// About this many steps of a program take as long as Conway's whole circuit.
        const STEPS_PER_UNIT_COST: usize = 5;

        match &self.circuits {
            Circuits::Conway => 1,
            Circuits::LifeLike(_) => 2,
            Circuits::General(programs) => {
                PROGRAM_BASE_COST + programs[0].step_count() / STEPS_PER_UNIT_COST
            }
        }
    }

    /// The instruction set that the kernel runs on.
    pub fn instruction_set(&self) -> InstructionSet {
        self.instruction_set
    }

    /// Runs the version of `job` that was compiled for this kernel's circuits and instruction set.
    #[inline]
    pub(crate) fn run<J: CircuitJob>(&self, job: J) -> J::Output {
        let instruction_set = self.instruction_set;
        match &self.circuits {
            Circuits::Conway => {
                let circuits = &[Conway, Conway];
                instruction_set.run(JobWithCircuits { job, circuits })
            }
            Circuits::LifeLike(circuits) => instruction_set.run(JobWithCircuits { job, circuits }),
            Circuits::General(circuits) => instruction_set.run(JobWithCircuits { job, circuits }),
        }
    }
}

/// Conway's rule, on the best instruction set.
impl Default for Kernel {
    fn default() -> Self {
        Self::life_like(LifeLike::conway(), InstructionSet::best())
    }
}

/// Work that is generic over both the vector type and the circuit type. [`Kernel::run`] chooses
/// the two types.
pub(crate) trait CircuitJob {
    type Output;

    /// Does the work. `circuits` is `[even, odd]`. Implementations must be `#[inline(always)]`, for
    /// the reason given in [`crate::vector`].
    fn run<V: Vector, C: Circuit>(self, circuits: &[C; 2]) -> Self::Output;
}

/// A [`CircuitJob`] whose circuits have been chosen, so that only the vector type is left open.
struct JobWithCircuits<'a, J, C> {
    job: J,
    circuits: &'a [C; 2],
}

impl<J: CircuitJob, C: Circuit> VectorJob for JobWithCircuits<'_, J, C> {
    type Output = J::Output;

    #[inline(always)]
    fn run<V: Vector>(self) -> J::Output {
        self.job.run::<V, C>(self.circuits)
    }
}

/// A rule's tables for even and odd generations, and the programs that were compiled from them.
struct CompiledRule {
    tables: [RuleTable; 2],
    programs: [Program; 2],
}

/// Compiles the tables, unless they are the ones that this thread compiled last.
///
/// Compiling takes as long as running a small pattern for thousands of generations. Without the
/// cache, a search through many small patterns would pay that cost for each of them.
fn compile_with_cache(tables: [RuleTable; 2]) -> [Program; 2] {
    thread_local! {
        static CACHE: RefCell<Option<CompiledRule>> = const { RefCell::new(None) };
    }
    CACHE.with_borrow_mut(|cache| {
        if let Some(cached) = cache
            && cached.tables == tables
        {
            return cached.programs.clone();
        }
        let programs = compile(tables);
        *cache = Some(CompiledRule {
            tables,
            programs: programs.clone(),
        });
        programs
    })
}

fn compile([even_table, odd_table]: [RuleTable; 2]) -> [Program; 2] {
    let even_program = Program::new(&even_table);
    let odd_program = if odd_table == even_table {
        even_program.clone()
    } else {
        Program::new(&odd_table)
    };
    [even_program, odd_program]
}
