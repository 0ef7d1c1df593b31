//! The data folder: its lock, the host's key, and the address of the server that holds it.

use std::{
    fs::{self, DirBuilder, File, OpenOptions, TryLockError},
    io::{self, ErrorKind, Write},
    path::{Path, PathBuf},
};

use crate::{HostKey, StartError, neural::Shelf, outside::Named, secret};

const SETTINGS: &str = "settings.toml";
const LOCK: &str = "lock";
const KEY: &str = "host.key";
const ID: &str = "id";
const ADDRESS: &str = "address";
const CERTIFICATE: &str = "certificate.json";
pub(crate) const DATABASE: &str = "ranka.db";

/// A data folder that this process has locked. The lock dies with the process.
pub struct DataFolder {
    path: PathBuf,
    _lock: File,
}

/// A server that holds a data folder.
pub struct Running {
    /// Such as `http://127.0.0.1:7361`.
    pub address: String,
    pub key: HostKey,
}

impl Running {
    /// The link that makes a browser the host's, and shows the page at a path like `games/ID`.
    pub fn link(&self, path: &str) -> String {
        format!("{}/{path}?key={}", self.address, self.key.reveal())
    }
}

pub enum Claim {
    Ours(DataFolder),
    /// Another process holds the folder. It names no server while it is starting or stopping.
    Taken(Option<Running>),
}

fn failed(path: &Path) -> impl FnOnce(io::Error) -> StartError {
    move |cause| StartError::File {
        path: path.to_owned(),
        cause,
    }
}

impl DataFolder {
    /// Makes the folder if need be, and tries to lock it.
    pub fn claim(path: &Path) -> Result<Claim, StartError> {
        create_private_folder(path).map_err(failed(path))?;
        let lock_path = path.join(LOCK);
        let lock = create_private(&lock_path).map_err(failed(&lock_path))?;
        match lock.try_lock() {
            Ok(()) => {
                let folder = DataFolder {
                    path: path.to_owned(),
                    _lock: lock,
                };
                folder.withdraw();
                Ok(Claim::Ours(folder))
            }
            Err(TryLockError::WouldBlock) => {
                let address = fs::read_to_string(path.join(ADDRESS)).ok();
                let both = address.zip(read_key(&path.join(KEY))?);
                Ok(Claim::Taken(
                    both.map(|(address, key)| Running { address, key }),
                ))
            }
            Err(TryLockError::Error(cause)) => Err(failed(&lock_path)(cause)),
        }
    }

    pub(crate) fn database(&self) -> PathBuf {
        self.path.join(DATABASE)
    }

    pub(crate) fn networks(&self) -> Shelf {
        Shelf::within(&self.path)
    }

    /// The outside engines that the settings file names, if there is one.
    pub(crate) fn engines(&self) -> Result<Vec<Named>, StartError> {
        let path = self.path.join(SETTINGS);
        let engines = match fs::read_to_string(&path) {
            Err(missing) if missing.kind() == io::ErrorKind::NotFound => Ok(Vec::new()),
            text => text.and_then(|text| Named::in_settings(&text).map_err(io::Error::other)),
        };
        engines.map_err(failed(&path))
    }

    pub(crate) fn certificate(&self) -> PathBuf {
        self.path.join(CERTIFICATE)
    }

    /// The host's key, made on first use.
    pub(crate) fn key(&self) -> Result<HostKey, StartError> {
        let path = self.path.join(KEY);
        if let Some(key) = read_key(&path)? {
            return Ok(key);
        }
        let key = secret::generate();
        write_whole(&path, &format!("{key}\n")).map_err(failed(&path))?;
        Ok(HostKey(key))
    }

    /// A lasting name for this folder, which a new key does not change. It is no secret.
    pub(crate) fn id(&self) -> Result<String, StartError> {
        let path = self.path.join(ID);
        match fs::read_to_string(&path) {
            Ok(id) if secret::is_well_formed(id.trim()) => Ok(id.trim().to_owned()),
            Err(cause) if cause.kind() != ErrorKind::NotFound => Err(failed(&path)(cause)),
            _ => {
                let id = secret::generate();
                write_whole(&path, &format!("{id}\n")).map_err(failed(&path))?;
                Ok(id)
            }
        }
    }

    /// Tells later launches where this server listens.
    pub(crate) fn announce(&self, address: &str) -> Result<(), StartError> {
        let path = self.path.join(ADDRESS);
        write_whole(&path, address).map_err(failed(&path))
    }

    fn withdraw(&self) {
        // One that stays does no harm: a later launch checks who answers there.
        let _ = fs::remove_file(self.path.join(ADDRESS));
    }
}

impl Drop for DataFolder {
    fn drop(&mut self) {
        self.withdraw();
    }
}

fn read_key(path: &Path) -> Result<Option<HostKey>, StartError> {
    match fs::read_to_string(path) {
        Ok(text) if secret::is_well_formed(text.trim()) => Ok(Some(HostKey(text.trim().into()))),
        Ok(_) => Err(StartError::BadKey(path.to_owned())),
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        Err(cause) => Err(failed(path)(cause)),
    }
}

pub(crate) fn create_private_folder(path: &Path) -> io::Result<()> {
    let mut folders = DirBuilder::new();
    // On Windows a user's folders are private already.
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut folders, 0o700);
    folders.recursive(true).create(path)
}

/// Opens a file for writing, as it is; a new one can be read by this user alone.
pub(crate) fn create_private(path: &Path) -> io::Result<File> {
    let mut options = OpenOptions::new();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.write(true).create(true).truncate(false).open(path)
}

pub(crate) fn write_whole(path: &Path, text: &str) -> io::Result<()> {
    let draft = path.with_extension("new");
    let mut file = create_private(&draft)?;
    file.set_len(0)?;
    file.write_all(text.as_bytes())?;
    file.sync_all()?;
    drop(file);
    fs::rename(draft, path)
}
