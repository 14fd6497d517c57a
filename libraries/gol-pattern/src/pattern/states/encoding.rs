//! How a cell's state, from 0 to 255, is split into *layers* of one bit each.
//!
//! Layer 0 says whether the cell is *occupied*, which means not in state 0. Layers 1 to 8 are the
//! *bit layers*. For an occupied cell they hold the bits of `state - 1`, from the lowest.
//!
//! | State | Layer 0 | Layer 1 | Layer 2 |
//! |---|---|---|---|
//! | 0 | 0 | 0 | 0 |
//! | 1 | 1 | 0 | 0 |
//! | 2 | 1 | 1 | 0 |
//! | 3 | 1 | 0 | 1 |
//! | 4 | 1 | 1 | 1 |
//!
//! So a pattern with only the states 0 and 1 needs a single layer.

/// The layer of occupied cells, and eight bit layers.
pub(super) const MAX_LAYERS: usize = 9;

/// What a layer adds to the state of each of its cells: 1 for layer 0, and then 1, 2, 4, 8 and so
/// on. A cell's state is the sum of the weights of the layers that it is in.
#[inline]
pub(super) fn layer_weight(layer: usize) -> u8 {
    1 << layer.saturating_sub(1)
}

/// The bit that a state has in a bit layer, as 0 or 1. `layer` is at least 1.
#[inline]
pub(super) fn bit_in_layer(state: u8, layer: usize) -> u8 {
    let bit_index = layer as u32 - 1;
    state.saturating_sub(1).unbounded_shr(bit_index) & 1
}

/// Packs eight bytes, each 0 or 1, into the bits of one byte. The first becomes the lowest bit.
#[inline]
pub(super) fn pack_bytes_into_bits(bytes: [u8; 8]) -> u8 {
    // The multiplication adds eight shifted copies of the word. Copy `n` is shifted so that the bit
    // in byte `n` lands on bit `n` of the top byte.
    const GATHER_IN_TOP_BYTE: u64 = 0x0102_0408_1020_4080;
    let product = u64::from_le_bytes(bytes).wrapping_mul(GATHER_IN_TOP_BYTE);
    let top_byte = product >> 56;
    top_byte as u8
}

/// Spreads eight bits over the eight bytes of a word, so that byte `n` is bit `n`, as 0 or 1.
#[inline]
pub(super) fn spread_bits_into_bytes(bits: u8) -> u64 {
    const ONE_IN_EACH_BYTE: u64 = 0x0101_0101_0101_0101;
    const BIT_N_OF_BYTE_N: u64 = 0x8040_2010_0804_0201;
    const LOW_SEVEN_BITS_OF_EACH_BYTE: u64 = 0x7F7F_7F7F_7F7F_7F7F;

    let copy_in_each_byte = u64::from(bits) * ONE_IN_EACH_BYTE;
    let own_bit_in_each_byte = copy_in_each_byte & BIT_N_OF_BYTE_N;
    // Adding 0x7F to a byte sets its top bit exactly if the byte is not 0. Each byte is at most
    // 0x80, so no sum carries into the next byte.
    let carried_to_top_bit = own_bit_in_each_byte + LOW_SEVEN_BITS_OF_EACH_BYTE;
    (carried_to_top_bit >> 7) & ONE_IN_EACH_BYTE
}
