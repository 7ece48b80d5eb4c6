//! A visitor's code as the text of a link's field: zlib, then base64url.

use crate::refusal::{Checked, refuse};
use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit};

/// In bytes of UTF-8. The engine has the same limit, but a few bytes of link can unpack to gigabytes.
const MOST_CODE: usize = 256_000;

pub(super) fn packed(code: &str) -> String {
    URL_SAFE_NO_PAD.encode(compress_to_vec_zlib(code.as_bytes(), 9))
}

pub(super) fn unpacked(text: &str) -> Checked<String> {
    let bytes = URL_SAFE_NO_PAD.decode(text).unwrap_or_default();
    match decompress_to_vec_zlib_with_limit(&bytes, MOST_CODE).map(String::from_utf8) {
        Ok(Ok(code)) => Ok(code),
        Err(error) if error.status == TINFLStatus::HasMoreOutput => {
            refuse!("code: this link holds more than {0} KB of it.", MOST_CODE / 1000)
        }
        _ => refuse!("code: this part of the link is damaged. Copy the whole link again."),
    }
}
