//! Reads and writes the census file.
//!
//! It is one JSON object, whose numbers are decimal strings because they can pass 2^53.

use std::collections::BTreeMap;
use std::error::Error;

use serde::Deserialize;
use serde_json::{Map, Value, json};

use crate::tally::{SAMPLES, Tally};
use crate::{Census, CensusError, Shard};

const FORMAT: &str = "gol-census";
const VERSION: u32 = 1;

#[derive(Deserialize)]
struct Label {
    format: String,
    version: u32,
}

#[derive(Deserialize)]
struct Record {
    soups: String,
    objects: BTreeMap<String, String>,
    samples: BTreeMap<String, Vec<String>>,
    unsettled: Vec<String>,
    rule: String,
    seed: String,
    target: String,
    shards: BTreeMap<String, String>,
}

impl Census {
    /// The census file's text, on one line.
    pub fn to_json(&self) -> String {
        let strings =
            |numbers: &mut dyn Iterator<Item = u64>| Value::from_iter(numbers.map(|number| number.to_string()));
        let by_object = |value: &dyn Fn(&str, u64) -> Value| {
            Map::from_iter(self.objects().map(|(code, count)| (code.into(), value(code, count))))
        };
        let record = json!({
            "soups": self.soups().to_string(),
            "objects": by_object(&|_, count| count.to_string().into()),
            "samples": by_object(&|code, _| strings(&mut self.samples(code).iter().copied())),
            "unsettled": strings(&mut self.unsettled()),
            "rule": self.rule.to_string(),
            "seed": self.seed.to_string(),
            "target": self.target.to_string(),
            "shards": Map::from_iter(self.shards.iter().map(|(shard, done)| (shard.to_string(), done.to_string().into()))),
            "format": FORMAT,
            "version": VERSION,
        });
        record.to_string()
    }

    /// Reads a census file.
    ///
    /// # Errors
    /// [`CensusError::Unreadable`] if it is something else, is damaged, or is of a later version.
    pub fn from_json(bytes: impl AsRef<[u8]>) -> Result<Self, CensusError> {
        let bytes = bytes.as_ref();
        read(bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes)).map_err(CensusError::Unreadable)
    }
}

fn read(bytes: &[u8]) -> Result<Census, Box<dyn Error + Send + Sync>> {
    match serde_json::from_slice(bytes)? {
        Label { format, .. } if format != FORMAT => return Err(format!("its format is {format:?}").into()),
        Label { version: VERSION, .. } => {}
        Label { version, .. } => return Err(format!("it is of version {version}, which needs a later gol").into()),
    }
    let record: Record = serde_json::from_slice(bytes)?;
    let number = |text: &String| text.parse::<u64>().map_err(|_| format!("{text:?} is not a whole number"));
    let mut tally =
        Tally { unsettled: record.unsettled.iter().map(number).collect::<Result<_, _>>()?, ..Tally::default() };
    let soups = number(&record.soups)?;
    let settled = soups.checked_sub(tally.unsettled.len() as u64).ok_or("it has more unsettled soups than soups")?;
    if tally.unsettled.len() < record.unsettled.len() {
        return Err("it lists an unsettled soup twice".into());
    }
    if let Some(apgcode) = record.samples.keys().find(|apgcode| !record.objects.contains_key(*apgcode)) {
        return Err(format!("it has samples of {apgcode:?}, but no count").into());
    }
    for (apgcode, count) in &record.objects {
        let count = number(count)?;
        let seeds: Vec<u64> =
            record.samples.get(apgcode).into_iter().flatten().map(number).collect::<Result<_, _>>()?;
        // Each sample is another soup that settled, and that left the object at least once.
        if seeds.len() > SAMPLES
            || (seeds.len() as u64).max(1) > count.min(settled)
            || !seeds.is_sorted_by(|one, next| one < next)
            || seeds.iter().any(|seed| tally.unsettled.contains(seed))
            || !apgcode.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
        {
            return Err(format!("its entry for {apgcode:?} is damaged").into());
        }
        tally.objects.insert(apgcode.clone(), (count, seeds));
    }
    let mut census = Census::new(number(&record.seed)?, number(&record.target)?).with_rule(record.rule.parse()?);
    census.shards.clear();
    for (shard, done) in &record.shards {
        let (shard, done): (Shard, u64) = (shard.parse()?, number(done)?);
        if done > shard.share_of(census.target)
            || census.shards.keys().next().is_some_and(|other| other.count != shard.count)
        {
            return Err(format!("its entry for shard {shard} is damaged").into());
        }
        census.shards.insert(shard, done);
    }
    if census.shards.is_empty() || census.shards.len() < record.shards.len() || census.soups() != soups {
        return Err("its shards do not add up to its soups".into());
    }
    Ok(Census { tally, ..census })
}
