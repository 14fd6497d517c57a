//! Writes a [`Census`] as JSON. The [parent module](super) describes the format.

use serde_json::{Map, Value, json};

use super::{FORMAT, MIRRORED_VERSION, VERSION};
use crate::series::Series;
use crate::{Census, Record};

impl Census {
    /// The census file's text, on one line.
    pub fn to_json(&self) -> String {
        let mut file = json!({
            "soups": self.soups().to_string(),
            "objects": map_of_strings(self.objects()),
            "samples": samples_by_code(self),
            "unsettled": soup_names(self, &self.tally.unsettled),
            "notable": notable_by_code(self),
            "longest_lived": record_list(self, self.longest_lived()),
            "largest": record_list(self, self.largest()),
            "rule": self.rule.to_string(),
        });
        match &self.series {
            Series::Seeded(seed) => file["seed"] = json!(seed.to_string()),
            Series::Hashed { root, symmetry, .. } => {
                file["root"] = json!(root);
                file["symmetry"] = json!(symmetry.to_string());
            }
            Series::Given { digest, .. } => {
                file["sha256"] = json!(digest);
                file["given"] = map_of_strings(self.given_rles.iter());
            }
        }
        // Only soups that came from a file of version 1 are unmeasured.
        if self.unmeasured_soups > 0 {
            file["unmeasured"] = json!(self.unmeasured_soups.to_string());
            file["untried"] = soup_names(self, &self.soups_to_rerun);
        }
        file["target"] = json!(self.total_soups.to_string());
        file["shards"] = map_of_strings(self.soups_counted_by_shard.iter());
        file["format"] = json!(FORMAT);
        file["version"] = if self.series.is_mirrored() {
            json!(MIRRORED_VERSION)
        } else {
            json!(VERSION)
        };
        file.to_string()
    }
}

/// A JSON object whose values are all strings.
fn map_of_strings(pairs: impl Iterator<Item = (impl ToString, impl ToString)>) -> Value {
    pairs
        .map(|(key, value)| (key.to_string(), value.to_string()))
        .collect()
}

/// For each object's code, the names of a few soups that left that object.
fn samples_by_code(census: &Census) -> Value {
    let mut samples = Map::new();
    for (code, _) in census.objects() {
        samples.insert(code.to_owned(), soup_names(census, census.samples(code)));
    }
    Value::Object(samples)
}

/// For each kind of notable soup, such as `methuselah_25k`, its count and a few sample soups.
fn notable_by_code(census: &Census) -> Value {
    let mut notable = Map::new();
    for (code, count) in census.notable() {
        let entry = json!({
            "count": count.to_string(),
            "samples": soup_names(census, census.samples(code)),
        });
        notable.insert(code.to_owned(), entry);
    }
    Value::Object(notable)
}

fn record_list(census: &Census, records: &[Record]) -> Value {
    let mut list = Vec::new();
    for record in records {
        list.push(json!({
            "soup": soup_name(census, record.soup),
            "lifespan": record.lifespan.to_string(),
            "population": record.population.to_string(),
        }));
    }
    Value::Array(list)
}

/// A JSON array of the names of some soups.
fn soup_names<'a>(census: &Census, ids: impl IntoIterator<Item = &'a u64>) -> Value {
    ids.into_iter().map(|&id| soup_name(census, id)).collect()
}

/// What the file calls a soup: the census's *root*, a text such as `k_test`, followed by the soup's
/// id. That gives `k_test7`, or just `7` if there is no root.
fn soup_name(census: &Census, id: u64) -> String {
    format!("{}{id}", census.series.root())
}
