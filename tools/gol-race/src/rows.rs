//! Reads the rows of the race from `workloads.tsv`. A row is a pattern, how to run it, and the
//! result that every program must give.
//!
//! The row in the group `census` is different. It does not run one pattern, but runs many soups and
//! counts the objects that they leave. A *soup* is a rectangle of random cells.

/// One line of `workloads.tsv`. The numbers stay as text, since they are only passed to programs
/// and compared with their output.
pub(crate) struct Row {
    /// The rows of a group are averaged together.
    pub(crate) group: &'static str,
    pub(crate) name: &'static str,
    /// The pattern to run, in one of three forms:
    ///
    /// - `1024x1024` is a soup of that size.
    /// - `passing-streams.mc.gz` is a file in this crate.
    /// - `HashLife/gotts-dots.mc`, with a folder, is one of the examples that come with Golly.
    ///
    /// For a census, this is the text that seeds the random soups.
    pub(crate) pattern: &'static str,
    /// A rule, which may be followed by a colon and a finite grid, as in `B3/S23:T4096,4096`.
    pub(crate) rule: &'static str,
    /// The number of generations to run. For a census, this is the number of soups.
    pub(crate) generations: &'static str,
    /// The correct final population. For a census, this is the number of objects.
    pub(crate) population: &'static str,
    /// The [runners](crate::runner) to compare `gol` with, separated by spaces.
    pub(crate) peers: &'static str,
}

impl Row {
    fn parse(line: &'static str) -> Self {
        let fields: Vec<&str> = line.split('\t').collect();
        let [group, name, pattern, rule, generations, population, peers] = fields[..] else {
            panic!("a workload has seven fields");
        };
        Self {
            group,
            name,
            pattern,
            rule,
            generations,
            population,
            peers,
        }
    }

    /// Whether `name` is the name of the row or of its group.
    pub(crate) fn is_named(&self, name: &str) -> bool {
        self.name == name || self.group == name
    }

    pub(crate) fn is_census(&self) -> bool {
        self.group == "census"
    }
}

/// All the rows, in the order of the file.
pub(crate) fn all_rows() -> Vec<Row> {
    let lines_after_heading = include_str!("../workloads.tsv").lines().skip(1);
    lines_after_heading.map(Row::parse).collect()
}
