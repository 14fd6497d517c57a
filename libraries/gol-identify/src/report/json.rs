//! Presents an [`Identity`] as JSON. `docs/json.md` says what each field means.
//!
//! Whole numbers are written as decimal strings, and a field that does not apply is left out.
//! Fields appear in the order in which they are declared here. A field that is marked `flatten`
//! adds its own fields to the enclosing object, or adds nothing if it is `None`.

use std::collections::BTreeMap;

use gol::Rule;
use serde::Serialize;
use serde_json::{Map, Value, json};

use super::objects::commonest_first;
use crate::identity::ObjectCounts;
use crate::{Activity, Growth, Identity, Measures, Motion, Peak, RuleRange, Source, common_name};

impl Identity {
    /// The JSON that `gol identify --json` prints. `rule` is the pattern's rule, which decides the
    /// common names of its objects.
    pub fn to_json(&self, rule: &Rule) -> Value {
        match self {
            Self::Periodic {
                motion,
                apgcode,
                objects,
                measures,
            } => json!(PeriodicFields {
                kind: motion.kind(),
                motion: motion_fields(motion),
                apgcode: apgcode_fields(apgcode, rule),
                objects: object_fields("objects", objects, rule),
                measures: measures
                    .as_ref()
                    .map(|measures| measure_fields(measures, motion)),
            }),
            Self::Dies { lifespan, peak } => json!(DiesFields {
                kind: "dies",
                lifespan: lifespan.to_string(),
                peak: peak.as_ref().map(peak_fields),
            }),
            Self::Settles {
                lifespan,
                population,
                objects,
                motion,
                peak,
            } => json!(SettlesFields {
                kind: "settles",
                lifespan: lifespan.to_string(),
                population: population.to_string(),
                objects: object_fields("objects", objects, rule),
                motion: motion.as_ref().map(motion_fields),
                peak: peak.as_ref().map(peak_fields),
            }),
            Self::Unknown {
                generations,
                population,
                trend,
                growth,
            } => json!(UnknownFields {
                kind: "unknown",
                generations: generations.to_string(),
                population: population.to_string(),
                trend: trend.to_string(),
                growth: growth.as_ref().map(|growth| growth_fields(growth, rule)),
            }),
        }
    }
}

#[derive(Serialize)]
struct PeriodicFields {
    kind: &'static str,
    #[serde(flatten)]
    motion: Value,
    #[serde(flatten)]
    apgcode: Value,
    #[serde(flatten)]
    objects: Value,
    #[serde(flatten)]
    measures: Option<MeasureFields>,
}

#[derive(Serialize)]
struct DiesFields {
    kind: &'static str,
    lifespan: String,
    #[serde(flatten)]
    peak: Option<Value>,
}

#[derive(Serialize)]
struct SettlesFields {
    kind: &'static str,
    lifespan: String,
    population: String,
    #[serde(flatten)]
    objects: Value,
    #[serde(flatten)]
    motion: Option<Value>,
    #[serde(flatten)]
    peak: Option<Value>,
}

#[derive(Serialize)]
struct UnknownFields {
    kind: &'static str,
    generations: String,
    population: String,
    trend: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    growth: Option<Value>,
}

fn motion_fields(motion: &Motion) -> Value {
    json!({
        "period": motion.period.to_string(),
        "dx": motion.dx.to_string(),
        "dy": motion.dy.to_string(),
        "speed": motion.to_string(),
    })
}

/// The pattern's standard code and its common name. Each is `null` if the pattern has none.
fn apgcode_fields(apgcode: &str, rule: &Rule) -> Value {
    let has_apgcode = !apgcode.is_empty();
    json!({
        "apgcode": has_apgcode.then_some(apgcode),
        "name": common_name(apgcode, rule),
    })
}

fn peak_fields(peak: &Peak) -> Value {
    json!({
        "peak_population": peak.population.to_string(),
        "peak_generation": peak.generation.to_string(),
    })
}

/// Three fields: the objects' counts, their common names, and whether they could be separated.
/// `counts_key` is the name of the first field.
fn object_fields(counts_key: &str, objects: &ObjectCounts, rule: &Rule) -> Value {
    let mut names = BTreeMap::new();
    for apgcode in objects.keys() {
        if let Some(name) = common_name(apgcode, rule) {
            names.insert(apgcode, name);
        }
    }
    // There is always at least one object to count. So an empty map means that the cells could not
    // be separated into objects.
    let were_separated = !objects.is_empty();
    json!({
        counts_key: counts_by_apgcode(objects),
        "names": names,
        "separated": were_separated,
    })
}

fn counts_by_apgcode(objects: &ObjectCounts) -> Map<String, Value> {
    commonest_first(objects)
        .into_iter()
        .map(|(apgcode, count)| (apgcode.clone(), Value::String(count.to_string())))
        .collect()
}

#[derive(Serialize)]
struct MeasureFields {
    min_population: String,
    max_population: String,
    width: String,
    height: String,
    #[serde(rename = "mod")]
    modulus: String,
    heat: f64,
    #[serde(flatten)]
    activity: Option<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    symmetry: Option<String>,
    #[serde(flatten)]
    rules: Option<Value>,
    #[serde(flatten)]
    isotropic_rules: Option<Value>,
}

fn measure_fields(measures: &Measures, motion: &Motion) -> MeasureFields {
    // A still life has no activity worth reporting.
    let activity = if motion.period > 1 {
        measures.activity.map(activity_fields)
    } else {
        None
    };
    MeasureFields {
        min_population: measures.min_population.to_string(),
        max_population: measures.max_population.to_string(),
        width: measures.width.to_string(),
        height: measures.height.to_string(),
        modulus: measures.modulus.to_string(),
        heat: measures.heat(),
        activity,
        symmetry: measures.symmetry.map(|symmetry| symmetry.to_string()),
        rules: measures.rules.as_ref().map(rule_fields),
        isotropic_rules: measures.isotropic_rules.as_ref().map(isotropic_rule_fields),
    }
}

fn activity_fields(activity: Activity) -> Value {
    json!({
        "volatility": activity.volatility(),
        "strict_volatility": activity.strict_volatility(),
        "rotor": activity.rotor.to_string(),
        "stator": activity.stator.to_string(),
    })
}

/// The least and the greatest of the rules in which the pattern behaves the same.
fn rule_fields(range: &RuleRange) -> Value {
    json!({
        "min_rule": range.min.to_string(),
        "max_rule": range.max.to_string(),
    })
}

fn isotropic_rule_fields(range: &RuleRange) -> Value {
    json!({
        "min_isotropic_rule": range.min.to_string(),
        "max_isotropic_rule": range.max.to_string(),
    })
}

#[derive(Serialize)]
struct LinearGrowthFields {
    order: &'static str,
    #[serde(flatten)]
    first_source: Option<SourceFields>,
    #[serde(skip_serializing_if = "Option::is_none")]
    apgcode: Option<String>,
    other_sources: Vec<SourceFields>,
    #[serde(skip_serializing_if = "Map::is_empty")]
    other_objects: Map<String, Value>,
    observed_until: String,
}

fn growth_fields(growth: &Growth, rule: &Rule) -> Value {
    match growth {
        Growth::Linear {
            sources,
            other_objects,
            apgcode,
            observed_until,
        } => {
            let mut sources = sources.iter().map(|source| source_fields(source, rule));
            let first_source = sources.next();
            json!(LinearGrowthFields {
                order: "linear",
                first_source,
                apgcode: apgcode.clone(),
                other_sources: sources.collect(),
                other_objects: counts_by_apgcode(other_objects),
                observed_until: observed_until.to_string(),
            })
        }
        Growth::Quadratic { observed_until } => json!({
            "order": "quadratic",
            "observed_until": observed_until.to_string(),
        }),
    }
}

/// A *source* is a part of the pattern that keeps making objects, such as a gun.
#[derive(Serialize)]
struct SourceFields {
    #[serde(flatten)]
    motion: Value,
    #[serde(rename = "source")]
    kind: String,
    #[serde(flatten)]
    products: Value,
}

fn source_fields(source: &Source, rule: &Rule) -> SourceFields {
    SourceFields {
        motion: motion_fields(&source.motion),
        kind: source.kind.to_string(),
        products: object_fields("products", &source.products, rule),
    }
}
