//! One run that must come out the same, to the bit, natively and in every browser.

const SCENARIO: &str = "scene=wall loop=frame,variable,capped,substep,catch-up,interpolate,extrapolate tick=50 refresh=59.94 \
    vsync=off,off,on,off,on,off,on jitter=35% seed=7 cpu=90% hitch=150ms@900ms,1s@4s load=3x@6s..7s duration=10s";

pub(crate) fn check() {
    let report = looplab::simulate(SCENARIO, true).unwrap();
    let variable = &crate::common::parse(&report)["lanes"][1];
    // The readable figures say what moved; the hash catches everything else.
    assert_eq!(
        (variable["frames"].as_u64(), variable["positionPx"].as_f64()),
        (Some(666), Some(456.288959))
    );
    let fnv = report.bytes().fold(0xcbf2_9ce4_8422_2325_u64, |hash, byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
    });
    assert_eq!(fnv, 7416397727711607275);
}
