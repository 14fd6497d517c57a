//! The tiles of one kind: where they lie, which are awake, and one step of them all.
//!
//! A tile sleeps when nothing that it sees changed in the last step. The same step would then leave
//! it as it is, so whatever has a period that divides the step costs nothing. A step of another
//! length wakes them all.

use gol_core::{
    Canvas, Control, Coordinate, Edges, Error, Rectangle, StatePattern, Topology, Universe,
};
use gol_kernel::Span;
use hashbrown::{HashMap, hash_map::Entry};
use rayon::prelude::*;

use crate::kinds::Kind;
use crate::view::{Piece, View, around_all, reversed};

/// A tile's entries in the table and in the lists of a step.
const BYTES_BESIDE_A_TILE: u64 = 512;
/// A step can be stopped after about so many nanoseconds of visits.
const LONGEST_BATCH: u64 = 100_000_000;
const EVERYWHERE: Rectangle = Rectangle::with_corners(
    Coordinate::new(i64::MIN, i64::MIN),
    Coordinate::new(i64::MAX, i64::MAX),
);

/// [`Tiles`] of any kind.
pub(crate) trait Board: Send {
    /// The longest step of at most so many generations.
    fn span(&self, generations: usize, from_odd: bool) -> Span;
    /// Whether any number of such steps would change nothing.
    fn is_settled(&self, span: Span) -> bool;
    /// Must come before [`step`](Self::step).
    fn wake_for(&mut self, span: Span, control: &Control) -> Result<(), Error>;
    /// On failure the cells are as they were. A step that was cancelled goes on from the visits
    /// that it made.
    fn step(&mut self, span: Span, threads: usize, control: &Control) -> Result<(), Error>;
    fn awake_tiles(&self) -> usize;
    /// Roughly, in nanoseconds.
    fn next_cost(&self) -> u64;
    /// Calls `visit` with rows of a layer and the place of their first cell, until it has seen
    /// every cell.
    fn for_each_piece(&self, layer: usize, visit: &mut dyn FnMut(Coordinate, &[u64]));
    fn states(&self, control: &Control) -> Result<StatePattern, Error>;
    fn bounds(&self) -> Option<Rectangle>;
    fn bytes(&self) -> u64;
}

pub(crate) struct Tiles<K: Kind> {
    kind: K,
    topology: Topology,
    layers: usize,
    fills_empty_space: bool,
    /// By the place of each one's top left cell.
    tiles: HashMap<Coordinate, K::Tile>,
    /// The places of the tiles to visit, each with its cells that can see a change.
    awake: Vec<(Coordinate, Rectangle)>,
    /// The step that `awake` is right for.
    span: Option<Span>,
    /// What the step has found so far, for the first of the tiles that are awake.
    visits: Vec<Option<(K::Change, Rectangle)>>,
}

impl<K: Kind> Tiles<K> {
    pub(crate) fn load(kind: K, universe: &Universe, control: &Control) -> Result<Self, Error> {
        let rule = universe.rule();
        let topology = universe.topology();
        let (tiles, awake, span, visits) = Default::default();
        let layers = kind.layers(rule);
        let fills_empty_space = rule.fills_empty_space();
        let mut board = Self {
            kind,
            topology,
            layers,
            fills_empty_space,
            tiles,
            awake,
            span,
            visits,
        };
        if !universe.pattern().is_empty() {
            control
                .check_memory(universe.pattern().block_count() * size_of::<gol_core::Block>())?;
        }
        universe.pattern().require_range::<Coordinate>()?;
        for (layer, pattern) in universe.states().layers().enumerate() {
            for (corner, block) in pattern.blocks::<Coordinate>()? {
                control.check_cancelled()?;
                board.add(layer, corner, &block);
                board.require_room(0, 1, control)?;
            }
        }
        Ok(board)
    }

    fn add(&mut self, layer: usize, corner: Coordinate, rows: &[u64; 64]) {
        let block = Rectangle::with_corners(corner, Coordinate::new(corner.x + 63, corner.y + 63));
        let mut parts = Vec::new();
        self.for_each_part(block, |place, part| parts.push((place, part)));
        for (
            place,
            Rectangle {
                top_left: first,
                bottom_right: last,
            },
        ) in parts
        {
            let part = &rows[(first.y - corner.y) as usize..=(last.y - corner.y) as usize];
            let cut =
                |row: &u64| (row >> (first.x - corner.x)) & (u64::MAX >> (63 - (last.x - first.x)));
            let part = Vec::from_iter(part.iter().map(cut));
            if part.iter().any(|&row| row != 0) {
                let tile = self.tiles.entry(place).or_insert_with(|| self.kind.empty());
                self.kind.add(
                    tile,
                    layer,
                    [first.x - place.x, first.y - place.y].map(|at| at as usize),
                    &part,
                );
            }
        }
    }

    fn cells_at(&self, place: Coordinate) -> Rectangle {
        let last = self.kind.side() as i64 - 1;
        Rectangle::with_corners(place, Coordinate::new(place.x + last, place.y + last))
    }

    /// Cuts a rectangle along the sides of tiles, and gives `visit` each part after its tile's
    /// place.
    #[inline(always)]
    fn for_each_part(&self, cells: Rectangle, mut visit: impl FnMut(Coordinate, Rectangle)) {
        let side = self.kind.side() as i64;
        let Rectangle {
            top_left: first,
            bottom_right: last,
        } = cells;
        let left = first.x - first.x.rem_euclid(side);
        let mut y = first.y - first.y.rem_euclid(side);
        while y <= last.y {
            let mut x = left;
            while x <= last.x {
                let end = Coordinate::new(last.x.min(x + side - 1), last.y.min(y + side - 1));
                visit(
                    Coordinate::new(x, y),
                    Rectangle::with_corners(Coordinate::new(first.x.max(x), first.y.max(y)), end),
                );
                x += side;
            }
            y += side;
        }
    }

    /// Replaces the tiles that are awake by those that can see these cells.
    fn wake_around(&mut self, changes: Vec<Rectangle>, generations: usize) {
        let mut awake = HashMap::with_capacity(changes.len());
        let mut wake = |place, cells| {
            _ = awake
                .entry(place)
                .and_modify(|all| *all = Rectangle::union(*all, cells))
                .or_insert(cells);
        };
        for cells in changes {
            let near = cells.grown(self.kind.reach(generations) as i64);
            if self.topology.rectangle().contains(near) {
                self.for_each_part(near, &mut wake);
                continue;
            }
            let across = self
                .topology
                .past_skewed_edges(near)
                .map(|(_, cell)| Rectangle::with_corners(cell, cell));
            let parts = self
                .topology
                .parts_within(near)
                .map(|(part, _)| part)
                .chain(across);
            parts.for_each(|part| self.for_each_part(part, &mut wake));
        }
        (self.awake, self.visits) = (awake.into_iter().collect(), Vec::new());
        // Tiles that are visited together then share neighbours in the cache.
        self.awake
            .sort_unstable_by_key(|(place, _)| (place.y, place.x));
    }

    fn view(&self, place: Coordinate, stirred: Rectangle, generations: usize) -> View<'_, K::Tile> {
        let grid = self.topology.rectangle();
        let inwards = reversed(place);
        let on_grid = self
            .cells_at(place)
            .intersection(grid)
            .expect("only cells of the grid are woken");
        let window = on_grid.grown(self.kind.reach(generations) as i64);
        let mut pieces = Vec::with_capacity(9);
        let mut show = |part: Rectangle, shift: Coordinate| {
            let shift = Coordinate::new(shift.x + inwards.x, shift.y + inwards.y);
            self.for_each_part(part, |corner, cells| {
                let Some(tile) = self.tiles.get(&corner) else {
                    return;
                };
                let corner = Coordinate::new(corner.x + shift.x, corner.y + shift.y);
                pieces.push(Piece {
                    tile,
                    cells: cells.shifted(shift),
                    corner,
                });
            });
        };
        let mut within_walls = EVERYWHERE;
        if grid.contains(window) {
            show(window, Coordinate::default());
        } else {
            self.topology
                .parts_within(window)
                .for_each(|(part, shift)| show(part, shift));
            for (at, cell) in self.topology.past_skewed_edges(window) {
                show(
                    Rectangle::with_corners(cell, cell),
                    Coordinate::new(at.x - cell.x, at.y - cell.y),
                );
            }
            if [
                self.topology.left_and_right(),
                self.topology.top_and_bottom(),
            ]
            .contains(&Edges::Dead)
            {
                within_walls = grid.shifted(inwards);
            }
        }
        let on_grid = on_grid.shifted(inwards);
        let stirred = stirred.shifted(inwards);
        View {
            own: self.tiles.get(&place),
            pieces,
            on_grid,
            stirred,
            within_walls,
        }
    }

    /// Room for so many visits, each of which may add a tile. Then there must still be room for a
    /// copy of the cells.
    fn require_room(&self, visits: u128, threads: usize, control: &Control) -> Result<(), Error> {
        let tile = u128::from(self.kind.tile_bytes() + BYTES_BESIDE_A_TILE);
        let copy = ((self.kind.side() as u128).pow(2)
            * (self.layers * Canvas::BYTES_PER_BLOCK) as u128)
            >> 12;
        let tiles = self.tiles.len() as u128 + visits;
        let working = self.kind.working_bytes(threads);
        if tiles == 0 {
            return Ok(());
        }
        control.check_memory(tiles * tile + (tiles * copy).max(visits * tile) + u128::from(working))
    }
}

impl<K: Kind> Board for Tiles<K> {
    fn span(&self, generations: usize, from_odd: bool) -> Span {
        // Past a skewed edge only the first cell is defined.
        let most = if self.topology.is_skewed() {
            1
        } else {
            K::MAX_GENERATIONS
        };
        Span::new(generations.min(most), from_odd && self.kind.alternates())
    }

    fn is_settled(&self, span: Span) -> bool {
        let repeats = self.span == Some(span)
            && (span.generations().is_multiple_of(2) || !self.kind.alternates());
        (repeats && self.awake.is_empty()) || (self.tiles.is_empty() && !self.fills_empty_space)
    }

    fn wake_for(&mut self, span: Span, control: &Control) -> Result<(), Error> {
        if self.span == Some(span) {
            return Ok(());
        }
        let mut all = Vec::from_iter(
            self.tiles
                .iter()
                .filter_map(|(&place, tile)| Some(self.kind.unsettled(tile)?.shifted(place))),
        );
        if self.fills_empty_space {
            let grid = self.topology.rectangle();
            let side = self.kind.side() as u128;
            self.require_room(
                (u128::from(grid.width()) / side + 1) * (u128::from(grid.height()) / side + 1),
                1,
                control,
            )?;
            all = vec![grid];
        }
        self.wake_around(all, span.generations());
        self.span = Some(span);
        Ok(())
    }

    fn step(&mut self, span: Span, threads: usize, control: &Control) -> Result<(), Error> {
        self.require_room(self.awake.len() as u128, threads, control)?;
        let batch = ((LONGEST_BATCH / self.kind.visit_cost()) as usize).max(1) * threads;
        while self.visits.len() < self.awake.len() {
            let places =
                &self.awake[self.visits.len()..self.awake.len().min(self.visits.len() + batch)];
            let visit = |&(place, stirred): &(Coordinate, Rectangle)| {
                self.kind
                    .advance(&self.view(place, stirred, span.generations()), span)
            };
            let mut found = match threads {
                1 => places.iter().map(visit).collect(),
                _ => places.par_iter().map(visit).collect(),
            };
            self.visits.append(&mut found);
            if self.visits.len() < self.awake.len() {
                control.check_cancelled()?;
            }
        }
        let mut changed = Vec::with_capacity(self.visits.len());
        for (&(place, _), found) in self.awake.iter().zip(self.visits.drain(..)) {
            let Some((change, cells)) = found else {
                continue;
            };
            match self.tiles.entry(place) {
                Entry::Occupied(entry) => {
                    _ = entry.replace_entry_with(|_, tile| self.kind.apply(Some(tile), change));
                }
                Entry::Vacant(entry) => {
                    _ = self.kind.apply(None, change).map(|tile| entry.insert(tile));
                }
            }
            changed.push(cells.shifted(place));
        }
        self.wake_around(changed, span.generations());
        Ok(())
    }

    fn awake_tiles(&self) -> usize {
        if self.span.is_some() {
            self.awake.len()
        } else {
            self.tiles.len()
        }
    }

    fn next_cost(&self) -> u64 {
        (self.awake_tiles() as u64 + 1) * self.kind.visit_cost()
    }

    fn for_each_piece(&self, layer: usize, visit: &mut dyn FnMut(Coordinate, &[u64])) {
        for (place, tile) in &self.tiles {
            self.kind.for_each_piece(tile, layer, |[x, y], rows| {
                visit(
                    Coordinate::new(place.x + x as i64, place.y + y as i64),
                    rows,
                );
            });
        }
    }

    fn states(&self, control: &Control) -> Result<StatePattern, Error> {
        let mut layers = Vec::new();
        for layer in 0..self.layers {
            let mut canvas = Canvas::new(control);
            let mut outcome = Ok(());
            self.for_each_piece(layer, &mut |corner, rows| {
                if outcome.is_ok() {
                    outcome = canvas.draw(corner, rows);
                }
            });
            layers.push(outcome.and_then(|()| canvas.finish())?);
        }
        StatePattern::from_layers(layers, control)
    }

    fn bounds(&self) -> Option<Rectangle> {
        around_all(
            self.tiles
                .iter()
                .map(|(&place, tile)| Some(self.kind.occupied(tile)?.shifted(place))),
        )
    }

    fn bytes(&self) -> u64 {
        let working = if self.tiles.is_empty() {
            0
        } else {
            self.kind.working_bytes(1)
        };
        (self.tiles.len() + self.visits.len()) as u64
            * (self.kind.tile_bytes() + BYTES_BESIDE_A_TILE)
            + working
    }
}
