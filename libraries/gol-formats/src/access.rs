//! Gives a new file the same access as an old one: its owner, its permissions and its access
//! control list.
//!
//! At no moment may the new file be open to someone who could not open the old one. So the new file
//! starts private, and gets its permissions last.

#[cfg(unix)]
use std::ffi::{OsStr, OsString};
use std::fs::{File, OpenOptions};
use std::io;
#[cfg(unix)]
use std::os::unix::fs::{MetadataExt, OpenOptionsExt, fchown};
use std::path::Path;

#[cfg(unix)]
use xattr::FileExt;

/// The Unix permissions that let only the owner read and write a file.
#[cfg(unix)]
const OWNER_ONLY: u32 = 0o600;

/// Creates an empty file at `new`, which gives nobody more access than the file at `existing` does.
/// Use it when data that was meant for the existing file has to be saved under another name.
///
/// It creates no file unless `existing` is one that a save could replace: a file that exists and
/// can be opened for writing.
///
/// # Errors
/// If the new file already exists, or cannot be created.
pub fn create_like(new: impl AsRef<Path>, existing: impl AsRef<Path>) -> io::Result<()> {
    let Ok(old_file) = OpenOptions::new().write(true).open(existing) else {
        return Ok(());
    };
    let new_file = create_replacement(new.as_ref(), Some(&old_file))?;
    // If the access cannot be copied, the new file stays private, which is safe.
    let _ = copy_access(&old_file, &new_file);
    Ok(())
}

/// Creates a file at `path`, which must not exist yet.
///
/// On Unix, a file that will replace an `old_file` starts private, and stays so until
/// [`copy_access`] is called. Any other file has the default permissions.
pub(crate) fn create_replacement(path: &Path, old_file: Option<&File>) -> io::Result<File> {
    let mut options = OpenOptions::new();
    options.read(true).write(true).create_new(true);
    if old_file.is_some() {
        #[cfg(unix)]
        options.mode(OWNER_ONLY);
    }
    options.open(path)
}

/// Gives the new file the old file's owner, group, extended attributes and permissions.
///
/// # Errors
/// If anything that affects access cannot be copied. Only root may change a file's owner, and
/// only a member of a group may give a file to that group.
#[cfg(unix)]
pub(crate) fn copy_access(old_file: &File, new_file: &File) -> io::Result<()> {
    let old = old_file.metadata()?;
    let new = new_file.metadata()?;
    if new.uid() != old.uid() || new.gid() != old.gid() {
        fchown(new_file, Some(old.uid()), Some(old.gid()))?;
    }
    copy_attributes(old_file, new_file)?;
    new_file.set_permissions(old.permissions())
}

/// Gives the new file the old file's permissions.
#[cfg(not(unix))]
pub(crate) fn copy_access(old_file: &File, new_file: &File) -> io::Result<()> {
    new_file.set_permissions(old_file.metadata()?.permissions())
}

/// Copies the extended attributes, which are named values that a file system stores with a file. A
/// failure is an error only if the attribute affects access.
#[cfg(unix)]
fn copy_attributes(old_file: &File, new_file: &File) -> io::Result<()> {
    let old_names = attribute_names(old_file);
    // The new file may have inherited an access control list from its folder. If the old file has
    // none, the list must be removed.
    for name in attribute_names(new_file) {
        if affects_access(&name) && !old_names.contains(&name) {
            new_file.remove_xattr(&name)?;
        }
    }
    for name in old_names {
        let result = copy_attribute(&name, old_file, new_file);
        if affects_access(&name) {
            result?;
        }
    }
    Ok(())
}

#[cfg(unix)]
fn copy_attribute(name: &OsStr, old_file: &File, new_file: &File) -> io::Result<()> {
    let value = old_file.get_xattr(name)?.unwrap_or_default();
    new_file.set_xattr(name, &value)
}

#[cfg(unix)]
fn attribute_names(file: &File) -> Vec<OsString> {
    match file.list_xattr() {
        Ok(names) => names.collect(),
        // A file system that cannot list attributes has none.
        Err(_) => Vec::new(),
    }
}

/// Whether an extended attribute may be an access control list. Linux stores those under names that
/// start with `system.`.
#[cfg(unix)]
fn affects_access(attribute_name: &OsStr) -> bool {
    attribute_name.as_encoded_bytes().starts_with(b"system.")
}
