//! The form in which `serde` stores a universe. Like a file format, it must stay readable in every
//! later release. A universe that is read passes the same checks as one that is built.

use std::iter;

use num_bigint::BigUint;
use serde::de::Error as _;
use serde::ser::SerializeStruct;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{Control, Pattern, Rule, Setting, StatePattern, Topology, Universe};

/// The stored fields. Some formats store the struct's name too, so that must not change either.
#[derive(Deserialize)]
struct Parts {
    pattern: Pattern,
    rule: Rule,
    topology: Topology,
    /// The generation's number, in decimal.
    generation: String,
    /// Cells with more than two states are stored as several [layers](StatePattern::layers). The
    /// first is `pattern`, and these are the others.
    #[serde(default)]
    layers: Vec<Pattern>,
}

impl Serialize for Universe {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let layers: Vec<_> = self.states().layers().skip(1).collect();
        // An empty list is left out of text formats only. A binary format may identify fields by
        // their order, so it needs them all.
        let writes_layers = !layers.is_empty() || !serializer.is_human_readable();
        let field_count = if writes_layers { 5 } else { 4 };
        let mut parts = serializer.serialize_struct("Parts", field_count)?;
        parts.serialize_field("pattern", self.pattern())?;
        parts.serialize_field("rule", self.rule())?;
        parts.serialize_field("topology", &self.topology())?;
        parts.serialize_field("generation", &self.generation().to_string())?;
        if writes_layers {
            parts.serialize_field("layers", &layers)?;
        }
        parts.end()
    }
}

impl<'de> Deserialize<'de> for Universe {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let parts = Parts::deserialize(deserializer)?;
        let generation: BigUint = parts.generation.parse().map_err(D::Error::custom)?;
        let setting = Setting {
            rule: parts.rule,
            topology: parts.topology,
            generation,
        };
        let layers = iter::once(parts.pattern).chain(parts.layers);
        let states =
            StatePattern::from_layers(layers, &Control::new()).map_err(D::Error::custom)?;
        Self::of(setting, states).map_err(D::Error::custom)
    }
}
