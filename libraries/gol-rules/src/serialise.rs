//! The `serde` feature. A rule is stored as its usual text, with any rule file on the lines below.
//!
//! These forms are promised, as file formats are.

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
        let refusal = || {
            D::Error::custom(format!(
                "{rule} is not a two-state rule on the 3x3 neighbourhood"
            ))
        };
        rule.as_table().ok_or_else(refusal)
    }
}
