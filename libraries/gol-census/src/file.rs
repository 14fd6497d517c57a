//! Reads and writes the census file.
//!
//! It is one JSON object, whose numbers are decimal strings because they can pass 2^53. Version 2
//! only adds fields to version 1. Version 3 has the same fields, and says that the soups of its
//! root are mirrored. Only such a census is written as version 3, so that an earlier release
//! refuses it and reads any other.

use std::collections::{BTreeMap, BTreeSet};
use std::error::Error;

use serde::Deserialize;
use serde_json::{Map, Value, json};

use crate::series::Series;
use crate::tally::{Counts, RECORDS, SAMPLES, Tally};
use crate::{Census, CensusError, Record, Shard, migrate};

const FORMAT: &str = "gol-census";
const VERSION: u32 = 2;
const MIRRORED_VERSION: u32 = 3;

type Damaged = Box<dyn Error + Send + Sync>;

#[derive(Deserialize)]
struct Label {
    format: String,
    version: u32,
}

/// What every version has.
#[derive(Deserialize)]
struct Body {
    soups: String,
    objects: BTreeMap<String, String>,
    samples: BTreeMap<String, Vec<String>>,
    unsettled: Vec<String>,
    rule: String,
    target: String,
    shards: BTreeMap<String, String>,
    seed: Option<String>,
    root: Option<String>,
    symmetry: Option<String>,
    sha256: Option<String>,
}

#[derive(Deserialize)]
struct Additions {
    notable: BTreeMap<String, Notable>,
    longest_lived: Vec<StoredRecord>,
    largest: Vec<StoredRecord>,
    #[serde(default)]
    given: BTreeMap<String, String>,
    unmeasured: Option<String>,
    #[serde(default)]
    untried: Vec<String>,
}

#[derive(Deserialize)]
struct Notable {
    count: String,
    samples: Vec<String>,
}

#[derive(Deserialize)]
struct StoredRecord {
    soup: String,
    lifespan: String,
    population: String,
}

impl Census {
    /// The census file's text, on one line.
    pub fn to_json(&self) -> String {
        let name = |soup: &u64| format!("{}{soup}", self.root());
        let samples = |code: &str| Value::from_iter(self.samples(code).iter().map(name));
        let holders = |records: &[Record]| {
            Value::from_iter(records.iter().map(|Record { soup, lifespan, population }| {
                json!({ "soup": name(soup), "lifespan": lifespan.to_string(), "population": population.to_string() })
            }))
        };
        let notable = |(code, count): (&str, u64)| {
            (
                code.into(),
                json!({ "count": count.to_string(), "samples": samples(code) }),
            )
        };
        let mut file = json!({
            "soups": self.soups().to_string(),
            "objects": strings(self.objects()),
            "samples": Map::from_iter(self.objects().map(|(code, _)| (code.into(), samples(code)))),
            "unsettled": Value::from_iter(self.tally.unsettled.iter().map(name)),
            "notable": Map::from_iter(self.notable().map(notable)),
            "longest_lived": holders(self.longest_lived()),
            "largest": holders(self.largest()),
            "rule": self.rule.to_string(),
        });
        match &self.series {
            Series::Seeded(seed) => file["seed"] = seed.to_string().into(),
            Series::Hashed { root, symmetry, .. } => {
                (file["root"], file["symmetry"]) =
                    (root.as_str().into(), symmetry.to_string().into());
            }
            Series::Given { digest, .. } => {
                (file["sha256"], file["given"]) =
                    (digest.as_str().into(), strings(self.given.iter()));
            }
        }
        if self.unmeasured > 0 {
            file["unmeasured"] = self.unmeasured.to_string().into();
            file["untried"] = self.untried.iter().map(name).collect();
        }
        (file["target"], file["shards"]) =
            (self.target.to_string().into(), strings(self.shards.iter()));
        file["format"] = FORMAT.into();
        file["version"] = if self.series.is_mirrored() {
            MIRRORED_VERSION
        } else {
            VERSION
        }
        .into();
        file.to_string()
    }

    /// Reads a census file. One of an earlier version has its codes brought up to date.
    ///
    /// # Errors
    /// [`CensusError::Unreadable`] if it is something else, is damaged, or is of a later version.
    pub fn from_json(bytes: impl AsRef<[u8]>) -> Result<Self, CensusError> {
        read(encoding_rs::UTF_8.decode(bytes.as_ref()).0.as_bytes())
            .map_err(CensusError::Unreadable)
    }

    /// What comes before a soup's id in its name.
    fn root(&self) -> &str {
        if let Series::Hashed { root, .. } = &self.series {
            root
        } else {
            ""
        }
    }

    fn soup_named(&self, name: &str) -> Result<u64, Damaged> {
        let soup = number(
            name.strip_prefix(self.root())
                .ok_or_else(|| format!("{name:?} is not of its root"))?,
        )?;
        match self.series {
            Series::Hashed { .. } | Series::Given { .. } if soup >= self.target => {
                Err(format!("{name:?} is not among its soups").into())
            }
            _ => Ok(soup),
        }
    }

    fn soups_named<C: FromIterator<u64>>(&self, names: &[String]) -> Result<C, Damaged> {
        names.iter().map(|name| self.soup_named(name)).collect()
    }

    /// Checks a code's count and samples against the unsettled soups, and adds them.
    fn read_entry(
        &self,
        counts: &mut Counts,
        code: &str,
        count: &str,
        samples: &[String],
    ) -> Result<(), Damaged> {
        let (count, soups): (u64, Vec<u64>) = (number(count)?, self.soups_named(samples)?);
        let settled = self.soups() - self.tally.unsettled.len() as u64;
        // Each sample is another soup that settled, and that left the object at least once.
        if soups.len() > SAMPLES
            || (soups.len() as u64).max(1) > count.min(settled)
            || !soups.is_sorted_by(|one, next| one < next)
            || soups.iter().any(|soup| self.tally.unsettled.contains(soup))
            || !code
                .bytes()
                .all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
        {
            return Err(format!("its entry for {code:?} is damaged").into());
        }
        counts.add(code, count, &soups);
        Ok(())
    }
}

fn strings(pairs: impl Iterator<Item = (impl ToString, impl ToString)>) -> Value {
    pairs
        .map(|(key, value)| (key.to_string(), value.to_string()))
        .collect()
}

fn number(text: &str) -> Result<u64, Damaged> {
    text.parse()
        .map_err(|_| format!("{text:?} is not a whole number").into())
}

fn read(bytes: &[u8]) -> Result<Census, Damaged> {
    let body = |is_mirrored| read_body(serde_json::from_slice(bytes)?, is_mirrored);
    match serde_json::from_slice(bytes)? {
        Label { format, .. } if format != FORMAT => Err(format!("its format is {format:?}").into()),
        Label { version: 1, .. } => Ok(migrate::from_version_1(body(false)?)?),
        Label {
            version: VERSION, ..
        } => read_additions(body(false)?, serde_json::from_slice(bytes)?),
        Label {
            version: MIRRORED_VERSION,
            ..
        } => read_additions(body(true)?, serde_json::from_slice(bytes)?),
        Label { version, .. } => {
            Err(format!("it is of version {version}, which needs a later gol").into())
        }
    }
}

fn read_body(body: Body, is_mirrored: bool) -> Result<Census, Damaged> {
    let series = match (body.seed, body.root, body.symmetry, body.sha256) {
        (Some(seed), None, None, None) => Series::Seeded(number(&seed)?),
        (None, Some(root), Some(symmetry), None) => Series::Hashed {
            root,
            symmetry: symmetry.parse()?,
            is_mirrored,
        },
        (None, None, None, Some(digest)) => Series::Given {
            digest,
            soups: [].into(),
        },
        _ => return Err("it must have a seed, or a root and a symmetry, or a SHA-256".into()),
    };
    let mut census = Census {
        rule: body.rule.parse()?,
        ..Census::of(series, number(&body.target)?)
    };
    if census.rule.as_table().is_none() {
        return Err(format!("no census is taken under its rule, {}", census.rule).into());
    }
    census.shards.clear();
    for (shard, done) in &body.shards {
        let (shard, done): (Shard, u64) = (shard.parse()?, number(done)?);
        if done > shard.share_of(census.target)
            || census
                .shards
                .keys()
                .next()
                .is_some_and(|other| other.count != shard.count)
        {
            return Err(format!("its entry for shard {shard} is damaged").into());
        }
        census.shards.insert(shard, done);
    }
    if census.shards.is_empty()
        || census.shards.len() < body.shards.len()
        || census.soups() != number(&body.soups)?
    {
        return Err("its shards do not add up to its soups".into());
    }
    census.tally.unsettled = census.soups_named(&body.unsettled)?;
    if census.tally.unsettled.len() as u64 > census.soups() {
        return Err("it has more unsettled soups than soups".into());
    }
    if census.tally.unsettled.len() < body.unsettled.len() {
        return Err("it lists an unsettled soup twice".into());
    }
    if let Some(apgcode) = body
        .samples
        .keys()
        .find(|apgcode| !body.objects.contains_key(*apgcode))
    {
        return Err(format!("it has samples of {apgcode:?}, but no count").into());
    }
    let mut objects = Counts::default();
    for (apgcode, count) in &body.objects {
        census.read_entry(
            &mut objects,
            apgcode,
            count,
            body.samples.get(apgcode).map_or(&[], Vec::as_slice),
        )?;
    }
    census.tally.objects = objects;
    Ok(census)
}

fn read_additions(mut census: Census, additions: Additions) -> Result<Census, Damaged> {
    let mut added = Tally::default();
    for (code, Notable { count, samples }) in &additions.notable {
        census.read_entry(&mut added.notable, code, count, samples)?;
    }
    for holders in [&additions.longest_lived, &additions.largest] {
        if holders.len() > RECORDS {
            return Err("it has too many records".into());
        }
        for StoredRecord {
            soup,
            lifespan,
            population,
        } in holders
        {
            let soup = census.soup_named(soup)?;
            added.consider(Record {
                soup,
                lifespan: number(lifespan)?,
                population: number(population)?,
            });
        }
    }
    census.tally.absorb(&added);
    census.unmeasured = additions.unmeasured.as_deref().map_or(Ok(0), number)?;
    census.untried = census.soups_named::<BTreeSet<_>>(&additions.untried)?;
    if census.unmeasured > census.soups() || !census.untried.is_subset(&census.tally.unsettled) {
        return Err("what it has from version 1 is damaged".into());
    }
    for (soup, rle) in additions.given {
        if !rle
            .bytes()
            .all(|byte| byte.is_ascii_digit() || b"bo$!".contains(&byte))
        {
            return Err(format!("the cells of its soup {soup:?} are damaged").into());
        }
        census.given.insert(census.soup_named(&soup)?, rle);
    }
    if let Some(soup) = census
        .tally
        .soups_named()
        .find(|&soup| census.recipe(soup).is_none())
    {
        return Err(format!("it lacks the cells of its soup {soup}").into());
    }
    Ok(census)
}
