//! The flags of the commands that serve a page.

use std::net::IpAddr;

use serde_json::json;

use super::Output;
use crate::viewer::Server;

#[derive(clap::Args)]
pub struct PageArgs {
    /// The address to listen on; 0.0.0.0 lets other machines open the page, given its secret
    #[arg(long, default_value = "127.0.0.1", value_name = "IP")]
    host: IpAddr,
    /// 0 takes any that is free [default: 8060, or any that is free]
    #[arg(long)]
    port: Option<u16>,
}

impl PageArgs {
    /// Takes the port, and prints the page's address.
    pub fn listen(&self, output: Output) -> anyhow::Result<Server> {
        let server = Server::bind(self.host, self.port)?;
        if !self.host.is_loopback() {
            tracing::warn!(
                "the page is not encrypted, so those who can watch the network can read its secret"
            );
        }
        let url = server.url();
        output.report(&json!({ "url": url }), || &url)?;
        tracing::info!("open this address in a browser; Ctrl-C stops");
        Ok(server)
    }
}
