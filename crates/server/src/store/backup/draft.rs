//! A private file that takes its real name only when it is whole and on the disk.

use std::{
    fs::{self, File, OpenOptions},
    io,
    path::{Path, PathBuf},
};

use crate::{StartError, folder::create_private, secret, store::location::beside};

/// Removed when it is dropped unfinished.
pub struct Draft {
    path: PathBuf,
    target: PathBuf,
}

pub fn failed(path: &Path) -> impl Fn(io::Error) -> StartError {
    move |cause| StartError::File {
        path: path.to_owned(),
        cause,
    }
}

impl Draft {
    pub fn beside(target: &Path) -> Result<Draft, StartError> {
        let real = target.canonicalize();
        let real = real.or_else(|_| std::path::absolute(target));
        let real = real.map_err(failed(target))?;
        if real.is_dir() {
            return Err(failed(target)(io::ErrorKind::IsADirectory.into()));
        }
        let path = real.with_file_name(format!(".ranka-{}.partial", &secret::generate()[..12]));
        create_private(&path).map_err(failed(target))?;
        Ok(Draft { path, target: real })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn finish(self) -> Result<(), StartError> {
        let file = OpenOptions::new().write(true).open(&self.path);
        let flushed = file.and_then(|file| file.sync_all());
        let renamed = flushed.and_then(|()| fs::rename(&self.path, &self.target));
        renamed.map_err(failed(&self.target))?;
        flush_folder_of(&self.target);
        Ok(())
    }
}

impl Drop for Draft {
    fn drop(&mut self) {
        for ending in ["", "-journal", "-wal", "-shm"] {
            let _ = fs::remove_file(beside(&self.path, ending));
        }
    }
}

/// Makes a new name last. Windows cannot open a folder, and has no need to.
pub fn flush_folder_of(path: &Path) {
    if let Some(Ok(folder)) = path.parent().map(File::open) {
        let _ = folder.sync_all();
    }
}
