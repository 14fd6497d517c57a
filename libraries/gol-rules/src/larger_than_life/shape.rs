//! The shapes of Larger than Life's neighbourhoods, each named by a symbol after `N`.

use std::fmt;

use crate::Orientation;

const SYMBOLS: &[u8] = b"MNC2+X*#BDHA3";

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Shape {
    Named(char),
    /// Hexadecimal digits, with a bit for each cell but the centre, in reading order.
    Custom(Vec<u8>),
}

impl Shape {
    pub(super) const SQUARE: Self = Self::Named('M');

    /// Reads what follows `N`, in capitals.
    pub(super) fn parse(text: &str, range: u16) -> Result<Self, String> {
        let refused = |kind| {
            Err(format!(
                "has a {kind} neighbourhood, which is not supported"
            ))
        };
        match text.as_bytes() {
            &[symbol] if SYMBOLS.contains(&symbol) => Ok(Self::Named(symbol.into())),
            [b'W', ..] => refused("weighted"),
            [b'G'] => refused("Gaussian"),
            [b'L'] | [b'@', .., b'L'] => refused("triangular"),
            [b'@', digits @ .., b'H'] | [b'@', digits @ ..] => {
                let needed = usize::from(range) * usize::from(range + 1);
                match digits
                    .iter()
                    .map(|&digit| char::from(digit).to_digit(16).map(|bits| bits as u8))
                    .collect()
                {
                    Some(digits) if Vec::len(&digits) == needed => Ok(Self::Custom(digits)),
                    _ => Err(format!(
                        "is not valid: at range {range}, N@ takes {needed} hexadecimal digits"
                    )),
                }
            }
            _ => Err(
                "is not valid: after N comes one of M N C 2 + X * # B D H A 3, or @ and digits"
                    .into(),
            ),
        }
    }

    /// The shape with each place turned, by name if it has one.
    pub(super) fn turned(&self, turn: Orientation, range: i32) -> Self {
        let places = (-range..=range)
            .flat_map(|y| (-range..=range).map(move |x| (x, y)))
            .filter(|&at| at != (0, 0));
        let has = |(x, y): (i32, i32)| {
            let (old_x, old_y) = turn.inverse().of((i64::from(x), i64::from(y)));
            self.has(old_x as i32, old_y as i32, range)
        };
        let mut known = [self.clone()]
            .into_iter()
            .chain(SYMBOLS.iter().map(|&symbol| Self::Named(symbol.into())));
        known
            .find(|shape| {
                places
                    .clone()
                    .all(|(x, y)| shape.has(x, y, range) == has((x, y)))
            })
            .unwrap_or_else(|| {
                let digit =
                    |four: &[bool]| four.iter().fold(0, |digit, &bit| 2 * digit + u8::from(bit));
                Self::Custom(
                    Vec::from_iter(places.map(has))
                        .chunks(4)
                        .map(digit)
                        .collect(),
                )
            })
    }

    /// For a place that is in range, and is not the centre.
    #[inline]
    pub(super) fn has(&self, x: i32, y: i32, range: i32) -> bool {
        let is_straight = x == 0 || y == 0;
        let is_diagonal = x.abs() == y.abs();
        match self {
            Self::Named('N') => x.abs() + y.abs() <= range,
            Self::Named('C') => x * x + y * y <= range * range + range,
            Self::Named('2') => x * x + y * y <= range * range,
            Self::Named('+') => is_straight,
            Self::Named('X') => is_diagonal,
            Self::Named('*') => is_straight || is_diagonal,
            Self::Named('#') => x.abs() == 1 || y.abs() == 1,
            Self::Named('B') => (x + y) % 2 != 0,
            Self::Named('D') => (x + y) % 2 == 0,
            Self::Named('H') => (x - y).abs() <= range,
            Self::Named('A') => is_straight || x == y,
            Self::Named('3') => (is_straight && x + y < 0) || (x == y && x > 0),
            Self::Named(_) => true,
            Self::Custom(digits) => {
                let at = ((y + range) * (2 * range + 1) + x + range) as usize
                    - usize::from((y, x) > (0, 0));
                digits[at / 4] & (8 >> (at % 4)) != 0
            }
        }
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Named(symbol) => write!(f, "{symbol}"),
            Self::Custom(digits) => {
                f.write_str("@")?;
                digits.iter().try_for_each(|digit| write!(f, "{digit:x}"))
            }
        }
    }
}
