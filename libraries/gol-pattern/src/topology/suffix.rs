//! Reads and writes the suffix of a rule string that names a [`Topology`], such as `:T64,48`.
//!
//! The notation is that of the program Golly. A letter names the surface, and the width and height
//! follow. A size of 0 is infinite, and a single size gives a square.
//!
//! | Suffix | Grid |
//! |---|---|
//! | `:P30,20` | a plane, with dead cells past its edges |
//! | `:T30,20` | a torus, whose opposite edges are joined |
//! | `:T30+5,20` | a torus whose top and bottom edges are *shifted* by 5 cells where they join |
//! | `:K30*,20` | a Klein bottle: the edges with the `*` are *twisted*, or joined in reverse |
//! | `:C30,20` | a cross-surface: both pairs of edges are twisted |
//! | `:S30` | a sphere: the top is joined to the left, and the bottom to the right |

use std::fmt::{self, Display};
use std::str::FromStr;

use super::edge_pair::EdgePair;
use super::{Surface, Topology};
use crate::ParseRuleError;

/// The largest width or height of a bounded grid. It fits in an `i32`.
const MAX_CELLS_PER_SIDE: u32 = 2_000_000_000;

/// Reads a grid suffix, with or without its colon. An empty suffix is the unbounded plane.
impl FromStr for Topology {
    type Err = ParseRuleError;

    fn from_str(suffix: &str) -> Result<Self, ParseRuleError> {
        let without_spaces: String = suffix.split_whitespace().collect();
        let without_colon = without_spaces.strip_prefix(':').unwrap_or(&without_spaces);
        parse_topology(without_colon).map_err(|reason| ParseRuleError::grid(suffix, &reason))
    }
}

/// Parses text such as `T64,48`. An error is the reason to show to the user.
fn parse_topology(text: &str) -> Result<Topology, String> {
    let mut characters = text.chars();
    let Some(letter) = characters.next() else {
        return Ok(Topology::UNBOUNDED);
    };
    let surface = parse_surface(letter)?;
    let sizes = characters.as_str();
    if sizes.is_empty() {
        // As in Golly, a letter with no size means the unbounded plane.
        return Ok(Topology::UNBOUNDED);
    }

    let mut topology = parse_sizes(surface, sizes)?;
    check_combination(&topology)?;
    add_implied_twists(&mut topology);
    normalise_shift(surface, &mut topology.top_and_bottom_pair)?;
    normalise_shift(surface, &mut topology.left_and_right_pair)?;
    if topology.is_infinitely_wide() && topology.is_infinitely_tall() {
        return Ok(Topology::UNBOUNDED);
    }
    Ok(topology)
}

fn parse_surface(letter: char) -> Result<Surface, String> {
    match letter.to_ascii_uppercase() {
        'P' => Ok(Surface::Plane),
        'T' => Ok(Surface::Torus),
        'K' => Ok(Surface::KleinBottle),
        'C' => Ok(Surface::CrossSurface),
        'S' => Ok(Surface::Sphere),
        _ => Err("it must start with P, T, K, C or S, as in :T64,48".into()),
    }
}

/// Parses text such as `64,48` or `30`. The result has the twists and shifts exactly as written.
fn parse_sizes(surface: Surface, sizes: &str) -> Result<Topology, String> {
    let Some((width, height)) = sizes.split_once(',') else {
        // A single size gives a square. Any twist or shift belongs to the top and bottom edges.
        let top_and_bottom_pair = parse_edge_pair(sizes)?;
        return Ok(Topology {
            surface,
            top_and_bottom_pair,
            left_and_right_pair: EdgePair::plain(top_and_bottom_pair.length),
        });
    };
    if surface == Surface::Sphere {
        return Err("a sphere has one size, as in :S30".into());
    }
    Ok(Topology {
        surface,
        top_and_bottom_pair: parse_edge_pair(width)?,
        left_and_right_pair: parse_edge_pair(height)?,
    })
}

/// Parses one size with its optional twist and shift, such as `30`, `30*`, `30-5` or `30*+1`.
fn parse_edge_pair(text: &str) -> Result<EdgePair, String> {
    let shift_start = text.find(['+', '-']).unwrap_or(text.len());
    let (size, shift) = text.split_at(shift_start);
    let digits = size.strip_suffix('*').unwrap_or(size);
    Ok(EdgePair {
        length: parse_length(digits)?,
        is_twisted: size.ends_with('*'),
        shift: parse_shift(shift)?,
    })
}

fn parse_length(digits: &str) -> Result<u32, String> {
    match digits.parse() {
        Ok(length) if length <= MAX_CELLS_PER_SIDE => Ok(length),
        _ => Err(format!("{digits:?} is not a size from 0 to 2,000,000,000")),
    }
}

fn parse_shift(text: &str) -> Result<i64, String> {
    if text.is_empty() {
        return Ok(0);
    }
    text.parse().map_err(|_| format!("{text:?} is not a shift"))
}

/// Checks that the surface allows the sizes, twists and shifts that were written.
fn check_combination(topology: &Topology) -> Result<(), String> {
    let Topology {
        surface,
        top_and_bottom_pair,
        left_and_right_pair,
    } = *topology;
    let is_infinite = !topology.is_finite();
    let is_twisted = top_and_bottom_pair.is_twisted || left_and_right_pair.is_twisted;
    let is_shifted = top_and_bottom_pair.shift != 0 || left_and_right_pair.shift != 0;

    if is_infinite && !matches!(surface, Surface::Plane | Surface::Torus) {
        return Err("a size of 0 means infinite, which only P and T allow".into());
    }
    if is_twisted && surface != Surface::KleinBottle {
        return Err("a * twists a pair of edges, which only K allows".into());
    }
    if top_and_bottom_pair.is_twisted && left_and_right_pair.is_twisted {
        return Err("K takes a * on only one size. To twist both pairs of edges, use C".into());
    }
    if is_shifted && !matches!(surface, Surface::Torus | Surface::KleinBottle) {
        return Err("only T and K take a shift".into());
    }
    if is_shifted && is_infinite {
        return Err("an infinite grid takes no shift".into());
    }
    if top_and_bottom_pair.shift != 0 && left_and_right_pair.shift != 0 {
        return Err("only one size takes a shift".into());
    }
    Ok(())
}

/// Adds the twists that a surface has even though no `*` was written.
fn add_implied_twists(topology: &mut Topology) {
    match topology.surface {
        Surface::CrossSurface => {
            topology.top_and_bottom_pair.is_twisted = true;
            topology.left_and_right_pair.is_twisted = true;
        }
        Surface::KleinBottle if !topology.top_and_bottom_pair.is_twisted => {
            topology.left_and_right_pair.is_twisted = true;
        }
        _ => {}
    }
}

/// Reduces the shift of a torus or a Klein bottle to its standard form. [`check_combination`] has
/// refused a shift on any other surface, and on edges of infinite length.
fn normalise_shift(surface: Surface, edges: &mut EdgePair) -> Result<(), String> {
    if edges.shift == 0 {
        return Ok(());
    }
    // A shift by the whole length of the edges changes nothing.
    let remainder = edges.shift % i64::from(edges.length);
    if surface == Surface::Torus {
        edges.shift = remainder;
        return Ok(());
    }

    if !edges.is_twisted {
        return Err("on K the shift goes with the twisted size, as in :K30*+1,20".into());
    }
    // The notation gives a Klein bottle only the shifts 0 and 1. On edges of even length, any
    // remainder but 0 counts as 1. On edges of odd length, the shift is dropped.
    let keeps_shift = remainder != 0 && edges.length.is_multiple_of(2);
    edges.shift = if keeps_shift { 1 } else { 0 };
    Ok(())
}

/// Writes the grid suffix with its colon, or nothing for the unbounded plane.
impl Display for Topology {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_unbounded() {
            return Ok(());
        }
        let width = format_edge_pair(self.surface, self.top_and_bottom_pair);
        let height = format_edge_pair(self.surface, self.left_and_right_pair);
        match self.surface {
            Surface::Plane => write!(f, ":P{width},{height}"),
            Surface::Torus => write!(f, ":T{width},{height}"),
            Surface::KleinBottle => write!(f, ":K{width},{height}"),
            Surface::CrossSurface => write!(f, ":C{width},{height}"),
            Surface::Sphere => write!(f, ":S{width}"),
        }
    }
}

fn format_edge_pair(surface: Surface, edges: EdgePair) -> String {
    let mut text = edges.length.to_string();
    // The edges of a cross-surface are twisted too, but its letter implies that.
    if edges.is_twisted && surface == Surface::KleinBottle {
        text.push('*');
    }
    if edges.shift != 0 {
        text += &format!("{:+}", edges.shift);
    }
    text
}
