//! Refusals of a capture.

use std::fmt;

/// An option of the reader, and a value for it.
pub(crate) type Choice = (&'static str, &'static str);

/// Why a capture was refused.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CaptureError {
    pub(crate) message: String,
    /// If the file can be read in several ways, the choice that gives each.
    pub(crate) choices: Vec<Choice>,
}

impl CaptureError {
    pub(super) fn new(message: String) -> CaptureError {
        CaptureError { message, choices: Vec::new() }
    }
}

impl fmt::Display for CaptureError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.message)
    }
}

impl std::error::Error for CaptureError {}

pub(super) type Read<T> = Result<T, CaptureError>;

/// Refuses a file that reads differently under each of these values of an option.
pub(super) fn ask<T>(message: String, option: &'static str, values: &[&'static str]) -> Read<T> {
    Err(CaptureError { message, choices: values.iter().map(|value| (option, *value)).collect() })
}

/// Returns a [`CaptureError`] with a translated message.
macro_rules! reject {
    ($($sentence:tt)*) => {
        return Err($crate::capture::error::CaptureError::new($crate::words::say!($($sentence)*)))
    };
}
pub(super) use reject;
