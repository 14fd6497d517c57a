//! `Serialize` and `Deserialize` for rules, under the `serde` feature.
//!
//! A rule is stored as one string, such as `"B3/S23"`. If the rule came from a rule file, the first
//! line of the string is the rule's name, and the text of the file follows.
//!
//! Users keep data in this form, so it must stay as stable as a file format.

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{LifeLike, Rule, RuleTable};

impl Serialize for Rule {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.rule_file() {
            Some(file) => serializer.collect_str(&format_args!("{self}\n{file}")),
            None => serializer.collect_str(self),
        }
    }
}

impl<'de> Deserialize<'de> for Rule {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = String::deserialize(deserializer)?;
        let rule = match text.split_once('\n') {
            Some((name, file)) if file.starts_with("@RULE") => Self::from_rule_file(name, file),
            _ => text.parse(),
        };
        rule.map_err(D::Error::custom)
    }
}

impl Serialize for LifeLike {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Rule::from(*self).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for LifeLike {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let rule = Rule::deserialize(deserializer)?;
        rule.as_life_like()
            .ok_or_else(|| D::Error::custom(format!("{rule} is not a Life-like rule")))
    }
}

impl Serialize for RuleTable {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Rule::from(*self).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for RuleTable {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let rule = Rule::deserialize(deserializer)?;
        rule.as_table().ok_or_else(|| {
            let message = format!("{rule} is not a two-state rule on the 3x3 neighbourhood");
            D::Error::custom(message)
        })
    }
}
