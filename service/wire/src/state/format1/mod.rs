//! Format 1: a world in postcard. Only matches that began in it are still written in it.

mod bounded;
mod read;
mod types;
mod write;

use rakip_engine::WorldParts;

pub(super) use types::REVISION;

use super::faults::{damaged, unreadable, unwritable};
use crate::Error;

pub(super) fn encode(parts: WorldParts) -> Result<Vec<u8>, Error> {
    postcard::to_allocvec(&types::WorldParts::from(parts)).map_err(unwritable)
}

pub(super) fn decode(plain: &[u8]) -> Result<WorldParts, Error> {
    match postcard::take_from_bytes::<types::WorldParts>(plain) {
        Ok((parts, [])) => Ok(parts.into()),
        Ok(_) => Err(damaged("it holds more than its format does")),
        // Postcard drops the words of a type's own refusal.
        Err(postcard::Error::SerdeDeCustom) => Err(unreadable()),
        Err(other) => Err(damaged(other)),
    }
}

#[cfg(test)]
mod tests {
    use rakip_engine::{Map, Rules, Setup, Sight, World, limits};

    use super::*;

    #[test]
    fn a_list_past_its_limit_is_refused_while_it_is_read() {
        fn pad<T: Clone>(list: &mut Vec<T>, entry: T, most: usize) {
            list.resize(most + 1, entry);
        }
        let rules = Rules::standard().unwrap();
        let map = Map::generate(&rules, 1, 2, Map::default_size(&rules, 2)).unwrap();
        let sound =
            World::new(rules.clone(), map, &Setup::new(1, rules.default_length())).unwrap().to_parts();
        assert!(decode(&encode(sound.clone()).unwrap()).is_ok());
        let (land, unit) = (sound.layout.land[0], sound.layout.units[0]);
        let item = rules.items().next().unwrap();
        let changes: [&dyn Fn(&mut WorldParts); _] = [
            &|parts| pad(&mut parts.knowledge, Default::default(), limits::SEATS),
            &|parts| pad(&mut parts.knowledge[0].sight, Sight::Unseen, limits::TILES),
            &|parts| pad(&mut parts.knowledge[0].land, land, limits::TILES),
            &|parts| pad(&mut parts.knowledge[0].cities, Default::default(), limits::CITIES),
            &|parts| pad(&mut parts.last_ids, 0, limits::SEATS + 1),
            &|parts| pad(&mut parts.layout.land, land, limits::TILES),
            &|parts| pad(&mut parts.layout.units, unit, limits::UNITS),
            &|parts| pad(&mut parts.layout.cities, Default::default(), limits::CITIES),
            &|parts| pad(&mut parts.layout.cities[0].queue, item, limits::QUEUE),
            &|parts| pad(&mut parts.layout.cities[0].assigned, Default::default(), limits::TERRITORY),
            &|parts| pad(&mut parts.layout.seats, Default::default(), limits::SEATS),
            &|parts| pad(&mut parts.layout.seats[0].relations, Default::default(), limits::SEATS),
            &|parts| pad(&mut parts.layout.seats[0].holdings.research, 0, limits::CONTENT),
        ];
        for change in changes {
            let mut parts = sound.clone();
            change(&mut parts);
            assert_eq!(decode(&encode(parts).unwrap()).err(), Some(unreadable()));
        }
    }
}
