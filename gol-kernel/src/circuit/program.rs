//! The circuit for any other rule: a network of multiplexers, interpreted.

use gol_core::RuleTable;

use super::counting::{bits_of_total, full_adder};
use super::synthesis::{FIRST_BIT, FIRST_CELL, FIRST_STEP, Network, multiplexer_network};
use super::{Circuit, Strip};
use crate::vector::Vector;
use Choice::{Alive, At, Dead, Latest};

/// Each step works on this many vectors, so that fetching the step costs little.
const BATCH: usize = 8;
/// The registers hold dead and alive, then the strip's three lines, the bits of the total, and the steps' results.
/// The nine cells are overlapping parts of the lines.
const LINE: usize = BATCH + 2;
const LINES: usize = 2 * BATCH;
const BITS: usize = LINES + 3 * LINE;
const RESULTS: usize = BITS + 4 * BATCH;

#[derive(Clone, Debug)]
pub(crate) struct Program {
    /// For a strip of columns, and for one of rows.
    listings: [Listing; 2],
}

/// A network, with each signal replaced by the place of its first register.
#[derive(Clone, Debug)]
struct Listing {
    steps: Vec<Step>,
    registers: usize,
}

/// Stores are what limits the speed, so the result of a step stays in the processor for the next.
#[derive(Clone, Copy, Debug)]
struct Step {
    condition: u16,
    choices: [Choice; 2],
    /// Where the result goes, if a step after the next needs it.
    kept: Option<u16>,
}

#[derive(Clone, Copy, Debug)]
enum Choice {
    Dead,
    Alive,
    /// The result of the step before.
    Latest,
    At(u16),
}

impl Program {
    pub(crate) fn new(table: &RuleTable) -> Self {
        let network = multiplexer_network(table);
        Self { listings: [false, true].map(|lines_are_rows| Listing::new(&network, lines_are_rows)) }
    }

    pub(crate) fn steps(&self) -> usize {
        self.listings[0].steps.len()
    }
}

impl Listing {
    /// Registers are used again once their signal is no longer needed, so that they stay in the nearest cache.
    fn new(Network { steps, result }: &Network, lines_are_rows: bool) -> Self {
        let cell = |at: usize| LINES + if lines_are_rows { at / 3 * LINE + at % 3 } else { at % 3 * LINE + at / 3 };
        let bits = (0..FIRST_STEP - FIRST_BIT).map(|bit| BITS + bit * BATCH);
        let mut places = Vec::from_iter(
            [0, BATCH]
                .into_iter()
                .chain((0..FIRST_BIT - FIRST_CELL).map(cell))
                .chain(bits)
                .map(|place| Some(place as u16)),
        );
        let (mut listed, mut free, mut registers) = (Vec::new(), Vec::new(), RESULTS);
        // A result that is an input takes one step to fetch.
        let fetch = [[*result, 1, 0]];
        let steps = if steps.is_empty() { &fetch[..] } else { steps };
        for (at, &[condition, holds, fails]) in steps.iter().enumerate() {
            let is_used_from = |from: usize, signal| steps.iter().skip(from).any(|step| step.contains(&signal));
            let (own, latest) = (FIRST_STEP + at, (at > 0).then(|| FIRST_STEP + at - 1));
            let spent =
                [holds, fails].into_iter().filter(|&signal| signal >= FIRST_STEP && !is_used_from(at + 1, signal));
            free.extend(spent.filter_map(|signal| places[signal]));
            let kept = is_used_from(at + 2, own).then(|| free.pop().unwrap_or(registers as u16));
            registers = registers.max(kept.map_or(0, usize::from) + BATCH);
            let choices = [holds, fails].map(|signal| match signal {
                0 => Dead,
                1 => Alive,
                _ => places[signal].filter(|_| Some(signal) != latest).map_or(Latest, At),
            });
            listed.push(Step { condition: places[condition].expect("conditions are inputs"), choices, kept });
            places.push(kept);
        }
        Self { steps: listed, registers }
    }
}

#[inline(always)]
fn select<V: Vector>(conditions: &[V], ones: &[V], others: &[V]) -> [V; BATCH] {
    let mut results = [V::splat(0); BATCH];
    for at in 0..BATCH {
        results[at] = V::select(conditions[at], ones[at], others[at]);
    }
    results
}

impl Circuit for Program {
    #[inline(always)]
    fn registers<V: Vector>([even, odd]: &[Self; 2]) -> Vec<V> {
        let mut registers = vec![V::splat(0); even.listings[0].registers.max(odd.listings[0].registers)];
        registers[BATCH..LINES].fill(V::splat(u64::MAX));
        registers
    }

    #[inline(always)]
    fn sweep<V: Vector, S: Strip<V>>(&self, strip: &mut S, registers: &mut [V]) {
        let listing = &self.listings[usize::from(S::LINES_ARE_ROWS)];
        let (mut behind, mut here) = (strip.across(0), strip.across(1));
        for start in (0..strip.len()).step_by(BATCH) {
            let (count, inputs) = (BATCH.min(strip.len() - start), &mut registers[..RESULTS]);
            for line in 0..3 {
                (inputs[LINES + line * LINE], inputs[LINES + line * LINE + 1]) = (behind[line], here[line]);
            }
            for at in 0..count {
                let ahead = strip.across(start + at + 2);
                for line in 0..3 {
                    inputs[LINES + line * LINE + at + 2] = ahead[line];
                }
                let (first, second, third) = (full_adder(behind), full_adder(here), full_adder(ahead));
                let total = bits_of_total([first.0, second.0, third.0], [first.1, second.1, third.1]);
                for bit in 0..4 {
                    inputs[BITS + bit * BATCH + at] = total[bit];
                }
                (behind, here) = (here, ahead);
            }
            let mut latest = [V::splat(0); BATCH];
            for step in &listing.steps {
                let batch = |place: u16| &registers[usize::from(place)..usize::from(place) + BATCH];
                let (mask, dead, alive) = (batch(step.condition), &[V::splat(0); BATCH], &[V::splat(u64::MAX); BATCH]);
                // Each arm is compiled for its own constants, and so is one gate or three.
                latest = match step.choices {
                    [At(one), At(other)] => select(mask, batch(one), batch(other)),
                    [At(one), Latest] => select(mask, batch(one), &latest),
                    [At(one), Dead] => select(mask, batch(one), dead),
                    [At(one), Alive] => select(mask, batch(one), alive),
                    [Latest, At(other)] => select(mask, &latest, batch(other)),
                    [Latest, Dead] => select(mask, &latest, dead),
                    [Latest, Alive] => select(mask, &latest, alive),
                    [Dead, At(other)] => select(mask, dead, batch(other)),
                    [Dead, Latest] => select(mask, dead, &latest),
                    [Dead, Alive] => select(mask, dead, alive),
                    [Alive, At(other)] => select(mask, alive, batch(other)),
                    [Alive, Latest] => select(mask, alive, &latest),
                    [Alive, Dead] => select(mask, alive, dead),
                    [Dead, Dead] | [Alive, Alive] | [Latest, Latest] => latest,
                };
                if let Some(place) = step.kept.map(usize::from) {
                    registers[place..place + BATCH].copy_from_slice(&latest);
                }
            }
            for (at, cells) in latest.into_iter().enumerate() {
                if at < count {
                    strip.put(start + at, cells);
                }
            }
        }
    }
}
