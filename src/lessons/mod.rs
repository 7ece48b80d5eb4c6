//! Named scenarios. Each is cut from the `.md` file of its lesson, beside this one.

/// Each lesson's id and scenario.
pub(crate) const LESSONS: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/lessons.rs"));
