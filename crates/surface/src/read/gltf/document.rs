//! The part of a glTF 2.0 document that places triangles. The rest is skipped unread.

use std::fmt;
use std::marker::PhantomData;

use serde::Deserialize;
use serde::de::{Deserializer, Error, SeqAccess, Visitor};

use crate::limits;
use crate::read::Fault;

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Document {
    #[serde(deserialize_with = "bounded")]
    pub extensions_used: Vec<String>,
    #[serde(deserialize_with = "bounded")]
    pub extensions_required: Vec<String>,
    pub scene: Option<usize>,
    #[serde(deserialize_with = "bounded")]
    pub scenes: Vec<Scene>,
    #[serde(deserialize_with = "bounded")]
    pub nodes: Vec<Node>,
    pub meshes: Vec<Mesh>,
    pub accessors: Vec<Accessor>,
    pub buffer_views: Vec<View>,
    pub buffers: Vec<Buffer>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Scene {
    pub nodes: Vec<u32>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Node {
    pub children: Vec<u32>,
    pub mesh: Option<u32>,
    pub matrix: Option<Box<[f64; 16]>>,
    pub translation: Option<Box<[f64; 3]>>,
    pub rotation: Option<Box<[f64; 4]>>,
    pub scale: Option<Box<[f64; 3]>>,
}

#[derive(Deserialize)]
pub struct Mesh {
    pub primitives: Vec<Primitive>,
}

#[derive(Deserialize)]
pub struct Primitive {
    pub attributes: Attributes,
    pub indices: Option<usize>,
    pub mode: Option<u32>,
}

#[derive(Deserialize)]
pub struct Attributes {
    #[serde(rename = "POSITION")]
    pub position: Option<usize>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Accessor {
    pub buffer_view: Option<usize>,
    #[serde(default)]
    pub byte_offset: usize,
    pub component_type: u32,
    #[serde(default)]
    pub normalized: bool,
    pub count: usize,
    #[serde(rename = "type")]
    pub shape: String,
    pub sparse: Option<Box<Sparse>>,
}

#[derive(Deserialize)]
pub struct Sparse {
    pub count: usize,
    pub indices: SparsePart,
    pub values: SparsePart,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct SparsePart {
    pub buffer_view: usize,
    #[serde(default)]
    pub byte_offset: usize,
    #[serde(default)]
    pub component_type: u32,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct View {
    pub buffer: usize,
    #[serde(default)]
    pub byte_offset: usize,
    pub byte_length: usize,
    pub byte_stride: Option<usize>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Buffer {
    pub uri: Option<String>,
    pub byte_length: usize,
}

impl Document {
    pub fn parse(json: &[u8]) -> Result<Document, Fault> {
        // Some exporters pad the JSON with NUL in place of spaces.
        let end = json
            .iter()
            .rposition(|&byte| byte != 0)
            .map_or(0, |last| last + 1);
        serde_json::from_slice(&json[..end]).map_err(|error| {
            let place = format!("line {} column {}", error.line(), error.column());
            let message = error.to_string();
            let cause = message.trim_end_matches(&format!(" at {place}"));
            let cause: String = match cause {
                _ if error.is_eof() => crate::read::text::CUT_OFF.into(),
                _ if is_first_version(&json[..end]) => FIRST_VERSION.into(),
                _ => cause.chars().take(200).collect(),
            };
            Fault::new(place, cause)
        })
    }
}

pub const FIRST_VERSION: &str = "this is glTF 1, and only glTF 2 is read: export the model again";

/// The first version kept its buffers by name, where the second keeps a list.
fn is_first_version(json: &[u8]) -> bool {
    #[derive(Deserialize)]
    struct Named {}
    #[derive(Deserialize)]
    struct First {
        #[serde(rename = "buffers")]
        _buffers: Named,
    }
    serde_json::from_slice::<First>(json).is_ok()
}

/// An item of one of the document's lists.
pub fn item<'a, T>(list: &'a [T], name: &str, index: usize) -> Result<&'a T, Fault> {
    list.get(index).ok_or_else(|| {
        let cause = format!(
            "it is named, but the file has {}, counted from 0",
            list.len()
        );
        Fault::new(format!("{name} {index}"), cause)
    })
}

/// Reads a list whose items take far more memory than the `{}` that each may be written as.
fn bounded<'de, D: Deserializer<'de>, T: Deserialize<'de>>(from: D) -> Result<Vec<T>, D::Error> {
    struct Bounded<T>(PhantomData<T>);

    impl<'de, T: Deserialize<'de>> Visitor<'de> for Bounded<T> {
        type Value = Vec<T>;

        fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
            f.write_str("a list")
        }

        fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Vec<T>, A::Error> {
            let mut list = Vec::new();
            while let Some(item) = items.next_element()? {
                if list.len() == limits::NODES {
                    let most = limits::NODES;
                    return Err(A::Error::custom(format!("a list has at most {most} items")));
                }
                list.push(item);
            }
            Ok(list)
        }
    }

    from.deserialize_seq(Bounded(PhantomData))
}
