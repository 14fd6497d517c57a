//! The stored form of a universe, which is promised as file formats are. What is read passes the
//! same checks as what is built.

use num_bigint::BigUint;
use serde::de::Error as _;
use serde::ser::SerializeStruct;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{Control, Pattern, Rule, Setting, StatePattern, Topology, Universe};

#[derive(Deserialize)]
struct Parts {
    pattern: Pattern,
    rule: Rule,
    topology: Topology,
    /// In decimal.
    generation: String,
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
        parts.serialize_field("generation", &self.generation().to_string())?;
        if has_layers {
            parts.serialize_field("layers", &layers)?;
        }
        parts.end()
    }
}

impl<'de> Deserialize<'de> for Universe {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Parts {
            pattern,
            rule,
            topology,
            generation,
            layers,
        } = Parts::deserialize(deserializer)?;
        let generation: BigUint = generation.parse().map_err(D::Error::custom)?;
        let states =
            StatePattern::from_layers([pattern].into_iter().chain(layers), &Control::new());
        let setting = Setting {
            rule,
            topology,
            generation,
        };
        states
            .and_then(|states| Self::of(setting, states))
            .map_err(D::Error::custom)
    }
}
