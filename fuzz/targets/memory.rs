#![no_main]

use rakip_fuzz::{readers, seeds, sow};

libfuzzer_sys::fuzz_target!(init: sow("memory", seeds::memories()), |bytes: &[u8]| {
    let _ = readers::memory(bytes);
});
