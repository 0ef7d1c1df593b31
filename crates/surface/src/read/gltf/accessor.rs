//! A glTF accessor: numbers that are read in place, so that no count sets an allocation.

use super::buffers::Buffers;
use super::document::{Accessor, Document, item};
use crate::read::Fault;
use crate::read::scalar::Scalar;
use crate::read::text::quoted;

/// The most items of an accessor that may be zero without taking up any of the file.
const UNWRITTEN_ITEMS: usize = 100_000;

/// Items of `WIDTH` numbers each, all of which lie inside `bytes`.
struct Run<'a, const WIDTH: usize> {
    bytes: &'a [u8],
    kind: Scalar,
    stride: usize,
    count: usize,
}

impl<'a, const WIDTH: usize> Run<'a, WIDTH> {
    fn new(
        (view, stride): (&'a [u8], Option<usize>),
        offset: usize,
        kind: Scalar,
        count: usize,
    ) -> Result<Self, String> {
        let size = WIDTH * kind.bytes();
        let stride = stride.unwrap_or(size);
        if stride < size {
            return Err(format!("its items of {size} bytes lie only {stride} apart"));
        }
        let bytes = view.get(offset..).unwrap_or_default();
        let held = bytes
            .len()
            .checked_sub(size)
            .map_or(0, |spare| spare / stride + 1);
        if count > held {
            return Err(format!(
                "it claims {count} items, but its buffer view holds {held}"
            ));
        }
        Ok(Run {
            bytes,
            kind,
            stride,
            count,
        })
    }

    #[inline]
    fn get(&self, index: usize) -> [f64; WIDTH] {
        std::array::from_fn(|part| {
            let bytes = &self.bytes[index * self.stride + part * self.kind.bytes()..];
            self.kind
                .read(bytes, false)
                .expect("the run lies inside its bytes")
        })
    }
}

pub struct Numbers<'a, const WIDTH: usize> {
    pub count: usize,
    /// The accessor's index.
    index: usize,
    dense: Option<Run<'a, WIDTH>>,
    /// The items that are replaced, in rising order, and what replaces them.
    sparse: Option<(Run<'a, 1>, Run<'a, WIDTH>)>,
    /// For normalised integers, the one that stands for 1.
    unit: Option<f64>,
}

impl<'a, const WIDTH: usize> Numbers<'a, WIDTH> {
    pub fn new(document: &Document, buffers: &'a Buffers, index: usize) -> Result<Self, Fault> {
        let accessor = item(&document.accessors, "accessor", index)?;
        let fault = |cause: String| Fault::new(format!("accessor {index}"), cause);
        let (kind, count) = (kind_of::<WIDTH>(accessor).map_err(fault)?, accessor.count);
        let mut numbers = Numbers {
            count,
            index,
            dense: None,
            sparse: None,
            unit: unit_of(kind).filter(|_| accessor.normalized && WIDTH > 1),
        };
        if let Some(view) = accessor.buffer_view {
            let run = Run::new(buffers.view(view)?, accessor.byte_offset, kind, count);
            numbers.dense = Some(run.map_err(fault)?);
        }
        if let Some(sparse) = &accessor.sparse {
            let (places, values) = (&sparse.indices, &sparse.values);
            let place_kind = scalar(places.component_type).map_err(fault)?;
            let view = buffers.view(places.buffer_view)?;
            let places = Run::new(view, places.byte_offset, place_kind, sparse.count);
            let view = buffers.view(values.buffer_view)?;
            let values = Run::new(view, values.byte_offset, kind, sparse.count);
            numbers.sparse = Some((places.map_err(fault)?, values.map_err(fault)?));
        }
        let written = numbers.replaced_count();
        if numbers.dense.is_none()
            && count > 0
            && (written == 0 || count > written + UNWRITTEN_ITEMS)
        {
            return Err(
                super::compression(&document.extensions_used).unwrap_or_else(|| {
                    fault(format!(
                        "it claims {count} items, but the file holds {written}"
                    ))
                }),
            );
        }
        Ok(numbers)
    }

    pub fn replaced_count(&self) -> usize {
        self.sparse.as_ref().map_or(0, |(places, _)| places.count)
    }

    /// Checks what [`get`](Numbers::get) relies on, in time that grows with the replaced items.
    pub fn check_order(&self) -> Result<(), Fault> {
        let Some((places, _)) = &self.sparse else {
            return Ok(());
        };
        let indexes = (0..places.count).map(|index| places.get(index)[0]);
        if !indexes
            .chain([self.count as f64])
            .is_sorted_by(|a, b| a < b)
        {
            return Err(self.fault("its sparse indexes do not rise, or pass its count"));
        }
        Ok(())
    }

    #[inline]
    pub fn get(&self, index: usize) -> [f64; WIDTH] {
        let written = self
            .replacement(index)
            .or_else(|| Some(self.dense.as_ref()?.get(index)));
        let item = written.unwrap_or([0.0; WIDTH]);
        self.unit
            .map_or(item, |unit| item.map(|value| (value / unit).max(-1.0)))
    }

    pub fn fault(&self, cause: impl ToString) -> Fault {
        Fault::new(format!("accessor {}", self.index), cause)
    }

    fn replacement(&self, index: usize) -> Option<[f64; WIDTH]> {
        let (places, values) = self.sparse.as_ref()?;
        let (mut low, mut high) = (0, places.count);
        while low < high {
            let middle = low.midpoint(high);
            match (places.get(middle)[0] as usize).cmp(&index) {
                std::cmp::Ordering::Less => low = middle + 1,
                std::cmp::Ordering::Greater => high = middle,
                std::cmp::Ordering::Equal => return Some(values.get(middle)),
            }
        }
        None
    }
}

fn kind_of<const WIDTH: usize>(accessor: &Accessor) -> Result<Scalar, String> {
    let wanted = if WIDTH == 1 { "SCALAR" } else { "VEC3" };
    if accessor.shape != wanted {
        let shape = quoted(accessor.shape.as_bytes());
        return Err(format!("its type is {shape}, where {wanted} is needed"));
    }
    scalar(accessor.component_type)
}

fn scalar(code: u32) -> Result<Scalar, String> {
    Ok(match code {
        5120 => Scalar::I8,
        5121 => Scalar::U8,
        5122 => Scalar::I16,
        5123 => Scalar::U16,
        5124 => Scalar::I32,
        5125 => Scalar::U32,
        5126 => Scalar::F32,
        _ => return Err(format!("{code} is not a component type")),
    })
}

fn unit_of(kind: Scalar) -> Option<f64> {
    match kind {
        Scalar::I8 => Some(i8::MAX.into()),
        Scalar::U8 => Some(u8::MAX.into()),
        Scalar::I16 => Some(i16::MAX.into()),
        Scalar::U16 => Some(u16::MAX.into()),
        _ => None,
    }
}
