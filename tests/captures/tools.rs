//! What is particular to one tool's files.

use crate::reading::{
    about, assert_refused, assert_warns, fixture, frames, lines, read, read_with, with_column,
};
use serde_json::{Value, json};

fn sampling(about: &Value) -> Value {
    json!([about["sampled"], about["sampledMs"]])
}

#[test]
fn mangohud_rows_are_samples_if_they_do_not_add_up_to_the_elapsed_time() {
    let log = |every: usize| {
        format!("fps,frametime,elapsed\n{}", lines(101, |i| format!("50,20,{}", i * every)))
    };
    assert_eq!(sampling(&about(log(20_000_000))), json!([false, null]));
    assert_eq!(sampling(&about(log(20_000))), json!([false, null]), "elapsed in µs");
    assert_eq!(sampling(&about(log(100_000_000))), json!([true, 10_000]));
    assert_eq!(sampling(&about(log(5_000_000))), json!([true, 500]));
    assert_eq!(sampling(&with_column("1", &log(5_000_000)).unwrap().1), json!([true, 500]));
    assert_warns(log(5_000_000), "one every 5 ms, and add up to 2 s where 0.5 s elapsed");
}

#[test]
fn afterburner_gives_samples_and_a_stream_for_each_run() {
    assert_eq!(sampling(&about(fixture("afterburner.hml"))), json!([true, 49_000]));
    let log = "00, 31-12-2020 23:59:57, Hardware monitoring log v1.6
02, 31-12-2020 23:59:57, Frametime ,Framerate Min ,Framerate Avg
80, 31-12-2020 23:59:58, 0.000 ,N/A ,N/A
80, 31-12-2020 23:59:59, 20.000 ,1 ,1
80, 01-01-2021 00:00:00, 21.000 ,1 ,1
80, 01-01-2021 00:00:01, 22.000 ,1 ,1
00, 02-01-2021 09:00:00, Hardware monitoring log v1.6
02, 02-01-2021 09:00:00, Power ,Frametime
80, 02-01-2021 09:00:01, 200.000 ,8.000
";
    assert_eq!((frames(log), sampling(&about(log))), (vec![20.0, 21.0, 22.0], json!([true, 2000])));
    let (second, about) = read_with(["", "", "", "Run 2"], log.as_bytes(), 5).unwrap();
    assert_eq!((second, sampling(&about)), (vec![8.0], json!([true, null])));
}

#[test]
fn afterburner_without_frame_times_gives_its_rates_or_names_its_sensors() {
    let log = fixture("afterburner.hml").replace("Frametime", "Power");
    assert_eq!(frames(&log), [1000.0 / 60.0; 50]);
    assert_refused(read(log.replace("Framerate", "Fan")), "\"CPU usage\"");
}

/// A report with the frames of one window, which began at these milliseconds.
fn gfxinfo(window: &str, moments: &[u64]) -> String {
    format!(
        "** Graphics info for pid 7 [com.game] **\n\tcom.game/com.game.{window}/android.view.ViewRootImpl@1f (visibility=0)\n\tDraw\tProcess\n{}---PROFILEDATA---\nFlags,IntendedVsync,Vsync,\n{}---PROFILEDATA---\n\nTotal ViewRootImpl: 1\n12 views, 3 kB\n",
        "\t1.50\t2.50\n".repeat(500),
        lines(moments.len(), |i| format!("{},{}000000,0,", i % 2, moments[i]))
    )
}

#[test]
fn gfxinfo_keeps_windows_apart_and_joins_reports() {
    let reports = [
        gfxinfo("Main", &[100, 116, 132]),
        gfxinfo("Menu", &[105, 125]),
        gfxinfo("Main", &[116, 132, 182]),
        gfxinfo("Main", &[9000, 9017]),
    ]
    .concat();
    assert_eq!(frames(&reports), [16.0, 16.0, 50.0, 17.0]);
    assert_eq!(about(&reports)["streams"], json!(["com.game 7 Main@1f", "com.game 7 Menu@1f"]));
    assert_warns(reports, "between two reports: 1");
}

#[test]
fn gfxinfo_that_cannot_give_frames_says_why() {
    assert_refused(read("** Graphics info for pid 7 [com.game] **\n1.5 2.5\n"), "framestats");
    assert_refused(read(gfxinfo("Main", &[])), "no frames");
    assert_refused(read(gfxinfo("Main", &[])), "OpenGL or Vulkan");
    assert_warns(gfxinfo("Main", &[100, 116]), "OpenGL or Vulkan");
    assert_refused(
        read("Flags,IntendedVsync\n0,9.00002E+12\n0,9.00003E+12\n"),
        "lost its last digits",
    );
}

fn trace_events() -> String {
    let draw = |pid, phase, ms: u32| {
        format!(
            r#"{{"ts":{ms}000,"args":{{"name":"x","ts":1,"layerTreeId":1}},"ph":"{phase}","pid":{pid},"name":"DrawFrame"}}"#
        )
    };
    let name = |pid, name| {
        format!(r#"{{"name":"process_name","ph":"M","pid":{pid},"args":{{"name":"{name}"}}}}"#)
    };
    let decoy =
        r#"{"name":"Log","ph":"I","pid":2,"ts":5,"args":{"name":"DrawFrame","text":"\"}]{\\"}}"#;
    let page = [
        draw(2, "I", 166),
        draw(2, "I", 100),
        draw(2, "e", 120),
        draw(2, "b", 116),
        draw(2, "I", 100),
    ];
    let browser = (1..9).map(|ms| draw(1, "I", ms));
    let rest = [decoy.into(), draw(3, "I", 1), name(1, "Browser"), name(2, "Renderer")];
    browser.chain(page).chain(rest).collect::<Vec<_>>().join(",\n")
}

#[test]
fn a_trace_is_sorted_and_split_by_process() {
    let (events, metadata) = (trace_events(), "x".repeat(300_000));
    for text in [
        format!("[{events}]"),
        format!("[\n  {events},"),
        format!(
            r#"{{"metadata":{{"map":["{metadata}"]}},"traceEvents":[{events}],"more":[{{"name":"DrawFrame","pid":2,"ts":1}}]}}"#
        ),
    ] {
        let (frames, about) = read_with([""; 4], text.as_bytes(), 1000).unwrap();
        assert_eq!(
            (frames, &about["streams"]),
            (vec![16.0, 50.0], &json!(["Browser 1 1", "Renderer 2 1"]))
        );
    }
    assert_warns(format!("[{events},{{\"name\":\"DrawFrame\",\"pid\":2,\"ts\":17"), "cut off");
}

#[test]
fn json_without_frames_says_what_is_missing() {
    assert_refused(
        read(format!("[{}]", trace_events().replace("DrawFrame", "Paint"))),
        "DrawFrame",
    );
    assert_refused(read(r#"[{"dt":16}]"#), "neither");
    assert_refused(read("{".repeat(1_000_000)), "neither");
}

#[test]
fn unreal_events_may_look_like_metadata() {
    let frames_and = |rest: &str| {
        frames(format!("EVENTS,FrameTime,GPUTime\n[Loading],16,1\n[a] b,17,1\n{rest}"))
    };
    for metadata in ["", "[HasHeaderRowAtEnd],1\n", "[cores],8,[os],Windows\n", "[os],Windows"] {
        assert_eq!(frames_and(metadata), [16.0, 17.0], "{metadata}");
    }
}

#[test]
fn only_a_stream_with_generated_frames_is_timed_by_its_starts() {
    let log = "Application,ProcessID,FrameType,MsBetweenPresents,MsBetweenAppStart
a.exe,1,Application,20,21\na.exe,1,Application,10,22\na.exe,1,AMD AFMF,10,0\na.exe,1,AMD AFMF,10,0\nb.exe,2,Application,8,9\n";
    assert_eq!(
        (frames(log), &about(log)["column"]),
        (vec![21.0, 22.0], &json!("MsBetweenAppStart"))
    );
    assert_eq!(read_with(["", "", "", "b.exe"], log.as_bytes(), 9).unwrap().0, [8.0]);
    assert_eq!(with_column("MsBetweenPresents", log).unwrap().0, [20.0, 10.0]);
    assert_warns(log.replace("MsBetweenAppStart", "Other"), "counts from generated frames");
}
