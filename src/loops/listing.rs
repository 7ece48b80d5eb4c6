//! A loop's function as `build.rs` cut it out of its file.

pub(crate) struct Listing {
    name: &'static str,
    /// The number of its first line in the file.
    pub first_line: u32,
    /// For each `let`: its name, its line, the last line of its block, and a bit for each line that uses it.
    lets: &'static [(&'static str, u8, u8, u64)],
}

const LISTINGS: &[Listing] = include!(concat!(env!("OUT_DIR"), "/listings.rs"));

/// Only the build asks for these. The code panel brings its own copy, so that a plain figure downloads none.
const TEXTS: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/listing_texts.rs"));

/// The visitor's code, whose lines are counted from its top.
const NONE: Listing = Listing { name: "", first_line: 1, lets: &[] };

impl Listing {
    pub(super) fn of(name: &str) -> &'static Listing {
        LISTINGS.iter().find(|listing| listing.name == name).unwrap_or(&NONE)
    }

    pub(crate) fn text(&self) -> &'static str {
        TEXTS.iter().find(|(name, _)| *name == self.name).map_or("", |(_, text)| text)
    }

    /// Whether `name` stands for anything on line `place`: after its `let`, and inside that block.
    pub(crate) fn knows(&self, name: &str, place: usize, only_where_used: bool) -> bool {
        self.lets.iter().find(|it| it.0 == name).is_none_or(|&(_, first, last, uses)| {
            (first.into()..=last.into()).contains(&place)
                && (!only_where_used || uses >> place & 1 == 1)
        })
    }
}
