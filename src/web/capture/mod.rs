//! Reading and judging a capture. Each step hands over the object of the next, and ends its own.

mod diagnosis;
mod reader;
mod study;
