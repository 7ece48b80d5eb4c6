//! Any accepted link draws, and writes a link that opens as the same.
#![no_main]

use looplab::Stepper;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(stepper) = Stepper::from_link(text) else { return };
    let link = stepper.link();
    assert_eq!(Stepper::from_link(&link).expect("our own link opens").link(), link);
    if !stepper.is_seeking() {
        stepper.svg(320.0, "").expect("it has arrived");
    }
});
