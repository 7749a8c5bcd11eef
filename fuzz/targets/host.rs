#![no_main]

use rakip_fuzz::{readers, seeds, sow};

libfuzzer_sys::fuzz_target!(init: sow("host", seeds::hosts()), |bytes: &[u8]| {
    let _ = readers::host(bytes);
});
