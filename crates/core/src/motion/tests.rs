use super::*;
use crate::catalogue::MapError;
use crate::sim::Input;

fn holding(held: u16) -> Option<Direction> {
    Direction::held(Input { held, ..Input::NONE })
}

fn walls(text: &str) -> Result<Grid<bool>, MapError> {
    Grid::parse(text, |symbol| ".#".find(symbol).map(|place| place == 1))
}

#[test]
fn opposite_buttons_cancel_and_a_short_tap_steers() {
    assert_eq!(holding(1 << LEFT | 1 << RIGHT), None);
    assert_eq!(holding(1 << UP | 1 << DOWN | 1 << LEFT), Some(Direction::West));
    assert_eq!(Direction::held(Input::NONE.tap(DOWN)), Some(Direction::South));
}

#[test]
fn each_direction_has_its_buttons_and_the_same_speed() {
    for direction in Direction::ALL {
        let velocity = direction.times(3 * PIXEL);
        assert_eq!(holding(direction.buttons()), Some(direction));
        assert_eq!(Direction::along(velocity), Some(direction));
        assert!((3 * PIXEL - 2..=3 * PIXEL).contains(&velocity.distance(Point::ZERO)));
    }
}

#[test]
fn a_box_stops_flush_slides_and_rounds_a_near_corner() {
    let wall = Rect::square(Point::pixels(21, 0), 20 * PIXEL);
    let is_blocked = |rect: Rect| rect.overlaps(wall);
    let at = |x, y| Rect::square(Point::pixels(x, y), 20 * PIXEL);
    assert_eq!(at(0, 0).slide(Point::pixels(3, 3), is_blocked), Point::pixels(1, 3));
    let push = |y| at(1, y).slide_round_corners(Point::pixels(3, 0), 6 * PIXEL, is_blocked);
    assert_eq!(
        [push(15), push(-19), push(5)],
        [(1, 18), (1, -20), (1, 5)].map(|(x, y)| Point::pixels(x, y))
    );
}

#[test]
fn a_full_pool_skips_the_spawn_and_a_freed_slot_is_used_again() {
    let mut pool = Pool::<u8, 2>::default();
    assert_eq!([1, 2, 3].map(|entity| pool.spawn(entity)), [true, true, false]);
    pool.retain(|entity| *entity != 1);
    pool.spawn(4);
    assert_eq!(serde_json::to_string(&pool).unwrap(), "[4,2]");
}

#[test]
fn a_faulty_map_names_its_line() {
    let fault = |text| walls(text).unwrap_err().to_string();
    assert_eq!(fault("; name\n..\n.x"), "line 3: 'x' in column 2 is no tile");
    assert_eq!(fault("..\n..\n...\n"), "line 3: 3 tiles, but the first row has 2");
    assert_eq!(fault("; name\n"), "line 2: the map has no rows");
}

#[test]
fn a_path_goes_round_walls_and_cuts_no_corner() {
    let tile = |x, y| Tile { x, y };
    let paths = walls(".#.\n...\n...").unwrap().distances([tile(2, 0)], |_, is_wall| !is_wall);
    assert_eq!([paths.steps(tile(0, 0)), paths.steps(tile(1, 0))], [Some(4), None]);
    assert_eq!(paths.downhill(tile(1, 1)), Some(Direction::East));
    assert_eq!(paths.downhill(tile(1, 2)), Some(Direction::NorthEast));
    assert_eq!(paths.downhill(tile(2, 0)), None);
}

#[test]
fn a_step_hits_a_corner_that_neither_of_its_ends_touches() {
    let wall = Rect::square(Point::pixels(10, 10), 20 * PIXEL);
    let (shot, step) = (Rect::square(Point::pixels(-3, 4), 2 * PIXEL), Point::pixels(7, -7));
    assert!(!shot.overlaps(wall) && !shot.moved(step).overlaps(wall));
    assert!(shot.crosses(step, wall));
    assert!(!shot.moved(Point::pixels(-2, -2)).crosses(step, wall));
}

#[test]
fn a_circle_is_round_and_starts_at_the_top() {
    let quarters = [0, 90, 180, -90].map(|angle| Point::on_circle(angle, 1000));
    assert_eq!(
        quarters.map(|point| (point.x, point.y)),
        [(0, -1000), (1000, 0), (0, 1000), (-1000, 0)]
    );
    assert!(
        (0..360)
            .all(|angle| (Point::on_circle(angle, 1000).distance(Point::ZERO) - 1000).abs() <= 3)
    );
}
