#![no_main]

use rakip_fuzz::{readers, seeds, sow};

libfuzzer_sys::fuzz_target!(init: sow("state", seeds::states()), |bytes: &[u8]| {
    let _ = readers::state(bytes);
});
