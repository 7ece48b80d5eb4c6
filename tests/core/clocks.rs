//! A noisy clock, and the two loops that cure it.

use crate::common::*;

const ON_TIME: &str = "vsync=on update=1ms render=2ms";

#[test]
fn noise_changes_what_is_read_and_never_when_a_frame_is_shown() {
    let shown =
        |noise| column(&format!("loop=variable {ON_TIME} noise={noise}ms duration=2s"), "shownMs");
    for noise in [0.5, 4.0, 8.0, 100.0] {
        assert_eq!(shown(noise), shown(0.0));
        let steps = column(&format!("loop=variable {ON_TIME} noise={noise}ms"), "elapsedMs");
        let errors: Vec<f64> = steps[1..].iter().map(|step| (step - 1000.0 / 60.0).abs()).collect();
        assert!(
            errors.iter().all(|error| *error <= noise) && steps.iter().all(|step| *step >= 0.0)
        );
        assert!(errors.iter().any(|error| *error > noise.min(8.0) / 2.0), "{noise}");
    }
}

#[test]
fn noise_follows_the_seed_and_loses_no_time() {
    let judder = |seed| {
        field(&format!("loop=variable,variable {ON_TIME} noise=4ms seed={seed}"), "judderMs")
    };
    assert_eq!(judder(1)[0], judder(1)[1]);
    assert_ne!(judder(1), judder(2));
    assert!(
        field(&format!("loop=variable {ON_TIME} noise=8ms duration=600s"), "lagMs")[0].abs() <= 8.0
    );
}

#[test]
fn snapping_takes_what_is_within_a_quarter_of_a_step() {
    let gained = column("loop=snap tick=50Hz frames=24.9,25,15.1,15,41,4", "gameMs");
    let steps: Vec<f64> = gained.windows(2).map(|pair| pair[1] - pair[0]).collect();
    assert_eq!(steps, [20.0, 25.0, 20.0, 15.0, 40.0, 4.0]);
}

#[test]
fn smoothing_closes_an_eighth_of_the_gap_in_each_frame() {
    let gained = column("loop=smooth tick=50Hz frames=20,84,20", "gameMs");
    let steps: Vec<f64> = gained.windows(2).map(|pair| pair[1] - pair[0]).collect();
    assert_eq!(steps, [20.0, 28.0, 27.0]);
}

#[test]
fn the_timeline_tells_a_hidden_tab_from_a_hitch() {
    let drawn = |key| {
        let mut stepper = looplab::Stepper::new(&format!("loop=variable {key}=400ms@1s")).unwrap();
        stepper.seek(1420.0);
        picture(&mut stepper)
    };
    assert!(
        drawn("hidden").contains("the tab is hidden for 400 ms")
            && !drawn("hidden").contains("hitch")
    );
    assert!(drawn("hitch").contains("the machine freezes for 400 ms"));
}
