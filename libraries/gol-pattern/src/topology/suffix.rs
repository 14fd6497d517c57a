//! Reads and writes the suffix that names a topology, such as `:T64,48`.

use std::fmt::{self, Display};
use std::str::FromStr;

use super::{Shape, Side, Topology};
use crate::ParseRuleError;

const LARGEST_SIDE: u32 = 2_000_000_000;

/// Reads a grid suffix, with or without its colon. An empty one is the unbounded plane.
impl FromStr for Topology {
    type Err = ParseRuleError;

    fn from_str(suffix: &str) -> Result<Self, ParseRuleError> {
        let text: String = suffix.split_whitespace().collect();
        parse(text.strip_prefix(':').unwrap_or(&text))
            .map_err(|reason| ParseRuleError::grid(suffix, &reason))
    }
}

fn parse(text: &str) -> Result<Topology, String> {
    let mut symbols = text.chars();
    let shape = match symbols.next().map(|letter| letter.to_ascii_uppercase()) {
        None => return Ok(Topology::UNBOUNDED),
        Some('P') => Shape::Plane,
        Some('T') => Shape::Torus,
        Some('K') => Shape::KleinBottle,
        Some('C') => Shape::CrossSurface,
        Some('S') => Shape::Sphere,
        Some(_) => return Err("it must start with P, T, K, C or S, as in :T64,48".into()),
    };
    let (mut across, mut down) = match symbols.as_str().split_once(',') {
        // As in Golly, a letter with no size is no grid.
        None if symbols.as_str().is_empty() => return Ok(Topology::UNBOUNDED),
        Some(_) if shape == Shape::Sphere => return Err("a sphere has one size, as in :S30".into()),
        Some((across, down)) => (Side::parse(across)?, Side::parse(down)?),
        None => Side::parse(symbols.as_str()).map(|side| {
            (
                side,
                Side {
                    length: side.length,
                    ..Side::default()
                },
            )
        })?,
    };
    let infinite = across.length == 0 || down.length == 0;
    let shifted = across.shift != 0 || down.shift != 0;
    let mistakes = [
        (
            infinite && !matches!(shape, Shape::Plane | Shape::Torus),
            "only P and T can be infinite one way",
        ),
        (
            (across.twisted || down.twisted) && shape != Shape::KleinBottle,
            "only K takes a *",
        ),
        (
            across.twisted && down.twisted,
            "K twists one pair of edges; C twists both",
        ),
        (
            shifted && !matches!(shape, Shape::Torus | Shape::KleinBottle),
            "only T and K take a shift",
        ),
        (shifted && infinite, "an infinite grid takes no shift"),
        (
            across.shift != 0 && down.shift != 0,
            "only one size takes a shift",
        ),
    ];
    if let Some((_, reason)) = mistakes.iter().find(|(made, _)| *made) {
        return Err((*reason).into());
    }
    down.twisted |=
        shape == Shape::CrossSurface || (shape == Shape::KleinBottle && !across.twisted);
    across.twisted |= shape == Shape::CrossSurface;
    for side in [&mut across, &mut down]
        .into_iter()
        .filter(|side| side.shift != 0)
    {
        side.shift = match shape {
            Shape::Torus => side.shift % i64::from(side.length),
            _ if side.twisted => {
                (side.shift % i64::from(side.length) != 0 && side.length % 2 == 0).into()
            }
            _ => return Err("on K the shift goes with the twisted size, as in :K30*+1,20".into()),
        };
    }
    Ok(if across.length == 0 && down.length == 0 {
        Topology::UNBOUNDED
    } else {
        Topology {
            shape,
            across,
            down,
        }
    })
}

/// The grid suffix with its colon, or nothing for the unbounded plane.
impl Display for Topology {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let letter = match self.shape {
            _ if self.is_unbounded() => return Ok(()),
            Shape::Sphere => return write!(f, ":S{}", self.across.length),
            Shape::Plane => 'P',
            Shape::Torus => 'T',
            Shape::KleinBottle => 'K',
            Shape::CrossSurface => 'C',
        };
        let [across, down] = [self.across, self.down].map(|side| {
            let twist = if side.twisted && self.shape == Shape::KleinBottle {
                "*"
            } else {
                ""
            };
            let shift = if side.shift == 0 {
                String::new()
            } else {
                format!("{:+}", side.shift)
            };
            format!("{}{twist}{shift}", side.length)
        });
        write!(f, ":{letter}{across},{down}")
    }
}

impl Side {
    fn parse(text: &str) -> Result<Self, String> {
        let (size, shift) = text.split_at(text.find(['+', '-']).unwrap_or(text.len()));
        let digits = size.strip_suffix('*').unwrap_or(size);
        let length = digits.parse().ok().filter(|&length| length <= LARGEST_SIDE);
        let length =
            length.ok_or_else(|| format!("{digits:?} is not a size from 0 to 2,000,000,000"))?;
        let shift = if shift.is_empty() {
            0
        } else {
            shift
                .parse()
                .map_err(|_| format!("{shift:?} is not a shift"))?
        };
        Ok(Self {
            length,
            twisted: digits != size,
            shift,
        })
    }
}
