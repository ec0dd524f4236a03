//! The browser game: building it as static files, serving them, and its lints and tests.

mod downloads;

use std::collections::BTreeMap;
use std::fs;
use std::net::Ipv4Addr;
use std::path::Path;

use anyhow::{Context, Result, anyhow};
use base64::prelude::{BASE64_STANDARD, Engine};
use lob_board::Board;
use sha2::{Digest, Sha256};
use tiny_http::{Header, Response, Server};

use crate::needs::{self, Need};
use crate::shell::{cargo, find_on_path, npm_in, root, run, run_then_print, together};
use crate::{firmware, paths};

const FOLDER: &str = "simulator/web";
const TARGET: &str = "wasm32-unknown-unknown";

/// Each file, by its path from the page.
pub type Site = BTreeMap<String, Vec<u8>>;

/// Writes `target/web`, and with a port, serves it until it is stopped.
pub fn web(port: Option<u16>) -> Result<()> {
    let site = build()?;
    let folder = root().join("target/web");
    if folder.exists() {
        fs::remove_dir_all(&folder)?;
    }
    for (name, bytes) in &site {
        let path = folder.join(name);
        fs::create_dir_all(path.parent().unwrap_or(&folder))?;
        fs::write(path, bytes)?;
    }
    println!("The browser game is in target/web.");
    let Some(port) = port else { return Ok(()) };
    let server = Server::http((Ipv4Addr::LOCALHOST, port))
        .map_err(|cause| anyhow!("cannot serve on port {port}: {cause}. --port chooses another"))?;
    println!("Play it at http://{}/ and stop with Ctrl+C.", server.server_addr());
    serve(&server, &site);
    Ok(())
}

pub fn build() -> Result<Site> {
    // Each ends in a long link on one core.
    together(build_game, || firmware::build(&Board::built_in()))?;
    let page = root().join(FOLDER).join("page");
    let engines = files_in(&root().join("simulator/engines"))?;
    let mut app = files_in(&page.join("app"))?;
    app.insert(
        "lob.wasm".into(),
        fs::read(root().join(format!("target/{TARGET}/browser/lob_web.wasm")))?,
    );
    let mut site = assemble(files_in(&page)?, app, engines)?;
    site.extend(downloads::files()?);
    Ok(site)
}

fn build_game() -> Result<()> {
    needs::provide(&[Need::Target(TARGET)])?;
    let mut build =
        cargo(&format!("build --locked --package lob-web --profile browser --target {TARGET}"));
    paths::hide(&mut build, root(), &paths::packages(root())?)?;
    run(build)
}

/// The app goes in a folder that is named by a hash of the release. `worker.js` says why.
fn assemble(mut site: Site, mut app: Site, engines: Site) -> Result<Site> {
    let modules = app.iter().chain(&engines).filter(|(name, _)| name.ends_with(".wasm"));
    let sizes = Vec::from_iter(modules.map(|(name, bytes)| format!("{name}={}", bytes.len())));
    fill_in(&mut app, "download.js", "{{sizes}}", &sizes.join("&"))?;
    let preloads = (app.keys().filter(|name| name.ends_with(".js")))
        .map(|name| format!("<link rel=\"modulepreload\" href=\"app/{name}\">"));
    fill_in(&mut site, "index.html", "<!-- modules -->", &Vec::from_iter(preloads).join("\n  "))?;
    inline_rescue(&mut site)?;
    for (_, script) in app.iter_mut().filter(|(name, _)| name.ends_with(".js")) {
        *script = without_comments(str::from_utf8(script)?).into();
    }

    let mut hash = Sha256::new();
    for (name, bytes) in site.iter().chain(&app) {
        hash.update(name);
        hash.update(bytes);
    }
    let folder = format!("app-{:.12x}", hash.finalize());
    site.extend(app.into_iter().map(|(name, bytes)| (format!("{folder}/{name}"), bytes)));

    let kept =
        site.keys().map(String::as_str).filter(|&name| name != "index.html" && name != "worker.js");
    let kept = Vec::from_iter(kept).join(" ");
    fill_in(&mut site, "worker.js", "{{files}}", &kept)?;
    fill_in(&mut site, "worker.js", "{{folder}}", &folder)?;
    fill_in(&mut site, "index.html", "\"app/", &format!("\"{folder}/"))?;
    site.extend(engines.into_iter().map(|(name, bytes)| (format!("engines/{name}"), bytes)));
    Ok(site)
}

/// Blanks the lines that hold only a comment, which are a third of the scripts' download. Every other
/// line keeps its number.
fn without_comments(script: &str) -> String {
    let is_comment = |line: &str| match line {
        _ if line.contains("*/") => line.ends_with("*/") && line.starts_with(['/', '*']),
        _ => line == "*" || ["//", "/**", "* "].iter().any(|start| line.starts_with(start)),
    };
    script
        .lines()
        .flat_map(|line| [if is_comment(line.trim()) { "" } else { line }, "\n"])
        .collect()
}

/// Puts `rescue.js` inside the page, and its hash in the page's content security policy.
fn inline_rescue(site: &mut Site) -> Result<()> {
    let script =
        site.remove("rescue.js").with_context(|| format!("{FOLDER}/page has no rescue.js"))?;
    // A browser hashes it with plain line endings, whatever a checkout on Windows has made of them.
    let script = String::from_utf8(script)?.replace("\r\n", "\n");
    let hash = BASE64_STANDARD.encode(Sha256::digest(&script));
    fill_in(site, "index.html", "{{rescue hash}}", &hash)?;
    fill_in(site, "index.html", "<!-- rescue.js -->", &format!("<script>{script}</script>"))
}

fn fill_in(files: &mut Site, name: &str, blank: &str, value: &str) -> Result<()> {
    let bytes = files.get_mut(name).with_context(|| format!("{FOLDER}/page has no {name}"))?;
    *bytes = str::from_utf8(bytes)?.replace(blank, value).into();
    Ok(())
}

/// A folder's files, without hidden ones or those in its subfolders.
fn files_in(folder: &Path) -> Result<Site> {
    let mut files = Site::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().into_owned();
        if entry.path().is_file() && !name.starts_with('.') {
            files.insert(name, fs::read(entry.path())?);
        }
    }
    Ok(files)
}

fn serve(server: &Server, site: &Site) {
    for request in server.incoming_requests() {
        let path = request.url().split('?').next().unwrap_or_default().trim_start_matches('/');
        let is_folder = path.is_empty() || path.ends_with('/');
        let name = &format!("{path}{}", if is_folder { "index.html" } else { "" });
        let mut response = Response::from_string("Not found").with_status_code(404);
        if let Some(bytes) = site.get(name) {
            let kind = mime_guess::from_path(name).first_or_octet_stream();
            response = Response::from_data(bytes.clone());
            response.add_header(
                Header::from_bytes("Content-Type", kind.as_ref()).expect("a media type is ASCII"),
            );
        }
        // A browser that has gone away is no reason to stop.
        _ = request.respond(response);
    }
}

pub fn lint() -> Result<()> {
    needs::provide(&[Need::Target(TARGET), Need::Node, Need::NodePackages(FOLDER)])?;
    run(cargo(&format!("clippy --locked --package lob-web --target {TARGET} -- --deny warnings")))?;
    run(npm_in(FOLDER, "run --silent lint"))
}

pub fn provide_for_tests() -> Result<()> {
    needs::provide(&[Need::Target(TARGET), Need::Node, Need::NodePackages(FOLDER)])?;
    needs::provide(&[Need::Chromium, Need::Firefox, Need::WebKit, Need::Xvfb])
}

/// Tests `target/web`. The desktop's binaries must have been built too, since the tests pass files
/// to them. The report is printed at the end, so that it is not mixed with other tests'.
pub fn test() -> Result<()> {
    let mut test = npm_in(FOLDER, "test");
    test.env("CHROMIUM", needs::chromium().context("there is no Chromium")?);
    test.envs(find_on_path("chromium-headless-shell").map(|shell| ("CHROMIUM_SHELL", shell)));
    test.env("FIREFOX", needs::firefox().context("there is no Firefox")?);
    run_then_print(test)
}

#[cfg(test)]
mod tests {
    use std::io::{Read, Write};
    use std::net::TcpStream;

    use super::*;

    fn site(script: &str) -> Site {
        let files = |files: &[(&str, &str)]| {
            files.iter().map(|&(name, text)| (name.into(), text.into())).collect()
        };
        let page = files(&[
            ("index.html", "<!-- modules -->"),
            ("worker.js", "{{folder}}: {{files}}"),
            ("rescue.js", ""),
        ]);
        assemble(page, files(&[("download.js", script)]), files(&[("rules-1.wasm", "four")]))
            .unwrap()
    }

    #[test]
    fn any_change_is_a_new_folder_and_a_new_worker() {
        assert_eq!(site("old"), site("old"));
        assert_ne!(site("old")["worker.js"], site("new")["worker.js"]);
        assert_ne!(site("old")["index.html"], site("new")["index.html"]);
    }

    #[test]
    fn the_server_gives_the_sites_files_with_their_types_and_no_others() {
        let site = site("{{sizes}}");
        let script = site.keys().find(|name| name.ends_with("download.js")).unwrap();
        let server = Server::http((Ipv4Addr::LOCALHOST, 0)).unwrap();
        let get = |path: &str| {
            let mut stream = TcpStream::connect(server.server_addr().to_ip().unwrap()).unwrap();
            write!(stream, "GET /{path} HTTP/1.0\r\n\r\n").unwrap();
            let mut reply = String::new();
            stream.read_to_string(&mut reply).unwrap();
            reply
        };
        let [page, game, other] = std::thread::scope(|scope| {
            scope.spawn(|| serve(&server, &site));
            let replies = ["?game=hop", script, "Cargo.toml"].map(get);
            server.unblock();
            replies
        });
        assert!(page.contains("text/html") && page.contains(script), "{page}");
        assert!(game.contains("/javascript") && game.ends_with("rules-1.wasm=4\n"), "{game}");
        assert!(other.contains("404"), "{other}");
    }
}
