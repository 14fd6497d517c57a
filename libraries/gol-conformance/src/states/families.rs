//! Random rules of each family that has a notation.

use std::collections::BTreeSet;

use fastrand::Rng;

use super::rule::{Around, StateRule};
use crate::oracle::{Cell, Rule};

/// A two-state rule without B0: its text, its neighbours, and its verdict on the cells that count
/// as alive.
struct Base {
    rule: Rule,
    neighbours: Vec<Cell>,
}

impl Base {
    fn random(random: &mut Rng) -> Self {
        let kind = random.choice(["", "", "H", "V", "MAP"]).unwrap_or_default();
        let rule = match kind {
            "MAP" => Rule::map(
                (0..512)
                    .map(|cells| cells != 0 && random.u8(..10) < 3)
                    .collect(),
            ),
            _ => Rule::counting(
                random.u16(..512) & !3 | (1 << random.u8(2..4)),
                random.u16(..512),
                kind,
            ),
        };
        let is_neighbour = |&(x, y): &Cell| match kind {
            _ if (x, y) == (0, 0) => false,
            "H" => x + y != 0,
            "V" => x * y == 0,
            _ => true,
        };
        Self {
            rule,
            neighbours: (0..9)
                .map(|at| (at % 3 - 1, at / 3 - 1))
                .filter(is_neighbour)
                .collect(),
        }
    }

    fn lives(&self, at: Around<'_>, is_alive: fn(u8) -> bool) -> bool {
        self.rule.decides((0..9).fold(0, |cells, place| {
            2 * cells + usize::from(is_alive(at(place % 3 - 1, place / 3 - 1)))
        }))
    }
}

fn decayed(cell: u8, lives: bool, states: u16) -> u8 {
    if cell <= 1 && lives {
        1
    } else if cell == 0 || u16::from(cell) == states - 1 {
        0
    } else {
        cell + 1
    }
}

pub(crate) fn generations(random: &mut Rng) -> StateRule {
    let base = Base::random(random);
    let states = random.choice([3, 4, 5, 6, 9, 10, 37, 256]).unwrap_or(3);
    let text = format!("{}/{states}", base.rule.name);
    let next = move |at: Around<'_>| decayed(at(0, 0), base.lives(at, |state| state == 1), states);
    StateRule {
        text,
        states,
        range: 1,
        next: Box::new(next),
    }
}

/// History or Super.
pub(crate) fn history(random: &mut Rng) -> StateRule {
    let base = Base::random(random);
    let (suffix, states) = if random.bool() {
        ("History", 7)
    } else {
        ("Super", 26)
    };
    let text = format!("{}{suffix}", base.rule.name);
    let next = move |at: Around<'_>| {
        let around = BTreeSet::from_iter(base.neighbours.iter().map(|&(x, y)| at(x, y)));
        next_super_state(at(0, 0), base.lives(at, |state| state % 2 == 1), &around)
    };
    StateRule {
        text,
        states,
        range: 1,
        next: Box::new(next),
    }
}

fn next_super_state(cell: u8, lives: bool, around: &BTreeSet<u8>) -> u8 {
    let odd = Vec::from_iter(around.iter().copied().filter(|state| state % 2 == 1));
    let beside_a_wall = match cell {
        1 => Some(2),
        3 | 5 => Some(4),
        9 | 11 => Some(cell + 1),
        7 | 8 | 13.. => Some(0),
        _ => None,
    };
    match (cell, lives, &odd[..]) {
        (6, ..) => 6,
        _ if around.contains(&6) && beside_a_wall.is_some() => beside_a_wall.unwrap_or(cell),
        (_, true, _) if cell % 2 == 1 => cell,
        (5, false, _) => 4,
        (1 | 3 | 7 | 9 | 11, false, _) => cell + 1,
        _ if cell % 2 == 1 => 0,
        (4, true, _) => 3,
        (8, true, _) => 7,
        (_, true, &[only @ 9..=25] | &[3, only @ 13..=25] | &[7, only @ (9 | 11)]) => only,
        (_, true, [_, ..]) if odd.iter().all(|&state| state == 7 || state >= 13) => 13,
        (_, true, _) => 1,
        (14, ..) => 0,
        (16, ..) if !odd.is_empty() || around.contains(&14) => 14,
        (24, ..) if !odd.is_empty() || around.contains(&14) || around.contains(&18) => 18,
        (18, ..) if around.contains(&22) => 22,
        (20 | 22, ..) if around.contains(&(cell - 2)) => cell - 2,
        _ => cell,
    }
}

pub(crate) fn wire_world(_: &mut Rng) -> StateRule {
    let next = |at: Around<'_>| {
        let heads = (0..9)
            .filter(|place| at(place % 3 - 1, place / 3 - 1) == 1)
            .count();
        [0, 2, 3, if heads == 1 || heads == 2 { 1 } else { 3 }][usize::from(at(0, 0))]
    };
    StateRule {
        text: "WireWorld".into(),
        states: 4,
        range: 1,
        next: Box::new(next),
    }
}

/// Whether an offset is a neighbour, at a range.
type Has = fn(i64, i64, i64) -> bool;

const SHAPES: [(char, Has); 13] = [
    ('M', |_, _, _| true),
    ('N', |x, y, range| x.abs() + y.abs() <= range),
    ('C', |x, y, range| x * x + y * y <= range * (range + 1)),
    ('2', |x, y, range| x * x + y * y <= range * range),
    ('+', |x, y, _| x * y == 0),
    ('X', |x, y, _| x * x == y * y),
    ('*', |x, y, _| x * y == 0 || x * x == y * y),
    ('#', |x, y, _| x * x == 1 || y * y == 1),
    ('B', |x, y, _| (x ^ y) & 1 == 1),
    ('D', |x, y, _| (x ^ y) & 1 == 0),
    ('H', |x, y, range| (x - y).abs() <= range),
    ('A', |x, y, _| x * y == 0 || x == y),
    ('3', |x, y, _| {
        (x == 0 && y < 0) || (y == 0 && x < 0) || (x == y && x > 0)
    }),
];

/// With the shape of this number. The counts suit a soup in which two cells in five are alive.
pub(crate) fn larger_than_life(shape: usize, range: i64, random: &mut Rng) -> StateRule {
    let (symbol, has) = SHAPES[shape % SHAPES.len()];
    let states = random.choice([2, 2, 3, 6, 256]).unwrap_or(2);
    let square = (-range..=range).flat_map(|y| (-range..=range).map(move |x| (x, y)));
    let mut counted = Vec::from_iter(square.filter(|&(x, y)| (x, y) != (0, 0) && has(x, y, range)));
    let size = counted.len();
    let is_hrot = random.bool();
    let counts_itself = random.bool();
    let mut limits = |least: usize| {
        let first = random.usize(least..=least.max(size * 2 / 5));
        (first, random.usize(first..=first.max(size / 2)))
    };
    let lists = 1 + usize::from(is_hrot);
    let mut survival: Vec<_> = (0..lists).map(|_| limits(0)).collect();
    let mut birth: Vec<_> = (0..lists).map(|_| limits(1)).collect();
    if shape % 4 == 3 {
        // B0, and in every other such rule a full count survives.
        birth[0].0 = 0;
        if shape % 8 == 3 {
            survival[0].1 = size + usize::from(counts_itself && !is_hrot);
        }
    }
    let spelt = |all: &[(usize, usize)], to| {
        Vec::from_iter(all.iter().map(|(first, last)| format!("{first}{to}{last}"))).join(",")
    };
    let text = if is_hrot {
        format!(
            "R{range},C{states},S{},B{},N{symbol}",
            spelt(&survival, "-"),
            spelt(&birth, "-")
        )
    } else {
        counted.extend(counts_itself.then_some((0, 0)));
        let middle = u8::from(counts_itself);
        format!(
            "R{range},C{states},M{middle},S{},B{},N{symbol}",
            spelt(&survival, ".."),
            spelt(&birth, "..")
        )
    };
    let next = move |at: Around<'_>| {
        let count = counted.iter().filter(|&&(x, y)| at(x, y) == 1).count();
        let limits = if at(0, 0) == 1 { &survival } else { &birth };
        decayed(
            at(0, 0),
            limits
                .iter()
                .any(|&(first, last)| first <= count && count <= last),
            states,
        )
    };
    StateRule {
        text,
        states,
        range,
        next: Box::new(next),
    }
}
