//! The circuit for any other rule: its binary decision diagram, interpreted.

use gol_core::RuleTable;
use hashbrown::HashMap;

use super::{Circuit, Strip};
use crate::vector::Vector;

/// Each step works on this many vectors, so that fetching the step costs little.
const BATCH: usize = 8;
/// Registers 0 and 1 are dead and alive. Then come the nine cells, in reading order, and then the steps.
const FIRST_CELL: usize = 2;
const FIRST_STEP: usize = FIRST_CELL + 9;

/// A list of selections. Equal parts of the rule's table are computed once, which leaves at most 141 steps.
#[derive(Clone, Debug)]
pub(crate) struct Diagram {
    /// The registers of a cell, of what to take where it is alive, and of what to take where it is dead.
    steps: Vec<[u8; 3]>,
    result: u8,
}

impl Diagram {
    pub(crate) fn new(table: &RuleTable) -> Self {
        let mut steps = Vec::new();
        let mut known = HashMap::new();
        let mut cases: Vec<u8> = (0..512).map(|neighbourhood| table.next(neighbourhood) as u8).collect();
        for cell in (FIRST_CELL as u8..FIRST_STEP as u8).rev() {
            let merge = |&[dead, alive]: &[u8; 2]| match (dead, alive) {
                _ if dead == alive => dead,
                (0, 1) => cell,
                _ => *known.entry([cell, alive, dead]).or_insert_with_key(|&step| {
                    steps.push(step);
                    (FIRST_STEP + steps.len() - 1) as u8
                }),
            };
            cases = cases.as_chunks().0.iter().map(merge).collect();
        }
        Self { steps, result: cases[0] }
    }
}

impl Circuit for Diagram {
    #[inline(always)]
    fn sweep<V: Vector, S: Strip<V>>(&self, strip: &mut S, registers: &mut Vec<V>) {
        registers.resize(registers.len().max((FIRST_STEP + self.steps.len()) * BATCH), V::splat(0));
        let registers = registers.as_chunks_mut::<BATCH>().0;
        registers[1] = [V::splat(u64::MAX); BATCH];
        let mut places = [strip.across(0), strip.across(1), [V::splat(0); 3]];
        for start in (0..strip.len()).step_by(BATCH) {
            let outputs = start..strip.len().min(start + BATCH);
            for output in outputs.clone() {
                places[2] = strip.across(output + 2);
                for cell in 0..9 {
                    let (place, line) = if S::LINES_ARE_ROWS { (cell % 3, cell / 3) } else { (cell / 3, cell % 3) };
                    registers[FIRST_CELL + cell][output % BATCH] = places[place][line];
                }
                (places[0], places[1]) = (places[1], places[2]);
            }
            for (step, target) in self.steps.iter().zip(FIRST_STEP..) {
                let (known, rest) = registers.split_at_mut(target);
                let (cell, alive, dead) =
                    (&known[step[0] as usize], &known[step[1] as usize], &known[step[2] as usize]);
                for (at, result) in rest[0].iter_mut().enumerate() {
                    *result = V::select(cell[at], alive[at], dead[at]);
                }
            }
            for output in outputs {
                strip.put(output, registers[usize::from(self.result)][output % BATCH]);
            }
        }
    }
}
