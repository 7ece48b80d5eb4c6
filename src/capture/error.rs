//! Refusals of a capture.

use std::fmt;

/// Why a capture was refused.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CaptureError(pub(crate) String);

impl fmt::Display for CaptureError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl std::error::Error for CaptureError {}

pub(super) type Read<T> = Result<T, CaptureError>;

/// Returns a [`CaptureError`] with a translated message.
macro_rules! reject {
    ($($sentence:tt)*) => {
        return Err($crate::capture::error::CaptureError($crate::words::say!($($sentence)*)))
    };
}
pub(super) use reject;
