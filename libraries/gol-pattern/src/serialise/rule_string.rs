//! Serialises a [`RuleString`] or a [`Topology`] as its usual text, such as `B3/S23:T64,48`.
//!
//! Some rules are defined by a rule file, and their rule string holds only a name. The text of that
//! file, which starts with `@RULE`, then follows on the lines below the rule string.

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::text::AsText;
use crate::{Rule, RuleString, Topology};

impl Serialize for RuleString {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let text = match self.rule.rule_file() {
            Some(rule_file) => format!("{self}\n{rule_file}"),
            None => self.to_string(),
        };
        text.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for RuleString {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = String::deserialize(deserializer)?;
        match text.split_once('\n') {
            Some((first_line, rule_file)) if rule_file.starts_with("@RULE") => {
                let (name, suffix) = first_line.split_once(':').unwrap_or((first_line, ""));
                let rule = Rule::from_rule_file(name, rule_file).map_err(D::Error::custom)?;
                let topology = suffix.parse().map_err(D::Error::custom)?;
                Ok(Self::new(rule, topology))
            }
            _ => text.parse().map_err(D::Error::custom),
        }
    }
}

impl Serialize for Topology {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        AsText(self).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Topology {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let AsText(topology) = AsText::deserialize(deserializer)?;
        Ok(topology)
    }
}
