//! Keeps those who lack the secret, and pages of other origins, from reading or changing anything.

use std::net::IpAddr;

use axum::extract::{Request, State};
use axum::http::uri::Authority;
use axum::http::{HeaderValue, Method, StatusCode};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

use super::secret::Secret;

/// Trusted types make the browser refuse any text that would be read as markup.
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src data:; \
    connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; \
    require-trusted-types-for 'script'";

const NO_SECRET: &str =
    "Open the whole address that reasm printed. It holds a secret, which is new at each start.";

const HEADERS: [(&str, &str); 7] = [
    ("content-security-policy", POLICY),
    ("cross-origin-opener-policy", "same-origin"),
    ("cross-origin-resource-policy", "same-origin"),
    ("x-frame-options", "DENY"),
    ("x-content-type-options", "nosniff"),
    ("referrer-policy", "same-origin"),
    ("cache-control", "no-store"),
];

pub async fn guard(State(secret): State<Secret>, request: Request, next: Next) -> Response {
    let mut response = match refusal(&secret, &request) {
        Some(reason) => (StatusCode::FORBIDDEN, reason).into_response(),
        None => next.run(request).await,
    };
    for (name, value) in HEADERS {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}

fn refusal(secret: &Secret, request: &Request) -> Option<&'static str> {
    let header = |name| request.headers().get(name).map(|value| value.to_str().unwrap_or("?"));
    let host = header("host").unwrap_or_default();
    if !is_unbindable(host) {
        return Some("The viewer answers only to `localhost` or an IP address.");
    }
    let Some(route) = secret.strip(request.uri().path()) else { return Some(NO_SECRET) };
    // A link from elsewhere may open the page, which that site then cannot look into.
    let follows_link = request.method() == Method::GET
        && route.is_empty()
        && header("sec-fetch-dest") == Some("document");
    let foreign = header("origin")
        .is_some_and(|origin| origin.strip_prefix("http://") != Some(host))
        || header("sec-fetch-site").is_some_and(|site| !matches!(site, "same-origin" | "none"));
    (foreign && !follows_link).then_some("The viewer answers only to its own page.")
}

/// Whether no name server has a say in where this host is. Any other name could be a foreign
/// site's, pointed here after its page has loaded.
fn is_unbindable(host: &str) -> bool {
    host.parse::<Authority>().is_ok_and(|authority| {
        let name = authority.host().trim_matches(['[', ']']);
        name.eq_ignore_ascii_case("localhost") || name.parse::<IpAddr>().is_ok()
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn admits(method: &str, path: &str, headers: &[(&str, &str)]) -> bool {
        let secret = Secret::new().unwrap();
        let request = Request::builder().method(method).uri(path.replacen('/', secret.root(), 1));
        let request =
            headers.iter().fold(request, |request, &(name, value)| request.header(name, value));
        refusal(&secret, &request.body(Default::default()).unwrap()).is_none()
    }

    #[test]
    fn only_hosts_that_cannot_be_rebound_are_answered() {
        for host in ["localhost:80", "LOCALHOST", "127.0.0.1:8060", "[::1]:8060"] {
            assert!(admits("GET", "/", &[("host", host)]), "{host}");
        }
        for host in ["", "site.test:8060", "localhost.site.test", "127.0.0.1.site.test"] {
            assert!(!admits("GET", "/", &[("host", host)]), "{host}");
        }
    }

    #[test]
    fn another_origin_may_link_to_the_page_and_do_no_more() {
        let host = ("host", "localhost:1");
        assert!(admits("POST", "/api/save", &[host, ("origin", "http://localhost:1")]));
        for origin in ["http://localhost:2", "https://localhost:1", "null"] {
            assert!(!admits("POST", "/api/save", &[host, ("origin", origin)]), "{origin}");
        }
        for site in ["same-site", "cross-site"] {
            let by =
                |destination| [host, ("sec-fetch-site", site), ("sec-fetch-dest", destination)];
            assert!(admits("GET", "/", &by("document")));
            assert!(!admits("GET", "/", &by("iframe")));
            assert!(!admits("POST", "/", &by("document")));
            assert!(!admits("GET", "/api/start", &by("document")));
        }
    }
}
