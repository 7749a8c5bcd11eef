#![no_main]

use rakip_fuzz::{readers, seeds, sow};

libfuzzer_sys::fuzz_target!(init: sow("ruleset", seeds::rulesets()), |bytes: &[u8]| {
    let _ = readers::ruleset(bytes);
});
