//! A library as a zip of SGF files, which can be sent while it is being made.

use std::{
    io::{self, Write},
    mem,
    sync::mpsc::{self, Receiver, Sender},
};

use ranka_game::{Damaged, Document, library::FileNames};
use zip::{
    DateTime, ZipWriter,
    write::{SimpleFileOptions, StreamWriter},
};

struct Outlet(Sender<Vec<u8>>);

impl Write for Outlet {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.send(bytes.to_vec()).map_err(io::Error::other)?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

pub struct Packer {
    zip: ZipWriter<StreamWriter<Outlet>>,
    packed: Receiver<Vec<u8>>,
    options: SimpleFileOptions,
    names: FileNames,
    /// A line for each game that could not be read.
    left_out: String,
}

impl Packer {
    /// `now` is in milliseconds since 1970.
    pub fn new(now: i64) -> Packer {
        let ((outlet, packed), today) = (mpsc::channel(), crate::date(now));
        let part = |at: std::ops::Range<usize>| today[at].parse::<u16>().unwrap_or(0);
        let noon =
            DateTime::from_date_and_time(part(0..4), part(5..7) as u8, part(8..10) as u8, 12, 0, 0);
        Packer {
            zip: ZipWriter::new_stream(Outlet(outlet)),
            packed,
            options: SimpleFileOptions::default().last_modified_time(noon.unwrap_or_default()),
            names: FileNames::default(),
            left_out: String::new(),
        }
    }

    fn add_file(&mut self, name: &str, text: &str) -> io::Result<()> {
        self.zip.start_file(name, self.options)?;
        self.zip.write_all(text.as_bytes())
    }

    pub fn add(&mut self, id: &str, document: Result<Document, Damaged>) -> io::Result<()> {
        match document.and_then(|game| Ok((game.summary(), game.to_record()?.to_sgf()))) {
            Ok((summary, sgf)) => {
                let name = self.names.give(&summary);
                self.add_file(&name, &sgf)?;
            }
            Err(damaged) => self.left_out += &format!("{id}: {damaged}\n"),
        }
        Ok(())
    }

    /// The archive's next bytes.
    pub fn take_packed(&self) -> Vec<u8> {
        self.packed.try_iter().flatten().collect()
    }

    /// The rest of the archive.
    pub fn finish(mut self) -> io::Result<Vec<u8>> {
        let left_out = mem::take(&mut self.left_out);
        if !left_out.is_empty() {
            self.add_file("left-out.txt", &left_out)?;
        }
        self.zip.finish()?;
        Ok(self.packed.try_iter().flatten().collect())
    }
}
