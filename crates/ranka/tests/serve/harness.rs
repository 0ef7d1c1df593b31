//! Starts the binary, and talks to it as a client does.

use std::{
    io::{BufRead, BufReader},
    net::TcpStream,
    path::Path,
    process::{Child, ChildStdout, Command, Stdio},
    thread,
    time::{Duration, Instant},
};

use serde_json::{Value, json};
use tempfile::TempDir;
use tungstenite::{Message, WebSocket, client::IntoClientRequest};
use ureq::{
    Agent,
    http::{HeaderMap, HeaderName, Request},
};

pub const PATIENCE: Duration = Duration::from_secs(180);

/// The binary, with no PATH on which to find a browser.
pub fn ranka(arguments: &[&str], data_dir: &Path) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_ranka"));
    command.args(arguments).arg("--data-dir").arg(data_dir);
    command
        .env_remove("RANKA_PAGE_DIR")
        .env_remove("RANKA_DATABASE")
        .env_remove("RANKA_LOG")
        .env_remove("RANKA_LOG_LEVEL")
        .env("PATH", "")
        .stdin(Stdio::null());
    command
}

/// A server process, killed without warning when it is dropped.
pub struct Server {
    pub child: Child,
    /// The link that it printed.
    pub link: String,
    pub address: String,
    /// What it printed after that.
    pub output: BufReader<ChildStdout>,
}

impl Server {
    pub fn fresh() -> (TempDir, Server) {
        let folder = TempDir::new().unwrap();
        let server = Server::start(folder.path());
        (folder, server)
    }

    pub fn start(data_dir: &Path) -> Server {
        Server::spawn(ranka(&["serve", "--port", "0"], data_dir))
    }

    pub fn spawn(command: Command) -> Server {
        Server::logging(command, Stdio::null())
    }

    pub fn logging(mut command: Command, log: impl Into<Stdio>) -> Server {
        let mut child = command.stdout(Stdio::piped()).stderr(log).spawn().unwrap();
        let mut line = String::new();
        let mut output = BufReader::new(child.stdout.take().unwrap());
        output.read_line(&mut line).unwrap();
        let link = line
            .trim()
            .strip_prefix("Ranka is running at ")
            .expect("it prints its link");
        let address = link.split('/').take(3).collect::<Vec<_>>().join("/");
        Server {
            child,
            link: link.to_owned(),
            address,
            output,
        }
    }

    pub fn visitor(&self) -> Client {
        Client::at(&self.address)
    }

    /// A browser that has followed the printed link.
    pub fn host(&self) -> Client {
        let reply = self.visitor().get(&self.link[self.address.len()..]);
        self.visitor().with("cookie", &reply.cookie())
    }

    /// Asks it to stop, as a service manager does.
    #[cfg(unix)]
    pub fn terminate(&self) {
        let kill = format!("kill {}", self.child.id());
        let status = Command::new("sh").args(["-c", &kill]).status();
        assert!(status.unwrap().success());
    }

    /// The value of a sample such as `ranka_queue_jobs{queue="scans"}`.
    pub fn metric(&self, sample: &str) -> Option<f64> {
        let text = self.visitor().bearing(self.key()).get("/metrics").text();
        let mut samples = text.lines().filter_map(|line| line.rsplit_once(' '));
        samples.find(|(name, _)| *name == sample)?.1.parse().ok()
    }

    pub fn key(&self) -> &str {
        self.link.split_once("key=").unwrap().1
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.child.kill();
        self.child.wait().unwrap();
    }
}

#[derive(Clone)]
pub struct Client {
    address: String,
    headers: Vec<(&'static str, String)>,
}

impl Client {
    pub fn at(address: &str) -> Client {
        Client {
            address: address.to_owned(),
            headers: Vec::new(),
        }
    }

    pub fn with(&self, name: &'static str, value: &str) -> Client {
        let mut client = self.clone();
        client.headers.push((name, value.to_owned()));
        client
    }

    pub fn bearing(&self, token: &str) -> Client {
        self.with("authorization", &format!("Bearer {token}"))
    }

    pub fn send(&self, method: &str, path: &str, body: impl AsRef<[u8]>) -> Reply {
        let mut request = Request::builder()
            .method(method)
            .uri(format!("{}{path}", self.address));
        for (name, value) in &self.headers {
            request = request.header(*name, value);
        }
        let config = Agent::config_builder()
            .proxy(None)
            .max_redirects(0)
            .http_status_as_error(false);
        let agent: Agent = config.timeout_global(Some(PATIENCE)).build().into();
        let sent = match body.as_ref() {
            [] => agent.run(request.body(()).unwrap()),
            body => agent.run(request.body(body).unwrap()),
        };
        let (parts, mut body) = sent.unwrap().into_parts();
        Reply {
            status: parts.status.as_u16(),
            headers: parts.headers,
            body: body.read_to_vec().unwrap(),
        }
    }

    pub fn get(&self, path: &str) -> Reply {
        self.send("GET", path, "")
    }

    pub fn post(&self, path: &str, body: Value) -> Reply {
        self.send("POST", path, body.to_string())
    }

    pub fn create(&self, request: Value) -> Game {
        self.make("/api/games", request)
    }

    pub fn record(&self, request: Value) -> Game {
        self.make("/api/recordings", request)
    }

    fn make(&self, path: &str, request: Value) -> Game {
        let reply = self.post(path, request);
        assert_eq!(reply.status, 201, "{}", reply.text());
        let id = reply.json()["id"].as_str().unwrap().to_owned();
        Game {
            path: format!("/api/games/{id}"),
            id,
            reply,
        }
    }

    pub fn play(&self, game: &Game, number: usize, at: &str) -> Reply {
        self.post(
            &format!("{}/moves", game.path),
            json!({ "number": number, "at": at }),
        )
    }

    pub fn act(&self, game: &Game, kind: &str) -> Reply {
        self.post(&format!("{}/actions", game.path), json!({ "type": kind }))
    }

    pub fn view(&self, game: &Game) -> Value {
        self.get(&game.path).json()
    }

    /// One field of each game in this client's library.
    pub fn listed(&self, field: &str) -> Value {
        let library = self.get("/api/games").json();
        library["games"]
            .as_array()
            .unwrap()
            .iter()
            .map(|game| game[field].clone())
            .collect()
    }

    /// The game's socket, or the status with which it was refused.
    pub fn socket(&self, game: &Game) -> Result<Socket, u16> {
        let authority = self.address.strip_prefix("http://").unwrap();
        let mut request = format!("ws://{authority}{}/socket", game.path)
            .into_client_request()
            .unwrap();
        for (name, value) in &self.headers {
            request
                .headers_mut()
                .insert(HeaderName::from_static(name), value.parse().unwrap());
        }
        let stream = TcpStream::connect(authority).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        match tungstenite::client(request, stream) {
            Ok((socket, _)) => Ok(Socket(socket)),
            Err(tungstenite::HandshakeError::Failure(tungstenite::Error::Http(reply))) => {
                Err(reply.status().as_u16())
            }
            Err(error) => panic!("{error}"),
        }
    }
}

pub struct Game {
    pub id: String,
    pub path: String,
    /// The reply that made it.
    pub reply: Reply,
}

impl Game {
    pub fn token(&self, colour: &str) -> String {
        self.reply.json()["seats"][colour]
            .as_str()
            .unwrap()
            .to_owned()
    }
}

pub struct Reply {
    pub status: u16,
    pub headers: HeaderMap,
    pub body: Vec<u8>,
}

impl Reply {
    pub fn text(&self) -> String {
        String::from_utf8_lossy(&self.body).into_owned()
    }

    pub fn json(&self) -> Value {
        serde_json::from_slice(&self.body).unwrap_or_else(|_| panic!("not JSON: {}", self.text()))
    }

    pub fn header(&self, name: &str) -> &str {
        self.headers
            .get(name)
            .map_or("", |value| value.to_str().unwrap())
    }

    /// The cookie that was set, as a browser sends it back.
    pub fn cookie(&self) -> String {
        self.header("set-cookie")
            .split(';')
            .next()
            .unwrap()
            .to_owned()
    }

    #[track_caller]
    pub fn is_error(&self, status: u16, code: &str) {
        let error = &self.json()["error"];
        assert_eq!(
            (self.status, &error["code"]),
            (status, &json!(code)),
            "{error}"
        );
        assert!(!error["message"].as_str().unwrap().is_empty());
    }

    #[track_caller]
    pub fn is_committed(&self, seq: u32) {
        assert_eq!((self.status, self.json()), (200, json!({ "seq": seq })));
    }
}

pub struct Socket(WebSocket<TcpStream>);

impl Socket {
    pub fn message(&mut self) -> Value {
        let deadline = Instant::now() + PATIENCE;
        loop {
            if let Message::Text(text) = self.0.read().unwrap() {
                return serde_json::from_str(&text).unwrap();
            }
            assert!(Instant::now() < deadline, "only pings came");
        }
    }

    /// Reads to the end, and gives the code with which it was closed, if any.
    pub fn end(&mut self) -> Option<u16> {
        let deadline = Instant::now() + PATIENCE;
        loop {
            let read = self.0.read();
            assert!(Instant::now() < deadline, "it stayed open");
            match read {
                Ok(Message::Close(frame)) => return frame.map(|frame| frame.code.into()),
                Ok(_) => {}
                Err(_) => return None,
            }
        }
    }

    pub fn view_where(&mut self, reached: impl Fn(&Value) -> bool) -> Value {
        loop {
            let mut message = self.message();
            assert_eq!(message["type"], "game", "{message}");
            if reached(&message["game"]) {
                return message["game"].take();
            }
        }
    }
}

#[track_caller]
pub fn wait_until(mut reached: impl FnMut() -> bool) {
    let deadline = Instant::now() + PATIENCE;
    while !reached() {
        assert!(Instant::now() < deadline, "it never happened");
        thread::sleep(Duration::from_millis(20));
    }
}

/// Changes the database of a server that is stopped.
pub fn run_sql(data_dir: &Path, sql: String) {
    use sqlx::{AssertSqlSafe, ConnectOptions, Connection, sqlite::SqliteConnectOptions};
    let run = async {
        let options = SqliteConnectOptions::new().filename(data_dir.join("ranka.db"));
        let mut connection = options.connect().await?;
        sqlx::raw_sql(AssertSqlSafe(sql))
            .execute(&mut connection)
            .await?;
        connection.close().await
    };
    let runtime = tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .build()
        .unwrap();
    runtime.block_on(run).unwrap();
}
