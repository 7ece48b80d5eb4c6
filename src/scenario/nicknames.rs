//! What players and graphics settings call the ways to the screen, and the keys that each stands for.

use crate::refusal::{Checked, quoted, refuse};

pub(crate) struct Nickname {
    /// How its spellings begin, in letters alone.
    words: &'static [&'static str],
    pub title: &'static str,
    pub pairs: &'static str,
}

/// None acts without a GPU, so this time is suggested with each.
pub(crate) const SOME_GPU: &str = "8ms";

pub(crate) const NICKNAMES: &[Nickname] = &[
    Nickname { words: &["double"], title: "Double buffering", pairs: "vsync=on buffers=2" },
    Nickname { words: &["triple"], title: "Triple buffering", pairs: "vsync=on buffers=3" },
    Nickname {
        words: &["gsync", "freesync"],
        title: "G-Sync or FreeSync",
        pairs: "vsync=on vrr=30Hz",
    },
    Nickname { words: &["reflex"], title: "Reflex", pairs: "wait=gpu" },
];

fn nickname_of(word: &str) -> Option<&'static Nickname> {
    let letters = || word.bytes().filter(u8::is_ascii_alphabetic).map(|c| c.to_ascii_lowercase());
    let begins_with = |start: &&str| letters().take(start.len()).eq(start.bytes());
    NICKNAMES.iter().find(|nickname| nickname.words.iter().any(begins_with))
}

/// No key or value is spelled like one, so it is answered wherever it stands.
pub(crate) fn refuse_nicknames(text: &str) -> Checked<()> {
    for word in text.split(|c: char| c == '=' || c == ',' || c.is_ascii_whitespace()) {
        if let Some(nickname) = nickname_of(word) {
            refuse!(
                "{0} is no key or value. Write {1}, and give the GPU a time, such as gpu={2}.",
                quoted(word),
                nickname.pairs,
                SOME_GPU
            );
        }
    }
    Ok(())
}
