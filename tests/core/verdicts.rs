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

#[test]
fn a_step_that_the_old_settings_made_is_not_held_against_the_new() {
    let slow =
        "scene=wall loop=variable vsync=on update=0.5ms render=9.5ms cpu=16% speed=600 wall-at=465";
    let mut tunnels_after_easing = 0;
    for ms in (500..1100).step_by(3) {
        let eased = format!("{slow} change={ms}ms:cpu:100% duration=1.3s");
        assert_eq!(findings(&eased), [""], "{eased}");
        let before = field(&format!("{slow} duration={ms}ms"), "tunnels");
        tunnels_after_easing += usize::from(field(&eased, "tunnels") != before);
    }
    assert!(tunnels_after_easing > 10);
}

#[test]
fn a_tunnel_that_the_new_settings_made_is_named_however_soon_it_comes() {
    let mut tunnels = 0;
    for ms in (800..1000).step_by(3) {
        let hitch = format!("loop=variable hitch=150ms@{}ms change={ms}ms:render:5ms", ms + 2);
        let slower = format!("loop=variable change={ms}ms:render:90ms");
        for run in [hitch, slower, format!("loop=catch-up change={ms}ms:tick:10Hz")] {
            let lane = &lanes(&format!("scene=wall duration=1.6s {run}"))[0];
            let has_tunnelled = number(lane, "tunnels") > 0.0;
            assert_eq!(findings_of(lane).contains(&"tunnel"), has_tunnelled, "{run}");
            tunnels += usize::from(has_tunnelled);
        }
    }
    assert!(tunnels > 60);
}

#[test]
fn a_change_during_a_hitch_does_not_hide_its_tunnel() {
    for ms in (890..1054).step_by(2) {
        for (test, change) in [("overlap", "render:5ms"), ("swept", "collision:overlap")] {
            let run = format!(
                "scene=wall loop=variable collision={test} hitch=150ms@900ms change={ms}ms:{change} duration=1.3s"
            );
            let lane = &lanes(&run)[0];
            assert_eq!(
                findings_of(lane).contains(&"tunnel"),
                number(lane, "tunnels") > 0.0,
                "{run}"
            );
        }
    }
}
