//! The `serde` feature, for the value types that cannot simply derive it.
//!
//! Rules and topologies are their usual text, with any rule file on the lines below. Big integers are decimal strings.
//! What is read passes the same checks as what is built. These forms are promised, as file formats are.

mod pattern;

use std::fmt::Display;
use std::str::FromStr;

use num_bigint::{BigInt, BigUint};
use serde::de::Error as _;
use serde::ser::SerializeStruct;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{
    Bounds, Control, Coordinate, LifeLike, Pattern, Rule, RuleString, RuleTable, StatePattern, Topology, Universe,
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

stored_as!(Rule, RuleString, |rule| RuleString::new(rule.clone(), Topology::UNBOUNDED), |both| {
    both.topology.require_unbounded().map_err(|_| format!("{both} names a grid, where only a rule can be given"))?;
    Ok(both.rule)
});
stored_as!(
    RuleString,
    String,
    |both| both.rule.rule_file().map_or_else(|| both.to_string(), |file| format!("{both}\n{file}")),
    |text| {
        let Some((named, file)) = text.split_once('\n').filter(|(_, file)| file.starts_with("@RULE")) else {
            return Ok(text.parse()?);
        };
        let (name, suffix) = named.split_once(':').unwrap_or((named, ""));
        Ok(Self::new(Rule::from_rule_file(name, file)?, suffix.parse()?))
    },
);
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

stored_as!(StatePattern, Vec<Pattern>, |states| states.layers().cloned().collect(), |layers| {
    Ok(Self::from_layers(layers, &Control::new())?)
});

#[derive(Deserialize)]
struct Parts {
    pattern: Pattern,
    rule: Rule,
    topology: Topology,
    generation: Text<BigUint>,
    /// Those after the first, which is the pattern.
    #[serde(default)]
    layers: Vec<Pattern>,
}

impl Serialize for Universe {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let layers = Vec::from_iter(self.states().layers().skip(1));
        // A format that does not name its fields cannot leave one out.
        let has_layers = !(layers.is_empty() && serializer.is_human_readable());
        let mut parts = serializer.serialize_struct("Parts", 4 + usize::from(has_layers))?;
        parts.serialize_field("pattern", self.pattern())?;
        parts.serialize_field("rule", self.rule())?;
        parts.serialize_field("topology", &self.topology())?;
        parts.serialize_field("generation", &Text(self.generation()))?;
        if has_layers {
            parts.serialize_field("layers", &layers)?;
        }
        parts.end()
    }
}

impl<'de> Deserialize<'de> for Universe {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Parts { pattern, rule, topology, generation, layers } = Parts::deserialize(deserializer)?;
        let states = StatePattern::from_layers([pattern].into_iter().chain(layers), &Control::new());
        let setting = Self::default().with_rule(rule).with_generation(generation.0).with_topology(topology);
        setting.and_then(|setting| setting.with_states(states?)).map_err(D::Error::custom)
    }
}
