//! Random rule files. The oracle expands a table into every neighbourhood that it covers.

use std::collections::HashMap;

use fastrand::Rng;

use super::rule::{Around, StateRule};
use crate::oracle::Cell;

const MOORE: [Cell; 8] = [
    (0, -1),
    (1, -1),
    (1, 0),
    (1, 1),
    (0, 1),
    (-1, 1),
    (-1, 0),
    (-1, -1),
];
/// Each with its places in [`MOORE`], and its symmetries.
const NEIGHBOURHOODS: [(&str, &[usize], &str); 4] = [
    (
        "vonNeumann",
        &[0, 2, 4, 6],
        "none permute rotate4 rotate4reflect reflect_horizontal",
    ),
    (
        "Moore",
        &[0, 1, 2, 3, 4, 5, 6, 7],
        "none permute rotate4 rotate4reflect reflect_horizontal rotate8 rotate8reflect",
    ),
    (
        "hexagonal",
        &[0, 2, 3, 4, 6, 7],
        "none permute rotate2 rotate3 rotate6 rotate6reflect",
    ),
    ("oneDimensional", &[6, 2], "none permute reflect"),
];
/// Enough that a line can have a new one in each place.
const VARIABLES: u8 = 12;

/// With the neighbourhood and the symmetry of this number.
pub(crate) fn table(number: usize, random: &mut Rng) -> StateRule {
    let all = NEIGHBOURHOODS
        .iter()
        .flat_map(|&(name, ring, all)| all.split(' ').map(move |one| (name, ring, one)));
    let (name, ring, symmetry) = all.cycle().nth(number).expect("it goes on for ever");
    let states = if ring.len() == 8 { 3 } else { random.u8(3..5) };
    let mut text =
        format!("@TABLE\nn_states:{states}\nneighborhood:{name}\nsymmetries:{symmetry}\n");
    let mut values =
        HashMap::from_iter((0..states).map(|state| (char::from(b'0' + state), vec![state])));
    for variable in (b'a'..b'a' + VARIABLES).map(char::from) {
        let mut members = Vec::from_iter(0..states);
        random.shuffle(&mut members);
        members.truncate(random.usize(2..=members.len()));
        text += &format!(
            "var {variable}={}\n",
            format!("{members:?}").replace('[', "{").replace(']', "}")
        );
        values.insert(variable, members);
    }
    // Under `permute`, only the sorted neighbours matter.
    let key = move |mut cells: Vec<u8>| {
        if symmetry == "permute" {
            cells[1..].sort_unstable();
        }
        cells
    };
    let mut results = HashMap::new();
    for _ in 0..random.u8(4..12) {
        let entry = |_| {
            char::from(if random.u8(..4) == 0 {
                b'0' + random.u8(..states)
            } else {
                b'a' + random.u8(..VARIABLES)
            })
        };
        let mut line = Vec::from_iter((0..=ring.len()).map(entry));
        line.push(if random.bool() {
            line[random.usize(..line.len())]
        } else {
            char::from(b'0' + random.u8(..states))
        });
        text += &(Vec::from_iter(line.iter().map(char::to_string)).join(",") + "\n");
        for mut cells in expanded(&line, &values) {
            let result = cells.pop();
            for image in images(&cells[1..], symmetry) {
                results
                    .entry(key([vec![cells[0]], image].concat()))
                    .or_insert(result);
            }
        }
    }
    let next = move |at: Around<'_>| {
        let cells = [(0, 0)]
            .into_iter()
            .chain(ring.iter().map(|&place| MOORE[place]))
            .map(|(x, y)| at(x, y));
        results
            .get(&key(cells.collect()))
            .copied()
            .flatten()
            .unwrap_or(at(0, 0))
    };
    StateRule {
        text,
        states: states.into(),
        range: 1,
        next: Box::new(next),
    }
}

/// Every way to give values to a line, in order. Of the variables that are used twice, the last
/// name changes slowest.
fn expanded(line: &[char], values: &HashMap<char, Vec<u8>>) -> Vec<Vec<u8>> {
    let mut names = line.to_vec();
    names.sort_by_key(|&name| {
        std::cmp::Reverse((
            line.iter().filter(|&&other| other == name).count() > 1,
            name,
        ))
    });
    names.dedup();
    names.iter().fold(vec![vec![0; line.len()]], |ways, name| {
        let with = |way: &[u8], value: u8| {
            Vec::from_iter(
                line.iter()
                    .zip(way)
                    .map(|(at, &old)| if at == name { value } else { old }),
            )
        };
        ways.iter()
            .flat_map(|way| values[name].iter().map(move |&value| with(way, value)))
            .collect()
    })
}

fn images(ring: &[u8], symmetry: &str) -> Vec<Vec<u8>> {
    let mut mirrored = ring.to_vec();
    mirrored[usize::from(ring.len() > 2)..].reverse();
    let turns = symmetry
        .strip_prefix("rotate")
        .map_or(1, |rest| usize::from(rest.as_bytes()[0] - b'0'));
    let rings = [ring.to_vec()]
        .into_iter()
        .chain(symmetry.contains("reflect").then_some(mirrored));
    let turned = |ring: Vec<u8>| {
        (0..turns).map(move |turn| {
            [&ring[..], &ring].concat()[turn * ring.len() / turns..][..ring.len()].to_vec()
        })
    };
    rings.flat_map(turned).collect()
}

pub(crate) fn tree(random: &mut Rng) -> StateRule {
    const NODES_PER_LEVEL: usize = 5;
    let sides = [(0, -1), (-1, 0), (1, 0), (0, 1), (0, 0)];
    let corners = if random.bool() {
        &[(-1, -1), (1, -1), (-1, 1), (1, 1)][..]
    } else {
        &[]
    };
    let order = [corners, &sides].concat();
    let states = random.choice([2, 3, 7, 40]).unwrap_or(3);
    let mut nodes = Vec::new();
    for at in 0..(order.len() - 1) * NODES_PER_LEVEL + 1 {
        let level = at / NODES_PER_LEVEL;
        let choices = if level == 0 {
            0..states
        } else {
            (level - 1) * NODES_PER_LEVEL..level * NODES_PER_LEVEL
        };
        let mut entries = Vec::from_iter((0..states).map(|_| random.usize(choices.clone())));
        // The first node of each level keeps empty space empty.
        if at % NODES_PER_LEVEL == 0 {
            entries[0] = choices.start;
        }
        nodes.push((level + 1, entries));
    }
    let mut text = format!(
        "@TREE\nnum_states={states}\nnum_neighbors={}\nnum_nodes={}\n",
        order.len() - 1,
        nodes.len()
    );
    for (level, entries) in &nodes {
        text += &(entries
            .iter()
            .fold(level.to_string(), |line, entry| format!("{line} {entry}"))
            + "\n");
    }
    let next = move |at: Around<'_>| {
        order.iter().fold(nodes.len() - 1, |node, &(x, y)| {
            nodes[node].1[usize::from(at(x, y))]
        }) as u8
    };
    StateRule {
        text,
        states: states as u16,
        range: 1,
        next: Box::new(next),
    }
}
