//! Any bytes give frames or a refusal, and the same in any chunks.
#![no_main]

use looplab::{CaptureError, CaptureReader};

fn read(column: &str, bytes: &[u8], chunk: usize) -> Result<(String, Vec<f64>), CaptureError> {
    let mut reader = CaptureReader::new("", column, "", "")?;
    bytes.chunks(chunk).try_for_each(|part| reader.push(part))?;
    let capture = reader.finish()?;
    Ok((capture.about(), capture.frame_ms))
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let column = ["", "", "1", "3", "fps"][bytes.len() % 5];
    let whole = read(column, bytes, usize::MAX);
    assert_eq!(read(column, bytes, 7), whole);
    assert!(whole.iter().flat_map(|(_, frames)| frames).all(|ms| (0.0..=3.6e6).contains(ms)));
});
