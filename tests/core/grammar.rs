//! What people type, and what they are told when it cannot be read.

use crate::common::*;

fn canonical(text: &str) -> String {
    parse(&looplab::Stepper::new(text).unwrap().report())["scenario"].as_str().unwrap().into()
}

#[test]
fn spellings_read_the_same() {
    for (typed, clean) in [
        ("LOOP = Catch_Up  MAX_STEPS=3", "loop=catch-up max-steps=3"),
        ("update=500 µs render=0.02S", "update=0.5ms render=20ms"),
        ("fps=30 FPS, 60hz vsync=TRUE", "fps=30Hz,60Hz vsync=on"),
        ("loop=\"frame\"\n\tspeed=60", "loop=frame speed=60px/s"),
        ("hitch=1 s @ 4 s, 150ms@.9s", "hitch=150ms@900ms,1s@4s"),
        ("load=4@5s .. 10s", "load=4x@5s..10s"),
        ("substeps=2,4", "substeps=2,4"),
        ("frames=16,7,16666.6666666us", "frames=16,7,16.666667"),
        ("render=5ms,5ms", "loop=default,default render=5ms"),
        ("", ""),
    ] {
        assert_eq!(canonical(typed), clean, "{typed}");
    }
}

#[test]
fn a_lesson_is_spelled_out_and_other_keys_override_it() {
    let spelled = "scene=wall duration=2s loop=frame,variable,capped,catch-up hitch=150ms@900ms";
    assert_eq!(canonical("duration=2s lesson=hiccup"), spelled);
}

#[test]
fn refusals_name_the_key_what_was_found_and_what_would_do() {
    for (typed, words) in [
        ("loop=catchupp", &["loop", "\"catchupp\"", "Did you mean catch-up?"][..]),
        ("refersh=60", &["\"refersh\"", "Did you mean refresh?"]),
        ("lesson=hicup", &["lesson", "Did you mean hiccup?"]),
        ("refresh=59,94", &["\"59.94Hz\"", "\"59Hz,94Hz\""]),
        ("render=16, 7 ms", &["\"16.7ms\"", "\"16ms,7ms\""]),
        ("duration=1,5s", &["decimal comma", "\"1.5s\""]),
        ("tick=1001", &["tick", "1Hz to 1000Hz"]),
        ("render=-5ms", &["render", "\"-5ms\""]),
        ("render=1 0ms", &["render", "\"1 0ms\""]),
        ("speed=1e3", &["speed", "\"1e3\""]),
        ("substeps=2.5", &["substeps", "\"2.5\""]),
        ("cpu=50", &["cpu", "needs its unit"]),
        ("duration=3601s", &["duration", "3600s"]),
        ("hitch=150ms", &["hitch", "@"]),
        ("load=2x@5s..1s", &["load", "later end"]),
        ("render=", &["render needs a value"]),
        ("catch-up", &["\"catch-up\"", "key=value"]),
        ("fps=30 FPS=60", &["fps is given twice"]),
        ("scene=race,wall", &["scene", "one value for all lanes"]),
        ("substeps=1,2,3,4,5,6,7,8,9", &["substeps", "The most is 8"]),
        ("loop=frame,variable render=1ms,2ms,3ms", &["render has 3", "loop has 2"]),
        ("loop=catch-up render=0", &["render", "cost nothing"]),
        ("loop=frame update=0 render=10us duration=3600s", &["duration", "50 million"]),
        ("frames=3600s,1ms", &["frames", "3600 s"]),
        ("scene=wall wall-at=5", &["wall-at", "inside the ball"]),
    ] {
        let message = refusal(typed);
        assert!(words.iter().all(|word| message.contains(word)), "{typed}: {message}");
    }
}

#[test]
fn a_huge_value_is_quoted_briefly() {
    assert!(refusal(&format!("loop={}", "é".repeat(100_000))).len() < 600);
}

#[test]
fn too_many_rows_are_refused_though_the_run_is_not() {
    let scenario = "loop=frame update=0 render=0.1ms duration=101s";
    assert!(looplab::simulate(scenario, true).unwrap_err().to_string().contains("rows"));
    assert_eq!(field(scenario, "frames"), [1_010_000.0]);
}

#[test]
fn loads_count_against_the_limits_only_where_and_while_they_hold() {
    let apart = "load=0.1x@1s..2s,0.1x@3s..4s,0.1x@5s..6s";
    assert_near(&field(apart, "updates"), &[599.0], 1.0);
    assert!(refusal("load=0.1x@1s..2s,0.1x@1s..4s,0.1x@1.9s..6s").contains("as short as 0.009ms"));
    assert!(looplab::Stepper::new("load=0.1x@1s..2s,0.1x@1s..2s,0.1x@1s..2s,10x@0s..3s").is_ok());
    let hour =
        |load| looplab::Stepper::new(&format!("render=1ms duration=3600s load={load}")).is_ok();
    assert_eq!(["0.1x@0s..60s", "0.1x@0s..3600s"].map(hour), [true, false]);
}

#[test]
fn just_over_a_limit_the_message_shows_the_difference() {
    let rows = |scenario| looplab::simulate(scenario, true).unwrap_err().to_string();
    for (message, words) in [
        (refusal("frames=3600s,1us"), "they last 3600.000001 s. The most is 3600 s."),
        (
            refusal("loop=frame update=0 render=0.1ms tick=1 duration=2499.9s"),
            "50.1 million steps of work. The most is 50 million",
        ),
        (
            rows("loop=frame update=0 render=0.1ms duration=100.001s"),
            "1.1 million rows. The most is 1 million",
        ),
        (refusal("render=0.01ms cpu=101%"), "as short as 0.009901ms, counting cpu"),
        (
            refusal("scene=wall ball=12.004 wall-at=6.001"),
            "6.001px is inside the ball. Use more than half of ball, 6.002px.",
        ),
    ] {
        assert!(message.contains(words), "{message}");
    }
}
