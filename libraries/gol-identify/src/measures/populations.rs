//! Finds the smallest and the largest sum of several periodic populations, without going through
//! every generation of their common period.
//!
//! Take three oscillators: A of period 2, B of period 6 and C of period 5.
//!
//! 1. Only C's period is a multiple of 5, so each phase of C coincides at some time with every
//!    phase of A and B together. C can therefore be replaced by its smallest and largest
//!    population.
//! 2. Only B's period is a multiple of 3. So B can be replaced by a *table* of period 2, which has
//!    B's extremes over the even generations and its extremes over the odd ones.
//! 3. A and B now both have period 2, and are added up generation by generation.
//!
//! In general, a generation's remainders modulo powers of different primes are independent of each
//! other. So the primes can be eliminated one at a time, from the largest down.

use num_integer::lcm;

/// The longest common period over which tables are added up. This limits time and memory.
const MAX_COMMON_PERIOD: usize = 1 << 23;

/// The smallest and the largest value of a population.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Extremes {
    pub(super) min: u64,
    pub(super) max: u64,
}

/// The extremes for each generation of one period. The table's length is the period.
type PeriodTable = Vec<Extremes>;

/// The extremes of the sum of some populations, each of which is given for one period.
///
/// Returns `None` if eliminating some prime needs a common period above [`MAX_COMMON_PERIOD`].
pub(super) fn extremes_of_sum<'a>(
    populations: impl Iterator<Item = &'a [u64]>,
) -> Option<Extremes> {
    let mut tables: Vec<PeriodTable> = populations.map(table_of).collect();
    while let Some(prime) = largest_prime_in_periods(&tables) {
        let tables_with_prime: Vec<_> = tables
            .extract_if(.., |table| table.len().is_multiple_of(prime))
            .collect();
        tables.push(eliminate_prime(&tables_with_prime, prime)?);
    }
    // Every table that is left has period 1, so any generation will do.
    let generation = 0;
    Some(sum_at(&tables, generation))
}

fn table_of(populations: &[u64]) -> PeriodTable {
    populations
        .iter()
        .map(|&population| Extremes {
            min: population,
            max: population,
        })
        .collect()
}

/// Adds up `tables`, and reduces the sum to a table whose period is not a multiple of `prime`.
fn eliminate_prime(tables: &[PeriodTable], prime: usize) -> Option<PeriodTable> {
    let mut common_period = 1;
    for table in tables {
        common_period = lcm(common_period, table.len());
        if common_period > MAX_COMMON_PERIOD {
            return None;
        }
    }
    let mut reduced_period = common_period;
    while reduced_period.is_multiple_of(prime) {
        reduced_period /= prime;
    }

    let nothing_seen = Extremes {
        min: u64::MAX,
        max: 0,
    };
    let mut reduced = vec![nothing_seen; reduced_period];
    for generation in 0..common_period {
        let sum = sum_at(tables, generation);
        let extremes = &mut reduced[generation % reduced_period];
        extremes.min = extremes.min.min(sum.min);
        extremes.max = extremes.max.max(sum.max);
    }
    Some(reduced)
}

/// Adds up the entries that the tables have for `generation`.
fn sum_at(tables: &[PeriodTable], generation: usize) -> Extremes {
    let mut sum = Extremes { min: 0, max: 0 };
    for table in tables {
        let entry = table[generation % table.len()];
        sum.min += entry.min;
        sum.max += entry.max;
    }
    sum
}

/// The largest prime that divides the period of any table, or `None` if all periods are 1.
fn largest_prime_in_periods(tables: &[PeriodTable]) -> Option<usize> {
    tables
        .iter()
        .filter_map(|table| largest_prime_factor(table.len()))
        .max()
}

fn largest_prime_factor(mut number: usize) -> Option<usize> {
    let mut factor = 2;
    while factor * factor <= number {
        if number.is_multiple_of(factor) {
            number /= factor;
        } else {
            factor += 1;
        }
    }
    (number > 1).then_some(number)
}

#[cfg(test)]
mod tests {
    use gol::Soup;

    use super::*;

    /// One period of a random population. The period is from 1 to 15, and each value is below 40.
    fn random_populations(seed: u64, part: u64) -> Vec<u64> {
        let random_number = |index| Soup::seed_in_series(seed, index);
        let period = 1 + random_number(part) % 15;
        (0..period)
            .map(|generation| random_number(100 * part + generation) % 40)
            .collect()
    }

    #[test]
    fn the_extremes_are_those_of_the_whole_common_period() {
        for seed in 0..50 {
            let parts = [1, 2, 3, 4].map(|part| random_populations(seed, part));
            let common_period = parts.iter().map(Vec::len).fold(1, lcm);
            let mut sums: Vec<u64> = Vec::new();
            for generation in 0..common_period {
                let populations = parts.iter().map(|part| part[generation % part.len()]);
                sums.push(populations.sum());
            }
            let expected = Extremes {
                min: *sums.iter().min().unwrap(),
                max: *sums.iter().max().unwrap(),
            };

            let found = extremes_of_sum(parts.iter().map(Vec::as_slice));
            assert_eq!(found, Some(expected));
        }
    }
}
