//! The text at the start of a PLY file, which lays out the rest.

use crate::limits;
use crate::read::Fault;
use crate::read::scalar::Scalar;
use crate::read::text::{CUT_OFF, Words, quoted};

#[derive(Clone, Copy, PartialEq)]
pub enum Encoding {
    Text,
    Binary { big_endian: bool },
}

/// What a property means to a board.
#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Axis(usize),
    Polygon,
    Strips,
    Unused,
}

pub struct Property {
    pub role: Role,
    pub kind: Scalar,
    /// For a list, the kind of number that gives its length.
    pub length: Option<Scalar>,
}

pub struct Element {
    /// In lower case, and fit for a message.
    pub name: String,
    pub count: u64,
    pub properties: Vec<Property>,
}

impl Element {
    pub fn has(&self, role: Role) -> bool {
        self.properties.iter().any(|property| property.role == role)
    }

    pub fn is_vertices(&self) -> bool {
        (0..3).all(|axis| self.has(Role::Axis(axis)))
    }

    pub fn is_faces(&self) -> bool {
        self.has(Role::Polygon) || self.has(Role::Strips)
    }
}

pub struct Header {
    pub encoding: Encoding,
    pub elements: Vec<Element>,
}

/// Reads up to the end of the `end_header` line, leaving its line end.
pub fn read(words: &mut Words) -> Result<Header, Fault> {
    let (mut encoding, mut elements) = (None, Vec::new());
    for _ in 0..limits::HEADER_LINES {
        let Some(keyword) = words.next() else {
            return Err(words.fault(format!("{CUT_OFF} before \"end_header\"")));
        };
        let mut arguments = std::iter::from_fn(|| words.next_on_line()).map(folded);
        let outcome = match folded(keyword).as_str() {
            "format" => format(&mut arguments).map(|read| encoding = Some(read)),
            "element" => element(&mut arguments).map(|read| elements.push(read)),
            "property" => match elements.last_mut() {
                Some(element) => add_property(element, &mut arguments),
                None => Err("a property comes before any element".into()),
            },
            "end_header" => {
                let encoding = encoding.ok_or_else(|| words.fault("the header names no format"))?;
                return Ok(Header { encoding, elements });
            }
            // Comments, of which some exporters' lack their keyword.
            _ => Ok(()),
        };
        outcome.map_err(|cause| words.fault_or_cut(cause))?;
        words.skip_line();
    }
    let most = limits::HEADER_LINES;
    Err(words.fault(format!("no \"end_header\" comes in the first {most} lines")))
}

fn folded(word: &[u8]) -> String {
    word[..word.len().min(40)]
        .to_ascii_lowercase()
        .escape_ascii()
        .to_string()
}

fn format(arguments: &mut impl Iterator<Item = String>) -> Result<Encoding, String> {
    match arguments.next().unwrap_or_default().as_str() {
        "ascii" => Ok(Encoding::Text),
        "binary_little_endian" => Ok(Encoding::Binary { big_endian: false }),
        "binary_big_endian" => Ok(Encoding::Binary { big_endian: true }),
        other => Err(format!("{} is not a format", quoted(other.as_bytes()))),
    }
}

fn element(arguments: &mut impl Iterator<Item = String>) -> Result<Element, String> {
    let name = arguments.next().unwrap_or_default();
    let count = arguments.next().unwrap_or_default();
    let count = count
        .parse()
        .map_err(|_| format!("{} is not a count of elements", quoted(count.as_bytes())))?;
    let properties = Vec::new();
    Ok(Element {
        name,
        count,
        properties,
    })
}

fn add_property(
    element: &mut Element,
    arguments: &mut impl Iterator<Item = String>,
) -> Result<(), String> {
    let mut next = || arguments.next().unwrap_or_default();
    let (length, kind) = match next().as_str() {
        "list" => (Some(scalar(&next())?), scalar(&next())?),
        kind => (None, scalar(kind)?),
    };
    let name = next();
    let is_corners = length.is_some() && (name.starts_with("vert") || name.starts_with("ind"));
    let role = match (element.name.as_str(), name.as_str(), length) {
        ("vertex" | "vertices", "x", None) => Role::Axis(0),
        ("vertex" | "vertices", "y", None) => Role::Axis(1),
        ("vertex" | "vertices", "z", None) => Role::Axis(2),
        ("face" | "faces" | "polygon", ..) if is_corners => Role::Polygon,
        ("tristrips", ..) if is_corners => Role::Strips,
        _ => Role::Unused,
    };
    let role = if element.has(role) {
        Role::Unused
    } else {
        role
    };
    element.properties.push(Property { role, kind, length });
    Ok(())
}

fn scalar(name: &str) -> Result<Scalar, String> {
    Ok(match name {
        "char" | "int8" => Scalar::I8,
        "uchar" | "uint8" => Scalar::U8,
        "short" | "int16" => Scalar::I16,
        "ushort" | "uint16" => Scalar::U16,
        "int" | "int32" => Scalar::I32,
        "uint" | "uint32" => Scalar::U32,
        "int64" => Scalar::I64,
        "uint64" => Scalar::U64,
        "float" | "float32" => Scalar::F32,
        "double" | "float64" => Scalar::F64,
        _ => {
            return Err(format!(
                "{} is not a kind of number",
                quoted(name.as_bytes())
            ));
        }
    })
}
