//! A GTP engine running as a child process.

use std::collections::VecDeque;
use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use crate::locked;

/// An analysis of 19x19 with every move's variation is one line.
const MAX_LINE_BYTES: u64 = 1 << 20;
const MAX_REPLY_LINES: usize = 10_000;
const COMPLAINTS_KEPT: usize = 3;
const EXCERPT_CHARACTERS: usize = 200;
/// For an engine that has failed to finish saying why, or for one that is asked to quit.
const LAST_WORDS: Duration = Duration::from_secs(1);

/// What went wrong with an engine, in words fit to show.
#[derive(Debug, thiserror::Error)]
#[error("{message}")]
pub struct Fault {
    message: String,
    /// It said no in good GTP, and can be asked something else.
    pub(super) is_refusal: bool,
}

pub struct Process {
    name: String,
    child: Child,
    input: ChildStdin,
    lines: Receiver<String>,
    complaints: Arc<Mutex<VecDeque<String>>>,
    complaint_reader: JoinHandle<()>,
    patience: Duration,
}

impl Process {
    /// Starts a command line, to wait at most `patience` for each of its replies. Messages call it
    /// by `name`.
    pub fn start(name: &str, command: &str, patience: Duration) -> Result<Process, Fault> {
        let fault = |message| Fault {
            message,
            is_refusal: false,
        };
        let words = split(command);
        let (program, args) = words
            .split_first()
            .ok_or_else(|| fault("an engine's command is empty".into()))?;
        let mut child = Command::new(program)
            .args(args)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .map_err(|cause| fault(format!("cannot start {name}: {cause}")))?;
        let (Some(input), Some(output), Some(errors)) =
            (child.stdin.take(), child.stdout.take(), child.stderr.take())
        else {
            return Err(fault(format!("cannot connect to {name}")));
        };
        let (sender, lines) = mpsc::sync_channel(64);
        thread::spawn(move || read_lines(output).try_for_each(|line| sender.send(line)));
        let complaints = Arc::new(Mutex::new(VecDeque::new()));
        let kept = complaints.clone();
        let complaint_reader = thread::spawn(move || {
            for line in read_lines(errors).filter(|line| !line.is_empty()) {
                let mut kept = locked(&kept);
                kept.push_back(excerpt(&line));
                if kept.len() > COMPLAINTS_KEPT {
                    kept.pop_front();
                }
            }
        });
        Ok(Process {
            name: name.to_owned(),
            child,
            input,
            lines,
            complaints,
            complaint_reader,
            patience,
        })
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// The reply to a command. A refusal is an error, as is silence.
    pub fn ask(&mut self, question: &str) -> Result<String, Fault> {
        let (began, mut reply) = (Instant::now(), self.begin(question)?);
        for _ in 0..MAX_REPLY_LINES {
            match self.line_by(question, began)? {
                line if line.is_empty() => return Ok(reply.trim().to_owned()),
                line => reply.extend(["\n", &line]),
            }
        }
        Err(self.fault(question, "does not end its answer"))
    }

    /// Sends a command, and reads the first line of its reply.
    pub(super) fn begin(&mut self, question: &str) -> Result<String, Fault> {
        // A failed write shows as the end of its output, by when its complaint has been read.
        self.send(question);
        let began = Instant::now();
        loop {
            let line = self.line_by(question, began)?;
            match line.split_at_checked(1) {
                Some(("=", text)) => return Ok(text.to_owned()),
                Some(("?", text)) => {
                    while !self.line_by(question, began)?.is_empty() {}
                    let fault = self.fault(question, &format!("refused: {}", excerpt(text.trim())));
                    return Err(Fault {
                        is_refusal: true,
                        ..fault
                    });
                }
                _ if line.is_empty() => {}
                _ => return Err(self.nonsense(question, &line, "GTP")),
            }
        }
    }

    /// Ends a reply that goes on until the next command.
    pub(super) fn interrupt(&mut self, question: &str) -> Result<(), Fault> {
        self.send("name");
        let began = Instant::now();
        while !self.line_by(question, began)?.starts_with('=') {}
        while !self.line_by(question, began)?.is_empty() {}
        Ok(())
    }

    fn send(&mut self, line: &str) {
        let _ = writeln!(self.input, "{line}");
    }

    /// The next line, unless the patience that began at `began` runs out first.
    fn line_by(&self, question: &str, began: Instant) -> Result<String, Fault> {
        let left = self.patience.checked_sub(began.elapsed());
        let line = left
            .map(|left| self.line_within(question, left))
            .transpose()?;
        line.flatten().ok_or_else(|| self.silence(question))
    }

    pub(super) fn line_within(
        &self,
        question: &str,
        wait: Duration,
    ) -> Result<Option<String>, Fault> {
        match self.lines.recv_timeout(wait) {
            Ok(line) => Ok(Some(line)),
            Err(RecvTimeoutError::Timeout) => Ok(None),
            Err(RecvTimeoutError::Disconnected) => {
                self.hear_out(|| false);
                Err(self.fault(question, "stopped"))
            }
        }
    }

    /// Complaints come down a pipe of their own, and may trail the answer that they explain.
    fn hear_out(&self, is_enough: impl Fn() -> bool) {
        let began = Instant::now();
        while !is_enough() && !self.complaint_reader.is_finished() && began.elapsed() < LAST_WORDS {
            thread::sleep(Duration::from_millis(5));
        }
    }

    pub(super) fn patience(&self) -> Duration {
        self.patience
    }

    pub(super) fn silence(&self, question: &str) -> Fault {
        self.fault(
            question,
            &format!("gave no answer in {} s", self.patience.as_secs()),
        )
    }

    pub(super) fn nonsense(&self, question: &str, answer: &str, wanted: &str) -> Fault {
        self.hear_out(|| !locked(&self.complaints).is_empty());
        self.fault(
            question,
            &format!("answered {:?}, which is not {wanted}", excerpt(answer)),
        )
    }

    pub(super) fn refusal(&self, what: &str) -> Fault {
        Fault {
            message: format!("\"{}\" {what}", self.name),
            is_refusal: true,
        }
    }

    fn fault(&self, question: &str, what: &str) -> Fault {
        let mut message = format!("\"{}\", asked \"{}\", {what}", self.name, excerpt(question));
        let said = Vec::from(locked(&self.complaints).clone()).join(" / ");
        if !said.is_empty() {
            message += &format!(" (it last said: {said})");
        }
        Fault {
            message,
            is_refusal: false,
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // Asking first lets an engine behind a wrapper script end too.
        self.patience = LAST_WORDS;
        let _ = self.ask("quit");
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

fn excerpt(line: &str) -> String {
    let plain = line.chars().filter(|c| !c.is_control());
    plain.take(EXCERPT_CHARACTERS).collect()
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
pub(super) fn split(command: &str) -> Vec<String> {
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

#[cfg(unix)]
#[test]
fn a_complaint_that_trails_a_bad_answer_is_quoted() {
    let command = "/bin/sh -c 'read line; echo ready; sleep 0.05; echo out of memory >&2'";
    let mut process = Process::start("late", command, Duration::from_secs(60)).unwrap();
    let fault = process.ask("name").unwrap_err().to_string();
    assert!(fault.contains("it last said: out of memory"), "{fault}");
}
