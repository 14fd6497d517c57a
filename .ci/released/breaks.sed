# The deliberate breaks since the release that `check.sh` names, each with its upgrade step. CHANGELOG.md explains them.
# If a break reaches an example in the released manual, its step follows it as a `sed -E` command, which is applied to
# that manual before it is run. None does at present.

# History and Super patterns keep all their states.
# Upgrade: add `--alive-cells`, `alive_cells=True` or `Reader::with_all_states(false)`.

# `identify` and `find` look at the alive cells of such a pattern, even if it was read with all its states.
# Upgrade: add `--all-states`, or give `all_states=True` to the method.

# A rule file that is only beside a pattern, or in Golly's folders, no longer replaces a built-in rule.
# Upgrade: name its folder with `--rules`.

# Punctuation is part of a rule's name, and `!Rule:` in a plaintext file sets the rule.
# Upgrade: give the rule with `--rule`.

# Larger than Life of two states with B0 has a background.
# Upgrade: on a torus, invert the cells of a generation whose background is alive.

# A census with `--root` uses lifelib's soups under a rule that a mirror changes.
# Upgrade: to make such a soup again, give `gol soup --hashsoup` the `--rule`.

# After Ctrl-C the command dies of SIGINT.
# Upgrade: outside a shell, test for that signal in place of exit code 130.

# An unfinished run does not replace an existing file, and a census does not replace one with other soups. Nor does
# a result replace its own source, if that was not read whole.
# Upgrade: delete the old file first.

# RLE that ends with neither `!` nor a line end is refused.
# Upgrade: add the `!`.

# Text is UTF-8, or UTF-16 with a byte order mark.
# Upgrade: save other files as UTF-8.

# Rust names that the manual does not show have changed, and a pattern counts against its memory limit by itself.
# Upgrade: see the rows that begin "In Rust" in CHANGELOG.md.

# `ListGrid::with_alive_cell` is gone, and `Error::Backend` holds a `String`.
# Upgrade: call `set_cell` on a clone, and make the error from `cause.to_string()`.

# The Slurm scripts are in `tools/cluster`.
# Upgrade: change any path to them.
