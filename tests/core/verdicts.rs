//! No verdict gives an all-clear, or goes on waiting, where a lane is plainly broken.

use crate::common::*;
use looplab::Stepper;

const TOPICS: [&str; 7] = ["auto", "speed", "smoothness", "latency", "cpu", "display", "scene"];

/// The first lane's headline on each topic, after `ms`.
fn headlines(scenario: &str, ms: f64) -> [String; 7] {
    let mut stepper = Stepper::new(scenario).unwrap();
    stepper.seek(ms);
    settle(&mut stepper);
    TOPICS.map(|topic| {
        stepper.set_view(&format!("verdict={topic}")).unwrap();
        parse(&stepper.report())["lanes"][0]["verdict"].as_str().unwrap().into()
    })
}

#[test]
fn no_cost_is_too_high_to_be_judged() {
    for name in built_in_loops() {
        for key in ["render", "update", "render-thread=on render", "gpu=4ms render"] {
            for ms in [100, 300, 1000, 2500, 3400, 4900, 5000, 7000, 10_000] {
                let scenario = format!("loop={name} {key}={ms}ms");
                let lane = &lanes(&scenario)[0];
                let tone = lane["tone"].as_str().unwrap();
                assert!(["bad", "warning"].contains(&tone), "{scenario}: {lane}");
                assert!(
                    lane["verdict"] != "Starting" && lane["verdict"] != "Keeps time",
                    "{scenario}"
                );
            }
        }
    }
    assert_eq!(headlines("loop=variable render=5s", 10_000.0), ["Hardly draws"; 7]);
}

#[test]
fn a_lane_is_not_blamed_for_a_stall_a_cap_or_its_earlier_settings() {
    for (scenario, ms) in [
        ("loop=variable hitch=5s@0s", 5001.0),
        ("loop=capped fps=1 tick=1", 1900.0),
        ("loop=variable render=5s change=1s:render:1ms", 5002.0),
    ] {
        assert!(!headlines(scenario, ms).contains(&"Hardly draws".into()), "{scenario}");
    }
}

#[test]
fn no_topic_praises_a_broken_game() {
    for (scenario, worst) in [
        ("loop=frame tick=20 refresh=144 vsync=on gpu=1ms update=1ms render=1ms", "Runs too fast"),
        ("loop=frame tick=240 vsync=on gpu=1ms update=1ms render=1ms", "Runs too slow"),
        ("scene=wall wall-at=500 loop=catch-up tick=10 vsync=on gpu=1ms", "Went through the wall"),
    ] {
        for (topic, headline) in TOPICS.iter().zip(headlines(scenario, 1500.0)) {
            let is_no_praise = ["Stutters", "Even, but mostly waiting"].contains(&&*headline)
                || *topic == "latency";
            assert!(headline == worst || is_no_praise, "{scenario} on {topic}: {headline}");
        }
    }
    assert_eq!(headlines("loop=variable gpu=200ms vsync=on", 9000.0)[5], "Even, but slow");
}
