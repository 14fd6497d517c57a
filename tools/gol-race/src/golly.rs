//! What the race knows about Golly, whose command is `bgolly`.

/// Where Debian installs the example patterns that come with Golly.
pub(crate) const PATTERNS_FOLDER: &str = "/usr/share/golly/Patterns";
const RULES_FOLDER: &str = "/usr/share/golly/Rules/";
const MEMORY_MIB: &str = "4000";

/// One run of Golly.
#[derive(Clone, Copy)]
pub(crate) struct GollyRun<'a> {
    pub(crate) algorithm: &'a str,
    pub(crate) file: &'a str,
    /// The generation to stop at.
    pub(crate) end: &'a str,
    /// The generations in one step. Without it, Golly chooses the steps.
    pub(crate) step: Option<&'a str>,
}

impl<'a> GollyRun<'a> {
    pub(crate) fn command(self) -> Vec<&'a str> {
        let mut command = vec!["bgolly", "--algorithm", self.algorithm];
        command.extend(["--generation", self.end]);
        command.extend(["--maxmemory", MEMORY_MIB]);
        command.extend(["--search", RULES_FOLDER]);
        if let Some(step) = self.step {
            command.extend(["--stepsize", step]);
        }
        command.push(self.file);
        command
    }
}

/// Reads the population from Golly's last line, such as `1,000: 741,909`.
pub(crate) fn population(stdout: &str) -> Option<String> {
    let (_generation, population) = stdout.lines().last()?.split_once(": ")?;
    let digits = population.replace(',', "");
    digits
        .chars()
        .all(|digit| digit.is_ascii_digit())
        .then_some(digits)
}
