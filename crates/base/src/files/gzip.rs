//! Unpacking gzip, short of what only a bomb would unpack to.

use std::io;
use std::io::{BufRead, Read, Take};

use flate2::bufread::MultiGzDecoder;

pub const MAGIC: [u8; 2] = [0x1f, 0x8b];
/// A log of players who stand still packs 36 to 1; deflate's own bound is 1,032.
const MAX_RATIO: u64 = 400;
/// A file is too small to do harm until it has unpacked to this.
const HARMLESS_BYTES: u64 = 16 << 20;

pub struct Unpacker<Packed> {
    /// `Take` counts the packed bytes.
    decoder: MultiGzDecoder<Take<Packed>>,
    unpacked: u64,
}

impl<Packed: BufRead> Unpacker<Packed> {
    pub fn new(packed: Packed) -> Self {
        Self { decoder: MultiGzDecoder::new(packed.take(u64::MAX)), unpacked: 0 }
    }
}

impl<Packed: BufRead> Read for Unpacker<Packed> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let packed = u64::MAX - self.decoder.get_ref().limit();
        if self.unpacked.saturating_sub(HARMLESS_BYTES) / MAX_RATIO > packed {
            let cause = format!("it unpacks to more than the limit of {MAX_RATIO} times its size");
            return Err(io::Error::other(cause));
        }
        let length = self.decoder.read(buffer)?;
        self.unpacked += length as u64;
        Ok(length)
    }
}

#[cfg(test)]
mod tests {
    use flate2::Compression;
    use flate2::read::GzEncoder;

    use super::*;

    #[test]
    fn a_bomb_is_refused_within_twice_the_harmless_size() {
        let mut megabyte = Vec::new();
        let mut encoder = GzEncoder::new(io::repeat(b'\n').take(1 << 20), Compression::default());
        encoder.read_to_end(&mut megabyte).unwrap();
        let gigabyte = megabyte.repeat(1 << 10);
        let mut unpacker = Unpacker::new(&gigabyte[..]);
        let error = io::copy(&mut unpacker, &mut io::sink()).unwrap_err();
        assert!(error.to_string().contains("400 times its size"), "{error}");
        assert!((HARMLESS_BYTES..2 * HARMLESS_BYTES).contains(&unpacker.unpacked));
    }
}
