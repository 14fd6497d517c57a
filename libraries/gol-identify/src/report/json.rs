//! An identity as JSON.

use std::collections::BTreeMap;

use crate::{Growth, Identity, Measures, Motion, Peak, RuleRange, Source, common_name};
use gol::Rule;
use serde_json::{Map, Value, json};

use super::objects::commonest_first;

type Fields = Map<String, Value>;

impl Identity {
    /// What `gol identify --json` prints of a pattern under this rule.
    pub fn to_json(&self, rule: &Rule) -> Value {
        describe(self, rule)
    }
}

fn describe(identity: &Identity, rule: &Rule) -> Value {
    let parts = match identity {
        Identity::Periodic { motion, apgcode, objects, measures, .. } => vec![
            strings([("kind", &motion.kind()), ("period", &motion.period), ("dx", &motion.dx), ("dy", &motion.dy)]),
            fields(json!({
                "apgcode": Some(apgcode).filter(|code| !code.is_empty()),
                "speed": motion.to_string(),
                "name": common_name(apgcode, rule),
            })),
            counts("objects", objects, rule),
            measures.as_ref().map(|measures| of_measures(measures, motion)).unwrap_or_default(),
        ],
        Identity::Dies { lifespan, peak, .. } => {
            vec![strings([("kind", &"dies"), ("lifespan", lifespan)]), of_peak(peak)]
        }
        Identity::Settles { lifespan, population, objects, motion, peak, .. } => vec![
            strings([("kind", &"settles"), ("lifespan", lifespan), ("population", population)]),
            counts("objects", objects, rule),
            motion.as_ref().map(of_motion).unwrap_or_default(),
            of_peak(peak),
        ],
        Identity::Unknown { generations, population, trend, growth, .. } => vec![
            strings([("kind", &"unknown"), ("generations", generations), ("population", population), ("trend", trend)]),
            growth.iter().map(|growth| ("growth".into(), of_growth(growth, rule).into())).collect(),
        ],
    };
    Value::Object(parts.into_iter().flatten().collect())
}

fn fields(object: Value) -> Fields {
    object.as_object().cloned().unwrap_or_default()
}

fn strings<const N: usize>(fields: [(&str, &dyn ToString); N]) -> Fields {
    fields.into_iter().map(|(name, value)| (name.into(), value.to_string().into())).collect()
}

fn of_motion(motion: &Motion) -> Fields {
    strings([("period", &motion.period), ("dx", &motion.dx), ("dy", &motion.dy), ("speed", motion)])
}

fn of_peak(peak: &Option<Peak>) -> Fields {
    let of = |peak: &Peak| strings([("peak_population", &peak.population), ("peak_generation", &peak.generation)]);
    peak.as_ref().map(of).unwrap_or_default()
}

/// Something that settles has an object, and a source makes one. So where there is none, they were not found.
fn counts(field: &str, objects: &BTreeMap<String, u64>, rule: &Rule) -> Fields {
    let counts = commonest_first_in_json(objects);
    let names: Fields =
        objects.keys().filter_map(|code| Some((code.clone(), common_name(code, rule)?.into()))).collect();
    fields(json!({ field: counts, "names": names, "separated": !objects.is_empty() }))
}

fn commonest_first_in_json(objects: &BTreeMap<String, u64>) -> Fields {
    commonest_first(objects).map(|(code, count)| (code.clone(), count.to_string().into())).collect()
}

fn of_measures(measures: &Measures, motion: &Motion) -> Fields {
    let mut all = strings([
        ("min_population", &measures.min_population),
        ("max_population", &measures.max_population),
        ("width", &measures.width),
        ("height", &measures.height),
        ("mod", &measures.modulus),
    ]);
    all.insert("heat".into(), measures.heat().into());
    if let Some(activity) = measures.activity.filter(|_| motion.period > 1) {
        all.extend(fields(
            json!({ "volatility": activity.volatility(), "strict_volatility": activity.strict_volatility() }),
        ));
        all.extend(strings([("rotor", &activity.rotor), ("stator", &activity.stator)]));
    }
    all.extend(measures.symmetry.iter().flat_map(|symmetry| strings([("symmetry", symmetry)])));
    for (family, range) in [("rule", &measures.rules), ("isotropic_rule", &measures.isotropic_rules)] {
        if let Some(RuleRange { min, max, .. }) = range {
            all.extend(strings([(&format!("min_{family}"), min), (&format!("max_{family}"), max)]));
        }
    }
    all
}

fn of_growth(growth: &Growth, rule: &Rule) -> Fields {
    let of_source = |Source { kind, motion, products, .. }: &Source| -> Fields {
        [of_motion(motion), strings([("source", kind)]), counts("products", products, rule)]
            .into_iter()
            .flatten()
            .collect()
    };
    let mut all = strings([("order", &if matches!(growth, Growth::Linear { .. }) { "linear" } else { "quadratic" })]);
    if let Growth::Linear { sources, other_objects, apgcode, .. } = growth {
        all.extend(sources.iter().take(1).flat_map(of_source));
        all.extend(apgcode.iter().flat_map(|apgcode| strings([("apgcode", apgcode)])));
        all.insert("other_sources".into(), sources.iter().skip(1).map(of_source).collect());
        if !other_objects.is_empty() {
            all.insert("other_objects".into(), commonest_first_in_json(other_objects).into());
        }
    }
    all.extend(strings([("observed_until", &growth.observed_until())]));
    all
}
