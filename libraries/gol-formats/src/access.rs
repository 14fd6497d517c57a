//! Gives a new file the same owner, permissions and access control list as an old one.

use std::fs::{File, OpenOptions};
use std::io;
use std::path::Path;

/// Makes an empty file that lets in no one whom an existing file keeps out. It is for something
/// that is to be saved beside that file, in its stead. With no such file it does nothing.
///
/// # Errors
/// If the new file exists, or cannot be made.
pub fn create_like(new: impl AsRef<Path>, existing: impl AsRef<Path>) -> io::Result<()> {
    let Ok(old) = OpenOptions::new().write(true).open(existing) else {
        return Ok(());
    };
    // If it cannot be given the same access, it stays private.
    let _ = copy(&old, &create(new.as_ref(), Some(&old))?);
    Ok(())
}

/// Makes a file to replace `old`. Until [`copy`] is called, only its maker can open it.
pub(crate) fn create(path: &Path, old: Option<&File>) -> io::Result<File> {
    let mut options = OpenOptions::new();
    options.read(true).write(true).create_new(true);
    if old.is_some() {
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    }
    options.open(path)
}

/// No step lets in anyone whom the old file kept out, so the permissions come last.
///
/// # Errors
/// If some of it cannot be copied. Only root may give a file away, and only a group's members may
/// give it that group.
#[cfg(unix)]
pub(crate) fn copy(old: &File, new: &File) -> io::Result<()> {
    use std::os::unix::fs::{MetadataExt, fchown};
    let wanted = old.metadata()?;
    let made = new.metadata()?;
    if (made.uid(), made.gid()) != (wanted.uid(), wanted.gid()) {
        fchown(new, Some(wanted.uid()), Some(wanted.gid()))?;
    }
    copy_attributes(old, new)?;
    new.set_permissions(wanted.permissions())
}

#[cfg(not(unix))]
pub(crate) fn copy(old: &File, new: &File) -> io::Result<()> {
    new.set_permissions(old.metadata()?.permissions())
}

/// Linux keeps access control lists among the extended attributes, under names that start with
/// `system.`.
#[cfg(unix)]
fn copy_attributes(old: &File, new: &File) -> io::Result<()> {
    use xattr::FileExt;
    let decides_access = |name: &std::ffi::OsStr| name.as_encoded_bytes().starts_with(b"system.");
    // A file system that cannot list attributes has none.
    let names_in = |file: &File| file.list_xattr().into_iter().flatten().collect::<Vec<_>>();
    let wanted = names_in(old);
    // A folder can hand its own list down to each new file.
    for name in names_in(new) {
        if decides_access(&name) && !wanted.contains(&name) {
            new.remove_xattr(&name)?;
        }
    }
    for name in wanted {
        let copied = old
            .get_xattr(&name)
            .and_then(|value| new.set_xattr(&name, &value.unwrap_or_default()));
        if decides_access(&name) {
            copied?;
        }
    }
    Ok(())
}
