//! Floats as weight files hold them.

/// Little-endian floats of 32 bits.
pub fn from_singles(bytes: &[u8]) -> Vec<f32> {
    bytes
        .as_chunks()
        .0
        .iter()
        .map(|&b| f32::from_le_bytes(b))
        .collect()
}

/// Little-endian floats of 16 bits. Infinities become not-a-number.
pub fn from_halves(bytes: &[u8]) -> Vec<f32> {
    /// The difference between the two formats' biases, as a factor.
    const REBIAS: f32 = (1_u128 << 112) as f32;
    let widen = |half: u32| match half & 0x7c00 {
        0x7c00 => f32::NAN,
        _ => f32::from_bits((half & 0x8000) << 16 | (half & 0x7fff) << 13) * REBIAS,
    };
    let halves = bytes.as_chunks().0.iter();
    halves
        .map(|&b| widen(u16::from_le_bytes(b).into()))
        .collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn halves_widen_exactly() {
        let halves = [0x3c00_u16, 0xc100, 0x7bff, 0x0001, 0x0000, 0x7c00];
        let found = super::from_halves(halves.map(u16::to_le_bytes).as_flattened());
        assert_eq!(found[..5], [1.0, -2.5, 65504.0, 0.5_f32.powi(24), 0.0]);
        assert!(found[5].is_nan());
    }
}
