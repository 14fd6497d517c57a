//! The tiles, and which of them are awake.
//!
//! A tile's next state depends on itself and on the eight cells nearest it of each neighbour. If none
//! of that changed in the last step, the next step of the same length would change nothing, and the
//! tile sleeps. With steps of eight generations, everything of period 1, 2, 4 or 8 sleeps.
//!
//! A run that stops every ten generations takes steps of eight and of two in turn. So each tile remembers every
//! span of generations that it has been seen to sleep through, until what it sees changes.

use gol_core::{Canvas, Control, Coordinate, Error, Pattern, Rectangle, Topology};
use gol_kernel::{Kernel, Span, Tile};
use hashbrown::HashMap;
use rayon::prelude::*;

use crate::places::{SIDE, bounding_box, cells_of, corner_of, including};
use crate::rim::Rim;

/// With fewer tiles awake than this under Conway's rule, handing work to another thread costs more than it saves.
const WORTH_THREADS: usize = 1024;

/// So few tiles take no memory worth counting.
const FEW_TILES: usize = 128;

/// Tile 0 stands for every tile that does not exist. It is empty, and never wakes.
const MISSING: u32 = 0;
const BYTES_PER_TILE: usize = size_of::<Tile>() + size_of::<Links>() + 64;
/// Beside each tile there is room for a block of a copy of the cells. Until one is made, it holds the next step.
const ALLOWED_PER_TILE: usize = BYTES_PER_TILE + Canvas::BYTES_PER_BLOCK;

#[derive(Clone, Copy, Debug, Default)]
struct Links {
    /// Counted in tiles.
    place: Coordinate,
    /// The tile itself and its neighbours, in reading order.
    around: [u32; 9],
    /// One bit for each of those that exists.
    present: u16,
    is_on_rim: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Tiles {
    cells: Vec<Tile>,
    links: Vec<Links>,
    is_awake: Vec<bool>,
    by_place: HashMap<Coordinate, u32>,
    free: Vec<u32>,
    awake: Vec<u32>,
    pub(crate) rim: Rim,
    on_rim: Vec<u32>,
    /// The rectangle around all tiles.
    extent: Option<Rectangle>,
    /// The span of the last step. Every tile that is not awake sleeps through it.
    last_span: Option<Span>,
    /// The spans that have been used, of which there can be 16. The sets below have a bit for each.
    spans: Vec<Span>,
    /// For each sleeping tile, the spans that it sleeps through.
    sleeps_through: Vec<u16>,
    /// The spans that all missing tiles sleep through.
    missing_sleep_through: u16,
}

/// Working space for a step.
#[derive(Debug, Default)]
pub(crate) struct Scratch {
    visited: Vec<u32>,
    next: Vec<Tile>,
    seen_by: Vec<u16>,
}

impl Scratch {
    pub(crate) fn bytes(&self) -> usize {
        size_of_val(&self.next[..])
    }
}

impl Default for Tiles {
    fn default() -> Self {
        Self {
            cells: vec![Tile::EMPTY],
            links: vec![Links::default()],
            is_awake: vec![true],
            by_place: HashMap::new(),
            free: Vec::new(),
            awake: Vec::new(),
            rim: Rim::new(Topology::UNBOUNDED),
            on_rim: Vec::new(),
            extent: None,
            last_span: None,
            spans: Vec::new(),
            sleeps_through: vec![u16::MAX],
            missing_sleep_through: 0,
        }
    }
}

impl Tiles {
    pub(crate) fn empty(topology: Topology) -> Self {
        Self { rim: Rim::new(topology), ..Self::default() }
    }

    pub(crate) fn from_pattern(pattern: &Pattern, topology: Topology, control: &Control) -> Result<Self, Error> {
        topology.require_fit(pattern)?;
        let blocks = pattern.block_count();
        control.check_memory(&blocks * (2 * BYTES_PER_TILE))?;
        pattern.require_range::<Coordinate>()?;
        let mut tiles = Self::empty(topology);
        tiles.cells.reserve(usize::try_from(blocks * 2u32).unwrap_or(0));
        for (corner, block) in pattern.blocks()? {
            tiles.check(control)?;
            tiles.toggle(corner, &block);
        }
        Ok(tiles)
    }

    pub(crate) fn check(&self, control: &Control) -> Result<(), Error> {
        control.check_cancelled()?;
        if self.cells.len() > u32::MAX as usize / 16 {
            return Err(Error::SizeLimit("the pattern needs more than 2^28 tiles".into()));
        }
        self.check_room_for(0, control)
    }

    pub(crate) fn check_room_for(&self, more: usize, control: &Control) -> Result<(), Error> {
        // Tiles that were freed keep their memory.
        control.check_memory(
            (self.len() + more) * ALLOWED_PER_TILE + self.free.len().saturating_sub(more) * BYTES_PER_TILE,
        )
    }

    pub(crate) fn bytes(&self) -> usize {
        self.cells.len() * BYTES_PER_TILE
    }

    pub(crate) fn len(&self) -> usize {
        self.by_place.len()
    }

    pub(crate) fn population(&self) -> u64 {
        self.cells[1..].iter().map(|tile| u64::from(tile.population())).sum()
    }

    pub(crate) fn awake_count(&self) -> usize {
        self.awake.len()
    }

    pub(crate) fn awake_places(&self) -> Vec<Coordinate> {
        self.awake.iter().map(|&id| self.links[id as usize].place).collect()
    }

    pub(crate) fn extent(&self) -> Option<Rectangle> {
        self.extent
    }

    /// As [`extent`](Self::extent), around only the tiles that have alive cells.
    pub(crate) fn occupied_extent(&self) -> Option<Rectangle> {
        self.links.iter().zip(&self.cells).fold(None, |extent, (links, tile)| {
            let grown = including(extent, cells_of(links.place));
            if grown == extent || tile.is_empty() { extent } else { grown }
        })
    }

    /// Whether some cells are near enough to a skewed edge that the next step must be of one generation.
    pub(crate) fn is_near_a_skewed_edge(&self) -> bool {
        self.rim.is_skewed && self.on_rim.iter().any(|&id| !self.cells[id as usize].is_empty())
    }

    pub(crate) fn get(&self, place: Coordinate) -> &Tile {
        &self.cells[self.by_place.get(&place).map_or(MISSING, |&id| id) as usize]
    }

    /// Each tile that has alive cells, after the place of its top left cell.
    pub(crate) fn occupied(&self) -> impl Iterator<Item = (Coordinate, &Tile)> {
        let tiles = self.links.iter().zip(&self.cells).filter(|(_, tile)| !tile.is_empty());
        tiles.map(|(links, tile)| (corner_of(links.place), tile))
    }

    pub(crate) fn draw(&self, canvas: &mut Canvas) -> Result<(), Error> {
        self.occupied().try_for_each(|(corner, tile)| canvas.draw(corner, &tile.rows()))
    }

    /// Flips cells, given as rows of 64 from `corner`, and wakes whoever can see them.
    pub(crate) fn toggle(&mut self, corner: Coordinate, rows: &[u64]) {
        let (mut y, mut rows) = (corner.y, rows);
        while !rows.is_empty() {
            let (top, band);
            top = y.rem_euclid(SIDE) as usize;
            (band, rows) = rows.split_at(rows.len().min(Tile::SIDE - top));
            let columns = band.iter().fold(0, |all, row| all | row);
            for column in corner.x.div_euclid(SIDE)..=(corner.x + 63).div_euclid(SIDE) {
                let offset = corner.x - column * SIDE;
                let moved = |row: u64| (if offset >= 0 { row << offset } else { row >> -offset }) & ((1 << SIDE) - 1);
                if moved(columns) != 0 {
                    let id = self.find_or_add(Coordinate::new(column, y.div_euclid(SIDE)));
                    let mut flipped = Tile::EMPTY;
                    for (&row, y) in band.iter().zip(top..) {
                        self.cells[id as usize].toggle(y, moved(row));
                        flipped.toggle(y, moved(row));
                    }
                    self.wake_for(id, &flipped);
                }
            }
            y += band.len() as i64;
        }
    }

    /// Whether a step of this span would change nothing.
    pub(crate) fn is_settled(&self, span: Span) -> bool {
        self.awake.is_empty() && self.last_span == Some(span)
    }

    /// About how many tiles a step of this span would visit.
    pub(crate) fn visits_for(&self, span: Span) -> usize {
        if self.missing_sleep_through & self.bit_for(span) == 0 { self.len() } else { self.awake.len() }
    }

    fn bit_for(&self, span: Span) -> u16 {
        1 << self.spans.iter().position(|&used| used == span).unwrap_or(self.spans.len())
    }

    pub(crate) fn is_worth_threads(&self, kernel: &Kernel, span: Span) -> bool {
        // Much of a visit is loading and storing, so a short step costs about a quarter of a whole one.
        let least = if span.generations() == Tile::MOST_GENERATIONS { WORTH_THREADS } else { 4 * WORTH_THREADS };
        self.visits_for(span) * kernel.cost() >= least
    }

    /// To be called when the rule changes.
    pub(crate) fn forget_sleep(&mut self) {
        (self.last_span, self.missing_sleep_through) = (None, 0);
    }

    /// Wakes the tiles that are not known to sleep through this span. Each that is awake will be known to, unless
    /// the step wakes it again.
    fn wake_for_span(&mut self, span: Span) {
        let bit = self.bit_for(span);
        if !self.spans.contains(&span) {
            self.spans.push(span);
        }
        if self.missing_sleep_through & bit == 0 {
            self.missing_sleep_through |= bit;
            for id in 1..self.cells.len() {
                self.wake_for(id as u32, &self.cells[id].clone());
            }
        }
        for &id in &self.awake {
            self.sleeps_through[id as usize] = bit;
        }
        if self.last_span.replace(span) != Some(span) {
            for (id, known) in self.sleeps_through.iter_mut().enumerate().filter(|(_, known)| **known & bit == 0) {
                *known |= bit;
                self.is_awake[id] = true;
                self.awake.push(id as u32);
            }
        }
    }

    /// `allow` is asked whether some more tiles fit. If those that the step would add do not, no cell changes.
    pub(crate) fn step<E>(
        &mut self,
        kernel: &Kernel,
        span: Span,
        parallel: bool,
        scratch: &mut Scratch,
        allow: impl Fn(&Self, usize) -> Result<(), E>,
    ) -> Result<(), E> {
        self.wake_for_span(span);
        let Scratch { visited, next, seen_by } = scratch;
        visited.clear();
        std::mem::swap(visited, &mut self.awake);
        if next.len() < visited.len() {
            grow_gently(next, visited.len());
            next.resize(visited.len(), Tile::EMPTY);
            seen_by.resize(visited.len(), 0);
        }
        let (cells, links) = (&self.cells[..], &self.links[..]);
        let visit = |((&id, next), seen_by): ((&u32, &mut Tile), &mut u16)| {
            let Links { place, around, is_on_rim, .. } = &links[id as usize];
            if *is_on_rim {
                *next = self.rim.advance(*place, |place| self.get(place), kernel, span);
                *seen_by = u16::from(*next != cells[id as usize]);
            } else {
                *seen_by = kernel.advance_tile(around.map(|id| &cells[id as usize]), span, next);
            }
        };
        if parallel && visited.len() * kernel.cost() >= WORTH_THREADS {
            visited
                .par_iter()
                .zip(&mut next[..])
                .zip(&mut seen_by[..])
                .with_min_len(64usize.div_ceil(kernel.cost()))
                .for_each(visit);
        } else {
            visited.iter().zip(&mut next[..]).zip(&mut seen_by[..]).for_each(visit);
        }
        if visited.len() > FEW_TILES && allow(self, 8 * visited.len()).is_err() {
            let missing = |(&id, &seen_by): (&u32, &u16)| (seen_by & !links[id as usize].present).count_ones() as usize;
            if let Err(error) = allow(self, visited.iter().zip(&seen_by[..]).map(missing).sum()) {
                std::mem::swap(visited, &mut self.awake);
                return Err(error);
            }
        }
        visited.iter().for_each(|&id| self.is_awake[id as usize] = false);
        for ((&id, next), &seen_by) in visited.iter().zip(&next[..]).zip(&seen_by[..]) {
            if seen_by == 0 {
                continue;
            }
            if self.links[id as usize].is_on_rim {
                let mut changes = std::mem::replace(&mut self.cells[id as usize], next.clone());
                next.rows().into_iter().enumerate().for_each(|(y, row)| changes.toggle(y, row));
                self.wake_for(id, &changes);
            } else {
                self.cells[id as usize].clone_from(next);
                self.wake(id, seen_by);
            }
        }
        Ok(())
    }

    /// Wakes every tile that can see these cells of a tile, making any that is missing.
    fn wake_for(&mut self, id: u32, cells: &Tile) {
        let Links { place, is_on_rim, .. } = self.links[id as usize];
        if !is_on_rim {
            return self.wake(id, cells.seen_by());
        }
        let Some(cells) = bounding_box(corner_of(place), &cells.rows()) else { return };
        let rim = self.rim;
        for place in rim.places_that_see(cells) {
            let id = self.find_or_add(place);
            if !std::mem::replace(&mut self.is_awake[id as usize], true) {
                self.awake.push(id);
            }
        }
    }

    /// Wakes those of a tile and its neighbours that are in the set, making any that is missing.
    #[inline]
    fn wake(&mut self, id: u32, set: u16) {
        let Links { place, present, .. } = self.links[id as usize];
        if set & !present != 0 {
            for at in (0..9).filter(|at| (set & !present) >> at & 1 == 1) {
                self.find_or_add(Coordinate::new(place.x + at % 3 - 1, place.y + at / 3 - 1));
            }
        }
        // Which tiles wake is too irregular to predict, so this loop has no branch.
        let mut count = self.awake.len();
        self.awake.extend([MISSING; 9]);
        let (awake, is_awake) = (&mut self.awake[..], &mut self.is_awake[..]);
        for (at, &id) in self.links[id as usize].around.iter().enumerate() {
            let wanted = set >> at & 1 == 1;
            awake[count] = id;
            count += usize::from(wanted & !is_awake[id as usize]);
            is_awake[id as usize] |= wanted;
        }
        self.awake.truncate(count);
    }

    fn find_or_add(&mut self, place: Coordinate) -> u32 {
        if let Some(&id) = self.by_place.get(&place) {
            return id;
        }
        let id = self.free.pop().unwrap_or_else(|| {
            let wanted = self.cells.len() + 1;
            grow_gently(&mut self.cells, wanted);
            grow_gently(&mut self.links, wanted);
            self.cells.push(Tile::EMPTY);
            self.links.push(Links::default());
            self.is_awake.push(false);
            self.sleeps_through.push(u16::MAX);
            self.cells.len() as u32 - 1
        });
        self.by_place.insert(place, id);
        self.links[id as usize] = Links { place, is_on_rim: self.rim.has(place), ..Links::default() };
        if self.links[id as usize].is_on_rim {
            self.on_rim.push(id);
        }
        for at in 0..9 {
            let beside = Coordinate::new(place.x + at as i64 % 3 - 1, place.y + at as i64 / 3 - 1);
            if let Some(&other) = self.by_place.get(&beside) {
                self.links[id as usize].point(at, other);
                self.links[other as usize].point(8 - at, id);
            }
        }
        self.extent = including(self.extent, cells_of(place));
        id
    }

    /// Frees the tiles that are empty and asleep. One that does not exist is just that.
    pub(crate) fn free_empty(&mut self) {
        let Self { cells, links, is_awake, free, on_rim, extent, sleeps_through, missing_sleep_through, .. } = self;
        let is_kept = |id: u32| is_awake[id as usize] || !cells[id as usize].is_empty();
        on_rim.retain(|&id| is_kept(id));
        *extent = None;
        self.by_place.retain(|&place, &mut id| {
            let kept = is_kept(id);
            if kept {
                *extent = including(*extent, cells_of(place));
            } else {
                for (at, other) in links[id as usize].around.into_iter().enumerate() {
                    links[other as usize].point(8 - at, MISSING);
                }
                *missing_sleep_through &= std::mem::replace(&mut sleeps_through[id as usize], u16::MAX);
                free.push(id);
            }
            kept
        });
    }
}

/// Makes room for `wanted` items. Doubling could reserve far more than the limit, and `ulimit -v` counts that.
fn grow_gently<T>(items: &mut Vec<T>, wanted: usize) {
    if wanted > items.capacity().max(16 * FEW_TILES) {
        items.reserve_exact(wanted + wanted / 4 - items.len());
    }
}

impl Links {
    fn point(&mut self, at: usize, id: u32) {
        self.around[at] = id;
        self.present = self.present & !(1 << at) | u16::from(id != MISSING) << at;
    }
}
