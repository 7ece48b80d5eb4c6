//! The kinds of file, and what their numbers can stand for.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub(super) enum Format {
    Afterburner,
    CapFrameX,
    CapFrameXJson,
    ChromeTrace,
    FrameView,
    Fraps,
    Gfxinfo,
    List,
    MangoHud,
    Ocat,
    PresentMon,
    #[default]
    Table,
    Unity,
    Unreal,
}

impl Format {
    pub(super) fn name(self) -> &'static str {
        match self {
            Format::Afterburner => "MSI Afterburner",
            Format::CapFrameX => "CapFrameX",
            Format::CapFrameXJson => "CapFrameX JSON",
            Format::ChromeTrace => "Chrome trace",
            Format::FrameView => "FrameView",
            Format::Fraps => "FRAPS",
            Format::Gfxinfo => "Android gfxinfo",
            Format::List => "List",
            Format::MangoHud => "MangoHud",
            Format::Ocat => "OCAT",
            Format::PresentMon => "PresentMon",
            Format::Table => "Table",
            Format::Unity => "Unity Profile Analyzer",
            Format::Unreal => "Unreal",
        }
    }

    pub(super) fn is_presentmon_csv(self) -> bool {
        matches!(self, Format::PresentMon | Format::Ocat | Format::FrameView | Format::CapFrameX)
    }

    /// Whether the file has a moment for each drawing, which its reader turns into gaps.
    pub(super) fn logs_drawings(self) -> bool {
        matches!(self, Format::ChromeTrace | Format::Gfxinfo)
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Meaning {
    Lengths,
    RunningTimes,
    /// Frames a second.
    Rates,
}
