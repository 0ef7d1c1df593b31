//! A real PostgreSQL in a temporary folder, which stops when the test's process does.

use std::{
    env, fs,
    hash::{BuildHasher, RandomState},
    io::{self, Write},
    net::TcpListener,
    os::unix::{fs::MetadataExt, process::CommandExt},
    path::{Path, PathBuf},
    process::{Child, Command, Stdio},
    sync::atomic::{AtomicU32, Ordering::Relaxed},
    thread,
    time::{Duration, Instant},
};

/// PostgreSQL will not run as root.
const NOBODY: u32 = 65534;

/// Waits for its input to close, which no end of this process can prevent, and then clears up.
const WATCHMAN: &str = r#"trap '' HUP INT TERM; read -r _
"$1/pg_ctl" stop -D "$2/data" -m immediate; rm -rf "$2""#;

pub struct Cluster {
    programs: PathBuf,
    folder: PathBuf,
    port: u16,
    pub password: String,
    is_root: bool,
    databases: AtomicU32,
    watchman: Child,
}

fn programs() -> Option<PathBuf> {
    let debian = fs::read_dir("/usr/lib/postgresql").into_iter().flatten();
    let mut debian: Vec<_> = (debian.flatten().map(|version| version.path().join("bin"))).collect();
    debian.sort();
    let path = env::var_os("PATH").unwrap_or_default();
    let tools = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../.tools/postgresql/bin");
    let mut folders = (debian.into_iter().rev().chain(env::split_paths(&path))).chain([tools]);
    let needed = ["initdb", "pg_ctl", "postgres", "psql"];
    folders.find(|folder| needed.iter().all(|name| folder.join(name).is_file()))
}

impl Cluster {
    /// None, and a notice, if PostgreSQL is not installed.
    pub fn new() -> Option<Cluster> {
        let Some(programs) = programs() else {
            let notice = "SKIPPED: a test on PostgreSQL, which scripts/test installs";
            let _ = writeln!(io::stderr(), "{notice}");
            return None;
        };
        let mut folder = tempfile::Builder::new();
        let folder = folder.prefix("ranka-postgresql-").tempdir().unwrap().keep();
        let is_root = folder.metadata().unwrap().uid() == 0;
        let password = format!("secret{:x}", RandomState::new().hash_one(&folder));
        fs::write(folder.join("password"), &password).unwrap();
        if is_root {
            for path in [&folder.join("password"), &folder] {
                std::os::unix::fs::chown(path, Some(NOBODY), Some(NOBODY)).unwrap();
            }
        }
        let mut watchman = command("/bin/sh".as_ref(), &folder, is_root);
        watchman.args(["-c", WATCHMAN, "watchman"]);
        watchman.arg(&programs).arg(&folder).process_group(0);
        watchman.stdout(Stdio::null()).stderr(Stdio::null());
        let mut cluster = Cluster {
            watchman: watchman.stdin(Stdio::piped()).spawn().unwrap(),
            programs,
            folder,
            port: 0,
            password,
            is_root,
            databases: AtomicU32::new(0),
        };
        let initdb = "data --username=ranka --pwfile=password --auth=password --encoding=UTF8 \
                      --no-locale --no-sync";
        cluster.run("initdb", initdb.split(' ')).unwrap();
        // Another program may take a port between our finding it free and PostgreSQL's start.
        let started = (0..5).any(|_| {
            let free = TcpListener::bind("127.0.0.1:0").unwrap().local_addr();
            cluster.port = free.unwrap().port();
            cluster.try_start().is_ok()
        });
        assert!(started, "PostgreSQL does not start: {}", cluster.log());
        Some(cluster)
    }

    /// The URL of a new, empty database.
    pub fn database(&self) -> String {
        let name = format!("club{}", self.databases.fetch_add(1, Relaxed));
        self.sql(&self.url("postgres"), &format!("CREATE DATABASE {name}"));
        self.url(&name)
    }

    fn url(&self, database: &str) -> String {
        let (password, port) = (&self.password, self.port);
        format!("postgres://ranka:{password}@127.0.0.1:{port}/{database}")
    }

    /// What the statements print.
    #[track_caller]
    pub fn sql(&self, url: &str, sql: &str) -> String {
        let printed = self.run("psql", ["-XAtq", "-c", sql, url]).unwrap();
        printed.trim().to_owned()
    }

    /// Stops it as a crash would, and starts it again afterwards.
    pub fn while_down(&self, act: impl FnOnce()) {
        let stop = ["stop", "-D", "data", "-m", "immediate"];
        self.run("pg_ctl", stop).unwrap();
        act();
        let deadline = Instant::now() + Duration::from_secs(120);
        while self.try_start().is_err() {
            assert!(Instant::now() < deadline, "{}", self.log());
            thread::sleep(Duration::from_millis(200));
        }
    }

    fn try_start(&self) -> Result<String, String> {
        let settings = format!(
            "-h 127.0.0.1 -p {} -c unix_socket_directories= -c fsync=off -c shared_buffers=16MB",
            self.port
        );
        let start = ["start", "-D", "data", "-l", "log", "-t", "180", "-o"];
        self.run("pg_ctl", start.into_iter().chain([&settings[..]]))
    }

    fn log(&self) -> String {
        fs::read_to_string(self.folder.join("log")).unwrap_or_default()
    }

    fn run<'a>(
        &self,
        program: &str,
        arguments: impl IntoIterator<Item = &'a str>,
    ) -> Result<String, String> {
        let mut command = command(&self.programs.join(program), &self.folder, self.is_root);
        let output = command.args(arguments).output();
        let output = output.map_err(|error| format!("{program}: {error}"))?;
        match output.status.success() {
            true => Ok(String::from_utf8_lossy(&output.stdout).into_owned()),
            false => Err(String::from_utf8_lossy(&output.stderr).into_owned()),
        }
    }
}

fn command(program: &Path, folder: &Path, is_root: bool) -> Command {
    let mut command = Command::new(program);
    command.current_dir(folder).env_clear();
    command.env("PATH", "/usr/bin:/bin").env("LC_ALL", "C");
    if is_root {
        command.uid(NOBODY).gid(NOBODY);
    }
    command
}

impl Drop for Cluster {
    fn drop(&mut self) {
        // Waiting closes its input first.
        let _ = self.watchman.wait();
    }
}
