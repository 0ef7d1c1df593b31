//! A web server on loopback that holds one file, at every path, and misbehaves to order.

use std::{
    io::{BufRead, BufReader, Write},
    net::{TcpListener, TcpStream},
    sync::{Arc, Mutex, MutexGuard},
    thread,
};

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Manner {
    #[default]
    Proper,
    /// Sends the first half and hangs up.
    BreaksOff,
    /// Sends the first half and then nothing, until it is given another manner.
    Stalls,
    IgnoresRange,
    IgnoresIfRange,
    /// Sends this status, these headers, and no body.
    Says(&'static str),
}

#[derive(Default)]
pub struct Holding {
    pub file: Vec<u8>,
    pub manner: Manner,
    /// Where each reply began in the file.
    pub starts: Vec<usize>,
    pub stalled: Option<TcpStream>,
}

pub struct Site {
    pub address: String,
    holding: Arc<Mutex<Holding>>,
}

impl Site {
    pub fn new(file: &[u8], manner: Manner) -> Site {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let site = Site {
            address: format!("http://{}", listener.local_addr().unwrap()),
            holding: Arc::default(),
        };
        site.set(file, manner);
        let holding = site.holding.clone();
        thread::spawn(move || {
            for stream in listener.incoming() {
                answer(stream.unwrap(), &mut holding.lock().unwrap());
            }
        });
        site
    }

    pub fn holding(&self) -> MutexGuard<'_, Holding> {
        self.holding.lock().unwrap()
    }

    pub fn set(&self, file: &[u8], manner: Manner) {
        let mut holding = self.holding();
        (holding.file, holding.manner, holding.stalled) = (file.to_vec(), manner, None);
    }
}

fn answer(mut stream: TcpStream, holding: &mut Holding) {
    let lines = BufReader::new(&stream).lines().map(Result::unwrap);
    let lines = Vec::from_iter(lines.take_while(|line| !line.is_empty()));
    let header = |start: &str| lines.iter().find_map(|line| line.strip_prefix(start));
    let (manner, length) = (holding.manner, holding.file.len());
    if let Manner::Says(head) = manner {
        return write!(stream, "HTTP/1.1 {head}\r\n\r\n").unwrap();
    }
    let tag = format!("\"{length}\"");
    let is_same = header("if-range: ") == Some(&tag) || manner == Manner::IgnoresIfRange;
    let from = header("range: bytes=").filter(|_| is_same && manner != Manner::IgnoresRange);
    let from = from.map_or(0, |from| from.trim_end_matches('-').parse().unwrap());
    let status = match from {
        0 => "200 OK".to_owned(),
        _ => format!(
            "206 Partial Content\r\nContent-Range: bytes {from}-{}/{length}",
            length - 1
        ),
    };
    let until = match manner {
        Manner::BreaksOff | Manner::Stalls => length / 2,
        _ => length,
    };
    let head = format!(
        "HTTP/1.1 {status}\r\nETag: {tag}\r\nContent-Length: {}\r\nConnection: close\r\n\r\n",
        length - from
    );
    holding.starts.push(from);
    // The client hangs up on a range that it cannot use.
    let _ = stream.write_all(&[head.as_bytes(), &holding.file[from..until]].concat());
    holding.stalled = (manner == Manner::Stalls).then_some(stream);
}
