//! What the fuzz targets share. The tests of `rakip-wire` compile and run both modules too.

pub mod readers;
pub mod seeds;

use std::fs;
use std::path::Path;

/// Writes `seeds` into the corpus of `target`. libFuzzer reads that folder after a target's `init`.
pub fn sow(target: &str, seeds: Vec<Vec<u8>>) {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("corpus").join(target);
    fs::create_dir_all(&folder).unwrap();
    for (index, seed) in seeds.iter().enumerate() {
        fs::write(folder.join(format!("seed-{index}")), seed).unwrap();
    }
}
