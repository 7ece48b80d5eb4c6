//! Reading profilers' files. Every file here is generated.
#![cfg(not(target_arch = "wasm32"))]

#[path = "../common/mod.rs"]
mod common;
mod guesses;
mod presenting;
mod reading;
mod spreadsheets;
mod tools;

use looplab::CaptureReader;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use reading::{fixture, read, read_with};

const FRAMES: [f64; 6] = [16.5, 17.25, 1080.125, 15.0, 16.75, 33.375];

/// A header, and a row for each frame from its number, length and end time.
fn table(header: &str, row: impl Fn(usize, f64, f64) -> String) -> String {
    let rows = (0..FRAMES.len()).map(|i| row(i, FRAMES[i], FRAMES[..=i].iter().sum()) + "\n");
    format!("{header}\n{}", rows.collect::<String>())
}

fn formats() -> Vec<(&'static str, String)> {
    let ids = "Application,ProcessID,SwapChainAddress";
    let present_mon = table(&format!("{ids},msBetweenPresents,MsUntilDisplayed"), |_, ms, _| {
        format!("dwm.exe,1,0xA,8.000,7.000\ndwm.exe,1,0xA,8.000,NA\ngame.exe,2,0xB,{ms:.3},NA")
    });
    let mango = |scale: f64| {
        table("os,cpu,gpu\nArch,Ryzen,Radeon\nfps,frametime,elapsed", move |_, ms, end| {
            format!("{:.2},{:.3},{}", 1000.0 / ms, ms * scale, end * 1e6)
        })
    };
    vec![
        ("CapFrameX", format!("//GameName=game\n//Comment=FrameTime, test\n{present_mon}")),
        ("PresentMon", present_mon),
        (
            "OCAT",
            table(&format!("{ids},MsBetweenPresents,Dropped,Motherboard"), |i, ms, _| {
                format!("g,2,0xB, {ms:.3},1{}", if i == 0 { ",Board" } else { "" })
            }),
        ),
        (
            "PresentMon",
            table(&format!("{ids},CPUBusy,CPUWait,GPUBusy"), |_, ms, _| {
                format!("g,2,0xB,{:.3},1.500,3.000", ms - 1.5)
            }),
        ),
        (
            "PresentMon",
            table(&format!("{ids},FrameType,FrameTime,CPUBusy"), |_, ms, _| {
                format!("g,2,0xB,AMD AFMF,4.000,0\ng,2,0xB,Application,{ms:.3},1")
            }),
        ),
        ("MangoHud", mango(1.0)),
        ("MangoHud", mango(1000.0)),
        (
            "FRAPS",
            table("Frame, Time (ms)\n    1,     0.000", |i, _, end| {
                format!("{:5}, {end:9.3}", i + 2)
            }),
        ),
        (
            "Unity Profile Analyzer",
            table(
                "Frame Offset, Frame Index, Frame Time (ms), Time from first frame (ms)",
                |i, ms, end| format!("{i},{i},{ms:.3},{end:.3}"),
            ),
        ),
        (
            "Unreal",
            table("EVENTS,FrameTime,GameThreadTime", |i, ms, _| {
                format!(",{ms:.3},2{}", ",0".repeat(i))
            }) + "EVENTS,FrameTime,GameThreadTime,Late\n[HasHeaderRowAtEnd],1,[loginid],secret\n",
        ),
        (
            "MSI Afterburner",
            table(
                "00, 01-02-2020 10:00:00, Hardware monitoring log v1\n02, 01-02-2020 10:00:00, Framerate ,Frametime ,Power\n03, 01-02-2020 10:00:00, 0 ,FPS ,0 ,200 ,10",
                |i, ms, _| format!("80, 01-02-2020 10:00:0{i}, 60 ,{ms:.3} ,90"),
            ),
        ),
        (
            "Android gfxinfo",
            table("---PROFILEDATA---\nFlags,IntendedVsync,Vsync,\n0,5000000000,1,", |_, _, end| {
                format!("0,{},1,", 5e9 + end * 1e6)
            }),
        ),
        ("Table", table("frame,deltaTime", |i, ms, _| format!("{i},{}", ms / 1000.0))),
        ("Table", table("", |i, ms, _| format!("{i},{ms:.3}"))),
        ("List", table("", |_, ms, _| format!("{ms:.3}"))),
    ]
}

fn as_people_save_it(clean: &str) -> Vec<(&'static str, Vec<u8>)> {
    let decimal_commas =
        |text: &str| text.replace(".exe", "\u{1}").replace('.', ",").replace('\u{1}', ".exe");
    let quoted = |line: &str| {
        format!("\"{}\"\n", decimal_commas(&line.replace(',', "\u{2}")).replace('\u{2}', "\",\""))
    };
    let utf16 = |mark: &str, bytes: fn(u16) -> [u8; 2]| {
        format!("{mark}{clean}").encode_utf16().flat_map(bytes).collect()
    };
    vec![
        ("clean", clean.into()),
        ("semicolons", clean.replace(',', ";").into()),
        ("tabs", clean.replace(',', "\t").into()),
        ("decimal commas", decimal_commas(&clean.replace(',', ";")).into()),
        ("quoted decimal commas", clean.lines().map(quoted).collect::<String>().into()),
        ("a byte order mark", format!("\u{feff}{clean}").into()),
        ("UTF-16", utf16("\u{feff}", u16::to_le_bytes)),
        ("UTF-16 big-endian with no mark", utf16("", u16::to_be_bytes)),
        ("CRLF", clean.replace('\n', "\r\n").into()),
        ("CR", clean.replace('\n', "\r").into()),
        ("empty rows", clean.replace('\n', "\n\n,,\n").into()),
        ("upper case", clean.to_uppercase().into()),
        ("no last line ending", clean.trim_end().into()),
        ("a title", format!("Frame time\nBenchmark of 3 May, take 2\n\n{clean}").into()),
    ]
}

/// Files with invented numbers, each with its format, and the count, mean and longest of its frames.
const FIXTURES: [(&str, &str, [f64; 3]); 12] = [
    ("afterburner.hml", "MSI Afterburner", [50.0, 24.0, 26.0]),
    ("chrome_trace.json", "Chrome trace", [30.0, 17.133, 50.0]),
    ("comma_in_heading.txt", "List", [60.0, 16.9, 40.5]),
    ("frame_generation.csv", "PresentMon", [50.0, 20.0, 20.0]),
    ("framerate_column.csv", "List", [60.0, 20.5, 50.0]),
    ("fullwidth.csv", "Table", [60.0, 16.9, 40.5]),
    ("gfxinfo.txt", "Android gfxinfo", [30.0, 17.133, 50.0]),
    ("late_start_seconds.txt", "List", [200.0, 12.838, 80.0]),
    ("late_thousands.txt", "List", [600.0, 18.057, 1250.0]),
    ("mangohud_samples_beat.csv", "MangoHud", [300.0, 4.12, 4.2]),
    ("totals_below.csv", "Table", [60.0, 16.4, 40.0]),
    ("unreal_bracket_event.csv", "Unreal", [100.0, 16.6, 16.6]),
];

#[test]
fn each_fixture_has_its_frames() {
    for (name, format, expected) in FIXTURES {
        let (frames, about) = read(fixture(name)).unwrap_or_else(|error| panic!("{name}: {error}"));
        let count = frames.len() as f64;
        let found =
            [count, frames.iter().sum::<f64>() / count, frames.iter().copied().fold(0.0, f64::max)];
        assert!((0..3).all(|i| (found[i] - expected[i]).abs() < 0.001), "{name}: {found:?}");
        assert_eq!(about["format"], format, "{name}");
    }
}

#[test]
fn every_format_gives_the_same_frames_however_it_was_saved() {
    for (format, clean) in formats() {
        assert_eq!(read(&clean).unwrap().1["format"], format);
        for (how, bytes) in as_people_save_it(&clean) {
            let (frames, _) =
                read(&bytes).unwrap_or_else(|error| panic!("{format} with {how}: {error}"));
            let micros: Vec<f64> = frames.iter().map(|ms| (ms * 1000.0).round() / 1000.0).collect();
            assert_eq!(micros, FRAMES, "{format} with {how}");
            assert_eq!(
                read_with([""; 4], &bytes, 7),
                read(&bytes),
                "{format} with {how}, in chunks"
            );
        }
    }
}

#[test]
fn a_last_line_cut_off_never_gives_a_wrong_frame() {
    for (format, clean) in
        formats().into_iter().filter(|(format, _)| !matches!(*format, "List" | "Table"))
    {
        let last_line = clean.trim_end().rfind('\n').unwrap();
        for length in last_line..clean.len() {
            let (frames, _) = read(&clean[..length]).unwrap();
            assert!(
                frames.len() >= 5 && frames == FRAMES[..frames.len()],
                "{format} cut to {:?}",
                &clean[last_line..length]
            );
        }
    }
}

#[test]
fn lists_are_read_as_people_type_them() {
    for text in [
        "16.5, 17, 80",
        "16.5,17,80",
        "[16.5, 17, 80]",
        "16,5 17 80",
        "16,5; 17,0; 80",
        "16,5, 17,0, 80,0",
        "16.5 ms\n17ms\n0.08 s",
        "0.0165\n0.017\n8e-2",
        "16500\n17000\n80000",
        "16.5,17,\n80",
    ] {
        assert_eq!(read(text).unwrap().0, [16.5, 17.0, 80.0], "{text}");
    }
}

#[test]
fn capframex_json_offers_each_run() {
    let json = r#"{"Info":{"Comment":"a \"MsBetweenPresents\":[9]"},"Runs":[{"CaptureData":{"MsBetweenPresents":null}},
        {"CaptureData":{"Dropped":[0],"MsBetweenPresents":[1.5, 2]}},{"CaptureData":{"MsBetweenPresents":[3,4,5E-1],"Other":[7]}}]}"#;
    let (frames, about) = read(format!("\u{feff}{json}")).unwrap();
    assert_eq!(
        (frames, about["streams"].to_string()),
        (vec![3.0, 4.0, 0.5], r#"["Run 1","Run 2"]"#.into())
    );
    assert_eq!(read_with(["", "", "", "Run 1"], json.as_bytes(), 3).unwrap().0, [1.5, 2.0]);
}

#[test]
fn what_was_assumed_or_skipped_is_said() {
    let samples = "fps,frametime,elapsed\n100,10,0\n100,10,100000000\n100,10,200000000\n";
    for (text, words) in [
        ("0.016\n0.017", "read as seconds"),
        ("16,5\n17,5", "decimal commas"),
        ("a,FrameTime\n1,16\n\n2,NA\n3,-1\n4,17\n", "no usable frame time: 2, the first on line 4"),
        ("a,FrameTime,b\n1,16.25,0\n2,1", "cut off"),
        (samples, "samples, one every 100 ms"),
        (&formats()[1].1, "Used game.exe 2 0xB, and left out 12 frames"),
        (&formats()[4].1, "Left out 6 generated frames"),
    ] {
        let warnings = read(text).unwrap().1["warnings"].to_string();
        assert!(warnings.contains(words), "{text}: {warnings}");
    }
}

#[test]
fn every_guess_can_be_overruled() {
    let present_mon = formats().remove(1).1;
    let chosen = |choices, text: &str| read_with(choices, text.as_bytes(), 64).unwrap().0;
    assert_eq!(chosen(["", "", "", "DWM.exe"], &present_mon), [8.0; 12]);
    assert_eq!(chosen(["", "msuntildisplayed", "", ""], &present_mon), [7.0; 6]);
    assert_eq!(chosen(["", "", "ms", ""], "0.25\n0.125"), [0.25, 0.125]);
    assert_eq!(chosen(["running-times", "", "", ""], "5\n15\n35"), [10.0, 20.0]);
    assert_eq!(chosen(["", "2", "", ""], "1.5,2.5\n3.5,4.5"), [2.5, 4.5]);
    assert_eq!(chosen(["list", "", "", ""], "1.5,2.5\n3.5,4.5"), [1.5, 2.5, 3.5, 4.5]);
}

#[test]
fn refusals_name_the_cause() {
    let counting: String = (1..30).map(|frame| format!("{frame}\n")).collect();
    for (bytes, words) in [
        (&b""[..], "empty"),
        (b" \r\n", "empty"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\x01\0\x08\x06", "binary"),
        (b"\xD0\xCF\x11\xE0 and so on", "workbook"),
        (b"Frames, Time (ms), Min, Max, Avg\n600, 10000, 50, 62, 60\n", "summary"),
        (b"0.1% Min FPS,1% Min FPS,97% Percentile FPS,Average FPS\n40,50,61,60\n", "summary"),
        (b"\x1f\x8b\x08\0 and so on", "gzip"),
        (b"Application,MsBetweenPresents\n", "no frames"),
        (b"name,city\nAda,London\n", "\"name\", \"city\""),
        (b"{\"Runs\":[]}", "MsBetweenPresents"),
        (b"16,7", "decimal comma"),
        (b"1.5,2.5\n3.5,4.5\n", "several columns"),
        (b"Frame,Time (ms)\n1,0,000\n2,16,700\n3,33,400\n", "decimal commas"),
        (b"Frame,Time (ms)\n1,0\n2,16\n3,9\n4,20\n", "entry 3 is earlier"),
        (b"a,FrameTime\n1,16\n\"2,17\n3,18\n4,19\n", "never closed"),
        (counting.as_bytes(), "count up by one"),
    ] {
        let message = read(bytes).unwrap_err();
        assert!(message.contains(words), "{}: {message}", String::from_utf8_lossy(bytes));
    }
}

#[test]
fn a_capture_past_the_limit_is_refused_before_its_end() {
    let mut reader = CaptureReader::new("", "", "", "").unwrap();
    let million = "7\n".repeat(1_000_000);
    let refused_at = (1..=100).find(|_| {
        reader.push(million.as_bytes()).is_err_and(|error| error.to_string().contains("5 million"))
    });
    assert_eq!(refused_at, Some(6));
}

proptest! {
    #![proptest_config(Config { cases: 1500, rng_seed: RngSeed::Fixed(60), failure_persistence: None, ..Config::default() })]

    #[test]
    fn a_damaged_file_never_panics_and_reads_the_same_in_any_chunks(
        file in 0..formats().len() + FIXTURES.len(),
        saving in 0..14_usize,
        damage in proptest::collection::vec((any::<prop::sample::Index>(), prop_oneof![any::<u8>(), prop::sample::select(&b"\",;\t\n.e-[{0 "[..])], 0..3_usize), 0..8),
        chunk in 1..100_usize,
    ) {
        let clean = match FIXTURES.get(file) {
            Some((name, ..)) => fixture(name),
            None => formats().remove(file - FIXTURES.len()).1,
        };
        let mut bytes = as_people_save_it(&clean).remove(saving).1;
        for (place, byte, removed) in damage {
            let at = place.index(bytes.len());
            bytes.splice(at..(at + removed).min(bytes.len()), [byte]);
        }
        let outcome = read(&bytes);
        prop_assert_eq!(read_with([""; 4], &bytes, chunk), outcome.clone());
        prop_assert!(outcome.iter().flat_map(|(frames, _)| frames).all(|ms| (0.0..=3.6e6).contains(ms)));
    }
}
