//! A 1×1 filter.

use super::Call;
use super::product::{PANEL, Product};
use crate::lanewise::{Lanewise, LanewiseJob};
use crate::rounding::round_row;

pub(super) struct Pointwise<'a, const INTEGERS: bool>(pub Call<'a>);

impl<const INTEGERS: bool> LanewiseJob for Pointwise<'_, INTEGERS> {
    #[inline(always)]
    unsafe fn run<V: Lanewise>(self) {
        let Call {
            filter,
            x,
            add,
            out,
            work,
            ..
        } = self.0;
        let (rows, depth) = (x.shape().0, filter.precision.words(filter.inputs));
        let mut left = x.values().as_ptr();
        if INTEGERS {
            work.left.reshape(rows, filter.inputs);
            work.units.clear();
            let rounded = work.left.values_mut().as_mut_ptr();
            for (index, row) in x.rows().enumerate() {
                work.units.push(unsafe {
                    round_row::<V>(row.as_ptr(), depth, rounded.add(index * depth))
                });
            }
            left = rounded;
        }
        let out = out.values_mut().as_mut_ptr();
        for panel in 0..filter.outputs / PANEL {
            unsafe {
                Product {
                    left,
                    left_units: work.units.as_ptr(),
                    rows,
                    depth,
                    weights: filter.words.values().as_ptr().add(panel * depth * PANEL),
                    weight_units: filter.units.row(panel).as_ptr(),
                    out: out.add(panel * PANEL),
                    out_step: filter.outputs,
                    add,
                }
                .run::<V, INTEGERS>()
            }
        }
    }
}
