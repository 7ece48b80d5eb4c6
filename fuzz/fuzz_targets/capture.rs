//! Any bytes give frames or a refusal, and the same in any chunks.
#![no_main]

use looplab::{CaptureError, CaptureReader};

fn read(bytes: &[u8], chunk: usize) -> Result<(String, Vec<f64>), CaptureError> {
    let mut reader = CaptureReader::new("", "", "", "")?;
    bytes.chunks(chunk).try_for_each(|part| reader.push(part))?;
    Ok((reader.finish()?, reader.take_frame_ms()))
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let whole = read(bytes, usize::MAX);
    assert_eq!(read(bytes, 7), whole);
    assert!(whole.iter().flat_map(|(_, frames)| frames).all(|ms| (0.0..=3.6e6).contains(ms)));
});
