//! Files that leave something unsaid: their unit, what their numbers stand for, or that their rows are samples.

use crate::reading::{
    Outcome, about, assert_refused, assert_warns, fixture, frames, lines, read, read_with,
};
use encoding_rs::{BIG5, EUC_KR, GBK, SHIFT_JIS, UTF_8, WINDOWS_1251, WINDOWS_1252};
use looplab::{Capture, CaptureReader};
use serde_json::{Value, json};

/// A number that strays by up to 2% from `usual`.
fn near(usual: f64, i: usize) -> f64 {
    usual * (1.0 + ((i * 37 % 41) as f64 - 20.0) / 1000.0)
}

fn list(heading: &str, usual: f64) -> String {
    format!("{heading}\n{}", lines(60, |i| format!("{:.6}", near(usual, i + 5))))
}

fn with(format: &str, unit: &str, text: &str) -> Outcome {
    read_with([format, "", unit, ""], text.as_bytes(), 64)
}

#[track_caller]
fn assert_mean(frames: &[f64], ms: f64) {
    let mean = frames.iter().sum::<f64>() / frames.len() as f64;
    assert!((mean / ms - 1.0).abs() < 0.01, "the mean is {mean}, not {ms}");
}

fn sampling(text: &str) -> Value {
    let about = about(text);
    json!([about["sampled"], about["sampledMs"]])
}

#[test]
fn a_heading_is_understood_in_any_spelling_and_encoding() {
    for (heading, encoding, usual, ms) in [
        ("Frame time (µs)", WINDOWS_1252, 400.0, 0.4),
        ("Durée de l'image (µs)", WINDOWS_1252, 400.0, 0.4),
        ("Dure\u{301}e de l’image [ms]", UTF_8, 60.0, 60.0),
        ("FRÀME TÏME (㎳)", UTF_8, 0.4, 0.4),
        ("Время кадра, мкс", WINDOWS_1251, 400.0, 0.4),
        ("ЧАСТОТА КАДРОВ", WINDOWS_1251, 40.0, 25.0),
        ("帧时间（微秒）", GBK, 400.0, 0.4),
        ("帧率", GBK, 40.0, 25.0),
        ("影格時間（毫秒）", BIG5, 60.0, 60.0),
        ("フレームレート", SHIFT_JIS, 40.0, 25.0),
        ("프레임 시간 (ms)", EUC_KR, 60.0, 60.0),
        ("Images par seconde", UTF_8, 40.0, 25.0),
    ] {
        let table = lines(60, |i| format!("{i};{};{}", near(usual, i), near(3.0, i)));
        for text in [list(heading, usual), format!("n;{heading};GPU\n{table}")] {
            let (frames, about) = read(encoding.encode(&text).0).expect(heading);
            assert_mean(&frames, ms);
            assert_eq!(about["column"], heading);
        }
    }
}

#[test]
fn any_heading_may_end_with_its_unit_but_a_title_gives_none() {
    for (heading, usual, ms) in [
        ("Durée (µs)", 400.0, 0.4),
        ("took_ms", 60.0, 60.0),
        ("tookMs", 0.4, 0.4),
        ("Level 2 (s)", 0.4, 400.0),
        ("Avg FPS", 40.0, 25.0),
        ("currentFps", 40.0, 25.0),
        ("Run at 60 fps", 16.0, 16.0),
        ("Run of 60 s", 16.0, 16.0),
        ("Frame times with capped fps", 16.0, 16.0),
        ("Ada's", 16.0, 16.0),
    ] {
        assert_mean(&read(list(heading, usual)).expect(heading).0, ms);
    }
    assert_refused(read(list("Obrazy/s", 60.0)), "could be frame rates");
}

#[test]
fn a_frame_type_that_is_unknown_is_generated_only_beside_the_applications_own() {
    let log = |types: [&str; 2]| {
        let rows = lines(6, |i| format!("a.exe,1,{},{}", types[i % 2], 10 + i % 2));
        format!("Application,ProcessID,FrameType,FrameTime\n{rows}")
    };
    assert_eq!(frames(log(["Aplicación"; 2])), [10.0, 11.0].repeat(3));
    assert_warns(log(["Aplicación"; 2]), "Aplicación");
    assert_eq!(frames(log(["Novel", "Application"])), [11.0; 3]);
    assert_eq!(frames(log(["Intel XeSS-FG", "Not Set"])), [11.0; 3]);
}

#[test]
fn numbers_that_are_likely_rates_need_their_unit() {
    let usual = [30.0, 59.9, 72.0, 87.0, 100.0, 144.0, 240.0, 900.0];
    for text in usual.map(|rate| list("", rate)).iter().map(String::as_str).chain(["60, 60, 59"]) {
        assert_refused(read(text), "Choose the unit: fps");
        let (as_rates, about) = with("", "fps", text).unwrap();
        let as_times = with("", "ms", text).unwrap().0;
        assert_eq!(as_rates, as_times.iter().map(|rate| 1000.0 / rate).collect::<Vec<_>>());
        assert_eq!(about["unit"], "fps");
    }
    assert_refused(read("60\n60\n12\n60\n"), "Choose the unit: fps");
    // A heading, a choice or a hitch says that they are times.
    assert_mean(&frames(list("Frame time", 60.0)), 60.0);
    assert_mean(&with("frame-times", "", &list("", 60.0)).unwrap().0, 60.0);
    assert_eq!(frames("60\n60\n300\n59\n"), [60.0, 60.0, 300.0, 59.0]);
    for ms in [20.5, 33.3, 50.0] {
        assert_mean(&frames(list("", ms)), ms);
        assert_warns(list("", ms), "choose the unit fps");
    }
}

#[test]
fn numbers_that_are_each_labelled_as_rates_are_rates() {
    for text in [
        "50 fps\n12.5 fps\n40 fps",
        "50fps, 12.5fps, 40fps",
        "Started\nFPS: 50\nFPS: 12.5\nFPS: 40\n",
        "fps=50\nfps=12,5\nfps=40,0\nAverage fps=30\n",
    ] {
        assert_eq!(frames(text), [20.0, 80.0, 25.0], "{text}");
    }
    assert_eq!(frames("60 fps\n16\n17\n"), [16.0, 17.0]);
    assert_refused(read("1 50 fps\n2 40 fps\n"), "number of the column");
}

#[test]
fn times_cannot_be_read_as_rates() {
    assert_refused(with("", "fps", "16 ms\n17 ms"), "cannot be in fps");
    assert_refused(with("", "fps", &fixture("chrome_trace.json")), "cannot be in fps");
    assert_refused(with("running-times", "fps", "1\n2"), "cannot be in fps");
}

#[test]
fn no_size_of_frame_is_read_in_a_wrong_unit() {
    for ms in [0.12, 0.4, 0.9, 2.0, 16.7, 60.0, 100.0, 150.0, 400.0] {
        for (unit, per_ms) in [("s", 1e-3), ("ms", 1.0), ("us", 1e3), ("ns", 1e6)] {
            let text = list("frametime", ms * per_ms);
            assert_mean(&with("", unit, &text).unwrap().0, ms);
            match read(&text) {
                Ok((frames, _)) => assert_mean(&frames, ms),
                Err(message) => {
                    assert!(!(1.0..=100.0).contains(&ms), "{ms} ms in {unit}: {message}");
                    assert!(message.contains("Choose the unit"), "{message}");
                }
            }
        }
    }
    let message = "s if each frame took 400 ms, or ms if it took 0.4 ms";
    assert_refused(read("frametime\n0.4\n0.4\n"), message);
}

#[test]
fn another_column_may_give_the_unit() {
    let timed = lines(60, |i| format!("{},0.4", i as f64 * 0.4));
    assert_eq!(frames(format!("Elapsed (ms),frametime\n{timed}")), [0.4; 60]);
    assert_eq!(frames(format!("Elapsed (s),frametime\n{timed}")), [400.0; 60]);
    let rates = lines(60, |i| format!("{},{}", i * 33, near(30.0, i)));
    assert_refused(read(format!("Elapsed (ms),Speed\n{rates}")), "could be frame rates");
    assert_eq!(frames("fps,frametime\n2500,0.4\n"), [0.4]);
    assert_eq!(frames("fps,frametime\n2.5,0.4\n"), [400.0]);
}

#[test]
fn a_spiral_is_not_a_clock() {
    let linear = |i: usize| 10.0 + i as f64 * 110.0 / 24.0;
    let compound = |i: usize| (0..i).fold(10.0, |ms, _| ms * 1.25);
    for ms in [&linear as &dyn Fn(usize) -> f64, &compound] {
        for (heading, unit, per_ms) in [
            ("Frame Time (ms)", "", 1.0),
            ("deltaTime (s)", "", 1e-3),
            ("Frame time (µs)", "", 1e3),
            ("dt", "s", 1e-3),
        ] {
            let text = format!("{heading}\n{}", lines(25, |i| format!("{}", ms(i) * per_ms)));
            let found = with("", unit, &text).expect(heading).0;
            assert!(found.len() == 25 && (found[24] - ms(24)).abs() < 1e-6, "{heading}: {found:?}");
        }
        let bare = lines(25, |i| format!("{}", ms(i)));
        assert_refused(read(&bare), "Choose the format");
        assert_eq!(with("frame-times", "ms", &bare).unwrap().0.len(), 25);
    }
}

#[test]
fn a_clock_under_a_heading_of_frame_times_is_still_a_clock() {
    let clock = |start: usize, count| {
        format!("Frame Time (ms)\n{}", lines(count, |i| format!("{}", start + i * 16)))
    };
    for (start, count) in [(0, 25), (16, 600), (5000, 25), (90, 900)] {
        assert_eq!(frames(clock(start, count)), vec![16.0; count - 1], "{start}");
    }
    assert_refused(read(clock(16, 25)), "Choose the format");
}

#[test]
fn a_log_with_a_row_each_half_second_is_samples() {
    let log = |heading: &str, moment: &dyn Fn(usize) -> String| {
        format!("{heading}\n{}", lines(101, |i| format!("{},{:.2}", moment(i), near(16.7, i))))
    };
    let seconds = |i| format!("{}", i as f64 / 2.0);
    for text in [
        log("time,frametime", &seconds),
        log("Time (s),FPS", &seconds),
        log("Timestamp (Elapsed time in seconds),FPS", &seconds),
        log("Time (ms),FPS", &|i| format!("{}", i * 500)),
        log("时间,帧时间", &seconds),
        log("Zeit (s),Dauer", &seconds),
        log("", &seconds),
        log("timestamp,dt", &|i| format!("{}", 1_700_000_000_000 + i * 500)),
        log("when,dt", &|i| format!("2024-05-01T12:00:{:06.3}Z", i as f64 / 2.0)),
        log("when,dt", &|i| format!("12:00:{:02}", i / 2)),
    ] {
        assert_eq!(sampling(&text), json!([true, 50_000]), "{text}");
        assert_warns(&text, "one every 500 ms");
        assert_eq!(with("frame-times", "", &text).unwrap().1["sampled"], false);
    }
    assert_eq!(sampling(&log("frame,dt", &|i| format!("{}", i * 30))), json!([true, null]));
    for text in [log("Time (ms),GPU load", &|i| format!("{}", i * 500)), lines(40, seconds)] {
        assert_refused(read(&text), "one every 500 ms");
    }
    let numbered = lines(30, |i| format!("{i},{}", i * 100));
    assert_eq!(frames(format!("Frame, Time (ms)\n{numbered}")), [100.0; 29]);
}

#[test]
fn a_row_for_each_frame_is_not_samples_whatever_is_beside_it() {
    let ms = |i| if i == 70 { 300.0 } else { near(16.7, i) };
    let end = |i| (0..=i).map(ms).sum::<f64>();
    let log = |heading: &str, beside: &dyn Fn(usize) -> String| {
        format!("{heading}\n{}", lines(300, |i| format!("{},{:.2}", beside(i), ms(i))))
    };
    for text in [
        log("time,dt", &|i| format!("{:.4}", end(i) / 1000.0)),
        log("time,dt", &|i| format!("{:.0}", end(i) - ms(i))),
        log("Time (s),dt", &|i| format!("{:.0}", (end(i) / 1000.0).floor())),
        log("time,dt", &|i| format!("{:.0}", end(i) + if i > 150 { 60_000.0 } else { 0.0 })),
        log("time,dt", &|i| format!("{}", i as f64 / 60.0)),
        log("frame,time,dt", &|i| format!("{i},{}", i as f64 / 120.0)),
        log("t,dt", &|i| format!("{i}")),
        log("heap,dt", &|i| format!("{}", i * 500)),
    ] {
        assert_eq!(sampling(&text), json!([false, null]), "{}", &text[..60]);
    }
}

#[test]
fn mangohud_is_sampled_even_at_an_interval_close_to_its_frame_time() {
    // A row is written up to 0.1 ms late.
    let late = |i: usize| (i * 29 % 11) as f64 / 100.0;
    let log = |rows: Vec<(f64, f64)>| {
        let row = |i: usize| {
            let (ms, at) = rows[i];
            format!("{:.2},{ms:.3},{:.0}", 1000.0 / ms, (at + late(i)) * 1e6)
        };
        format!("fps,frametime,elapsed\n{}", lines(rows.len(), row))
    };
    for usual in [7.0, 10.0, 16.667, 33.3] {
        let games: [&dyn Fn(usize) -> f64; 3] = [
            &|i| near(usual, i) * 2.0 - usual,
            &|i| if i % 50 == 25 { usual * 5.0 } else { usual },
            &|i| if i % 2 == 0 { usual * 0.7 } else { usual * 1.3 },
        ];
        for (game, ms) in games.iter().enumerate() {
            let each: Vec<_> = (0..400).map(|i| (ms(i), (0..=i).map(ms).sum::<f64>())).collect();
            for interval in [usual.floor(), usual.floor() + 1.0] {
                let latest = |at| (each.iter().rfind(|(_, end)| *end <= at).unwrap().0, at);
                let samples = (2..340).map(|i| latest(f64::from(i) * interval)).collect();
                assert_eq!(about(log(samples))["sampled"], true, "{game}: {usual} at {interval}");
            }
            assert_eq!(about(log(each))["sampled"], false, "{game}: {usual}");
        }
        let steady = (0..400).map(|i| (usual, f64::from(i) * usual)).collect();
        assert_eq!(about(log(steady))["sampled"], false, "steady at {usual}");
    }
}

#[test]
fn a_packed_file_is_refused_by_the_name_of_its_packing() {
    let tar = [&b"frames.csv"[..], &[0; 247], b"ustar", &[0; 250], b"16\n17\n"].concat();
    for (bytes, name) in [
        (&b"\x28\xB5\x2F\xFD\x24\x06"[..], "with Zstandard"),
        (b"\xFD7zXZ\0\0\x04", "with xz"),
        (b"BZh91AY&SY", "with bzip2"),
        (b"7z\xBC\xAF\x27\x1C", "with 7-Zip"),
        (b"Rar!\x1A\x07\0", "with RAR"),
        (b"\x04\x22\x4D\x18\x64", "with LZ4"),
        (b"PK\x03\x04\x14\0frames.csv", "with zip"),
        (b"PK\x03\x04\x14\0[Content_Types].xml", "workbook"),
        (&tar, "with tar"),
    ] {
        assert_refused(read(bytes), name);
    }
}

#[test]
fn a_saved_capture_comes_back_whole_and_a_damaged_one_not_at_all() {
    for name in ["frame_generation.csv", "afterburner.hml", "framerate_column.csv"] {
        let mut reader = CaptureReader::new("", "", "", "").unwrap();
        reader.push(fixture(name).as_bytes()).unwrap();
        let capture = reader.finish().unwrap();
        let saved = capture.saved();
        let restored = Capture::restored(&saved).unwrap();
        assert_eq!((restored.about(), restored.frame_ms), (capture.about(), capture.frame_ms));
        assert!(Capture::restored(&saved[..saved.len() - 1]).is_err());
    }
}
