//! The fields of a C struct, as the server wrote it from memory.

/// The unit of a 32-bit real is one part in this many.
const FIXED_POINT: f64 = 65536.0;
/// The server adds a half and cuts toward zero, so a negative real is off by up to so many units.
const ROUNDING: f64 = 1.5;

/// Reads big-endian fields in order. As in C, each starts at a multiple of its own width.
pub(super) struct Fields<'a> {
    bytes: &'a [u8],
    at: usize,
}

impl<'a> Fields<'a> {
    /// The caller gives the whole struct, and asks for no field beyond it.
    pub fn new(bytes: &'a [u8]) -> Self {
        Self { bytes, at: 0 }
    }

    /// The next bytes, which start at a multiple of `alignment`.
    pub fn bytes<const N: usize>(&mut self, alignment: usize) -> [u8; N] {
        let start = self.at.next_multiple_of(alignment);
        self.at = start + N;
        std::array::from_fn(|offset| self.bytes[start + offset])
    }

    pub fn byte(&mut self) -> u8 {
        u8::from_be_bytes(self.bytes(1))
    }

    pub fn signed(&mut self) -> i16 {
        i16::from_be_bytes(self.bytes(2))
    }

    pub fn unsigned(&mut self) -> u16 {
        u16::from_be_bytes(self.bytes(2))
    }

    /// The shortest decimal that the field can stand for, so that 0.94 is not read as 0.939987.
    pub fn real(&mut self) -> f64 {
        let exact = f64::from(i32::from_be_bytes(self.bytes(4))) / FIXED_POINT;
        let mut decimals = [1.0, 1e1, 1e2, 1e3, 1e4, 1e5].into_iter();
        let fitting = decimals.find_map(|scale| {
            Some((exact * scale).round() / scale)
                .filter(|it| (it - exact).abs() < ROUNDING / FIXED_POINT)
        });
        fitting.unwrap_or(exact)
    }
}
