//! `file:` URIs and paths. Paths are handled as text, so that the rules for Windows can be tested on any system.

use std::path::{Path, PathBuf};

use lsp_types::Uri;
use percent_encoding::{AsciiSet, CONTROLS, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use serde_json::Value;

#[derive(Clone, Copy, PartialEq)]
enum Platform {
    Unix,
    Windows,
}

const THIS_PLATFORM: Platform = if cfg!(windows) { Platform::Windows } else { Platform::Unix };

/// A URI of another scheme, such as that of a buffer that has never been saved, serves as its own path.
pub fn to_path(uri: &Uri) -> PathBuf {
    path_text(uri.as_str(), THIS_PLATFORM).unwrap_or_else(|| uri.as_str().to_owned()).into()
}

/// The path must be absolute.
pub fn from_path(path: &Path) -> Option<Uri> {
    uri_text(&path.to_string_lossy(), THIS_PLATFORM).parse().ok()
}

/// Some editors leave characters such as `[` and `^` unescaped in the URIs of a message, which `Uri` refuses.
pub fn escape_all_in(message: &mut Value) {
    const FORBIDDEN: &AsciiSet = &CONTROLS
        .add(b' ')
        .add(b'"')
        .add(b'<')
        .add(b'>')
        .add(b'[')
        .add(b']')
        .add(b'\\')
        .add(b'^')
        .add(b'`')
        .add(b'{')
        .add(b'|')
        .add(b'}');
    match message {
        Value::Array(items) => items.iter_mut().for_each(escape_all_in),
        Value::Object(fields) => {
            for (key, value) in fields {
                match value {
                    Value::String(uri) if key == "uri" && uri.parse::<Uri>().is_err() => {
                        *uri = utf8_percent_encode(uri, FORBIDDEN).to_string();
                    }
                    _ => escape_all_in(value),
                }
            }
        }
        _ => {}
    }
}

fn path_text(uri: &str, platform: Platform) -> Option<String> {
    let (scheme, rest) = uri.split_once(':')?;
    if !scheme.eq_ignore_ascii_case("file") {
        return None;
    }
    let rest = percent_decode_str(rest).decode_utf8_lossy();
    let (host, path) = match rest.strip_prefix("//") {
        Some(rest) => rest.split_at(rest.find('/').unwrap_or(rest.len())),
        None => ("", &*rest),
    };
    let is_local = host.is_empty() || host.eq_ignore_ascii_case("localhost");
    Some(match platform {
        Platform::Unix if is_local => path.to_owned(),
        Platform::Unix => format!("//{host}{path}"),
        Platform::Windows => windows_path(host, path, is_local).replace('/', "\\"),
    })
}

fn windows_path(host: &str, path: &str, is_local: bool) -> String {
    let without_slashes = path.trim_start_matches('/');
    if is_local && starts_with_drive(without_slashes) {
        // file:///C:/folder
        without_slashes.to_owned()
    } else if starts_with_drive(host) {
        // file://C:/folder
        format!("{host}{path}")
    } else if !host.is_empty() {
        // file://server/share
        format!("//{host}{path}")
    } else if path.starts_with("//") {
        // file:////server/share
        format!("//{without_slashes}")
    } else {
        path.to_owned()
    }
}

fn starts_with_drive(path: &str) -> bool {
    matches!(path.as_bytes(), [letter, b':'] | [letter, b':', b'/', ..] if letter.is_ascii_alphabetic())
}

fn uri_text(path: &str, platform: Platform) -> String {
    const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_').remove(b'~');
    let escape = |text: &str| utf8_percent_encode(text, ESCAPED).to_string();
    if platform == Platform::Unix {
        return format!("file://{}", escape(path));
    }
    // `canonicalize` writes \\server\share as \\?\UNC\server\share, and C:\ as \\?\C:\.
    let path = path.replace('\\', "/");
    let path = match path.strip_prefix("//?/UNC/") {
        Some(share) => format!("//{share}"),
        None => path.trim_start_matches("//?/").to_owned(),
    };
    if let Some(share) = path.strip_prefix("//") {
        format!("file://{}", escape(share))
    } else if starts_with_drive(&path) {
        let (drive, rest) = path.split_at("C:".len());
        format!("file:///{drive}{}", escape(rest))
    } else {
        format!("file://{}", escape(&path))
    }
}

#[cfg(test)]
mod tests {
    use super::Platform::{Unix, Windows};
    use super::*;

    #[test]
    fn paths_survive_both_ways() {
        for (platform, path, uri) in [
            (Unix, "/home/é 1/a#b?%.cgp", "file:///home/%C3%A9%201/a%23b%3F%25.cgp"),
            (Unix, r"/c:/a\b.cgp", "file:///c%3A/a%5Cb.cgp"),
            (Windows, r"C:\Users\é 1\a.cgp", "file:///C:/Users/%C3%A9%201/a.cgp"),
            (Windows, r"d:\a.cgp", "file:///d:/a.cgp"),
            (Windows, r"\\server\share\a b.cgp", "file://server/share/a%20b.cgp"),
            (Windows, r"\\wsl$\Debian\a.cgp", "file://wsl%24/Debian/a.cgp"),
            (Windows, r"\\localhost\c$\a.cgp", "file://localhost/c%24/a.cgp"),
            (Windows, r"\\localhost2\share\a.cgp", "file://localhost2/share/a.cgp"),
        ] {
            assert_eq!(uri_text(path, platform), uri);
            assert_eq!(path_text(uri, platform).unwrap(), path);
            assert!(uri.parse::<Uri>().is_ok(), "{uri}");
        }
    }

    #[test]
    fn each_spelling_of_a_uri_is_read() {
        for (platform, uri, path) in [
            (Unix, "file:/a.cgp", "/a.cgp"),
            (Unix, "FILE://localhost/a.cgp", "/a.cgp"),
            (Unix, "file://localhost2/a.cgp", "//localhost2/a.cgp"),
            (Windows, "file:///c%3A/a.cgp", r"c:\a.cgp"),
            (Windows, "file:/C:/a.cgp", r"C:\a.cgp"),
            (Windows, "file://C:/a.cgp", r"C:\a.cgp"),
            (Windows, "file://localhost/C:/a.cgp", r"C:\a.cgp"),
            (Windows, "file:////server/share/a.cgp", r"\\server\share\a.cgp"),
            (Windows, "file://///server/share/a.cgp", r"\\server\share\a.cgp"),
        ] {
            assert_eq!(path_text(uri, platform).unwrap(), path);
        }
        assert_eq!(path_text("untitled:Untitled-1", Windows), None);
    }

    #[test]
    fn the_prefix_of_a_canonical_path_is_dropped() {
        assert_eq!(uri_text(r"\\?\C:\a.cgp", Windows), "file:///C:/a.cgp");
        assert_eq!(uri_text(r"\\?\UNC\server\share\a.cgp", Windows), "file://server/share/a.cgp");
    }
}
