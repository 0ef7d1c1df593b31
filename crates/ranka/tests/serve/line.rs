//! One connection that is kept open, for tests that send many requests or half of one.

use std::{
    io::{BufRead, BufReader, Read, Write},
    net::TcpStream,
    time::Instant,
};

use ureq::http::{HeaderMap, HeaderName};

use crate::harness::{PATIENCE, Reply, Server};

pub struct Line {
    stream: BufReader<TcpStream>,
    /// Sent with each request, each ending its line.
    headers: String,
}

impl Line {
    pub fn to(server: &Server, headers: &str) -> Line {
        let stream = TcpStream::connect(&server.address["http://".len()..]).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        stream.set_nodelay(true).unwrap();
        Line {
            stream: BufReader::new(stream),
            headers: format!("Host: localhost\r\n{headers}"),
        }
    }

    pub fn write(&mut self, text: &str) {
        self.stream.get_mut().write_all(text.as_bytes()).unwrap();
    }

    /// Sends a request's head. The reply is 100 once the server is waiting for the body.
    pub fn begin(&mut self, request: &str, length: usize) -> Reply {
        let head = self.head(request, length);
        self.write(&format!("{head}Expect: 100-continue\r\n\r\n"));
        self.reply()
    }

    pub fn send(&mut self, request: &str, body: &str) -> Reply {
        let head = self.head(request, body.len());
        self.write(&format!("{head}\r\n{body}"));
        self.reply()
    }

    /// Repeats a request while it gets this status. Gives how often it did, and the next reply.
    pub fn repeat(&mut self, request: &str, body: &str, status: u16) -> (usize, Reply) {
        let (deadline, mut count) = (Instant::now() + PATIENCE, 0);
        loop {
            let reply = self.send(request, body);
            if reply.status != status {
                return (count, reply);
            }
            assert!(Instant::now() < deadline, "{count} were all taken");
            count += 1;
        }
    }

    pub fn reply(&mut self) -> Reply {
        let mut lines = self.stream.by_ref().lines().map(Result::unwrap);
        let status = lines.next().expect("a reply")[9..12].parse().unwrap();
        let header = |line: String| {
            let (name, value) = line.split_once(": ").unwrap();
            (name.parse::<HeaderName>().unwrap(), value.parse().unwrap())
        };
        let headers: HeaderMap = lines
            .take_while(|line| !line.is_empty())
            .map(header)
            .collect();
        let mut reply = Reply {
            status,
            headers,
            body: Vec::new(),
        };
        reply.body = vec![0; reply.header("content-length").parse().unwrap_or(0)];
        self.stream.read_exact(&mut reply.body).unwrap();
        reply
    }

    /// Waits until the server hangs up, and says whether it did so without another word.
    pub fn is_hung_up(&mut self) -> bool {
        matches!(self.stream.read(&mut [0]), Ok(0))
    }

    fn head(&self, request: &str, length: usize) -> String {
        let headers = &self.headers;
        format!("{request} HTTP/1.1\r\n{headers}Content-Length: {length}\r\n")
    }
}
