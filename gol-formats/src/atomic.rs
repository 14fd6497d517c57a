use std::fs;
use std::io::{self, BufWriter, Write};
use std::path::Path;

/// Writes a file whole or not at all: an error, a full disk or a kill leaves the old one as it was.
///
/// The contents go to a temporary file beside the target, which is then renamed. A link is followed,
/// and permissions are kept. A device or a pipe cannot be replaced, so it is written directly.
///
/// # Errors
/// Those of `write`, and of the file system.
pub fn replace_file<T, E: From<io::Error>>(
    path: impl AsRef<Path>,
    write: impl FnOnce(&mut dyn Write) -> Result<T, E>,
) -> Result<T, E> {
    let write_to = |file: &fs::File| {
        let mut buffered = BufWriter::with_capacity(1 << 16, file);
        let value = write(&mut buffered)?;
        buffered.flush()?;
        Ok::<T, E>(value)
    };
    let path = path.as_ref();
    let old = fs::metadata(path).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        return write_to(&fs::File::create(path)?);
    }
    if old.is_some() {
        // Renaming needs no permission on the old file, so a write-protected one is checked here.
        fs::OpenOptions::new().append(true).open(path)?;
    }
    let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let folder = target.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let create = |path: &Path| fs::File::create_new(path);
    let temporary = tempfile::Builder::new().prefix(".gol-").suffix(".tmp").make_in(folder, create)?;
    let value = write_to(temporary.as_file())?;
    if let Some(old) = old {
        temporary.as_file().set_permissions(old.permissions())?;
    }
    temporary.as_file().sync_all()?;
    temporary.persist(target).map_err(|failure| failure.error)?;
    Ok(value)
}
