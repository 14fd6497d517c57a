//! The least and the greatest sum of some periodic populations, without going through their common
//! period.
//!
//! A generation's remainders modulo powers of different primes can be chosen independently. So the
//! populations whose period has the largest prime are added up, and that prime's remainder is
//! chosen for the best. What is left has a period without it, and so on down.

use num_integer::lcm;

/// No sum is tabulated for more generations.
const MAX_GENERATIONS: usize = 1 << 23;

/// Each list is one period of a population. `None` if their periods are too entangled.
pub(super) fn extremes<'a>(populations: impl Iterator<Item = &'a [u64]>) -> Option<[u64; 2]> {
    // For each generation, the least sum and the greatest.
    let mut tables = Vec::from_iter(
        populations.map(|counts| Vec::from_iter(counts.iter().map(|&count| [count; 2]))),
    );
    while let Some(prime) = tables
        .iter()
        .filter_map(|table| largest_prime_factor(table.len()))
        .max()
    {
        let with_prime =
            Vec::from_iter(tables.extract_if(.., |table| table.len().is_multiple_of(prime)));
        let mut lengths = with_prime.iter().map(Vec::len);
        let period = lengths.try_fold(1, |period, length| {
            Some(lcm(period, length)).filter(|&all| all <= MAX_GENERATIONS)
        })?;
        let rest = std::iter::successors(Some(period), |rest| {
            rest.is_multiple_of(prime).then(|| rest / prime)
        })
        .last()?;
        let mut best = vec![[u64::MAX, 0]; rest];
        for generation in 0..period {
            let [least, most] = sum(with_prime
                .iter()
                .map(|table| table[generation % table.len()]));
            let best = &mut best[generation % rest];
            *best = [least.min(best[0]), most.max(best[1])];
        }
        tables.push(best);
    }
    Some(sum(tables.iter().map(|table| table[0])))
}

fn sum(pairs: impl Iterator<Item = [u64; 2]>) -> [u64; 2] {
    pairs.fold([0; 2], |sum, pair| [sum[0] + pair[0], sum[1] + pair[1]])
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
    #[test]
    fn the_extremes_are_those_of_the_whole_common_period() {
        for seed in 0..50 {
            let random = |at: u64| gol::Soup::seed_in_series(seed, at);
            let list = |part: u64| {
                Vec::from_iter((0..=random(part) % 15).map(|at| random(100 * part + at) % 40))
            };
            let lists = [1, 2, 3, 4].map(list);
            let period = lists.iter().map(Vec::len).fold(1, num_integer::lcm);
            let sums =
                (0..period).map(|at| lists.iter().map(|list| list[at % list.len()]).sum::<u64>());
            let expected = [sums.clone().min().unwrap(), sums.max().unwrap()];
            assert_eq!(
                super::extremes(lists.iter().map(Vec::as_slice)),
                Some(expected)
            );
        }
    }
}
