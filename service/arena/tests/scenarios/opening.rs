use crate::scene::Scene;

#[test]
fn the_first_settler_founds_where_it_stands_and_the_city_starts_work_at_once() {
    let board = "
        . . .  . .
        . . .  . .
        . . 1p . .
        . . .  . .
        . . .  . .";
    Scene::new(board).check(&["found 2,2 FOUND_CAPITAL", "queue 2,2 scout BUILD", "end TURN_DONE", "!move"]);
}
