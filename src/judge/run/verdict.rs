//! An outcome in a few words.

/// Worst first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Tone {
    Bad,
    Warning,
    Good,
    /// There is too little to judge, or nothing to praise or blame.
    Waiting,
}

impl Tone {
    pub(crate) fn word(self) -> &'static str {
        ["bad", "warning", "good", "waiting"][self as usize]
    }
}

/// Drawn before the headline, so that colour is never the only signal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Sign {
    Tick,
    Fast,
    Slow,
    Dropped,
    Uneven,
    Cross,
    Pause,
}

#[derive(Clone)]
pub(crate) struct Verdict {
    pub tone: Tone,
    pub sign: Sign,
    /// The id of the scene's own finding that this words.
    pub finding: Option<&'static str>,
    pub headline: String,
    /// The figures behind the headline, the most telling first.
    pub details: Vec<String>,
}

impl Verdict {
    pub(crate) fn new(tone: Tone, sign: Sign, headline: String, detail: String) -> Verdict {
        Verdict { tone, sign, finding: None, headline, details: vec![detail] }
    }

    pub(crate) fn good(headline: String, detail: String) -> Verdict {
        Verdict::new(Tone::Good, Sign::Tick, headline, detail)
    }

    pub(crate) fn waiting(headline: String, detail: String) -> Verdict {
        Verdict::new(Tone::Waiting, Sign::Pause, headline, detail)
    }

    pub(crate) fn warning(sign: Sign, headline: String, detail: String) -> Verdict {
        Verdict::new(Tone::Warning, sign, headline, detail)
    }

    pub(crate) fn bad(headline: String, detail: String) -> Verdict {
        Verdict::new(Tone::Bad, Sign::Cross, headline, detail)
    }

    pub(crate) fn of(self, finding: &'static str) -> Verdict {
        Verdict { finding: Some(finding), ..self }
    }

    pub(crate) fn and(mut self, detail: Option<String>) -> Verdict {
        self.details.extend(detail);
        self
    }
}
