//! The shared tables, against a `HashMap`.

use std::collections::HashMap;

use gol_core::Soup;

use super::{Access, EMPTY, Quadrants, Tables, YieldingLock};

#[test]
fn threads_that_add_the_same_squares_at_once_get_one_id_for_each() {
    let square = |number: u64| {
        Quadrants(bytemuck::cast([
            (Soup::seed_in_series(1, number % 40_000) >> 2) & !(1 << 31),
            0,
        ]))
    };
    let squares = Vec::from_iter((0..60_000).map(square).chain([Quadrants::default()]));
    let lock = YieldingLock::<Tables>::default();
    let add_all = |batch: usize| {
        let mut tables = Access::new(&lock, true);
        let mut ids = vec![EMPTY; squares.len()];
        for (squares, ids) in squares.chunks(batch).zip(ids.chunks_mut(batch)) {
            tables.yield_to_writer();
            tables.intern_branches(0, squares, ids).unwrap();
        }
        ids
    };
    let lists = std::thread::scope(|scope| {
        [1, 70, 500, 501]
            .map(|batch| scope.spawn(move || add_all(batch)))
            .map(|thread| thread.join().unwrap())
    });
    assert!(lists.iter().all(|ids| *ids == lists[0]));
    let tables = lock.read();
    let mut twin = HashMap::from([([EMPTY; 4], EMPTY)]);
    for (square, &id) in squares.iter().zip(&lists[0]) {
        assert_eq!(
            (
                *twin.entry(square.0).or_insert(id),
                tables.branches(0)[id as usize].quadrants()
            ),
            (id, square.0)
        );
    }
    assert_eq!(twin.len(), 40_001);
}
