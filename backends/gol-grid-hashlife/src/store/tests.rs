//! Tests that threads can add squares to the shared tables at the same time.

use std::collections::HashMap;
use std::thread;

use gol_core::Soup;

use super::{
    BLOCK_LEVEL_INDEX, EMPTY, Id, Quadrants, TableAccess, Tables, Threading, YieldingLock,
};

/// A square that depends only on `number`, with random ids as its two northern quadrants.
fn random_square(number: u64) -> Quadrants {
    /// Ids from here up have special meanings.
    const ID_LIMIT: Id = 1 << 31;
    const SEED: u64 = 1;

    let random_bits = Soup::seed_in_series(SEED, number) >> 2;
    let low_32_bits = random_bits as Id;
    let high_30_bits = (random_bits >> Id::BITS) as Id;
    let nw = low_32_bits % ID_LIMIT;
    let ne = high_30_bits;
    Quadrants::new(nw, ne, EMPTY, EMPTY)
}

/// Adds the squares to the tables, `batch_size` at a time, and returns their ids.
fn intern_in_batches(
    lock: &YieldingLock<Tables>,
    squares: &[Quadrants],
    batch_size: usize,
) -> Vec<Id> {
    let mut tables = TableAccess::new(lock, Threading::Multiple);
    let mut ids = vec![EMPTY; squares.len()];
    for (batch, batch_ids) in squares.chunks(batch_size).zip(ids.chunks_mut(batch_size)) {
        tables.yield_to_writer();
        tables
            .intern_branches(BLOCK_LEVEL_INDEX, batch, batch_ids)
            .unwrap();
    }
    ids
}

#[test]
fn threads_that_add_the_same_squares_at_once_get_one_id_for_each() {
    // The list has 40,000 different random squares, then half of them again, then the empty square.
    let mut squares: Vec<_> = (0..60_000).map(|i| random_square(i % 40_000)).collect();
    squares.push(Quadrants::EMPTY);
    let squares = &squares;

    let lock = &YieldingLock::<Tables>::default();
    // Each thread has its own batch size, so that the threads do not stay in step.
    let batch_sizes = [1, 70, 500, 501];
    let ids_by_thread = thread::scope(|scope| {
        let threads =
            batch_sizes.map(|size| scope.spawn(move || intern_in_batches(lock, squares, size)));
        threads.map(|thread| thread.join().unwrap())
    });
    let ids = &ids_by_thread[0];
    assert!(ids_by_thread.iter().all(|other_ids| other_ids == ids));

    // A square that comes twice has the same id both times, and each id leads back to its square.
    let tables = lock.read();
    let mut first_ids = HashMap::from([(Quadrants::EMPTY, EMPTY)]);
    for (&square, &id) in squares.iter().zip(ids) {
        let first_id = *first_ids.entry(square).or_insert(id);
        assert_eq!(id, first_id);
        assert_eq!(tables.branch(BLOCK_LEVEL_INDEX, id).quadrants(), square);
    }
    assert_eq!(first_ids.len(), 40_001);
}
