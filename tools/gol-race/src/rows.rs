//! The workloads of the race, from `workloads.tsv`.

pub(crate) struct Row<'a> {
    pub(crate) group: &'a str,
    pub(crate) name: &'a str,
    /// The size of a soup with seed 1, a file in this crate, or a path among Golly's patterns. In a
    /// census it is the root, generations are soups, and the population is the number of objects.
    pub(crate) pattern: &'a str,
    pub(crate) rule: &'a str,
    pub(crate) generations: &'a str,
    pub(crate) population: &'a str,
    pub(crate) peers: &'a str,
}

impl Row<'_> {
    pub(crate) fn is_named(&self, name: &str) -> bool {
        [self.group, self.name].contains(&name)
    }
}

pub(crate) fn rows() -> impl Iterator<Item = Row<'static>> {
    include_str!("../workloads.tsv")
        .lines()
        .skip(1)
        .map(|line| match Vec::from_iter(line.split('\t'))[..] {
            [group, name, pattern, rule, generations, population, peers] => Row {
                group,
                name,
                pattern,
                rule,
                generations,
                population,
                peers,
            },
            _ => panic!("a workload has seven fields"),
        })
}
