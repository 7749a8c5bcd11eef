#![no_main]

use rakip_fuzz::{readers, seeds, sow};

libfuzzer_sys::fuzz_target!(init: sow("view", seeds::views()), |bytes: &[u8]| {
    let _ = readers::view(bytes);
});
