//! `StatePattern` against a plain map of cells, and what a `Universe` does with states.

use std::collections::BTreeMap;

use gol_core::{
    BigInt, BigUint, Control, Coordinate, Error, Pattern, Soup, StatePattern, Universe, Viewport,
};

/// Low states near the origin and high ones far out, so that the layers have roots of different
/// sizes.
fn scattered(seed: u64) -> BTreeMap<Coordinate, u8> {
    let random =
        |index: u64, part: u64, below: u64| Soup::seed_in_series(seed, 3 * index + part) % below;
    let cell = |index| {
        let (reach, states) = if index % 2 == seed % 2 {
            (90, 255)
        } else {
            (3000, 1 + seed * 3)
        };
        let [x, y] = [0, 1].map(|part| random(index, part, reach) as i64 - 40);
        (Coordinate::new(x, y), 1 + random(index, 2, states) as u8)
    };
    (0..400).map(cell).collect()
}

#[test]
fn it_answers_as_a_map_of_its_cells_does() -> Result<(), Error> {
    for seed in 0..6 {
        let cells = scattered(seed);
        let control = &Control::new();
        let pattern = StatePattern::from_cells(cells.clone(), control)?;
        let mut populations = BTreeMap::<u8, BigUint>::new();
        cells
            .values()
            .for_each(|&state| *populations.entry(state).or_default() += 1u32);
        assert_eq!(
            (pattern.populations(), Some(pattern.highest_state())),
            (populations, cells.values().max().copied())
        );
        assert!(
            cells
                .iter()
                .take(50)
                .all(|(cell, &state)| pattern.at(cell) == state)
        );
        let tree = pattern.tree();
        assert_eq!(
            StatePattern::from_quadtree(&tree, |square| tree.states(square), control)?,
            pattern
        );

        for scale in [0, 2, 6, 9] {
            let viewport =
                Viewport::new(&Coordinate::new((-30).into(), (-21).into()), scale, 80, 70);
            let [left, top] = [viewport.corner().x, viewport.corner().y];
            let mut expected = [[0; 80]; 70];
            for (cell, &state) in &cells {
                let [x, y] = [cell.x - &left, cell.y - &top]
                    .map(|at| usize::try_from(at >> scale).unwrap_or(99));
                if let Some(pixel) = expected.get_mut(y).and_then(|row| row.get_mut(x)) {
                    *pixel = if *pixel == 0 {
                        state
                    } else {
                        state.min(*pixel)
                    };
                }
            }
            assert!(
                pattern.raster(&viewport).rows().eq(&expected),
                "scale {scale}"
            );
        }
    }
    Ok(())
}

#[test]
fn rows_of_any_length_give_the_cells_in_them() -> Result<(), Error> {
    let state = |x: u64, y: u64| (Soup::seed_in_series(y, x) % 700).try_into().unwrap_or(0u8);
    let rows = [0, 1, 63, 64, 65, 0, 128, 200]
        .map(|length| Vec::from_iter((0..length).map(|x| state(x, length))));
    let cells = rows
        .iter()
        .zip(0..)
        .flat_map(|(row, y)| (0..).map(move |x| Coordinate::new(x, y)).zip(row.clone()));
    assert_eq!(
        StatePattern::from_rows(&rows, &Control::new())?,
        StatePattern::from_cells(cells, &Control::new())?
    );
    Ok(())
}

#[test]
fn more_cells_than_memory_could_list_are_counted_and_drawn() -> Result<(), Error> {
    let control = &Control::new();
    let mut field = StatePattern::from_cells(
        [(Coordinate::new(0, 0), 7), (Coordinate::new(1, 0), 3)],
        control,
    )?;
    for doubling in 0..100 {
        let apart: BigInt = BigInt::from(64) << doubling;
        field = field.map_layers(
            |layer| layer.union(&layer.shifted(apart.clone(), 0, control)?, control),
            control,
        )?;
    }
    assert_eq!(
        field.populations(),
        BTreeMap::from([3, 7].map(|state| (state, BigUint::from(1u32) << 100)))
    );
    assert_eq!(
        field
            .raster(&Viewport::new(&Coordinate::default(), 90, 2, 2))
            .at(1, 0),
        3
    );
    Ok(())
}

#[test]
fn layers_are_made_whole_and_no_state_is_above_255() -> Result<(), Error> {
    let (dot, control): (Pattern, _) = ("O".parse()?, &Control::new());
    let stray = StatePattern::from_layers(
        [Pattern::default(), Pattern::default(), dot.clone()],
        control,
    )?;
    assert_eq!(
        stray,
        StatePattern::from_cells([(Coordinate::new(0, 0), 3)], control)?
    );
    assert!(StatePattern::from_layers(vec![dot; 9], control).is_err_and(|error| error.is_limit()));
    Ok(())
}

#[test]
fn a_universe_never_has_a_state_that_its_rule_lacks() -> Result<(), Box<dyn std::error::Error>> {
    let cells = StatePattern::from_cells(
        [(Coordinate::new(0, 0), 2), (Coordinate::new(1, 0), 3)],
        &Control::new(),
    )?;
    let wires = Universe::default()
        .with_rule("WireWorld".parse()?)?
        .with_states(cells.clone())?;
    assert_eq!(
        *wires.clone().with_rule("Star Wars".parse()?)?.states(),
        cells
    );
    let error = wires.clone().with_rule("/2/3".parse()?).unwrap_err();
    assert_eq!(
        error.to_string(),
        "a cell is in state 3, and the rule /2/3 has only 3 states"
    );
    assert!(matches!(
        wires.to_grid::<gol_grid_set::SetGrid>(),
        Err(Error::StateNotInRule { state: 3, .. })
    ));
    Ok(())
}
