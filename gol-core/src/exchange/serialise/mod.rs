//! The `serde` feature, for the value types that cannot simply derive it.
//!
//! Rules and topologies are their usual text, and big integers are decimal strings. What is read passes the same
//! checks as what is built. These forms are promised, as file formats are.

mod pattern;

use std::fmt::Display;
use std::str::FromStr;

use num_bigint::{BigInt, BigUint};
use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{Bounds, Coordinate, LifeLike, Pattern, Rule, RuleString, RuleTable, Topology, Universe};

/// A value that is stored as the text that it displays and parses.
struct Text<T>(T);

impl<T: Display> Serialize for Text<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0)
    }
}

impl<'de, T: FromStr<Err: Display>> Deserialize<'de> for Text<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map(Self).map_err(D::Error::custom)
    }
}

/// Stores a type as another, given the way there and the way back, which may fail.
macro_rules! stored_as {
    ($type:ty, $form:ty, $there:expr, $back:expr $(,)?) => {
        impl serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                let there: fn(&Self) -> $form = $there;
                serde::Serialize::serialize(&there(self), serializer)
            }
        }

        impl<'de> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let back: fn($form) -> Result<Self, Box<dyn std::error::Error>> = $back;
                back(serde::Deserialize::deserialize(deserializer)?).map_err(serde::de::Error::custom)
            }
        }
    };
}
use stored_as;

stored_as!(Rule, Text<Self>, |rule| Text(rule.clone()), |text| Ok(text.0));
stored_as!(RuleString, Text<Self>, |both| Text(both.clone()), |text| Ok(text.0));
stored_as!(Topology, Text<Self>, |topology| Text(*topology), |text| Ok(text.0));
stored_as!(LifeLike, Rule, |counts| (*counts).into(), |rule| {
    Ok(rule.as_life_like().ok_or_else(|| format!("{rule} is not a Life-like rule"))?)
});
stored_as!(RuleTable, Rule, |table| (*table).into(), |rule| {
    Ok(rule.as_table().ok_or_else(|| format!("{rule} is not a two-state rule on the 3x3 neighbourhood"))?)
});

#[derive(Serialize, Deserialize)]
struct Place<T> {
    x: T,
    y: T,
}

stored_as!(Coordinate, Place<i64>, |cell| Place { x: cell.x, y: cell.y }, |place| Ok(Self::new(place.x, place.y)));
stored_as!(
    Coordinate<BigInt>,
    Place<Text<BigInt>>,
    |cell| Place { x: Text(cell.x.clone()), y: Text(cell.y.clone()) },
    |place| Ok(Self::new(place.x.0, place.y.0)),
);

#[derive(Serialize, Deserialize)]
struct Corners {
    top_left: Coordinate<BigInt>,
    bottom_right: Coordinate<BigInt>,
}

stored_as!(
    Bounds,
    Corners,
    |bounds| Corners { top_left: bounds.top_left().clone(), bottom_right: bounds.bottom_right().clone() },
    |Corners { top_left, bottom_right }| {
        if bottom_right.x < top_left.x || bottom_right.y < top_left.y {
            return Err(format!("the bottom right, {bottom_right}, is before the top left, {top_left}").into());
        }
        Ok(Self::between(top_left, bottom_right))
    },
);

#[derive(Serialize, Deserialize)]
struct Parts {
    pattern: Pattern,
    rule: Rule,
    topology: Topology,
    generation: Text<BigUint>,
}

stored_as!(
    Universe,
    Parts,
    |universe| Parts {
        pattern: universe.pattern().clone(),
        rule: universe.rule().clone(),
        topology: universe.topology(),
        generation: Text(universe.generation().clone()),
    },
    |Parts { pattern, rule, topology, generation }| {
        Ok(Self::new(pattern).with_rule(rule).with_generation(generation.0).with_topology(topology)?)
    },
);
