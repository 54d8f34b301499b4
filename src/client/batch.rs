//! Reads all the datagrams that wait in a socket with one system call.

use std::io;
use std::ops::Range;
use std::os::fd::AsFd;

use reasm_rules::protocol::LONGEST_DATAGRAM;

/// More than a player gets in most cycles.
const SLOTS: usize = 6;
/// One byte more than the longest datagram, so that a longer one shows.
pub const SLOT_BYTES: usize = LONGEST_DATAGRAM + 1;

pub struct Batch {
    bytes: Vec<u8>,
    lengths: [usize; SLOTS],
    unread: Range<usize>,
}

impl Batch {
    pub fn new() -> Self {
        Self { bytes: vec![0; SLOTS * SLOT_BYTES], lengths: [0; SLOTS], unread: 0..0 }
    }

    pub fn is_empty(&self) -> bool {
        self.unread.is_empty()
    }

    pub fn take(&mut self) -> Option<&[u8]> {
        self.unread.next().map(|slot| &self.bytes[slot * SLOT_BYTES..][..self.lengths[slot]])
    }

    /// Reads into an empty batch. It ends in `WouldBlock` whenever it has emptied the socket.
    pub fn fill(&mut self, socket: impl AsFd) -> io::Result<()> {
        self.unread = 0..self.read(socket)?;
        if self.unread.len() < SLOTS && cfg!(target_os = "linux") {
            return Err(io::ErrorKind::WouldBlock.into());
        }
        Ok(())
    }

    #[cfg(target_os = "linux")]
    fn read(&mut self, socket: impl AsFd) -> io::Result<usize> {
        use std::os::fd::AsRawFd;

        let mut slots = self.bytes.chunks_mut(SLOT_BYTES).map(io::IoSliceMut::new);
        let mut slots: [_; SLOTS] = std::array::from_fn(|_| slots.next().expect("a slot for each"));
        // SAFETY: zeros are a valid `mmsghdr`, an `IoSliceMut` is laid out as an `iovec`, and the
        // slots outlive the call.
        let (count, headers) = unsafe {
            let mut headers: [libc::mmsghdr; SLOTS] = std::mem::zeroed();
            for (header, slot) in headers.iter_mut().zip(&mut slots) {
                header.msg_hdr.msg_iov = std::ptr::from_mut(slot).cast();
                header.msg_hdr.msg_iovlen = 1;
            }
            let (socket, flags) = (socket.as_fd().as_raw_fd(), libc::MSG_DONTWAIT as _);
            let never = std::ptr::null_mut();
            (libc::recvmmsg(socket, headers.as_mut_ptr(), SLOTS as _, flags, never), headers)
        };
        let count = usize::try_from(count).map_err(|_| io::Error::last_os_error())?;
        self.lengths = headers.map(|header| header.msg_len as usize);
        Ok(count)
    }

    #[cfg(not(target_os = "linux"))]
    fn read(&mut self, socket: impl AsFd) -> io::Result<usize> {
        self.lengths[0] = rustix::io::read(socket, &mut self.bytes[..SLOT_BYTES])?;
        Ok(1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn datagrams_come_whole_and_in_order_however_many_wait() {
        let socket = std::net::UdpSocket::bind("127.0.0.1:0").unwrap();
        socket.set_nonblocking(true).unwrap();
        socket.connect(socket.local_addr().unwrap()).unwrap();
        let sent =
            Vec::from_iter((0..2 * SLOTS + 1).map(|number| vec![number as u8; 100 * number]));
        sent.iter().for_each(|datagram| _ = socket.send(datagram).unwrap());
        let (mut batch, mut read, mut goes_on) = (Batch::new(), Vec::new(), true);
        while goes_on {
            goes_on = batch.fill(&socket).is_ok();
            read.extend(std::iter::from_fn(|| batch.take().map(Vec::from)));
        }
        assert_eq!(read, sent);
    }
}
