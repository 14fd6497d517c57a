//! An identity as JSON. Whole numbers are decimal strings, and a field that does not apply is left
//! out.

use std::collections::BTreeMap;

use gol::Rule;
use serde::Serialize;
use serde_json::{Map, Value, json};

use super::objects::commonest_first;
use crate::{Growth, Identity, Measures, Motion, Peak, Source, common_name};

type Objects = BTreeMap<String, u64>;

#[derive(Default, Serialize)]
struct IdentityFields {
    kind: &'static str,
    #[serde(flatten)]
    own: Value,
    #[serde(flatten)]
    code: Option<Value>,
    #[serde(flatten)]
    objects: Option<Value>,
    #[serde(flatten)]
    motion: Option<Value>,
    #[serde(flatten)]
    measures: Option<MeasureFields>,
    #[serde(flatten)]
    peak: Option<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    growth: Option<GrowthFields>,
}

#[derive(Serialize)]
struct MeasureFields {
    min_population: String,
    max_population: String,
    width: String,
    height: String,
    r#mod: String,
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

#[derive(Default, Serialize)]
struct GrowthFields {
    order: &'static str,
    #[serde(flatten)]
    first_source: Option<SourceFields>,
    #[serde(skip_serializing_if = "Option::is_none")]
    apgcode: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    other_sources: Option<Vec<SourceFields>>,
    #[serde(skip_serializing_if = "Map::is_empty")]
    other_objects: Map<String, Value>,
    observed_until: String,
}

#[derive(Serialize)]
struct SourceFields {
    #[serde(flatten)]
    motion: Value,
    source: String,
    #[serde(flatten)]
    products: Value,
}

impl Identity {
    /// What `gol identify --json` prints of a pattern under this rule.
    pub fn to_json(&self, rule: &Rule) -> Value {
        let blank = IdentityFields::default();
        let fields = match self {
            Self::Periodic {
                motion,
                apgcode,
                objects,
                measures,
            } => IdentityFields {
                kind: motion.kind(),
                own: of_motion(motion),
                code: Some(
                    json!({ "apgcode": (!apgcode.is_empty()).then_some(apgcode), "name": common_name(apgcode, rule) }),
                ),
                objects: Some(of_objects("objects", objects, rule)),
                measures: measures
                    .as_ref()
                    .map(|measures| of_measures(measures, motion)),
                ..blank
            },
            Self::Dies { lifespan, peak } => IdentityFields {
                kind: "dies",
                own: json!({ "lifespan": lifespan.to_string() }),
                peak: peak.as_ref().map(of_peak),
                ..blank
            },
            Self::Settles {
                lifespan,
                population,
                objects,
                motion,
                peak,
            } => IdentityFields {
                kind: "settles",
                own: json!({ "lifespan": lifespan.to_string(), "population": population.to_string() }),
                motion: motion.as_ref().map(of_motion),
                objects: Some(of_objects("objects", objects, rule)),
                peak: peak.as_ref().map(of_peak),
                ..blank
            },
            Self::Unknown {
                generations,
                population,
                trend,
                growth,
            } => IdentityFields {
                kind: "unknown",
                own: json!({
                    "generations": generations.to_string(),
                    "population": population.to_string(),
                    "trend": trend.to_string(),
                }),
                growth: growth.as_ref().map(|growth| of_growth(growth, rule)),
                ..blank
            },
        };
        json!(fields)
    }
}

fn of_motion(motion: &Motion) -> Value {
    let Motion { period, dx, dy } = motion;
    json!({ "period": period.to_string(), "dx": dx.to_string(), "dy": dy.to_string(), "speed": motion.to_string() })
}

fn of_peak(peak: &Peak) -> Value {
    json!({ "peak_population": peak.population.to_string(), "peak_generation": peak.generation.to_string() })
}

/// Something that settles has an object, and a source makes one. So where there is none, they were
/// not found.
fn of_objects(field: &str, objects: &Objects, rule: &Rule) -> Value {
    let names: BTreeMap<_, _> = objects
        .keys()
        .filter_map(|code| Some((code, common_name(code, rule)?)))
        .collect();
    json!({ field: counts(objects), "names": names, "separated": !objects.is_empty() })
}

fn counts(objects: &Objects) -> Map<String, Value> {
    commonest_first(objects)
        .map(|(code, count)| (code.clone(), count.to_string().into()))
        .collect()
}

fn of_measures(measures: &Measures, motion: &Motion) -> MeasureFields {
    let activity = measures
        .activity
        .filter(|_| motion.period > 1)
        .map(|cells| {
            json!({
                "volatility": cells.volatility(),
                "strict_volatility": cells.strict_volatility(),
                "rotor": cells.rotor.to_string(),
                "stator": cells.stator.to_string(),
            })
        });
    MeasureFields {
        min_population: measures.min_population.to_string(),
        max_population: measures.max_population.to_string(),
        width: measures.width.to_string(),
        height: measures.height.to_string(),
        r#mod: measures.modulus.to_string(),
        heat: measures.heat(),
        activity,
        symmetry: measures.symmetry.map(|symmetry| symmetry.to_string()),
        rules: measures
            .rules
            .as_ref()
            .map(|range| json!({ "min_rule": range.min.to_string(), "max_rule": range.max.to_string() })),
        isotropic_rules: measures.isotropic_rules.as_ref().map(
            |range| json!({ "min_isotropic_rule": range.min.to_string(), "max_isotropic_rule": range.max.to_string() }),
        ),
    }
}

fn of_growth(growth: &Growth, rule: &Rule) -> GrowthFields {
    let observed_until = growth.observed_until().to_string();
    let Growth::Linear {
        sources,
        other_objects,
        apgcode,
        ..
    } = growth
    else {
        return GrowthFields {
            order: "quadratic",
            observed_until,
            ..GrowthFields::default()
        };
    };
    let mut sources = sources.iter().map(
        |Source {
             kind,
             motion,
             products,
         }| SourceFields {
            motion: of_motion(motion),
            source: kind.to_string(),
            products: of_objects("products", products, rule),
        },
    );
    GrowthFields {
        order: "linear",
        first_source: sources.next(),
        apgcode: apgcode.clone(),
        other_sources: Some(sources.collect()),
        other_objects: counts(other_objects),
        observed_until,
    }
}
