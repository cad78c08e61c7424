//! A new maze for each round. One quarter is drawn and mirrored, so it is the same from each corner.

use tandem_core::motion::{Direction, Tile};
use tandem_core::sim::Rng;

use crate::tanks::MAX_PLAYERS;
use crate::tanks::arena::{Arena, COLUMNS, Ground, ROWS};

/// Rooms are two tiles wide, with a wall of one between. The quarter's last column and row of
/// rooms lie on the axes.
const PITCH: i32 = 3;
const LAST_ROOM: Tile = Tile { x: 3, y: 2 };
const ROOMS: usize = 12;
/// Of the doors that the maze can do without.
const WALL_PERCENT: u32 = 80;
/// Of the open doors, which leaves them one tile.
const NARROW_PERCENT: u32 = 30;
const BRICK_PERCENT: u32 = 25;
const START_ROOMS: [Tile; 2] = [Tile { x: 0, y: 0 }, Tile { x: 2, y: 0 }];
/// Always built, so that no start sees another.
const SCREENS: [Tile; 4] =
    [Tile { x: 5, y: 0 }, Tile { x: 8, y: 0 }, Tile { x: 0, y: 5 }, Tile { x: 6, y: 5 }];

/// Opposite corners first.
fn mirrors(Tile { x, y }: Tile) -> [Tile; 4] {
    let (far_x, far_y) = (COLUMNS as i32 - 1 - x, ROWS as i32 - 1 - y);
    [Tile { x, y }, Tile { x: far_x, y: far_y }, Tile { x: far_x, y }, Tile { x, y: far_y }]
}

/// A room's first tile.
fn corner_of(room: Tile) -> Tile {
    Tile { x: PITCH * room.x, y: PITCH * room.y }
}

/// The corners, and then those between them.
pub(super) fn starts() -> impl Iterator<Item = Tile> {
    START_ROOMS.into_iter().flat_map(|room| mirrors(corner_of(room))).take(MAX_PLAYERS)
}

/// A floor tile, each mirror of it as likely as the others.
pub(super) fn any_floor(rng: &mut Rng) -> Tile {
    let room = Tile { x: rng.between(0, LAST_ROOM.x), y: rng.between(1, LAST_ROOM.y) };
    mirrors(corner_of(room))[rng.below(4) as usize]
}

/// Doors are taken in a random order, and one stays open if it joins rooms that are still apart.
pub(super) fn draw(arena: &mut Arena, rng: &mut Rng) {
    arena.rows.as_flattened_mut().fill(Ground::Floor);
    let mut build = |tile, ground| mirrors(tile).into_iter().for_each(|it| arena.set(it, ground));
    let number = |room: Tile| (room.y * (LAST_ROOM.x + 1) + room.x) as usize;
    let mut regions: [usize; ROOMS] = std::array::from_fn(|room| room);
    let mut doors: [(Tile, Direction); 2 * ROOMS] = std::array::from_fn(|door| {
        let (room, across) = (door as i32 / 2, LAST_ROOM.x + 1);
        (Tile { x: room % across, y: room / across }, [Direction::East, Direction::South][door % 2])
    });
    rng.shuffle(&mut doors);
    for (room, way) in doors {
        let (beyond, Tile { x, y }) = (room.next(way), corner_of(room));
        if beyond.x > LAST_ROOM.x || beyond.y > LAST_ROOM.y {
            continue;
        }
        if room.x < LAST_ROOM.x && room.y < LAST_ROOM.y {
            build(Tile { x: x + 2, y: y + 2 }, Ground::Steel);
        }
        let [here, there] = [room, beyond].map(|it| regions[number(it)]);
        regions.iter_mut().filter(|it| **it == there).for_each(|it| *it = here);
        let tiles = match way {
            _ if here == there && rng.below(100) < WALL_PERCENT => 2,
            // On the axis, one tile and its mirror would shut it.
            Direction::South if room.x == LAST_ROOM.x => 0,
            _ => i32::from(rng.below(100) < NARROW_PERCENT),
        };
        let ground = if rng.below(100) < BRICK_PERCENT { Ground::Brick } else { Ground::Steel };
        for along in 0..tiles {
            let (across, down) = if way == Direction::East { (2, along) } else { (along, 2) };
            build(Tile { x: x + across, y: y + down }, ground);
        }
    }
    SCREENS.into_iter().for_each(|tile| build(tile, Ground::Steel));
}
