//! A GTP engine running as a child process.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow, bail};

const MAX_LINE_BYTES: u64 = 1 << 16;
const MAX_REPLY_LINES: usize = 10_000;

pub struct Process {
    command: String,
    child: Child,
    input: ChildStdin,
    lines: Receiver<String>,
    last_complaint: Arc<Mutex<String>>,
    patience: Duration,
}

impl Process {
    /// Starts a command line, to wait at most `patience` for each of its replies.
    pub fn start(command: &str, patience: Duration) -> Result<Process> {
        let words = split(command);
        let (program, args) = words
            .split_first()
            .context("an engine's command is empty")?;
        let mut child = Command::new(program)
            .args(args)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .with_context(|| format!("cannot start {program}"))?;
        let (Some(input), Some(output), Some(errors)) =
            (child.stdin.take(), child.stdout.take(), child.stderr.take())
        else {
            bail!("cannot connect to {program}");
        };
        let (sender, lines) = mpsc::sync_channel(64);
        std::thread::spawn(move || read_lines(output).try_for_each(|line| sender.send(line)));
        let last_complaint = Arc::new(Mutex::new(String::new()));
        let complaint = last_complaint.clone();
        std::thread::spawn(move || {
            let mut said = read_lines(errors).filter(|line| !line.is_empty());
            said.try_for_each(|line| complaint.lock().ok().map(|mut last| *last = line))
        });
        Ok(Process {
            command: command.to_owned(),
            child,
            input,
            lines,
            last_complaint,
            patience,
        })
    }

    pub fn command(&self) -> &str {
        &self.command
    }

    /// The reply to a command. A refusal is an error, as is silence.
    pub fn ask(&mut self, question: &str) -> Result<String> {
        self.exchange(question).map_err(|fault| {
            let complaint = self
                .last_complaint
                .lock()
                .map(|line| line.clone())
                .unwrap_or_default();
            let said = if complaint.is_empty() {
                String::new()
            } else {
                format!(" (it last said: {complaint})")
            };
            anyhow!("\"{}\", asked \"{question}\", {fault}{said}", self.command)
        })
    }

    fn exchange(&mut self, question: &str) -> Result<String, String> {
        // A failed write shows as the end of its output, by when its complaint has been read.
        let _ = writeln!(self.input, "{question}");
        let (started, mut reply) = (Instant::now(), Vec::new());
        while reply.len() < MAX_REPLY_LINES {
            match self
                .lines
                .recv_timeout(self.patience.saturating_sub(started.elapsed()))
            {
                Ok(line) if line.is_empty() && !reply.is_empty() => break,
                Ok(line) if reply.is_empty() && !line.starts_with(['=', '?']) => {
                    if !line.is_empty() {
                        return Err(format!("answered {line:?}, which is not GTP"));
                    }
                }
                Ok(line) => reply.push(line),
                Err(RecvTimeoutError::Disconnected) => return Err("stopped".to_owned()),
                Err(RecvTimeoutError::Timeout) => {
                    return Err(format!("gave no answer in {} s", self.patience.as_secs()));
                }
            }
        }
        let reply = reply.join("\n");
        let text = reply[1..].trim().to_owned();
        if reply.starts_with('=') {
            Ok(text)
        } else {
            Err(format!("refused: {text}"))
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // Asking first lets an engine behind a wrapper script end too.
        self.patience = Duration::from_secs(1);
        let _ = self.exchange("quit");
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

fn read_lines(source: impl Read) -> impl Iterator<Item = String> {
    let mut source = BufReader::new(source);
    std::iter::from_fn(move || {
        let mut line = Vec::new();
        let count = source
            .by_ref()
            .take(MAX_LINE_BYTES)
            .read_until(b'\n', &mut line)
            .ok()?;
        (count > 0).then(|| String::from_utf8_lossy(&line).trim().to_owned())
    })
}

/// Splits at spaces outside quotes. A backslash escapes nothing, since Windows paths hold them.
fn split(command: &str) -> Vec<String> {
    let (mut words, mut word, mut quote) = (Vec::new(), None::<String>, None);
    for c in command.chars() {
        match quote {
            Some(open) if c == open => quote = None,
            None if c == '"' || c == '\'' => {
                (quote, word) = (Some(c), Some(word.unwrap_or_default()))
            }
            None if c.is_whitespace() => words.extend(word.take()),
            _ => word.get_or_insert_default().push(c),
        }
    }
    words.extend(word);
    words
}

#[test]
fn commands_split_at_spaces_outside_quotes() {
    let words = split(r#""C:\Go engines\k.exe"  gtp -name 'a "b"' '' "#);
    assert_eq!(
        words,
        [r"C:\Go engines\k.exe", "gtp", "-name", "a \"b\"", ""]
    );
}
