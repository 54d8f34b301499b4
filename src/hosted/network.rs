//! The network of one game.
//!
//! rcssserver listens on every interface and lets anybody join or steer. So a game gets a network
//! namespace with nothing in it but a loopback interface. Only a process with one thread can make or
//! enter one without privileges: a small holder process makes it, and each supervisor enters it.

use std::io;
use std::net::{Ipv4Addr, UdpSocket};
use std::os::unix::net::UnixStream;
use std::path::Path;
use std::process::Child;
use std::sync::Once;

/// The hidden command that runs [`hold_namespace`].
pub const NAMESPACE_COMMAND: &str = "namespace";

pub struct Network {
    /// With its standard input. `None` on the machine's own network.
    holder: Option<(Child, UnixStream)>,
    /// Our way in, for the lookout.
    pub socket: UdpSocket,
}

impl Network {
    /// The machine's own.
    pub fn open() -> io::Result<Self> {
        Ok(Self { holder: None, socket: UdpSocket::bind((Ipv4Addr::LOCALHOST, 0))? })
    }

    /// A private one where the system permits it.
    pub fn private(reasm: &Path) -> io::Result<Self> {
        static WARNING: Once = Once::new();
        system::create(reasm).or_else(|cause| {
            WARNING.call_once(|| {
                tracing::warn!(
                    "the games get no private network ({cause:#}), so whoever can reach this \
                     machine can join or steer them"
                );
            });
            Self::open()
        })
    }

    /// The id of the process whose network the game's processes are to enter.
    pub fn holder(&self) -> Option<u32> {
        self.holder.as_ref().map(|(holder, _)| holder.id())
    }
}

impl Drop for Network {
    fn drop(&mut self) {
        if let Some((holder, _)) = &mut self.holder {
            // The only failure is that it is gone already.
            let _ = holder.kill().and_then(|()| holder.wait());
        }
    }
}

pub use system::{enter_namespace, hold_namespace};

#[cfg(not(target_os = "linux"))]
mod system {
    const ONLY_LINUX: &str = "only Linux has network namespaces";

    pub fn create(_: &std::path::Path) -> anyhow::Result<crate::hosted::network::Network> {
        anyhow::bail!(ONLY_LINUX)
    }

    pub fn hold_namespace() -> anyhow::Result<()> {
        anyhow::bail!(ONLY_LINUX)
    }

    pub fn enter_namespace(_: u32) -> anyhow::Result<()> {
        anyhow::bail!(ONLY_LINUX)
    }
}

#[cfg(target_os = "linux")]
mod system {
    use std::fs;
    use std::fs::File;
    use std::io::{IoSlice, IoSliceMut};
    use std::mem::MaybeUninit;
    use std::os::fd::{AsFd, AsRawFd, OwnedFd};
    use std::os::unix::process::CommandExt;
    use std::process::{Command, Stdio};

    use anyhow::Context;
    use rustix::net;
    use rustix::net::{RecvAncillaryMessage, SendAncillaryMessage};
    use rustix::thread::{UnshareFlags, move_into_link_name_space, unshare_unsafe};

    use super::*;

    const ONE_SOCKET: usize = rustix::cmsg_space!(ScmRights(1));

    /// Starts a holder, which hands back a socket inside its namespace.
    pub fn create(reasm: &Path) -> anyhow::Result<Network> {
        let (ours, theirs) = UnixStream::pair()?;
        let holder = Command::new(reasm)
            .arg(NAMESPACE_COMMAND)
            .stdin(OwnedFd::from(theirs))
            .stderr(Stdio::piped())
            .process_group(0)
            .spawn()?;
        let mut space = [MaybeUninit::uninit(); ONE_SOCKET];
        let mut parcel = net::RecvAncillaryBuffer::new(&mut space);
        let flags = net::RecvFlags::CMSG_CLOEXEC;
        rustix::io::retry_on_intr(|| {
            net::recvmsg(&ours, &mut [IoSliceMut::new(&mut [0])], &mut parcel, flags)
        })?;
        if let Some(RecvAncillaryMessage::ScmRights(mut sockets)) = parcel.drain().next()
            && let Some(socket) = sockets.next()
        {
            return Ok(Network { holder: Some((holder, ours)), socket: socket.into() });
        }
        let said = holder.wait_with_output()?.stderr;
        anyhow::bail!("{}", String::from_utf8_lossy(&said).trim().trim_start_matches("error: "))
    }

    /// Makes a namespace, sends a socket in it through standard input, and waits for that to close.
    pub fn hold_namespace() -> anyhow::Result<()> {
        unshare().context("a namespace is refused")?;
        let socket = UdpSocket::bind((Ipv4Addr::UNSPECIFIED, 0))?;
        raise_loopback(&socket).context("its loopback interface is refused")?;
        let (mut space, sockets) = ([MaybeUninit::uninit(); ONE_SOCKET], [socket.as_fd()]);
        let mut parcel = net::SendAncillaryBuffer::new(&mut space);
        parcel.push(SendAncillaryMessage::ScmRights(&sockets));
        net::sendmsg(io::stdin(), &[IoSlice::new(&[0])], &mut parcel, net::SendFlags::empty())?;
        io::copy(&mut io::stdin(), &mut io::sink())?;
        Ok(())
    }

    /// Without privileges it takes a user namespace too, in which the user stays who they are.
    fn unshare() -> io::Result<()> {
        let (user, group) = (rustix::process::geteuid(), rustix::process::getegid());
        // SAFETY: only unsharing the table of files could leave descriptors dangling.
        let unshare = |flags| unsafe { unshare_unsafe(flags) };
        if unshare(UnshareFlags::NEWNET).is_ok() {
            return Ok(());
        }
        unshare(UnshareFlags::NEWUSER | UnshareFlags::NEWNET)?;
        fs::write("/proc/self/setgroups", "deny")?;
        fs::write("/proc/self/uid_map", format!("{0} {0} 1", user.as_raw()))?;
        fs::write("/proc/self/gid_map", format!("{0} {0} 1", group.as_raw()))
    }

    fn raise_loopback(socket: &UdpSocket) -> io::Result<()> {
        // SAFETY: zeros are a valid `ifreq`, which is what this request reads.
        let answer = unsafe {
            let mut request: libc::ifreq = std::mem::zeroed();
            request.ifr_name[..2].copy_from_slice(&b"lo".map(|letter| letter as libc::c_char));
            request.ifr_ifru.ifru_flags = libc::IFF_UP as libc::c_short;
            libc::ioctl(socket.as_raw_fd(), libc::SIOCSIFFLAGS as _, &request)
        };
        if answer < 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
    }

    /// Moves this process into the network of the holder with this id.
    pub fn enter_namespace(holder: u32) -> anyhow::Result<()> {
        for kind in ["user", "net"] {
            let theirs = format!("/proc/{holder}/ns/{kind}");
            if fs::read_link(&theirs)? != fs::read_link(format!("/proc/self/ns/{kind}"))? {
                move_into_link_name_space(File::open(&theirs)?.as_fd(), None)?;
            }
        }
        Ok(())
    }
}
