//! Serialises coordinates and rectangles. Big integers are written as decimal strings, so in JSON a
//! cell is `{"x": 3, "y": -1}` with 64-bit coordinates, and `{"x": "3", "y": "-1"}` with big ones.

use num_bigint::BigInt;
use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::text::AsText;
use crate::{Bounds, Coordinate, Rectangle};

/// The serialised form of a [`Coordinate`]. Do not rename it: some data formats write the name.
#[derive(Serialize, Deserialize)]
struct Place<T> {
    x: T,
    y: T,
}

impl Serialize for Coordinate<i64> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self { x, y } = self;
        Place { x, y }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Coordinate<i64> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Place { x, y } = Place::deserialize(deserializer)?;
        Ok(Self::new(x, y))
    }
}

impl Serialize for Coordinate<BigInt> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let x = AsText(&self.x);
        let y = AsText(&self.y);
        Place { x, y }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Coordinate<BigInt> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Place {
            x: AsText(x),
            y: AsText(y),
        } = Place::deserialize(deserializer)?;
        Ok(Self::new(x, y))
    }
}

/// The serialised form of a [`Rectangle`]. Do not rename it: some data formats write the name.
#[derive(Serialize, Deserialize)]
struct Corners<C> {
    top_left: C,
    bottom_right: C,
}

impl<'a, T> Corners<&'a Coordinate<T>> {
    fn of(rectangle: &'a Rectangle<T>) -> Self {
        Self {
            top_left: &rectangle.top_left,
            bottom_right: &rectangle.bottom_right,
        }
    }
}

impl Serialize for Rectangle<i64> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Corners::of(self).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Rectangle<i64> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let corners = Corners::deserialize(deserializer)?;
        Ok(Self::with_corners(corners.top_left, corners.bottom_right))
    }
}

impl Serialize for Bounds {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Corners::of(self).serialize(serializer)
    }
}

/// Refuses bounds that have no cells, as [`Bounds::new`] does.
impl<'de> Deserialize<'de> for Bounds {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let corners = Corners::deserialize(deserializer)?;
        let bounds = Self::with_corners(corners.top_left, corners.bottom_right);
        if bounds.is_empty() {
            return Err(D::Error::custom(format!(
                "the bottom right, {}, is before the top left, {}",
                bounds.bottom_right, bounds.top_left
            )));
        }
        Ok(bounds)
    }
}
