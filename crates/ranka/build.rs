//! Builds the page with Vite, outside the source tree, and embeds it.
//!
//! `RANKA_PAGE_DIR=DIR` embeds a page that is already built, and then Node is not needed.

use std::{
    env,
    error::Error,
    fmt::Write as _,
    fs,
    hash::{DefaultHasher, Hash, Hasher},
    io::{self, Write as _},
    path::{Path, PathBuf},
    process::{Command, ExitCode},
};

use flate2::{Compression, write::GzEncoder};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// Files by their path from the page's root, with `/` between its parts.
type Files = Vec<(String, Vec<u8>)>;

const NPM: &str = if cfg!(windows) { "npm.cmd" } else { "npm" };

fn main() -> ExitCode {
    match run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("Ranka's page could not be built: {error}");
            eprintln!("To embed a page that is already built, set RANKA_PAGE_DIR to its folder.");
            ExitCode::FAILURE
        }
    }
}

fn run() -> Result<()> {
    println!("cargo::rerun-if-env-changed=RANKA_PAGE_DIR");
    let out = PathBuf::from(env::var_os("OUT_DIR").ok_or("OUT_DIR is not set")?);
    let page = match env::var_os("RANKA_PAGE_DIR").filter(|folder| !folder.is_empty()) {
        Some(folder) => {
            watch(Path::new(&folder));
            PathBuf::from(folder)
        }
        None => build_page(&out.join("web"))?,
    };
    if !page.join("index.html").is_file() {
        return Err(format!("{} holds no index.html", page.display()).into());
    }
    embed(&page, &out)
}

fn watch(path: &Path) {
    println!("cargo::rerun-if-changed={}", path.display());
}

/// Whether an entry at the top of `web/` goes into the build. `include` in the manifest agrees.
fn is_source(name: &str) -> bool {
    let for_checks = ["biome.", "playwright.", "vitest."]
        .iter()
        .any(|tool| name.starts_with(tool));
    let settings = [".html", ".json", ".ts"]
        .iter()
        .any(|ending| name.ends_with(ending));
    matches!(name, "src" | "public" | ".npmrc") || (settings && !for_checks)
}

fn read_sources() -> Result<Files> {
    let mut sources = Files::new();
    for entry in fs::read_dir("web")? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().into_owned();
        if is_source(&name) {
            watch(&entry.path());
            read_tree(&entry.path(), name, &mut sources)?;
        }
    }
    sources.retain(|(name, _)| !name.contains(".test."));
    sources.sort();
    Ok(sources)
}

fn read_tree(path: &Path, name: String, files: &mut Files) -> io::Result<()> {
    if !path.is_dir() {
        files.push((name, fs::read(path)?));
        return Ok(());
    }
    for entry in fs::read_dir(path)? {
        let entry = entry?;
        let child = format!("{name}/{}", entry.file_name().to_string_lossy());
        read_tree(&entry.path(), child, files)?;
    }
    Ok(())
}

/// Builds in `work`, repeating only the steps whose inputs changed, and returns the built folder.
fn build_page(work: &Path) -> Result<PathBuf> {
    let sources = read_sources()?;
    let lockfile = sources.iter().find(|(name, _)| name == "package-lock.json");
    fs::create_dir_all(work)?;
    unless_current(&work.join(".built"), &sources, || {
        for entry in fs::read_dir(work)? {
            let entry = entry?;
            if is_source(&entry.file_name().to_string_lossy()) {
                remove(&entry.path())?;
            }
        }
        for (name, bytes) in &sources {
            write(&work.join(name), bytes)?;
        }
        unless_current(&work.join(".installed"), &lockfile, || {
            npm(work, "ci --omit=dev --ignore-scripts --no-audit --no-fund")
        })?;
        npm(work, "run build")
    })?;
    Ok(work.join("dist"))
}

fn unless_current(
    stamp: &Path,
    inputs: &impl Hash,
    step: impl FnOnce() -> Result<()>,
) -> Result<()> {
    let mut hasher = DefaultHasher::new();
    inputs.hash(&mut hasher);
    let digest = hasher.finish().to_string();
    if fs::read_to_string(stamp).is_ok_and(|last| last == digest) {
        return Ok(());
    }
    // A step that fails half way must not pass for the earlier one that succeeded.
    remove(stamp)?;
    step()?;
    Ok(fs::write(stamp, digest)?)
}

fn npm(work: &Path, arguments: &str) -> Result<()> {
    let output = Command::new(NPM)
        .args(arguments.split(' '))
        .current_dir(work)
        .output();
    let output = output.map_err(|error| {
        format!(
            "`{NPM}` did not start ({error}). Building Ranka needs Node.js 20.19 or later, with \
             npm, on the PATH: see https://nodejs.org"
        )
    })?;
    if output.status.success() {
        return Ok(());
    }
    let printed = [output.stdout, output.stderr].concat();
    let printed = String::from_utf8_lossy(&printed);
    Err(format!("`npm {arguments}` failed (it needs Node.js 20.19 or later):\n{printed}").into())
}

/// Writes `page.rs`: a list of every file of the page, plain and gzipped.
fn embed(page: &Path, out: &Path) -> Result<()> {
    let mut files = Files::new();
    read_tree(page, String::new(), &mut files)?;
    files.sort();
    remove(&out.join("embedded"))?;
    let mut list = String::from("&[\n");
    for (index, (name, bytes)) in files.iter().enumerate() {
        let mut gzip = GzEncoder::new(Vec::new(), Compression::default());
        gzip.write_all(bytes)?;
        write(&out.join(format!("embedded/{index}")), bytes)?;
        write(&out.join(format!("embedded/{index}.gz")), &gzip.finish()?)?;
        let include = |ending| format!("include_bytes!(\"embedded/{index}{ending}\")");
        let (plain, gzip) = (include(""), include(".gz"));
        writeln!(
            list,
            "Asset {{ path: {name:?}, plain: {plain}, gzip: {gzip} }},"
        )?;
    }
    Ok(fs::write(out.join("page.rs"), list + "]")?)
}

fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    if let Some(folder) = path.parent() {
        fs::create_dir_all(folder)?;
    }
    fs::write(path, bytes)
}

fn remove(path: &Path) -> io::Result<()> {
    match path.symlink_metadata() {
        Ok(found) if found.is_dir() => fs::remove_dir_all(path),
        Ok(_) => fs::remove_file(path),
        Err(_) => Ok(()),
    }
}
