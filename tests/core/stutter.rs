//! The strip, the chart of motion error, and judder.

use crate::common::*;
use looplab::Stepper;

fn drawn(scenario: &str, view: &str, at_ms: f64) -> String {
    let mut stepper = Stepper::new(&format!("vsync=on update=1ms render=2ms {scenario}")).unwrap();
    stepper.set_view(view).unwrap();
    stepper.seek(at_ms);
    picture(&mut stepper)
}

#[test]
fn the_strip_counts_the_refreshes_at_which_nothing_moved() {
    for (scenario, still) in [
        ("tick=60Hz", 0),
        ("tick=50Hz", 5),
        ("tick=30Hz", 15),
        ("tick=20Hz", 20),
        ("tick=120Hz", 0),
        ("tick=20Hz loop=interpolate", 0),
        ("loop=variable hitch=100ms@2.701s", 6),
        ("hitch=5s@1s", 30),
    ] {
        let svg = drawn(scenario, "panels=strip", 3001.0);
        assert!(svg.contains(&format!(">{still} of 30 still<")), "{scenario}");
    }
}

#[test]
fn the_charts_scale_is_the_largest_error_of_motion() {
    // Three refreshes' worth of motion in one is two too many.
    assert!(drawn("tick=20Hz", "panels=motion", 3000.0).contains("(±33.3 ms)"));
    assert!(drawn("tick=50Hz", "panels=motion", 3000.0).contains("(±16.7 ms)"));
    assert!(drawn("tick=20Hz loop=interpolate", "panels=motion", 3000.0).contains("(±8 ms)"));
}

#[test]
fn the_measured_judder_is_the_reports_and_starts_afresh_after_a_change() {
    for tick in (5..=150).step_by(5) {
        let mut stepper = Stepper::new(&format!("vsync=on tick={tick}Hz update=1ms")).unwrap();
        stepper.set_view("measure=judder").unwrap();
        stepper.seek(5000.0);
        let judder = (at_playhead(&mut stepper, 0, "judderMs") * 10.0).round() / 10.0;
        assert!(stepper.describe().contains(&format!("judder {judder} ms")), "{tick} Hz");
        stepper.edit("tick=60Hz", None).unwrap();
        stepper.seek(60_000.0);
        settle(&mut stepper);
        assert!(stepper.describe().contains("judder 0 ms"), "{tick} Hz: {}", stepper.describe());
    }
}

#[test]
fn every_lane_and_moment_can_be_drawn_in_both_panels() {
    for scenario in
        ["refresh=1Hz,1000Hz", "loop=godot time-scale=0x", "frames=16,0,900", "hitch=1s@0s"]
    {
        for at_ms in [0.0, 1.0, 17.0, 900.0, 20_000.0] {
            let svg = drawn(scenario, "panels=strip,motion", at_ms);
            assert!(!svg.contains("NaN") && !svg.contains("inf"), "{scenario} at {at_ms}");
        }
    }
}
