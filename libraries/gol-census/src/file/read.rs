//! Reads a [`Census`] from JSON, and checks that the parts of the file agree with each other. The
//! [parent module](super) describes the format.
//!
//! In the error messages, "it" is the file.

use std::collections::{BTreeMap, BTreeSet};
use std::error::Error;
use std::sync::Arc;

use serde::Deserialize;

use super::{FORMAT, MIRRORED_VERSION, VERSION, migrate};
use crate::series::Series;
use crate::tally::{MAX_RECORDS, MAX_SAMPLES, Tally};
use crate::{Census, CensusError, Record, Shard};

/// The reason why a file cannot be read.
type ReadError = Box<dyn Error + Send + Sync>;

/// The fields that say what kind of file this is.
#[derive(Deserialize)]
struct Label {
    format: String,
    version: u32,
}

/// The fields that every version has.
#[derive(Deserialize)]
struct Body {
    /// How many soups have been counted.
    soups: String,
    /// The count of each object, by its code.
    objects: BTreeMap<String, String>,
    /// The names of a few soups that left each object, by its code.
    samples: BTreeMap<String, Vec<String>>,
    unsettled: Vec<String>,
    rule: String,
    /// How many soups the whole census has.
    target: String,
    /// How many soups have been counted in each *shard*, a part of the census that can run alone.
    shards: BTreeMap<String, String>,
    // The remaining fields say where the soups come from.
    seed: Option<String>,
    root: Option<String>,
    symmetry: Option<String>,
    sha256: Option<String>,
}

/// The fields that version 2 added.
#[derive(Deserialize)]
struct Additions {
    notable: BTreeMap<String, Notable>,
    longest_lived: Vec<StoredRecord>,
    largest: Vec<StoredRecord>,
    /// For a census of the caller's own soups: the RLE of each soup that the results mention.
    #[serde(default)]
    given: BTreeMap<String, String>,
    /// How many of the soups were counted under version 1, which kept no records.
    unmeasured: Option<String>,
    /// The soups that version 1 listed as unsettled, and that have not been run again yet.
    #[serde(default)]
    untried: Vec<String>,
}

/// The entry for one kind of notable soup, such as `methuselah_25k`.
#[derive(Deserialize)]
struct Notable {
    count: String,
    samples: Vec<String>,
}

/// A [`Record`] as the file has it.
#[derive(Deserialize)]
struct StoredRecord {
    soup: String,
    lifespan: String,
    population: String,
}

impl Census {
    /// Reads the text of a census file. If the file is of an earlier version, the codes of its
    /// objects are brought up to date.
    ///
    /// # Errors
    /// [`CensusError::Unreadable`] if the text is not a census file, is damaged, or is of a later
    /// version.
    pub fn from_json(bytes: impl AsRef<[u8]>) -> Result<Self, CensusError> {
        // Decoding removes a byte order mark, and converts UTF-16 text that starts with one.
        let (text, _encoding, _had_errors) = encoding_rs::UTF_8.decode(bytes.as_ref());
        read_census(text.as_bytes()).map_err(CensusError::Unreadable)
    }
}

fn read_census(json: &[u8]) -> Result<Census, ReadError> {
    let Label { format, version } = serde_json::from_slice(json)?;
    if format != FORMAT {
        return Err(format!("its format is {format:?}").into());
    }
    if !matches!(version, 1 | VERSION | MIRRORED_VERSION) {
        return Err(format!("it is of version {version}, which needs a later gol").into());
    }

    let is_mirrored = version == MIRRORED_VERSION;
    let mut census = read_body(&serde_json::from_slice(json)?, is_mirrored)?;
    if version == 1 {
        migrate::upgrade_from_version_1(&mut census)?;
    } else {
        read_additions(&mut census, serde_json::from_slice(json)?)?;
    }
    Ok(census)
}

fn read_body(body: &Body, is_mirrored: bool) -> Result<Census, ReadError> {
    let series = read_series(body, is_mirrored)?;
    let rule = body.rule.parse()?;
    let total_soups = parse_number(&body.target)?;
    let mut census = Census {
        rule,
        ..Census::from_series(series, total_soups)
    };
    let has_two_states_and_range_1 = census.rule.as_table().is_some();
    if !has_two_states_and_range_1 {
        return Err(format!("no census is taken under its rule, {}", census.rule).into());
    }
    read_shards(&mut census, body)?;
    read_unsettled(&mut census, &body.unsettled)?;
    read_objects(&mut census, body)?;
    Ok(census)
}

fn read_series(body: &Body, is_mirrored: bool) -> Result<Series, ReadError> {
    match (&body.seed, &body.root, &body.symmetry, &body.sha256) {
        (Some(seed), None, None, None) => Ok(Series::Seeded(parse_number(seed)?)),
        (None, Some(root), Some(symmetry), None) => Ok(Series::Hashed {
            root: root.clone(),
            symmetry: symmetry.parse()?,
            is_mirrored,
        }),
        (None, None, None, Some(digest)) => Ok(Series::Given {
            digest: digest.clone(),
            soups: Arc::new([]),
        }),
        _ => Err("it must have a seed, or a root and a symmetry, or a SHA-256".into()),
    }
}

fn read_shards(census: &mut Census, body: &Body) -> Result<(), ReadError> {
    census.soups_counted_by_shard.clear();
    for (shard, soups_counted) in &body.shards {
        let shard: Shard = shard.parse()?;
        let soups_counted = parse_number(soups_counted)?;
        let has_too_many_soups = soups_counted > shard.share_of(census.total_soups);
        let is_first = census.soups_counted_by_shard.is_empty();
        let differs_in_shard_count = !is_first && shard.count != census.shard_count();
        if has_too_many_soups || differs_in_shard_count {
            return Err(format!("its entry for shard {shard} is damaged").into());
        }
        census.soups_counted_by_shard.insert(shard, soups_counted);
    }

    // Two different keys, such as "1/2" and "01/2", can name the same shard.
    let lists_a_shard_twice = census.soups_counted_by_shard.len() < body.shards.len();
    if body.shards.is_empty() || lists_a_shard_twice || census.soups() != parse_number(&body.soups)?
    {
        return Err("its shards do not add up to its soups".into());
    }
    Ok(())
}

fn read_unsettled(census: &mut Census, names: &[String]) -> Result<(), ReadError> {
    let unsettled: BTreeSet<u64> = parse_soup_names(census, names)?;
    if unsettled.len() as u64 > census.soups() {
        return Err("it has more unsettled soups than soups".into());
    }
    if unsettled.len() < names.len() {
        return Err("it lists an unsettled soup twice".into());
    }
    census.tally.unsettled = unsettled;
    Ok(())
}

fn read_objects(census: &mut Census, body: &Body) -> Result<(), ReadError> {
    for code in body.samples.keys() {
        if !body.objects.contains_key(code) {
            return Err(format!("it has samples of {code:?}, but no count").into());
        }
    }
    for (code, count) in &body.objects {
        let sample_names = match body.samples.get(code) {
            Some(names) => names.as_slice(),
            None => &[],
        };
        let (count, samples) = parse_entry(census, code, count, sample_names)?;
        census.tally.objects.add(code, count, &samples);
    }
    Ok(())
}

/// Parses the count and the sample soups of one code, and checks that they could be true. The
/// census's shards and unsettled soups must have been read already.
fn parse_entry(
    census: &Census,
    code: &str,
    count: &str,
    sample_names: &[String],
) -> Result<(u64, Vec<u64>), ReadError> {
    let count = parse_number(count)?;
    let samples: Vec<u64> = parse_soup_names(census, sample_names)?;
    let unsettled = &census.tally.unsettled;
    let settled_soups = census.soups() - unsettled.len() as u64;

    // Each sample is a soup that settled and left the object. At least one soup must have done so.
    let min_soups_with_object = (samples.len() as u64).max(1);
    let are_samples_distinct_and_sorted = samples.is_sorted_by(|a, b| a < b);
    let is_valid = samples.len() <= MAX_SAMPLES
        && count >= min_soups_with_object
        && settled_soups >= min_soups_with_object
        && are_samples_distinct_and_sorted
        && samples.iter().all(|id| !unsettled.contains(id))
        && code.bytes().all(is_code_character);
    if !is_valid {
        return Err(format!("its entry for {code:?} is damaged").into());
    }
    Ok((count, samples))
}

fn read_additions(census: &mut Census, additions: Additions) -> Result<(), ReadError> {
    let mut added = Tally::default();
    for (code, entry) in &additions.notable {
        let (count, samples) = parse_entry(census, code, &entry.count, &entry.samples)?;
        added.notable_soups.add(code, count, &samples);
    }
    for records in [&additions.longest_lived, &additions.largest] {
        if records.len() > MAX_RECORDS {
            return Err("it has too many records".into());
        }
        for record in records {
            added.offer_record(parse_record(census, record)?);
        }
    }
    census.tally.merge(&added);

    if let Some(unmeasured) = &additions.unmeasured {
        census.unmeasured_soups = parse_number(unmeasured)?;
    }
    census.soups_to_rerun = parse_soup_names(census, &additions.untried)?;
    let reruns_only_unsettled_soups = census.soups_to_rerun.is_subset(&census.tally.unsettled);
    if census.unmeasured_soups > census.soups() || !reruns_only_unsettled_soups {
        return Err("its field \"unmeasured\" or \"untried\" is damaged".into());
    }
    read_given_rles(census, additions.given)
}

fn parse_record(census: &Census, record: &StoredRecord) -> Result<Record, ReadError> {
    Ok(Record {
        soup: parse_soup_name(census, &record.soup)?,
        lifespan: parse_number(&record.lifespan)?,
        population: parse_number(&record.population)?,
    })
}

/// Reads the cells of the caller's own soups. Then checks that there is a recipe for remaking each
/// soup that the results mention.
fn read_given_rles(census: &mut Census, rles: BTreeMap<String, String>) -> Result<(), ReadError> {
    for (name, rle) in rles {
        if !rle.bytes().all(is_rle_character) {
            return Err(format!("the cells of its soup {name:?} are damaged").into());
        }
        let id = parse_soup_name(census, &name)?;
        census.given_rles.insert(id, rle);
    }
    for id in census.tally.mentioned_soups() {
        if census.recipe(id).is_none() {
            return Err(format!("it lacks the cells of its soup {id}").into());
        }
    }
    Ok(())
}

/// Converts a soup's name to its id. The name `k_test7` is the root `k_test` and then the id 7.
fn parse_soup_name(census: &Census, name: &str) -> Result<u64, ReadError> {
    let Some(digits) = name.strip_prefix(census.series.root()) else {
        return Err(format!("its soup {name:?} does not start with its root").into());
    };
    let id = parse_number(digits)?;
    let is_in_series = match census.series {
        Series::Seeded(_) => true, // The id is a random seed, which can have any value.
        Series::Hashed { .. } | Series::Given { .. } => id < census.total_soups,
    };
    if !is_in_series {
        return Err(format!("{name:?} is not among its soups").into());
    }
    Ok(id)
}

fn parse_soup_names<C: FromIterator<u64>>(
    census: &Census,
    names: &[String],
) -> Result<C, ReadError> {
    names
        .iter()
        .map(|name| parse_soup_name(census, name))
        .collect()
}

fn parse_number(text: &str) -> Result<u64, ReadError> {
    text.parse()
        .map_err(|_| format!("{text:?} is not a whole number").into())
}

fn is_code_character(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_'
}

fn is_rle_character(byte: u8) -> bool {
    byte.is_ascii_digit() || b"bo$!".contains(&byte)
}
