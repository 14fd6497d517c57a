//! Every circuit, on every instruction set, against the rule's own table.

use gol_core::{CellState, Control, Coordinate, Rule, RuleTable, Soup};
use gol_kernel::{Bands, Field, InstructionSet, Kernel, Leaf, SmallTile, Span, Visit};

/// Every one, or only that which `GOL_KERNEL` names.
fn sets() -> impl Iterator<Item = InstructionSet> {
    InstructionSet::available()
        .filter(|&set| set == InstructionSet::best() || std::env::var_os("GOL_KERNEL").is_none())
}

fn kernels() -> impl Iterator<Item = (Kernel, RuleTable)> {
    let named = [
        "B3/S23",
        "B3678/S34678",
        "B148/S0258",
        "B1357/S02468",
        "B2468/S1357",
        "B12345678/S012345678",
        "B2-a3i/S12k4",
        "B2ek3-ajny4ajqr5a/S02ack3ackny4aq5y",
        "B2ci3ai4c8/S02ae3eijkq4iz5ar6i7e",
        "B2/S34H",
    ];
    let lopsided = RuleTable::from_fn(|cells| {
        CellState::from(cells != 0 && (u32::from(cells).pow(3) >> 5) % 3 == 0)
    });
    let shift = RuleTable::from_fn(|cells| CellState::from(cells & 256 != 0));
    let random = (2..8).map(|odds| {
        RuleTable::from_fn(|cells| {
            (cells != 0 && Soup::seed_in_series(odds, cells.into()).is_multiple_of(odds)).into()
        })
    });
    let tables = [lopsided, shift].into_iter().chain(random).map(Rule::from);
    named
        .into_iter()
        .map(|name| name.parse::<Rule>().unwrap())
        .chain(tables)
        .flat_map(|rule| {
            sets().map(move |set| (Kernel::new(&rule, set).unwrap(), rule.as_table().unwrap()))
        })
}

#[test]
fn all_512_neighbourhoods_come_out_as_the_table_says() {
    for (kernel, table) in kernels() {
        for cells in 0..512u16 {
            let x = usize::from(cells) % 22;
            let y = usize::from(cells) * 7 % 22;
            let mut tiles = [SmallTile::EMPTY; 2];
            let mut next = [SmallTile::EMPTY];
            let mut bands = Bands::new(kernel.instruction_set(), 3, 3, 1, false).unwrap();
            for at in (0..9).filter(|at| (cells >> (8 - at)) & 1 == 1) {
                tiles[1].toggle(y + at / 3, 1 << (x + at % 3));
                bands.set(1, at as isize / 3, at as isize % 3, true);
            }
            let alone = Visit::new([0, 0, 0, 0, 1, 0, 0, 0, 0], 0);
            kernel.advance_small_tiles(&tiles, &mut [alone], Span::new(1, false), &mut next);
            kernel.advance_bands(&mut bands, Span::new(1, false), &[], &[], &mut []);
            let expected = table.next(cells).is_alive();
            assert_eq!(
                (next[0].rows()[y + 1] >> (x + 1)) & 1 == 1,
                expected,
                "tile, {cells:09b}, {kernel:?}"
            );
            assert_eq!(
                bands.is_alive(1, 1, 1),
                expected,
                "bands, {cells:09b}, {kernel:?}"
            );
        }
    }
}

/// One generation of 72x72 cells, by the table. It spoils their border.
fn tick(rows: &[u128; 72], table: &RuleTable) -> [u128; 72] {
    let neighbourhood = |x: usize, y: usize| {
        (0..9).fold(0, |cells, at| {
            2 * cells + ((rows[y + at / 3 - 1] >> (x + at % 3 - 1)) & 1) as u16
        })
    };
    let row = |y: usize| {
        (1..71).fold(0, |row, x| {
            row | (u128::from(table.next(neighbourhood(x, y)).is_alive()) << x)
        })
    };
    std::array::from_fn(|y| if (1..71).contains(&y) { row(y) } else { 0 })
}

fn soup(seed: u64) -> [u128; 72] {
    let word = |at: usize| u128::from(Soup::seed_in_series(seed, at as u64));
    std::array::from_fn(|y| (word(y) << 64) | word(72 + y))
}

#[test]
fn small_tiles_come_out_as_the_table_says_and_say_who_can_see_what_changed() {
    let tile = |rows: &[u128; 72], at: usize| {
        let mut tile = SmallTile::EMPTY;
        (0..24).for_each(|y| tile.toggle(y, (rows[at / 3 * 24 + y] >> (at % 3 * 24)) as u64));
        tile
    };
    // Each replaces a tile that differs from the right one in a single cell, or in none.
    let differences = [
        (4, 19, 0b000_010_000),
        (3, 3, 0b000_011_011),
        (20, 9, 0b000_110_000),
        (9, 20, 0b010_010_000),
        (24, 0, 0),
    ];
    for ((kernel, table), seed) in kernels().zip(0..) {
        let mut rows = soup(seed);
        let tiles = Vec::from_iter((0..9).map(|at| tile(&soup(seed), at)));
        for generations in 1..=SmallTile::MAX_GENERATIONS {
            rows = tick(&rows, &table);
            let mut later = differences.map(|(x, y, _)| {
                let mut tile = tile(&rows, 4);
                tile.toggle(y, 1 << x);
                tile
            });
            let mut visits =
                [0, 1, 2, 3, 4].map(|later| Visit::new([0, 1, 2, 3, 4, 5, 6, 7, 8], later));
            kernel.advance_small_tiles(
                &tiles,
                &mut visits,
                Span::new(generations, false),
                &mut later,
            );
            assert!(
                later.iter().all(|later| *later == tile(&rows, 4)),
                "{generations}, {kernel:?}"
            );
            assert_eq!(
                visits.map(|visit| visit.seen_by),
                differences.map(|(.., seen_by)| seen_by)
            );
        }
    }
}

#[test]
fn a_field_comes_out_as_the_table_says() {
    for ((kernel, table), seed) in kernels().zip(0..) {
        // Some lie across the end of a band.
        let mut field = Field::new();
        let corner = Coordinate::new(seed as i64 % 24, seed as i64 * 7 % 120);
        let mut rows: [u128; 72] = std::array::from_fn(|y| {
            if (24..48).contains(&y) {
                soup(seed)[y] & (0xFF_FFFF << 24)
            } else {
                0
            }
        });
        (corner.y..)
            .zip(rows)
            .for_each(|(y, cells)| field.toggle(Coordinate::new(corner.x, y), cells as u64));
        for _ in 0..5 {
            assert!(kernel.advance_field(&mut field, 1) == 1 || field.is_asleep());
            rows = (0..Field::STEP).fold(rows, |rows, _| tick(&rows, &table));
            let mut listed = Vec::new();
            let mut found = [0; 72];
            kernel.list_field(&field, &mut listed);
            for row in listed.into_iter().filter(|row| row.alive != 0) {
                found[(row.start.y - corner.y) as usize] |=
                    u128::from(row.alive) << (row.start.x - corner.x + 24) >> 24;
            }
            assert_eq!(found, rows, "{kernel:?}");
            assert_eq!(
                field.population(),
                rows.iter().map(|row| u64::from(row.count_ones())).sum()
            );
        }
    }
}

#[test]
fn any_number_of_leaves_come_out_as_the_table_says() {
    let leaf = |rows: &[u128; 72], x: usize, y: usize| -> Leaf {
        std::array::from_fn(|row| (rows[y + row] >> x) as u32)
    };
    for ((kernel, table), case) in kernels().zip(0..) {
        let generations = [16, 0, 5][case % 3];
        let rows = soup(case as u64);
        let later = (0..generations).fold(rows, |rows, _| tick(&rows, &table));
        let starts = Vec::from_iter((0..1 + case % 19).map(|at| (at % 7, at / 7)));
        let squares =
            Vec::from_iter(starts.iter().map(|&(x, y)| {
                [0, 1, 2, 3].map(|at| leaf(&rows, x + at % 2 * 32, y + at / 2 * 32))
            }));
        let mut centres = vec![[1; 32]; squares.len()];
        kernel.advance_all_leaves(&squares, Span::new(generations, false), &mut centres);
        assert!(
            centres
                .into_iter()
                .eq(starts.iter().map(|&(x, y)| leaf(&later, x + 16, y + 16))),
            "{kernel:?}"
        );
    }
}

#[test]
fn a_glider_crosses_from_one_leaf_to_the_next() {
    for (kernel, _) in kernels().take(sets().count()) {
        let mut north_west = [0; 32];
        let mut centre = [0; 32];
        let mut expected = [0; 32];
        north_west[29..].copy_from_slice(&[0b010 << 29, 0b100 << 29, 0b111 << 29]);
        expected[17..20].copy_from_slice(&[0b010 << 17, 0b100 << 17, 0b111 << 17]);
        kernel.advance_leaves(
            [&north_west, &[0; 32], &[0; 32], &[0; 32]],
            Span::new(16, false),
            &mut centre,
        );
        assert_eq!(centre, expected);
    }
}

#[test]
fn plain_rows_go_into_bands_and_come_back() {
    for set in InstructionSet::available() {
        for width in [1, 63, 64, 65, 1000, 4096, 4097, 9000] {
            let soup = Soup::new(width as u32, set.lanes() as u32)
                .to_pattern(&Control::new())
                .unwrap();
            let mut bands = Bands::new(set, width, 1, 1, true).unwrap();
            let mut plain = vec![0; width.div_ceil(64) * set.lanes()];
            let cells = Vec::from_iter(
                soup.cells::<Coordinate>()
                    .unwrap()
                    .map(|c| (c.x as usize, c.y as usize)),
            );
            cells
                .iter()
                .for_each(|&(x, band)| plain[x / 64 * set.lanes() + band] |= 1 << (x % 64));
            cells
                .iter()
                .for_each(|&(x, band)| bands.draw(band, 0, x as isize - 40, &[1 << 40]));
            bands.arrange();
            assert!(
                cells.iter().all(|&(x, band)| bands.is_alive(band, 0, x)),
                "{set}, {width}"
            );
            assert_eq!(bands.populations().iter().sum::<u64>(), cells.len() as u64);
            let mut back = vec![1; plain.len()];
            bands.read_plain(0, &mut back);
            assert_eq!(back, plain, "{set}, {width}");
        }
    }
}

#[test]
fn instruction_sets_are_found_by_name() {
    assert!(InstructionSet::available().all(|set| set.to_string().parse() == Ok(set)));
    assert_eq!(
        "neon".parse::<InstructionSet>().is_ok(),
        cfg!(target_arch = "aarch64")
    );
    assert!(
        "mmx"
            .parse::<InstructionSet>()
            .unwrap_err()
            .to_string()
            .ends_with("portable")
    );
}
