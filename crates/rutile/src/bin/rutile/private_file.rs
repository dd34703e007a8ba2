//! Files and directories that only their owner can read.

use std::fs::{self, DirBuilder, File, Permissions};
use std::io::{self, Write};
use std::os::unix::fs::{DirBuilderExt, PermissionsExt};
use std::path::Path;

use anyhow::{Context, Result};

const OWNER_ONLY: u32 = 0o700;

/// Creates a directory, or takes over an empty one. One that holds files keeps its permissions,
/// as it may serve other purposes too.
pub fn create_directory(path: &Path) -> Result<()> {
    let create = || -> io::Result<()> {
        DirBuilder::new().recursive(true).mode(OWNER_ONLY).create(path)?;
        let is_empty = fs::read_dir(path)?.next().is_none();
        let is_private = is_private(&fs::metadata(path)?.permissions())
            || is_empty && fs::set_permissions(path, Permissions::from_mode(OWNER_ONLY)).is_ok();
        if !is_private {
            tracing::warn!("other users have access to the directory {}", path.display());
        }
        Ok(())
    };
    create().with_context(|| format!("cannot create the directory {}", path.display()))
}

pub fn is_private(permissions: &Permissions) -> bool {
    permissions.mode() & 0o077 == 0
}

/// `None` if there is no such file.
pub fn read(path: &Path) -> Result<Option<String>> {
    match fs::read_to_string(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        result => result.map(Some).with_context(|| format!("cannot read {}", path.display())),
    }
}

/// Replaces a file durably: after a crash it holds all of the old text or all of the new.
pub fn write(path: &Path, text: &str) -> Result<File> {
    let write = || -> io::Result<File> {
        let directory = path.parent().unwrap_or(path);
        let mut temporary = tempfile::NamedTempFile::new_in(directory)?;
        temporary.write_all(text.as_bytes())?;
        temporary.as_file().sync_all()?;
        let file = temporary.persist(path)?;
        File::open(directory)?.sync_all()?;
        Ok(file)
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}
