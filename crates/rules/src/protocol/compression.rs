//! Compression as rcssserver has it: each datagram is a zlib stream of its own, flushed and never ended.

use std::borrow::Cow;

use flate2::{Compress, Compression, Decompress, FlushCompress, FlushDecompress};

use super::LONGEST_DATAGRAM;

/// zlib's highest level.
pub const STRONGEST_COMPRESSION: u8 = 9;
/// The first byte of a zlib stream with the usual window. Plain datagrams start with a bracket.
const ZLIB_MARK: u8 = 0x78;
/// Room for zlib's framing around text that does not shrink.
const FRAMING_BYTES: usize = 128;

/// Compresses one client's datagrams.
pub struct Packer(Compress);

impl Packer {
    pub fn new(level: u8) -> Self {
        Self(Compress::new(Compression::new(level.min(STRONGEST_COMPRESSION).into()), true))
    }

    pub fn pack(&mut self, datagram: &[u8]) -> Vec<u8> {
        let mut packed = Vec::with_capacity(datagram.len() + FRAMING_BYTES);
        self.0.reset();
        self.0.compress_vec(datagram, &mut packed, FlushCompress::Sync).expect("a fresh stream");
        packed
    }
}

/// A datagram's text: unpacked if it is compressed, to one byte past the longest that is legal, and
/// otherwise borrowed as it is.
pub fn unpacked(datagram: &[u8]) -> Cow<'_, [u8]> {
    if datagram.first() != Some(&ZLIB_MARK) {
        return datagram.into();
    }
    let mut text = Vec::with_capacity(LONGEST_DATAGRAM + 1);
    match Decompress::new(true).decompress_vec(datagram, &mut text, FlushDecompress::Sync) {
        Ok(_) => text.into(),
        Err(_) => datagram.into(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_datagram_unpacks_alone_and_never_past_the_limit() {
        let mut packer = Packer::new(6);
        for text in ["(think)\0", "(see 1 ((b) 3 0) ((b) 3 0))\0"] {
            assert_eq!(unpacked(&packer.pack(text.as_bytes())), text.as_bytes());
            assert_eq!(unpacked(text.as_bytes()), text.as_bytes());
        }
        assert_eq!(unpacked(&packer.pack(&[b' '; 1 << 20])).len(), LONGEST_DATAGRAM + 1);
        assert_eq!(unpacked(b"x is no zlib"), &b"x is no zlib"[..]);
        // The C library's output for `(think)`, with a sync flush.
        let flushed = b"\x78\x9c\xd2\x28\xc9\xc8\xcc\xcb\xd6\x64\x00\x00\x00\x00\xff\xff";
        assert_eq!(unpacked(flushed), &b"(think)\0"[..]);
    }
}
