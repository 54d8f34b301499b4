//! The pages of `view`, `play` and `edit` answer only under the secret in their printed address.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpStream;

use crate::program::{Running, Sandbox, sample};

struct Page {
    _program: Running,
    host: String,
    secret: String,
}

impl Page {
    fn serve(sandbox: &Sandbox, arguments: &[&str]) -> Self {
        let mut program = sandbox.start(&[arguments, &["--port", "0"]].concat());
        program.await_log("open this address");
        let url = program.printed();
        let part = |place| url.split('/').nth(place).unwrap_or_default().to_owned();
        Self { _program: program, host: part(2), secret: part(3) }
    }

    fn status(&self, method: &str, path: &str, body: &str) -> u16 {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        let request = format!(
            "{method} {path} HTTP/1.1\r\nHost: {}\r\nContent-Type: application/json\r\n\
             Content-Length: {}\r\n\r\n{body}",
            self.host,
            body.len()
        );
        stream.write_all(request.as_bytes()).unwrap();
        let mut line = String::new();
        BufReader::new(stream).read_line(&mut line).unwrap();
        line.split(' ').nth(1).unwrap().parse().unwrap()
    }
}

#[test]
fn every_route_needs_the_secret_of_this_start() {
    let (sandbox, log) = (Sandbox::new(), sample("logs/v6.rcg.gz"));
    let mut earlier_secret = "0".repeat(32);
    for arguments in [
        &["view", &log][..],
        &["play", "--left", "standing", "--right", "standing"],
        &["edit", "new.toml"],
        &["edit", "new.toml", "--host", "0.0.0.0"],
    ] {
        let page = Page::serve(&sandbox, arguments);
        assert_eq!(page.secret.len(), 32);
        for route in ["", "main.js", "style.css", "api/start"] {
            assert_eq!(page.status("GET", &format!("/{}/{route}", page.secret), ""), 200);
            for wrong in ["", &format!("/{}", &page.secret[..31]), &format!("/{earlier_secret}")] {
                let path = format!("{wrong}/{route}");
                assert_eq!(page.status("GET", &path, ""), 403, "{arguments:?} {path}");
            }
        }
        earlier_secret = page.secret.clone();
    }
}

#[test]
fn only_a_save_with_the_secret_writes_the_file() {
    let sandbox = Sandbox::new();
    let page = Page::serve(&sandbox, &["edit", "new.toml"]);
    let text = std::fs::read_to_string(sample("formation/v1.toml")).unwrap();
    let save = serde_json::json!({ "text": text, "saved": null, "overwrite": true }).to_string();
    assert_eq!(page.status("POST", "/api/save", &save), 403);
    assert!(!sandbox.path("new.toml").exists());
    assert_eq!(page.status("POST", &format!("/{}/api/save", page.secret), &save), 200);
    assert_eq!(sandbox.read("new.toml"), text);
}
