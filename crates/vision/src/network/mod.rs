//! The two networks, as `training/vision_model.py` defines them.

mod layer;

use std::sync::LazyLock;

use layer::Layer;
pub(crate) use layer::Planes;
use safetensors::SafeTensors;

/// The sides of a picture for either network are multiples of this, which is the reader's cell.
pub(crate) const CELL: usize = 16;
/// The pixels each way that one output of the finder stands for.
pub(crate) const FINDER_STRIDE: usize = 4;

fn layers<const N: usize>(bytes: &[u8], names: [&str; N]) -> [Layer; N] {
    let file = SafeTensors::deserialize(bytes).expect("the committed weights are safetensors");
    names.map(|name| {
        let stride = match name {
            "stem" => 4,
            "down" | "deep" => 2,
            _ => 1,
        };
        Layer::read(&file, name, stride)
    })
}

/// The logit that a point of a board is near, the way to it in strides (2), and the logit that it
/// has a stone.
pub(crate) fn find(picture: &Planes) -> Planes {
    static LAYERS: LazyLock<[Layer; 12]> = LazyLock::new(|| {
        let names = [
            "stem", "fine", "down", "middle", "deep", "wide.0", "wide.1", "rise", "merge", "top",
            "last", "head",
        ];
        layers(include_bytes!("../../weights/finder.safetensors"), names)
    });
    let [
        stem,
        fine,
        down,
        middle,
        deep,
        wide,
        wider,
        rise,
        merge,
        top,
        last,
        head,
    ] = &*LAYERS;
    let fine = fine.rectified(&stem.rectified(picture));
    let middle = middle.rectified(&down.rectified(&fine));
    let deep = residual(wide, wider, &deep.rectified(&middle));
    let middle = merge.rectified(&middle.plus(&rise.rectified(&deep), 2));
    head.linear(&last.rectified(&fine.plus(&top.rectified(&middle), 2)))
}

/// For each cell: the logit of being on the grid; those of empty, Black, White and hidden; those
/// of being on the left, right, top and bottom line; and the way to the stone or crossing (2).
pub(crate) fn read(squared_up: &Planes) -> Planes {
    static LAYERS: LazyLock<[Layer; 10]> = LazyLock::new(|| {
        let names = [
            "stem", "fine", "down", "middle", "deep", "wide.0", "wide.1", "wide.2", "wide.3",
            "head",
        ];
        layers(include_bytes!("../../weights/reader.safetensors"), names)
    });
    let [stem, narrowing @ .., a, b, c, d, head] = &*LAYERS;
    let cells = narrowing
        .iter()
        .fold(stem.rectified(squared_up), |x, layer| layer.rectified(&x));
    head.linear(&residual(c, d, &residual(a, b, &cells)))
}

fn residual(first: &Layer, second: &Layer, input: &Planes) -> Planes {
    second
        .linear(&first.rectified(input))
        .plus(input, 1)
        .rectified()
}

pub(crate) fn chance(logit: f32) -> f32 {
    1.0 / (1.0 + (-logit).exp())
}
