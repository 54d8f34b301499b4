//! Finding the server among a host's addresses.

use std::io;
use std::net::SocketAddr;

use reasm_rules::protocol::Command;
use tokio::net::lookup_host;
use tokio::time::timeout;

use super::connection::RETRY;
use super::link::Link;

/// At least one address. IPv4 comes first, as rcssserver listens on nothing else.
pub async fn resolve(host: &str, port: u16) -> io::Result<Vec<SocketAddr>> {
    let host = host.trim_start_matches('[').trim_end_matches(']');
    let mut addresses: Vec<_> = lookup_host((host, port)).await?.collect();
    addresses.sort_by_key(SocketAddr::is_ipv6);
    if addresses.is_empty() {
        return Err(io::Error::other("the name has no address"));
    }
    Ok(addresses)
}

/// Moves an unanswered link to another of the addresses, if a server answers there. The probe is no
/// `init`: a slow server on both addresses would give out two shirts.
pub async fn try_others(link: &mut Link, addresses: Vec<SocketAddr>) {
    for address in addresses {
        let probe = async {
            let mut other = Link::open(address).await?;
            other.send_to(address, &Command::Score.to_string()).await?;
            other.receive_from().await.map(|_| other)
        };
        if address != link.lobby
            && let Ok(Ok(other)) = timeout(RETRY, probe).await
            && link.is_quiet()
        {
            *link = other;
            return;
        }
    }
}

#[cfg(test)]
mod tests {
    use tokio::net::UdpSocket;

    use super::*;

    #[tokio::test]
    async fn a_link_moves_to_the_address_that_answers_and_takes_no_shirt_there() {
        let silent = UdpSocket::bind("127.0.0.1:0").await.unwrap();
        let server = UdpSocket::bind("127.0.0.1:0").await.unwrap();
        let addresses = [&silent, &server].map(|socket| socket.local_addr().unwrap());
        let mut link = Link::open(addresses[0]).await.unwrap();
        let serve = async {
            let mut text = [0; 100];
            loop {
                let (_, client) = server.recv_from(&mut text).await.unwrap();
                assert!(!text.starts_with(b"(init"));
                server.send_to(b"(error unknown_command)\0", client).await.unwrap();
            }
        };
        let search = async {
            // A loaded machine may be too slow for one probe.
            for _ in 0..100 {
                try_others(&mut link, addresses.into()).await;
                if link.lobby == addresses[1] {
                    break;
                }
            }
        };
        tokio::select! { () = serve => {}, () = search => {} }
        assert_eq!(link.lobby, addresses[1]);
    }
}
