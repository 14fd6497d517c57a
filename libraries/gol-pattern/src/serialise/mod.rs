//! The `serde` feature, for the value types that cannot simply derive it.
//!
//! Rule strings and topologies are their usual text, with any rule file on the lines below. Big
//! integers are decimal strings. What is read passes the same checks as what is built. These forms
//! are promised, as file formats are.

mod pattern;

use std::fmt::Display;
use std::str::FromStr;

use num_bigint::BigInt;
use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{
    Bounds, Control, Coordinate, Pattern, Rectangle, Rule, RuleString, StatePattern, Topology,
};

/// A value that is stored as the text that it displays and parses.
struct Text<T>(T);

impl<T: Display> Serialize for Text<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0)
    }
}

impl<'de, T: FromStr<Err: Display>> Deserialize<'de> for Text<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?
            .parse()
            .map(Self)
            .map_err(D::Error::custom)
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
                back(serde::Deserialize::deserialize(deserializer)?)
                    .map_err(serde::de::Error::custom)
            }
        }
    };
}
use stored_as;

stored_as!(
    RuleString,
    String,
    |both| both
        .rule
        .rule_file()
        .map_or_else(|| both.to_string(), |file| format!("{both}\n{file}")),
    |text| {
        let Some((named, file)) = text
            .split_once('\n')
            .filter(|(_, file)| file.starts_with("@RULE"))
        else {
            return Ok(text.parse()?);
        };
        let (name, suffix) = named.split_once(':').unwrap_or((named, ""));
        Ok(Self::new(
            Rule::from_rule_file(name, file)?,
            suffix.parse()?,
        ))
    },
);
stored_as!(Topology, Text<Self>, |topology| Text(*topology), |text| Ok(
    text.0
));

#[derive(Serialize, Deserialize)]
struct Place<T> {
    x: T,
    y: T,
}

stored_as!(
    Coordinate,
    Place<i64>,
    |cell| Place {
        x: cell.x,
        y: cell.y
    },
    |place| Ok(Self::new(place.x, place.y))
);
stored_as!(
    Coordinate<BigInt>,
    Place<Text<BigInt>>,
    |cell| Place {
        x: Text(cell.x.clone()),
        y: Text(cell.y.clone())
    },
    |place| Ok(Self::new(place.x.0, place.y.0)),
);

#[derive(Serialize, Deserialize)]
struct Corners<C> {
    top_left: C,
    bottom_right: C,
}

stored_as!(
    Rectangle,
    Corners<Coordinate>,
    |&Rectangle {
         top_left,
         bottom_right,
     }| Corners {
        top_left,
        bottom_right
    },
    |corners| Ok(Self::with_corners(corners.top_left, corners.bottom_right)),
);
stored_as!(
    Bounds,
    Corners<Coordinate<BigInt>>,
    |bounds| Corners {
        top_left: bounds.top_left.clone(),
        bottom_right: bounds.bottom_right.clone()
    },
    |Corners {
         top_left,
         bottom_right,
     }| {
        if bottom_right.x < top_left.x || bottom_right.y < top_left.y {
            return Err(format!(
                "the bottom right, {bottom_right}, is before the top left, {top_left}"
            )
            .into());
        }
        Ok(Self {
            top_left,
            bottom_right,
        })
    },
);

stored_as!(
    StatePattern,
    Vec<Pattern>,
    |states| states.layers().cloned().collect(),
    |layers| { Ok(Self::from_layers(layers, &Control::new())?) }
);
