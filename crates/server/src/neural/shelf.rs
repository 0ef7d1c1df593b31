//! The folder of kept networks. Each change is one rename, so it needs no lock, and a command may
//! make it while a server runs.

use std::{
    fs::{self, File},
    io::{self, ErrorKind, Read, Write},
    path::{Path, PathBuf},
    sync::Arc,
    time::{Duration, SystemTime},
};

use ranka_engine::{Network, Precision};
use ranka_game::wire::{KataGoFacts, KeptNetwork, OfferedNetwork};
use sha2::{Digest, Sha256};
use tempfile::{NamedTempFile, TempPath};

use super::{BUILT_IN, Download, Fault, MAX_BYTES, Offer, Result, at, names::is_name};
use crate::folder::create_private_folder;

const FOLDER: &str = "networks";
const CHOSEN: &str = "chosen";
const UNFINISHED: &str = "unfinished";
/// What is left unfinished for this long is deleted.
const ABANDONED: Duration = Duration::from_secs(30 * 24 * 3600);

#[derive(Clone)]
pub struct Shelf {
    folder: PathBuf,
}

/// A network that has been seen to load, and is now kept.
pub struct Added {
    pub kept: KeptNetwork,
    pub network: Arc<Network>,
}

impl Shelf {
    /// Nothing is created until a network is added.
    pub fn within(data_dir: &Path) -> Shelf {
        Shelf {
            folder: data_dir.join(FOLDER),
        }
    }

    fn file(&self, name: &str) -> PathBuf {
        self.folder.join(format!("{name}.network"))
    }

    /// Spares a list from loading every network.
    fn facts(&self, name: &str) -> PathBuf {
        self.folder.join(format!("{name}.json"))
    }

    pub fn has(&self, name: &str) -> bool {
        is_name(name) && self.file(name).is_file()
    }

    /// Changes whenever the network's file does.
    pub(super) fn stamp(&self, name: &str) -> Option<(u64, SystemTime)> {
        let file = self.file(name).metadata().ok()?;
        Some((file.len(), file.modified().ok()?))
    }

    fn describe(&self, name: &str) -> Option<KeptNetwork> {
        let facts = fs::read(self.facts(name)).unwrap_or_default();
        self.has(name).then_some(KeptNetwork {
            name: name.to_owned(),
            bytes: self.stamp(name)?.0,
            katago: serde_json::from_slice(&facts).ok(),
        })
    }

    pub fn kept(&self) -> Result<Vec<KeptNetwork>> {
        let entries = match fs::read_dir(&self.folder) {
            Err(missing) if missing.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
            entries => entries.map_err(at(&self.folder))?,
        };
        let describe = |entry: fs::DirEntry| {
            self.describe(entry.file_name().to_str()?.strip_suffix(".network")?)
        };
        let mut kept = Vec::from_iter(entries.flatten().filter_map(describe));
        kept.sort_by(|a, b| a.name.cmp(&b.name));
        Ok(kept)
    }

    /// The named downloads that are not kept yet.
    pub fn offered(&self) -> Vec<OfferedNetwork> {
        let lacking = Offer::ALL.iter().filter(|offer| !self.has(offer.name));
        let describe = |offer: &Offer| OfferedNetwork {
            name: offer.name.to_owned(),
            megabytes: offer.megabytes,
            recommended: offer.is_recommended(),
            downloaded: Download::of(self, &offer.url()).bytes_held(),
        };
        lacking.map(describe).collect()
    }

    pub fn chosen(&self) -> String {
        let text = fs::read_to_string(self.folder.join(CHOSEN)).unwrap_or_default();
        let name = Some(text.trim()).filter(|name| is_name(name));
        name.unwrap_or(BUILT_IN).to_owned()
    }

    /// For a network that the caller has seen to load.
    pub fn choose(&self, name: &str) -> Result<()> {
        if name == self.chosen() {
            return Ok(());
        }
        self.write(&self.folder.join(CHOSEN), format!("{name}\n").as_bytes())
    }

    pub fn load(&self, name: &str, precision: Option<Precision>) -> Result<Arc<Network>> {
        if name == BUILT_IN {
            return Ok(Network::built_in());
        }
        if !self.has(name) {
            return Err(Fault::Unknown(name.to_owned()));
        }
        let file = File::open(self.file(name)).map_err(Into::into);
        let network = file.and_then(|file| Network::read(file, precision));
        network.map(Arc::new).map_err(|cause| Fault::Spoilt {
            name: name.to_owned(),
            cause,
        })
    }

    /// Also takes the name of a download that was left unfinished.
    pub fn remove(&self, name: &str) -> Result<()> {
        if name == BUILT_IN {
            return Err(Fault::BuiltIn);
        }
        let was_chosen = self.chosen() == name;
        if was_chosen {
            self.choose(BUILT_IN)?;
        }
        if self.has(name) {
            let file = self.file(name);
            fs::remove_file(&file).map_err(at(&file))?;
            let _ = fs::remove_file(self.facts(name));
            return Ok(());
        }
        let url = Offer::named(name).map_or(name.to_owned(), Offer::url);
        match Download::of(self, &url).discard() || was_chosen {
            true => Ok(()),
            false => Err(Fault::Unknown(name.to_owned())),
        }
    }

    /// Fails if a new network could not be given this very name.
    pub fn check_free(&self, name: &str) -> Result<()> {
        match (is_name(name), self.has(name)) {
            (false, _) => Err(Fault::BadName),
            (true, true) => Err(Fault::Taken(name.to_owned())),
            (true, false) => Ok(()),
        }
    }

    pub fn add(&self, source: impl Read, name: &str) -> Result<Added> {
        let mut draft = self.draft()?;
        let mut copying = Copying {
            source: source.take(MAX_BYTES + 1),
            copy: draft.as_file_mut(),
            bytes: 0,
            failure: None,
        };
        // Reading as it is copied refuses a wrong file at its first bytes.
        let network = Network::read(&mut copying, None);
        if let Some(cause) = copying.failure {
            return Err(at(&self.folder)(cause));
        }
        if copying.bytes > MAX_BYTES {
            return Err(Fault::TooLarge);
        }
        self.place(draft.into_temp_path(), network?, name)
    }

    /// Takes a whole file of the unfinished ones, if it loads. Otherwise that is deleted.
    pub(crate) fn admit(&self, file: TempPath, name: &str) -> Result<Added> {
        let network = Network::read(File::open(&file).map_err(at(&file))?, None)?;
        self.place(file, network, name)
    }

    /// Nothing is replaced: where another network has the name, this one gets a number after it.
    fn place(&self, mut draft: TempPath, network: Network, wanted: &str) -> Result<Added> {
        let written = File::options().write(true).open(&draft);
        (written.and_then(|file| file.sync_all())).map_err(at(&self.folder))?;
        let mut name = wanted.to_owned();
        for number in 2.. {
            if !is_name(&name) {
                return Err(Fault::BadName);
            }
            let file = self.file(&name);
            match draft.persist_noclobber(&file) {
                Ok(()) => break,
                Err(taken) if taken.error.kind() == ErrorKind::AlreadyExists => draft = taken.path,
                Err(failed) => return Err(at(&file)(failed.error)),
            }
            if digest(&file).is_some_and(|theirs| digest(&draft) == Some(theirs)) {
                break;
            }
            name = format!("{wanted}-{number}");
        }
        let facts = network.katago().map(|model| KataGoFacts {
            model: model.name().to_owned(),
            version: model.version() as u32,
            weights: model.weight_count() as u32,
        });
        let facts = serde_json::to_vec(&facts).expect("plain data");
        self.write(&self.facts(&name), &facts)?;
        Ok(Added {
            kept: self.describe(&name).ok_or(Fault::Unknown(name))?,
            network: Arc::new(network),
        })
    }

    pub(super) fn unfinished(&self) -> PathBuf {
        self.folder.join(UNFINISHED)
    }

    /// Makes the folders, and clears away what was abandoned in them.
    pub(super) fn prepare(&self) -> Result<()> {
        let folder = self.unfinished();
        create_private_folder(&folder).map_err(at(&folder))?;
        for entry in fs::read_dir(&folder).map_err(at(&folder))?.flatten() {
            let changed = entry.metadata().and_then(|file| file.modified());
            if changed.is_ok_and(|time| time.elapsed().is_ok_and(|age| age > ABANDONED)) {
                let _ = fs::remove_file(entry.path());
            }
        }
        Ok(())
    }

    /// A file that is deleted unless it is given its place.
    pub(crate) fn draft(&self) -> Result<NamedTempFile> {
        self.prepare()?;
        NamedTempFile::new_in(self.unfinished()).map_err(at(&self.folder))
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> Result<()> {
        let mut draft = self.draft()?;
        let written = draft.write_all(bytes);
        (written.and_then(|()| draft.as_file().sync_all()))
            .and_then(|()| Ok(draft.into_temp_path().persist(path)?))
            .map_err(at(path))
    }
}

fn digest(path: &Path) -> Option<Vec<u8>> {
    let (mut file, mut hash) = (File::open(path).ok()?, Sha256::new());
    let mut piece = vec![0; 1 << 16];
    loop {
        match file.read(&mut piece).ok()? {
            0 => return Some(hash.finalize().to_vec()),
            read => hash.update(&piece[..read]),
        }
    }
}

/// Writes whatever is read through it.
struct Copying<'a, R> {
    source: R,
    copy: &'a mut File,
    bytes: u64,
    /// Kept apart, so that a full disk is not taken for a damaged network.
    failure: Option<io::Error>,
}

impl<R: Read> Read for Copying<'_, R> {
    fn read(&mut self, piece: &mut [u8]) -> io::Result<usize> {
        let read = self.source.read(piece)?;
        self.bytes += read as u64;
        if let Err(failure) = self.copy.write_all(&piece[..read]) {
            return Err(self.failure.insert(failure).kind().into());
        }
        Ok(read)
    }
}
