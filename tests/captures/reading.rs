//! Calling the reader.

use crate::common::parse;
use looplab::CaptureReader;
use serde_json::Value;

pub(crate) type Outcome = Result<(Vec<f64>, Value), String>;

pub(crate) fn read_with(
    [format, column, unit, stream]: [&str; 4],
    bytes: &[u8],
    chunk: usize,
) -> Outcome {
    let read = || {
        let mut reader = CaptureReader::new(format, column, unit, stream)?;
        bytes.chunks(chunk).try_for_each(|part| reader.push(part))?;
        let capture = reader.finish()?;
        let about = parse(&capture.about());
        Ok((capture.frame_ms, about))
    };
    read().map_err(|error: looplab::CaptureError| error.to_string())
}

pub(crate) fn read(text: impl AsRef<[u8]>) -> Outcome {
    read_with([""; 4], text.as_ref(), usize::MAX)
}

#[track_caller]
pub(crate) fn frames(text: impl AsRef<[u8]>) -> Vec<f64> {
    read(text).unwrap().0
}

#[track_caller]
pub(crate) fn about(text: impl AsRef<[u8]>) -> Value {
    read(text).unwrap().1
}

pub(crate) fn with_column(column: &str, text: &str) -> Outcome {
    read_with(["", column, "", ""], text.as_bytes(), 64)
}

pub(crate) fn lines(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).map(|i| line(i) + "\n").collect()
}

pub(crate) fn fixture(name: &str) -> String {
    std::fs::read_to_string(format!("tests/fixtures/captures/{name}")).unwrap()
}

#[track_caller]
pub(crate) fn assert_warns(text: impl AsRef<[u8]>, words: &str) {
    let warnings = about(text)["warnings"].to_string();
    assert!(warnings.contains(words), "{warnings}");
}

#[track_caller]
pub(crate) fn assert_refused(outcome: Outcome, words: &str) {
    let message = outcome.unwrap_err();
    assert!(message.contains(words), "{message}");
}
