//! The page's files, compiled in.

use axum::Router;
use axum::http::header::CONTENT_TYPE;
use axum::response::Html;
use axum::routing::get;

macro_rules! compiled_in {
    ($extension:literal: $($name:ident)*) => {
        &[$((
            concat!(stringify!($name), $extension),
            include_str!(concat!("page/", stringify!($name), $extension)),
        )),*]
    };
}

pub const STYLES: &[(&str, &str)] =
    compiled_in!(".css": style controls timeline pitch panels code_box drawings);
pub const MODULES: &[(&str, &str)] = compiled_in!(".js":
    actors api belief code_box dom edited_file editor footage graph inquiry keys legend main maps mind
    modules orders overlays pitch play play_editor play_on playback scoreboard series shirts stats tabs
    timeline transport truths view what_if why
);

/// The page, with its styles from the addresses that `address` gives, and these scripts.
pub fn page(address: impl Fn(&(&str, &str)) -> String, scripts: &str) -> String {
    let link = |style| format!(r#"<link rel="stylesheet" href="{}">"#, address(style));
    let code = format!("{scripts}{}", String::from_iter(STYLES.iter().map(link)));
    include_str!("page/index.html").replace("<!-- code -->", &code)
}

/// `root` is the page's path, and ends in a slash.
pub fn routes(root: &str) -> Router {
    let page = page(|&(name, _)| name.into(), r#"<script type="module" src="main.js"></script>"#);
    let mut routes = Router::new().route(root, get(Html(page)));
    for (files, kind) in [(STYLES, "text/css"), (MODULES, "text/javascript")] {
        for &(name, text) in files {
            let file = ([(CONTENT_TYPE, format!("{kind}; charset=utf-8"))], text);
            routes = routes.route(&format!("{root}{name}"), get(file));
        }
    }
    routes
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_module_that_is_imported_is_compiled_in() {
        for (name, code) in MODULES {
            for import in code.split(" from \"./").skip(1) {
                let wanted = import.split('"').next().unwrap();
                assert!(MODULES.iter().any(|module| module.0 == wanted), "{name} lacks {wanted}");
            }
        }
    }
}
